//! Sequences put together from others: after an irregular start, or by taking turns.

use super::{Form, Model, Program, Sequence, Valid};
use algebra::exact::sorting::Arranged;
use algebra::exact::traits::*;
use algebra::exact::univariate::Univariate;
use algebra::exact::{Integer, Rational, Result};
use algebra::symbolic::notation::{call, symbol, when};
use algebra::symbolic::to_term::signed;
use check::term::{Identifier, Term};
use itertools::Itertools;

/// Some terms as they are, and then a formula.
#[derive(Debug)]
pub(super) struct Patched {
    pub start: Sequence,
    pub rest: Model,
}

impl Form for Patched {
    fn kind(&self) -> &'static str {
        self.rest.form.kind()
    }

    fn terms(&self, count: usize) -> Result<Vec<Rational>> {
        let rest = self.rest.terms(count.saturating_sub(self.start.terms.len()))?;
        Ok(self.start.terms.iter().take(count).cloned().chain(rest).collect())
    }

    fn define(&self, name: &Identifier, program: &mut Program) {
        program.values(name, &self.start.offset, &self.start.terms);
        let rest = program.include(&*self.rest.form);
        program.rule(name, call(&rest, symbol("n")));
    }

    fn term(&self, index: &Integer) -> Result<Option<Rational>> {
        if *index < self.rest.offset { Ok(None) } else { self.rest.form.term(index) }
    }

    fn text(&self) -> Option<String> {
        let program = || Program::of(&*self.rest.form, &Identifier::fixed("a"), Vec::new()).to_string();
        let (rest, start) = (self.rest.form.text().unwrap_or_else(program), self.start.terms.iter().join(", "));
        Some(format!("{rest}\nfrom n = {} on, after [{start}]", self.rest.offset))
    }

    fn figures(&self) -> Vec<(&'static str, usize)> {
        self.rest.form.figures()
    }

    fn denominator(&self) -> Option<(Univariate, usize)> {
        self.rest
            .form
            .denominator()
            .map(|(bottom, length)| (bottom.clone(), self.start.terms.len() + length.max(bottom.length())))
    }

    fn closed_form(&self) -> Result<Option<Valid>> {
        self.rest.form.closed_form()
    }

    fn recurrence(&self) -> Result<Option<Valid>> {
        self.rest.form.recurrence()
    }

    fn growth(&self) -> Result<Option<Term>> {
        self.rest.form.growth()
    }
}

/// With m sections, the one at place i gives a(m·n + r), where r is the residue of offset + i.
#[derive(Debug)]
pub(super) struct Interleaved {
    pub offset: Integer,
    pub sections: Vec<Model>,
}

impl Interleaved {
    pub fn section(sequence: &Sequence, count: usize, place: usize) -> Sequence {
        let terms = sequence.terms[place..].iter().step_by(count).cloned().collect();
        Sequence { offset: sequence.index(place).div_mod(Integer::from(count)).0, terms }
    }
}

impl Form for Interleaved {
    fn kind(&self) -> &'static str {
        "interleaving"
    }

    fn terms(&self, count: usize) -> Result<Vec<Rational>> {
        let width = self.sections.len();
        let sections: Vec<_> =
            self.sections.iter().map(|section| section.terms(count.div_ceil(width))).try_collect()?;
        Ok((0..count).map(|place| sections[place % width][place / width].clone()).collect())
    }

    fn define(&self, name: &Identifier, program: &mut Program) {
        let width = self.sections.len();
        let residue = |place: usize| (&self.offset + Integer::from(place)).mod_op(Integer::from(width));
        let case = |place: usize| {
            let section = program.include(&*self.sections[place].form);
            (residue(place), call(&section, (symbol("n") - signed(&residue(place))) / width))
        };
        let cases = (0..width).arranged_by_key(|&place| residue(place)).map(case).collect_vec();
        let choose = |(_, other), (residue, value): (Integer, Term)| {
            (Integer::ZERO, when((symbol("n") % width).equal_to(signed(&residue)), value, other))
        };
        program.rule(name, cases.into_iter().rev().reduce(choose).expect("there are sections").1);
    }

    fn term(&self, index: &Integer) -> Result<Option<Rational>> {
        let width = Integer::from(self.sections.len());
        let place = usize::try_from(&(index - &self.offset).mod_op(&width)).expect("a residue is small");
        self.sections[place].term(&index.div_mod(width).0).map(Some)
    }
}

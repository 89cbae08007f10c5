//! A formula that fits all the data, and how much of the data it did not need.

use super::recurrence::Recurrence;
use super::search::Found;
use super::{Bits, Form, GeneratingFunction, Model, Program, Sequence, Valid, Weighting, growth};
use super::{Effort, Method, Task, algebraic, forecast, holonomic};
use algebra::exact::polynomial::Polynomial;
use algebra::exact::rational_function::RationalFunction;
use algebra::exact::recurrence::LinearRecurrence;
use algebra::exact::traits::*;
use algebra::exact::univariate::Univariate;
use algebra::exact::{Error, Integer, Rational, Result};
use algebra::symbolic::presentation;
use check::term::{Identifier, Term};
use std::fmt::{self, Display};
use std::sync::Arc;

/// So many conjectured terms are given to another method, for a form that the first does not have.
const RETOLD_TERMS: usize = 48;

/// A formula that fits all the given terms. It is not proved.
#[derive(Clone, Debug)]
pub struct Conjecture {
    model: Model,
    spare: usize,
    evidence: Bits,
    data: Arc<Sequence>,
}

impl Conjecture {
    pub(super) fn new(found: Found, data: &Sequence) -> Self {
        Self { model: found.model, spare: found.spare, evidence: found.evidence, data: Arc::new(data.clone()) }
    }

    /// The conjectured term at any index.
    pub fn term(&self, index: &Integer) -> std::result::Result<Rational, Error> {
        if let Some(term) = self.form().term(index)? {
            return Ok(term);
        }
        // This form reaches a term only through all those before it.
        if let Ok(place) = usize::try_from(&(index - &self.data.offset)) {
            forecast::admit(&self.model, &self.data.terms, place.saturating_add(1))?;
        }
        self.model.term(index)
    }

    /// How many of the terms were not needed to find the formula, and so confirm it.
    pub fn spare(&self) -> usize {
        self.spare
    }

    #[doc(hidden)]
    pub fn form(&self) -> &dyn Form {
        &*self.model.form
    }

    #[doc(hidden)]
    pub fn data(&self) -> &Sequence {
        &self.data
    }

    /// By how many bits the formula is shorter than the terms.
    pub fn evidence(&self) -> u64 {
        self.evidence.floor().unsigned_abs()
    }

    /// The terms that follow the data.
    #[doc(hidden)]
    pub fn next_terms(&self, count: usize) -> Result<Vec<Rational>> {
        let known = &self.data.terms;
        forecast::admit(&self.model, known, known.len() + count)?;
        Ok(self.model.terms(known.len() + count)?.split_off(known.len()))
    }

    /// The definitions of a(n).
    #[doc(hidden)]
    pub fn program(&self) -> Program {
        Program::of(self.form(), &Identifier::fixed("a"), Vec::new())
    }

    #[doc(hidden)]
    pub fn formula(&self) -> String {
        self.form().text().unwrap_or_else(|| self.program().to_string())
    }

    /// The generating function counted from the first term, in lowest terms, if it is rational.
    fn fraction(&self) -> Result<Option<[Univariate; 2]>> {
        let Some((bottom, length)) = self.form().denominator() else { return Ok(None) };
        let top = (Univariate::new(self.model.terms(length)?) * &bottom).truncated(length);
        let [top, bottom] = [top, bottom].map(|part| Polynomial::from_univariate((), &part));
        let reduced = RationalFunction::new(&top, &bottom)?;
        let scale = reduced.denominator().constant_term().reciprocal();
        Ok(Some([reduced.numerator(), reduced.denominator()].map(|part| part.scaled(&scale).to_univariate())))
    }

    /// The least linear recurrence, if the generating function is rational.
    fn linear(&self) -> Result<Option<Recurrence>> {
        let Some([top, bottom]) = self.fraction()? else { return Ok(None) };
        let coefficients: Vec<_> = bottom.coefficients().iter().skip(1).cloned().map(|c| -c).collect();
        let initial = self.model.terms(coefficients.len().max(top.length()))?;
        Ok(Some(Recurrence { offset: self.data.offset.clone(), linear: LinearRecurrence { coefficients, initial } }))
    }

    /// What another method makes of the conjectured terms, if they have a recurrence or an equation at all.
    fn retold(&self, method: &dyn Method) -> Result<Option<Box<dyn Form>>> {
        if self.form().recurrence()?.is_none() && self.form().generating_function()?.is_none() {
            return Ok(None);
        }
        let terms = self
            .model
            .terms(self.data.terms.len() + RETOLD_TERMS / 4)
            .ok()
            .filter(|terms| terms.len() <= 3 * RETOLD_TERMS);
        let is_modest =
            |terms: &Vec<Rational>| terms.iter().all(|term| term.significant_bits() < 40 * terms.len() as u64);
        let Some(known) = terms.filter(is_modest) else { return Ok(None) };
        let sequence = Sequence {
            offset: self.data.offset.clone(),
            terms: self.model.terms(known.len().max(RETOLD_TERMS)).unwrap_or(known),
        };
        let fit = method
            .fit(&Task::new(&sequence, Effort::Thorough))
            .ok()
            .flatten()
            .filter(|fit| fit.spare >= RETOLD_TERMS / 4);
        Ok(fit
            .map(|fit| fit.form)
            .filter(|form| form.terms(sequence.terms.len()).is_ok_and(|terms| terms == sequence.terms)))
    }

    /// A formula is preferred to an equation.
    fn other_generating_function(&self) -> Result<Option<GeneratingFunction>> {
        let own = self.form().generating_function()?;
        if own.as_ref().is_some_and(|own| !own.term.is_statement()) {
            return Ok(own);
        }
        let algebraic =
            self.retold(&algebraic::Equations)?.map(|form| form.generating_function()).transpose()?.flatten();
        Ok(algebraic.filter(|found| !found.term.is_statement()).or(own))
    }

    #[doc(hidden)]
    pub fn generating_function(&self) -> Result<Option<GeneratingFunction>> {
        let Some([top, bottom]) = self.fraction()? else { return self.other_generating_function() };
        let term = presentation::generating_function(&top, &bottom, &self.data.offset, &Identifier::fixed("x"))?;
        Ok(Some(GeneratingFunction { weighting: Weighting::Ordinary, term }))
    }

    #[doc(hidden)]
    pub fn closed_form(&self) -> Result<Option<Valid>> {
        match self.form().closed_form()? {
            None => self.linear()?.map_or(Ok(None), |linear| linear.closed_form()),
            own => Ok(own),
        }
    }

    #[doc(hidden)]
    pub fn recurrence(&self) -> Result<Option<Valid>> {
        match (self.linear()?, self.form().recurrence()?) {
            (Some(linear), _) => linear.recurrence(),
            (None, None) => self.retold(&holonomic::Recurrences)?.map_or(Ok(None), |form| form.recurrence()),
            (None, own) => Ok(own),
        }
    }

    #[doc(hidden)]
    pub fn growth(&self) -> Result<Option<Term>> {
        match (self.fraction()?, self.form().growth()?) {
            (Some([_, bottom]), _) => growth::of_denominator(&bottom),
            (None, None) => self.retold(&holonomic::Recurrences)?.map_or(Ok(None), |form| form.growth()),
            (None, own) => Ok(own),
        }
    }

    /// What the data says for it.
    #[doc(hidden)]
    pub fn support(&self) -> String {
        let (first, count) = (&self.data.offset, self.data.terms.len());
        let (last, spare, evidence) = (self.data.index(count - 1), self.spare, self.evidence);
        format!("fits all {count} terms, n = {first}..{last}, with {spare} to spare and {evidence} of evidence")
    }
}

impl Display for Conjecture {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let formula = self.formula();
        write!(f, "conjectured: {}", formula.replace('\n', "\n  "))?;
        if let Ok(Some(GeneratingFunction { weighting, term })) = self.generating_function()
            && !formula.contains(&term.to_string())
        {
            let kind = if weighting == Weighting::Exponential { "exponential " } else { "" };
            write!(f, "\n  {kind}generating function: {term}")?;
        }
        write!(f, "\n  {}", self.support())
    }
}

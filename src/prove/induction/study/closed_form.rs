//! Closed forms of a recursion: polynomials times powers, on each residue class of the number of steps.
//!
//! A function that is a polynomial in a parameter is interpolated in it. That generalises an accumulator, and is of use
//! even if the values at the nodes have no closed form.

use super::{PROOF_WORK, Subject};
use crate::induction::ledger::LemmaId;
use crate::induction::lemmas::Plan;
use crate::induction::numbers::{constant, fraction, small};
use crate::induction::sample::Point;
use crate::induction::shapes::Kind;
use crate::induction::{Flow, Search, Stop};
use algebra::exact::Rational;
use algebra::exact::traits::*;
use algebra::exact::univariate::{Univariate, rational_roots};
use check::derivation::{Atom, AtomId, Fact, Form, Known, Substitution};
use check::term::Function;
use itertools::Itertools;

/// So many terms are computed, of which the first few may be irregular.
const TERMS: usize = 44;
const IRREGULAR: usize = 4;
/// So many terms must confirm a recurrence.
const SPARE: usize = 4;
const LONGEST_PERIOD: usize = 12;
/// Powers on more residue classes than this are no simpler than the recursion.
const LONGEST_PERIOD_OF_POWERS: usize = 2;
const HIGHEST_DEGREE: usize = 3;

/// A formula, and the index from which it holds. Without one it holds wherever the function is defined.
pub type Formula = (Form, Option<i64>);

impl Search<'_> {
    /// The coefficients, from the lowest, of the shortest linear recurrence that the terms suggest.
    fn characteristic(&self, terms: &[Rational]) -> Option<Vec<Rational>> {
        let order = terms.len().checked_sub(SPARE)? / 2;
        let rows = terms.windows(order + 1).map(<[Rational]>::to_vec).collect_vec();
        let (order, mut recurrence) = self.sampler.relations(&rows, order + 1).into_iter().next()?;
        recurrence.truncate(order + 1);
        terms
            .windows(order + 1)
            .all(|window| window.iter().zip(&recurrence).map(|(a, c)| a * c).sum::<Rational>() == 0)
            .then_some(recurrence)
    }

    /// The terms, of which the first has the index `first`, as polynomials in q times powers of positive numbers.
    fn exponential_polynomial(&self, terms: &[Rational], q: &Form, first: i64, has_powers: bool) -> Flow<Option<Form>> {
        let Some(recurrence) = self.characteristic(terms) else { return Ok(None) };
        let (order, polynomial) = (recurrence.len() - 1, Univariate::new(recurrence));
        let mut basis = Vec::new();
        for root in
            rational_roots(&polynomial)?.into_iter().unique().filter(|root| *root == 1 || has_powers && *root > 0)
        {
            let derivatives = std::iter::successors(Some(polynomial.clone()), |p| Some(p.differentiated()));
            basis.extend(
                (0..derivatives.take_while(|p| p.evaluate(&root) == 0).count()).map(|power| (root.clone(), power)),
            );
        }
        if basis.len() < order {
            return Ok(None);
        }
        let row = |(index, term): (i64, &Rational)| {
            let value =
                |(root, power): &(Rational, usize)| root.clone().pow(index) * Rational::from(index).pow(*power as u64);
            basis.iter().map(value).chain([term.clone()]).collect_vec()
        };
        let rows = (first..).zip(terms).take(order + 1).map(row).collect_vec();
        let Some((_, weights)) = self.sampler.relations(&rows, order + 1).pop() else { return Ok(None) };
        let mut sum = Form::integer(0);
        for ((root, power), weight) in basis.iter().zip(weights) {
            let part =
                self.atoms.power(&constant(root), q)?.times(&q.raised(*power, self.atoms.work)?, self.atoms.work)?;
            sum = &sum - &part.times(&constant(&weight), self.atoms.work)?;
        }
        Ok(Some(sum))
    }

    /// `if k mod L == 0 then forms[0] else ...`, for as many classes as there are forms.
    pub(in crate::induction) fn by_residue(&self, index: AtomId, forms: &[Form]) -> Flow<Form> {
        let (index, period) = (Form::from(index), forms.len() as i64);
        let residue = &index - &self.atoms.floor(&index.scaled(&fraction(1, period)))?.scaled(&fraction(period, 1));
        let mut choice = forms[forms.len() - 1].clone();
        for (r, form) in forms.iter().enumerate().rev().skip(1) {
            choice = self.atoms.form(Atom::If(self.atoms.equal(&residue, &Form::integer(r))?, form.clone(), choice))?;
        }
        Ok(choice)
    }

    fn guess_sequence(&mut self, call: AtomId, index: AtomId, low: i64) -> Flow<Option<Formula>> {
        let points = (low..).take(TERMS).map(|value| vec![(index, value)]).collect_vec();
        let known = self.sampler.table(&[call.into()], &points).concat();
        let Some(recurrence) = known.get(IRREGULAR..).and_then(|regular| self.characteristic(regular)) else {
            return Ok(None);
        };
        let (order, mut terms) = (recurrence.len() - 1, known.clone());
        let first = low + IRREGULAR as i64;
        'periods: for period in 1..=LONGEST_PERIOD {
            let wanted = 2 * order + SPARE + 1;
            while terms.len() < IRREGULAR + period * (wanted + 1) {
                terms.push(-terms[terms.len() - order..].iter().zip(&recurrence).map(|(a, c)| a * c).sum::<Rational>());
            }
            let q = self.atoms.floor(&Form::from(index).scaled(&fraction(1, period as i64)))?;
            let mut forms = Vec::new();
            for r in 0..period as i64 {
                let start = first + (r - first).rem_euclid(period as i64);
                let class = terms[(start - low) as usize..].iter().step_by(period).take(wanted).cloned().collect_vec();
                match self.exponential_polynomial(
                    &class,
                    &q,
                    start.div_euclid(period as i64),
                    period <= LONGEST_PERIOD_OF_POWERS,
                )? {
                    Some(form) => forms.push(form),
                    None => continue 'periods,
                }
            }
            let formula = self.by_residue(index, &forms)?;
            let agreeing = (0..IRREGULAR)
                .rev()
                .take_while(|&place| self.sampler.rational(&formula, &points[place]).as_ref() == Some(&known[place]))
                .count();
            // An integer is not given up for a formula that does not show itself to be one.
            for start in first - agreeing as i64..=first {
                let mut facts = Known::new(self.atoms);
                facts.assume(&self.at_least_all(&[(index, start)])?, 0);
                if self.atoms.grain(call).is_none()
                    || forms
                        .iter()
                        .all(|form| self.atoms.whole(form).and_then(|it| facts.fact(&it)) == Ok(Fact::Truth(true)))
                {
                    return Ok(Some((formula, Some(start))));
                }
            }
            break;
        }
        Ok(None)
    }

    /// Its degree in the parameter, if it seems to be a polynomial in that.
    fn degree_in(&mut self, call: AtomId, parameter: AtomId, index: AtomId, least: &[(AtomId, i64)]) -> Option<usize> {
        let mut degree = 0;
        for (round, steps) in [0, 1, 2, 3, 5, 6].into_iter().enumerate() {
            let point = |offset: i64| -> Point {
                let lift = |place: usize, variable| {
                    if variable == parameter {
                        offset
                    } else if variable == index {
                        steps
                    } else {
                        2 + ((round + place) % 3) as i64
                    }
                };
                least
                    .iter()
                    .enumerate()
                    .map(|(place, &(variable, low))| (variable, low + lift(place, variable)))
                    .collect()
            };
            let count = HIGHEST_DEGREE + 3;
            let mut values = self.sampler.table(&[call.into()], &(0..count as i64).map(point).collect_vec()).concat();
            let mut own = 0;
            while values.len() + own == count && own <= HIGHEST_DEGREE && !values.iter().all_equal() {
                (values, own) = (values.iter().tuple_windows().map(|(a, b)| b - a).collect(), own + 1);
            }
            degree = Some(degree.max(own)).filter(|_| values.len() + own == count && own <= HIGHEST_DEGREE)?;
        }
        Some(degree)
    }

    /// A formula for the call, whose arguments are constants and the variables in `least`. It may be the call itself.
    fn describe(&mut self, call: AtomId, index: AtomId, least: &[(AtomId, i64)]) -> Flow<Formula> {
        let own = least.iter().copied().filter(|&(variable, _)| self.shapes.is_inside(variable, call)).collect_vec();
        if let [(_, low)] = own[..] {
            if !self.sequences.contains_key(&call) {
                let formula = self.guess_sequence(call, index, low)?;
                self.sequences.insert(call, formula);
            }
            return Ok(self.sequences[&call].clone().unwrap_or((call.into(), None)));
        }
        for &(parameter, low) in own.iter().filter(|it| it.0 != index) {
            let Some(degree) = self.degree_in(call, parameter, index, &own) else { continue };
            let (mut differences, mut start) = (Vec::new(), None);
            for node in (low..).take(degree + 1) {
                let at_node = Substitution::new(self.atoms, &[parameter], &[Form::integer(node)]).form(&call.into())?;
                let (formula, from) = self.describe(at_node.as_atom().ok_or(Stop::Failed)?, index, least)?;
                differences.push(formula);
                start = start.max(from);
            }
            // Newton's formula.
            let mut sum = Form::integer(0);
            for order in 0..=degree {
                let binomial =
                    self.atoms.apply(Function::Binomial, vec![&Form::from(parameter) - low, Form::integer(order)])?;
                sum = &sum + &binomial.times(&differences[0], self.atoms.work)?;
                differences = differences.iter().tuple_windows().map(|(a, b)| b - a).collect();
            }
            return Ok((sum, start));
        }
        Ok((call.into(), None))
    }

    pub(super) fn study_closed_form(&mut self, subject: &Subject) -> Flow<LemmaId> {
        let ((mut least, domain), index) = (self.least_arguments(subject, 0)?, subject.moving[0]);
        let fold = self.shapes.call(subject.calls[0]).filter(|(_, callee, _)| callee.kind == Kind::Fold);
        let measure = self.measure_of(subject.calls[0])?;
        if let Some((_, _, arguments)) = fold {
            let from = small(&arguments[0]);
            least.iter_mut().filter(|it| it.0 == index).for_each(|it| it.1 = from.map_or(it.1, |from| from - 1));
        }
        let (mut parts, mut start) = (Vec::new(), None);
        for &call in &subject.calls {
            let (formula, from) = self.describe(call, index, &least)?;
            parts.push(self.atoms.equal(&call.into(), &formula)?);
            start = start.max(from);
        }
        if parts.iter().all(|part| *part == Fact::Truth(true)) {
            return Err(Stop::Failed);
        }
        let hypothesis = Fact::all([domain, self.at_least_all(&Vec::from_iter(start.map(|start| (index, start))))?]);
        self.within(3 * PROOF_WORK, |this| {
            this.prove_lemma(&subject.lemma(hypothesis, parts), &Plan::by_recursion(measure))
        })
        .ok_or(Stop::Failed)
    }
}

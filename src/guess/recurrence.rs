//! Linear recurrences with constant coefficients, by Berlekamp–Massey modulo word-size primes.
//!
//! The algorithm reads the terms from the last to the first, so one pass gives the shortest
//! recurrence of every tail, and with it the best place for an irregular start to end. The
//! coefficients are then lifted and checked exactly against every term of that tail.

use super::{Bits, Fit, Form, LEAST_SPARE, Method, Program, Task, Valid, exponential};
use algebra::exact::berlekamp_massey::{Shortest, berlekamp_massey};
use algebra::exact::integer::clear_denominators;
use algebra::exact::modular::{Image, PrimeField, lift};
use algebra::exact::recurrence::LinearRecurrence;
use algebra::exact::traits::*;
use algebra::exact::univariate::Univariate;
use algebra::exact::{Integer, Rational, Result, budget};
use algebra::symbolic::notation::{call, symbol};
use algebra::symbolic::to_term::{scaled, sum};
use check::term::{Identifier, Term};

/// No higher order is looked for, which keeps a long list that fits nothing cheap.
const HIGHEST_ORDER: usize = 5000;

pub(super) struct Recurrences;

/// The last terms, with the order of their shortest recurrence. The better of two is the greater.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Tail {
    /// The terms beyond the 2·order that determine the recurrence.
    spare: usize,
    length: usize,
    order: usize,
}

/// The tail with the most terms to spare, modulo the task's prime.
fn best_tail(task: &Task) -> Result<Option<Tail>> {
    let orders = berlekamp_massey(task.field, &task.residues, HIGHEST_ORDER)?.orders;
    let tail = |(length, order): (usize, usize)| Some(Tail { spare: length.checked_sub(2 * order)?, length, order });
    Ok((1..).zip(orders).filter_map(tail).max())
}

/// The connection polynomial over the rationals, from its images modulo the primes that agree on the order.
fn connection_polynomial(terms: &[Rational], order: usize) -> Result<Option<Vec<Rational>>> {
    let image = |field: PrimeField| {
        let Some(residues) = terms.iter().map(|x| field.reduce(x)).collect::<Option<Vec<_>>>() else { return Ok(None) };
        let Shortest { connection, orders } = berlekamp_massey(field, &residues, HIGHEST_ORDER)?;
        let is_lucky = orders.len() == terms.len() && connection.len() == order + 1;
        Ok(is_lucky.then_some(Image { profile: (), residues: connection }))
    };
    lift(image, |(), connection| Ok(annihilates(&connection, terms)?.then_some(connection)))
}

impl Method for Recurrences {
    fn fit(&self, task: &Task) -> Result<Option<Fit>> {
        let (sequence, terms) = (task.sequence, &task.sequence.terms);
        let Some(Tail { spare, length, order }) = best_tail(task)? else { return Ok(None) };
        // Each irregular term at the start takes one more spare term to believe.
        let irregular = terms.len() - length;
        if spare < LEAST_SPARE + irregular {
            return Ok(None);
        }
        let Some(mut connection) = connection_polynomial(&terms[irregular..], order)? else { return Ok(None) };
        // Read backwards, the recurrence may not involve the last terms, and then it predicts nothing.
        let Some(last) = connection.pop().filter(|last| *last != 0) else { return Ok(None) };
        let coefficients = connection.iter().rev().map(|c| -c / &last).collect();
        let linear = LinearRecurrence { coefficients, initial: terms[..irregular + order].to_vec() };
        let numbers = Bits::list(&linear.coefficients) + Bits::list(&linear.initial);
        let cost =
            Bits::count(order.saturating_sub(1)) + Bits::count(irregular) + numbers + imitation(terms.len(), spare);
        Ok(Some(Fit { form: Box::new(Recurrence { offset: sequence.offset.clone(), linear }), spare, cost }))
    }
}

/// A sequence that copies long blocks of itself, as Beatty and automatic ones do, obeys a long recurrence
/// for a while. So a recurrence that takes most of the terms to find pays for them.
pub(super) fn imitation(count: usize, spare: usize) -> Bits {
    Bits::whole(((2 * count).saturating_sub(5 * spare + 8) * 3 / 4) as i64)
}

fn annihilates(connection: &[Rational], terms: &[Rational]) -> Result<bool> {
    let (connection, terms) = (clear_denominators(connection), clear_denominators(terms));
    for window in terms.windows(connection.len()) {
        budget::poll()?;
        let mut sum = Integer::ZERO;
        for (coefficient, term) in connection.iter().zip(window).filter(|(c, _)| **c != 0) {
            malachite::base::num::arithmetic::traits::AddMulAssign::add_mul_assign(&mut sum, term, coefficient);
        }
        if sum != 0 {
            return Ok(false);
        }
    }
    Ok(true)
}

#[derive(Debug)]
pub(super) struct Recurrence {
    pub offset: Integer,
    pub linear: LinearRecurrence,
}

impl Recurrence {
    fn earlier_terms(&self, name: &Identifier) -> Term {
        let lags = (1_usize..).zip(&self.linear.coefficients).filter(|(_, c)| **c != 0);
        sum(lags.map(|(lag, c)| scaled(c, vec![call(name, symbol("n") - lag)])).collect())
    }
}

impl Form for Recurrence {
    fn kind(&self) -> &'static str {
        "recurrence"
    }

    fn terms(&self, count: usize) -> Result<Vec<Rational>> {
        self.linear.terms(count)
    }

    fn term(&self, index: &Integer) -> Result<Option<Rational>> {
        self.linear.term(&(index - &self.offset)).map(Some)
    }

    fn denominator(&self) -> Option<(Univariate, usize)> {
        Some((self.linear.denominator(), self.linear.initial.len()))
    }

    fn define(&self, name: &Identifier, program: &mut Program) {
        program.values(name, &self.offset, &self.linear.initial);
        program.rule(name, self.earlier_terms(name));
    }

    fn figures(&self) -> Vec<(&'static str, usize)> {
        vec![("order", self.linear.order())]
    }

    fn closed_form(&self) -> Result<Option<Valid>> {
        let from = &self.offset + Integer::from(self.linear.irregular());
        Ok(exponential::solution(&self.linear, &from, &Identifier::fixed("n"))?.map(|term| Valid { term, from }))
    }

    fn recurrence(&self) -> Result<Option<Valid>> {
        let (a, from) = (Identifier::fixed("a"), &self.offset + Integer::from(self.linear.initial.len()));
        Ok(Some(Valid { term: call(&a, symbol("n")).equal_to(self.earlier_terms(&a)), from }))
    }

    fn text(&self) -> Option<String> {
        let Valid { term: solution, from: start } = self.closed_form().ok()??;
        if solution.contains(&|part| matches!(part, Term::Apply(..))) {
            return None;
        }
        let range = if start == self.offset { String::new() } else { format!(" for n >= {start}") };
        Some(format!("a(n) = {solution}{range}\n{}", Program::of(self, &Identifier::fixed("a"), Vec::new())))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Effort, Sequence};
    use algebra::exact::linear::kernel;
    use itertools::Itertools;
    use testing::check;

    #[test]
    fn a_planted_recurrence_predicts_and_has_the_order_that_the_hankel_matrix_gives() {
        fn property(parts: Vec<(i32, i8)>, irregular: Vec<u8>) -> Result<bool> {
            let coefficients = parts.iter().map(|&(c, _)| Rational::from_signeds(c | 1, 7)).collect();
            let initial =
                irregular.iter().map(|&a| Rational::from(a)).chain(parts.iter().map(|&(_, a)| a.into())).collect();
            let terms = LinearRecurrence { coefficients, initial }.terms(41)?;
            let fit = Recurrences
                .fit(&Task::new(&Sequence { offset: 3.into(), terms: terms[..40].to_vec() }, Effort::Quick))?
                .expect("a fit");
            let hankel = terms[10..].windows(10).map(<[_]>::to_vec).collect_vec();
            Ok(fit.form.term(&43.into())?.as_ref() == terms.last()
                && fit.form.figures() == [("order", 10 - kernel(&hankel, 10)?.len())])
        }
        check(8, property as fn(_, _) -> _);
    }

    #[test]
    fn a_recurrence_that_holds_only_modulo_the_first_prime_is_not_reported() {
        let prime = Rational::from(PrimeField::all().next().unwrap().prime);
        let terms = [3, 1, 4, 1, 5, 9, 2, 6, 5, 3].map(|digit| Rational::from(digit) * &prime + Rational::ONE).to_vec();
        assert!(Recurrences.fit(&Task::new(&Sequence { offset: 0.into(), terms }, Effort::Quick)).unwrap().is_none());
    }
}

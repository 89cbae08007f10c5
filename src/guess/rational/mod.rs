//! Rational functions of n, from a relation p(n) + q(n)·a(n) = 0.

mod factored;

pub(super) use factored::{Factored, Linear, multiple};

use super::ansatz::cost_of;
use super::{Fit, Form, Method, Program, Sequence, Task, Valid};
use algebra::exact::ansatz::{Ansatz, MARGIN, Relation, Variable};
use algebra::exact::budget::Budget;
use algebra::exact::holonomic::last_integer_root;
use algebra::exact::limits::VALUE_WORDS;
use algebra::exact::modular::PrimeField;
use algebra::exact::traits::*;
use algebra::exact::univariate::Univariate;
use algebra::exact::{Integer, Rational, Result, undefined};
use algebra::symbolic::notation::symbol;
use check::term::{Identifier, Term};

const MOST_UNKNOWNS: usize = 200;

pub(super) struct RationalFunctions;

impl Method for RationalFunctions {
    fn fit(&self, task: &Task) -> Result<Option<Fit>> {
        // Only a polynomial goes on in integers.
        if task.sequence.terms.iter().all(|x| *x.denominator_ref() == 1) {
            return Ok(None);
        }
        let features = |_: PrimeField, a: &[u64]| vec![vec![1; a.len()], a.to_vec()];
        let (variable, most_unknowns) =
            (Variable::Index(task.sequence.offset.clone()), task.most_unknowns(MOST_UNKNOWNS));
        let ansatz = Ansatz { features: &features, variable, most_unknowns };
        let Some(relation) = ansatz.solve(task.data().start(most_unknowns + MARGIN))? else { return Ok(None) };
        let Some(form) = Quotient::fitting(&relation, task.sequence)? else { return Ok(None) };
        let spare = task.sequence.terms.len() - relation.equations;
        Ok(Some(Fit { form: Box::new(form), spare, cost: cost_of(&relation) }))
    }
}

/// A nonzero rational function with no pole at an integer from the offset on.
#[derive(Debug)]
pub(super) struct Quotient {
    pub offset: Integer,
    pub top: Univariate,
    pub bottom: Univariate,
    pub factored: Factored,
}

impl Quotient {
    /// The function that a relation between 1 and a(n) gives, if it has all the values.
    pub fn fitting(relation: &Relation, values: &Sequence) -> Result<Option<Self>> {
        let [top, bottom] = <[Univariate; 2]>::try_from(relation.polynomials()).expect("there are two features");
        let top = -&top;
        let fits = |(place, term): (usize, &Rational)| {
            let n = Rational::from(values.index(place));
            top.evaluate(&n) == bottom.evaluate(&n) * term
        };
        if top == Univariate::zero()
            || bottom == Univariate::zero()
            || !values.terms.iter().enumerate().all(fits)
            || last_integer_root(&bottom)?.is_some_and(|pole| pole >= values.offset)
        {
            return Ok(None);
        }
        Ok(Some(Self { offset: values.offset.clone(), factored: Factored::of(&top, &bottom)?, top, bottom }))
    }

    fn at(&self, n: &Integer) -> Result<Rational> {
        match self.bottom.at(&n.into())? {
            bottom if bottom == 0 => undefined(format!("the conjecture has a pole at {n}")),
            bottom => Ok(self.top.at(&n.into())? / bottom),
        }
    }

    pub fn formula(&self, variable: &str) -> Term {
        self.factored.term(variable, Vec::new(), Vec::new())
    }
}

impl Form for Quotient {
    fn kind(&self) -> &'static str {
        "rational function"
    }

    fn terms(&self, count: usize) -> Result<Vec<Rational>> {
        let mut memory = Budget::new(VALUE_WORDS);
        let term = |place: usize| {
            let term = self.at(&(&self.offset + Integer::from(place)))?;
            memory.spend(12 + term.significant_bits() / 32).map(|()| term)
        };
        (0..count).map(term).collect()
    }

    fn term(&self, index: &Integer) -> Result<Option<Rational>> {
        self.at(index).map(Some)
    }

    fn define(&self, name: &Identifier, program: &mut Program) {
        program.rule(name, self.formula("n"));
    }

    fn closed_form(&self) -> Result<Option<Valid>> {
        Ok(Some(Valid { term: self.formula("n"), from: self.offset.clone() }))
    }

    fn growth(&self) -> Result<Option<Term>> {
        Ok(Some(match self.top.length() as i64 - self.bottom.length() as i64 {
            0 => 1.into(),
            1 => symbol("n"),
            degree => symbol("n").power(degree.into()),
        }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::assert_predicts;
    use algebra::exact::univariate::Univariate;
    use testing::check;

    #[test]
    fn planted_quotients_are_found() {
        fn property(top: Vec<i8>, bottom: Vec<u8>) -> bool {
            let top = Univariate::new(top.into_iter().chain([1]).map(Rational::from).collect());
            let bottom = Univariate::new(bottom.into_iter().chain([1, 7]).map(Rational::from).collect());
            let term = |n: i32| top.evaluate(Rational::from(n)) / bottom.evaluate(Rational::from(n));
            assert_predicts(&RationalFunctions, 3, (3..43).map(term)).spare > 15
        }
        check(5, property as fn(_, _) -> _);
    }
}

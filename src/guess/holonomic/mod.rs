//! Linear recurrences with polynomial coefficients. `exact::holonomic` finds and runs them.

mod equation;
mod growth;

use super::ansatz::{cheaper, cost_of};
use super::rational::multiple;
use super::{Bits, Effort, Fit, Form, GeneratingFunction, Method, Program, Task, Valid, Weighting};
use algebra::exact::holonomic::{Guessed, Guesser, PRecursive, Variant};
use algebra::exact::{Integer, Rational, Result};
use algebra::symbolic::notation::{call, symbol};
use check::term::{Identifier, Term};
use itertools::Itertools;

const MOST_UNKNOWNS: usize = 360;

/// The bound for the searches that help only when terms are scarce.
const MOST_UNKNOWNS_WHEN_SCARCE: usize = 100;

pub(super) struct Recurrences;

/// A singular point only excuses a term that does not fit if it is late in the data, or if all coefficients
/// vanish there. Another such term may follow.
fn priced(Guessed { sequence, relation, spare }: Guessed, count: usize) -> Option<Fit> {
    let order = sequence.operator.order();
    let is_excuse = |place: usize| {
        let n = Rational::from(&sequence.offset + Integer::from(place));
        sequence.operator.coefficients().iter().all(|p| p.evaluate(&n) == 0)
    };
    if 3 * sequence.regular() > 2 * count || sequence.given.range(order + 2..).any(|(&place, _)| is_excuse(place)) {
        return None;
    }
    let late = sequence.given.range(order..).count();
    let places = Bits::whole(order as i64) + Bits::count(late) + Bits::choice(sequence.regular()) * late;
    let given = Bits::list(&sequence.given.values().cloned().collect_vec());
    let cost = Bits::choice(3) + Bits::count(order - 1) + cost_of(&relation) + places + given;
    Some(Fit { form: Box::new(Holonomic(sequence)), spare, cost })
}

impl Method for Recurrences {
    fn fit(&self, task: &Task) -> Result<Option<Fit>> {
        let guesser = |variant| Guesser { data: task.data(), offset: &task.sequence.offset, variant };
        let (count, mut unknowns) = (task.residues.len(), task.most_unknowns(MOST_UNKNOWNS));
        let price = |found: Option<Guessed>| found.and_then(|found| priced(found, count));
        if task.effort == Effort::Quick {
            return Ok(price(guesser(Variant::Inhomogeneous).search(unknowns)?));
        }
        let mut best = None;
        for variant in [Variant::Homogeneous, Variant::Inhomogeneous, Variant::Padded] {
            if variant == Variant::Padded && 3 * unknowns < 2 * count {
                break;
            }
            let found = guesser(variant).search(unknowns)?;
            let needed = found.as_ref().map_or(unknowns, |found| found.relation.coefficients.len() + 2);
            unknowns = unknowns.min(needed).min(MOST_UNKNOWNS_WHEN_SCARCE);
            best = cheaper(best, price(found));
            if best.is_some() && needed > MOST_UNKNOWNS_WHEN_SCARCE {
                break;
            }
        }
        if best.is_some() {
            return Ok(best);
        }
        // Coefficients grow with the size of the recurrence, so the terms must be long to single one out.
        let affordable = (2 * usize::try_from(task.most.floor()).unwrap_or(0)).isqrt();
        Ok(price(guesser(Variant::Homogeneous).search_with_little_data(affordable.min(MOST_UNKNOWNS_WHEN_SCARCE))?))
    }
}

#[derive(Debug)]
pub(super) struct Holonomic(pub PRecursive);

impl Holonomic {
    /// The two sides of p₀(n)·a(n) = ..., with a(n) left out.
    fn sides(&self, name: &Identifier) -> (Term, Term) {
        let (operator, coefficients) = (&self.0.operator, self.0.operator.coefficients());
        let earlier =
            (1..coefficients.len()).map(|lag| multiple(&-&coefficients[lag], vec![call(name, symbol("n") - lag)]));
        let right =
            earlier.fold(Term::from(0), |sum, term| sum + term) + multiple(&-operator.inhomogeneous(), Vec::new());
        (multiple(&coefficients[0], Vec::new()), right)
    }
}

impl Form for Holonomic {
    fn kind(&self) -> &'static str {
        "P-recursive"
    }

    fn terms(&self, count: usize) -> Result<Vec<Rational>> {
        self.0.terms(count)
    }

    fn term(&self, index: &Integer) -> Result<Option<Rational>> {
        (*index >= self.0.offset).then(|| self.0.term(&(index - &self.0.offset))).transpose()
    }

    fn define(&self, name: &Identifier, program: &mut Program) {
        let order = self.0.operator.order();
        program.values(name, &self.0.offset, &self.0.terms(order).unwrap_or_default());
        for (&place, term) in self.0.given.range(order..) {
            program.values(name, &(&self.0.offset + Integer::from(place)), std::slice::from_ref(term));
        }
        let (leading, right) = self.sides(name);
        program.rule(name, right / leading);
    }

    fn figures(&self) -> Vec<(&'static str, usize)> {
        vec![("order", self.0.operator.order()), ("degree", self.0.operator.degree())]
    }

    fn recurrence(&self) -> Result<Option<Valid>> {
        let a = Identifier::fixed("a");
        let (leading, right) = self.sides(&a);
        let from = &self.0.offset + Integer::from(self.0.regular());
        Ok(Some(Valid { term: (leading * call(&a, symbol("n"))).equal_to(right), from }))
    }

    fn generating_function(&self) -> Result<Option<GeneratingFunction>> {
        Ok(Some(GeneratingFunction { weighting: Weighting::Ordinary, term: equation::of(&self.0)? }))
    }

    fn growth(&self) -> Result<Option<Term>> {
        growth::of(&self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::assert_predicts;
    use algebra::exact::integer::binomial;
    use algebra::exact::traits::*;

    fn binomial_sums(count: i32, summand: impl Fn(Rational, Rational) -> Rational) -> Vec<Rational> {
        let choose = |n: i32, k: i32| binomial(&n.into(), &k.into()).unwrap();
        (0..count).map(|n| (0..=n).map(|k| summand(choose(n, k), choose(n + k, k))).sum()).collect()
    }

    fn growth(terms: Vec<Rational>) -> Option<String> {
        assert_predicts(&Recurrences, 0, terms).form.growth().unwrap().map(|term| term.to_string())
    }

    #[test]
    fn aperys_numbers_are_found_from_twelve_terms_with_their_growth() {
        assert_eq!(growth(binomial_sums(17, |a, b| (a * b).square())).unwrap(), "(17 + 12*sqrt(2))^n*n^(-3/2)");
    }

    #[test]
    fn growth_is_given_only_where_the_dominant_solution_shows() {
        assert_eq!(growth(binomial_sums(30, |a, _| a.pow(3_u64))).unwrap(), "8^n*n^(-1)");
        let run = |first: [i32; 2], step: fn(i32) -> [i32; 2]| {
            let mut terms = first.map(Rational::from).to_vec();
            for n in 2..25 {
                let [p, q] = step(n as i32).map(Rational::from);
                terms.push(p * &terms[n - 1] + q * &terms[n - 2]);
            }
            terms
        };
        assert_eq!(growth(run([1, 0], |n| [n - 1, n - 1])).unwrap(), "n!");
        assert_eq!(growth(run([1, 1], |n| [1, n - 1])), None);
    }

    #[test]
    fn an_inhomogeneous_recurrence_gives_its_differential_equation() {
        let terms = (0..20).scan(Rational::ZERO, |a, n| {
            *a = &*a * Rational::from(n) + Rational::ONE;
            Some(a.clone())
        });
        let equation = assert_predicts(&Recurrences, 0, terms).form.generating_function().unwrap().unwrap().term;
        assert_eq!(equation.to_string(), "x^2*diff(A(x), x, 1) - (1 - x)*A(x) == -1/(1 - x)");
    }
}

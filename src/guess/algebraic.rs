//! Generating functions, ordinary and exponential, that are roots of a polynomial in x and A(x).
//!
//! Such an equation is a differential equation of order zero, and is found and solved as one. The root of a
//! quadratic is written out: 2c₂A + c₁ is a square root of the discriminant, and the series tells which.

use super::ansatz::cheaper;
use super::differential::{Equation, Series, Solution, rising, valuation};
use super::{Bits, Effort, Fit, Method, Task, Weighting};
use algebra::exact::integer::{common_denominator, factorial};
use algebra::exact::traits::*;
use algebra::exact::univariate::Univariate;
use algebra::exact::{Integer, Natural, Rational, Result};
use algebra::symbolic::notation::function;
use check::term::Term;
use itertools::Itertools;

const MOST_UNKNOWNS: usize = 150;
const HIGHEST_DEGREE: usize = 16;
const HIGHEST_QUICK_DEGREE: usize = 3;

/// No equation is written for a series that starts at a power of x beyond this.
const FURTHEST_ORIGIN: u64 = 1000;

pub(super) struct Equations;

impl Method for Equations {
    fn fit(&self, task: &Task) -> Result<Option<Fit>> {
        let is_thorough = task.effort == Effort::Thorough;
        let unknowns = task.most_unknowns(MOST_UNKNOWNS).min(task.residues.len() - 1);
        let highest = if is_thorough { HIGHEST_DEGREE } else { HIGHEST_QUICK_DEGREE };
        // A degree in A is covered by the next, unless that leaves fewer powers of x.
        let powers = |degree: usize| if degree > highest { 0 } else { unknowns / (degree + 1) };
        let exponential = is_thorough.then(|| Series::whole(task, Weighting::Exponential)).flatten();
        let mut best = None;
        for series in Series::unit(task).into_iter().chain(exponential) {
            for degree in (2..=highest).filter(|&degree| powers(degree) > powers(degree + 1).max(1)) {
                let monomials = (0..=degree).map(|power| vec![0; power]).collect_vec();
                let found = series.fit(&monomials, unknowns, Bits::count(degree - 2) + Bits::whole(1))?;
                if found.is_some() {
                    best = cheaper(best, found);
                    break;
                }
            }
        }
        Ok(best)
    }
}

fn lowest_coefficient(polynomial: &Univariate) -> Rational {
    polynomial.coefficients().iter().find(|&c| *c != 0).cloned().unwrap_or_default()
}

/// The formula or the equation of x^origin times the solution.
pub(super) fn presented(
    equation: &Equation,
    solution: &Solution,
    weighting: Weighting,
    origin: &Integer,
) -> Result<Option<Term>> {
    let Some(origin) = i64::try_from(origin).ok().filter(|origin| origin.unsigned_abs() <= FURTHEST_ORIGIN) else {
        return Ok(None);
    };
    let lowest = |power: usize, p: &Univariate| valuation(p).unwrap_or(0) as i64 - origin * power as i64;
    let common = equation.0.iter().map(|(monomial, p)| lowest(monomial.len(), p)).min().unwrap_or(0);
    let moved = Equation::new(equation.0.iter().map(|(monomial, p)| {
        let zeros = std::iter::repeat_n(Rational::ZERO, (lowest(monomial.len(), p) - common) as usize);
        (
            monomial.clone(),
            Univariate::new(zeros.chain(p.coefficients().iter().cloned().skip_while(|c| *c == 0)).collect()),
        )
    }));
    if equation.degree() != 2 {
        return moved.to_term().map(Some);
    }
    let mut start = solution.terms(solution.start.len() + 1)?;
    if weighting == Weighting::Exponential {
        for (n, term) in start.iter_mut().enumerate() {
            *term /= Rational::from(factorial(&n.into())?);
        }
    }
    let root = equation.without(&Univariate::new(start)).0.get(&vec![0]).map(lowest_coefficient);
    root.map(|root| quadratic_root(&moved, &root)).transpose()
}

/// `lowest` is the lowest coefficient of 2c₂A + c₁.
fn quadratic_root(equation: &Equation, lowest: &Rational) -> Result<Term> {
    let [c0, c1, c2] = [0, 1, 2].map(|power| equation.0.get(&vec![0; power]).cloned().unwrap_or(Univariate::zero()));
    let times = |p: &Univariate, c: Rational| p * Univariate::from(c);
    let (mut outside, mut inside) = (Univariate::one(), &c1 * &c1 + times(&(c0 * &c2), Rational::from(-4)));
    loop {
        let repeated = inside.gcd(&inside.derivative()?)?.square_free_part()?;
        if repeated.length() == 1 {
            break;
        }
        inside = inside.over_factor(&(&repeated * &repeated))?;
        outside *= repeated;
    }
    let inside = times(&inside, lowest_coefficient(&inside).reciprocal());
    let outside = times(&outside, lowest / lowest_coefficient(&outside));
    let root = if inside.length() == 1 { 1.into() } else { function("sqrt", [rising(&inside)?]) };

    let bottom = times(&c2, Rational::from(2));
    // Without c₁, the root goes below if that leaves less there.
    let lowered = if c1 == Univariate::zero() { bottom.quotient(&inside)? } else { None };
    let parts = [-&c1, outside, lowered.clone().unwrap_or(bottom)];
    let common = parts[0].gcd(&parts[1].gcd(&parts[2])?)?;
    let parts = parts.iter().map(|part| part.over_factor(&common)).collect::<Result<Vec<_>>>()?;
    let numbers = parts.iter().flat_map(|part| part.coefficients().to_vec()).collect_vec();
    let content = numbers.iter().fold(Natural::ZERO, |content, c| content.gcd(c.numerator_ref()));
    let scale =
        Rational::from_sign_and_naturals(lowest_coefficient(&parts[2]) > 0, common_denominator(&numbers), content);
    let part = |place: usize| rising(&times(&parts[place], scale.clone()));
    Ok(if lowered.is_some() { part(1)? / (part(2)? * root) } else { (part(0)? + part(1)? * root) / part(2)? })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::assert_predicts;
    use algebra::exact::integer::binomial;
    use algebra::exact::random::Random;
    use algebra::symbolic::evaluate::Evaluator;
    use algebra::symbolic::{Scalar, expansion};
    use check::term::{Identifier, Theorem};

    /// The series with A = 1 + x·(c₀ + c₁A + c₂A² + ...), by iteration.
    fn planted(coefficients: &[i64], count: usize) -> Vec<Rational> {
        let x = Univariate::new(vec![Rational::ZERO, Rational::ONE]);
        let improve = |a: Univariate, length: u64| {
            let step =
                |sum: Univariate, &c: &i64| (sum * &a + Univariate::from(Rational::from(c))).truncated(length as usize);
            coefficients.iter().rev().fold(Univariate::zero(), step) * &x + Univariate::one()
        };
        (1..count as u64).fold(Univariate::one(), improve).coefficients().to_vec()
    }

    #[test]
    fn planted_equations_are_found_and_a_quadratics_formula_has_the_terms_as_its_series() {
        let mut random = Random::new(1);
        let theorem = Theorem { definitions: Vec::new(), conditions: Vec::new(), statement: Term::Boolean(true) };
        for (degree, offset) in (2..6).cartesian_product(0..4) {
            let terms = planted(&(0..=degree).map(|_| 1 + random.up_to(3) as i64).collect_vec(), 24);
            let form = assert_predicts(&Equations, offset as i64, terms.clone()).form;
            if degree == 2 {
                let formula = form.generating_function().unwrap().unwrap().term;
                let formula = Evaluator::new(&theorem).number(&formula, &mut Vec::new()).unwrap();
                let series = expansion::coefficients(&formula, &Identifier::fixed("x"), offset + 8).unwrap();
                assert_eq!(series[offset..], terms[..8].iter().map(Scalar::from).collect_vec());
            }
        }
    }

    #[test]
    fn roots_are_written_as_a_person_would() {
        let central = |n: i32| binomial(&(2 * n).into(), &n.into()).unwrap();
        let formula = |term: &dyn Fn(i32) -> Rational| {
            assert_predicts(&Equations, 0, (0..20).map(term))
                .form
                .generating_function()
                .unwrap()
                .unwrap()
                .term
                .to_string()
        };
        assert_eq!(formula(&central), "1/sqrt(1 - 4*x)");
        assert_eq!(formula(&|n| central(n) / Rational::from(n + 1)), "(1 - sqrt(1 - 4*x))/(2*x)");
        assert_eq!(formula(&|n| central(n) * Rational::from(factorial(&n.into()).unwrap())), "1/sqrt(1 - 4*x)");
    }
}

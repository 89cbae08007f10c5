//! Counterexamples that lie too far out to be walked to. None is claimed to be the smallest.
//!
//! They are sought beside the large numbers that the statement mentions, in the residue classes that it names, at the
//! roots of its polynomials, along the directions in which those are small, and at powers of two.

use super::confirmation::refutation;
use super::order::Point;
use super::trial::Trial;
use crate::{Verdict, quasi_polynomial};
use algebra::exact::algebraic::{Algebraic, Domain};
use algebra::exact::limits::Limit;
use algebra::exact::polynomial::Polynomial;
use algebra::exact::real::continued_fraction::{convergents, of_rational};
use algebra::exact::sorting::Arranged;
use algebra::exact::traits::*;
use algebra::exact::{Error, Integer, Rational, Result};
use algebra::symbolic::evaluate::evaluated;
use algebra::symbolic::{Atom, Scalar};
use check::term::{Identifier, Relation, Term, Theorem};
use itertools::Itertools;
use malachite::base::num::arithmetic::traits::ExtendedGcd;

const FAR_STEPS: Limit = Limit { name: "the steps for counterexamples far out", most: 300_000 };
/// A smaller number is reached by the search in order.
const LEAST_LANDMARK: u32 = 500;
/// A counterexample of up to so many bits may be shown to be the smallest.
const WALKED_BITS: u64 = 23;
const MOST_LANDMARKS: usize = 12;
/// So many points after a landmark are tried, if the statement has remainders.
const WIDEST_NEIGHBOURHOOD: u32 = 3000;
/// So many variables are doubled by themselves, before all together.
const MOST_DIRECTIONS: usize = 3;
const HIGHEST_DEGREE: u64 = 12;
/// A slope is computed to so many binary places, and so gives points of half as many bits.
const SLOPE_BITS: u64 = 400;
/// The largest power of two that is tried: in a polynomial statement, and in any other.
const HIGHEST_POWER: u64 = 256;
const HIGHEST_POWER_IN_SEQUENCES: u64 = 14;

/// Whether the term is a polynomial of modest degree in its variables, as it is written.
fn is_polynomial(term: &Term) -> bool {
    term.size() < 200
        && !term.contains(&|part| match part {
            Term::Power(base, exponent) => {
                let is_at_most =
                    |most| matches!(&**exponent, Term::Integer(n) if n.as_str().parse().is_ok_and(|n: u64| n <= most));
                !matches!(**base, Term::Integer(_) | Term::Symbol(_))
                    || !is_at_most(if let Term::Integer(_) = **base { 1000 } else { HIGHEST_DEGREE })
            }
            Term::Quotient(_, divisor) => !divisor.free_symbols().is_empty(),
            _ => !matches!(
                part,
                Term::Integer(_) | Term::Symbol(_) | Term::Negative(_) | Term::Sum(_) | Term::Product(_)
            ),
        })
}

/// The largest polynomial parts of the statement. The two sides of a comparison count as their difference.
fn polynomials(term: &Term, found: &mut Vec<Polynomial<Atom>>) {
    let whole = if let Term::Compare(a, _, b) = term { &((**a).clone() - (**b).clone()) } else { term };
    if is_polynomial(whole)
        && let Ok(value) = evaluated(whole, Vec::new())
        && let Ok(formula) = value.formula()
    {
        found.extend(formula.as_polynomial().cloned());
    } else {
        term.children().into_iter().for_each(|child| polynomials(child, found));
    }
}

/// The real roots of a polynomial in one variable, rounded down to so many binary places.
fn roots(polynomial: &Polynomial<Atom>, bits: u64) -> Result<Vec<Rational>> {
    if polynomial.is_constant() || polynomial.terms().iter().any(|term| term.degree() > HIGHEST_DEGREE) {
        return Ok(Vec::new());
    }
    let scale = Rational::from(2).pow(bits);
    let rounded = |root: &Algebraic| {
        Ok(Rational::from(Scalar::from_algebraic(root)?.times(&scale.clone().into())?.floor()?) / &scale)
    };
    Algebraic::roots(&polynomial.to_univariate().primitive(), Domain::Real)?.iter().map(rounded).collect()
}

/// The residue class that all the equations `variable mod m == r` have in common, as far as they have one.
fn named_class(theorem: &Theorem, variable: &Identifier) -> (Integer, Integer) {
    let number = |term: &Term| is_polynomial(term).then(|| evaluated(term, Vec::new()).ok()?.integer())?;
    let classes = theorem.terms().flat_map(Term::subterms).filter_map(|term| match term {
        Term::Compare(left, Relation::Equal | Relation::Unequal, residue)
            if let Term::Mod(x, modulus) = &**left
                && **x == Term::Symbol(variable.clone()) =>
        {
            number(residue).zip(number(modulus).filter(|m| *m > 1))
        }
        _ => None,
    });
    classes.fold((Integer::ZERO, Integer::ONE), |(known, step), (residue, modulus)| {
        let (common, inverse, _) = (&step).extended_gcd(&modulus);
        let (common, gap) = (Integer::from(common), &residue - &known);
        if &gap % &common != 0 {
            return (known, step);
        }
        let both = &step * modulus / &common;
        ((known + step * inverse * gap / common).mod_op(&both), both)
    })
}

/// The values of one variable that are worth a try.
fn values(theorem: &Theorem, variable: &Identifier, parts: &[Polynomial<Atom>], low: &Integer) -> Result<Vec<Integer>> {
    let mut landmarks = Vec::new();
    for part in parts {
        let places = if part.variables() == [Atom::Symbol(variable.clone())] {
            roots(part, 0)?
        } else {
            vec![part.constant_term().abs()]
        };
        landmarks.extend(places.into_iter().map(|place| place.floor()).filter(|place| *place >= LEAST_LANDMARK));
    }
    let landmarks = landmarks.into_iter().arranged().dedup().take(MOST_LANDMARKS).collect_vec();
    let (residue, modulus) = named_class(theorem, variable);
    let in_class = |from: &Integer| from + (&residue - from).mod_op(&modulus);
    let mut values = vec![in_class(low)];
    for place in &landmarks {
        values.extend((-2..=2).map(|offset| place + Integer::from(offset)).chain([in_class(&(place + Integer::ONE))]));
    }
    if theorem.terms().any(|term| term.contains(&|part| matches!(part, Term::Mod(..)))) {
        values.extend(
            (3..WIDEST_NEIGHBOURHOOD)
                .cartesian_product(&landmarks)
                .map(|(offset, place)| place + Integer::from(offset)),
        );
    }
    Ok(values)
}

/// A polynomial in two variables is small only near the lines on which its highest part vanishes. The convergents of
/// their slopes are the nearest points, and solve Pell's equation.
fn near_lines(part: &Polynomial<Atom>) -> Result<Vec<[Integer; 2]>> {
    let degree = part.terms().iter().map(|term| term.degree()).max();
    let highest = part.terms().iter().filter(|term| Some(term.degree()) == degree).cloned();
    let on_line = Polynomial::from_terms(part.variables().to_vec(), highest)
        .substitute(&part.variables()[1], &Polynomial::constant(1))?;
    let mut points = Vec::new();
    for slope in roots(&on_line, SLOPE_BITS)?.into_iter().filter(|slope| *slope > 0) {
        let quotients = of_rational(&slope)?;
        let near =
            convergents(&quotients).take_while(|near| near.denominator_ref().significant_bits() < SLOPE_BITS / 2);
        points.extend(near.map(|near| [near.to_numerator().into(), near.to_denominator().into()]));
    }
    Ok(points)
}

fn candidates(theorem: &Theorem, trial: &Trial, corner: &Point) -> Result<Vec<Point>> {
    let (mut parts, mut points) = (Vec::new(), Vec::new());
    theorem.terms().for_each(|term| polynomials(term, &mut parts));
    let parts = parts.into_iter().unique().take(4 * MOST_LANDMARKS).collect_vec();
    let with = |changes: &[(usize, &Integer)]| {
        let mut point = corner.clone();
        changes.iter().for_each(|&(place, value)| point[place] = value.clone());
        point
    };
    for part in &parts {
        let place = |atom: &Atom| trial.variables.iter().position(|name| Atom::Symbol(name.clone()) == *atom);
        if let [Some(first), Some(second)] = part.variables().iter().map(place).collect_vec()[..] {
            points.extend(near_lines(part)?.iter().map(|[x, y]| with(&[(first, x), (second, y)])));
        }
    }
    for (place, variable) in trial.variables.iter().enumerate().take(MOST_LANDMARKS) {
        points.extend(values(theorem, variable, &parts, &corner[place])?.iter().map(|value| with(&[(place, value)])));
    }
    Ok(points)
}

/// `None` if the statement has no value there within the budget.
fn fails(trial: &mut Trial, point: &[Integer]) -> Result<Option<bool>> {
    if !trial
        .ranges
        .iter()
        .zip(point)
        .all(|(range, value)| *value >= range.low && range.high.as_ref().is_none_or(|high| value <= high))
    {
        return Ok(Some(false));
    }
    match trial.fails_at(point) {
        Err(stop @ Error::Stopped(_)) => Err(stop),
        outcome => Ok(outcome.ok()),
    }
}

/// Doubles some variables until the statement fails, and then halves the distance to where it last held.
fn by_doubling(trial: &mut Trial, corner: &Point, places: &[usize], highest: u64) -> Result<Option<Point>> {
    let at = |offset: &Integer| -> Point {
        corner
            .iter()
            .enumerate()
            .map(|(place, low)| if places.contains(&place) { low + offset } else { low.clone() })
            .collect()
    };
    trial.allow(FAR_STEPS);
    for power in 4..=highest {
        let (mut holding, mut failing) = (Integer::ONE << (power - 1), Integer::ONE << power);
        match fails(trial, &at(&failing))? {
            None => break,
            Some(false) => continue,
            Some(true) => {}
        }
        while &failing - &holding > 1 {
            trial.allow(FAR_STEPS);
            let middle: Integer = (&holding + &failing) >> 1;
            let Some(is_failure) = fails(trial, &at(&middle))? else { break };
            *if is_failure { &mut failing } else { &mut holding } = middle;
        }
        return Ok(Some(at(&failing)));
    }
    Ok(None)
}

fn far_failure(theorem: &Theorem) -> Result<Option<Point>> {
    let mut trial = Trial::new(theorem)?;
    let corner: Point = trial.ranges.iter().map(|range| range.low.clone()).collect();
    let is_sequence = |part: &Term| match part {
        Term::Power(_, exponent) => !exponent.free_symbols().is_empty(),
        Term::Apply(function, _) => {
            !["floor", "ceil", "round", "abs", "sign", "min", "max", "gcd", "sqrt"].contains(&function.name())
        }
        _ => matches!(part, Term::Call(..) | Term::Fold(_) | Term::Coefficient(_)),
    };
    let highest = if theorem.terms().any(|term| term.contains(&is_sequence)) {
        HIGHEST_POWER_IN_SEQUENCES
    } else {
        HIGHEST_POWER
    };
    trial.allow(FAR_STEPS);
    for point in candidates(theorem, &trial, &corner)?
        .into_iter()
        .filter(|point| highest == HIGHEST_POWER || point.iter().all(|x| x.significant_bits() <= highest))
    {
        match fails(&mut trial, &point)? {
            Some(true) => return Ok(Some(point)),
            Some(false) => {}
            None => break,
        }
    }
    let all = (0..corner.len()).collect_vec();
    let mut directions = all.chunks(1).take(MOST_DIRECTIONS).chain([&all[..]]).unique();
    directions.find_map(|places| by_doubling(&mut trial, &corner, places, highest).transpose()).transpose()
}

pub fn refute_far_out(theorem: &Theorem) -> Result<Option<Verdict>> {
    let is_quantified = theorem.terms().any(|term| term.contains(&|part| matches!(part, Term::Quantified(..))));
    let is_apt = !is_quantified && !Trial::new(theorem)?.is_finite();
    let Some(point) = (if is_apt { far_failure(theorem)? } else { None }) else { return Ok(None) };
    // The methods that go through the points in order may still reach the smallest.
    if point.iter().all(|value| value.significant_bits() <= WALKED_BITS) {
        let verdict = match quasi_polynomial::prove(theorem)?.filter(|verdict| verdict.accepted().is_some()) {
            Some(verdict) => verdict,
            None => super::search(theorem)?.verdict,
        };
        if verdict.accepted().is_some() {
            return Ok(Some(verdict));
        }
    }
    refutation(theorem, &point, false).map(Some)
}

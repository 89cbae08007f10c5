//! A vector of polynomials, from its direction at points modulo primes.
//!
//! A random combination of the entries has their common denominator, which rational interpolation finds.
//! Several parameters are taken along one curve on which all their monomials differ (Kronecker).

use super::integer::clear_denominators;
use super::limits::INTERPOLATION_POINTS;
use super::modular::{Image, PrimeField, lift};
use super::polynomial::{Monomial, Polynomial};
use super::random::Random;
use super::{Rational, Result, budget, parallel};
use itertools::Itertools;

/// The vector at a point, with its last entry 1, or `None` if the point is unlucky.
pub type Sampler<'a> = Box<dyn Fn(&[u64]) -> Result<Option<Vec<u64>>> + Sync + 'a>;

/// A prime that the lifting does not reach, to confirm its result.
const WITNESS: PrimeField = PrimeField { prime: 1_000_000_000_000_000_003 };

/// So many points beyond those that determine a rational function confirm it.
const SPARE_POINTS: usize = 2;

pub fn horner(field: PrimeField, coefficients: &[u64], x: u64) -> u64 {
    coefficients.iter().rev().fold(0, |sum, &c| field.add(field.multiply(sum, x), c))
}

fn trimmed(mut coefficients: Vec<u64>) -> Vec<u64> {
    coefficients.truncate(coefficients.iter().rposition(|&c| c != 0).map_or(0, |last| last + 1));
    coefficients
}

struct Nodes {
    field: PrimeField,
    /// The polynomial that vanishes at all of them.
    master: Vec<u64>,
    /// Row i gives the coefficient of xⁱ from the values.
    inverse: Vec<Vec<u64>>,
}

impl Nodes {
    fn new(field: PrimeField, xs: &[u64]) -> Self {
        let mut master = vec![1];
        for &x in xs {
            let lower = master.clone();
            master.insert(0, 0);
            field.subtract_multiple(&mut master, x, &lower);
        }
        let mut inverse = vec![Vec::with_capacity(xs.len()); xs.len()];
        for &x in xs {
            let mut quotient = master[1..].to_vec();
            (1..xs.len())
                .rev()
                .for_each(|i| quotient[i - 1] = field.add(quotient[i - 1], field.multiply(quotient[i], x)));
            let weight = field.invert(horner(field, &quotient, x));
            inverse.iter_mut().zip(quotient).for_each(|(row, c)| row.push(field.multiply(c, weight)));
        }
        Self { field, master, inverse }
    }

    fn through(&self, values: &[u64]) -> Vec<u64> {
        trimmed(self.inverse.iter().map(|row| self.field.dot(row, values)).collect())
    }

    /// The monic denominator of a rational function with these values, and the points that it takes to find.
    fn denominator(&self, values: &[u64]) -> Option<(Vec<u64>, usize)> {
        let field = self.field;
        let (mut previous, mut current) = ((self.master.clone(), Vec::new()), (self.through(values), vec![1]));
        while current.0.len() + current.1.len() + SPARE_POINTS > values.len() + 1 {
            let unit = field.invert(*current.0.last()?);
            for shift in (0..=previous.0.len() - current.0.len()).rev() {
                let factor = field.multiply(previous.0[shift + current.0.len() - 1], unit);
                previous.1.resize(previous.1.len().max(shift + current.1.len()), 0);
                field.subtract_multiple(&mut previous.0[shift..], factor, &current.0);
                field.subtract_multiple(&mut previous.1[shift..], factor, &current.1);
            }
            (previous, current) = (current, (trimmed(previous.0), trimmed(previous.1)));
        }
        let unit = field.invert(*current.1.last()?);
        let needed = current.0.len() + current.1.len() + SPARE_POINTS;
        (!current.0.is_empty()).then(|| (current.1.iter().map(|&c| field.multiply(c, unit)).collect(), needed))
    }
}

/// The entries along a curve, times their denominator. `count` is how many points to start with, and becomes
/// how many were needed.
fn along(
    field: PrimeField,
    sampler: &Sampler,
    curve: &(dyn Fn(u64) -> Vec<u64> + Sync),
    count: &mut usize,
) -> Result<Option<Vec<Vec<u64>>>> {
    let (mut random, mut samples) = (Random::new(field.prime), Vec::<(u64, Vec<u64>)>::new());
    loop {
        let xs =
            (samples.len()..INTERPOLATION_POINTS.admit(*count)?).map(|_| random.up_to(field.prime - 1)).collect_vec();
        let sample = |&x: &u64| budget::poll().and_then(|()| Ok(sampler(&curve(x))?.map(|vector| (x, vector))));
        let new = parallel::map(&xs, sample);
        let Some(new) = new.into_iter().collect::<Result<Option<Vec<_>>>>()? else { return Ok(None) };
        samples.extend(new);
        let nodes = Nodes::new(field, &samples.iter().map(|(x, _)| *x).collect_vec());
        let weights = samples[0].1.iter().map(|_| random.up_to(field.prime - 1)).collect_vec();
        if let Some((bottom, needed)) =
            nodes.denominator(&samples.iter().map(|(_, vector)| field.dot(vector, &weights)).collect_vec())
        {
            let scales = samples.iter().map(|(x, _)| horner(field, &bottom, *x)).collect_vec();
            let entry = |place: usize| {
                nodes.through(
                    &samples
                        .iter()
                        .zip(&scales)
                        .map(|((_, vector), &s)| field.multiply(vector[place], s))
                        .collect_vec(),
                )
            };
            *count = needed;
            return Ok(Some(parallel::map(0..weights.len(), entry)));
        }
        *count += *count / 3 + 2;
    }
}

/// The curve misses the origin, where all entries might vanish.
fn centre(parameter: usize) -> u64 {
    [101, 211, 331, 457, 599, 719, 863, 997][parameter]
}

/// Polynomials with coprime integer coefficients in the parameters 0, 1, ..., in the proportion of the samples.
pub fn polynomial_vector<'a>(
    parameters: usize,
    sampler: &dyn Fn(PrimeField) -> Sampler<'a>,
) -> Result<Option<Vec<Polynomial<usize>>>> {
    let (witness, mut random, mut strides) = (sampler(WITNESS), Random::new(0), vec![1_usize]);
    let somewhere = (0..parameters).map(|_| random.up_to(WITNESS.prime - 1)).collect_vec();
    for parameter in 0..parameters.saturating_sub(1) {
        let line = |x: u64| [&somewhere[..parameter], &[x], &somewhere[parameter + 1..]].concat();
        let Some(entries) = along(WITNESS, &witness, &line, &mut 6)? else { return Ok(None) };
        strides.push(INTERPOLATION_POINTS.admit(strides[parameter] * entries.iter().map(Vec::len).max().unwrap_or(1))?);
    }
    let offset = |parameter: usize| if parameters > 1 { centre(parameter) } else { 0 };
    let curve = |field: PrimeField, x: u64| {
        (0..parameters).map(|p| field.add(offset(p), field.power(x, strides[p] as u64))).collect_vec()
    };
    let x = random.up_to(WITNESS.prime - 1);
    let (Some(expected), mut count) = (witness(&curve(WITNESS, x))?, 6) else { return Ok(None) };
    let image = |field: PrimeField| {
        let entries = along(field, &sampler(field), &|x| curve(field, x), &mut count)?;
        Ok(entries
            .map(|entries| Image { profile: entries.iter().map(Vec::len).collect_vec(), residues: entries.concat() }))
    };
    let confirm = |lengths: &Vec<usize>, all: Vec<Rational>| {
        let mut all = clear_denominators(&all).into_iter();
        let entries = lengths.iter().map(|&length| all.by_ref().take(length).collect_vec()).collect_vec();
        let values = entries
            .iter()
            .map(|entry| horner(WITNESS, &entry.iter().map(|c| WITNESS.reduce_integer(c)).collect_vec(), x))
            .collect_vec();
        Ok(values
            .iter()
            .zip(&expected)
            .all(|(&value, &expected)| value == WITNESS.multiply(expected, values[values.len() - 1]))
            .then_some(entries))
    };
    let Some(entries) = lift(image, confirm)? else { return Ok(None) };
    let polynomial = |entry: Vec<crate::exact::Integer>| {
        let monomial = |(power, c): (usize, _)| {
            let exponent = |p: usize| (strides.get(p + 1).map_or(power, |next| power % next) / strides[p]) as u32;
            Monomial { exponents: (0..parameters).map(exponent).collect(), coefficient: Rational::from(c) }
        };
        let shifted = Polynomial::from_terms((0..parameters).collect(), entry.into_iter().enumerate().map(monomial));
        (0..parameters).filter(|&p| offset(p) > 0).try_fold(shifted, |so_far, p| {
            so_far.substitute(&p, &Polynomial::variable(p).minus(&Polynomial::constant(offset(p))))
        })
    };
    entries.into_iter().map(polynomial).collect::<Result<_>>().map(Some)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_planted_vector_in_three_parameters_is_recovered() {
        let [a, b, c] = [0, 1, 2].map(Polynomial::variable);
        let big = Polynomial::constant(Rational::from(u64::MAX) * Rational::from(u64::MAX));
        let planted = vec![
            a.times(&b).unwrap().times(&big).unwrap(),
            b.minus(&c).power(3).unwrap(),
            a.plus(&c.power(2).unwrap()),
        ];
        let sampler = |field: PrimeField| -> Sampler {
            let planted = planted.clone();
            Box::new(move |point| {
                let value = |entry: &Polynomial<usize>| {
                    let at = entry
                        .variables()
                        .iter()
                        .fold(entry.clone(), |p, v| p.substitute(v, &Polynomial::constant(point[*v])).unwrap());
                    field.reduce(&at.constant_term()).unwrap()
                };
                Ok(Some(
                    planted
                        .iter()
                        .map(|entry| field.multiply(value(entry), field.invert(value(&planted[2]))))
                        .collect(),
                ))
            })
        };
        assert_eq!(polynomial_vector(3, &sampler).unwrap().unwrap(), planted);
    }
}

//! Van Hoeij's recombination of modular factors, with the bounds of Hart, van Hoeij and Novocin.
//!
//! A true factor g of f is a product of some of the p-adic factors gᵢ, and then f·g′/g = Σ f·gᵢ′/gᵢ has small integer
//! coefficients. So its vector of 0s and 1s, followed by such coefficients, is short in a lattice. Reduction drops the
//! directions that no short vector needs. Two modular factors whose coordinates then agree in all rows belong to the
//! same true factor. So a class of them whose product divides f is an irreducible factor, whatever the precision.

use super::hensel::Tree;
use crate::exact::dense::Dense;
use crate::exact::modular::PrimeField;
use crate::exact::ring::{Integers, Residues, Ring};
use crate::exact::traits::*;
use crate::exact::{Integer, Result, lattice};
use itertools::Itertools;

/// A column of the lattice has at most so many bits beyond the size of a short vector. More would only slow it down.
const FED_BITS: u64 = 40;

/// The irreducible factors of a primitive square-free polynomial that is not zero at 0, from those modulo a prime.
pub(super) fn recombine(
    mut polynomial: Dense<Integers>,
    mut modular: Vec<Dense<PrimeField>>,
) -> Result<Vec<Dense<Integers>>> {
    let mut factors = Vec::new();
    while modular.len() > 1 {
        let found = some_factors(&polynomial, &modular)?;
        let used = found.iter().flat_map(|(class, _)| class).copied().collect_vec();
        modular = modular.into_iter().enumerate().filter(|(i, _)| !used.contains(i)).map(|(_, g)| g).collect();
        let found = found.into_iter().map(|(_, factor)| factor).collect_vec();
        polynomial = polynomial.divide_exactly(&Dense::one().times_all(&found)?)?.expect("distinct factors divide");
        factors.extend(found);
    }
    factors.extend((polynomial.degree() > 0).then_some(polynomial));
    Ok(factors)
}

/// The places of some modular factors, and their product over the integers.
type Found = (Vec<usize>, Dense<Integers>);

/// At least one irreducible factor.
fn some_factors(polynomial: &Dense<Integers>, modular: &[Dense<PrimeField>]) -> Result<Vec<Found>> {
    let (mut tree, mut lattice) = (Tree::of(modular)?, Knapsack::new(modular.len()));
    // The coefficients of a factor are seldom much larger than those of the polynomial.
    while tree.ring().modulus().significant_bits() < polynomial.height() / 2 + 24 {
        tree.square_modulus(polynomial)?;
    }
    loop {
        let lifted = tree.leaves();
        let found = lattice.true_factors(polynomial, &lifted)?;
        if !found.is_empty() {
            return Ok(found);
        }
        let whole = polynomial.mapped(tree.ring().clone(), |c| tree.ring().reduce(c));
        let logarithmic_derivative = |g: &&Dense<Residues>| whole.divided(g)?[0].times(&g.derivative()?);
        let derivatives: Vec<_> = lifted.iter().map(logarithmic_derivative).try_collect()?;
        // The outer coefficients tend to have the smallest bounds.
        let powers = (0..polynomial.degree()).rev().interleave(0..polynomial.degree()).take(polynomial.degree());
        for power in powers {
            let column = derivatives.iter().map(|derivative| derivative.coefficient(power)).collect_vec();
            if lattice.feed(&column, tree.ring().modulus(), coefficient_bits(polynomial, power))? {
                let found = lattice.true_factors(polynomial, &lifted)?;
                if !found.is_empty() {
                    return Ok(found);
                }
            }
        }
        tree.square_modulus(polynomial)?;
    }
}

/// The bits of a bound on the coefficient of x^j in f·g′/g, for any factor g.
///
/// That is a sum of f/(x − α) over roots α, whose coefficient is both Σ aᵢ·α^(i − j − 1) over i > j, and minus the same
/// sum over i ≤ j. For any radius, the first is small for the roots inside it and the second for those outside.
fn coefficient_bits(polynomial: &Dense<Integers>, j: usize) -> u64 {
    const STEPS_A_BIT: i64 = 16;
    let sizes = polynomial.coefficients().iter().zip(-1 - j as i64..).filter(|(c, _)| **c != 0);
    let sizes = sizes.map(|(c, power)| (STEPS_A_BIT * c.significant_bits() as i64, power)).collect_vec();
    let largest_term = |log_radius: i64| sizes.iter().map(|(size, power)| size + power * log_radius).max().unwrap_or(0);
    // The largest term is a convex function of the logarithm of the radius.
    let reach = STEPS_A_BIT * polynomial.height() as i64;
    let (mut low, mut high) = (-reach, reach);
    while low < high {
        let middle = (low + high) >> 1;
        if largest_term(middle) <= largest_term(middle + 1) { high = middle } else { low = middle + 1 }
    }
    (largest_term(low).max(0) as u64).div_ceil(STEPS_A_BIT as u64) + 2 * polynomial.length().significant_bits()
}

/// A lattice that holds the vector of every true factor.
struct Knapsack {
    /// The number r of modular factors. The first r coordinates are scaled by r too.
    count: usize,
    rows: Vec<Vec<Integer>>,
}

impl Knapsack {
    fn new(count: usize) -> Self {
        let row = |i: usize| (0..count).map(|j| Integer::from(if i == j { count } else { 0 })).collect();
        Self { count, rows: (0..count).map(row).collect() }
    }

    /// Adds the leading bits of residues whose sum over a true factor is below 2^bits. Returns whether they were news.
    fn feed(&mut self, residues: &[Integer], modulus: &Integer, bits: u64) -> Result<bool> {
        // After the shift, a true factor has at most 1 from its sum, and r each from cutting the residues and the modulus.
        let (count, slack) = (Integer::from(self.count), Integer::from(2 * self.count + 1));
        let squared_bound = (&count).pow(3) + (&slack).square() * Integer::from(self.rows[0].len() + 1 - self.count);
        let short_bits = squared_bound.significant_bits() / 2;
        let shift = bits.max(modulus.significant_bits().saturating_sub(short_bits + FED_BITS + self.count as u64));
        if modulus.significant_bits() < shift + short_bits + 8 {
            return Ok(false);
        }
        let (ring, leading) = (Residues::new(modulus >> shift), residues.iter().map(|x| x >> shift).collect_vec());
        let entry = |row: &Vec<Integer>| {
            let sum = Integers.inner_product(row, &leading)?.div_exact(&count);
            Ok(ring.balanced(&ring.reduce(&sum)))
        };
        let column: Vec<Integer> = self.rows.iter().map(entry).collect::<Result<_>>()?;
        if Integers::height(&column) <= short_bits + 2 {
            return Ok(false);
        }
        let mut multiple = vec![Integer::ZERO; self.rows[0].len()];
        multiple.push(ring.modulus().clone());
        self.rows.iter_mut().zip(column).for_each(|(row, entry)| row.push(entry));
        self.rows.insert(0, multiple);
        // A vector that needs the last row is at least as long as that row's orthogonal part.
        let mut gram = lattice::reduce(&mut self.rows)?;
        while let [.., before, last] = &gram[..]
            && *last > before * &squared_bound
        {
            gram.pop();
            self.rows.pop();
        }
        Ok(true)
    }

    /// The classes whose products divide the polynomial, once there are few enough to be worth a try.
    fn true_factors(&self, polynomial: &Dense<Integers>, lifted: &[&Dense<Residues>]) -> Result<Vec<Found>> {
        let mut classes: Vec<Vec<usize>> = Vec::new();
        for i in 0..self.count {
            match classes.iter_mut().find(|class| self.rows.iter().all(|row| row[class[0]] == row[i])) {
                Some(class) => class.push(i),
                None => classes.push(vec![i]),
            }
        }
        if let [all] = &classes[..] {
            return Ok(vec![(all.clone(), polynomial.clone())]);
        }
        let (ring, mut found) = (lifted[0].ring(), Vec::new());
        let leading = lifted[0].with(vec![ring.reduce(&polynomial.leading())]);
        for class in classes.iter().filter(|_| classes.len() <= self.rows.len()) {
            let product = leading.times_all(&class.iter().map(|&i| lifted[i].clone()).collect_vec())?;
            let candidate = product.mapped(Integers, |c| ring.balanced(c)).primitive();
            if polynomial.coefficient(0).divisible_by(candidate.coefficient(0))
                && polynomial.divide_exactly(&candidate)?.is_some()
            {
                found.push((class.clone(), candidate));
            }
        }
        Ok(found)
    }
}

//! The cyclotomic factors of a polynomial. They have many factors modulo every prime, and generating functions are
//! full of them.
//!
//! They divide the reversed polynomial too. For each order d with φ(d) small enough, the value at a primitive dth root
//! of unity modulo a prime shows whether to try a division.

use crate::exact::dense::Dense;
use crate::exact::modular::PrimeField;
use crate::exact::ring::Integers;
use crate::exact::{Integer, Result};
use malachite::base::num::factorization::traits::{Factor, IsPrime};

/// n/φ(n) is below this for every n below 10⁹.
const LARGEST_RATIO: usize = 7;

fn prime_divisors(n: usize) -> Vec<usize> {
    n.factor().into_iter().map(|(prime, _)| prime).collect()
}

/// Φ(n), as the series Π (1 − x^(n/d))^μ(d) over the square-free divisors d.
fn cyclotomic(order: usize, degree: usize) -> Dense<Integers> {
    let (primes, mut series) = (prime_divisors(order), vec![Integer::from(0); degree + 1]);
    series[0] = 1.into();
    for chosen in 0..1_usize << primes.len() {
        let divisor: usize = primes.iter().enumerate().filter(|(i, _)| chosen >> i & 1 == 1).map(|(_, p)| p).product();
        let step = order / divisor;
        if chosen.count_ones() % 2 == 0 {
            (step..=degree).rev().for_each(|i| series[i] = &series[i] - &series[i - step]);
        } else {
            (step..=degree).for_each(|i| series[i] = &series[i] + &series[i - step]);
        }
    }
    Dense::<Integers>::new(series).primitive()
}

/// A prime and an element of just this order modulo it.
fn root_of_unity(order: usize, primes: &[usize]) -> (PrimeField, u64) {
    let order = order as u64;
    let prime = ((1 << 24) / order..).map(|k| k * order + 1).find(IsPrime::is_prime).expect("Dirichlet's theorem");
    let field = PrimeField { prime };
    let is_primitive = |root: &u64| primes.iter().all(|&p| field.power(*root, order / p as u64) != 1);
    (field, (2..).map(|base| field.power(base, (prime - 1) / order)).find(is_primitive).expect("the group is cyclic"))
}

/// Divides them out of a square-free polynomial, and returns them.
pub(super) fn remove(polynomial: &mut Dense<Integers>) -> Result<Vec<Dense<Integers>>> {
    let (mut palindromic, mut factors) = (polynomial.gcd(&polynomial.reversed())?, Vec::new());
    let mut order = 0;
    while order < LARGEST_RATIO * palindromic.degree() {
        order += 1;
        let primes = prime_divisors(order);
        let degree = primes.iter().fold(order, |phi, p| phi / p * (p - 1));
        if degree > palindromic.degree() {
            continue;
        }
        let (field, root) = root_of_unity(order, &primes);
        if palindromic.modulo(field).at(&root)? == 0 {
            let factor = cyclotomic(order, degree);
            if let Some(rest) = palindromic.divide_exactly(&factor)? {
                palindromic = rest;
                factors.push(factor);
            }
        }
    }
    *polynomial = polynomial.divide_exactly(&Dense::one().times_all(&factors)?)?.expect("distinct factors divide");
    Ok(factors)
}

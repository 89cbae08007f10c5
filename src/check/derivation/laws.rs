//! The laws of the built-in functions. Each holds for all real values of its arguments.

use super::atoms::Atoms;
use super::fact::{Fact, Signs};
use super::form::Form;
use crate::certificate::derivation::Law;
use crate::rejection::{Result, malformed};
use crate::term::Function;

impl Atoms<'_> {
    pub fn law(&self, law: Law, arguments: &[Form]) -> Result<Fact> {
        let (zero, one) = (&Form::integer(0), &Form::integer(1));
        let times = |a: &Form, b: &Form| a.times(b, self.work);
        let natural = |n: &Form| Ok(Fact::all([self.whole(n)?, self.at_least(n, zero)?]));
        let positive = |x: &Form| self.compare(x, Signs::POSITIVE);
        let root = |x: &Form| self.apply(Function::Sqrt, vec![x.clone()]);
        let factorial = |n: &Form| self.apply(Function::Factorial, vec![n.clone()]);
        let fibonacci = |n: &Form| self.apply(Function::Fibonacci, vec![n.clone()]);
        let binomial = |n: &Form, k: &Form| self.apply(Function::Binomial, vec![n.clone(), k.clone()]);
        let gcd = |a: &Form, b: &Form| self.apply(Function::Gcd, vec![a.clone(), b.clone()]);
        match (law, arguments) {
            // ⌊x⌋ ≤ x < ⌊x⌋ + 1.
            (Law::FloorBounds, [x]) => {
                let floor = self.floor(x)?;
                Ok(Fact::all([self.at_least(x, &floor)?, positive(&(&(&floor + 1) - x))?]))
            }
            // If x ≥ y, then ⌊x⌋ ≥ ⌊y⌋.
            (Law::FloorOrder, [x, y]) => {
                self.implies(&[self.at_least(x, y)?], self.at_least(&self.floor(x)?, &self.floor(y)?)?)
            }
            // If x ≠ 0, then x·(1/x) = 1.
            (Law::Inverse, [x]) => {
                self.implies(&[self.compare(x, Signs::NONZERO)?], self.equal(&times(x, &self.inverse(x)?)?, one)?)
            }
            // If x ≥ 0, then (√x)² = x.
            (Law::RootSquare, [x]) => {
                self.implies(&[self.at_least(x, zero)?], self.equal(&root(x)?.raised(2, self.work)?, x)?)
            }
            // If x ≥ y ≥ 0, then √x ≥ √y.
            (Law::RootOrder, [x, y]) => {
                self.implies(&[self.at_least(y, zero)?, self.at_least(x, y)?], self.at_least(&root(x)?, &root(y)?)?)
            }
            // For an integer n, if n ≥ 1 or b ≠ 0, then bⁿ = b·bⁿ⁻¹.
            (Law::PowerStep, [b, n]) => {
                let is_defined = Fact::any([self.at_least(n, one)?, self.compare(b, Signs::NONZERO)?]);
                let step = self.equal(&self.power(b, n)?, &times(b, &self.power(b, &(n - 1))?)?)?;
                self.implies(&[self.whole(n)?, is_defined], step)
            }
            // For integers m, n ≥ 0, bᵐ⁺ⁿ = bᵐ·bⁿ.
            (Law::PowerSum, [b, m, n]) => {
                let product = times(&self.power(b, m)?, &self.power(b, n)?)?;
                self.implies(&[natural(m)?, natural(n)?], self.equal(&self.power(b, &(m + n))?, &product)?)
            }
            // If b ≥ 0, then bˣ ≥ 0, and if b > 0, then bˣ > 0. If b = 0 and x > 0, then bˣ = 0.
            (Law::PowerSign, [b, x]) => {
                let power = self.power(b, x)?;
                Ok(Fact::all([
                    self.implies(&[self.at_least(b, zero)?], self.at_least(&power, zero)?)?,
                    self.implies(&[positive(b)?], positive(&power)?)?,
                    self.implies(&[self.equal(b, zero)?, positive(x)?], self.equal(&power, zero)?)?,
                ]))
            }
            // If a ≥ b ≥ 0 and x ≥ 0, then aˣ ≥ bˣ.
            (Law::PowerOrder, [a, b, x]) => {
                let guards = [self.at_least(x, zero)?, self.at_least(b, zero)?, self.at_least(a, b)?];
                self.implies(&guards, self.at_least(&self.power(a, x)?, &self.power(b, x)?)?)
            }
            // If b ≥ 1 and x ≥ y, then bˣ ≥ bʸ.
            (Law::ExponentOrder, [b, x, y]) => {
                let guards = [self.at_least(b, one)?, self.at_least(x, y)?];
                self.implies(&guards, self.at_least(&self.power(b, x)?, &self.power(b, y)?)?)
            }
            // For an integer n ≥ 1, n! = n·(n − 1)!.
            (Law::FactorialStep, [n]) => {
                self.implies(&[natural(&(n - 1))?], self.equal(&factorial(n)?, &times(n, &factorial(&(n - 1))?)?)?)
            }
            // For an integer n ≥ 0, n! ≥ 1.
            (Law::FactorialSign, [n]) => self.implies(&[natural(n)?], self.at_least(&factorial(n)?, one)?),
            // For an integer n, F(n) = F(n − 1) + F(n − 2).
            (Law::FibonacciStep, [n]) => {
                let sum = &fibonacci(&(n - 1))? + &fibonacci(&(n - 2))?;
                self.implies(&[self.whole(n)?], self.equal(&fibonacci(n)?, &sum)?)
            }
            // For an integer n ≥ 0, F(n) ≥ 0, and for n ≥ 1, F(n) ≥ 1.
            (Law::FibonacciSign, [n]) => Ok(Fact::all([
                self.implies(&[natural(n)?], self.at_least(&fibonacci(n)?, zero)?)?,
                self.implies(&[natural(&(n - 1))?], self.at_least(&fibonacci(n)?, one)?)?,
            ])),
            // For an integer k, C(x, k) = C(x − 1, k) + C(x − 1, k − 1).
            (Law::Pascal, [x, k]) => {
                let sum = &binomial(&(x - 1), k)? + &binomial(&(x - 1), &(k - 1))?;
                self.implies(&[self.whole(k)?], self.equal(&binomial(x, k)?, &sum)?)
            }
            // For an integer k, k·C(x, k) = (x − k + 1)·C(x, k − 1).
            (Law::BinomialStep, [x, k]) => {
                let (left, right) = (times(k, &binomial(x, k)?)?, times(&(&(x - k) + 1), &binomial(x, &(k - 1))?)?);
                self.implies(&[self.whole(k)?], self.equal(&left, &right)?)
            }
            // For integers n ≥ 0 and k, C(n, k) is not negative. It is 0 for k < 0 or k > n, is 1 for k = n, and is at
            // least 1 for 0 ≤ k ≤ n. It is 0 for k < 0 whatever n is.
            (Law::BinomialValues, [n, k]) => {
                let value = binomial(n, k)?;
                let for_natural = Fact::all([
                    self.at_least(&value, zero)?,
                    self.implies(&[positive(&(k - n))?], self.equal(&value, zero)?)?,
                    self.implies(&[self.equal(k, n)?], self.equal(&value, one)?)?,
                    self.implies(&[self.at_least(k, zero)?, self.at_least(n, k)?], self.at_least(&value, one)?)?,
                ]);
                let below = self.implies(&[positive(&-k)?], self.equal(&value, zero)?)?;
                self.implies(&[self.whole(k)?], Fact::all([below, self.implies(&[natural(n)?], for_natural)?]))
            }
            // For integers 0 ≤ k ≤ n, C(n, k)·k!·(n − k)! = n!.
            (Law::BinomialFactorials, [n, k]) => {
                let left = times(&binomial(n, k)?, &times(&factorial(k)?, &factorial(&(n - k))?)?)?;
                self.implies(&[natural(k)?, natural(&(n - k))?], self.equal(&left, &factorial(n)?)?)
            }
            // For integers, gcd(a, b) = gcd(b, a − q·b).
            (Law::Euclid, [a, b, q]) => {
                let guards = [self.whole(a)?, self.whole(b)?, self.whole(q)?];
                self.implies(&guards, self.equal(&gcd(a, b)?, &gcd(b, &(a - &times(q, b)?))?)?)
            }
            // For integers, gcd(a, b) = gcd(a, −b) ≥ 0, and gcd(a, 0) = |a|.
            (Law::GcdValues, [a, b]) => {
                let (value, size) = (gcd(a, b)?, self.apply(Function::Abs, vec![a.clone()])?);
                let at_zero = self.implies(&[self.equal(b, zero)?], self.equal(&value, &size)?)?;
                let values = [self.equal(&value, &gcd(a, &-b)?)?, self.at_least(&value, zero)?, at_zero];
                self.implies(&[self.whole(a)?, self.whole(b)?], Fact::all(values))
            }
            _ => malformed("a law has the wrong number of arguments"),
        }
    }
}

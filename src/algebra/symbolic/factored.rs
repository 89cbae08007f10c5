//! A formula as a person writes it: factored, with powers collected and factorials gathered into binomial coefficients.
//!
//! Each step keeps the value wherever the formula has one, and may only give it a value in more places.

use super::elimination::terms_in;
use super::to_term::{number, product, raised, readable, whole};
use super::{Atom, Head, Scalar};
use crate::exact::integer::height;
use crate::exact::polynomial::Polynomial;
use crate::exact::sorting::Arrange;
use crate::exact::traits::*;
use crate::exact::{Rational, Result};
use check::term::{Function, Term};
use itertools::Itertools;

/// Larger formulas are factored only when that is asked for.
const LARGEST_SIZE: u64 = 2000;
const HIGHEST_DEGREE: u64 = 200;

/// At most so many factors of its base are moved from the coefficient into an exponent.
const LARGEST_SHIFT: i64 = 64;

/// The coefficient times the powers. An exponent that is not an integer comes from a kernel.
struct Product {
    coefficient: Rational,
    powers: Vec<(Scalar, Scalar)>,
}

fn varies(atom: &&Atom) -> bool {
    matches!(atom, Atom::Kernel(_))
}

fn leading_sign(x: &Scalar) -> Result<std::cmp::Ordering> {
    Ok(x.formula()?.numerator().leading_coefficient().sign())
}

impl Product {
    fn of(formula: &Scalar) -> Result<Self> {
        let quotient = formula.formula()?;
        let mut all = Self { coefficient: quotient.numerator().signed_content(), powers: Vec::new() };
        for (part, sign) in [(quotient.numerator(), 1), (quotient.denominator(), -1)] {
            for (factor, count) in part.factors()? {
                let (factor, count) = (Scalar::from_polynomial(factor)?, Scalar::Small(sign * count as i64));
                match factor.as_atom().and_then(Atom::kernel).map(|kernel| (&kernel.head, &kernel.arguments[..])) {
                    Some((Head::Power, [base, exponent])) => all.multiply_by_power(base, exponent.times(&count)?)?,
                    _ => all.multiply(factor, count)?,
                }
            }
        }
        Ok(all)
    }

    fn multiply(&mut self, base: Scalar, exponent: Scalar) -> Result<()> {
        match self.powers.iter().position(|(known, _)| *known == base) {
            Some(place) => self.powers[place].1 = self.powers[place].1.plus(&exponent)?,
            None => self.powers.push((base, exponent)),
        }
        self.powers.retain(|(base, exponent)| !exponent.is_zero() && *base != Scalar::ONE);
        Ok(())
    }

    /// (p/q)^e is p^e/q^e.
    fn multiply_by_power(&mut self, base: &Scalar, exponent: Scalar) -> Result<()> {
        let bottom = base.rational().map_or(Scalar::ONE, |base| base.to_denominator().into());
        self.multiply(bottom.clone(), exponent.negative())?;
        self.multiply(base.times(&bottom)?, exponent)
    }

    /// The whole exponent of a base, or 0.
    fn count(&self, base: &Scalar) -> i64 {
        self.powers
            .iter()
            .find_map(
                |(known, exponent)| {
                    if let (true, Scalar::Small(count)) = (known == base, exponent) { Some(*count) } else { None }
                },
            )
            .unwrap_or(0)
    }

    /// The arguments of the factorials, with their exponents.
    fn factorials(&self) -> Vec<(Scalar, i64)> {
        self.powers
            .iter()
            .filter_map(|(base, _)| Some((base.argument_of(Function::Factorial)?.clone(), self.count(base))))
            .collect()
    }

    fn multiply_by_factorial(&mut self, argument: &Scalar, count: i64) -> Result<()> {
        self.multiply(Head::Function(Function::Factorial).keep(&[argument])?, Scalar::Small(count))
    }

    /// a!/(b!·c!) is binomial(a, b) if a = b + c, and that over c if a = b + c − 1 with c plainly positive.
    fn gather_binomial(&mut self) -> Result<bool> {
        let all = self.factorials();
        let pairs = all.iter().cartesian_product(&all).filter(|(b, c)| b.1 * c.1 > 0 && (b != c || b.1.abs() > 1));
        for (gap, ((a, count), ((b, below), (c, _)))) in
            [0, 1].into_iter().cartesian_product(all.iter().cartesian_product(pairs).collect_vec())
        {
            let sign = count.signum();
            let is_positive = |c: &Polynomial<Atom>| {
                c.constant_term() > 0
                    && c.terms().iter().all(|term| term.coefficient > 0)
                    && c.variables().iter().all(|atom| atom.kernel().is_none())
            };
            let is_fitting = sign == -below.signum() && b.plus(c)?.minus(a)? == Scalar::Small(gap);
            if is_fitting
                && if gap == 0 { b.size() <= c.size() } else { c.formula()?.as_polynomial().is_some_and(is_positive) }
            {
                [(a, -sign), (b, sign), (c, sign)]
                    .into_iter()
                    .try_for_each(|(argument, count)| self.multiply_by_factorial(argument, count))?;
                self.multiply(Head::Function(Function::Binomial).keep(&[a, b])?, Scalar::Small(sign))?;
                if gap == 1 {
                    self.multiply_by_polynomial(c, -sign)?;
                }
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn multiply_by_polynomial(&mut self, polynomial: &Scalar, count: i64) -> Result<()> {
        let content = polynomial.formula()?.numerator().signed_content();
        self.coefficient *= (&content).pow(count);
        self.multiply(polynomial.over(&content.into())?, Scalar::Small(count))
    }

    /// (a + 1)·a! is (a + 1)!, and a!/a is (a − 1)!. But a/a! stays, since it has a value at 0.
    fn absorb_into_factorial(&mut self) -> Result<bool> {
        for (a, count) in self.factorials() {
            let (next, previous) = (a.plus(&Scalar::ONE)?, a.minus(&Scalar::ONE)?);
            let choices = [(&next, count, &next)].into_iter().chain((count > 0).then_some((&a, -count, &previous)));
            for (factor, needed, new) in choices {
                let content = factor.formula()?.numerator().signed_content();
                let has_factor = self.count(&factor.over(&(&content).into())?) / needed >= 1;
                if has_factor && height(&(&self.coefficient / content.pow(needed))) <= height(&self.coefficient) {
                    self.multiply_by_polynomial(factor, -needed)?;
                    self.multiply_by_factorial(&a, -count)?;
                    self.multiply_by_factorial(new, count)?;
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    /// 4^a·2^b is 2^(2a + b), and 2^a/4 is 2^(a − 2).
    fn collect_powers_of_numbers(&mut self) -> Result<()> {
        let numbers = |all: &Self| {
            all.powers
                .iter()
                .filter_map(|(base, e)| Some((base.integer().filter(|base| *base != 0)?, e.clone())))
                .collect_vec()
        };
        for (large, exponent) in numbers(self) {
            let logarithm = |(small, _): (crate::exact::Integer, _)| {
                (2..=LARGEST_SHIFT).find(|&k| small > 1 && (&small).pow(k as u64) == large).map(|k| (small, k))
            };
            if let Some((small, k)) = numbers(self).into_iter().find_map(logarithm) {
                self.multiply(large.into(), exponent.negative())?;
                self.multiply(small.into(), exponent.times(&Scalar::Small(k))?)?;
            }
        }
        for (base, _) in numbers(self) {
            let rest = |shift: i64| &self.coefficient / Rational::from(&base).pow(shift);
            let divides = |shift: i64| {
                (self.coefficient.numerator_ref() * self.coefficient.denominator_ref())
                    .divisible_by(base.unsigned_abs_ref().pow(shift.unsigned_abs()))
            };
            let shifts = (0..=LARGEST_SHIFT).take_while(|&size| divides(size)).flat_map(|size| [size, -size]);
            let shift =
                shifts.min_by_key(|&shift| (rest(shift).significant_bits(), rest(shift) < 0)).expect("0 is a shift");
            self.coefficient = rest(shift);
            self.multiply(base.into(), Scalar::Small(shift))?;
        }
        Ok(())
    }

    fn tidied(mut self) -> Result<Self> {
        while self.gather_binomial()? || self.absorb_into_factorial()? {}
        self.collect_powers_of_numbers()?;
        // −(x − 1) is 1 − x.
        let is_difference = |base: &Scalar| {
            let polynomial = base.as_formula().map(|base| base.numerator());
            polynomial
                .is_some_and(|p| p.terms().len() == 2 && p.terms()[0].coefficient < 0 && self.count(base) % 2 != 0)
        };
        if let Some(place) = self.powers.iter().position(|(base, _)| self.coefficient < 0 && is_difference(base)) {
            (self.powers[place].0, self.coefficient) = (self.powers[place].0.negative(), -self.coefficient);
        }
        // Constants, then polynomials, powers and other functions, and last the sums of those.
        self.powers.arrange_by_key(|(base, exponent)| {
            match (exponent.is_constant(), base.atoms().any(|atom| varies(&atom))) {
                (true, false) => u8::from(!base.is_constant()),
                (false, _) => 2,
                (true, true) => 3 + u8::from(base.as_atom().is_none()),
            }
        });
        Ok(self)
    }

    fn to_term(&self) -> Result<Term> {
        let [top, bottom] = [self.coefficient.numerator_ref(), self.coefficient.denominator_ref()];
        // Square roots of integers go under one sign.
        let is_root = |(base, count): &&(Scalar, Scalar)| {
            *count == Scalar::ONE
                && base.times(base).is_ok_and(|square| square.integer().is_some())
                && base.integer().is_none()
        };
        let (roots, powers): (Vec<_>, Vec<_>) = self.powers.iter().partition(is_root);
        let mut sides = [top, bottom].map(|n| Vec::from_iter((*n != 1).then(|| whole(n))));
        if !roots.is_empty() {
            sides[0].push(Scalar::product(roots.into_iter().map(|(root, _)| Ok(root.clone())))?.to_term());
        }
        for (base, exponent) in powers {
            // 1/0^n would lose the value of 0^−n at negative n.
            let is_below =
                leading_sign(exponent)?.is_lt() && (exponent.is_constant() || base.is_constant() && !base.is_zero());
            let base = if base.as_atom().is_some() { base.to_term() } else { summands(base)? };
            sides[usize::from(is_below)].push(match if is_below { exponent.negative() } else { exponent.clone() } {
                Scalar::Small(count) => raised(base, count as u64),
                exponent => base.power(exponent.to_term()),
            });
        }
        let [above, below] = sides.map(product);
        Ok(if self.coefficient < 0 { (above / below).negative() } else { above / below })
    }
}

/// One summand for each product of the kernels above the line.
fn summands(formula: &Scalar) -> Result<Term> {
    let quotient = formula.formula()?;
    let kernels = quotient.numerator().variables().iter().filter(varies).cloned().collect_vec();
    if kernels.is_empty() {
        return Ok(quotient
            .as_polynomial()
            .filter(|_| !formula.is_constant())
            .map_or_else(|| formula.to_term(), readable));
    }
    let (divisor, mut all) = (Scalar::from_polynomial(quotient.denominator().clone())?, Vec::new());
    for (exponents, coefficient) in terms_in(quotient.numerator(), &kernels)?.into_iter().rev() {
        let powers =
            kernels.iter().zip(exponents).map(|(atom, power)| Scalar::from(atom.clone()).integer_power(&power.into()));
        let summand = Scalar::product(powers)?.times(&coefficient)?.over(&divisor)?;
        all.push(match summand.rational() {
            Some(constant) => number(&constant),
            None => Product::of(&summand)?.tidied()?.to_term()?,
        });
    }
    if let Some(positive) = all.iter().position(|summand| !matches!(summand, Term::Negative(_))) {
        all[..=positive].rotate_right(1);
    }
    Ok(all.into_iter().fold(Term::from(0), |sum, summand| sum + summand))
}

impl Scalar {
    /// The same value, which prints factored. Arithmetic on it gives an ordinary formula again.
    pub fn factored(&self) -> Result<Self> {
        let (bare, conditions) = self.split_conditions();
        if bare.is_constant() || conditions.iter().any(|condition| !condition.is_tacit) {
            return Ok(self.clone());
        }
        // Whatever keeps it from being factored is reported now, since printing cannot fail.
        Product::of(&bare)?;
        if !conditions.is_empty() && bare.is_worth_factoring() {
            return Ok(self.clone());
        }
        Head::Provided(Vec::new()).keep(&[&bare])
    }

    /// Whether it prints better factored, and is small enough for that. A bare polynomial stays as it prints.
    fn is_worth_factoring(&self) -> bool {
        let Some(formula) = self.as_formula().filter(|_| !self.is_constant() && self.size() <= LARGEST_SIZE) else {
            return false;
        };
        let mut terms = formula.numerator().terms().iter().chain(formula.denominator().terms());
        (formula.variables().any(|atom| varies(&atom)) || formula.as_polynomial().is_none())
            && terms.all(|term| term.degree() <= HIGHEST_DEGREE)
    }

    /// The same value, which prints as a closed form should.
    pub fn neat(&self) -> Result<Self> {
        if self.is_worth_factoring() && !self.has_conditions() { self.factored() } else { Ok(self.clone()) }
    }

    /// How [`Self::neat`] prints.
    pub fn neat_term(&self) -> Result<Term> {
        if self.is_worth_factoring() && !self.has_conditions() { self.factored_term() } else { Ok(self.to_term()) }
    }

    /// As one product. With powers or other functions in it, as a sum of products where that is shorter.
    pub(super) fn factored_term(&self) -> Result<Term> {
        let product = Product::of(self)?.tidied()?;
        if !self.atoms().any(|atom| varies(&atom)) {
            return product.to_term();
        }
        // A whole number in front of a sum reads better inside it.
        let is_multiple =
            *product.coefficient.denominator_ref() == 1 && matches!(product.powers[..], [(_, Scalar::Small(1))]);
        let ways = (!is_multiple).then(|| product.to_term()).into_iter().chain([summands(self)]);
        Ok(ways
            .collect::<Result<Vec<_>>>()?
            .into_iter()
            .min_by_key(|term| term.to_string().len())
            .expect("there is the sum"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::symbolic::evaluate::evaluated;
    use check::term::Identifier;
    use testing::check;

    fn factor(n: &Scalar, (kind, slope, shift): (u8, u8, i8)) -> Result<Scalar> {
        let line = n.times(&Scalar::Small((1 + slope % 2).into()))?.plus(&Scalar::Small((shift % 3).into()))?;
        let base = match kind % 8 {
            0..3 => line.image(Function::Factorial)?,
            3 | 4 => line,
            5 => line.power(n)?,
            6 => {
                Scalar::fraction([2, 4, -1, -6][usize::from(slope / 2 % 4)], (1 + slope / 8 % 3).into()).power(&line)?
            }
            _ => Scalar::Small((1 + slope % 9).into()).image(Function::Sqrt)?,
        };
        base.integer_power(&[1, -1, 2, -1][usize::from(kind / 8 % 4)].into())
    }

    #[test]
    fn the_written_form_has_every_value_of_the_formula() {
        fn property(summands: Vec<Vec<(u8, u8, i8)>>) -> bool {
            let name = Identifier::fixed("n");
            let n = Scalar::symbol(name.clone());
            let summand = |factors: &Vec<_>| Scalar::product(factors.iter().map(|&drawn| factor(&n, drawn)));
            let formula = Scalar::sum(summands.iter().take(2).map(summand)).unwrap();
            let written = formula.factored().unwrap().to_term();
            (-3..7).map(Scalar::Small).all(|index| match formula.at(&name, index.clone()) {
                Ok(value) => evaluated(&written, vec![(&name, index)]).is_ok_and(|own| own.equals(&value).unwrap()),
                Err(_) => true,
            })
        }
        check(6, property as fn(_) -> _);
    }
}

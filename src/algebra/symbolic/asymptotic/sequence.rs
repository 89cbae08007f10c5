//! A formula in an integer as formulas in a real number, one for each residue class.
//!
//! On a class, signs such as (−1)ⁿ, floors and remainders are plain. Factorials and finite products become values of Γ, and
//! finite sums of rational functions become values of its logarithmic derivatives.

use super::expand::with_enough_terms;
use crate::exact::bernoulli::bernoulli;
use crate::exact::quadratic::Quadratic;
use crate::exact::traits::*;
use crate::exact::{Integer, Rational, Result, integer, undecided};
use crate::symbolic::dense::ScalarPolynomial;
use crate::symbolic::infinite::Class;
use crate::symbolic::special::Special;
use crate::symbolic::splitting::Splitting;
use crate::symbolic::{Atom, Head, Scalar, expansion};
use check::term::{FoldOperator, Function, Identifier};
use std::cell::Cell;

const PERIODS: [i64; 10] = [1, 2, 3, 4, 5, 6, 7, 8, 10, 12];

/// Whether it has a value at integers only.
pub fn needs_integers(formula: &Scalar, n: &Identifier) -> bool {
    use Function::*;
    formula.atoms().filter(|atom| atom.mentions(n)).filter_map(Atom::kernel).any(|kernel| {
        let is_negative = |base: &Scalar| base.sign().is_ok_and(|sign| sign.is_lt());
        matches!(kernel.head, Head::Fold(..) | Head::Function(Factorial | DoubleFactorial | Binomial | Fibonacci | Gcd))
            || kernel.head == Head::Power && is_negative(&kernel.arguments[0])
            || kernel.arguments.iter().any(|argument| needs_integers(argument, n))
    })
}

/// The formula for each remainder of n by the length of the list, for large n.
pub fn by_residues(formula: &Scalar, n: &Identifier) -> Result<Vec<Scalar>> {
    let (symbol, formula) = (Scalar::symbol(n.clone()), formula.split_conditions().0);
    for period in PERIODS {
        let (smoother, mut classes) = (Smoother { n, is_periodic: Cell::new(false), errors: Cell::new(0) }, Vec::new());
        for residue in (0..period).map(Scalar::Small).take_while(|_| !smoother.is_periodic.get()) {
            let smooth = smoother.smooth(&formula.at(n, symbol.times(&Scalar::Small(period))?.plus(&residue)?)?)?;
            classes.push(smooth.at(n, symbol.minus(&residue)?.over(&Scalar::Small(period))?)?);
        }
        if !smoother.is_periodic.get() {
            return Ok(classes);
        }
    }
    undecided(format!("{} has no short period in its signs, floors and remainders", formula.abridged()))
}

struct Smoother<'a> {
    n: &'a Identifier,
    /// Whether a part has been met that a longer period would make plain.
    is_periodic: Cell<bool>,
    /// How many error terms have been made.
    errors: Cell<u32>,
}

fn gamma(x: &Scalar) -> Result<Scalar> {
    Special::Gamma.evaluate(std::slice::from_ref(x))
}

fn factorial(x: &Scalar) -> Result<Scalar> {
    gamma(&x.plus(&Scalar::ONE)?)
}

/// Σ jᵖ over j below x, up to a constant.
fn power_sum(p: usize, x: &Scalar) -> Result<Scalar> {
    let term = |i: usize| {
        let weight = integer::binomial(&(p + 1).into(), &i.into())? * bernoulli(i as u64)? / Rational::from(p + 1);
        x.integer_power(&(p + 1 - i).into())?.times(&weight.into())
    };
    Scalar::sum((0..=p).map(term))
}

impl Smoother<'_> {
    /// The constant term of a polynomial in n whose other coefficients are integers.
    fn fractional_part(&self, x: &Scalar) -> Result<Option<Scalar>> {
        let Some(polynomial) = ScalarPolynomial::polynomial(x, self.n)? else { return Ok(None) };
        let higher = polynomial.coefficients().iter().skip(1);
        if !polynomial.coefficient(0).is_constant() || higher.clone().any(|c| c.rational().is_none()) {
            return Ok(None);
        }
        let is_whole = higher.clone().all(|c| c.integer().is_some());
        self.is_periodic.set(self.is_periodic.get() || !is_whole);
        Ok(is_whole.then(|| polynomial.coefficient(0)))
    }

    /// The constant to which it is congruent for all n.
    fn residue(&self, x: &Scalar, modulus: &Scalar) -> Result<Option<Scalar>> {
        self.fractional_part(&x.over(modulus)?)?.map(|part| part.times(modulus)).transpose()
    }

    fn sign(&self, exponent: &Scalar) -> Result<Option<Scalar>> {
        self.residue(exponent, &Scalar::Small(2))?.map(|parity| Scalar::Small(-1).power(&parity)).transpose()
    }

    fn tends_to_infinity(&self, x: &Scalar) -> Result<bool> {
        with_enough_terms(x, self.n, 1, |series| Ok(series.sign()?.is_gt() && series.is_large()?))
    }

    fn smooth(&self, formula: &Scalar) -> Result<Scalar> {
        formula.map_atoms(&mut |atom| {
            let Some(kernel) = atom.kernel().filter(|_| atom.mentions(self.n)) else { return Ok(atom.clone().into()) };
            let is_body = |place: usize| place == 0 && kernel.head.bound().is_some();
            let smoothed = |(place, x): (usize, &Scalar)| if is_body(place) { Ok(x.clone()) } else { self.smooth(x) };
            let arguments = kernel.arguments.iter().enumerate().map(smoothed).collect::<Result<Vec<_>>>()?;
            self.kernel(&kernel.head, &arguments)?.map_or_else(|| kernel.head.evaluate(&arguments), Ok)
        })
    }

    fn kernel(&self, head: &Head, arguments: &[Scalar]) -> Result<Option<Scalar>> {
        use Function::*;
        let two = Scalar::Small(2);
        match (head, arguments) {
            _ if self.is_periodic.get() || arguments.iter().all(|x| !x.mentions(self.n)) => Ok(None),
            (Head::Power, [base, exponent]) if base.is_constant() && base.sign()?.is_le() => {
                if base.is_zero() {
                    return Ok(self.tends_to_infinity(exponent)?.then_some(Scalar::ZERO));
                }
                self.sign(exponent)?.map(|sign| base.negative().power(exponent)?.times(&sign)).transpose()
            }
            (Head::Mod, [x, modulus]) if modulus.is_constant() => {
                self.residue(x, modulus)?.map(|residue| residue.modulo(modulus)).transpose()
            }
            (Head::Function(function @ (Floor | Ceil)), [x]) => {
                self.fractional_part(x)?.map(|part| x.minus(&part)?.plus(&part.image(*function)?)).transpose()
            }
            (Head::Function(function @ (Sin | Cos | Tan)), [x]) => {
                self.residue(x, &Scalar::from(Atom::Pi).times(&two)?)?.map(|angle| angle.image(*function)).transpose()
            }
            (Head::Function(Fibonacci), [x]) => {
                let (phi, root) = (Scalar::from(Quadratic::golden_ratio()), Scalar::Small(5).image(Sqrt)?);
                let binet = |sign: Scalar| phi.power(x)?.minus(&sign.over(&phi.power(x)?)?)?.over(&root);
                self.sign(x)?.map(binet).transpose()
            }
            (Head::Function(Factorial), [x]) => factorial(x).map(Some),
            (Head::Function(DoubleFactorial), [x]) => {
                let even = |x: &Scalar| two.power(&x.over(&two)?)?.times(&factorial(&x.over(&two)?)?);
                let by_sign = |sign| {
                    if sign == Scalar::ONE { even(x) } else { factorial(x)?.over(&even(&x.minus(&Scalar::ONE)?)?) }
                };
                self.sign(x)?.map(by_sign).transpose()
            }
            (Head::Function(Binomial), [top, k]) => self.binomial(top, k),
            (Head::Fold(operator, j), [body, from, to]) if self.tends_to_infinity(&to.minus(from)?)? => {
                match (operator, ScalarPolynomial::fraction(body, j)?) {
                    (FoldOperator::Sum, Some(fraction)) => self.rational_sum(body, j, fraction, [from, to]),
                    (FoldOperator::Sum, None) => self.partial_sum(body, j, [from, to]),
                    (_, Some(fraction)) => self.rational_product(body, j, fraction, [from, to]),
                    _ => Ok(None),
                }
            }
            _ => Ok(None),
        }
    }

    fn binomial(&self, top: &Scalar, k: &Scalar) -> Result<Option<Scalar>> {
        let rest = top.minus(k)?;
        let is_negative = |x: &Scalar| Ok(x.integer().is_some_and(|x| x < 0) || self.tends_to_infinity(&x.negative())?);
        let is_natural = self.fractional_part(top)?.is_some_and(|part| part.integer().is_some()) && !is_negative(top)?;
        if is_negative(k)? || is_natural && is_negative(&rest)? {
            return Ok(Some(Scalar::ZERO));
        }
        if !is_negative(&rest)? {
            return factorial(top)?.over(&factorial(k)?.times(&factorial(&rest)?)?).map(Some);
        }
        let reflected = gamma(&rest.negative())?.over(&gamma(&top.negative())?.times(&factorial(k)?)?)?;
        self.sign(k)?.map(|sign| reflected.times(&sign)).transpose()
    }

    fn rational_sum(
        &self,
        body: &Scalar,
        j: &Identifier,
        [top, bottom]: [ScalarPolynomial; 2],
        [from, to]: [&Scalar; 2],
    ) -> Result<Option<Scalar>> {
        let (poles, end) = (Splitting::linear(&bottom)?, to.plus(&Scalar::ONE)?);
        if poles.rest.degree() > 0 {
            return self.partial_sum(body, j, [from, to]);
        }
        let [whole, _] = top.divided(&bottom)?;
        let powers = whole.coefficients().iter().enumerate();
        let mut sum = Scalar::sum(powers.map(|(p, c)| power_sum(p, &end)?.minus(&power_sum(p, from)?)?.times(c)))?;
        for pole in poles.roots() {
            let principal = expansion::series(&body.at(j, pole.plus(&Scalar::symbol(j.clone()))?)?, j, 0)?;
            for order in 0..-principal.valuation() {
                let psi = |x: &Scalar| Special::Polygamma.evaluate(&[Scalar::Small(order), x.minus(&pole)?]);
                let scale = Scalar::product((1..=order).map(|i| Ok(Scalar::Small(-i))))?;
                sum =
                    sum.plus(&psi(&end)?.minus(&psi(from)?)?.times(&principal.coefficient(-order - 1))?.over(&scale)?)?;
            }
        }
        Ok(Some(sum))
    }

    /// The whole series, with a bound on its tail. The terms that can be summed fall geometrically or like a power, and
    /// may alternate. So the tail is at most about one term, and as many pairs of terms as came before.
    fn partial_sum(&self, body: &Scalar, j: &Identifier, [from, to]: [&Scalar; 2]) -> Result<Option<Scalar>> {
        if !from.is_constant() || !body.is_constant_but_for(j) {
            return Ok(None);
        }
        let Ok(whole) = Head::Series(j.clone()).evaluate(&[body.clone(), from.clone()]) else { return Ok(None) };
        let term = |step: i64| self.smooth(&body.at(j, to.plus(&Scalar::Small(step))?)?);
        let sizes = [term(0)?, term(0)?.plus(&term(1)?)?.times(to)?, term(1)?.plus(&term(2)?)?.times(to)?];
        let error = |size: &Scalar| {
            Head::Order(self.errors.replace(self.errors.get() + 1)).keep(&[size, &Scalar::symbol(self.n.clone())])
        };
        whole.plus(&Scalar::sum(sizes.iter().filter(|size| !size.is_zero()).map(error))?).map(Some)
    }

    fn rational_product(
        &self,
        body: &Scalar,
        j: &Identifier,
        [top, bottom]: [ScalarPolynomial; 2],
        [from, to]: [&Scalar; 2],
    ) -> Result<Option<Scalar>> {
        if top.is_zero() {
            return Ok(Some(Scalar::ZERO));
        }
        // Factors of a higher degree may telescope. Those that do not must have real roots.
        let (mut above, mut below, mut telescoping) =
            (Splitting::linear(&top)?, Splitting::linear(&bottom)?, Scalar::ONE);
        if let Some((a, b)) = above.rest.rational().zip(below.rest.rational())
            && let (class, rational) = Class::with_ratio(&Scalar::ONE, [&a, &b], j)?
            && class.exponents.is_empty()
        {
            telescoping = rational;
        } else {
            (above, below) = (Splitting::real(&top)?, Splitting::real(&bottom)?);
            let is_split =
                |it: &Splitting| it.rest.degree() == 0 && it.factors.iter().all(|(factor, _)| factor.degree() == 1);
            if !is_split(&above) || !is_split(&below) {
                return Ok(None);
            }
        }
        let factors = || above.factors.iter().map(|it| (it, 1)).chain(below.factors.iter().map(|it| (it, -1)));
        // The factors up to the last zero or pole are multiplied out.
        let last = above.roots().chain(below.roots()).filter_map(|root| root.integer()).max();
        let start =
            from.integer().zip(last).map_or(from.clone(), |(first, last)| first.max(last + Integer::ONE).into());
        let head = match start == *from {
            true => Scalar::ONE,
            false => Scalar::product(Scalar::range(from, &start.minus(&Scalar::ONE)?)?.map(|index| body.at(j, index)))?,
        };
        let end = to.plus(&Scalar::ONE)?;
        let rising = factors().map(|((factor, count), sign)| {
            gamma(&factor.at(&end)?)?.over(&gamma(&factor.at(&start)?)?)?.integer_power(&(sign * *count as i64).into())
        });
        let power = self.smooth(&top.leading().over(&bottom.leading())?.power(&end.minus(&start)?)?)?;
        let head = head.times(&telescoping.at(j, end.clone())?)?.over(&telescoping.at(j, start.clone())?)?;
        Scalar::product(rising)?.times(&head)?.times(&power).map(Some)
    }
}

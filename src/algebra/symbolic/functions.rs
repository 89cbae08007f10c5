//! The functions of the language: evaluated where the result is exact, and kept as kernels elsewhere.

use super::special::{Elementary, Special};
use super::{Atom, Head, Scalar};
use crate::exact::bernoulli::bernoulli;
use crate::exact::limits::{BERNOULLI_INDEX, DEGREE};
use crate::exact::traits::*;
use crate::exact::{Integer, Rational, Result, integer, undecided, undefined};
use check::term::Function;

/// Beyond it, ζ at an even number stays as it is: the power of π would be long, and the value is all but 1.
const LARGEST_EVEN_ZETA: u64 = 5000;

impl Scalar {
    /// x − m·⌊x/m⌋, for a positive m. Of a fraction and an integer above 1 it is an error, since others
    /// would invert the denominator there.
    pub fn modulo(&self, modulus: &Self) -> Result<Self> {
        if let (Self::Small(a), Self::Small(m @ 1..)) = (self, modulus) {
            return Ok(Self::Small(a.rem_euclid(*m)));
        }
        if modulus.is_constant() && modulus.sign()?.is_le() {
            let what = if modulus.is_zero() { "zero" } else { "a negative number" };
            return undefined(format!("`mod` {what} is undefined: the modulus must be positive"));
        }
        if let (Some(a), Some(m)) = (self.integer(), modulus.integer()) {
            return Ok(a.mod_op(m).into());
        }
        if self.has_conditions() || modulus.has_conditions() {
            return Self::keeping_conditions(&[self, modulus], |x| x[0].modulo(&x[1]));
        }
        if !self.is_constant() || !modulus.is_constant() {
            return Head::Mod.keep(&[self, modulus]);
        }
        if self.rational().is_some() && modulus.integer().is_some_and(|m| m > 1) {
            return undefined(format!(
                "`mod` {modulus} of the fraction {} has two meanings; write `residue(x, m)` or `a == b (mod m)` \
                 to invert the denominator, or `x - m*floor(x/m)` for the remainder",
                self.abridged()
            ));
        }
        self.minus(&modulus.times(&self.over(modulus)?.floor()?.into())?)
    }

    /// Whether it is congruent to 0. An integer m above 1 must divide the numerator of a fraction, and
    /// otherwise x/m must be an integer.
    pub fn is_multiple_of(&self, modulus: &Self) -> Result<bool> {
        if !self.is_constant() || !modulus.is_constant() {
            let (x, m) = (self.abridged(), modulus.abridged());
            return undecided(format!("whether {x} is a multiple of {m} depends on the symbols; `prove` can try all"));
        }
        match (self.rational(), modulus.integer()) {
            (Some(x), Some(m)) if m > 1 => Ok(x.numerator_ref().divisible_by(m.unsigned_abs_ref())),
            _ => self.modulo(modulus)?.equals(&Self::ZERO),
        }
    }

    /// There must be as many arguments as the function takes.
    pub fn apply(function: Function, arguments: &[Self]) -> Result<Self> {
        if arguments.iter().any(Self::has_conditions) {
            return Self::keeping_conditions(&arguments.iter().collect::<Vec<_>>(), |x| Self::apply(function, x));
        }
        match evaluated(function, arguments)? {
            Some(value) => Ok(value),
            None => Head::Function(function).unevaluated(arguments.to_vec()).map(Self::from),
        }
    }

    pub fn image(&self, function: Function) -> Result<Self> {
        Self::apply(function, std::slice::from_ref(self))
    }

    /// The argument, if this is the given function of one.
    pub fn argument_of(&self, function: Function) -> Option<&Self> {
        self.as_atom()?
            .kernel()
            .filter(|kernel| kernel.head == Head::Function(function))
            .map(|kernel| &kernel.arguments[0])
    }
}

fn whole(function: Function, x: &Scalar) -> Result<Integer> {
    x.disguised_integer()?
        .map_or_else(|| undefined(format!("{} is undefined at {x}, which is not an integer", function.name())), Ok)
}

fn evaluated(function: Function, arguments: &[Scalar]) -> Result<Option<Scalar>> {
    let Some(x) = arguments.first() else { return Ok(None) };
    match function {
        Function::Sqrt => return x.power(&Scalar::fraction(1, 2)).map(Some),
        Function::Binomial => return binomial(x, &arguments[1]),
        Function::Exp if let Some(inner) = x.argument_of(Function::Log) => return Ok(Some(inner.clone())),
        Function::Log if let Some(inner) = x.argument_of(Function::Exp) => return Ok(Some(inner.clone())),
        Function::Sin | Function::Cos | Function::Tan if let Some(value) = of_inverse(function, x)? => {
            return Ok(Some(value));
        }
        _ if !arguments.iter().all(Scalar::is_constant) => return Ok(None),
        _ if !arguments.iter().any(Scalar::has_complex_atoms) => {}
        Function::Abs if !x.is_real()? => return x.modulus().map(Some),
        Function::Exp if !x.is_real()? => {
            let (size, angle) = (x.real_part()?.image(Function::Exp)?, x.imaginary_part()?);
            let turned =
                angle.image(Function::Sin)?.times(&Scalar::imaginary_unit())?.plus(&angle.image(Function::Cos)?)?;
            return size.times(&turned).map(Some);
        }
        _ => arguments.iter().try_for_each(Scalar::require_real)?,
    }
    Ok(Some(match function {
        Function::Abs => {
            if x.sign()?.is_lt() {
                x.negative()
            } else {
                x.clone()
            }
        }
        Function::Floor => {
            if let Scalar::Small(_) = x {
                x.clone()
            } else {
                x.floor()?.into()
            }
        }
        Function::Sign => Scalar::Small(x.sign()? as i64),
        Function::Ceil => (-x.negative().floor()?).into(),
        Function::Round => {
            let half_up = |x: &Scalar| x.plus(&Scalar::fraction(1, 2))?.floor();
            let up = half_up(x)?;
            if up > 0 { up } else { -half_up(&x.negative())? }.into()
        }
        Function::Min => if x.compare(&arguments[1])?.is_le() { x } else { &arguments[1] }.clone(),
        Function::Max => if x.compare(&arguments[1])?.is_ge() { x } else { &arguments[1] }.clone(),
        Function::Gcd => whole(function, x)?.unsigned_abs().gcd(whole(function, &arguments[1])?.unsigned_abs()).into(),
        Function::Factorial => integer::factorial(&whole(function, x)?)?.into(),
        Function::DoubleFactorial => integer::double_factorial(&whole(function, x)?)?.into(),
        Function::Fibonacci => integer::fibonacci(&whole(function, x)?)?.into(),
        Function::Zeta => return zeta(x),
        _ => return special_value(function, x),
    }))
}

/// The sine, cosine or tangent of an arcsine or an arccosine.
fn of_inverse(function: Function, angle: &Scalar) -> Result<Option<Scalar>> {
    let argument = |inverse| Special::Elementary(inverse).argument_in(angle).cloned();
    let other = |x: &Scalar| Scalar::ONE.minus(&x.times(x)?)?.image(Function::Sqrt);
    let (sin, cos) = match (argument(Elementary::Arcsin), argument(Elementary::Arccos)) {
        (Some(sin), _) => (sin.clone(), other(&sin)?),
        (_, Some(cos)) => (other(&cos)?, cos),
        _ => return Ok(None),
    };
    Ok(Some(match function {
        Function::Sin => sin,
        Function::Cos => cos,
        _ => sin.over(&cos)?,
    }))
}

fn binomial(n: &Scalar, k: &Scalar) -> Result<Option<Scalar>> {
    if !k.is_constant() {
        return Ok(None);
    }
    let k = whole(Function::Binomial, k)?;
    if let Some(n) = n.rational() {
        return Ok(Some(integer::binomial(&n, &k)?.into()));
    }
    if k < 0 {
        return Ok(Some(Scalar::ZERO));
    }
    n.formula()?
        .numerator()
        .plus(&crate::exact::polynomial::Polynomial::constant(&k))
        .admit_power(DEGREE.admit(&k)? as u64)?;
    let falling = Scalar::product((0..DEGREE.admit(&k)?).map(|i| n.minus(&i.into())))?;
    falling.over(&integer::factorial(&k)?.into()).map(Some)
}

/// ζ(−n) = (−1)ⁿ·B(n + 1)/(n + 1), and ζ(n) = |B(n)|·(2π)ⁿ/(2·n!) for even n.
fn zeta(x: &Scalar) -> Result<Option<Scalar>> {
    let Some(s) = x.disguised_integer()? else {
        return Special::Zeta.evaluate(std::slice::from_ref(x)).map(Some);
    };
    if s == 1 {
        return undefined("zeta has a pole at 1");
    }
    if s <= 0 {
        let index = BERNOULLI_INDEX.admit(&(Integer::ONE - &s))? as u64;
        let value = bernoulli(index)? / Rational::from(index);
        return Ok(Some(if s.even() { value } else { -value }.into()));
    }
    let Some(n) = u64::try_from(&s).ok().filter(|n| n.even() && *n <= LARGEST_EVEN_ZETA) else { return Ok(None) };
    let coefficient = (bernoulli(n)?.abs() << (n - 1)) / Rational::from(integer::factorial(&s)?);
    Scalar::from(Atom::Pi).integer_power(&s)?.times(&coefficient.into()).map(Some)
}

/// The transcendental functions where they are algebraic or a rational multiple of π.
fn special_value(function: Function, x: &Scalar) -> Result<Option<Scalar>> {
    let pi = Scalar::from(Atom::Pi);
    let quarter_turn = || pi.over(&Scalar::Small(2));
    Ok(match (function, x) {
        (Function::Exp, Scalar::Small(0)) => Some(Scalar::ONE),
        (Function::Log, Scalar::Small(1)) | (Function::Arctan, Scalar::Small(0)) => Some(Scalar::ZERO),
        (Function::Log, _) if x.sign()?.is_le() => {
            return undefined(format!("log is undefined at {x}, which is not positive"));
        }
        (Function::Arctan, Scalar::Small(unit @ (1 | -1))) => Some(pi.times(&Scalar::fraction(*unit, 4))?),
        (Function::Arctan, Scalar::Quadratic(_)) => {
            let sign = x.sign()? as i64;
            let square = x.times(x)?;
            let known = [(Scalar::Small(3), 3), (Scalar::fraction(1, 3), 6)].into_iter().find(|(s, _)| *s == square);
            known.map(|(_, part)| pi.times(&Scalar::fraction(sign, part))).transpose()?
        }
        (Function::Sin, _) => sine(x)?,
        (Function::Cos, _) => sine(&x.plus(&quarter_turn()?)?)?,
        (Function::Tan, _) => match (sine(x)?, sine(&x.plus(&quarter_turn()?)?)?) {
            (_, Some(Scalar::Small(0))) => return undefined(format!("tan is undefined at {x}")),
            (Some(sin), Some(cos)) => Some(sin.over(&cos)?),
            _ => None,
        },
        _ => None,
    })
}

/// The angles in degrees whose sines are √0/2, √1/2, ..., √4/2.
const PLAIN_ANGLES: [i64; 5] = [0, 30, 45, 60, 90];

/// The arcsine of a constant, if it is a multiple of 30 or 45 degrees.
pub(super) fn angle_with_sine(x: &Scalar) -> Result<Option<Scalar>> {
    let Scalar::Small(k @ 0..=4) = x.times(x)?.times(&Scalar::Small(4))? else { return Ok(None) };
    Scalar::from(Atom::Pi).times(&Scalar::fraction(x.sign()? as i64 * PLAIN_ANGLES[k as usize], 180)).map(Some)
}

/// The sine of a multiple of 30 or 45 degrees, which is ±√k/2.
fn sine(x: &Scalar) -> Result<Option<Scalar>> {
    let degrees = x.over(&Atom::Pi.into())?.times(&Scalar::Small(180))?;
    let Some(Ok(degrees)) = degrees.integer().map(|degrees| i64::try_from(&degrees.mod_op(Integer::from(360)))) else {
        return Ok(None);
    };
    let acute = (degrees % 180).min(180 - degrees % 180);
    let Some(k) = PLAIN_ANGLES.iter().position(|&known| known == acute) else { return Ok(None) };
    let half = Rational::from_signeds(if degrees < 180 { 1 } else { -1 }, 2);
    Scalar::from(k).image(Function::Sqrt)?.times(&half.into()).map(Some)
}

//! The functions and operations of formulas: each has a value and a spelling in the language.
//!
//! The values of the named functions come from the table of functions. Here they are only kept within a reach.

use algebra::exact::limits::{COUNTED_PRIME, NUMBER_BITS, PARTITIONED, PRIME_BITS};
use algebra::exact::primes::sieve::primes_in;
use algebra::exact::traits::*;
use algebra::exact::{Integer, Natural, Result, integer, undefined};
use algebra::functions::{self, Memory};
use algebra::symbolic::Scalar;
use algebra::symbolic::notation::{function, product_over, sum_over, symbol};
use check::term::Term;
use malachite::base::num::conversion::traits::Digits;

/// How far a computation may go. A search tries formulas that would take for ever.
#[derive(Clone, Copy)]
pub struct Reach {
    value_bits: u64,
    /// Of a number that is factored or tested for primality.
    factored_bits: u64,
    /// The largest n in prime(n), prime_count(n) and their like.
    counted: u64,
    partitioned: u64,
}

impl Reach {
    /// For the first look at one of thousands of formulas.
    pub const GLANCE: Self = Self { value_bits: 600, factored_bits: 28, counted: 1500, partitioned: 1500 };
    /// For a formula that has given some terms.
    pub const CHECK: Self = Self { value_bits: 1 << 17, factored_bits: 140, counted: 1 << 22, partitioned: 8000 };
    pub const FULL: Self = Self {
        value_bits: NUMBER_BITS.most,
        factored_bits: PRIME_BITS.most,
        counted: COUNTED_PRIME.most,
        partitioned: PARTITIONED.most,
    };

    /// Whether a value is wanted for itself, and not in a search.
    pub fn is_far(self) -> bool {
        self.value_bits == Self::FULL.value_bits
    }

    /// A count of factors with so many bits each.
    fn factors(self, count: &Integer, bits: u64) -> Result<u64> {
        let count = u64::try_from(natural(count)?).ok().filter(|count| count.saturating_mul(bits) <= self.value_bits);
        count.ok_or(NUMBER_BITS.exceeded())
    }

    fn factored(self, n: &Integer) -> Result<&Natural> {
        if n.significant_bits() > self.factored_bits { Err(PRIME_BITS.exceeded()) } else { natural(n) }
    }

    fn counted(self, n: &Integer) -> Result<u64> {
        u64::try_from(natural(n)?).ok().filter(|n| *n <= self.counted).ok_or(COUNTED_PRIME.exceeded())
    }
}

fn natural(n: &Integer) -> Result<&Natural> {
    if *n < 0 { undefined("the formula needs a number that is not negative") } else { Ok(n.unsigned_abs_ref()) }
}

fn positive(n: &Integer) -> Result<&Integer> {
    if *n > 0 { Ok(n) } else { undefined("the formula needs a positive number") }
}

/// A function of the table whose values are integers.
fn tabulated(name: &str, arguments: &[Scalar]) -> Result<Integer> {
    let entry = functions::find(name, arguments.len()).expect("the table has the vocabulary");
    Ok(entry.value(arguments, &mut Memory::default(), None)?.integer().expect("it gives integers"))
}

fn scalar(n: &Integer) -> Scalar {
    i64::try_from(n).map_or_else(|_| n.clone().into(), Scalar::Small)
}

fn first_primes(count: u64) -> Result<impl Iterator<Item = Natural>> {
    let last = if count == 0 { Integer::ONE } else { tabulated("prime", &[count.into()])? };
    Ok(primes_in(2..=u64::try_from(&last).expect("a counted prime is a word"))?.into_iter().map(Natural::from))
}

/// The last digit comes first, and 0 has one.
fn digits(n: &Integer, base: u8) -> Result<Vec<u8>> {
    Ok(if *n == 0 { vec![0] } else { natural(n)?.to_digits_asc(&base) })
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unary {
    Prime,
    PrimeCount,
    NextPrime,
    PreviousPrime,
    Primorial,
    SumOfFirstPrimes,
    PrimitiveRoot,
    DivisorCount,
    Sigma(u8),
    EulerPhi,
    Mobius,
    Omega,
    BigOmega,
    Radical,
    SquareFreePart,
    SmallestPrimeFactor,
    LargestPrimeFactor,
    PrimeFactorSum,
    Valuation(u8),
    /// Of this number, modulo the argument.
    Order(u8),
    Fibonacci,
    Lucas,
    Catalan,
    Partitions,
    Factorial,
    SquareRoot,
    Abs,
    /// In this base, as are the next three.
    DigitSum(u8),
    DigitProduct(u8),
    Reversal(u8),
    Length(u8),
    Occurrences {
        digit: u8,
        base: u8,
    },
    /// The digits in one base, read in another.
    Rebased {
        from: u8,
        to: u8,
    },
}

/// A call of a function of the table.
struct Tabulated {
    name: &'static str,
    /// The constant arguments, which follow the variable one.
    constants: [Option<u8>; 2],
}

impl Unary {
    /// The call that it prints as, unless it is written in other functions.
    fn tabulated(self) -> Option<Tabulated> {
        let unless_ten = |base: u8| (base != 10).then_some(base);
        let (name, first, second) = match self {
            Self::Prime => ("prime", None, None),
            Self::PrimeCount => ("prime_count", None, None),
            Self::NextPrime => ("next_prime", None, None),
            Self::PreviousPrime => ("previous_prime", None, None),
            Self::PrimitiveRoot => ("primitive_root", None, None),
            Self::DivisorCount => ("divisor_count", None, None),
            Self::Sigma(k) => ("sigma", (k != 1).then_some(k), None),
            Self::EulerPhi => ("euler_phi", None, None),
            Self::Mobius => ("mobius", None, None),
            Self::Omega => ("omega", None, None),
            Self::BigOmega => ("big_omega", None, None),
            Self::Radical => ("radical", None, None),
            Self::SquareFreePart => ("square_free_part", None, None),
            Self::SmallestPrimeFactor => ("smallest_prime_factor", None, None),
            Self::LargestPrimeFactor => ("largest_prime_factor", None, None),
            Self::PrimeFactorSum => ("prime_factor_sum", None, None),
            Self::Valuation(p) => ("valuation", Some(p), None),
            Self::Partitions => ("partitions", None, None),
            Self::DigitSum(base) => ("digit_sum", unless_ten(base), None),
            Self::DigitProduct(base) => ("digit_product", unless_ten(base), None),
            Self::Reversal(base) => ("reverse_digits", unless_ten(base), None),
            Self::Occurrences { digit, base } => ("digit_occurrences", Some(digit), unless_ten(base)),
            _ => return None,
        };
        Some(Tabulated { name, constants: [first, second] })
    }

    /// Fails if the value at n is beyond the reach, or is one that no formula is to have.
    fn admit(self, n: &Integer, reach: Reach) -> Result<()> {
        match self {
            Self::Prime => reach.counted(positive(n)?).map(drop),
            Self::PrimeCount => reach.counted(n).map(drop),
            Self::Valuation(_) => positive(n).map(drop),
            Self::Partitions if *n > reach.partitioned => Err(PARTITIONED.exceeded()),
            Self::Partitions => Ok(()),
            Self::DigitSum(_) | Self::DigitProduct(_) | Self::Reversal(_) | Self::Occurrences { .. } => {
                natural(n).map(drop)
            }
            Self::NextPrime => reach.factored(n).map(drop),
            _ => reach.factored(positive(n)?).map(drop),
        }
    }

    pub fn apply(self, n: &Integer, reach: Reach) -> Result<Integer> {
        if let Some(Tabulated { name, constants }) = self.tabulated() {
            self.admit(n, reach)?;
            let [first, second] = constants.map(|constant| Scalar::Small(constant.unwrap_or_default().into()));
            return tabulated(name, &[scalar(n), first, second][..=constants.iter().flatten().count()]);
        }
        let bits = n.significant_bits();
        Ok(match self {
            Self::Primorial => first_primes(reach.factors(n, bits + 2)?)?.product::<Natural>().into(),
            Self::SumOfFirstPrimes => first_primes(reach.factors(n, 1)?)?.sum::<Natural>().into(),
            Self::Order(base) => {
                self.admit(n, reach)?;
                tabulated("multiplicative_order", &[Scalar::Small(base.into()), scalar(n)])?
            }
            Self::Fibonacci => integer::fibonacci(&reach.factors(n, 1)?.into())?,
            Self::Lucas => reach.factors(&(n + Integer::ONE), 1).and_then(|_| tabulated("lucas", &[scalar(n)]))?,
            Self::Catalan => reach.factors(n, bits + 1).and_then(|_| tabulated("catalan", &[scalar(n)]))?,
            Self::Factorial => integer::factorial(&reach.factors(n, bits)?.into())?.into(),
            Self::SquareRoot => natural(n)?.floor_sqrt().into(),
            Self::Abs => n.abs(),
            Self::Length(base) => digits(n, base)?.len().into(),
            Self::Rebased { from, to } => read(digits(n, from)?.into_iter(), to),
            _ => unreachable!("the others are tabulated"),
        })
    }

    /// `shifted` writes the argument plus a number.
    pub fn term(self, shifted: &dyn Fn(i64) -> Term) -> Term {
        let (n, k) = (shifted(0), || symbol("k"));
        let number = |constant: u8| Term::from(u32::from(constant));
        if let Some(Tabulated { name, constants }) = self.tabulated() {
            return function(name, std::iter::once(n).chain(constants.into_iter().flatten().map(number)));
        }
        match self {
            Self::Primorial => product_over("k", 1, n, function("prime", [k()])),
            Self::SumOfFirstPrimes => sum_over("k", 1, n, function("prime", [k()])),
            Self::Order(base) => function("multiplicative_order", [number(base), n]),
            Self::Fibonacci => function("fibonacci", [n]),
            Self::Lucas => function("fibonacci", [shifted(-1)]) + function("fibonacci", [shifted(1)]),
            Self::Catalan => function("binomial", [Term::from(2) * n.clone(), n]) / shifted(1),
            Self::Factorial => function("factorial", [n]),
            Self::SquareRoot => function("floor", [function("sqrt", [n])]),
            Self::Abs => function("abs", [n]),
            Self::Length(10) => function("len", [function("digits", [n])]),
            Self::Length(base) => function("len", [function("digits", [n, number(base)])]),
            Self::Rebased { from, to } => {
                let digit = function("floor", [n / number(from).power(k())]) % number(from);
                sum_over("k", 0, Self::Length(from).term(shifted) - 1, digit * number(to).power(k()))
            }
            _ => unreachable!("the others are tabulated"),
        }
    }
}

/// The last digit comes first.
fn read(digits: impl DoubleEndedIterator<Item = u8>, base: u8) -> Integer {
    digits.rfold(Integer::ZERO, |high, digit| high * Integer::from(base) + Integer::from(digit))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Binary {
    Add,
    Subtract,
    Multiply,
    FloorQuotient,
    Mod,
    Power,
    Gcd,
    Lcm,
    /// Of the quotient in lowest terms.
    Numerator,
    Min,
    Binomial,
    Kronecker,
    NimSum,
}

impl Binary {
    pub fn apply(self, a: &Integer, b: &Integer, reach: Reach) -> Result<Integer> {
        let (size_a, size_b) = (a.unsigned_abs_ref(), b.unsigned_abs_ref());
        Ok(match self {
            Self::Add => a + b,
            Self::Subtract => a - b,
            Self::Multiply | Self::Lcm if a.significant_bits() + b.significant_bits() > reach.value_bits => {
                return Err(NUMBER_BITS.exceeded());
            }
            Self::Multiply => a * b,
            Self::FloorQuotient => a.div_mod(positive(b)?).0,
            Self::Mod => a.mod_op(positive(b)?),
            Self::Power if *a == -1 => Integer::from(if b.even() { 1 } else { -1 }),
            Self::Power => a.pow(reach.factors(b, a.significant_bits())?),
            Self::Gcd => size_a.gcd(size_b).into(),
            Self::Lcm => tabulated("lcm", &[scalar(a), scalar(b)])?,
            Self::Numerator => positive(b).map(|_| a / Integer::from(size_a.gcd(size_b)))?,
            Self::Min => a.min(b).clone(),
            Self::Binomial => {
                let k = reach.factors(b, a.significant_bits().max(1))?;
                integer::numerator(&integer::binomial(&a.into(), &k.into())?)
            }
            Self::Kronecker => tabulated("kronecker", &[scalar(a), scalar(b)])?,
            Self::NimSum => natural(a.min(b)).and_then(|_| tabulated("nim_sum", &[scalar(a), scalar(b)]))?,
        })
    }

    pub fn term(self, a: Term, b: Term) -> Term {
        match self {
            Self::Add => a + b,
            Self::Subtract => a - b,
            Self::Multiply => a * b,
            Self::FloorQuotient => function("floor", [a / b]),
            Self::Mod => a % b,
            Self::Power => a.power(b),
            Self::Gcd => function("gcd", [a, b]),
            Self::Lcm => function("lcm", [a, b]),
            Self::Numerator => a.clone() / function("gcd", [a, b]),
            Self::Min => function("min", [a, b]),
            Self::Binomial => function("binomial", [a, b]),
            Self::Kronecker => function("kronecker", [a, b]),
            Self::NimSum => function("nim_sum", [a, b]),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_functions_of_digits_agree_with_the_written_number() {
        for n in (0..300_u64).chain([10_u64.pow(15), 123_456_789_000]) {
            let (text, value) = (n.to_string(), |function: Unary| function.apply(&n.into(), Reach::FULL).unwrap());
            assert_eq!(value(Unary::Reversal(10)), text.chars().rev().collect::<String>().parse::<u64>().unwrap());
            assert_eq!(value(Unary::Rebased { from: 8, to: 10 }).to_string(), format!("{n:o}"));
            assert_eq!(value(Unary::Occurrences { digit: 0, base: 10 }), text.matches('0').count());
            assert_eq!(value(Unary::DigitSum(2)), n.count_ones());
        }
    }
}

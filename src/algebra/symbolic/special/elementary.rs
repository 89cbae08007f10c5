//! The reciprocal, inverse and hyperbolic functions.
//!
//! Each has one definition in the checker's functions, which is defined exactly where the function is. It gives the
//! digits, the series, and the meaning inside a statement.

use super::Special;
use crate::exact::limits::FORMULA_SIZE;
use crate::exact::real::Ball;
use crate::exact::{Error, Result, undefined};
use crate::symbolic::evaluate::evaluated;
use crate::symbolic::functions::angle_with_sine;
use crate::symbolic::notation::function;
use crate::symbolic::{Atom, Scalar};
use check::term::{Constant, Function, Identifier, Term};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Elementary {
    Sec,
    Csc,
    Cot,
    Arcsin,
    Arccos,
    /// With values between 0 and π.
    Arccot,
    Sinh,
    Cosh,
    Tanh,
    Sech,
    Csch,
    Coth,
    Arcsinh,
    Arccosh,
    Arctanh,
}

use Elementary::*;

const NAMES: [(Elementary, &str); 15] = [
    (Sec, "sec"),
    (Csc, "csc"),
    (Cot, "cot"),
    (Arcsin, "arcsin"),
    (Arccos, "arccos"),
    (Arccot, "arccot"),
    (Sinh, "sinh"),
    (Cosh, "cosh"),
    (Tanh, "tanh"),
    (Sech, "sech"),
    (Csch, "csch"),
    (Coth, "coth"),
    (Arcsinh, "arcsinh"),
    (Arccosh, "arccosh"),
    (Arctanh, "arctanh"),
];

/// An argument counts so many times against the limit, for the copies made here and by the provers.
const COPIES_OF_AN_ARGUMENT: usize = 200;

fn quarter_turn() -> Term {
    Term::Constant(Constant::Pi) / 2
}

/// The value of a rule at x.
fn at(x: &Scalar, rule: impl FnOnce(Term) -> Term) -> Result<Scalar> {
    let symbol = Identifier::fixed("x");
    evaluated(&rule(Term::Symbol(symbol.clone())), vec![(&symbol, x.clone())])
}

impl Elementary {
    pub fn name(self) -> &'static str {
        NAMES.iter().find(|(function, _)| *function == self).expect("each function has a name").1
    }

    pub fn named(name: &str) -> Option<Self> {
        NAMES.iter().find(|(_, known)| *known == name).map(|(function, _)| *function)
    }

    /// It has the function's value where that is real, and is undefined elsewhere.
    fn definition(self, x: Term) -> Term {
        let of = |name: &str, argument: Term| function(name, [argument]);
        let (one, x, square) = (|| Term::from(1), || x.clone(), || x.clone().power(2.into()));
        let (up, down, double) = (|| of("exp", x()), || of("exp", -x()), || of("exp", Term::from(2) * x()));
        match self {
            Sec => one() / of("cos", x()),
            Csc => one() / of("sin", x()),
            Cot => of("cos", x()) / of("sin", x()),
            // By half the angle, so as to hold at ±1 too.
            Arcsin => Term::from(2) * of("arctan", x() / (one() + of("sqrt", one() - square()))),
            Arccos => quarter_turn() - Arcsin.definition(x()),
            Arccot => quarter_turn() - of("arctan", x()),
            Sinh => (up() - down()) / 2,
            Cosh => (up() + down()) / 2,
            Tanh => (double() - 1) / (double() + 1),
            Sech => Term::from(2) / (up() + down()),
            Csch => Term::from(2) / (up() - down()),
            Coth => (double() + 1) / (double() - 1),
            Arcsinh => of("log", x() + of("sqrt", square() + 1)),
            // For x ≤ −1 the root exists, but the logarithm does not.
            Arccosh => of("log", x() + of("sqrt", square() - 1)),
            Arctanh => of("log", (one() + x()) / (one() - x())) / 2,
        }
    }

    /// What a call stands for inside a statement.
    pub fn quoted(self, x: Term) -> Result<Term> {
        // A definition repeats its argument, so nested calls grow exponentially.
        FORMULA_SIZE.admit(x.size() * COPIES_OF_AN_ARGUMENT)?;
        Ok(self.definition(x))
    }

    pub(super) fn spelled_out(self, x: &Scalar) -> Result<Scalar> {
        at(x, |x| self.definition(x))
    }

    /// By the other definition that books give, which may miss the ends of the domain.
    pub(in crate::symbolic) fn spelled_out_otherwise(self, x: &Scalar) -> Result<Scalar> {
        let arcsin = |x: Term| function("arctan", [x.clone() / function("sqrt", [Term::from(1) - x.power(2.into())])]);
        let log = |x: Term| function("log", [x]);
        match self {
            Arcsin => at(x, arcsin),
            Arccos => at(x, |x| quarter_turn() - arcsin(x)),
            Arctanh => at(x, |x| (log(x.clone() + 1) - log(Term::from(1) - x)) / 2),
            _ => self.spelled_out(x),
        }
    }

    pub(super) fn expanded(self, x: &Scalar) -> Result<Scalar> {
        match self {
            // The whole angle has the simpler tangent, as in arcsin(3/5) = arctan(3/4).
            Arcsin | Arccos if x.is_constant() => self.spelled_out_otherwise(x),
            Arcsinh | Arctanh if x.is_written_negative() => Ok(self.spelled_out(&x.negative())?.negative()),
            _ => self.spelled_out(x),
        }
    }

    fn of(self, x: &Scalar) -> Result<Scalar> {
        Special::Elementary(self).of(x)
    }

    pub(super) fn exact_value(self, x: &Scalar) -> Result<Option<Scalar>> {
        let inverse =
            [(Sinh, Arcsinh), (Cosh, Arccosh), (Tanh, Arctanh), (Arcsinh, Sinh), (Arctanh, Tanh), (Cot, Arccot)];
        for (_, inner) in inverse.into_iter().filter(|(outer, _)| *outer == self) {
            if let Some(argument) = Special::Elementary(inner).argument_in(x) {
                return Ok(Some(argument.clone()));
            }
        }
        if !x.is_constant() {
            return Ok(None);
        }
        self.require_in_domain(x)?;
        let is_plain = |inner: Function| x.image(inner).map(|value| value.argument_of(inner).is_none());
        let is_exact = match self {
            Sec | Csc | Cot => is_plain(Function::Sin)?,
            Arccot => is_plain(Function::Arctan)?,
            Arcsin => return angle_with_sine(x),
            Arccos => {
                let quarter_turn = Scalar::from(Atom::Pi).over(&Scalar::Small(2))?;
                return angle_with_sine(x)?.map(|angle| quarter_turn.minus(&angle)).transpose();
            }
            Sinh | Cosh | Tanh | Sech | Csch | Coth if x.argument_of(Function::Log).is_some() => {
                return self.spelled_out(x)?.expanded().map(Some);
            }
            Sinh | Cosh | Tanh | Sech | Csch | Coth | Arcsinh | Arctanh => x.is_zero(),
            Arccosh => *x == Scalar::ONE,
        };
        is_exact.then(|| self.spelled_out(x)).transpose()
    }

    fn require_in_domain(self, x: &Scalar) -> Result<()> {
        let size = || x.image(Function::Abs)?.compare(&Scalar::ONE);
        // A zero that cannot be settled shows later, as a value without digits.
        let is_zero = |value: Scalar| match value.sign() {
            Err(Error::Limit { .. }) => Ok(false),
            sign => sign.map(|sign| sign.is_eq()),
        };
        let reason = match self {
            Arcsin | Arccos if size()?.is_gt() => "which is not from -1 to 1",
            Arctanh if size()?.is_ge() => "which is not strictly between -1 and 1",
            Arccosh if x.compare(&Scalar::ONE)?.is_lt() => "which is less than 1",
            Sec if is_zero(x.image(Function::Cos)?)? => "where it has a pole",
            Csc | Cot if is_zero(x.image(Function::Sin)?)? => "where it has a pole",
            Csch | Coth if is_zero(x.clone())? => "where it has a pole",
            _ => return Ok(()),
        };
        undefined(format!("{} is undefined at {}, {reason}", self.name(), x.abridged()))
    }

    pub(super) fn enclosure(self, x: &Ball, bits: u64) -> Result<Ball> {
        // Far to the left, the sum under the logarithm would cancel.
        if self == Arcsinh && x.negative().is_positive() {
            return Ok(self.enclosure(&x.negative(), bits)?.negative());
        }
        let symbol = Identifier::fixed("x");
        self.spelled_out(&Scalar::symbol(symbol.clone()))?.enclosure_on(&symbol, x, bits)
    }

    pub(super) fn derivative(self, x: &Scalar) -> Result<Scalar> {
        let square = |y: Scalar| y.times(&y);
        let inverse_root = |radicand: Scalar| radicand.image(Function::Sqrt)?.reciprocal();
        let one = Scalar::ONE;
        match self {
            Sec => Sec.of(x)?.times(&x.image(Function::Tan)?),
            Csc => Ok(Csc.of(x)?.times(&Cot.of(x)?)?.negative()),
            Cot => Ok(one.plus(&square(Cot.of(x)?)?)?.negative()),
            Arcsin => inverse_root(one.minus(&x.times(x)?)?),
            Arccos => Ok(Arcsin.derivative(x)?.negative()),
            Arccot => Ok(one.plus(&x.times(x)?)?.reciprocal()?.negative()),
            Sinh => Cosh.of(x),
            Cosh => Sinh.of(x),
            Tanh | Coth => one.minus(&square(self.of(x)?)?),
            Sech => Ok(Sech.of(x)?.times(&Tanh.of(x)?)?.negative()),
            Csch => Ok(Csch.of(x)?.times(&Coth.of(x)?)?.negative()),
            Arcsinh => inverse_root(x.times(x)?.plus(&one)?),
            Arccosh => inverse_root(x.times(x)?.minus(&one)?),
            Arctanh => one.minus(&x.times(x)?)?.reciprocal(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::symbolic::notation::symbol;

    #[test]
    fn each_derivative_is_that_of_the_definition() {
        let name = Identifier::fixed("x");
        let x = Scalar::symbol(name.clone());
        for (function, _) in NAMES {
            let point = Scalar::fraction(if function == Arccosh { 9 } else { 3 }, 7);
            let slope = |formula: Scalar| formula.derivative(&name)?.at(&name, point.clone())?.enclosure(200);
            let (ours, plain) = (slope(function.of(&x).unwrap()), slope(function.spelled_out(&x).unwrap()));
            assert!(ours.unwrap().agrees_with(&plain.unwrap(), 180), "{}", function.definition(symbol("x")));
        }
    }

    #[test]
    fn each_definition_is_undefined_exactly_where_its_function_is() {
        let pi = Scalar::from(Atom::Pi);
        let halves = (-4..=4).map(|k| Scalar::fraction(k, 2));
        for x in halves.flat_map(|x| [x.times(&pi).unwrap(), x]) {
            for (function, name) in NAMES {
                let real = |value: Result<Scalar>| value.and_then(|value| value.sign().map(|_| value));
                match (function.of(&x), real(function.spelled_out(&x))) {
                    (Ok(value), Ok(defined)) => {
                        let gap = value.minus(&defined).unwrap().enclosure(200).unwrap();
                        assert!(gap.magnitude() < -80, "{name}({x})");
                    }
                    (Err(ours), Err(its)) => assert!(ours.is_undefined() && its.is_undefined(), "{name}({x})"),
                    _ => panic!("{name}({x})"),
                }
            }
        }
    }
}

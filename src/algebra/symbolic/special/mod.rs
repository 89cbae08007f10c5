//! The special functions, which formulas hold and the checker does not know.
//!
//! Each is evaluated where it is exact, and stays a kernel under its own name elsewhere. A constant kernel is always in
//! its function's domain. The laws that relate kernels are applied only when formulas are compared.

mod elementary;
mod gamma;
mod hypergeometric;
mod polylogarithm;

pub use elementary::Elementary;

use super::equality::Laws;
use super::notation::{PROVIDED, function};
use super::{Head, Scalar};
use crate::exact::real::{self, Ball, Parameter};
use crate::exact::{Result, undecided};
use check::term::{Identifier, Term};

/// Terms have no lists, so a list of parameters prints as a call of this function of the language.
const LIST: &str = "list_of";

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Special {
    EulerGamma,
    Elementary(Elementary),
    Gamma,
    /// The arguments are the order and x. Order 0 is the digamma function.
    Polygamma,
    /// At a constant that is not an integer. Elsewhere it is the checker's function.
    Zeta,
    /// The arguments are the order and z.
    Polylog,
    /// The arguments are so many upper parameters, the lower ones, and z.
    Hypergeometric(usize),
}

impl Special {
    pub fn name(self) -> &'static str {
        match self {
            Self::EulerGamma => "euler_gamma",
            Self::Elementary(function) => function.name(),
            Self::Gamma => "gamma",
            Self::Polygamma => "polygamma",
            Self::Zeta => "zeta",
            Self::Polylog => "polylog",
            Self::Hypergeometric(_) => "hypergeometric",
        }
    }

    /// Whether a call of this name in a printed formula is a special function.
    pub fn is_name(name: &str) -> bool {
        let others = [Self::EulerGamma, Self::Gamma, Self::Polygamma, Self::Polylog, Self::Hypergeometric(0)];
        Elementary::named(name).is_some() || name == "digamma" || others.iter().any(|other| other.name() == name)
    }

    /// The value where it is exact, and else the function as a kernel. There must be as many arguments as it takes.
    pub fn evaluate(self, arguments: &[Scalar]) -> Result<Scalar> {
        if arguments.iter().any(Scalar::has_conditions) {
            return Scalar::keeping_conditions(&arguments.iter().collect::<Vec<_>>(), |bare| self.evaluate(bare));
        }
        arguments.iter().filter(|x| x.is_constant()).try_for_each(Scalar::require_real)?;
        // An integer that is written like log(4)/log(2) may be a pole, or end a series.
        let unmasked = |x: &Scalar| Ok(x.disguised_integer()?.map_or_else(|| x.clone(), Scalar::from));
        let arguments = arguments.iter().map(unmasked).collect::<Result<Vec<_>>>()?;
        let exact = match (self, &arguments[..]) {
            (Self::Elementary(function), [x]) => function.exact_value(x)?,
            (Self::Gamma, [x]) => gamma::exact_gamma(x)?,
            (Self::Polygamma, [order, x]) => gamma::exact_polygamma(order, x)?,
            (Self::Polylog, [s, z]) => polylogarithm::exact_value(s, z)?,
            (Self::Hypergeometric(count), all) => hypergeometric::Series::of(count, all).exact_value()?,
            _ => None,
        };
        exact.map_or_else(|| Head::Special(self).unevaluated(arguments).map(Scalar::from), Ok)
    }

    fn of(self, x: &Scalar) -> Result<Scalar> {
        self.evaluate(std::slice::from_ref(x))
    }

    /// The argument, if the formula is this function of one.
    pub(super) fn argument_in(self, formula: &Scalar) -> Option<&Scalar> {
        formula.as_atom()?.kernel().filter(|kernel| kernel.head == Head::Special(self))?.arguments.last()
    }

    pub(super) fn to_term(self, arguments: &[Scalar]) -> Term {
        let terms = |all: &[Scalar]| all.iter().map(Scalar::to_term).collect::<Vec<_>>();
        match (self, arguments) {
            (Self::Polygamma, [Scalar::Small(0), x]) => function("digamma", [x.to_term()]),
            (Self::Hypergeometric(count), all) => {
                let hypergeometric::Series { upper, lower, z } = hypergeometric::Series::of(count, all);
                function(self.name(), [function(LIST, terms(upper)), function(LIST, terms(lower)), z.to_term()])
            }
            _ => function(self.name(), terms(arguments)),
        }
    }

    /// A ball around the value, given a way to enclose an argument. Only the last argument may vary.
    pub(super) fn enclosure<'a>(
        self,
        arguments: &'a [Scalar],
        enclose: &mut dyn FnMut(&'a Scalar) -> Result<Ball>,
        bits: u64,
    ) -> Result<Ball> {
        match (self, arguments) {
            (Self::EulerGamma, _) => real::gamma::euler_gamma(bits),
            (Self::Elementary(function), [x]) => function.enclosure(&enclose(x)?, bits),
            (Self::Gamma, [x]) => match gamma::short_fraction(x) {
                Some(x) => real::gamma::gamma_of_fraction(&x, bits),
                None => real::gamma::gamma(&enclose(x)?, bits),
            },
            (Self::Polygamma, [order, x]) => real::gamma::polygamma(gamma::order_of(order)?, &enclose(x)?, bits),
            (Self::Zeta, [s]) => real::polylogarithm::zeta(&parameter(s), bits),
            (Self::Polylog, [s, z]) => real::polylogarithm::polylogarithm(&parameter(s), &enclose(z)?, bits),
            (Self::Hypergeometric(count), [.., z]) => {
                hypergeometric::Series::of(count, arguments).enclosure(&enclose(z)?, bits)
            }
            _ => undecided("this constant cannot be computed"),
        }
    }

    /// The derivative of the whole call in a symbol.
    pub(super) fn derivative(self, arguments: &[Scalar], symbol: &Identifier) -> Result<Scalar> {
        let Some((last, parameters)) = arguments.split_last() else { return Ok(Scalar::ZERO) };
        let outer = match (self, parameters) {
            _ if parameters.iter().any(|parameter| parameter.mentions(symbol)) => None,
            (Self::Elementary(function), _) => Some(function.derivative(last)?),
            (Self::Gamma, _) => Some(self.of(last)?.times(&Self::Polygamma.evaluate(&[Scalar::ZERO, last.clone()])?)?),
            (Self::Polygamma, [order]) => Some(self.evaluate(&[order.plus(&Scalar::ONE)?, last.clone()])?),
            (Self::Polylog, [s]) => Some(self.evaluate(&[s.minus(&Scalar::ONE)?, last.clone()])?.over(last)?),
            (Self::Hypergeometric(count), _) => Some(hypergeometric::Series::of(count, arguments).derivative()?),
            _ => None,
        };
        match outer {
            Some(outer) => outer.times(&last.derivative(symbol)?),
            None => undecided(format!("`{}` has a derivative as a formula only in its last argument", self.name())),
        }
    }

    /// The first Taylor coefficients at 0 in the last argument, of a function that is defined by them. The others
    /// are expanded by integrating their derivative.
    pub(super) fn taylor_coefficients(self, arguments: &[Scalar], count: usize) -> Result<Option<Vec<Scalar>>> {
        match (self, arguments) {
            (Self::Polylog, [s, _]) => polylogarithm::coefficients(s, count).map(Some),
            (Self::Hypergeometric(upper), all) => hypergeometric::Series::of(upper, all).coefficients(count).map(Some),
            _ => Ok(None),
        }
    }

    /// The same value in exponentials, logarithms, sines, cosines, arctangents and roots, if it is elementary.
    pub(super) fn elementary(self, arguments: &[Scalar]) -> Result<Option<Scalar>> {
        match (self, arguments) {
            (Self::Elementary(function), [x]) => function.spelled_out(x).map(Some),
            _ => Ok(None),
        }
    }

    /// The same value in as few different kernels as its laws allow, so that equal formulas look alike.
    pub(super) fn expanded(self, arguments: &[Scalar], laws: Laws) -> Result<Scalar> {
        let value = self.evaluate(arguments)?;
        let is_kernel = value.as_atom().and_then(|atom| atom.kernel()).is_some_and(|k| k.head == Head::Special(self));
        let rewritten = match (self, arguments) {
            _ if !is_kernel => Some(value.clone()),
            (Self::Elementary(function), [x]) => Some(function.expanded(x)?),
            (Self::Gamma | Self::Polygamma, [.., x]) if laws == Laws::KeepingDomain && !x.is_constant() => None,
            (Self::Gamma, [x]) => gamma::expanded_gamma(x)?,
            (Self::Polygamma, [order, x]) => gamma::expanded_polygamma(order, x)?,
            (Self::Polylog, [s, z]) => polylogarithm::expanded(s, z)?,
            (Self::Hypergeometric(count), all) => hypergeometric::Series::of(count, all).expanded()?,
            _ => None,
        };
        // Each rule leads to kernels that are nearer to their standard form, so this ends.
        rewritten.map_or(Ok(value), |rewritten| rewritten.expanded_by(laws))
    }
}

impl Scalar {
    pub fn has_special_function(&self) -> bool {
        self.has_head(&|head| matches!(head, Head::Special(_)))
    }

    /// As a term for the checker, with the elementary functions by their definitions. Any other call, such as of `gamma`
    /// or `root_sum`, is refused, since its call would be read as one of the user's own function of that name.
    pub fn to_checkable_term(&self) -> Result<Term> {
        let (mut term, mut refusal) = (self.to_term(), None);
        term.rewrite(&mut |part| {
            let Term::Call(name, arguments) = part else { return };
            let definition = match Elementary::named(name.as_str()) {
                _ if refusal.is_some() || name.as_str() == PROVIDED => return,
                Some(function) => function.quoted(arguments[0].clone()),
                None => undecided(format!("`{name}` has no definition here that the checker can read")),
            };
            match definition {
                Ok(definition) => *part = definition,
                Err(error) => refusal = Some(error),
            }
        });
        refusal.map_or(Ok(term), Err)
    }
}

fn parameter(x: &Scalar) -> Parameter<'_> {
    match x.rational() {
        Some(x) => Parameter::Rational(x.into_owned()),
        None => Parameter::Enclosed(Box::new(|bits| x.enclosure(bits))),
    }
}

/// Whether it is 0 or a negative integer.
fn is_pole_of_gamma(x: &Scalar) -> bool {
    x.integer().is_some_and(|n| n <= 0)
}

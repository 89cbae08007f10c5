//! The variables of a formula.

use super::Scalar;
use crate::exact::Result;
use crate::exact::algebraic::{Algebraic, BestEnclosure};
use crate::exact::limits::{FORMULA_SIZE, SOURCE_NESTING};
use crate::exact::polynomial::Polynomial;
use crate::exact::rational_function::RationalFunction;
use check::ordered::{Inserted, singleton};
use check::term::{FoldOperator, Function, Identifier, Relation};
use std::collections::BTreeSet;
use std::sync::Arc;

pub type Formula = RationalFunction<Atom>;

/// The order is that of the factors in a printed product.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Atom {
    /// A kernel without symbols.
    Constant(Arc<Kernel>),
    Pi,
    Symbol(Identifier),
    Kernel(Arc<Kernel>),
}

/// An operation left unevaluated.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Kernel {
    pub head: Head,
    pub arguments: Vec<Scalar>,
    symbols: BTreeSet<Identifier>,
    size: u64,
    pub(super) depth: u64,
    /// For a constant that is slow to enclose.
    pub(super) best: BestEnclosure,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Head {
    /// The root of this index. A formula holds only lower powers of it.
    Root(u32),
    /// A base to an exponent that is not rational.
    Power,
    Function(Function),
    Special(super::special::Special),
    Mod,
    /// A sum or product. The arguments are the body and the two bounds.
    Fold(FoldOperator, Identifier),
    /// A convergent or symbolic sum to infinity. The arguments are the body and the lower bound.
    Series(Identifier),
    /// A product to infinity, as a formal power series. The arguments are as for a sum.
    InfiniteProduct(Identifier),
    /// A constant integral that is known to exist. The arguments are the integrand, the lower end, and the upper one unless
    /// that is infinity.
    Integral(Identifier),
    /// The constant in the growth of a P-recursive sequence. It has no arguments.
    Connection(Box<super::asymptotic::connection::Connection>),
    /// Something that is O of the first argument, as the second grows. The number tells it from others.
    Order(u32),
    /// The power series at which the first argument is zero. It tends to the second as the third tends to 0.
    Implicit(Identifier),
    /// The inverse of the power series in the first argument, at the second.
    Reversion(Identifier),
    /// An algebraic number that has no short form in roots. It has no arguments.
    Algebraic(Algebraic),
    /// The sum of the first argument over the roots of the polynomial whose coefficients follow.
    RootSum(Identifier),
    /// The only zero of the first argument between the other two, at which its signs differ.
    Solution(Identifier),
    /// A value under conditions. The arguments are the value, and then the two sides of each relation,
    /// which comes with whether it is tacit. With no relation, it only makes the value print factored.
    Provided(Vec<(Relation, bool)>),
}

impl Atom {
    pub fn kernel(&self) -> Option<&Kernel> {
        match self {
            Self::Constant(kernel) | Self::Kernel(kernel) => Some(kernel),
            Self::Pi | Self::Symbol(_) => None,
        }
    }

    pub fn is_constant(&self) -> bool {
        matches!(self, Self::Constant(_) | Self::Pi)
    }

    pub fn mentions(&self, symbol: &Identifier) -> bool {
        match self {
            Self::Symbol(name) => name == symbol,
            Self::Kernel(kernel) => kernel.symbols.contains(symbol),
            Self::Constant(_) | Self::Pi => false,
        }
    }

    /// The radicand and the index.
    pub fn as_root(&self) -> Option<(&Scalar, u32)> {
        match self.kernel()? {
            Kernel { head: Head::Root(index), arguments, .. } => Some((&arguments[0], *index)),
            _ => None,
        }
    }
}

impl Head {
    /// The symbol that it binds in its first argument.
    pub fn bound(&self) -> Option<&Identifier> {
        match self {
            Self::Fold(_, bound) | Self::Series(bound) | Self::InfiniteProduct(bound) | Self::RootSum(bound) => {
                Some(bound)
            }
            Self::Implicit(bound) | Self::Reversion(bound) | Self::Solution(bound) | Self::Integral(bound) => {
                Some(bound)
            }
            _ => None,
        }
    }

    /// The same operation, binding another symbol.
    pub fn rebound(&self, symbol: Identifier) -> Self {
        match self {
            Self::Fold(operator, _) => Self::Fold(*operator, symbol),
            Self::Series(_) => Self::Series(symbol),
            Self::InfiniteProduct(_) => Self::InfiniteProduct(symbol),
            Self::Implicit(_) => Self::Implicit(symbol),
            Self::Reversion(_) => Self::Reversion(symbol),
            Self::RootSum(_) => Self::RootSum(symbol),
            Self::Solution(_) => Self::Solution(symbol),
            Self::Integral(_) => Self::Integral(symbol),
            other => other.clone(),
        }
    }

    /// The operation as an atom, without any attempt to evaluate it.
    pub fn unevaluated(self, arguments: Vec<Scalar>) -> Result<Atom> {
        let mut symbols = BTreeSet::new();
        for (place, argument) in arguments.iter().enumerate() {
            let is_bound = |name: &Identifier| place == 0 && self.bound() == Some(name);
            symbols.extend(argument.symbols().into_iter().filter(|name| !is_bound(name)));
        }
        let inner = arguments.iter().flat_map(Scalar::atoms).filter_map(Atom::kernel);
        let depth = SOURCE_NESTING.admit(inner.map(|kernel| kernel.depth).max().unwrap_or(0) + 4)? as u64;
        let size = FORMULA_SIZE.admit(arguments.iter().map(Scalar::size).fold(1, u64::saturating_add))? as u64;
        let kernel = Arc::new(Kernel { head: self, arguments, symbols, size, depth, best: BestEnclosure::default() });
        Ok(if kernel.symbols.is_empty() { Atom::Constant(kernel) } else { Atom::Kernel(kernel) })
    }

    pub fn keep(self, arguments: &[&Scalar]) -> Result<Scalar> {
        self.unevaluated(arguments.iter().copied().cloned().collect()).map(Scalar::from)
    }
}

impl Scalar {
    pub fn atoms(&self) -> impl Iterator<Item = &Atom> {
        self.as_formula().into_iter().flat_map(Formula::variables)
    }

    /// The free symbols.
    pub fn symbols(&self) -> BTreeSet<Identifier> {
        let of = |atom: &Atom| match atom {
            Atom::Symbol(name) => singleton(name.clone()),
            other => other.kernel().map(|kernel| kernel.symbols.clone()).unwrap_or_default(),
        };
        self.atoms().flat_map(of).inserted()
    }

    pub fn mentions(&self, symbol: &Identifier) -> bool {
        self.atoms().any(|atom| atom.mentions(symbol))
    }

    /// Whether it is a number.
    pub fn is_constant(&self) -> bool {
        self.atoms().all(Atom::is_constant)
    }

    /// Whether it has no other symbol than this one.
    pub fn is_constant_but_for(&self, symbol: &Identifier) -> bool {
        self.symbols().iter().all(|name| name == symbol)
    }

    /// About the number of parts when written out.
    pub fn size(&self) -> u64 {
        let Some(formula) = self.as_formula() else { return 1 };
        let of = |polynomial: &Polynomial<Atom>| {
            let uses = |i: usize| polynomial.terms().iter().filter(|term| term.exponents[i] > 0).count() as u64;
            let atoms = polynomial.variables().iter().enumerate();
            atoms.map(|(i, atom)| uses(i) * atom.kernel().map_or(1, |kernel| kernel.size)).sum::<u64>()
        };
        1 + of(formula.numerator()) + of(formula.denominator())
    }
}

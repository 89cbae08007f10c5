//! Statements in normal form: a negation stands only in a comparison or before `defined`.

use super::atoms::{Atoms, Grain};
use super::form::{AtomId, Form};
use crate::limits::{FORM_TERMS, STEP};
use crate::rejection::Result;
use crate::term::Relation;
use num_rational::BigRational;
use num_traits::{One, Signed, Zero};
use std::cmp::Ordering;
use std::rc::Rc;

/// A set of the three signs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Signs(u8);

impl Signs {
    pub const NONE: Self = Self(0);
    pub const NEGATIVE: Self = Self(1);
    pub const ZERO: Self = Self(2);
    pub const NON_POSITIVE: Self = Self(3);
    pub const POSITIVE: Self = Self(4);
    pub const NONZERO: Self = Self(5);
    pub const NON_NEGATIVE: Self = Self(6);
    pub const ANY: Self = Self(7);

    pub fn of(x: &BigRational) -> Self {
        if x.is_zero() {
            Self::ZERO
        } else if x.is_positive() {
            Self::POSITIVE
        } else {
            Self::NEGATIVE
        }
    }

    /// The signs of a − b where the relation holds between a and b.
    pub fn accepted_by(relation: Relation) -> Self {
        let bit = |order, bit| if relation.accepts(order) { bit } else { 0 };
        Self(bit(Ordering::Less, 1) | bit(Ordering::Equal, 2) | bit(Ordering::Greater, 4))
    }

    pub fn and(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    pub fn or(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn complement(self) -> Self {
        Self(7 - self.0)
    }

    pub fn has(self, other: Self) -> bool {
        self.and(other) == other
    }

    /// The sign, if the condition holds.
    fn when(self, condition: bool) -> Self {
        if condition { self } else { Self::NONE }
    }

    pub fn mirrored(self) -> Self {
        self.times(Self::NEGATIVE)
    }

    /// The signs that a product can have.
    pub fn times(self, other: Self) -> Self {
        let has = |a, b| self.has(a) && other.has(b);
        let (plus, minus) = (Self::POSITIVE, Self::NEGATIVE);
        let nonzero =
            plus.when(has(plus, plus) || has(minus, minus)).or(minus.when(has(plus, minus) || has(minus, plus)));
        nonzero.or(self.or(other).and(Self::ZERO))
    }

    /// The signs that a sum can have.
    pub fn plus(self, other: Self) -> Self {
        let may_cancel = self.and(other.mirrored()) != Self::NONE;
        self.or(other).and(Self::NONZERO).or(Self::ZERO.when(may_cancel))
    }

    /// The signs that a power with a natural exponent can have.
    pub fn raised(self, exponent: usize) -> Self {
        match exponent {
            0 => Self::POSITIVE,
            _ if exponent % 2 == 1 => self,
            _ => self.times(self).and(Self::NON_NEGATIVE),
        }
    }
}

/// `side − bound` has one of the signs. The side is primitive, and has no constant term.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Comparison {
    pub side: Form,
    pub signs: Signs,
    pub bound: BigRational,
}

impl Comparison {
    pub fn difference(&self) -> Form {
        &self.side - &Form::rational(&self.bound)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Fact {
    Truth(bool),
    Compare(Rc<Comparison>),
    /// Whether the call is defined.
    Defined(AtomId, bool),
    /// Of two or more parts.
    All(Rc<[Fact]>),
    Any(Rc<[Fact]>),
}

impl Fact {
    pub fn all(parts: impl IntoIterator<Item = Self>) -> Self {
        Self::connected(true, &mut parts.into_iter())
    }

    pub fn any(parts: impl IntoIterator<Item = Self>) -> Self {
        Self::connected(false, &mut parts.into_iter())
    }

    fn connected(is_all: bool, parts: &mut dyn Iterator<Item = Self>) -> Self {
        let (mut flat, mut seen) = (Vec::new(), std::collections::HashSet::new());
        for part in parts {
            match part {
                Self::Truth(truth) if truth != is_all => return part,
                Self::Truth(_) => {}
                Self::All(inner) if is_all => flat.extend(inner.iter().cloned()),
                Self::Any(inner) if !is_all => flat.extend(inner.iter().cloned()),
                _ => flat.push(part),
            }
        }
        if flat.len() < 2 {
            return flat.pop().unwrap_or(Self::Truth(is_all));
        }
        flat.retain(|part| matches!(part, Self::All(_) | Self::Any(_)) || seen.insert(part.clone()));
        match &flat[..] {
            [one] => one.clone(),
            _ if is_all => Self::All(flat.into()),
            _ => Self::Any(flat.into()),
        }
    }

    pub fn conjuncts(&self) -> &[Self] {
        if let Self::All(parts) = self { parts } else { std::slice::from_ref(self) }
    }

    pub(super) fn depth(&self) -> usize {
        let (Self::All(parts) | Self::Any(parts)) = self else { return 1 };
        1 + parts.iter().map(Self::depth).max().unwrap_or(0)
    }

    /// The comparisons and the statements of definedness in it, from the left.
    pub fn literals(&self) -> Vec<&Self> {
        match self {
            Self::Truth(_) => Vec::new(),
            Self::All(parts) | Self::Any(parts) => parts.iter().flat_map(Self::literals).collect(),
            _ => vec![self],
        }
    }

    /// The atoms of its literals, with repeats.
    pub fn atoms(&self) -> Vec<AtomId> {
        match self {
            Self::Compare(comparison) => comparison.side.atoms().collect(),
            Self::Defined(call, _) => vec![*call],
            _ => self.literals().into_iter().flat_map(Self::atoms).collect(),
        }
    }
}

/// A form that is not constant, as `scale · (side − bound)`.
pub fn isolated(form: &Form) -> (BigRational, Form, BigRational) {
    let (scale, side) = form.part(&|monomial| !monomial.is_empty()).primitive();
    let bound = -form.constant_term() / &scale;
    (scale, side, bound)
}

impl Atoms<'_> {
    /// "The form has one of these signs."
    pub fn compare(&self, form: &Form, signs: Signs) -> Result<Fact> {
        self.compare_with(form, signs, &mut |atom| Ok(self.grain(atom)))
    }

    /// If the side is an integer, the bound is rounded and no inequality is left strict.
    pub fn compare_with(&self, form: &Form, signs: Signs, grain: &mut Grain) -> Result<Fact> {
        self.work.spend(4 * STEP + 2 * form.size())?;
        if let Some(constant) = form.as_constant() {
            return Ok(Fact::Truth(signs.has(Signs::of(&constant))));
        }
        if signs == Signs::NONE || signs == Signs::ANY {
            return Ok(Fact::Truth(signs == Signs::ANY));
        }
        let (scale, side, bound) = isolated(form);
        let signs = signs.times(Signs::of(&scale));
        let (signs, bound) = match signs {
            _ if !self.has_whole_monomials(&side, grain)? => (signs, bound),
            Signs::NON_NEGATIVE => (signs, bound.ceil()),
            Signs::NON_POSITIVE => (signs, bound.floor()),
            Signs::POSITIVE => (Signs::NON_NEGATIVE, bound.floor() + BigRational::one()),
            Signs::NEGATIVE => (Signs::NON_POSITIVE, bound.ceil() - BigRational::one()),
            _ if bound.is_integer() => (signs, bound),
            _ => return Ok(Fact::Truth(signs == Signs::NONZERO)),
        };
        Ok(Fact::Compare(Rc::new(Comparison { side, signs, bound })))
    }

    pub fn equal(&self, a: &Form, b: &Form) -> Result<Fact> {
        self.compare(&(a - b), Signs::ZERO)
    }

    pub fn at_least(&self, a: &Form, b: &Form) -> Result<Fact> {
        self.compare(&(a - b), Signs::NON_NEGATIVE)
    }

    /// "The form is an integer."
    pub fn whole(&self, form: &Form) -> Result<Fact> {
        self.equal(&self.floor(form)?, form)
    }

    pub fn not(&self, fact: &Fact) -> Result<Fact> {
        let negated = |parts: &[Fact]| {
            self.work.spend_on(FORM_TERMS.admit(parts.len())?, 2 * STEP)?;
            parts.iter().map(|part| self.not(part)).collect::<Result<Vec<_>>>()
        };
        Ok(match fact {
            Fact::Truth(truth) => Fact::Truth(!truth),
            Fact::Compare(comparison) => self.compare(&comparison.difference(), comparison.signs.complement())?,
            Fact::Defined(call, is_defined) => Fact::Defined(*call, !is_defined),
            Fact::All(parts) => Fact::any(negated(parts)?),
            Fact::Any(parts) => Fact::all(negated(parts)?),
        })
    }

    /// "If all the guards hold, so does the conclusion."
    pub fn implies(&self, guards: &[Fact], conclusion: Fact) -> Result<Fact> {
        if conclusion == Fact::Truth(true) {
            return Ok(conclusion);
        }
        let denied = guards.iter().map(|guard| self.not(guard)).collect::<Result<Vec<_>>>()?;
        Ok(Fact::any(denied.into_iter().chain([conclusion])))
    }
}

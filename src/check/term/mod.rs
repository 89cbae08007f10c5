//! Terms and statements as a plain tree: what the user wrote, with nothing simplified.
//!
//! The engine and the checker share this data and its printing, and no arithmetic.

mod counted;
mod function;
mod game;
mod literal;
mod predicate;
mod print;
mod printable;
mod theorem;
mod writing;

pub use counted::{Counted, Event, Points, Scoring};
pub use function::Function;
pub use game::{HeapGame, Impartial, Move};
pub use literal::{Count, Decimal, Fraction, Identifier, KEYWORDS};
pub use predicate::Predicate;
pub use print::joined;
pub use printable::{Printable, is_control};
pub(crate) use theorem::write_definitions;
pub use theorem::{Bound, Case, Definition, Pattern, Theorem};

use serde::{Deserialize, Serialize};
use std::cmp::Ordering;
use std::collections::BTreeSet;

/// A number or a statement, possibly in some variables.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Term {
    Integer(Decimal),
    Symbol(Identifier),
    Constant(Constant),
    Negative(Box<Term>),
    /// `a - b` is the sum of `a` and the negative of `b`.
    Sum(Vec<Term>),
    Product(Vec<Term>),
    Quotient(Box<Term>, Box<Term>),
    Mod(Box<Term>, Box<Term>),
    Power(Box<Term>, Box<Term>),
    Apply(Function, Vec<Term>),
    /// A call of one of the theorem's definitions.
    Call(Identifier, Vec<Term>),
    Fold(Box<Fold>),
    Coefficient(Box<Coefficient>),
    If(Box<Term>, Box<Term>, Box<Term>),
    Boolean(bool),
    Compare(Box<Term>, Relation, Box<Term>),
    Not(Box<Term>),
    And(Vec<Term>),
    Or(Vec<Term>),
    Implies(Box<Term>, Box<Term>),
    Quantified(Quantifier, Vec<Identifier>, Box<Term>),
    /// The numbers form a position of the game, and the player to move loses it.
    Losing(Box<HeapGame>, Vec<Term>),
    /// The Grundy value of a position, which in a game of taking and breaking is one heap.
    Grundy(Box<Impartial>, Vec<Term>),
    /// The numbers have the property.
    Holds(Predicate, Vec<Term>),
    /// The size of the set with this index. It stands only as `c(n) = count(n)`, a whole definition.
    Count(Box<Counted>, Box<Term>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Constant {
    Pi,
    Phi,
    /// It stands only as the upper end of a sum, a product or an integral, and as the point of a limit.
    Infinity,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Relation {
    #[serde(rename = "==")]
    Equal,
    #[serde(rename = "!=")]
    Unequal,
    #[serde(rename = "<")]
    Less,
    #[serde(rename = "<=")]
    AtMost,
    #[serde(rename = ">")]
    Greater,
    #[serde(rename = ">=")]
    AtLeast,
}

/// Quantified variables range over the non-negative integers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Quantifier {
    Exists,
    Forall,
}

/// The coefficient of variable^index in a Laurent series at 0.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Coefficient {
    pub series: Term,
    pub variable: Identifier,
    pub index: Term,
}

/// `sum(body, variable = from..to)` and its like.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Fold {
    pub operator: FoldOperator,
    pub body: Term,
    pub variable: Identifier,
    pub from: Term,
    pub to: Term,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum FoldOperator {
    Sum,
    Product,
    All,
    Any,
    /// Over the real numbers between the bounds.
    Integral,
    /// The least zero of the body between two real bounds. It prints, and is in no theorem.
    #[serde(skip_deserializing)]
    Root,
    /// Of the body as the variable runs through the integers. The bounds are 0 and `infinity`.
    Limit,
    /// The power series in `to` that starts with `from`, and makes the body 0 as the value of the variable.
    #[serde(rename = "implicit_series")]
    Implicit,
}

impl Fold {
    pub fn is_improper(&self) -> bool {
        self.operator == FoldOperator::Integral && self.to == Term::Constant(Constant::Infinity)
    }

    /// Whether it is an infinite sum, an infinite product or the limit of a sequence.
    pub fn is_limit(&self) -> bool {
        let has_range = matches!(self.operator, FoldOperator::Sum | FoldOperator::Product);
        (has_range || self.operator == FoldOperator::Limit && self.from == 0.into())
            && self.to == Term::Constant(Constant::Infinity)
    }
}

impl FoldOperator {
    /// Those that are written with a range.
    pub const ALL: [Self; 6] = [Self::Sum, Self::Product, Self::All, Self::Any, Self::Integral, Self::Root];

    pub fn name(self) -> &'static str {
        match self {
            Self::Sum => "sum",
            Self::Product => "product",
            Self::All => "all",
            Self::Any => "any",
            Self::Integral => "integral",
            Self::Root => "find_root",
            Self::Limit => "limit",
            Self::Implicit => "implicit_series",
        }
    }
}

impl Relation {
    /// Whether the relation holds between two numbers that compare as `order`.
    pub fn accepts(self, order: Ordering) -> bool {
        match self {
            Self::Equal => order.is_eq(),
            Self::Unequal => order.is_ne(),
            Self::Less => order.is_lt(),
            Self::AtMost => order.is_le(),
            Self::Greater => order.is_gt(),
            Self::AtLeast => order.is_ge(),
        }
    }

    /// The same relation with its two sides exchanged.
    pub fn mirrored(self) -> Self {
        match self {
            Self::Less => Self::Greater,
            Self::AtMost => Self::AtLeast,
            Self::Greater => Self::Less,
            Self::AtLeast => Self::AtMost,
            symmetric => symmetric,
        }
    }
}

impl Term {
    pub fn negative(self) -> Self {
        Self::Negative(Box::new(self))
    }

    pub fn over(self, divisor: Self) -> Self {
        Self::Quotient(Box::new(self), Box::new(divisor))
    }

    pub fn modulo(self, modulus: Self) -> Self {
        Self::Mod(Box::new(self), Box::new(modulus))
    }

    pub fn power(self, exponent: Self) -> Self {
        Self::Power(Box::new(self), Box::new(exponent))
    }

    pub fn compared(self, relation: Relation, other: Self) -> Self {
        Self::Compare(Box::new(self), relation, Box::new(other))
    }

    /// The direct subterms, left to right.
    pub fn children(&self) -> Vec<&Self> {
        match self {
            Self::Integer(_) | Self::Symbol(_) | Self::Constant(_) | Self::Boolean(_) => vec![],
            Self::Negative(a) | Self::Not(a) | Self::Quantified(_, _, a) | Self::Count(_, a) => vec![a],
            Self::Sum(all) | Self::Product(all) | Self::And(all) | Self::Or(all) => all.iter().collect(),
            Self::Apply(_, arguments)
            | Self::Call(_, arguments)
            | Self::Losing(_, arguments)
            | Self::Grundy(_, arguments)
            | Self::Holds(_, arguments) => arguments.iter().collect(),
            Self::Quotient(a, b) | Self::Mod(a, b) | Self::Power(a, b) => vec![a, b],
            Self::Compare(a, _, b) | Self::Implies(a, b) => vec![a, b],
            Self::Fold(fold) => vec![&fold.body, &fold.from, &fold.to],
            Self::Coefficient(of) => vec![&of.series, &of.index],
            Self::If(condition, yes, no) => vec![condition, yes, no],
        }
    }

    /// Whether this term or any term inside it passes the test.
    pub fn contains(&self, test: &impl Fn(&Self) -> bool) -> bool {
        test(self) || self.children().iter().any(|child| child.contains(test))
    }

    /// Whether a binder inside it has a variable that passes the test.
    pub fn binds(&self, test: &impl Fn(&Identifier) -> bool) -> bool {
        self.subterms().any(|part| part.binders().iter().any(test))
    }

    /// The variables whose scope is its first child.
    fn binders(&self) -> &[Identifier] {
        match self {
            Self::Fold(fold) => std::slice::from_ref(&fold.variable),
            Self::Coefficient(of) => std::slice::from_ref(&of.variable),
            Self::Quantified(_, variables, _) => variables,
            _ => &[],
        }
    }

    /// The symbols that no binder inside the term binds. Calls are not followed.
    pub fn free_symbols(&self) -> BTreeSet<Identifier> {
        let mut free = BTreeSet::new();
        self.gather_free(&mut Vec::new(), &mut free);
        free
    }

    fn gather_free<'a>(&'a self, bound: &mut Vec<&'a Identifier>, free: &mut BTreeSet<Identifier>) {
        if let Self::Symbol(name) = self
            && !bound.contains(&name)
        {
            free.insert(name.clone());
        }
        let outside = bound.len();
        bound.extend(self.binders());
        for child in self.children() {
            child.gather_free(bound, free);
            bound.truncate(outside);
        }
    }

    /// This term and all terms inside it, left to right. The rules of a game are not inside.
    pub fn subterms(&self) -> impl Iterator<Item = &Self> {
        let mut pending = vec![self];
        std::iter::from_fn(move || pending.pop().inspect(|term| pending.extend(term.children().into_iter().rev())))
    }

    /// The statements whose conjunction this is.
    pub fn conjuncts(&self) -> Vec<&Self> {
        match self {
            Self::And(all) => all.iter().flat_map(Self::conjuncts).collect(),
            single => vec![single],
        }
    }

    /// Whether the outermost form is a relation, a connective or a quantifier.
    pub fn is_statement(&self) -> bool {
        matches!(
            self,
            Self::Boolean(_)
                | Self::Compare(..)
                | Self::Not(_)
                | Self::And(_)
                | Self::Or(_)
                | Self::Implies(..)
                | Self::Quantified(..)
                | Self::Losing(..)
                | Self::Holds(..)
        )
    }

    /// Whether the form of this statement shows it to be defined at all integer points.
    pub fn is_total(&self) -> bool {
        match self {
            Self::Boolean(_) => true,
            Self::Compare(a, _, b) => a.is_total_number() && b.is_total_number(),
            Self::Not(_) | Self::And(_) | Self::Or(_) | Self::Implies(..) => {
                self.children().iter().all(|a| a.is_total())
            }
            _ => false,
        }
    }

    /// Likewise for a number.
    pub fn is_total_number(&self) -> bool {
        let is_natural = |term: &Self| matches!(term, Self::Integer(n) if !n.is_negative());
        let is_positive = |term: &Self| matches!(term, Self::Integer(n) if !n.is_negative() && n.as_str() != "0");
        let operation_is_total = match self {
            Self::Integer(_) | Self::Symbol(_) | Self::Constant(_) => true,
            Self::Negative(_) | Self::Sum(_) | Self::Product(_) => true,
            Self::Quotient(_, divisor) | Self::Mod(_, divisor) => is_positive(divisor),
            Self::Power(_, exponent) => is_natural(exponent),
            Self::Apply(function, _) => {
                matches!(function, Function::Abs | Function::Floor | Function::Ceil | Function::Min | Function::Max)
            }
            _ => false,
        };
        operation_is_total && self.children().iter().all(|a| a.is_total_number())
    }

    /// The number of nodes in the tree.
    pub fn size(&self) -> usize {
        1 + self.children().into_iter().map(Self::size).sum::<usize>()
    }

    /// The number of levels in the tree, found without recursion.
    pub fn depth(&self) -> usize {
        let mut level = vec![self];
        let mut depth = 0;
        while !level.is_empty() {
            level = level.into_iter().flat_map(Self::children).collect();
            depth += 1;
        }
        depth
    }
}

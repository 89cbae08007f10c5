//! Terms as source text that reads back with the same value.

use super::{Constant, FoldOperator, Function, Quantifier, Relation, Term};
use std::fmt::{self, Display, Formatter};

/// How tightly a form binds, loosest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Level {
    If,
    Iff,
    Implies,
    Or,
    And,
    Not,
    Compare,
    /// `mod` binds like `*`, but readers disagree on that, so it is always bracketed in a formula.
    Mod,
    Sum,
    /// A leading minus sign.
    Signed,
    Product,
    Power,
    Postfix,
    Atom,
}

/// The items with `separator` between them.
pub fn joined(items: impl IntoIterator<Item = impl Display>, separator: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(separator)
}

/// A term, in brackets if it binds more loosely than the level.
struct Operand<'a>(&'a Term, Level);

impl Display for Operand<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        if self.0.level() < self.1 { write!(f, "({})", self.0) } else { self.0.fmt(f) }
    }
}

impl Term {
    fn level(&self) -> Level {
        match self {
            Self::If(..) => Level::If,
            Self::Implies(..) => Level::Implies,
            Self::Or(_) => Level::Or,
            Self::And(_) if self.as_equivalence().is_some() => Level::Iff,
            Self::And(_) => Level::And,
            Self::Not(_) => Level::Not,
            Self::Compare(..) => Level::Compare,
            Self::Mod(..) => Level::Mod,
            Self::Sum(_) => Level::Sum,
            Self::Negative(_) => Level::Signed,
            Self::Integer(value) if value.is_negative() => Level::Signed,
            Self::Product(factors) => factors.first().map_or(Level::Product, Self::level_as_first_factor),
            Self::Quotient(dividend, _) => dividend.level_as_first_factor(),
            Self::Power(..) => Level::Power,
            Self::Apply(Function::Factorial | Function::DoubleFactorial, _) => Level::Postfix,
            _ => Level::Atom,
        }
    }

    /// The two statements, if it says that each implies the other.
    fn as_equivalence(&self) -> Option<[&Self; 2]> {
        let Self::And(parts) = self else { return None };
        let [Self::Implies(a, b), Self::Implies(c, d)] = &parts[..] else { return None };
        (a == d && b == c).then_some([a, b])
    }

    fn level_as_first_factor(&self) -> Level {
        if self.level() == Level::Signed { Level::Signed } else { Level::Product }
    }
}

fn write_sum(f: &mut Formatter, summands: &[Term]) -> fmt::Result {
    let Some((first, rest)) = summands.split_first() else { return f.write_str("0") };
    Operand(first, Level::Sum).fmt(f)?;
    rest.iter().try_for_each(|summand| match summand {
        Term::Negative(subtracted) => write!(f, " - {}", Operand(subtracted, Level::Product)),
        added => write!(f, " + {}", Operand(added, Level::Product)),
    })
}

fn write_product(f: &mut Formatter, factors: &[Term]) -> fmt::Result {
    let Some((first, rest)) = factors.split_first() else { return f.write_str("1") };
    Operand(first, Level::Signed).fmt(f)?;
    rest.iter().try_for_each(|factor| write!(f, "*{}", Operand(factor, Level::Power)))
}

fn write_connected(f: &mut Formatter, parts: &[Term], word: &str, when_empty: bool) -> fmt::Result {
    if parts.is_empty() {
        return when_empty.fmt(f);
    }
    f.write_str(&joined(parts.iter().map(|part| Operand(part, Level::Not)), word))
}

impl Display for Term {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self {
            Self::Integer(value) => value.fmt(f),
            Self::Symbol(name) => name.fmt(f),
            Self::Constant(Constant::Pi) => f.write_str("pi"),
            Self::Constant(Constant::Phi) => f.write_str("phi"),
            Self::Constant(Constant::Infinity) => f.write_str("infinity"),
            Self::Negative(a) => write!(f, "-{}", Operand(a, Level::Product)),
            Self::Sum(summands) => write_sum(f, summands),
            Self::Product(factors) => write_product(f, factors),
            Self::Quotient(a, b) => write!(f, "{}/{}", Operand(a, Level::Signed), Operand(b, Level::Power)),
            Self::Mod(a, b) => write!(f, "{} mod {}", Operand(a, Level::Power), Operand(b, Level::Power)),
            Self::Power(a, b) => write!(f, "{}^{}", Operand(a, Level::Postfix), Operand(b, Level::Atom)),
            Self::Apply(function, arguments) => match (function, &arguments[..]) {
                (Function::Factorial, [a]) => write!(f, "{}!", Operand(a, Level::Atom)),
                (Function::DoubleFactorial, [a]) => write!(f, "{}!!", Operand(a, Level::Atom)),
                _ => write!(f, "{}({})", function.name(), joined(arguments, ", ")),
            },
            Self::Call(name, arguments) => write!(f, "{name}({})", joined(arguments, ", ")),
            Self::Fold(fold) if fold.operator == FoldOperator::Limit => {
                write!(f, "limit({}, {} = {})", fold.body, fold.variable, fold.to)
            }
            Self::Fold(fold) if fold.operator == FoldOperator::Implicit => {
                let body = Operand(&fold.body, Level::Sum);
                write!(f, "implicit_series({body} == 0, {}, {}, {})", fold.variable, fold.to, fold.from)
            }
            Self::Fold(fold) => {
                let (from, to) = (Operand(&fold.from, Level::Sum), Operand(&fold.to, Level::Sum));
                write!(f, "{}({}, {} = {from}..{to})", fold.operator.name(), fold.body, fold.variable)
            }
            Self::Coefficient(of) => write!(f, "coefficient({}, {}, {})", of.series, of.variable, of.index),
            Self::If(condition, yes, no) => {
                write!(f, "if {} then {} else {no}", Operand(condition, Level::Implies), Operand(yes, Level::Implies))
            }
            Self::Boolean(value) => value.fmt(f),
            Self::Compare(a, relation, b) => {
                // Without brackets, `5 != 1 mod 4` would be true and read as a false congruence.
                let right = if a.level() == Level::Mod { Level::Mod } else { Level::Sum };
                write!(f, "{} {relation} {}", Operand(a, Level::Mod), Operand(b, right))
            }
            Self::Not(a) => write!(f, "not {}", Operand(a, Level::Postfix)),
            Self::And(_) if let Some([a, b]) = self.as_equivalence() => {
                write!(f, "{} iff {}", Operand(a, Level::Or), Operand(b, Level::Or))
            }
            Self::And(parts) => write_connected(f, parts, " and ", true),
            Self::Or(parts) => write_connected(f, parts, " or ", false),
            Self::Implies(a, b) => write!(f, "{} implies {}", Operand(a, Level::Or), Operand(b, Level::Or)),
            Self::Losing(game, position) => write!(f, "losing({game}, [{}])", joined(position, ", ")),
            Self::Count(counted, index) => write!(f, "{counted}({index})"),
            Self::Grundy(game, position) => match (&**game, &position[..]) {
                (super::Impartial::Family { parameter, .. }, [heap, value]) => match value {
                    Self::Symbol(name) if name == parameter => write!(f, "grundy({game}, {heap})"),
                    _ => write!(f, "grundy(({game} where {parameter} = {value}), {heap})"),
                },
                (super::Impartial::Code(_) | super::Impartial::Lasker, [heap]) => write!(f, "grundy({game}, {heap})"),
                _ => write!(f, "grundy({game}, [{}])", joined(position, ", ")),
            },
            Self::Holds(predicate, arguments) => write!(f, "{}({})", predicate.name(), joined(arguments, ", ")),
            Self::Quantified(quantifier, variables, body) => {
                let word = if *quantifier == Quantifier::Exists { "exists" } else { "forall" };
                match &variables[..] {
                    [one] => write!(f, "{word}({one}, {body})"),
                    several => write!(f, "{word}([{}], {body})", joined(several, ", ")),
                }
            }
        }
    }
}

impl Display for Relation {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Equal => "==",
            Self::Unequal => "!=",
            Self::Less => "<",
            Self::AtMost => "<=",
            Self::Greater => ">",
            Self::AtLeast => ">=",
        })
    }
}

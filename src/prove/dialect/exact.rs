//! Terms as programs for Mathematica and SymPy, which keep real numbers exact and so need no care over precision.

use super::{Dialect, Level, Written, functions, signed_sum};
use algebra::exact::{Result, undecided};
use check::term::{Constant, Fold, FoldOperator, Identifier, Pattern, Term};
use itertools::Itertools;

/// What a program needs before its definitions.
pub(super) fn preamble(dialect: Dialect) -> &'static str {
    Writer(dialect).pick(
        "$RecursionLimit = Infinity;",
        "import sys\nfrom functools import cache\nfrom sympy import *\nsys.setrecursionlimit(10**5)",
    )
}

pub(super) fn write(dialect: Dialect, term: &Term) -> Result<String> {
    Writer(dialect).free(term)
}

/// A function that remembers its values. If there is a `test`, it is the first number from its argument on to pass it.
pub(super) fn procedure(
    dialect: Dialect,
    name: &Identifier,
    parameters: &[Pattern],
    body: &Term,
    test: Option<&Term>,
) -> Result<String> {
    let writer = Writer(dialect);
    let (name, names) = (writer.name(name), parameters.iter().map(|name| writer.name(name)).collect_vec());
    let (list, body) = (names.join(", "), writer.free(body)?);
    if dialect == Dialect::Mathematica {
        return Ok(format!("{name}[{}_] := {name}[{list}] = {body};", names.join("_, ")));
    }
    // Python's own integers would divide to floating point.
    let mut lines = names.iter().map(|name| format!("{name} = S({name})")).collect_vec();
    match test {
        Some(test) => {
            lines.extend([format!("while not ({}): {list} += 1", writer.free(test)?), format!("return {list}")])
        }
        None => lines.push(format!("return {body}")),
    }
    Ok(format!("@cache\ndef {name}({list}):\n    {}", lines.join("\n    ")))
}

#[derive(Clone, Copy)]
struct Writer(Dialect);

impl Writer {
    fn pick<T>(self, mathematica: T, sympy: T) -> T {
        if self.0 == Dialect::Mathematica { mathematica } else { sympy }
    }

    /// In Mathematica an underscore makes a pattern.
    fn name(self, name: &impl ToString) -> String {
        name.to_string().replace('_', self.pick("$", "_"))
    }

    fn at(self, term: &Term, level: Level) -> Result<String> {
        Ok(self.term(term)?.at(level, ["(", ")"]))
    }

    fn free(self, term: &Term) -> Result<String> {
        self.at(term, Level::Logic)
    }

    fn joined(self, terms: &[Term], level: Level, separator: &str) -> Result<String> {
        terms.iter().map(|term| self.at(term, level)).process_results(|mut all| all.join(separator))
    }

    /// A dividend or a base, which in Python must be one of SymPy's numbers.
    fn exactly(self, term: &Term, level: Level) -> Result<String> {
        fn is_sympys(term: &Term) -> bool {
            match term {
                Term::Negative(_) | Term::Sum(_) | Term::Product(_) => term.children().into_iter().any(is_sympys),
                _ => matches!(term, Term::Symbol(_) | Term::Quotient(..) | Term::Power(..) | Term::Apply(..)),
            }
        }
        if self.pick(true, is_sympys(term)) { self.at(term, level) } else { Ok(format!("S({})", self.free(term)?)) }
    }

    fn call(self, name: &str, arguments: &[Term]) -> Result<Written> {
        match functions::template(self.0, name, arguments.len()) {
            Some(template) if !template.is_empty() => {
                let argument =
                    |place: usize, tight| self.at(&arguments[place], if tight { Level::Atom } else { Level::Sum });
                let level = if template.ends_with('!') { Level::Power } else { Level::Atom };
                Ok(Written(level, functions::fill(template, argument)?))
            }
            None if !functions::is_own(name) => {
                undecided(format!("`{name}` has no counterpart in {}", self.pick("Mathematica", "SymPy")))
            }
            _ => {
                let ([open, close], list) =
                    (self.pick(["[", "]"], ["(", ")"]), self.joined(arguments, Level::Logic, ", ")?);
                Ok(Written(Level::Atom, format!("{}{open}{list}{close}", self.name(&name))))
            }
        }
    }

    fn fold(self, Fold { operator, body, variable, from, to }: &Fold) -> Result<String> {
        let (k, body, low, high) = (self.name(variable), self.free(body)?, self.free(from)?, self.free(to)?);
        let each = format!("{body} for {k} in map(S, range({low}, {}))", self.free(&(to.clone() + 1))?);
        let over = |name: &str| format!("{name}[{body}, {{{k}, {low}, {high}}}]");
        let formal = |name: &str| format!("{name}({body}, ({k}, {low}, {high}))");
        let is_infinite = [Term::Symbol(Identifier::infinity()), Term::Constant(Constant::Infinity)].contains(to);
        Ok(match operator {
            FoldOperator::Sum if is_infinite => self.pick(over("Sum"), formal("Sum")),
            FoldOperator::Product if is_infinite => self.pick(over("Product"), formal("Product")),
            FoldOperator::Sum => self.pick(over("Sum"), format!("Add(*[{each}])")),
            FoldOperator::Product => self.pick(over("Product"), format!("Mul(*[{each}])")),
            FoldOperator::All => self.pick(format!("Apply[And, {}]", over("Table")), format!("all({each})")),
            FoldOperator::Any => self.pick(format!("Apply[Or, {}]", over("Table")), format!("any({each})")),
            FoldOperator::Integral | FoldOperator::Root | FoldOperator::Limit | FoldOperator::Implicit => {
                return undecided(format!("`{}` is not written for this system", operator.name()));
            }
        })
    }

    fn power(self, base: &Term, exponent: &Term) -> Result<Written> {
        let (sign, top) = (self.pick("^", "**"), self.at(exponent, Level::Atom)?);
        let power = format!("{}{sign}{top}", self.exactly(base, Level::Atom)?);
        // Mathematica has no value for 0^0.
        let may_vanish = |term: &Term| !term.free_symbols().is_empty() || *term == Term::from(0);
        Ok(match self.0 == Dialect::Mathematica && may_vanish(base) && may_vanish(exponent) {
            true => Written(Level::Atom, format!("If[{top} === 0, 1, {power}]")),
            false => Written(Level::Power, power),
        })
    }

    fn term(self, term: &Term) -> Result<Written> {
        let atom = |text: String| Written(Level::Atom, text);
        let connected = |parts: &[Term], sign, word| self.joined(parts, Level::Compare, self.pick(sign, word));
        Ok(match term {
            Term::Integer(value) => {
                Written(if value.is_negative() { Level::Sum } else { Level::Atom }, value.to_string())
            }
            Term::Symbol(name) if *name == Identifier::infinity() => atom(self.pick("Infinity", "oo").into()),
            Term::Symbol(name) => atom(self.name(name)),
            Term::Constant(Constant::Pi) => atom(self.pick("Pi", "pi").into()),
            Term::Constant(Constant::Phi) => atom("GoldenRatio".into()),
            Term::Boolean(truth) => atom(if *truth { "True" } else { "False" }.into()),
            Term::Negative(_) => {
                Written(Level::Sum, signed_sum(std::slice::from_ref(term), |a| self.at(a, Level::Product))?)
            }
            Term::Sum(all) => Written(Level::Sum, signed_sum(all, |a| self.at(a, Level::Product))?),
            Term::Product(all) => Written(Level::Product, self.joined(all, Level::Product, "*")?),
            Term::Quotient(a, b) => {
                Written(Level::Product, format!("{}/{}", self.exactly(a, Level::Product)?, self.at(b, Level::Power)?))
            }
            Term::Power(base, exponent) => self.power(base, exponent)?,
            Term::Mod(a, b) => {
                let (a, b) = (self.free(a)?, self.free(b)?);
                atom(self.pick(format!("Mod[{a}, {b}]"), format!("Mod({a}, {b})")))
            }
            Term::Apply(function, arguments) => self.call(function.name(), arguments)?,
            Term::Call(name, arguments) => self.call(name.as_str(), arguments)?,
            Term::Fold(fold) => atom(self.fold(fold)?),
            Term::If(condition, yes, no) => {
                let (condition, yes, no) = (self.free(condition)?, self.free(yes)?, self.free(no)?);
                atom(self.pick(format!("If[{condition}, {yes}, {no}]"), format!("({yes} if {condition} else {no})")))
            }
            Term::Compare(a, relation, b) => {
                Written(Level::Compare, format!("{} {relation} {}", self.at(a, Level::Sum)?, self.at(b, Level::Sum)?))
            }
            Term::Not(a) => Written(Level::Logic, format!("{}{}", self.pick("!", "not "), self.at(a, Level::Atom)?)),
            Term::Implies(a, b) => return self.term(&Term::Or(vec![Term::Not(a.clone()), (**b).clone()])),
            Term::And(all) => Written(Level::Logic, connected(all, " && ", " and ")?),
            Term::Or(all) => Written(Level::Logic, connected(all, " || ", " or ")?),
            _ => return undecided(format!("`{term}` has no counterpart in other systems")),
        })
    }
}

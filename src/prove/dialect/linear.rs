//! Terms on one line, as PARI/GP, Maple and the OEIS write them.

use super::inexact::Inexact;
use super::{Dialect, Level, Written, functions, signed_sum};
use algebra::exact::{Result, undecided};
use check::term::{Constant, Fold, FoldOperator, Function, Identifier, Relation, Term};
use itertools::Itertools;

/// For a reader.
pub(super) fn write(dialect: Dialect, term: &Term) -> Result<String> {
    Writer { dialect, inexact: None }.free(term)
}

/// To be run by PARI/GP or Maple.
pub(super) fn code(dialect: Dialect, term: &Term, inexact: &Inexact) -> Result<String> {
    Writer { dialect, inexact: Some(inexact) }.free(term)
}

#[derive(Clone, Copy)]
struct Writer<'a> {
    dialect: Dialect,
    /// Given only for a program.
    inexact: Option<&'a Inexact>,
}

impl Writer<'_> {
    fn pick<T>(self, pari: T, maple: T, oeis: T) -> T {
        match self.dialect {
            Dialect::Pari => pari,
            Dialect::Maple => maple,
            _ => oeis,
        }
    }

    fn is_inexact(self, term: &Term) -> bool {
        self.inexact.is_some_and(|inexact| inexact.includes(term))
    }

    /// A number of which it matters whether it is an integer, or on which side of one it lies.
    fn settled(self, term: &Term, level: Level) -> Result<String> {
        if !self.is_inexact(term) {
            return self.at(term, level);
        }
        let text = self.free(term)?;
        Ok(if self.dialect == Dialect::Pari { format!("settle_(() -> {text})") } else { format!("simplify({text})") })
    }

    /// Integer arithmetic for the floor of a root of an exact number, since PARI has it.
    fn integer_root(self, term: &Term) -> Result<Option<String>> {
        let (radicand, index) = match term {
            _ if self.dialect != Dialect::Pari || self.inexact.is_none() => return Ok(None),
            Term::Apply(Function::Sqrt, arguments) => (&arguments[0], &Term::from(2)),
            Term::Power(base, exponent) => match &**exponent {
                Term::Quotient(top, index) if **top == Term::from(1) && matches!(**index, Term::Integer(_)) => {
                    (&**base, &**index)
                }
                _ => return Ok(None),
            },
            _ => return Ok(None),
        };
        let text = || Ok(format!("sqrtnint(floor({}), {})", self.free(radicand)?, self.free(index)?));
        (!self.is_inexact(radicand)).then(text).transpose()
    }

    fn compare(self, a: &Term, relation: Relation, b: &Term) -> Result<Written> {
        let sign = match relation {
            Relation::Equal => self.pick("==", "=", "=").into(),
            Relation::Unequal => self.pick("!=", "<>", "!=").into(),
            order => order.to_string(),
        };
        let [left, right] = if self.is_inexact(a) || self.is_inexact(b) {
            let difference = Term::Sum(vec![a.clone(), b.clone().negative()]);
            [self.call("sign", &[difference])?.1, "0".into()]
        } else {
            [self.at(a, Level::Sum)?, self.at(b, Level::Sum)?]
        };
        Ok(Written(Level::Compare, format!("{left} {sign} {right}")))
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

    fn call(self, name: &str, arguments: &[Term]) -> Result<Written> {
        // A lower index that is a plain number or letter needs no guard against being negative.
        let is_plain = name == "binomial" && matches!(arguments[1], Term::Integer(_) | Term::Symbol(_));
        // Every other function jumps, or needs integers.
        let is_continuous =
            "abs min max sqrt exp log sin cos tan arctan diff coefficient".split(' ').any(|one| one == name);
        let operand = |term, level| if is_continuous { self.at(term, level) } else { self.settled(term, level) };
        match functions::template(self.dialect, name, arguments.len()) {
            Some(template) if !template.is_empty() && !is_plain => {
                let level = if template.contains(" is ") {
                    Level::Compare
                } else if template.ends_with('!') {
                    Level::Power
                } else {
                    Level::Atom
                };
                let argument =
                    |place: usize, tight| operand(&arguments[place], if tight { Level::Atom } else { Level::Logic });
                Ok(Written(level, functions::fill(template, argument)?))
            }
            None if !functions::is_own(name) && self.dialect != Dialect::Oeis => {
                undecided(format!("`{name}` has no counterpart in {}", self.pick("PARI/GP", "Maple", "")))
            }
            // A definition of the program's own takes its arguments as they are.
            None => Ok(Written(Level::Atom, format!("{name}({})", self.joined(arguments, Level::Logic, ", ")?))),
            Some(_) => {
                let operands: Vec<_> = arguments.iter().map(|term| operand(term, Level::Logic)).try_collect()?;
                Ok(Written(Level::Atom, format!("{name}({})", operands.join(", "))))
            }
        }
    }

    fn fold(self, Fold { operator, body, variable, from, to }: &Fold) -> Result<Written> {
        let is_infinite = [Term::Symbol(Identifier::infinity()), Term::Constant(Constant::Infinity)].contains(to);
        let (from, to) = (self.free(from)?, self.free(to)?);
        let (test, body) = (self.at(body, Level::Product)?, self.free(body)?);
        let oeis_range = if is_infinite { format!("{variable}>={from}") } else { format!("{variable}={from}..{to}") };
        let maple = |finite: &str, infinite: &str| {
            format!("{}({body}, {variable} = {from}..{to})", if is_infinite { infinite } else { finite })
        };
        let pari = |name: &str| match is_infinite {
            true => format!("{name}inf({variable} = {from}, {body})"),
            false => format!("{name}({variable} = {from}, {to}, {body})"),
        };
        let search = |maple: &str, word: &str, pari: &str| {
            self.pick(
                format!("({pari}#select({variable} -> {}{test}, [{from}..{to}]))", if pari == "!" { "!" } else { "" }),
                format!("{maple}({variable} -> {body}, [$({from})..({to})])"),
                format!("({body} for {word} {oeis_range})"),
            )
        };
        let text = match operator {
            FoldOperator::Sum => self.pick(pari("sum"), maple("add", "sum"), format!("Sum_{{{oeis_range}}} {test}")),
            FoldOperator::Product => {
                self.pick(pari("prod"), maple("mul", "product"), format!("Product_{{{oeis_range}}} {test}"))
            }
            FoldOperator::All => search("andmap", "all", "!"),
            FoldOperator::Any => search("ormap", "some", "0 < "),
            FoldOperator::Integral => self.pick(
                pari("intnum"),
                maple("int", "int"),
                format!("(Integral_{{{oeis_range}}} {test} d{variable})"),
            ),
            FoldOperator::Limit | FoldOperator::Implicit => {
                return undecided(format!("`{}` is not written for this system", operator.name()));
            }
            FoldOperator::Root => self.pick(
                pari("solve"),
                format!("RootOf({body}, {variable}, {from}..{to})"),
                format!("(the root of {body} between {from} and {to})"),
            ),
        };
        Ok(Written(if text.starts_with(['S', 'P']) { Level::Compare } else { Level::Atom }, text))
    }

    fn term(self, term: &Term) -> Result<Written> {
        let atom = |text: String| Written(Level::Atom, text);
        let connected = |parts: &[Term], pari, word| {
            Ok(Written(Level::Logic, self.joined(parts, Level::Compare, self.pick(pari, word, word))?))
        };
        Ok(match term {
            Term::Integer(value) => {
                Written(if value.is_negative() { Level::Sum } else { Level::Atom }, value.to_string())
            }
            Term::Symbol(name) => atom(name.to_string()),
            Term::Constant(Constant::Pi) => atom("Pi".into()),
            Term::Constant(Constant::Phi) => Written(Level::Product, "(1 + sqrt(5))/2".into()),
            Term::Constant(Constant::Infinity) => atom(self.pick("oo", "infinity", "oo").into()),
            Term::Boolean(truth) => atom(self.pick(u8::from(*truth).to_string(), truth.to_string(), truth.to_string())),
            Term::Negative(_) => {
                Written(Level::Sum, signed_sum(std::slice::from_ref(term), |a| self.at(a, Level::Product))?)
            }
            Term::Sum(all) => Written(Level::Sum, signed_sum(all, |a| self.at(a, Level::Product))?),
            Term::Product(all) => Written(Level::Product, self.joined(all, Level::Product, "*")?),
            Term::Quotient(a, b) => {
                Written(Level::Product, format!("{}/{}", self.at(a, Level::Product)?, self.at(b, Level::Power)?))
            }
            Term::Power(a, b) => {
                Written(Level::Power, format!("{}^{}", self.at(a, Level::Atom)?, self.at(b, Level::Atom)?))
            }
            Term::Mod(a, b) if self.is_inexact(a) || self.is_inexact(b) => {
                let times = Term::Apply(Function::Floor, vec![(**a).clone().over((**b).clone())]);
                self.term(&Term::Sum(vec![(**a).clone(), Term::Product(vec![(**b).clone(), times]).negative()]))?
            }
            Term::Mod(a, b) => {
                let (a, b) = (self.at(a, Level::Power)?, self.at(b, Level::Power)?);
                atom(self.pick(format!("({a} % {b})"), format!("modp({a}, {b})"), format!("({a} mod {b})")))
            }
            Term::Apply(Function::Floor, arguments) if let Some(text) = self.integer_root(&arguments[0])? => atom(text),
            // PARI rounds a half upwards, and Surmise away from zero.
            Term::Apply(Function::Round, arguments) if self.inexact.is_some() => {
                let size = Term::Sum(vec![Term::Apply(Function::Abs, arguments.clone()), Term::from(1).over(2.into())]);
                let parts =
                    vec![Term::Apply(Function::Sign, arguments.clone()), Term::Apply(Function::Floor, vec![size])];
                self.term(&Term::Product(parts))?
            }
            Term::Apply(function, arguments) => self.call(function.name(), arguments)?,
            Term::Call(name, arguments) => self.call(name.as_str(), arguments)?,
            Term::Fold(fold) => self.fold(fold)?,
            Term::If(condition, yes, no) => {
                let (condition, yes, no) = (self.free(condition)?, self.free(yes)?, self.free(no)?);
                let code = |name: &str| atom(format!("{name}({condition}, {yes}, {no})"));
                self.pick(
                    code("if"),
                    code("`if`"),
                    Written(Level::Logic, format!("{yes} if {condition}, otherwise {no}")),
                )
            }
            Term::Compare(a, relation, b) => self.compare(a, *relation, b)?,
            Term::Not(a) => {
                Written(Level::Logic, format!("{}{}", self.pick("!", "not ", "not "), self.at(a, Level::Atom)?))
            }
            Term::Implies(a, b) => return self.term(&Term::Or(vec![Term::Not(a.clone()), (**b).clone()])),
            Term::And(all) => return connected(all, " && ", " and "),
            Term::Or(all) => return connected(all, " || ", " or "),
            _ => return undecided(format!("`{term}` has no counterpart in other systems")),
        })
    }
}

//! Terms as LaTeX in math mode, with amsmath.

use super::{Dialect, Level, Written, functions, signed_sum};
use check::term::{Constant, Fold, FoldOperator, Identifier, Relation, Term};
use itertools::Itertools;
use std::convert::Infallible;

pub(super) fn write(term: &Term) -> String {
    written(term).1
}

fn at(term: &Term, level: Level) -> String {
    written(term).at(level, [r"\left(", r"\right)"])
}

/// Names hold only letters, digits and underscores.
fn name(text: &str, style: &str) -> String {
    match text.split_once('_') {
        _ if text == "infinity" => r"\infty".into(),
        Some((stem, number)) if stem.len() == 1 && number.parse::<u32>().is_ok() => format!("{{{stem}_{{{number}}}}}"),
        _ if text.len() == 1 && text != "_" => text.into(),
        _ => format!(r"\{style}{{{}}}", text.replace('_', r"\_")),
    }
}

/// `x[1][2]` is x with the subscript 1,2.
fn indexed_name(symbol: &Identifier) -> String {
    match symbol.word_and_indices() {
        (word, indices) if indices.is_empty() => name(word, "mathit"),
        (word, indices) => format!("{{{}_{{{}}}}}", name(word, "mathit"), indices.iter().join(",")),
    }
}

fn call(function: &str, arguments: &[Term]) -> Written {
    let Some(template) = functions::template(Dialect::Latex, function, arguments.len()).filter(|text| !text.is_empty())
    else {
        return Written(
            Level::Atom,
            format!("{}({})", name(function, "operatorname"), arguments.iter().map(write).join(", ")),
        );
    };
    let argument = |place: usize, tight| {
        Ok::<_, Infallible>(at(&arguments[place], if tight { Level::Atom } else { Level::Logic }))
    };
    let Ok(text) = functions::fill(template, argument);
    let is_open = template.ends_with(|c: char| c.is_ascii_digit()) || template.contains(" is ");
    Written(
        if is_open {
            Level::Sum
        } else if template.ends_with('!') {
            Level::Power
        } else {
            Level::Atom
        },
        text,
    )
}

fn fold(Fold { operator, body, variable, from, to }: &Fold) -> Written {
    let (variable, from, to) = (name(variable.as_str(), "mathit"), write(from), write(to));
    let sign = match operator {
        FoldOperator::Sum => "sum",
        FoldOperator::Product => "prod",
        FoldOperator::All => "bigwedge",
        FoldOperator::Any => "bigvee",
        FoldOperator::Integral => {
            return Written(Level::Sum, format!(r"\int_{{{from}}}^{{{to}}} {}\,d{variable}", at(body, Level::Product)));
        }
        FoldOperator::Limit => {
            return Written(Level::Sum, format!(r"\lim_{{{variable} \to {to}}} {}", at(body, Level::Product)));
        }
        FoldOperator::Implicit => {
            let conditions = format!(r"{} = 0,\ {variable}|_{{{to} = 0}} = {from}", write(body));
            return Written(Level::Atom, format!(r"\left[{variable} : {conditions}\right]"));
        }
        FoldOperator::Root => {
            return Written(
                Level::Atom,
                format!(r"\operatorname{{root}}_{{{from} < {variable} < {to}}}({})", write(body)),
            );
        }
    };
    let body = if let Term::Fold(_) = body { write(body) } else { at(body, Level::Product) };
    Written(Level::Sum, format!(r"\{sign}_{{{variable}={from}}}^{{{to}}} {body}"))
}

fn written(term: &Term) -> Written {
    let sum = |all: &[Term]| {
        let Ok(text) = signed_sum(all, |a| Ok::<_, Infallible>(at(a, Level::Product)));
        Written(Level::Sum, text)
    };
    let connected =
        |all: &[Term], word: &str| Written(Level::Logic, all.iter().map(|a| at(a, Level::Compare)).join(word));
    match term {
        Term::Integer(value) => Written(if value.is_negative() { Level::Sum } else { Level::Atom }, value.to_string()),
        Term::Symbol(symbol) => Written(Level::Atom, indexed_name(symbol)),
        Term::Constant(Constant::Pi) => Written(Level::Atom, r"\pi".into()),
        Term::Constant(Constant::Phi) => Written(Level::Atom, r"\phi".into()),
        Term::Constant(Constant::Infinity) => Written(Level::Atom, r"\infty".into()),
        Term::Negative(_) => sum(std::slice::from_ref(term)),
        Term::Sum(all) => sum(all),
        Term::Product(all) => {
            // A number, or a fraction that could make a mixed number, needs a dot before it.
            let factor = |(place, factor): (usize, &Term)| match at(factor, Level::Product) {
                text if place == 0 => text,
                text if text.starts_with(|c: char| c.is_ascii_digit()) || text.starts_with(r"\frac") => {
                    format!(r" \cdot {text}")
                }
                text => format!(r"\,{text}"),
            };
            Written(Level::Product, all.iter().enumerate().map(factor).collect())
        }
        Term::Quotient(a, b) => Written(Level::Product, format!(r"\frac{{{}}}{{{}}}", write(a), write(b))),
        Term::Power(a, b) => Written(Level::Power, format!("{}^{{{}}}", at(a, Level::Atom), write(b))),
        Term::Mod(a, b) => Written(Level::Atom, format!(r"({} \bmod {})", at(a, Level::Power), at(b, Level::Power))),
        Term::Apply(function, arguments) => call(function.name(), arguments),
        Term::Call(function, arguments) => call(function.as_str(), arguments),
        Term::Coefficient(of) => {
            call("coefficient", &[of.series.clone(), Term::Symbol(of.variable.clone()), of.index.clone()])
        }
        Term::Fold(folded) => fold(folded),
        Term::If(..) => {
            let (mut rest, mut lines) = (term, String::new());
            while let Term::If(condition, yes, no) = rest {
                lines += &format!(r"{} & \text{{if }} {} \\ ", write(yes), write(condition));
                rest = no;
            }
            Written(
                Level::Compare,
                format!(r"\begin{{cases}} {lines}{} & \text{{otherwise}} \end{{cases}}", write(rest)),
            )
        }
        Term::Compare(a, relation, b) => {
            let sign = match relation {
                Relation::Equal => "=",
                Relation::Unequal => r"\ne",
                Relation::Less => "<",
                Relation::AtMost => r"\le",
                Relation::Greater => ">",
                Relation::AtLeast => r"\ge",
            };
            Written(Level::Compare, format!("{} {sign} {}", at(a, Level::Sum), at(b, Level::Sum)))
        }
        Term::Not(a) => Written(Level::Compare, format!(r"\neg {}", at(a, Level::Atom))),
        Term::And(all) => connected(all, r" \text{ and } "),
        Term::Or(all) => connected(all, r" \text{ or } "),
        Term::Implies(a, b) => {
            Written(Level::Logic, format!(r"{} \implies {}", at(a, Level::Compare), at(b, Level::Compare)))
        }
        _ => Written(Level::Compare, format!(r"\texttt{{\detokenize{{{term}}}}}")),
    }
}

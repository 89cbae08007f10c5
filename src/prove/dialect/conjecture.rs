//! A conjecture with all that is known of it: as a program, as displayed formulas, or as lines for the OEIS.

use super::inexact::{Inexact, PARI_SETTLE};
use super::{Dialect, exact, linear};
use algebra::exact::{Integer, Result};
use algebra::symbolic::notation::{call, symbol, when};
use check::term::{Case, Definition, Identifier, Pattern, Term, joined};
use guess::{Conjecture, GeneratingFunction, Valid, Weighting};
use itertools::Itertools;

#[derive(Clone, Copy, PartialEq)]
enum Subject {
    ClosedForm,
    Recurrence,
    Series(Weighting),
    Growth,
}

struct Fact {
    subject: Subject,
    term: Term,
    from: Option<Integer>,
}

fn facts(conjecture: &Conjecture) -> Result<Vec<Fact>> {
    let valid = |subject| move |Valid { term, from }| Fact { subject, term, from: Some(from) };
    let series =
        |GeneratingFunction { weighting, term }| Fact { subject: Subject::Series(weighting), term, from: None };
    let all = [
        conjecture.closed_form()?.map(valid(Subject::ClosedForm)),
        conjecture.recurrence()?.map(valid(Subject::Recurrence)),
        conjecture.generating_function()?.map(series),
        conjecture.growth()?.map(|term| Fact { subject: Subject::Growth, term, from: None }),
    ];
    Ok(all.into_iter().flatten().collect())
}

fn parameter(pattern: &Pattern) -> Term {
    match pattern {
        Pattern::Symbol(name) => Term::Symbol(name.clone()),
        Pattern::Integer(value) => Term::Integer(value.clone()),
    }
}

fn equation(name: &Identifier, case: &Case) -> Term {
    Term::Call(name.clone(), case.parameters.iter().map(parameter).collect()).equal_to(case.body.clone())
}

/// The special cases as tests before the general one.
fn one_body(cases: &[Case]) -> (&[Pattern], Term) {
    let (general, special) = cases.split_last().expect("a definition has a case");
    let before = |other, case: &Case| {
        let pairs =
            general.parameters.iter().zip(&case.parameters).filter(|(_, own)| matches!(own, Pattern::Integer(_)));
        when(
            Term::And(pairs.map(|(name, own)| parameter(name).equal_to(parameter(own))).collect()),
            case.body.clone(),
            other,
        )
    };
    (&general.parameters, special.iter().rev().fold(general.body.clone(), before))
}

/// The test in `b(m) = if test then m else b(m + 1)`, a search that would overflow PARI's stack as a recursion.
fn searched<'a>(name: &Identifier, parameters: &[Pattern], body: &'a Term) -> Option<&'a Term> {
    let ([m], Term::If(test, found, next)) = (parameters, body) else { return None };
    (**found == parameter(m) && **next == call(name, parameter(m) + 1)).then_some(test)
}

fn procedure(dialect: Dialect, Definition { name, cases }: &Definition, inexact: &Inexact) -> Result<String> {
    if dialect == Dialect::Surmise {
        return Ok(cases
            .iter()
            .map(|case| format!("{name}({}) = {}", joined(&case.parameters, ", "), case.body))
            .join("\n"));
    }
    let (parameters, body) = one_body(cases);
    if matches!(dialect, Dialect::Mathematica | Dialect::SymPy) {
        return exact::procedure(dialect, name, parameters, &body, searched(name, parameters, &body));
    }
    if let Some(test) = searched(name, parameters, &body).filter(|_| dialect == Dialect::Pari) {
        let m = &parameters[0];
        return Ok(format!("{name}({m}) = while(!({}), {m}++); {m};", linear::code(dialect, test, inexact)?));
    }
    let calls = body.contains(&|term| matches!(term, Term::Call(name, _) if name.as_str().len() == 1));
    let (parameters, body) = (joined(parameters, ", "), linear::code(dialect, &body, inexact)?);
    // A real value is remembered only for the precision at which it was computed.
    let key = if inexact.defines(name) { format!("{parameters}, getlocalbitprec()") } else { parameters.clone() };
    Ok(match dialect {
        Dialect::Maple => format!("{name} := proc({parameters}) option remember; {body} end proc:"),
        _ if !calls => format!("{name}({parameters}) = {body};"),
        _ => format!(
            "{name}_memo = Map();\n{name}({parameters}) = my(v_); if(!mapisdefined({name}_memo, [{key}], &v_), \
             v_ = {body}; mapput({name}_memo, [{key}], v_)); v_;"
        ),
    })
}

/// The procedures, after what the system needs to run them.
fn with_preamble(dialect: Dialect, mut lines: Vec<String>, has_real_value: bool) -> Vec<String> {
    if dialect == Dialect::Pari && lines.iter().any(|line| line.contains("settle_(")) {
        lines.insert(0, PARI_SETTLE.into());
    }
    if dialect == Dialect::Pari && has_real_value {
        lines.insert(0, r"default(realprecision, 1000); \\ For the values that are not rounded.".into());
    }
    if matches!(dialect, Dialect::Mathematica | Dialect::SymPy) {
        lines.insert(0, exact::preamble(dialect).into());
    }
    lines
}

fn comment(dialect: Dialect, text: &str) -> String {
    match dialect {
        Dialect::Pari => format!(r"\\ {text}"),
        Dialect::Mathematica => format!("(* {text} *)"),
        _ => format!("# {text}"),
    }
}

/// What is a function becomes one. An equation or an infinite product stays a comment.
fn program(dialect: Dialect, conjecture: &Conjecture) -> Result<Vec<String>> {
    let definitions = conjecture.program().definitions;
    let inexact = Inexact::among(&definitions);
    let mut lines: Vec<_> =
        definitions.iter().map(|definition| procedure(dialect, definition, &inexact)).try_collect()?;
    let mut has_real_value = inexact.defines(&Identifier::fixed("a"));
    for Fact { subject, term, from } in facts(conjecture)? {
        let (label, name, variable) = match subject {
            Subject::ClosedForm => ("Closed form", "a_closed", "n"),
            Subject::Recurrence => ("Recurrence", "", "n"),
            Subject::Series(Weighting::Ordinary) => ("Generating function", "a_gf", "x"),
            Subject::Series(Weighting::Exponential) => ("Exponential generating function", "a_egf", "x"),
            Subject::Growth => ("Growth, up to a constant factor", "a_growth", "n"),
        };
        let label = format!("{label}{}:", from.map(|from| format!(", for n >= {from}")).unwrap_or_default());
        if term.is_statement() || term.free_symbols().contains(&Identifier::infinity()) {
            lines.push(comment(dialect, &format!("{label} {}", dialect.write(&term)?)));
        } else {
            has_real_value |= subject == Subject::ClosedForm && inexact.includes(&term);
            let cases = vec![Case { parameters: vec![Pattern::Symbol(Identifier::fixed(variable))], body: term }];
            let definition = Definition { name: Identifier::fixed(name), cases };
            lines.extend([comment(dialect, &label), procedure(dialect, &definition, &inexact)?]);
        }
    }
    let heading = comment(dialect, &format!("Conjectured, not proved: it {}.", conjecture.support()));
    Ok(std::iter::once(heading).chain(with_preamble(dialect, lines, has_real_value)).collect())
}

/// One line for each definition and each fact that is not among them.
fn formulas(dialect: Dialect, conjecture: &Conjecture) -> Result<Vec<String>> {
    let is_latex = dialect == Dialect::Latex;
    let pick = |latex: &'static str, oeis: &'static str| if is_latex { latex } else { oeis };
    let (mut lines, mut stated) = (Vec::new(), Vec::new());
    for Definition { name, cases } in &conjecture.program().definitions {
        let equations =
            cases.iter().rev().take(1).chain(&cases[..cases.len() - 1]).map(|case| equation(name, case)).collect_vec();
        let side = |equation: &Term| {
            Ok(equation.children().iter().map(|side| dialect.write(side)).collect::<Result<Vec<_>>>()?.join(" = "))
        };
        lines.push(equations.iter().map(side).collect::<Result<Vec<_>>>()?.join(pick(r", \quad ", ", ")));
        stated.extend(equations);
    }
    for Fact { subject, term, from } in facts(conjecture)? {
        let term = if subject == Subject::ClosedForm {
            call(&Identifier::fixed("a"), symbol("n")).equal_to(term)
        } else {
            term
        };
        let (text, range) = (
            dialect.write(&term)?,
            from.map(|from| format!("{}{from}", pick(r" \quad \text{for } n \ge ", " for n >= "))),
        );
        let line = match (subject, term.is_statement()) {
            _ if stated.contains(&term) => continue,
            (Subject::Series(Weighting::Ordinary), false) => {
                format!("{}{text}", pick(r"\sum_n a(n)\,x^n = ", "G.f.: "))
            }
            (Subject::Series(Weighting::Exponential), false) => {
                format!("{}{text}", pick(r"\sum_n a(n)\,\frac{x^n}{n!} = ", "E.g.f.: "))
            }
            (Subject::Series(Weighting::Ordinary), true) => {
                format!("{}{text}", pick(r"A(x) = \sum_n a(n)\,x^n, \quad ", "G.f. A(x) satisfies: "))
            }
            (Subject::Series(Weighting::Exponential), true) => {
                format!("{}{text}", pick(r"A(x) = \sum_n a(n)\,\frac{x^n}{n!}, \quad ", "E.g.f. A(x) satisfies: "))
            }
            (Subject::Growth, _) => {
                let bound = dialect.write(&(symbol("C") * term))?;
                format!("a(n) {} {bound}{}", pick(r"\sim", "~"), pick("", " for a constant C"))
            }
            _ => text + &range.unwrap_or_default(),
        };
        lines.push(line);
    }
    Ok(lines)
}

/// Each form says that it is a conjecture.
pub fn conjecture(dialect: Dialect, conjecture: &Conjecture) -> Result<String> {
    Ok(match dialect {
        Dialect::Latex => {
            let body = formulas(dialect, conjecture)?.join(" \\\\\n  ");
            format!(
                "% It {}.\nWe conjecture that\n\\begin{{gather*}}\n  {body}.\n\\end{{gather*}}",
                conjecture.support()
            )
        }
        Dialect::Oeis => format!("Conjectures: (Start)\n{}. (End)", formulas(dialect, conjecture)?.join(".\n")),
        _ => program(dialect, conjecture)?.join("\n"),
    })
}

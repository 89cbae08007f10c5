//! Guessing, and conjectures as values.

use super::{Builtin, Call, FromValue, terms};
use crate::AsNative;
use crate::Native;
use crate::identities::Proved;
use crate::native::prints_as_itself;
use algebra::exact::polynomial::Polynomial;
use algebra::exact::univariate::Univariate;
use algebra::exact::{Integer, periodic};
use algebra::symbolic::evaluate::evaluated;
use algebra::symbolic::{Atom, Scalar};
use check::term::{Definition, Identifier, Term};
use guess::{Conjecture, Program, Sequence, Weighting, guess, quasi_polynomial};
use lang::error::{Result, fail};
use lang::object::Object;
use lang::value::{Items, Value};
use prove::Verdict;
use prove::dialect::{self, Dialect};
use prove::proof::Markup;

pub const BUILTINS: &[Builtin] = &[
    Builtin::new(
        "guess(terms, offset = 0)",
        "The best conjecture for the terms, or `none`. Call it at any index, and hold it against a definition with `prove(c(n) == a(n))`. It has the fields `status`, `kind`, `formula`, `spare`, `evidence` in bits, and `offset`; `closed_form`, `recurrence`, `generating_function`, `exponential_generating_function` and `growth`, each `none` if unknown; and `degree`, `period`, `preperiod` or `order` where they apply. For a list of games it finds a period, a saltus or options that are linear in n.",
        ["guess([0, 1, 1, 2, 3, 5, 8, 13])(100)", "354224848179261915075"],
        |_, call| Ok(conjectures(call)?.next().into()),
    ),
    Builtin::new("guesses(terms, offset = 0)", "All the different conjectures, best first.", ["len(guesses([1, 4, 9, 16, 25, 36]))", "1"], |_, call| Value::list(conjectures(call)?)),
    Builtin::new(
        "export(result, format)",
        "A conjecture as text for \"surmise\", \"latex\", \"pari\", \"maple\", \"mathematica\", \"sympy\" or \"oeis\", or a verdict as a short proof in \"markdown\" or \"latex\".",
        ["len(export(guess([1, 3, 9, 27, 81, 243]), \"oeis\")) > 0", "true"],
        |_, call| {
            let derived = call.values[0].as_native::<Proved>().map(|proved| &proved.derived.verdict);
            if let Some(verdict) = call.values[0].as_native::<Verdict>().or(derived) {
                let markup = Markup::parse(&call.get::<String>(1)?).or_else(fail).map_err(|error| call.blame(1, error))?;
                return Ok(markup.write(verdict)?.into());
            }
            let format = Dialect::parse(&call.get::<String>(1)?).or_else(fail).map_err(|error| call.blame(1, error))?;
            Ok(dialect::conjecture(format, call.native(0, "a conjecture or a verdict")?)?.into())
        },
    ),
    Builtin::new(
        "fit_polynomial(terms, n, offset = 0)",
        "The polynomial in n that gives the terms with at least one to spare, or `none`.",
        ["fit_polynomial([0, 1, 3, 6], n)", "n*(n + 1)/2"],
        |_, call| quasi_polynomial::with_period(&sequence(call)?, 1)?.map_or(Ok(Value::None), |found| at(&found.parts()[0], &call.get(1)?)),
    )
    .declaring(1),
    Builtin::new(
        "fit_quasi_polynomial(terms, n, period = none, offset = 0)",
        "A polynomial for each residue class, each with a term to spare, or `none`. The list starts with the class of the first term. Without a period it takes the least that fits.",
        ["fit_quasi_polynomial([0, 1, 2, 1, 4, 1], n)", "[n, 1]"],
        |_, call| {
            let (data, n) = (sequence(call)?, call.get(1)?);
            let period = call.keyword::<super::arguments::Positive>("period")?.map(|period| period.0);
            let found = period.map_or_else(|| quasi_polynomial::with_least_period(&data), |period| quasi_polynomial::with_period(&data, period))?;
            let Some(found) = found else { return Ok(Value::None) };
            Items::collect((0..period.unwrap_or(found.period())).map(|place| at(found.part_at(&data.index(place)), &n))).map(Items::into_list)
        },
    )
    .declaring(1),
    Builtin::new(
        "find_period(values)",
        "`[start, cycle]` if the list ends by repeating the cycle at least twice, over a third of its length or more, and else `none`. The values need not be numbers.",
        ["find_period([5, 9, 1, 2, 1, 2, 1])", "[[5, 9], [1, 2]]"],
        |_, call| {
            let values = call.get::<Vec<Value>>(0)?;
            let Some(found) = periodic::find(&values) else { return Ok(Value::None) };
            Value::list([Value::list(&values[..found.preperiod])?, Value::list(&values[found.preperiod..found.length()])?])
        },
    ),
];

fn sequence(call: &Call) -> Result<Sequence> {
    terms::sequence(call, 0)
}

fn conjectures(call: &Call) -> Result<impl Iterator<Item = Value>> {
    let of_numbers = || {
        let data = sequence(call)?;
        Ok(guess(&data.terms, data.offset)?.into_iter().map(Native::value).collect())
    };
    super::partizan::guess_family(call).unwrap_or_else(of_numbers).map(Vec::into_iter)
}

fn at(polynomial: &Univariate, n: &Identifier) -> Result<Value> {
    Ok(Scalar::from_polynomial(Polynomial::from_univariate(Atom::Symbol(n.clone()), polynomial))?.into())
}

/// The value of a formula that the engine wrote.
pub(super) fn formula(term: &Term) -> Result<Value> {
    Ok(evaluated(term, Vec::new())?.into())
}

/// An equation, or a formula that is no value of the language, is given as text.
fn formula_or_text(term: Option<Term>) -> Value {
    term.map(|term| formula(&term).unwrap_or_else(|_| term.to_string().into())).into()
}

prints_as_itself!(Conjecture);

impl Object for Native<Conjecture> {
    fn type_name(&self) -> &'static str {
        "a conjecture"
    }

    fn field_names(&self) -> Vec<&'static str> {
        let figures = self.form().figures().into_iter().map(|(name, _)| name);
        let forms = ["closed_form", "recurrence", "generating_function", "exponential_generating_function", "growth"];
        ["status", "kind", "formula", "spare", "evidence", "offset"].into_iter().chain(forms).chain(figures).collect()
    }

    fn field(&self, name: &str) -> Result<Option<Value>> {
        let series = |weighting| -> Result<Value> {
            Ok(formula_or_text(
                self.generating_function()?.filter(|found| found.weighting == weighting).map(|found| found.term),
            ))
        };
        Ok(Some(match name {
            "status" => "conjectured".into(),
            "kind" => self.form().kind().into(),
            "formula" => self.formula().into(),
            "evidence" => Scalar::from(self.evidence()).into(),
            "spare" => self.spare().into(),
            "offset" => self.data().offset.clone().into(),
            "closed_form" => match formula_or_text(
                self.closed_form()?.filter(|found| found.from <= self.data().offset).map(|found| found.term),
            ) {
                Value::Scalar(formula) => formula.neat()?.into(),
                other => other,
            },
            "recurrence" => self.recurrence()?.map(|found| format!("{} for n >= {}", found.term, found.from)).into(),
            "generating_function" => series(Weighting::Ordinary)?,
            "exponential_generating_function" => series(Weighting::Exponential)?,
            "growth" => formula_or_text(self.growth()?),
            _ => {
                return Ok(self
                    .form()
                    .figures()
                    .into_iter()
                    .find(|(known, _)| *known == name)
                    .map(|(_, figure)| figure.into()));
            }
        }))
    }

    fn call(&self, arguments: &[Value]) -> Result<Option<Value>> {
        let [index] = arguments else { return fail("a conjecture takes one index") };
        if let Value::Scalar(index) = index
            && !index.is_constant()
            && let Some(closed) = self.closed_form()?.filter(|found| found.from <= self.data().offset)
        {
            return Ok(Some(
                Scalar::from_value(&formula(&closed.term)?)?.at(&Identifier::fixed("n"), index.clone())?.neat()?.into(),
            ));
        }
        Ok(Some(self.term(&Integer::from_value(index)?)?.into()))
    }

    fn definitions(&self, name: &Identifier, taken: Vec<Identifier>) -> Option<Vec<Definition>> {
        Some(Program::of(self.form(), name, taken).definitions)
    }

    fn prove(&self) -> Result<Option<Verdict>> {
        let (formula, count) = (self.formula().replace('\n', "\n  "), self.data().terms.len());
        Ok(Some(Verdict::conjectured(format!(
            "{formula}\n  it fits {count} terms, but terms alone prove nothing: state it against their definition"
        ))))
    }
}

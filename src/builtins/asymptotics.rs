//! Limits and asymptotic expansions.

use super::identities::quoted_expression;
use super::{AsNative, Builtin, Call, EvaluateAs, FromValue, Native, Written};
use crate::arguments::Positive;
use algebra::exact::limits::OPERATOR_ORDER;
use algebra::exact::traits::*;
use algebra::exact::univariate::Univariate;
use algebra::exact::{Error, Rational, invalid};
use algebra::symbolic::Scalar;
use algebra::symbolic::asymptotic::recurrence::Recurrence;
use algebra::symbolic::asymptotic::{Asymptotics, Constant, Contribution, Limit};
use algebra::symbolic::notation::call as call_of;
use check::term::{Fold, FoldOperator, Function, Identifier, Term, Theorem};
use guess::Conjecture;
use guess::identify::{Interval, identify};
use lang::Interpreter;
use lang::error::{Result, fail, fail_at, undecided};
use lang::function::Env;
use lang::infinity::{Infinity, NegativeInfinity};
use lang::object::Object;
use lang::quote::Quoter;
use lang::syntax::{Expr, Kind, Name};
use lang::value::Value;
use prove::holonomic::recurrence::Subject;
use std::fmt::{self, Display};

/// An enclosed constant is shown with so many digits, and named from so many bits.
const SHOWN_DIGITS: u64 = 20;
const NAMING_BITS: u64 = 200;

pub const BUILTINS: &[Builtin] = &[
    Builtin::on_syntax(
        "limit(e, x = a, side?)",
        "The limit of e, which may be `infinity` or `-infinity`, or `none` if there is none. The point may be infinite too. At a finite point it comes from each side on which e is defined, or from the side \"left\" or \"right\". At `infinity`, e may be a sequence with factorials, sums or a recursion.",
        ["[limit((1 + 1/n)^n, n = infinity), limit(sin(x)/x, x = 0), limit(1/x, x = 0)]", "[exp(1), 1, none]"],
        limit,
    )
    .scoped(lang::primitive::Scoping::Capturing)
    .quoted(quote_limit),
    Builtin::on_syntax(
        "asymptotics(e, n?, terms = 1)",
        "The growth of a sequence in n, or of a conjecture, with so many terms of its expansion. It is constant*factor*base^n*n^exponent*(1 + ...), and has those four fields, and `formula`, `estimate`, `name` and `status`. Where several bases have the same size, each field is a list.",
        ["asymptotics(binomial(2*n, n), n, terms = 2)", "1/sqrt(pi)*4^n*n^(-1/2)*(1 - 1/(8*n) + O(1/n^2))"],
        asymptotics,
    ),
    Builtin::new(
        "growth_constant(coefficients, from, terms, base)",
        "The constant C in a(n) ~ C*base^n*n^exponent, to any precision, as `asymptotics` writes it. The recurrence has these polynomials, each from its constant coefficient up, as the coefficients of a(n), a(n + 1), ..., and the terms start with a(from).",
        ["decimal(growth_constant([[-2, -4], [1, 1]], 0, [1], 4), 10)", "0.5641895835..."],
        |_, call| Ok(given_recurrence(call)?.growth_constant(&call.get(3)?)?.into()),
    ),
    Builtin::new(
        "solution_sum(coefficients, from, terms)",
        "The sum of a(n) over n >= from, to any precision, as `sum` writes it for a P-recursive term. The arguments are those of `growth_constant`.",
        ["solution_sum([[-1], [-10], [100]], 0, [0, 1/10])", "10/89"],
        |_, call| Ok(given_recurrence(call)?.sum(&Identifier::fixed("n"))?.into()),
    ),
];

fn given_recurrence(call: &Call) -> Result<Recurrence> {
    let (coefficients, from, terms) =
        (call.get::<Vec<Vec<Rational>>>(0)?, call.get::<u64>(1)?, call.get::<Vec<Rational>>(2)?);
    let coefficients: Vec<_> = coefficients.into_iter().map(Univariate::new).collect();
    OPERATOR_ORDER.admit(coefficients.iter().map(Univariate::length).fold(coefficients.len(), usize::max))?;
    let term = |index: u64| {
        terms.get((index - from) as usize).cloned().map_or_else(|| invalid("too few first terms are given"), Ok)
    };
    let recurrence = Recurrence::new(coefficients, from, term)?;
    if recurrence.from() == from {
        Ok(recurrence)
    } else {
        fail("the last coefficient is 0 at an index from `from` on")
    }
}

fn point<'a>(call: &Written<'a>) -> Result<(&'a Name, &'a Expr)> {
    match call.named[..] {
        [(name, point)] => Ok((name, point)),
        _ => fail("`limit` needs one point, as in `x = 0` or `n = infinity`"),
    }
}

/// Whether it is outside a method, or has a call that needs a number for the symbol.
fn may_be_quoted(error: &lang::error::Error) -> bool {
    !matches!(error.engine(), Some(Error::Stopped(_) | Error::Undefined(_)))
}

/// The value in a variable that stands for numbers, so that `gcd(n, 6)` is not taken for one of polynomials.
fn general_value(it: &mut Interpreter, expr: &Expr, variable: &Identifier, env: &Env) -> Result<Value> {
    let (value, _) = it.with_index(variable, |it| it.evaluate(expr, env));
    // What is no arithmetic, such as a derivative, is meant to read the form of its argument.
    if value.is_err() && !quoted_expression(it, expr, &[], env).is_ok_and(|theorem| !theorem.is_analytic()) {
        it.evaluate(expr, env)
    } else {
        value
    }
}

/// The expression as a term, if it has a part that may obey a recurrence.
fn quoted_sequence(it: &mut Interpreter, expr: &Expr, env: &Env) -> Option<Theorem> {
    let is_sequence = |term: &Term| matches!(term, Term::Call(..) | Term::Fold(_) | Term::Coefficient(_));
    quoted_expression(it, expr, &[], env).ok().filter(|theorem| theorem.statement.contains(&is_sequence))
}

fn limit(it: &mut Interpreter, call: &Written) -> Result<Value> {
    let ((name, place), mut env) = (point(call)?, call.env.clone());
    it.declare_name(name, place, &mut env);
    let x = Identifier::from_value(&it.value_of(name, place.span, &env))?;
    let symbol = Scalar::symbol(x.clone());
    let point = it.evaluate_signed_bound(place, call.env)?;
    let sides: &[i64] =
        match call.plain.get(1).map(|side| it.evaluate_as::<String>(side, call.env)).transpose()?.as_deref() {
            None => &[-1, 1],
            Some("left") => &[-1],
            Some("right") => &[1],
            Some(_) => return fail_at(call.plain[1].span, "the side is \"left\" or \"right\""),
        };
    let formula = general_value(it, call.plain[0], &x, &env).and_then(|value| value.scalar());
    formula.iter().try_for_each(|formula| it.require_free_of_indices("`limit`", &[formula.clone().into()]))?;
    let found = if point.as_symbol() == Some(&Identifier::infinity()) {
        match formula.and_then(|formula| Ok(Limit::at_infinity(&formula.as_stated()?, &x)?)) {
            Err(error) if may_be_quoted(&error) => {
                let theorem =
                    quoted_sequence(it, call.plain[0], &env).filter(prove::asymptotics::is_sequence).ok_or(error)?;
                let (limit, proofs) = prove::asymptotics::limit(&theorem, &x)?;
                proofs.into_iter().for_each(|proof| _ = it.record(proof));
                limit
            }
            found => found?,
        }
    } else if point.mentions(&Identifier::infinity()) {
        Limit::at_infinity(&formula?.as_stated()?.at(&x, symbol.negative())?, &x)?
    } else if point.mentions(&x) {
        return fail_at(place.span, format!("the point cannot depend on {x}"));
    } else {
        Limit::at_point(&formula?.as_stated()?, &x, &point, sides)?
    };
    Ok(match found {
        Limit::Finite(value) => value.into(),
        Limit::Infinite(sign) if sign.is_gt() => Value::object(Infinity),
        Limit::Infinite(_) => Value::object(NegativeInfinity),
        Limit::Missing => Value::None,
    })
}

fn quote_limit(quoter: &mut Quoter, call: &Written) -> Result<Term> {
    let (name, place) = point(call)?;
    if call.plain.len() > 1
        || quoter.bound(place, call.env).is_ok_and(|point| point.is_some())
        || matches!(place.kind, Kind::Negative(_))
    {
        return undecided("in a statement, a limit is that of a sequence, as its index tends to `infinity`");
    }
    let (mut symbols, body) =
        quoter.binding(&[name], &[call.plain[0]], call.env, |quoter, env| quoter.term(call.plain[0], env))?;
    // With these the limit through the integers might not be that through the real numbers.
    let is_stepped = |term: &Term| {
        matches!(
            term,
            Term::Apply(Function::Floor | Function::Ceil | Function::Round, _) | Term::Mod(..) | Term::If(..)
        )
    };
    if body.contains(&is_stepped) {
        return undecided("in a statement, a limit may have floors, remainders and `if` only inside a definition");
    }
    let (variable, to) = (symbols.remove(0), Term::Constant(check::term::Constant::Infinity));
    Ok(Term::Fold(Box::new(Fold { operator: FoldOperator::Limit, body, variable, from: 0.into(), to })))
}

/// An expansion, and what it rests on.
pub struct Growth {
    expansion: Asymptotics,
    is_conjectured: bool,
    has_recurrence: bool,
}

fn asymptotics(it: &mut Interpreter, call: &Written) -> Result<Value> {
    let terms = match call.named[..] {
        [] => 1,
        [(name, count)] if *name.text == *"terms" => it.evaluate_as::<Positive>(count, call.env)?.0,
        _ => return fail("the one keyword of `asymptotics` is `terms`"),
    };
    let mut env = call.env.clone();
    call.plain.get(1).inspect(|n| it.declare(n, &mut env));
    let n = call.plain.get(1).map_or(Ok(Identifier::fixed("n")), |n| it.evaluate_as(n, &env))?;
    let value = match call.plain.len() {
        1 => it.evaluate(call.plain[0], &env),
        _ => general_value(it, call.plain[0], &n, &env),
    };
    let is_conjectured = value.as_ref().is_ok_and(|value| value.as_native::<Conjecture>().is_some());
    let subject = match value {
        Ok(Value::Object(conjecture)) if is_conjectured => {
            let name = Identifier::fresh("a", |name| *name == n);
            let definitions = conjecture.definitions(&name, vec![n.clone()]).unwrap_or_default();
            let theorem =
                Theorem { definitions, conditions: Vec::new(), statement: call_of(&name, Term::Symbol(n.clone())) };
            if theorem.flaw().is_some() {
                return undecided("the growth of a conjecture of this kind is not known");
            }
            Subject::new(theorem, n)
        }
        _ if call.plain.len() < 2 => {
            return fail("name the variable, as in `asymptotics(n!, n)`, or give a conjecture");
        }
        value => match value.and_then(|value| Ok(Asymptotics::of_formula(&value.scalar()?.as_stated()?, &n, terms)?)) {
            Ok(expansion) => return Ok(Native::value(Growth { expansion, is_conjectured, has_recurrence: false })),
            Err(error) if may_be_quoted(&error) => {
                Subject::new(quoted_sequence(it, call.plain[0], &env).ok_or(error)?, n)
            }
            Err(error) => return Err(error),
        },
    };
    let (expansion, proof) = prove::asymptotics::expansion(&subject, terms)?;
    let has_recurrence = proof.map(|proof| it.record(proof)).is_some();
    Ok(Native::value(Growth { expansion, is_conjectured, has_recurrence }))
}

/// The digits on which two estimates agree, less one, and an interval that holds the number if those are right.
fn agreement([fine, coarse]: &[Rational; 2]) -> algebra::exact::Result<(String, Interval)> {
    let gap = (fine - coarse).abs().max(fine.abs() >> 80_u32);
    let count = ((fine / &gap).abs().floor().significant_bits() * 3 / 10).saturating_sub(1).clamp(1, SHOWN_DIGITS);
    let digits = Scalar::from(fine + fine / (fine / &gap).abs()).digits(count)?.to_string().replace("...", "");
    Ok((digits, Interval { low: fine - &gap, high: fine + gap }))
}

impl Growth {
    fn field_of(&self, part: &Contribution, name: &str) -> Result<Option<Value>> {
        let n = &self.expansion.n;
        Ok(Some(match (name, &part.constant) {
            ("base", _) => part.base.clone().into(),
            ("exponent", _) => part.exponent.clone().into(),
            ("factor", _) => part.factor(n)?.into(),
            ("constant", Constant::Exact(c) | Constant::Enclosed(c)) | ("name", Constant::Exact(c)) => c.clone().into(),
            ("estimate", Constant::Estimated(both)) => agreement(both)?.0.into(),
            ("name", Constant::Estimated(both)) => identify(&agreement(both)?.1)?.into(),
            ("name", Constant::Enclosed(c)) if !c.has_complex_atoms() => {
                identify(&Interval::around(c, NAMING_BITS)?)?.into()
            }
            ("constant" | "estimate" | "name", _) => Value::None,
            ("status", constant) => {
                let word = match constant {
                    Constant::Exact(_) => "exact",
                    Constant::Enclosed(_) => "enclosed",
                    Constant::Estimated(_) => "estimated",
                };
                // That the sequence is one of the largest solutions is known only as well as the constant.
                let shape = if let Constant::Estimated(_) = constant { word } else { "exact" };
                let recurrence =
                    self.has_recurrence.then_some(if self.is_conjectured { "conjectured" } else { "proved" });
                let entries =
                    [("base", shape), ("exponent", shape), ("constant", word)].map(|(name, word)| (name, word.into()));
                Value::record(entries.into_iter().chain([("recurrence", recurrence.into())]))?
            }
            _ => return Ok(None),
        }))
    }

    fn written(&self) -> algebra::exact::Result<String> {
        let (Asymptotics { n, contributions }, mut notes, mut terms) = (&self.expansion, String::new(), Vec::new());
        let mut names = vec![n.clone()];
        for part in contributions {
            let name = Identifier::fresh("C", |name| names.contains(name));
            let constant = match &part.constant {
                Constant::Exact(c) => c.to_term(),
                Constant::Enclosed(c) if c.has_complex_atoms() => {
                    let digits = |x: Scalar| {
                        x.enclosure(128)?
                            .sign()
                            .map_or(Ok("about 0".into()), |_| x.digits(SHOWN_DIGITS).map(|it| it.to_string()))
                    };
                    let [real, imaginary]: [algebra::exact::Result<String>; 2] =
                        [digits(c.real_part()?), digits(c.imaginary_part()?)];
                    notes +=
                        &format!("\n  where {name} has the real part {} and the imaginary part {}", real?, imaginary?);
                    Term::Symbol(name.clone())
                }
                Constant::Enclosed(c) => {
                    notes += &format!("\n  where {name} = {}", rounded_or_certain(c)?);
                    Term::Symbol(name.clone())
                }
                Constant::Estimated(both) => {
                    notes += &format!("\n  where {name} is estimated as {}", agreement(both)?.0);
                    Term::Symbol(name.clone())
                }
            };
            names.push(name);
            terms.push(part.to_term(constant, n)?);
        }
        Ok(format!(
            "{}{notes}{}",
            Term::sum_of(terms),
            if self.is_conjectured { "\n  if the conjecture holds" } else { "" }
        ))
    }
}

/// The certain digits, or for a number that may be a short decimal, how near it is to that.
fn rounded_or_certain(c: &Scalar) -> algebra::exact::Result<String> {
    match c.digits(SHOWN_DIGITS) {
        Err(Error::Undecided(_)) => {
            let nearest = c.enclosure(128)?.middle()?;
            let near = Scalar::from(&nearest * (Rational::ONE + (Rational::ONE >> 100_u32))).digits(SHOWN_DIGITS)?;
            Ok(format!("{}, to within the last digit", near.to_string().replace("...", "")))
        }
        digits => Ok(digits?.to_string()),
    }
}

impl Display for Native<Growth> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.written().unwrap_or_else(|error| format!("an expansion that cannot be written: {error}")))
    }
}

impl Object for Native<Growth> {
    fn type_name(&self) -> &'static str {
        "an asymptotic expansion"
    }

    fn field_names(&self) -> Vec<&'static str> {
        vec!["base", "exponent", "factor", "constant", "estimate", "name", "status", "formula"]
    }

    fn field(&self, name: &str) -> Result<Option<Value>> {
        if name == "formula" {
            return Ok(Some(self.expansion.formula(None)?.into()));
        }
        match &self.expansion.contributions[..] {
            [only] => self.field_of(only, name),
            all => all
                .iter()
                .map(|part| self.field_of(part, name))
                .collect::<Result<Option<Vec<_>>>>()?
                .map(Value::list)
                .transpose(),
        }
    }
}

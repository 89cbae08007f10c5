//! `prove`, statements, and verdicts as values.

use super::{Builtin, Written, counts, digit_maps, elections, impartial, life, misere, partizan, strategic};
use crate::claim_fields::ClaimFields;
use crate::native::{AsNative, prints_as_itself};
use crate::{FromValue, Native};
use algebra::exact::Error;
use algebra::symbolic::evaluate::integer;
use check::certificate::Certificate;
use check::term::{Identifier, Quantifier, Term, Theorem};
use lang::Interpreter;
use lang::error::expected;
use lang::error::{Result, fail};
use lang::function::{Body, Env};
use lang::object::Object;
use lang::quote::{Quoter, divisibility};
use lang::symbols::variable_names;
use lang::syntax::{Argument, Expr, Kind, Statement};
use lang::truth::Truth;
use lang::value::Value;
use prove::automatic::prove_with_games;
use prove::{Hints, Verdict, notes, prove_with, remainders};

pub const BUILTINS: &[Builtin] = &[
    Builtin::on_syntax(
        "prove(statement, conditions..., using = [], induction = none, numeration = none)",
        "The verdict on a statement or a conjecture. Free variables range over the non-negative integers that meet the conditions, so a sequence that starts at 1 needs the condition `n >= 1`. It has `status`, `claim`, `counterexample`, `reason` and `certificate`, and the fields of the conjecture. A refuted identity has `holds_from` if it is proved from some index on, and a `note` says if no values meet the conditions. `using` lists earlier verdicts as lemmas, and `induction` names the variable on which to try it first. `numeration` names the system in which automata read the statement.",
        ["prove((n^2 - 1)/(n - 1) == n + 1, n >= 2)", "proved: (n^2 - 1)/(n - 1) == n + 1 for all integers n >= 0 with n >= 2"],
        |it, call| {
            let others = call.arguments.iter().filter(|argument| !std::ptr::eq(&argument.value, call.plain[0]));
            verdict(it, call.plain[0], others, call.env).map(Native::value)
        },
    )
    .or_on_values(|it, call| verdict_on_value(it, &call.values[0], call.values.len() > 1, &Hints::default()).map(Native::value)),
    Builtin::on_syntax(
        "forall(variables, statement)",
        "The statement that something holds for all non-negative integer values of a variable, or of a list of them.",
        ["prove(forall(n, (n + 1)^2 == n^2 + 2*n + 1)).status", "proved"],
        |it, call| statement(it, Quantifier::Forall, call),
    )
    .predicate(|quoter, call| quantified(quoter, Quantifier::Forall, call)),
    Builtin::on_syntax(
        "exists(variables, statement)",
        "The statement that something holds for some non-negative integer values of a variable, or of a list of them.",
        ["exists(k, n == 2*k)", "exists(k, n == 2*k)"],
        |it, call| statement(it, Quantifier::Exists, call),
    )
    .predicate(|quoter, call| quantified(quoter, Quantifier::Exists, call)),
];

fn quantified(quoter: &mut Quoter, quantifier: Quantifier, call: &Written) -> Result<Term> {
    let (names, body) = (variable_names(call.plain[0])?, call.plain[1]);
    let (variables, body) = quoter.binding(&names, &[body], call.env, |quoter, env| quoter.term(body, env))?;
    Ok(Term::Quantified(quantifier, variables, Box::new(body)))
}

fn statement(it: &mut Interpreter, quantifier: Quantifier, call: &Written) -> Result<Value> {
    let mut quoter = Quoter::new(it);
    let term = quantified(&mut quoter, quantifier, call)?;
    quoter.theorem(term, Vec::new()).map(Value::object)
}

/// Whether the expression is to be quoted. Anything else is evaluated and should give a conjecture.
fn is_statement(it: &Interpreter, expr: &Expr, env: &Env, open: &mut Vec<u64>) -> bool {
    match &expr.kind {
        Kind::Compare(..)
        | Kind::Congruence(..)
        | Kind::Not(_)
        | Kind::And(_)
        | Kind::Or(_)
        | Kind::Implies(_)
        | Kind::Iff(_)
        | Kind::Literal(Value::Boolean(_)) => true,
        Kind::Name(name) => it.value_of(name, expr.span, env).as_object::<Theorem>().is_some(),
        Kind::Where(_, pair) => is_statement(it, &pair[0], env, open),
        Kind::Block(block) => {
            let mut gives_one = false;
            block.visit(&mut |statement| {
                if let Statement::Return(value) | Statement::Show(value) = statement {
                    gives_one |= is_statement(it, value, env, open);
                }
            });
            gives_one
        }
        Kind::If(parts) => parts[1..].iter().any(|branch| is_statement(it, branch, env, open)),
        Kind::Index(_) | Kind::Field(..) => holds_statement(it, expr.children()[0], env, open),
        Kind::Call(callee, _) if let Kind::Lambda(lambda) = &callee.kind => is_statement(it, &lambda.body, env, open),
        Kind::List(all) => all.iter().any(|entry| holds_statement(it, entry, env, open)),
        Kind::Call(callee, fields)
            if it.builtin_named(callee, env).is_some_and(|builtin| builtin.name() == "record") =>
        {
            fields.iter().any(|field| holds_statement(it, &field.value, env, open))
        }
        Kind::Call(callee, _) => match callee.as_name().and_then(|name| it.callee(name, callee.span, env)) {
            Some(Value::Function(function)) if !open.contains(&function.id) && open.len() < 1000 => {
                open.push(function.id);
                match &function.body {
                    Body::Builtin(declared) => declared.is_predicate(),
                    Body::Lambda(lambda, env) => is_statement(it, &lambda.body, env, open),
                    Body::Cases(_, cases) => cases.iter().any(|case| is_statement(it, &case.body, &case.env, open)),
                }
            }
            _ => false,
        },
        _ => false,
    }
}

/// A name may hold statements, but those are values already.
fn holds_statement(it: &Interpreter, expr: &Expr, env: &Env, open: &mut Vec<u64>) -> bool {
    expr.as_name().is_none() && is_statement(it, expr, env, open)
}

/// The certificate of a verdict that is given as a lemma.
fn lemma(value: &Value) -> Result<Certificate> {
    let Some(verdict) = value.as_native::<Verdict>() else { return expected("a verdict of `prove`", value) };
    match verdict.certificate().filter(|_| verdict.is_proved()) {
        Some(certificate) if certificate.theorem().is_some() => Ok(certificate.clone()),
        Some(_) => fail("a lemma must be a statement about numbers"),
        None => fail(format!("a lemma must be proved, but this one is {}", verdict.status())),
    }
}

/// Reads `using = ...`, `induction = ...` or `numeration = ...`.
fn read_hint(it: &mut Interpreter, name: &str, value: &Expr, env: &Env, hints: &mut Hints) -> Result<()> {
    match name {
        "using" => {
            let given = it.evaluate(value, env)?;
            let verdicts =
                if given.as_native::<Verdict>().is_some() { vec![given] } else { Vec::<Value>::from_value(&given)? };
            hints.using = verdicts.iter().map(lemma).collect::<Result<_>>()?;
        }
        "induction" if matches!(value.kind, Kind::Literal(Value::None)) => {}
        "induction" => match value.as_name().and_then(|name| Identifier::new(&name.text)) {
            None => return fail("`induction =` takes the name of a variable"),
            variable => hints.induction = variable,
        },
        "numeration" => hints.numeration = crate::automatic::numeration(&it.evaluate(value, env)?)?,
        _ => return fail(format!("`{name} =` does not fit `prove`; to compare, write `==`")),
    }
    Ok(())
}

/// The other arguments are conditions and hints.
pub fn verdict<'e>(
    it: &mut Interpreter,
    claim: &Expr,
    others: impl IntoIterator<Item = &'e Argument>,
    env: &Env,
) -> Result<Verdict> {
    let (mut conditions, mut hints) = (Vec::new(), Hints::default());
    for Argument { name, value, .. } in others {
        match name {
            Some(name) => read_hint(it, &name.text, value, env, &mut hints).map_err(|error| error.at(value.span))?,
            None => conditions.push(value),
        }
    }
    let attempt = |it: &mut Interpreter| {
        if !is_statement(it, claim, env, &mut Vec::new()) {
            let value = it.evaluate(claim, env)?;
            return verdict_on_value(it, &value, !conditions.is_empty(), &hints).map_err(|error| error.at(claim.span));
        }
        if partizan::claim::is_about_games(it, claim, env) {
            return match conditions[..] {
                [] => partizan::claim::verdict(it, claim, env).map_err(|error| error.at(claim.span)),
                _ => Ok(Verdict::undecided("a statement about games has no variables, and so no conditions")),
            };
        }
        let mut quoter = Quoter::new(it);
        let (statement, conditions) = (quoter.term(claim, env)?, quoter.terms(conditions.iter().copied(), env)?);
        let theorem = quoter.theorem(statement, conditions)?;
        settle(it, &theorem, &hints).map_err(|error| error.at(claim.span))
    };
    attempt(it).or_else(|error| match error.engine() {
        Some(Error::Undecided(reason)) => Ok(Verdict::undecided(reason)),
        _ => Err(error),
    })
}

/// The verdict on a statement, with its proof kept.
pub(crate) fn settle(it: &mut Interpreter, theorem: &Theorem, hints: &Hints) -> Result<Verdict> {
    // The methods for all n know congruences between integers, and only an evaluation knows those of fractions.
    let between_integers = divisibility::between_integers(theorem).map(|theorem| verdict_of(it, &theorem, hints));
    let verdict = match between_integers {
        Some(Ok(verdict)) if verdict.accepted().is_some() => verdict,
        Some(Err(error)) if matches!(error.engine(), Some(Error::Stopped(_))) => return Err(error),
        _ => verdict_of(it, theorem, hints)?,
    };
    Ok(it.record(verdict))
}

/// The verdict, held to the language's `mod` and with any note that it needs.
fn verdict_of(it: &mut Interpreter, theorem: &Theorem, hints: &Hints) -> Result<Verdict> {
    let mut prover =
        |theorem: &Theorem, hints: &Hints| match theorem.games().is_empty() && theorem.valued_games().is_empty() {
            true => Ok(prove_with(theorem, hints)?),
            false => impartial::theorems::with_games(it, theorem, |games| Ok(prove_with_games(theorem, games, hints)?)),
        };
    let verdict = prover(theorem, hints)?;
    let mut side_question = |question: &Theorem| {
        prover(question, &Hints::default())
            .map_err(|error| error.engine().cloned().unwrap_or_else(|| Error::Undecided(String::new())))
    };
    remainders::require_whole(theorem, &verdict, &mut side_question)?;
    Ok(notes::annotated(verdict, theorem, &mut side_question)?)
}

fn verdict_on_value(it: &mut Interpreter, value: &Value, has_conditions: bool, hints: &Hints) -> Result<Verdict> {
    let verdict = match value {
        _ if let Some(truth) = Truth::of(value) => {
            return fail(format!("this was evaluated to {} beforehand; write out the statement itself", truth.holds));
        }
        Value::Object(_) if has_conditions => {
            return fail(
                "conditions go with a statement that is written out, like `c(n) == a(n)`, not with a conjecture",
            );
        }
        _ if let Some(theorem) = value.as_object() => return settle(it, theorem, hints),
        Value::Object(object) => object.prove()?,
        Value::None => Some(Verdict::undecided("there is no conjecture to prove: the guess was `none`")),
        _ => None,
    };
    verdict.map_or_else(|| expected("a statement or a conjecture", value), |verdict| Ok(it.record(verdict)))
}

/// Every kind of claim that gives its verdict fields or a counterexample.
const CLAIMS: [ClaimFields; 11] = [
    STATEMENT,
    impartial::claims::LOSING_PERIOD,
    impartial::claims::LOSING_SET,
    impartial::claims::GRUNDY_PERIOD,
    misere::quotient::QUOTIENT,
    life::CYCLE,
    life::GARDEN_OF_EDEN,
    digit_maps::ENDINGS,
    counts::LATTICE_COUNT,
    elections::arrow::IMPOSSIBILITY,
    strategic::mixed::EQUILIBRIA,
];

const STATEMENT: ClaimFields = ClaimFields { counterexample: failing_point, ..ClaimFields::NONE };

/// The value for one variable, and a record for several.
fn failing_point(certificate: &Certificate) -> Result<Option<Value>> {
    let (Certificate::Counterexample(claim, _)
    | Certificate::FirstOrderCounterexample(claim, _)
    | Certificate::AutomaticCounterexample(claim, _)
    | Certificate::CongruenceCounterexample(claim, _)) = certificate
    else {
        return Ok(None);
    };
    match &claim.point[..] {
        [] => Ok(None),
        [only] => Ok(Some(integer(only).into())),
        point => {
            let variables = claim.theorem.variables();
            let entries = variables.iter().zip(point).map(|(name, value)| (name.as_str(), integer(value).into()));
            Value::record(entries).map(Some)
        }
    }
}

/// The first answer that some kind of claim gives.
fn ask_claims(question: impl Fn(&ClaimFields) -> Result<Option<Value>>) -> Result<Option<Value>> {
    CLAIMS.iter().find_map(|kind| question(kind).transpose()).transpose()
}

prints_as_itself!(Verdict);

impl Object for Native<Verdict> {
    fn type_name(&self) -> &'static str {
        "a verdict"
    }

    fn field_names(&self) -> Vec<&'static str> {
        let kind =
            self.certificate().and_then(|certificate| CLAIMS.iter().find(|kind| (kind.is_stated_by)(certificate)));
        let own = kind.map_or(&[][..], |kind| kind.names).iter().copied();
        ["status", "claim", "counterexample", "reason"]
            .into_iter()
            .chain(own)
            .chain(self.eventual_proof().map(|_| "holds_from"))
            .chain(self.note().map(|_| "note"))
            .chain(["certificate"])
            .collect()
    }

    fn field(&self, name: &str) -> Result<Option<Value>> {
        field(self, name)
    }

    fn prove(&self) -> Result<Option<Verdict>> {
        Ok(Some(self.0.clone()))
    }
}

/// All but `status`, `reason` and `note` are read from the accepted claim. A verdict without one may stand where any
/// kind was hoped for, as after a guess of `none`. So it has the fields of them all, and a survey goes on past it.
pub(crate) fn field(verdict: &Verdict, name: &str) -> Result<Option<Value>> {
    let certificate = verdict.certificate();
    Ok(Some(match name {
        "status" => verdict.status().into(),
        "holds_from" => verdict.eventual_proof().map(|proof| proof.from.clone()).into(),
        "note" => verdict.note().into(),
        "reason" => verdict.reason().into(),
        "claim" => certificate.map(|certificate| certificate.claim().to_string()).into(),
        "certificate" => certificate.map(Certificate::to_json).into(),
        "counterexample" => ask_claims(|kind| certificate.map_or(Ok(None), kind.counterexample))?.into(),
        _ => return ask_claims(|kind| kind.field(certificate, name)),
    }))
}

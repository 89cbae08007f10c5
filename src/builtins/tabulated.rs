//! Calls of the builtins whose values and definitions are in the table of functions.

use super::Call;
use algebra::exact::limits::SOURCE_NESTING;
use algebra::functions::{Entry, Gives, Memory};
use algebra::symbolic::Scalar;
use check::term::Term;
use lang::Interpreter;
use lang::error::{Result, expected, undecided};
use lang::primitive::Written;
use lang::quote::Quoter;
use lang::value::Value;

pub fn note_probable_prime(it: &mut Interpreter) {
    it.note_once("a number is taken as prime on the BPSW test alone, which is not a proof");
}

pub fn value(it: &mut Interpreter, entry: &Entry, call: &Call) -> Result<Value> {
    let misfit =
        |place: usize| expected(&entry.domains[place].noun(), &call.values[place]).map_err(|e| call.blame(place, e));
    let mut arguments = Vec::with_capacity(call.values.len());
    for (place, value) in call.values.iter().enumerate() {
        let Value::Scalar(x) = value else { return misfit(place) };
        arguments.push(x.clone());
    }
    if let Some(place) = entry.misfit(&arguments) {
        return misfit(place);
    }
    let memory = it.memory::<Memory>();
    let value = entry.value(&arguments, memory, None);
    if std::mem::take(&mut memory.has_trusted_a_probable_prime) {
        note_probable_prime(it);
    }
    Ok(if entry.gives == Gives::Truth { (!value?.is_zero()).into() } else { value?.into() })
}

/// An associative function of any number of integers, which may come as a list.
pub fn folded(name: &str, neutral: i64, call: &Call) -> Result<Value> {
    let (entry, mut memory) = (algebra::functions::find(name, 2).expect("the table has it"), Memory::default());
    let mut total = Scalar::Small(neutral);
    for next in call.spread::<algebra::exact::Integer>()? {
        algebra::exact::budget::poll()?;
        total = entry.value(&[total, next.into()], &mut memory, None)?;
    }
    Ok(total.into())
}

/// The arguments of a call in a statement, or the members of the only one for a function that takes a list.
pub fn spread(quoter: &mut Quoter, call: &Written, takes_a_list: bool) -> Result<Vec<Term>> {
    match call.plain[..] {
        [list] if takes_a_list => quoter.list(list, call.env),
        _ => quoter.terms(call.plain.iter().copied(), call.env),
    }
}

/// A function of so many arguments in a statement. Any further ones are taken one at a time, as by `min` and `lcm`.
pub fn applied(name: &str, arity: usize, terms: Vec<Term>, apply: &dyn Fn(Vec<Term>) -> Term) -> Result<Term> {
    if terms.len() < arity {
        return undecided(format!("in a statement, `{name}` needs at least two numbers"));
    }
    let mut terms = terms.into_iter();
    SOURCE_NESTING.admit(terms.len())?;
    let first = apply(terms.by_ref().take(arity).collect());
    Ok(terms.fold(first, |so_far, next| apply(vec![so_far, next])))
}

//! Morphic words, and the sets that automata accept.

mod morphic;
mod set;
mod walnut;

pub(crate) use set::Automatic;

use crate::impartial::theorems::with_games;
use crate::pictures::Destination;
use crate::{Builtin, Call, FromValue, Written};
use algebra::exact::Natural;
use check::certificate::automatic::Numeration;
use lang::Interpreter;
use lang::error::{Result, fail, fail_at};
use lang::quote::Quoter;
use lang::symbols::variable_names;
use lang::value::Value;
use morphic::MorphicWord;
use prove::automatic::{Games, numerations};

pub const BUILTINS: &[Builtin] = &[
    Builtin::new(
        "morphic_word(images, coding = none)",
        "The fixed point that starts with 0 of the morphism which sends each letter 0, 1, ... to its list of letters. It is a function of the place, from 0, and may stand in a statement. `coding` lists an integer to show for each letter.",
        ["w = morphic_word([[0, 1], [0]]); seq(w(n), n = 0..7)", "[0, 1, 0, 0, 1, 0, 1, 0]"],
        |_, call| {
            let word = MorphicWord::new(call.get(0)?, call.setting("coding")?);
            Ok(Value::object(word.map_err(|error| call.blame(0, error))?))
        },
    ),
    Builtin::on_syntax(
        "solutions(statement, variables, numeration = none)",
        "The set of the non-negative integers, or lists of them, at which a statement holds that automata can decide. `in` tests a member, and calling the set gives 1 or 0. It has its `size`, its `numeration`, the `states` of its automaton, and a `formula` if a short one is found.",
        ["solutions(exists([a, b], n == 3*a + 5*b) and n < 9, n).size", "5"],
        solutions,
    ),
    Builtin::new(
        "smallest(set, count)",
        "The first members of a set of `solutions`, or all if there are fewer. Lists are ordered by their sums.",
        ["smallest(solutions(exists(k, n == 2^k + 1), n), 4)", "[2, 3, 5, 9]"],
        |_, call| Value::list(set(call)?.smallest(call.get(1)?).map_err(|error| call.blame(1, error))?),
    ),
    Builtin::new(
        "count_below(set, bound)",
        "How many members of a set of `solutions` have all their entries below the bound.",
        ["count_below(solutions(digit_sum(n, 2) mod 2 == 1, n), 10^20)", "50000000000000000000"],
        |_, call| Ok(set(call)?.count_below(&call.get::<Natural>(1)?)?.into()),
    ),
    Builtin::new(
        "read_walnut(path)",
        "The automaton in a file of Walnut, as a set and as a function: calling it gives its output, and its members are where that is not 0. One with a single argument may stand in a statement.",
        ["t = read_walnut(\"tests/data/thue-morse.txt\"); seq(t(n), n = 0..7)", "[0, 1, 1, 0, 1, 0, 0, 1]"],
        |it, call| {
            it.effects += 1;
            Ok(Value::object(walnut::read(call.input(it)?)?))
        },
    ),
    Builtin::new(
        "to_walnut(set, file = none)",
        "The automaton of a set of `solutions` in the format of Walnut, as text or written to a file.",
        ["len(to_walnut(solutions(n mod 3 == 0, n))) > 0", "true"],
        |it, call| {
            let text = walnut::written(set(call)?).map_err(|error| call.blame(0, error))?;
            Destination::of(call, &["txt"])?.deliver(it, call, text)
        },
    ),
];

fn set<'a>(call: &'a Call) -> Result<&'a Automatic> {
    call.object(0, "a set of `solutions`")
}

/// A base, a name, or the coefficients of a recurrence.
pub(crate) fn numeration(value: &Value) -> Result<Option<Numeration>> {
    let named = match value {
        Value::None => return Ok(None),
        Value::Text(name) => numerations::named(name.as_str())?,
        _ if value.items().is_some() => numerations::of_recurrence(&Vec::<usize>::from_value(value)?),
        _ => numerations::of_recurrence(&[usize::from_value(value)?]),
    };
    Ok(Some(numerations::admitted(named)?))
}

fn solutions(it: &mut Interpreter, call: &Written) -> Result<Value> {
    let named = match call.named[..] {
        [] => None,
        [(name, value)] if *name.text == *"numeration" => {
            numeration(&it.evaluate(value, call.env)?).map_err(|error| error.at(value.span))?
        }
        _ => return fail("the one keyword of `solutions` is `numeration`; to compare, write `==`"),
    };
    let (names, mut quoter) = (variable_names(call.plain[1])?, Quoter::new(it));
    let (variables, statement) =
        quoter.binding(&names, &call.plain[..1], call.env, |quoter, env| quoter.term(call.plain[0], env))?;
    if variables.is_empty() {
        return fail_at(call.plain[1].span, "a set needs at least one variable");
    }
    if !quoter.is_statement(&statement) {
        return fail_at(call.plain[0].span, "expected a statement, such as `t(n) == 1`");
    }
    let theorem = quoter.theorem(statement, Vec::new())?;
    if let Some(stray) = theorem.variables().iter().find(|name| !variables.contains(name)) {
        return fail_at(
            call.plain[0].span,
            format!("`{stray}` has no value and is not among the variables; list it, or bind it with `exists`"),
        );
    }
    let found = |games: &Games| Ok(prove::automatic::solutions(&theorem, &variables, games, named.as_ref())?);
    let (numeration, automaton) = with_games(it, &theorem, found)?;
    Ok(Value::object(Automatic::new(numeration, variables, automaton, Vec::new())?))
}

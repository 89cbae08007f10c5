//! Games given by a function from a position to its options.

use super::Game;
use super::key::Key;
use super::pile_survey::{DEFAULT_PILES, Survey, require_one_pile};
use super::settled::Settled;
use super::worth::{Worth, with_values_marked};
use crate::Native;
use crate::arguments::Positive;
use crate::partizan::user::Partizan;
use crate::{Builtin, Call, FromValue};
use algebra::exact::Natural;
use algebra::exact::limits::VALUE_NESTING;
use algebra::exact::sorting::Arrange;
use check::term::joined;
use games::impartial::search::{Goal, Target};
use games::partizan::Side;
use lang::Interpreter;
use lang::error::expected;
use lang::error::{Result, fail, undecided};
use lang::object::{Object, same_type};
use lang::value::{Items, Value};
use std::cmp::Ordering;
use std::fmt::{self, Display};
use std::rc::Rc;

pub const BUILTINS: &[Builtin] = &[
    Builtin::new(
        "ruleset(options, right?)",
        "The game in which a function gives the list or set of a position's options. With two functions, for Left and for Right, it is partizan. Any value can be a position, and an option may be a `split`, or a game value such as `nimber(2)`. Who cannot move loses, and a cycle that the search meets is an error.",
        ["losing_positions(ruleset(n -> seq(n - k^2, k = 1..floor(sqrt(n)))), 20)", "[0, 2, 5, 7, 10, 12, 15, 17, 20]"],
        |it, call| {
            let rule = |place: usize| {
                let rule = it.library_function(&call.values[place]).unwrap_or_else(|| call.values[place].clone());
                if !matches!(rule, Value::Function(_)) {
                    return expected("a function from a position to its options", &rule)
                        .map_err(|error| call.blame(place, error));
                }
                Ok(VALUE_NESTING.admit(rule.depth() + 1).map(|_| rule)?)
            };
            Ok(match call.values.len() {
                1 => Value::object(Ruleset { rule: rule(0)?, known: Settled::default() }),
                _ => Value::object(Partizan::new([rule(0)?, rule(1)?])),
            })
        },
    ),
    Builtin::new(
        "split(positions...)",
        "Positions of a `ruleset` side by side, as an option or as a position: a move is made in one of them. Splits within a split merge, and the field `parts` lists the positions in order.",
        ["grundy(ruleset(n -> seq(split(k, n - 2 - k), k = 0..n - 2)), split(4, 6))", "1"],
        |_, call| split(call.values.iter()),
    ),
    Builtin::new(
        "worth(game)",
        "A game value as a position of a `ruleset`, which its rules are not asked about. An option needs it only if it is a number, which would otherwise be taken for a position.",
        ["value(ruleset(p -> [worth(1)], p -> [worth(-1/2)]), \"start\")", "{1|-1/2}"],
        |_, call| Ok(Value::object(Worth(call.get(0)?))),
    ),
];

/// A sum of positions, none of them a sum, in order. It never has exactly one part.
struct Split(Rc<Items>);

pub fn parts(position: &Value) -> &[Value] {
    position.as_object::<Split>().map_or(std::slice::from_ref(position), |sum| &sum.0)
}

pub fn split<'a>(positions: impl Iterator<Item = &'a Value>) -> Result<Value> {
    let mut all: Vec<_> = positions.flat_map(parts).collect();
    all.arrange();
    if let [only] = all[..] {
        return Ok(only.clone());
    }
    Ok(Value::object(Split(Rc::new(Items::collect(all.into_iter().cloned().map(Ok))?))))
}

fn target(position: &Value) -> Result<Target<Key>> {
    if !matches!(position, Value::Object(_)) {
        return Ok(Target::One(Key::of(position)));
    }
    let (mut positions, mut heap) = (Vec::new(), 0);
    for part in parts(position) {
        match part.as_object::<Worth>() {
            Some(value) => heap ^= value.heap()?,
            None => positions.push(Key::of(part)),
        }
    }
    Ok(if let ([only], 0) = (&positions[..], heap) { Target::One(only.clone()) } else { Target::Sum(positions, heap) })
}

pub struct Ruleset {
    rule: Value,
    known: Settled,
}

/// The function that gives the options, with its player in a partizan game.
#[derive(Clone, Copy)]
pub struct Rule<'a>(pub &'a Value, pub Option<Side>);

/// The options of a position that is not a sum.
pub fn listed(it: &mut Interpreter, Rule(rule, side): Rule, position: &Value) -> Result<Rc<Items>> {
    if let Some(value) = position.as_object::<Worth>() {
        return value.options(side);
    }
    let options = it.call_once(rule, [position.clone()])?;
    let refusal = |_| expected(&format!("a list or a set as the options of {}", position.brief()), &options);
    with_values_marked(position, options.collection().or_else(refusal)?)
}

/// The options of any position, in order.
pub fn options_by(it: &mut Interpreter, rule: Rule, position: &Value) -> Result<Vec<Value>> {
    let (parts, mut options) = (parts(position), Items::default());
    for (place, part) in parts.iter().enumerate().filter(|&(place, part)| parts[..place].last() != Some(part)) {
        for option in listed(it, rule, part)?.iter() {
            options.push(split(parts[..place].iter().chain([option]).chain(&parts[place + 1..]))?)?;
        }
    }
    Vec::from_value(&options.into_set()?)
}

impl Ruleset {
    fn solve(&self, it: &mut Interpreter, position: &Value, goal: Goal) -> Result<u32> {
        self.known.solve(it, target(position)?, goal, &|it, position| {
            let options = listed(it, Rule(&self.rule, None), &position.value())?;
            let mut targets = Vec::with_capacity(options.len());
            options.iter().try_for_each(|option| target(option).map(|target| targets.push(target)))?;
            Ok(targets)
        })
    }

    fn pile_values(&self, it: &mut Interpreter, piles: usize, goal: Goal) -> Result<Vec<u32>> {
        algebra::exact::limits::SEARCHED_POSITIONS.admit(piles)?;
        (0..piles).map(|pile| self.solve(it, &pile.into(), goal)).collect()
    }
}

impl Game for Ruleset {
    fn options(&self, it: &mut Interpreter, position: &Value) -> Result<Vec<Value>> {
        options_by(it, Rule(&self.rule, None), position)
    }

    fn grundy(&self, it: &mut Interpreter, position: &Value) -> Result<Natural> {
        Ok(self.solve(it, position, Goal::Grundy)?.into())
    }

    fn losing(&self, it: &mut Interpreter, position: &Value) -> Result<bool> {
        Ok(self.solve(it, position, Goal::Outcome)? == 0)
    }

    fn guess_losing(&self, it: &mut Interpreter) -> Result<Value> {
        require_one_pile(it, self, DEFAULT_PILES)?;
        let survey = Survey { game: self, goal: Goal::Outcome, piles: None };
        Ok(survey.pattern(it, |it, piles| self.pile_values(it, piles, Goal::Outcome))?.map(Native::value).into())
    }

    fn guess_grundy(&self, it: &mut Interpreter, call: &Call) -> Result<Value> {
        for keyword in ["row", "checkpoint"] {
            if call.keyword::<Value>(keyword)?.is_some() {
                return fail(format!("`{keyword} =` does not apply to a ruleset"));
            }
        }
        let piles = call.keyword::<Positive>("heaps")?.map(|count| count.0);
        let survey = Survey { game: self, goal: Goal::Grundy, piles };
        require_one_pile(it, self, survey.first_table().min(DEFAULT_PILES))?;
        match survey.pattern(it, |it, piles| self.pile_values(it, piles, Goal::Grundy))? {
            Some(pattern) => Ok(Native::value(pattern)),
            None => undecided(format!(
                "the Grundy values of the first {} piles show no period that lasts; `heaps =` looks further",
                survey.first_table()
            )),
        }
    }
}

impl Display for Ruleset {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "ruleset({})", self.rule)
    }
}

impl Object for Ruleset {
    fn type_name(&self) -> &'static str {
        "a ruleset"
    }

    fn interface(&self) -> Option<&'static dyn std::any::Any> {
        crate::as_game::<Self>()
    }

    fn order(&self, other: &dyn Object) -> Ordering {
        self.rule.cmp(&same_type::<Self>(other).rule)
    }

    fn depth(&self) -> u64 {
        self.rule.depth() + 1
    }
}

impl Display for Split {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "split({})", joined(self.0.iter(), ", "))
    }
}

impl Object for Split {
    fn type_name(&self) -> &'static str {
        "a split"
    }

    fn field_names(&self) -> Vec<&'static str> {
        vec!["parts"]
    }

    fn field(&self, name: &str) -> Result<Option<Value>> {
        Ok((name == "parts").then(|| Value::List(self.0.clone())))
    }

    fn order(&self, other: &dyn Object) -> Ordering {
        self.0[..].cmp(&same_type::<Self>(other).0[..])
    }

    fn digest(&self) -> u64 {
        crate::native::digest(Value::List(self.0.clone()))
    }

    fn words(&self) -> u64 {
        Value::List(self.0.clone()).words()
    }

    fn depth(&self) -> u64 {
        Value::List(self.0.clone()).depth()
    }
}

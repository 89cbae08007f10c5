//! Taking and breaking. A position is a heap, or a list of heaps of which a move changes one.

use super::game::GameValue;
use super::{Game, heap_values, heaps};
use crate::Native;
use crate::native::prints_as_itself;
use crate::{Builtin, Call};
use algebra::exact::limits::HEAP_OPTIONS;
use algebra::exact::sorting::Arranged;
use algebra::exact::{Natural, budget};
use games::impartial::breaking::Breaking;
use games::impartial::breaking::options::Parts;
use itertools::{EitherOrBoth, Itertools};
use lang::Interpreter;
use lang::error::{Result, undecided};
use lang::object::Object;
use lang::value::Value;

pub const BUILTINS: &[Builtin] = &[
    Builtin::new(
        "octal(code)",
        "The game with an octal or hexadecimal code. Digit k after the point says what a move that takes k counters may leave of the heap: it adds 1 for nothing, 2 for one heap, 4 for two and 8 for three. A position is a heap or a list of heaps.",
        ["options(octal(\"0.77\"), 4)", "{2, 3, [1, 1], [1, 2]}"],
        |_, call| {
            Ok(Native::value(Breaking::from_code(&call.get::<String>(0)?).map_err(|error| call.blame(0, error))?))
        },
    ),
    Builtin::new(
        "grundys_game()",
        "Grundy's game: split a heap into two unequal ones. The bare name stands for it.",
        ["seq(grundy(grundys_game, n), n = 0..8)", "[0, 0, 0, 1, 0, 2, 1, 0, 2]"],
        |_, _| Ok(Native::value(Breaking::Grundy)),
    ),
    Builtin::new(
        "laskers_nim()",
        "Lasker's Nim: take any amount from a heap, or split it in two. The bare name stands for it.",
        ["guess_grundy(laskers_nim).saltus", "4"],
        |_, _| Ok(Native::value(Breaking::Lasker)),
    ),
    Builtin::new(
        "first_winning_move(game, position)",
        "One option that loses for the opponent, or `none`. A huge heap often has too many for `winning_moves` to list.",
        ["first_winning_move(octal(\"0.77\"), 10^12)", "[1, 999999999997]"],
        |it, call| {
            let game = GameValue::first(it, call)?;
            Ok(game.any_winning_move(it, &call.values[1]).map_err(|error| call.blame(1, error))?.into())
        },
    ),
];

/// The heaps of a position, increasing and without the empty ones.
pub fn sorted_heaps(position: &Value) -> Result<Vec<Natural>> {
    Ok(heaps::position(position)?.into_iter().filter(|heap| *heap != 0).arranged().collect())
}

/// The places of the distinct heaps.
pub fn distinct(heaps: &[Natural]) -> impl Iterator<Item = usize> {
    (0..heaps.len()).dedup_by(|&i, &j| heaps[i] == heaps[j])
}

/// The position after a move. A bare heap stays bare unless it is split.
pub fn after(position: &Value, heaps: &[Natural], moved: usize, parts: Parts) -> Result<Value> {
    budget::poll()?;
    if position.items().is_none() && parts.len() < 2 {
        return Ok(parts.into_iter().next().unwrap_or_default().into());
    }
    Value::list(heaps[..moved].iter().chain(&heaps[moved + 1..]).cloned().merge(parts))
}

/// How many options of a position may be listed. Each repeats the heaps that did not change.
pub fn most_listed(heaps: &[Natural]) -> usize {
    HEAP_OPTIONS.most as usize / heaps.len().div_ceil(16).max(1)
}

/// At most so many winning moves.
fn winning(it: &mut Interpreter, game: &Breaking, position: &Value, most: usize) -> Result<Vec<Value>> {
    let heaps = sorted_heaps(position)?;
    let values = heap_values::up_to(it, game, &heaps.last().cloned().unwrap_or_default())?;
    let values = &*values.borrow();
    let (total, mut found) = (values.nim_sum(&heaps), Vec::new());
    if total == 0 {
        return Ok(found);
    }
    for place in distinct(&heaps) {
        let wanted = &total ^ values.nim_sum(&heaps[place..=place]);
        // After a stop any option passes, so that `after` reports it.
        let wins = |parts: &Parts| values.nim_sum(parts) == wanted || budget::poll().is_err();
        let options: Box<dyn Iterator<Item = Parts>> = match values.proved() {
            Some(pattern) if game.has_period_theorem() => {
                Box::new(game.periodic_options(&heaps[place], pattern.repetition(), wins))
            }
            Some(_) if values.is_beyond_tables(&heaps[place]) => {
                return undecided("the value of so large a heap is known, but not the moves that win from it");
            }
            _ => Box::new(game.options(&heaps[place], usize::MAX).filter(wins)),
        };
        for parts in options.take(most - found.len()) {
            found.push(after(position, &heaps, place, parts)?);
        }
    }
    Ok(found)
}

impl Game for Breaking {
    fn options(&self, _: &mut Interpreter, position: &Value) -> Result<Vec<Value>> {
        let heaps = &sorted_heaps(position)?;
        let moves = || {
            let of_heap = |place| Self::options(self, &heaps[place], usize::MAX).map(move |parts| (place, parts));
            distinct(heaps).flat_map(of_heap)
        };
        if moves().nth(most_listed(heaps)).is_some() {
            return Err(HEAP_OPTIONS.exceeded().into());
        }
        moves().map(|(place, parts)| after(position, heaps, place, parts)).collect()
    }

    fn grundy(&self, it: &mut Interpreter, position: &Value) -> Result<Natural> {
        let heaps = sorted_heaps(position)?;
        Ok(heap_values::up_to(it, self, &heaps.last().cloned().unwrap_or_default())?.borrow().nim_sum(&heaps))
    }

    fn winning_moves(&self, it: &mut Interpreter, position: &Value) -> Result<Vec<Value>> {
        let most = most_listed(&sorted_heaps(position)?);
        let found = winning(it, self, position, most + 1)?;
        if found.len() > most {
            return undecided(format!("there are more than {most} winning moves; `first_winning_move` gives one"));
        }
        Ok(found)
    }

    fn any_option(&self, _: &mut Interpreter, position: &Value) -> Result<Option<Value>> {
        let heaps = &sorted_heaps(position)?;
        let first =
            distinct(heaps).find_map(|place| Some((place, Self::options(self, &heaps[place], usize::MAX).next()?)));
        first.map(|(place, parts)| after(position, heaps, place, parts)).transpose()
    }

    fn any_winning_move(&self, it: &mut Interpreter, position: &Value) -> Result<Option<Value>> {
        Ok(winning(it, self, position, 1)?.pop())
    }

    fn is_move(&self, _: &mut Interpreter, from: &Value, to: &Value) -> Result<bool> {
        let (mut gone, mut new) = (Vec::new(), Vec::new());
        for heap in sorted_heaps(from)?.into_iter().merge_join_by(sorted_heaps(to)?, Natural::cmp) {
            match heap {
                EitherOrBoth::Left(heap) => gone.push(heap),
                EitherOrBoth::Right(heap) => new.push(heap),
                EitherOrBoth::Both(..) => {}
            }
        }
        Ok(matches!(&gone[..], [heap] if self.allows(heap, &new)))
    }

    fn guess_grundy(&self, it: &mut Interpreter, call: &Call) -> Result<Value> {
        heap_values::guess_grundy(it, self, call)
    }

    fn valued(&self, _: usize) -> Option<check::term::Impartial> {
        self.as_impartial()
    }
}

prints_as_itself!(Breaking);

impl Object for Native<Breaking> {
    fn type_name(&self) -> &'static str {
        "a game of taking and breaking"
    }

    fn interface(&self) -> Option<&'static dyn std::any::Any> {
        crate::as_native_game::<Breaking>()
    }
}

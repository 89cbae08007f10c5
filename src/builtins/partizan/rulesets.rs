//! Positions of the named partizan games.

use crate::Native;
use crate::arguments::Positive;
use crate::{Builtin, Call, FromValue};
use algebra::exact::limits::{BOARD_CELLS, CAKE_LENGTH};
use algebra::exact::sorting::Arranged;
use check::certificate::encoding::{Avoided, Edge};
use check::term::Count;
use games::partizan::Side;
use games::partizan::position::{self, Position};
use games::rulesets::board::BoardGame;
use games::rulesets::cakes::Cakes;
use games::rulesets::grid::{EMPTY, Grid};
use games::rulesets::hackenbush::Hackenbush;
use games::rulesets::loopy_hackenbush::{self, Shaded};
use games::rulesets::poker_nim::{Chips, PokerNim};
use games::rulesets::seating::{self, Chairs, Seating};
use games::rulesets::white_knight::{Knight, WhiteKnight};
use games::rulesets::{amazons, clobber, colouring, domineering, konane, northcott, ski_jumps, toads_and_frogs};
use itertools::Itertools;
use lang::error::expected;
use lang::error::{Result, fail};
use lang::value::Value;
use std::rc::Rc;

pub const BUILTINS: &[Builtin] = &[
    Builtin::new(
        "domineering(rows, columns?)",
        "Left covers two empty cells of a column, and Right two of a row. The board is empty, or is text with `.` and `#`. In every board `|` ends a row.",
        ["value(domineering(\"..|.#\"))", "*"],
        |_, call| Ok(Native::value(domineering::start(grid(call, &domineering::ON_ANY_BOARD, |_| EMPTY)?))),
    ),
    Builtin::new(
        "toads_and_frogs(strip)",
        "Left's toads `t` go right and Right's frogs `f` go left, by a step onto `.` or a jump over one of the other kind.",
        ["value(toads_and_frogs(\"tt.ff\"))", "*"],
        |_, call| placed(call, toads_and_frogs::TOADS_AND_FROGS.read(&call.get::<String>(0)?)),
    ),
    Builtin::new(
        "hackenbush(picture, childish = false)",
        "A move cuts an edge, and what loses its path to the ground falls; in the childish game nothing may fall. An edge is \"l\" for Left or blue, \"r\" for Right or red, or \"e\" for either or green. The picture is a stalk of such letters from the ground up, several with `|` between them, or a list of edges [a, b, letter] with the ground at 0.",
        ["value(hackenbush([[0, 1, \"e\"], [1, 1, \"l\"]]))", "^*"],
        |_, call| {
            let edges = if let Value::Text(text) = &call.values[0] {
                stalks(text).map_err(|error| call.blame(0, error))?
            } else {
                call.get(0)?
            };
            placed(call, Hackenbush { is_childish: call.keyword("childish")?.unwrap_or(false) }.start(edges))
        },
    ),
    Builtin::new(
        "backsliding_toads_and_frogs(strip)",
        "Toads and Frogs in which an animal may also step back, so that its value is loopy.",
        ["value(backsliding_toads_and_frogs(\"ttt..fff\"))", "{on||0|-1/2} & {1/2|0||off}"],
        |_, call| placed(call, toads_and_frogs::BACKSLIDING.read(&call.get::<String>(0)?)),
    ),
    Builtin::new(
        "loopy_hackenbush(picture)",
        "Hackenbush in which a capital letter is a pale edge. Who cuts one may put it back at once, after what it held up has fallen.",
        ["value(loopy_hackenbush(\"lR\"))", "over"],
        |_, call| {
            let (edges, letters): (_, Vec<String>) = match &call.values[0] {
                Value::Text(text) => {
                    (stalks(text)?, text.chars().filter(|c| c.is_alphabetic()).map(String::from).collect())
                }
                _ => (
                    call.get(0)?,
                    call.get::<Vec<Vec<Value>>>(0)?.iter().filter_map(|edge| edge.last()).map(Value::bare).collect(),
                ),
            };
            let shaded =
                |(edge, letter): (Edge, String)| Shaded { edge, is_pale: letter.chars().all(char::is_uppercase) };
            placed(call, loopy_hackenbush::start(edges.into_iter().zip(letters).map(shaded).collect()))
        },
    ),
    Builtin::new(
        "ski_jumps(board)",
        "Left's skiers go any distance right and Right's go left, also off the board, but not past a skier. A jumper `L` or `R` may instead jump down over an opponent onto `.`, which makes that one an `l` or `r` who cannot jump.",
        ["value(ski_jumps(\"L....|....R|.....\"))", "1/2"],
        |_, call| placed(call, ski_jumps::SKI_JUMPS.read(&call.get::<String>(0)?)),
    ),
    Builtin::new(
        "cutcake(rows, columns?)",
        "Left cuts a cake between two columns, and Right between two rows. Several cakes are a list of [rows, columns].",
        ["value(cutcake(2, 6))", "2"],
        |_, call| cakes(call, Cakes::Cutcake),
    ),
    Builtin::new(
        "maundy_cake(rows, columns?)",
        "Likewise, but a move cuts a cake into any number of equal pieces.",
        ["value(maundy_cake(1, 12))", "10"],
        |_, call| cakes(call, Cakes::Maundy),
    ),
    Builtin::new(
        "eatcake(rows, columns?)",
        "Likewise, but Left eats a column of a cake and Right a row.",
        ["value(eatcake(1, 2))", "v"],
        |_, call| cakes(call, Cakes::Eatcake),
    ),
    Builtin::new(
        "col(edges, colours?)",
        "A move gives a vertex the mover's colour, which no neighbour may have. The edges are pairs of vertices from 1, and `colours` has `l`, `r` or `.` for each vertex.",
        ["value(col([[1, 2], [2, 3]], \"r..\"))", "1/2"],
        |_, call| coloured(call, Avoided::Own),
    ),
    Builtin::new(
        "snort(edges, colours?)",
        "Likewise, but no neighbour may have the other colour.",
        ["value(snort([[1, 2], [2, 3]]))", "+-2"],
        |_, call| coloured(call, Avoided::Opposite),
    ),
    Builtin::new(
        "seating_couples(chairs)",
        "A move seats a couple, and two of one side's couples may not meet. The chairs are the number at a round table, or a row of `.`, with `l` and `r` for those that are taken.",
        ["value(seating_couples(\"l...l\"))", "-1"],
        |_, call| seated(call, seating::COUPLES),
    ),
    Builtin::new(
        "seating_families(chairs)",
        "Likewise with families of five.",
        ["value(seating_families(\"l.......r\"))", "*"],
        |_, call| seated(call, seating::FAMILIES),
    ),
    Builtin::new(
        "seating_boys_and_girls(chairs)",
        "Left seats a boy and Right a girl, and neither may sit beside the other.",
        ["value(seating_boys_and_girls(\"l...l\"))", "{2|0}"],
        |_, call| seated(call, seating::BOYS_AND_GIRLS),
    ),
    Builtin::new(
        "northcott(board)",
        "Each row has Left's `x` and Right's `o`, which slide any distance either way but not past each other.",
        ["value(northcott(\"x..o.|.x.o.\"))", "*3"],
        |_, call| placed(call, northcott::read(&call.get::<String>(0)?)),
    ),
    Builtin::new(
        "poker_nim(heaps, reserves?)",
        "Nim in which a player keeps the chips taken and may put some back. The reserves are those that Left and Right start with.",
        ["value(poker_nim([3, 4, 6], [5, 2]))", "*"],
        |_, call| {
            Ok(Native::value(position::start(
                PokerNim,
                Chips { heaps: call.get(0)?, reserves: call.optional(1)?.unwrap_or_default() },
            )))
        },
    ),
    Builtin::new(
        "white_knight(row, column, belongings?)",
        "Either player makes one of the four knight's moves towards the corner [1, 1], or takes some of the knight's belongings.",
        ["value(white_knight(4, 5))", "*4"],
        |_, call| {
            let knight = Knight {
                square: [call.get::<Positive>(0)?.0, call.get::<Positive>(1)?.0],
                belongings: call.optional(2)?.unwrap_or(0),
            };
            Ok(Native::value(position::start(WhiteKnight, knight)))
        },
    ),
    Builtin::new(
        "clobber(rows, columns?)",
        "A stone, `x` for Left or `o` for Right, takes the place of an adjacent one of the other side. The board is chequered, or is text.",
        ["value(clobber(\"xxo\"))", "^"],
        |_, call| Ok(Native::value(clobber::CLOBBER.start(grid(call, &clobber::CLOBBER, |parity| b"xo"[parity])?))),
    ),
    Builtin::new(
        "amazons(board)",
        "An amazon, `x` for Left or `o` for Right, moves like a queen and then shoots like one, which turns a `.` into a blocked `#`.",
        ["value(amazons(\"x.o\"))", "*"],
        |_, call| placed(call, amazons::AMAZONS.read(&call.get::<String>(0)?)),
    ),
    Builtin::new(
        "konane(board)",
        "A stone, `x` for Left or `o` for Right, jumps an adjacent one of the other side and removes it, and may go on in the same direction.",
        ["value(konane(\".xox.\"))", "-1"],
        |_, call| placed(call, konane::KONANE.read(&call.get::<String>(0)?)),
    ),
];

pub fn placed(call: &Call, position: algebra::exact::Result<Rc<dyn Position>>) -> Result<Value> {
    position.map(Native::value).map_err(|error| call.blame(0, error))
}

/// A board from text, or from its size and the cells of each colour of a chessboard.
fn grid(call: &Call, game: &BoardGame, cell: fn(usize) -> u8) -> Result<Grid> {
    match &call.values[..] {
        [Value::Text(text)] => Grid::read(text, game.letters).map_err(|error| call.blame(0, error)),
        [other] => expected("a board as text, or its rows and columns", other),
        _ => {
            let (Positive(rows), Positive(columns)) = (call.get(0)?, call.get(1)?);
            BOARD_CELLS.admit(rows * columns)?;
            Ok(Grid::filled(rows, columns, |row, column| cell((row + column) % 2)))
        }
    }
}

fn cakes(call: &Call, rules: Cakes) -> Result<Value> {
    let sizes: Vec<[Positive; 2]> =
        if call.values.len() == 2 { vec![[call.get(0)?, call.get(1)?]] } else { call.get(0)? };
    let cakes = sizes.into_iter().map(|cake| cake.map(|length| length.0)).arranged().collect_vec();
    cakes.iter().flatten().try_for_each(|&length| CAKE_LENGTH.admit(length).map(drop))?;
    Ok(Native::value(position::start(rules, cakes)))
}

fn coloured(call: &Call, avoided: Avoided) -> Result<Value> {
    Ok(Native::value(colouring::start(call.get(0)?, &call.optional::<String>(1)?.unwrap_or_default(), avoided)?))
}

fn seated(call: &Call, rules: Seating) -> Result<Value> {
    match &call.values[0] {
        Value::Text(text) => placed(call, rules.row(text)),
        _ => Ok(Native::value(position::start(rules, Chairs::Round(BOARD_CELLS.admit(call.get::<usize>(0)?)?)))),
    }
}

fn owner(colour: &str) -> Result<Option<Side>> {
    match &*colour.to_lowercase() {
        "l" | "b" | "left" | "blue" => Ok(Some(Side::Left)),
        "r" | "right" | "red" => Ok(Some(Side::Right)),
        "e" | "g" | "either" | "green" => Ok(None),
        _ => fail(format!("an edge is `l`, `r` or `e`, not `{}`", colour.escape_debug())),
    }
}

fn stalks(text: &str) -> Result<Vec<Edge>> {
    let mut edges = Vec::new();
    for stalk in text.split('|') {
        for (height, letter) in stalk.chars().filter(|c| !c.is_whitespace()).enumerate() {
            let ends = [if height == 0 { 0 } else { edges.len() }, edges.len() + 1].map(Count);
            edges.push(Edge { ends, owner: owner(&letter.to_string())? });
        }
    }
    Ok(edges)
}

impl FromValue for Edge {
    fn from_value(value: &Value) -> Result<Self> {
        let end = |end| usize::from_value(end).map(Count);
        match value {
            Value::List(edge) if let [a, b, colour] = &edge[..] => {
                Ok(Self { ends: [end(a)?, end(b)?], owner: owner(&colour.bare())? })
            }
            _ => expected("an edge such as [0, 1, \"l\"]", value),
        }
    }
}

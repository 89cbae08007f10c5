//! Exact covers, packings and magic figures.

use super::{numbers, place_lists};
use crate::arguments::{Positive, list_of};
use crate::{Builtin, Call, FromValue};
use algebra::exact::Integer;
use algebra::exact::limits::SOLUTION_ENTRIES;
use algebra::exact::sorting::Arranged;
use games::puzzles::exact_cover::{Demand, ExactCover};
use games::puzzles::magic;
use games::puzzles::packing::{Counting, Puzzle, Supply};
use games::puzzles::shape::{self, Motions, Shape};
use itertools::Itertools;
use lang::error::expected;
use lang::error::{Result, fail};
use lang::value::Value;
use std::collections::BTreeMap;
use std::ops::ControlFlow;

pub const BUILTINS: &[Builtin] = &[
    Builtin::new(
        "exact_covers(items, options, most = none)",
        "The ways to choose options, by their numbers, that hold each of the items exactly once and anything else at most once. The search stops when it has `most`.",
        ["exact_covers(1..3, [{1, 2}, {3}, {1}, {2, 3}, {1, 3}])", "[[1, 2], [3, 4]]"],
        |_, call| exact_covers(call),
    ),
    Builtin::new(
        "packings(region, pieces, using = \"all\", flip = true, up_to_symmetry = true, most = none)",
        "The ways to fill a region, each as rows, or layers of rows, of the pieces' numbers. A shape is the sides of a box, a list of cells, or a picture like \"##./.##\" with `|` between layers. A packing uses \"all\" the pieces, \"some\" of them, or \"any\" number of copies. With `flip = false` they stay face up.",
        ["packings([2, 3], [\"###/#..\", \"##\"])", "[[[1, 1, 1], [1, 2, 2]]]"],
        |_, call| packings(call),
    ),
    Builtin::new(
        "polyominoes(n, flip = true)",
        "The connected shapes of n squares, as lists of cells. With `flip = false` mirror images differ.",
        ["seq(len(polyominoes(n)), n = 1..6)", "[1, 1, 2, 5, 12, 35]"],
        |_, call| list_of(&shape::polyominoes(call.get::<Positive>(0)?.0, motions(call)?)?, |shape| cells(shape, 1)),
    ),
    Builtin::new(
        "polycubes(n)",
        "The connected shapes of n cubes up to rotation, as lists of cells.",
        ["seq(len(polycubes(n)), n = 1..5)", "[1, 1, 2, 8, 29]"],
        |_, call| list_of(&shape::polycubes(call.get::<Positive>(0)?.0)?, |shape| cells(shape, 0)),
    ),
    Builtin::new(
        "magic_labellings(lines, total)",
        "All the ways to put 1 to n on the cells 1 to n so that each line, a list of cells, has the total.",
        ["magic_labellings([[1, 2], [3]], 3)", "[[1, 2, 3], [2, 1, 3]]"],
        |_, call| {
            let lines = place_lists(&call.values[0]).map_err(|error| call.blame(0, error))?;
            list_of(magic::labellings(&lines, call.get(1)?)?, Value::list)
        },
    ),
];

fn exact_covers(call: &Call) -> Result<Value> {
    let (required, options): (Vec<Value>, Vec<Vec<Value>>) = (call.get(0)?, call.get(1)?);
    let most = call.keyword("most")?.map_or(usize::MAX, |Positive(most)| most);
    let (mut places, mut demands) = (BTreeMap::new(), Vec::new());
    let others = options.iter().flatten().map(|item| (item, Demand::AtMost(1)));
    for (item, demand) in required.iter().map(|item| (item, Demand::Once)).chain(others) {
        places.entry(item.expanded()).or_insert_with(|| {
            demands.push(demand);
            demands.len() - 1
        });
    }
    let mut cover = ExactCover::new(&demands);
    for option in &options {
        let items = option.iter().map(|item| places[&item.expanded()]).unique().collect_vec();
        cover.add_option(&items).map_err(|error| call.blame(1, error))?;
    }
    let (mut covers, mut entries) = (Vec::new(), 0);
    cover.search(|chosen| {
        entries = SOLUTION_ENTRIES.admit(entries + chosen.len())?;
        covers.push(chosen.iter().copied().arranged().collect_vec());
        Ok(if covers.len() < most { ControlFlow::Continue(()) } else { ControlFlow::Break(()) })
    })?;
    list_of(covers.into_iter().arranged(), numbers)
}

fn packings(call: &Call) -> Result<Value> {
    let supply = match call.keyword::<String>("using")?.as_deref() {
        None | Some("all") => Supply::EachOnce,
        Some("some") => Supply::EachAtMostOnce,
        Some("any") => Supply::Unlimited,
        Some(other) => return fail(format!("`using` is \"all\", \"some\" or \"any\", not {other:?}")),
    };
    let counting = if call.keyword("up_to_symmetry")? == Some(false) { Counting::All } else { Counting::UpToSymmetry };
    let most = call.keyword("most")?.map_or(usize::MAX, |Positive(most)| most);
    let puzzle = Puzzle { region: call.get(0)?, pieces: call.get(1)?, motions: motions(call)?, supply };
    let [layers, rows, columns] = puzzle.region.sides().map(|side| side as i32);
    list_of(puzzle.packings(counting, most)?, |packing| {
        let number = |cell| puzzle.region.place_of(cell).map_or(0, |place| packing[place]);
        let layer =
            |layer| list_of(0..rows, |row| Value::list((0..columns).map(|column| number([layer, row, column]))));
        if layers == 1 { layer(0) } else { list_of(0..layers, layer) }
    })
}

fn motions(call: &Call) -> Result<Motions> {
    Ok(if call.keyword("flip")? == Some(false) { Motions::FaceUp } else { Motions::Rotations })
}

/// The coordinates from 1, from the given axis on.
fn cells(shape: &Shape, first_axis: usize) -> Result<Value> {
    list_of(shape.cells(), |cell| numbers(cell[first_axis..].iter().map(|&coordinate| coordinate as usize)))
}

impl FromValue for Shape {
    fn from_value(value: &Value) -> Result<Self> {
        if let Value::Text(picture) = value {
            return Ok(Self::from_picture(picture)?);
        }
        let Ok(members) = Vec::<Value>::from_value(value) else {
            return expected("a shape: the sides of a box, a list of cells or a picture", value);
        };
        if !matches!(members.first(), Some(Value::Scalar(_))) {
            let cells: Vec<_> = members.iter().map(cell).try_collect()?;
            return Ok(Self::new(&cells)?);
        }
        match (value, &Vec::<Positive>::from_value(value)?[..]) {
            (Value::List(_), [rows, columns]) => Ok(Self::cuboid([1, rows.0, columns.0])?),
            (Value::List(_), [layers, rows, columns]) => Ok(Self::cuboid([layers.0, rows.0, columns.0])?),
            _ => expected("a list of the two or three sides of a box", value),
        }
    }
}

fn cell(value: &Value) -> Result<[i64; 3]> {
    let small =
        |coordinates: Vec<Integer>| coordinates.iter().map(|x| i64::try_from(x).ok()).collect::<Option<Vec<_>>>();
    match (value, Vec::from_value(value).ok().and_then(small).as_deref()) {
        (Value::List(_), Some(&[row, column])) => Ok([1, row, column]),
        (Value::List(_), Some(&[layer, row, column])) => Ok([layer, row, column]),
        _ => expected("a cell, which is a list of two or three small integers", value),
    }
}

//! k in a row, Hex and Shannon's switching game.

use super::arguments::Positive;
use super::{Builtin, FromValue, Game};
use algebra::exact::Natural;
use algebra::exact::sorting::Arranged;
use games::lines::hex::Hex;
use games::lines::in_a_row::Row;
use games::lines::shannon::Shannon;
use games::lines::{Claiming, MARKS};
use games::rulesets::grid::{EMPTY, Grid};
use itertools::Itertools;
use lang::Interpreter;
use lang::error::expected;
use lang::error::{Result, fail};
use lang::object::Object;
use lang::value::Value;
use prove::Verdict;
use std::cell::RefCell;
use std::cmp::Ordering;
use std::fmt::{self, Display};

pub const BUILTINS: &[Builtin] = &[
    Builtin::new(
        "in_a_row(rows, columns, length)",
        "The game in which `x` and then `o` claim cells, and the first with so many in a row, a column or a diagonal wins. Its `winner` is \"first\", or `none` for a draw, and its `status` says whether the checker confirmed that. A position is a board as text.",
        ["in_a_row(3, 3, 3)", "proved: 3 in a row on a board of 3 by 3 is a draw"],
        |it, call| {
            let [rows, columns, length] =
                [call.get::<Positive>(0)?.0, call.get::<Positive>(1)?.0, call.get::<Positive>(2)?.0];
            let mut game = Row::new(rows, columns, length)?;
            let (first_wins, verdict) = game.solve()?;
            let name = format!("in_a_row({rows}, {columns}, {length})");
            Ok(Value::object(Solved {
                name,
                winner: first_wins.then_some("first"),
                verdict: Some(it.record(verdict)),
                game: RefCell::new(Box::new(game)),
            }))
        },
    ),
    Builtin::new(
        "hex(rows, columns?)",
        "Hex, in which `x` starts and joins the top row to the bottom one, and `o` the two sides. A cell also touches those up right and down left of it. Its `winner` is \"first\" or \"second\".",
        ["winning_moves(hex(2), \"..|..\")", "{\"..|x.\", \".x|..\"}"],
        |_, call| {
            let rows = call.get::<Positive>(0)?.0;
            let columns = call.optional::<Positive>(1)?.map_or(rows, |columns| columns.0);
            let mut game = Hex::new(rows, columns)?;
            let winner = Some(if game.prospect(&vec![EMPTY; rows * columns], 0)?.is_gt() { "first" } else { "second" });
            Ok(Value::object(Solved {
                name: format!("hex({rows}, {columns})"),
                winner,
                verdict: None,
                game: RefCell::new(Box::new(game)),
            }))
        },
    ),
    Builtin::new(
        "shannon(edges, a, b, first = \"short\")",
        "Shannon's switching game, in which Short secures edges to join the vertices a and b, and Cut deletes them. Its `winner` is \"short\" or \"cut\" whoever starts, or \"first\". A position has `.`, `x` for the `first` player or `o` for each edge.",
        ["shannon([[1, 2], [1, 3], [2, 3], [2, 4], [3, 4]], 1, 4).winner", "first"],
        |_, call| {
            let first = call.keyword::<Value>("first")?.unwrap_or("short".into());
            let Some(short) = ["short", "cut"].iter().position(|name| *name == first.bare().to_lowercase()) else {
                return expected("\"short\" or \"cut\"", &first);
            };
            let (edges, [a, b]): (Vec<[usize; 2]>, _) = (call.get(0)?, [call.get(1)?, call.get(2)?]);
            let (game, cells) = (Shannon::new(&edges, [a, b], short)?, vec![EMPTY; edges.len()]);
            let winner = ["cut", "first", "short"]
                [usize::from(game.short_wins(&cells, true)?) + usize::from(game.short_wins(&cells, false)?)];
            let name = format!("shannon({edges:?}, {a}, {b}{})", ["", ", first = \"cut\""][short]);
            Ok(Value::object(Solved { name, winner: Some(winner), verdict: None, game: RefCell::new(Box::new(game)) }))
        },
    ),
];

struct Solved {
    name: String,
    winner: Option<&'static str>,
    verdict: Option<Verdict>,
    game: RefCell<Box<dyn Claiming>>,
}

struct Board {
    grid: Grid,
    mover: usize,
}

impl Solved {
    fn read(&self, position: &Value) -> Result<Board> {
        let (grid, [rows, columns]) = (Grid::read(&String::from_value(position)?, "xo.")?, self.game.borrow().shape());
        match grid.count(b"x").checked_sub(grid.count(b"o")) {
            _ if [grid.height(), grid.width] != [rows, columns] => {
                fail(format!("the board must have {rows} row(s) of {columns}"))
            }
            Some(mover @ 0..2) if (0..2).any(|player| !self.game.borrow().has_won(&grid.cells, player)) => {
                Ok(Board { grid, mover })
            }
            Some(0..2) => fail("both players have won on this board"),
            _ => fail("`x` starts, so it has as many cells as `o` or one more"),
        }
    }

    /// How it has ended for the mover, if somebody has won.
    fn result(&self, board: &Board) -> Option<Ordering> {
        let winner = (0..2).find(|&player| self.game.borrow().has_won(&board.grid.cells, player))?;
        Some(if winner == board.mover { Ordering::Greater } else { Ordering::Less })
    }

    fn prospect(&self, board: &Board) -> Result<Ordering> {
        Ok(self.result(board).map_or_else(|| self.game.borrow_mut().prospect(&board.grid.cells, board.mover), Ok)?)
    }

    fn moves(&self, board: &Board) -> Vec<Board> {
        let after = |place: usize| {
            let mut grid = board.grid.clone();
            grid.cells[place] = MARKS[board.mover];
            Board { grid, mover: 1 - board.mover }
        };
        let is_open = self.result(board).is_none();
        board.grid.cells.iter().positions(|&cell| is_open && cell == EMPTY).map(after).collect()
    }
}

impl Game for Solved {
    fn options(&self, _: &mut Interpreter, position: &Value) -> Result<Vec<Value>> {
        Ok(self.moves(&self.read(position)?).iter().map(|board| board.grid.to_string().into()).collect())
    }

    fn grundy(&self, _: &mut Interpreter, _: &Value) -> Result<Natural> {
        fail("this game has an outcome, but no Grundy value")
    }

    fn losing(&self, _: &mut Interpreter, position: &Value) -> Result<bool> {
        Ok(self.prospect(&self.read(position)?)?.is_lt())
    }

    fn is_normal_play(&self) -> bool {
        false
    }

    fn is_drawn(&self, _: &mut Interpreter, position: &Value) -> Result<bool> {
        Ok(self.prospect(&self.read(position)?)?.is_eq())
    }

    /// A move that wins at once comes before the others that keep the prospect.
    fn best_move(&self, _: &mut Interpreter, position: &Value) -> Result<Option<Value>> {
        let board = self.read(position)?;
        let wanted = self.prospect(&board)?.reverse();
        for option in self.moves(&board).into_iter().arranged_by_key(|option| self.result(option).is_none()) {
            if self.prospect(&option)? == wanted {
                return Ok(Some(option.grid.to_string().into()));
            }
        }
        Ok(None)
    }

    fn start(&self) -> Option<Value> {
        let [rows, columns] = self.game.borrow().shape();
        Some(Grid::filled(rows, columns, |_, _| EMPTY).to_string().into())
    }
}

impl Display for Solved {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.verdict.as_ref().and_then(Verdict::accepted) {
            Some(accepted) => accepted.fmt(f),
            None => f.write_str(&self.name),
        }
    }
}

impl Object for Solved {
    fn type_name(&self) -> &'static str {
        "a game of claiming cells"
    }

    fn field_names(&self) -> Vec<&'static str> {
        ["winner"]
            .into_iter()
            .chain(self.verdict.iter().flat_map(|_| ["status", "reason", "claim", "certificate"]))
            .collect()
    }

    fn field(&self, name: &str) -> Result<Option<Value>> {
        match &self.verdict {
            _ if name == "winner" => Ok(Some(self.winner.into())),
            Some(verdict) if self.field_names().contains(&name) => crate::proof::field(verdict, name),
            _ => Ok(None),
        }
    }

    fn prove(&self) -> Result<Option<Verdict>> {
        Ok(Some(self.verdict.clone().unwrap_or_else(|| Verdict::undecided("no kind of certificate covers this game"))))
    }

    fn interface(&self) -> Option<&'static dyn std::any::Any> {
        crate::as_game::<Self>()
    }
}

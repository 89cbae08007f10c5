//! A game between a row player, numbered 0, and a column player, and its questions about pure strategies.

use algebra::exact::limits::GAME_CELLS;
use algebra::exact::sorting::Arranged;
use algebra::exact::{Rational, Result, budget, invalid};
use algebra::symbolic::Scalar;
use itertools::Itertools;

/// A row and a column.
pub type Cell = [usize; 2];

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Bimatrix<T> {
    /// A rectangle with at least one cell.
    pub cells: Vec<Vec<[T; 2]>>,
}

/// A game with its names.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Table {
    pub game: Bimatrix<Scalar>,
    pub title: String,
    pub players: [String; 2],
    pub strategies: [Vec<String>; 2],
}

/// The cell where the player plays `own`.
pub fn cell(player: usize, own: usize, other: usize) -> Cell {
    if player == 0 { [own, other] } else { [other, own] }
}

impl<T> Bimatrix<T> {
    pub fn new(cells: Vec<Vec<[T; 2]>>) -> Result<Self> {
        let width = cells.first().map_or(0, Vec::len);
        if let Some(place) = cells.iter().position(|row| row.len() != width) {
            return invalid(format!("row {} has {} cell(s), but row 1 has {width}", place + 1, cells[place].len()));
        }
        if GAME_CELLS.admit(cells.len() * width)? == 0 {
            invalid("a game needs a row and a column")
        } else {
            Ok(Self { cells })
        }
    }

    pub fn from_fn([rows, columns]: [usize; 2], mut payoffs: impl FnMut(Cell) -> [T; 2]) -> Result<Self> {
        GAME_CELLS.admit(rows.max(1).saturating_mul(columns.max(1)))?;
        Self::new((0..rows).map(|row| (0..columns).map(|column| payoffs([row, column])).collect()).collect())
    }

    pub fn sizes(&self) -> [usize; 2] {
        [self.cells.len(), self.cells[0].len()]
    }

    pub fn at(&self, [row, column]: Cell) -> &[T; 2] {
        &self.cells[row][column]
    }

    pub fn payoff(&self, player: usize, own: usize, other: usize) -> &T {
        &self.at(cell(player, own, other))[player]
    }

    pub fn all_cells(&self) -> impl Iterator<Item = Cell> + use<T> {
        (0..self.cells.len()).cartesian_product(0..self.cells[0].len()).map(Into::into)
    }

    pub fn try_map<U>(&self, image: impl Fn(&T) -> Result<U>) -> Result<Bimatrix<U>> {
        let row = |row: &Vec<[T; 2]>| row.iter().map(|[a, b]| Ok([image(a)?, image(b)?])).collect();
        self.cells.iter().map(row).collect::<Result<_>>().map(|cells| Bimatrix { cells })
    }

    pub fn restricted(&self, [rows, columns]: &[Vec<usize>; 2]) -> Self
    where
        T: Clone,
    {
        Self {
            cells: rows
                .iter()
                .map(|&row| columns.iter().map(|&column| self.cells[row][column].clone()).collect())
                .collect(),
        }
    }
}

impl<T: Ord> Bimatrix<T> {
    /// For each strategy of the other player.
    pub fn best_responses(&self, player: usize) -> Vec<Vec<usize>> {
        let to = |other: usize| (0..self.sizes()[player]).max_set_by_key(|&own| self.payoff(player, own, other));
        (0..self.sizes()[1 - player]).map(to).collect()
    }

    pub fn pure_equilibria(&self) -> Vec<Cell> {
        let [rows, columns] = [0, 1].map(|player| self.best_responses(player));
        let is_best = |responses: &[usize], own: usize| responses.binary_search(&own).is_ok();
        self.all_cells()
            .filter(|&[row, column]| is_best(&rows[column], row) && is_best(&columns[row], column))
            .collect()
    }

    /// The outcomes of all subgame perfect equilibria in pure strategies, if the other player moves second.
    pub fn leader_outcomes(&self, leader: usize) -> Vec<Cell> {
        let responses = self.best_responses(1 - leader);
        let worst =
            |(own, replies): (usize, &Vec<usize>)| replies.iter().map(|&reply| self.payoff(leader, own, reply)).min();
        let assured = responses.iter().enumerate().map(worst).max().flatten();
        let cells = responses
            .iter()
            .enumerate()
            .flat_map(|(own, replies)| replies.iter().map(move |&reply| cell(leader, own, reply)));
        cells.filter(|&cell| Some(&self.at(cell)[leader]) >= assured).arranged().collect()
    }

    /// The cells that are better for both, or if `weak` better for one and no worse for the other.
    pub fn improvements(&self, on: Cell, weak: bool) -> Vec<Cell> {
        let [a, b] = self.at(on);
        let is_better = |[x, y]: &[T; 2]| if weak { x >= a && y >= b && (x, y) != (a, b) } else { x > a && y > b };
        self.all_cells().filter(|&other| is_better(self.at(other))).collect()
    }

    /// The cells without a weak improvement.
    pub fn pareto_optimal(&self) -> Vec<Cell> {
        let mut record: Option<&[T; 2]> = None;
        let is_optimal = |&cell: &Cell| {
            let is_optimal = record.is_none_or(|record| self.at(cell) == record || self.at(cell)[1] > record[1]);
            record = if is_optimal { Some(self.at(cell)) } else { record };
            is_optimal
        };
        self.all_cells().arranged_by(|&a, &b| self.at(b).cmp(self.at(a))).filter(is_optimal).arranged().collect()
    }
}

impl Bimatrix<Scalar> {
    pub fn rational(&self) -> Result<Bimatrix<Rational>> {
        let refusal = |x: &Scalar| invalid(format!("this needs rational payoffs, and one is {}", x.abridged()));
        self.try_map(|x| x.rational().map_or_else(|| refusal(x), |x| Ok(x.into_owned())))
    }

    /// Each payoff as its rank among the player's own.
    pub fn ordinal(&self) -> Result<Bimatrix<usize>> {
        let of = |player: usize| ranks(&self.all_cells().map(|cell| self.at(cell)[player].clone()).collect_vec());
        let (ranks, width) = ([of(0)?, of(1)?], self.sizes()[1]);
        Bimatrix::from_fn(self.sizes(), |[row, column]| [0, 1].map(|player| ranks[player][row * width + column]))
    }

    /// The cells with the greatest sum of payoffs.
    pub fn social_optimum(&self) -> Result<Vec<Cell>> {
        let totals: Vec<_> = self.all_cells().map(|cell| self.at(cell)[0].plus(&self.at(cell)[1])).try_collect()?;
        Ok(self
            .all_cells()
            .zip(ranks(&totals)?)
            .max_set_by_key(|(_, rank)| *rank)
            .into_iter()
            .map(|(cell, _)| cell)
            .collect())
    }

    pub fn expected_payoff(&self, player: usize, [x, y]: &[Vec<Scalar>; 2]) -> Result<Scalar> {
        Scalar::sum(
            self.all_cells().map(|[row, column]| x[row].times(&y[column])?.times(&self.cells[row][column][player])),
        )
    }
}

/// Equal numbers get equal ranks. Formulas can be ranked if their differences are numbers.
fn ranks(all: &[Scalar]) -> Result<Vec<usize>> {
    let shift = if all[0].is_constant() { Scalar::ZERO } else { all[0].clone() };
    let numbers: Vec<_> = all.iter().map(|x| x.minus(&shift)).try_collect()?;
    if let Some(place) = numbers.iter().position(|x| !x.is_constant()) {
        return invalid(format!("the payoffs {} and {} cannot be compared", all[0].abridged(), all[place].abridged()));
    }
    let order = (0..all.len()).arranged_by(|&a, &b| numbers[a].order(&numbers[b]));
    let mut ranks = vec![0; all.len()];
    for (lower, higher) in order.tuple_windows() {
        budget::poll()?;
        ranks[higher] = ranks[lower] + usize::from(numbers[lower].compare(&numbers[higher])?.is_lt());
    }
    Ok(ranks)
}

impl Table {
    /// The strategies are called by their numbers.
    pub fn unnamed(game: Bimatrix<Scalar>) -> Self {
        let strategies = game.sizes().map(|size| (1..=size).map(|number| number.to_string()).collect());
        Self { game, title: String::new(), players: ["Row".into(), "Column".into()], strategies }
    }

    pub fn restricted(&self, kept: &[Vec<usize>; 2]) -> Self {
        let strategies =
            [0, 1].map(|player| kept[player].iter().map(|&own| self.strategies[player][own].clone()).collect());
        Self { game: self.game.restricted(kept), title: self.title.clone(), players: self.players.clone(), strategies }
    }
}

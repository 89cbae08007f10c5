//! Counts over all ordinal games of a size, where each player ranks the cells strictly.
//!
//! Such a game is one with independent uniform payoffs. Given both players' best responses, their
//! payoffs are independent, and so are the lines (columns for the row player) of each. In a line of a
//! cells the best has the density a·t^(a−1), and the others are uniform below it. Every chance is then
//! the integral of a polynomial, and the row player's responses matter only up to relabelling.

use super::bimatrix::{Bimatrix, cell};
use algebra::exact::limits::{CENSUS_WORK, LISTED_GAMES};
use algebra::exact::traits::*;
use algebra::exact::univariate::Univariate;
use algebra::exact::{Natural, Rational, Result, budget, integer};
use itertools::Itertools;
use rustc_hash::FxHashMap;
use std::rc::Rc;

/// The Pareto improvements are counted if at most so many cells lie outside a row and a column.
const MOST_OTHER_CELLS: usize = 9;

pub struct Census {
    pub games: Natural,
    /// By the number of pure equilibria, from 0.
    pub equilibria: Vec<Natural>,
    /// The games in which each player does strictly better by moving second.
    pub better_second: [Natural; 2],
    /// The games in which the outcome does not depend on who moves first.
    pub same_outcome: Natural,
    /// The games with one pure equilibrium, and a cell that is better for both.
    pub dilemmas: Option<Natural>,
}

/// Some cells of a line, and whether its best is among them.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Marked {
    cells: usize,
    has_best: bool,
}

/// For each line, where the marked cells are those that the player can reach by leading.
struct Leading {
    /// The chance that the best marked cell of all is in it.
    is_chosen: Vec<Rational>,
    /// The chance that its best cell is better than every marked one.
    exceeds: Vec<Rational>,
}

/// One player's payoffs.
struct Side {
    line_length: usize,
    leading: FxHashMap<Vec<Marked>, Rc<Leading>>,
    surpassing: FxHashMap<Vec<Marked>, Rational>,
}

fn monomial(coefficient: Rational, exponent: usize) -> Univariate {
    Univariate::new([vec![Rational::ZERO; exponent], vec![coefficient]].concat())
}

fn integral(polynomial: &Univariate) -> Rational {
    polynomial.coefficients().iter().cloned().zip(1_u64..).map(|(c, power)| c / Rational::from(power)).sum()
}

impl Side {
    fn density_of_best(&self) -> Univariate {
        monomial(self.line_length.into(), self.line_length - 1)
    }

    /// The chance that the best of a line is above t and so many other cells are below t.
    fn straddle(&self, others: usize) -> Univariate {
        let scale = Rational::from_unsigneds(self.line_length, self.line_length - others);
        monomial(scale.clone(), others) - monomial(scale, self.line_length)
    }

    fn all_below(&self, Marked { cells, has_best }: Marked) -> Univariate {
        let best_below = monomial(Rational::ONE, self.line_length);
        if has_best { best_below } else { best_below + self.straddle(cells) }
    }

    /// By inclusion and exclusion over the cells below t.
    fn all_above(&self, Marked { cells, has_best }: Marked) -> Univariate {
        let others = cells - usize::from(has_best);
        let (mut total, mut ways) = (Univariate::zero(), Rational::ONE);
        for below in 0..=others {
            total = total + self.straddle(below) * Univariate::from(ways.clone());
            ways *= -Rational::from_unsigneds(others - below, below + 1);
        }
        if cells == 0 { Rational::ONE.into() } else { total }
    }

    fn leading(&mut self, lines: Vec<Marked>) -> Rc<Leading> {
        if let Some(known) = self.leading.get(&lines) {
            return known.clone();
        }
        let below = lines.iter().map(|&line| self.all_below(line)).collect_vec();
        let with_others = |own: usize, density: Univariate| {
            integral(
                &below.iter().enumerate().filter(|(line, _)| *line != own).fold(density, |all, (_, one)| all * one),
            )
        };
        let is_chosen = (0..lines.len()).map(|line| with_others(line, below[line].differentiated())).collect();
        let exceeds =
            |line: usize| if lines[line].has_best { Rational::ZERO } else { with_others(line, self.density_of_best()) };
        let leading = Rc::new(Leading { is_chosen, exceeds: (0..lines.len()).map(exceeds).collect() });
        self.leading.insert(lines, leading.clone());
        leading
    }

    /// The chance that the marked cells are all better than the best of another line.
    fn surpassing(&mut self, lines: Vec<Marked>) -> Rational {
        if let Some(known) = self.surpassing.get(&lines) {
            return known.clone();
        }
        let chance = integral(&lines.iter().fold(self.density_of_best(), |all, &line| all * self.all_above(line)));
        self.surpassing.insert(lines, chance.clone());
        chance
    }
}

/// The cells by the lines of each player. `responses[player]` has the best cell of each of its lines.
fn marked(cells: impl Iterator<Item = [usize; 2]> + Clone, player: usize, responses: [&[usize]; 2]) -> Vec<Marked> {
    let mut lines = vec![Marked::default(); responses[player].len()];
    for cell in cells {
        lines[cell[1 - player]].cells += 1;
        lines[cell[1 - player]].has_best |= responses[player][cell[1 - player]] == cell[player];
    }
    lines
}

/// The row player's responses up to the order of rows and of columns, each with its number of copies.
fn shapes(rows: usize, columns: usize) -> Result<Vec<(Vec<usize>, Rational)>> {
    let factorial = |n: usize| integer::factorial(&n.into()).map(Rational::from);
    let (mut shapes, mut pending) = (Vec::new(), vec![Vec::<usize>::new()]);
    while let Some(uses) = pending.pop() {
        let left = columns - uses.iter().sum::<usize>();
        if uses.len() < rows {
            let next = left.div_ceil(rows - uses.len())..=left.min(uses.last().copied().unwrap_or(left));
            pending.extend(next.map(|next| [&uses[..], &[next]].concat()));
            continue;
        }
        let symmetries = uses.iter().copied().chain(uses.iter().counts().into_values()).map(factorial);
        let copies = factorial(rows)? * factorial(columns)? / symmetries.product::<Result<Rational>>()?;
        shapes.push((uses.iter().enumerate().flat_map(|(row, &uses)| vec![row; uses]).collect(), copies));
        CENSUS_WORK.admit(shapes.len() * columns * columns)?;
    }
    Ok(shapes)
}

pub fn of([rows, columns]: [usize; 2]) -> Result<Census> {
    if rows > columns {
        return of([columns, rows]).map(|mut census| {
            census.better_second.reverse();
            census
        });
    }
    let replies = std::iter::repeat_n(columns, rows).fold(1, usize::saturating_mul);
    CENSUS_WORK.admit(replies.saturating_mul(columns.saturating_pow(3) / 8 + 1))?;
    let shapes = shapes(rows, columns)?;
    CENSUS_WORK.admit((shapes.len() * replies).saturating_mul(columns * columns * rows / 4 + 1))?;
    let side = |line_length| Side { line_length, leading: FxHashMap::default(), surpassing: FxHashMap::default() };
    let (mut sides, has_dilemmas) = ([side(rows), side(columns)], (rows - 1) * (columns - 1) <= MOST_OTHER_CELLS);
    let mut equilibria = vec![Rational::ZERO; rows + 1];
    let (mut better_second, mut same_outcome, mut dilemmas) = ([Rational::ZERO; 2], Rational::ZERO, Rational::ZERO);
    for ((best_rows, copies), best_columns) in
        shapes.iter().cartesian_product(std::iter::repeat_n(0..columns, rows).multi_cartesian_product())
    {
        budget::poll()?;
        let responses = [&best_rows[..], &best_columns[..]];
        let leading = [0, 1].map(|player| {
            let reachable = responses[1 - player].iter().enumerate().map(|(own, &reply)| cell(player, own, reply));
            sides[player].leading(marked(reachable, player, responses))
        });
        let stable = (0..rows)
            .map(|row| [row, best_columns[row]])
            .filter(|&[row, column]| best_rows[column] == row)
            .collect_vec();
        equilibria[stable.len()] += copies;
        for &[row, column] in &stable {
            same_outcome += copies * &leading[0].is_chosen[column] * &leading[1].is_chosen[row];
        }
        for (player, total) in better_second.iter_mut().enumerate() {
            // The leader picks a line of the follower: the one that holds its own best marked cell.
            let (own, theirs) = (responses[player], &leading[1 - player]);
            let gain = |(line, exceeds): (usize, &Rational)| {
                let rivals = own.iter().filter(|&&reply| reply == own[line]).count();
                let share = match responses[1 - player][own[line]] {
                    best if own[best] == own[line] => Rational::from(best == line),
                    _ => Rational::from_unsigneds(1, rivals),
                };
                exceeds * &theirs.is_chosen[own[line]] * share
            };
            *total += leading[player].exceeds.iter().enumerate().map(gain).sum::<Rational>() * copies;
        }
        if let (&[[row, column]], true) = (&stable[..], has_dilemmas) {
            let others =
                (0..rows).cartesian_product(0..columns).filter(|&(i, j)| i != row && j != column).map(<[_; 2]>::from);
            for cells in others.powerset().skip(1) {
                let [a, b] =
                    [0, 1].map(|player| sides[player].surpassing(marked(cells.iter().copied(), player, responses)));
                dilemmas += if cells.len() % 2 == 1 { a * b * copies } else { -a * b * copies };
            }
        }
    }
    let games = integer::factorial(&(rows * columns).into())?.square();
    let each = Rational::from(&games) / equilibria.iter().sum::<Rational>();
    let count = |weight: Rational| Natural::try_from(weight * &each).expect("it counts games");
    Ok(Census {
        equilibria: equilibria.into_iter().map(count).collect(),
        better_second: better_second.map(count),
        same_outcome: count(same_outcome),
        dilemmas: has_dilemmas.then(|| count(dilemmas)),
        games,
    })
}

/// Every ordinal game of the size, with the payoffs 1, 2, ....
pub fn all_games(sizes: [usize; 2]) -> Result<impl Iterator<Item = Bimatrix<usize>>> {
    let cells = sizes[0].saturating_mul(sizes[1]);
    LISTED_GAMES.admit((1..=cells.min(21)).fold(1, usize::saturating_mul).saturating_pow(2))?;
    let orders = (1..=cells).permutations(cells);
    Ok(orders.clone().cartesian_product(orders).map(move |(a, b)| {
        let payoffs = |[row, column]: [usize; 2]| [a[row * sizes[1] + column], b[row * sizes[1] + column]];
        Bimatrix::from_fn(sizes, payoffs).expect("the game is small")
    }))
}

//! The vertices of {y : Ay = p + qn, y_j ≥ ±ε^(j+1)} for every n ≥ 0, by the simplex method.
//!
//! The sign is + for a strict column and − for any other, so for small ε the integer points are those
//! of the region. No vertex is degenerate: vertices are feasible bases, and each edge is one pivot.
//! The graph of a polyhedron is connected, and an unbounded one has an unbounded edge.

use super::region::{Column, Span, System};
use crate::arithmetic::word::gcd;
use crate::limits::{CONE_INDEX, COUNTED_TERMS, MINOR, STEP, Work};
use crate::ordered::singleton;
use crate::rejection::{Rejection, Result};
use std::cmp::Ordering;
use std::collections::{BTreeSet, VecDeque};

const UNBOUNDED: &str = "the constraints do not bound the variables, so the set is infinite unless it is empty";

/// The system solved for the basic columns, times the denominator. Row i is solved for `basis[i]`.
#[derive(Clone)]
pub(super) struct Tableau {
    pub rows: Vec<Vec<i64>>,
    pub basis: Vec<usize>,
    pub denominator: i64,
}

pub(super) struct Vertex {
    /// In lowest terms.
    pub tableau: Tableau,
    /// The n for which it is a vertex.
    pub span: Span,
}

pub(super) struct Polytope {
    /// How often its points are counted.
    pub weight: i64,
    pub columns: Vec<Column>,
    pub vertices: Vec<Vertex>,
}

impl Tableau {
    fn words(&self) -> u64 {
        STEP + self.rows.iter().map(|row| 4 + row.len() as u64).sum::<u64>()
    }

    /// Bareiss's step. Every entry is a minor of the system, so each division is exact.
    fn pivot(&mut self, leaving: usize, column: usize, work: &Work) -> Result<()> {
        work.spend(12 * self.words())?;
        let sign = self.rows[leaving][column].signum();
        let pivot_row: Vec<_> = self.rows[leaving].iter().map(|entry| sign * entry).collect();
        let (pivot, previous) = (i128::from(pivot_row[column]), i128::from(self.denominator));
        for row in &mut self.rows {
            let factor = i128::from(row[column]);
            for (entry, &other) in row.iter_mut().zip(&pivot_row) {
                let minor = (pivot * i128::from(*entry) - factor * i128::from(other)) / previous;
                MINOR.admit(minor.unsigned_abs())?;
                *entry = i64::try_from(minor).expect("a minor is within its limit");
            }
        }
        (self.denominator, self.basis[leaving]) = (pivot_row[column], column);
        self.rows[leaving] = pivot_row;
        Ok(())
    }

    fn in_lowest_terms(mut self) -> Result<Self> {
        let common = self.rows.iter().flatten().fold(self.denominator, |common, &entry| gcd(entry, common));
        self.rows.iter_mut().flatten().for_each(|entry| *entry /= common);
        self.denominator /= common;
        CONE_INDEX.admit(self.denominator).map(|_| self)
    }
}

fn sorted(basis: &[usize]) -> Vec<usize> {
    let mut basis = basis.to_vec();
    basis.sort_unstable();
    basis
}

impl Polytope {
    pub fn new(System { columns, rows }: System, weight: i64, work: &Work) -> Result<Self> {
        let mut polytope = Self { weight, columns, vertices: Vec::new() };
        let (mut tableau, domain) = polytope.solve(rows, work)?;
        let (mut n, mut known) = (domain.low, BTreeSet::new());
        while n <= domain.high && n != i64::MAX {
            COUNTED_TERMS.admit(n)?;
            n = match polytope.make_feasible(&mut tableau, n, work)? {
                // It is empty at n, and stays so up to the span, or for ever if the span is behind.
                Some(span) if span.low > n => span.low,
                Some(_) => break,
                // It has a vertex at n, and the same vertices up to some index.
                None => polytope.explore(&tableau, n, domain, &mut known, work)?.saturating_add(1),
            };
        }
        Ok(polytope)
    }

    /// A first basis, and the n that the dependent rows allow.
    fn solve(&self, rows: Vec<Vec<i64>>, work: &Work) -> Result<(Tableau, Span)> {
        let mut tableau = Tableau { basis: vec![0; rows.len()], rows, denominator: 1 };
        let (width, mut domain) = (self.columns.len(), Span::solving(1, 0));
        for place in (0..tableau.rows.len()).rev() {
            if let Some(column) = tableau.rows[place][..width].iter().position(|&entry| entry != 0) {
                tableau.pivot(place, column, work)?;
            } else {
                // The row has no variable left, and says that p + qn = 0.
                let row = tableau.rows.remove(place);
                tableau.basis.remove(place);
                let (p, q) = (row[width], row[width + 1]);
                domain = domain.meet(Span::solving(q, -p)).meet(Span::solving(-q, p));
            }
        }
        Ok((tableau, domain))
    }

    /// The coefficients of ε, ε², ... in the distance of a basic variable from its bound.
    fn perturbation<'a>(&'a self, row: &'a [i64]) -> impl Iterator<Item = i64> + 'a {
        self.columns.iter().zip(row).map(|(column, &entry)| if column.is_strict { -entry } else { entry })
    }

    /// The n for which the row's basic variable is above its bound.
    fn feasible(&self, row: &[i64]) -> Span {
        let needs_room = self.perturbation(row).find(|&entry| entry != 0).is_some_and(i64::is_negative);
        let width = self.columns.len();
        Span::solving(row[width + 1], i64::from(needs_room) - row[width])
    }

    /// Pivots by the least-index rule. If the polytope is empty at n, the result is a span without n
    /// outside which it is empty too: a row without a negative entry cannot rise.
    fn make_feasible(&self, tableau: &mut Tableau, n: i64, work: &Work) -> Result<Option<Span>> {
        loop {
            let is_violated =
                |&place: &usize| self.feasible(&tableau.rows[place]).meet(Span { low: n, high: n }).is_empty();
            let Some(place) = (0..tableau.rows.len()).filter(is_violated).min_by_key(|&place| tableau.basis[place])
            else {
                return Ok(None);
            };
            match tableau.rows[place][..self.columns.len()].iter().position(|&entry| entry < 0) {
                Some(column) => tableau.pivot(place, column, work)?,
                None => return Ok(Some(self.feasible(&tableau.rows[place]))),
            }
        }
    }

    /// Finds all vertices at n, and the last index up to which they all remain. Up to there each
    /// keeps its neighbours, so there are no others.
    fn explore(
        &mut self,
        start: &Tableau,
        n: i64,
        domain: Span,
        known: &mut BTreeSet<Vec<usize>>,
        work: &Work,
    ) -> Result<i64> {
        let (mut seen, mut pending) =
            (singleton::<BTreeSet<_>, _>(sorted(&start.basis)), VecDeque::from([start.clone()]));
        let mut last = domain.high;
        while let Some(tableau) = pending.pop_front() {
            // Each column outside the basis is an edge, which ends at a neighbour unless it is unbounded.
            for column in (0..self.columns.len()).filter(|column| !tableau.basis.contains(column)) {
                work.spend(2 * STEP + 40 * tableau.rows.len() as u64)?;
                let leaving = self.blocking_row(&tableau, column, n, work)?.ok_or(Rejection::Undefined(UNBOUNDED))?;
                let mut basis = tableau.basis.clone();
                basis[leaving] = column;
                if seen.insert(sorted(&basis)) {
                    if !known.contains(&sorted(&basis)) {
                        work.keep(tableau.words())?;
                    }
                    let mut neighbour = tableau.clone();
                    neighbour.pivot(leaving, column, work)?;
                    pending.push_back(neighbour);
                }
            }
            // The basis is a vertex for the n at which all its rows are feasible.
            let span = tableau.rows.iter().fold(domain, |span, row| span.meet(self.feasible(row)));
            last = last.min(span.high);
            if known.insert(sorted(&tableau.basis)) {
                self.vertices.push(Vertex { tableau: tableau.in_lowest_terms()?, span });
            }
        }
        Ok(last)
    }

    /// The row whose variable meets its bound first as the column's variable rises.
    fn blocking_row(&self, tableau: &Tableau, column: usize, n: i64, work: &Work) -> Result<Option<usize>> {
        let (width, mut compared) = (self.columns.len(), 0);
        // The lexicographic ratio test, with the ratios of two rows cross-multiplied.
        let scaled = |place: usize, other: usize| {
            let (row, factor) = (&tableau.rows[place], i128::from(tableau.rows[other][column]));
            let distance = std::iter::once(row[width] + row[width + 1] * n).chain(self.perturbation(row));
            distance.map(move |entry| i128::from(entry) * factor)
        };
        let order = |&a: &usize, &b: &usize| -> Ordering { scaled(a, b).inspect(|_| compared += 1).cmp(scaled(b, a)) };
        let row = (0..tableau.rows.len()).filter(|&place| tableau.rows[place][column] > 0).min_by(order);
        work.spend_on(compared, 8).map(|()| row)
    }

    pub fn dimension(&self) -> usize {
        let rank = self.vertices.first().map(|vertex| vertex.tableau.basis.len());
        rank.map_or(0, |rank| self.columns.iter().map(|column| column.copies).sum::<usize>() - rank)
    }

    /// An upper bound on the sum of the coordinates of an integer point, for every n up to the last.
    pub fn reach(&self, last: i64) -> i128 {
        let width = self.columns.len();
        let at_vertex = |Vertex { tableau, .. }: &Vertex| {
            let [p, q] =
                [width, width + 1].map(|place| tableau.rows.iter().map(|row| i128::from(row[place])).sum::<i128>());
            (p + q.max(0) * i128::from(last)) / i128::from(tableau.denominator)
        };
        self.vertices.iter().map(at_vertex).fold(0, i128::max)
    }
}

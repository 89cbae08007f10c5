//! Triangles in which an entry follows from its neighbours, with coefficients that are polynomials in n
//! and k. That takes in polynomials and hypergeometric terms. Entries outside the triangle are zero, and
//! a side where the relation fails is guessed as a sequence.

use super::{Flattened, Rule, cells, place};
use crate::search::best_of;
use crate::{Bits, Fit, Model, Program, Sequence, Task};
use algebra::exact::budget::Budget;
use algebra::exact::integer::clear_denominators;
use algebra::exact::limits::VALUE_WORDS;
use algebra::exact::linear::{kernel, row_reduce};
use algebra::exact::traits::*;
use algebra::exact::{Integer, Rational, Result, undefined};
use algebra::symbolic::notation::{call, symbol, when};
use algebra::symbolic::to_term::number;
use algebra::symbolic::to_term::{raised, scaled, sum};
use check::term::{Identifier, Relation, Term};
use itertools::Itertools;

/// What a coefficient multiplies.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Source {
    One,
    /// T(n − rows, k − columns).
    Entry {
        rows: usize,
        columns: isize,
    },
}

const ITSELF: Source = Source::Entry { rows: 0, columns: 0 };

/// The neighbours that are tried together, as rows and columns back.
const NEIGHBOURS: [&[(usize, isize)]; 10] = [
    &[],
    &[(0, 1)],
    &[(1, 0)],
    &[(1, 1)],
    &[(1, 0), (1, 1)],
    &[(0, 1), (1, 1)],
    &[(0, 1), (1, 0)],
    &[(0, 1), (1, 0), (1, 1)],
    &[(1, -1), (1, 0), (1, 1)],
    &[(1, 0), (1, 1), (2, 0), (2, 1), (2, 2)],
];

/// The degrees of the entry's own coefficient and of the others.
const DEGREES: [[u32; 2]; 7] = [[0, 0], [0, 1], [1, 1], [0, 2], [2, 2], [0, 3], [3, 3]];

const MOST_TERMS: usize = 136;
const LEAST_SPARE: usize = 5;

/// n^i·k^j times a source.
#[derive(Clone, Copy, Debug)]
struct Unknown {
    source: Source,
    powers: [u32; 2],
}

impl Unknown {
    fn weight(self, n: usize, k: usize) -> u64 {
        (n as u64).pow(self.powers[0]) * (k as u64).pow(self.powers[1])
    }

    /// `T` is a number in any ring, and the flat list holds the entries before this one at least.
    fn source<T: Clone + From<u8>>(self, flat: &[T], n: usize, k: usize) -> T {
        let Source::Entry { rows, columns } = self.source else { return 1.into() };
        let cell = n.checked_sub(rows).zip(k.checked_add_signed(-columns)).filter(|(n, k)| k <= n);
        cell.map_or_else(|| 0.into(), |(n, k)| flat[place(n, k)].clone())
    }
}

#[derive(Debug)]
struct Relationship {
    /// These add up to zero.
    summands: Vec<(Integer, Unknown)>,
    corner: Rational,
    left: Option<Model>,
    right: Option<Model>,
}

impl Relationship {
    /// The entry's own coefficient and the rest.
    fn sides(&self, flat: &[Rational], n: usize, k: usize) -> [Rational; 2] {
        let mut sides = [Rational::ZERO, Rational::ZERO];
        for (c, unknown) in &self.summands {
            let weight = Rational::from(c * Integer::from(unknown.weight(n, k)));
            if unknown.source == ITSELF { sides[0] += weight } else { sides[1] -= weight * unknown.source(flat, n, k) }
        }
        sides
    }

    fn coefficient(&self, source: Source, sign: i8) -> Term {
        let summand = |(c, unknown): &(Integer, Unknown)| {
            let powers = ["n", "k"].into_iter().zip(unknown.powers).filter(|(_, power)| *power > 0);
            scaled(
                &(c * Integer::from(sign)).into(),
                powers.map(|(name, power)| raised(symbol(name), power.into())).collect(),
            )
        };
        sum(self.summands.iter().rev().filter(|(_, unknown)| unknown.source == source).map(summand).collect())
    }
}

impl Rule for Relationship {
    fn rows(&self, count: usize) -> Result<Vec<Rational>> {
        let side = |side: &Option<Model>| side.as_ref().map(|model| model.terms(count)).transpose();
        let (left, right) = (side(&self.left)?, side(&self.right)?);
        let (mut flat, mut memory) = (vec![self.corner.clone()], Budget::new(VALUE_WORDS));
        for (n, k) in cells(place(count, 0)).skip(1) {
            let entry = match (&left, &right) {
                (Some(left), _) if k == 0 => left[n].clone(),
                (_, Some(right)) if k == n => right[n].clone(),
                _ => match self.sides(&flat, n, k) {
                    [own, _] if own == 0 => return undefined(format!("the relation leaves T({n}, {k}) open")),
                    [own, rest] => rest / own,
                },
            };
            memory.spend(8 + entry.significant_bits() / 64)?;
            flat.push(entry);
        }
        Ok(flat)
    }

    fn define(&self, name: &Identifier, program: &mut Program) {
        let (n, k) = (|| symbol("n"), || symbol("k"));
        let sources =
            self.summands.iter().map(|(_, unknown)| unknown.source).dedup().filter(|source| *source != ITSELF);
        let summand = |source| match source {
            Source::One => self.coefficient(source, -1),
            Source::Entry { rows, columns } => {
                self.coefficient(source, -1) * Term::Call(name.clone(), vec![n() - rows, k() - columns as i64])
            }
        };
        let mut rule =
            sources.map(summand).fold(Term::from(0), |sum, summand| sum + summand) / self.coefficient(ITSELF, 1);
        for (side, column) in [(&self.right, n()), (&self.left, 0.into())] {
            if let Some(side) = side {
                rule = when(k().equal_to(column), call(&program.include(&*side.form), n()), rule);
            }
        }
        let outside = Term::Or(vec![k().compared(Relation::Less, 0.into()), k().compared(Relation::Greater, n())]);
        program.rule_in(name, &["n", "k"], when(outside, 0, when(n().equal_to(0), number(&self.corner), rule)));
    }
}

fn unknowns(neighbours: &[(usize, isize)], [own, other]: [u32; 2], with_constant: bool) -> Vec<Unknown> {
    let entries = neighbours.iter().map(|&(rows, columns)| (Source::Entry { rows, columns }, other));
    let sources = std::iter::once((ITSELF, own)).chain(entries).chain(with_constant.then_some((Source::One, other)));
    let of_source = |(source, degree): (Source, u32)| {
        (0..=degree).flat_map(move |total| (0..=total).map(move |i| Unknown { source, powers: [i, total - i] }))
    };
    sources.flat_map(of_source).collect()
}

/// Integer coefficients of the unknowns that add up to zero at these cells, with the entry's own leading positive.
fn relation_at(task: &Task, cells: &[(usize, usize)], unknowns: &[Unknown]) -> Result<Option<Vec<Integer>>> {
    let (terms, field) = (&task.sequence.terms, task.field);
    // Full rank modulo a prime, on the last few cells, rules out most choices cheaply.
    let residues = |&(n, k): &(usize, usize)| {
        unknowns.iter().map(|u| field.multiply(u.weight(n, k), u.source(&task.residues, n, k))).collect_vec()
    };
    let mut screen = cells.iter().rev().take(unknowns.len() + LEAST_SPARE).map(residues).collect_vec();
    if row_reduce(&field, &mut screen, unknowns.len())?.len() == unknowns.len() {
        return Ok(None);
    }

    let row = |&(n, k): &(usize, usize)| {
        unknowns.iter().map(|u| Rational::from(u.weight(n, k)) * u.source(terms, n, k)).collect()
    };
    let Some(vector) = kernel(&cells.iter().map(row).collect_vec(), unknowns.len())?.into_iter().next() else {
        return Ok(None);
    };

    // A relation without the entry itself gives no rule.
    let mut coefficients = clear_denominators(&vector.entries);
    let Some((leading, _)) = coefficients.iter().zip(unknowns).rfind(|(c, u)| **c != 0 && u.source == ITSELF) else {
        return Ok(None);
    };
    if *leading < 0 {
        coefficients.iter_mut().for_each(|c| *c = -&*c);
    }
    Ok(Some(coefficients))
}

/// A relation that holds inside, with whatever the sides need.
fn with_unknowns(task: &Task, unknowns: &[Unknown]) -> Result<Option<Fit>> {
    let terms = &task.sequence.terms;
    let inside = cells(terms.len().min(MOST_TERMS)).filter(|&(n, k)| 0 < k && k < n).collect_vec();
    let Some(spare) = inside.len().checked_sub(unknowns.len()).filter(|spare| *spare >= LEAST_SPARE) else {
        return Ok(None);
    };
    let Some(coefficients) = relation_at(task, &inside, unknowns)? else { return Ok(None) };
    let mut cost =
        Bits::integers(&coefficients) + Bits::rational(&terms[0]) + Bits::choice(2 * NEIGHBOURS.len() * DEGREES.len());
    let summands = coefficients.into_iter().zip(unknowns.iter().copied()).filter(|(c, _)| *c != 0).collect();
    let mut rule = Relationship { summands, corner: terms[0].clone(), left: None, right: None };

    // The relation must determine each entry, so its own coefficient may not vanish.
    let holds = |(n, k): (usize, usize)| {
        let [own, rest] = rule.sides(terms, n, k);
        own != 0 && own * &terms[place(n, k)] == rest
    };
    if !inside.iter().copied().all(holds) {
        return Ok(None);
    }

    // Each of the sides k = 0 and k = n obeys the relation too, or gets a formula of its own.
    let mut sides = [None, None];
    for (slope, model) in sides.iter_mut().enumerate() {
        let side = cells(terms.len()).filter(|&(n, k)| k == slope * n);
        if !side.clone().skip(1).all(holds) {
            let side = Sequence { offset: 0.into(), terms: side.map(|(n, k)| terms[place(n, k)].clone()).collect() };
            let Some(found) = best_of(&side, Bits::ZERO)? else { return Ok(None) };
            (cost, *model) = (cost + found.cost, Some(found.model));
        }
    }
    [rule.left, rule.right] = sides;
    Ok(Some(Fit { form: Box::new(Flattened { rule, offset: task.sequence.offset.clone() }), spare, cost }))
}

pub(super) fn fit(task: &Task) -> Result<Option<Fit>> {
    for degrees in DEGREES {
        let mut found = Vec::new();
        for (neighbours, with_constant) in NEIGHBOURS.into_iter().cartesian_product([false, true]) {
            found.extend(with_unknowns(task, &unknowns(neighbours, degrees, with_constant))?);
        }
        if !found.is_empty() {
            return Ok(found.into_iter().min_by_key(|fit| fit.cost));
        }
    }
    Ok(None)
}

//! A short formula for a set that an automaton accepts.
//!
//! The formula is a disjunction of conjunctions of simple comparisons and congruences. It is put together greedily on a
//! sample, and offered only if its own automaton is the given one.

use super::learn::acceptor;
use crate::automaton::PlaceValues;
use algebra::exact::random::Random;
use algebra::exact::sorting::Arranged;
use algebra::exact::traits::*;
use algebra::exact::{Result, budget};
use algebra::symbolic::evaluate::integer;
use algebra::symbolic::notation::connected;
use algebra::symbolic::to_term::{scaled, sum};
use check::automatic::oracle;
use check::certificate::automatic::{Automaton, Numeration};
use check::term::{Identifier, Relation, Term};
use itertools::Itertools;

const MOST_VARIABLES: usize = 6;
const MOST_ATOMS: usize = 16;
const MOST_ROUNDS: usize = 24;
const CUBE_POINTS: usize = 1 << 12;
/// So many members and other points are drawn from the automaton, with entries up to about this size.
const DRAWN_POINTS: usize = 1 << 9;
const LARGEST_CONSTANT: i64 = 40;
const LARGEST_MODULUS: i64 = 12;

#[derive(Clone, Copy, PartialEq)]
enum Test {
    Compare(Relation, i64),
    Residue { modulus: i64, residue: i64 },
}

#[derive(Clone)]
struct Atom<'a> {
    form: &'a [i64],
    test: Test,
}

fn value(form: &[i64], point: &[usize]) -> i64 {
    form.iter().zip(point).map(|(c, &x)| c * x as i64).sum()
}

impl Atom<'_> {
    fn holds(&self, point: &[usize]) -> bool {
        match self.test {
            Test::Compare(relation, bound) => relation.accepts(value(self.form, point).cmp(&bound)),
            Test::Residue { modulus, residue } => value(self.form, point).rem_euclid(modulus) == residue,
        }
    }

    fn term(&self, variables: &[Identifier]) -> Term {
        let side = |sign: i64| {
            let parts = self.form.iter().zip(variables).filter(|(c, _)| *c * sign > 0);
            parts.map(|(c, name)| scaled(&c.abs().into(), vec![Term::Symbol(name.clone())])).collect_vec()
        };
        match self.test {
            Test::Compare(relation, bound) => {
                let (mut left, mut right) = (side(1), side(-1));
                if bound < 0 { &mut left } else { &mut right }.extend((bound != 0).then(|| bound.abs().into()));
                sum(left).compared(relation, sum(right))
            }
            Test::Residue { modulus, residue } => {
                let difference = side(-1).into_iter().fold(sum(side(1)), |rest, part| rest - part);
                difference.modulo(modulus.into()).equal_to(residue)
            }
        }
    }
}

/// Linear forms with small coprime coefficients, the first of them positive, and the simplest first.
fn forms(arity: usize) -> Vec<Vec<i64>> {
    let largest = [0, 1, 5, 2, 1, 1, 1][arity];
    let all = std::iter::repeat_n((-largest..=largest).rev(), arity).multi_cartesian_product();
    let is_primitive = |form: &Vec<i64>| {
        form.iter().find(|c| **c != 0).is_some_and(|c| *c > 0)
            && form.iter().fold(0, |gcd: u64, c| gcd.gcd(c.unsigned_abs())) == 1
    };
    all.filter(is_primitive).arranged_by_key(|form| form.iter().map(|c| c.abs()).sum::<i64>()).collect()
}

/// The tightest tests of a form that a point passes, and those of its sign.
fn tests(x: i64) -> impl Iterator<Item = Test> {
    let exact = [Relation::Equal, Relation::AtLeast, Relation::AtMost].map(|relation| Test::Compare(relation, x));
    let loose =
        (-LARGEST_CONSTANT..=LARGEST_CONSTANT).arranged_by_key(|bound| bound.abs()).filter(move |&bound| bound != x);
    let exact = exact.into_iter().filter(move |_| x.abs() <= LARGEST_CONSTANT);
    let strict =
        loose.map(move |bound| Test::Compare(if x > bound { Relation::Greater } else { Relation::Less }, bound));
    exact
        .chain((2..=LARGEST_MODULUS).map(move |modulus| Test::Residue { modulus, residue: x.rem_euclid(modulus) }))
        .chain(strict.take(16))
}

/// A conjunction that holds at the seed, at many members, and at no other point.
fn clause<'a>(
    forms: &'a [Vec<i64>],
    seed: &[usize],
    members: &[Vec<usize>],
    others: &[Vec<usize>],
) -> Result<Option<Vec<Atom<'a>>>> {
    let atoms =
        forms.iter().flat_map(|form| tests(value(form, seed)).map(move |test| Atom { form, test })).collect_vec();
    let (mut kept, mut intruders, mut chosen) = (members.iter().collect_vec(), others.iter().collect_vec(), Vec::new());
    while !intruders.is_empty() {
        budget::poll()?;
        // The gain of information, as in Quinlan's FOIL, in fixed point.
        let purity = |inside: usize, outside: usize| {
            (inside.pow(4) as u128).ilog2() as i64 - ((inside + outside) as u128).pow(4).ilog2() as i64
        };
        let gain = |atom: &Atom| {
            let [inside, outside] =
                [&kept, &intruders].map(|points| points.iter().filter(|point| atom.holds(point)).count());
            (outside < intruders.len()).then(|| {
                (
                    inside as i64 * (1 + purity(inside, outside) - purity(kept.len(), intruders.len())),
                    intruders.len() - outside,
                )
            })
        };
        let best = atoms.iter().rev().filter_map(|atom| Some((gain(atom)?, atom))).max_by_key(|(gain, _)| *gain);
        let Some((_, atom)) = best.filter(|_| chosen.len() < MOST_ATOMS) else { return Ok(None) };
        kept.retain(|point| atom.holds(point));
        intruders.retain(|point| atom.holds(point));
        chosen.push(atom.clone());
    }
    // The greedy choice may have taken a consequence of simpler atoms for one of them.
    for place in 0..chosen.len() {
        let rest =
            |point: &&Vec<usize>| chosen.iter().enumerate().all(|(other, atom)| other == place || atom.holds(point));
        let excluded = others.iter().filter(rest).collect_vec();
        let serves = |atom: &&Atom| {
            kept.iter().all(|point| atom.holds(point)) && !excluded.iter().any(|point| atom.holds(point))
        };
        if let Some(simplest) = atoms.iter().find(serves) {
            chosen[place] = simplest.clone();
        }
    }
    for place in (0..chosen.len()).rev() {
        let atom = chosen.remove(place);
        if others.iter().any(|point| chosen.iter().all(|rest| rest.holds(point))) {
            chosen.insert(place, atom);
        }
    }
    Ok(Some(chosen))
}

/// A small cube, and words that walk through the automaton, each with a neighbour.
fn sample(automaton: &Automaton, numeration: &Numeration, arity: usize) -> Vec<Vec<usize>> {
    let mut points =
        std::iter::repeat_n(0..CUBE_POINTS.floor_root(arity as u64), arity).multi_cartesian_product().collect_vec();
    let ((places, _), mut random) = (numeration.longest_below(DRAWN_POINTS), Random::new(0));
    let mut below = |count: usize| random.up_to(count as u64 - 1) as usize;
    for _ in 0..DRAWN_POINTS {
        let (mut state, mut point) = (0, vec![0; arity]);
        for weight in &places {
            let all = &automaton.states[state].transitions;
            let Some(step) = all.get(below(all.len().max(1))) else { break };
            point.iter_mut().zip(&step.digits).for_each(|(x, digit)| *x += weight * digit.0);
            state = step.to.0;
        }
        points.push(point.clone());
        point[below(arity)] += 1 + below(LARGEST_MODULUS as usize);
        points.push(point);
    }
    points
}

/// `None` if no short one is found.
pub fn short_formula(automaton: &Automaton, numeration: &Numeration, variables: &[Identifier]) -> Result<Option<Term>> {
    let arity = variables.len();
    if arity > MOST_VARIABLES {
        return Ok(None);
    }
    let (forms, accepts) = (forms(arity), acceptor(automaton, numeration, 1 << 20));
    let mut points = sample(automaton, numeration, arity);
    for _ in 0..MOST_ROUNDS {
        let by_size = points.iter().cloned().arranged_by_key(|point| (point.iter().sum::<usize>(), point.clone()));
        let (mut members, others): (Vec<_>, Vec<_>) = by_size.dedup().partition(|point| accepts(point));
        let mut clauses = Vec::new();
        while let Some(seed) = members.last() {
            let Some(found) = clause(&forms, seed, &members, &others)? else { return Ok(None) };
            members.retain(|point| !found.iter().all(|atom| atom.holds(point)));
            clauses.push(
                found
                    .iter()
                    .arranged_by_key(|atom| atom.form.iter().position(|c| *c != 0))
                    .map(|atom| atom.term(variables))
                    .collect_vec(),
            );
            if clauses.iter().map(Vec::len).sum::<usize>() > MOST_ATOMS {
                return Ok(None);
            }
        }
        let formula = connected(Term::Or, clauses.into_iter().map(|atoms| connected(Term::And, atoms)).collect());
        let difference = oracle::least_difference(automaton, numeration, variables, &formula);
        budget::poll()?;
        let small = |x| usize::try_from(&integer(x)).ok().filter(|&x| x <= 1 << 20);
        match difference.as_ref().map(|point| point.as_ref().map(|point| point.iter().map(small).collect())) {
            Ok(None) => return Ok(Some(formula)),
            Ok(Some(Some(point))) => points.push(point),
            _ => break,
        }
    }
    Ok(None)
}

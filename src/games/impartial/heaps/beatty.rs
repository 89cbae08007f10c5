//! Losing positions of two heaps that are, but for a few, the pairs ⌊nα⌋ + s, ⌊nβ⌋ + t.
//!
//! The table confines each slope to an interval, and the simplest rational or quadratic number in it
//! is taken.

use super::table::Table;
use super::{Description, Reading};
use algebra::exact::primes::partial_factors;
use algebra::exact::quadratic::Quadratic;
use algebra::exact::sorting::Arranged;
use algebra::exact::traits::*;
use algebra::exact::{Natural, Rational, Result, budget};
use algebra::symbolic::Scalar;
use algebra::symbolic::notation::connected;
use algebra::symbolic::to_term::whole;
use check::certificate::automatic::Numeration;
use check::term::{Constant, Function, HeapGame, Identifier, Quantifier, Relation, Term};
use itertools::Itertools;
use prove::automaton::BINARY;
use prove::automaton::PlaceValues;

const MOST_EXCEPTIONS: usize = 4;
const LEAST_PAIRS: usize = 16;
const LARGEST_RADICAND: u32 = 200;
const LARGEST_DENOMINATOR: i64 = 12;

/// A field whose least unit is larger makes automata that are too large to be worth a guess.
const LARGEST_UNIT: u32 = 40;

pub(super) fn describe(
    table: &Table<bool>,
    game: &HeapGame,
    numeration: &Numeration,
    reading: Reading,
) -> Result<Option<Description>> {
    if table.heaps != 2 || !table.is_thin() {
        return Ok(None);
    }
    let is_symmetric = table.losing_positions().all(|pair| table.at(&[pair[1], pair[0]]));
    let pairs = table.losing_positions().filter(|pair| !is_symmetric || pair[0] <= pair[1]).collect_vec();
    for exceptions in (0..=MOST_EXCEPTIONS).take_while(|exceptions| exceptions + LEAST_PAIRS <= pairs.len()) {
        let (odd, regular) = pairs.split_at(exceptions);
        let intervals = |pairs: &[Vec<usize>]| Slopes::of(pairs, 0).zip(Slopes::of(pairs, 1)).map(<[_; 2]>::from);
        let (Some(all), Some(read)) = (intervals(regular), intervals(&regular[..reading.part_of(regular.len())]))
        else {
            continue;
        };
        let Some((slopes, natural)) = simplest(&read, regular.len())? else { continue };
        if !(all[0].contains(&slopes[0])? && all[1].contains(&slopes[1])?) {
            continue;
        }
        let n = Identifier::fresh("n", |name| game.variables.contains(name));
        let on_line = [0, 1].map(|heap| line(&slopes[heap], regular[0][heap], &n));
        let is_at = |pair: [Term; 2]| {
            let orders =
                [Some(pair.clone()), (is_symmetric && pair[0] != pair[1]).then(|| [pair[1].clone(), pair[0].clone()])];
            let equal =
                |(name, value): (&Identifier, Term)| Term::Symbol(name.clone()).compared(Relation::Equal, value);
            orders
                .into_iter()
                .flatten()
                .map(move |pair| Term::And(game.variables.iter().zip(pair).map(equal).collect()))
        };
        let main =
            Term::Quantified(Quantifier::Exists, vec![n], Box::new(connected(Term::Or, is_at(on_line).collect())));
        let others = odd.iter().flat_map(|pair| is_at([whole(pair[0]), whole(pair[1])]));
        let formula = connected(Term::Or, std::iter::once(main).chain(others).collect());
        let numeration = natural.filter(|_| *numeration == BINARY).unwrap_or_else(|| numeration.clone());
        return Ok(Some(Description { numeration, automaton: None, formula: Some(formula) }));
    }
    Ok(None)
}

/// The slopes α with ⌊nα⌋ = x(n) − x(0) for all n: from `low` up to but not including `high`.
struct Slopes {
    low: Scalar,
    high: Scalar,
}

impl Slopes {
    fn of(pairs: &[Vec<usize>], heap: usize) -> Option<Self> {
        let rises =
            pairs.iter().enumerate().skip(1).map(|(n, pair)| (pair[heap] as i64 - pairs[0][heap] as i64, n as i64));
        let low = rises.clone().map(|(rise, n)| Rational::from_signeds(rise, n)).max()?;
        let high = rises.map(|(rise, n)| Rational::from_signeds(rise + 1, n)).min()?;
        (low < high).then(|| Self { low: low.into(), high: high.into() })
    }

    fn contains(&self, slope: &Scalar) -> Result<bool> {
        Ok(self.low.compare(slope)?.is_le() && slope.compare(&self.high)?.is_lt())
    }

    /// The number (u + root)/denominator in the interval, for an integer u.
    fn member(&self, root: &Scalar, denominator: i64) -> Result<Option<Scalar>> {
        let denominator = Scalar::Small(denominator);
        let u = self.low.times(&denominator)?.minus(root)?.image(Function::Ceil)?;
        let slope = u.plus(root)?.over(&denominator)?;
        Ok(self.contains(&slope)?.then_some(slope))
    }
}

/// Two slopes in one field, and the numeration that the field needs. The more pairs there are, the
/// more intricate a number they can vouch for.
fn simplest(intervals: &[Slopes; 2], pairs: usize) -> Result<Option<([Scalar; 2], Option<Numeration>)>> {
    let mut best = None;
    let mut bound = (pairs * pairs) as i64;
    let is_square_free = |d: &u32| partial_factors(&(*d).into()).iter().all(|(_, exponent)| *exponent == 1);
    for d in (1..=LARGEST_RADICAND).filter(is_square_free) {
        budget::poll()?;
        let root = Scalar::from(Quadratic::root_of(&d.into()));
        let forms =
            (1..=LARGEST_DENOMINATOR).cartesian_product(if d == 1 { vec![0] } else { vec![1, -1, 2, -2, 3, -3] });
        let forms = forms
            .map(|(c, v)| (c * c * i64::max(v * v, 1) * i64::from(d), c, v))
            .filter(|form| form.0 < bound)
            .arranged()
            .collect_vec();
        let find = |interval: &Slopes| {
            let member = |&(cost, c, v): &(i64, i64, i64)| {
                Ok(interval.member(&root.times(&Scalar::Small(v))?, c)?.map(|slope| (cost, slope)))
            };
            forms.iter().find_map(|form| Result::transpose(member(form))).transpose()
        };
        let Some((first_cost, first)) = find(&intervals[0])? else { continue };
        let Some((second_cost, second)) = find(&intervals[1])? else { continue };
        let numeration = (d > 1).then(|| Numeration::for_radicand(&Natural::from(d))).flatten();
        let is_small = |numeration: &Numeration| {
            numeration.weights().nth(numeration.period()).is_some_and(|unit| unit <= LARGEST_UNIT)
        };
        if d == 1 || numeration.as_ref().is_some_and(is_small) {
            (bound, best) = (first_cost.max(second_cost), Some(([first, second], numeration)));
        }
    }
    Ok(best)
}

/// ⌊n·slope⌋ + start.
fn line(slope: &Scalar, start: usize, n: &Identifier) -> Term {
    let (phi, n) = (Quadratic::golden_ratio(), Term::Symbol(n.clone()));
    let rise = match slope.rational() {
        Some(x) if *x.denominator_ref() == Natural::ONE => algebra::symbolic::to_term::scaled(&x, vec![n]),
        _ => {
            let slope = match slope {
                Scalar::Quadratic(x) if **x == phi => Term::Constant(Constant::Phi),
                Scalar::Quadratic(x) if **x == phi.times(&phi) => Term::Constant(Constant::Phi).power(whole(2)),
                other => other.to_term(),
            };
            let product = match slope {
                Term::Quotient(top, bottom) => Term::Product(vec![n, *top]).over(*bottom),
                slope => Term::Product(vec![n, slope]),
            };
            Term::Apply(Function::Floor, vec![product])
        }
    };
    if start == 0 { rise } else { Term::Sum(vec![rise, whole(start)]) }
}

//! Looking for a reason why play ends: a tuple of measures that every move lowers lexicographically.
//!
//! Candidates are first tried on the moves among small positions, and only then on all moves.

use super::moves::{Direction, Moves, Walker};
use algebra::exact::sorting::Arranged;
use algebra::exact::{Result, budget};
use algebra::symbolic::to_term::{scaled, sum, whole};
use check::Rejection;
use check::automatic::oracle;
use check::term::{Function, HeapGame, Term};
use itertools::Itertools;
use prove::first_order::answered;

const SAMPLE_CELLS: usize = 1 << 8;
const MOST_CANDIDATES: usize = 20_000;
/// In each family of candidates.
const MOST_FULL_TRIALS: usize = 24;

#[derive(Clone, PartialEq, Eq)]
enum Measure {
    Weighted(Vec<usize>),
    Largest,
    /// How far one heap is below a bound.
    Room {
        heap: usize,
        bound: usize,
    },
    /// How far one heap is below another.
    Gap {
        heap: usize,
        target: usize,
    },
}

pub(super) struct Ranks(Vec<Measure>);

impl Measure {
    fn of(&self, position: &[usize]) -> usize {
        match self {
            Self::Weighted(weights) => weights.iter().zip(position).map(|(weight, heap)| weight * heap).sum(),
            Self::Largest => position.iter().copied().max().unwrap_or(0),
            Self::Room { heap, bound } => bound.saturating_sub(position[*heap]),
            Self::Gap { heap, target } => position[*target].saturating_sub(position[*heap]),
        }
    }

    fn term(&self, game: &HeapGame) -> Term {
        let (heaps, larger) =
            (game.variables.iter().cloned().map(Term::Symbol), |a, b| Term::Apply(Function::Max, vec![a, b]));
        let below = |heap: usize, top: Term| {
            larger(whole(0), Term::Sum(vec![top, Term::Symbol(game.variables[heap].clone()).negative()]))
        };
        match self {
            Self::Weighted(weights) => sum(weights
                .iter()
                .zip(heaps)
                .filter(|(w, _)| **w > 0)
                .map(|(&w, heap)| scaled(&w.into(), vec![heap]))
                .collect()),
            Self::Largest => heaps.reduce(larger).expect("a game has a heap"),
            Self::Room { heap, bound } => below(*heap, whole(bound)),
            Self::Gap { heap, target } => below(*heap, Term::Symbol(game.variables[*target].clone())),
        }
    }
}

impl Ranks {
    pub fn terms(&self, game: &HeapGame) -> Vec<Term> {
        self.0.iter().map(|measure| measure.term(game)).collect()
    }

    pub fn compare(&self, a: &[usize], b: &[usize]) -> std::cmp::Ordering {
        self.0.iter().map(|measure| measure.of(a)).cmp(self.0.iter().map(|measure| measure.of(b)))
    }

    /// The measures one by one, the last first, for sorting stably by each in turn.
    pub fn keys(&self) -> impl Iterator<Item = impl Fn(&[usize]) -> usize> {
        self.0.iter().rev().map(|measure| move |position: &[usize]| measure.of(position))
    }

    /// A side such that play from within it stays within the given one, if the first measure shows one.
    pub fn safe_side(&self, side: usize) -> Option<usize> {
        match self.0.first()? {
            Measure::Largest => Some(side),
            Measure::Weighted(weights) => {
                let least = weights.iter().copied().min().filter(|&least| least > 0)?;
                Some((side - 1) * least / weights.iter().sum::<usize>() + 1)
            }
            Measure::Room { .. } | Measure::Gap { .. } => None,
        }
    }
}

pub(super) fn find(game: &HeapGame, moves: &Moves) -> Result<Option<Ranks>> {
    let side = (1..).take_while(|side: &usize| side.pow(moves.heaps as u32) <= SAMPLE_CELLS).last().unwrap_or(1);
    let (mut walker, mut samples) = (Walker::new(moves, side.max(2), Direction::ToOptions), Vec::new());
    for cell in 0..walker.cells() {
        walker.each_neighbour(cell, &mut |option| samples.push([cell, option]))?;
    }
    let samples = samples.into_iter().map(|cells| cells.map(|cell| walker.position(cell).collect_vec())).collect_vec();
    let fits = |ranks: &Ranks| samples.iter().all(|[from, to]| ranks.compare(to, from).is_lt());
    for ranks in
        families(game).into_iter().flat_map(|family| family.into_iter().map(Ranks).filter(&fits).take(MOST_FULL_TRIALS))
    {
        budget::poll()?;
        match oracle::require_ranking(game, &ranks.terms(game), &moves.numeration) {
            Err(Rejection::Fails(_) | Rejection::BeyondLimits(_)) => {}
            answer => return answered(answer).map(|()| Some(ranks)),
        }
    }
    Ok(None)
}

/// Those that confine play to a finite region come first, as they make tables exact.
fn families(game: &HeapGame) -> [Vec<Vec<Measure>>; 6] {
    let heaps = game.variables.len();
    let scope = game.scope([]);
    let written = scope
        .terms()
        .flat_map(Term::subterms)
        .filter_map(|term| if let Term::Integer(n) = term { n.as_str().parse::<u32>().ok() } else { None });
    let constants = written.map(|n| n as usize).arranged().dedup().collect_vec();
    let total = Measure::Weighted(vec![1; heaps]);
    let singles = (0..heaps)
        .map(|heap| Measure::Weighted((0..heaps).map(|other| usize::from(other == heap)).collect()))
        .collect_vec();

    let plain = [vec![total.clone()], vec![total.clone(), Measure::Largest], vec![Measure::Largest, total.clone()]];
    let weights =
        (1..=4).chain(constants.iter().filter(|&&n| n < 1000).map(|n| n + 1)).arranged().dedup().collect_vec();
    let weighted = std::iter::repeat_n(weights, heaps)
        .multi_cartesian_product()
        .take(MOST_CANDIDATES)
        .arranged_by_key(|w| w.iter().sum::<usize>());
    let orders = singles.clone().into_iter().permutations(heaps).take(MOST_CANDIDATES).collect_vec();
    let after_total =
        orders.iter().map(|order| [std::slice::from_ref(&total), &order[..heaps - 1]].concat()).collect_vec();
    let before_total = singles.iter().map(|single| vec![single.clone(), total.clone()]).collect_vec();
    let rooms = (0..heaps)
        .cartesian_product(constants)
        .flat_map(|(heap, n)| [n, n + 1].map(|bound| Measure::Room { heap, bound }));
    let gaps = (0..heaps).permutations(2).map(|pair| Measure::Gap { heap: pair[0], target: pair[1] });
    let with_rooms =
        rooms.chain(gaps).flat_map(move |room| [vec![room.clone(), total.clone()], vec![total.clone(), room]]);
    [
        plain.into(),
        after_total,
        weighted.map(|w| vec![Measure::Weighted(w)]).collect(),
        before_total,
        orders,
        with_rooms.collect(),
    ]
}

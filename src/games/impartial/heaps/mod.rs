//! Games on heaps whose moves are conditions in linear arithmetic: rules in, theorem out.
//!
//! The rules become an automaton for the moves, which gives a table of outcomes. The table suggests
//! a period, a pair of Beatty sequences, an automaton, or periodic sectors. Each suggestion is tried against
//! the rules at all positions at once, and the first position where it fails makes the next table larger.

mod beatty;
mod learn;
mod moves;
mod one_option;
mod pairs;
mod periodic;
mod ranking;
mod rays;
mod sectors;
pub mod table;
mod values;

use algebra::exact::limits::HEAP_TABLE_CELLS;
use algebra::exact::{Error, Natural, Result, budget, invalid, undecided};
use algebra::symbolic::evaluate::integer;
use check::automatic::oracle;
use check::certificate::Certificate;
use check::certificate::automatic::{Automaton, LosingSet, Numeration, Ranking};
use check::term::{HeapGame, Term, joined};
use moves::Moves;
use prove::Verdict;
use prove::automatic::formula::short_formula;
use prove::automaton::Acceptor;
use prove::first_order::{answered, for_radicands, radicands};
use ranking::Ranks;
use table::Table;

/// The cells of the first table. Each later one has this many times more.
const FIRST_TABLE: usize = 1 << 12;
const GROWTH: usize = 16;

/// Trying a wrong description against the rules costs far more than a table does.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Reading {
    /// A description is read from part of the table and must predict the rest.
    Cautious,
    /// It may use the whole table, since there will be no larger one.
    Bold,
}

impl Reading {
    /// How much of so many heap sizes or pairs may be read.
    fn part_of(self, whole: usize) -> usize {
        if self == Self::Cautious { whole / 4 } else { whole }
    }
}

pub type Position = Vec<Natural>;

/// A game that is known to end.
pub struct Analysis {
    game: HeapGame,
    moves: Moves,
    ranks: Ranks,
}

/// A description of the losing positions that fits a table.
#[derive(Clone, Debug)]
pub struct HeapConjecture {
    pub claim: LosingSet,
    ranking: Ranking,
    /// It fits all positions whose heaps are below this.
    pub side: usize,
    /// Where it is known to contradict the rules, when no larger table could mend it.
    pub mistake: Option<Position>,
    /// Whether the last heap is a nim heap that stands for the Grundy value of the others.
    pub is_of_values: bool,
}

impl HeapConjecture {
    pub fn of_values(self) -> Self {
        Self { is_of_values: true, ..self }
    }

    /// Why it is no answer, if it is known to be wrong.
    pub fn objection(&self) -> Option<String> {
        let position = joined(self.mistake.as_ref()?, ", ");
        Some(format!(
            "the guess contradicts the rules at [{position}] (uncertified), and no table within the limits mends it"
        ))
    }

    pub fn prove(&self) -> Verdict {
        match self.objection() {
            None => Verdict::of(Certificate::HeapGame(self.claim.clone(), self.ranking.clone())),
            Some(objection) => Verdict::undecided(objection),
        }
    }
}

impl Analysis {
    /// Undecided if the rules are not linear, or if no ranking shows that play ends.
    pub fn new(game: &HeapGame) -> Result<Self> {
        let numeration = for_radicands(radicands(&game.scope([])))?;
        let automaton = answered(oracle::moves(game, &numeration)).or_else(|error| match error {
            algebra::exact::Error::Undecided(why) => {
                undecided(format!("{why}; `ruleset` searches a game with any rules"))
            }
            other => Err(other),
        })?;
        let moves = Moves::new(automaton, numeration, game.variables.len());
        match ranking::find(game, &moves)? {
            Some(ranks) => Ok(Self { game: game.clone(), moves, ranks }),
            None => {
                let mut small = (0..4_u8).map(|heap| vec![Natural::from(heap); game.variables.len()]);
                let idle = small.find(|at| moves.automaton.accepts(&moves.numeration, &[&at[..], at].concat()));
                let cause = idle
                    .map(|at| format!(": a move leads from [{}] to itself; is `k >= 1` missing?", joined(&at, ", ")));
                undecided(format!(
                    "no ranking function was found, so play may go on for ever{}",
                    cause.unwrap_or_default()
                ))
            }
        }
    }

    pub fn heaps(&self) -> usize {
        self.game.variables.len()
    }

    pub fn require_position(&self, position: &[Natural]) -> Result<()> {
        if position.len() == self.heaps() {
            Ok(())
        } else {
            invalid(format!("a position has {} heap(s), not {}", self.heaps(), position.len()))
        }
    }

    pub fn options(&self, position: &[Natural]) -> Result<Vec<Position>> {
        self.moves.options(position, None)
    }

    pub fn is_move(&self, from: &[Natural], to: &[Natural]) -> bool {
        self.moves.automaton.accepts(&self.moves.numeration, &[from, to].concat())
    }

    /// The options that an accepted claim calls losing.
    pub fn winning_moves(&self, position: &[Natural], solved: &LosingSet) -> Result<Vec<Position>> {
        if solved.numeration == self.moves.numeration {
            return self.moves.options(position, Some(&solved.automaton));
        }
        let automaton = answered(oracle::moves(&self.game, &solved.numeration))?;
        Moves::new(automaton, solved.numeration.clone(), self.heaps()).options(position, Some(&solved.automaton))
    }

    /// A description of all the losing positions, or `None` if no table suggests one.
    pub fn guess_losing(&self) -> Result<Option<HeapConjecture>> {
        let (mut cells, most) = (FIRST_TABLE, HEAP_TABLE_CELLS.most as usize);
        let (mut table, mut best) = (self.outcomes_in(cells)?, None);
        loop {
            self.improve(&mut best, &table, Reading::Cautious)?;
            // The next table should see well past the position where the guess went wrong.
            let wanted = match best.as_ref().map(|best| &best.mistake) {
                None => 0,
                Some(None) => return Ok(best),
                Some(Some(position)) => {
                    let reach = position.iter().max().and_then(|heap| usize::try_from(heap).ok());
                    match reach.and_then(|reach| reach.checked_pow(self.heaps() as u32)).filter(|&cells| cells < most) {
                        Some(cells) => cells.saturating_mul(GROWTH),
                        // Every table within the limit would agree with this guess.
                        None => return Ok(best),
                    }
                }
            };
            let larger = (cells * GROWTH).max(wanted).min(most);
            match (larger > cells).then(|| self.outcomes_in(larger)) {
                None | Some(Err(Error::Limit { .. })) => break,
                Some(next) => (cells, table) = (larger, next?),
            }
        }
        self.improve(&mut best, &table, Reading::Bold).map(|()| best)
    }

    /// The claim that these are the losing positions, with its evidence, if the rules bear it out.
    pub fn borne_out(&self, numeration: Numeration, automaton: Automaton) -> Result<Option<(LosingSet, Ranking)>> {
        let tried = self.tried(Description { numeration, automaton: Some(automaton), formula: None }, 0)?;
        Ok(tried.mistake.is_none().then_some((tried.claim, tried.ranking)))
    }

    /// Keeps the first description that the rules bear out, or else the one that holds out longest.
    fn improve(&self, best: &mut Option<HeapConjecture>, table: &Table<bool>, reading: Reading) -> Result<()> {
        let (game, numeration) = (&self.game, &self.moves.numeration);
        let methods: [&dyn Fn() -> Result<Option<Description>>; 6] = [
            &|| periodic::describe(table, game, numeration),
            &|| beatty::describe(table, game, numeration, reading),
            &|| sectors::describe_by_rays(table, numeration),
            &|| learn::describe(table, numeration, reading),
            &|| pairs::describe(table, numeration, reading),
            &|| sectors::describe(table, numeration),
        ];
        let reach = |conjecture: &HeapConjecture| conjecture.mistake.as_ref().map(|at| at.iter().sum::<Natural>());
        for method in methods {
            let description = method()?;
            let learnt =
                description.as_ref().and_then(|it| Some((it.automaton.as_ref()?.states.len(), it.numeration.clone())));
            match description.map(|description| self.tried(description, table.side)) {
                // A larger table would only suggest it again.
                Some(Err(Error::Undecided(why)))
                    if let Some((states, numeration @ Numeration::Recurrence(_))) = learnt =>
                {
                    return undecided(format!(
                        "an automaton with {states} states in the numeration {numeration} fits the table, but trying it at all positions is {why}"
                    ));
                }
                None | Some(Err(Error::Undecided(_))) => {}
                Some(tried) => {
                    let mut conjecture = tried?;
                    if conjecture.mistake.is_none() {
                        let LosingSet { numeration, automaton, formula, .. } = &mut conjecture.claim;
                        if formula.is_none() {
                            *formula = short_formula(automaton, numeration, &game.variables)?;
                        }
                        *best = Some(conjecture);
                        break;
                    }
                    if best.as_ref().is_none_or(|best| reach(best) < reach(&conjecture)) {
                        *best = Some(conjecture);
                    }
                }
            }
        }
        Ok(())
    }

    fn tried(
        &self,
        Description { numeration, automaton, formula }: Description,
        side: usize,
    ) -> Result<HeapConjecture> {
        budget::poll()?;
        let automaton = answered(match (&automaton, &formula) {
            (Some(automaton), _) => oracle::minimal(automaton, self.heaps(), &numeration),
            (None, formula) => {
                oracle::described(&self.game, formula.as_ref().expect("a description has one of the two"), &numeration)
            }
        })?;
        let mistake = answered(oracle::least_mistake(&self.game, &automaton, &numeration))?;
        Ok(HeapConjecture {
            claim: LosingSet { game: self.game.clone(), numeration, automaton, formula },
            ranking: Ranking { ranking: self.ranks.terms(&self.game) },
            side,
            is_of_values: false,
            mistake: mistake
                .map(|position| position.iter().map(|heap| integer(heap).unsigned_abs_ref().clone()).collect()),
        })
    }
}

/// What a table suggests: an automaton, a statement in the game's variables, or both.
struct Description {
    numeration: Numeration,
    automaton: Option<Automaton>,
    formula: Option<Term>,
}

//! Subtraction games: a move takes one of a finite set of amounts from a pile.
//!
//! An outcome depends only on the window of outcomes before it, as long as the largest move. So the
//! outcomes repeat for ever once such a window repeats, which it must.

use algebra::exact::limits::TABLE_LENGTH;
use algebra::exact::periodic::{Repetition, repetitions};
use algebra::exact::sorting::Arranged;
use algebra::exact::traits::*;
use algebra::exact::{Integer, Natural, Result, budget, invalid, undecided};
use algebra::symbolic::evaluate::integer;
use check::certificate::period::{LosingPattern, PatternCounterexample, PeriodClaim};
use check::certificate::{Certificate, NoEvidence};
use check::term::{Decimal, HeapGame, Identifier, Move, Term};
use itertools::Itertools;
use prove::Verdict;
use std::collections::BTreeSet;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Subtraction {
    /// Positive and increasing.
    moves: Vec<usize>,
}

impl Subtraction {
    pub fn new(moves: &[Integer]) -> Result<Self> {
        if let Some(bad) = moves.iter().find(|amount| **amount <= 0) {
            return invalid(format!("a move must take a positive amount, not {bad}"));
        }
        Ok(Self {
            moves: moves.iter().arranged().dedup().map(|amount| TABLE_LENGTH.admit(amount)).collect::<Result<_>>()?,
        })
    }

    pub fn moves(&self) -> &[usize] {
        &self.moves
    }

    pub fn largest_move(&self) -> usize {
        self.moves.last().copied().unwrap_or(0)
    }

    pub fn rules(&self) -> HeapGame {
        let n = Identifier::fixed("n");
        let take = |amount: &usize| Move {
            target: vec![Term::Sum(vec![Term::Symbol(n.clone()), Term::Integer(Decimal::of(amount)).negative()])],
            condition: Term::Boolean(true),
        };
        HeapGame { moves: self.moves.iter().map(take).collect(), variables: vec![n], definitions: Vec::new() }
    }

    /// Whether each of the piles below `length` loses. A losing pile marks the piles that reach it.
    pub fn outcomes(&self, length: usize) -> Result<Vec<bool>> {
        let mut losing = vec![true; TABLE_LENGTH.admit(length)?];
        for pile in 0..length {
            if losing[pile] {
                budget::poll()?;
                self.moves
                    .iter()
                    .take_while(|&&amount| pile + amount < length)
                    .for_each(|amount| losing[pile + amount] = false);
            }
        }
        Ok(losing)
    }

    /// The pattern of the losing piles with the least period and preperiod, from a table that
    /// doubles until its last window has occurred before.
    pub fn guess_losing(&self) -> Result<LosingConjecture> {
        let mut length = (4 * self.largest_move() + 60).min(TABLE_LENGTH.most as usize);
        loop {
            let losing = self.outcomes(length)?;
            let is_certain = |found: &Repetition| length - found.length() >= self.largest_move().max(1);
            if let Some(Repetition { preperiod, period }) = repetitions(&losing).find(is_certain) {
                let piles = |range: std::ops::Range<usize>| range.filter(|&pile| losing[pile]);
                let pattern = LosingPattern {
                    moves: self.moves.iter().map(Decimal::of).collect(),
                    preperiod: Decimal::of(preperiod),
                    early: piles(0..preperiod).map(Decimal::of).collect(),
                    period: Decimal::of(period),
                    residues: piles(preperiod..preperiod + period)
                        .map(|pile| pile % period)
                        .arranged()
                        .map(Decimal::of)
                        .collect(),
                };
                return Ok(LosingConjecture { pattern, piles: length });
            }
            if length as u64 >= TABLE_LENGTH.most {
                return undecided(format!("the outcomes do not repeat within the first {length} piles"));
            }
            length = (2 * length).min(TABLE_LENGTH.most as usize);
        }
    }

    /// Decides whether the piles that lose are exactly those with these residues, from pile 0 on.
    pub fn prove_residues(&self, period: &Natural, residues: &BTreeSet<Natural>) -> Result<Verdict> {
        if *period == 0 {
            return invalid("the modulus must be positive");
        }
        if let Some(bad) = residues.last().filter(|last| *last >= period) {
            return invalid(format!("the residue {bad} is not less than the modulus {period}"));
        }
        let pattern = LosingPattern {
            moves: self.moves.iter().map(Decimal::of).collect(),
            preperiod: Decimal::of(0),
            early: Vec::new(),
            period: Decimal::of(period),
            residues: residues.iter().map(Decimal::of).collect(),
        };
        // A pattern that is right up to here is right for ever. Most wrong ones fail much earlier.
        let horizon = usize::try_from(&(period + Natural::from(self.largest_move()))).unwrap_or(usize::MAX);
        let mut length = horizon.min(1 << 12);
        loop {
            let losing = self.outcomes(length)?;
            if let Some(pile) =
                (0..length).find(|&pile| losing[pile] != residues.contains(&(Natural::from(pile) % period)))
            {
                let claim = PatternCounterexample { pattern, position: Decimal::of(pile) };
                return Ok(Verdict::of(Certificate::PeriodCounterexample(claim, NoEvidence {})));
            }
            if length == horizon {
                return Ok(Verdict::of(Certificate::Period(PeriodClaim { pattern, least: false }, NoEvidence {})));
            }
            length = horizon.min(4 * length);
        }
    }
}

/// A pattern read off a table of outcomes.
#[derive(Clone, Debug)]
pub struct LosingConjecture {
    pub pattern: LosingPattern,
    /// The length of the table.
    pub piles: usize,
}

impl LosingConjecture {
    pub fn prove(&self) -> Verdict {
        Verdict::of(Certificate::Period(PeriodClaim { pattern: self.pattern.clone(), least: true }, NoEvidence {}))
    }
}

/// Whether the pattern calls this pile losing.
pub fn loses(pattern: &LosingPattern, pile: &Natural) -> bool {
    let (pile, preperiod) = (Integer::from(pile), integer(&pattern.preperiod));
    let (list, wanted) = if pile < preperiod {
        (&pattern.early, pile)
    } else {
        (&pattern.residues, pile.mod_op(integer(&pattern.period)))
    };
    list.binary_search_by(|entry| integer(entry).cmp(&wanted)).is_ok()
}

#[cfg(test)]
mod tests {
    use super::*;
    use testing::check;

    #[test]
    fn the_guessed_pattern_is_proved_and_agrees_with_the_definition() {
        fn property(moves: Vec<u8>) -> Result<bool> {
            let game = Subtraction::new(&moves.iter().map(|amount| Integer::from(amount % 25 + 1)).collect_vec())?;
            let mut losing = Vec::<bool>::new();
            for pile in 0..3000 {
                losing.push(game.moves.iter().all(|&amount| amount > pile || !losing[pile - amount]));
            }
            let conjecture = game.guess_losing()?;
            Ok(conjecture.prove().is_proved()
                && (0..3000).all(|pile| loses(&conjecture.pattern, &pile.into()) == losing[pile]))
        }
        check(6, property as fn(_) -> _);
    }
}

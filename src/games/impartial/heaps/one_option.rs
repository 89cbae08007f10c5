//! One option of a position that may have too many to list.
//!
//! The automaton of the moves reads the position while every way to write an option is tried, but
//! of the ways that reach one state only the greatest is kept. The work is linear in the digits.

use super::moves::{self, Pair};
use super::{Analysis, Position};
use algebra::exact::sorting::Arranged;
use algebra::exact::traits::*;
use algebra::exact::{Natural, Result, budget};
use check::automatic::oracle;
use check::certificate::automatic::{Automaton, LosingSet, Numeration};
use check::ordered::singleton;
use check::term::Count;
use itertools::Itertools;
use prove::automaton::PlaceValues;
use prove::automaton::letters;
use prove::first_order::answered;
use std::collections::BTreeSet;

struct Search<'a> {
    moves: &'a Automaton,
    filter: Option<&'a Automaton>,
    numeration: &'a Numeration,
}

impl Analysis {
    /// An option if there is one, and as a rule one that takes little.
    pub fn any_option(&self, position: &[Natural]) -> Result<Option<Position>> {
        Search { moves: &self.moves.automaton, filter: None, numeration: &self.moves.numeration }.find(position)
    }

    /// An option that an accepted claim calls losing, if there is one.
    pub fn any_winning_move(&self, position: &[Natural], solved: &LosingSet) -> Result<Option<Position>> {
        let LosingSet { numeration, automaton, .. } = solved;
        let is_other = *numeration != self.moves.numeration;
        let other = is_other.then(|| answered(oracle::moves(&self.game, numeration))).transpose()?;
        Search { moves: other.as_ref().unwrap_or(&self.moves.automaton), filter: Some(automaton), numeration }
            .find(position)
    }
}

impl<'a> Search<'a> {
    /// The option's digits and where they lead, the greatest first.
    fn steps(&self, pair: Pair, given: &[Count]) -> Vec<(&'a [Count], Pair)> {
        let steps = moves::steps(self.moves, pair, given, self.filter);
        steps.arranged_by(|a, b| b.0.iter().map(|digit| digit.0).cmp(a.0.iter().map(|digit| digit.0))).collect()
    }

    fn find(&self, position: &[Natural]) -> Result<Option<Position>> {
        let length = self.numeration.places_for(position.iter().max().unwrap_or(&Natural::ZERO)).len();
        if let Some(option) = self.within(position, length)? {
            return Ok(Some(option));
        }
        // The shortest longer option repeats no state at the same place of the cycle while the position is padded.
        let (zeros, mut seen, mut pending) =
            (vec![Count(0); position.len()], singleton::<BTreeSet<_>, _>((0, 0)), vec![(0, 0)]);
        while let Some(pair) = pending.pop() {
            pending.extend(self.steps(pair, &zeros).into_iter().map(|step| step.1).filter(|&next| seen.insert(next)));
        }
        self.within(position, length + seen.len() * self.numeration.period())
    }

    fn within(&self, position: &[Natural], length: usize) -> Result<Option<Position>> {
        let places = self.numeration.places(length);
        // An entry is a pair, the digits that led to it, and its parent's index in the layer before.
        let mut layers: Vec<Vec<(Pair, &[Count], usize)>> = vec![vec![((0, 0), &[], 0)]];
        for (level, given) in letters(position, &places).iter().enumerate() {
            budget::poll()?;
            let entries = layers[level].iter().enumerate().flat_map(|(parent, entry)| {
                self.steps(entry.0, given).into_iter().map(move |(digits, next)| (next, digits, parent))
            });
            layers.push(entries.unique_by(|entry| entry.0).collect());
        }
        let accepts = |(state, other): Pair| {
            self.moves.states[state].accepts && self.filter.is_none_or(|filter| filter.states[other].accepts)
        };
        let Some(mut index) = layers[places.len()].iter().position(|entry| accepts(entry.0)) else { return Ok(None) };
        let mut option = vec![Natural::ZERO; position.len()];
        for (layer, weight) in layers[1..].iter().zip(&places).rev() {
            let (_, digits, parent) = layer[index];
            option.iter_mut().zip(digits).for_each(|(heap, digit)| *heap += weight * Natural::from(digit.0));
            index = parent;
        }
        Ok(Some(option))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::impartial::wythoff::rules;

    #[test]
    fn one_option_is_found_exactly_when_the_list_has_one() {
        let analysis = Analysis::new(&rules()).unwrap();
        let claim = analysis.guess_losing().unwrap().unwrap().claim;
        for position in (0..25_u32).cartesian_product(0..25_u32).map(|(a, b)| [a.into(), b.into()]) {
            for (one, all) in [
                (analysis.any_option(&position), analysis.options(&position)),
                (analysis.any_winning_move(&position, &claim), analysis.winning_moves(&position, &claim)),
            ] {
                let all = all.unwrap();
                assert!(one.unwrap().map_or(all.is_empty(), |one| all.contains(&one)), "{position:?}");
            }
        }
    }
}

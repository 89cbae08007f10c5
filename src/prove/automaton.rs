//! Running automata on numbers, with the engine's own arithmetic.

use algebra::exact::quadratic::Quadratic;
use algebra::exact::traits::*;
use algebra::exact::{Natural, Rational};
use check::certificate::automatic::{Automaton, Numeration};
use check::limits::LONGEST_RECURRENCE;
use check::term::Count;

pub const BINARY: Numeration = Numeration::Base(Count(2));

/// The weights of the places of a numeration system.
pub trait PlaceValues: Sized {
    /// The system of the continued fraction of √d, or of (1 + √d)/2 where that is an algebraic integer.
    /// Its weights grow by the field's least unit. `None` if the period is too long to be of use.
    fn for_radicand(d: &Natural) -> Option<Self>;

    /// w(0), w(1), ...
    fn weights(&self) -> impl Iterator<Item = Natural>;

    /// The weights of the shortest word that can hold the number, most significant first.
    fn places_for(&self, largest: &Natural) -> Vec<Natural>;

    fn places(&self, length: usize) -> Vec<Natural>;

    /// The longest words whose numbers all stay below the bound, and how many numbers they are.
    fn longest_below(&self, bound: usize) -> (Vec<usize>, usize);

    /// One more than the largest digit.
    fn radix(&self) -> usize;
}

impl PlaceValues for Numeration {
    fn for_radicand(d: &Natural) -> Option<Self> {
        let root = Quadratic::root_of(&d.into());
        let half = root.lift(&Rational::from_unsigneds(1_u8, 2));
        let start = if d % Natural::from(4_u8) == 1 { root.times(&half).plus(&half) } else { root };
        let next = |x: &Quadratic| x.plus(&x.lift(&(-x.floor()).into())).reciprocal();
        let (first, mut quotients) = (next(&start), Vec::new());
        let mut x = first.clone();
        while quotients.is_empty() || x != first {
            quotients.push(Count(u8::try_from(&x.floor()).ok().filter(|_| quotients.len() < 32)?.into()));
            x = next(&x);
        }
        Some(Self::Ostrowski { starts_with_one: quotients[0] == Count(1), quotients })
    }

    fn weights(&self) -> impl Iterator<Item = Natural> {
        // The latest weights, the last first.
        let before = Natural::from(matches!(self, Self::Ostrowski { starts_with_one: true, .. }));
        (0..).scan(vec![Natural::ONE, before], move |latest, place: usize| {
            let times = |(weight, factor): (&Natural, &Count)| weight * Natural::from(factor.0);
            let next = match self {
                Self::Base(base) => times((&latest[0], base)),
                Self::Ostrowski { quotients, .. } => {
                    times((&latest[0], &quotients[place % quotients.len()])) + &latest[1]
                }
                Self::Recurrence(factors) => {
                    latest.iter().zip(factors).map(times).sum::<Natural>() + Natural::from(place + 1 < factors.len())
                }
            };
            latest.insert(0, next);
            latest.truncate(LONGEST_RECURRENCE);
            Some(latest[1].clone())
        })
    }

    fn places_for(&self, largest: &Natural) -> Vec<Natural> {
        let length = self.weights().take_while(|weight| weight <= largest).count().next_multiple_of(self.period());
        self.places(length)
    }

    fn places(&self, length: usize) -> Vec<Natural> {
        let mut places: Vec<_> = self.weights().take(length).collect();
        places.reverse();
        places
    }

    fn longest_below(&self, bound: usize) -> (Vec<usize>, usize) {
        let mut places: Vec<_> =
            self.weights().map_while(|w| usize::try_from(&w).ok().filter(|&w| w <= bound)).collect();
        let length = places.len().saturating_sub(1) / self.period() * self.period();
        let count = places.get(length).copied().unwrap_or(0);
        places.truncate(length);
        places.reverse();
        (places, count)
    }

    fn radix(&self) -> usize {
        match self {
            Self::Base(base) => base.0,
            Self::Ostrowski { quotients: factors, .. } | Self::Recurrence(factors) => {
                factors.iter().max().map_or(1, |largest| largest.0 + 1)
            }
        }
    }
}

/// The numbers' words side by side: for each place, one digit of each number.
pub fn letters(numbers: &[Natural], places: &[Natural]) -> Vec<Vec<Count>> {
    let mut rests = numbers.to_vec();
    let digit = |rest: &mut Natural, weight: &Natural| {
        let (digit, left) = (&*rest).div_mod(weight);
        *rest = left;
        Count(usize::try_from(&digit).expect("the places hold the number"))
    };
    places.iter().map(|weight| rests.iter_mut().map(|rest| digit(rest, weight)).collect()).collect()
}

/// Runs an automaton on digits or on numbers.
pub trait Acceptor: Sized {
    fn step(&self, state: usize, digits: &[Count]) -> Option<usize>;

    fn accepts(&self, numeration: &Numeration, numbers: &[Natural]) -> bool;
}

impl Acceptor for Automaton {
    fn step(&self, state: usize, digits: &[Count]) -> Option<usize> {
        self.states[state]
            .transitions
            .iter()
            .find(|transition| transition.digits == digits)
            .map(|transition| transition.to.0)
    }

    fn accepts(&self, numeration: &Numeration, numbers: &[Natural]) -> bool {
        let places = numeration.places_for(numbers.iter().max().unwrap_or(&Natural::ZERO));
        let end = letters(numbers, &places).iter().try_fold(0, |state, digits| self.step(state, digits));
        end.is_some_and(|state| self.states[state].accepts)
    }
}

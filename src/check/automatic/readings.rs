//! Variables that the automata read in another form.
//!
//! Reading i + j for j changes no set, but often makes the automata far smaller.
//!
//! A variable k that stands in exponents is read as the weight w(step·k), whose word is a 1 and step·k zeros. The variable
//! itself is then a *phantom*: a track beyond all real ones, with which no automaton can be built. Only its powers, its
//! Fibonacci numbers and its comparisons with constants have a meaning.

use super::linear::{Linear, Split};
use super::relation::Relation;
use super::statement::{Locals, Translator};
use super::terms::not_linear;
use crate::arithmetic::number::Number;
use crate::arithmetic::word::converted;
use crate::certificate::automatic::Reading;
use crate::limits::{DIGITS, WORD_LENGTH};
use crate::rejection::{Result, malformed, out_of_scope};
use crate::term::{Function, Identifier, Relation as Comparison};
use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{One, Signed};

/// The phantom of a track is so many times the step further on.
const PHANTOM: usize = 1000;

/// slope·k + constant, where k is read as a weight.
struct Exponent {
    track: usize,
    step: usize,
    slope: BigInt,
    constant: BigInt,
}

impl Exponent {
    fn of(split: &Split) -> Option<Self> {
        let whole = split.whole()?;
        let [(phantom @ PHANTOM.., slope)] = &whole.terms[..] else { return None };
        Some(Self {
            track: phantom % PHANTOM,
            step: phantom / PHANTOM,
            slope: slope.clone(),
            constant: whole.constant.clone(),
        })
    }
}

fn number(n: BigInt) -> Number {
    crate::arithmetic::surd::Surd::from(BigRational::from(n)).into()
}

impl<'a> Translator<'a> {
    /// The value of a new variable. What its tracks must meet is added to the parts.
    pub fn bind(&mut self, name: &Identifier, locals: &Locals<'a>, parts: &mut Vec<Relation>) -> Result<Linear> {
        let (system, track, own) = (self.system, self.tracks, self.fresh_variable()?);
        system.work.spend_on(self.readings.len(), 4)?;
        match self.readings.iter().find(|(read, _)| read == name).map(|(_, reading)| reading) {
            None | Some(Reading::Remainder) => Ok(own),
            Some(Reading::Plus(other)) => {
                let local = locals.iter().rev().find(|(bound, _)| *bound == other).map(|(_, value)| value);
                let Some(offset) = local.or(self.globals.get(other)).and_then(Linear::as_track) else { return Ok(own) };
                let value = own.minus(&Linear::track(offset), system.work)?;
                parts.push(self.compare(&value, Comparison::AtLeast)?);
                Ok(value)
            }
            Some(Reading::Weight(step)) => {
                let (step, is_pair) = (DIGITS.admit(step.0)?, system.is_zeckendorf());
                if step == 0 || if is_pair { step > 1 } else { system.base().is_none() } {
                    return malformed("a variable is read as a weight only in a base, or as a Fibonacci number");
                }
                let mut ones = vec![system.letter(track, 1)];
                if is_pair {
                    self.fresh_variable()?;
                    ones.insert(0, system.letter(track + 1, 1));
                }
                let tracks = system.mask_of(&(track..self.tracks).collect::<Vec<_>>())?;
                parts.push(Relation::explore(tracks, 0, system.work, |&read: &usize, moves| {
                    moves.extend((read == 0).then_some((0, 0)));
                    moves.push(match ones.get(read) {
                        Some(&one) => (one, read + 1),
                        None => (0, ones.len() + (read - ones.len() + 1) % step),
                    });
                    Ok(read == ones.len())
                })?);
                Ok(Linear::track(PHANTOM * step + track))
            }
        }
    }

    fn scaled_track(&self, track: usize, factor: Number) -> Result<Linear> {
        let Number::Exact(factor) = factor else { return not_linear() };
        Linear::track(track).scaled(&factor, self.system.work)
    }

    /// c^(ak + b) = c^b·w(step·k), if c^a = w(step).
    pub fn power(&mut self, base: &Linear, exponent: &Linear) -> Result<Linear> {
        let (reals, exponent) = (self.evaluator.reals, Exponent::of(&exponent.split(self.system)?));
        let base = base.as_constant().filter(|c| c.rational().is_some_and(Signed::is_positive)).map(Number::from);
        let (Some(base), Some(k), Some(radix)) = (base, exponent, self.system.base()) else { return not_linear() };
        if base.power(&number(k.slope), reals)?.rational() != Some(&BigInt::from(radix).pow(converted(k.step)?).into())
        {
            return out_of_scope("a power does not grow as the weights do");
        }
        self.scaled_track(k.track, base.power(&number(k.constant), reals)?)
    }

    /// F(k + b) = F(b − 3)·F(k + 2) + F(b − 2)·F(k + 3), and w(k) = F(k + 2).
    pub fn fibonacci(&mut self, index: &Linear) -> Result<Linear> {
        let k = Exponent::of(&index.split(self.system)?).filter(|k| k.slope.is_one() && self.system.is_zeckendorf());
        let Some(k) = k else { return not_linear() };
        let part = |track: usize, back: i32| {
            let factor = Number::apply(Function::Fibonacci, &[number(&k.constant - back)], self.evaluator.reals)?;
            self.scaled_track(track, factor)
        };
        part(k.track, 3)?.plus(&part(k.track + 1, 2)?, self.system.work)
    }

    /// ±k + b compared with 0, as the weights increase.
    pub fn compare_exponent(&mut self, split: &Split, comparison: Comparison) -> Result<Option<Relation>> {
        let Some(k) = Exponent::of(split).filter(|k| k.slope.abs().is_one()) else { return Ok(None) };
        let bound = -(&k.constant * &k.slope);
        let weight = match bound.is_negative() {
            true => BigInt::ZERO,
            false => self.system.weights(WORD_LENGTH.admit(bound * k.step)?)?.pop().unwrap_or_default(),
        };
        let comparison = if k.slope.is_one() { comparison } else { comparison.mirrored() };
        self.system.comparison(&[(k.track, 1.into())], &-weight, comparison, self.tracks).map(Some)
    }
}

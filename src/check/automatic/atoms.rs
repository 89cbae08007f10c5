//! The two relations from which all others are made: linear comparisons, which include addition,
//! and f = ⌊mθ⌋ for the irrational θ of an Ostrowski system.

use super::numeration::System;
use super::relation::Relation;
use crate::arithmetic::fraction::reduced;
use crate::arithmetic::surd::Surd;
use crate::limits::{COEFFICIENT, LONGEST_RECURRENCE};
use crate::rejection::{Result, out_of_scope};
use crate::term::Relation as Comparison;
use num_bigint::BigInt;
use num_traits::{Signed, ToPrimitive};
use std::cmp::Ordering;

/// A larger constant gets a track of its own, as the states would grow with it.
const LARGEST_INLINE_CONSTANT: i64 = 32;

/// What the digits down to place i say of a linear form.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Partial {
    /// They are worth u·w(i) + v·w(i − 1).
    Open { u: i64, v: i64 },
    /// No later digits can change the sign.
    Settled(Ordering),
}

impl System<'_> {
    /// Σ coefficient·track + constant compared with 0. The track `spare` must be unused.
    pub fn comparison(
        &self,
        terms: &[(usize, BigInt)],
        constant: &BigInt,
        comparison: Comparison,
        spare: usize,
    ) -> Result<Relation> {
        let Some(constant) = constant.to_i64().filter(|c| c.unsigned_abs() <= LARGEST_INLINE_CONSTANT.unsigned_abs())
        else {
            let terms = [terms, &[(spare, constant.signum())]].concat();
            let parts = vec![
                self.comparison(&terms, &BigInt::ZERO, comparison, spare + 1)?,
                self.constant(spare, &constant.abs())?,
            ];
            return self.exists(parts, self.mask(spare)?);
        };
        let small =
            |(track, c): &(usize, BigInt)| COEFFICIENT.admit(c.abs()).map(|_| (*track, c.to_i64().unwrap_or(0)));
        let terms = terms.iter().map(small).collect::<Result<Vec<_>>>()?;
        let valid = self.universe(self.mask_of(&terms.iter().map(|term| term.0).collect::<Vec<_>>())?)?;
        if let Some(recurrence) = &self.recurrence {
            return self.comparison_by_recurrence(recurrence, &valid, &terms, constant, comparison);
        }
        // The later digits of each number are worth less than w(i), and 0 ≤ w(i − 1) ≤ w(i).
        let most_lost = constant.abs() + terms.iter().map(|term| -term.1.min(0)).sum::<i64>();
        let most_gained = constant.abs() + terms.iter().map(|term| term.1.max(0)).sum::<i64>();
        let settle = |u: i64, v: i64| match () {
            () if u.min(u + v) > most_lost => Partial::Settled(Ordering::Greater),
            () if u.max(u + v) < -most_gained => Partial::Settled(Ordering::Less),
            () => Partial::Open { u, v },
        };
        let start = (0, 0, Partial::Open { u: 0, v: 0 });
        Relation::explore(
            valid.tracks,
            start,
            self.work,
            |&(state, place, partial): &(usize, usize, Partial), moves| {
                let (node, next) = (&valid.nodes[state], self.next_place(place));
                self.work.spend_on(node.moves.len(), 10 + 4 * terms.len() as u64)?;
                for &(letter, target) in &node.moves {
                    let digit: i64 = terms.iter().map(|&(track, c)| c * i64::from(self.digit(letter, track))).sum();
                    let partial = match partial {
                        Partial::Open { u, v } => {
                            settle(i64::from(self.factors[next]) * u + v + digit, i64::from(self.carry) * u)
                        }
                        settled => settled,
                    };
                    let is_hopeless = matches!(partial, Partial::Settled(sign) if !comparison.accepts(sign));
                    moves.extend((!is_hopeless).then_some((letter, (target, next, partial))));
                }
                let sign = match partial {
                    Partial::Open { u, v } => (u + v * i64::from(self.before_first) + constant).cmp(&0),
                    Partial::Settled(sign) => sign,
                };
                Ok(node.accepts && comparison.accepts(sign))
            },
        )
    }

    /// A state holds what the digits so far would be worth with 0, 1, ..., d − 1 more places. Those values follow the
    /// recurrence of the weights, so a bound by the weights on all d of them lasts. The states are finitely many if the
    /// recurrence is that of a Pisot number (Frougny), and otherwise they meet a limit.
    fn comparison_by_recurrence(
        &self,
        recurrence: &[u32],
        valid: &Relation,
        terms: &[(usize, i64)],
        constant: i64,
        comparison: Comparison,
    ) -> Result<Relation> {
        type Worth = [i128; LONGEST_RECURRENCE];
        let order = recurrence.len();
        let weights: Vec<_> = self.weights(order)?[1..=order].iter().map(|w| w.to_i128().unwrap_or(0)).collect();
        let most =
            |sign: i64| i128::from(constant.abs() + terms.iter().map(|term| (sign * term.1).max(0)).sum::<i64>());
        let (most_lost, most_gained) = (most(-1), most(1));
        let exceeds = |worth: &Worth, sign: i128, bound| worth.iter().zip(&weights).all(|(x, w)| sign * x > bound * w);
        let advanced = |worth: Worth, digit: i128| {
            let last = worth[..order].iter().rev().zip(recurrence).map(|(x, &a)| x * i128::from(a)).sum();
            let mut next = Worth::default();
            for (i, weight) in weights.iter().enumerate() {
                next[i] = digit * weight + if i + 1 < order { worth[i + 1] } else { last };
            }
            match (exceeds(&next, 1, most_lost), exceeds(&next, -1, most_gained)) {
                (true, _) => Err(Ordering::Greater),
                (_, true) => Err(Ordering::Less),
                _ => Ok(next),
            }
        };
        // The error is the sign, once that is settled.
        type Progress = std::result::Result<Worth, Ordering>;
        let start = (0, Ok(Worth::default()));
        Relation::explore(valid.tracks, start, self.work, |&(state, worth): &(usize, Progress), moves| {
            let node = &valid.nodes[state];
            self.work.spend_on(node.moves.len(), 40 + 4 * terms.len() as u64)?;
            if worth.is_ok_and(|worth| worth.iter().any(|x| x.abs() >> 96 != 0)) {
                return out_of_scope("the recurrence is not that of a Pisot number");
            }
            for &(letter, target) in &node.moves {
                let digit: i64 = terms.iter().map(|&(track, c)| c * i64::from(self.digit(letter, track))).sum();
                let next = worth.and_then(|worth| advanced(worth, digit.into()));
                moves.extend((!next.is_err_and(|sign| !comparison.accepts(sign))).then_some((letter, (target, next))));
            }
            let sign = worth.map_or_else(|sign| sign, |worth| (worth[0] + i128::from(constant)).cmp(&0));
            Ok(node.accepts && comparison.accepts(sign))
        })
    }

    /// A and B with w(i + period) = A·w(i) + B·p(i), where p(i)/w(i) are the convergents of θ. Both
    /// sides follow the recurrence of the weights, so they are fixed by i = −1 and i = 0, where p is
    /// 1, 0 if w(−1) = 0, and 0, 1 otherwise.
    fn period_shift(&self) -> Result<[BigInt; 2]> {
        if self.carry == 0 {
            return out_of_scope(if self.base().is_some() {
                "an irrational slope in a base"
            } else {
                "an irrational slope beside a recurrence"
            });
        }
        let weights = self.weights(self.period())?;
        let (below, above) = (weights[self.period()].clone(), weights[self.period() + 1].clone());
        Ok(if self.before_first == 0 { [above, below] } else { [below.clone(), above - below] })
    }

    /// θ = lim p(i)/w(i). The weights grow by A + Bθ each period, which is the larger eigenvalue of
    /// the product of the matrices [a(i), 1; 1, 0].
    pub fn theta(&self) -> Result<Surd> {
        let [a, b] = self.period_shift()?;
        let (mut top, mut bottom) = ([BigInt::from(1), BigInt::ZERO], [BigInt::ZERO, BigInt::from(1)]);
        for factor in &self.factors {
            (top, bottom) = ([0, 1].map(|column| &top[column] * factor + &bottom[column]), top);
        }
        let (trace, determinant) = (&top[0] + &bottom[1], if self.period().is_multiple_of(2) { 1 } else { -1 });
        let (d, twice_b) = (&trace * &trace - 4 * determinant, b * 2_u32);
        Ok(Surd {
            a: reduced(trace - a * 2, twice_b.clone(), self.work)?,
            b: reduced(1.into(), twice_b, self.work)?,
            d,
        })
    }

    /// Track 1 is ⌊θ·track 0⌋. If x has the digits d(i), then ⌊(x + 1)θ⌋ = Σ d(i)·p(i), since the
    /// errors θ·w(i) − p(i) alternate in sign and their sums telescope to within (−θ, 1 − θ). With s
    /// the number whose word is that of x and a period of zeros, s = A·x + B·⌊(x + 1)θ⌋.
    pub fn beatty(&self) -> Result<Relation> {
        if let Some(known) = self.beatty.get() {
            return Ok(known.clone());
        }
        let ([m, f, x, s], [a, b]) = ([0, 1, 2, 3], self.period_shift()?);
        let zero =
            |terms: &[(usize, BigInt)], constant: i32| self.comparison(terms, &constant.into(), Comparison::Equal, 4);
        // This comes first, as its limit on A bounds the period and so the size of the states below.
        let equation = zero(&[(x, a), (f, b), (s, (-1).into())], 0)?;
        let valid = self.universe(self.mask_of(&[x, s])?)?;
        // The state holds the digits that s has shown and x has yet to show.
        let shifted = Relation::explore(
            valid.tracks,
            (0, vec![0; self.period()]),
            self.work,
            |(state, owed): &(usize, Vec<u32>), moves| {
                let node = &valid.nodes[*state];
                self.work.spend_on(node.moves.len(), 4 * owed.len() as u64)?;
                let matching = node.moves.iter().filter(|m| self.digit(m.0, x) == owed[0]);
                moves.extend(
                    matching
                        .map(|&(letter, target)| (letter, (target, [&owed[1..], &[self.digit(letter, s)]].concat()))),
                );
                Ok(node.accepts && owed.iter().all(|&digit| digit == 0))
            },
        )?;
        let parts = vec![shifted, equation, zero(&[(x, 1.into()), (m, (-1).into())], 1)?];
        let relation = self.any([self.exists(parts, self.tracks_from(2)), zero(&[(m, 1.into()), (f, 1.into())], 0)])?;
        Ok(self.beatty.get_or_init(|| relation).clone())
    }
}

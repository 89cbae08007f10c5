//! Clenshaw and Curtis's rule on [−1, 1]. With the nodes cos(jπ/n), it is exact up to the degree n, and its weights are positive.

use crate::exact::real::{Ball, pi::pi};
use crate::exact::{Integer, Result, budget};

pub(super) struct Rule {
    /// The nodes from 1 down to 0, with their weights. The negative ones mirror them.
    half: Vec<[Ball; 2]>,
}

/// An even order that is at least this one, from a sparse set, so that few rules are made.
pub(super) fn order_from(least: u64) -> u64 {
    least.max(2).next_multiple_of((least.next_power_of_two() / 8).max(2))
}

impl Rule {
    pub fn new(order: u64, bits: u64) -> Result<Self> {
        let (n, bits) = (order as usize, bits + 2 * u64::from(order.ilog2()) + 8);
        let [sin, cos] = pi(bits)?.over(&Ball::of(n as i64), bits)?.sin_cos(bits)?;
        let (mut cosines, mut sine) = (vec![Ball::of(1)], Ball::of(0));
        for j in 0..n {
            let next = cosines[j].times(&cos, bits)?.minus(&sine.times(&sin, bits)?, bits);
            sine = sine.times(&cos, bits)?.plus(&cosines[j].times(&sin, bits)?, bits);
            cosines.push(next);
        }
        // In fixed point each cosine is off by less than the slack, and each quotient by less than one more unit.
        let slack =
            cosines.iter().map(Ball::uncertainty).max().unwrap_or(0).max(-(bits as i64)) + 4 + i64::from(order.ilog2());
        let fixed: Vec<_> = cosines.iter().map(|c| c.scaled_middle(bits as i64 + 1)).collect();
        let node = |j: usize| {
            budget::poll()?;
            let term = |i: usize| {
                let (angle, halves) = (2 * i * j % (2 * n), if 2 * i == n { 2 } else { 1 });
                &fixed[angle.min(2 * n - angle)] / Integer::from(halves * (4 * i * i - 1))
            };
            let sum = Ball::from((1..=n / 2).map(term).sum::<Integer>()).shifted(-(bits as i64));
            let weight = Ball::of(1).minus(&sum.widened(slack, bits), bits).over(&Ball::of(n as i64), bits)?;
            Ok([cosines[j].clone(), weight.shifted((j > 0).into())])
        };
        Ok(Self { half: (0..=n / 2).map(node).collect::<Result<_>>()? })
    }

    pub fn sum(&self, function: impl Fn(&Ball) -> Result<Ball>, bits: u64) -> Result<Ball> {
        let term = |(j, [node, weight]): (usize, &[Ball; 2])| {
            let value = if j + 1 == self.half.len() {
                function(&Ball::of(0))?
            } else {
                function(node)?.plus(&function(&node.negative())?, bits)
            };
            value.times(weight, bits)
        };
        self.half.iter().enumerate().map(term).try_fold(Ball::of(0), |sum, term| Ok(sum.plus(&term?, bits)))
    }
}

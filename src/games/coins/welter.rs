//! Welter's game: move a coin to any lower empty square of a strip that starts at 0.
//!
//! The value is the nim sum of the squares and, for each pair, of 2^(k+1) - 1, where 2^k is the largest
//! power of 2 that divides their distance. A bit of it depends on a coin's square only through the same
//! bit and lower ones, so the one square for that coin that makes it 0 is found bit by bit.

use super::chips::{Chips, Options, Position, between, distinct_squares, replaced};
use crate::impartial::nim::nim_sum;
use algebra::exact::sorting::Arranged;
use algebra::exact::traits::*;
use algebra::exact::{Natural, Result};
use itertools::Itertools;
use malachite::base::num::logic::traits::BitAccess;

pub struct Welter;

fn pair_term(a: &Natural, b: &Natural) -> Natural {
    let difference = a ^ b;
    (&difference - Natural::ONE) ^ difference
}

fn welter_function(squares: &[Natural]) -> Natural {
    squares.iter().tuple_combinations().fold(nim_sum(squares), |sum, (a, b)| sum ^ pair_term(a, b))
}

/// Where a further coin makes the value 0, given the value of the others.
fn completion(mut agreeing: Vec<&Natural>, value: Natural) -> Natural {
    let (mut square, mut bit) = (value, 0);
    while !agreeing.is_empty() {
        if agreeing.len() % 2 == 1 {
            square.flip_bit(bit);
        }
        agreeing.retain(|other| other.get_bit(bit) == square.get_bit(bit));
        bit += 1;
    }
    square
}

impl Chips for Welter {
    fn position(&self, numbers: Vec<Natural>) -> Result<Position> {
        distinct_squares(numbers)
    }

    fn options<'a>(&'a self, squares: &'a [Natural]) -> Options<'a> {
        Box::new((0..squares.len()).flat_map(move |coin| {
            let empty =
                between(Natural::ZERO, squares[coin].clone()).filter(move |to| squares.binary_search(to).is_err());
            empty.map(move |to| replaced(squares, coin, to).into_iter().arranged().collect())
        }))
    }

    fn is_move(&self, from: &[Natural], to: &[Natural]) -> bool {
        let [left, entered] = [(from, to), (to, from)]
            .map(|(these, those)| these.iter().filter(|square| those.binary_search(square).is_err()).collect_vec());
        matches!((&left[..], &entered[..]), ([left], [entered]) if entered < left)
    }

    fn value(&self, squares: &[Natural]) -> Option<Natural> {
        Some(welter_function(squares))
    }

    fn is_losing(&self, squares: &[Natural]) -> bool {
        welter_function(squares) == 0
    }

    fn candidates(&self, squares: &[Natural]) -> Vec<Position> {
        let value = welter_function(squares);
        let moved = |(coin, from): (usize, &Natural)| {
            let others = squares.iter().filter(|other| *other != from).collect_vec();
            let without = others.iter().fold(&value ^ from, |sum, other| sum ^ pair_term(from, other));
            replaced(squares, coin, completion(others, without))
        };
        squares.iter().enumerate().map(moved).collect()
    }

    /// The candidates have the value 0 already, which takes quadratic time to confirm.
    fn winning_candidates(&self, squares: &[Natural]) -> Vec<Position> {
        let lower = self.candidates(squares).into_iter().filter(|option| option[..] < *squares);
        lower.map(|option| option.into_iter().arranged().collect()).collect()
    }
}

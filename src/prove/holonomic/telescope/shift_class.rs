//! Values modulo a prime for the terms of sequences in a telescoping equation.
//!
//! Atoms are shift-equivalent if they have one sequence and their indices differ by a constant. The recurrence
//! relates those of one class, and nothing relates different classes. So each class takes the values of a random
//! solution of the homogeneous recurrence. What else the recurrence brings is left to later steps of the proof.

use crate::holonomic::analytic::rational;
use crate::holonomic::relation::{Point, linear_value, small};
use algebra::exact::modular::PrimeField;
use algebra::exact::random::Random;
use algebra::exact::sorting::Arranged;
use check::holonomic::region::Slopes;
use check::holonomic::sequence::{Rule, Sequence};
use check::holonomic::summand::{Atom, Summand};
use itertools::Itertools;
use std::ops::RangeInclusive;

/// coefficient·s(n − lag), on the right side of a recurrence for s(n).
struct EarlierTerm {
    lag: usize,
    coefficient: Box<dyn Fn(&Point) -> u64 + Sync>,
}

/// The atoms of one sequence whose indices have these slopes, and a constant in a range.
pub(super) struct ShiftClass {
    sequence: usize,
    slopes: Slopes,
    constants: RangeInclusive<i64>,
    /// So many of the first values are free. Without a recurrence, all are.
    order: usize,
    /// The homogeneous part of the recurrence, for each residue class of the index.
    recurrences: Vec<Vec<EarlierTerm>>,
}

impl ShiftClass {
    /// The classes of these atoms, each with the least range that holds its members.
    pub fn covering(field: PrimeField, atoms: &[Atom], sequences: &[Sequence]) -> Vec<Self> {
        let constants = atoms.iter().map(|atom| ((atom.sequence, atom.index.slopes), atom.index.constant));
        let mut classes = Vec::new();
        for ((sequence, slopes), constants) in constants.into_group_map().into_iter().arranged() {
            let (low, high) = constants.into_iter().minmax().into_option().expect("a class has an atom");
            let rule = sequences[sequence].rule.as_ref();
            classes.push(Self {
                sequence,
                slopes,
                constants: low..=high,
                order: rule.map_or(usize::MAX, |rule| rule.order as usize),
                recurrences: rule.map_or_else(Vec::new, |rule| homogeneous_part(field, sequence, rule)),
            });
        }
        classes
    }

    /// The place of the atom among the values, if it is of this class.
    pub fn place_of(&self, atom: &Atom) -> Option<usize> {
        let is_member = atom.sequence == self.sequence && atom.index.slopes == self.slopes;
        is_member.then(|| (atom.index.constant - self.constants.start()) as usize)
    }

    /// A random solution at the point, for each constant in the range. The parameters stand from variable 1 on.
    pub fn values(&self, field: PrimeField, point: &Point, parameters: &Point, random: &mut Random) -> Vec<u64> {
        // The recurrence for the index period·m + r is written in m, as variable 0.
        let period = self.recurrences.len().max(1) as i64;
        let quotient = linear_value(field, &self.slopes.map(|slope| slope / period), point);
        let mut arguments = *parameters;
        let mut values = Vec::new();
        for constant in self.constants.clone() {
            if values.len() < self.order {
                values.push(random.up_to(field.prime - 1));
                continue;
            }
            arguments[0] = field.add(quotient, small(field, constant.div_euclid(period)));
            let mut value = 0;
            for EarlierTerm { lag, coefficient } in &self.recurrences[constant.rem_euclid(period) as usize] {
                value = field.add(value, field.multiply(coefficient(&arguments), values[values.len() - lag]));
            }
            values.push(value);
        }
        values
    }
}

/// For each residue class, the terms of the rule that are a rational function times an earlier term of the sequence.
fn homogeneous_part(field: PrimeField, sequence: usize, rule: &Rule) -> Vec<Vec<EarlierTerm>> {
    let is_homogeneous = |summand: &&Summand| {
        summand.is_similar(&Summand::one()) && summand.atoms.iter().map(|atom| atom.sequence).eq([sequence])
    };
    let recurrence = |(residue, summands): (i64, &Vec<Summand>)| {
        let earlier_term = |summand: &Summand| EarlierTerm {
            lag: (residue - summand.atoms[0].index.constant) as usize,
            coefficient: Box::new(rational(field, summand)),
        };
        summands.iter().filter(is_homogeneous).map(earlier_term).collect()
    };
    (0..).zip(&rule.classes).map(recurrence).collect()
}

//! A function on the subsets of some players, as a table.

use algebra::exact::bit_set::subsets;
use algebra::exact::subsets::{self, Transform, Words};
use algebra::exact::{Result, budget};
use algebra::symbolic::Scalar;
use itertools::Itertools;

/// One bit for each player, who are numbered from 0.
pub type Coalition = usize;

#[derive(Clone)]
pub struct SetFunction {
    pub size: usize,
    pub table: Table,
}

/// By coalition.
#[derive(Clone)]
pub enum Table {
    Words(Words),
    Scalars(Vec<Scalar>),
}

impl SetFunction {
    pub fn new(values: Vec<Scalar>) -> Self {
        let words = values.iter().map(|value| if let Scalar::Small(word) = value { Some(*word) } else { None });
        let (size, words) = (values.len().ilog2() as usize, words.collect::<Option<_>>());
        Self { size, table: words.map_or(Table::Scalars(values), |words| Table::Words(Words::Single(words))) }
    }

    pub fn everyone(&self) -> Coalition {
        (1 << self.size) - 1
    }

    pub fn at(&self, coalition: Coalition) -> Scalar {
        match &self.table {
            Table::Words(words) => {
                i64::try_from(words.get(coalition)).map_or_else(|_| words.get(coalition).into(), Scalar::Small)
            }
            Table::Scalars(values) => values[coalition].clone(),
        }
    }

    pub fn values(&self) -> impl Iterator<Item = Scalar> {
        (0..=self.everyone()).map(|coalition| self.at(coalition))
    }

    /// The table, if its entries are single machine words.
    pub fn as_words(&self) -> Option<&[i64]> {
        if let Table::Words(Words::Single(words)) = &self.table { Some(words) } else { None }
    }

    pub fn transformed(&self, transform: Transform) -> Result<Self> {
        let fast = if let Table::Words(words) = &self.table { words.transformed(transform)? } else { None };
        let table = match fast {
            Some(words) => Table::Words(words),
            None => Table::Scalars(subsets::transformed(
                algebra::symbolic::Scalars,
                &self.values().collect_vec(),
                transform,
            )?),
        };
        budget::poll().map(|()| Self { size: self.size, table })
    }

    /// The sums of the values of the coalitions that hold all of these players, by their size.
    pub fn sums_by_size(&self, within: Coalition) -> Result<Vec<Scalar>> {
        let (mut words, mut sums) = (vec![0_i128; self.size + 1], vec![Scalar::ZERO; self.size + 1]);
        for coalition in subsets(self.everyone() ^ within).map(|others| others | within) {
            let size = coalition.count_ones() as usize;
            let sum = if let Table::Words(table) = &self.table {
                words[size].checked_add(table.get(coalition))
            } else {
                None
            };
            match sum {
                Some(sum) => words[size] = sum,
                None => sums[size] = budget::poll().and_then(|()| sums[size].plus(&self.at(coalition)))?,
            }
        }
        budget::poll()?;
        sums.iter().zip(words).map(|(sum, word)| sum.plus(&word.into())).collect()
    }
}

//! Series whose nth coefficient follows from the nth coefficient of their product with a known series.
//!
//! For a sparse source each of those sums is taken as it stands. For a full one over the rationals the first half is
//! found, its share in the sums of the second half is one product, and then the second half is found (Fischer and
//! Stockmeyer). The sums stay over a common denominator until they are needed.

use crate::exact::budget::Budget;
use crate::exact::limits::VALUE_WORDS;
use crate::exact::ring::{CommonDenominator, Field};
use crate::exact::{Natural, Rational, Result};

/// With at most so many nonzero terms in the source, the sums are taken as they stand.
const SPARSE_TERMS: usize = 24;

/// The coefficients as rationals, if there are enough of them for the fast methods.
pub(super) fn dense_rationals<F: Field>(field: &F, source: &[F::Element]) -> Option<Vec<Rational>> {
    source.iter().filter(|c| !field.is_zero(c)).nth(SPARSE_TERMS).and_then(|_| field.to_rationals(source))
}

/// N series as long as the source. `next` gets n, and for each series g the sum of source(k)·g(n − k) over 1 ≤ k ≤ n,
/// and gives each g(n). For a full rational source, its results must be rational.
pub(super) fn unfold<F: Field, const N: usize>(
    field: &F,
    source: &[F::Element],
    mut next: impl FnMut(usize, [F::Element; N]) -> Result<[F::Element; N]>,
) -> Result<[Vec<F::Element>; N]> {
    let (mut known, mut memory) = ([(); N].map(|()| Vec::new()), Budget::new(VALUE_WORDS));
    let mut extend = |known: &mut [Vec<F::Element>; N], sums| {
        let values = next(known[0].len(), sums)?;
        memory.spend(values.iter().map(|value| field.words(value)).sum())?;
        known.iter_mut().zip(&values).for_each(|(series, value)| series.push(value.clone()));
        Ok(values)
    };
    if let Some(source) = dense_rationals(field, source) {
        let mut step = |sums: Vec<Rational>| {
            let values = extend(&mut known, std::array::from_fn(|i| field.of_rational(sums[i].clone())))?;
            Ok(field.to_rationals(&values).expect("rational sums give rational coefficients"))
        };
        Halving::new(&source, N).run(source.len(), &mut step)?;
        return Ok(known);
    }
    let terms: Vec<_> = source.iter().enumerate().skip(1).filter(|(_, c)| !field.is_zero(c)).collect();
    for n in 0..source.len() {
        let mut sums = [(); N].map(|()| field.of(0));
        for (sum, series) in sums.iter_mut().zip(&known) {
            for &(k, c) in terms.iter().take_while(|(k, _)| *k <= n).filter(|(k, _)| !field.is_zero(&series[n - k])) {
                *sum = field.plus(sum, &field.times(c, &series[n - k])?)?;
            }
        }
        extend(&mut known, sums)?;
    }
    Ok(known)
}

/// From the sums for one index to the coefficients there.
type Step<'a> = dyn FnMut(Vec<Rational>) -> Result<Vec<Rational>> + 'a;

struct Halving {
    /// The first 1, 2, 4, ... coefficients of the source. The short ones have small denominators.
    prefixes: Vec<CommonDenominator>,
    known: Vec<Vec<Rational>>,
}

impl Halving {
    fn new(source: &[Rational], count: usize) -> Self {
        let levels = 0..=source.len().next_power_of_two().ilog2();
        let prefixes = levels.map(|level| CommonDenominator::of(&source[..source.len().min(1 << level)])).collect();
        Self { prefixes, known: vec![Vec::new(); count] }
    }

    fn run(&mut self, length: usize, step: &mut Step) -> Result<()> {
        let zeros = CommonDenominator { numerators: vec![0.into(); length], denominator: Natural::from(1_u8) };
        self.block(vec![zeros; self.known.len()], step)
    }

    /// Finds the next coefficients, given the share of all the known ones in their sums.
    fn block(&mut self, mut sums: Vec<CommonDenominator>, step: &mut Step) -> Result<()> {
        let (start, length) = (self.known[0].len(), sums[0].numerators.len());
        if length == 1 {
            let values = step(sums.into_iter().flat_map(CommonDenominator::into_rationals).collect())?;
            self.known.iter_mut().zip(values).for_each(|(series, value)| series.push(value));
            return Ok(());
        }
        let half = length.div_ceil(2);
        let later: Vec<_> = sums.iter_mut().map(|sums| sums.split_off(half)).collect();
        self.block(sums, step)?;
        let source = &self.prefixes[length.next_power_of_two().ilog2() as usize];
        let with_share = |(later, series): (CommonDenominator, &Vec<Rational>)| {
            Ok(later.plus(CommonDenominator::of(&series[start..]).convolution(source, length)?.split_off(half)))
        };
        let later = later.into_iter().zip(&self.known).map(with_share).collect::<Result<_>>()?;
        self.block(later, step)
    }
}

//! All of Tunnell's coefficients up to a bound, as a product of theta series.
//!
//! The series is g·θ, where θ = Σ q^(t·x²) and g = q·Π (1 − q^8k)(1 − q^16k) = Σ (−1)^z q^(y² + 8z²), over all
//! z and positive odd y. The exponents of g are 1 modulo 8, so those of the product are 1 for even x and
//! 1 + t for odd x, and only these are stored. Since θ is sparse, the product is a sum of about √N
//! shifted copies of g, taken a block at a time so that the sums stay in the cache.

use algebra::exact::limits::TUNNELL_SERIES;
use algebra::exact::parallel;
use algebra::exact::{Result, budget};
use prove::congruent::tunnell::Form;

const BLOCK: usize = 4096;

pub struct ThetaSeries {
    form: Form,
    /// The coefficients at 8k + 1, and those at 8k + 1 + t.
    classes: [Vec<i32>; 2],
}

/// The coefficients of g at 8k + 1.
fn weight_one_form(length: usize) -> Vec<i32> {
    let mut g = vec![0; length];
    for start in (1..).step_by(2).map(|y: usize| y * y / 8).take_while(|&start| start < length) {
        g[start] += 1;
        for z in (1_usize..).take_while(|z| start + z * z < length) {
            g[start + z * z] += if z % 2 == 0 { 2 } else { -2 };
        }
    }
    g
}

impl ThetaSeries {
    /// With the coefficients up to that of q^most.
    pub fn new(form: Form, most: usize) -> Result<Self> {
        let g = weight_one_form(TUNNELL_SERIES.admit(most)? / 8 + 1);
        let doubled: Vec<_> = g.iter().map(|coefficient| 2 * coefficient).collect();
        let mut classes = [g, vec![0; doubled.len()]];
        for (class, least_x) in classes.iter_mut().zip([2_usize, 1]) {
            let add_shifts = |(block, sums): (usize, &mut [i32])| {
                let (start, end) = (block * BLOCK, block * BLOCK + sums.len());
                for shift in (least_x..).step_by(2).map(|x| form.t() * x * x / 8).take_while(|&shift| shift < end) {
                    let (sums, copy) =
                        (&mut sums[shift.saturating_sub(start)..], &doubled[start.saturating_sub(shift)..]);
                    // A sum is at most a count of representations, far below 2^31. Unchecked, the loop vectorises.
                    for (sum, term) in sums.iter_mut().zip(copy) {
                        *sum = sum.wrapping_add(*term);
                    }
                }
                budget::poll()
            };
            parallel::try_map(class.chunks_mut(BLOCK).enumerate(), add_shifts)?;
        }
        Ok(Self { form, classes })
    }

    pub fn coefficient(&self, n: usize) -> i32 {
        [1, 1 + self.form.t()]
            .iter()
            .position(|&residue| residue == n % 8)
            .map_or(0, |class| self.classes[class][n / 8])
    }
}

#[cfg(test)]
mod tests {
    use super::super::representations;
    use super::*;

    #[test]
    fn the_series_agree_with_counting_across_several_blocks() {
        for form in Form::ALL {
            let series = ThetaSeries::new(form, 100_000).unwrap();
            for n in (0..2000).chain((2000..=100_000).step_by(7)) {
                assert_eq!(Ok(series.coefficient(n).into()), form.coefficient(n as u64), "{form:?} {n}");
            }
        }
    }

    #[test]
    fn the_counts_agree_with_listing_the_representations() {
        for (form, n) in Form::ALL.into_iter().flat_map(|form| (1..600).step_by(2).map(move |n| (form, n))) {
            let count = |c| representations(n, &[form.t() as u64, 1, c]).unwrap().len() as i64;
            assert_eq!(form.coefficient(n), Ok(count(32) - count(8) / 2), "{form:?} {n}");
        }
    }

    #[test]
    fn the_form_of_weight_one_is_the_infinite_product() {
        let mut product = vec![0_i32; 100];
        product[0] = 1;
        for degree in (1..100_usize).flat_map(|k| [k, 2 * k]) {
            (degree..100).rev().for_each(|i| product[i] -= product[i - degree]);
        }
        assert_eq!(weight_one_form(100), product);
    }
}

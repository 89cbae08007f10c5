//! Short vectors of a lattice, by Lenstra, Lenstra and Lovász's reduction in integers alone (de Weger), or in
//! words with floating point as a guide.

use super::traits::*;
use super::{Integer, Result, budget};

/// Makes the first rows short. The rows must be linearly independent. Returns the Gram determinants of the first
/// 0, 1, 2, ... rows.
pub fn reduce(rows: &mut [Vec<Integer>]) -> Result<Vec<Integer>> {
    // d[i] is the Gram determinant of the first i rows, and λ[i][j] is d[j + 1] times μ[i][j].
    let (mut d, mut lambda) = (vec![Integer::ONE], Vec::<Vec<Integer>>::new());
    let mut k = 0;
    while k < rows.len() {
        budget::poll()?;
        if k == lambda.len() {
            let mut new: Vec<Integer> = Vec::new();
            for j in 0..=k {
                let mut u: Integer = rows[k].iter().zip(&rows[j]).map(|(a, b)| a * b).sum();
                for i in 0..j {
                    let theirs = if j == k { &new[i] } else { &lambda[j][i] };
                    u = (&d[i + 1] * u - &new[i] * theirs).div_exact(&d[i]);
                }
                new.push(u);
            }
            d.extend(new.pop());
            lambda.push(new);
        }
        for j in (0..k).rev() {
            let quotient = ((&lambda[k][j] << 1_u32) + &d[j + 1]).div_mod(&d[j + 1] << 1_u32).0;
            if quotient != 0 {
                lambda[k][j] -= &quotient * &d[j + 1];
                for table in [&mut *rows, &mut lambda[..]] {
                    let (earlier, rest) = table.split_at_mut(k);
                    rest[0].iter_mut().zip(&earlier[j]).for_each(|(entry, other)| *entry -= &quotient * other);
                }
            }
        }
        // Lovász's condition, with δ = 99/100: the rows change places only if that shrinks d[k] by more than 1%.
        let d_after_swap = (k > 0).then(|| (&d[k + 1] * &d[k - 1] + (&lambda[k][k - 1]).square()).div_exact(&d[k]));
        let Some(d_after_swap) =
            d_after_swap.filter(|d_after_swap| d_after_swap * Integer::from(100) < &d[k] * Integer::from(99))
        else {
            k += 1;
            continue;
        };
        let pivot = lambda[k].pop().expect("row k has k entries");
        rows.swap(k - 1, k);
        lambda.swap(k - 1, k);
        for later in &mut lambda[k + 1..] {
            let old = later[k].clone();
            later[k] = (&d[k + 1] * &later[k - 1] - &pivot * &old).div_exact(&d[k]);
            later[k - 1] = (&d_after_swap * old + &pivot * &later[k]).div_exact(&d[k + 1]);
        }
        lambda[k].push(pivot);
        (d[k], k) = (d_after_swap, k - 1);
    }
    Ok(d)
}

/// A reduction in words gives up after so many steps a row, in case rounding makes it go round in circles.
const STEPS_A_ROW: usize = 2000;

/// Makes independent rows short when each coordinate counts with its weight. It is fast, and good while the
/// weighted rows must shrink by no more than about 20 bits. An overflow spoils the rows, so check what is used.
pub fn reduce_words(rows: &mut [Vec<i64>], weights: &[f64]) -> Result<()> {
    budget::poll()?;
    let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
    // Row k is its orthogonal part plus μ[k][j] times that of each earlier row j.
    let (mut orthogonal, mut norms, mut mu) = (Vec::<Vec<f64>>::new(), Vec::new(), Vec::<Vec<f64>>::new());
    for row in rows.iter() {
        let mut rest: Vec<_> = row.iter().zip(weights).map(|(&x, weight)| x as f64 * weight).collect();
        let project = |(earlier, norm): (&Vec<f64>, &f64)| {
            let share = dot(&rest, earlier) / norm;
            rest.iter_mut().zip(earlier).for_each(|(x, y)| *x -= share * y);
            share
        };
        mu.push(orthogonal.iter().zip(&norms).map(project).collect());
        norms.push(dot(&rest, &rest));
        orthogonal.push(rest);
    }
    let mut k = 1;
    for _ in 0..STEPS_A_ROW * rows.len() {
        if k >= rows.len() {
            break;
        }
        shorten(rows, &mut mu, k, k - 1);
        let share = mu[k][k - 1];
        let d_after_swap = norms[k] + share * share * norms[k - 1];
        if d_after_swap >= 0.9 * norms[k - 1] {
            (0..k - 1).rev().for_each(|j| shorten(rows, &mut mu, k, j));
            k += 1;
            continue;
        }
        let new_share = share * norms[k - 1] / d_after_swap;
        (norms[k - 1], norms[k]) = (d_after_swap, norms[k - 1] * norms[k] / d_after_swap);
        rows.swap(k - 1, k);
        mu[k].pop();
        mu.swap(k - 1, k);
        mu[k].push(new_share);
        for later in &mut mu[k + 1..] {
            let old = later[k];
            later[k] = later[k - 1] - share * old;
            later[k - 1] = old + new_share * later[k];
        }
        k = (k - 1).max(1);
    }
    Ok(())
}

/// Takes from row k the multiple of row j that leaves |μ[k][j]| at most a half.
#[inline]
fn shorten(rows: &mut [Vec<i64>], mu: &mut [Vec<f64>], k: usize, j: usize) {
    let quotient = (mu[k][j] + 0.5_f64.copysign(mu[k][j])) as i64;
    if quotient != 0 {
        let (earlier, rest) = rows.split_at_mut(k);
        rest[0].iter_mut().zip(&earlier[j]).for_each(|(x, y)| *x = x.wrapping_sub(quotient.wrapping_mul(*y)));
        let (earlier, rest) = mu.split_at_mut(k);
        rest[0].iter_mut().zip(&earlier[j]).for_each(|(x, y)| *x -= quotient as f64 * y);
        rest[0][j] -= quotient as f64;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::exact::random::Random;

    #[test]
    fn a_planted_relation_comes_first() {
        let mut random = Random::new(1);
        for size in 2..9 {
            let mut relation: Vec<_> = (1..size).map(|_| Integer::from(random.up_to(18)) - Integer::from(9)).collect();
            let mut values: Vec<_> = (1..size).map(|_| Integer::from(random.up_to(1 << 62)).square()).collect();
            values.push(-relation.iter().zip(&values).map(|(c, x)| c * x).sum::<Integer>());
            relation.extend([Integer::ONE, Integer::ZERO]);
            let row = |i: usize| (0..size).map(|j| Integer::from(i == j)).chain([values[i].clone()]).collect();
            let mut rows: Vec<Vec<_>> = (0..size).map(row).collect();
            reduce(&mut rows).unwrap();
            assert!(rows[0] == relation || rows[0].iter().map(|c| -c).eq(relation));
        }
    }

    #[test]
    fn reduction_in_words_finds_about_as_short_a_vector_as_in_integers() {
        let mut random = Random::new(2);
        for size in 2..12 {
            let row = |i: usize| (0..size).map(|j| i64::from(i == j)).chain([random.up_to(1 << 20) as i64]).collect();
            let mut words: Vec<Vec<i64>> = (0..size).map(row).collect();
            let values: Vec<_> = words.iter().map(|row| row[size]).collect();
            let mut exact: Vec<Vec<Integer>> =
                words.iter().map(|row| row.iter().map(|&x| x.into()).collect()).collect();
            reduce_words(&mut words, &vec![1.0; size + 1]).unwrap();
            reduce(&mut exact).unwrap();
            assert!(words.iter().all(|row| row.iter().zip(&values).map(|(c, x)| c * x).sum::<i64>() == row[size]));
            let least: Integer = exact[0].iter().map(|x| x * x).sum();
            assert!(least * Integer::from(3) >= words[0].iter().map(|x| x * x).sum::<i64>());
        }
    }
}

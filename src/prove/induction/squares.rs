//! Sums of squares, after Peyrl and Parrilo.
//!
//! A polynomial is one just if it is mᵀQm for a vector m of monomials and a positive semidefinite Q. Douglas and
//! Rachford's iteration proposes Q in floating point. It is rounded, moved back exactly onto the matrices that give the
//! polynomial, and factored in rational numbers, so that only an exact identity is ever used.

use super::branch::{Branch, Role};
use super::numbers::fraction;
use super::polynomials::{degree, is_linear, total_degree, varying_part};
use super::tableau::View;
use super::{Flow, Search};
use algebra::exact::sorting::Arranged;
use check::certificate::derivation::{Factors, Identity};
use check::derivation::{Form, Monomial};
use check::limits::Work;
use check::term::Count;
use itertools::Itertools;
use num_rational::BigRational;
use num_traits::{Signed, ToPrimitive, Zero};

const MOST_MONOMIALS: usize = 28;
/// The iterations before each attempt at rounding.
const ROUNDS: [usize; 4] = [30, 200, 1000, 4000];
const DENOMINATORS: [i64; 9] = [1, 2, 4, 6, 12, 60, 240, 5040, 1 << 20];

type Matrix<T> = Vec<Vec<T>>;

/// The entries of Q that add up to one coefficient.
struct Class {
    places: Vec<(usize, usize)>,
    total: BigRational,
}

struct Gram {
    basis: Vec<Form>,
    classes: Vec<Class>,
}

impl Gram {
    fn new(p: &Form, work: &Work) -> Flow<Option<Self>> {
        let Some((low, high)) = p.monomials().map(total_degree).minmax().into_option() else { return Ok(None) };
        let mut basis: Vec<Monomial> = vec![Vec::new()];
        for atom in p.atoms().unique().arranged() {
            let longer = basis.iter().cartesian_product(0..=degree(p, atom) / 2);
            basis = longer
                .map(|(start, e)| start.iter().copied().chain((e > 0).then_some((atom, e))).collect())
                .filter(|it| 2 * total_degree(it) <= high)
                .collect();
            if basis.len() > 8 * MOST_MONOMIALS {
                return Ok(None);
            }
        }
        let mut basis = basis.into_iter().filter(|it| 2 * total_degree(it) >= low).map(Form::monomial).collect_vec();
        loop {
            let mut classes = Vec::<(Form, Class)>::new();
            work.spend_on(basis.len().pow(3), 20)?;
            for (i, j) in (0..basis.len()).cartesian_product(0..basis.len()) {
                let product = basis[i].times(&basis[j], work)?;
                if let Some((_, class)) = classes.iter_mut().find(|(known, _)| *known == product) {
                    class.places.push((i, j));
                } else {
                    let total = p
                        .terms()
                        .find(|term| product.monomials().contains(term.0))
                        .map_or_else(BigRational::zero, |term| term.1);
                    classes.push((product, Class { places: vec![(i, j)], total }));
                }
            }
            // A monomial whose square must have the weight 0 is in none of the squares.
            let idle = classes
                .iter()
                .filter(|(_, class)| class.places.len() == 1 && class.total.is_zero())
                .map(|(_, class)| class.places[0].0)
                .collect_vec();
            if idle.is_empty() {
                let is_covered =
                    classes.iter().filter(|(_, class)| !class.total.is_zero()).count() == p.monomials().len();
                return Ok((is_covered && basis.len() <= MOST_MONOMIALS)
                    .then(|| Self { basis, classes: classes.into_iter().map(|it| it.1).collect() }));
            }
            basis = basis.into_iter().enumerate().filter(|(place, _)| !idle.contains(place)).map(|it| it.1).collect();
        }
    }

    /// The nearest matrix that gives the polynomial.
    fn fitted(&self, mut q: Matrix<f64>) -> Matrix<f64> {
        for Class { places, total } in &self.classes {
            let excess = (places.iter().map(|&(i, j)| q[i][j]).sum::<f64>() - total.to_f64().unwrap_or(0.0))
                / places.len() as f64;
            places.iter().for_each(|&(i, j)| q[i][j] -= excess);
        }
        q
    }

    /// The weighted squares, if the matrix is positive semidefinite once it is rounded and fitted exactly.
    fn squares(&self, q: &Matrix<f64>, denominator: i64) -> Option<Vec<Factors<Form>>> {
        let rounded = |x: f64| fraction((x * denominator as f64).round() as i64, denominator);
        let size = self.basis.len();
        let mut q: Matrix<BigRational> =
            (0..size).map(|i| (0..size).map(|j| rounded(q[i.min(j)][i.max(j)])).collect()).collect();
        for Class { places, total } in &self.classes {
            let excess = (places.iter().map(|&(i, j)| &q[i][j]).sum::<BigRational>() - total)
                / BigRational::from_integer(places.len().into());
            places.iter().for_each(|&(i, j)| q[i][j] -= &excess);
        }
        let mut squares = Vec::new();
        for i in 0..size {
            let (row, pivot) = (q[i].clone(), q[i][i].clone());
            if !pivot.is_positive() {
                if row[i..].iter().any(|entry| !entry.is_zero()) {
                    return None;
                }
                continue;
            }
            let root = (i..size).fold(Form::integer(0), |sum, j| &sum + &self.basis[j].scaled(&(&row[j] / &pivot)));
            (i + 1..size).cartesian_product(i + 1..size).for_each(|(j, k)| q[j][k] -= &row[j] * &row[k] / &pivot);
            let (scale, root) = root.primitive();
            squares.push(vec![(Form::rational(&(pivot * &scale * &scale)), Count(1)), (root, Count(2))]);
        }
        Some(squares)
    }
}

/// The nearest positive semidefinite matrix, by Jacobi's rotations.
fn positive_part(mut a: Matrix<f64>) -> Matrix<f64> {
    let size = a.len();
    let mut vectors: Matrix<f64> = (0..size).map(|i| (0..size).map(|j| f64::from(i == j)).collect()).collect();
    for (p, q) in std::iter::repeat_n((0..size).tuple_combinations::<(_, _)>(), 7).flatten() {
        if a[p][q].abs() < 1e-13 {
            continue;
        }
        let ratio = (a[q][q] - a[p][p]) / (2.0 * a[p][q]);
        let tangent = ratio.signum() / (ratio.abs() + (ratio * ratio + 1.0).sqrt());
        let cos = 1.0 / (tangent * tangent + 1.0).sqrt();
        let turned = |x: f64, y: f64| (cos * (x - tangent * y), cos * (tangent * x + y));
        for row in a.iter_mut().chain(&mut vectors) {
            (row[p], row[q]) = turned(row[p], row[q]);
        }
        let (upper, lower) = a.split_at_mut(q);
        upper[p].iter_mut().zip(&mut lower[0]).for_each(|(x, y)| (*x, *y) = turned(*x, *y));
    }
    let entry = |i: usize, j: usize| (0..size).map(|k| a[k][k].max(0.0) * vectors[i][k] * vectors[j][k]).sum();
    (0..size).map(|i| (0..size).map(|j| entry(i, j)).collect()).collect()
}

fn combined(a: &Matrix<f64>, b: &Matrix<f64>, combine: fn(f64, f64) -> f64) -> Matrix<f64> {
    a.iter().zip(b).map(|(a, b)| a.iter().zip(b).map(|(x, y)| combine(*x, *y)).collect()).collect()
}

fn sum_of_squares(p: &Form, work: &Work) -> Flow<Option<Vec<Factors<Form>>>> {
    let Some(gram) = Gram::new(p, work)? else { return Ok(None) };
    let size = gram.basis.len();
    let mut point = gram.fitted(vec![vec![0.0; size]; size]);
    for rounds in ROUNDS.into_iter().filter(|rounds| rounds * size.pow(3) < 6_000_000) {
        work.spend_on(rounds * (size.pow(3) + 100), 30)?;
        for _ in 0..rounds {
            let cone = positive_part(point.clone());
            let plane = gram.fitted(combined(&cone, &point, |x, y| 2.0 * x - y));
            point = combined(&point, &combined(&plane, &cone, |x, y| x - y), |x, y| x + y);
        }
        work.spend_on(size.pow(3), 5000)?;
        let q = positive_part(point.clone());
        if let Some(squares) = DENOMINATORS.into_iter().find_map(|denominator| gram.squares(&q, denominator)) {
            return Ok(Some(squares));
        }
    }
    Ok(None)
}

impl<'a> Search<'a> {
    pub(super) fn sum_squares(&mut self, branch: &mut Branch<'a>, _: &View) -> Flow<bool> {
        for entry in branch.literals.clone().iter().filter(|entry| entry.origin.role == Role::Goal) {
            let Some((slack, is_strict)) = entry.slack().filter(|(slack, _)| !is_linear(slack)) else { continue };
            let p = -&slack;
            let is_polynomial = p.monomials().flatten().all(|factor| factor.1 > 0);
            if !is_polynomial || !branch.tries("squares", vec![entry.fact.clone()]) {
                continue;
            }
            // Between integers the denial of p ≥ 0 is p + 1 ≤ 0, and that 1 is best kept out of the squares.
            let margins = [p.constant_term(), fraction(1, 1), fraction(1, 64), BigRational::zero()];
            for margin in
                margins.into_iter().unique().filter(|margin| margin.is_positive() || is_strict && margin.is_zero())
            {
                let rest = &p - &Form::rational(&margin);
                if !varying_part(&rest).is_zero()
                    && let Some(mut summands) = sum_of_squares(&rest, self.atoms.work)?
                {
                    summands.push(vec![(Form::rational(&margin), Count(1))]);
                    self.follow(branch, vec![Identity { of: p.clone(), scale: Vec::new(), summands }])?;
                }
            }
        }
        Ok(false)
    }
}

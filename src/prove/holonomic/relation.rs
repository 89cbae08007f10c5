//! The first linear dependence among the columns of a matrix whose entries depend on parameters. The matrix
//! is only ever seen at points modulo primes.

use algebra::exact::Result;
use algebra::exact::interpolation::{Sampler, polynomial_vector};
use algebra::exact::linear::row_reduce;
use algebra::exact::modular::PrimeField;
use algebra::exact::polynomial::Polynomial;
use algebra::exact::random::Random;
use check::certificate::holonomic;
use check::holonomic::region::{Slopes, WIDTH};
use check::holonomic::sparse::{Exponents, Sparse};
use check::holonomic::summand::Atom;
use check::term::{Count, Decimal};
use itertools::Itertools;
use num_bigint::{BigInt, Sign};
use num_rational::BigRational;

/// A polynomial in numbered variables.
pub(crate) type Entry = Polynomial<usize>;

/// A value for each of the checker's variables.
pub(super) type Point = [u64; WIDTH];

/// At least so many rows of the matrix at a point of the parameters.
pub(crate) type Rows<'a> = Box<dyn Fn(&[u64], usize) -> Vec<Vec<u64>> + Sync + 'a>;

const SPARE_ROWS: usize = 3;

pub(super) fn integer(field: PrimeField, n: &BigInt) -> u64 {
    let size = n
        .iter_u64_digits()
        .rev()
        .fold(0, |sum, digit| ((u128::from(sum) << 64 | u128::from(digit)) % u128::from(field.prime)) as u64);
    if n.sign() == Sign::Minus { field.negate(size) } else { size }
}

pub(super) fn small(field: PrimeField, n: i64) -> u64 {
    if n < 0 { field.negate(n.unsigned_abs()) } else { n.unsigned_abs() }
}

/// The value of a linear form without a constant.
pub(super) fn linear_value(field: PrimeField, slopes: &Slopes, point: &Point) -> u64 {
    let terms = slopes.iter().zip(point).filter(|(slope, _)| **slope != 0);
    terms.fold(0, |sum, (&slope, &x)| field.add(sum, field.multiply(small(field, slope), x)))
}

/// The substitution variable → variable + amount.
#[derive(Clone, Copy)]
pub(super) struct Shift {
    pub variable: usize,
    pub amount: i64,
}

impl Shift {
    pub fn of_point(self, field: PrimeField, point: &Point) -> Point {
        let mut shifted = *point;
        shifted[self.variable] = field.add(point[self.variable], small(field, self.amount));
        shifted
    }

    /// What a linear form with these slopes gains.
    pub fn of_form(self, slopes: &Slopes) -> i64 {
        slopes[self.variable] * self.amount
    }

    pub fn of_atom(self, atom: Atom) -> Atom {
        Atom { index: atom.index.shifted(self.of_form(&atom.index.slopes)), ..atom }
    }
}

/// A quotient that is divided out once, at the end. A zero below, which is as rare as any other value, gives 0.
#[derive(Clone, Copy)]
pub(super) struct Quotient {
    field: PrimeField,
    top: u64,
    bottom: u64,
}

impl Quotient {
    pub fn of(field: PrimeField, x: &BigRational) -> Self {
        Self { field, top: integer(field, x.numer()), bottom: integer(field, x.denom()) }
    }

    pub fn times(mut self, factor: u64, exponent: i64) -> Self {
        let power = if exponent.abs() == 1 { factor } else { self.field.power(factor, exponent.unsigned_abs()) };
        let part = if exponent < 0 { &mut self.bottom } else { &mut self.top };
        *part = self.field.multiply(*part, power);
        self
    }

    pub fn value(self) -> u64 {
        match self.bottom {
            0 => 0,
            1 => self.top,
            bottom => self.field.multiply(self.top, self.field.invert(bottom)),
        }
    }
}

/// A polynomial modulo a prime.
pub(super) struct Residues {
    field: PrimeField,
    /// In the checker's order, in which the last variable counts most.
    terms: Vec<(Exponents, u64)>,
}

impl Residues {
    pub fn new(field: PrimeField, polynomial: &Sparse) -> Self {
        Self { field, terms: polynomial.terms().map(|(exponents, c)| (exponents, integer(field, c))).collect() }
    }

    /// By Horner's rule in the variables before `count`.
    fn fold(&self, terms: &[(Exponents, u64)], count: usize, point: &Point) -> u64 {
        let Some(variable) = (0..count).rfind(|&variable| terms[terms.len() - 1].0[variable] > 0) else {
            return terms[0].1;
        };
        let (field, mut sum, mut exponent) = (self.field, 0, terms[terms.len() - 1].0[variable]);
        let mut lower = |sum: u64, to: u16| {
            (to..std::mem::replace(&mut exponent, to)).fold(sum, |sum, _| field.multiply(sum, point[variable]))
        };
        for group in terms.chunk_by(|a, b| a.0[variable] == b.0[variable]).rev() {
            sum = field.add(lower(sum, group[0].0[variable]), self.fold(group, variable, point));
        }
        lower(sum, 0)
    }

    pub fn at(&self, point: &Point) -> u64 {
        if self.terms.is_empty() { 0 } else { self.fold(&self.terms, WIDTH, point) }
    }

    /// With values for the variables before `count`.
    pub fn specialised(&self, count: usize, point: &Point) -> Self {
        let term = |group: &[(Exponents, u64)]| {
            (std::array::from_fn(|v| if v < count { 0 } else { group[0].0[v] }), self.fold(group, count, point))
        };
        Self { field: self.field, terms: self.terms.chunk_by(|a, b| a.0[count..] == b.0[count..]).map(term).collect() }
    }

    pub fn terms(&self) -> &[(Exponents, u64)] {
        &self.terms
    }
}

/// The coefficients of the first column from `first` on that depends on those before it. It comes last.
pub(crate) fn first_dependence<'a>(
    parameters: usize,
    columns: usize,
    first: usize,
    matrix: &(dyn Fn(PrimeField) -> Rows<'a> + Sync),
) -> Result<Option<Vec<Entry>>> {
    // One random point shows which columns are independent, unless it is unlucky.
    let field = PrimeField::all().next().expect("there are primes");
    let mut random = Random::new(1);
    let point = (0..parameters).map(|_| random.up_to(field.prime - 1)).collect_vec();
    let mut used = row_reduce(&field, &mut matrix(field)(&point, columns + SPARE_ROWS), columns)?;
    let Some(last) = (first..columns).find(|column| !used.contains(column)) else { return Ok(None) };

    // Among the independent columns before it, the dependence is unique up to a factor. So its values at different
    // points, each scaled to end in 1, are values of the same rational functions.
    used.retain(|&column| column < last);
    let rank = used.len();
    used.push(last);
    let sampler = |field: PrimeField| -> Sampler {
        let (rows, used) = (matrix(field), &used);
        Box::new(move |point| {
            let used_entries = |row: &Vec<u64>| used.iter().map(|&column| row[column]).collect_vec();
            let mut rows = rows(point, rank + 1).iter().map(used_entries).collect_vec();
            let is_lucky = row_reduce(&field, &mut rows, rank + 1)?.into_iter().eq(0..rank);
            Ok(is_lucky.then(|| rows[..rank].iter().map(|row| field.negate(row[rank])).chain([1]).collect()))
        })
    };

    // Interpolation finds those functions, and clears their denominators.
    let Some(entries) = polynomial_vector(parameters, &sampler)? else { return Ok(None) };
    let mut dependence = vec![Entry::constant(0); last + 1];
    for (&column, entry) in used.iter().zip(entries) {
        dependence[column] = entry;
    }
    Ok(Some(dependence))
}

/// The entry times a monomial, with its parameters standing for these variables.
pub(super) fn written(entry: &Entry, variables: &[usize], monomial: Exponents) -> holonomic::Polynomial {
    let term = |term: &algebra::exact::polynomial::Monomial| {
        let mut exponents = monomial.map(usize::from).to_vec();
        for (&parameter, &exponent) in entry.variables().iter().zip(&term.exponents) {
            exponents[variables[parameter]] += exponent as usize;
        }
        exponents.truncate(exponents.iter().rposition(|&exponent| exponent > 0).map_or(0, |last| last + 1));
        (Decimal::of(&term.coefficient), exponents.into_iter().map(Count).collect())
    };
    holonomic::Polynomial(entry.terms().iter().map(term).collect())
}

/// A polynomial of the checker, as a certificate holds it.
pub(super) fn copied(polynomial: &Sparse) -> holonomic::Polynomial {
    let term = |(exponents, c): (Exponents, &BigInt)| {
        let used = exponents.iter().rposition(|&exponent| exponent > 0).map_or(0, |last| last + 1);
        (Decimal::of(c), exponents[..used].iter().map(|&exponent| Count(exponent.into())).collect())
    };
    holonomic::Polynomial(polynomial.terms().map(term).collect())
}

//! Linear dependences among polynomials in some atoms, whose coefficients are polynomials in the others.

use crate::holonomic::relation::{Rows, first_dependence};
use algebra::exact::linear::row_reduce;
use algebra::exact::modular::PrimeField;
use algebra::exact::polynomial::Polynomial;
use algebra::exact::random::Random;
use algebra::exact::{Rational, Result};
use algebra::symbolic::{Atom, Scalar};
use itertools::Itertools;
use std::collections::BTreeMap;

/// A term of an entry: its column, its exponents of the parameters, and its coefficient.
type Entry = (usize, Vec<u32>, Rational);

/// The least common multiple of the denominators.
pub fn common_denominator<'a>(all: impl IntoIterator<Item = &'a Scalar>) -> Result<Polynomial<Atom>> {
    all.into_iter().try_fold(Polynomial::constant(1), |common, x| {
        let formula = x.formula()?;
        common.times(&formula.denominator().over_factor(&common.gcd(formula.denominator())?)?)
    })
}

/// The formula times a multiple of its denominator.
pub fn cleared(x: &Scalar, common: &Polynomial<Atom>) -> Result<Polynomial<Atom>> {
    let formula = x.formula()?;
    formula.numerator().times(&common.over_factor(formula.denominator())?)
}

fn at_points<'a>(rows: &'a [Vec<Entry>], width: usize, field: PrimeField) -> Rows<'a> {
    let residues =
        rows.iter().map(|row| row.iter().map(|(_, _, c)| field.reduce(c).unwrap_or(0)).collect_vec()).collect_vec();
    Box::new(move |point, _| {
        let row = |(row, residues): (&Vec<Entry>, &Vec<u64>)| {
            let mut values = vec![0; width];
            for ((column, exponents, _), &c) in row.iter().zip(residues) {
                let powers = point.iter().zip(exponents).map(|(&x, &e)| field.power(x, e.into()));
                values[*column] =
                    field.add(values[*column], powers.fold(c, |product, power| field.multiply(product, power)));
            }
            values
        };
        rows.iter().zip(&residues).map(row).collect()
    })
}

/// Weights, free of the coordinates, with which the columns add up to 0. The last is not zero, and no column from `first`
/// on before it depends on earlier ones.
pub fn dependence(
    columns: &[Polynomial<Atom>],
    is_coordinate: impl Fn(&Atom) -> bool,
    first: usize,
) -> Result<Option<Vec<Polynomial<Atom>>>> {
    let atoms = columns.iter().flat_map(|column| column.variables()).collect::<std::collections::BTreeSet<_>>();
    let (coordinates, parameters): (Vec<_>, Vec<_>) = atoms.into_iter().cloned().partition(is_coordinate);
    let mut rows = BTreeMap::<Vec<u32>, Vec<Entry>>::new();
    for (place, column) in columns.iter().enumerate() {
        let [of_coordinates, of_parameters] = [&coordinates, &parameters]
            .map(|atoms| atoms.iter().map(|atom| column.variables().binary_search(atom).ok()).collect_vec());
        for term in column.terms() {
            let exponents =
                |places: &[Option<usize>]| places.iter().map(|at| at.map_or(0, |at| term.exponents[at])).collect_vec();
            rows.entry(exponents(&of_coordinates)).or_default().push((
                place,
                exponents(&of_parameters),
                term.coefficient.clone(),
            ));
        }
    }

    // The rows that are independent at one point will do for all.
    let (rows, field) = (rows.into_values().collect_vec(), PrimeField::all().next().expect("there are primes"));
    let (mut random, count) = (Random::new(2), parameters.len().max(1));
    let point = (0..count).map(|_| random.up_to(field.prime - 1)).collect_vec();
    let values = at_points(&rows, columns.len(), field)(&point, 0);
    let mut transposed =
        (0..columns.len()).map(|column| values.iter().map(|row| row[column]).collect_vec()).collect_vec();
    let rows =
        row_reduce(&field, &mut transposed, rows.len())?.into_iter().map(|place| rows[place].clone()).collect_vec();

    let found = first_dependence(count, columns.len(), first, &|field| at_points(&rows, columns.len(), field))?;
    let named = |weights: Vec<Polynomial<usize>>| weights.into_iter().map(|weight| weight.named(&parameters)).collect();
    Ok(found.filter(|weights| weights.len() == columns.len()).map(named))
}

//! The operators on matrices, which are lists of rows. Beside a matrix, a plain list is a vector.

use super::error::{Result, expected, fail};
use super::syntax::Operator;
use super::value::{Items, Value};
use algebra::exact::matrix::Matrix;
use algebra::symbolic::{Scalar, Scalars};

/// Whether it is a list that starts with a list.
pub(crate) fn is_matrix(value: &Value) -> bool {
    matches!(value, Value::List(rows) if matches!(rows.first(), Some(Value::List(_))))
}

fn vector_of(value: &Value) -> Result<Vec<Scalar>> {
    let Value::List(entries) = value else { return expected("a list of numbers as a row", value) };
    entries.iter().map(Value::scalar).collect()
}

pub fn matrix_of(value: &Value) -> Result<Matrix<Scalars>> {
    let Value::List(rows) = value else { return expected("a matrix, as a list of rows", value) };
    Ok(Matrix::new(Scalars, rows.iter().map(vector_of).collect::<Result<_>>()?)?)
}

pub fn matrix_value(matrix: Matrix<Scalars>) -> Result<Value> {
    Items::collect(matrix.into_rows().into_iter().map(Value::list)).map(Items::into_list)
}

fn entrywise(
    matrix: &Matrix<Scalars>,
    entry: impl Fn(&Scalar, [usize; 2]) -> algebra::exact::Result<Scalar>,
) -> Result<Value> {
    let row = |(i, row): (usize, &Vec<Scalar>)| row.iter().enumerate().map(|(j, x)| entry(x, [i, j])).collect();
    matrix_value(Matrix::new(
        Scalars,
        matrix.rows().iter().enumerate().map(row).collect::<algebra::exact::Result<_>>()?,
    )?)
}

/// `None` unless one operand is a matrix, and the other fits the operator.
pub(crate) fn operate(left: &Value, operator: Operator, right: &Value) -> Option<Result<Value>> {
    let single_row = |vector: &Value| -> Result<_> { Ok(Matrix::new(Scalars, vec![vector_of(vector)?])?) };
    let flattened = |product: Matrix<Scalars>| Value::list(product.into_rows().concat());
    let result = || match (left, operator, right) {
        (_, Operator::Plus | Operator::Minus, _) if is_matrix(left) && is_matrix(right) => {
            let (a, b) = (matrix_of(left)?, matrix_of(right)?);
            let ([height, width], [other_height, other_width]) = (a.shape(), b.shape());
            if a.shape() != b.shape() {
                return fail(format!(
                    "a {height} by {width} matrix and a {other_height} by {other_width} one have no sum"
                ));
            }
            let join = if operator == Operator::Plus { Scalar::plus } else { Scalar::minus };
            entrywise(&a, |x, [i, j]| join(x, &b.rows()[i][j])).map(Some)
        }
        (Value::Scalar(factor), Operator::Times, matrix) | (matrix, Operator::Times, Value::Scalar(factor)) => {
            entrywise(&matrix_of(matrix)?, |x, _| x.times(factor)).map(Some)
        }
        (_, Operator::Over, Value::Scalar(divisor)) => entrywise(&matrix_of(left)?, |x, _| x.over(divisor)).map(Some),
        (_, Operator::Mod, Value::Scalar(modulus)) => entrywise(&matrix_of(left)?, |x, _| x.modulo(modulus)).map(Some),
        (Value::List(_), Operator::Times, Value::List(_)) => match (is_matrix(left), is_matrix(right)) {
            (true, false) => flattened(matrix_of(left)?.times(&single_row(right)?.transposed())?),
            (false, true) => flattened(single_row(left)?.times(&matrix_of(right)?)?),
            _ => matrix_value(matrix_of(left)?.times(&matrix_of(right)?)?),
        }
        .map(Some),
        _ => Ok(None),
    };
    (is_matrix(left) || is_matrix(right)).then(result)?.transpose()
}

pub(crate) fn power(matrix: &Value, exponent: &Scalar) -> Result<Value> {
    let Some(exponent) = exponent.integer() else {
        return expected("an integer as the exponent of a matrix", &exponent.clone().into());
    };
    matrix_value(matrix_of(matrix)?.power(&exponent)?)
}

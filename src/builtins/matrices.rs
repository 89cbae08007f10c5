//! Matrices, as lists of rows of numbers or formulas. Their operators are in the language itself.

use super::arguments::list_of;
use super::{Builtin, Call, FromValue};
use algebra::exact::limits::VALUE_WORDS;
use algebra::exact::matrix::Matrix;
use algebra::symbolic::matrix::hankel_transform;
use algebra::symbolic::{Scalar, Scalars};
use lang::error::{Result, fail};
use lang::matrix::{matrix_of, matrix_value};
use lang::value::Value;

pub const BUILTINS: &[Builtin] = &[
    Builtin::new("det(matrix)", "The determinant.", ["det([[a, b], [c, d]])", "a*d - b*c"], |_, call| {
        on_matrix(call, |matrix| matrix.determinant()).map(Value::from)
    }),
    Builtin::new(
        "permanent(matrix)",
        "The determinant without its signs. For a matrix of 0s and 1s it counts the perfect matchings.",
        ["permanent([[0, 1, 1], [1, 0, 1], [1, 1, 0]])", "2"],
        |_, call| on_matrix(call, |matrix| matrix.permanent()).map(Value::from),
    ),
    Builtin::new(
        "inverse(matrix)",
        "The inverse. Symbols are generic, and a singular matrix is an error.",
        ["inverse([[1, 2], [3, 4]])", "[[-2, 1], [3/2, -1/2]]"],
        |_, call| matrix_value(on_matrix(call, |matrix| matrix.inverse())?),
    ),
    Builtin::new("rank(matrix)", "The rank. Symbols are generic.", ["rank([[1, x], [x, x^2]])", "1"], |_, call| {
        on_matrix(call, |matrix| matrix.rank()).map(Value::from)
    }),
    Builtin::new(
        "nullspace(rows)",
        "A basis of the vectors that a matrix sends to zero. Symbols are generic.",
        ["nullspace([[1, 2, 3], [4, 5, 6]])", "[[1, -2, 1]]"],
        |_, call| {
            let rows: Vec<Vec<Scalar>> = call.get(0)?;
            if rows.is_empty() {
                return fail("expected one or more rows of equal length");
            }
            list_of(Matrix::new(Scalars, rows)?.kernel()?, |vector| Value::list(vector.entries))
        },
    ),
    Builtin::new(
        "transpose(rows)",
        "The columns of a list of lists of one length, whose entries may be any values.",
        ["transpose([[1, 2, 3], [4, 5, 6]])", "[[1, 4], [2, 5], [3, 6]]"],
        |_, call| {
            let rows: Vec<Vec<Value>> = call.get(0)?;
            let width = algebra::exact::matrix::common_width(&rows).map_err(|error| call.blame(0, error))?;
            list_of(0..width, |column| Value::list(rows.iter().map(|row| row[column].clone())))
        },
    ),
    Builtin::new("trace(matrix)", "The sum of the diagonal.", ["trace([[1, 1], [1, 0]]^10)", "123"], |_, call| {
        on_matrix(call, |matrix| Scalar::sum((0..matrix.order()?).map(|i| Ok(matrix.rows()[i][i].clone()))))
            .map(Value::from)
    }),
    Builtin::new(
        "identity_matrix(n)",
        "The identity matrix of order n.",
        ["identity_matrix(2)", "[[1, 0], [0, 1]]"],
        |_, call| {
            let order: usize = call.get(0)?;
            VALUE_WORDS.admit(order.saturating_mul(4 * order))?;
            matrix_value(Matrix::identity(Scalars, order))
        },
    ),
    Builtin::new(
        "characteristic_polynomial(matrix, x)",
        "det(x*I - matrix). `solve` then gives the eigenvalues.",
        ["characteristic_polynomial([[1, 1], [1, 0]], x)", "x^2 - x - 1"],
        |_, call| {
            let x = call.get(1)?;
            on_matrix(call, |matrix| matrix.characteristic_polynomial(&x)).map(Value::from)
        },
    )
    .declaring(1),
    Builtin::new(
        "hankel_transform(terms)",
        "The determinants of order 1, 2, ... of the matrix a(i + j), as far as the terms reach.",
        ["hankel_transform([1, 2, 6, 20, 70])", "[1, 2, 4]"],
        |_, call| Value::list(hankel_transform(&call.get::<Vec<Scalar>>(0)?)?),
    ),
];

impl FromValue for Matrix<Scalars> {
    fn from_value(value: &Value) -> Result<Self> {
        matrix_of(value)
    }
}

fn on_matrix<T>(call: &Call, function: impl FnOnce(&Matrix<Scalars>) -> algebra::exact::Result<T>) -> Result<T> {
    function(&call.get(0)?).map_err(|error| call.blame(0, error))
}

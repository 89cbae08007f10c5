//! Factors, division and elimination for polynomials, and algebraic numbers.

use super::arguments::list_of;
use super::formulas::each_scalar;
use super::{Builtin, Call};
use algebra::exact::groebner::Order;
use algebra::exact::univariate::Univariate;
use algebra::symbolic::algebraic::{root_near, root_sum};
use algebra::symbolic::dense::ScalarPolynomial;
use algebra::symbolic::{Scalar, elimination};
use check::term::Identifier;
use itertools::Itertools;
use lang::error::{Result, expected, fail};
use lang::value::Value;

pub const BUILTINS: &[Builtin] = &[
    Builtin::new(
        "factored(e)",
        "The same value, which prints factored over the rationals. Arithmetic on it gives an ordinary formula again.",
        ["factored(n^4 + 6*n^3 + 11*n^2 + 6*n)", "n*(n + 1)*(n + 2)*(n + 3)"],
        |_, call| each_scalar(&call.values[0], &|e| Ok(e.factored()?)),
    ),
    Builtin::new(
        "divide(p, q, x)",
        "The quotient and the remainder of two polynomials in x.",
        ["divide(x^3 + a, x - 1, x)", "[x^2 + x + 1, a + 1]"],
        |_, call| {
            let x = call.get(2)?;
            let (dividend, divisor) = (polynomial(call, 0, &x)?, polynomial(call, 1, &x)?);
            if divisor.is_zero() {
                return Err(call.blame(1, algebra::exact::Error::division_by_zero()));
            }
            list_of(dividend.divided(&divisor)?, |part| under_conditions(call, part.in_symbol(&x)?))
        },
    )
    .declaring(2),
    Builtin::new(
        "resultant(p, q, x)",
        "The resultant of two polynomials in x, which is zero just if they have a common root.",
        ["resultant(x^2 + y^2 - 1, x - y, x)", "2*y^2 - 1"],
        |_, call| under_conditions(call, elimination::resultant(&bare(call, 0)?, &bare(call, 1)?, &call.get(2)?)?),
    )
    .declaring(2),
    Builtin::new(
        "discriminant(p, x)",
        "The discriminant of a polynomial in x, which is zero just if it has a repeated root.",
        ["discriminant(x^3 + p*x + q, x)", "-4*p^3 - 27*q^2"],
        |_, call| under_conditions(call, elimination::discriminant(&bare(call, 0)?, &call.get(1)?)?),
    )
    .declaring(1),
    Builtin::new(
        "partial_fractions(e, x)",
        "A list whose sum is the rational function e: its polynomial part, and fractions over the powers of the irreducible factors of its denominator.",
        ["partial_fractions(x^3/(x^2 - 1), x)", "[x, 1/(2*(x - 1)), 1/(2*(x + 1))]"],
        |_, call| list_of(elimination::partial_fractions(&bare(call, 0)?, &call.get(1)?)?, |part| under_conditions(call, part)),
    )
    .declaring(1),
    Builtin::new(
        "groebner_basis(polynomials, variables, order = \"lex\")",
        "The reduced Groebner basis, with the first variable as the greatest. The order is \"lex\" or \"grevlex\". Other symbols are generic.",
        ["groebner_basis([x^2 + y^2 - 5, x*y - 2], [x, y])", "[y^4 - 5*y^2 + 4, (y^3 + 2*x - 5*y)/2]"],
        |_, call| {
            let order = match call.keyword::<String>("order")?.as_deref() {
                None | Some("lex") => Order::Lexicographic,
                Some("grevlex") => Order::DegreeReverseLexicographic,
                Some(_) => return fail("the order must be \"lex\" or \"grevlex\""),
            };
            let variables: Vec<Identifier> = call.get(1)?;
            if let Some(twice) = variables.iter().duplicates().next() {
                return fail(format!("the variable `{twice}` stands twice"));
            }
            let formulas = call.get::<Vec<Scalar>>(0)?.iter().map(|p| p.split_conditions().0).collect_vec();
            Value::list(elimination::groebner_basis(&formulas, &variables, order)?)
        },
    )
    .declaring(1),
    Builtin::new(
        "minimal_polynomial(number, x)",
        "The irreducible polynomial with coprime integer coefficients of which an algebraic number is a root.",
        ["minimal_polynomial(sqrt(2) + sqrt(3), x)", "x^4 - 10*x^2 + 1"],
        |_, call| {
            let Some(number) = call.get::<Scalar>(0)?.algebraic()? else {
                return expected("a number that is built from rationals and roots", &call.values[0]).map_err(|error| call.blame(0, error));
            };
            Ok(ScalarPolynomial::from_rational(&Univariate::from(number.minimal_polynomial())).in_symbol(&call.get(1)?)?.into())
        },
    )
    .declaring(1),
    Builtin::new(
        "root_near(p, x, number)",
        "The complex root of a rational polynomial that is nearest to a number.",
        ["root_near(x^3 - 1, x, sqrt(-1))", "-1/2 + sqrt(-3)/2"],
        |_, call| {
            let Some(polynomial) = nonconstant(call, 0, &call.get(1)?)?.rational() else {
                return fail("expected a polynomial with rational coefficients");
            };
            match root_near(&polynomial.primitive(), &call.values[2].real().map_err(|error| call.blame(2, error))?)? {
                Some(root) => Ok(Scalar::from_algebraic(&root)?.into()),
                None => fail("two roots are about equally near to that number"),
            }
        },
    )
    .declaring(1),
    Builtin::new(
        "root_sum(e, p, r)",
        "The sum of e over the complex roots r of a polynomial, with their multiplicities. It is computed if e is a rational function of r.",
        ["root_sum(r^10, r^3 - r^2 - r - 1, r)", "443"],
        |_, call| {
            let root = call.get(2)?;
            under_conditions(call, root_sum(&bare(call, 0)?, &root, &nonconstant(call, 1, &root)?)?)
        },
    )
    .declaring(2),
    Builtin::new("real_part(z)", "The real part of a number.", ["real_part(1/(1 + sqrt(-1)))", "1/2"], |_, call| {
        each_number(call, Scalar::real_part)
    }),
    Builtin::new("imaginary_part(z)", "The imaginary part of a number.", ["imaginary_part(1 + sqrt(-3))", "sqrt(3)"], |_, call| {
        each_number(call, Scalar::imaginary_part)
    }),
    Builtin::new("conjugate(z)", "The complex conjugate of a number.", ["conjugate(1 + sqrt(-3))", "1 - sqrt(-3)"], |_, call| {
        each_number(call, Scalar::conjugate)
    }),
];

/// A symbol is refused, since a complex number may be put in for it later.
fn each_number(call: &Call, part: fn(&Scalar) -> algebra::exact::Result<Scalar>) -> Result<Value> {
    each_scalar(&call.values[0], &|z| match z.symbols().first() {
        Some(name) => {
            Ok(algebra::exact::invalid(format!("a number is needed here, and the symbol {name} has no value"))?)
        }
        None => Ok(part(z)?),
    })
}

/// The pairs [factor, exponent] of a polynomial or a rational function.
pub(super) fn factor(formula: &Scalar) -> Result<Value> {
    list_of(elimination::factors(&formula.split_conditions().0)?, |(factor, count)| {
        Value::list([factor, Scalar::Small(count)])
    })
}

fn bare(call: &Call, place: usize) -> Result<Scalar> {
    Ok(call.get::<Scalar>(place)?.split_conditions().0)
}

/// The result under those conditions of the arguments that are not about their variable, which comes last.
fn under_conditions(call: &Call, result: Scalar) -> Result<Value> {
    let variable = call.get(call.values.len() - 1)?;
    let conditions =
        call.all::<Scalar>()?.iter().flat_map(|x| x.split_conditions_apart_from(&variable).1).collect_vec();
    Ok(if conditions.is_empty() { result } else { result.provided(&conditions)? }.into())
}

fn polynomial(call: &Call, place: usize, x: &Identifier) -> Result<ScalarPolynomial> {
    elimination::dense_in(&bare(call, place)?, x).map_err(|error| call.blame(place, error))
}

fn nonconstant(call: &Call, place: usize, x: &Identifier) -> Result<ScalarPolynomial> {
    match polynomial(call, place, x)? {
        polynomial if polynomial.degree() > 0 => Ok(polynomial),
        _ => expected("a polynomial of positive degree", &call.values[place]).map_err(|error| call.blame(place, error)),
    }
}

//! The classical sequences and polynomials, by their usual names.

use super::{Builtin, Call, Written, tabulated};
use algebra::exact::Natural;
use algebra::symbolic::Scalar;
use algebra::symbolic::notation::function;
use check::term::{Function, Term};
use lang::error::Result;
use lang::quote::Quoter;
use lang::value::Value;

pub const SEQUENCES: &[Builtin] = &[
    Builtin::tabulated(
        "harmonic(n, order?)",
        "The sum of 1/k, or of 1/k^order for an integer order, over k = 1..n, for n >= 0.",
        ["[harmonic(4), harmonic(3, 2)]", "[25/12, 49/36]"],
    ),
    Builtin::tabulated(
        "catalan(n)",
        "The Catalan number binomial(2*n, n)/(n + 1), for n >= 0.",
        ["seq(catalan(n), n = 0..6)", "[1, 1, 2, 5, 14, 42, 132]"],
    ),
    Builtin::tabulated(
        "lucas(n)",
        "The Lucas number fibonacci(n - 1) + fibonacci(n + 1), for any integer n.",
        ["seq(lucas(n), n = 0..6)", "[2, 1, 3, 4, 7, 11, 18]"],
    ),
    Builtin::tabulated("bell(n)", "The number of partitions of a set with n >= 0 members.", ["bell(10)", "115975"]),
    Builtin::tabulated(
        "stirling1(n, k)",
        "The signed Stirling number of the first kind: the coefficient of x^k in falling_factorial(x, n).",
        ["seq(stirling1(4, k), k = 0..4)", "[0, -6, 11, -6, 1]"],
    ),
    Builtin::tabulated(
        "stirling2(n, k)",
        "The Stirling number of the second kind: the number of partitions of a set with n >= 0 members into k blocks.",
        ["seq(stirling2(4, k), k = 0..4)", "[0, 1, 7, 6, 1]"],
    ),
    Builtin::tabulated(
        "eulerian(n, k)",
        "The number of permutations of n >= 0 things with k ascents.",
        ["seq(eulerian(4, k), k = 0..3)", "[1, 11, 11, 1]"],
    ),
    Builtin::tabulated(
        "euler_number(n)",
        "The coefficient of x^n/n! in 2/(exp(x) + exp(-x)), for n >= 0.",
        ["seq(euler_number(n), n = 0..6)", "[1, 0, -1, 0, 5, 0, -61]"],
    ),
    Builtin::tabulated(
        "rising_factorial(x, n)",
        "The product x(x + 1)...(x + n - 1) of n >= 0 factors, which is Pochhammer's symbol.",
        ["rising_factorial(1/2, 3)", "15/8"],
    ),
    Builtin::tabulated(
        "falling_factorial(x, n)",
        "The product x(x - 1)...(x - n + 1) of n >= 0 factors.",
        ["falling_factorial(10, 3)", "720"],
    ),
    Builtin::new(
        "multinomial(parts...)",
        "(a + b + ...)!/(a!b!...) for non-negative integers, which may come as a list.",
        ["multinomial(1, 4, 4, 2)", "34650"],
        |_, call| multinomial(call),
    )
    .quoted(quoted_multinomial),
];

pub const POLYNOMIALS: &[Builtin] = &[
    Builtin::tabulated(
        "legendre(n, x)",
        "The Legendre polynomial of degree n, which is 1 at 1. The Legendre symbol is `kronecker`.",
        ["seq(legendre(n, 3), n = 0..4)", "[1, 3, 13, 63, 321]"],
    ),
    Builtin::tabulated(
        "chebyshev_t(n, x)",
        "The Chebyshev polynomial of the first kind, which takes cos(t) to cos(n*t), for n >= 0.",
        ["chebyshev_t(4, x)", "8*x^4 - 8*x^2 + 1"],
    ),
    Builtin::tabulated(
        "chebyshev_u(n, x)",
        "The Chebyshev polynomial of the second kind, which takes cos(t) to sin((n + 1)*t)/sin(t), for n >= 0.",
        ["chebyshev_u(4, x)", "16*x^4 - 12*x^2 + 1"],
    ),
    Builtin::tabulated(
        "hermite(n, x)",
        "The Hermite polynomial of degree n for the weight exp(-x^2), with the leading coefficient 2^n.",
        ["hermite(4, x)", "16*x^4 - 48*x^2 + 12"],
    ),
    Builtin::tabulated(
        "laguerre(n, alpha?, x)",
        "The Laguerre polynomial of degree n, which is binomial(n + alpha, n) at 0. Without alpha it is that for 0.",
        ["[laguerre(2, 1), laguerre(1, a, x)]", "[-1/2, a - x + 1]"],
    ),
    Builtin::tabulated(
        "gegenbauer(n, alpha, x)",
        "The Gegenbauer polynomial: the coefficient of t^n in (1 - 2*x*t + t^2)^-alpha, for n >= 0.",
        ["gegenbauer(2, 2, x)", "12*x^2 - 2"],
    ),
    Builtin::tabulated(
        "jacobi(n, alpha, beta, x)",
        "The Jacobi polynomial of degree n, which is binomial(n + alpha, n) at 1. The Jacobi symbol is `kronecker`.",
        ["jacobi(2, 1, 1, 3)", "33"],
    ),
    Builtin::tabulated(
        "bernoulli_polynomial(n, x)",
        "The Bernoulli polynomial of degree n, which is bernoulli(n) at 0.",
        ["bernoulli_polynomial(2, 1/2)", "-1/12"],
    ),
    Builtin::tabulated(
        "cyclotomic(n, x)",
        "The monic polynomial whose zeros are the primitive nth roots of unity, for n >= 1.",
        ["cyclotomic(12, x)", "x^4 - x^2 + 1"],
    ),
    Builtin::tabulated(
        "q_pochhammer(a, q, n)",
        "The product of 1 - a*q^k over k = 0..n - 1, for n >= 0.",
        ["q_pochhammer(q, q, 2)", "q^3 - q^2 - q + 1"],
    ),
    Builtin::tabulated(
        "q_factorial(n, q)",
        "The product of 1 + q + ... + q^(k - 1) over k = 1..n, for n >= 0.",
        ["q_factorial(3, q)", "q^3 + 2*q^2 + 2*q + 1"],
    ),
    Builtin::tabulated(
        "q_binomial(n, k, q)",
        "The Gaussian binomial coefficient, a polynomial in q, for n >= 0. It is 0 unless 0 <= k <= n.",
        ["q_binomial(4, 2, q)", "q^4 + q^3 + 2*q^2 + q + 1"],
    ),
];

fn multinomial(call: &Call) -> Result<Value> {
    let parts = call.spread::<Scalar>()?;
    if parts.iter().all(Scalar::is_constant) {
        return Ok(algebra::functions::multinomial(&call.spread::<Natural>()?)?.into());
    }
    let below = Scalar::product(parts.iter().map(|part| part.image(Function::Factorial)))?;
    Ok(Scalar::sum(parts.into_iter().map(Ok))?.image(Function::Factorial)?.over(&below)?.into())
}

/// It takes any number of arguments, and so is written out in factorials.
fn quoted_multinomial(quoter: &mut Quoter, call: &Written) -> Result<Term> {
    let (parts, factorial) = (tabulated::spread(quoter, call, true)?, |part| function("factorial", [part]));
    Ok(factorial(Term::sum_of(parts.clone())).over(Term::product_of(parts.into_iter().map(factorial).collect())))
}

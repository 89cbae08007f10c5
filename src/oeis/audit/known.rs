//! Sequences that formulas cite by A-number or by name, each defined in the OEIS's notation for n >= 0.
//! Those of number theory, and the named triangles and polynomials, are in the table of functions.

use algebra::functions::spelling::{self, Notation, Spelling};
use algebra::functions::{self, Entry, Gives};
use itertools::Itertools;

const SEQUENCES: [(&str, &str); 32] = [
    ("A000032", "fibonacci(n-1) + fibonacci(n+1)"),
    ("A000045", "fibonacci(n)"),
    ("A000079", "2^n"),
    ("A000108", "binomial(2*n,n)/(n+1)"),
    ("A000129", "Sum_{k=0..floor(n/2)} binomial(n,2*k+1)*2^k"),
    ("A000142", "n!"),
    ("A000165", "2^n*n!"),
    ("A000166", "n!*Sum_{k=0..n} (-1)^k/k!"),
    ("A000172", "Sum_{k=0..n} binomial(n,k)^3"),
    ("A000217", "n*(n+1)/2"),
    ("A000225", "2^n - 1"),
    ("A000244", "3^n"),
    ("A000290", "n^2"),
    ("A000292", "n*(n+1)*(n+2)/6"),
    ("A000302", "4^n"),
    ("A000330", "n*(n+1)*(2*n+1)/6"),
    ("A000522", "n!*Sum_{k=0..n} 1/k!"),
    ("A000578", "n^3"),
    ("A000984", "binomial(2*n,n)"),
    ("A001006", "Sum_{k=0..floor(n/2)} binomial(n,2*k)*binomial(2*k,k)/(k+1)"),
    ("A001045", "(2^n - (-1)^n)/3"),
    ("A001147", "(2*n)!/(2^n*n!)"),
    ("A001405", "binomial(n,floor(n/2))"),
    ("A001700", "binomial(2*n+1,n+1)"),
    ("A001764", "binomial(3*n,n)/(2*n+1)"),
    ("A001850", "Sum_{k=0..n} binomial(n,k)*binomial(n+k,k)"),
    ("A001906", "fibonacci(2*n)"),
    ("A002426", "Sum_{k=0..floor(n/2)} binomial(n,2*k)*binomial(2*k,k)"),
    ("A005258", "Sum_{k=0..n} binomial(n,k)^2*binomial(n+k,k)"),
    ("A005259", "Sum_{k=0..n} binomial(n,k)^2*binomial(n+k,k)^2"),
    ("A005408", "2*n + 1"),
    ("A006318", "Sum_{k=0..n} binomial(n+k,2*k)*binomial(2*k,k)/(k+1)"),
];

/// Ordinary generating functions, in x.
const SERIES: [(&str, &str); 6] = [
    ("A000045", "x/(1-x-x^2)"),
    ("A000108", "(1-sqrt(1-4*x))/(2*x)"),
    ("A000984", "1/sqrt(1-4*x)"),
    ("A001006", "(1-x-sqrt(1-2*x-3*x^2))/(2*x^2)"),
    ("A002426", "1/sqrt(1-2*x-3*x^2)"),
    ("A006318", "(1-x-sqrt(1-6*x+x^2))/(2*x)"),
];

/// The A-number for a name. Any other word stands for itself.
pub fn number(name: &str) -> &str {
    match name {
        "Fibonacci" | "Fib" | "F" => "A000045",
        "Lucas" | "L" => "A000032",
        "Catalan" | "C" => "A000108",
        "Motzkin" => "A001006",
        "Pell" => "A000129",
        other => other,
    }
}

fn find(table: &[(&str, &'static str)], name: &str) -> Option<&'static str> {
    table.iter().find(|(id, _)| *id == number(name)).map(|(_, formula)| *formula)
}

pub fn sequence(name: &str) -> Option<&'static str> {
    find(&SEQUENCES, name)
}

pub fn series(name: &str) -> Option<&'static str> {
    find(&SERIES, name)
}

/// The names that mean one thing to all authors. `tau` may be Ramanujan's, `Stirling1` unsigned, and `H` anything.
const UNAMBIGUOUS: [&str; 9] =
    ["sigma", "prime", "primepi", "bigomega", "lcm", "numerator", "denominator", "Bell", "Stirling2"];

/// These are taken with and without the argument itself, so that no one meaning is the usual one.
const UNREAD: [&str; 2] = ["nextprime", "prevprime"];

pub fn is_unambiguous(name: &str) -> bool {
    UNAMBIGUOUS.contains(&name) || spelling::all().iter().any(|row| row.a_number == Some(name))
}

/// The function of the table that has this A-number, or that the OEIS writes as a plain call of this name.
pub fn tabulated(name: &str, arity: usize) -> Option<&'static Entry> {
    let call = format!("{name}({})", (1..=arity).map(|place| format!("#{place}")).join(", "));
    let is_meant = |row: &&Spelling| match row.template(Notation::Oeis) {
        _ if row.a_number == Some(name) => true,
        Some("") => row.name == name,
        template => template == Some(&call) && !UNREAD.contains(&name),
    };
    let rows = spelling::all().iter().filter(|row| row.arity == arity).filter(is_meant);
    rows.filter_map(|row| functions::find(row.name, arity)).find(|entry| entry.gives != Gives::Truth)
}

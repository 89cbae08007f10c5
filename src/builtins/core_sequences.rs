//! Sequences that guessed formulas call, and that belong to no other subject.

use super::Builtin;

pub const BUILTINS: &[Builtin] = &[
    Builtin::tabulated(
        "partitions(n)",
        "The number of ways to write n as a sum of positive integers, in any order.",
        ["partitions(100)", "190569292"],
    ),
    Builtin::tabulated(
        "reverse_digits(n, base?)",
        "The number with the digits of n >= 0 in reverse, in base 10 or another.",
        ["[reverse_digits(1230), reverse_digits(11, 2)]", "[321, 13]"],
    ),
    Builtin::tabulated(
        "digit_product(n, base?)",
        "The product of the digits of n >= 0, in base 10 or another.",
        ["digit_product(2734)", "168"],
    ),
    Builtin::tabulated(
        "digit_occurrences(n, digit, base?)",
        "How often a digit occurs in n >= 0, in base 10 or another.",
        ["[digit_occurrences(2024, 2), digit_occurrences(8, 0, 2)]", "[2, 3]"],
    ),
];

//! Digits, and digit tricks.

use super::primes::AtLeast;
use super::{Builtin, Call, FromValue};
use crate::AsNative;
use crate::Native;
use crate::claim_fields::ClaimFields;
use algebra::exact::{Integer, Natural};
use algebra::symbolic::evaluate::integer;
use check::certificate::Certificate;
use check::certificate::digit_map::{DigitClaim, combination};
use check::term::{Decimal, Identifier};
use lang::error::expected;
use lang::error::{Result, fail};
use lang::function::Body;
use lang::object::Object;
use lang::value::Value;
use numbers::digit_map::{DOUBLE_PLUS_LAST, DigitMap, Ending, Fate, MINUS_LAST, Run, Trick, split};
use prove::Verdict;
use std::fmt::{self, Display};

pub const BUILTINS: &[Builtin] = &[
    Builtin::new(
        "digits(n, base?)",
        "The digits of n >= 0, the most significant first, in base 10 or another.",
        ["[digits(2024), digits(10, 2), digits(0)]", "[[2, 0, 2, 4], [1, 0, 1, 0], [0]]"],
        |_, call| Value::list(digits(call)?),
    ),
    Builtin::tabulated(
        "digit_sum(n, base?)",
        "The sum of the digits of n >= 0, in base 10 or another.",
        ["digit_sum(2^1000)", "1366"],
    ),
    Builtin::tabulated("last_digit(n)", "The last decimal digit of n >= 0.", ["last_digit(2024)", "4"]),
    Builtin::tabulated("first_part(n)", "n >= 0 without its last decimal digit.", ["first_part(2024)", "202"]),
    Builtin::tabulated("minus_last(n)", "first_part(n) - last_digit(n).", ["minus_last(2024)", "198"]),
    Builtin::tabulated("double_plus_last(n)", "2*first_part(n) + last_digit(n).", ["double_plus_last(2024)", "408"]),
    Builtin::new(
        "minus_last_trick(n)",
        "Applies `minus_last` to n + minus_last(n) until one digit is left. It prints its steps, and has `steps` and `result`.",
        ["minus_last_trick(2024).steps", "[2222, 220, 22, 0]"],
        |_, call| Ok(Native::value(MINUS_LAST.run(&call.get(0)?)?)),
    ),
    Builtin::new(
        "double_plus_last_trick(n)",
        "Applies `double_plus_last` to n - double_plus_last(n) until one digit is left. It prints its steps, and has `steps` and `result`.",
        ["double_plus_last_trick(2024).steps", "[1616, 328, 72, 16, 8]"],
        |_, call| Ok(Native::value(DOUBLE_PLUS_LAST.run(&call.get(0)?)?)),
    ),
    Builtin::new(
        "digit_trick(a, b, c?)",
        "The trick that applies f = a*first_part + b*last_digit to n + c*f(n) until it is below 10, and so perhaps negative. Without c it starts at n. Call it with n for the `steps` and the `result`, which is `none` if it never ends.",
        ["digit_trick(1, 1, -1)(2024).steps", "[1818, 189, 27, 9]"],
        |_, call| Ok(Native::value(Trick::new(&call.get(0)?, &call.get(1)?, &call.optional(2)?.unwrap_or_default())?)),
    ),
    Builtin::new(
        "ends_in(trick, endings, from = 10)",
        "The claim, for `prove`, that a digit trick ends in a given number, or in one of a set, for every n from `from` on.",
        ["prove(ends_in(double_plus_last_trick, 8)).status", "proved"],
        |_, call| {
            let endings = if call.values[1].items().is_some() { call.get(1)? } else { vec![call.get(1)?] };
            Ok(Value::object(Claim { ending: Ending::new(call.get(0)?, &from(call)?, &endings)?, is_guess: false }))
        },
    ),
    Builtin::new(
        "guess_ending(trick, from = 10)",
        "The conjecture that a digit trick has no `endings` but those of its first 20000 numbers. It is `none` if one of these never ends, or the second half brings a new ending.",
        ["guess_ending(minus_last_trick).endings", "{0}"],
        |_, call| {
            let guess = Ending::guess(call.get(0)?, &from(call)?)?;
            Ok(guess.map(|ending| Value::object(Claim { ending, is_guess: true })).into())
        },
    ),
];

fn digits(call: &Call) -> Result<Vec<Natural>> {
    let base = call.optional::<AtLeast<2>>(1)?.map_or(Natural::from(10_u8), |base| base.0);
    Ok(algebra::functions::digits(&call.get(0)?, &base)?)
}

fn from(call: &Call) -> Result<Natural> {
    Ok(call.keyword("from")?.unwrap_or(Natural::from(10_u8)))
}

/// The two named tricks stand for themselves.
impl FromValue for Trick {
    fn from_value(value: &Value) -> Result<Self> {
        let name = match value {
            Value::Function(function) if let Body::Builtin(declared) = &function.body => Some(declared.name()),
            Value::Scalar(x) => x.as_symbol().map(Identifier::as_str),
            _ => None,
        };
        match name {
            Some("minus_last_trick") => Ok(MINUS_LAST),
            Some("double_plus_last_trick") => Ok(DOUBLE_PLUS_LAST),
            _ if let Some(trick) = value.as_native() => Ok(*trick),
            _ => expected("`minus_last_trick`, `double_plus_last_trick` or a `digit_trick(a, b, c)`", value),
        }
    }
}

impl Display for Native<Trick> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "digit_trick({}, {}, {})", self.step.first, self.step.last, self.multiple)
    }
}

impl Object for Native<Trick> {
    fn type_name(&self) -> &'static str {
        "a digit trick"
    }

    fn call(&self, arguments: &[Value]) -> Result<Option<Value>> {
        let [number] = arguments else { return fail("a digit trick takes one number") };
        Ok(Some(Native::value(self.run(&Natural::from_value(number)?)?)))
    }
}

/// One line of arithmetic for each value.
impl Display for Native<Run> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Trick { step: step @ DigitMap { first, last }, multiple } = self.trick;
        let [one, first, last, multiple] = [1, first, last, multiple].map(Decimal::of);
        if self.trick.multiple != 0 {
            let image = step.apply(&self.number);
            let image = if image < 0 { format!("({image})") } else { image.to_string() };
            writeln!(f, "{} = {}", combination([(&one, &self.number), (&multiple, &image)]), self.values[0])?;
        }
        for (value, next) in self.values.iter().zip(&self.values[1..]) {
            let (first_part, last_digit) = split(value.unsigned_abs_ref());
            writeln!(f, "{} = {next}", combination([(&first, &first_part), (&last, &last_digit)]))?;
        }
        let value = &self.values[self.values.len() - 1];
        match self.fate {
            Fate::Ends => write!(f, "ends in {value}"),
            Fate::Repeats => write!(f, "never ends: {value} has come before"),
            Fate::Escapes => write!(f, "never ends: no step lowers a number from {value} on"),
        }
    }
}

impl Object for Native<Run> {
    fn type_name(&self) -> &'static str {
        "the steps of a digit trick"
    }

    fn field_names(&self) -> Vec<&'static str> {
        vec!["result", "steps"]
    }

    fn field(&self, name: &str) -> Result<Option<Value>> {
        match name {
            "result" => Ok(Some(self.result().cloned().into())),
            "steps" => Value::list(self.values.iter().cloned()).map(Some),
            _ => Ok(None),
        }
    }

    fn words(&self) -> u64 {
        self.values.iter().map(|value: &Integer| 4 + value.unsigned_abs_ref().limb_count()).sum()
    }
}

struct Claim {
    ending: Ending,
    is_guess: bool,
}

const CLAIM_FIELDS: [&str; 2] = ["endings", "from"];

/// The fields of a verdict on where a digit trick ends.
pub const ENDINGS: ClaimFields = ClaimFields {
    names: &CLAIM_FIELDS,
    is_stated_by: |certificate| matches!(certificate, Certificate::DigitMap(..)),
    read: |certificate, name| match certificate {
        Certificate::DigitMap(claim, _) => claim_field(claim, name),
        _ => Ok(None),
    },
    counterexample: |certificate| match certificate {
        Certificate::DigitMap(claim, _) => Ok(claim.counterexample.as_ref().map(|start| integer(start).into())),
        _ => Ok(None),
    },
};

fn claim_field(claim: &DigitClaim, name: &str) -> Result<Option<Value>> {
    match name {
        "endings" => Value::set(claim.endings.iter().map(integer)).map(Some),
        "from" => Ok(Some(integer(&claim.from).into())),
        _ => Ok(None),
    }
}

impl Display for Claim {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let claim = self.ending.claim();
        if self.is_guess {
            write!(f, "conjectured: {claim}\n  checked for the first {} numbers", Ending::SAMPLE)
        } else {
            write!(f, "claimed: {claim}")
        }
    }
}

impl Object for Claim {
    fn type_name(&self) -> &'static str {
        "a claim about a digit trick"
    }

    fn field_names(&self) -> Vec<&'static str> {
        CLAIM_FIELDS.into()
    }

    fn field(&self, name: &str) -> Result<Option<Value>> {
        claim_field(&self.ending.claim(), name)
    }

    fn prove(&self) -> Result<Option<Verdict>> {
        Ok(Some(self.ending.prove()?))
    }
}

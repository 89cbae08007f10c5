//! A value as a short string, to be a key among millions.
//!
//! It must be made of machine integers, truth values, strings, lists and sets. A small integer takes one byte, and up to
//! 24 bytes need no memory apart. The strings sort as the values do.

use super::value::{Items, Value};
pub use compact_str::CompactString;
use std::str::Chars;

/// What a value starts with. An integer that is not small has its digits after a tag that says how many they are.
const END: u8 = 0;
const NONE: u8 = 1;
const FALSE: u8 = 2;
const TRUE: u8 = 3;
const FIRST_SMALL: u8 = TRUE + 1 + MOST_DIGITS;
const LAST_SMALL: u8 = TEXT - 1 - MOST_DIGITS;
const TEXT: u8 = 125;
const LIST: u8 = 126;
const SET: u8 = 127;

/// The tag of the integer 0.
const ZERO: i64 = FIRST_SMALL as i64 + 16;

/// A digit has 7 bits, so that it is a character of its own.
const MOST_DIGITS: u8 = 9;

pub fn pack(value: &Value) -> Option<CompactString> {
    let mut packed = String::with_capacity(64);
    pack_into(value, &mut packed).map(|()| packed.as_str().into())
}

/// The text must come from [`pack`].
pub fn unpack(packed: &str) -> Value {
    unpack_next(&mut packed.chars(), packed.len()).expect("it starts with a value")
}

fn pack_into(value: &Value, packed: &mut String) -> Option<()> {
    match value {
        _ if let Some(n) = value.as_small() => pack_integer(n, packed),
        Value::None => packed.push(NONE.into()),
        Value::Boolean(truth) => packed.push(if *truth { TRUE } else { FALSE }.into()),
        Value::Text(text) if !text.contains(char::from(END)) => {
            packed.push(TEXT.into());
            packed.push_str(text);
            packed.push(END.into());
        }
        Value::List(members) | Value::Set(members) => {
            packed.push(if let Value::List(_) = value { LIST } else { SET }.into());
            for member in members.iter() {
                match member.as_small() {
                    Some(n) => pack_integer(n, packed),
                    None => pack_into(member, packed)?,
                }
            }
            packed.push(END.into());
        }
        _ => return None,
    }
    Some(())
}

#[inline(always)]
fn pack_integer(n: i64, packed: &mut String) {
    if (i64::from(FIRST_SMALL) - ZERO..=i64::from(LAST_SMALL) - ZERO).contains(&n) {
        return packed.push(((n + ZERO) as u8 & 127).into());
    }
    // A negative integer has its digits in two's complement, so more of them mean less.
    let digits = (if n < 0 { !n } else { n }.ilog2() / 7 + 1) as u8;
    packed.push(if n < 0 { FIRST_SMALL - digits } else { LAST_SMALL + digits }.into());
    (0..digits).rev().for_each(|place| packed.push(((n >> (7 * place)) as u8 & 127).into()));
}

/// `None` at the end of a list or a set. `room` is about how many members one has.
fn unpack_next(rest: &mut Chars, room: usize) -> Option<Value> {
    let digits = |rest: &mut Chars, start: i64, count: u8| {
        Value::small(rest.take(count.into()).fold(start, |n, digit| n << 7 | digit as i64))
    };
    Some(match rest.next()? as u8 {
        END => return None,
        NONE => Value::None,
        tag @ (FALSE | TRUE) => Value::Boolean(tag == TRUE),
        tag @ FIRST_SMALL..=LAST_SMALL => Value::small(i64::from(tag) - ZERO),
        tag @ ..FIRST_SMALL => digits(rest, -1, FIRST_SMALL - tag),
        tag @ ..TEXT => digits(rest, 0, tag - LAST_SMALL),
        TEXT => rest.take_while(|&character| character != char::from(END)).collect::<String>().into(),
        tag => {
            let mut members = Vec::with_capacity(room);
            loop {
                if let Some(&tag @ FIRST_SMALL..=LAST_SMALL) = rest.as_str().as_bytes().first() {
                    rest.next();
                    members.push(Value::small(i64::from(tag) - ZERO));
                } else if let Some(member) = unpack_next(rest, 0) {
                    members.push(member);
                } else {
                    break;
                }
            }
            let members = Items::of(members).expect("they were the members of one value").into();
            if tag == LIST { Value::List(members) } else { Value::Set(members) }
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Reads a value from some numbers.
    fn value(choices: &mut dyn Iterator<Item = i64>, depth: u32) -> Value {
        let choice = choices.next().unwrap_or(0);
        let mut members = || (0..choice.rem_euclid(3)).map(|_| value(choices, depth - 1)).collect::<Vec<_>>();
        match choice.rem_euclid(8) {
            0 => Value::None,
            1 => Value::Boolean(choice % 3 == 0),
            2 => ["", "é", "a", "a\u{7f}", "a\0b"][choice.rem_euclid(5) as usize].into(),
            3 if depth > 0 => Value::list(members()).unwrap(),
            4 if depth > 0 => Value::set(members()).unwrap(),
            _ => Value::small(choices.next().unwrap_or(i64::MIN) >> (choice >> 3).rem_euclid(64)),
        }
    }

    #[test]
    fn a_packed_value_comes_back_and_sorts_as_it_did() {
        fn property(choices: Vec<i64>) -> bool {
            let choices = &mut choices.into_iter();
            let values = (0..8).map(|_| value(choices, 3));
            let pairs: Vec<_> = values.filter_map(|value| Some((pack(&value)?, value))).collect();
            pairs.iter().all(|(packed, value)| {
                unpack(packed) == *value && pairs.iter().all(|other| packed.cmp(&other.0) == value.cmp(&other.1))
            })
        }
        testing::check(18, property as fn(_) -> _);
    }
}

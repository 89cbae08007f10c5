//! The leaves of a term. Each is validated when made, so that printing cannot be made to lie.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use std::cmp::Ordering;
use std::fmt::{self, Display};
use std::sync::Arc;

/// The words of the language, which are never names.
pub const KEYWORDS: [&str; 19] = [
    "and", "assert", "do", "else", "end", "false", "for", "if", "implies", "in", "include", "mod", "none", "not", "or",
    "then", "true", "where", "while",
];

/// An integer of any size as its one decimal spelling.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Decimal(String);

impl Decimal {
    /// From any integer type, which must print as plain digits.
    pub fn of(integer: impl Display) -> Self {
        Self::try_from(integer.to_string()).expect("integers print as decimals")
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub fn is_negative(&self) -> bool {
        self.0.starts_with('-')
    }
}

impl TryFrom<String> for Decimal {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        require_decimal(&text).map(|()| Self(text))
    }
}

fn require_decimal(text: &str) -> Result<(), &'static str> {
    let digits = text.strip_prefix('-').unwrap_or(text);
    let is_nonzero = digits.bytes().all(|b| b.is_ascii_digit()) && digits.starts_with(|c| c != '0');
    if is_nonzero || text == "0" { Ok(()) } else { Err("expected a decimal integer without leading zeros") }
}

impl From<Decimal> for String {
    fn from(decimal: Decimal) -> Self {
        decimal.0
    }
}

impl Display for Decimal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// A rational number, written `p` or `p/q` with a positive q.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Fraction(String);

impl Fraction {
    /// From any type of rational numbers, which must print in that way.
    pub fn of(number: impl Display) -> Self {
        Self::try_from(number.to_string()).expect("rationals print as fractions")
    }

    /// The numerator and the denominator.
    pub fn parts(&self) -> (Decimal, Decimal) {
        let (numerator, denominator) = self.0.split_once('/').unwrap_or((&self.0, "1"));
        (Decimal(numerator.into()), Decimal(denominator.into()))
    }
}

impl TryFrom<String> for Fraction {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let (numerator, denominator) = Self(text.clone()).parts();
        let is_positive = !denominator.0.starts_with(['-', '0']);
        let is_valid =
            is_positive && [numerator, denominator].into_iter().all(|part| Decimal::try_from(part.0).is_ok());
        if is_valid { Ok(Self(text)) } else { Err("expected a decimal integer, or a fraction of two") }
    }
}

impl From<Fraction> for String {
    fn from(fraction: Fraction) -> Self {
        fraction.0
    }
}

impl Display for Fraction {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// An index, a size or an exponent. Like every number it is written as a decimal string.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Count(pub usize);

// A certificate may hold millions of counts, so they are written and read without a `String` each.
impl Serialize for Count {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}

impl<'de> Deserialize<'de> for Count {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_str(CountVisitor)
    }
}

struct CountVisitor;

impl de::Visitor<'_> for CountVisitor {
    type Value = Count;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a string")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Count, E> {
        require_decimal(text).map_err(E::custom)?;
        text.parse().map(Count).map_err(|_| E::custom("expected a non-negative integer that fits a machine word"))
    }
}

impl Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// The name of a variable or definition: ASCII, and neither a keyword nor a constant. Integer indices may follow, as in
/// `x[1][2]`. Names sort alphabetically, capitals first among equals, and then by their indices.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Identifier(Arc<str>);

impl Identifier {
    pub fn new(text: &str) -> Option<Self> {
        let (word, indices) = text.split_at(text.find('[').unwrap_or(text.len()));
        let is_word = word.starts_with(|c: char| !c.is_ascii_digit())
            && word.bytes().all(|b| b.is_ascii_alphanumeric() || b == b'_');
        let is_reserved = KEYWORDS.contains(&word) || ["pi", "phi"].contains(&word);
        let is_index = |piece: &str| {
            let digits = piece.strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
            digits.is_some_and(|digits| require_decimal(digits).is_ok() && digits.parse::<i64>().is_ok())
        };
        (is_word && !is_reserved && indices.split_inclusive(']').all(is_index)).then(|| Self(text.into()))
    }

    /// The name with one more index.
    pub fn indexed(&self, index: i64) -> Self {
        Self(format!("{self}[{index}]").into())
    }

    /// The name without its last index, if it has one.
    pub fn stem(&self) -> Option<Self> {
        Some(Self(self.0.rsplit_once('[')?.0.into()))
    }

    /// The name before its indices, and those.
    pub fn word_and_indices(&self) -> (&str, Vec<i64>) {
        let mut pieces = self.0.split(['[', ']']);
        (pieces.next().unwrap_or_default(), pieces.filter_map(|piece| piece.parse().ok()).collect())
    }

    /// `stem`, or the first of `stem_1`, `stem_2`, ... that is a name and is not taken.
    pub fn fresh(stem: &str, is_taken: impl Fn(&Self) -> bool) -> Self {
        let stem = if Self::new(&format!("{stem}_1")).is_some() { stem } else { "x" };
        let numbered = (1_u64..).map(|i| format!("{stem}_{i}"));
        let mut names = std::iter::once(stem.to_owned()).chain(numbered).filter_map(|text| Self::new(&text));
        names.find(|name| !is_taken(name)).expect("only finitely many names are taken")
    }

    /// A name that the program itself chooses.
    pub fn fixed(text: &str) -> Self {
        Self::new(text).unwrap_or_else(|| Self::fresh(text, |_| false))
    }

    /// The symbol that makes a sum a series when it is the upper bound.
    pub fn infinity() -> Self {
        Self::fixed("infinity")
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl Ord for Identifier {
    fn cmp(&self, other: &Self) -> Ordering {
        let lower = |b: u8| b.to_ascii_lowercase();
        let by_word = |a: &str, b: &str| a.bytes().map(lower).cmp(b.bytes().map(lower)).then_with(|| a.cmp(b));
        if !self.0.ends_with(']') && !other.0.ends_with(']') {
            return by_word(&self.0, &other.0);
        }
        let ((a, of_a), (b, of_b)) = (self.word_and_indices(), other.word_and_indices());
        by_word(a, b).then_with(|| of_a.cmp(&of_b))
    }
}

impl PartialOrd for Identifier {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl TryFrom<String> for Identifier {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        Self::new(&text).ok_or("expected a name of ASCII letters, digits and `_` that is not reserved")
    }
}

impl From<Identifier> for String {
    fn from(name: Identifier) -> Self {
        name.0.to_string()
    }
}

impl Display for Identifier {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

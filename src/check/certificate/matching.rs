//! The claim that a matching between two sides is stable.

use super::bracketed;
use crate::term::Count;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use std::fmt::{self, Display};

/// Everyone is numbered from 1 within their side. The first side take one partner each.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StableMatching {
    /// For each side and each of its members: the acceptable partners, the best first.
    pub preferences: [Vec<Preferences>; 2],
    /// The partners that each of the second side may take.
    pub capacities: Vec<Count>,
    /// For each of the first side.
    pub partners: Vec<Option<Count>>,
    /// Also claims that no one of this side has a better partner in another stable matching.
    #[serde(deserialize_with = "Option::deserialize")]
    pub best_for: Option<Side>,
}

/// One member's list. In JSON it is an array, or one string with a space between the numbers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Preferences(pub Vec<Count>);

/// A longer list is written as one string, since a market may have millions of entries.
const LONGEST_ARRAY: usize = 100;

impl Serialize for Preferences {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.0.len() <= LONGEST_ARRAY {
            return self.0.serialize(serializer);
        }
        let (mut text, mut digits) = (String::new(), itoa::Buffer::new());
        for Count(partner) in &self.0 {
            text.push_str(digits.format(*partner));
            text.push(' ');
        }
        serializer.serialize_str(text.trim_end())
    }
}

impl<'de> Deserialize<'de> for Preferences {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(PreferencesVisitor)
    }
}

struct PreferencesVisitor;

impl<'de> de::Visitor<'de> for PreferencesVisitor {
    type Value = Preferences;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a list of partners")
    }

    fn visit_seq<A: de::SeqAccess<'de>>(self, array: A) -> Result<Preferences, A::Error> {
        Vec::deserialize(de::value::SeqAccessDeserializer::new(array)).map(Preferences)
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Preferences, E> {
        let (mut partners, mut partner) = (Vec::new(), 0_usize);
        for byte in text.bytes().chain([b' ']) {
            match byte {
                b' ' if partner > 0 => partners.push(Count(std::mem::take(&mut partner))),
                b'0'..=b'9' if partner < 1 << 28 && (partner > 0 || byte != b'0') => {
                    partner = 10 * partner + usize::from(byte - b'0');
                }
                _ => return Err(E::custom("expected the numbers of partners, with one space between them")),
            }
        }
        partners.shrink_to_fit();
        Ok(Preferences(partners))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Side {
    First,
    Second,
}

impl Side {
    pub fn place(self) -> usize {
        usize::from(self == Self::Second)
    }
}

impl StableMatching {
    /// What is claimed of the matching.
    pub fn property(&self) -> &'static str {
        match self.best_for {
            None => "is stable",
            Some(Side::First) => "is stable, and the best such for the first side",
            Some(Side::Second) => "is stable, and the best such for the second side",
        }
    }
}

impl Display for StableMatching {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let partners = self.partners.iter().map(|partner| partner.map_or("none".into(), |partner| partner.to_string()));
        let [first, second] =
            self.preferences.each_ref().map(|lists| bracketed(lists.iter().map(|list| bracketed(&list.0))));
        write!(f, "the matching {} {}", bracketed(partners), self.property())?;
        write!(f, "\n  the first side prefers {first}\n  the second side prefers {second}")?;
        write!(f, "\n  its capacities are {}", bracketed(&self.capacities))
    }
}

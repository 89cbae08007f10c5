//! The evidence of the kind `derivation`: lemmas, each with its proof, and then the proof of the claim.

use super::Certificate;
use crate::term::{Count, Definition, Identifier, Term};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};
use serde_json::value::RawValue;
use std::cell::Cell;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Derivation {
    /// Beside those of the claim. Among them is a name for each sum, product and coefficient.
    pub definitions: Vec<Definition>,
    pub lemmas: Vec<Lemma>,
    /// They derive `false` from two facts: no variable of the claim is negative, and the claim fails.
    pub steps: Vec<Step>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Lemma {
    Argued(Argued),
    Certified(Embedded),
}

/// "At all integer values of the variables, the hypothesis implies the conclusion."
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Argued {
    pub variables: Vec<Identifier>,
    pub hypothesis: Statement,
    pub conclusion: Statement,
    /// What falls, lexicographically, from this case to those that the induction may assume.
    pub measure: Vec<Term>,
    /// They derive `false` from three facts: no free variable of a definition is negative, the hypothesis holds,
    /// and the conclusion fails.
    pub steps: Vec<Step>,
}

/// Unlike a theorem it asserts no definedness by itself: here an undefined term stands for 0.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Statement {
    Holds(Term),
    /// The definition that is called has a value at these arguments.
    Defined(Term),
    Undefined(Term),
    All(Vec<Statement>),
    Any(Vec<Statement>),
}

/// One more fact. Facts are numbered from 0, and those inside a proof by contradiction end with it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Step {
    pub statement: Statement,
    pub by: Reason,
    /// The facts under which the reason simplifies to the statement.
    pub given: Vec<Count>,
    /// Products and the values that replace them. The given facts must show each pair equal.
    pub replacing: Vec<(Term, Term)>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Reason {
    /// An earlier fact.
    Fact(Count),
    /// An earlier lemma, at these values of its variables.
    Instance(Count, Vec<Term>),
    /// The lemma that is being proved, at values where its measure is smaller.
    Induction(Vec<Term>),
    /// The definition, at this call.
    Unfold(Term),
    Law(Law, Vec<Term>),
    /// A statement without variables, which is computed.
    Evaluate(Term),
    /// A new variable for the floor of the term.
    Name(Identifier, Term),
    Identity(Identity<Term>),
    /// These steps derive `false` from one more fact, the negation of the statement.
    Contradiction(Vec<Step>),
}

/// The polynomial identity `scale · of = Σ summands`, by which the signs of the factors bound that of `of`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Identity<T> {
    pub of: T,
    pub scale: Factors<T>,
    pub summands: Vec<Factors<T>>,
}

/// A product of powers.
pub type Factors<T> = Vec<(T, Count)>;

impl<T> Identity<T> {
    pub fn mapped<U, E>(&self, image: &mut dyn FnMut(&T) -> Result<U, E>) -> Result<Identity<U>, E> {
        let of = image(&self.of)?;
        let mut product = |factors: &Factors<T>| -> Result<Factors<U>, E> {
            factors.iter().map(|(base, exponent)| Ok((image(base)?, *exponent))).collect()
        };
        let scale = product(&self.scale)?;
        Ok(Identity { of, scale, summands: self.summands.iter().map(product).collect::<Result<_, E>>()? })
    }
}

/// What is taken on trust about the built-in functions. `derivation/laws.rs` states each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Law {
    FloorBounds,
    FloorOrder,
    Inverse,
    RootSquare,
    RootOrder,
    PowerStep,
    PowerSum,
    PowerSign,
    PowerOrder,
    ExponentOrder,
    FactorialStep,
    FactorialSign,
    FibonacciStep,
    FibonacciSign,
    Pascal,
    BinomialStep,
    BinomialValues,
    BinomialFactorials,
    Euclid,
    GcdValues,
}

/// A whole certificate inside another.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Embedded(pub Box<Certificate>);

/// Each level reads its text again, so the levels are few.
const MOST_LEVELS: usize = 16;

thread_local!(static LEVEL: Cell<usize> = const { Cell::new(0) });

impl Serialize for Embedded {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        RawValue::from_string(self.0.to_json().replace('\n', "")).map_err(ser::Error::custom)?.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Embedded {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (json, level) = (<&RawValue>::deserialize(deserializer)?, LEVEL.get());
        if level == MOST_LEVELS {
            return Err(de::Error::custom(format!("certificates are nested more than {MOST_LEVELS} deep")));
        }
        LEVEL.set(level + 1);
        let certificate = Certificate::from_json(json.get());
        LEVEL.set(level);
        certificate.map(|certificate| Self(Box::new(certificate))).map_err(de::Error::custom)
    }
}

//! Claims and evidence that rest on finite automata reading numbers.

use super::derivation::Embedded;
use crate::term::{Count, Decimal, Fraction, HeapGame, Identifier, Term, joined};
use serde::{Deserialize, Serialize};
use std::fmt::{self, Display};

/// A way to write numbers: greedily, as a sum of digits times the weights w₀ = 1, w₁, w₂, ...
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Numeration {
    Base(Count),
    /// w(i + 1) = a(i)·w(i) + w(i − 1), where the partial quotients a(0), a(1), ... repeat the list,
    /// and w(−1) is 1 if `starts_with_one` and else 0.
    Ostrowski {
        quotients: Vec<Count>,
        starts_with_one: bool,
    },
    /// w(i) = a(1)·w(i − 1) + ... + a(d)·w(i − d), where for i < d the missing terms are replaced by one 1.
    Recurrence(Vec<Count>),
}

impl Numeration {
    /// Words have lengths that are multiples of this, so a reader knows each digit's place in the cycle.
    pub fn period(&self) -> usize {
        match self {
            Self::Base(_) | Self::Recurrence(_) => 1,
            Self::Ostrowski { quotients, .. } => quotients.len(),
        }
    }
}

/// An Ostrowski system is named by the continued fraction whose denominators are its weights.
impl Display for Numeration {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Base(base) => write!(f, "base {base}"),
            Self::Recurrence(coefficients) => match coefficients[..] {
                [Count(1), Count(1), Count(1)] => f.write_str("tribonacci"),
                [Count(1), Count(0), Count(1)] => f.write_str("narayana"),
                _ => write!(f, "recurrence [{}]", joined(coefficients, ", ")),
            },
            Self::Ostrowski { quotients, starts_with_one } => match (&quotients[..], starts_with_one) {
                ([Count(1)], true) => f.write_str("zeckendorf"),
                ([Count(2)], false) => f.write_str("pell"),
                _ => write!(
                    f,
                    "ostrowski [0; {}({})]",
                    if *starts_with_one { "1, " } else { "" },
                    joined(quotients, ", ")
                ),
            },
        }
    }
}

/// Reads several numbers side by side, most significant digits first, from state 0. A missing
/// transition rejects. A period of zeros leads from state 0 back to it, so padding does not matter.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Automaton {
    pub states: Vec<State>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct State {
    pub accepts: bool,
    pub transitions: Vec<Transition>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Transition {
    /// One digit of each number.
    pub digits: Vec<Count>,
    pub to: Count,
}

/// Every play of the game ends, and the automaton accepts exactly its losing positions.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LosingSet {
    pub game: HeapGame,
    pub numeration: Numeration,
    pub automaton: Automaton,
    /// Also claims that this statement in the game's variables holds exactly at those positions.
    #[serde(deserialize_with = "Option::deserialize")]
    pub formula: Option<Term>,
}

impl Display for LosingSet {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (position, states) = (joined(&self.game.variables, ", "), self.automaton.states.len());
        write!(f, "every play of {}", self.game)?;
        if let Some(clause) = self.game.choice_clause() {
            write!(f, ",\n  in whose moves {clause},")?;
        }
        f.write_str(" ends, and")?;
        if let Some(formula) = &self.formula {
            write!(f, "\n  [{position}] loses exactly when {formula};")?;
        }
        write!(
            f,
            "\n  the losing positions are those that an automaton with {states} state(s) accepts in {} numeration",
            self.numeration
        )
    }
}

/// Terms in the game's variables with non-negative integer values, which every move lowers
/// lexicographically.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ranking {
    pub ranking: Vec<Term>,
}

/// The numeration in which to decide a statement, and a solution of each game that it mentions.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Decision {
    pub numeration: Numeration,
    /// In the order in which the games first occur in the statement, the conditions and the definitions.
    pub solutions: Vec<Solution>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Solution {
    pub automaton: Automaton,
    pub ranking: Vec<Term>,
}

/// How to read a statement about more than linear arithmetic as automata. The checker confirms each part.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Interpretation {
    pub decision: Decision,
    /// For each game whose Grundy values it mentions, in their order.
    pub values: Vec<GameValues>,
    /// Proofs of `a == b` in one variable, without conditions. Where residues are wanted, b is read for a.
    pub equations: Vec<Embedded>,
    /// Groups of functions, each of which may call the earlier groups, and its own at smaller arguments.
    pub recursions: Vec<Vec<Table>>,
    pub readings: Vec<(Identifier, Reading)>,
    /// Whether the statement is an equation whose sides are read as linear representations.
    pub is_linear: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum GameValues {
    /// The losing positions of the game when a nim heap is played beside it.
    BesideNim(Solution),
    /// A certificate of the kind `grundy_period` or `arithmetic_period`.
    Period(Embedded),
    Family(Box<FamilyPeriod>),
}

/// A period of the Grundy values of each subtraction game in a family.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FamilyPeriod {
    /// Terms in the parameter.
    pub preperiod: Term,
    pub period: Term,
    /// It reads a heap below their sum, the parameter, and the value.
    pub start: Automaton,
}

/// The values of a function, at the non-negative integers where the automata give one.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Table {
    pub subject: Subject,
    pub values: Values,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Subject {
    /// A definition, as a function of the arguments that are not fixed.
    Call(Identifier, Vec<Option<Decimal>>),
    /// The sum with this index among the theorem's subterms, as a function of its upper bound plus 1.
    Sum(Count),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Values {
    /// It reads the arguments and the value: a synchronised function.
    Graph(Automaton),
    /// Each of finitely many values, with the arguments that give it: an automatic sequence.
    Levels(Vec<(Decimal, Automaton)>),
    /// Likewise for the classes of the values, each named by its least non-negative member.
    Classes(Classes, Vec<(Count, Automaton)>),
    /// A linear representation: a regular sequence. A value is the sum over all paths from state 0 of the product of their
    /// weights and the output at their end. Zeros lead from state 0 only to itself, with the weight 1.
    Linear { domain: Automaton, states: Vec<WeightedState> },
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WeightedState {
    pub output: Fraction,
    pub transitions: Vec<(Transition, Fraction)>,
}

/// Integers from the threshold on are taken modulo the modulus, and those from 0 up to it are told apart. Negative ones
/// have a class only if the threshold is 0. The classes of a sum and a product depend only on those of their parts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Classes {
    pub threshold: Count,
    pub modulus: Count,
}

/// What the automata read in the place of the variables with some name.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Reading {
    /// Its sum with this variable, if that is known where it is bound.
    Plus(Identifier),
    /// For k, the weight w(step·k). In Zeckendorf's numeration the step is 1, and w(k + 1) is read too.
    Weight(Count),
    /// What is left of a free variable after some periods of the theorem's first family of games.
    Remainder,
}

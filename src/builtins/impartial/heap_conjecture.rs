//! A description of a heap game's losing positions, as a value.

use super::heaps::position;
use crate::FromValue;
use crate::Native;
use algebra::exact::Natural;
use check::certificate::automatic::LosingSet;
use games::impartial::heaps::HeapConjecture;
use lang::error::{Result, fail, undecided};
use lang::object::{Object, same_type};
use lang::value::Value;
use prove::Verdict;
use prove::automaton::Acceptor;
use std::fmt::{self, Display};

pub(super) const CLAIM_FIELDS: [&str; 3] = ["numeration", "states", "formula"];

pub(super) fn claim_field(claim: &LosingSet, name: &str) -> Option<Value> {
    Some(match name {
        "numeration" => claim.numeration.to_string().into(),
        "states" => claim.automaton.states.len().into(),
        "formula" => claim.formula.as_ref().map(ToString::to_string).into(),
        _ => return None,
    })
}

impl Display for Native<HeapConjecture> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let LosingSet { game, numeration, automaton, formula } = &self.claim;
        if let Some(objection) = self.objection() {
            return write!(f, "undecided: {objection}");
        }
        f.write_str("conjectured: ")?;
        if let Some(formula) = formula {
            write!(f, "[{}] loses exactly when {formula};\n  ", check::term::joined(&game.variables, ", "))?;
        }
        write!(
            f,
            "an automaton with {} state(s) in {numeration} numeration accepts the losing positions",
            automaton.states.len()
        )?;
        if self.is_of_values {
            let heaps = check::term::joined(&game.variables, ", ");
            write!(
                f,
                " [{heaps}]\n  of the game beside a nim heap, where that last heap is the Grundy value of the others"
            )?;
        }
        write!(f, "\n  read from the positions with heaps below {}", self.side)?;
        game.choice_clause().map_or(Ok(()), |clause| write!(f, "\n  in each move {clause}"))
    }
}

impl Object for Native<HeapConjecture> {
    fn type_name(&self) -> &'static str {
        "a conjecture on losing positions"
    }

    fn field_names(&self) -> Vec<&'static str> {
        [&["status"], &CLAIM_FIELDS[..]].concat()
    }

    fn field(&self, name: &str) -> Result<Option<Value>> {
        match (name, self.objection()) {
            ("status", objection) => Ok(Some(if objection.is_some() { "undecided" } else { "conjectured" }.into())),
            (_, Some(objection)) if CLAIM_FIELDS.contains(&name) => undecided(objection),
            _ => Ok(claim_field(&self.claim, name)),
        }
    }

    fn call(&self, arguments: &[Value]) -> Result<Option<Value>> {
        if let Some(objection) = self.objection() {
            return undecided(objection);
        }
        let position = if let [one] = arguments {
            position(one)?
        } else {
            arguments.iter().map(Natural::from_value).collect::<Result<_>>()?
        };
        if position.len() != self.claim.game.variables.len() {
            return fail(format!("a position has {} heap(s), not {}", self.claim.game.variables.len(), position.len()));
        }
        Ok(Some(self.claim.automaton.accepts(&self.claim.numeration, &position).into()))
    }

    fn prove(&self) -> Result<Option<Verdict>> {
        Ok(Some(self.0.prove()))
    }

    fn order(&self, other: &dyn Object) -> std::cmp::Ordering {
        let other: &Self = same_type(other);
        self.claim.to_string().cmp(&other.claim.to_string())
    }
}

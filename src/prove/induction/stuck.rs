//! The subgoal on which the search is stuck, for the user to prove as a lemma.

use super::Search;
use super::branch::{Branch, Entry, Role};
use check::derivation::Fact;
use check::term::Term;
use itertools::Itertools;
use std::fmt::{self, Display};

/// It is cut short after so many characters.
const LONGEST: usize = 300;

pub struct Stuck {
    /// Whether it is a case of an induction, which says more than any case outside one.
    is_in_induction: bool,
    subgoal: String,
}

impl Display for Stuck {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let method = if self.is_in_induction { "an induction" } else { "a derivation" };
        let cut = if self.subgoal.len() > LONGEST { " ..." } else { "" };
        write!(f, "{method} is stuck on {:.LONGEST$}{cut}", self.subgoal)
    }
}

impl Search<'_> {
    fn length(&self, fact: &Fact) -> usize {
        fact.atoms().into_iter().fold(0, |sum: usize, atom| sum.saturating_add(self.shapes.of(atom).length))
    }

    /// With its sums written out, since the user has not seen their abbreviations.
    fn text(&self, fact: &Fact) -> String {
        let (mut term, ending) = match fact.conjuncts() {
            [Fact::Defined(call, true), ..] => (self.writer().atom(*call), " being defined"),
            _ => (self.writer().condition(fact), ""),
        };
        term.rewrite(&mut |part| {
            let Term::Call(name, arguments) = part else { return };
            let is_added = self.theory.scope.definitions[self.own_definitions..].iter().any(|it| it.name == *name);
            let Some((parameters, body)) = self.theory.scope.formula(name, arguments.len()).filter(|_| is_added) else {
                return;
            };
            // A symbol of the arguments must not fall under the variable of the sum.
            let mut bound = body.subterms().filter_map(|it| match it {
                Term::Fold(fold) => Some(&fold.variable),
                Term::Coefficient(of) => Some(&of.variable),
                _ => None,
            });
            if bound
                .any(|name| parameters.contains(&name) || arguments.iter().any(|it| it.free_symbols().contains(name)))
            {
                return;
            }
            let mut written = body.clone();
            written.rewrite(&mut |leaf| {
                if let Term::Symbol(symbol) = leaf
                    && let Some(place) = parameters.iter().position(|&parameter| parameter == symbol)
                {
                    *leaf = arguments[place].clone();
                }
            });
            *part = written;
        });
        format!("{term}{ending}")
    }

    /// Notes the first case that resists, or the first of the plainest induction.
    pub(super) fn report(&mut self, branch: &Branch) {
        let is_in_induction = branch.frame.is_reported;
        let is_first = self.stuck.as_ref().is_none_or(|known| is_in_induction && !known.is_in_induction);
        if !is_first || !is_in_induction && branch.frame.induction.is_some() {
            return;
        }
        let denials = branch.entries().filter(|entry| entry.origin.role == Role::Goal);
        let Some(denial) =
            denials.max_by_key(|entry| (!self.shapes.are_plain(entry.fact.atoms()), entry.fact.atoms().len()))
        else {
            return;
        };
        let Some(goal) = self.atoms.not(&denial.fact).ok().filter(|goal| self.length(goal) <= 100 * LONGEST) else {
            return;
        };
        let is_shown = |entry: &&Entry| {
            let is_helper = entry.origin.role != Role::Passive && entry.node != denial.node;
            is_helper && entry.comparison().is_some() && self.length(&entry.fact) < LONGEST
        };
        // An equation that brought in a variable says what that stands for.
        let is_naming = |entry: &&Entry| {
            entry
                .fact
                .atoms()
                .iter()
                .any(|atom| self.ledger.names.contains_key(atom) && self.shapes.deep(goal.atoms()).contains(atom))
        };
        let facts = branch.literals.iter().chain(branch.equations.iter().filter(is_naming).take(2));
        let known = facts.filter(is_shown).map(|entry| self.text(&entry.fact)).join(" and ");
        let subgoal = if known.is_empty() { self.text(&goal) } else { format!("{}, given {known}", self.text(&goal)) };
        self.stuck = Some(Stuck { is_in_induction, subgoal });
    }
}

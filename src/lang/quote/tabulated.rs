//! Calls of the builtins that the checker lacks, as calls of their definitions in the table of functions.
//!
//! Nothing is computed here. A definition has no free variable, and gets a name that no other function has.

use super::Quoter;
use crate::error::{Result, undecided};
use crate::value::Value;
use algebra::functions::{self, Entry};
use check::term::{Identifier, Term};

impl Quoter<'_> {
    /// Attaches the entry's definition and those that it calls, and returns the name that it has in the theorem.
    pub fn define_entry(&mut self, entry: &'static Entry) -> Identifier {
        let callees: Vec<_> = entry.callees().map(|callee| (callee, self.define_entry(callee))).collect();
        // A function of the user's keeps its name, though it may be met only later.
        let stem = Identifier::fresh(entry.name(), |name| {
            let bound = self.it.names.find(name.as_str()).and_then(|name| self.it.globals.get(name.id));
            matches!(bound, Some(Value::Function(_) | Value::Object(_)))
        });
        let name = self.define_as(stem.as_str(), &|name| entry.definition(name, &callees));
        if !self.supplied.iter().any(|(known, given)| *known == entry && *given == name) {
            self.supplied.push((entry, name.clone()));
        }
        name
    }

    /// For the definitions from this place on, which come from an object such as a conjecture. Where they call
    /// anything but each other they mean a builtin, whatever else may have that name here.
    pub(super) fn define_builtins_from(&mut self, start: usize, called: &str) -> Result<()> {
        let own: Vec<_> = self.definitions().skip(start).cloned().collect();
        for (place, mut definition) in (start..).zip(own.clone()) {
            let mut lacking = None;
            for case in &mut definition.cases {
                case.body.rewrite(&mut |part| {
                    if let Term::Call(name, arguments) = part
                        && own.iter().all(|known| known.name != *name)
                    {
                        match functions::find(name.as_str(), arguments.len()) {
                            Some(entry) => *name = self.define_entry(entry),
                            None => lacking = Some(name.clone()),
                        }
                    }
                });
            }
            if let Some(name) = lacking {
                return undecided(format!(
                    "`{called}` calls `{name}`, which has no definition that the checker can read"
                ));
            }
            self.definitions[place].1 = definition;
        }
        Ok(())
    }
}

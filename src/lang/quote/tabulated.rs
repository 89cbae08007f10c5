//! Calls of the builtins that the checker lacks, as calls of their definitions in the table of functions.
//!
//! Nothing is computed here. A definition has no free variable, and gets a name that no other function has.

use super::Quoter;
use crate::value::Value;
use algebra::functions::Entry;
use check::term::Identifier;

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
}

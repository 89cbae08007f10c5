//! Running scripts.

use super::Interpreter;
use super::error::{Result, fail};
use super::syntax::Statement;
use algebra::exact::limits::INCLUDE_DEPTH;
use std::path::Path;

impl Interpreter {
    pub fn execute(&mut self, statements: &[Statement]) -> Result<()> {
        statements.iter().try_for_each(|statement| {
            if let Statement::Define(definition) = statement {
                return self.define(definition);
            }
            let closure = self.script_closure(statement, statement.expressions()[0].span);
            self.run(&closure).map(drop).inspect_err(|_| self.leave_all_loops())
        })
    }

    pub(crate) fn include(&mut self, path: &Path) -> Result<()> {
        let identity = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        if self.open_files.contains(&identity) {
            return fail(format!("{} includes itself, in a cycle", path.display()));
        }
        INCLUDE_DEPTH.admit(self.open_files.len())?;
        let statements = self.parse_file(path)?;
        self.open_files.push(identity);
        // The script has its own names for parameters, which a loop around the `include` does not claim.
        let loops = std::mem::take(&mut self.loops);
        let result = self.execute(&statements);
        self.loops = loops;
        self.open_files.pop();
        result
    }
}

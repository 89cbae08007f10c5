//! Running statements.

use super::Interpreter;
use super::error::{Cause, Result, fail, fail_at};
use super::function::{Body, Case, Env, Parameter};
use super::syntax::{Expr, Kind, Name, Statement};
use super::value::Value;
use algebra::exact::limits::{INCLUDE_DEPTH, VALUE_NESTING};
use algebra::exact::sorting::Arrange;
use std::path::Path;
use std::rc::Rc;

impl Interpreter {
    pub fn execute(&mut self, statements: &[Statement]) -> Result<()> {
        statements.iter().try_for_each(|statement| self.statement(statement))
    }

    fn statement(&mut self, statement: &Statement) -> Result<()> {
        let top = &self.loops.scope.clone();
        match statement {
            Statement::Assign(name, expr) => {
                let value = self.evaluate_to_bind(expr, top)?;
                self.assign(name, value);
            }
            Statement::Define { name, parameters, body } => {
                let function = self.with_case(self.slots[name.id].value.clone(), name, parameters, body)?;
                self.bind(name, Some(function));
                self.note_definition(name, parameters, body);
            }
            Statement::Assert(claim) => self.assert(claim).map_err(|error| error.at(claim.span))?,
            Statement::Include(path) => {
                let written = self.evaluate(path, top).and_then(|value| value.text());
                written
                    .and_then(|written| self.include(&self.path(&written, Some(path.span))))
                    .map_err(|error| error.at(path.span))?;
            }
            Statement::For { variable, items, body } => self.for_loop(variable, items, body)?,
            Statement::While { condition, body } => self.while_loop(condition, body)?,
            Statement::Show(expr) => {
                let value = self.evaluate(expr, top)?;
                if !self.is_silent(expr) {
                    self.sink.show(&[value])?;
                }
            }
        }
        Ok(())
    }

    /// A call of a builtin that is there for its effect does not also print its `none`.
    fn is_silent(&self, expr: &Expr) -> bool {
        match &expr.kind {
            Kind::Call(callee, _) => {
                self.builtin_named(callee, &Env::default()).is_some_and(|builtin| builtin.is_silent())
            }
            Kind::If(parts) => {
                self.is_silent(&parts[1])
                    && (self.is_silent(&parts[2]) || matches!(parts[2].kind, Kind::Literal(Value::None)))
            }
            _ => false,
        }
    }

    /// The function with one more case, which replaces any that matches the same arguments.
    pub(crate) fn with_case(
        &mut self,
        old: Option<Value>,
        name: &Name,
        written: &[Expr],
        body: &Rc<Expr>,
    ) -> Result<Value> {
        let (mut parameters, mut depth) = (Vec::new(), old.as_ref().map_or(1, Value::depth));
        let env = self.scope_of_case(written, body)?;
        for expr in written {
            let own_name = expr.as_name().filter(|name| env.get(name).is_none());
            parameters.push(match own_name.cloned().map(Parameter::Name) {
                Some(named) => parameters.iter().position(|earlier| *earlier == named).map_or(named, Parameter::Repeat),
                None => {
                    let value = self.evaluate(expr, &env)?;
                    if matches!(&value, Value::Scalar(x) if !x.is_constant()) {
                        return fail_at(expr.span, "a parameter is a bare name or a constant");
                    }
                    depth = VALUE_NESTING.admit(depth.max(value.depth() + 1))? as u64;
                    Parameter::Value(value)
                }
            });
        }
        depth = VALUE_NESTING.admit(depth.max(env.depth()))? as u64;
        let case = Rc::new(Case { parameters, body: body.clone(), env });
        let mut cases = match &old {
            Some(Value::Function(function))
                if let Body::Cases(own, cases) = &function.body
                    && own == name =>
            {
                cases.clone()
            }
            _ => Vec::new(),
        };
        match cases.iter().position(|known| known.is_replaced_by(&case)) {
            Some(place) => cases[place] = case,
            None => cases.push(case),
        }
        cases.arrange_by_key(|case| case.is_general());
        Ok(self.function(depth, Body::Cases(name.clone(), cases)))
    }

    fn assert(&mut self, claim: &Expr) -> Result<()> {
        let top = &self.loops.scope.clone();
        let detail = match &claim.kind {
            Kind::Compare(left, rest) if let [(super::syntax::Comparison::Relation(relation), right)] = &rest[..] => {
                let (left, right) = (self.evaluate(left, top)?, self.evaluate(right, top)?);
                (!self.related(&left, *relation, &right)?.holds)
                    .then(|| format!(": the sides are {} and {}", left.brief(), right.brief()))
            }
            _ => (!self.holds(claim, top)?).then(String::new),
        };
        detail.map_or(Ok(()), |detail| Err(Cause::Assertion(format!("the assertion is false{detail}")).into()))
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
        self.resume(loops);
        self.open_files.pop();
        result
    }
}

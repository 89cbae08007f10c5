//! The body `do ... end` of a function, and which names are its own.
//!
//! A name that the body binds is local to each call. Until it is bound there, it means what it means outside.

use super::source::Span;
use super::syntax::{Expr, Kind, Name, Statement};
use itertools::Itertools;
use rustc_hash::FxHashSet;

pub struct Block {
    pub statements: Vec<Statement>,
    /// The names that it assigns to or defines.
    pub locals: Vec<Name>,
    /// The names that it may read before it has bound them.
    outer: FxHashSet<usize>,
}

impl Block {
    pub fn new(statements: Vec<Statement>, parameters: &[Name]) -> Self {
        let mut flow = Flow::default();
        parameters.iter().for_each(|name| flow.bind(name));
        flow.statements(&statements);
        let (mut locals, mut seen) = (Vec::new(), FxHashSet::default());
        for statement in &statements {
            statement.visit(&mut |statement| {
                locals.extend(bound_by(statement).filter(|name| seen.insert(name.id)).cloned());
            });
        }
        Self { statements, locals, outer: flow.outer }
    }

    /// Whether it may read the name's meaning outside.
    pub fn inherits(&self, name: &Name) -> bool {
        self.outer.contains(&name.id)
    }

    /// A function that one of its definitions calls before the body has defined it, and that definition's place.
    pub fn function_used_early(&self) -> Option<(&Name, Span)> {
        let mut definitions = Vec::new();
        self.visit(&mut |statement| {
            if let Statement::Define(definition) = statement {
                definitions.push(definition);
            }
        });
        let first_of_each: Vec<_> =
            definitions.iter().enumerate().unique_by(|(_, definition)| definition.name.id).collect();
        definitions.iter().enumerate().find_map(|(place, user)| {
            let is_called =
                |name| user.body.contains(&|part| matches!(&part.kind, Kind::Call(f, _) if f.as_name() == Some(name)));
            let mut later =
                first_of_each.iter().filter(|(first, _)| *first > place).map(|(_, definition)| &definition.name);
            later.find(|name| self.inherits(name) && is_called(*name)).map(|name| (name, user.body.span))
        })
    }

    pub fn visit<'a>(&'a self, visitor: &mut dyn FnMut(&'a Statement)) {
        self.statements.iter().for_each(|statement| statement.visit(visitor));
    }

    /// All that its statements hold.
    pub fn expressions(&self) -> Vec<&Expr> {
        let mut all = Vec::new();
        self.visit(&mut |statement| all.extend(statement.expressions()));
        all
    }
}

/// The name that a statement assigns to or defines.
pub fn bound_by(statement: &Statement) -> Option<&Name> {
    match statement {
        Statement::Assign(place, _) => Some(&place.name),
        Statement::Define(definition) => Some(&definition.name),
        _ => None,
    }
}

/// Follows the statements in order, with the names that are bound on every way to the next one.
#[derive(Default)]
struct Flow {
    bound: FxHashSet<usize>,
    /// The same, in the order of their binding.
    history: Vec<usize>,
    outer: FxHashSet<usize>,
}

impl Flow {
    fn bind(&mut self, name: &Name) {
        if self.bound.insert(name.id) {
            self.history.push(name.id);
        }
    }

    fn read(&mut self, name: &Name) {
        if !self.bound.contains(&name.id) {
            self.outer.insert(name.id);
        }
    }

    fn read_all(&mut self, expr: &Expr) {
        expr.visit_names(&mut |name| self.read(name));
    }

    /// Follows what may not run at all. Returns the names that it binds, which are then unbound again.
    fn perhaps(&mut self, follow: &mut dyn FnMut(&mut Self)) -> FxHashSet<usize> {
        let before = self.history.len();
        follow(self);
        self.history.drain(before..).inspect(|id| _ = self.bound.remove(id)).collect()
    }

    fn statements(&mut self, statements: &[Statement]) {
        statements.iter().for_each(|statement| self.statement(statement));
    }

    fn statement(&mut self, statement: &Statement) {
        if let Statement::Define(definition) = statement {
            self.bind(&definition.name);
            self.perhaps(&mut |this| {
                definition.parameters.iter().filter_map(Expr::as_name).for_each(|name| this.bind(name));
                statement.expressions().into_iter().for_each(|expr| this.read_all(expr));
            });
            return;
        }
        statement.expressions().into_iter().for_each(|expr| self.read_all(expr));
        match statement {
            Statement::Assign(place, _) => {
                if !place.steps.is_empty() {
                    self.read(&place.name);
                }
                self.bind(&place.name);
            }
            Statement::For { variable, body, .. } => {
                self.perhaps(&mut |this| {
                    this.bind(variable);
                    this.statements(body);
                });
            }
            Statement::While { body, .. } => _ = self.perhaps(&mut |this| this.statements(body)),
            Statement::If { yes, no, .. } => {
                let [yes, no] = [yes, no].map(|branch| self.perhaps(&mut |this| this.statements(branch)));
                self.history.extend(yes.intersection(&no));
                self.bound.extend(yes.intersection(&no));
            }
            _ => {}
        }
    }
}

//! Syntax to bytecode. Names are resolved here, once.
//!
//! A statement is compiled just before it runs, and the body of a function when it is first called. An expression that
//! a builtin evaluates is compiled once for each set of its names that are local. Compiling never fails: what is wrong
//! with a call is an error only when the call is made.
//!
//! | File | Compiles |
//! |---|---|
//! | `expression.rs` | names, arithmetic and collections |
//! | `condition.rs` | comparisons and connectives, as jumps |
//! | `call.rs` | calls |
//! | `loops.rs` | binders, and the loop that they share with `for` |
//! | `statement.rs` | statements and bodies |

mod call;
mod condition;
mod expression;
mod loops;
mod statement;

use super::Interpreter;
use super::binders::Binder;
use super::code::{Closure, Code, Label, NameId, Op, Operand, Register, Scope, Spans, Target};
use super::function::Env;
use super::source::Span;
use super::syntax::{Argument, Expr, Name, Statement};
use super::value::Value;
use itertools::Itertools;
use std::cell::RefCell;
use std::rc::Rc;

/// The name, if any, of each register that holds a value when the code starts.
type Inputs = Vec<Option<NameId>>;

/// What an expression has been compiled to.
pub struct Compiled {
    /// All that are written in it.
    names: Vec<NameId>,
    versions: RefCell<Vec<(Inputs, Rc<Code>)>>,
}

impl Expr {
    fn compiled(&self) -> &Compiled {
        self.compiled.get_or_init(|| Box::new(Compiled { names: names_in([self]), versions: RefCell::default() }))
    }
}

fn names_in<'a>(exprs: impl IntoIterator<Item = &'a Expr>) -> Vec<NameId> {
    let mut names = Vec::new();
    exprs.into_iter().for_each(|expr| expr.visit_names(&mut |name| names.push(name.id as NameId)));
    names.into_iter().unique().collect()
}

/// Adds those of the names that are local to the inputs, and returns their values.
fn capture(names: &[NameId], env: &Env, inputs: &mut Inputs) -> Vec<Value> {
    let mut captured = Vec::new();
    for &name in names.iter().take_while(|_| !env.is_empty()) {
        if let Some(value) = env.get_by_id(name as usize).filter(|_| !inputs.contains(&Some(name))) {
            inputs.push(Some(name));
            captured.push(value.clone());
        }
    }
    captured
}

impl Interpreter {
    /// Code that starts with its parameters in the first registers, and after them the values that it captures.
    pub(crate) fn closure(&self, body: &Expr, parameters: Inputs, env: &Env) -> Closure {
        let (Compiled { names, versions }, mut inputs) = (body.compiled(), parameters);
        let captured = capture(names, env, &mut inputs);
        if let Some((_, code)) = versions.borrow().iter().find(|(known, _)| *known == inputs) {
            return Closure { code: code.clone(), captured };
        }
        let mut compiler = Compiler::new(self, &inputs);
        compiler.body(body);
        let code = compiler.finished();
        versions.borrow_mut().push((inputs, code.clone()));
        Closure { code, captured }
    }

    /// For a statement outside all functions.
    pub(crate) fn script_closure(&self, statement: &Statement, span: Span) -> Closure {
        let mut compiler = Compiler::new(self, &[]);
        compiler.script(statement, span);
        Closure { code: compiler.finished(), captured: Vec::new() }
    }

    /// For a collection whose members are read once each, so that it may be a stream.
    pub(crate) fn consumed_closure(&self, items: &Expr, env: &Env) -> Closure {
        self.closure_for_one_use(&items.compiled().names, env, items.span, &|compiler, result| {
            compiler.consumed(items, Target::Register(result));
        })
    }

    /// For the clauses of a binder from one on.
    pub(crate) fn binder_closure(
        &self,
        binder: Binder,
        arguments: &Rc<[Argument]>,
        first: usize,
        env: &Env,
    ) -> Closure {
        let names = names_in(arguments.iter().map(|argument| &argument.value));
        let span = arguments[0].value.span.to(arguments[arguments.len() - 1].value.span);
        self.closure_for_one_use(&names, env, span, &|compiler, result| {
            compiler.binder(binder, arguments, first, result, span)
        })
    }

    /// `compile` leaves the result in the register that it is given.
    fn closure_for_one_use(
        &self,
        names: &[NameId],
        env: &Env,
        span: Span,
        compile: &dyn Fn(&mut Compiler, Register),
    ) -> Closure {
        let mut inputs = Vec::new();
        let captured = capture(names, env, &mut inputs);
        let mut compiler = Compiler::new(self, &inputs);
        let result = compiler.allocate();
        compile(&mut compiler, result);
        compiler.emit(Op::Return(Operand::Temporary(result)), span);
        Closure { code: compiler.finished(), captured }
    }
}

struct Compiler<'a> {
    it: &'a Interpreter,
    code: Code,
    /// The local names, outermost first. The variable of a script's `for` is among them, though it is global.
    scope: Vec<(NameId, Operand)>,
    /// The same, as long as they do not change.
    shared_scope: Option<Scope>,
    /// The registers from this one on are free.
    next: Register,
    /// Where `break` and `continue` go, innermost last.
    loop_exits: Vec<[Label; 2]>,
    level: Level,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Level {
    Function,
    Script { has_definitions: bool },
}

impl<'a> Compiler<'a> {
    fn new(it: &'a Interpreter, inputs: &[Option<NameId>]) -> Self {
        let named = inputs.iter().zip(0..).filter_map(|(name, register)| Some(((*name)?, Operand::Local(register))));
        let code = Code { registers: inputs.len(), ..Code::default() };
        let (scope, next) = (named.collect(), inputs.len() as Register);
        Self { it, code, scope, shared_scope: None, next, loop_exits: Vec::new(), level: Level::Function }
    }

    fn finished(self) -> Rc<Code> {
        let mut code = self.code;
        for label in code.ops.iter_mut().filter_map(Op::label_mut) {
            *label = code.addresses[*label as usize];
        }
        code.globals = code.globals.into_iter().unique().collect();
        code.quick = super::quick::lowered(&code);
        code.is_leaf = super::quick::is_leaf(&code);
        Rc::new(code)
    }

    #[inline(never)]
    fn emit_at(&mut self, op: Op, spans: Spans) {
        self.code.ops.push(op);
        self.code.spans.push(spans);
    }

    fn emit(&mut self, op: Op, span: Span) {
        self.emit_at(op, span.into());
    }

    fn emit_move(&mut self, to: Target, from: Operand, span: Span) {
        if from.as_temporary().map(Target::Register) != Some(to) {
            self.emit(Op::Move { to, from }, span);
        }
    }

    /// One that `place` will give its address.
    fn label(&mut self) -> Label {
        self.code.addresses.push(0);
        self.code.addresses.len() as Label - 1
    }

    fn place(&mut self, label: Label) {
        self.code.addresses[label as usize] = self.code.ops.len() as u32;
    }

    fn allocate(&mut self) -> Register {
        self.next += 1;
        self.code.registers = self.code.registers.max(self.next as usize);
        self.next - 1
    }

    /// The last register in use, for a result on its way to the target. That may be the target itself, if no name is.
    fn scratch(&mut self, to: Target) -> Register {
        let is_named = |register| self.scope.iter().any(|(_, operand)| *operand == Operand::Local(register));
        match to {
            Target::Register(register) if register + 1 == self.next && !is_named(register) => register,
            _ => self.allocate(),
        }
    }

    fn constant(&mut self, value: Value) -> Operand {
        if let Some(small) = value.as_small().and_then(|n| n.try_into().ok()) {
            return Operand::Small(small);
        }
        self.code.constants.push(value);
        Operand::Constant(self.code.constants.len() as u32 - 1)
    }

    fn local(&self, name: &Name) -> Option<Operand> {
        self.scope.iter().rev().find(|(known, _)| *known as usize == name.id).map(|&(_, operand)| operand)
    }

    fn global(&mut self, name: &Name) -> NameId {
        self.code.globals.push(name.id as NameId);
        name.id as NameId
    }

    /// Where the value of a name is. The prelude does not see the user's globals.
    fn resolved(&mut self, name: &Name, span: Span) -> Operand {
        match self.local(name) {
            Some(operand) => operand,
            None if span.is_in_prelude() => self.constant(super::evaluate::unbound(name)),
            None => Operand::Global(self.global(name)),
        }
    }

    fn bind(&mut self, name: &Name, operand: Operand) {
        self.scope.push((name.id as NameId, operand));
        self.shared_scope = None;
    }

    fn unbind(&mut self) {
        self.scope.pop();
        self.shared_scope = None;
    }

    fn whole_scope(&mut self) -> Scope {
        self.shared_scope.get_or_insert_with(|| self.scope[..].into()).clone()
    }

    /// The local names that a new function must keep.
    fn scope_for<'e>(&self, exprs: impl IntoIterator<Item = &'e Expr>) -> Scope {
        let binding = |name| self.scope.iter().rev().find(|(known, _)| *known == name).copied();
        if self.scope.is_empty() { Scope::default() } else { names_in(exprs).into_iter().filter_map(binding).collect() }
    }
}

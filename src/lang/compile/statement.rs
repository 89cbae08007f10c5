//! Statements, in a script and in the body of a function.

use super::{Compiler, Level};
use crate::block::Block;
use crate::code::{Entry, Label, Op, Operand, ScriptOp, Spans, Target};
use crate::edit::{Edit, WrittenKey};
use crate::primitive::{Form, Primitive};
use crate::source::Span;
use crate::syntax::{Argument, Comparison, Expr, Kind, Name, Place, Statement};
use crate::value::Value;
use std::rc::Rc;

impl Compiler<'_> {
    pub(super) fn script(&mut self, statement: &Statement, span: Span) {
        let mut has_definitions = false;
        statement.visit(&mut |inner| match inner {
            Statement::Define(_) => has_definitions = true,
            Statement::Assign(Place { name, .. }, _) | Statement::For { variable: name, .. } => {
                self.code.changed.push(name.id as u32);
            }
            _ => {}
        });
        self.level = Level::Script { has_definitions };
        self.statement(statement);
        self.return_nothing(span);
    }

    /// Returns the value.
    pub(super) fn body(&mut self, body: &Expr) {
        let free = self.next;
        match &body.kind {
            Kind::Block(block) => {
                self.declare_locals(block, body.span);
                self.last_statements(&block.statements, body.span);
            }
            Kind::If(parts) => self.choice(parts, &mut Self::body),
            _ => {
                let value = self.operand(body);
                self.emit(Op::Return(value), body.span);
            }
        }
        self.next = free;
    }

    fn return_nothing(&mut self, span: Span) {
        let nothing = self.constant(Value::None);
        self.emit(Op::Return(nothing), span);
    }

    /// A parameter that is assigned to gets a register of its own too, since the result is remembered by the arguments.
    fn declare_locals(&mut self, block: &Block, span: Span) {
        let mut defined = Vec::new();
        block.visit(&mut |statement| {
            if let Statement::Define(definition) = statement {
                defined.push(&definition.name);
            }
        });
        for name in &block.locals {
            let register = self.allocate();
            if defined.contains(&name) && !block.inherits(name) {
                self.emit(Op::Clear { first: register, count: 1 }, span);
            } else if block.inherits(name) || self.local(name).is_some() {
                let from = self.resolved(name, span);
                self.emit_move(Target::Register(register), from, span);
            }
            self.bind(name, Operand::Local(register));
        }
    }

    /// Statements that end a body. The last gives its value, if it is an expression or a branch that ends in one.
    fn last_statements(&mut self, statements: &[Statement], span: Span) {
        let Some((last, earlier)) = statements.split_last() else { return self.return_nothing(span) };
        self.statements(earlier);
        match last {
            Statement::Show(expr) => self.body(expr),
            Statement::If { condition, yes, no } => {
                let otherwise = self.label();
                self.jump_if(condition, false, otherwise);
                self.last_statements(yes, span);
                self.place(otherwise);
                self.last_statements(no, span);
            }
            _ => {
                self.statement(last);
                self.return_nothing(span);
            }
        }
    }

    fn statements(&mut self, statements: &[Statement]) {
        statements.iter().for_each(|statement| self.statement(statement));
    }

    fn emit_script(&mut self, op: ScriptOp, span: Span) {
        self.emit(Op::Script(Box::new(op)), span);
    }

    /// Whether what the loops change must be followed, for a definition in them.
    fn follows_loops(&self) -> bool {
        self.level == Level::Script { has_definitions: true }
    }

    fn statement(&mut self, statement: &Statement) {
        let free = self.next;
        match statement {
            Statement::Assign(place, value) => {
                self.assignment(place, value);
                if self.follows_loops() {
                    self.emit_script(ScriptOp::Assigned(place.name.clone()), place.span);
                }
            }
            Statement::Define(definition) => {
                match (self.level, self.local(&definition.name).and_then(Operand::as_register)) {
                    (Level::Function, Some(function)) => {
                        let own = Operand::Local(function);
                        let kept = self
                            .scope_for(statement.expressions())
                            .iter()
                            .copied()
                            .filter(|kept| kept.1 != own)
                            .collect();
                        let span = definition.body.span;
                        self.emit(Op::DefineLocal { function, definition: Box::new((definition.clone(), kept)) }, span);
                    }
                    _ => self.emit_script(ScriptOp::Define(definition.clone()), definition.body.span),
                }
            }
            Statement::Assert(claim) => self.assertion(claim),
            Statement::Include(path) => {
                let operand = self.operand(path);
                self.emit_script(ScriptOp::Include(operand), path.span);
            }
            Statement::For { variable, items, body } => self.for_loop(variable, items, body),
            Statement::While { condition, body } => self.while_loop(condition, body),
            Statement::If { condition, yes, no } => {
                let (otherwise, end) = (self.label(), self.label());
                self.jump_if(condition, false, otherwise);
                self.statements(yes);
                if !no.is_empty() {
                    self.emit(Op::Jump(end), condition.span);
                }
                self.place(otherwise);
                self.statements(no);
                self.place(end);
            }
            Statement::Break(word) => self.leave_pass(word, |[exit, _]| exit),
            Statement::Continue(word) => self.leave_pass(word, |[_, next]| next),
            Statement::Return(value) => self.body(value),
            Statement::Show(expr) => self.show(expr),
        }
        self.next = free;
    }

    /// In a script, a value that is not assigned is printed. In a function it is dropped.
    fn show(&mut self, expr: &Expr) {
        if self.level != Level::Function {
            let value = self.operand(expr);
            return self.emit_script(ScriptOp::Show { value, unless_silent: callees_for_effect(expr) }, expr.span);
        }
        if let Some((_, builtin)) = self.edit_called(expr) {
            let message =
                format!("`{0}` changes nothing, and its value is not used; write `x = {0}(x, ...)`", builtin.name());
            return self.emit(Op::Fail(message.into()), expr.span);
        }
        if !expr.contains(&|part| matches!(part.kind, Kind::Call(..))) {
            return self.emit(
                Op::Fail("this value is not used; a body gives its last one, or that of `return`".into()),
                expr.span,
            );
        }
        let first = self.push(expr);
        self.emit(Op::Clear { first, count: 1 }, expr.span);
    }

    fn leave_pass(&mut self, word: &Expr, way: fn([Label; 2]) -> Label) {
        let exit = way(*self.loop_exits.last().expect("the parser found it in a loop"));
        match (self.level, word.as_name()) {
            // A script may use the word as a name.
            (Level::Script { .. }, Some(name)) => {
                self.emit(Op::JumpIfUnbound { name: name.id as u32, to: exit }, word.span);
                self.show(word);
            }
            _ => self.emit(Op::Jump(exit), word.span),
        }
    }

    fn assertion(&mut self, claim: &Expr) {
        let op = match &claim.kind {
            Kind::Compare(left, links) if let [(Comparison::Relation(relation), right)] = &links[..] => {
                Op::AssertRelation { relation: *relation, left: self.operand(left), right: self.operand(right) }
            }
            _ => Op::Assert(self.operand(claim)),
        };
        self.emit(op, claim.span);
    }

    fn assignment(&mut self, place: &Place, value: &Expr) {
        let free = self.next;
        match &value.kind {
            Kind::If(parts) if place.steps.is_empty() || value.contains(&|part| self.edit_called(part).is_some()) => {
                self.choice(parts, &mut |this, branch| this.assignment(place, branch));
            }
            _ => self.plain_assignment(place, value),
        }
        self.next = free;
    }

    /// If it is a call of `append` or the like.
    fn edit_called(&self, expr: &Expr) -> Option<(Edit, &'static dyn Primitive)> {
        let Kind::Call(callee, arguments) = &expr.kind else { return None };
        let builtin = self.builtin_called(callee, arguments)?;
        if let Form::Edit(edit) = builtin.form() { Some((edit, builtin)) } else { None }
    }

    fn plain_assignment(&mut self, place: &Place, value: &Expr) {
        let register = self.local(&place.name).and_then(Operand::as_register);
        let owner = register.map_or(Target::Global(place.name.id as u32), Target::Register);
        let whole = place.span.to(place.steps.last().map_or(place.span, |step| step.key.span));
        let spans =
            Spans { whole: place.span, left: whole, right: place.steps.first().map_or(whole, |step| step.key.span) };
        let edit = self.edit_called(value);
        match (&place.steps[..], edit) {
            ([], None) => return self.expression_to_bind(value, owner),
            ([step], None) if !step.is_field => {
                let (key, value) = (self.operand(&step.key), self.operand(value));
                return self.emit_at(Op::SetIndex { owner, key, value }, spans);
            }
            _ => {}
        }

        let keys = self.next;
        place.steps.iter().for_each(|step| _ = self.push(&step.key));
        let entry = || {
            let written = place.steps.iter().map(|step| WrittenKey { span: step.key.span, is_field: step.is_field });
            Box::new(Entry { owner, keys, written: written.collect() })
        };
        let (Some((edit, builtin)), Kind::Call(callee, arguments)) = (edit, &value.kind) else {
            let value = self.operand(value);
            return self.emit_at(Op::SetEntry { entry: entry(), value }, spans);
        };

        // The builtin is called, and its result assigned, only if the entry cannot be changed in place.
        let (result, done) = (self.allocate(), self.label());
        let call = self.call_into(result, callee, arguments, value.span);
        let call = self.guard(builtin, call);
        match only_member(place, edit, arguments) {
            Some((member, literal)) => {
                let other = self.allocate();
                let member = self.operand(member);
                self.emit(Op::EditOne { edit, owner, member, done }, value.span);
                self.emit_move(Target::Register(other), member, value.span);
                if let Some(literal) = literal {
                    let is_set = matches!(literal.kind, Kind::Set(_));
                    self.emit(
                        Op::Collect { to: Target::Register(other), first: other, count: 1, is_set },
                        literal.span,
                    );
                }
                self.expression(&arguments[0].value, Target::Register(result));
            }
            None => self.builtin_arguments(&call),
        }
        self.emit(
            Op::Edit { edit, entry: entry(), arguments: result, count: arguments.len() as u32, done },
            value.span,
        );
        self.emit(Op::Builtin(call.clone()), value.span);
        self.place(call.call.after);
        match place.steps.is_empty() {
            true => self.emit_move(owner, Operand::Temporary(result), value.span),
            false => self.emit_at(Op::SetEntry { entry: entry(), value: Operand::Temporary(result) }, spans),
        }
        self.place(done);
    }

    /// Tells the session of a loop in a script. It gives a `for` variable its old value back, also after an error.
    fn announce_loop(&mut self, variable: Option<&Name>, body: &[Statement], span: Span) {
        let mut assigned = Vec::new();
        for statement in body.iter().filter(|_| self.follows_loops()) {
            statement.visit(&mut |inner| {
                if let Statement::Assign(place, _) = inner {
                    assigned.push(place.name.clone());
                }
            });
        }
        self.emit_script(ScriptOp::EnterLoop { variable: variable.cloned(), assigned }, span);
    }

    fn loop_body(&mut self, body: &[Statement], exit: Label, span: Span) {
        if self.follows_loops() {
            self.emit_script(ScriptOp::StartPass, span);
        }
        let end_of_pass = self.label();
        self.loop_exits.push([exit, end_of_pass]);
        self.statements(body);
        self.loop_exits.pop();
        self.place(end_of_pass);
    }

    fn for_loop(&mut self, variable: &Name, items: &Expr, body: &[Statement]) {
        let (is_global, span, mut may_stop_early) = (self.level != Level::Function, items.span, false);
        for statement in body {
            statement.visit(&mut |inner| may_stop_early |= matches!(inner, Statement::Break(_) | Statement::Return(_)));
        }
        let (entered, exit) = (self.prepare_loop(items, None, may_stop_early), self.label());
        if is_global {
            self.announce_loop(Some(variable), body, span);
        }
        self.enter_loop(&entered);
        let (target, operand) = match is_global {
            true => (Target::Global(variable.id as u32), Operand::Global(variable.id as u32)),
            false => (Target::Register(entered.variable()), Operand::Local(entered.variable())),
        };
        self.bind(variable, operand);
        self.loop_body(body, exit, span);
        self.unbind();
        self.end_loop(&entered, target);
        self.place(exit);
        self.emit(Op::Clear { first: entered.state, count: 3 }, span);
        if is_global {
            self.emit_script(ScriptOp::LeaveLoop, span);
        }
    }

    fn while_loop(&mut self, condition: &Expr, body: &[Statement]) {
        let (passes, start, exit, span) = (self.allocate(), self.label(), self.label(), condition.span);
        if self.follows_loops() {
            self.announce_loop(None, body, span);
        }
        self.emit_move(Target::Register(passes), Operand::Small(0), span);
        self.place(start);
        self.jump_if(condition, false, exit);
        self.loop_body(body, exit, span);
        self.emit(Op::Again { passes, start }, span);
        self.place(exit);
        if self.follows_loops() {
            self.emit_script(ScriptOp::LeaveLoop, span);
        }
    }
}

/// In `L = append(L, x)` or `S = union(S, {x})`: the x, and any list or set that is written around it.
fn only_member<'a>(place: &Place, edit: Edit, arguments: &'a [Argument]) -> Option<(&'a Expr, Option<&'a Expr>)> {
    let [subject, Argument { value: other, .. }] = arguments else { return None };
    match (edit, &other.kind) {
        _ if !place.steps.is_empty() || subject.value.as_name() != Some(&place.name) => None,
        (Edit::Append, _) => Some((other, None)),
        (Edit::Concat | Edit::Union | Edit::Difference, Kind::List(all) | Kind::Set(all)) if all.len() == 1 => {
            Some((&all[0], Some(other)))
        }
        _ => None,
    }
}

/// The functions that it may end by calling, if it does nothing else that has a value.
fn callees_for_effect(expr: &Expr) -> Option<Vec<Rc<Expr>>> {
    match &expr.kind {
        Kind::Call(callee, _) => Some(vec![callee.clone()]),
        Kind::If(parts) if matches!(parts[2].kind, Kind::Literal(Value::None)) => callees_for_effect(&parts[1]),
        Kind::If(parts) => Some([callees_for_effect(&parts[1])?, callees_for_effect(&parts[2])?].concat()),
        _ => None,
    }
}

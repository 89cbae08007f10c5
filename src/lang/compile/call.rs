//! Calls.
//!
//! Any name may be bound to another function later. So a call is compiled for what its callee is now, behind an
//! instruction that checks this and otherwise makes the call as it is written.

use super::Compiler;
use crate::binders::Binders;
use crate::code::{Binary, BuiltinCall, Call, Op, Operand, Register, Spans, Target};
use crate::function::{Body, Env};
use crate::primitive::{Form, Primitive, Site};
use crate::source::Span;
use crate::syntax::{Argument, Expr, Kind, Operator};
use crate::value::Value;
use std::rc::Rc;

impl Compiler<'_> {
    pub(super) fn call(
        &mut self,
        callee: &Rc<Expr>,
        arguments: &Rc<[Argument]>,
        span: Span,
        to: Target,
        is_consumed: bool,
    ) {
        let result = self.scratch(to);
        let mut call = self.call_into(result, callee, arguments, span);
        let after = call.after;
        call.site.is_consumed = is_consumed;
        match self.builtin_called(callee, arguments) {
            Some(builtin) => self.builtin_call(builtin, call),
            None => self.other_call(call),
        }
        self.place(after);
        self.emit_move(to, Operand::Temporary(result), span);
    }

    pub(super) fn call_into(
        &mut self,
        result: Register,
        callee: &Rc<Expr>,
        arguments: &Rc<[Argument]>,
        span: Span,
    ) -> Call {
        let (scope, site, after) = (self.whole_scope(), Site::new(span, arguments), self.label());
        Call { callee: callee.clone(), arguments: arguments.clone(), scope, site, result, after }
    }

    /// The builtin of the callee's own name, if that is what it means now and the arguments fit.
    pub(super) fn builtin_called(&self, callee: &Expr, arguments: &[Argument]) -> Option<&'static dyn Primitive> {
        let name = callee.as_name().filter(|name| self.local(name).is_none())?;
        let builtin = self.it.builtin_named(callee, &Env::default())?;
        (*builtin.name() == *name.text && builtin.admit(arguments).is_ok()).then_some(builtin)
    }

    fn other_call(&mut self, call: Call) {
        let (callee, span, call) = (Target::Register(call.result), call.site.span, Rc::new(call));
        let from = match call.callee.as_name() {
            _ if !call.site.named.is_empty() => return self.emit(Op::Written(call), span),
            Some(name) if call.callee.span.is_in_prelude() && self.local(name).is_none() => {
                let function = self.it.globals.library(name.id).cloned();
                let is_defined =
                    |function: &Value| matches!(function, Value::Function(f) if matches!(f.body, Body::Cases(..)));
                let Some(function) = function.filter(is_defined) else { return self.emit(Op::Written(call), span) };
                self.constant(function)
            }
            Some(name) => self.resolved(name, call.callee.span),
            None => {
                self.expression(&call.callee, callee);
                Operand::Temporary(call.result)
            }
        };
        self.emit(Op::Callee { from, call: call.clone() }, span);
        call.arguments.iter().for_each(|argument| _ = self.push_to_bind(&argument.value));
        self.emit(Op::Call { callee: call.result, count: call.arguments.len() as u32 }, span);
    }

    fn builtin_call(&mut self, builtin: &'static dyn Primitive, call: Call) {
        let (arguments, result, span) = (call.arguments.clone(), call.result, call.site.span);
        let has_ranges = || Binders::of("", &arguments).is_ok_and(|binders| !binders.clauses.is_empty());
        match builtin.form() {
            Form::Binder(binder) if has_ranges() => {
                self.guard(builtin, call);
                self.binder(binder, &arguments, 0, result, span);
            }
            Form::Syntax => self.emit(Op::Written(Rc::new(call)), span),
            Form::Floor
                if let Kind::Chain(first, links) = &arguments[0].value.kind
                    && let [start @ .., (Operator::Over, divisor)] = &links[..] =>
            {
                self.guard(builtin, call);
                let fraction = arguments[0].value.span;
                let (left, right) = (self.partial_chain(first, start, fraction), self.operand(divisor));
                let spans = Spans { whole: span, left: fraction, right: fraction };
                self.emit_at(Op::Quotient(Binary { to: Target::Register(result), left, right }), spans);
            }
            _ if builtin.declares().is_some() => self.emit(Op::Written(Rc::new(call)), span),
            _ => {
                let call = self.guard(builtin, call);
                self.builtin_arguments(&call);
                self.emit(Op::Builtin(call), span);
            }
        }
    }

    pub(super) fn guard(&mut self, builtin: &'static dyn Primitive, call: Call) -> Rc<BuiltinCall> {
        let (callee, span) = (call.callee.clone(), call.site.span);
        let builtin = Rc::new(BuiltinCall { call, builtin, shortcut: builtin.shortcut() });
        if let Some(name) = callee.as_name().filter(|_| !span.is_in_prelude()) {
            let name = self.global(name);
            self.emit(Op::Guard { name, builtin: builtin.clone() }, span);
        }
        builtin
    }

    /// Puts them in the registers from the result's on, the keywords last.
    pub(super) fn builtin_arguments(&mut self, BuiltinCall { call, builtin, .. }: &BuiltinCall) {
        self.next = call.result;
        let (plain, named): (Vec<_>, Vec<_>) = call.arguments.iter().partition(|argument| argument.name.is_none());
        for (place, argument) in plain.into_iter().chain(named).enumerate() {
            let to = Target::Register(self.allocate());
            match builtin.consumes() == Some(place) && argument.name.is_none() {
                true => self.consumed(&argument.value, to),
                false => self.expression(&argument.value, to),
            }
        }
    }
}

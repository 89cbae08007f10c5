//! Binders, and the loop that they share with `for`.

use super::Compiler;
use crate::binders::{Binder, Binders, Clause, lack_of_a_value};
use crate::code::{Clauses, Label, Op, Operand, Register, Spans, Target};
use crate::source::Span;
use crate::syntax::{Argument, Expr, Kind};
use std::rc::Rc;

/// A loop whose body is being compiled.
pub(super) struct Loop {
    pub state: Register,
    body: Label,
    /// Where a pass ends.
    next: Label,
    span: Span,
}

impl Loop {
    pub fn variable(&self) -> Register {
        self.state + 2
    }
}

impl Compiler<'_> {
    /// Evaluates the items. The loop has not been entered yet.
    pub(super) fn prepare_loop(&mut self, items: &Expr, symbolic: Option<Box<Clauses>>, may_stop_early: bool) -> Loop {
        let (state, span) = (self.next, items.span);
        if let Kind::Range(ends) = &items.kind {
            match &ends[0].kind {
                Kind::Negative(inner)
                    if symbolic.is_some()
                        && let Some(name) = self.as_infinity(inner) =>
                {
                    let to = Target::Register(self.allocate());
                    self.emit(Op::Infinity { to, name, is_negated: true }, ends[0].span);
                }
                _ => _ = self.push(&ends[0]),
            }
            _ = if symbolic.is_some() { self.push_to_bind(&ends[1]) } else { self.push(&ends[1]) };
            self.emit_at(
                Op::StartRange { state, symbolic },
                Spans { whole: span, left: ends[0].span, right: ends[1].span },
            );
        } else {
            self.allocate();
            let collection = self.allocate();
            self.consumed(items, Target::Register(collection));
            self.emit(Op::StartItems { state, may_stop_early }, span);
        }
        self.allocate();
        Loop { state, body: self.label(), next: self.label(), span }
    }

    pub(super) fn enter_loop(&mut self, entered: &Loop) {
        self.emit(Op::Jump(entered.next), entered.span);
        self.place(entered.body);
    }

    pub(super) fn end_loop(&mut self, ended: &Loop, variable: Target) {
        self.place(ended.next);
        self.emit(Op::Next { state: ended.state, variable, body: ended.body }, ended.span);
    }

    fn filter(&mut self, filter: Clause, skip: Label) {
        let span = filter.expr().span;
        if let Some(name) = filter.name_to_have_a_value().filter(|name| self.local(name).is_none()) {
            let message = lack_of_a_value(name);
            let (name, refusal, past) = (self.global(name), self.label(), self.label());
            self.emit(Op::JumpIfUnbound { name, to: refusal }, span);
            self.emit(Op::Jump(past), span);
            self.place(refusal);
            self.emit(Op::Fail(message.into()), span);
            self.place(past);
        }
        self.jump_if(filter.expr(), false, skip);
    }

    /// Leaves the value of the clauses from `first` on in a register, which is the last in use.
    pub(super) fn binder(
        &mut self,
        binder: Binder,
        arguments: &Rc<[Argument]>,
        first: usize,
        gathered: Register,
        span: Span,
    ) {
        let Ok(Binders { body, clauses }) = Binders::of("", arguments) else { unreachable!("the call was admitted") };
        let rest = |this: &mut Self, first, after| {
            Box::new(Clauses {
                binder,
                arguments: arguments.clone(),
                first,
                scope: this.whole_scope(),
                gathered,
                after,
                span,
            })
        };
        let end = self.label();
        let all_clauses = (binder == Binder::Seq && clauses.len() > 1).then(|| rest(self, 0, end));
        let search = matches!(binder, Binder::All | Binder::Any).then(|| {
            let settled = self.label();
            self.start_search(gathered, binder == Binder::Any, settled, span)
        });
        if search.is_none() {
            self.emit_move(Target::Register(gathered), Operand::Small((binder == Binder::Product).into()), span);
        }

        // Each loop is entered in turn. `skip` is where the innermost goes on with its next value.
        let (mut loops, mut skip) = (Vec::new(), end);
        for (place, clause) in clauses.iter().enumerate().skip(first) {
            let Clause::Bind(name, items) = *clause else {
                self.filter(*clause, skip);
                continue;
            };
            let symbolic = matches!(binder, Binder::Sum | Binder::Product).then(|| rest(self, place, skip));
            let entered = self.prepare_loop(items, symbolic, search.is_some());
            if binder == Binder::Seq && place == first {
                self.emit(
                    Op::NewList { list: gathered, for_loop: (clauses.len() == 1).then_some(entered.state) },
                    span,
                );
            }
            self.enter_loop(&entered);
            self.bind(name, Operand::Local(entered.variable()));
            skip = entered.next;
            loops.push(entered);
        }

        match (binder, search) {
            (_, Some(search)) => self.part(body, search),
            (Binder::Count, _) => {
                self.jump_if(body, false, skip);
                self.emit(Op::Gather { gathered, binder: Binder::Sum, item: Operand::Small(1) }, span);
            }
            (Binder::Seq, _) => {
                let item = self.operand(body);
                self.emit(Op::Push { list: gathered, item, clauses: all_clauses }, span);
            }
            _ => {
                let item = self.operand(body);
                self.emit(Op::Gather { gathered, binder, item }, span);
            }
        }

        for ended in loops.iter().rev() {
            self.unbind();
            self.end_loop(ended, Target::Register(ended.variable()));
        }
        self.place(end);
        match search {
            Some(search) => self.finish_search(search, span),
            None if matches!(binder, Binder::Sum | Binder::Product) => self.emit(Op::Finish { gathered }, span),
            None => {}
        }
        self.emit(Op::Clear { first: gathered + 1, count: 3 * loops.len() as u32 }, span);
        self.next = gathered + 1;
    }
}

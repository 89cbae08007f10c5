//! Comparisons and connectives.
//!
//! Each part of an `and` or an `or` is a jump that is taken if it settles the whole. Only a part that is no plain truth
//! value, such as a comparison of formulas, is gathered in a register, from which the result is then read.

use super::Compiler;
use crate::code::{Binary, Branch, Label, Op, Operand, Part, Register, Spans, Target};
use crate::source::Span;
use crate::syntax::{Comparison, Expr, Kind};
use crate::value::Value;

/// An `and`, an `or`, an `all` or an `any` that is being compiled.
#[derive(Clone, Copy)]
pub(super) struct Search {
    gathered: Register,
    /// The truth value that settles it: true for `or`.
    decisive: bool,
    /// Where a plain truth value that settles it goes.
    settled: Label,
    finish: Label,
}

/// Whether it is settled by a true part, if it has parts.
fn decisive(expr: &Expr) -> Option<bool> {
    match &expr.kind {
        Kind::Or(_) | Kind::Implies(_) => Some(true),
        Kind::And(_) => Some(false),
        Kind::Compare(_, links) if links.len() > 1 => Some(false),
        _ => None,
    }
}

impl Compiler<'_> {
    /// Jumps if the condition has this truth value.
    pub(super) fn jump_if(&mut self, condition: &Expr, when: bool, to: Label) {
        let (free, span) = (self.next, condition.span);
        let (inner, when) = if let Kind::Not(inner) = &condition.kind { (&**inner, !when) } else { (condition, when) };
        let branch = Branch { when, to, part: Branch::ALONE };
        if let Some(decisive) = decisive(inner) {
            let (past, gathered) = (self.label(), self.allocate());
            let search = self.start_search(gathered, decisive, if decisive == when { to } else { past }, span);
            self.parts(inner, search);
            self.place(search.finish);
            self.emit(Op::Test { value: Operand::Temporary(gathered), branch }, span);
            self.place(past);
        } else {
            self.test(inner, branch, span);
        }
        self.next = free;
    }

    /// The value of an `and`, an `or`, an `implies` or a chain of comparisons.
    pub(super) fn connective(&mut self, expr: &Expr, to: Target) {
        let (gathered, settled) = (self.scratch(to), self.label());
        let search = self.start_search(gathered, decisive(expr) == Some(true), settled, expr.span);
        self.parts(expr, search);
        self.finish_search(search, expr.span);
        self.emit_move(to, Operand::Temporary(gathered), expr.span);
    }

    pub(super) fn start_search(&mut self, gathered: Register, decisive: bool, settled: Label, span: Span) -> Search {
        let from = self.constant(Value::Boolean(!decisive));
        self.emit_move(Target::Register(gathered), from, span);
        Search { gathered, decisive, settled, finish: self.label() }
    }

    /// Leaves the value in the search's register.
    pub(super) fn finish_search(&mut self, Search { gathered, decisive, settled, finish }: Search, span: Span) {
        self.emit(Op::Jump(finish), span);
        self.place(settled);
        let from = self.constant(Value::Boolean(decisive));
        self.emit_move(Target::Register(gathered), from, span);
        self.place(finish);
        self.emit(Op::Finish { gathered }, span);
    }

    fn parts(&mut self, expr: &Expr, search: Search) {
        match &expr.kind {
            Kind::And(parts) | Kind::Or(parts) => parts.iter().for_each(|part| self.part(part, search)),
            Kind::Implies(pair) => {
                let branch = self.branch_of(search, true);
                self.test(&pair[0], branch, pair[0].span);
                self.part(&pair[1], search);
            }
            Kind::Compare(first, links) => self.links(first, links, search, expr.span),
            _ => unreachable!("it has parts"),
        }
    }

    pub(super) fn part(&mut self, part: &Expr, search: Search) {
        // The links of `a < b < c` are parts of an `and` themselves.
        if let Kind::Compare(first, links) = &part.kind
            && links.len() > 1
            && !search.decisive
        {
            return self.links(first, links, search, part.span);
        }
        let (inner, is_negated) = if let Kind::Not(inner) = &part.kind { (&**inner, true) } else { (part, false) };
        let branch = self.branch_of(search, is_negated);
        self.test(inner, branch, part.span);
    }

    fn branch_of(&mut self, Search { gathered, decisive, settled, finish }: Search, is_negated: bool) -> Branch {
        self.code.parts.push(Part { gathered, decisive, is_negated, finish });
        Branch { when: decisive != is_negated, to: settled, part: self.code.parts.len() as u32 - 1 }
    }

    /// `a < b < c`, where b is evaluated once.
    fn links(&mut self, first: &Expr, links: &[(Comparison, Expr)], search: Search, span: Span) {
        let (free, mut left) = (self.next, self.operand(first));
        for (place, (comparison, operand)) in links.iter().enumerate() {
            let branch = self.branch_of(search, false);
            if let (Comparison::In, Kind::Range(ends), true) = (comparison, &operand.kind, place + 1 == links.len()) {
                let member = self.allocate();
                self.emit_move(Target::Register(member), left, span);
                self.in_range(member, ends, Target::Register(member), span);
                self.emit(Op::Test { value: Operand::Temporary(member), branch }, span);
                break;
            }
            // A side that the next link needs too stays in its register until then.
            let right = self.operand(operand);
            let kept = right.as_temporary().filter(|_| place + 1 < links.len()).map_or(right, Operand::Local);
            self.compared(left, *comparison, kept, branch, Spans { whole: span, left: span, right: operand.span });
            left = right;
        }
        self.next = free;
    }

    /// `whole` is the condition, with any `not` before it.
    fn test(&mut self, expr: &Expr, branch: Branch, whole: Span) {
        let free = self.next;
        match &expr.kind {
            Kind::Compare(left, links)
                if let [(comparison, right)] = &links[..]
                    && !matches!((comparison, &right.kind), (Comparison::In, Kind::Range(_))) =>
            {
                let (spans, left, right) =
                    (Spans { whole, left: expr.span, right: right.span }, self.operand(left), self.operand(right));
                self.compared(left, *comparison, right, branch, spans);
            }
            _ => {
                let value = self.operand(expr);
                self.emit_at(Op::Test { value, branch }, Spans { whole, left: expr.span, right: whole });
            }
        }
        self.next = free;
    }

    fn compared(&mut self, left: Operand, comparison: Comparison, right: Operand, branch: Branch, spans: Spans) {
        let op = match comparison {
            Comparison::Relation(relation) => Op::TestRelation { relation, left, right, branch },
            Comparison::In => Op::TestMember { member: left, collection: right, branch },
        };
        self.emit_at(op, spans);
    }

    /// The value of one comparison.
    pub(super) fn comparison(&mut self, left: &Expr, (comparison, right): &(Comparison, Expr), to: Target, span: Span) {
        if let (Comparison::In, Kind::Range(ends)) = (comparison, &right.kind) {
            let member = self.push(left);
            return self.in_range(member, ends, to, span);
        }
        let operands = Binary { to, left: self.operand(left), right: self.operand(right) };
        self.emit_at(Op::Compare(*comparison, operands), Spans { whole: span, left: span, right: right.span });
    }

    /// The member is in the last register in use.
    fn in_range(&mut self, member: Register, [from, upper]: &[Expr; 2], to: Target, whole: Span) {
        self.push(from);
        self.push_to_bind(upper);
        self.emit_at(Op::InRange { to, first: member }, Spans { whole, left: from.span, right: upper.span });
    }
}

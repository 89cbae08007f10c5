//! Names, arithmetic and collections.

use super::Compiler;
use crate::code::{Binary, Op, Operand, Register, Spans, Target};
use crate::source::Span;
use crate::syntax::{Expr, Kind, Operator};
use crate::value::{Items, Value};
use std::rc::Rc;

/// The operators of one level after the first operand.
type Links = [(Operator, Expr)];

impl Compiler<'_> {
    /// Where the value will be. The caller frees the register, if one was needed.
    pub(super) fn operand(&mut self, expr: &Expr) -> Operand {
        match &expr.kind {
            Kind::Name(name) if *name.text != *"infinity" || self.local(name).is_some() => {
                self.resolved(name, expr.span)
            }
            _ if let Some(value) = folded(expr) => self.constant(value),
            _ => {
                let register = self.allocate();
                self.computed(expr, Target::Register(register));
                Operand::Temporary(register)
            }
        }
    }

    /// Puts the value in the next free register.
    pub(super) fn push(&mut self, expr: &Expr) -> Register {
        let register = self.allocate();
        self.expression(expr, Target::Register(register));
        register
    }

    /// Likewise for the value of a name or a parameter, which may be `infinity` on its way to the end of a range.
    pub(super) fn push_to_bind(&mut self, expr: &Expr) -> Register {
        let register = self.allocate();
        self.expression_to_bind(expr, Target::Register(register));
        register
    }

    pub(super) fn expression_to_bind(&mut self, expr: &Expr, to: Target) {
        let Kind::Name(name) = &expr.kind else { return self.expression(expr, to) };
        let from = self.resolved(name, expr.span);
        self.emit_move(to, from, expr.span);
    }

    /// The target is written last, so it may be a name that the expression reads.
    pub(super) fn expression(&mut self, expr: &Expr, to: Target) {
        let Some(value) = folded(expr) else { return self.computed(expr, to) };
        let from = self.constant(value);
        self.emit_move(to, from, expr.span);
    }

    /// The global name `infinity`, if the expression is that.
    pub(super) fn as_infinity(&mut self, expr: &Expr) -> Option<u32> {
        let name = expr.as_name().filter(|name| *name.text == *"infinity" && self.local(name).is_none())?;
        Some(self.global(name))
    }

    fn computed(&mut self, expr: &Expr, to: Target) {
        let (free, span) = (self.next, expr.span);
        match &expr.kind {
            Kind::Literal(_) => self.expression(expr, to),
            _ if let Some(name) = self.as_infinity(expr) => {
                self.emit(Op::Infinity { to, name, is_negated: false }, span);
            }
            Kind::Name(_) => self.expression_to_bind(expr, to),
            Kind::List(members) | Kind::Set(members) => {
                members.iter().for_each(|member| _ = self.push(member));
                let is_set = matches!(expr.kind, Kind::Set(_));
                self.emit(Op::Collect { to, first: free, count: self.next - free, is_set }, span);
            }
            Kind::Range(ends) => self.binary(ends, to, span, |ends| Op::Range { ends, is_consumed: false }),
            Kind::Negative(operand) => self.unary(operand, span, &|of| Op::Negative { to, of }),
            Kind::Postfix(function, operand) => {
                self.unary(operand, span, &|of| Op::Postfix { to, function: *function, of })
            }
            Kind::Not(operand) => self.unary(operand, span, &|of| Op::Not { to, of }),
            Kind::Chain(first, links) => self.chain(first, links, to, span),
            Kind::Power(pair) => self.binary(pair, to, span, Op::Power),
            Kind::Iff(pair) => self.binary(pair, to, span, Op::Iff),
            Kind::Index(pair) => self.binary(pair, to, span, Op::Index),
            Kind::Field(owner, name) => {
                self.unary(owner, span, &|owner| Op::Field { to, owner, name: Rc::new(name.to_string()) });
            }
            Kind::Compare(first, links) if links.len() == 1 => self.comparison(first, &links[0], to, span),
            Kind::Compare(..) | Kind::And(_) | Kind::Or(_) | Kind::Implies(_) => self.connective(expr, to),
            Kind::Congruence(sides, modulus) => {
                let all = || sides.iter().chain([&**modulus]);
                all().for_each(|part| _ = self.push(part));
                let spans = Rc::new(all().map(|part| part.span).collect());
                self.emit(Op::Congruence { to, first: free, spans }, span);
            }
            Kind::If(parts) => self.choice(parts, &mut |this, branch| this.expression(branch, to)),
            Kind::Lambda(lambda) => {
                let lambda = Box::new((lambda.clone(), self.scope_for([&lambda.body])));
                self.emit(Op::Lambda { to, lambda }, span);
            }
            Kind::Where(name, pair) => {
                let register = self.push_to_bind(&pair[1]);
                self.bind(name, Operand::Local(register));
                self.expression(&pair[0], to);
                self.unbind();
                self.emit(Op::Clear { first: register, count: 1 }, span);
            }
            Kind::Call(callee, arguments) => self.call(callee, arguments, span, to, false),
            Kind::Replacement(_) => {
                self.emit(Op::Fail("only `subs` takes `x[i] = value`; to compare, write `==`".into()), span);
            }
            Kind::Block(_) => unreachable!("a block is a whole body"),
        }
        self.next = free;
    }

    /// For a loop or a builtin that reads the members once each, and so may get a stream.
    pub(super) fn consumed(&mut self, expr: &Expr, to: Target) {
        let free = self.next;
        match &expr.kind {
            Kind::Range(ends) => self.binary(ends, to, expr.span, |ends| Op::Range { ends, is_consumed: true }),
            Kind::Call(callee, arguments) => self.call(callee, arguments, expr.span, to, true),
            _ => self.expression(expr, to),
        }
        self.next = free;
    }

    /// `if c then a else b`, with something done to the branch that is taken.
    pub(super) fn choice(&mut self, [condition, yes, no]: &[Expr; 3], branch: &mut dyn FnMut(&mut Self, &Expr)) {
        let (otherwise, end) = (self.label(), self.label());
        self.jump_if(condition, false, otherwise);
        branch(self, yes);
        self.emit(Op::Jump(end), yes.span);
        self.place(otherwise);
        branch(self, no);
        self.place(end);
    }

    fn unary(&mut self, operand: &Expr, whole: Span, op: &dyn Fn(Operand) -> Op) {
        let op = op(self.operand(operand));
        self.emit_at(op, Spans { whole, left: operand.span, right: whole });
    }

    fn binary(&mut self, [left, right]: &[Expr; 2], to: Target, whole: Span, op: fn(Binary) -> Op) {
        let operands = Binary { to, left: self.operand(left), right: self.operand(right) };
        self.emit_at(op(operands), Spans { whole, left: left.span, right: right.span });
    }

    /// The start of a chain.
    pub(super) fn partial_chain(&mut self, first: &Expr, links: &Links, span: Span) -> Operand {
        if links.is_empty() {
            return self.operand(first);
        }
        let register = self.allocate();
        self.chain(first, links, Target::Register(register), span);
        self.next = register + 1;
        Operand::Temporary(register)
    }

    fn chain(&mut self, first: &Expr, links: &Links, to: Target, span: Span) {
        if let [start @ .., (Operator::Mod, modulus)] = links
            && let Some((product, summand)) = product_and_summand(first, start)
        {
            let (dividend, (first, links, factor)) = (first.span, product);
            let product = if start.is_empty() { first.span.to(factor.span) } else { span };
            // The summand is evaluated in its turn.
            let early =
                summand.filter(|summand| summand.span.start < first.span.start).map(|early| self.operand(early));
            let (a, b) = (self.partial_chain(first, links, product), self.operand(factor));
            let summand = early.or_else(|| summand.map(|late| self.operand(late)));
            let operands = Box::new(([a, b, self.operand(modulus)], summand));
            return self
                .emit_at(Op::ProductModulo { to, operands }, Spans { whole: span, left: product, right: dividend });
        }
        let (free, mut left) = (self.next, self.operand(first));
        for (place, (operator, operand)) in links.iter().enumerate() {
            let right = self.operand(operand);
            self.next = free;
            let to = if place + 1 == links.len() { to } else { Target::Register(self.allocate()) };
            let op = match operator {
                Operator::Plus => Op::Add,
                Operator::Minus => Op::Subtract,
                Operator::Times => Op::Multiply,
                Operator::Over => Op::Divide,
                Operator::Mod => Op::Modulo,
            };
            self.emit(op(Binary { to, left, right }), span);
            left = Operand::Temporary(free);
        }
    }
}

/// The start of a chain, and a last factor.
type Product<'a> = (&'a Expr, &'a Links, &'a Expr);

/// Reads `a*b`, `a*b + c` and `c + a*b`.
fn product_and_summand<'a>(first: &'a Expr, links: &'a Links) -> Option<(Product<'a>, Option<&'a Expr>)> {
    fn product<'a>(first: &'a Expr, links: &'a Links) -> Option<Product<'a>> {
        match (&first.kind, links) {
            (_, [start @ .., (Operator::Times, factor)]) if start.len() < 8 => Some((first, start, factor)),
            (Kind::Chain(first, links), []) => product(first, links),
            _ => None,
        }
    }
    match (&first.kind, links) {
        _ if let Some(product) = product(first, links) => Some((product, None)),
        (Kind::Chain(left, sum), []) if let [(Operator::Plus, right)] = &sum[..] => {
            let sides = [(&**left, right), (right, &**left)];
            sides.into_iter().find_map(|(one, other)| Some((product(one, &[])?, Some(other))))
        }
        _ => None,
    }
}

/// The value of a literal, of arithmetic on machine integers such as `10^9 + 7`, or of a collection of those.
fn folded(expr: &Expr) -> Option<Value> {
    let members = |all: &[Expr]| Items::of(all.iter().map(folded).collect::<Option<_>>()?).ok();
    let small = |expr: &Expr| folded(expr)?.as_small();
    match &expr.kind {
        Kind::Literal(value) => Some(value.clone()),
        Kind::List(all) => members(all).map(Items::into_list),
        Kind::Set(all) => members(all)?.into_set().ok(),
        Kind::Negative(operand) => small(operand)?.checked_neg().map(Value::small),
        Kind::Power(pair) => small(&pair[0])?.checked_pow(small(&pair[1])?.try_into().ok()?).map(Value::small),
        Kind::Chain(first, links) => {
            let apply = |left: i64, (operator, right): &(Operator, Expr)| match operator {
                Operator::Plus => left.checked_add(small(right)?),
                Operator::Minus => left.checked_sub(small(right)?),
                Operator::Times => left.checked_mul(small(right)?),
                Operator::Over | Operator::Mod => None,
            };
            links.iter().try_fold(small(first)?, apply).map(Value::small)
        }
        _ => None,
    }
}

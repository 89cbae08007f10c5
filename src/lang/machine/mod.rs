//! Running bytecode.
//!
//! The registers of all calls under way lie in one stack on the heap, so a recursion uses the machine's own stack only
//! where it passes through a builtin. The loop in this file does what takes a few machine operations, such as
//! arithmetic on machine integers, and leaves all else to the other files.
//!
//! | File | Has |
//! |---|---|
//! | `registers.rs` | reading operands and writing results |
//! | `operations.rs` | arithmetic, comparisons and collections on any values |
//! | `calls.rs` | entering and leaving functions, and calling builtins |
//! | `loops.rs` | starting loops, and gathering their values |
//! | `statements.rs` | assigning to entries, and the other statements |
//! | `depth.rs` | the limits on recursion |

mod calls;
mod depth;
mod loops;
mod operations;
mod registers;
mod statements;

use super::Interpreter;
use super::binders::Binder;
use super::code::{Binary, Branch, Code, Op, Operand, Target};
use super::error::{Error, Result};
use super::syntax::{Comparison, Operator};
use super::value::{Items, Value};
use algebra::exact::budget;
use algebra::exact::limits::STEPS;
use algebra::symbolic::Scalar;
use calls::{Entered, Frame};
use registers::Here;
use std::rc::Rc;

/// The steps that a builtin counts for, since nobody knows what it does.
const STEPS_OF_A_BUILTIN: u64 = 64;

#[derive(Default)]
pub struct Machine {
    stack: Vec<Value>,
    /// The registers from this one on are free.
    top: usize,
    frames: Vec<Frame>,
    /// The work so far, less that of the calls that were remembered.
    steps: u64,
    depth: depth::Gauge,
    /// Empty, and kept for their memory.
    spare_items: Option<Rc<Items>>,
    spare_values: Vec<Value>,
}

impl Machine {
    /// Counts the steps of work that nobody measures.
    pub(crate) fn count_builtin(&mut self) {
        self.steps += STEPS_OF_A_BUILTIN;
    }
}

/// Why the instructions of one call have stopped.
enum Transfer {
    /// To code whose frame starts at this register.
    Call(Rc<Code>, usize),
    Return(Value),
}

impl Interpreter {
    /// Runs the call that has just been entered, and all that it calls, until it returns.
    fn finish_call(&mut self, mut code: Rc<Code>, mut base: usize) -> Result<Value> {
        let mut next = 0;
        loop {
            match self.run_instructions(Here { code: &code, base }, &mut next) {
                Ok(Transfer::Call(callee, its_base)) => {
                    let frame = self.machine.frames.last_mut().expect("the callee has been entered");
                    frame.return_to(std::mem::replace(&mut code, callee), base, next);
                    (base, next) = (its_base, 0);
                }
                Ok(Transfer::Return(value)) => {
                    let Some((caller, its_base, its_next)) = self.leave(&code, base, Some(&value)) else {
                        return Ok(value);
                    };
                    self.machine.stack[base - 1].assign(value);
                    (code, base, next) = (caller, its_base, its_next);
                }
                Err(error) => return Err(self.unwind(error, code, base, next)),
            }
        }
    }

    /// Leaves the calls up to the one that Rust code made, and points the error at the innermost in the user's text.
    #[cold]
    fn unwind(&mut self, mut error: Error, mut code: Rc<Code>, mut base: usize, mut next: usize) -> Error {
        loop {
            error = error.at(code.spans[next - 1].whole);
            let Some(caller) = self.leave(&code, base, None) else { return error };
            (code, base, next) = caller;
        }
    }

    /// `next` is the address of the next instruction. After an error, the one before it has failed.
    #[inline(always)]
    fn run_instructions(&mut self, here: Here, next: &mut usize) -> Result<Transfer> {
        let ops = &here.code.ops[..];
        loop {
            let address = *next;
            *next += 1;
            match &ops[address] {
                Op::Move { to, from } => match self.small(here, *from) {
                    Some(n) => self.put_small(here, *to, n),
                    None => {
                        let value = self.take(here, *from);
                        self.put(here, *to, value);
                    }
                },
                Op::Clear { first, count } => self.clear(here.base + *first as usize, *count as usize),

                Op::Add(operands) => self.arithmetic(here, Operator::Plus, operands, i64::checked_add)?,
                Op::Subtract(operands) => self.arithmetic(here, Operator::Minus, operands, i64::checked_sub)?,
                Op::Multiply(operands) => self.arithmetic(here, Operator::Times, operands, i64::checked_mul)?,
                Op::Divide(operands) => self.arithmetic(here, Operator::Over, operands, exact_quotient)?,
                Op::Modulo(operands) => self.arithmetic(here, Operator::Mod, operands, remainder)?,
                Op::Power(operands) => match self.on_smalls(here, operands, |a, b| a.checked_pow(b.try_into().ok()?)) {
                    Some(power) => self.put_small(here, operands.to, power),
                    None => self.power(here, address, operands)?,
                },
                Op::Quotient(operands) => match self.on_smalls(here, operands, |a, b| (b > 0).then(|| a.div_euclid(b)))
                {
                    Some(quotient) => self.put_small(here, operands.to, quotient),
                    None => self.quotient(here, address, operands)?,
                },
                Op::ProductModulo { to, operands } => match self.small_product_modulo(here, operands) {
                    Some(remainder) => self.put_small(here, *to, remainder),
                    None => self.product_modulo(here, *to, operands)?,
                },
                Op::Negative { to, of } if let Some(n) = self.small(here, *of).and_then(i64::checked_neg) => {
                    self.put_small(here, *to, n);
                }
                Op::Compare(Comparison::Relation(relation), operands)
                    if let Some(order) = self.on_smalls(here, operands, |a, b| Some(a.cmp(&b))) =>
                {
                    self.put(here, operands.to, Value::Boolean(relation.accepts(order)));
                }
                Op::Index(operands) => match self.quick_entry(here, operands) {
                    Some(entry) => {
                        self.release(here, operands.left);
                        self.put(here, operands.to, entry);
                    }
                    None => self.index(here, address, operands)?,
                },
                Op::SetIndex { owner, key, value } => {
                    if !self.set_word(here, *owner, *key, *value) {
                        self.set_index(here, address, *owner, *key, *value)?;
                    }
                }

                Op::Jump(to) => *next = *to as usize,
                Op::Test { value, branch } => match self.peek(here, *value).and_then(Value::as_boolean) {
                    Some(holds) => follow(branch, holds, next),
                    None => *next = self.test(here, address, *value, branch)?,
                },
                Op::TestRelation { relation, left, right, branch } => {
                    match (self.small(here, *left), self.small(here, *right)) {
                        (Some(a), Some(b)) => follow(branch, relation.accepts(a.cmp(&b)), next),
                        _ => *next = self.test_relation(here, address, *relation, [*left, *right], branch)?,
                    }
                }
                Op::TestMember { member, collection, branch } => {
                    *next = self.test_member(here, address, [*member, *collection], branch)?;
                }

                Op::Next { state, body } => {
                    self.machine.steps += 1;
                    budget::poll()?;
                    if self.advance(here.base + *state as usize)? {
                        *next = *body as usize;
                    }
                }
                Op::Again { passes, start } => {
                    self.machine.steps += 1;
                    budget::poll()?;
                    if let Value::Scalar(Scalar::Small(passes)) = &mut self.machine.stack[here.base + *passes as usize]
                    {
                        *passes = STEPS.admit(*passes + 1)? as i64;
                    }
                    *next = *start as usize;
                }
                Op::Gather { gathered, binder, item } => {
                    let total = self.small(here, Operand::Local(*gathered)).zip(self.small(here, *item));
                    match total
                        .and_then(|(a, b)| if *binder == Binder::Sum { a.checked_add(b) } else { a.checked_mul(b) })
                    {
                        Some(total) => self.put_small(here, Target::Register(*gathered), total),
                        None => {
                            let item = self.take(here, *item);
                            self.gather(here, *gathered, *binder, &item)?;
                        }
                    }
                }
                Op::Push { list, item, clauses } => self.push(here, *list, *item, clauses.as_deref())?,
                Op::Finish { gathered } if self.machine.stack[here.base + *gathered as usize].is_word() => {}
                Op::StartRange { state, .. } if self.is_short_range(here.base + *state as usize) => {}

                Op::Callee { from, call } => match self.peek(here, *from) {
                    Some(Value::Function(function)) if function.is_the_users() => {
                        let callee = Value::Function(function.clone());
                        self.machine.stack[here.base + call.result as usize].assign(callee);
                    }
                    _ => *next = self.find_callee(here, address, *from, call)?,
                },
                Op::Call { callee, count } => {
                    let callee = here.base + *callee as usize;
                    match self.enter(callee, *count as usize, true)? {
                        Entered::Code(code) => return Ok(Transfer::Call(code, callee + 1)),
                        Entered::Result(value) => self.machine.stack[callee].assign(value),
                    }
                }
                Op::Guard { name, .. } if self.slots[*name as usize].value.is_none() => {}
                Op::Builtin(call) => self.call_builtin(here, call)?,
                Op::Edit { edit, entry, arguments, count, done } => {
                    if self.edit(here, *edit, entry, *arguments, *count)? {
                        *next = *done as usize;
                    }
                }
                Op::Return(value) => return Ok(Transfer::Return(self.take(here, *value))),

                _ => *next = self.less_common(here, address)?,
            }
        }
    }

    #[inline(always)]
    fn on_smalls<T>(&self, here: Here, operands: &Binary, operation: impl Fn(i64, i64) -> Option<T>) -> Option<T> {
        operation(self.small(here, operands.left)?, self.small(here, operands.right)?)
    }

    #[inline(always)]
    fn arithmetic(
        &mut self,
        here: Here,
        operator: Operator,
        operands: &Binary,
        on_smalls: impl Fn(i64, i64) -> Option<i64>,
    ) -> Result<()> {
        match self.on_smalls(here, operands, on_smalls) {
            Some(result) => self.put_small(here, operands.to, result),
            None => self.operate(here, operator, operands)?,
        }
        Ok(())
    }

    #[inline(always)]
    fn small_product_modulo(&self, here: Here, ([a, b, m], c): &([Operand; 3], Option<Operand>)) -> Option<i64> {
        let (a, b, m) = (self.small(here, *a)?, self.small(here, *b)?, self.small(here, *m)?);
        let c = if let Some(c) = c { self.small(here, *c)? } else { 0 };
        match a.checked_mul(b).and_then(|product| product.checked_add(c)) {
            Some(dividend) => remainder(dividend, m),
            None => (m > 0).then(|| (i128::from(a) * i128::from(b) + i128::from(c)).rem_euclid(m.into()) as i64),
        }
    }

    /// Does what the loop above has left, and returns the address of the next instruction.
    #[inline(never)]
    fn less_common(&mut self, here: Here, address: usize) -> Result<usize> {
        match &here.code.ops[address] {
            Op::Guard { name, builtin } => return self.guard(here, address, *name, builtin),
            Op::Written(call) => return self.call_as_written(here, call, None),
            Op::StartRange { state, symbolic } => return self.start_range(here, address, *state, symbolic.as_deref()),
            Op::JumpIfUnbound { name, to } if self.slots[*name as usize].value.is_none() => return Ok(*to as usize),
            Op::JumpIfUnbound { .. } => {}
            Op::StartItems { state, may_stop_early } => {
                self.start_items(here.base + *state as usize, *may_stop_early)?
            }
            Op::NewList { list, for_loop } => self.new_list(here, *list, *for_loop)?,
            Op::Finish { gathered } => self.finish(here.base + *gathered as usize)?,
            Op::Fail(message) => return super::error::fail(&**message),
            Op::SetEntry { entry, value } => self.set_entry(here, entry, *value)?,
            Op::DefineLocal { function, definition } => self.define_local(here, *function, definition)?,
            Op::Assert(claim) => self.assert(here, *claim)?,
            Op::AssertRelation { relation, left, right } => self.assert_relation(here, *relation, [*left, *right])?,
            Op::Script(op) => self.script_op(here, address, op)?,
            _ => {
                let (to, value) = self.operation(here, address)?;
                self.put(here, to, value);
            }
        }
        Ok(address + 1)
    }
}

#[inline(always)]
fn follow(branch: &Branch, holds: bool, next: &mut usize) {
    if holds == branch.when {
        *next = branch.to as usize;
    }
}

#[inline(always)]
fn remainder(a: i64, m: i64) -> Option<i64> {
    (m > 0).then(|| if m & (m - 1) == 0 { a & (m - 1) } else { a.rem_euclid(m) })
}

#[inline(always)]
fn exact_quotient(a: i64, b: i64) -> Option<i64> {
    if b == 2 { (a & 1 == 0).then_some(a >> 1) } else { (a.checked_rem(b)? == 0).then(|| a / b) }
}

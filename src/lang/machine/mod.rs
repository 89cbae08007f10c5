//! Running bytecode.
//!
//! The registers of all calls under way lie in one stack on the heap, so a recursion uses the machine's own stack only
//! where it passes through a builtin. An instruction gets here only if its quick form, in `quick/`, could not do it.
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
use super::code::{Code, Op, Operand};
use super::error::{Error, Result};
use super::quick::Quick;
use super::syntax::{Comparison, Operator};
use super::value::Value;
use algebra::exact::budget;
use algebra::exact::limits::STEPS;
use calls::Frame;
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
    /// Empty, and kept for its memory.
    spare_values: Vec<Value>,
}

impl Machine {
    /// Counts the steps of work that nobody measures.
    pub(crate) fn count_builtin(&mut self) {
        self.steps += STEPS_OF_A_BUILTIN;
    }
}

impl Interpreter {
    /// Runs the call that has just been entered, and all that it calls, until it returns. The result is then in the
    /// register before its frame.
    fn finish_call(&mut self, mut code: Rc<Code>, mut base: usize) -> Result<()> {
        let mut next = 0;
        loop {
            let address = self.run_quickly(&code, base, next);
            let here = Here { code: &code, base };
            let outcome = match code.ops[address] {
                Op::Call { callee, count } => match self.enter(base + callee as usize, count as usize, true) {
                    Ok(Some(its_code)) => {
                        let frame = self.machine.frames.last_mut().expect("the callee has been entered");
                        frame.return_to(std::mem::replace(&mut code, its_code), base, address + 1);
                        base += callee as usize + 1;
                        Ok(0)
                    }
                    Ok(None) => Ok(address + 1),
                    Err(error) => Err(error),
                },
                Op::Return(value) => {
                    self.put_result(here, value);
                    let Some((caller, its_base, its_next)) = self.leave(&code, base, true) else { return Ok(()) };
                    (code, base) = (caller, its_base);
                    Ok(its_next)
                }
                // A recursion may pass through these, so they do without the large frame of `instruction`.
                Op::Builtin(ref call) => self.call_builtin(here, call).map(|()| address + 1),
                Op::Written(ref call) => self.call_as_written(here, call, None),
                _ => self.instruction(here, address),
            };
            match outcome {
                Ok(address) => next = address,
                Err(error) => return Err(self.unwind(error, code, base, address + 1)),
            }
        }
    }

    /// Returns the address of the first instruction that is left undone.
    #[inline(always)]
    fn run_quickly(&mut self, code: &Code, base: usize, start: usize) -> usize {
        let may_change_globals = self.globals.can_change_freely(&code.changed, self.memo.additions());
        let (registers, globals, slots) =
            (&mut self.machine.stack[base..], &mut self.globals.values[..], &self.globals.slots[..]);
        let (address, passes) =
            Quick { registers, globals, slots, may_change_globals, reader: self.memo.reader_id(), passes: 0 }
                .run(code, start);
        self.machine.steps += passes;
        address
    }

    #[inline(always)]
    fn put_result(&mut self, here: Here, value: Operand) {
        match self.peek(here, value).and_then(Value::as_small) {
            Some(n) => self.machine.stack[here.base - 1].set_small(n),
            None => {
                let value = self.take(here, value);
                self.machine.stack[here.base - 1].assign(value);
            }
        }
    }

    /// Leaves the calls up to the one that Rust code made, and points the error at the innermost in the user's text.
    #[cold]
    fn unwind(&mut self, mut error: Error, mut code: Rc<Code>, mut base: usize, mut next: usize) -> Error {
        loop {
            error = error.at(code.spans[next - 1].whole);
            let Some(caller) = self.leave(&code, base, false) else { return error };
            (code, base, next) = caller;
        }
    }

    /// Does any instruction but a call or a return, and returns the address of the next.
    #[inline(never)]
    fn instruction(&mut self, here: Here, address: usize) -> Result<usize> {
        match &here.code.ops[address] {
            Op::Add(operands) => self.operate(here, Operator::Plus, operands)?,
            Op::Subtract(operands) => self.operate(here, Operator::Minus, operands)?,
            Op::Multiply(operands) => self.operate(here, Operator::Times, operands)?,
            Op::Divide(operands) => self.operate(here, Operator::Over, operands)?,
            Op::Modulo(operands) => self.operate(here, Operator::Mod, operands)?,
            Op::Power(operands) => self.power(here, address, operands)?,
            Op::Quotient(operands) => self.quotient(here, address, operands)?,
            Op::ProductModulo { to, operands } => self.product_modulo(here, address, *to, operands)?,
            Op::Index(operands) => self.index(here, address, operands)?,
            Op::SetIndex { owner, key, value } => self.set_index(here, address, *owner, *key, *value)?,
            Op::Test { value, branch } => return self.test(here, address, *value, branch),
            Op::TestRelation { relation, left, right, branch } => {
                return self.test_comparison(here, address, Comparison::Relation(*relation), [*left, *right], branch);
            }
            Op::TestMember { member, collection, branch } => {
                return self.test_comparison(here, address, Comparison::In, [*member, *collection], branch);
            }
            Op::Next { state, variable, body } => {
                return Ok(if self.advance(here, *state, *variable)? { *body as usize } else { address + 1 });
            }
            // Only a stop or the limit keeps a loop from going on quickly.
            Op::Again { passes, .. } => {
                budget::poll()?;
                STEPS.admit(self.machine.stack[here.base + *passes as usize].as_small().unwrap_or(0) + 1)?;
                return Ok(address);
            }
            Op::EditOne { .. } => {}
            Op::Gather { gathered, binder, item } => {
                let item = self.take(here, *item);
                self.gather(here, *gathered, *binder, &item)?;
            }
            Op::Push { list, item, clauses } => self.push(here, *list, *item, clauses.as_deref())?,
            Op::Callee { from, call } => return self.find_callee(here, address, *from, call),
            Op::Edit { edit, entry, arguments, count, done } => {
                return Ok(if self.edit(here, *edit, entry, *arguments, *count)? {
                    *done as usize
                } else {
                    address + 1
                });
            }
            Op::Guard { name, builtin } => return self.guard(here, address, *name, builtin),
            Op::StartRange { state, symbolic } => return self.start_range(here, address, *state, symbolic.as_deref()),
            Op::JumpIfUnbound { name, to } if self.globals.get(*name as usize).is_none() => return Ok(*to as usize),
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

//! Reading operands and writing results.

use crate::Interpreter;
use crate::code::{Code, NameId, Operand, Register, Scope, Target};
use crate::evaluate::unbound;
use crate::function::Env;
use crate::value::Value;

/// The call that is running.
#[derive(Clone, Copy)]
pub struct Here<'a> {
    pub code: &'a Code,
    /// Where its registers start in the stack.
    pub base: usize,
}

impl Interpreter {
    /// The value where it is, unless it is in the instruction itself or is a name that has none.
    #[inline(always)]
    pub(super) fn peek<'a>(&'a self, here: Here<'a>, operand: Operand) -> Option<&'a Value> {
        match operand {
            Operand::Temporary(register) | Operand::Local(register) => {
                Some(&self.machine.stack[here.base + register as usize])
            }
            Operand::Global(name) => self.globals.get(name as usize),
            Operand::Constant(place) => Some(&here.code.constants[place as usize]),
            Operand::Small(_) => None,
        }
    }

    #[inline]
    pub(super) fn take(&mut self, here: Here, operand: Operand) -> Value {
        match operand.as_temporary() {
            Some(register) => std::mem::take(&mut self.machine.stack[here.base + register as usize]),
            None => self.copied(here, operand),
        }
    }

    #[inline(never)]
    fn copied(&self, here: Here, operand: Operand) -> Value {
        match (self.peek(here, operand), operand) {
            (Some(value), _) => value.copy(),
            (None, Operand::Global(name)) => unbound(&self.names.get(name as usize)),
            (None, Operand::Small(n)) => Value::small(n.into()),
            (None, _) => unreachable!("the others have a place"),
        }
    }

    /// For an operand that was only peeked at.
    #[inline(always)]
    pub(super) fn release(&mut self, here: Here, operand: Operand) {
        if let Some(register) = operand.as_temporary() {
            self.machine.stack[here.base + register as usize].release();
        }
    }

    /// The values of some registers, moved out.
    pub(super) fn take_all(&mut self, here: Here, first: Register, count: usize) -> Vec<Value> {
        self.machine.stack[here.base + first as usize..][..count].iter_mut().map(std::mem::take).collect()
    }

    /// Lets go of whatever memory the registers hold.
    #[inline(always)]
    pub(super) fn clear(&mut self, first: usize, count: usize) {
        Value::release_all(&mut self.machine.stack[first..first + count]);
    }

    #[inline]
    pub(super) fn put(&mut self, here: Here, to: Target, value: Value) {
        match to {
            Target::Register(register) => self.machine.stack[here.base + register as usize].assign(value),
            Target::Global(name) => self.bind(name as usize, Some(value)),
        }
    }

    /// The local names with their values, as a builtin that reads the source gets them.
    pub(super) fn env_of(&self, here: Here, scope: &Scope) -> Env {
        let with =
            |env: Env, &(name, operand): &(NameId, Operand)| env.extended(name as usize, self.copied(here, operand));
        scope.iter().fold(Env::default(), with)
    }
}

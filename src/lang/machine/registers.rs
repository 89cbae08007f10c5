//! Reading operands and writing results.

use crate::Interpreter;
use crate::code::{Code, NameId, Operand, Register, Scope, Target};
use crate::evaluate::unbound;
use crate::function::Env;
use crate::value::Value;
use algebra::symbolic::Scalar;

/// The call that is running.
#[derive(Clone, Copy)]
pub struct Here<'a> {
    pub code: &'a Code,
    /// Where its registers start in the stack.
    pub base: usize,
}

impl Interpreter {
    #[inline(always)]
    pub(super) fn small(&self, here: Here, operand: Operand) -> Option<i64> {
        match operand {
            Operand::Temporary(register) | Operand::Local(register) => {
                self.machine.stack[here.base + register as usize].as_small()
            }
            Operand::Small(n) => Some(n.into()),
            Operand::Global(name) => self.slots[name as usize].value.as_ref()?.as_small(),
            Operand::Constant(place) => here.code.constants[place as usize].as_small(),
        }
    }

    /// The value where it is, unless it is in the instruction itself or is a name that has none.
    #[inline(always)]
    pub(super) fn peek<'a>(&'a self, here: Here<'a>, operand: Operand) -> Option<&'a Value> {
        match operand {
            Operand::Temporary(register) | Operand::Local(register) => {
                Some(&self.machine.stack[here.base + register as usize])
            }
            Operand::Global(name) => self.slots[name as usize].value.as_ref(),
            Operand::Constant(place) => Some(&here.code.constants[place as usize]),
            Operand::Small(_) => None,
        }
    }

    #[inline]
    pub(super) fn take(&mut self, here: Here, operand: Operand) -> Value {
        match operand {
            Operand::Temporary(register) => std::mem::take(&mut self.machine.stack[here.base + register as usize]),
            Operand::Small(n) => Value::small(n.into()),
            _ => self.copied(here, operand),
        }
    }

    #[inline(never)]
    fn copied(&self, here: Here, operand: Operand) -> Value {
        match (self.peek(here, operand), operand) {
            (Some(value), _) => value.clone(),
            (None, Operand::Global(name)) => unbound(&self.names.get(name as usize)),
            _ => unreachable!("a small integer is taken in line"),
        }
    }

    /// For an operand that was only peeked at.
    #[inline(always)]
    pub(super) fn release(&mut self, here: Here, operand: Operand) {
        if let Operand::Temporary(register) = operand {
            self.machine.stack[here.base + register as usize].assign(Value::None);
        }
    }

    /// The values of some registers, moved out.
    pub(super) fn take_all(&mut self, here: Here, first: Register, count: usize) -> Vec<Value> {
        self.machine.stack[here.base + first as usize..][..count].iter_mut().map(std::mem::take).collect()
    }

    /// Lets go of whatever memory the registers hold.
    #[inline(always)]
    pub(super) fn clear(&mut self, first: usize, count: usize) {
        for register in self.machine.stack[first..first + count].iter_mut().filter(|register| !register.is_word()) {
            *register = Value::None;
        }
    }

    #[inline(always)]
    pub(super) fn put_small(&mut self, here: Here, to: Target, n: i64) {
        let old = match to {
            Target::Register(register) => Some(&mut self.machine.stack[here.base + register as usize]),
            Target::Global(name) => {
                let slot = &mut self.slots[name as usize];
                slot.value.as_mut().filter(|_| !slot.is_watched.get())
            }
        };
        match old {
            Some(Value::Scalar(Scalar::Small(old))) => *old = n,
            _ => self.put_slowly(here, to, Value::small(n)),
        }
    }

    #[inline(always)]
    pub(super) fn put(&mut self, here: Here, to: Target, value: Value) {
        match to {
            Target::Register(register) => self.machine.stack[here.base + register as usize].assign(value),
            Target::Global(_) => self.put_slowly(here, to, value),
        }
    }

    #[inline(never)]
    fn put_slowly(&mut self, here: Here, to: Target, value: Value) {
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

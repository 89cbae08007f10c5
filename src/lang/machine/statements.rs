//! Assigning to entries, and the other statements.

use super::registers::Here;
use crate::Interpreter;
use crate::case;
use crate::code::{Entry, Operand, Register, Scope, ScriptOp, Target};
use crate::edit::{Edit, Path, WrittenKey};
use crate::error::{Cause, Result};
use crate::evaluate::unbound;
use crate::function::Env;
use crate::syntax::Definition;
use crate::value::Value;
use check::term::Relation;
use std::rc::Rc;

impl Interpreter {
    /// Lets a change have the value of a name, and with it the registers from `first` on, which are beyond all names.
    fn change<T>(
        &mut self,
        here: Here,
        owner: Target,
        first: usize,
        change: impl FnOnce(&mut Value, &[Value]) -> T,
    ) -> T {
        let (names, rest) = self.machine.stack.split_at_mut(first);
        match owner {
            Target::Register(register) => change(&mut names[here.base + register as usize], rest),
            Target::Global(name) => match self.globals.get_to_change(name as usize, &mut self.memo) {
                Some(value) => change(value, rest),
                None => change(&mut unbound(&self.names.get(name as usize)), rest),
            },
        }
    }

    #[inline(never)]
    pub(super) fn set_index(
        &mut self,
        here: Here,
        address: usize,
        owner: Target,
        key: Operand,
        value: Operand,
    ) -> Result<()> {
        let (keys, value) = ([self.take(here, key)], self.take(here, value));
        self.require_free_of_indices("a table", &keys)?;
        let path =
            Path { keys: &keys, written: &[WrittenKey { span: here.code.spans[address].right, is_field: false }] };
        self.change(here, owner, self.machine.stack.len(), |whole, _| path.set(whole, value))
    }

    pub(super) fn set_entry(
        &mut self,
        here: Here,
        Entry { owner, keys, written }: &Entry,
        value: Operand,
    ) -> Result<()> {
        let (first, count, value) = (here.base + *keys as usize, written.len(), self.take(here, value));
        self.require_free_of_indices("a table", &self.machine.stack[first..first + count])?;
        self.change(here, *owner, first, |whole, rest| Path { keys: &rest[..count], written }.set(whole, value))?;
        self.clear(first, count);
        Ok(())
    }

    /// Changes the entry in place if it is the very collection that the builtin would copy. Returns whether it did.
    #[inline(never)]
    pub(super) fn edit(
        &mut self,
        here: Here,
        edit: Edit,
        entry: &Entry,
        arguments: Register,
        count: u32,
    ) -> Result<bool> {
        let Entry { owner, keys, written } = entry;
        let (keys, first) = (here.base + *keys as usize, here.base + arguments as usize);
        let (end, stack) = (first + count as usize, &self.machine.stack);
        let whole = match *owner {
            Target::Register(register) => Some(&stack[here.base + register as usize]),
            Target::Global(name) => self.globals.get(name as usize),
        };
        let Some(subject) = whole.and_then(|whole| Path { keys: &stack[keys..first], written }.collection_in(whole))
        else {
            return Ok(false);
        };
        let candidates = if edit == Edit::Union { end } else { end.min(first + 1) };
        let place = (first..candidates).find(|&place| is_same_collection(&stack[place], subject));
        let Some(place) = place.filter(|_| {
            self.open_sums.indices.is_empty()
                && edit.applies(subject, &stack[first + usize::from(edit != Edit::Union)..end])
        }) else {
            return Ok(false);
        };

        // The argument lets go of it, so that perhaps only the entry holds it.
        self.machine.stack.swap(first, place);
        self.machine.stack[first] = Value::None;
        self.machine.steps += 1;
        self.change(here, *owner, keys, |whole, rest| {
            edit.apply_at(whole, Path { keys: &rest[..first - keys], written }, &rest[first + 1 - keys..end - keys])
        })?;
        self.clear(keys, end - keys);
        Ok(true)
    }

    pub(super) fn define_local(
        &mut self,
        here: Here,
        function: Register,
        (definition, scope): &(Rc<Definition>, Scope),
    ) -> Result<()> {
        self.machine.count_builtin();
        let (old, env) = (self.take(here, Operand::Local(function)), self.env_of(here, scope));
        let new = self.with_case(Some(old), definition, case::Scope::Local(env))?;
        self.put(here, Target::Register(function), new);
        Ok(())
    }

    pub(super) fn assert(&mut self, here: Here, claim: Operand) -> Result<()> {
        let claim = self.take(here, claim);
        if self.generic_truth_of(&claim)?.holds { Ok(()) } else { false_assertion("") }
    }

    pub(super) fn assert_relation(&mut self, here: Here, relation: Relation, sides: [Operand; 2]) -> Result<()> {
        let [left, right] = sides.map(|side| self.take(here, side));
        match self.related(&left, relation, &right)?.holds {
            true => Ok(()),
            false => false_assertion(&format!(": the sides are {} and {}", left.brief(), right.brief())),
        }
    }

    pub(super) fn script_op(&mut self, here: Here, address: usize, op: &ScriptOp) -> Result<()> {
        match op {
            ScriptOp::Show { value, unless_silent } => {
                let value = self.take(here, *value);
                let is_silent =
                    |callee: &Rc<_>| self.builtin_named(callee, &Env::default()).is_some_and(|f| f.is_silent());
                if !unless_silent.as_ref().is_some_and(|callees| callees.iter().all(is_silent)) {
                    self.sink.show(&[value])?;
                }
            }
            ScriptOp::Include(path) => {
                let written = self.take(here, *path).text()?;
                self.include(&self.path(&written, Some(here.code.spans[address].whole)))?;
            }
            ScriptOp::Define(definition) => self.define(definition)?,
            ScriptOp::EnterLoop { variable, assigned } => self.enter_loop(variable.as_ref(), assigned),
            ScriptOp::StartPass => self.loops.start_pass(),
            ScriptOp::Assigned(name) => self.loops.note_assignment(name),
            ScriptOp::LeaveLoop => self.leave_loop(),
        }
        Ok(())
    }
}

fn is_same_collection(a: &Value, b: &Value) -> bool {
    match (a, b) {
        (Value::List(a), Value::List(b)) | (Value::Set(a), Value::Set(b)) => Rc::ptr_eq(a, b),
        (Value::Table(a), Value::Table(b)) => Rc::ptr_eq(a, b),
        _ => false,
    }
}

fn false_assertion(detail: &str) -> Result<()> {
    Err(Cause::Assertion(format!("the assertion is false{detail}")).into())
}

//! Starting loops, and gathering their values.
//!
//! A loop over machine integers keeps the next one and the last one. Any other keeps how many members it has taken, and
//! a list, a set or a stream.

use super::registers::Here;
use crate::Interpreter;
use crate::binders::{Binder, Binders};
use crate::code::{Clauses, Operand, Part, Register, Target};
use crate::error::Result;
use crate::fold::{Running, Unfinished};
use crate::infinity;
use crate::items::PACKED_LENGTH;
use crate::stream::Stream;
use crate::value::{Items, Value};
use algebra::exact::budget;
use algebra::exact::limits::STEPS;
use algebra::symbolic::Scalar;
use std::cell::RefCell;
use std::rc::Rc;

impl Interpreter {
    /// Returns the address of the next instruction.
    pub(super) fn start_range(
        &mut self,
        here: Here,
        address: usize,
        state: Register,
        symbolic: Option<&Clauses>,
    ) -> Result<usize> {
        let spans = here.code.spans[address];
        let from = infinity::as_lower_bound(&self.take(here, Operand::Temporary(state)))
            .map_err(|error| error.at(spans.left))?;
        let to = infinity::as_bound(&self.take(here, Operand::Temporary(state + 1)))
            .map_err(|error| error.at(spans.right))?;
        let Some(clauses) = symbolic.filter(|_| !from.is_constant() || !to.is_constant()) else {
            let state = here.base + state as usize;
            (self.machine.stack[state], self.machine.stack[state + 1]) = (Value::small(0), Stream::range(&from, &to)?);
            return Ok(address + 1);
        };
        self.machine.count_builtin();
        let env = self.env_of(here, &clauses.scope);
        let folded = self.symbolic_fold(clauses.binder, &clauses.arguments, clauses.first, [from, to], &env);
        let gathered = folded.and_then(|folded| self.gather(here, clauses.gathered, clauses.binder, &folded));
        gathered.map_err(|error| error.at(clauses.span))?;
        Ok(here.code.address(clauses.after))
    }

    pub(super) fn start_items(&mut self, state: usize, may_stop_early: bool) -> Result<()> {
        self.machine.stack[state].assign(Value::small(0));
        let items = &mut self.machine.stack[state + 1];
        match &*items {
            Value::List(_) | Value::Set(_) => {}
            Value::Table(table) => *items = table.keys()?,
            _ if let Some(stream) = items.as_object::<Stream>() => {
                if !may_stop_early {
                    STEPS.admit(&stream.length)?;
                }
            }
            other => *items = Value::List(other.collection()?),
        }
        Ok(())
    }

    /// Gives the loop's variable its next value, if there is one.
    pub(super) fn advance(&mut self, here: Here, state: Register, variable: Target) -> Result<bool> {
        budget::poll()?;
        let [Value::Scalar(Scalar::Small(place)), items, ..] = &mut self.machine.stack[here.base + state as usize..]
        else {
            unreachable!("the loop has been started")
        };
        let member = match items {
            Value::Scalar(Scalar::Small(last)) => (*place <= *last).then(|| Value::small(*place)),
            Value::List(items) | Value::Set(items) => items.at(*place as usize),
            stream => STEPS.admit(*place).map(|_| stream.as_object().and_then(Stream::next_member))?,
        };
        let Some(member) = member else { return Ok(false) };
        *place += 1;
        self.put(here, variable, member);
        Ok(true)
    }

    pub(super) fn new_list(&mut self, here: Here, list: Register, for_loop: Option<Register>) -> Result<()> {
        let length = match for_loop.map(|state| &self.machine.stack[here.base + state as usize..]) {
            Some([Value::Scalar(Scalar::Small(from)), Value::Scalar(Scalar::Small(to)), ..]) if from <= to => {
                (to - from) as usize + 1
            }
            Some([_, items, ..]) if let Some(items) = items.items() => items.len(),
            Some([_, items, ..]) if let Some(stream) = items.as_object::<Stream>() => STEPS.admit(&stream.length)?,
            _ => 0,
        };
        self.machine.stack[here.base + list as usize].assign(Items::with_room_for(length)?.into_list());
        Ok(())
    }

    #[inline(never)]
    pub(super) fn push(&mut self, here: Here, list: Register, item: Operand, clauses: Option<&Clauses>) -> Result<()> {
        let item = self.take(here, item);
        let items = self.unfinished_list(here, list);
        items.push_packing(item)?;
        match clauses {
            Some(clauses) if items.len() == PACKED_LENGTH + 1 => self.reserve_for(here, clauses),
            _ => Ok(()),
        }
    }

    #[inline(always)]
    fn unfinished_list(&mut self, here: Here, list: Register) -> &mut Items {
        let Value::List(items) = &mut self.machine.stack[here.base + list as usize] else {
            unreachable!("it was made")
        };
        Rc::get_mut(items).expect("nothing else holds it yet")
    }

    /// So a list that would be too long is refused before it is built.
    #[cold]
    fn reserve_for(&mut self, here: Here, Clauses { arguments, scope, gathered, .. }: &Clauses) -> Result<()> {
        let length = self.count_bindings(&Binders::of("", arguments)?.clauses, &self.env_of(here, scope));
        length.map_or(Ok(()), |length| self.unfinished_list(here, *gathered).reserve(length))
    }

    /// Returns whether more items could change the result.
    #[inline(never)]
    pub(super) fn gather(&mut self, here: Here, gathered: Register, binder: Binder, item: &Value) -> Result<bool> {
        let register = here.base + gathered as usize;
        if self.machine.stack[register].is_word() {
            let (mut running, so_far) = (Running::new(binder), self.machine.stack[register].clone());
            running.take(self, &so_far)?;
            self.machine.stack[register] = Value::object(Unfinished(RefCell::new(running)));
        }
        self.machine.steps += item.words() / 16;
        let unfinished = self.machine.stack[register].clone();
        unfinished.as_object::<Unfinished>().expect("it was just made").0.borrow_mut().take(self, item)
    }

    pub(super) fn gather_part(&mut self, here: Here, part: &Part, value: &Value) -> Result<bool> {
        self.gather(here, part.gathered, if part.decisive { Binder::Any } else { Binder::All }, value)
    }

    /// Leaves the result in a register in which something may have been gathered.
    pub(super) fn finish(&mut self, register: usize) -> Result<()> {
        if let Some(Unfinished(running)) = self.machine.stack[register].as_object() {
            let result = running.borrow().value()?;
            self.machine.stack[register] = result;
        }
        Ok(())
    }
}

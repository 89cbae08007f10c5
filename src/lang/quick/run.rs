//! The inner loop.

use super::{Action, Address, Instruction, Location, Number, Outcomes};
use crate::code::{Code, Op, Operand, Register};
use crate::edit::Edit;
use crate::globals::Slot;
use crate::items::Member;
use crate::value::{Items, Value};
use algebra::exact::limits::STEPS;
use algebra::symbolic::Scalar;
use check::interrupt;
use std::hint::cold_path;
use std::rc::Rc;

pub struct Quick<'a> {
    /// Those of the call that is running, and any after them.
    pub registers: &'a mut [Value],
    pub globals: &'a mut [Value],
    pub slots: &'a [Slot],
    /// Whether nothing that is remembered depends on a global name that the code changes.
    pub may_change_globals: bool,
    /// The id of whatever is being computed to be remembered, or 0.
    pub reader: u64,
    /// Of loops, and calls.
    pub passes: u64,
}

/// Stores a copy of a member, which may be borrowed from the loop itself. Each common kind has a
/// path of its own, on which it stays in the processor's registers.
macro_rules! store_member {
    ($quick:ident, $to:expr, $member:expr) => {
        match $member {
            Member::Small(n) => $quick.writable($to)?.set_small(n),
            Member::Boolean(truth) => $quick.writable($to)?.set_boolean(truth),
            Member::Other(Value::List(items)) => {
                let items = items.clone();
                $quick.writable($to)?.assign(Value::List(items));
            }
            Member::Other(Value::Scalar(Scalar::Rational(x))) => {
                let x = x.clone();
                $quick.writable($to)?.assign(Value::Scalar(Scalar::Rational(x)));
            }
            Member::Other(other) => {
                let other = other.clone();
                $quick.writable($to)?.assign(other);
            }
        }
    };
}

impl Quick<'_> {
    /// Runs from an address on. Returns that of the first instruction that it leaves undone, and the steps that it counted.
    #[inline(always)]
    pub fn run(self, code: &Code, start: usize) -> (usize, u64) {
        /// The slices are arguments of their own, so that the compiler knows that they do not overlap.
        #[inline(never)]
        fn apart(
            registers: &mut [Value],
            globals: &mut [Value],
            rest: (&[Slot], bool, u64),
            code: &Code,
            start: usize,
        ) -> (usize, u64) {
            let ((slots, may_change_globals, reader), mut address) = (rest, start);
            let (mut quick, instructions) =
                (Quick { registers, globals, slots, may_change_globals, reader, passes: 0 }, &code.quick[..]);
            while let Some(next) = quick.step(&instructions[address]) {
                address = next as usize;
            }
            (address, quick.passes)
        }
        apart(self.registers, self.globals, (self.slots, self.may_change_globals, self.reader), code, start)
    }

    /// Calls a function whose code is a leaf, if all goes quickly and the result is a word. It keeps its arguments as they are.
    #[inline(always)]
    fn call_leaf(&mut self, callee: Register, count: u32) -> Option<()> {
        let (result, frame) = self.registers[callee as usize..].split_first_mut()?;
        let Value::Function(function) = &*result else { return None };
        let code = function.leaf_for(count as usize)?;
        let is_told = code.globals.is_empty() || self.reader == 0 || code.told_as_leaf.get() == self.reader;
        let registers = frame.get_mut(..code.registers).filter(|_| is_told)?;
        let inner = Quick { registers: &mut *registers, globals: &mut *self.globals, passes: 0, ..*self };
        let Op::Return(value) = code.ops[inner.run(code, 0).0] else { return None };
        let word = match value {
            Operand::Small(n) => Member::Small(n.into()),
            Operand::Constant(place) => Member::of(&code.constants[place as usize]),
            _ => Member::of(&registers[value.as_register()? as usize]),
        };
        match word {
            Member::Small(n) => result.set_small(n),
            Member::Boolean(truth) => result.set_boolean(truth),
            Member::Other(_) => return None,
        }
        Value::release_all(registers);
        self.passes = self.passes.wrapping_add(1);
        Some(())
    }

    /// Returns where to go on, if it has done the instruction.
    #[inline(always)]
    fn step(&mut self, &Instruction { ref action, next }: &Instruction) -> Option<Address> {
        let jump_if = |is_taken: bool, to: &Address| {
            if is_taken {
                // This keeps it a jump, which the processor can predict.
                cold_path();
                return Some(*to);
            }
            Some(next)
        };
        match action {
            Action::Leave => return None,
            Action::Nothing => {}
            Action::Clear { first, count } => {
                Value::release_all(&mut self.registers[*first as usize..][..*count as usize])
            }
            Action::Callee(register, from) => self.callee(*register, *from)?,
            Action::Call { callee, count } => self.call_leaf(*callee, *count)?,
            Action::Guard(name) => (!self.slots[*name as usize].is_bound()).then_some(())?,
            Action::Shortcut { first, count, shortcut } => {
                let arguments = &mut self.registers[*first as usize..][..*count as usize];
                let result = shortcut(arguments)?;
                Value::release_all(arguments);
                if let Some(n) = result.as_small() { arguments[0].set_small(n) } else { arguments[0].assign(result) }
            }
            Action::Move(to, from) => {
                store_member!(self, *to, Member::of(self.bound(*from)?));
                self.release_unless(*from, *to);
            }

            Action::Number(to, number) => self.put(*to, self.number(number)?)?,
            Action::Add(to, operands) => self.arithmetic(*to, operands, i64::checked_add)?,
            Action::Subtract(to, operands) => self.arithmetic(*to, operands, i64::checked_sub)?,
            Action::Multiply(to, operands) => self.arithmetic(*to, operands, i64::checked_mul)?,
            Action::Divide(to, operands) => self.arithmetic(*to, operands, exact_quotient)?,
            Action::Modulo(to, operands) => self.arithmetic(*to, operands, remainder)?,
            Action::Quotient(to, operands) => self.arithmetic(*to, operands, floored_quotient)?,
            Action::Power(to, operands) => self.arithmetic(*to, operands, |a, b| a.checked_pow(b.try_into().ok()?))?,
            Action::ProductModulo(to, operands) => self.put(*to, self.product_modulo(operands)?)?,

            Action::Truth(to, truth) => self.writable(*to)?.set_boolean(*truth),
            Action::Relation(to, [a, b], outcomes) => {
                let holds = outcomes.include(self.number(a)?, self.number(b)?);
                self.writable(*to)?.set_boolean(holds);
            }
            Action::Test { value, when, to } => return jump_if(self.at(*value).as_boolean()? == *when, to),
            Action::Compare { sides: [a, b], outcomes, to } => {
                return jump_if(outcomes.include(self.number(a)?, self.number(b)?), to);
            }
            Action::CompareRemainder { operands, outcomes, to } => {
                let [a, m, other] = &**operands;
                return jump_if(
                    outcomes.include(remainder(self.number(a)?, self.number(m)?)?, self.number(other)?),
                    to,
                );
            }
            Action::CompareEntry { owner, key, other, outcomes, to } => {
                let Member::Small(entry) = entry(self.at(*owner), self.number(key)?)? else { return None };
                let is_taken = outcomes.include(entry, self.number(other)?);
                self.release(*owner);
                return jump_if(is_taken, to);
            }
            Action::TestEntry { owner, key, when, to } => {
                let Member::Boolean(truth) = entry(self.at(*owner), self.number(key)?)? else { return None };
                self.release(*owner);
                return jump_if(truth == *when, to);
            }
            Action::TestMember { member, collection, when, to } => {
                let has_it = has_member(self.at(*collection), self.number(member)?)?;
                self.release(*collection);
                return jump_if(has_it == *when, to);
            }

            Action::Entry(to, owner, key) => {
                store_member!(self, *to, entry(self.at(*owner), self.number(key)?)?);
                self.release_unless(*owner, *to);
            }
            Action::EntryInRow(to, owner, [row, column]) => {
                let Member::Other(row) = entry(self.at(*owner), self.number(row)?)? else { return None };
                store_member!(self, *to, entry(row, self.number(column)?)?);
                self.release_unless(*owner, *to);
            }
            Action::SetNumber(owner, key, value) => {
                let (place, n) = (self.place(key)?, self.number(value)?);
                self.list_to_change(*owner)?.set_small(place, n)?;
            }
            Action::SetTruth(owner, key, truth) => {
                let place = self.place(key)?;
                self.list_to_change(*owner)?.set_boolean(place, *truth)?;
            }
            Action::Set(owner, key, value) => match (self.place(key)?, Member::of(self.at(*value))) {
                (place, Member::Small(n)) => self.list_to_change(*owner)?.set_small(place, n)?,
                (place, Member::Boolean(truth)) => self.list_to_change(*owner)?.set_boolean(place, truth)?,
                _ => return None,
            },
            Action::SetInRow(owner, keys, value) => {
                let [row, column] = [self.small_in(*keys)?, self.small_in(*keys + 1)?].map(place_of);
                let new = self.bound(*value)?.copy();
                self.list_to_change(*owner)?.set_in_row(row, column, new)?;
                self.release(*value);
            }
            Action::PushNumber(list, item) => {
                let n = self.number(item)?;
                self.list_to_change(*list)?.push_small(n)?;
            }
            Action::PushTruth(list, truth) => self.list_to_change(*list)?.push_boolean(*truth)?,
            Action::Push(list, item) => match Member::of(self.at(*item)) {
                Member::Small(n) => self.list_to_change(*list)?.push_small(n)?,
                Member::Boolean(truth) => self.list_to_change(*list)?.push_boolean(truth)?,
                Member::Other(_) => return None,
            },
            Action::EditOne { edit, owner, member, done } => {
                return Some(if self.edit_one(*edit, *owner, member).is_some() { *done } else { next });
            }

            Action::StartRange(state) => {
                let (from, to) = (self.small_in(*state)?, self.small_in(*state + 1)?);
                (to < i64::MAX && to.saturating_sub(from) < STEPS.most as i64).then_some(())?;
            }
            Action::Next { state, variable, body } => {
                return Some(if self.advance(*state, *variable)? { *body } else { next });
            }
            Action::Again(passes) => {
                let count = self.small_in(*passes).filter(|&count| count < STEPS.most as i64)?;
                self.count_pass()?;
                self.registers[*passes as usize].set_small(count + 1);
            }
            Action::Finish(gathered) => self.registers[*gathered as usize].is_word().then_some(())?,
        }
        Some(next)
    }

    /// A global name that has no value seems to hold `none`.
    #[inline(always)]
    fn at(&self, location: Location) -> &Value {
        if location.is_global {
            &self.globals[location.index as usize]
        } else {
            &self.registers[location.index as usize]
        }
    }

    /// The value, unless it might be that of a name that has none.
    #[inline(always)]
    fn bound(&self, location: Location) -> Option<&Value> {
        Some(self.at(location)).filter(|value| !matches!(value, Value::None))
    }

    #[inline(always)]
    fn number(&self, number: &Number) -> Option<i64> {
        match number.at {
            Some(location) => self.at(location).as_small()?.checked_add(number.plus),
            None => Some(number.plus),
        }
    }

    #[inline(always)]
    fn place(&self, index: &Number) -> Option<usize> {
        self.number(index).map(place_of)
    }

    #[inline(always)]
    fn small_in(&self, register: Register) -> Option<i64> {
        self.registers[register as usize].as_small()
    }

    /// A global name only if it has a value, and nothing that is remembered can depend on that.
    #[inline(always)]
    fn writable(&mut self, Location { index, is_global, .. }: Location) -> Option<&mut Value> {
        if !is_global {
            return Some(&mut self.registers[index as usize]);
        }
        Some(&mut self.globals[index as usize]).filter(|value| self.may_change_globals && !matches!(value, Value::None))
    }

    #[inline(always)]
    fn put(&mut self, to: Location, n: i64) -> Option<()> {
        self.writable(to)?.set_small(n);
        Some(())
    }

    #[inline(always)]
    fn release(&mut self, read: Location) {
        if read.is_temporary {
            self.registers[read.index as usize].release();
        }
    }

    #[inline(always)]
    fn release_unless(&mut self, read: Location, written: Location) {
        if read.is_temporary && (written.is_global || written.index != read.index) {
            self.registers[read.index as usize].release();
        }
    }

    #[inline(always)]
    fn callee(&mut self, register: Register, from: Location) -> Option<()> {
        let Value::Function(function) = self.at(from) else { return None };
        let function = function.is_the_users().then(|| function.clone())?;
        self.registers[register as usize].assign(Value::Function(function));
        Some(())
    }

    #[inline(always)]
    fn arithmetic(
        &mut self,
        to: Location,
        [a, b]: &[Number; 2],
        operation: impl Fn(i64, i64) -> Option<i64>,
    ) -> Option<()> {
        self.put(to, operation(self.number(a)?, self.number(b)?)?)
    }

    #[inline(always)]
    fn product_modulo(&self, [a, b, c, m]: &[Number; 4]) -> Option<i64> {
        let (a, b, c, m) = (self.number(a)?, self.number(b)?, self.number(c)?, self.number(m)?);
        match a.checked_mul(b).and_then(|product| product.checked_add(c)) {
            Some(dividend) => remainder(dividend, m),
            None => (m > 0).then(|| (i128::from(a) * i128::from(b) + i128::from(c)).rem_euclid(m.into()) as i64),
        }
    }

    /// Copying a list that something else holds is no change that shows.
    #[inline(always)]
    fn list_to_change(&mut self, owner: Location) -> Option<&mut Items> {
        let Value::List(items) = self.writable(owner)? else { return None };
        if Rc::strong_count(items) > 1 {
            cold_path();
            Rc::make_mut(items);
        }
        Rc::get_mut(items)
    }

    #[inline(always)]
    fn edit_one(&mut self, edit: Edit, owner: Location, member: &Number) -> Option<()> {
        let value = match self.number(member) {
            Some(n)
                if matches!(edit, Edit::Append | Edit::Concat)
                    && self.list_to_change(owner).and_then(|list| list.push_small(n)).is_some() =>
            {
                return Some(());
            }
            Some(n) => Value::small(n),
            None => self.bound(member.at?)?.clone(),
        };
        edit.apply_to_one(self.writable(owner)?, value)?;
        member.at.into_iter().for_each(|location| self.release(location));
        Some(())
    }

    #[inline(always)]
    fn count_pass(&mut self) -> Option<()> {
        self.passes = self.passes.wrapping_add(1);
        interrupt::requested().is_none().then_some(())
    }

    /// Gives the variable of a loop over a range or a list its next value. Returns whether there was one.
    #[inline(always)]
    fn advance(&mut self, state: Register, variable: Location) -> Option<bool> {
        self.count_pass()?;
        let [Value::Scalar(Scalar::Small(place)), items] = &self.registers[state as usize..][..2] else { return None };
        let place = *place;
        match (items.as_small(), items) {
            (Some(last), _) if place > last => return Some(false),
            (Some(_), _) => self.put(variable, place)?,
            (None, Value::List(items) | Value::Set(items)) => {
                let Some(member) = items.member(place as usize) else { return Some(false) };
                store_member!(self, variable, member);
            }
            _ => return None,
        }
        self.registers[state as usize].set_small(place.wrapping_add(1));
        Some(true)
    }
}

impl Outcomes {
    #[inline(always)]
    fn include(self, a: i64, b: i64) -> bool {
        self.0 >> (u8::from(a >= b) + u8::from(a > b)) & 1 == 1
    }
}

/// From 0, for an index from 1. That of any other integer is past the end of every list.
#[inline(always)]
fn place_of(index: i64) -> usize {
    (index as usize).wrapping_sub(1)
}

/// Of a list or a table.
#[inline(always)]
fn entry(owner: &Value, key: i64) -> Option<Member<'_>> {
    match owner {
        Value::List(items) => items.member(place_of(key)),
        Value::Table(table) => table.get_small(key).map(Member::of),
        _ => None,
    }
}

/// Of a set or a table.
#[inline(always)]
fn has_member(collection: &Value, member: i64) -> Option<bool> {
    match collection {
        Value::Set(items) if items.summary.irregular == 0 => Some(items.has_form(&Value::small(member))),
        Value::Table(table) => table.has_small(member),
        _ => None,
    }
}

#[inline(always)]
fn remainder(a: i64, m: i64) -> Option<i64> {
    match m {
        ..=0 => None,
        _ if m & (m - 1) == 0 => Some(a & (m - 1)),
        _ => Some(a.rem_euclid(m)),
    }
}

#[inline(always)]
fn floored_quotient(a: i64, b: i64) -> Option<i64> {
    match b {
        ..=0 => None,
        2 => Some(a >> 1),
        _ => Some(a.div_euclid(b)),
    }
}

#[inline(always)]
fn exact_quotient(a: i64, b: i64) -> Option<i64> {
    floored_quotient(a, b).filter(|quotient| quotient.wrapping_mul(b) == a)
}

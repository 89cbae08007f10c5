//! The quick instruction for each address.

use super::{Action, Address, Instruction, Location, Number, Outcomes};
use crate::binders::Binder;
use crate::code::{Binary, Branch, Code, Op, Operand, Target};
use crate::syntax::Comparison;
use crate::value::Value;
use check::term::Relation;
use std::cmp::Ordering;

/// The labels in the instructions must be addresses already.
pub fn lowered(code: &Code) -> Vec<Instruction> {
    let at = |address| {
        // It is best to cover as many instructions as it can.
        let found = (0..=MOST_OFFSETS).rev().find_map(|offsets| Window::new(code, address, offsets)?.instruction());
        found.unwrap_or(Instruction { action: Action::Leave, next: 0 })
    };
    (0..code.ops.len()).map(at).collect()
}

/// Whether it has few instructions, and does nothing but compute and return a value by quick ones.
pub fn is_leaf(code: &Code) -> bool {
    const MOST_INSTRUCTIONS: usize = 40;
    let is_simple = |(op, quick): (&Op, &Instruction)| match quick.action {
        Action::Leave => matches!(op, Op::Return(_)),
        Action::Call { .. } | Action::Next { .. } | Action::Again(_) => false,
        _ => true,
    };
    code.ops.len() <= MOST_INSTRUCTIONS && code.ops.iter().zip(&code.quick).all(is_simple)
}

/// So many instructions such as `t = n + 1` may be folded into the one that reads their results.
const MOST_OFFSETS: usize = 2;

/// Reads instructions from some address on.
struct Window<'a> {
    code: &'a Code,
    /// The first that has not been read.
    address: usize,
    /// The temporary registers that are never written, with the numbers that they would hold.
    offsets: Vec<(Target, Number)>,
}

impl Outcomes {
    fn of(relation: Relation, when: bool) -> Self {
        let orders = [Ordering::Less, Ordering::Equal, Ordering::Greater].into_iter().zip([1, 2, 4]);
        Self(orders.filter(|(order, _)| relation.accepts(*order) == when).map(|(_, bit)| bit).sum())
    }
}

impl From<Target> for Location {
    fn from(target: Target) -> Self {
        let (Target::Register(index) | Target::Global(index)) = target;
        Self { index, is_global: matches!(target, Target::Global(_)), is_temporary: false }
    }
}

fn constant(plus: i64) -> Number {
    Number { at: None, plus }
}

/// Whether the operand is the temporary result that went to the target.
fn is_result(operand: Operand, of: Target) -> bool {
    operand.as_temporary().map(Target::Register) == Some(of)
}

impl<'a> Window<'a> {
    fn new(code: &'a Code, address: usize, offsets: usize) -> Option<Self> {
        let mut window = Self { code, address, offsets: Vec::new() };
        for _ in 0..offsets {
            window.read_offset()?;
        }
        Some(window)
    }

    fn peek(&self, ahead: usize) -> Option<&'a Op> {
        self.code.ops.get(self.address + ahead)
    }

    /// Past any jumps.
    fn target(&self, mut address: Address) -> Address {
        // Every jump goes forward.
        while let Some(Op::Jump(to)) = self.code.ops.get(address as usize) {
            address = *to;
        }
        address
    }

    fn location(&self, operand: Operand) -> Option<Location> {
        let target = match operand {
            Operand::Global(name) => Target::Global(name),
            _ => Target::Register(operand.as_register()?),
        };
        let is_written = self.offsets.iter().all(|(unwritten, _)| *unwritten != target);
        is_written.then(|| Location { is_temporary: operand.as_temporary().is_some(), ..target.into() })
    }

    fn constant(&self, operand: Operand) -> Option<&'a Value> {
        if let Operand::Constant(place) = operand { self.code.constants.get(place as usize) } else { None }
    }

    fn integer(&self, operand: Operand) -> Option<i64> {
        if let Operand::Small(n) = operand { Some(n.into()) } else { self.constant(operand)?.as_small() }
    }

    fn truth(&self, operand: Operand) -> Option<bool> {
        self.constant(operand)?.as_boolean()
    }

    fn number(&mut self, operand: Operand) -> Option<Number> {
        match self.offsets.iter().position(|(unwritten, _)| is_result(operand, *unwritten)) {
            Some(place) => Some(self.offsets.remove(place).1),
            None => self
                .integer(operand)
                .map(constant)
                .or_else(|| Some(Number { at: Some(self.location(operand)?), plus: 0 })),
        }
    }

    /// Whether it can only be a number.
    fn is_number(&self, operand: Operand) -> bool {
        self.location(operand).is_none() && self.truth(operand).is_none()
    }

    fn numbers(&mut self, operands: &Binary) -> Option<[Number; 2]> {
        Some([self.number(operands.left)?, self.number(operands.right)?])
    }

    /// Reads the addition or subtraction of a constant.
    fn read_offset(&mut self) -> Option<()> {
        let (to, of, plus) = match self.peek(0)? {
            Op::Add(Binary { to, left, right }) => (*to, *left, self.integer(*right)?),
            Op::Subtract(Binary { to, left, right }) => (*to, *left, self.integer(*right)?.checked_neg()?),
            _ => return None,
        };
        // If the whole sum is a machine integer, it does not matter that a part of it is none.
        let number = self.number(of)?;
        let number = Number { plus: number.plus.checked_add(plus)?, ..number };
        self.offsets.iter().all(|(unwritten, _)| *unwritten != to).then(|| self.offsets.push((to, number)))?;
        self.address += 1;
        Some(())
    }

    /// Fails if the result of an offset is left over, since that would have to be written.
    fn instruction(mut self) -> Option<Instruction> {
        let op = self.peek(0)?;
        self.address += 1;
        let action = self.action(op)?;
        self.offsets.is_empty().then(|| Instruction { action, next: self.target(self.address as Address) })
    }

    fn action(&mut self, op: &Op) -> Option<Action> {
        let register = |register: &u32| Location::from(Target::Register(*register));
        Some(match op {
            Op::Move { to, from } if let Some(truth) = self.truth(*from) => Action::Truth((*to).into(), truth),
            Op::Move { to, from } if self.is_number(*from) => Action::Number((*to).into(), self.number(*from)?),
            Op::Move { to, from } => Action::Move((*to).into(), self.location(*from)?),
            Op::Clear { first, count } => Action::Clear { first: *first, count: *count },
            Op::Jump(to) => {
                self.address = *to as usize;
                Action::Nothing
            }

            Op::Add(operands) => Action::Add(operands.to.into(), self.numbers(operands)?),
            Op::Subtract(operands) => Action::Subtract(operands.to.into(), self.numbers(operands)?),
            Op::Multiply(operands) => Action::Multiply(operands.to.into(), self.numbers(operands)?),
            Op::Divide(operands) => Action::Divide(operands.to.into(), self.numbers(operands)?),
            Op::Modulo(operands) => self.modulo(operands)?,
            Op::Quotient(operands) => Action::Quotient(operands.to.into(), self.numbers(operands)?),
            Op::Power(operands) => Action::Power(operands.to.into(), self.numbers(operands)?),
            Op::Negative { to, of } => Action::Subtract((*to).into(), [constant(0), self.number(*of)?]),
            Op::ProductModulo { to, operands } => {
                let ([a, b, m], c) = **operands;
                let c = c.map_or(Some(constant(0)), |c| self.number(c))?;
                Action::ProductModulo((*to).into(), Box::new([self.number(a)?, self.number(b)?, c, self.number(m)?]))
            }
            Op::Gather { gathered, binder, item } => {
                let operands = [Number { at: Some(register(gathered)), plus: 0 }, self.number(*item)?];
                (if *binder == Binder::Sum { Action::Add } else { Action::Multiply })(register(gathered), operands)
            }

            Op::Compare(Comparison::Relation(relation), operands) => {
                Action::Relation(operands.to.into(), self.numbers(operands)?, Outcomes::of(*relation, true))
            }
            Op::Test { value, branch } if let Some(truth) = self.truth(*value) => {
                self.address = if truth == branch.when { branch.to as usize } else { self.address };
                Action::Nothing
            }
            Op::Test { value, branch: Branch { when, to, .. } } => {
                Action::Test { value: self.location(*value)?, when: *when, to: self.target(*to) }
            }
            Op::TestRelation { relation, left, right, branch: Branch { when, to, .. } } => {
                let sides = [self.number(*left)?, self.number(*right)?];
                Action::Compare { sides, outcomes: Outcomes::of(*relation, *when), to: self.target(*to) }
            }
            Op::TestMember { member, collection, branch: Branch { when, to, .. } } => {
                let (member, collection) = (self.number(*member)?, self.location(*collection)?);
                Action::TestMember { member, collection, when: *when, to: self.target(*to) }
            }

            Op::Index(operands) => self.index(operands)?,
            Op::SetIndex { owner, key, value } => match ((*owner).into(), self.number(*key)?) {
                (owner, key) if let Some(truth) = self.truth(*value) => Action::SetTruth(owner, key, truth),
                (owner, key) if self.is_number(*value) => Action::SetNumber(owner, key, self.number(*value)?),
                (owner, key) => Action::Set(owner, key, self.location(*value)?),
            },
            Op::SetEntry { entry, value } if entry.written.len() == 2 => {
                Action::SetInRow(entry.owner.into(), entry.keys, self.location(*value)?)
            }
            Op::Push { list, item, .. } if let Some(truth) = self.truth(*item) => {
                Action::PushTruth(register(list), truth)
            }
            Op::Push { list, item, .. } if self.is_number(*item) => {
                Action::PushNumber(register(list), self.number(*item)?)
            }
            Op::Push { list, item, .. } => Action::Push(register(list), self.location(*item)?),
            // If it does not jump, the instructions after it read the member.
            Op::EditOne { edit, owner, member, done } if self.offsets.is_empty() => Action::EditOne {
                edit: *edit,
                owner: (*owner).into(),
                member: self.number(*member)?,
                done: self.target(*done),
            },

            Op::StartRange { state, .. } => Action::StartRange(*state),
            Op::Next { state, variable, body } => {
                Action::Next { state: *state, variable: (*variable).into(), body: self.target(*body) }
            }
            Op::Again { passes, start } => {
                self.address = *start as usize;
                Action::Again(*passes)
            }
            Op::Finish { gathered } => Action::Finish(*gathered),
            Op::Callee { from, call } => Action::Callee(call.result, self.location(*from)?),
            Op::Call { callee, count } => Action::Call { callee: *callee, count: *count },
            Op::Guard { name, .. } => Action::Guard(*name),
            Op::Builtin(call) => Action::Shortcut {
                first: call.call.result,
                count: call.call.arguments.len() as u32,
                shortcut: call.shortcut?,
            },
            _ => return None,
        })
    }

    /// Reads a jump that compares the result of the last instruction with something else, which it returns first.
    fn read_comparison_of(&mut self, result: Target) -> Option<(Number, Outcomes, Address)> {
        let Op::TestRelation { relation, left, right, branch } = self.peek(0).filter(|_| self.offsets.is_empty())?
        else {
            return None;
        };
        let other = is_result(*left, result).then(|| self.number(*right))??;
        self.address += 1;
        Some((other, Outcomes::of(*relation, branch.when), self.target(branch.to)))
    }

    fn modulo(&mut self, operands: &Binary) -> Option<Action> {
        let [a, m] = self.numbers(operands)?;
        Some(match self.read_comparison_of(operands.to) {
            Some((other, outcomes, to)) => Action::CompareRemainder { operands: Box::new([a, m, other]), outcomes, to },
            None => Action::Modulo(operands.to.into(), [a, m]),
        })
    }

    fn index(&mut self, &Binary { to: result, left, right }: &Binary) -> Option<Action> {
        let (owner, key) = (self.location(left)?, self.number(right)?);
        if !self.offsets.is_empty() {
            return None;
        }
        if let Some((other, outcomes, to)) = self.read_comparison_of(result) {
            return Some(Action::CompareEntry { owner, key, other, outcomes, to });
        }
        if let Some(Op::Test { value, branch }) = self.peek(0)
            && is_result(*value, result)
        {
            self.address += 1;
            return Some(Action::TestEntry { owner, key, when: branch.when, to: self.target(branch.to) });
        }
        let in_row = |offsets| {
            let mut rest = Self::new(self.code, self.address, offsets)?;
            let Op::Index(second) = rest.peek(0)? else { return None };
            let column = is_result(second.left, result).then(|| rest.number(second.right))??;
            rest.offsets
                .is_empty()
                .then_some((Action::EntryInRow(second.to.into(), owner, [key, column]), rest.address + 1))
        };
        let (action, address) =
            (0..=1).find_map(in_row).unwrap_or((Action::Entry(result.into(), owner, key), self.address));
        self.address = address;
        Some(action)
    }
}

//! Arithmetic, comparisons and collections on any values.

use super::STEPS_OF_A_BUILTIN;
use super::registers::Here;
use crate::Interpreter;
use crate::code::{Binary, Branch, Op, Operand, Spans, Target};
use crate::entry::{entry, field};
use crate::error::{Error, Result};
use crate::evaluate::{negative, operate};
use crate::function::Body;
use crate::source::Span;
use crate::stream::Stream;
use crate::syntax::{Comparison, Operator};
use crate::truth::Truth;
use crate::value::{Items, Value};
use crate::{infinity, matrix};
use algebra::exact::limits::VALUE_NESTING;
use algebra::symbolic::Scalar;
use check::term::Function;

/// An operation on so many words of numbers counts for one step.
const WORDS_A_STEP: u64 = 16;

impl Interpreter {
    /// A number or a formula, with any complaint pointing at where it stands.
    pub(super) fn take_scalar(&mut self, here: Here, operand: Operand, span: Span) -> Result<Scalar> {
        self.take(here, operand).scalar().map_err(|error| error.at(span))
    }

    #[inline]
    fn count_steps_for(&mut self, value: &Value) {
        self.machine.steps += match value {
            Value::Scalar(Scalar::Small(_) | Scalar::Rational(_)) | Value::List(_) | Value::Set(_) | Value::Text(_) => {
                1 + value.words() / WORDS_A_STEP
            }
            _ => STEPS_OF_A_BUILTIN,
        };
    }

    #[inline(never)]
    pub(super) fn operate(
        &mut self,
        here: Here,
        operator: Operator,
        &Binary { to, left, right }: &Binary,
    ) -> Result<()> {
        let result = match (self.peek(here, left), self.peek(here, right)) {
            // Long numbers are read where they are.
            (Some(a @ Value::Scalar(Scalar::Rational(_))), Some(b @ Value::Scalar(Scalar::Rational(_)))) => {
                let (result, words) = (operate(a, operator, b)?, a.words().max(b.words()));
                self.machine.steps += 1 + words / WORDS_A_STEP;
                [left, right].into_iter().for_each(|operand| self.release(here, operand));
                result
            }
            _ => {
                let (left, right) = (self.take(here, left), self.take(here, right));
                self.operate_on(&left, operator, &right)?
            }
        };
        self.put(here, to, result);
        Ok(())
    }

    #[inline]
    fn operate_on(&mut self, left: &Value, operator: Operator, right: &Value) -> Result<Value> {
        if operator == Operator::Over {
            self.note_divisor(right);
        }
        self.count_steps_for(if left.is_word() { right } else { left });
        operate(left, operator, right)
    }

    #[inline(never)]
    pub(super) fn product_modulo(
        &mut self,
        here: Here,
        address: usize,
        to: Target,
        (operands, c): &([Operand; 3], Option<Operand>),
    ) -> Result<()> {
        let ([a, b, m], c) = (operands.map(|operand| self.take(here, operand)), c.map(|c| self.take(here, c)));
        let product =
            self.operate_on(&a, Operator::Times, &b).map_err(|error| error.at(here.code.spans[address].left))?;
        let dividend = match c {
            Some(c) => self
                .operate_on(&product, Operator::Plus, &c)
                .map_err(|error| error.at(here.code.spans[address].right))?,
            None => product,
        };
        let remainder = self.operate_on(&dividend, Operator::Mod, &m)?;
        self.put(here, to, remainder);
        Ok(())
    }

    #[inline(never)]
    pub(super) fn power(&mut self, here: Here, address: usize, &Binary { to, left, right }: &Binary) -> Result<()> {
        let spans = here.code.spans[address];
        let (base, exponent) = (self.take(here, left), self.take_scalar(here, right, spans.right));
        let power = if matrix::is_matrix(&base) {
            matrix::power(&base, &exponent?)?
        } else if let Some(own) = base.operators().zip(exponent.as_ref().ok()).and_then(|(own, e)| own.power(&base, e))
        {
            own?
        } else {
            let (number, exponent) = (base.scalar().map_err(|error| error.at(spans.left))?, exponent?);
            if matches!(exponent, Scalar::Small(..0)) {
                self.note_divisor(&base);
            }
            self.scalar_power(&number, &exponent)?.into()
        };
        self.count_steps_for(&power);
        self.put(here, to, power);
        Ok(())
    }

    #[inline(never)]
    pub(super) fn quotient(&mut self, here: Here, address: usize, &Binary { to, left, right }: &Binary) -> Result<()> {
        let (left, right) = (self.take(here, left), self.take(here, right));
        self.count_steps_for(&left);
        let quotient = match (&left, &right) {
            (Value::Scalar(a), Value::Scalar(b)) if let Some(quotient) = a.integer_quotient(b) => quotient,
            _ => {
                let fraction = self.operate_on(&left, Operator::Over, &right).and_then(|fraction| fraction.scalar());
                fraction.map_err(|error| error.at(here.code.spans[address].left))?.image(Function::Floor)?
            }
        };
        self.put(here, to, quotient.into());
        Ok(())
    }

    #[inline(never)]
    pub(super) fn index(&mut self, here: Here, address: usize, &Binary { to, left, right }: &Binary) -> Result<()> {
        let (owner, key) = (self.take(here, left), self.take(here, right));
        match owner {
            Value::Table(_) => self.require_free_of_indices("a table", std::slice::from_ref(&key))?,
            Value::Object(_) => self.machine.count_builtin(),
            _ => {}
        }
        self.count_steps_for(&key);
        let found = entry(&owner, &key, here.code.spans[address].right)?;
        self.put(here, to, found);
        Ok(())
    }

    fn collect(&mut self, here: Here, first: u32, count: usize, is_set: bool) -> Result<Value> {
        let items = Items::of(self.take_all(here, first, count))?;
        self.machine.steps += 1 + count as u64 / WORDS_A_STEP;
        if !is_set {
            return Ok(items.into_list());
        }
        self.require_free_of_indices("a set", &items)?;
        items.into_set()
    }

    /// The result of an instruction that only computes one, and where it goes.
    pub(super) fn operation(&mut self, here: Here, address: usize) -> Result<(Target, Value)> {
        let spans = here.code.spans[address];
        let at_left = |error: Error| error.at(spans.left);
        Ok(match &here.code.ops[address] {
            Op::Move { to, from } => (*to, self.take(here, *from)),
            Op::Collect { to, first, count, is_set } => (*to, self.collect(here, *first, *count as usize, *is_set)?),
            Op::Infinity { to, name, is_negated } => match (self.globals.get(*name as usize), is_negated) {
                (Some(value), true) => (*to, negative(value, spans.left)?),
                (None, true) => (*to, Value::object(infinity::NegativeInfinity)),
                (value, false) => (*to, value.cloned().map_or_else(infinity::misplaced, Ok)?),
            },
            Op::Negative { to, of } => {
                let value = self.take(here, *of);
                self.count_steps_for(&value);
                (*to, negative(&value, spans.left)?)
            }
            Op::Postfix { to, function, of } => {
                self.machine.count_builtin();
                (*to, self.take_scalar(here, *of, spans.left)?.image(*function)?.into())
            }
            Op::Not { to, of } => {
                let value = self.take(here, *of);
                (*to, self.negation(value).map_err(at_left)?)
            }
            Op::Iff(Binary { to, left, right }) => {
                let (left, right) = (self.take(here, *left), self.take(here, *right));
                let a = self.generic_truth_of(&left).map_err(at_left)?;
                let b = self.generic_truth_of(&right).map_err(|error| error.at(spans.right))?;
                (*to, Truth { holds: a.holds == b.holds, generic: a.generic.or(b.generic) }.into())
            }
            Op::Compare(comparison, Binary { to, left, right }) => {
                (*to, self.comparison(here, *comparison, [*left, *right], spans)?.into())
            }
            Op::InRange { to, first } => {
                let [member, from, upper] = [0, 1, 2].map(|place| self.take(here, Operand::Temporary(first + place)));
                (*to, self.is_in_range(&member, [(&from, spans.left), (&upper, spans.right)])?.into())
            }
            Op::Congruence { to, first, spans } => {
                let scalar =
                    |(register, span): (u32, &Span)| self.take_scalar(here, Operand::Temporary(register), *span);
                let all = (*first..).zip(spans.iter()).map(scalar).collect::<Result<Vec<_>>>()?;
                self.machine.steps += 1;
                (*to, crate::compare::are_congruent(&all[..all.len() - 1], &all[all.len() - 1])?.into())
            }
            Op::Range { ends: Binary { to, left, right }, is_consumed } => {
                let (from, upper) =
                    (self.take_scalar(here, *left, spans.left)?, self.take_scalar(here, *right, spans.right)?);
                let stream = Stream::range(&from, &upper)?;
                let range = if *is_consumed { stream } else { Stream::written_out(stream)? };
                self.count_steps_for(&range);
                (*to, range)
            }
            Op::Field { to, owner, name } => {
                let owner = self.take(here, *owner);
                self.machine.steps += if let Value::Object(_) = owner { STEPS_OF_A_BUILTIN } else { 0 };
                (*to, field(&owner, name)?)
            }
            Op::Lambda { to, lambda } => {
                // A function is equal only to itself, and a ruleset made from it keeps a table. So it is worth remembering.
                self.machine.count_builtin();
                let env = self.env_of(here, &lambda.1);
                (*to, self.function(VALUE_NESTING.admit(env.depth() + 1)? as u64, Body::Lambda(lambda.0.clone(), env)))
            }
            _ => unreachable!("the others are run where they are met"),
        })
    }

    fn comparison(
        &mut self,
        here: Here,
        comparison: Comparison,
        operands: [Operand; 2],
        spans: Spans,
    ) -> Result<Truth> {
        let [left, right] = operands.map(|operand| self.take(here, operand));
        if !left.is_word() {
            self.count_steps_for(&left);
        }
        match comparison {
            Comparison::Relation(relation) => {
                self.related(&left, relation, &right).map_err(|error| error.at(spans.left))
            }
            Comparison::In => {
                if let Value::List(_) | Value::Object(_) = right {
                    self.count_steps_for(&right);
                }
                self.is_member(&left, &right).map_err(|error| error.at(spans.right))
            }
        }
    }

    /// These two return the address of the next instruction.
    #[inline(never)]
    pub(super) fn test(&mut self, here: Here, address: usize, operand: Operand, branch: &Branch) -> Result<usize> {
        if let Some(register) = operand.as_temporary() {
            self.finish(here.base + register as usize)?;
        }
        let value = self.take(here, operand);
        self.branch_on(here, address, value, branch)
    }

    #[inline(never)]
    pub(super) fn test_comparison(
        &mut self,
        here: Here,
        address: usize,
        comparison: Comparison,
        operands: [Operand; 2],
        branch: &Branch,
    ) -> Result<usize> {
        let truth = self.comparison(here, comparison, operands, here.code.spans[address])?;
        self.branch_on(here, address, truth.into(), branch)
    }

    #[inline]
    fn branch_on(&mut self, here: Here, address: usize, value: Value, branch: &Branch) -> Result<usize> {
        let holds = match value.as_boolean() {
            Some(holds) => holds,
            None => {
                let Spans { whole, left, .. } = here.code.spans[address];
                if let Some(part) = here.code.parts.get(branch.part as usize) {
                    let value =
                        if part.is_negated { self.negation(value).map_err(|error| error.at(left))? } else { value };
                    let goes_on = self.gather_part(here, part, &value).map_err(|error| error.at(whole))?;
                    return Ok(if goes_on { address + 1 } else { here.code.address(part.finish) });
                }
                self.generic_truth_of(&value).map_err(|error| error.at(left))?.certain()?
            }
        };
        Ok(if holds == branch.when { branch.to as usize } else { address + 1 })
    }
}

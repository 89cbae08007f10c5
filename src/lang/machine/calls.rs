//! Entering and leaving functions, and calling builtins.
//!
//! A caller puts the callee in a register and the arguments after it. The frame of the call starts at the arguments, and
//! its result takes the place of the callee.

use super::depth::{BYTES_OF_A_CALL_FROM_RUST, BYTES_OF_A_SEARCH};
use super::registers::Here;
use crate::Interpreter;
use crate::case::{self, Case};
use crate::code::{BuiltinCall, Call, Closure, Code, NameId, Operand};
use crate::error::{Result, fail};
use crate::function::{Body, Function};
use crate::memo::Dependent;
use crate::primitive::{Primitive, Site};
use crate::syntax::Lambda;
use crate::value::Value;
use algebra::exact::{budget, stack};
use std::rc::Rc;

/// Trying so many cases counts for one step.
const CASES_A_STEP: usize = 4;

/// A call that is under way.
pub struct Frame {
    /// The code to return to, with its first register and its next instruction. There is none if Rust code called.
    caller: Option<Rc<Code>>,
    base: u32,
    next: u32,
    /// The session's counts when it began.
    steps: u64,
    effects: u64,
    /// How many they are, if the result may be remembered.
    arguments: Option<u32>,
}

impl Frame {
    #[inline(always)]
    pub fn return_to(&mut self, caller: Rc<Code>, base: usize, next: usize) {
        (self.caller, self.base, self.next) = (Some(caller), base as u32, next as u32);
    }
}

/// Calls from Rust.
impl Interpreter {
    #[inline]
    pub fn call(&mut self, callee: &Value, arguments: impl IntoIterator<Item = Value>) -> Result<Value> {
        self.call_with(callee, &mut arguments.into_iter(), true)
    }

    /// A call whose result is not worth remembering, because the caller keeps what it needs of it.
    #[inline]
    pub fn call_once(&mut self, callee: &Value, arguments: impl IntoIterator<Item = Value>) -> Result<Value> {
        self.call_with(callee, &mut arguments.into_iter(), false)
    }

    fn call_with(
        &mut self,
        callee: &Value,
        arguments: &mut dyn Iterator<Item = Value>,
        may_remember: bool,
    ) -> Result<Value> {
        let first = self.machine.top;
        self.stack_up(callee.clone());
        arguments.for_each(|argument| self.stack_up(argument));
        let count = self.machine.top - first - 1;
        self.run_call(first, count + 1, &mut |this| this.enter(first, count, may_remember))
    }

    /// Runs a search that fills a table of a subject's own. The dependent turns stale when a name that was read changes.
    pub fn depending<T>(&mut self, dependent: &Rc<Dependent>, search: impl FnOnce(&mut Self) -> T) -> T {
        self.memo.enter(dependent);
        self.machine.depth.outside_registers += BYTES_OF_A_SEARCH;
        let result = search(self);
        self.machine.depth.outside_registers -= BYTES_OF_A_SEARCH;
        self.memo.leave();
        self.memo.list(dependent);
        result
    }

    /// Runs code that has no parameters.
    pub(crate) fn run(&mut self, closure: &Closure) -> Result<Value> {
        let first = self.machine.top;
        self.stack_up(Value::None);
        self.run_call(first, 1, &mut |this| {
            this.open_frame(closure, first + 1, first + 1, None)?;
            Ok(Some(closure.code.clone()))
        })
    }

    #[inline]
    fn stack_up(&mut self, value: Value) {
        match self.machine.stack.get_mut(self.machine.top) {
            Some(register) => register.assign(value),
            None => self.machine.stack.push(value),
        }
        self.machine.top += 1;
    }

    /// Enters a call and runs it. The registers from `first` on, of which some are filled, are free again afterwards.
    fn run_call(
        &mut self,
        first: usize,
        filled: usize,
        enter: &mut dyn FnMut(&mut Self) -> Result<Option<Rc<Code>>>,
    ) -> Result<Value> {
        self.machine.depth.outside_registers += BYTES_OF_A_CALL_FROM_RUST;
        let ended = stack::with_room(|| enter(self)?.map_or(Ok(()), |code| self.finish_call(code, first + 1)));
        let result = std::mem::take(&mut self.machine.stack[first]);
        self.machine.depth.outside_registers -= BYTES_OF_A_CALL_FROM_RUST;
        self.clear(first, filled);
        self.machine.top = first;
        if first == 0 {
            self.machine.release_memory();
        }
        ended?.map(|()| result)
    }
}

impl Interpreter {
    /// Begins the call of what a register holds on the so many after it, and returns the code that is still to run. There
    /// is none if the result was remembered, or the callee is not written in the language.
    #[inline(always)]
    pub(super) fn enter(&mut self, callee: usize, count: usize, may_remember: bool) -> Result<Option<Rc<Code>>> {
        let function = match &self.machine.stack[callee] {
            Value::Function(function) if !matches!(function.body, Body::Builtin(_)) => function.clone(),
            _ => {
                self.machine.stack[callee] = self.call_without_code(callee, count)?;
                return Ok(None);
            }
        };
        self.machine.steps += 1;
        let (base, memory) = (callee + 1, function.memory.as_ref().filter(|_| may_remember));
        let arguments = &self.machine.stack[base..base + count];
        if let Some(memory) = memory.filter(|memory| memory.is_worth_asking())
            && let Some(known) = self.memo.look_up(memory, arguments)
        {
            self.clear(base, count);
            self.machine.stack[callee].assign(known);
            return Ok(None);
        }

        let mut filled = base + count;
        let (closure, tried) = match &function.body {
            Body::Cases(name, cases) => {
                let place = case::select(name, cases, arguments)?;
                let case = &cases[place];
                if case.is_local || !case.patterns.is_empty() {
                    filled = self.complete_inputs(&function, case, base)?;
                }
                (case.closure.get().unwrap_or_else(|| self.compile_case(&function, case)), place)
            }
            Body::Lambda(lambda, _) if lambda.parameters.len() != count => return wrong_count(lambda, count),
            _ => (function.closure.get().unwrap_or_else(|| self.compile_lambda(&function)), 0),
        };
        self.open_frame(closure, base, filled, memory.map(|memory| (memory, count as u32)))?;
        self.machine.steps += (tried / CASES_A_STEP) as u64;
        Ok(Some(closure.code.clone()))
    }

    /// A case with patterns has a second register for each parameter. A local function has one for itself.
    #[cold]
    fn compile_case<'a>(&self, function: &Function, case: &'a Case) -> &'a Closure {
        let id = |name: &crate::syntax::Name| name.id as NameId;
        let mut inputs = vec![None; case.patterns.len()];
        inputs.extend(case.parameters.iter().map(|parameter| parameter.name().map(id)));
        if let (Body::Cases(name, _), true) = (&function.body, case.is_local) {
            inputs.push(Some(id(name)).filter(|name| !inputs.contains(&Some(*name))));
        }
        case.closure.get_or_init(|| self.closure(&case.body, inputs, &case.env))
    }

    /// Fills those further registers, and returns the first after them.
    #[inline(never)]
    fn complete_inputs(&mut self, function: &Rc<Function>, case: &Case, base: usize) -> Result<usize> {
        let (count, top) =
            (case.parameters.len(), std::mem::replace(&mut self.machine.top, base + case.parameters.len()));
        let given = (0..case.patterns.len()).try_for_each(|place| {
            let given = case.given(place, &self.machine.stack[base + place])?.unwrap_or_default().into_owned();
            self.stack_up(given);
            Ok(())
        });
        if case.is_local {
            self.stack_up(Value::Function(function.clone()));
        }
        self.machine.top = top;
        given.map(|()| base + count + case.patterns.len() + usize::from(case.is_local))
    }

    #[inline(never)]
    fn compile_lambda<'a>(&self, function: &'a Function) -> &'a Closure {
        let Body::Lambda(lambda, env) = &function.body else { unreachable!("it has code and no cases") };
        let parameters = lambda.parameters.iter().map(|name| Some(name.id as NameId)).collect();
        function.closure.get_or_init(|| self.closure(&lambda.body, parameters, env))
    }

    /// The registers from `base` to `filled` hold the parameters.
    #[inline(always)]
    fn open_frame(
        &mut self,
        Closure { code, captured }: &Closure,
        base: usize,
        filled: usize,
        memory: Option<(&Rc<Dependent>, u32)>,
    ) -> Result<()> {
        budget::poll()?;
        let machine = &mut self.machine;
        if machine.depth.is_due(machine.frames.len()) {
            machine.measure(filled)?;
        }
        machine.top = base + code.registers;
        if machine.stack.len() < machine.top {
            machine.grow();
        }
        for (register, value) in machine.stack[filled..].iter_mut().zip(captured) {
            register.assign(value.copy());
        }
        let (steps, arguments) = (machine.steps, memory.map(|(_, count)| count));
        machine.frames.push(Frame { caller: None, base: 0, next: 0, steps, effects: self.effects, arguments });
        if code.is_leaf && code.told_as_leaf.replace(self.memo.reader_id()) != self.memo.reader_id() {
            self.note_reading(&code.globals);
        }
        if let Some((memory, _)) = memory {
            self.memo.enter(memory);
        }
        if code.told.get() != self.memo.reader_id() {
            self.tell_reader(code);
        }
        Ok(())
    }

    #[inline(never)]
    fn tell_reader(&self, code: &Code) {
        if self.memo.reader_id() != 0 {
            self.note_reading(&code.globals);
            code.told.set(self.memo.reader_id());
        }
    }

    /// Ends the innermost call, which has no result if it has failed. Returns where its caller goes on.
    #[inline(always)]
    pub(super) fn leave(&mut self, code: &Code, base: usize, has_result: bool) -> Option<(Rc<Code>, usize, usize)> {
        let machine = &mut self.machine;
        let frame = machine.frames.pop().expect("a call is under way");
        if let Some(count) = frame.arguments {
            let memory = self.memo.leave();
            if has_result && memory.is_worth(machine.steps - frame.steps) && frame.effects == self.effects {
                self.memo.remember(&memory, &machine.stack[base..base + count as usize], &machine.stack[base - 1]);
                machine.steps = frame.steps;
            }
        }
        machine.depth.note_return(machine.frames.len());
        self.clear(base, code.registers);
        let caller = frame.caller?;
        self.machine.top = frame.base as usize + caller.registers;
        Some((caller, frame.base as usize, frame.next as usize))
    }

    #[inline]
    fn run_builtin(
        &mut self,
        builtin: &dyn Primitive,
        arguments: &mut Vec<Value>,
        site: Option<&Site>,
    ) -> Result<Value> {
        let held = self.machine.depth.held_for(arguments);
        self.machine.depth.outside_registers += held;
        let result = builtin.call(self, arguments, site);
        self.machine.depth.outside_registers -= held;
        result
    }

    #[inline(never)]
    fn call_without_code(&mut self, callee: usize, count: usize) -> Result<Value> {
        self.machine.count_builtin();
        let mut arguments = Vec::from_iter(self.machine.stack[callee + 1..][..count].iter_mut().map(std::mem::take));
        match std::mem::take(&mut self.machine.stack[callee]) {
            Value::Function(function) if let Body::Builtin(builtin) = function.body => {
                self.run_builtin(builtin, &mut arguments, None)
            }
            Value::Object(object) if let Some(value) = object.call(&arguments)? => Ok(value),
            other => {
                let function = self.library_function(&other).map_or_else(|| self.uncallable(&other), Ok)?;
                self.call(&function, arguments)
            }
        }
    }

    #[inline(never)]
    pub(super) fn call_builtin(&mut self, here: Here, BuiltinCall { call, builtin, .. }: &BuiltinCall) -> Result<()> {
        let (first, count) = (here.base + call.result as usize, call.arguments.len());
        let mut values = std::mem::take(&mut self.machine.spare_values);
        values.extend(self.machine.stack[first..first + count].iter_mut().map(std::mem::take));
        self.machine.count_builtin();
        let result = self.run_builtin(*builtin, &mut values, Some(&call.site));
        values.clear();
        self.machine.spare_values = values;
        self.machine.stack[first].assign(result?);
        Ok(())
    }

    /// These three return the address of the next instruction. This one is for a callee that is not plainly the user's.
    #[inline(never)]
    pub(super) fn find_callee(&mut self, here: Here, address: usize, from: Operand, call: &Call) -> Result<usize> {
        let callee = match call.callee.as_name() {
            Some(name) => self.callable(name, self.peek(here, from)).map_err(|error| error.at(call.callee.span))?,
            None => self.take(here, from),
        };
        if self.reads_arguments_as_written(&callee, call.arguments.len()) {
            return self.call_as_written(here, call, Some(callee));
        }
        self.machine.stack[here.base + call.result as usize].assign(callee);
        Ok(address + 1)
    }

    pub(super) fn guard(&mut self, here: Here, address: usize, name: NameId, guarded: &BuiltinCall) -> Result<usize> {
        match self.called(name as usize, self.globals.get(name as usize)) {
            Some(Value::Function(function)) if matches!(function.body, Body::Builtin(builtin) if builtin.name() == guarded.builtin.name()) => {
                Ok(address + 1)
            }
            _ => self.call_as_written(here, &guarded.call, None),
        }
    }

    pub(super) fn call_as_written(&mut self, here: Here, call: &Call, callee: Option<Value>) -> Result<usize> {
        self.machine.count_builtin();
        let env = self.env_of(here, &call.scope);
        let callee = callee.map_or_else(|| self.function_of(&call.callee, &env), Ok)?;
        let result = self.call_written(&callee, &call.arguments, call.site.span, &env)?;
        self.machine.stack[here.base + call.result as usize].assign(result);
        Ok(here.code.address(call.after))
    }
}

#[cold]
fn wrong_count(lambda: &Lambda, count: usize) -> Result<Option<Rc<Code>>> {
    fail(format!("the function takes {} argument(s), not {count}", lambda.parameters.len()))
}

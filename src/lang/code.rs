//! Bytecode, which `compile/` writes and `machine/` runs.
//!
//! Each call has a frame of registers. The first hold its arguments and the values that it has captured, then come its
//! local names and the intermediate results. Nothing can assign to a name while an expression is evaluated, so an
//! instruction reads names where they are.

use super::binders::Binder;
use super::edit::{Edit, WrittenKey};
use super::primitive::{Primitive, Shortcut, Site};
use super::quick::Instruction;
use super::source::Span;
use super::syntax::{Argument, Comparison, Definition, Expr, Lambda, Name};
use super::value::Value;
use check::term::{Function, Relation};
use std::cell::Cell;
use std::rc::Rc;

/// Counted from the start of the frame.
pub type Register = u32;

/// The id of a name.
pub type NameId = u32;

/// A place in the code. In an [`Op`] it is an address, and elsewhere an index into [`Code::addresses`].
pub type Label = u32;

#[derive(Default)]
pub struct Code {
    pub ops: Vec<Op>,
    /// These two have one for each instruction.
    pub quick: Vec<Instruction>,
    pub spans: Vec<Spans>,
    pub addresses: Vec<u32>,
    pub constants: Vec<Value>,
    pub parts: Vec<Part>,
    pub registers: usize,
    /// The global names that it may read.
    pub globals: Vec<NameId>,
    /// Those that it may change, if it is a statement of a script.
    pub changed: Vec<NameId>,
    /// It is short, and has no loop and no call but of shortcuts. So it can be tried without a frame, and begun again.
    pub is_leaf: bool,
    /// The id of the last dependent that was told of them.
    pub told: Cell<u64>,
    /// Likewise the last caller, for whom a call without a frame reads them.
    pub told_as_leaf: Cell<u64>,
}

/// Code with the values of the local names around it that it mentions.
pub struct Closure {
    pub code: Rc<Code>,
    pub captured: Vec<Value>,
}

/// What an error of an instruction may point at.
#[derive(Clone, Copy)]
pub struct Spans {
    pub whole: Span,
    pub left: Span,
    pub right: Span,
}

impl From<Span> for Spans {
    fn from(whole: Span) -> Self {
        Self { whole, left: whole, right: whole }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Operand {
    /// It is read once and moved out, so that it keeps no collection from changing in place.
    Temporary(Register),
    Local(Register),
    Global(NameId),
    Small(i32),
    Constant(u32),
}

impl Operand {
    pub fn as_temporary(self) -> Option<Register> {
        if let Self::Temporary(register) = self { Some(register) } else { None }
    }

    pub fn as_register(self) -> Option<Register> {
        if let Self::Temporary(register) | Self::Local(register) = self { Some(register) } else { None }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Target {
    Register(Register),
    Global(NameId),
}

/// The local names at some point, outermost first.
pub type Scope = Rc<[(NameId, Operand)]>;

pub struct Binary {
    pub to: Target,
    pub left: Operand,
    pub right: Operand,
}

/// A jump that is taken if a test comes out so.
#[derive(Clone, Copy)]
pub struct Branch {
    pub when: bool,
    pub to: Label,
    /// An index into [`Code::parts`], or [`Branch::ALONE`].
    pub part: u32,
}

impl Branch {
    pub const ALONE: u32 = u32::MAX;
}

/// A test that is one part of an `and`, an `or`, an `all` or an `any`. If it gives no plain truth value, the parts are
/// gathered in a register.
pub struct Part {
    pub gathered: Register,
    /// The truth value that settles the whole: true for `or`.
    pub decisive: bool,
    pub is_negated: bool,
    /// Where the register is read.
    pub finish: Label,
}

/// A call, with what it takes to make it as it is written, should its callee not be what it was when it was compiled.
pub struct Call {
    pub callee: Rc<Expr>,
    pub arguments: Rc<[Argument]>,
    pub scope: Scope,
    pub site: Site,
    /// Where the result goes. The callee, or a builtin's first argument, is there until then.
    pub result: Register,
    /// Where the result is read.
    pub after: Label,
}

/// A call of a builtin on the values in the registers from the result's on.
pub struct BuiltinCall {
    pub call: Call,
    pub builtin: &'static dyn Primitive,
    pub shortcut: Option<Shortcut>,
}

/// An entry of what a name holds. Its keys are in the registers from `keys` on.
pub struct Entry {
    pub owner: Target,
    pub keys: Register,
    pub written: Vec<WrittenKey>,
}

/// The ranges of a binder from one clause on, for a use that is too rare to compile.
pub struct Clauses {
    pub binder: Binder,
    pub arguments: Rc<[Argument]>,
    pub first: usize,
    pub scope: Scope,
    /// The register of the sum, the product or the list.
    pub gathered: Register,
    /// Where the loop of the first clause has ended.
    pub after: Label,
    pub span: Span,
}

/// A loop has three registers from `state` on: where it is, its end or its collection, and a local variable.
#[repr(u8)]
pub enum Op {
    Move {
        to: Target,
        from: Operand,
    },
    /// Like `Move`, for the global name `infinity`, which is an error if it has no value.
    Infinity {
        /// As the start of a sum, `-infinity` is no error.
        is_negated: bool,
        to: Target,
        name: NameId,
    },
    Clear {
        first: Register,
        count: u32,
    },
    Fail(Box<str>),

    Add(Binary),
    Subtract(Binary),
    Multiply(Binary),
    Divide(Binary),
    Modulo(Binary),
    Power(Binary),
    /// `floor(left/right)`.
    Quotient(Binary),
    /// `(a*b + c) mod m`, where there may be no c.
    ProductModulo {
        to: Target,
        operands: Box<([Operand; 3], Option<Operand>)>,
    },
    Negative {
        to: Target,
        of: Operand,
    },
    Postfix {
        to: Target,
        function: Function,
        of: Operand,
    },

    Not {
        to: Target,
        of: Operand,
    },
    Iff(Binary),
    Compare(Comparison, Binary),
    /// The registers hold a value and the two ends of a range.
    InRange {
        to: Target,
        first: Register,
    },
    /// The registers hold the sides and then the modulus.
    Congruence {
        to: Target,
        first: Register,
        spans: Rc<Vec<Span>>,
    },

    Collect {
        to: Target,
        first: Register,
        count: u32,
        is_set: bool,
    },
    Range {
        ends: Binary,
        is_consumed: bool,
    },
    Index(Binary),
    Field {
        to: Target,
        owner: Operand,
        name: Rc<String>,
    },
    Lambda {
        to: Target,
        lambda: Box<(Rc<Lambda>, Scope)>,
    },

    Jump(Label),
    Test {
        value: Operand,
        branch: Branch,
    },
    TestRelation {
        relation: Relation,
        left: Operand,
        right: Operand,
        branch: Branch,
    },
    TestMember {
        member: Operand,
        collection: Operand,
        branch: Branch,
    },
    JumpIfUnbound {
        name: NameId,
        to: Label,
    },

    /// Puts the callee in its register, or makes the whole call as it is written.
    Callee {
        from: Operand,
        call: Rc<Call>,
    },
    /// The arguments follow the callee.
    Call {
        callee: Register,
        count: u32,
    },
    Written(Rc<Call>),
    /// Makes the whole call as it is written, unless the name still means the builtin.
    Guard {
        name: NameId,
        builtin: Rc<BuiltinCall>,
    },
    Builtin(Rc<BuiltinCall>),
    Return(Operand),

    /// A sum or a product may have symbolic ends.
    StartRange {
        state: Register,
        symbolic: Option<Box<Clauses>>,
    },
    StartItems {
        state: Register,
        may_stop_early: bool,
    },
    Next {
        state: Register,
        variable: Target,
        body: Label,
    },
    /// Counts a pass of a `while` loop.
    Again {
        passes: Register,
        start: Label,
    },
    NewList {
        list: Register,
        for_loop: Option<Register>,
    },
    /// A list that grows long asks for its whole length, if the clauses tell that.
    Push {
        list: Register,
        item: Operand,
        clauses: Option<Box<Clauses>>,
    },
    Gather {
        gathered: Register,
        binder: Binder,
        item: Operand,
    },
    Finish {
        gathered: Register,
    },

    /// `owner[key] = value`.
    SetIndex {
        owner: Target,
        key: Operand,
        value: Operand,
    },
    SetEntry {
        entry: Box<Entry>,
        value: Operand,
    },
    /// Jumps if it could add or remove the one member in place, and else does nothing.
    EditOne {
        edit: Edit,
        owner: Target,
        member: Operand,
        done: Label,
    },
    /// Jumps if the call could change the entry in place, and else does nothing.
    Edit {
        edit: Edit,
        entry: Box<Entry>,
        arguments: Register,
        count: u32,
        done: Label,
    },
    DefineLocal {
        function: Register,
        definition: Box<(Rc<Definition>, Scope)>,
    },
    Assert(Operand),
    AssertRelation {
        relation: Relation,
        left: Operand,
        right: Operand,
    },

    Script(Box<ScriptOp>),
}

/// What only a statement outside all functions does.
pub enum ScriptOp {
    /// It prints nothing if all these callees are builtins that are there for their effect.
    Show {
        value: Operand,
        unless_silent: Option<Vec<Rc<Expr>>>,
    },
    Include(Operand),
    Define(Rc<Definition>),
    /// These follow the loops for the sake of the definitions in them.
    EnterLoop {
        variable: Option<Name>,
        assigned: Vec<Name>,
    },
    StartPass,
    Assigned(Name),
    LeaveLoop,
}

impl Op {
    pub fn label_mut(&mut self) -> Option<&mut Label> {
        match self {
            Self::Test { branch, .. } | Self::TestRelation { branch, .. } | Self::TestMember { branch, .. } => {
                Some(&mut branch.to)
            }
            Self::Jump(label)
            | Self::JumpIfUnbound { to: label, .. }
            | Self::Next { body: label, .. }
            | Self::Again { start: label, .. }
            | Self::EditOne { done: label, .. }
            | Self::Edit { done: label, .. } => Some(label),
            _ => None,
        }
    }
}

impl Code {
    pub fn address(&self, label: Label) -> usize {
        self.addresses[label as usize] as usize
    }
}

//! A second form of the bytecode, for the cases that take only a few machine operations.
//!
//! Beside each instruction stands a quick one, which may cover the next few too. It either does exactly what they would,
//! or changes nothing and leaves the first of them to the machine. So nothing here fails, and the loop needs nothing of
//! the session but its registers and its global names. `lowering.rs` writes these instructions, and `run.rs` runs them.

mod lowering;
mod run;

pub use lowering::{is_leaf, lowered};
pub use run::Quick;

use super::code::Register;
use super::edit::Edit;
use super::primitive::Shortcut;

/// A register or a global name.
#[derive(Clone, Copy)]
struct Location {
    index: u32,
    is_global: bool,
    /// It is read once, and must be let go then.
    is_temporary: bool,
}

/// The machine integer at a location, plus a constant. A constant alone has no location.
#[derive(Clone, Copy)]
struct Number {
    at: Option<Location>,
    plus: i64,
}

/// The outcomes of a comparison that make it jump: one bit each for less, equal and greater.
#[derive(Clone, Copy)]
struct Outcomes(u8);

type Address = u32;

pub struct Instruction {
    action: Action,
    /// Where to go on, unless it jumps.
    next: Address,
}

/// The first location is that of the result.
#[repr(u8)]
enum Action {
    /// It is always left to the machine.
    Leave,
    Nothing,
    Clear {
        first: Register,
        count: u32,
    },
    Callee(Register, Location),
    Call {
        callee: Register,
        count: u32,
    },
    /// It goes on only if the name has no value.
    Guard(u32),
    Shortcut {
        first: Register,
        count: u32,
        shortcut: Shortcut,
    },
    Move(Location, Location),

    Number(Location, Number),
    Add(Location, [Number; 2]),
    Subtract(Location, [Number; 2]),
    Multiply(Location, [Number; 2]),
    Divide(Location, [Number; 2]),
    Modulo(Location, [Number; 2]),
    Quotient(Location, [Number; 2]),
    Power(Location, [Number; 2]),
    /// `(a*b + c) mod m`.
    ProductModulo(Location, Box<[Number; 4]>),

    Truth(Location, bool),
    Relation(Location, [Number; 2], Outcomes),
    Test {
        value: Location,
        when: bool,
        to: Address,
    },
    Compare {
        sides: [Number; 2],
        outcomes: Outcomes,
        to: Address,
    },
    /// `a mod m` with b.
    CompareRemainder {
        operands: Box<[Number; 3]>,
        outcomes: Outcomes,
        to: Address,
    },
    /// `owner[key]` with a number.
    CompareEntry {
        owner: Location,
        key: Number,
        other: Number,
        outcomes: Outcomes,
        to: Address,
    },
    TestEntry {
        owner: Location,
        key: Number,
        when: bool,
        to: Address,
    },
    TestMember {
        member: Number,
        collection: Location,
        when: bool,
        to: Address,
    },

    Entry(Location, Location, Number),
    /// `owner[row][column]`.
    EntryInRow(Location, Location, [Number; 2]),
    /// These start with the owner and the key.
    SetNumber(Location, Number, Number),
    SetTruth(Location, Number, bool),
    Set(Location, Number, Location),
    /// The keys are in two registers.
    SetInRow(Location, Register, Location),
    PushNumber(Location, Number),
    PushTruth(Location, bool),
    Push(Location, Location),
    /// It jumps if it could do the edit. Either the number is its member, or else what is at the number's location.
    EditOne {
        edit: Edit,
        owner: Location,
        member: Number,
        done: Address,
    },

    StartRange(Register),
    Next {
        state: Register,
        variable: Location,
        body: Address,
    },
    Again(Register),
    /// It goes on only if the register holds no unfinished fold.
    Finish(Register),
}

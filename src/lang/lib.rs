//! The language: text is lexed, parsed, and then compiled and run, or quoted as a term.
//!
//! It knows no subject. A [`library::Library`] gives it its functions, and an [`object::Object`] is a subject's value.

pub mod binders;
mod block;
mod call;
pub mod case;
mod code;
mod compare;
mod compile;
mod connective;
mod distinct;
pub mod edit;
pub mod entry;
pub mod error;
pub mod evaluate;
mod fold;
mod footprint;
pub mod function;
mod globals;
pub mod host;
pub mod infinity;
mod interpreter;
mod items;
mod lexer;
pub mod library;
mod loops;
mod machine;
pub mod matrix;
pub mod memo;
pub mod notes;
pub mod object;
pub mod output;
pub mod packing;
mod parser;
pub mod primitive;
mod quick;
pub mod quote;
mod reals;
pub mod source;
mod statement;
pub mod stream;
mod summary;
pub mod symbols;
pub mod syntax;
pub mod table;
pub mod truth;
pub mod value;

pub use error::ScriptError;
pub use interpreter::Interpreter;
pub use value::Value;

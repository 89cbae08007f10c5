//! What other systems call the functions of the language.

use super::Dialect;
use algebra::functions::spelling::{self, Notation};

/// `#1` is the first argument, and `$1` the same in brackets if it needs them. An empty template keeps the call as it
/// is. There is none for a function that the other system lacks.
pub(super) fn template(dialect: Dialect, name: &str, arity: usize) -> Option<&'static str> {
    let notation = match dialect {
        Dialect::Surmise => return None,
        Dialect::Latex => Notation::Latex,
        Dialect::Pari => Notation::Pari,
        Dialect::Maple => Notation::Maple,
        Dialect::Mathematica => Notation::Mathematica,
        Dialect::SymPy => Notation::SymPy,
        Dialect::Oeis => Notation::Oeis,
    };
    spelling::find(name, arity)?.template(notation)
}

/// The names of a conjecture's own definitions are a letter, perhaps with a number.
pub(super) fn is_own(name: &str) -> bool {
    name.split('_').next().is_some_and(|stem| stem.len() == 1)
}

/// The template with `argument(place, needs_brackets)` in each hole.
pub(super) fn fill<E>(template: &str, argument: impl Fn(usize, bool) -> Result<String, E>) -> Result<String, E> {
    let (mut text, mut characters) = (String::new(), template.chars().peekable());
    while let Some(character) = characters.next() {
        match characters.next_if(|next| matches!(character, '#' | '$') && next.is_ascii_digit()) {
            Some(digit) => text += &argument(digit as usize - '1' as usize, character == '$')?,
            None => text.push(character),
        }
    }
    Ok(text)
}

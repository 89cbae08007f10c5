//! Text to tokens. A newline ends a statement, except directly inside brackets or after an operator.

use super::error::{Result, fail_at};
use super::source::Span;
use check::term::KEYWORDS;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Kind<'a> {
    Number(&'a str),
    Name(&'a str),
    Text(String),
    /// A keyword or punctuation.
    Mark(&'static str),
    Newline,
    End,
}

#[derive(Clone, Debug)]
pub struct Token<'a> {
    pub kind: Kind<'a>,
    pub span: Span,
}

#[derive(PartialEq, Eq)]
enum Opening {
    Bracket,
    /// From `do` to its `end`, or to an `elif` that has its own `do`.
    Block,
}

/// Longer marks come before their prefixes.
const MARKS: [&str; 25] = [
    "->", "==", "!=", "<=", ">=", "..", "!!", "+", "-", "*", "/", "^", "!", "<", ">", "=", ".", ",", ";", "(", ")",
    "[", "]", "{", "}",
];

/// A line that ends in any other mark goes on.
const FINAL_MARKS: [&str; 10] = [")", "]", "}", "!", "!!", ";", "end", "true", "false", "none"];

/// No statement starts with these, so a line that does continues the one before.
const CONTINUING_MARKS: [&str; 3] = ["then", "else", "where"];

pub fn tokens(text: &str, source: u32) -> Result<Vec<Token<'_>>> {
    let (mut tokens, mut open, mut start) = (Vec::<Token>::new(), Vec::new(), 0);
    let span = |start: usize, length: usize| Span { source, start: start as u32, end: (start + length) as u32 };
    while let Some(first) = text[start..].chars().next() {
        let rest = &text[start..];
        let (kind, length) = match first {
            '\n' => (Some(Kind::Newline), 1),
            '#' => (None, rest.find('\n').unwrap_or(rest.len())),
            '"' => string(rest)
                .map(|(text, length)| (Some(Kind::Text(text)), length))
                .or_else(|(length, why)| fail_at(span(start, length), why))?,
            '−' => (Some(Kind::Mark("-")), first.len_utf8()),
            _ if first.is_whitespace() || first == '\u{feff}' => (None, first.len_utf8()),
            _ => word_or_mark(rest)
                .map(|(kind, length)| (Some(kind), length))
                .map_or_else(|| fail_at(span(start, first.len_utf8()), stray(first)), Ok)?,
        };
        let last = tokens.last().map(|token| &token.kind);
        let is_open = open.last() == Some(&Opening::Bracket)
            || matches!(last, Some(Kind::Mark(mark)) if !FINAL_MARKS.contains(mark));
        match &kind {
            Some(Kind::Mark("(" | "[" | "{")) => open.push(Opening::Bracket),
            Some(Kind::Mark("do")) => open.push(Opening::Block),
            Some(Kind::Mark(")" | "]" | "}")) => _ = open.pop(),
            Some(Kind::Mark("end") | Kind::Name("elif")) => _ = open.pop_if(|last| *last == Opening::Block),
            _ => {}
        }
        let follows_newline = last == Some(&Kind::Newline);
        if follows_newline && matches!(&kind, Some(Kind::Mark(mark)) if CONTINUING_MARKS.contains(mark)) {
            tokens.pop();
        }
        let kind = kind.filter(|kind| *kind != Kind::Newline || !(is_open || follows_newline));
        tokens.extend(kind.map(|kind| Token { kind, span: span(start, length) }));
        start += length;
    }
    tokens.push(Token { kind: Kind::End, span: span(tokens.last().map_or(0, |token| token.span.end as usize), 0) });
    Ok(tokens)
}

fn word_or_mark(rest: &str) -> Option<(Kind<'_>, usize)> {
    let run = |text: &str, belongs: fn(&u8) -> bool| text.bytes().take_while(belongs).count();
    let whole = run(rest, u8::is_ascii_digit);
    if whole > 0 {
        let fraction = rest[whole..].strip_prefix('.').map_or(0, |after| run(after, u8::is_ascii_digit));
        let length = if fraction > 0 { whole + 1 + fraction } else { whole };
        return Some((Kind::Number(&rest[..length]), length));
    }
    let word = &rest[..run(rest, |b| b.is_ascii_alphanumeric() || *b == b'_')];
    if word.is_empty() {
        return MARKS.into_iter().find(|mark| rest.starts_with(mark)).map(|mark| (Kind::Mark(mark), mark.len()));
    }
    Some((KEYWORDS.into_iter().find(|&keyword| keyword == word).map_or(Kind::Name(word), Kind::Mark), word.len()))
}

fn stray(character: char) -> String {
    let advice = match character {
        '%' => "; write `mod` for the remainder",
        '\\' => "; write `floor(a/b)` for the quotient",
        '&' => "; write `and`",
        '|' => "; write `or`, or `abs(x)`",
        ':' => "; a definition is written with `=`",
        '\'' | '“' | '”' => "; a string is written between plain double quotes",
        'π' => "; write `pi`",
        'φ' | 'ϕ' => "; write `phi`",
        '×' | '·' => "; write `*`",
        _ if character.is_alphabetic() => "; names use ASCII letters, digits and `_`",
        _ => "",
    };
    format!("unexpected character {character:?}{advice}")
}

/// The contents and the length in the source, or the length up to a fault and what it is.
fn string(rest: &str) -> std::result::Result<(String, usize), (usize, &'static str)> {
    let line = rest.lines().next().unwrap_or(rest);
    let (mut contents, mut characters) = (String::new(), line.char_indices().skip(1));
    while let Some((place, character)) = characters.next() {
        contents.push(match character {
            '"' => return Ok((contents, place + 1)),
            '\\' => match characters.next() {
                Some((_, 'n')) => '\n',
                Some((_, plain @ ('"' | '\\'))) => plain,
                _ => return Err((place + 1, r#"expected \n, \" or \\ after a backslash"#)),
            },
            other => other,
        });
    }
    Err((line.len(), "expected a closing quote before the end of the line"))
}

//! Tokens to syntax, by recursive descent. Each method is named for its rule.
//!
//! ```text
//! block     = { statement ( newline | ";" ) }
//! statement = "assert" e | "include" e | "for" name "in" e "do" block "end" | "while" e "do" block "end"
//!           | "if" e "do" block { "elif" e "do" block } [ "else" block ] "end" | "break" | "continue" | "return" [ e ]
//!           | name { "[" e "]" | "." name } "=" e | name "(" e, ... ")" "=" body | e
//! body      = "do" block "end" | e
//! ```
//!
//! `break`, `continue`, `return`, `elif` and `iff` are names, except where the grammar has a place for them. In a body the
//! first three are never names.

mod expression;
mod statement;

use super::error::{Cause, Error, Result, fail_at};
use super::lexer::{self, Token, tokens};
use super::source::Span;
use super::syntax::{Argument, Expr, Kind, Name, Names, Statement};
use algebra::exact::limits::SOURCE_NESTING;

pub fn parse(text: &str, source: u32, names: &mut Names) -> Result<Vec<Statement>> {
    let mut parser = Parser::new(text, source, names)?;
    let statements = parser.block()?;
    if parser.peek().kind == lexer::Kind::End { Ok(statements) } else { parser.expected("a statement") }
}

/// Statements, and then any expressions that follow the last one after commas.
pub fn parse_with_conditions(text: &str, source: u32, names: &mut Names) -> Result<(Vec<Statement>, Vec<Argument>)> {
    let mut parser = Parser::new(text, source, names)?;
    let (statements, mut conditions) = (parser.block()?, Vec::new());
    while parser.take(",") {
        conditions.push(parser.argument()?);
    }
    while parser.is_at_separator() {
        parser.next += 1;
    }
    if parser.peek().kind == lexer::Kind::End {
        Ok((statements, conditions))
    } else {
        parser.expected("`,` and a condition")
    }
}

struct Parser<'a> {
    tokens: Vec<Token<'a>>,
    next: usize,
    names: &'a mut Names,
    depth: usize,
    within: Within,
    /// Whether some `else` is followed at once by an `if` that needs an `end` of its own.
    has_else_if: bool,
}

/// What surrounds the statement that is being read, up to the nearest body of a function.
#[derive(Clone, Copy, Default)]
struct Within {
    body: bool,
    a_loop: bool,
    /// Directly, and before any `else`.
    a_branch: bool,
}

impl<'a> Parser<'a> {
    fn new(text: &'a str, source: u32, names: &'a mut Names) -> Result<Self> {
        let tokens = tokens(text, source)?;
        Ok(Self { tokens, next: 0, names, depth: 0, within: Within::default(), has_else_if: false })
    }

    fn peek(&self) -> &Token<'a> {
        self.peek_at(0)
    }

    fn peek_at(&self, ahead: usize) -> &Token<'a> {
        &self.tokens[(self.next + ahead).min(self.tokens.len() - 1)]
    }

    fn is_at(&self, ahead: usize, mark: &str) -> bool {
        matches!(self.peek_at(ahead).kind, lexer::Kind::Mark(found) if found == mark)
    }

    /// Whether the next token is this name, which the grammar reads as a word of its own here.
    fn is_at_word(&self, word: &str) -> bool {
        self.peek().kind == lexer::Kind::Name(word)
    }

    fn skip_newline(&mut self) {
        self.next += usize::from(self.peek().kind == lexer::Kind::Newline);
    }

    fn take(&mut self, mark: &str) -> bool {
        let found = self.is_at(0, mark);
        self.next += usize::from(found);
        found
    }

    fn require(&mut self, mark: &str) -> Result<()> {
        if self.take(mark) { Ok(()) } else { self.expected(&format!("`{mark}`")) }
    }

    fn expected<T>(&self, what: &str) -> Result<T> {
        let Token { kind, span } = self.peek();
        let after_number = self.next > 0 && matches!(self.tokens[self.next - 1].kind, lexer::Kind::Number(_));
        let found = match kind {
            lexer::Kind::End => {
                let advice = if self.has_else_if && what == "`end`" {
                    "; each `else if` needs one, and `elif` none"
                } else {
                    ""
                };
                return Err(
                    Error::from(Cause::Unfinished(format!("expected {what}, but the text ends{advice}"))).at(*span)
                );
            }
            lexer::Kind::Newline => "the end of the line".into(),
            lexer::Kind::Text(_) => "a string".into(),
            lexer::Kind::Mark("=") if what == "`else`" => "`=`; to choose a statement, write `if c do ... end`".into(),
            lexer::Kind::Mark("=") => "`=`; to compare, write `==`".into(),
            lexer::Kind::Mark(".") => "`.`; a decimal needs digits on both sides of its point".into(),
            lexer::Kind::Mark("*") if self.next > 0 && self.tokens[self.next - 1].kind == *kind => {
                "`*`; a power is written with `^`".into()
            }
            lexer::Kind::Mark(">") if self.next > 0 && self.tokens[self.next - 1].kind == lexer::Kind::Mark("<") => {
                "`>`; for inequality, write `!=`".into()
            }
            lexer::Kind::Name("fi") => "`fi`; `if c then a else b` has no closing word".into(),
            lexer::Kind::Name(name @ ("od" | "from")) => format!("`{name}`; a loop is `for k in a..b do ... end`"),
            lexer::Kind::Name(name) if after_number => format!("`{name}`; a product needs its `*`"),
            lexer::Kind::Number(text) | lexer::Kind::Name(text) | lexer::Kind::Mark(text) => format!("`{text}`"),
        };
        fail_at(*span, format!("expected {what}, found {found}"))
    }

    /// An expression that runs from `start` to the last token taken.
    fn node(&self, start: Span, kind: Kind) -> Expr {
        Expr::new(kind, start.to(self.tokens[self.next - 1].span))
    }

    fn deepen(&mut self) -> Result<()> {
        self.depth += 1;
        SOURCE_NESTING.admit(self.depth).map(drop).map_err(|error| Error::from(error).at(self.peek().span))
    }

    fn nested<T>(&mut self, rule: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let depth = self.depth;
        self.deepen()?;
        let result = rule(self);
        self.depth = depth;
        result
    }

    fn name(&mut self) -> Result<Name> {
        let lexer::Kind::Name(text) = self.peek().kind else { return self.expected("a name") };
        self.next += 1;
        Ok(self.names.intern(text))
    }

    fn is_at_separator(&self) -> bool {
        self.peek().kind == lexer::Kind::Newline || self.is_at(0, ";")
    }
}

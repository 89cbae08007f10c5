//! Statements, and the bodies of functions.

use super::{Parser, Within};
use crate::block::Block;
use crate::error::{Error, Result, fail_at};
use crate::lexer::Kind as Token;
use crate::syntax::{Definition, Expr, Kind, Name, Place, Statement, Step};
use crate::value::Value;
use algebra::exact::limits::LOCAL_NAMES;
use std::rc::Rc;

impl Parser<'_> {
    fn is_at_block_end(&self) -> bool {
        self.peek().kind == Token::End
            || ["end", "else", ","].iter().any(|mark| self.is_at(0, mark))
            || self.within.a_branch && self.is_at_word("elif")
    }

    fn is_at_statement_end(&self) -> bool {
        self.is_at_separator() || self.is_at_block_end()
    }

    pub(super) fn block(&mut self) -> Result<Vec<Statement>> {
        let mut statements = Vec::new();
        while !self.is_at_block_end() {
            if self.is_at_separator() {
                self.next += 1;
                continue;
            }
            let (start, is_return) = (self.peek().span, self.is_at_word("return"));
            statements.push(self.nested(Self::statement)?);
            match self.is_at_statement_end() {
                true => {}
                false if is_return && !self.within.body => {
                    return fail_at(start, "`return` stands only in the body of a function, as in `f(n) = do ... end`");
                }
                false => return self.expected("an operator or the end of the statement"),
            }
        }
        Ok(statements)
    }

    fn block_within(&mut self, within: Within) -> Result<Vec<Statement>> {
        let outer = std::mem::replace(&mut self.within, within);
        let statements = self.block();
        self.within = outer;
        statements
    }

    /// From `do` to `end`.
    fn enclosed(&mut self, within: Within) -> Result<Vec<Statement>> {
        self.skip_newline();
        self.require("do")?;
        let statements = self.block_within(within)?;
        self.require("end").map(|()| statements)
    }

    fn loop_body(&mut self) -> Result<Vec<Statement>> {
        self.enclosed(Within { a_loop: true, a_branch: false, ..self.within })
    }

    pub(super) fn body(&mut self, parameters: &[Name]) -> Result<Expr> {
        if !self.is_at(0, "do") {
            return self.expression();
        }
        let (start, statements) = (self.peek().span, self.enclosed(Within { body: true, ..Within::default() })?);
        let block = Block::new(statements, parameters);
        if let Some((name, place)) = block.function_used_early() {
            let rule = "a function there sees only itself and earlier ones; define both outside";
            return fail_at(place, format!("`{}` is defined later in this body, and {rule}", name.text));
        }
        LOCAL_NAMES.admit(block.locals.len()).map_err(|error| Error::from(error).at(start))?;
        Ok(self.node(start, Kind::Block(Box::new(block))))
    }

    fn statement(&mut self) -> Result<Statement> {
        let start = self.peek().span;
        if self.take("assert") {
            return self.expression().map(Statement::Assert);
        }
        if self.take("include") {
            if self.within.body {
                return fail_at(start, "`include` cannot stand in the body of a function");
            }
            return self.expression().map(Statement::Include);
        }
        if self.take("for") {
            let variable = self.name()?;
            self.require("in")?;
            return Ok(Statement::For { variable, items: self.expression()?, body: self.loop_body()? });
        }
        if self.take("while") {
            return Ok(Statement::While { condition: self.expression()?, body: self.loop_body()? });
        }
        if self.is_at_branching() {
            return self.branching();
        }
        if self.within.body && self.is_at_word("return") {
            self.next += 1;
            let nothing = self.node(start, Kind::Literal(Value::None));
            return Ok(Statement::Return(if self.is_at_statement_end() { nothing } else { self.expression()? }));
        }
        if let Token::Name(word @ ("break" | "continue")) = self.peek().kind
            && (self.within.a_loop || self.within.body)
        {
            let name = self.name()?;
            match (self.is_at_statement_end(), Expr::new(Kind::Name(name), start)) {
                (true, _) if !self.within.a_loop => return fail_at(start, format!("`{word}` stands only in a loop")),
                (true, name) => {
                    return Ok(if word == "break" { Statement::Break(name) } else { Statement::Continue(name) });
                }
                (false, _) => self.next -= 1,
            }
        }
        let left = self.expression()?;
        if self.take("=") { self.assignment(left) } else { Ok(Statement::Show(left)) }
    }

    /// Whether an `if` starts here whose condition is followed by `do`, and not by `then`.
    fn is_at_branching(&self) -> bool {
        let (mut brackets, mut conditions) = (0_usize, 0_usize);
        for token in self.tokens[self.next..].iter().take_while(|_| self.is_at(0, "if")) {
            match token.kind {
                Token::Mark("(" | "[" | "{") => brackets += 1,
                Token::Mark(")" | "]" | "}") => brackets = brackets.saturating_sub(1),
                _ if brackets > 0 => {}
                Token::Mark("if") => conditions += 1,
                Token::Mark("then") if conditions > 1 => conditions -= 1,
                Token::Mark("do") => return true,
                Token::Mark("then" | ";" | "end" | "=") => return false,
                _ => {}
            }
        }
        false
    }

    /// From `if` or `elif` to `end`.
    fn branching(&mut self) -> Result<Statement> {
        self.next += 1;
        let condition = self.expression()?;
        self.skip_newline();
        self.require("do")?;
        let yes = self.block_within(Within { a_branch: true, ..self.within })?;
        if self.is_at_word("elif") {
            return Ok(Statement::If { condition, yes, no: vec![self.nested(Self::branching)?] });
        }
        let no = if self.take("else") {
            self.has_else_if |= self.is_at_branching();
            self.block_within(Within { a_branch: false, ..self.within })?
        } else {
            vec![]
        };
        self.require("end").map(|()| Statement::If { condition, yes, no })
    }

    /// What follows `=`.
    fn assignment(&mut self, left: Expr) -> Result<Statement> {
        let (whole, mut left, mut steps) = (left.span, left, Vec::new());
        loop {
            match left.kind {
                Kind::Name(name) => {
                    steps.reverse();
                    return Ok(Statement::Assign(Place { name, span: left.span, steps }, self.expression()?));
                }
                Kind::Index(pair) => {
                    let [owner, key] = *pair;
                    steps.push(Step { key, is_field: false });
                    left = owner;
                }
                Kind::Field(owner, name) => {
                    steps.push(Step { key: Expr::new(Kind::Literal((*name).into()), left.span), is_field: true });
                    left = *owner;
                }
                Kind::Call(callee, mut arguments)
                    if let Some(name) = callee.as_name().cloned()
                        && steps.is_empty()
                        && arguments.iter().all(|argument| argument.name.is_none()) =>
                {
                    if self.within.body && self.within.a_loop {
                        return fail_at(whole, "in a body, a loop cannot define a function; fill a `table`");
                    }
                    let arguments = Rc::get_mut(&mut arguments).expect("the parser has just made them");
                    let taken = |written: &mut Expr| std::mem::replace(written, Expr::new(Kind::List(vec![]), whole));
                    let parameters: Vec<_> = arguments.iter_mut().map(|argument| taken(&mut argument.value)).collect();
                    let names: Vec<_> = parameters.iter().filter_map(Expr::as_name).cloned().collect();
                    let body = Rc::new(self.body(&names)?);
                    return Ok(Statement::Define(Rc::new(Definition { name, parameters, body })));
                }
                _ => return fail_at(whole, "expected a name, `L[i]` or `f(x)` before `=`; to compare, write `==`"),
            }
        }
    }
}

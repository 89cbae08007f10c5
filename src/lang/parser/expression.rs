//! Expressions, from the loosest rule to the tightest.
//!
//! ```text
//! e           = parameters "->" body | equivalence { "where" name "=" equivalence }
//! equivalence = implication [ "iff" implication ]
//! implication = disjunction [ "implies" implication ]
//! disjunction = conjunction { "or" conjunction }
//! conjunction = negation { "and" negation }
//! negation    = "not" negation | comparison
//! comparison  = range { ( "==" | "!=" | "<" | "<=" | ">" | ">=" | "in" ) range } [ "(" "mod" e ")" ]
//! range       = sum [ ".." sum ]
//! sum         = product { ( "+" | "-" ) product }
//! product     = signed { ( "*" | "/" | "mod" ) signed }
//! signed      = ( "-" | "+" ) signed | postfix [ "^" signed ]
//! postfix     = primary { "!" | "!!" | "(" arguments ")" | "[" e "]" | "." name }
//! primary     = literal | name | "(" e ")" | "[" e, ... "]" | "{" e, ... "}" | "if" e "then" e "else" e
//! ```

use super::Parser;
use crate::error::{Result, fail_at};
use crate::lexer::Kind as Token;
use crate::syntax::{Argument, Comparison, Expr, Kind, Lambda, Operator};
use crate::value::Value;
use algebra::exact::integer::parse_rational;
use check::term::{Function, Relation};
use std::rc::Rc;

const COMPARISONS: [(&str, Comparison); 7] = [
    ("==", Comparison::Relation(Relation::Equal)),
    ("!=", Comparison::Relation(Relation::Unequal)),
    ("<", Comparison::Relation(Relation::Less)),
    ("<=", Comparison::Relation(Relation::AtMost)),
    (">", Comparison::Relation(Relation::Greater)),
    (">=", Comparison::Relation(Relation::AtLeast)),
    ("in", Comparison::In),
];

type Rule<'a> = fn(&mut Parser<'a>) -> Result<Expr>;

impl<'a> Parser<'a> {
    pub(super) fn expression(&mut self) -> Result<Expr> {
        self.nested(|parser| if parser.is_at_lambda() { parser.lambda() } else { parser.with_local_names() })
    }

    fn is_at_lambda(&self) -> bool {
        let is_name = |ahead| matches!(self.peek_at(ahead).kind, Token::Name(_));
        if !self.is_at(0, "(") {
            return is_name(0) && self.is_at(1, "->");
        }
        let close = (1..).find(|&ahead| !is_name(ahead) && !self.is_at(ahead, ",")).unwrap_or(0);
        self.is_at(close, ")") && self.is_at(close + 1, "->")
    }

    fn lambda(&mut self) -> Result<Expr> {
        let start = self.peek().span;
        let parameters = if self.take("(") { self.listed(")", Self::name)? } else { vec![self.name()?] };
        if let Some(place) = (0..parameters.len()).find(|&i| parameters[..i].contains(&parameters[i])) {
            return fail_at(
                start.to(self.peek().span),
                format!("the parameter `{}` stands twice", parameters[place].text),
            );
        }
        self.require("->")?;
        let body = self.body(&parameters)?;
        Ok(self.node(start, Kind::Lambda(Rc::new(Lambda { parameters, body }))))
    }

    fn with_local_names(&mut self) -> Result<Expr> {
        let mut body = self.equivalence()?;
        while self.take("where") {
            self.deepen()?;
            let name = self.name()?;
            self.require("=")?;
            let (start, value) = (body.span, self.unit()?);
            body = self.node(start, Kind::Where(name, Box::new([body, value])));
        }
        Ok(body)
    }

    /// An expression that leaves any `where` to the one around it.
    fn unit(&mut self) -> Result<Expr> {
        self.nested(|parser| if parser.is_at_lambda() { parser.lambda() } else { parser.equivalence() })
    }

    fn equivalence(&mut self) -> Result<Expr> {
        let left = self.implication()?;
        if !self.is_at_word("iff") {
            return Ok(left);
        }
        self.next += 1;
        self.skip_newline();
        let (start, right) = (left.span, self.implication()?);
        if self.is_at_word("iff") {
            return fail_at(self.peek().span, "`iff` joins two statements; for three, write `(a iff b) and (b iff c)`");
        }
        Ok(self.node(start, Kind::Iff(Box::new([left, right]))))
    }

    fn implication(&mut self) -> Result<Expr> {
        let left = self.disjunction()?;
        if !self.take("implies") {
            return Ok(left);
        }
        let (start, right) = (left.span, self.nested(Self::implication)?);
        Ok(self.node(start, Kind::Implies(Box::new([left, right]))))
    }

    /// Operands with operators from the table between them.
    fn run<T: Copy>(
        &mut self,
        table: &[(&str, T)],
        operand: Rule<'a>,
        build: impl FnOnce(Expr, Vec<(T, Expr)>) -> Kind,
    ) -> Result<Expr> {
        let (start, first, mut rest) = (self.peek().span, operand(self)?, Vec::new());
        while let Some(&(_, operator)) = table.iter().find(|(mark, _)| self.take(mark)) {
            rest.push((operator, operand(self)?));
        }
        Ok(if rest.is_empty() { first } else { self.node(start, build(first, rest)) })
    }

    fn disjunction(&mut self) -> Result<Expr> {
        self.run(&[("or", ())], Self::conjunction, |first, rest| Kind::Or(operands(first, rest)))
    }

    fn conjunction(&mut self) -> Result<Expr> {
        self.run(&[("and", ())], Self::negation, |first, rest| Kind::And(operands(first, rest)))
    }

    fn negation(&mut self) -> Result<Expr> {
        let start = self.peek().span;
        if !self.take("not") {
            return self.comparison();
        }
        let operand = self.nested(Self::negation)?;
        Ok(self.node(start, Kind::Not(Box::new(operand))))
    }

    fn comparison(&mut self) -> Result<Expr> {
        let start = self.peek().span;
        let compared = self.run(&COMPARISONS, Self::range, |first, rest| Kind::Compare(Box::new(first), rest))?;
        if !self.is_at_modulus() {
            return Ok(compared);
        }
        let mark = self.peek().span.to(self.peek_at(1).span);
        self.next += 2;
        let modulus = Box::new(self.expression()?);
        self.require(")")?;
        let is = |rest: &[(Comparison, Expr)], relation| rest.iter().all(|(c, _)| *c == Comparison::Relation(relation));
        let (first, rest) = match compared.kind {
            Kind::Compare(first, rest) if is(&rest, Relation::Equal) => (first, rest),
            Kind::Compare(first, rest) if rest.len() == 1 && is(&rest, Relation::Unequal) => (first, rest),
            _ => return fail_at(mark, "`(mod m)` follows `a == b` or `a != b`; the remainder is `a mod m`"),
        };
        let is_denied = is(&rest, Relation::Unequal);
        let congruence = self.node(start, Kind::Congruence(operands(*first, rest), modulus));
        Ok(if is_denied { self.node(start, Kind::Not(Box::new(congruence))) } else { congruence })
    }

    fn is_at_modulus(&self) -> bool {
        self.is_at(0, "(") && self.is_at(1, "mod")
    }

    fn range(&mut self) -> Result<Expr> {
        let (start, from) = (self.peek().span, self.sum()?);
        if !self.take("..") {
            return Ok(from);
        }
        let to = self.sum()?;
        Ok(self.node(start, Kind::Range(Box::new([from, to]))))
    }

    fn sum(&mut self) -> Result<Expr> {
        self.run(&[("+", Operator::Plus), ("-", Operator::Minus)], Self::product, |first, rest| {
            Kind::Chain(Box::new(first), rest)
        })
    }

    fn product(&mut self) -> Result<Expr> {
        let table = [("*", Operator::Times), ("/", Operator::Over), ("mod", Operator::Mod)];
        self.run(&table, Self::signed, |first, rest| Kind::Chain(Box::new(first), rest))
    }

    fn signed(&mut self) -> Result<Expr> {
        let start = self.peek().span;
        if self.take("+") {
            return self.nested(Self::signed);
        }
        if self.take("-") {
            let operand = self.nested(Self::signed)?;
            return Ok(self.node(start, Kind::Negative(Box::new(operand))));
        }
        let base = self.postfix()?;
        if !self.take("^") {
            return Ok(base);
        }
        let exponent = self.nested(Self::signed)?;
        Ok(self.node(start, Kind::Power(Box::new([base, exponent]))))
    }

    fn postfix(&mut self) -> Result<Expr> {
        let (start, depth, mut operand) = (self.peek().span, self.depth, self.primary()?);
        loop {
            let kind = if self.take("!") {
                Kind::Postfix(Function::Factorial, Box::new(operand))
            } else if self.take("!!") {
                Kind::Postfix(Function::DoubleFactorial, Box::new(operand))
            } else if !self.is_at_modulus() && self.take("(") {
                Kind::Call(Rc::new(operand), self.listed(")", Self::argument)?.into())
            } else if self.take("[") {
                let index = self.expression()?;
                self.require("]")?;
                Kind::Index(Box::new([operand, index]))
            } else if self.is_at(0, ".") && matches!(self.peek_at(1).kind, Token::Name(_)) {
                self.next += 1;
                Kind::Field(Box::new(operand), self.name()?.text)
            } else {
                self.depth = depth;
                return Ok(operand);
            };
            self.deepen()?;
            operand = self.node(start, kind);
        }
    }

    pub(super) fn argument(&mut self) -> Result<Argument> {
        let name =
            if self.is_at(1, "=") && matches!(self.peek().kind, Token::Name(_)) { Some(self.name()?) } else { None };
        self.next += usize::from(name.is_some());
        let (is_bracketed, value) = (self.is_at(0, "("), self.expression()?);
        if name.is_none() && matches!(value.kind, Kind::Index(_)) && self.take("=") {
            let (start, replacement) = (value.span, self.expression()?);
            return Ok(Argument {
                name,
                is_bracketed,
                value: self.node(start, Kind::Replacement(Box::new([value, replacement]))),
            });
        }
        Ok(Argument { name, is_bracketed, value })
    }

    /// Items separated by commas, up to and including the closing bracket.
    fn listed<T>(&mut self, close: &str, item: fn(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let mut items = Vec::new();
        while !self.take(close) {
            items.push(item(self)?);
            if !self.take(",") && !self.is_at(0, close) {
                return self.expected(&format!("`,` or `{close}`"));
            }
        }
        Ok(items)
    }

    fn primary(&mut self) -> Result<Expr> {
        let (start, token) = (self.peek().span, self.peek().kind.clone());
        self.next += 1;
        let kind = match token {
            Token::Number(text) => Kind::Literal(parse_rational(text).expect("the lexer found a number").into()),
            Token::Text(text) => Kind::Literal(text.into()),
            Token::Name(word @ ("break" | "continue" | "return")) if self.within.body => {
                return fail_at(start, format!("`{word}` is a statement; to choose one, write `if c do ... end`"));
            }
            Token::Name(text) => Kind::Name(self.names.intern(text)),
            Token::Mark(truth @ ("true" | "false")) => Kind::Literal(Value::Boolean(truth == "true")),
            Token::Mark("none") => Kind::Literal(Value::None),
            Token::Mark("[") => Kind::List(self.listed("]", Self::expression)?),
            Token::Mark("{") => Kind::Set(self.listed("}", Self::expression)?),
            Token::Mark("(") => {
                let inner = self.expression()?;
                return self.require(")").map(|()| inner);
            }
            Token::Mark("if") => {
                let condition = self.expression()?;
                self.require("then")?;
                let yes = self.expression()?;
                self.next += usize::from(self.peek().kind == Token::Newline && self.peek_at(1).kind == Token::End);
                self.require("else")?;
                Kind::If(Box::new([condition, yes, self.unit()?]))
            }
            Token::Mark("do") => return fail_at(start, "`do ... end` stands only as the whole body of a function"),
            _ => {
                self.next -= 1;
                return self.expected("an expression");
            }
        };
        Ok(self.node(start, kind))
    }
}

fn operands<T>(first: Expr, rest: Vec<(T, Expr)>) -> Vec<Expr> {
    std::iter::once(first).chain(rest.into_iter().map(|(_, operand)| operand)).collect()
}

//! Expressions in the OEIS's notation. Whatever two readers could take differently is refused.
//!
//! ```text
//! sum     = ["+" | "-"] product {("+" | "-") product}
//! product = power {["*" | "/"] power} [["*"] fold] | fold
//! fold    = ("Sum_" | "Product_") "{" name "=" sum ".." sum "}" product
//! power   = atom ["!" | "!!"] ["^" atom]
//! atom    = number | name | name "(" sum {"," sum} ")" | "(" sum ")"
//! ```

use super::known;
use super::token::{Reading, is_number, is_word, tokens};
use algebra::exact::Integer;
use algebra::exact::limits::{ENTRY_FORMULA_DEPTH, ENTRY_FORMULA_SIZE};
use algebra::functions::{Domain, Entry};
use algebra::symbolic::notation::{call, function, product_over, sum_over, symbol, when};
use algebra::symbolic::to_term::signed;
use check::term::{Constant, Function, Identifier, Relation, Term};

/// What a `where` clause defines. It is expanded at each use.
#[derive(Clone)]
pub struct Abbreviation<'a> {
    pub name: &'a str,
    pub parameter: Option<&'a str>,
    pub body: Vec<&'a str>,
    pub is_used: bool,
}

/// What to make of a value on which authors differ: a binomial or a cited sequence at a negative argument, a half
/// that is rounded, or the Bernoulli number at 1.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Conventions {
    OfTheLanguage,
    /// Such a value is undefined.
    None,
}

/// The entry's own sequence.
pub fn sequence_name() -> Identifier {
    Identifier::fixed("a")
}

/// The argument, if the term is a call of the entry's own sequence.
pub fn sequence_index(term: &Term) -> Option<&Term> {
    match term {
        Term::Call(name, arguments) if name.as_str() == "a" => arguments.first(),
        _ => None,
    }
}

pub struct Parser<'a> {
    id: &'a str,
    variable: &'a str,
    conventions: Conventions,
    pub abbreviations: Vec<Abbreviation<'a>>,
    /// A name that was given its usual meaning, though authors use it for other things too.
    pub presumed: Option<&'a str>,
    /// The tokens still to be read, last first.
    pending: Vec<&'a str>,
    scope: Vec<(&'a str, Term)>,
    bound: Vec<Identifier>,
    depth: u64,
    size: usize,
}

fn has_bare_quotient(term: &Term) -> bool {
    match term {
        Term::Quotient(..) => true,
        Term::Apply(Function::Floor | Function::Ceil, _) => false,
        _ => term.children().into_iter().any(has_bare_quotient),
    }
}

fn is_fold(token: &str) -> bool {
    matches!(token, "Sum_" | "sum_" | "Product_" | "product_" | "Prod_" | "prod_")
}

impl<'a> Parser<'a> {
    pub fn new(id: &'a str, variable: &'a str, abbreviations: Vec<Abbreviation<'a>>, conventions: Conventions) -> Self {
        let (pending, scope, bound) = Default::default();
        Self { id, variable, conventions, abbreviations, presumed: None, pending, scope, bound, depth: 0, size: 0 }
    }

    pub fn read(&mut self, all: &[&'a str]) -> Reading<Term> {
        self.read_with(all, None)
    }

    fn read_with(&mut self, all: &[&'a str], parameter: Option<(&'a str, Term)>) -> Reading<Term> {
        let scope = [(self.variable, symbol(self.variable))].into_iter().chain(parameter).collect();
        let scope = std::mem::replace(&mut self.scope, scope);
        let pending = std::mem::replace(&mut self.pending, all.iter().rev().copied().collect());
        let term = self.sum()?;
        if !self.pending.is_empty() {
            return self.unexpected();
        }
        (self.scope, self.pending) = (scope, pending);
        Ok(term)
    }

    fn peek(&self) -> &'a str {
        self.pending.last().copied().unwrap_or_default()
    }

    fn take(&mut self, token: &str) -> bool {
        self.pending.pop_if(|next| *next == token).is_some()
    }

    fn expect(&mut self, token: &str) -> Reading<()> {
        if self.take(token) { Ok(()) } else { self.unexpected() }
    }

    fn unexpected<T>(&self) -> Reading<T> {
        Err(match self.pending.last() {
            None => "a formula breaks off".into(),
            Some(&"...") => "the dots stand for terms that it does not give".into(),
            Some(token) => format!("unexpected `{token}`"),
        })
    }

    fn grow(&mut self, amount: usize) -> Reading<()> {
        self.size += amount;
        ENTRY_FORMULA_SIZE.admit(self.size).map(drop).map_err(|error| error.to_string())
    }

    fn sum(&mut self) -> Reading<Term> {
        let mut total = Term::from(0);
        let mut is_negative = !self.take("+") && self.take("-");
        loop {
            let term = self.product()?;
            total = if is_negative { total - term } else { total + term };
            is_negative = self.take("-");
            if !is_negative && !self.take("+") {
                return Ok(total);
            }
        }
    }

    fn product(&mut self) -> Reading<Term> {
        Ok(self.factors()?.0)
    }

    /// A product, and its last factor.
    fn factors(&mut self) -> Reading<(Term, Term)> {
        let outer = self.depth;
        self.depth += 1;
        let (mut total, mut divides, mut is_implicit) = (Term::from(1), false, false);
        loop {
            ENTRY_FORMULA_DEPTH.admit(self.depth).map_err(|error| error.to_string())?;
            if divides && is_fold(self.peek()) {
                return Err("it is unclear what is divided by the sum or product".into());
            }
            let factor = if is_fold(self.peek()) { self.fold()? } else { self.power()? };
            let is_factorial = matches!(factor, Term::Apply(Function::Factorial | Function::DoubleFactorial, _));
            if is_implicit && is_factorial && matches!(total, Term::Integer(_)) {
                return Err("a product without `*` before `!` is ambiguous".into());
            }
            total = if divides { total / factor.clone() } else { total * factor.clone() };
            self.depth += u64::from(divides);
            is_implicit = self.peek() == "(" || is_word(self.peek());
            if is_implicit && (divides || matches!(factor, Term::Power(..))) {
                return Err(format!("`{}` follows a divisor or an exponent without `*`", self.peek()));
            }
            divides = self.take("/");
            if !divides && !is_implicit && !self.take("*") {
                self.depth = outer;
                return Ok((total, factor));
            }
        }
    }

    fn fold(&mut self) -> Reading<Term> {
        let is_sum = self.pending.pop().is_some_and(|word| word.eq_ignore_ascii_case("sum_"));
        self.expect("{")?;
        let name = self.pending.pop().unwrap_or_default();
        if name.len() != 1 || !is_word(name) || name == "a" || !self.take("=") {
            return Err("only a range such as {k=0..n} is read".into());
        }
        if self.scope.iter().any(|(taken, _)| *taken == name) {
            return Err(format!("`{name}` has two meanings"));
        }
        let from = self.sum()?;
        self.expect("..")?;
        let to = self.sum()?;
        self.expect("}")?;
        if has_bare_quotient(&from) {
            return Err("a range starts at a fraction".into());
        }
        let to = if has_bare_quotient(&to) { function("floor", [to]) } else { to };
        let variable = Identifier::fresh(name, |candidate| self.bound.contains(candidate));
        self.bound.push(variable.clone());
        self.scope.push((name, Term::Symbol(variable.clone())));
        let (body, last) = self.factors()?;
        self.scope.pop();
        self.bound.pop();
        // A constant factor means the same inside a sum and outside, but not so for a product.
        if matches!(self.peek(), "+" | "-") || !is_sum && body != last && !last.free_symbols().contains(&variable) {
            return Err(format!("it is unclear how far the {} reaches", if is_sum { "sum" } else { "product" }));
        }
        let name = variable.as_str();
        Ok(if is_sum { sum_over(name, from, to, body) } else { product_over(name, from, to, body) })
    }

    fn power(&mut self) -> Reading<Term> {
        let mut base = self.atom()?;
        if self.take("!") {
            base = function("factorial", [base]);
        } else if self.take("!!") {
            base = function("double_factorial", [base]);
        }
        if !self.take("^") {
            return Ok(base);
        }
        if self.pending.ends_with(&["/", "1"]) {
            return Err("an exponent such as 1/2 needs brackets".into());
        }
        Ok(base.power(self.atom()?))
    }

    fn atom(&mut self) -> Reading<Term> {
        self.grow(1)?;
        if self.take("(") {
            let inner = self.sum()?;
            return self.expect(")").map(|()| inner);
        }
        let Some(token) = self.pending.pop_if(|token| is_number(token) || is_word(token)) else {
            return self.unexpected();
        };
        if is_number(token) {
            return token.parse::<Integer>().map(|n| signed(&n)).map_err(|_| format!("`{token}` is not a number"));
        }
        if let Some((_, value)) = self.scope.iter().rev().find(|(name, _)| *name == token) {
            let value = value.clone();
            return self.grow(value.size()).map(|()| value);
        }
        let place = self.abbreviations.iter().position(|abbreviation| abbreviation.name == token);
        let is_constant = token == "Pi" || place.is_some_and(|place| self.abbreviations[place].parameter.is_none());
        let mut arguments = Vec::new();
        if !is_constant && self.take("(") {
            arguments.push(self.sum()?);
            while self.take(",") {
                arguments.push(self.sum()?);
            }
            self.expect(")")?;
        }
        let Some(place) = place else { return self.apply(token, arguments) };
        self.abbreviations[place].is_used = true;
        let Abbreviation { parameter, body, .. } = self.abbreviations[place].clone();
        if arguments.len() != usize::from(parameter.is_some()) {
            return Err(format!("`{token}` is not used as it is defined"));
        }
        self.read_with(&body, parameter.zip(arguments.pop()))
    }

    /// The value, on which all authors agree if the condition holds.
    fn agreed_if(&self, condition: Term, value: Term) -> Term {
        match self.conventions {
            Conventions::OfTheLanguage => value,
            Conventions::None => when(condition, value, Term::from(1) / 0),
        }
    }

    fn unless_negative(&self, argument: &Term, value: Term) -> Term {
        self.agreed_if(argument.clone().compared(Relation::AtLeast, 0.into()), value)
    }

    /// A call by the entry's name. A theorem gets the definition when it is to be proved.
    fn tabulated(&mut self, name: &'a str, entry: &Entry, arguments: Vec<Term>) -> Reading<Term> {
        if self.variable != "n" {
            return Err(format!("`{name}` is not defined as a series"));
        }
        if !known::is_unambiguous(name) {
            self.presumed = Some(name);
        }
        let mut value = function(entry.name(), arguments.clone());
        if entry.name() == "bernoulli" {
            value = self.agreed_if(arguments[0].clone().compared(Relation::Unequal, 1.into()), value);
        }
        let integers = entry.domains.iter().zip(&arguments).filter(|(domain, _)| **domain == Domain::Integers);
        Ok(integers.fold(value, |value, (_, argument)| self.unless_negative(argument, value)))
    }

    fn apply(&mut self, name: &'a str, arguments: Vec<Term>) -> Reading<Term> {
        self.grow(2 * arguments.iter().map(Term::size).sum::<usize>())?;
        if matches!((name, arguments.len()), ("F" | "L" | "C" | "round", 1) | ("phi", 0)) {
            self.presumed = Some(name);
        }
        let exp = |x: Term| function("exp", [x]);
        Ok(match (name, &arguments[..]) {
            ("Pi", []) => Term::Constant(Constant::Pi),
            ("phi", []) => Term::Constant(Constant::Phi),
            (_, [index]) if name == "a" || known::number(name) == self.id => call(&sequence_name(), index.clone()),
            ("binomial" | "Binomial" | "binom" | "C" | "A007318", [top, _]) => {
                self.unless_negative(top, function("binomial", arguments.clone()))
            }
            ("abs" | "floor" | "ceil" | "sqrt" | "exp" | "log" | "sin" | "cos" | "tan" | "arctan", [_])
            | ("factorial" | "fibonacci", [_])
            | ("min" | "max" | "gcd", [_, _]) => function(name, arguments),
            ("ceiling", [_]) => function("ceil", arguments),
            ("round", [x]) => {
                let raised = x.clone() + Term::from(1) / 2;
                let rounded = function("floor", [raised.clone()]);
                self.agreed_if(rounded.clone().compared(Relation::Less, raised), rounded)
            }
            ("sinh", [x]) => (exp(x.clone()) - exp(-x.clone())) / 2,
            ("cosh", [x]) => (exp(x.clone()) + exp(-x.clone())) / 2,
            _ if known::sequence(name).is_none()
                && let Some(entry) = known::tabulated(name, arguments.len()) =>
            {
                self.tabulated(name, entry, arguments)?
            }
            (_, [index]) => {
                let formula = known::sequence(name).ok_or_else(|| format!("unknown function `{name}`"))?;
                if self.variable != "n" {
                    return Err(format!("`{name}` is not defined as a series"));
                }
                // The line's own names must not reach into the table's formula.
                let abbreviations = std::mem::take(&mut self.abbreviations);
                let value = self.read_with(&tokens(formula), Some(("n", index.clone())))?;
                self.abbreviations = abbreviations;
                self.unless_negative(index, value)
            }
            _ => return Err(format!("unknown word `{name}`")),
        })
    }
}

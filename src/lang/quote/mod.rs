//! The quoter: an expression as a term, unevaluated, with the definitions that it uses.
//!
//! This is trusted code, since the checker vouches only for the term that it is given. At all integer values of
//! its variables the term has the value that the interpreter gives the expression, and has none where that is
//! an error. A construct that cannot be translated so is refused by name.
//!
//! Only bound names and the literal structure of lists and records are resolved. No call is replaced by its value,
//! and a truth value that was computed earlier is refused: either would turn a computed claim into a proved
//! tautology. The engine's arithmetic is used only on integers and fractions that pick out a piece of structure:
//! an index, the ends of a range that is written out, the members of a set, or the case of a function.
//!
//! | File | Translates |
//! |---|---|
//! | `mod.rs` | names, arithmetic, connectives and bound variables |
//! | `structure.rs` | lists, sets, records and ranges, and what is taken from them |
//! | `comparison.rs` | relations, `in` and congruences |
//! | `functions.rs` | calls, as definitions or in place |
//! | `tabulated.rs` | builtins that the checker lacks, as definitions |
//! | `patterns.rs` | cases such as `a(2*n + 1)` |
//! | `body.rs` | bodies `do ... end` without loops |
//! | `capture.rs` | the variable of a series or an integral |
//! | `strictness.rs` | values that are computed and then dropped |
//! | `divisibility.rs` | the definition behind congruences |

mod body;
mod capture;
mod comparison;
pub mod divisibility;
mod functions;
mod patterns;
mod strictness;
mod structure;
mod tabulated;

pub use structure::Quoted;

use super::Interpreter;
use super::error::{Result, fail, undecided};
use super::function::{Body, Env};
use super::infinity::{self, Infinity};
use super::symbols::Reach;
use super::syntax::{Expr, Kind, Name, Operator};
use super::truth::Truth;
use super::value::Value;
use algebra::exact::budget::Budget;
use algebra::exact::limits::{FORMULA_SIZE, SOURCE_NESTING, VALUE_NESTING};
use algebra::functions::{Entry, merge_arities};
use algebra::symbolic::Scalar;
use algebra::symbolic::notation::{connected, when};
use check::term::{Constant, Definition, FoldOperator, Identifier, Term, Theorem};
use std::collections::BTreeSet;

/// What other systems call our constants. As variables they would give a verdict on something else.
const MISSPELT_CONSTANTS: [(&str, &[&str]); 4] = [
    ("pi", &["Pi", "PI"]),
    ("phi", &["GoldenRatio"]),
    ("catalan_constant()", &["Catalan"]),
    ("infinity", &["Infinity", "Inf", "inf", "oo"]),
];

/// Quotes the expressions of one theorem, and gathers the definitions that they use.
pub struct Quoter<'a> {
    pub it: &'a mut Interpreter,
    /// Each definition with the function that it came from.
    definitions: Vec<(Option<Value>, Definition)>,
    /// The entries of the table of functions that were defined, with their names.
    supplied: Vec<(&'static Entry, Identifier)>,
    /// The functions that turned out not to be definable, and so are put in place.
    undefinable: Vec<Value>,
    scope: Scope,
    /// What the interpreter would have computed so far for the term under way, whether or not the term uses it.
    computed: Vec<Term>,
    /// The variables of series and integrals that also reach their bodies through a name or a function.
    captured: BTreeSet<Identifier>,
    /// The names that had no value while the engine built the rules of a game.
    fixed: BTreeSet<Identifier>,
    /// The symbols that were given an index.
    indexed: BTreeSet<Identifier>,
    size: Budget,
    depth: u64,
}

/// What surrounds the expression being quoted. The body of a definition starts afresh.
#[derive(Default)]
struct Scope {
    /// The parameters of the definition, which may be any numbers.
    parameters: Vec<Identifier>,
    /// The variables of sums and quantifiers, which are integers.
    indices: Vec<Identifier>,
    /// The variables of series and integrals.
    indeterminates: Vec<Identifier>,
    /// The recursive functions that are being unfolded in place.
    unfolding: Vec<u64>,
    /// Whether this is an index or the end of a range, where the length of a list may stand.
    is_position: bool,
    /// How many conditions decide whether this is computed at all.
    conditions: u32,
}

impl<'a> Quoter<'a> {
    pub fn new(it: &'a mut Interpreter) -> Self {
        let (definitions, supplied, undefinable, scope, computed, captured, fixed, indexed) = Default::default();
        let size = Budget::new(FORMULA_SIZE);
        Self { it, definitions, supplied, undefinable, scope, computed, captured, fixed, indexed, size, depth: 0 }
    }

    /// The theorem, once the checks that need all of it have passed.
    pub fn theorem(mut self, statement: Term, conditions: Vec<Term>) -> Result<Theorem> {
        if let Some(dropped) = self.dropped(0, std::iter::once(&statement).chain(&conditions)).first() {
            return undecided(format!("`{dropped}` is computed and not used, and may be undefined; leave it out"));
        }
        let definitions = std::mem::take(&mut self.definitions).into_iter().map(|(_, own)| own).collect();
        let mut theorem = divisibility::simplified(Theorem { definitions, conditions, statement });
        merge_arities(&mut theorem, &self.supplied);
        theorem.terms_mut().for_each(|term| term.rewrite(&mut with_infinite_end));
        theorem.terms().try_for_each(|term| SOURCE_NESTING.admit(term.depth() / 2).map(drop))?;
        for variable in theorem.variables() {
            let is_meant = |(_, others): &&(&str, &[&str])| others.contains(&variable.as_str());
            if let Some((constant, _)) = MISSPELT_CONSTANTS.iter().find(is_meant) {
                return fail(format!(
                    "`{variable}` would be an integer variable; the constant is written `{constant}`"
                ));
            }
            if self.fixed.contains(&variable) {
                return undecided(game_varies(&variable));
            }
            if self.indexed.contains(&variable) {
                return fail(format!(
                    "`{variable}` is both an integer variable and a symbol with an index; rename one"
                ));
            }
        }
        if theorem.has_stray_limits() {
            return undecided(unreadable_limit(&theorem));
        }
        capture::require_faithful(&theorem, &self.captured)?;
        Ok(theorem)
    }

    /// A number or a statement.
    pub fn term(&mut self, expr: &Expr, env: &Env) -> Result<Term> {
        self.strictly(|this| this.quoted(expr, env).and_then(|quoted| this.term_of(quoted)))
            .map_err(|error| error.at(expr.span))
    }

    pub fn terms<'e>(&mut self, exprs: impl IntoIterator<Item = &'e Expr>, env: &Env) -> Result<Vec<Term>> {
        exprs.into_iter().map(|expr| self.term(expr, env)).collect()
    }

    /// Quotes a scope in which these variables run over integers. Returns the symbols chosen for them too.
    pub fn binding<T>(
        &mut self,
        variables: &[&Name],
        bodies: &[&Expr],
        env: &Env,
        quote: impl FnOnce(&mut Self, &Env) -> Result<T>,
    ) -> Result<(Vec<Identifier>, T)> {
        let ((inner, symbols), outer) = (self.with_symbols(variables, bodies, env), self.scope.indices.len());
        self.scope.indices.extend(symbols.iter().cloned());
        let quoted = quote(self, &inner);
        self.scope.indices.truncate(outer);
        Ok((symbols, quoted?))
    }

    /// The names with symbols that capture nothing in the bodies.
    fn with_symbols(&self, variables: &[&Name], bodies: &[&Expr], env: &Env) -> (Env, Vec<Identifier>) {
        let symbols = self.it.bound_symbols(variables, bodies, env);
        let bind =
            |env: Env, (name, symbol): (&&Name, &Identifier)| env.with(name, Scalar::symbol(symbol.clone()).into());
        (variables.iter().zip(&symbols).fold(env.clone(), bind), symbols)
    }

    /// A game, whose rules the theorem will spell out. The engine may build it, but from nothing that varies.
    pub fn game(&mut self, expr: &Expr, env: &Env) -> Result<Value> {
        let env = self.with_constants_as_values(expr, env.clone())?;
        let reach = Reach::of(self.it, &[], &[expr], &env);
        let Scope { parameters, indices, indeterminates, .. } = &self.scope;
        let is_bound = |symbol| [parameters, indices, indeterminates].iter().any(|bound| bound.contains(symbol));
        // The name of a builtin is a symbol too.
        let is_builtin =
            |symbol: &Identifier| self.it.library_function(&Scalar::symbol(symbol.clone()).into()).is_some();
        let refusal = match reach.symbols.iter().find(|symbol| is_bound(*symbol) || !is_builtin(symbol)) {
            Some(symbol) => game_varies(symbol),
            None if reach.has_quoted => "the rules of a game cannot be built from a formula or a call here".into(),
            None => {
                self.fixed.extend(reach.symbols.into_iter().chain(reach.own_to_rules));
                return self.it.evaluate(expr, &env);
            }
        };
        undecided(refusal).map_err(|error| error.at(expr.span))
    }

    fn with_constants_as_values(&self, expr: &Expr, env: Env) -> Result<Env> {
        if let Some(name) = expr.as_name()
            && let Some(quoted) = env.get(name).and_then(Value::as_object::<Quoted>)
            && let Some(value) = quoted.fixed_value()?
        {
            return Ok(env.with(name, value));
        }
        expr.children().into_iter().try_fold(env, |env, child| self.with_constants_as_values(child, env))
    }

    /// Anything that an expression may stand for.
    fn quoted(&mut self, expr: &Expr, env: &Env) -> Result<Quoted> {
        self.deeper(&mut |this| this.unlocated(expr, env)).map_err(|error| error.at(expr.span))
    }

    /// Quotes a part, within the limits on depth and size.
    fn deeper(&mut self, quote: &mut dyn FnMut(&mut Self) -> Result<Quoted>) -> Result<Quoted> {
        self.depth += 1;
        let admitted = SOURCE_NESTING.admit(self.depth / 2).and_then(|_| self.size.spend(1));
        let quoted = admitted.and_then(|()| algebra::exact::stack::with_room(|| quote(self)));
        self.depth -= 1;
        quoted?
    }

    fn unlocated(&mut self, expr: &Expr, env: &Env) -> Result<Quoted> {
        let mut boxed = |expr: &Expr| self.term(expr, env).map(Box::new);
        Ok(Quoted::Term(match &expr.kind {
            Kind::Literal(Value::Boolean(truth)) => Term::Boolean(*truth),
            Kind::Literal(value) => return Ok(Quoted::Held(value.clone())),
            Kind::Name(name) => return self.name(name, expr, env),
            Kind::Lambda(lambda) => {
                let depth = VALUE_NESTING.admit(env.depth() + 1)? as u64;
                return Ok(Quoted::Held(self.it.function(depth, Body::Lambda(lambda.clone(), env.clone()))));
            }
            Kind::Block(block) => return self.block(block, env),
            Kind::Replacement(_) => return fail("only `subs` takes `x[i] = value`; to compare, write `==`"),
            Kind::Iff(pair) => {
                let (a, b) = (boxed(&pair[0])?, boxed(&pair[1])?);
                self.size.spend((a.size() + b.size()) as u64)?;
                comparison::equivalence(&a, &b)
            }
            Kind::Negative(a) => Term::Negative(boxed(a)?),
            Kind::Chain(first, rest) => self.chain(first, rest, env)?,
            Kind::Power(pair) => Term::Power(boxed(&pair[0])?, boxed(&pair[1])?),
            Kind::Postfix(function, a) => Term::Apply(*function, vec![*boxed(a)?]),
            Kind::Compare(first, rest) => self.comparisons(first, rest, env)?,
            Kind::Congruence(sides, modulus) => self.congruence(sides, modulus, env)?,
            Kind::Not(a) => Term::Not(boxed(a)?),
            Kind::And(parts) => Term::And(self.terms(parts, env)?),
            Kind::Or(parts) => Term::Or(self.terms(parts, env)?),
            Kind::Implies(pair) => Term::Implies(boxed(&pair[0])?, boxed(&pair[1])?),
            Kind::If(parts) => {
                let condition = self.term(&parts[0], env)?;
                return self.choice(condition, &mut |this, holds| this.quoted(&parts[if holds { 1 } else { 2 }], env));
            }
            Kind::Where(name, pair) => {
                let value = self.operand(&pair[1], env)?.into_value()?;
                return self.quoted(&pair[0], &env.with(name, value));
            }
            Kind::Call(callee, arguments) => return self.call(callee, arguments, env),
            Kind::List(all) => return self.operands(all, env).map(Quoted::List),
            Kind::Set(all) => return self.operands(all, env).map(Quoted::Set),
            Kind::Range(ends) => return self.range(ends, env),
            Kind::Index(pair) => return self.index(&pair[0], &pair[1], env),
            Kind::Field(owner, name) => return self.field(owner, name, env),
        }))
    }

    fn name(&mut self, name: &Name, place: &Expr, env: &Env) -> Result<Quoted> {
        if *name.text == *"phi" && self.it.binding(name, place.span, env).is_none() {
            return Ok(Quoted::Term(Term::Constant(Constant::Phi)));
        }
        let value = self.it.value_of(name, place.span, env);
        let Some(local) = value.as_object::<Quoted>() else { return Ok(Quoted::Held(value)) };
        self.size.spend(local.size())?;
        Ok(local.clone())
    }

    /// The term for a value that a name holds.
    pub fn splice(&mut self, value: &Value) -> Result<Term> {
        let term = match value {
            Value::Scalar(x) => with_conditions_as_cases(x.to_checkable_term()?),
            _ if let Some(truth) = Truth::of(value) => {
                return fail(format!(
                    "this was evaluated to {} beforehand; write out the statement itself",
                    truth.holds
                ));
            }
            _ if value.as_object::<Infinity>().is_some() => return infinity::misplaced(),
            _ if let Some(theorem) = value.as_object::<Theorem>() => {
                for definition in &theorem.definitions {
                    match self.definitions.iter().find(|(_, known)| known.name == definition.name) {
                        Some((_, known)) if known != definition => {
                            return fail(format!("`{}` has changed since this statement was made", known.name));
                        }
                        Some(_) => {}
                        None => self.definitions.push((None, definition.clone())),
                    }
                }
                theorem.statement.clone()
            }
            Value::Object(object) if object.definitions(&Identifier::fixed("c"), Vec::new()).is_some() => {
                let noun = object.type_name().split_once(' ').map_or("function", |(_, noun)| noun);
                return undecided(format!(
                    "a statement to prove is about numbers; call the {noun}, as in `c(n) == a(n)`"
                ));
            }
            _ => return undecided(format!("a statement to prove is about numbers, and this is {}", value.type_name())),
        };
        self.size.spend(term.size() as u64)?;
        Ok(term)
    }

    fn chain(&mut self, first: &Expr, rest: &[(Operator, Expr)], env: &Env) -> Result<Term> {
        let (mut left, mut previous, mut depth) = (self.term(first, env)?, None, 0_u64);
        for &(operator, ref operand) in rest {
            let right = self.term(operand, env)?;
            let right = if operator == Operator::Minus { right.negative() } else { right };
            left = match (left, previous.replace(operator), operator) {
                (Term::Sum(mut all), Some(_), Operator::Plus | Operator::Minus) => Term::Sum({
                    all.push(right);
                    all
                }),
                (Term::Product(mut all), Some(_), Operator::Times) => Term::Product({
                    all.push(right);
                    all
                }),
                (left, _, _) => {
                    depth = SOURCE_NESTING.admit(depth + 1)? as u64;
                    match operator {
                        Operator::Plus | Operator::Minus => Term::Sum(vec![left, right]),
                        Operator::Times => Term::Product(vec![left, right]),
                        Operator::Over => left.over(right),
                        Operator::Mod => left.modulo(right),
                    }
                }
            };
        }
        SOURCE_NESTING.admit(left.depth() / 2)?;
        Ok(left)
    }
}

/// A formula has a symbol for the end of an infinite range, and a theorem has a constant.
fn with_infinite_end(term: &mut Term) {
    if let Term::Fold(fold) = term
        && matches!(fold.operator, FoldOperator::Sum | FoldOperator::Product | FoldOperator::Integral)
        && fold.to == Term::Symbol(Identifier::infinity())
    {
        fold.to = Term::Constant(Constant::Infinity);
    }
}

/// Names the infinite range or the root that keeps a theorem from the checker.
fn unreadable_limit(theorem: &Theorem) -> &'static str {
    let is_infinity = |term: &Term| match term {
        Term::Symbol(name) => *name == Identifier::infinity(),
        _ => *term == Term::Constant(Constant::Infinity),
    };
    let culprit = theorem.terms().flat_map(Term::subterms).find_map(|term| {
        let Term::Fold(fold) = term else { return None };
        match fold.operator {
            FoldOperator::Root => Some("no method proves a statement about `find_root`; prove the change of sign"),
            _ if !fold.to.contains(&is_infinity) => None,
            FoldOperator::All | FoldOperator::Any => Some("for a range without end, write `forall` or `exists`"),
            _ => None,
        }
    });
    culprit
        .unwrap_or("a statement to prove may have `infinity` only as the upper end of a sum, a product or an integral")
}

fn game_varies(variable: &Identifier) -> String {
    format!(
        "the rules of a game cannot depend on `{variable}`; if it is a choice in a move, give the game a name first"
    )
}

/// A term that has no value.
fn undefined() -> Term {
    Term::from(1).over(0.into())
}

/// A value under conditions is undefined where they fail.
pub fn provided(value: Term, conditions: Vec<Term>) -> Term {
    when(conjunction(conditions), value, undefined())
}

fn with_conditions_as_cases(mut term: Term) -> Term {
    term.rewrite(&mut |part| {
        if let Term::Call(name, arguments) = part
            && name.as_str() == algebra::symbolic::notation::PROVIDED
        {
            let conditions = arguments.split_off(1);
            *part = provided(arguments.remove(0), conditions);
        }
    });
    term
}

pub fn conjunction(parts: Vec<Term>) -> Term {
    connected(Term::And, parts)
}

//! Calls of the user's functions.
//!
//! A function from numbers to numbers becomes a definition of the theorem. Any other is put in place, with its
//! arguments for its parameters: one that takes or gives a list, a record or a function, a closure over local
//! names, and one that shares a symbol with a series or an integral.

use super::{Quoted, Quoter, Scope, conjunction};
use crate::case::{Case, Parameter, Progression};
use crate::error::{Result, fail, undecided};
use crate::function::{Body, Env, Function};
use crate::object::Object;
use crate::syntax::{Argument, Expr};
use crate::value::Value;
use algebra::exact::Error;
use check::term::{self, Counted, Decimal, Definition, Event, Identifier, Pattern, Term};
use std::rc::Rc;

/// One way to call a function: a case, or the whole of a lambda.
pub(super) struct Clause<'f> {
    pub parameters: Vec<Parameter>,
    /// For each parameter that is a pattern. Empty if none is.
    pub patterns: &'f [Option<Progression>],
    pub body: &'f Expr,
    pub env: Env,
}

fn clauses(function: &Rc<Function>) -> Vec<Clause<'_>> {
    match &function.body {
        Body::Lambda(lambda, env) => {
            let parameters = lambda.parameters.iter().cloned().map(Parameter::Name).collect();
            vec![Clause { parameters, patterns: &[], body: &lambda.body, env: env.clone() }]
        }
        Body::Cases(_, cases) => cases
            .iter()
            .map(|case| {
                let Case { parameters, patterns, body, .. } = &**case;
                Clause { parameters: parameters.clone(), patterns, body, env: function.scope_of(case) }
            })
            .collect(),
        Body::Builtin(_) => Vec::new(),
    }
}

impl Quoter<'_> {
    pub(super) fn definitions(&self) -> impl Iterator<Item = &Definition> + Clone {
        self.definitions.iter().map(|(_, definition)| definition)
    }

    pub(super) fn call(&mut self, callee: &Expr, arguments: &[Argument], env: &Env) -> Result<Quoted> {
        let called = self.callee(callee, env)?;
        if let Value::Function(function) = &called
            && let Body::Builtin(declared) = &function.body
        {
            return declared.quote(self, arguments, env);
        }
        if arguments.iter().any(|argument| argument.name.is_some()) {
            return fail("this function takes no `name = value`; to compare, write `==`");
        }
        let name = callee.as_name().map_or("f", |name| &name.text);
        let arguments = arguments.iter().map(|argument| &argument.value);
        let Value::Function(function) = &called else {
            return Ok(Quoted::Term(Term::Call(self.define(&called, name)?, self.terms(arguments, env)?)));
        };
        let arguments = self.operands(arguments, env)?;

        // A closure over local names may mention bound variables, which a definition could not see.
        let is_global = callee.as_name().is_some_and(|name| env.get(name).is_none());
        let is_closure = !is_global && matches!(&function.body, Body::Lambda(_, outer) if !outer.is_empty());
        let mut refusal = None;
        if !is_closure && arguments.iter().all(Quoted::is_term) && !self.undefinable.contains(&called) {
            let terms: Vec<_> =
                arguments.iter().map(|argument| self.term_of(argument.clone())).collect::<Result<_>>()?;
            let known = self.definitions.len();
            match self.define(&called, name) {
                Ok(defined) if !self.shares_an_indeterminate(&defined, &terms) => {
                    return Ok(Quoted::Term(Term::Call(defined, terms)));
                }
                Ok(_) => {}
                Err(error) if matches!(error.engine(), Some(Error::Undecided(_))) => {
                    self.undefinable.push(called.clone());
                    refusal = Some(error);
                }
                Err(error) => return Err(error),
            }
            self.definitions.truncate(known);
        }

        // A recursion can be unfolded only if some argument is known well enough to end it.
        let (is_recursive, outer) = (self.it.is_recursive(function), self.scope.unfolding.len());
        if is_recursive {
            if arguments.iter().all(|argument| argument.is_term() && !matches!(argument.constant(), Ok(Some(_)))) {
                let reason = || undecided(format!("`{name}` would be unfolded here, so its argument must be a number"));
                return refusal.map_or_else(reason, Err);
            }
            self.scope.unfolding.push(function.id);
        }
        let all = clauses(function);
        let fitting: Vec<_> = all.iter().filter(|clause| clause.parameters.len() == arguments.len()).collect();
        let quoted = match fitting.is_empty() {
            true => fail(format!("`{name}` does not take {} argument(s)", arguments.len())),
            false => self.in_place(&fitting, &arguments),
        };
        self.scope.unfolding.truncate(outer);
        quoted
    }

    /// What is called. A name that holds no function means the library's, as it does to the interpreter.
    fn callee(&mut self, callee: &Expr, env: &Env) -> Result<Value> {
        let quoted = self.quoted(callee, env)?;
        match (&quoted, callee.as_name()) {
            (Quoted::Held(Value::Scalar(x)), Some(name))
                if x.as_symbol().is_some_and(|symbol| self.scope.parameters.contains(symbol)) =>
            {
                undecided(format!("the parameter `{}` is called, and the checker's functions take numbers", name.text))
            }
            (Quoted::Held(_), Some(_)) => self.it.function_of(callee, env),
            (Quoted::Held(value), None) => Ok(self.it.library_function(value).unwrap_or_else(|| value.clone())),
            (Quoted::Choice(..), _) => undecided("a function that an `if` chooses cannot be called in a statement"),
            (_, Some(name)) if let Some(library) = self.it.globals.library(name.id) => Ok(library.clone()),
            (Quoted::Term(Term::Call(name, _)), _) => undecided(format!("`{name}` does not give a function")),
            _ => fail(format!("{} is not a function; a product needs its `*`", quoted.type_name())),
        }
    }

    /// The body of the first clause that matches, with the arguments for its parameters.
    pub(super) fn in_place(&mut self, clauses: &[&Clause], arguments: &[Quoted]) -> Result<Quoted> {
        for (place, clause) in clauses.iter().enumerate() {
            let Some((mut tests, given)) = self.solved(clause, arguments)? else { continue };
            let Some(equations) = self.tests_of(clause, &given)? else { continue };
            tests.extend(equations);
            let mut env = clause.env.clone();
            for (parameter, argument) in clause.parameters.iter().zip(&given) {
                if let Parameter::Name(name) = parameter {
                    env = env.with(name, argument.clone().into_value()?);
                }
            }
            if tests.is_empty() {
                return self.quoted(clause.body, &env);
            }
            return self.choice(conjunction(tests), &mut |this, matches| match matches {
                true => this.quoted(clause.body, &env),
                false => algebra::exact::stack::with_room(|| this.in_place(&clauses[place + 1..], arguments))?,
            });
        }
        Ok(Quoted::Undefined)
    }

    /// The equations under which a clause matches, or `None` if constants rule it out.
    fn tests_of(&mut self, clause: &Clause, arguments: &[Quoted]) -> Result<Option<Vec<Term>>> {
        let mut tests = Vec::new();
        for (parameter, argument) in clause.parameters.iter().zip(arguments) {
            let required = match parameter {
                Parameter::Name(_) => continue,
                Parameter::Value(value) => Quoted::Held(value.clone()),
                Parameter::Repeat(place) => arguments[*place].clone(),
            };
            match argument.constant()?.zip(required.constant()?) {
                Some((a, b)) if a == b => {}
                Some(_) => return Ok(None),
                None => match self.equality(argument.clone(), required)? {
                    Term::Boolean(false) => return Ok(None),
                    Term::And(none) if none.is_empty() => {}
                    test => tests.push(test),
                },
            }
        }
        Ok(Some(tests))
    }

    fn fresh_name(&self, stem: &str) -> Identifier {
        Identifier::fresh(stem, |name| {
            Definition::is_reserved(name.as_str())
                || Event::WORDS.contains(&name.as_str())
                || self.definitions().any(|known| known.name == *name)
        })
    }

    /// Attaches the function's definition, and returns the name that it has in the theorem.
    fn define(&mut self, function: &Value, called: &str) -> Result<Identifier> {
        if let Some((_, known)) = self.definitions.iter().find(|(source, _)| source.as_ref() == Some(function)) {
            return Ok(known.name.clone());
        }
        // An object's definitions call builtins by name, so it must not take the name of one.
        let is_ambiguous = matches!(function, Value::Object(_)) && self.it.primitive_named(called).is_some();
        let name = self.fresh_name(&if is_ambiguous { format!("{called}_1") } else { called.into() });
        let place = self.definitions.len();
        self.definitions.push((Some(function.clone()), Definition { name: name.clone(), cases: Vec::new() }));
        match function {
            Value::Function(function) => {
                // The checker has no patterns. From the first on, the cases with equally many parameters become one.
                let (all, mut merged) = (clauses(function), Vec::new());
                for (first, clause) in all.iter().enumerate() {
                    let count = clause.parameters.len();
                    if merged.contains(&count) {
                        continue;
                    }
                    let case = if clause.patterns.is_empty() {
                        self.case(clause)?
                    } else {
                        merged.push(count);
                        let rest: Vec<_> =
                            all[first..].iter().filter(|later| later.parameters.len() == count).collect();
                        self.merged_case(&rest, &self.definitions[place].1.clone())?
                    };
                    self.definitions[place].1.cases.push(case);
                }
            }
            Value::Object(object) => {
                let taken = self.definitions().map(|known| known.name.clone()).collect();
                let mut all = object.definitions(&name, taken).into_iter().flatten();
                let Some(own) = all.next() else {
                    return undecided(format!("`{called}` has no definition that the checker can read"));
                };
                self.definitions[place].1.cases = own.cases;
                self.definitions.extend(all.map(|other| (None, other)));
                self.define_builtins_from(place, called)?;
            }
            Value::None => return fail("`none` is not a function; a guess is `none` if no formula fits"),
            _ => return fail(format!("{} is not a function; a product needs its `*`", function.brief())),
        }
        Ok(name)
    }

    /// The name in the theorem of a definition that the quoter supplies itself.
    pub(super) fn define_as(&mut self, stem: &str, definition: &dyn Fn(&Identifier) -> Definition) -> Identifier {
        if let Some(known) = self.definitions().find(|known| **known == definition(&known.name)) {
            return known.name.clone();
        }
        let name = self.fresh_name(stem);
        self.definitions.push((None, definition(&name)));
        name
    }

    /// The name in the theorem of a builtin that counts these sets.
    pub fn define_count(&mut self, called: &str, counted: Counted) -> Identifier {
        self.define_as(called, &|name| Definition::counting(name.clone(), counted.clone()))
    }

    fn case(&mut self, clause: &Clause) -> Result<term::Case> {
        let names: Vec<_> = clause.parameters.iter().filter_map(Parameter::name).collect();
        let (env, parameters) = self.with_symbols(&names, &[clause.body], &clause.env);
        let (mut symbols, mut patterns) = (parameters.iter().cloned(), Vec::<Pattern>::new());
        for parameter in &clause.parameters {
            patterns.push(match parameter {
                Parameter::Name(_) => Pattern::Symbol(symbols.next().expect("each name has a symbol")),
                Parameter::Repeat(place) => patterns[*place].clone(),
                Parameter::Value(Value::Scalar(x)) if let Some(n) = x.integer() => Pattern::Integer(Decimal::of(n)),
                Parameter::Value(other) => {
                    return undecided(format!(
                        "the checker reads special cases at integers only, not at {}",
                        other.brief()
                    ));
                }
            });
        }
        let outer = std::mem::replace(&mut self.scope, Scope { parameters, ..Scope::default() });
        let body = self.term(clause.body, &env);
        self.scope = outer;
        Ok(term::Case { parameters: patterns, body: body? })
    }
}

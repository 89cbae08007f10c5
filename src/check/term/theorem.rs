//! A statement with everything that it needs to be read alone.

use super::print::joined;
use super::{
    Constant, Counted, Decimal, Event, Fold, FoldOperator, Function, HeapGame, Identifier, Impartial, Predicate,
    Relation, Term,
};
use crate::ordered::Inserted;
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use std::fmt::{self, Display};

/// "At all non-negative integer values of the free variables that meet the conditions,
/// the statement is defined and true."
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Theorem {
    pub definitions: Vec<Definition>,
    pub conditions: Vec<Term>,
    pub statement: Term,
}

/// A function by cases. The first case that matches applies.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Definition {
    pub name: Identifier,
    pub cases: Vec<Case>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Case {
    pub parameters: Vec<Pattern>,
    pub body: Term,
}

/// A name that stands twice among the parameters matches equal arguments only.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Pattern {
    Symbol(Identifier),
    Integer(Decimal),
}

/// The hypothesis `variable relation constant`.
pub struct Bound<'a> {
    pub variable: &'a Identifier,
    pub relation: Relation,
    pub constant: &'a Term,
}

impl Definition {
    /// Whether a call of `name` would print like something built in.
    pub fn is_reserved(name: &str) -> bool {
        Function::named(name).is_some()
            || FoldOperator::ALL.iter().any(|operator| operator.name() == name)
            || Predicate::ALL.iter().any(|predicate| predicate.name() == name)
            || ["coefficient", "exists", "forall", "losing", "heap_game", "move"].contains(&name)
            || ["count_points", "count_elections"].contains(&name)
    }

    /// The function that gives the size of each set.
    pub fn counting(name: Identifier, counted: Counted) -> Self {
        let index = counted.parameter();
        let body = Term::Count(Box::new(counted), Box::new(Term::Symbol(index.clone())));
        Self { name, cases: vec![Case { parameters: vec![Pattern::Symbol(index)], body }] }
    }

    /// What it counts, if it has the form of [`Self::counting`].
    pub fn counted(&self) -> Option<&Counted> {
        let [Case { parameters, body: Term::Count(counted, index) }] = &self.cases[..] else { return None };
        matches!((&parameters[..], &**index), ([Pattern::Symbol(a)], Term::Symbol(b)) if a == b).then_some(counted)
    }
}

impl Theorem {
    /// The free variables in alphabetical order, those of the definitions included.
    pub fn variables(&self) -> Vec<Identifier> {
        let mut free = self.statement.free_symbols();
        free.extend(self.conditions.iter().flat_map(Term::free_symbols));
        free.extend(self.variables_of_definitions());
        free.into_iter().collect()
    }

    pub fn variables_of_definitions(&self) -> BTreeSet<Identifier> {
        let mut free = BTreeSet::new();
        for case in self.definitions.iter().flat_map(|definition| &definition.cases) {
            let is_parameter = |name: &Identifier| case.parameters.contains(&Pattern::Symbol(name.clone()));
            free.extend(case.body.free_symbols().into_iter().filter(|name| !is_parameter(name)));
        }
        free
    }

    pub fn definition(&self, name: &Identifier) -> Option<&Definition> {
        self.definitions.iter().find(|definition| definition.name == *name)
    }

    /// The parameters and the body of a definition that is one formula in so many different names.
    pub fn formula(&self, name: &Identifier, arity: usize) -> Option<(Vec<&Identifier>, &Term)> {
        let [case] = &self.definition(name)?.cases[..] else { return None };
        let names =
            case.parameters.iter().map(|pattern| if let Pattern::Symbol(name) = pattern { Some(name) } else { None });
        let names = names.collect::<Option<Vec<_>>>()?;
        (names.len() == arity && names.iter().inserted::<BTreeSet<_>>().len() == arity).then_some((names, &case.body))
    }

    /// The conjuncts of the conditions, then those that the statement assumes by `implies`.
    pub fn hypotheses(&self) -> Vec<&Term> {
        let mut hypotheses: Vec<_> = self.conditions.iter().flat_map(Term::conjuncts).collect();
        let mut rest = &self.statement;
        while let Term::Implies(assumed, concluded) = rest {
            hypotheses.extend(assumed.conjuncts());
            rest = concluded;
        }
        hypotheses
    }

    /// The hypotheses that compare a variable with a constant. The search stops at a hypothesis that
    /// might be undefined, since no later one is reached where it is.
    pub fn bounds(&self) -> Vec<Bound<'_>> {
        let is_constant =
            |term: &Term| !term.contains(&|part| matches!(part, Term::Call(..))) && term.free_symbols().is_empty();
        let mut bounds = Vec::new();
        for hypothesis in self.hypotheses() {
            if let Term::Compare(a, relation, b) = hypothesis {
                if let (Term::Symbol(variable), true) = (&**a, is_constant(b)) {
                    bounds.push(Bound { variable, relation: *relation, constant: b });
                    continue;
                }
                if let (Term::Symbol(variable), true) = (&**b, is_constant(a)) {
                    bounds.push(Bound { variable, relation: relation.mirrored(), constant: a });
                    continue;
                }
            }
            if !hypothesis.is_total() {
                break;
            }
        }
        bounds
    }

    /// What the statement concludes from its hypotheses.
    pub fn conclusion(&self) -> &Term {
        let mut rest = &self.statement;
        while let Term::Implies(_, concluded) = rest {
            rest = concluded;
        }
        rest
    }

    /// The statement, the conditions and the bodies of the definitions.
    pub fn terms(&self) -> impl Iterator<Item = &Term> {
        let bodies = self.definitions.iter().flat_map(|definition| &definition.cases).map(|case| &case.body);
        std::iter::once(&self.statement).chain(&self.conditions).chain(bodies)
    }

    /// The different games that it mentions, in the order of [`Self::terms`].
    pub fn games(&self) -> Vec<&HeapGame> {
        let mut seen = std::collections::HashSet::new();
        let games = self
            .terms()
            .flat_map(Term::subterms)
            .filter_map(|term| if let Term::Losing(game, _) = term { Some(&**game) } else { None });
        games.filter(|game| seen.insert(*game)).collect()
    }

    /// Likewise the games whose Grundy values it mentions.
    pub fn valued_games(&self) -> Vec<&Impartial> {
        let (mut seen, parts) = (std::collections::HashSet::new(), self.terms().flat_map(Term::subterms));
        let games = parts.filter_map(|term| if let Term::Grundy(game, _) = term { Some(&**game) } else { None });
        games.filter(|game| seen.insert(*game)).collect()
    }

    pub fn has_predicates(&self) -> bool {
        self.terms().flat_map(Term::subterms).any(|term| matches!(term, Term::Holds(..)))
    }

    /// The number of places where a count stands.
    pub fn counts(&self) -> usize {
        self.terms().flat_map(Term::subterms).filter(|term| matches!(term, Term::Count(..))).count()
    }

    pub fn has_quantifiers(&self) -> bool {
        self.terms().flat_map(Term::subterms).any(|term| matches!(term, Term::Quantified(..)))
    }

    /// Whether it has an infinite sum or product, a limit or an implicit series. No such term can be evaluated.
    pub fn is_analytic(&self) -> bool {
        let is_analytic = |fold: &Fold| fold.is_limit() || fold.operator == FoldOperator::Implicit;
        self.terms().flat_map(Term::subterms).any(|term| matches!(term, Term::Fold(fold) if is_analytic(fold)))
    }

    /// Whether it holds a root of an equation, a limit at a point, or `infinity` anywhere but at the end of a range.
    pub fn has_stray_limits(&self) -> bool {
        let infinity = Identifier::infinity();
        let is_stray = |term: &Term| match term {
            Term::Fold(fold) if fold.operator == FoldOperator::Limit => !fold.is_limit(),
            Term::Fold(fold) => fold.operator == FoldOperator::Root,
            _ => matches!(term, Term::Symbol(name) if *name == infinity),
        };
        let count = |test: fn(&&Term) -> bool| self.terms().flat_map(Term::subterms).filter(test).count();
        let mut cases = self.definitions.iter().flat_map(|definition| &definition.cases);
        self.terms().any(|term| term.contains(&is_stray) || term.binds(&|name| *name == infinity))
            || cases.any(|case| case.parameters.contains(&Pattern::Symbol(infinity.clone())))
            || count(|term| **term == Term::Constant(Constant::Infinity))
                != count(|term| matches!(term, Term::Fold(fold) if fold.is_improper() || fold.is_limit()))
    }

    /// The first way in which the printed theorem could be misread, if there is one.
    pub fn flaw(&self) -> Option<String> {
        if self.has_stray_limits() {
            return Some("`infinity` is not a variable".into());
        }
        if self.counts() != self.definitions.iter().filter_map(Definition::counted).count() {
            return Some("a count must be the whole of a definition".into());
        }
        let has_events = self.definitions.iter().any(|one| matches!(one.counted(), Some(Counted::Elections { .. })));
        let mut seen = BTreeSet::new();
        for Definition { name, cases } in &self.definitions {
            let is_event = has_events && Event::WORDS.contains(&name.as_str());
            let is_operator = [FoldOperator::Limit, FoldOperator::Implicit].iter().any(|it| it.name() == name.as_str());
            if is_event
                || is_operator && self.is_analytic()
                || Definition::is_reserved(name.as_str())
                || !seen.insert(name)
                || cases.is_empty()
            {
                return Some(format!("the definition of `{name}` is empty or reuses a name"));
            }
        }
        let is_bad_call = |term: &Term| match term {
            Term::Apply(function, arguments) => function.arity() != arguments.len(),
            Term::Holds(predicate, arguments) => predicate.arity() != arguments.len(),
            Term::Call(name, _) => !seen.contains(name),
            _ => false,
        };
        let bad_call = self.terms().any(|term| term.contains(&is_bad_call));
        bad_call.then(|| "a call has no definition, or the wrong number of arguments".into())
    }
}

impl Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Symbol(name) => name.fmt(f),
            Self::Integer(value) => value.fmt(f),
        }
    }
}

pub(crate) fn write_definitions(f: &mut impl fmt::Write, definitions: &[Definition]) -> fmt::Result {
    for Definition { name, cases } in definitions {
        for (i, Case { parameters, body }) in cases.iter().enumerate() {
            let word = if i == 0 { "where" } else { " else" };
            write!(f, "\n  {word} {name}({}) = {body}", joined(parameters, ", "))?;
        }
    }
    Ok(())
}

impl Display for Theorem {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (mut text, variables) = (self.statement.to_string(), self.variables());
        if !variables.is_empty() {
            text += &format!(" for all integers {} >= 0", joined(&variables, ", "));
        }
        if !self.conditions.is_empty() {
            let word = if variables.is_empty() { "given" } else { "with" };
            text += &format!(" {word} {}", Term::And(self.conditions.clone()));
        }
        let is_limit = |term: &Term| matches!(term, Term::Fold(fold) if fold.operator == FoldOperator::Limit);
        if self.terms().any(|term| term.contains(&is_limit)) {
            text += ", with limits taken through the integers";
        }
        write_definitions(&mut text, &self.definitions)?;
        // The rules of a game are long, so they stand once, under a name that occurs nowhere else.
        let words: BTreeSet<_> = text.split(|c: char| !c.is_alphanumeric() && c != '_').map(str::to_owned).inserted();
        let names = std::iter::once("game".to_owned()).chain((1_u64..).map(|i| format!("game_{i}")));
        let mut games = self.games();
        for game in self.valued_games() {
            games.extend(if let Impartial::Heaps(game) = game {
                Some(game).filter(|it| !games.contains(it))
            } else {
                None
            });
        }
        for (game, name) in games.into_iter().zip(names.filter(|name| !words.contains(name))) {
            for question in ["losing", "grundy"] {
                text = text.replace(&format!("{question}({game}, "), &format!("{question}({name}, "));
            }
            text += &format!("\n  where {name} = {game}");
            if let Some(clause) = game.choice_clause() {
                text += &format!(", in whose moves {clause}");
            }
        }
        f.write_str(&text)
    }
}

//! Statements about automatic and synchronised sequences, residues of binomial sums, and Grundy values.
//!
//! The checker's automata are asked to decide the statement. Where they meet a recursion or a term that they cannot read,
//! they say what they would need. The search guesses that from values, and asks again.

mod equations;
pub mod formula;
pub mod learn;
pub mod numerations;
mod readings;
mod regular;
mod tables;

use crate::first_order::{self, Solved};
use crate::{Hints, Obstacle, Verdict};
use algebra::exact::sorting::Arranged;
use algebra::exact::traits::*;
use algebra::exact::{Error, Result, budget, parallel, undecided};
use check::Rejection;
use check::automatic::oracle::{self, Demand, Stuck};
use check::certificate::Certificate;
use check::certificate::automatic::{
    Automaton, Classes, Decision, FamilyPeriod, GameValues, Interpretation, Numeration, Solution, Subject, Table,
};
use check::certificate::derivation::Embedded;
use check::certificate::statement::Counterexample;
use check::ordered::Inserted;
use check::term::{Count, Function, Identifier, Relation, Term, Theorem};
use itertools::Itertools;
use std::collections::BTreeSet;
use tables::{Sample, Sought};

/// The sizes of the samples from which a table is guessed. Without quantifiers other methods follow, and the last are skipped.
const SAMPLE_SIZES: [usize; 5] = [1 << 8, 1 << 11, 1 << 14, 1 << 17, 1 << 19];
const QUICK_SAMPLES: usize = 2;
const MOST_ROUNDS: usize = 40;
/// The orders of a group of mutual recursions that are tried.
const MOST_ORDERS: usize = 24;

/// What is proved of the games in a statement, in their order.
#[derive(Default)]
pub struct Games<'a> {
    pub losing: Vec<Solved<'a>>,
    pub values: Vec<Valued<'a>>,
}

pub enum Valued<'a> {
    BesideNim(Solved<'a>),
    Period(Certificate),
    Family(FamilyPeriod),
}

/// A function for which a table was found.
struct Wanted {
    subject: Subject,
    sought: Sought,
    /// Which of the sizes its sample has.
    effort: usize,
    sample: Sample,
}

struct Search<'a> {
    theorem: &'a Theorem,
    games: &'a Games<'a>,
    /// Those that fit all tables so far. The first is in use.
    numerations: Vec<Numeration>,
    /// Those that the statement allows.
    allowed: Vec<Numeration>,
    efforts: usize,
    wanted: Vec<Wanted>,
    /// Which permutation of each group of tables is in use.
    order: usize,
    equations: Vec<Embedded>,
    tried: Vec<Demand>,
    /// Whether the sides of the equation are read as regular sequences.
    is_linear: bool,
}

/// The names of the definitions that a term calls, directly or not.
fn reach(theorem: &Theorem, term: &Term) -> BTreeSet<Identifier> {
    let (mut seen, mut pending) = (BTreeSet::new(), vec![term]);
    while let Some(term) = pending.pop() {
        for part in term.subterms() {
            if let Term::Call(name, _) = part
                && seen.insert(name.clone())
            {
                pending.extend(theorem.definition(name).into_iter().flat_map(|own| &own.cases).map(|case| &case.body));
            }
        }
    }
    seen
}

fn prime_of(classes: Classes) -> Option<usize> {
    let (modulus, prime) = (classes.modulus.0, (2..=classes.modulus.0).find(|p| classes.modulus.0.is_multiple_of(*p))?);
    (classes.threshold.0 == 0 && prime.pow(modulus.ilog(prime)) == modulus).then_some(prime)
}

/// An obstacle as `None`.
fn unless_blocked<T>(result: Result<T>) -> Result<Option<T>> {
    match result {
        Err(stop @ Error::Stopped(_)) => Err(stop),
        other => Ok(other.ok()),
    }
}

impl<'a> Search<'a> {
    fn new(theorem: &'a Theorem, games: &'a Games, named: Option<&Numeration>, efforts: usize) -> Result<Self> {
        let beside_nim =
            games.values.iter().filter_map(|it| if let Valued::BesideNim(game) = it { Some(game) } else { None });
        let mut required = readings::of(theorem).1;
        required.extend(first_order::required_numeration(theorem, games.losing.iter().chain(beside_nim))?);
        required
            .extend(games.values.iter().any(|it| matches!(it, Valued::Family(_))).then_some(crate::automaton::BINARY));
        // A recursion on the digits in some base has that number in it.
        let numbers = theorem.terms().flat_map(Term::subterms).filter_map(|term| match term {
            Term::Integer(n) => n.as_str().parse::<usize>().ok().filter(|n| (11..=32).contains(n)),
            _ => None,
        });
        let bases = numbers
            .filter(|n| (2..=5).all(|exponent| n.checked_root(exponent).is_none()))
            .map(|n| Numeration::Base(Count(n)));
        let allowed = match (named, &required.into_iter().unique().collect_vec()[..]) {
            (Some(only), _) | (None, [only]) => vec![only.clone()],
            (None, []) => numerations::usual().into_iter().chain(bases).unique().collect(),
            (None, several) => {
                return undecided(format!("the statement mixes the numerations {}", several.iter().join(" and ")));
            }
        };
        let (wanted, equations, tried) = Default::default();
        Ok(Self {
            theorem,
            games,
            numerations: allowed.clone(),
            allowed,
            efforts,
            wanted,
            order: 0,
            equations,
            tried,
            is_linear: false,
        })
    }

    /// The places of the tables, in groups that call each other, and each group after those that it calls.
    fn groups(&self) -> Vec<Vec<usize>> {
        let rank = |wanted: &Wanted| match &wanted.subject {
            Subject::Call(name, _) => (reach(self.theorem, &Term::Call(name.clone(), Vec::new())), 0),
            Subject::Sum(place) => {
                let sum = Term::Fold(Box::new(tables::fold_at(self.theorem, *place).clone()));
                let called = reach(self.theorem, &sum);
                let mut cases =
                    called.iter().filter_map(|name| self.theorem.definition(name)).flat_map(|own| &own.cases);
                let size = if cases.any(|case| case.body.contains(&|part| *part == sum)) { 0 } else { sum.size() };
                (called, size)
            }
        };
        let ranks = self.wanted.iter().map(rank).map(|(called, size)| (called.len(), called, size)).collect_vec();
        let places = (0..ranks.len()).arranged_by_key(|&place| ranks[place].clone()).collect_vec();
        let ordered = |group: &[usize]| {
            group.iter().copied().permutations(group.len()).cycle().nth(self.order).unwrap_or_default()
        };
        places.chunk_by(|&a, &b| ranks[a] == ranks[b]).map(ordered).collect()
    }

    fn interpretation(&self) -> Result<Interpretation> {
        let numeration = &self.numerations[0];
        let solution = |game: &Solved| game.solution(numeration);
        let values = |values: &Valued| match values {
            Valued::BesideNim(game) => solution(game).map(GameValues::BesideNim),
            Valued::Family(evidence) => Ok(GameValues::Family(Box::new(evidence.clone()))),
            Valued::Period(proof) => Ok(GameValues::Period(Embedded(Box::new(proof.clone())))),
        };
        let table = |place: usize| {
            let Wanted { subject, sample, .. } = &self.wanted[place];
            let values = sample.guess(numeration)?.expect("the numeration fits all samples");
            Ok(Table { subject: subject.clone(), values })
        };
        let solutions: Vec<Solution> = self.games.losing.iter().map(solution).try_collect()?;
        Ok(Interpretation {
            decision: Decision { numeration: numeration.clone(), solutions },
            values: self.games.values.iter().map(values).try_collect()?,
            equations: self.equations.clone(),
            recursions: self
                .groups()
                .into_iter()
                .map(|group| group.into_iter().map(table).collect::<Result<_>>())
                .try_collect()?,
            readings: if self.is_linear { Vec::new() } else { readings::of(self.theorem).0 },
            is_linear: self.is_linear,
        })
    }

    /// Those of the numerations in which the sample has automata.
    fn fitting(sample: &Sample, numerations: &[Numeration]) -> Result<Vec<Numeration>> {
        let fits = |numeration: Numeration| Ok(sample.guess(&numeration)?.map(|_| numeration));
        Ok(parallel::try_map(numerations.to_vec(), fits)?.into_iter().flatten().collect())
    }

    /// Says whether a table is found, from a sample of at least this effort.
    fn add_table(&mut self, subject: &Subject, sought: Sought, least: usize) -> Result<bool> {
        for (effort, &size) in SAMPLE_SIZES.iter().enumerate().take(self.efforts).skip(least) {
            let Some(sample) = unless_blocked(Sample::new(self.theorem, subject, sought, size))? else { break };
            let fitting = Self::fitting(&sample, &self.numerations)?;
            if !fitting.is_empty() {
                self.numerations = fitting;
                self.wanted.push(Wanted { subject: subject.clone(), sought, effort, sample });
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Gives up some tables, and with them what they said of the numeration.
    fn remove(&mut self, group: &[usize]) -> Result<Vec<Wanted>> {
        let removed = group.iter().arranged().rev().map(|&place| self.wanted.remove(place)).collect_vec();
        (self.numerations, self.order) = (self.allowed.clone(), 0);
        for wanted in &self.wanted {
            self.numerations = Self::fitting(&wanted.sample, &self.numerations)?;
        }
        Ok(removed.into_iter().rev().collect())
    }

    /// Moves to the base in which alone the residues of binomials have automata, and says whether it could.
    fn use_base(&mut self, prime: usize) -> Result<bool> {
        let base = Numeration::Base(Count(prime));
        if self.allowed.len() == 1 {
            return Ok(self.allowed[0] == base);
        }
        (self.allowed, self.numerations) = (vec![base.clone()], vec![base]);
        for Wanted { subject, sought, effort, .. } in std::mem::take(&mut self.wanted) {
            self.add_table(&subject, sought, effort)?;
        }
        Ok(true)
    }

    /// Says whether the evidence has changed.
    fn supply(&mut self, demand: &Demand) -> Result<bool> {
        match demand {
            Demand::Table(subject, Some(classes)) => self.add_table(subject, Sought::Classes(*classes), 0),
            Demand::Table(subject, None) => Ok(self.add_table(subject, Sought::Exact, 0)?
                || self.is_linear && self.add_table(subject, Sought::Regular, 0)?),
            Demand::Equation(term, classes) => {
                let Some(prime) = prime_of(*classes).filter(|_| self.is_wild(term)) else { return Ok(false) };
                let is_new_base = self.numerations[0] != Numeration::Base(Count(prime));
                if matches!(term, Term::Apply(Function::Binomial, _) | Term::Coefficient(_)) && is_new_base {
                    // It may be unreadable there too.
                    self.tried.pop();
                    return self.use_base(prime);
                }
                let Some(proof) = equations::proved(self.theorem, term)? else { return Ok(false) };
                let is_new = !self.equations.contains(&proof);
                self.equations.extend(is_new.then_some(proof));
                Ok(is_new && self.use_base(prime)?)
            }
        }
    }

    /// Whether its values may be too large for a table, so that an equation is worth seeking.
    fn is_wild(&self, term: &Term) -> bool {
        let is_large = |part: &Term| match part {
            Term::Apply(Function::Binomial | Function::Factorial, _) | Term::Coefficient(_) | Term::Fold(_) => true,
            Term::Quotient(_, divisor) => !divisor.free_symbols().is_empty(),
            _ => false,
        };
        let called = reach(self.theorem, term);
        let cases = called.iter().filter_map(|name| self.theorem.definition(name)).flat_map(|own| &own.cases);
        cases.map(|case| &case.body).chain([term]).any(|term| term.contains(&is_large))
    }

    /// Mends the evidence, and says whether it could.
    fn mend(&mut self, stuck: &Stuck) -> Result<bool> {
        let group = self.groups().into_iter().nth(stuck.confirmed);
        // A table from too few values may be wrong, or may lack some.
        let suspects = match &stuck.rejection {
            Rejection::Fails(_) => group.clone(),
            Rejection::OutOfScope(why) if why.contains("not known to be defined") => Some(
                self.wanted
                    .iter()
                    .positions(|wanted| wanted.effort + 1 < self.efforts.min(QUICK_SAMPLES + 1))
                    .collect(),
            ),
            _ => None,
        };
        if let Some(suspects) = suspects.filter(|places| !places.is_empty()) {
            for Wanted { subject, sought, effort, .. } in self.remove(&suspects)? {
                self.add_table(&subject, sought, effort + 1)?;
            }
            return Ok(true);
        }
        for demand in &stuck.demands {
            if !self.tried.contains(demand) {
                self.tried.push(demand.clone());
                if self.supply(demand)? {
                    return Ok(true);
                }
            }
        }
        let Some(group) = group else { return Ok(false) };
        self.order += 1;
        if self.order >= (1..=group.len().min(4)).product::<usize>().min(MOST_ORDERS) {
            self.remove(&group)?;
        }
        Ok(true)
    }

    /// The answer with its evidence, or else the most telling refusal.
    fn run<T>(
        &mut self,
        ask: impl Fn(&Interpretation) -> std::result::Result<T, Stuck>,
    ) -> Result<std::result::Result<(T, Interpretation), Rejection>> {
        let mut of_table = None;
        for round in 1.. {
            let evidence = self.interpretation()?;
            let answer = ask(&evidence);
            budget::poll()?;
            let stuck = match answer {
                Ok(answer) => return Ok(Ok((answer, evidence))),
                Err(stuck) => stuck,
            };
            if stuck.confirmed < evidence.recursions.len()
                && stuck.demands.is_empty()
                && !matches!(stuck.rejection, Rejection::Fails(_))
            {
                of_table = Some(stuck.rejection.clone());
            }
            if round == MOST_ROUNDS || !self.mend(&stuck)? {
                return match (stuck.rejection, stuck.culprit) {
                    (limit @ Rejection::BeyondLimits(_), Some(part)) => {
                        undecided(format!("the automaton for `{part}` is {limit}"))
                    }
                    (rejection, _) => Ok(Err(of_table.filter(|_| !stuck.demands.is_empty()).unwrap_or(rejection))),
                };
            }
        }
        unreachable!("the last round returns")
    }

    fn reason(&self, rejection: &Rejection) -> String {
        let Rejection::OutOfScope(why) = rejection else { return rejection.to_string() };
        if !why.starts_with("no automaton") {
            return format!("automata cannot read the statement: {why}");
        }
        let systems = self.allowed.iter().exactly_one().map_or_else(
            |_| "any usual numeration; `numeration =` names another".into(),
            |only| format!("the numeration {only}"),
        );
        format!("{why}: none fits its first values in {systems}")
    }
}

/// Whether it has more than linear arithmetic, and nothing that automata could never read.
pub(crate) fn may_apply(theorem: &Theorem) -> bool {
    let has = |test: &dyn Fn(&Term) -> bool| theorem.terms().any(|term| term.contains(&test));
    let is_real = |term: &Term| {
        matches!(
            term,
            Term::Apply(
                Function::Exp | Function::Log | Function::Sin | Function::Cos | Function::Tan | Function::Arctan,
                _
            )
        )
    };
    let has_residues = has(&|term| matches!(term, Term::Mod(..)))
        && has(&|term| {
            matches!(
                term,
                Term::Apply(Function::Binomial | Function::Factorial, _) | Term::Coefficient(_) | Term::Fold(_)
            )
        });
    let has_powers = theorem.has_quantifiers()
        && has(
            &|term| matches!(term, Term::Power(_, exponent) | Term::Mod(exponent, _) if !exponent.free_symbols().is_empty()),
        );
    !theorem.valued_games().is_empty()
        || !has(&is_real)
            && (crate::is_recursive(theorem)
                || has_residues
                || has_powers
                || theorem.has_quantifiers() && !readings::of(theorem).1.is_empty())
}

pub(crate) fn prove(theorem: &Theorem, hints: &Hints) -> Result<Option<Verdict>> {
    if theorem.variables().is_empty() && !theorem.has_quantifiers() {
        return Ok(None);
    }
    // Only these statements are surely meant for automata.
    let is_theirs = theorem.has_quantifiers() || hints.numeration.is_some();
    let efforts = if is_theirs { SAMPLE_SIZES.len() } else { QUICK_SAMPLES };
    let verdict = settled(theorem, &Games::default(), hints, efforts).or_else(Verdict::from_obstacle)?;
    Ok((is_theirs || verdict.accepted().is_some()).then_some(verdict))
}

/// With larger samples, once the other methods have failed on a statement about bounded or slowly growing sequences.
pub(crate) fn prove_at_length(theorem: &Theorem, hints: &Hints) -> Result<Option<Verdict>> {
    let verdict = settled(theorem, &Games::default(), hints, QUICK_SAMPLES + 1).or_else(Verdict::from_obstacle)?;
    Ok(verdict.accepted().is_some().then_some(verdict))
}

/// The verdict on a statement, given what is proved of its games.
pub fn prove_with_games(theorem: &Theorem, games: &Games, hints: &Hints) -> Result<Verdict> {
    let theorem = &crate::with_free_variables(theorem).unwrap_or_else(|| theorem.clone());
    if may_apply(theorem) || hints.numeration.is_some() {
        settled(theorem, games, hints, SAMPLE_SIZES.len()).or_else(Verdict::from_obstacle)
    } else {
        first_order::prove_with_games(theorem, &games.losing)
    }
}

fn settled(theorem: &Theorem, games: &Games, hints: &Hints, efforts: usize) -> Result<Verdict> {
    let mut search = Search::new(theorem, games, hints.numeration.as_ref(), efforts)?;
    let ask = |evidence: &Interpretation| oracle::least_counterexample_with(theorem, evidence);
    let mut answer = search.run(ask)?;
    if matches!((&answer, &theorem.statement), (Err(Rejection::OutOfScope(_)), Term::Compare(_, Relation::Equal, _))) {
        let mut linear = Search {
            is_linear: true,
            ..Search::new(theorem, games, hints.numeration.as_ref(), efforts.min(QUICK_SAMPLES + 1))?
        };
        answer = unless_blocked(linear.run(ask))?.filter(|found| found.is_ok()).unwrap_or(answer);
    }
    Ok(match answer {
        Ok((None, evidence)) => Verdict::of(Certificate::Automatic(theorem.clone(), evidence.into())),
        Ok((Some(point), evidence)) => Verdict::of(Certificate::AutomaticCounterexample(
            Counterexample { theorem: theorem.clone(), point, least: true },
            evidence.into(),
        )),
        Err(rejection) if hints.numeration.is_some() => {
            Verdict::blocked(Obstacle::NoCertificate, search.reason(&rejection))
        }
        Err(rejection) => Verdict::blocked(Obstacle::of_rejection(&rejection), search.reason(&rejection)),
    })
}

/// The automaton of the points at which a statement holds, computed by the checker's code from evidence that it confirms.
/// The variables must include all that are free.
pub fn solutions(
    theorem: &Theorem,
    variables: &[Identifier],
    games: &Games,
    named: Option<&Numeration>,
) -> Result<(Numeration, Automaton)> {
    let mut opposite = Theorem { statement: Term::Not(Box::new(theorem.statement.clone())), ..theorem.clone() };
    opposite
        .conditions
        .extend(variables.iter().map(|name| Term::Symbol(name.clone()).compared(Relation::AtLeast, 0.into())));
    let places: std::collections::BTreeMap<_, _> = variables.iter().zip(0..).inserted();
    let (order, mut search) =
        (places.into_values().collect_vec(), Search::new(&opposite, games, named, SAMPLE_SIZES.len())?);
    match search.run(|evidence| oracle::counterexamples(&opposite, evidence, &order))? {
        Ok((automaton, evidence)) => Ok((evidence.decision.numeration, automaton)),
        Err(rejection) => undecided(search.reason(&rejection)),
    }
}

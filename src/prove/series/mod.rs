//! Statements about coefficients, integrals and convolutions that the procedure for sums cannot read. They are rewritten
//! into statements about recursions, which it can.

mod residue;
pub mod solution;

pub(crate) use residue::with_value;

use crate::{Obstacle, Verdict, prove_theorem};
use algebra::exact::{Error, Result, budget};
use algebra::symbolic::Scalar;
use algebra::symbolic::evaluate::Evaluator;
use check::certificate::Certificate;
use check::certificate::derivation::Embedded;
use check::certificate::generating_function::{Comparison, Reduction, Rewrite};
use check::term::{FoldOperator, Function, Identifier, Relation, Term, Theorem};

const MOST_REWRITES: usize = 60;
/// The checker's work on a rewrite that is only a guess, and on one that was computed.
const GUESS_WORK: u64 = 100_000_000;
const REWRITE_WORK: u64 = 4_000_000_000;
/// Generating functions are compared from so many first indices.
const FIRST_INDICES: usize = 5;

/// The value of a term in which symbols stay symbols. Where a definition has a value only under a condition on them, that is
/// taken to hold.
pub(crate) fn formula(theorem: &Theorem, term: &Term) -> Result<Scalar> {
    let value = |theorem| {
        let mut evaluator = Evaluator::new(theorem);
        evaluator.keeps_folds = true;
        evaluator.number(term, &mut Vec::new())
    };
    match value(theorem) {
        Err(Error::Undecided(_)) if !term.free_symbols().is_empty() => {}
        found => return found,
    }
    let mut unguarded = theorem.clone();
    let unguard = &mut |part: &mut Term| match part {
        Term::If(_, yes, no) if **no == Term::from(1).over(0.into()) => *part = (**yes).clone(),
        _ => {}
    };
    unguarded.terms_mut().for_each(|term| term.rewrite(unguard));
    value(&unguarded)
}

/// The result, or nothing if the method fails in any way but by being stopped.
pub(crate) fn unless_unfit<T>(result: Result<T>) -> Result<Option<T>> {
    match result {
        Err(stop @ Error::Stopped(_)) => Err(stop),
        result => Ok(result.ok()),
    }
}

/// A theorem, with the rewrites that led to it.
#[derive(Clone)]
pub(crate) struct Reduced {
    pub theorem: Theorem,
    pub rewrites: Vec<Rewrite>,
    /// The last rewrite that was computed and that the checker refused.
    refusal: Option<String>,
}

/// The outermost coefficients and integrals in a term.
fn targets<'t>(term: &'t Term, all: &mut Vec<&'t Term>) {
    match term {
        Term::Coefficient(_) => all.push(term),
        Term::Fold(fold) if fold.operator == FoldOperator::Integral => all.push(term),
        _ => term.children().into_iter().for_each(|child| targets(child, all)),
    }
}

/// Whether the procedure for sums is known not to read it.
fn is_beyond_holonomic(target: &Term, theorem: &Theorem) -> bool {
    let parameters = |body: &Term, x: &Identifier| {
        let has_calls = body.contains(&|part| matches!(part, Term::Call(..)));
        body.free_symbols().iter().filter(|name| *name != x).count()
            + usize::from(has_calls) * theorem.variables_of_definitions().len()
    };
    match target {
        Term::Coefficient(of) => {
            let is_nested = |part: &Term| {
                matches!(part, Term::Coefficient(_))
                    || matches!(part, Term::Fold(fold) if fold.operator == FoldOperator::Implicit)
            };
            parameters(&of.series, &of.variable) > 0 || of.series.contains(&is_nested)
        }
        Term::Fold(fold) => {
            let is_wave = |part: &Term| matches!(part, Term::Apply(Function::Sin | Function::Cos, _));
            parameters(&fold.body, &fold.variable) > 1 || target.contains(&is_wave)
        }
        _ => false,
    }
}

/// Whether this method should come before the procedure for sums.
pub(crate) fn is_needed(theorem: &Theorem) -> bool {
    let mut all = Vec::new();
    theorem.terms().for_each(|term| targets(term, &mut all));
    all.iter().any(|target| is_beyond_holonomic(target, theorem))
        || theorem.definitions.iter().any(solution::is_convolution)
}

fn comparisons(variable: &Identifier) -> impl Iterator<Item = Comparison> {
    itertools::iproduct!(0..FIRST_INDICES, [false, true]).map(move |(from, exponential)| Comparison {
        variable: variable.clone(),
        from: check::term::Count(from),
        exponential,
    })
}

impl Reduced {
    pub fn new(theorem: &Theorem) -> Self {
        Self { theorem: theorem.clone(), rewrites: Vec::new(), refusal: None }
    }

    /// Whether the checker accepts the rewrite, and that changes something.
    fn apply(&mut self, rewrite: Rewrite, work: u64) -> Result<bool> {
        budget::poll()?;
        let next = match check::rewritten(&self.theorem, &rewrite, work) {
            Ok(next) => next,
            Err(rejection) => {
                self.refusal = self.refusal.take().or((work == REWRITE_WORK).then(|| rejection.to_string()));
                return Ok(false);
            }
        };
        let is_changed = next.terms().zip(self.theorem.terms()).any(|(new, old)| new != old);
        if is_changed {
            self.theorem = next;
            self.rewrites.push(rewrite);
        }
        Ok(is_changed)
    }

    fn apply_any(&mut self, rewrites: impl IntoIterator<Item = Rewrite>, work: u64) -> Result<bool> {
        rewrites.into_iter().try_fold(false, |is_done, rewrite| Ok(is_done || self.apply(rewrite, work)?))
    }

    /// Gives each convolution recursion a formula.
    pub fn solve_recursions(&mut self) -> Result<()> {
        for definition in
            self.theorem.definitions.clone().iter().filter(|definition| solution::is_convolution(definition))
        {
            let mut is_solved = false;
            for source in solution::SOURCES {
                for (variable, value) in unless_unfit(source(&self.theorem, &definition.name))?.into_iter().flatten() {
                    let rewrite = |comparison| Rewrite::Solution {
                        name: definition.name.clone(),
                        value: value.clone(),
                        comparison,
                    };
                    is_solved = is_solved || self.apply_any(comparisons(&variable).map(rewrite), GUESS_WORK)?;
                }
                if is_solved {
                    break;
                }
            }
        }
        Ok(())
    }

    /// Turns the coefficients and integrals that pass the test into recursions and values, and then those in their first terms.
    pub fn telescope(&mut self, is_wanted: fn(&Term, &Theorem) -> bool) -> Result<()> {
        let (mut tried, given) = (Vec::<Term>::new(), self.theorem.definitions.len());
        while self.rewrites.len() < MOST_REWRITES {
            let (mut own, mut made) = (Vec::new(), Vec::new());
            self.theorem.terms().for_each(|term| targets(term, &mut own));
            let cases = self.theorem.definitions[given..].iter().flat_map(|definition| &definition.cases);
            cases.for_each(|case| targets(&case.body, &mut made));
            own.retain(|target| is_wanted(target, &self.theorem));
            let Some(target) = own.into_iter().chain(made).find(|target| !tried.contains(target)).cloned() else {
                break;
            };
            if let Some(rewrite) = unless_unfit(residue::rewrite(&self.theorem, &target))?.flatten() {
                self.apply(rewrite, REWRITE_WORK)?;
            }
            tried.push(target);
        }
        Ok(())
    }

    /// For a sequence whose recurrence is wanted.
    pub fn of_sequence(theorem: &Theorem) -> Result<Self> {
        let mut reduced = Self::new(theorem);
        reduced.solve_recursions()?;
        reduced.telescope(is_beyond_holonomic).map(|()| reduced)
    }

    /// The verdict on the claim, from which the rewrites lead to what this verdict proves.
    pub fn verdict(&self, claim: &Theorem, rest: Option<&Verdict>) -> Verdict {
        let rest = rest.and_then(Verdict::certificate).map(|certificate| Embedded(Box::new(certificate.clone())));
        Verdict::of(Certificate::GeneratingFunction(claim.clone(), Reduction { rewrites: self.rewrites.clone(), rest }))
    }
}

/// Whether a comparison of generating functions might prove it.
fn has_series(theorem: &Theorem) -> bool {
    let is_self_power =
        |term: &Term| matches!(term, Term::Power(a, b) if !a.free_symbols().is_disjoint(&b.free_symbols()));
    let is_series = |term: &Term| match term {
        Term::Fold(fold) => fold.operator == FoldOperator::Sum && fold.body.contains(&is_self_power),
        _ => matches!(term, Term::Coefficient(_)),
    };
    matches!(theorem.statement, Term::Compare(_, Relation::Equal, _))
        && theorem.terms().any(|term| term.contains(&is_series))
}

pub(super) fn prove(theorem: &Theorem) -> Result<Option<Verdict>> {
    let mut reduced = Reduced::new(theorem);
    reduced.solve_recursions()?;
    if has_series(&reduced.theorem) {
        let variables = reduced.theorem.variables();
        if reduced.apply_any(variables.iter().flat_map(comparisons).map(Rewrite::Identity), GUESS_WORK)? {
            return Ok(Some(reduced.verdict(theorem, None)));
        }
    }
    reduced.telescope(is_beyond_holonomic)?;
    let blocked = |obstacle, reason: String| Ok(Some(Verdict::blocked(obstacle, reason)));
    if reduced.rewrites.is_empty() || is_needed(&reduced.theorem) {
        return match reduced.refusal {
            Some(refusal) => {
                blocked(Obstacle::OutOfScope, format!("outside the methods for generating functions: {refusal}"))
            }
            None if is_needed(theorem) => blocked(
                Obstacle::OutOfScope,
                "no recurrence or generating function is found for one of its sequences".into(),
            ),
            None => Ok(None),
        };
    }
    let Some(rest) = unless_unfit(prove_theorem(&reduced.theorem))? else {
        return blocked(Obstacle::OutOfScope, "it may be undefined, or a recurrence for it may divide by zero".into());
    };
    match (rest.certificate(), rest.reason()) {
        _ if rest.is_proved() => Ok(Some(reduced.verdict(theorem, Some(&rest)))),
        (Some(Certificate::Counterexample(claim, _)), _) => {
            let place = crate::points::at_point(&claim.theorem.variables(), &claim.point);
            blocked(Obstacle::Unconfirmed, format!("it fails{place} (uncertified)"))
        }
        (_, reason) => blocked(
            Obstacle::Stuck,
            format!("with recursions for its series, {}", reason.unwrap_or("it is false (uncertified)")),
        ),
    }
}

//! The growth, the limits and the sums of sequences that are given by recursions, sums or coefficients, through proved recurrences.

use crate::Verdict;
use crate::holonomic::recurrence::Subject;
use crate::series::{formula, unless_unfit};
use algebra::exact::budget::Budget;
use algebra::exact::limits::{RECURRENCE_STEPS, SERIES_HEAD};
use algebra::exact::{Error, Integer, Result, undecided};
use algebra::symbolic::Scalar;
use algebra::symbolic::asymptotic::recurrence::Recurrence;
use algebra::symbolic::asymptotic::{Asymptotics, Limit, eventually_zero};
use algebra::symbolic::dense::ScalarPolynomial;
use algebra::symbolic::evaluate::Evaluator;
use algebra::symbolic::notation::call;
use check::term::{Function, Identifier, Term, Theorem};

/// A limit is taken with so many terms of each expansion.
const TERMS_FOR_A_LIMIT: usize = 3;
/// The serial numbers of the error terms of one sequence are so far from those of the next.
const SERIALS: u32 = 1 << 20;

/// The expansion, and the proof of the recurrence if it comes from one.
pub fn expansion(subject: &Subject, terms: usize) -> Result<(Asymptotics, Option<Verdict>)> {
    let (theorem, n) = (&subject.theorem, &subject.n);
    match unless_unfit(formula(theorem, &theorem.statement))?.map(|formula| Asymptotics::of_formula(&formula, n, terms))
    {
        None | Some(Err(Error::Undecided(_))) => {}
        Some(found) => return Ok((found?, None)),
    }
    let (recurrence, proof) = recurrence(subject, "its growth needs a formula or a recurrence")?;
    Ok((recurrence.asymptotics(n, terms)?, Some(proof)))
}

/// The sum of a sequence from an index on, with the proof of its recurrence.
pub fn sum(subject: &Subject, from: &Integer) -> Result<(Scalar, Verdict)> {
    let (recurrence, proof) =
        recurrence(subject, "a series needs a term that is hypergeometric, harmonic or P-recursive")?;
    let mut evaluator = Evaluator::new(&subject.theorem);
    let term = |index: Scalar| {
        evaluator.move_to([(subject.n.clone(), index)].into());
        evaluator.number(&subject.theorem.statement, &mut Vec::new())
    };
    let (first, regular) = (Scalar::from(from.clone()), Scalar::from(recurrence.from()));
    let (is_early, mut between) = (first.compare(&regular)?.is_le(), [first, regular]);
    between.rotate_left(usize::from(!is_early));
    SERIES_HEAD.admit(from.unsigned_abs_ref())?;
    let head = Scalar::sum(Scalar::range(&between[0], &between[1].minus(&Scalar::ONE)?)?.map(term))?;
    Ok((recurrence.sum(&subject.n)?.plus(&if is_early { head } else { head.negative() })?, proof))
}

fn recurrence(subject: &Subject, need: &str) -> Result<(Recurrence, Verdict)> {
    let (theorem, n, derived) = (&subject.theorem, &subject.n, subject.derive()?);
    if !derived.verdict.is_proved() {
        let reason = derived.verdict.reason().unwrap_or("the one that was found is false");
        return undecided(format!("{need}, and no recurrence is proved: {reason}"));
    }
    let (lag, mut forwards) = (derived.coefficients.len() - 1, Vec::new());
    for c in derived.coefficients.iter().rev() {
        let Some(c) = ScalarPolynomial::polynomial(c, n)?.and_then(|c| c.rational()) else {
            return undecided("its recurrence has parameters or irrational coefficients");
        };
        forwards.push(c.shifted(&lag.into())?);
    }
    let mut evaluator = Evaluator::new(theorem);
    evaluator.budget = Budget::new(RECURRENCE_STEPS);
    let term = |index: u64| {
        evaluator.move_to([(n.clone(), index.into())].into());
        let value = evaluator.number(&theorem.statement, &mut Vec::new())?;
        value.rational().map_or_else(|| undecided("the terms are not rational"), |x| Ok(x.into_owned()))
    };
    let from = u64::try_from(&derived.from).unwrap_or(0).saturating_sub(lag as u64);
    Ok((Recurrence::new(forwards, from, term)?, derived.verdict))
}

/// Whether its form shows it to be an integer wherever its symbols are non-negative integers.
fn is_integer(term: &Term) -> bool {
    match term {
        Term::Integer(_) | Term::Symbol(_) | Term::Apply(Function::Floor | Function::Ceil | Function::Round, _) => true,
        Term::Sum(_) | Term::Product(_) | Term::Negative(_) => term.children().into_iter().all(is_integer),
        Term::Power(base, exponent) => is_integer(base) && matches!(**exponent, Term::Integer(_) | Term::Symbol(_)),
        _ => false,
    }
}

/// Replaces the calls, sums and coefficients in a term by symbols, and gathers their expansions.
struct Expansions<'a> {
    theorem: &'a Theorem,
    n: &'a Identifier,
    known: Vec<(Term, Asymptotics)>,
    values: Vec<(Identifier, Scalar)>,
    proofs: Vec<Verdict>,
}

impl Expansions<'_> {
    /// A call at a linear argument takes the expansion of its function, so that the constants of two calls cancel.
    fn value(&mut self, term: &Term) -> Result<Scalar> {
        let index = Term::Symbol(self.n.clone());
        let grows = |argument: &Scalar| {
            Limit::at_infinity(argument, self.n) == Ok(Limit::Infinite(std::cmp::Ordering::Greater))
        };
        let (sequence, argument) = match term {
            Term::Call(name, arguments)
                if let [argument] = &arguments[..]
                    && is_integer(argument)
                    && let argument = formula(self.theorem, argument)?
                    && grows(&argument) =>
            {
                (call(name, index), argument)
            }
            _ => (term.clone(), Scalar::symbol(self.n.clone())),
        };
        if self.known.iter().all(|(known, _)| *known != sequence) {
            let subject = Subject::new(Theorem { statement: sequence.clone(), ..self.theorem.clone() }, self.n.clone());
            let (found, proof) = match expansion(&subject, TERMS_FOR_A_LIMIT) {
                Err(error) if error == eventually_zero() => return Ok(Scalar::ZERO),
                found => found?,
            };
            self.known.push((sequence.clone(), found));
            self.proofs.extend(proof);
        }
        let (_, found) = self.known.iter().find(|(known, _)| *known == sequence).expect("it has just been found");
        let formula = found.formula(Some(SERIALS * (self.values.len() as u32 + 1)))?;
        formula.map_or_else(
            || undecided(format!("the constant in the growth of `{term}` is only estimated")),
            |it| it.at(self.n, argument),
        )
    }

    fn replaced(&mut self, term: &Term) -> Result<Term> {
        if !term.free_symbols().contains(self.n) {
            return Ok(term.clone());
        }
        let mut each = |all: &[Term]| all.iter().map(|part| self.replaced(part)).collect::<Result<Vec<_>>>();
        Ok(match term {
            Term::Sum(all) => Term::Sum(each(all)?),
            Term::Product(all) => Term::Product(each(all)?),
            Term::Negative(a) => self.replaced(a)?.negative(),
            Term::Quotient(a, b) => self.replaced(a)?.over(self.replaced(b)?),
            Term::Power(a, b) => self.replaced(a)?.power(self.replaced(b)?),
            Term::Apply(function, all) => Term::Apply(*function, each(all)?),
            Term::Call(..) | Term::Fold(_) | Term::Coefficient(_) => {
                let is_taken = |name: &Identifier| {
                    self.theorem.variables().contains(name) || self.values.iter().any(|(own, _)| own == name)
                };
                let name = Identifier::fresh("sequence", is_taken);
                let value = self.value(term)?;
                self.values.push((name.clone(), value));
                Term::Symbol(name)
            }
            _ => term.clone(),
        })
    }
}

/// Whether it has a recursion, a range or a coefficient, which have values at integers only.
pub fn is_sequence(theorem: &Theorem) -> bool {
    let has_index = |term: &Term| matches!(term, Term::Fold(_) | Term::Coefficient(_));
    crate::is_recursive(theorem) || theorem.terms().any(|term| term.contains(&has_index))
}

/// The limit of the theorem's statement, which is an expression in n, with the recurrences that were proved for it.
pub fn limit(theorem: &Theorem, n: &Identifier) -> Result<(Limit, Vec<Verdict>)> {
    let mut expansions = Expansions { theorem, n, known: Vec::new(), values: Vec::new(), proofs: Vec::new() };
    let outline = formula(theorem, &expansions.replaced(&theorem.statement)?)?;
    Ok((Limit::of_sequence(&outline.substitute(&expansions.values.into_iter().collect())?, n)?, expansions.proofs))
}

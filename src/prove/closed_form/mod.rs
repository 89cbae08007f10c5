//! A sequence as a linear combination of hypergeometric terms.
//!
//! Terms whose quotients are not rational functions are independent over those functions. So if such a sum
//! obeys a recurrence, each of its terms does, and the hypergeometric solutions of any proved recurrence tell
//! whether there is a closed form. One that is found is proved equal to the sequence like any other statement.

mod binet;
mod petkovsek;
mod powers;
pub mod wider;
mod writing;

use super::holonomic::recurrence::{Derived, Subject};
use super::{Verdict, is_without_value, prove_theorem};
use algebra::exact::budget::Budget;
use algebra::exact::limits::{FITTED_TERMS, RECURRENCE_STEPS};
use algebra::exact::matrix::Matrix;
use algebra::exact::sorting::Arranged;
use algebra::exact::univariate::Univariate;
use algebra::exact::{Error, Integer, Result, undecided};
use algebra::symbolic::dense::ScalarPolynomial;
use algebra::symbolic::evaluate::Evaluator;
use algebra::symbolic::splitting::Splitting;
use algebra::symbolic::{Condition, Scalar, Scalars};
use check::term::{FoldOperator, Function, Identifier, Relation, Term, Theorem};
use itertools::Itertools;

/// The fit is tried from so many first indices, and then from where the recurrence is regular.
const EARLY_STARTS: usize = 6;

/// Writes in factorials, if it can, the term in a variable that is 1 at an index and has the ratio top/bottom
/// to its predecessor from then on.
pub type Writer = fn(&Univariate, &Univariate, &Integer, &str) -> Result<Option<Term>>;

pub struct ClosedForm {
    /// With the conditions that the proof assumes.
    pub formula: Scalar,
    pub verdict: Verdict,
}

pub enum Outcome {
    Found(Box<ClosedForm>),
    /// No combination of hypergeometric terms agrees with it in the end. This is the proof of its recurrence.
    Impossible(Verdict),
}

/// The values at 0, 1, 2, …, where they are defined.
type Values = Vec<Option<Scalar>>;

fn values(count: usize, mut at: impl FnMut(Scalar) -> Result<Scalar>) -> Result<Values> {
    let value = |index: usize| match at(index.into()).and_then(|value| writing::generic(&value)) {
        Err(error) if is_without_value(&error) => Ok(None),
        value => value.map(Some),
    };
    (0..count).map(value).collect()
}

fn values_of(subject: &Subject, count: usize) -> Result<Values> {
    let mut evaluator = Evaluator::new(&subject.theorem);
    evaluator.budget = Budget::new(RECURRENCE_STEPS);
    values(count, |index| {
        evaluator.move_to([(subject.n.clone(), index)].into());
        evaluator.number(&subject.theorem.statement, &mut Vec::new())
    })
}

fn is_defined(values: &[Option<Scalar>]) -> bool {
    values.iter().all(Option::is_some)
}

/// The combination that agrees from the start on. Earlier terms are preferred.
fn fit(terms: &[(Scalar, Values)], target: &Values, start: usize) -> Result<Option<Scalar>> {
    if !is_defined(&target[start..]) {
        return Ok(None);
    }
    let usable = terms.iter().filter(|(_, values)| is_defined(&values[start..])).collect_vec();
    let columns = usable.iter().map(|(_, values)| values).chain([target]).collect_vec();
    let rows = (start..target.len()).map(|i| columns.iter().filter_map(|column| column[i].clone()).collect());
    let relation = Matrix::new(Scalars, rows.collect())?.kernel()?.pop();
    let relation = relation.filter(|relation| relation.free_column == usable.len()).map(|relation| relation.entries);
    let combined = |weights: Vec<Scalar>| {
        Scalar::sum(usable.iter().zip(weights).map(|((term, _), c)| term.times(&writing::at_integers(c)?)))
    };
    Ok(relation.map(combined).transpose()?.map(|sum| sum.negative()))
}

/// The conditions that keep the parameters off the poles of the formula.
fn off_poles(formula: &Scalar, subject: &Subject) -> Result<Vec<Condition>> {
    let (mut bottom, mut conditions) = (formula.formula()?.denominator().clone(), Vec::new());
    for atom in bottom.variables().to_vec().iter().filter(|atom| atom.kernel().is_some() || atom.mentions(&subject.n)) {
        bottom = bottom.content_in(atom)?;
    }
    let mut rest = Scalar::from_polynomial(bottom)?;
    for name in rest.symbols() {
        let Some(polynomial) = ScalarPolynomial::polynomial(&rest, &name)? else { continue };
        rest = polynomial.leading();
        for root in Splitting::linear(&polynomial)?.roots() {
            if !root.is_constant() || root.integer().is_some_and(|root| root >= 0) {
                conditions.push(Condition::new(Scalar::symbol(name.clone()), Relation::Unequal, root));
            }
        }
    }
    Ok(conditions)
}

/// Whether its form shows each side of a statement to be a rational function of the parameter, once the other
/// variables are fixed. The bodies of definitions are not looked into.
fn is_rational_in(term: &Term, parameter: &Identifier) -> bool {
    let is_free = |part: &Term| !part.free_symbols().contains(parameter);
    let is_rational = |part: &Term| is_rational_in(part, parameter);
    match term {
        _ if is_free(term) => true,
        Term::Symbol(_) => true,
        Term::Negative(_) | Term::Sum(_) | Term::Product(_) | Term::Quotient(..) | Term::Compare(..) => {
            term.children().into_iter().all(is_rational)
        }
        Term::Power(base, exponent) => is_rational(base) && is_free(exponent),
        Term::Apply(Function::Binomial, arguments) => is_rational(&arguments[0]) && is_free(&arguments[1]),
        Term::If(condition, yes, no) => is_free(condition) && is_rational(yes) && is_rational(no),
        Term::Fold(fold) if matches!(fold.operator, FoldOperator::Sum | FoldOperator::Product) => {
            is_rational(&fold.body) && is_free(&fold.from) && is_free(&fold.to)
        }
        _ => false,
    }
}

/// The formula agrees with the sequence from `start` on, and the sequence may have no value before.
fn proved(subject: &Subject, formula: Scalar, start: usize, begins_there: bool) -> Result<ClosedForm> {
    let mut restrictions = off_poles(&formula, subject)?;
    let later = (start > 0).then(|| Condition::new(Scalar::symbol(subject.n.clone()), Relation::AtLeast, start.into()));
    let mut claim = Theorem {
        statement: subject.theorem.statement.clone().equal_to(formula.neat_term()?),
        ..subject.theorem.clone()
    };
    claim.conditions.extend(later.iter().chain(&restrictions).map(Condition::to_term));
    // It goes without saying that a sequence begins at 0, or at the base of its recursion, or after the formula's poles.
    let has_base = subject.theorem.definition(&subject.name).is_some_and(|definition| definition.cases.len() > 1);
    let has_poles_before = values(start, |index| formula.at(&subject.n, index))?.iter().all(Option::is_none);
    let is_tacit = begins_there && (has_base || has_poles_before);
    let begun = Condition::new(Scalar::symbol(subject.n.clone()), Relation::AtLeast, start.into());
    restrictions.push(Condition { is_tacit, ..begun });
    // The proof is for non-negative integers. Two rational functions that agree on those agree everywhere.
    let parameters = claim.variables().into_iter().filter(|name| *name != subject.n);
    let limited = parameters.filter(|name| !claim.terms().all(|term| is_rational_in(term, name)));
    restrictions.extend(limited.map(|name| Condition::not_negative(Scalar::symbol(name))));
    let reason = match prove_theorem(&claim) {
        Ok(verdict) if verdict.is_proved() => {
            return Ok(ClosedForm { formula: formula.provided(&restrictions)?, verdict });
        }
        Ok(verdict) => verdict.reason().unwrap_or("it fails for some values of the variables").to_owned(),
        Err(Error::Undefined(cause)) => cause,
        Err(error) => return Err(error),
    };
    undecided(format!("the closed form seems to be {}, but that is not proved: {reason}", formula.abridged()))
}

/// One for generic parameters will do, since the formula is proved afresh.
fn recurrence(subject: &Subject) -> Result<Derived> {
    let derived = subject.derive()?;
    let parameters = subject.theorem.variables().into_iter().filter(|name| *name != subject.n).collect_vec();
    if derived.verdict.accepted().is_some() || parameters.is_empty() {
        return Ok(derived);
    }
    let mut theorem = subject.theorem.clone();
    let is_large = |name| Term::Symbol(name).compared(Relation::AtLeast, Term::from(2));
    theorem.conditions.extend(parameters.into_iter().map(is_large));
    Subject::new(theorem, subject.n.clone()).derive()
}

pub fn closed_form(subject: &Subject, write: Writer) -> Result<Outcome> {
    if let Some(formula) = powers::of_product(subject, write)? {
        return proved(subject, formula, 0, true).map(|found| Outcome::Found(Box::new(found)));
    }
    let is_fibonacci = |term: &Term| matches!(term, Term::Apply(Function::Fibonacci, _));
    if subject
        .theorem
        .terms()
        .any(|term| term.contains(&is_fibonacci) && term.contains(&|part| matches!(part, Term::Fold(_))))
        && let Some(found) =
            wider::Search::new(subject, write)?.map(|search| search.with_fibonacci()).transpose()?.flatten()
    {
        return Ok(Outcome::Found(Box::new(found)));
    }
    let (derived, n) = (recurrence(subject)?, &subject.n);
    if !derived.verdict.is_proved() {
        let reason = derived.verdict.reason().unwrap_or("the one that was found is false");
        return undecided(format!("a closed form needs a recurrence, and none is proved: {reason}"));
    }
    let (lag, mut operator) = (derived.coefficients.iter().rposition(|c| !c.is_zero()).unwrap_or(0), Vec::new());
    for c in derived.coefficients[..=lag].iter().skip_while(|c| c.is_zero()) {
        let Some(c) = ScalarPolynomial::polynomial(c, n)? else { return undecided("the recurrence is not polynomial") };
        operator.insert(0, c.shifted(&lag.into())?);
    }
    let Some(leading) = operator.last() else { return undecided("the recurrence is trivial") };

    // From `regular` on, any `order` values in a row determine a solution.
    let singular = petkovsek::integer_roots(&operator[0].times(leading)?)?;
    let regular = singular
        .into_iter()
        .fold(derived.from.clone().max(0.into()), |last, root| last.max(root + Integer::from(operator.len())));
    let regular = FITTED_TERMS.admit(&regular)?;
    let mut solutions = Vec::new();
    let obstacle = match hypergeometric_form(subject, &operator, regular, write, &mut solutions) {
        Ok(Some(found)) => return Ok(Outcome::Found(Box::new(found))),
        Ok(None) => None,
        Err(obstacle @ Error::Undecided(_)) => {
            if let Some(found) =
                binet::closed_form(subject, &petkovsek::characteristic_polynomial(&operator, 0), regular)?
            {
                return Ok(Outcome::Found(Box::new(found)));
            }
            Some(obstacle)
        }
        Err(error) => return Err(error),
    };
    if let Some(search) = wider::Search::new(subject, write)? {
        let methods: [&dyn Fn() -> _; 3] = [&|| search.by_residues(), &|| search.with_harmonic(&solutions), &|| {
            search.with_indefinite_sum(&solutions)
        }];
        if let Some(found) = methods.iter().find_map(|method| method().transpose()).transpose()? {
            return Ok(Outcome::Found(Box::new(found)));
        }
    }
    obstacle.map_or(Ok(Outcome::Impossible(derived.verdict)), Err)
}

/// A combination of terms whose ratios have rational or real quadratic constants. `None` if no combination of any
/// hypergeometric terms agrees with the sequence in the end. Each solution of the recurrence is added to `solutions`.
fn hypergeometric_form(
    subject: &Subject,
    operator: &[ScalarPolynomial],
    regular: usize,
    write: Writer,
    solutions: &mut Vec<Scalar>,
) -> Result<Option<ClosedForm>> {
    let (n, theorem, count) = (&subject.n, &subject.theorem, regular + operator.len() + 1);
    let petkovsek::Solutions { all, mut gap } = petkovsek::solve(operator, n).or_else(|error| match error {
        Error::Limit { .. } => undecided(format!("the search for a closed form is {error}")),
        other => Err(other),
    })?;
    let mut terms = Vec::<(Scalar, Values)>::new();
    for solution in all.iter().arranged_by_key(|s| (s.polynomial.degree(), s.above.len() + s.below.len())) {
        let ways = writing::ways(solution, n, theorem, write)?;
        solutions.extend(ways.first().cloned());
        for term in ways {
            if terms.iter().all(|(known, _)| *known != term) {
                let values = values(count, |index| term.at(n, index))?;
                terms.push((term, values));
            }
        }
    }
    let target = values_of(subject, count)?;

    // A constant that vanishes at integer parameters is not seen by the recurrence, but it is by the fit.
    if target.iter().flatten().any(|value| value.atoms().any(|atom| writing::impulse(atom).is_some())) {
        terms.push((Scalar::ONE, vec![Some(Scalar::ONE); count]));
    }

    let first = target.iter().rposition(Option::is_none).map_or(0, |last| last + 1);
    for mut start in (first..regular).take(EARLY_STARTS).chain([regular]) {
        let Some(formula) = fit(&terms, &target, start)? else { continue };
        if start > first {
            let fitted = values(start, |index| formula.at(n, index))?;
            start = (first..start).rfind(|&i| fitted[i] != target[i]).map_or(first, |last| last + 1);
        }
        return proved(subject, formula, start, target[..start].iter().all(Option::is_none)).map(Some);
    }
    // Values with other atoms may have relations that the fit did not see.
    let is_plain = |values: &Values| values[regular..].iter().all(|v| v.as_ref().is_some_and(Scalar::is_normal));
    if !is_plain(&target) || !terms.iter().all(|(_, values)| is_plain(values)) {
        gap = gap.or_else(|| Some("its first values could not be compared with those of the solutions".into()));
    }
    match gap {
        Some(gap) => undecided(format!("no closed form is found, but the search is not complete: {gap}")),
        None => Ok(None),
    }
}

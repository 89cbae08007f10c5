//! Identities between finite sums of q-hypergeometric terms, by creative telescoping.
//!
//! **Theorem.** The claim, which is one equation, holds.
//!
//! An operator in n with a leading coefficient other than 0 annihilates the difference of the sides, whose first values
//! are 0. It takes the terms of each sum to differences, but at a fixed number of indices near its ends. What those and
//! the ends of the antidifferences leave must cancel against the rest of the statement.
//!
//! The generic variables are taken for real numbers outside a countable set, where no divisor in the argument is 0. The
//! statement itself divides only by what has no zero at all, so it is continuous in them, and holds at the integers too.

use super::pochhammer;
use crate::certificate::q_series::{Antidifference, Telescoping};
use crate::derivation::Form;
use crate::evaluate::integers;
use crate::limits::{ORDER, SERIES_TERMS, Work};
use crate::reading::require_small;
use crate::rejection::{Result, malformed, out_of_scope, require};
use crate::term::{Fold, FoldOperator, Relation, Term, Theorem};
use crate::tower::{Divisors, Scope, Sort, Tower};
use num_traits::Signed;

/// A summand of the difference of the sides.
pub struct Summand<'t> {
    pub term: &'t Term,
    pub is_negated: bool,
    /// The sum that is a factor of it.
    pub sum: Option<&'t Fold>,
}

fn sum_in(term: &Term) -> Option<&Fold> {
    match term {
        Term::Fold(fold) if fold.operator == FoldOperator::Sum => Some(fold),
        Term::Negative(a) | Term::Quotient(a, _) => sum_in(a),
        Term::Product(all) => all.iter().find_map(sum_in),
        _ => None,
    }
}

fn gather<'t>(term: &'t Term, is_negated: bool, all: &mut Vec<Summand<'t>>) {
    match term {
        Term::Sum(parts) => parts.iter().for_each(|part| gather(part, is_negated, all)),
        Term::Negative(a) => gather(a, !is_negated, all),
        _ => all.push(Summand { term, is_negated, sum: sum_in(term) }),
    }
}

pub fn summands(statement: &Term) -> Result<Vec<Summand<'_>>> {
    let Term::Compare(left, Relation::Equal, right) = statement else {
        return out_of_scope("the statement is not one equation");
    };
    let mut all = Vec::new();
    gather(left, false, &mut all);
    gather(right, true, &mut all);
    Ok(all)
}

struct Checker<'t, 'a> {
    tower: &'t Tower<'a>,
    evidence: &'t Telescoping,
}

impl Checker<'_, '_> {
    /// The term at n, with a value for a sum in it.
    fn read(&self, term: &Term, names: &Scope, sum: Option<(&Fold, &Form)>) -> Result<Form> {
        let reader = |term: &Term, scope: &Scope| match (term, sum) {
            (Term::Fold(fold), Some((own, value))) if std::ptr::eq(&**fold, own) => Ok(Some(value.clone())),
            (Term::Fold(fold), _) if fold.operator == FoldOperator::Product => {
                let range = self.tower.range(fold, scope)?;
                range[1]
                    .as_constant()
                    .is_none()
                    .then(|| pochhammer::product(self.tower, fold, range, scope))
                    .transpose()
            }
            _ => Ok(None),
        };
        self.tower.read(term, &Scope { names: names.names.clone(), slacks: Vec::new(), reader: &reader })
    }

    fn at(&self, n: &Form) -> Scope<'static> {
        Scope::default().with(&self.evidence.variable, n.clone())
    }

    /// A term of the evidence, which may divide by more than the statement may.
    fn read_evidence(&self, term: &Term, scope: &Scope) -> Result<Form> {
        require_small(term)?;
        self.tower.with_divisors(Divisors::Generic, || self.read(term, scope, None))
    }

    /// The operator, applied to the summand. `total` gives what stands for its sum at each shifted n.
    fn applied(&self, summand: &Summand, n: &Form, total: &dyn Fn(&Fold, &Scope) -> Result<Form>) -> Result<Form> {
        self.tower.sum(self.evidence.operator.iter().zip(0..).map(|(c, shift)| {
            let scope = self.at(&(n + shift));
            let sum = summand.sum.map(|fold| total(fold, &scope)).transpose()?;
            let value = self.read(summand.term, &scope, summand.sum.zip(sum.as_ref()))?;
            self.tower.times(&self.read_evidence(c, &self.at(n))?, &value)
        }))
    }

    /// The operator, applied to a summand with a sum.
    fn telescoped(&self, summand: &Summand, fold: &Fold, antidifference: &Antidifference, n: &Form) -> Result<Form> {
        let (tower, [a, b]) = (self.tower, antidifference.margins.map(|margin| Form::integer(margin.0)));
        // The first index of the inner range, and the one after its last.
        let inner =
            |n: &Form| tower.range(fold, &self.at(n)).map(|[from, width]| [&from + &a, &(&(&from + &width) - &b) + 1]);
        let term = |scope: &Scope, k: &Form| self.read(&fold.body, &scope.with(&fold.variable, k.clone()), None);
        let g =
            |n: &Form, k: &Form| self.read_evidence(&antidifference.term, &self.at(n).with(&fold.variable, k.clone()));
        let [first, end] = inner(n)?;
        require(tower.is_natural(&(&end - &first), &Scope::default())?, "the margins of a sum overlap")?;

        // If the range grows by 1 with n, then n is told by the distances of an index to the two ends.
        let (left, right) = (Form::from(tower.natural()?), Form::from(tower.natural()?));
        let offset = (n - &(&end - &first)).as_integer();
        let any_n = offset.map_or(n.clone(), |offset| &(&left + &right) + &Form::integer(offset + 1));
        let [any_first, any_end] = inner(&any_n)?;
        let k = &any_first + &left;
        require(any_n == *n || &any_end - &k == &right + 1, "the range of a sum is not linear")?;
        let inside = self.applied(summand, &any_n, &|_, scope| term(scope, &k))?;
        tower.require_equal(
            &inside,
            &(&g(&any_n, &(&k + 1))? - &g(&any_n, &k)?),
            "the terms of a sum do not telescope",
        )?;

        let edges = self.applied(summand, n, &|fold, scope| {
            let [from, width] = tower.range(fold, scope)?;
            tower.sum([(&from, &first - &from), (&end, &(&(&from + &width) + 1) - &end)].map(|(start, count)| {
                let Some(count) = count.as_integer().filter(|count| !count.is_negative()) else {
                    return out_of_scope("the margins of a sum do not cover how its range moves");
                };
                let steps = integers(&0.into(), &(count - 1), tower.work)?;
                tower.sum(steps.map(|step| term(scope, &(start + &Form::integer(step)))))
            }))
        })?;
        Ok(&edges + &(&g(n, &end)? - &g(n, &first)?))
    }
}

pub(crate) fn check(claim: &Theorem, evidence: &Telescoping, work: &Work) -> Result<()> {
    super::require_defined_conditions(claim)?;
    let (summands, mut tower) = (summands(&claim.statement)?, Tower::new(claim, 0, work)?);
    for place in 0..tower.globals.len() {
        if evidence.generic.contains(&tower.globals[place].0) {
            tower.globals[place].1 = tower.free(Sort::Real)?.into();
        }
    }
    let (checker, from) = (Checker { tower: &tower, evidence }, SERIES_TERMS.admit(evidence.from.0)?);
    let signed = |summand: &Summand, value: Form| if summand.is_negated { -&value } else { value };
    let Some(leading) = evidence.operator.last() else { return malformed("the operator is empty") };

    for n in 0..from + ORDER.admit(evidence.operator.len())? - 1 {
        let scope = checker.at(&Form::integer(n));
        if n >= from || !tower.is_excluded(&scope) {
            let difference =
                tower.sum(summands.iter().map(|it| Ok(signed(it, checker.read(it.term, &scope, None)?))))?;
            require(tower.vanishes(&difference)?, &format!("the sides differ at {n}"))?;
        }
    }

    let (n, mut antidifferences) = (&Form::from(tower.natural()?) + &Form::integer(from), evidence.sums.iter());
    tower.with_divisors(Divisors::Generic, || tower.inverse(&checker.read_evidence(leading, &checker.at(&n))?))?;
    let total = tower.sum(summands.iter().map(|summand| {
        let value = match summand.sum.map(|fold| (fold, antidifferences.next())) {
            None => checker.applied(summand, &n, &|_, _| malformed("there is no sum"))?,
            Some((fold, Some(antidifference))) => checker.telescoped(summand, fold, antidifference, &n)?,
            Some((_, None)) => return malformed("a sum has no antidifference"),
        };
        Ok(signed(summand, value))
    }))?;
    require(tower.vanishes(&total)?, "the operator leaves something that is not shown to be zero")
}

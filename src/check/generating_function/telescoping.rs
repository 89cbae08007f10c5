//! Recurrences and values of coefficients and integrals, after Almkvist and Zeilberger.
//!
//! The coefficient of xⁱ·yʲ in F is the residue of F/(xⁱ⁺¹·yʲ⁺¹), and a derivative has no residue. So a combination of
//! coefficients is zero if the same combination of these integrands is a sum of derivatives.
//!
//! For an integral the same combination is the antiderivative between the ends. The integrand and the antiderivative
//! have no quotient, root or logarithm of the variable. They are therefore analytic on the whole line, and an identity
//! between their series holds everywhere.

use super::replaced;
use crate::certificate::generating_function::{Recurrence, Value};
use crate::derivation::Form;
use crate::limits::{ORDER, SERIES_TERMS, VARIABLES, Work};
use crate::reading::require_small;
use crate::rejection::{Result, malformed, out_of_scope};
use crate::term::{Case, Decimal, Definition, Fold, FoldOperator, Identifier, Pattern, Term, Theorem};
use crate::tower::{Divisors, Scope, Tower, substituted};
use num_traits::ToPrimitive;

/// A coefficient, perhaps of a coefficient, or an integral.
struct Target<'t> {
    body: &'t Term,
    /// From the innermost.
    variables: Vec<&'t Identifier>,
    indices: Vec<&'t Term>,
    integral: Option<&'t Fold>,
}

impl<'t> Target<'t> {
    fn of(term: &'t Term) -> Result<Self> {
        require_small(term)?;
        let mut target = Self { body: term, variables: Vec::new(), indices: Vec::new(), integral: None };
        if let Term::Fold(fold) = term
            && fold.operator == FoldOperator::Integral
        {
            return Ok(Self { body: &fold.body, variables: vec![&fold.variable], integral: Some(fold), ..target });
        }
        while let Term::Coefficient(of) = target.body {
            target.variables.insert(0, &of.variable);
            target.indices.insert(0, &of.index);
            target.body = &of.series;
        }
        if VARIABLES.admit(target.variables.len())? == 0 {
            malformed("a term is no coefficient or integral")
        } else {
            Ok(target)
        }
    }

    fn inside<'s>(&self, tower: &Tower, scope: &Scope<'s>) -> Scope<'s> {
        let bindings = self.variables.iter().zip(&tower.variables).rev();
        bindings.fold(scope.clone(), |scope, (name, &x)| scope.with(name, x.into()))
    }

    fn function(&self, term: &Term, tower: &Tower, scope: &Scope) -> Result<Form> {
        let divisors = if self.integral.is_some() { Divisors::Constant } else { Divisors::Nonzero };
        require_small(term)?;
        tower.with_divisors(divisors, || tower.read(term, &self.inside(tower, scope)))
    }

    fn integrand(&self, tower: &Tower, scope: &Scope) -> Result<Form> {
        let power = |(index, &x): (&&Term, &_)| {
            tower.power(&Form::from(x), &-&(&tower.read_integer(index, &self.inside(tower, scope))? + 1))
        };
        tower.product(
            self.indices.iter().zip(&tower.variables).map(power).chain([self.function(self.body, tower, scope)]),
        )
    }

    /// The residue or the integral of a form that is the sum of the derivatives of these terms.
    fn total(&self, integrand: &Form, antiderivatives: &[Term], tower: &Tower, scope: &Scope) -> Result<Form> {
        if antiderivatives.len() != self.variables.len() {
            return malformed("each variable needs one antiderivative");
        }
        let derivative = |(term, &x)| tower.derivative(&self.function(term, tower, scope)?, x);
        let derivatives = tower.sum(antiderivatives.iter().zip(&tower.variables).map(derivative))?;
        tower.require_equal(integrand, &derivatives, "the antiderivatives do not give the integrand")?;
        let Some(fold) = self.integral else { return Ok(Form::integer(0)) };
        let at =
            |end| tower.read(&antiderivatives[0], &scope.with(&fold.variable, tower.read(end, &Scope::default())?));
        Ok(&at(&fold.to)? - &at(&fold.from)?)
    }
}

pub(super) fn evaluated(
    theorem: &Theorem,
    Value { term, value, antiderivative }: &Value,
    work: &Work,
) -> Result<Theorem> {
    let (target, scope) = (Target::of(term)?, Scope::default());
    let tower = Tower::new(theorem, target.variables.len(), work)?;
    let mut found = target.function(target.body, &tower, &scope)?;
    if target.integral.is_some() {
        found = target.total(&found, antiderivative.as_slice(), &tower, &scope)?;
    }
    for (index, &x) in target.indices.iter().zip(&tower.variables) {
        let index = tower.read(index, &target.inside(&tower, &scope))?.as_integer().and_then(|index| index.to_i32());
        let Some(index) = index else { return out_of_scope("the index of a coefficient is not fixed") };
        found = tower.coefficient(&found, x, index.into())?;
    }
    require_small(value)?;
    tower.require_equal(&found, &tower.read(value, &scope)?, "a coefficient or an integral has another value")?;
    let symbols = &term.free_symbols() | &value.free_symbols();
    Ok(replaced(theorem, &symbols, &mut |part| {
        if part == term {
            *part = value.clone();
        }
    }))
}

/// The recursion has an earlier term in its last case, so it is defined at natural numbers only.
pub(super) fn recursion(theorem: &Theorem, recurrence: &Recurrence, work: &Work) -> Result<Theorem> {
    let Recurrence { term, variable: n, name, from, operator, boundary, antiderivatives } = recurrence;
    let (target, from) = (Target::of(term)?, SERIES_TERMS.admit(from.0)?);
    if !(2..=from + 1).contains(&ORDER.admit(operator.len())?) {
        return malformed("a recurrence has no order, or starts too early");
    }
    if target.integral.is_some_and(|fold| [&fold.from, &fold.to].iter().any(|end| end.free_symbols().contains(n))) {
        return out_of_scope("the range of an integral depends on the variable of its recurrence");
    }
    operator.iter().chain([boundary]).try_for_each(require_small)?;

    let tower = Tower::new(theorem, target.variables.len(), work)?;
    let late = Form::from(tower.natural()?);
    let at = |lag: usize| Scope::default().with(n, &late + &Form::integer(from - lag));
    let summand = |(lag, c)| tower.times(&tower.read(c, &at(0))?, &target.integrand(&tower, &at(lag))?);
    let total = target.total(&tower.sum(operator.iter().enumerate().map(summand))?, antiderivatives, &tower, &at(0))?;
    tower.require_equal(&total, &tower.read(boundary, &at(0))?, "the boundary term is wrong")?;

    let (index, call) = (Term::Symbol(n.clone()), |at: Term| Term::Call(name.clone(), vec![at]));
    // The term at each of the first indices is defined if the recursion is, since it is the recursion's own case.
    let mut cases = Vec::new();
    for first in 0..from {
        work.spend_on(term.size(), 1024)?;
        let body = substituted(term, n, &first.into())?;
        cases.push(Case { parameters: vec![Pattern::Integer(Decimal::of(first))], body });
    }
    let earlier = operator.iter().enumerate().skip(1).filter(|&(lag, c)| lag == 1 || *c != 0.into());
    let earlier = earlier.map(|(lag, c)| Term::Product(vec![c.clone(), call(index.clone() - lag)]).negative());
    let top = Term::Sum(std::iter::once(boundary.clone()).chain(earlier).collect());
    cases.push(Case { parameters: vec![Pattern::Symbol(n.clone())], body: top.over(operator[0].clone()) });

    let mut others = term.free_symbols();
    others.remove(n);
    let mut next = replaced(theorem, &others, &mut |part| match (&*part, term) {
        (Term::Coefficient(own), Term::Coefficient(of))
            if (&own.series, &own.variable, &index) == (&of.series, &of.variable, &of.index)
                && !of.series.free_symbols().contains(n) =>
        {
            *part = call(own.index.clone());
        }
        _ if part == term => *part = call(index.clone()),
        _ => {}
    });
    next.definitions.push(Definition { name: name.clone(), cases });
    Ok(next)
}

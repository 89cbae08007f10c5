//! Sequences that are compared by their generating functions.
//!
//! Take a sum over k from a to a + w. If each factor of its term depends on k − a alone, on a + w − k alone, or on
//! neither, it is the coefficient of xʷ in a product of two series. Likewise a form in the last variable left is zero
//! for all its values if its generating function is zero.

use crate::arithmetic::fraction::whole;
use crate::certificate::generating_function::Comparison;
use crate::derivation::{AtomId, Form};
use crate::limits::{ORDER, SERIES_TERMS, Work};
use crate::rejection::{Result, malformed, out_of_scope, require};
use crate::term::{Case, Fold, FoldOperator, Function, Identifier, Pattern, Relation, Term, Theorem};
use crate::tower::{Generator, Scope, Tower, monomial};
use num_traits::ToPrimitive;

/// The factors of a term that depend on a position m alone.
#[derive(Default)]
struct Side {
    /// The power of m.
    degree: i32,
    /// Each stands to the power m.
    ratios: Vec<Form>,
    /// A series, whose coefficient at m plus the shift is a factor.
    series: Option<(Form, i64)>,
    /// (m + s)!, and 1/(m + t)!.
    above: Option<i64>,
    below: Option<i64>,
    /// (m + a)^(m + b).
    self_power: Option<[i64; 2]>,
}

impl Side {
    /// Takes the factor if it depends on this position, and the side has none of its sort yet.
    fn take(&mut self, generator: &Generator, power: i32, position: &Form, is_fixed: impl Fn(&Form) -> bool) -> bool {
        let shift = |form: &Form| (form - position).as_integer()?.to_i16().map(i64::from);
        match (generator, power) {
            (Generator::Coefficient(series, index), 1)
                if is_fixed(series)
                    && let Some(s) = shift(index) =>
            {
                self.series.replace((series.clone(), s)).is_none()
            }
            (Generator::Function(Function::Factorial, x), 1 | -1) if let Some(s @ 0..) = shift(x) => {
                if power == 1 { &mut self.above } else { &mut self.below }.replace(s).is_none()
            }
            (Generator::SelfPower(a, b), 1) if let (Some(a @ 1..), Some(b)) = (shift(a), shift(b)) => {
                self.self_power.replace([a, b]).is_none()
            }
            _ => false,
        }
    }
}

struct Sequences<'t, 'a> {
    tower: &'t Tower<'a>,
    x: AtomId,
}

impl Sequences<'_, '_> {
    /// The power series whose coefficients are those of this one from an index on.
    fn tail(&self, series: &Form, from: i64) -> Result<Form> {
        let (tower, x) = (self.tower, Form::from(self.x));
        let head = tower.expansion(series, self.x, from)?;
        let head = tower.sum(head.iter().map(|(power, c)| tower.times(c, &tower.raised(&x, *power)?)))?;
        tower.times(&(series - &head), &tower.raised(&x, -from)?)
    }

    /// With the coefficient at m multiplied by m + s, for each of the shifts.
    fn weighted(&self, series: Form, mut shifts: impl Iterator<Item = i64>) -> Result<Form> {
        shifts.try_fold(series, |series, s| {
            Ok(&self.tower.times(&self.tower.derivative(&series, self.x)?, &self.x.into())? + &series.scaled(&whole(s)))
        })
    }

    /// The generating function of the product. With E = exp(x·E), Σ kᵏ⁻¹·xᵏ/k! is x·E, and Σ (m + a)ᵐ·xᵐ/m! is
    /// Eᵃ/(1 − x·E).
    fn series(&self, side: &Side) -> Result<Form> {
        let (tower, x, one) = (self.tower, Form::from(self.x), Form::integer(1));
        let times = |count: i64, shift: i64| ORDER.admit(count).map(|count| std::iter::repeat_n(shift, count));
        let plain = || side.series.as_ref().map_or_else(|| tower.inverse(&(&one - &x)), |(of, s)| self.tail(of, *s));
        let tree = || tower.place(Generator::Tree(x.clone())).map(Form::from);
        let series = match (side.above, side.below, side.self_power, &side.series) {
            (None, None, None, _) => plain()?,
            (Some(s), Some(t), None, _) if s >= t => self.weighted(plain()?, t + 1..=s)?,
            (None, Some(t), None, None) => self.tail(&tower.function(Function::Exp, &x)?, t)?,
            (None, Some(t), Some([a, b]), None) if t == a && b + 1 >= a => {
                self.tail(&self.weighted(tower.times(&x, &tree()?)?, times(b + 1 - a, 0)?)?, a)?
            }
            (None, Some(0), Some([a, b]), None) if b >= 0 => {
                let first = tower.over(&tower.raised(&tree()?, a)?, &(&one - &tower.times(&x, &tree()?)?))?;
                self.weighted(first, times(b, a)?)?
            }
            _ => return out_of_scope("the factors of a term have no generating function here"),
        };
        let series = self.weighted(series, times(side.degree.into(), 0)?)?;
        let ratio = tower.product(side.ratios.iter().cloned().map(Ok))?;
        if ratio == one { Ok(series) } else { tower.substitute(&series, self.x, &tower.times(&ratio, &x)?) }
    }

    /// For each term of the form: its factors that are free of m, and the product of one series for each position.
    /// The first position is m.
    fn split(&self, form: &Form, m: AtomId, positions: &[Form]) -> Result<Vec<[Form; 2]>> {
        let (tower, is_fixed) = (self.tower, |form: &Form| !self.tower.mentions(form, m));
        let term = |(factors, c): (&Vec<(AtomId, i32)>, _)| {
            let (fixed, varying): (Vec<_>, Vec<_>) = factors.iter().partition(|factor| is_fixed(&factor.0.into()));
            let mut sides: Vec<_> = positions.iter().map(|_| Side::default()).collect();
            for (atom, power) in varying {
                match tower.get(atom) {
                    _ if atom == m => sides[0].degree = power,
                    Generator::Power(base, exponent) if exponent == positions[0] && is_fixed(&base) => {
                        sides[0].ratios.push(tower.raised(&base, power.into())?);
                    }
                    // The positions differ by more than a constant, so at most one side can take a factor.
                    other
                        if sides.iter_mut().zip(positions).any(|(side, at)| side.take(&other, power, at, is_fixed)) => {
                    }
                    _ => {
                        return out_of_scope("a sum is not a convolution of sequences with known generating functions");
                    }
                }
            }
            Ok([Form::term(fixed, &c), tower.product(sides.iter().map(|side| self.series(side)))?])
        };
        form.terms().map(term).collect()
    }

    fn coefficient(&self, series: Form, index: &Form) -> Result<Form> {
        match index.as_integer().and_then(|index| index.to_i32()) {
            Some(index) => self.tower.coefficient(&series, self.x, index.into()),
            None => Ok(self.tower.place(Generator::Coefficient(series, index.clone()))?.into()),
        }
    }

    fn convolution(&self, fold: &Fold, [from, width]: [Form; 2], scope: &Scope) -> Result<Form> {
        let (tower, m) = (self.tower, self.tower.natural()?);
        let positions = [m.into(), &width - &m.into()];
        let mut inner = scope.with(&fold.variable, &from + &positions[0]);
        inner.slacks.push(positions[1].clone());
        let terms = self.split(&tower.reduced(&tower.read(&fold.body, &inner)?)?, m, &positions)?;
        tower.sum(terms.into_iter().map(|[fixed, series]| tower.times(&fixed, &self.coefficient(series, &width)?)))
    }

    /// Coefficients, and sums whose length varies.
    fn read(&self, term: &Term, scope: &Scope) -> Result<Option<Form>> {
        match term {
            Term::Coefficient(of) => {
                let inside = Scope { names: scope.with(&of.variable, self.x.into()).names, ..Scope::default() };
                let index = self.tower.read_integer(&of.index, scope)?;
                self.coefficient(self.tower.read(&of.series, &inside)?, &index).map(Some)
            }
            Term::Fold(fold) if fold.operator == FoldOperator::Sum => {
                let range = self.tower.range(fold, scope)?;
                range[1].as_constant().is_none().then(|| self.convolution(fold, range, scope)).transpose()
            }
            _ => Ok(None),
        }
    }

    /// Confirms that a difference, which is given as a function of its index, is zero at all natural numbers.
    fn require_zero(&self, comparison: &Comparison, difference: &dyn Fn(Form) -> Result<Form>) -> Result<()> {
        let (tower, from, m) = (self.tower, SERIES_TERMS.admit(comparison.from.0)?, self.tower.natural()?);
        for n in 0..from {
            require(tower.vanishes(&difference(Form::integer(n))?)?, &format!("the sequences differ at {n}"))?;
        }
        let [mut late, _] = tower.fraction(&difference(&Form::from(m) + &Form::integer(from))?)?;
        if comparison.exponential {
            late =
                tower.times(&late, &monomial(tower.place(Generator::Function(Function::Factorial, m.into()))?, -1))?;
        }
        let terms = self.split(&tower.reduced(&late)?, m, &[m.into()])?;
        let total = tower.sum(terms.iter().map(|[fixed, series]| tower.times(fixed, series)))?;
        require(tower.vanishes(&total)?, "the generating functions differ")
    }
}

pub(super) fn compared(theorem: &Theorem, comparison: &Comparison, work: &Work) -> Result<Theorem> {
    let Term::Compare(left, Relation::Equal, right) = &theorem.statement else {
        return out_of_scope("the statement is not one equation");
    };
    let tower = &Tower::new(theorem, 1, work)?;
    let sequences = Sequences { tower, x: tower.variables[0] };
    let outer = Scope { reader: &|term, scope| sequences.read(term, scope), ..Scope::default() };
    sequences.require_zero(comparison, &|n| {
        let scope = outer.with(&comparison.variable, n);
        if tower.is_excluded(&scope) {
            return Ok(Form::integer(0));
        }
        Ok(&tower.read(left, &scope)? - &tower.read(right, &scope)?)
    })?;
    Ok(Theorem { statement: Term::Boolean(true), ..theorem.clone() })
}

/// By induction: the definition at n calls itself at smaller natural numbers only, where it has the given value.
pub(super) fn solved(
    theorem: &Theorem,
    name: &Identifier,
    value: &Term,
    comparison: &Comparison,
    work: &Work,
) -> Result<Theorem> {
    let tower = &Tower::new(theorem, 1, work)?;
    let (sequences, variable) = (Sequences { tower, x: tower.variables[0] }, &comparison.variable);
    let value_at = |n: Form, slacks: &[Form]| {
        let (names, slacks) = (vec![(variable.clone(), n)], slacks.to_vec());
        tower.read(value, &Scope { names, slacks, reader: &|term, scope| sequences.read(term, scope) })
    };
    sequences.require_zero(comparison, &|n| {
        let reader = |term: &Term, scope: &Scope| match term {
            Term::Call(own, arguments)
                if own == name
                    && let [argument] = &arguments[..] =>
            {
                let earlier = tower.read(argument, scope)?;
                if !tower.is_natural(&earlier, scope)? || !tower.is_natural(&(&(&n - &earlier) - 1), scope)? {
                    return out_of_scope("a recursion is not shown to call itself at smaller natural numbers");
                }
                value_at(earlier, &scope.slacks).map(Some)
            }
            _ => sequences.read(term, scope),
        };
        let body = tower.unfold(name, std::slice::from_ref(&n), &Scope { reader: &reader, ..Scope::default() })?;
        Ok(&body - &value_at(n.clone(), &[])?)
    })?;

    let (mut next, n) = (theorem.clone(), Term::Symbol(variable.clone()));
    let Some(definition) = next.definitions.iter_mut().find(|definition| definition.name == *name) else {
        return malformed("there is no such definition");
    };
    let is_integer = n.clone().equal_to(Term::Apply(Function::Floor, vec![n.clone()]));
    let is_natural = Term::And(vec![n.compared(Relation::AtLeast, 0.into()), is_integer]);
    let body = Term::If(Box::new(is_natural), Box::new(value.clone()), Box::new(Term::from(1).over(0.into())));
    definition.cases = vec![Case { parameters: vec![Pattern::Symbol(variable.clone())], body }];
    Ok(next)
}

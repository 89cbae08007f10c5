//! Recurrences of coefficients, diagonals and integrals, by Almkvist and Zeilberger's ansatz.
//!
//! The integrand is H·S. The factor H has the powers with symbolic exponents, the roots and the exponentials, so its
//! logarithmic derivatives and its shifts are rational in the *coordinates*: the variables and the other functions of them.
//! Each antiderivative is H times a polynomial in the coordinates over a fixed denominator. Their coefficients and the
//! operator come from a linear system, for ever larger orders and degrees.

use super::formula;
use crate::dependence::{cleared, common_denominator, dependence};
use algebra::exact::holonomic::last_integer_root;
use algebra::exact::polynomial::Polynomial;
use algebra::exact::sorting::Arranged;
use algebra::exact::{Integer, Result, budget, undecided};
use algebra::symbolic::to_term::readable;
use algebra::symbolic::{Atom, Head, Scalar};
use check::certificate::generating_function::{Recurrence, Rewrite, Value};
use check::term::{Coefficient, Count, Fold, Function, Identifier, Term, Theorem};
use itertools::Itertools;

const HIGHEST_ORDER: usize = 8;
/// The degrees of an antiderivative exceed those of the integrand by at most so much more than 1.
const MOST_SLACK: u32 = 3;
const MOST_UNKNOWNS: usize = 450;
const MOST_COORDINATES: usize = 8;
const LATEST_START: usize = 40;

type Sparse = Polynomial<Atom>;

struct Integrand<'a> {
    theorem: &'a Theorem,
    /// From the innermost.
    variables: Vec<Identifier>,
    integral: Option<&'a Fold>,
    /// The factors of H, each with 1 or −1 for its exponent.
    powers: Vec<(Term, i64)>,
    rest: Scalar,
}

/// Σ operator[i]·integrand(n − i) is the sum of the derivatives of the antiderivatives.
struct Telescoper {
    operator: Vec<Sparse>,
    antiderivatives: Vec<Term>,
}

/// With a term in place of a symbol that no binder in it has.
pub(crate) fn with_value(term: &Term, name: &Identifier, value: &Term) -> Term {
    let mut copy = term.clone();
    copy.rewrite(&mut |part| {
        if matches!(part, Term::Symbol(own) if own == name) {
            *part = value.clone();
        }
    });
    copy
}

/// The polynomial that is 0 for a root, a cosine or an implicit series.
fn relation(atom: &Atom) -> Result<Option<Sparse>> {
    let (Some(kernel), this) = (atom.kernel(), Scalar::from(atom.clone())) else { return Ok(None) };
    let power = |exponent| Sparse::variable_power(atom.clone(), exponent);
    Ok(match (&kernel.head, &kernel.arguments[..]) {
        (Head::Root(index), [u]) => {
            let u = u.formula()?;
            Some(power(*index).times(u.denominator())?.minus(u.numerator()))
        }
        (Head::Function(Function::Cos), [u]) => {
            let sine = u.image(Function::Sin)?.formula()?.numerator().power(2)?;
            Some(power(2).plus(&sine).minus(&Sparse::constant(1)))
        }
        (Head::Implicit(y), [equation, ..]) => Some(equation.at(y, this)?.formula()?.numerator().clone()),
        _ => None,
    })
}

/// The pseudo-remainders of all, with one multiplier.
fn reduce(columns: &mut [Sparse], atom: &Atom, relation: &Sparse) -> Result<()> {
    let degree = relation.degree_in(atom);
    let leading = relation.coefficient_in(atom, degree);
    for power in (degree..=columns.iter().map(|column| column.degree_in(atom)).max().unwrap_or(0)).rev() {
        let moved = relation.times(&Sparse::variable_power(atom.clone(), power - degree))?;
        for column in columns.iter_mut() {
            *column = column.times(&leading)?.minus(&moved.times(&column.coefficient_in(atom, power))?);
        }
    }
    Ok(())
}

impl<'a> Integrand<'a> {
    fn of(theorem: &'a Theorem, target: &'a Term) -> Result<Self> {
        let mut integrand =
            Self { theorem, variables: Vec::new(), integral: None, powers: Vec::new(), rest: Scalar::ONE };
        let mut body = target;
        if let Term::Fold(fold) = target {
            (integrand.integral, integrand.variables, body) = (Some(&**fold), vec![fold.variable.clone()], &fold.body);
        }
        while let Term::Coefficient(of) = body
            && integrand.integral.is_none()
        {
            integrand.variables.insert(0, of.variable.clone());
            integrand.powers.push((Term::Symbol(of.variable.clone()).power(of.index.clone() + 1), -1));
            body = &of.series;
        }
        integrand.take(body, 1).map(|()| integrand)
    }

    fn take(&mut self, factor: &Term, sign: i64) -> Result<()> {
        match factor {
            Term::Product(all) => all.iter().try_for_each(|factor| self.take(factor, sign))?,
            Term::Quotient(a, b) => self.take(a, sign).and_then(|()| self.take(b, -sign))?,
            Term::Negative(a) => {
                self.rest = self.rest.negative();
                self.take(a, sign)?;
            }
            Term::Power(_, exponent) if formula(self.theorem, exponent)?.integer().is_none() => {
                self.powers.push((factor.clone(), sign))
            }
            Term::Apply(Function::Exp | Function::Sqrt, _) => self.powers.push((factor.clone(), sign)),
            _ => self.rest = self.rest.times(&formula(self.theorem, factor)?.integer_power(&sign.into())?)?,
        }
        Ok(())
    }

    fn varies(&self, atom: &Atom) -> bool {
        self.variables.iter().any(|x| atom.mentions(x))
    }

    /// H(n + 1)/H(n).
    fn step(&self, n: &Identifier) -> Result<Scalar> {
        Scalar::product(self.powers.iter().map(|(power, sign)| match power {
            _ if !power.free_symbols().contains(n) => Ok(Scalar::ONE),
            Term::Power(base, exponent)
                if !base.free_symbols().contains(n)
                    && let Some(slope) = formula(self.theorem, exponent)?.derivative(n)?.integer() =>
            {
                formula(self.theorem, base)?.integer_power(&(slope * Integer::from(*sign)))
            }
            _ => undecided("the integrand has no rational ratio to its shift"),
        }))
    }

    /// H′/H.
    fn slope(&self, x: &Identifier) -> Result<Scalar> {
        let logarithmic = |u: Scalar| u.derivative(x)?.over(&u);
        Scalar::sum(self.powers.iter().filter(|(power, _)| power.free_symbols().contains(x)).map(|(power, sign)| {
            let own = match power {
                Term::Power(base, exponent) => {
                    logarithmic(formula(self.theorem, base)?)?.times(&formula(self.theorem, exponent)?)?
                }
                _ => logarithmic(formula(self.theorem, power)?)?,
            };
            own.times(&Scalar::Small(*sign))
        }))
    }

    /// The varying atoms in the formulas, and in their derivatives.
    fn coordinates<'s>(&self, formulas: impl Iterator<Item = &'s Scalar>) -> Result<Vec<Atom>> {
        let symbols = self.variables.iter().cloned().map(Atom::Symbol);
        let mut all = symbols
            .chain(formulas.flat_map(Scalar::atoms).filter(|atom| self.varies(atom)).cloned())
            .unique()
            .collect_vec();
        for place in 0..MOST_COORDINATES {
            let Some(atom) = all.get(place).cloned() else { return Ok(all) };
            for x in &self.variables {
                all.extend(Scalar::from(atom.clone()).derivative(x)?.atoms().filter(|atom| self.varies(atom)).cloned());
            }
            all = all.into_iter().unique().collect();
        }
        undecided("the integrand has too many different functions")
    }

    /// The antiderivatives are multiples of H(n − order).
    fn telescoper(&self, n: &Identifier, order: usize, slack: u32) -> Result<Option<Telescoper>> {
        let earlier = |x: &Scalar, lag: usize| x.at(n, Scalar::symbol(n.clone()).minus(&lag.into())?);
        let step = if order == 0 { Scalar::ONE } else { self.step(n)? };
        let shifted = |lag: usize| earlier(&self.rest, lag)?.times(&step.integer_power(&(order - lag).into())?);
        let targets: Vec<_> = (0..=order).rev().map(shifted).try_collect()?;
        let slopes: Vec<_> = self.variables.iter().map(|x| earlier(&self.slope(x)?, order)).try_collect()?;
        let coordinates = self.coordinates(targets.iter().chain(&slopes))?;
        let derivatives =
            |x| coordinates.iter().map(|atom| Scalar::from(atom.clone()).derivative(x)).collect::<Result<Vec<_>>>();
        let derivatives: Vec<_> = self.variables.iter().map(derivatives).try_collect()?;

        // The last attempts allow poles where the coordinates branch.
        let branching = derivatives.iter().flatten().filter(|_| slack + 1 >= MOST_SLACK && self.integral.is_none());
        let divisor = common_denominator(targets.iter().chain(branching))?;
        let tops: Vec<_> = targets.iter().map(|target| cleared(target, &divisor)).try_collect()?;
        let whole = Scalar::from_polynomial(divisor.clone())?;
        let slopes =
            self.variables.iter().zip(&slopes).map(|(x, slope)| slope.minus(&whole.derivative(x)?.over(&whole)?));
        let slopes: Vec<_> = slopes.try_collect()?;
        let common = common_denominator(slopes.iter().chain(derivatives.iter().flatten()))?;

        let (mut columns, mut unknowns) = (Vec::new(), Vec::new());
        for (j, x) in self.variables.iter().enumerate() {
            let most = |atom: &Atom| {
                let is_other_variable = matches!(atom, Atom::Symbol(name) if name != x);
                tops.iter().map(|top| top.degree_in(atom)).max().unwrap_or(0) + slack + u32::from(!is_other_variable)
            };
            if coordinates.iter().map(|atom| most(atom) as usize + 1).fold(self.variables.len(), usize::saturating_mul)
                > MOST_UNKNOWNS
            {
                return Ok(None);
            }
            let slope = cleared(&slopes[j], &common)?;
            let inner: Vec<_> = derivatives[j].iter().map(|derivative| cleared(derivative, &common)).try_collect()?;
            let all = coordinates.iter().map(|atom| 0..=most(atom)).multi_cartesian_product();
            for exponents in all.arranged_by_key(|exponents| exponents.iter().sum::<u32>()) {
                budget::poll()?;
                let mut powers =
                    coordinates.iter().zip(&exponents).map(|(atom, &e)| Sparse::variable_power(atom.clone(), e));
                let monomial = powers.try_fold(Sparse::constant(1), |product, power| product.times(&power))?;
                let mut column = monomial.times(&slope)?;
                for (atom, derivative) in coordinates.iter().zip(&inner) {
                    column = column.plus(&monomial.derivative(atom).times(derivative)?);
                }
                columns.push(column.negative());
                unknowns.push((j, monomial));
            }
        }
        for top in &tops {
            columns.push(top.times(&common)?);
        }
        for atom in coordinates.iter().arranged_by_key(|atom| std::cmp::Reverse(Scalar::from((*atom).clone()).size())) {
            relation(atom)?.map(|relation| reduce(&mut columns, atom, &relation)).transpose()?;
        }
        let Some(mut weights) = dependence(&columns, |atom| self.varies(atom), unknowns.len())? else {
            return Ok(None);
        };

        let (operator, mut numerators) =
            (weights.split_off(unknowns.len()), vec![Sparse::constant(0); self.variables.len()]);
        for ((j, monomial), weight) in unknowns.iter().zip(weights) {
            numerators[*j] = numerators[*j].plus(&monomial.times(&weight)?);
        }
        let times_power = |product: Term, (power, sign): &(Term, i64)| {
            let power = with_value(power, n, &(Term::Symbol(n.clone()) - order));
            if *sign > 0 { product * power } else { product / power }
        };
        let written = |top: Sparse| {
            Ok(self
                .powers
                .iter()
                .fold(Scalar::from_polynomial(top)?.to_checkable_term()? / whole.to_checkable_term()?, times_power))
        };
        let antiderivatives = numerators.into_iter().map(written).collect::<Result<_>>()?;
        Ok(Some(Telescoper { operator: operator.into_iter().rev().collect(), antiderivatives }))
    }

    fn least_telescoper(&self, n: &Identifier, orders: std::ops::RangeInclusive<usize>) -> Result<Option<Telescoper>> {
        let mut attempts = itertools::iproduct!(orders, 0..=MOST_SLACK);
        attempts.find_map(|(order, slack)| self.telescoper(n, order, slack).transpose()).transpose()
    }

    /// The antiderivative between the ends, for n from an index on.
    fn boundary(&self, antiderivative: &Term, n: &Identifier, from: usize) -> Result<Scalar> {
        let Some(fold) = self.integral else { return Ok(Scalar::ZERO) };
        let at = |end: &Term| {
            formula(self.theorem, &with_value(antiderivative, &fold.variable, end))?.map_atoms(&mut |atom| {
                let Some([Scalar::Small(0), exponent]) =
                    atom.kernel().filter(|it| it.head == Head::Power).map(|it| &it.arguments[..])
                else {
                    return Ok(atom.clone().into());
                };
                let least = exponent.at(n, from.into())?.formula()?.numerator().constant_term();
                Ok(if least > 0 { Scalar::ZERO } else { atom.clone().into() })
            })
        };
        at(&fold.to)?.minus(&at(&fold.from)?)
    }
}

/// The first index from which the leading coefficient is not 0, and whether that is so for all values of the parameters.
fn start(leading: &Sparse, n: &Identifier, least: usize) -> Result<Option<(usize, bool)>> {
    let index = Atom::Symbol(n.clone());
    let mut own = leading.clone();
    for atom in leading.variables().iter().filter(|atom| **atom != index) {
        own = own.content_in(atom)?;
    }
    let from = last_integer_root(&own.to_univariate())?
        .map_or(Integer::from(0), |root| root + Integer::from(1))
        .max(least.into());
    let Some(from) = usize::try_from(&from).ok().filter(|&from| from <= LATEST_START) else { return Ok(None) };
    let late = leading
        .over_factor(&own)?
        .substitute(&index, &Sparse::variable(index.clone()).plus(&Sparse::constant(from)))?;
    Ok(Some((from, late.constant_term() != 0 && late.terms().iter().map(|term| term.coefficient > 0).all_equal())))
}

fn recurrence(theorem: &Theorem, term: &Term, n: &Identifier) -> Result<Option<(Recurrence, bool)>> {
    let integrand = Integrand::of(theorem, term)?;
    let Some(Telescoper { mut operator, antiderivatives }) = integrand.least_telescoper(n, 0..=HIGHEST_ORDER)? else {
        return Ok(None);
    };
    operator.resize(operator.len().max(2), Sparse::constant(0));
    let Some((from, is_regular)) = start(&operator[0], n, operator.len() - usize::from(integrand.integral.is_none()))?
    else {
        return Ok(None);
    };
    let boundary = integrand.boundary(&antiderivatives[0], n, from)?.to_checkable_term()?;
    let name = Identifier::fresh("c", |name| theorem.definition(name).is_some() || theorem.variables().contains(name));
    let (term, variable, operator) = (term.clone(), n.clone(), operator.iter().map(readable).collect());
    Ok(Some((Recurrence { term, variable, name, from: Count(from), operator, boundary, antiderivatives }, is_regular)))
}

/// The integral by an antiderivative, if it has one.
fn integral_value(theorem: &Theorem, term: &Term) -> Result<Option<Value>> {
    let (integrand, unused) = (Integrand::of(theorem, term)?, Identifier::infinity());
    let Some(Telescoper { operator, mut antiderivatives }) = integrand.least_telescoper(&unused, 0..=0)? else {
        return Ok(None);
    };
    let antiderivative = antiderivatives.swap_remove(0) / readable(&operator[0]);
    let value = integrand.boundary(&antiderivative, &unused, 0)?.to_checkable_term()?;
    Ok(Some(Value { term: term.clone(), value, antiderivative: Some(antiderivative) }))
}

/// A value for a coefficient or an integral, or else a recursion.
pub(super) fn rewrite(theorem: &Theorem, target: &Term) -> Result<Option<Rewrite>> {
    let indices =
        std::iter::successors(
            Some(target),
            |term| if let Term::Coefficient(of) = term { Some(&of.series) } else { None },
        );
    let indices =
        indices.filter_map(|term| if let Term::Coefficient(of) = term { Some(of.index.free_symbols()) } else { None });
    let (mut candidates, free) = (indices.flatten().unique().collect_vec(), target.free_symbols());
    let is_global = |name: &Identifier| theorem.variables().contains(name);
    match target {
        Term::Coefficient(_) if candidates.is_empty() && free.iter().all(is_global) => {
            let value = formula(theorem, target)?.to_checkable_term()?;
            return Ok(Some(Rewrite::Value(Value { term: target.clone(), value, antiderivative: None })));
        }
        Term::Coefficient(of)
            if of.index.free_symbols().len() > 1 && of.series.free_symbols().is_disjoint(&of.index.free_symbols()) =>
        {
            let n = Identifier::fresh("j", |name| {
                of.series.free_symbols().contains(name) || target.binds(&|bound| bound == name)
            });
            let general = Term::Coefficient(Box::new(Coefficient { index: Term::Symbol(n.clone()), ..(**of).clone() }));
            return Ok(recurrence(theorem, &general, &n)?.map(|(recurrence, _)| Rewrite::Recurrence(recurrence)));
        }
        Term::Fold(_)
            if free.iter().all(is_global)
                && let Some(value) = integral_value(theorem, target)? =>
        {
            return Ok(Some(Rewrite::Value(value)));
        }
        _ => candidates.extend(free.iter().rev().filter(|name| !candidates.contains(name)).cloned().collect_vec()),
    }
    let mut first = None;
    for n in candidates.iter().filter(|n| free.iter().all(|other| other == *n || is_global(other))) {
        match super::unless_unfit(recurrence(theorem, target, n))?.flatten() {
            Some((recurrence, true)) => return Ok(Some(Rewrite::Recurrence(recurrence))),
            found => first = first.or(found),
        }
    }
    Ok(first.map(|(recurrence, _)| Rewrite::Recurrence(recurrence)))
}

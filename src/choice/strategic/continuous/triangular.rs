//! Points among which are all real solutions of a system of polynomials, for generic parameters.
//!
//! This is Wu's elimination by pseudo-remainders. The system is split wherever an equation factors or
//! a leading coefficient could vanish, so no solution is lost. Some points may be no solutions.

use super::factors::{factors, mentions_any};
use super::signs::Signs;
use super::zeros::root_formulas;
use algebra::exact::budget::Budget;
use algebra::exact::limits::{GAME_DEGREE, GAME_ELIMINATION};
use algebra::exact::polynomial::Polynomial;
use algebra::exact::{Error, Result};
use algebra::symbolic::dense::ScalarPolynomial;
use algebra::symbolic::{Atom, Scalar, Substitution};
use check::ordered::Inserted;
use check::term::Identifier;
use itertools::Itertools;

type Equation = Polynomial<Atom>;

pub struct Elimination<'a> {
    unknowns: &'a [Identifier],
    budget: Budget,
    /// Why points may be missing, if they may.
    pub unsolved: Option<String>,
}

impl<'a> Elimination<'a> {
    pub fn new(unknowns: &'a [Identifier]) -> Self {
        Self { unknowns, budget: Budget::new(GAME_ELIMINATION), unsolved: None }
    }

    /// Solutions at which a `nonzero` polynomial vanishes may be left out. An unknown without a value
    /// is free, and the other values may depend on it.
    pub fn solve(&mut self, equations: &[Equation], nonzero: &[Equation]) -> Result<Vec<Substitution>> {
        // By Bézout's theorem this bounds the degree of what elimination leaves.
        let degrees = equations.iter().map(|p| self.total_degree(p).max(1));
        if degrees.fold(1, u64::saturating_mul) > GAME_DEGREE.most {
            self.unsolved.get_or_insert_with(|| format!("the first-order conditions are {}", GAME_DEGREE.exceeded()));
            return Ok(Vec::new());
        }
        self.split(Vec::new(), equations, nonzero.to_vec(), None)
    }

    fn total_degree(&self, p: &Equation) -> u64 {
        let is_unknown = p.variables().iter().map(|atom| mentions_any(atom, self.unknowns)).collect_vec();
        let degree = |exponents: &[u32]| {
            exponents.iter().zip(&is_unknown).filter(|(_, is_unknown)| **is_unknown).map(|(e, _)| u64::from(*e)).sum()
        };
        p.terms().iter().map(|term| degree(&term.exponents)).max().unwrap_or(0)
    }

    /// The factors that can vanish. The polynomial must not be zero.
    fn open_factors(&mut self, p: &Equation, nonzero: &[Equation]) -> Result<Vec<Equation>> {
        self.budget.spend(p.words())?;
        let has_unknown = |p: &Equation| p.variables().iter().any(|atom| mentions_any(atom, self.unknowns));
        Ok(factors(p)?.into_keys().filter(|factor| has_unknown(factor) && !nonzero.contains(factor)).collect())
    }

    /// Adds the new equations to the system, with a case for each factor.
    fn split(
        &mut self,
        system: Vec<Equation>,
        new: &[Equation],
        mut nonzero: Vec<Equation>,
        current: Option<&Identifier>,
    ) -> Result<Vec<Substitution>> {
        let Some((first, rest)) = new.split_first() else { return self.eliminate(system, nonzero, current) };
        // A square root of a number is no variable: its square is reduced.
        let first = Scalar::from_polynomial(first.clone())?;
        if first.is_constant() && Signs::new().is_zero(&first)? {
            return self.split(system, rest, nonzero, current);
        }
        let mut points = Vec::new();
        for factor in self.open_factors(first.formula()?.numerator(), &nonzero)? {
            let system = system.iter().chain([&factor]).unique().cloned().collect();
            points.extend(self.split(system, rest, nonzero.clone(), current)?);
            nonzero.push(factor);
        }
        Ok(points)
    }

    /// Lowers the degrees in the current unknown until one equation has it, and then goes on to another.
    fn eliminate(
        &mut self,
        mut system: Vec<Equation>,
        mut nonzero: Vec<Equation>,
        current: Option<&Identifier>,
    ) -> Result<Vec<Substitution>> {
        let degree = |p: &Equation, x: &Identifier| p.degree_in(&Atom::Symbol(x.clone()));
        let current = current.filter(|x| system.iter().any(|p| degree(p, x) > 0));
        let unknowns = self.unknowns.iter().filter(|x| current.is_none_or(|current| current == *x));
        let choices = unknowns.cartesian_product(0..system.len()).filter(|&(x, i)| degree(&system[i], x) > 0);
        let Some((x, place)) = choices.min_by_key(|&(x, i)| (degree(&system[i], x), system[i].terms().len())) else {
            return Ok(vec![Substitution::new()]);
        };
        let (pivot, symbol) = (system.remove(place), Atom::Symbol(x.clone()));
        let power = Polynomial::variable_power(symbol.clone(), degree(&pivot, x));
        let leading = pivot.coefficient_in(&symbol, degree(&pivot, x));

        // Where the leading coefficient vanishes, the pivot has a lower degree.
        let mut points = Vec::new();
        for factor in self.open_factors(&leading, &nonzero)? {
            let lower = [factor.clone(), pivot.minus(&leading.times(&power)?)];
            points.extend(self.split(system.clone(), &lower, nonzero.clone(), Some(x))?);
            nonzero.push(factor);
        }

        // Elsewhere it reduces another equation, or gives the unknown once the others are known.
        if let Some(other) = system.iter().position(|p| degree(p, x) > 0) {
            let remainder = pseudo_remainder(system.remove(other), &pivot, &symbol)?;
            system.push(pivot);
            points.extend(self.split(system, &[remainder], nonzero, Some(x))?);
        } else {
            for point in self.eliminate(system, nonzero, None)? {
                points.extend(self.extended(&point, &pivot, x)?);
            }
        }
        Ok(points)
    }

    fn extended(&mut self, point: &Substitution, pivot: &Equation, x: &Identifier) -> Result<Vec<Substitution>> {
        let general = ScalarPolynomial::of(pivot, x)?;
        let coefficients = match general.coefficients().iter().map(|c| c.substitute(point)).collect() {
            Err(Error::Undefined(_)) => return Ok(Vec::new()),
            coefficients => coefficients?,
        };
        let p = ScalarPolynomial::new(coefficients);
        let leading = p.coefficient(general.degree());
        if leading.is_constant() && Signs::new().is_zero(&leading)? {
            return Ok(Vec::new());
        }
        let Some(roots) = root_formulas(&p, x)? else {
            self.unsolved.get_or_insert(cannot_solve(&Scalar::from_polynomial(pivot.clone())?));
            return Ok(Vec::new());
        };
        Ok(roots.into_iter().map(|root| point.clone().into_iter().chain([(x.clone(), root)]).inserted()).collect())
    }
}

pub fn cannot_solve(zero: &Scalar) -> String {
    format!("cannot solve {} == 0", zero.abridged())
}

fn pseudo_remainder(mut p: Equation, divisor: &Equation, x: &Atom) -> Result<Equation> {
    let degree = divisor.degree_in(x);
    let leading = divisor.coefficient_in(x, degree);
    while let Some(shift) = p.degree_in(x).checked_sub(degree) {
        GAME_ELIMINATION.admit(p.words())?;
        let top = p.coefficient_in(x, degree + shift).times(&Polynomial::variable_power(x.clone(), shift))?;
        p = p.times(&leading)?.minus(&divisor.times(&top)?);
    }
    Ok(p)
}

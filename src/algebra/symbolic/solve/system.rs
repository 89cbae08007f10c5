//! Systems whose equations are polynomials in the unknowns, in roots of formulas in them, and in algebraic numbers.
//!
//! Each root and each algebraic number becomes one more unknown with its own equation, and one more unknown u with
//! u·denominator = 1 keeps the solutions off the poles. Solutions at which an atom has the wrong one of its values are
//! then dropped.

use crate::exact::Result;
use crate::exact::algebraic::{Algebraic, Domain};
use crate::exact::groebner::points;
use crate::exact::polynomial::Polynomial;
use crate::symbolic::{Atom, Scalar, Substitution};
use check::term::Identifier;
use itertools::Itertools;

pub(super) enum Solutions {
    Finite(Vec<Substitution>),
    /// There are infinitely many complex ones.
    Infinite,
    /// The equations have parameters, or are not algebraic.
    OutOfReach,
}

/// The atoms, the unknowns first, and the equations that they satisfy.
struct System {
    atoms: Vec<Atom>,
    equations: Vec<Polynomial<Atom>>,
    divisors: Vec<Polynomial<Atom>>,
}

impl System {
    /// Returns whether all its atoms are within reach.
    fn add(&mut self, zero: &crate::symbolic::Formula, domain: Domain) -> Result<bool> {
        self.equations.push(zero.numerator().clone());
        self.divisors.extend((!zero.denominator().is_constant()).then(|| zero.denominator().clone()));
        for atom in zero.variables() {
            if self.atoms.contains(atom) {
                continue;
            }
            self.atoms.push(atom.clone());
            if atom.is_algebraic() && (domain == Domain::Complex || !atom.is_complex()) {
                self.equations.push(Polynomial::from_univariate(
                    atom.clone(),
                    &atom.algebraic_value()?.minimal_polynomial().into(),
                ));
                continue;
            }
            let Some((radicand, index)) = atom.as_root().filter(|_| domain == Domain::Real) else { return Ok(false) };
            let power = crate::symbolic::Formula::from(Polynomial::variable_power(atom.clone(), index));
            if !self.add(&power.plus(&radicand.formula()?.negative())?, domain)? {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

pub(super) fn solve(zeros: &[Scalar], unknowns: &[Identifier], domain: Domain) -> Result<Solutions> {
    let atoms = unknowns.iter().cloned().map(Atom::Symbol).collect();
    let mut system = System { atoms, equations: Vec::new(), divisors: Vec::new() };
    for zero in zeros {
        if !system.add(&*zero.formula()?, domain)? {
            return Ok(Solutions::OutOfReach);
        }
    }
    let System { mut atoms, mut equations, divisors } = system;
    let wanted = |atom: &Atom| atom.is_algebraic().then(|| atom.algebraic_value()).transpose();
    let wanted: Vec<_> = atoms.iter().map(wanted).try_collect()?;
    if !divisors.is_empty() {
        let inverse = Atom::Symbol(Identifier::fresh("u", |name| unknowns.contains(name)));
        let product = divisors
            .iter()
            .unique()
            .try_fold(Polynomial::variable(inverse.clone()), |product, divisor| product.times(divisor))?;
        equations.push(product.minus(&Polynomial::constant(1)));
        atoms.push(inverse);
    }
    let terms = |equation: &Polynomial<Atom>| {
        let places = atoms.iter().map(|atom| equation.variables().binary_search(atom).ok()).collect_vec();
        let spread = |exponents: &[u32]| places.iter().map(|place| place.map_or(0, |place| exponents[place])).collect();
        equation.terms().iter().map(|term| (spread(&term.exponents), term.coefficient.clone())).collect()
    };
    let Some(points) = points(atoms.len(), &equations.iter().map(terms).collect_vec(), domain)? else {
        return Ok(Solutions::Infinite);
    };
    let fits = |value: &Algebraic, wanted: &Option<Algebraic>| match wanted {
        Some(wanted) => Ok(value == wanted),
        None => Ok(Scalar::from_algebraic(value)?.sign()?.is_ge()),
    };
    let mut solutions = Vec::new();
    for point in points {
        let mut others = point.iter().zip(&wanted).skip(unknowns.len());
        if others.try_fold(true, |so_far, (value, wanted)| -> Result<bool> { Ok(so_far && fits(value, wanted)?) })? {
            let values =
                unknowns.iter().zip(&point).map(|(name, value)| Ok((name.clone(), Scalar::from_algebraic(value)?)));
            solutions.push(values.collect::<Result<_>>()?);
        }
    }
    Ok(Solutions::Finite(solutions))
}

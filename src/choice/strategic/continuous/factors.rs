//! Splitting a formula's polynomials into simpler ones, and taking roots out of them.

use algebra::exact::Result;
use algebra::exact::limits::GAME_DEGREE;
use algebra::exact::polynomial::Polynomial;
use algebra::symbolic::{Atom, Scalar};
use check::ordered::Inserted;
use check::term::Identifier;
use std::collections::BTreeMap;

/// Primitive irreducible factors with their multiplicities.
pub type Factors = BTreeMap<Polynomial<Atom>, u32>;

/// A nonzero polynomial is its signed content times these.
pub fn factors(polynomial: &Polynomial<Atom>) -> Result<Factors> {
    GAME_DEGREE.admit(polynomial.variables().iter().map(|atom| polynomial.degree_in(atom)).max().unwrap_or(0))?;
    Ok(polynomial.factors()?.into_iter().map(|(factor, count)| (factor, count as u32)).inserted())
}

/// u + v·tᵏ, where t is a root that stands in neither u nor v.
pub struct Surd {
    pub u: Scalar,
    pub v: Scalar,
    pub radicand: Scalar,
    index: u32,
    power: u32,
}

impl Surd {
    /// With the outermost of the roots that pass the test, if the polynomial has just one power of it.
    pub fn of(p: &Polynomial<Atom>, is_wanted: impl Fn(&Atom) -> bool) -> Result<Option<Self>> {
        let roots =
            p.variables().iter().filter(|atom| is_wanted(atom)).filter_map(|atom| Some((atom, atom.as_root()?)));
        let Some((atom, (radicand, index))) = roots.max_by_key(|(_, (radicand, _))| radicand.size()) else {
            return Ok(None);
        };
        let power = p.degree_in(atom);
        if p.coefficients_in(atom).into_keys().any(|other| other != 0 && other != power) {
            return Ok(None);
        }
        let part = |power| Scalar::from_polynomial(p.coefficient_in(atom, power));
        Ok(Some(Self { u: part(0)?, v: part(power)?, radicand: radicand.clone(), index, power }))
    }

    /// uⁿ − (−v·tᵏ)ⁿ, where tⁿ is the radicand. It is zero where the surd is. If u and v differ in sign,
    /// it has the sign of uⁿ where u outweighs the rest.
    pub fn norm(&self) -> Result<Scalar> {
        let raised = |x: &Scalar, exponent: u32| x.integer_power(&exponent.into());
        let rest = raised(&self.v.negative(), self.index)?.times(&raised(&self.radicand, self.power)?)?;
        raised(&self.u, self.index)?.minus(&rest)
    }

    pub fn has_even_index(&self) -> bool {
        self.index.is_multiple_of(2)
    }
}

pub fn mentions_any(atom: &Atom, names: &[Identifier]) -> bool {
    names.iter().any(|name| atom.mentions(name))
}

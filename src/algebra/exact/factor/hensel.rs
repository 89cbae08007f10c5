//! Hensel's lifting of a factorisation modulo p to one modulo p², p⁴, ..., down a tree of pairs of factors.
//!
//! If f = g·h + e and s·g + t·h = 1 modulo m, where m divides e, then f = (g + t·e mod g)·(h + s·e mod h) modulo m².

use crate::exact::dense::Dense;
use crate::exact::modular::PrimeField;
use crate::exact::ring::{Integers, Residues};
use crate::exact::traits::*;
use crate::exact::{Integer, Result, parallel};

type Lifted = Dense<Residues>;

/// Monic coprime factors of a polynomial, modulo a power of a prime.
pub(super) struct Tree {
    product: Lifted,
    /// The two factors, each with its inverse modulo the other.
    halves: Option<Box<[(Tree, Lifted); 2]>>,
}

fn reduced(polynomial: &Lifted, ring: &Residues) -> Lifted {
    polynomial.mapped(ring.clone(), |c| ring.reduce(c))
}

impl Tree {
    /// There must be at least one factor.
    pub fn of(factors: &[Dense<PrimeField>]) -> Result<Self> {
        Ok(Self::with_product(factors)?.0)
    }

    fn with_product(factors: &[Dense<PrimeField>]) -> Result<(Self, Dense<PrimeField>)> {
        let lifted = |p: &Dense<PrimeField>| p.mapped(Residues::new(p.ring().prime.into()), |&c| c.into());
        if let [only] = factors {
            return Ok((Self { product: lifted(only), halves: None }, only.clone()));
        }
        let (left, right) = factors.split_at(factors.len() / 2);
        let ((left, g), (right, h)) = (Self::with_product(left)?, Self::with_product(right)?);
        let inverse = |a: &Dense<_>, m| a.inverse_modulo(m).map(|s| lifted(&s.expect("the factors are coprime")));
        let (halves, product) = ([(left, inverse(&g, &h)?), (right, inverse(&h, &g)?)], g.times(&h)?);
        Ok((Self { product: lifted(&product), halves: Some(Box::new(halves)) }, product))
    }

    pub fn ring(&self) -> &Residues {
        self.product.ring()
    }

    /// The factors, in their first order.
    pub fn leaves(&self) -> Vec<&Lifted> {
        match &self.halves {
            None => vec![&self.product],
            Some(halves) => halves.iter().flat_map(|(half, _)| half.leaves()).collect(),
        }
    }

    /// Squares the modulus. The factors must be those of this polynomial, up to its leading coefficient.
    pub fn square_modulus(&mut self, polynomial: &Dense<Integers>) -> Result<()> {
        let ring = Residues::new(self.ring().modulus().square());
        self.lift(polynomial.mapped(ring.clone(), |c| ring.reduce(c)).monic()?)
    }

    fn lift(&mut self, product: Lifted) -> Result<()> {
        let (low, high) = (self.ring().clone(), product.ring().clone());
        self.product = product;
        let Some([(left, s), (right, t)]) = self.halves.as_deref_mut() else { return Ok(()) };
        // Each correction is the old modulus times something that is needed only modulo that.
        let excess = |e: Lifted| e.mapped(low.clone(), |c: &Integer| c.div_exact(low.modulus()));
        let corrected = |known: &Lifted, error: &Lifted, inverse: &Lifted, modulus: &Lifted| {
            let step = error.remainder(modulus)?.times(inverse)?.remainder(modulus)?;
            reduced(known, &high).plus(&step.mapped(high.clone(), |c| c * low.modulus()))
        };
        let (old_g, old_h) = (&left.product, &right.product);
        let error = excess(self.product.minus(&reduced(old_g, &high).times(&reduced(old_h, &high))?)?);
        let (g, h) = parallel::join(|| corrected(old_g, &error, t, old_g), || corrected(old_h, &error, s, old_h));
        let (g, h) = (g?, h?);
        let nearly_one = reduced(s, &high).times(&g)?.plus(&reduced(t, &high).times(&h)?)?;
        let error = excess(g.monomial(0).minus(&nearly_one)?);
        let (new_s, new_t) = parallel::join(|| corrected(s, &error, s, old_h), || corrected(t, &error, t, old_g));
        (*s, *t) = (new_s?, new_t?);
        let (first, second) = parallel::join(|| left.lift(g), || right.lift(h));
        first.and(second)
    }
}

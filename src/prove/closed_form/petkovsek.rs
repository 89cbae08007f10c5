//! The hypergeometric solutions of Σ pᵢ(n)·a(n + i) = 0, 0 ≤ i ≤ r, by Petkovšek's algorithm.
//!
//! The ratio a(n + 1)/a(n) of a solution is z·A(n)/B(n)·C(n + 1)/C(n), where A divides p₀(n), B divides
//! pᵣ(n − r + 1), and A(n) is coprime to every B(n + h) with h ≥ 0. For each such pair the leading terms leave
//! finitely many z, and C is a polynomial solution of another recurrence.

use algebra::exact::integer::binomial;
use algebra::exact::limits::{DIVISOR_PAIRS, SOLUTION_DEGREE};
use algebra::exact::matrix::Matrix;
use algebra::exact::{Integer, Rational, Result, budget, univariate};
use algebra::symbolic::dense::ScalarPolynomial;
use algebra::symbolic::splitting::Splitting;
use algebra::symbolic::{Scalar, Scalars};
use check::term::Identifier;
use itertools::Itertools;
use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

/// The polynomial times a term whose ratio is constant·Π above/Π below. The factors are monic.
pub struct Solution {
    pub constant: Scalar,
    pub above: Vec<ScalarPolynomial>,
    pub below: Vec<ScalarPolynomial>,
    pub polynomial: ScalarPolynomial,
}

pub struct Solutions {
    /// They may depend on each other.
    pub all: Vec<Solution>,
    /// Why they may not span all the hypergeometric solutions over the complex numbers.
    pub gap: Option<String>,
}

pub fn product(factors: &[ScalarPolynomial]) -> Result<ScalarPolynomial> {
    ScalarPolynomial::one().times_all(factors)
}

/// The monic divisors, each as a list of irreducible factors.
fn divisors(polynomial: &ScalarPolynomial) -> Result<Vec<Vec<ScalarPolynomial>>> {
    let mut divisors: Vec<Vec<ScalarPolynomial>> = vec![Vec::new()];
    for (factor, multiplicity) in &polynomial.factors()? {
        DIVISOR_PAIRS.admit(divisors.len() * (multiplicity + 1))?;
        let choices = (0..=*multiplicity).cartesian_product(&divisors);
        divisors = choices.map(|(power, known)| [known.clone(), vec![factor.clone(); power]].concat()).collect();
    }
    Ok(divisors)
}

/// The h with a(n) = b(n + h), for two monic polynomials.
pub fn distance(a: &ScalarPolynomial, b: &ScalarPolynomial) -> Result<Option<Integer>> {
    let second = a.degree() - 1;
    let gap = a.coefficient(second).minus(&b.coefficient(second))?.over(&a.degree().into())?;
    Ok(gap.integer().filter(|_| b.shifted(&gap).is_ok_and(|moved| moved == *a)))
}

/// Whether some factor above is one below, moved forward, so that they belong to C.
fn telescopes(above: &[ScalarPolynomial], below: &[ScalarPolynomial]) -> Result<bool> {
    let mut pairs = above.iter().cartesian_product(below);
    pairs.try_fold(false, |so_far, (a, b)| Ok(so_far || distance(a, b)?.is_some_and(|gap| gap >= 0)))
}

/// The highest degree that a polynomial solution can have, if there can be one.
///
/// Written in differences as Σ qⱼ·Δʲ, the operator takes n^d to a polynomial of degree at most d + max(deg qⱼ − j).
/// The coefficient there is the indicial polynomial in d, and must vanish.
fn degree_bound(operator: &[ScalarPolynomial]) -> Result<Option<Integer>> {
    // Δʲ takes n^d to d(d − 1)⋯(d − j + 1)·n^(d − j) and lower terms.
    let mut falling_factorial = ScalarPolynomial::one();
    let mut leading_terms = Vec::new();
    for j in 0..operator.len() {
        // The shift is 1 + Δ, so qⱼ = Σ binomial(i, j)·pᵢ.
        let mut q = ScalarPolynomial::zero();
        for (i, p) in operator.iter().enumerate().skip(j) {
            q = q.plus(&p.scaled(&binomial(&Rational::from(i), &j.into())?.into())?)?;
        }
        if !q.is_zero() {
            let excess = q.degree() as i64 - j as i64;
            leading_terms.push((excess, falling_factorial.scaled(&q.leading())?));
        }
        falling_factorial = falling_factorial.times(&ScalarPolynomial::linear(Scalar::from(j).negative()))?;
    }
    let highest = leading_terms.into_iter().max_set_by_key(|(excess, _)| *excess);
    let indicial = highest.iter().try_fold(ScalarPolynomial::zero(), |sum, (_, term)| sum.plus(term))?;
    Ok(integer_roots(&indicial)?.into_iter().max().filter(|degree| *degree >= 0))
}

/// A basis, by undetermined coefficients.
fn polynomial_solutions(operator: &[ScalarPolynomial]) -> Result<Vec<ScalarPolynomial>> {
    let Some(degree) = degree_bound(operator)? else { return Ok(Vec::new()) };
    // The image of n^d is the sum of the terms pᵢ(n)·(n + i)^d.
    let mut terms = operator.to_vec();
    let mut images = Vec::new();
    for _ in 0..=SOLUTION_DEGREE.admit(&degree)? {
        images.push(terms.iter().try_fold(ScalarPolynomial::zero(), |sum, term| sum.plus(term))?);
        terms =
            terms.iter().enumerate().map(|(i, term)| term.times(&ScalarPolynomial::linear(i.into()))).try_collect()?;
    }
    // A solution is a combination of the powers whose images cancel.
    let powers = 0..=images.iter().map(ScalarPolynomial::degree).max().unwrap_or(0);
    let rows = powers.map(|power| images.iter().map(|image| image.coefficient(power)).collect()).collect();
    Ok(Matrix::new(Scalars, rows)?.kernel()?.into_iter().map(|vector| ScalarPolynomial::new(vector.entries)).collect())
}

/// The integers at which a nonzero polynomial vanishes whatever its atoms are. They are among those of the
/// rational polynomial that goes with any one monomial in the atoms.
pub fn integer_roots(polynomial: &ScalarPolynomial) -> Result<Vec<Integer>> {
    let x = polynomial.unused_symbol("x");
    let mut part = polynomial.in_symbol(&x)?.formula()?.numerator().clone();
    while let Some(atom) = part.variables().iter().find(|atom| !atom.mentions(&x)).cloned() {
        part = part.coefficient_in(&atom, part.degree_in(&atom));
    }
    let mut roots = Vec::new();
    for root in univariate::rational_roots(&part.to_univariate())?.into_iter().map(Scalar::from) {
        if polynomial.at(&root)?.is_zero() {
            roots.extend(root.integer());
        }
    }
    Ok(roots)
}

/// Whether the factors q(n + 1) of p₀ and q(n) of pᵣ are only apparent. If the operator and its shift are
/// proportional modulo q(n + 1), a combination of them divides by it. That leaves a multiple of the operator
/// without the factor at either end, so that neither A nor B has a part of it.
fn is_apparent(operator: &[ScalarPolynomial], first: &ScalarPolynomial, last: &ScalarPolynomial) -> Result<bool> {
    let order = operator.len() - 1;
    let (leading, next) = (&operator[order], operator[order - 1].shifted(&Scalar::Small(1))?);
    let (Some(q), Some(units)) = (first.rational(), leading.times(&next)?.rational()) else { return Ok(false) };
    if *first != last.shifted(&order.into())? || q.gcd(&units)?.degree() > 0 {
        return Ok(false);
    }
    // They are proportional if q divides each of their minors with the last column.
    for (p, following) in operator.iter().tuple_windows() {
        let minor = p.shifted(&Scalar::Small(1))?.times(leading)?.minus(&next.times(following)?)?;
        let [_, remainder] = minor.divided(first)?;
        if !remainder.is_zero() {
            return Ok(false);
        }
    }
    Ok(true)
}

/// The polynomial whose roots are the possible z, where deg A − deg B is the slope. A solution then grows like
/// zⁿ·n!^slope, and the terms of the recurrence that grow fastest must cancel.
pub fn characteristic_polynomial(operator: &[ScalarPolynomial], slope: i64) -> ScalarPolynomial {
    let growth = |i: usize| (!operator[i].is_zero()).then(|| operator[i].degree() as i64 + slope * i as i64);
    let fastest = (0..operator.len()).map(growth).max().flatten();
    let leading = |i: usize| if growth(i) == fastest { operator[i].leading() } else { Scalar::ZERO };
    // The root 0 gives no solution.
    ScalarPolynomial::new((0..operator.len()).map(leading).skip_while(Scalar::is_zero).collect())
}

/// The rational and real quadratic roots. If there are others, `gap` is made to say so.
fn usable_roots(characteristic: &ScalarPolynomial, gap: &mut Option<String>) -> Result<Vec<Scalar>> {
    let splitting = Splitting::real(characteristic)?;
    if splitting.rest.degree() > 0 || splitting.factors.iter().any(|(factor, _)| factor.degree() > 1) {
        let written = characteristic.monic()?.in_symbol(&characteristic.unused_symbol("z"))?.abridged();
        *gap = Some(format!("not all roots of {written} are rational or real quadratic numbers"));
    }
    Ok(splitting.roots().collect())
}

/// The operator for a(n)/t(n), where t has the ratio A/B, with the denominators cleared. Its coefficients are
/// pᵢ(n)·A(n)⋯A(n + i − 1)·B(n + i)⋯B(n + r − 1).
fn for_cofactor(
    operator: &[ScalarPolynomial],
    a: &ScalarPolynomial,
    b: &ScalarPolynomial,
) -> Result<Vec<ScalarPolynomial>> {
    let mut cleared = operator.to_vec();
    for j in 0..operator.len() - 1 {
        let (a, b) = (a.shifted(&j.into())?, b.shifted(&j.into())?);
        for (i, p) in cleared.iter_mut().enumerate() {
            *p = p.times(if j < i { &a } else { &b })?;
        }
    }
    Ok(cleared)
}

/// The operator for a(n)/zⁿ.
fn twisted(operator: &[ScalarPolynomial], z: &Scalar) -> Result<Vec<ScalarPolynomial>> {
    operator.iter().enumerate().map(|(i, p)| p.scaled(&z.integer_power(&i.into())?)).collect()
}

/// The first and the last coefficient must not be zero.
pub fn solve(operator: &[ScalarPolynomial], n: &Identifier) -> Result<Solutions> {
    let order = operator.len() - 1;
    let mut found = Solutions { all: Vec::new(), gap: None };
    if order == 0 {
        return Ok(found);
    }
    // A and B are made of the factors at the two ends. Over the complex numbers, one that is not linear has further parts.
    let ends = [operator[0].clone(), operator[order].shifted(&Scalar::Small(1 - order as i64))?];
    let (first, last) = (Splitting::linear(&ends[0])?, Splitting::linear(&ends[1])?);
    if let Some(rest) = [&first.rest, &last.rest].into_iter().find(|rest| rest.degree() > 0)
        && order > 1
        && !is_apparent(operator, &first.rest, &last.rest)?
    {
        let factor = rest.at(&Scalar::symbol(n.clone()))?.abridged();
        found.gap = Some(format!("the factor {factor} of its recurrence has irrational roots"));
    }
    let (tops, bottoms) = (divisors(&ends[0])?, divisors(&ends[1])?);
    DIVISOR_PAIRS.admit(tops.len() * bottoms.len())?;
    let degree = |factors: &[ScalarPolynomial]| factors.iter().map(ScalarPolynomial::degree).sum::<usize>() as i64;
    let mut constants_by_slope = BTreeMap::new();
    for (above, below) in tops.iter().cartesian_product(&bottoms) {
        budget::poll()?;
        if telescopes(above, below)? {
            continue;
        }
        // A and B are monic, so z depends only on their degrees.
        let slope = degree(above) - degree(below);
        if let Entry::Vacant(entry) = constants_by_slope.entry(slope) {
            entry.insert(usable_roots(&characteristic_polynomial(operator, slope), &mut found.gap)?);
        }
        let constants = &constants_by_slope[&slope];
        if constants.is_empty() {
            continue;
        }
        // With z, A and B fixed, only the polynomial C is unknown.
        let cleared = for_cofactor(operator, &product(above)?, &product(below)?)?;
        for z in constants {
            for polynomial in polynomial_solutions(&twisted(&cleared, z)?)? {
                found.all.push(Solution {
                    constant: z.clone(),
                    above: above.clone(),
                    below: below.clone(),
                    polynomial,
                });
            }
        }
    }
    Ok(found)
}

#[cfg(test)]
mod tests {
    use super::*;
    use algebra::exact::random::Random;

    #[test]
    fn both_planted_terms_are_found() -> Result<()> {
        let (mut random, n) = (Random::new(1), Identifier::fixed("n"));
        let x = Scalar::symbol(n.clone());
        let next = |f: &Scalar| f.at(&n, x.plus(&Scalar::ONE)?);
        for _ in 0..8 {
            let mut ratio = |z: i64| {
                let mut line = || x.plus(&Scalar::fraction(1 + random.up_to(5) as i64, 2));
                line()?.over(&line()?)?.times(&Scalar::Small(z))
            };
            // The Casoratian of a(n) and the two terms.
            let (r, s) = (ratio(2)?, ratio(-3)?);
            let (rr, ss) = (r.times(&next(&r)?)?, s.times(&next(&s)?)?);
            let minors = [r.times(&ss)?.minus(&s.times(&rr)?)?, rr.minus(&ss)?, s.minus(&r)?];
            let common = Scalar::product(
                [&rr, &ss, &r, &s].map(|f| Scalar::from_polynomial(f.formula()?.denominator().clone())),
            )?;
            let operator: Vec<_> = minors
                .iter()
                .map(|c| Ok::<_, algebra::exact::Error>(ScalarPolynomial::polynomial(&c.times(&common)?, &n)?.unwrap()))
                .try_collect()?;
            let mut ratios = Vec::new();
            for Solution { constant, above, below, polynomial } in solve(&operator, &n)?.all {
                let top = product(&above)?.times(&polynomial.shifted(&Scalar::Small(1))?)?.scaled(&constant)?;
                ratios.push(top.at(&x)?.over(&product(&below)?.times(&polynomial)?.at(&x)?)?);
            }
            assert_eq!(ratios.into_iter().sorted().dedup().collect_vec(), [r, s].into_iter().sorted().collect_vec());
        }
        Ok(())
    }
}

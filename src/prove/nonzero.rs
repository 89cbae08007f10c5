//! Showing that a polynomial has no zero at the non-negative integer points that meet some hypotheses.
//!
//! It is split into factors, and each needs one of the reasons that [`NonzeroFactor`] lists. The
//! question is undecidable in general, so some true cases are missed.

use super::identity::is_rational_function;
use algebra::exact::polynomial::{Monomial, Polynomial};
use algebra::exact::traits::*;
use algebra::exact::{Error, Integer, Rational, Result, budget, integer, univariate};
use algebra::symbolic::evaluate::Evaluator;
use algebra::symbolic::{Atom, Scalar};
use check::certificate::statement::{NonNegative, NonzeroDivisor, NonzeroFactor, Summand};
use check::ordered::singleton;
use check::term::{Count, Decimal, Identifier, Relation, Term, Theorem};
use itertools::Itertools;

/// A modulus is tried while it leaves at most so many points to test.
const MOST_RESIDUE_POINTS: usize = 20_000;
const LARGEST_MODULUS: usize = 200;

/// Orders in which the inequalities are used to replace variables.
const MOST_ORDERS: usize = 120;

pub(super) struct Hypotheses<'a> {
    theorem: &'a Theorem,
    /// The differences of the sides of the hypotheses `!=`, by index.
    unequal: Vec<(Count, Polynomial<Atom>)>,
    /// What each inequality says to be non-negative, by index.
    slacks: Vec<(Count, Polynomial<NonNegative>)>,
    /// Polynomials that may well be factors.
    hints: Vec<Polynomial<Atom>>,
}

fn name(atom: &Atom) -> &Identifier {
    let Atom::Symbol(name) = atom else { unreachable!("only rational functions of symbols come here") };
    name
}

fn in_quantities(polynomial: &Polynomial<Atom>) -> Polynomial<NonNegative> {
    let variables = polynomial.variables().iter().map(|atom| NonNegative::Variable(name(atom).clone()));
    Polynomial::from_terms(variables.collect(), polynomial.terms().iter().cloned())
}

impl<'a> Hypotheses<'a> {
    pub fn new<'b>(theorem: &'a Theorem, hints: impl Iterator<Item = &'b Scalar>) -> Result<Self> {
        let hints = hints.filter_map(Scalar::as_formula).map(|hint| hint.numerator().primitive()).unique().collect();
        let mut this = Self { theorem, unequal: Vec::new(), slacks: Vec::new(), hints };
        for (index, hypothesis) in theorem.hypotheses().into_iter().enumerate() {
            let (Term::Compare(left, relation, right), true) = (hypothesis, hypothesis.is_total()) else { continue };
            let mut evaluator = Evaluator::new(theorem);
            let difference =
                evaluator.number(left, &mut Vec::new())?.minus(&evaluator.number(right, &mut Vec::new())?)?;
            let Some(formula) = difference.as_formula().filter(|_| is_rational_function(&difference)) else { continue };
            let difference = formula.numerator().scaled(&formula.numerator().content().reciprocal());
            this.hints.push(difference.primitive());
            let one = Polynomial::constant(1);
            let slack = match relation {
                Relation::Unequal => {
                    this.unequal.push((Count(index), difference));
                    continue;
                }
                Relation::AtLeast | Relation::Equal => difference,
                Relation::AtMost => difference.negative(),
                Relation::Greater => difference.minus(&one),
                Relation::Less => difference.negative().minus(&one),
            };
            this.slacks.push((Count(index), in_quantities(&slack)));
        }
        Ok(this)
    }

    /// The divisor must be a rational function of symbols.
    pub fn show_nonzero(&self, divisor: &Scalar) -> Result<Option<NonzeroDivisor>> {
        let formula = divisor.formula()?;
        let (mut product, mut factors) = (Polynomial::constant(1), Vec::new());
        let mut pending = vec![formula.numerator().primitive()];
        while let Some(part) = pending.pop() {
            budget::poll()?;
            if part.is_constant() {
                continue;
            }
            if let Some((factor, multiple)) = self.reason(&part)? {
                product = product.times(&multiple)?;
                factors.push(factor);
            } else if let Some(factor) = self.proper_factor(&part)? {
                pending.extend([part.over_factor(&factor)?.primitive(), factor]);
            } else {
                return Ok(None);
            }
        }
        let cofactor = Scalar::from_polynomial(product)?.over(divisor)?.to_term();
        Ok(Some(NonzeroDivisor { cofactor, factors }))
    }

    fn proper_factor(&self, part: &Polynomial<Atom>) -> Result<Option<Polynomial<Atom>>> {
        let mut candidates = self.hints.clone();
        for atom in part.variables() {
            candidates.extend([part.derivative(atom), part.content_in(atom)?]);
        }
        if let [atom] = part.variables() {
            let roots = univariate::rational_roots(&part.to_univariate())?;
            candidates.extend(
                roots
                    .iter()
                    .map(|root| Polynomial::from_univariate(atom.clone(), &univariate::Univariate::with_root(root))),
            );
        }
        for candidate in candidates {
            let common = part.gcd(&candidate)?;
            if !common.is_constant() && common != *part {
                return Ok(Some(common));
            }
        }
        Ok(None)
    }

    /// A reason for a primitive polynomial, and the multiple of it that the reason is about.
    fn reason(&self, part: &Polynomial<Atom>) -> Result<Option<(NonzeroFactor, Polynomial<Atom>)>> {
        for (index, difference) in &self.unequal {
            if difference.divide_exactly(part)?.is_some() {
                return Ok(Some((NonzeroFactor::Hypothesis(*index), difference.clone())));
            }
        }
        if let Some((summands, scale)) = self.as_positive_sum(part)? {
            return Ok(Some((NonzeroFactor::Positive(summands), part.scaled(&scale))));
        }
        let reason = match self.excluded_root(part)? {
            None => congruence(part)?,
            excluded => excluded,
        };
        Ok(reason.map(|reason| (reason, part.clone())))
    }

    /// Solves each linear inequality for one of its variables and puts that in, until all
    /// coefficients have one sign. Returns the sum and the multiple of the polynomial that it is.
    fn as_positive_sum(&self, part: &Polynomial<Atom>) -> Result<Option<(Vec<Summand>, Rational)>> {
        let orders = (0..=self.slacks.len()).flat_map(|count| self.slacks.iter().permutations(count));
        let greedy = [self.slacks.iter().collect_vec(), self.slacks.iter().rev().collect_vec()];
        for (order, sign) in orders.take(MOST_ORDERS).chain(greedy).cartesian_product([1, -1]) {
            let mut rewritten = in_quantities(part);
            let mut slacks = order.into_iter().rev().cloned().collect_vec();
            while let Some((index, slack)) = slacks.pop() {
                let is_solvable = |v: &&NonNegative| {
                    let coefficient = slack.coefficient_in(v, 1);
                    matches!(v, NonNegative::Variable(_))
                        && slack.degree_in(v) == 1
                        && coefficient.is_constant()
                        && coefficient.constant_term() * Rational::from(sign) > 0
                };
                let Some(variable) = slack.variables().iter().find(is_solvable) else { continue };
                let value = Polynomial::variable(NonNegative::Slack(index)).minus(&slack.coefficient_in(variable, 0));
                let value = value.scaled(&slack.coefficient_in(variable, 1).constant_term().reciprocal());
                for polynomial in slacks.iter_mut().map(|(_, slack)| slack).chain([&mut rewritten]) {
                    *polynomial = polynomial.substitute(variable, &value)?;
                }
            }
            let scale = rewritten.signed_content().reciprocal();
            let positive = rewritten.scaled(&scale);
            if positive.constant_term() > 0 && positive.terms().iter().all(|term| term.coefficient > 0) {
                let summand = |term: &Monomial| {
                    let powers = positive.variables().iter().zip(&term.exponents).filter(|(_, e)| **e > 0);
                    let powers = powers.map(|(quantity, &e)| (quantity.clone(), Count(e as usize))).collect();
                    Summand { coefficient: Decimal::of(&term.coefficient), powers }
                };
                return Ok(Some((positive.terms().iter().map(summand).collect(), scale)));
            }
        }
        Ok(None)
    }

    fn excluded_root(&self, part: &Polynomial<Atom>) -> Result<Option<NonzeroFactor>> {
        let [atom] = part.variables() else { return Ok(None) };
        if part.degree_in(atom) != 1 || part.leading_coefficient() != 1 {
            return Ok(None);
        }
        let (variable, value) = (name(atom).clone(), -part.constant_term());
        let mut evaluator = Evaluator::new(self.theorem);
        evaluator.move_to(singleton((variable.clone(), (&value).into())));
        for hypothesis in self.theorem.hypotheses() {
            match evaluator.truth(hypothesis, &mut Vec::new()) {
                Ok(false) if hypothesis.free_symbols().iter().all(|name| *name == variable) => {
                    return Ok(Some(NonzeroFactor::Excluded { variable, value: Decimal::of(value) }));
                }
                Err(stop @ Error::Stopped(_)) => return Err(stop),
                _ => {}
            }
        }
        Ok(None)
    }
}

fn congruence(part: &Polynomial<Atom>) -> Result<Option<NonzeroFactor>> {
    let dimension = part.variables().len();
    let is_affordable = |modulus: &usize| {
        modulus.saturating_pow(dimension as u32).saturating_mul(part.terms().len()) <= MOST_RESIDUE_POINTS
    };
    for modulus in (2..=LARGEST_MODULUS).take_while(is_affordable) {
        budget::poll()?;
        let residue = |c: &Rational| {
            usize::try_from(&integer::numerator(c).mod_op(Integer::from(modulus))).expect("a residue is small")
        };
        let residues = part.terms().iter().map(|term| residue(&term.coefficient)).collect_vec();
        let is_root = |point: Vec<usize>| {
            let power = |(&x, &e): (&usize, &u32)| {
                malachite::base::num::arithmetic::traits::ModPow::mod_pow(x, e.into(), modulus)
            };
            let value = |(term, &c): (&Monomial, &usize)| {
                point.iter().zip(&term.exponents).map(power).fold(c, |a, b| a * b % modulus)
            };
            part.terms().iter().zip(&residues).map(value).sum::<usize>() % modulus == 0
        };
        if !std::iter::repeat_n(0..modulus, dimension).multi_cartesian_product().any(is_root) {
            let polynomial = Scalar::from_polynomial(part.clone())?.to_term();
            return Ok(Some(NonzeroFactor::Congruence { polynomial, modulus: Count(modulus) }));
        }
    }
    Ok(None)
}

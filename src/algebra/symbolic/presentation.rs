//! Polynomials and generating functions as a person would write them.

use super::Atom;
use super::to_term::{self, Direction, number, product, raised, scaled, sum, whole};
use crate::exact::polynomial::Polynomial;
use crate::exact::sorting::Arrange;
use crate::exact::traits::*;
use crate::exact::univariate::{self, Univariate};
use crate::exact::{Integer, Rational, Result, integer};
use check::term::{Function, Identifier, Term};
use itertools::Itertools;

/// Longer polynomials are not searched for a nicer form.
const MOST_COEFFICIENTS: usize = 300;

fn sparse(polynomial: &Univariate, variable: &Identifier) -> Polynomial<Atom> {
    Polynomial::from_univariate(Atom::Symbol(variable.clone()), polynomial)
}

/// The shortest of: a binomial coefficient times the other factors, factored, expanded, and a sum of
/// binomial coefficients. A product wins unless it is much longer.
pub fn polynomial(polynomial: &Univariate, variable: &Identifier) -> Term {
    let expanded = to_term::quotient(&sparse(polynomial, variable).into());
    if !(3..=MOST_COEFFICIENTS).contains(&polynomial.length()) {
        return expanded;
    }
    let length = |term: &Term| term.to_string().len();
    let products = products(polynomial, variable).unwrap_or_default().into_iter().map(|term| (2 * length(&term), term));
    let sums =
        [(3, expanded), (4, binomial_sum(polynomial, variable))].map(|(weight, term)| (weight * length(&term), term));
    products.chain(sums).min_by_key(|(cost, _)| *cost).expect("there are sums at least").1
}

/// A polynomial as `rest` times linear factors, whose roots are listed from the largest down.
#[derive(Clone)]
struct Factored {
    roots: Vec<(Rational, u64)>,
    rest: Univariate,
}

impl Factored {
    fn of(polynomial: &Univariate) -> Result<Self> {
        let (mut rest, mut roots) = (polynomial.clone(), Vec::new());
        for root in univariate::rational_roots(polynomial)?.into_iter().rev() {
            let multiplicity = rest.remove(&Univariate::with_root(&root))?;
            roots.push((root, multiplicity as u64));
        }
        Ok(Self { roots, rest })
    }

    fn term(&self, variable: &Identifier, last: Option<Term>) -> Term {
        let rest = sparse(&self.rest, variable);
        let (mut coefficient, mut factors) = (rest.signed_content(), Vec::new());
        let mut roots: Vec<_> = self.roots.iter().filter(|(_, multiplicity)| *multiplicity > 0).collect();
        roots.arrange_by_key(|(root, _)| (*root != 0, root.denominator_ref().clone(), root.abs()));
        for (root, multiplicity) in roots {
            coefficient /= Rational::from(root.denominator_ref()).pow(*multiplicity);
            let factor = sparse(&Univariate::with_root(root), variable).primitive();
            factors.push(raised(to_term::expanded(&factor, Direction::Descending), *multiplicity));
        }
        factors.extend((!rest.is_constant()).then(|| to_term::expanded(&rest.primitive(), Direction::Descending)));
        factors.extend(last);
        scaled(&coefficient, factors)
    }
}

fn products(polynomial: &Univariate, variable: &Identifier) -> Result<Vec<Term>> {
    let mut factored = Factored::of(polynomial)?;
    let plain = factored.term(variable, None);
    let consecutive = |a: &(Rational, u64), b: &(Rational, u64)| &a.0 - &b.0 == 1;
    let integers: Vec<_> = factored.roots.iter().filter(|(root, _)| *root.denominator_ref() == 1).cloned().collect();
    let Some(run) = integers.chunk_by(consecutive).max_by_key(|run| run.len()).filter(|run| run.len() >= 3) else {
        return Ok(vec![plain]);
    };
    for (_, multiplicity) in factored.roots.iter_mut().filter(|root| run.contains(root)) {
        *multiplicity -= 1;
    }
    factored.rest *= Univariate::from(Rational::from(integer::factorial(&run.len().into())?));
    let top =
        to_term::expanded(&sparse(&Univariate::with_root(&run[run.len() - 1].0), variable), Direction::Descending);
    Ok(vec![factored.term(variable, Some(Term::Apply(Function::Binomial, vec![top, whole(run.len())]))), plain])
}

/// Newton's series: the differences at 0 are the coefficients of binomial(n, k).
fn binomial_sum(polynomial: &Univariate, variable: &Identifier) -> Term {
    let mut row: Vec<_> = (0..polynomial.length()).map(|n| polynomial.evaluate(Rational::from(n))).collect();
    let (n, mut summands) = (Term::Symbol(variable.clone()), Vec::new());
    for k in 0..row.len() {
        let basis = match k {
            0 => vec![],
            1 => vec![n.clone()],
            _ => vec![Term::Apply(Function::Binomial, vec![n.clone(), whole(k)])],
        };
        summands.extend((row[0] != 0).then(|| scaled(&row[0], basis)));
        row = row.windows(2).map(|pair| &pair[1] - &pair[0]).collect();
    }
    summands.reverse();
    sum(summands)
}

/// x^shift·top/bottom in rising powers, with the factors 1 − x^k of the denominator shown.
pub fn generating_function(top: &Univariate, bottom: &Univariate, shift: &Integer, x: &Identifier) -> Result<Term> {
    let rising = |polynomial: &Univariate| to_term::expanded(&sparse(polynomial, x), Direction::Ascending);
    let Some(lowest) = top.coefficients().iter().position(|c| *c != 0) else { return Ok(whole(0)) };
    let top = Univariate::new(top.coefficients().to_vec().split_off(lowest));
    let content = sparse(&top, x).content() * Rational::from(if top.coefficient(0) < 0 { -1 } else { 1 });
    let (top, shift) = (top * Univariate::from((&content).reciprocal()), shift + Integer::from(lowest));
    let power = |exponent: &Integer| {
        if *exponent == 1 { Term::Symbol(x.clone()) } else { Term::Symbol(x.clone()).power(number(&exponent.into())) }
    };
    let above = (shift != 0).then(|| power(&shift)).into_iter().chain((top.length() > 1).then(|| rising(&top)));
    let above = scaled(&content, above.collect());

    let (mut rest, mut below) = (bottom.clone(), Vec::new());
    for k in (1..bottom.length().min(MOST_COEFFICIENTS)).rev() {
        let mut cycle = vec![Rational::ZERO; k + 1];
        (cycle[0], cycle[k]) = (Rational::ONE, -Rational::ONE);
        let (cycle, mut multiplicity) = (Univariate::new(cycle), 0);
        while rest.evaluate(Rational::ONE) == 0
            && let Some(quotient) = rest.quotient(&cycle)?
        {
            (rest, multiplicity) = (quotient, multiplicity + 1);
        }
        below.extend((multiplicity > 0).then(|| raised(rising(&cycle), multiplicity)));
    }
    below.reverse();
    below.extend((rest != Univariate::one()).then(|| rising(&rest)));
    Ok(if below.is_empty() { above } else { above.over(product(below)) })
}

impl std::fmt::Display for crate::exact::quasi_polynomial::QuasiPolynomial {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let (n, parts) = (Identifier::fixed("n"), self.parts());
        if let [only] = parts {
            return write!(f, "a(n) = {}", polynomial(only, &n));
        }
        let line = |part: &Univariate| {
            let residues = parts.iter().positions(|other| other == part).collect_vec();
            let test = if let [one] = residues[..] {
                format!("== {one}")
            } else {
                format!("in {{{}}}", residues.iter().join(", "))
            };
            format!("a(n) = {} if n mod {} {test}", polynomial(part, &n), parts.len())
        };
        f.write_str(&parts.iter().unique().map(line).join("\n"))
    }
}

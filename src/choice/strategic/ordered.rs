//! The equilibria of a 2 by 2 game with symbolic payoffs, under conditions that order them.

use super::bimatrix::Bimatrix;
use algebra::exact::linear_program::{Constraint, maximise};
use algebra::exact::polynomial::Polynomial;
use algebra::exact::sorting::Arranged;
use algebra::exact::traits::*;
use algebra::exact::{Rational, Result, invalid, undecided};
use algebra::symbolic::evaluate::Evaluator;
use check::ordered::Inserted;

use algebra::symbolic::{Atom, Condition, Scalar};
use check::certificate::Certificate;
use check::certificate::nash::{OrderedEquilibria, Sign, Signs};
use check::term::{Fraction, Relation, Term, Theorem};
use itertools::Itertools;
use prove::Verdict;
use std::cmp::Ordering;
use std::collections::BTreeMap;

pub struct Solution {
    pub equilibria: Vec<[Vec<Scalar>; 2]>,
    pub verdict: Verdict,
}

/// Each monomial is taken as a variable of its own.
type Linear = BTreeMap<Vec<(Atom, u32)>, Rational>;

struct Slack {
    amount: Linear,
    is_positive: bool,
}

/// A probability of one player's first strategy.
#[derive(Clone)]
struct Vertex {
    probability: Scalar,
    term: Term,
    /// The sign of what the other player's first strategy gains against it.
    advantage: Ordering,
}

impl Vertex {
    /// The checker knows only that the whole divisor is not 0, so no part of it is cancelled in the term.
    fn mixed(top: &Scalar, divisor: &Scalar) -> Result<Self> {
        let probability = top.over(divisor)?;
        let left = Scalar::from_polynomial(probability.formula()?.denominator().clone())?;
        let is_whole = left.is_constant() || divisor.over(&left)?.is_constant();
        let term = if is_whole { probability.to_term() } else { top.to_term().over(divisor.to_term()) };
        Ok(Self { probability, term, advantage: Ordering::Equal })
    }

    /// Both probabilities. One with symbols holds under the game's conditions, and then lies strictly between 0 and 1.
    fn strategy(&self, given: &[Condition]) -> Result<Vec<Scalar>> {
        let mut first = self.probability.clone();
        if !first.is_constant() {
            let is_mixed = [
                Condition::tacit(first.clone(), Relation::Greater, Scalar::ZERO),
                Condition::tacit(first.clone(), Relation::Less, Scalar::ONE),
            ];
            first = first.provided(&[given, &is_mixed].concat())?;
        }
        Ok(vec![first.clone(), Scalar::ONE.minus(&first)?])
    }
}

fn linear(x: &Scalar) -> Result<Linear> {
    let formula = x.formula()?;
    let is_plain =
        |polynomial: &&Polynomial<Atom>| polynomial.variables().iter().all(|atom| matches!(atom, Atom::Symbol(_)));
    let Some(polynomial) = formula.as_polynomial().filter(is_plain) else {
        return invalid(format!(
            "payoffs and conditions must be polynomials with rational coefficients, unlike {}",
            x.abridged()
        ));
    };
    let monomial = |exponents: &[u32]| {
        polynomial.variables().iter().cloned().zip(exponents.iter().copied()).filter(|(_, e)| *e > 0).collect()
    };
    Ok(polynomial.terms().iter().map(|term| (monomial(&term.exponents), term.coefficient.clone())).inserted())
}

fn evaluated(conditions: &[Term]) -> Result<Vec<Condition>> {
    let scope = Theorem { definitions: Vec::new(), conditions: Vec::new(), statement: Term::Boolean(true) };
    let mut all = Vec::new();
    for condition in conditions {
        let Term::Compare(
            a,
            relation @ (Relation::Less | Relation::AtMost | Relation::Equal | Relation::AtLeast | Relation::Greater),
            b,
        ) = condition
        else {
            return invalid(format!("a condition must be an equation or an inequality, unlike `{condition}`"));
        };
        let value = |term| Evaluator::new(&scope).number(term, &mut Vec::new());
        all.push(Condition::tacit(value(a)?, *relation, value(b)?));
    }
    Ok(all)
}

fn slacks(conditions: &[Condition]) -> Result<Vec<Slack>> {
    let mut slacks = vec![Slack { amount: linear(&Scalar::ONE)?, is_positive: true }];
    for Condition { left, relation, right, .. } in conditions {
        let (excess, is_positive) = (left.minus(right)?, !relation.accepts(Ordering::Equal));
        for (amount, excluded) in [(excess.clone(), Ordering::Less), (excess.negative(), Ordering::Greater)] {
            if !relation.accepts(excluded) {
                slacks.push(Slack { amount: linear(&amount)?, is_positive });
            }
        }
    }
    Ok(slacks)
}

/// Weights with which the slacks add up to the target, and whether they show it to be positive.
/// The last variable is at most 1, and at most the weight on the positive slacks.
fn combination(target: &Scalar, slacks: &[Slack]) -> Result<Option<(Vec<Fraction>, bool)>> {
    let target = linear(target)?;
    let row = |entries: Vec<Rational>, last: i32, bound| Constraint {
        coefficients: [entries, vec![last.into()]].concat(),
        bound,
    };
    let of = |linear: &Linear, monomial| linear.get(monomial).cloned().unwrap_or_default();
    let monomials = slacks.iter().flat_map(|slack| slack.amount.keys()).chain(target.keys()).arranged().dedup();
    let equation =
        |monomial| row(slacks.iter().map(|slack| of(&slack.amount, monomial)).collect(), 0, of(&target, monomial));
    let mut constraints = monomials.map(equation).flat_map(Constraint::exactly).collect_vec();
    let goal = row(vec![Rational::ZERO; slacks.len()], 1, Rational::ONE);
    constraints.push(row(
        slacks.iter().map(|slack| (-i32::from(slack.is_positive)).into()).collect(),
        1,
        Rational::ZERO,
    ));
    constraints.push(goal.clone());
    let optimum = maximise(&goal.coefficients, &constraints)?;
    Ok(optimum.map(|optimum| (optimum.point[..slacks.len()].iter().map(Fraction::of).collect(), optimum.value > 0)))
}

/// Whether linear reasoning shows the target to be positive. Each known amount is not negative, and is
/// marked if it is positive. Only polynomials are used.
pub(super) fn follows(target: &Scalar, known: &[(Scalar, bool)]) -> Result<bool> {
    let slack = |(amount, is_positive): &(Scalar, bool)| {
        Some(Slack { amount: linear(amount).ok()?, is_positive: *is_positive })
    };
    let slacks = known.iter().chain([&(Scalar::ONE, true)]).filter_map(slack).collect_vec();
    Ok(linear(target).is_ok() && combination(target, &slacks)?.is_some_and(|(_, is_positive)| is_positive))
}

fn sign(a: &Scalar, b: &Scalar, slacks: &[Slack]) -> Result<(Ordering, Sign)> {
    match (combination(&a.minus(b)?, slacks)?, combination(&b.minus(a)?, slacks)?) {
        (Some((weights, true)), _) => Ok((Ordering::Greater, Sign::Positive(weights))),
        (_, Some((weights, true))) => Ok((Ordering::Less, Sign::Negative(weights))),
        (Some((above, _)), Some((below, _))) => Ok((Ordering::Equal, Sign::Zero([above, below]))),
        _ => undecided(format!("the equilibria depend on how {a} and {b} compare; add a condition that settles it")),
    }
}

pub fn solve(game: &Bimatrix<Scalar>, conditions: Vec<Term>) -> Result<Solution> {
    if game.sizes() != [2, 2] {
        return undecided("a game with symbols or conditions must be 2 by 2; a larger one needs rational payoffs");
    }
    game.try_map(linear)?;
    let given = evaluated(&conditions)?;
    let slacks = slacks(&given)?;
    if combination(&Scalar::ZERO, &slacks)?.is_some_and(|(_, is_positive)| is_positive) {
        return invalid("the conditions contradict each other");
    }
    // Linear reasoning misses a contradiction between products, under which any claim would be true.
    if slacks.iter().flat_map(|slack| slack.amount.keys()).any(|monomial| !matches!(monomial[..], [] | [(_, 1)])) {
        super::continuous::can_be_met(&conditions)?;
    }
    let compare = |player, other| sign(game.payoff(player, 0, other), game.payoff(player, 1, other), &slacks);
    let signs = [[compare(0, 0)?, compare(0, 1)?], [compare(1, 0)?, compare(1, 1)?]];
    let vertices = |other: usize| {
        let [at_one, at_zero] = [signs[other][0].0, signs[other][1].0];
        let pure = |probability: Scalar, advantage| Vertex { term: probability.to_term(), probability, advantage };
        let mut vertices = vec![pure(Scalar::ONE, at_one), pure(Scalar::ZERO, at_zero)];
        if at_one.is_ne() && at_zero == at_one.reverse() {
            let advantage = |against| game.payoff(other, 0, against).minus(game.payoff(other, 1, against));
            vertices.push(Vertex::mixed(&advantage(1)?, &advantage(1)?.minus(&advantage(0)?)?)?);
        }
        Ok(vertices)
    };
    let responds = |own: &Vertex, other: &Vertex| {
        other.advantage.is_eq() || own.probability == Scalar::Small(other.advantage.is_gt().into())
    };
    let pairs = vertices(1)?.into_iter().cartesian_product(vertices(0)?);
    let pairs = pairs.filter(|(p, q)| responds(p, q) && responds(q, p)).map(<[_; 2]>::from).collect_vec();
    let claim = OrderedEquilibria {
        game: [0, 1].map(|row| [0, 1].map(|column| game.at([row, column]).each_ref().map(Scalar::to_term))),
        conditions,
        equilibria: pairs.iter().map(|pair| pair.each_ref().map(|vertex| vertex.term.clone())).collect(),
    };
    let evidence = Signs { advantages: signs.map(|pair| pair.map(|(_, sign)| sign)) };
    let equilibria =
        pairs.iter().map(|[p, q]| Ok([p.strategy(&given)?, q.strategy(&given)?])).collect::<Result<_>>()?;
    Ok(Solution { equilibria, verdict: Verdict::of(Certificate::SymbolicNash(claim.into(), evidence.into())) })
}

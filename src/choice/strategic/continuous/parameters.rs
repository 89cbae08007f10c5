//! The symbols of a game that no player chooses: numbers to try for them, and what an answer assumes of them.

use super::cells::{Place, cells};
use super::constraint::{Constraint, all_hold, settled_by};
use super::signs::{Fact, Need, Signs};
use crate::strategic::ordered::follows;
use algebra::exact::polynomial::Polynomial;
use algebra::exact::random::Random;
use algebra::exact::sorting::Arranged;
use algebra::exact::{Error, Result, invalid, undecided};
use algebra::symbolic::{Condition, Scalar, Substitution};
use check::term::{Identifier, Relation, Term, joined};
use itertools::Itertools;

const DRAWS: usize = 96;

/// With more assumptions than this, their products are too many to try.
const MOST_MULTIPLIED: usize = 10;

/// Values of the parameters that meet the hypotheses, the likeliest first. There is at least one.
pub fn witnesses(parameters: &[Identifier], hypotheses: &[Constraint]) -> Result<Vec<Signs>> {
    let (mut signs, mut random, mut found) = (Signs::new(), Random::new(1), Vec::new());
    let numeric = hypotheses.iter().filter(|hypothesis| !parameters.iter().any(|name| hypothesis.mentions(name)));
    if !all_hold(numeric, &mut signs, &Substitution::new())? {
        return invalid("a condition is false");
    }
    'draws: for round in 0..if parameters.is_empty() { 1 } else { DRAWS } {
        let mut point = Substitution::new();
        for (place, name) in parameters.iter().enumerate() {
            let wish = drawn(&mut random, round, place, parameters.len());
            let own = settled_by(hypotheses, parameters, place);
            let Some(value) = allowed(&mut signs, &own, &point, name, wish, &mut random)? else { continue 'draws };
            point.insert(name.clone(), value);
        }
        found.push(signs.with(point));
    }
    if found.is_empty() {
        return undecided(format!("no values of {} were found that meet the conditions", joined(parameters, ", ")));
    }
    Ok(found)
}

/// Undecided unless some values of the symbols are found to meet the conditions.
pub fn can_be_met(conditions: &[Term]) -> Result<()> {
    let symbols = conditions.iter().flat_map(Term::free_symbols).arranged().dedup().collect_vec();
    let conditions: Vec<_> = conditions.iter().map(Constraint::of).try_collect()?;
    witnesses(&symbols, &conditions).map(drop)
}

fn proper_fraction(random: &mut Random) -> Scalar {
    Scalar::fraction(20 + random.up_to(60) as i64, 101)
}

/// Models are usually meant for positive parameters, of which one, like the size of a market, is large
/// beside the rest. So first each in turn is large, then the sizes vary, and last the signs do.
fn drawn(random: &mut Random, round: usize, place: usize, count: usize) -> Scalar {
    let scale = match round {
        _ if round < count => {
            if round == place {
                40
            } else {
                1
            }
        }
        _ => [1, 1, 4, 40][random.up_to(3) as usize],
    };
    let is_negative = round >= DRAWS / 2 && random.up_to(2) == 0 || round % 8 == 7 && round / 8 % count == place;
    Scalar::fraction((20 + random.up_to(60) as i64) * if is_negative { -scale } else { scale }, 101)
}

/// The wish if the hypotheses allow it beside the earlier values, and else some value that they do allow.
fn allowed(
    signs: &mut Signs,
    hypotheses: &[&Constraint],
    earlier: &Substitution,
    name: &Identifier,
    wish: Scalar,
    random: &mut Random,
) -> Result<Option<Scalar>> {
    let mut point = earlier.clone();
    let mut allows = |signs: &mut Signs, value: &Scalar| {
        point.insert(name.clone(), value.clone());
        all_hold(hypotheses.iter().copied(), signs, &point)
    };
    if allows(signs, &wish)? {
        return Ok(Some(wish));
    }
    let mut open = match cells(signs, name, None, &mut allows) {
        Err(Error::Undecided(_)) => return Ok(None),
        cells => cells?.into_iter().filter(|cell| cell.answer).map(|cell| cell.place).collect_vec(),
    };
    random.shuffle(&mut open);
    match open.into_iter().min_by_key(|place| matches!(place, Place::Point { .. })) {
        Some(Place::Between(interval)) => interval.inner_point(&proper_fraction(random)).map(Some),
        Some(Place::Point { at, .. }) => Ok(Some(at)),
        None => Ok(None),
    }
}

/// Why there is no answer, from the first obstacle that was met, if any was.
pub fn advice(reason: Option<String>, parameters: &[Identifier]) -> String {
    reason.unwrap_or_else(|| {
        format!(
            "there is no equilibrium at the values of {} that were tried; is a condition such as `x >= 0` missing?",
            joined(parameters, ", ")
        )
    })
}

/// A short list of conditions that implies the facts. It uses the user's own where they are no more.
pub fn assumptions(facts: &[Fact], hypotheses: &[Constraint]) -> Result<Vec<Condition>> {
    let positive = |fact: &Fact| if fact.sign.is_lt() { fact.formula.negative() } else { fact.formula.clone() };
    let needed = facts.iter().map(|fact| match fact.need {
        Need::Sign => Condition::positive(positive(fact)),
        Need::Nonzero => Condition::nonzero(fact.formula.clone()),
    });
    let needed = needed.arranged_by_key(|condition| std::cmp::Reverse(condition.left.size())).collect_vec();
    let stated = hypotheses.iter().filter_map(|hypothesis| match hypothesis {
        Constraint::Compare(x, relation @ (Relation::Greater | Relation::AtLeast)) => Some((x.clone(), *relation)),
        Constraint::Compare(x, relation @ (Relation::Less | Relation::AtMost)) => {
            Some((x.negative(), relation.mirrored()))
        }
        _ => None,
    });
    let unscaled = |(x, relation): (Scalar, Relation)| -> Result<Condition> {
        Ok(Condition::new(x.over(&x.formula()?.numerator().content().into())?, relation, Scalar::ZERO))
    };
    let stated: Vec<_> = stated.map(unscaled).try_collect()?;
    let with_stated = without_consequences(needed.iter().cloned().chain(stated).collect())?;
    let alone = without_consequences(needed)?;
    if with_stated.len() <= alone.len() { with_stated } else { alone }.iter().map(balanced).collect()
}

/// Drops, from the first on, each comparison with zero that follows from those still there.
fn without_consequences(mut conditions: Vec<Condition>) -> Result<Vec<Condition>> {
    let mut place = 0;
    while place < conditions.len() {
        let condition = conditions.remove(place);
        let mut targets = vec![condition.left.clone()];
        targets.extend((condition.relation == Relation::Unequal).then(|| condition.left.negative()));
        let proofs = targets.iter().map(|target| is_positive(target, &conditions));
        if !proofs.process_results(|mut each| each.any(|is_shown| is_shown))? {
            conditions.insert(place, condition);
            place += 1;
        }
    }
    Ok(conditions)
}

/// Whether the target is a positive combination of the inequalities, their products in pairs, and
/// monomials whose sign is plain.
fn is_positive(target: &Scalar, conditions: &[Condition]) -> Result<bool> {
    let inequalities = conditions.iter().filter(|condition| condition.relation != Relation::Unequal);
    let given = inequalities.map(|condition| (condition.left.clone(), condition.relation == Relation::Greater));
    let given = given.collect_vec();
    let mut known = given.clone();
    if given.len() <= MOST_MULTIPLIED {
        for pair in given.iter().combinations_with_replacement(2) {
            known.push((pair[0].0.times(&pair[1].0)?, pair[0].1 && pair[1].1));
        }
    }
    let formula = target.formula()?;
    for term in formula.numerator().terms() {
        let powers = formula.numerator().variables().iter().zip(&term.exponents).filter(|(_, power)| **power > 0);
        let powers = powers.map(|(atom, &power)| (Scalar::from(atom.clone()), power)).collect_vec();
        let is_given = |base: &Scalar| given.contains(&(base.clone(), true));
        if powers.iter().all(|(base, power)| power % 2 == 0 || is_given(base)) {
            let monomial = Scalar::product(powers.iter().map(|(base, power)| base.integer_power(&(*power).into())))?;
            known.push((monomial, powers.iter().all(|(base, _)| is_given(base))));
        }
    }
    follows(target, &known)
}

/// With the negative terms moved across, as `a > c` for `a - c > 0`, and the number on the right.
fn balanced(condition: &Condition) -> Result<Condition> {
    let formula = condition.left.formula()?;
    let Some(p) = formula.as_polynomial() else { return Ok(condition.clone()) };
    let gains = p.terms().iter().filter(|term| term.coefficient > 0).cloned();
    let left = Scalar::from_polynomial(Polynomial::from_terms(p.variables().to_vec(), gains))?;
    let right = left.minus(&condition.left)?;
    Ok(match left.is_constant() {
        true => Condition::new(right, condition.relation.mirrored(), left),
        false => Condition::new(left, condition.relation, right),
    })
}

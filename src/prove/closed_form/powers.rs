//! A product of powers is the power of a sum. It grows too fast to obey a linear recurrence.

use super::{Outcome, Writer, closed_form};
use crate::holonomic::recurrence::Subject;
use algebra::exact::Result;
use algebra::symbolic::Scalar;
use algebra::symbolic::evaluate::evaluated;
use check::term::{Fold, FoldOperator, Term, Theorem};

/// The factors of a term, each with whether it stands in the denominator.
fn factors(term: &Term, is_below: bool) -> Vec<(&Term, bool)> {
    match term {
        Term::Product(all) => all.iter().flat_map(|factor| factors(factor, is_below)).collect(),
        Term::Quotient(top, bottom) => [factors(top, is_below), factors(bottom, !is_below)].concat(),
        _ => vec![(term, is_below)],
    }
}

/// A formula for the subject, yet to be proved, if it is a product with the index in an exponent.
pub(super) fn of_product(subject: &Subject, write: Writer) -> Result<Option<Scalar>> {
    let Some((parameters, Term::Fold(fold))) = subject.theorem.formula(&subject.name, 1) else { return Ok(None) };
    let varies = |term: &Term| term.free_symbols().contains(&fold.variable);
    let is_power = |term: &Term| matches!(term, Term::Power(base, exponent) if !varies(base) && varies(exponent) && !base.contains(&|part| matches!(part, Term::Call(..))));
    let (powers, others): (Vec<_>, Vec<_>) =
        factors(&fold.body, false).into_iter().partition(|(factor, _)| is_power(factor));
    if fold.operator != FoldOperator::Product || powers.is_empty() {
        return Ok(None);
    }
    let folded = |operator, body| {
        let statement = Term::Fold(Box::new(Fold { operator, body, ..(**fold).clone() }));
        let definitions = subject.theorem.definitions.iter().filter(|it| it.name != subject.name).cloned().collect();
        let theorem = Theorem { definitions, conditions: Vec::new(), statement };
        if theorem.flaw().is_some() {
            return Ok(None);
        }
        match closed_form(&Subject::new(theorem, parameters[0].clone()), write)? {
            Outcome::Found(found) => {
                found.formula.split_conditions().0.at(parameters[0], Scalar::symbol(subject.n.clone())).map(Some)
            }
            Outcome::Impossible(_) => Ok(None),
        }
    };
    let rest = others.iter().fold(
        Term::from(1),
        |rest, &(factor, is_below)| if is_below { rest / factor.clone() } else { rest * factor.clone() },
    );
    let Some(mut formula) = (if others.is_empty() { Some(Scalar::ONE) } else { folded(FoldOperator::Product, rest)? })
    else {
        return Ok(None);
    };
    for (power, is_below) in powers {
        let Term::Power(base, exponent) = power else { continue };
        let Some(total) = folded(FoldOperator::Sum, (**exponent).clone())? else { return Ok(None) };
        let power = evaluated(base, Vec::new())?.power(&total)?;
        formula = if is_below { formula.over(&power)? } else { formula.times(&power)? };
    }
    Ok(Some(formula))
}

//! Creative telescoping, after Zeilberger: for a summand F, find a *telescoper* Σ cᵢ(n)·Sⁱ and *certificates* Gₖ with
//!
//!   Σ cᵢ(n)·F(n + i) = Σ Δₖ Gₖ,
//!
//! where k runs over the variables of summation. Summed over them, the right side leaves only boundary terms.
//!
//! 1. This file tries the orders from the lowest up, and for each the variables that may serve as n.
//! 2. Gosper's form gives each Gₖ up to a polynomial of bounded degree (`super::gosper`).
//! 3. The equation is then linear in the cᵢ and the coefficients of those polynomials (`ansatz`). It is never
//!    expanded, but written down at random points modulo a prime (`system`, `hypergeometric`, `shift_class`).
//! 4. Its solution is interpolated in the free variables (`super::relation`).
//! 5. The leading coefficient is factored, so that the checker sees where it vanishes.
//!
//! Nothing here is trusted: the checker confirms the equation exactly.

mod ansatz;
mod hypergeometric;
mod shift_class;
mod system;

use super::gosper::{gosper_forms, leading_class};
use super::relation::copied;
use algebra::exact::sorting::Arrange;
use algebra::exact::{Error, Result, undecided};
use ansatz::Ansatz;
use check::certificate::holonomic::Induction;
use check::holonomic::Situation;
use check::holonomic::region::WIDTH;
use check::holonomic::sparse::Sparse;
use check::holonomic::summand::Summand;
use check::limits::Work;
use check::term::Count;
use itertools::Itertools;
use std::cmp::Reverse;

const HIGHEST_ORDER: i64 = 40;
const HIGHEST_ORDER_OF_A_SUM: i64 = 14;
const MOST_UNKNOWNS: usize = 700;

/// A telescoper with its certificates, for the leading class of the summands.
///
/// The lowest order wins, and among variables the preferred one, and then those that bound the sum.
pub(super) fn induction(situation: &Situation, preferred: Option<usize>, work: &Work) -> Result<Induction> {
    let places = leading_class(situation.summands);
    let class = places.iter().map(|&place| &situation.summands[place]).collect_vec();
    let lead = class[0];
    let Candidates { variables, polynomial_variable } = Candidates::new(lead, situation, preferred)?;
    let orders = if lead.sums == 0 { 1..=HIGHEST_ORDER } else { 0..=HIGHEST_ORDER_OF_A_SUM };
    // The first telescoper whose leading coefficient has zeros that the checker cannot locate.
    let mut fallback: Option<Induction> = None;
    for order in orders {
        // Order 0 is Gosper's indefinite summation. It shifts nothing, so one variable stands for all.
        let tried = if order == 0 { &variables[..1] } else { &variables[..] };
        for &variable in tried {
            let forms = gosper_forms(&class, situation, variable, order, MOST_UNKNOWNS, work);
            let Some(forms) = forms.map_err(super::obstacle)? else {
                return undecided(format!("no telescoping certificate has at most {MOST_UNKNOWNS} unknowns"));
            };
            let ansatz = Ansatz { situation, class: &class, variable, order, forms };
            match ansatz.solve(places[0]) {
                Ok(Some(found)) if has_known_zeros(&found, situation, work) => return Ok(found),
                Ok(found) => fallback = fallback.or(found),
                // Another variable may stay within the limits.
                Err(Error::Limit { .. }) if variables.len() > 1 => {}
                Err(error) => return Err(error),
            }
        }
        let Some(found) = &fallback else { continue };
        // Differences remove a variable in which the summand is a polynomial, and may leave simpler telescopers.
        if let Some(variable) = polynomial_variable {
            return Ok(difference(variable));
        }
        // One more order has been tried, and gave nothing better.
        if (found.operator.len() as i64) < order {
            break;
        }
    }
    fallback.map_or_else(|| undecided("no recurrence of low order is found"), Ok)
}

/// The free variables that an induction may move.
struct Candidates {
    /// The most promising comes first. There is at least one.
    variables: Vec<usize>,
    /// One in which the summand is a polynomial, unless some variable is preferred.
    polynomial_variable: Option<usize>,
}

impl Candidates {
    fn new(lead: &Summand, situation: &Situation, preferred: Option<usize>) -> Result<Self> {
        // The parameters of a recursion must stay fixed.
        let may_move = |&variable: &usize| situation.parameters.iter().all(|form| form.slopes[variable] == 0);
        let mut variables = situation.live.iter().copied().filter(may_move).collect_vec();
        if variables.is_empty() {
            return undecided("a recursion has its own index for a parameter");
        }

        // A power such as nᵏ is not hypergeometric in a variable of its base.
        let is_in_base = |variable: usize| lead.powers.keys().any(|base| base.degree_in(variable) > 0);
        variables.retain(|&variable| !is_in_base(variable));
        if variables.is_empty() || (situation.scope..WIDTH).any(is_in_base) {
            return undecided("a power has the same variable in its base and its exponent");
        }

        let polynomial_variable =
            variables.iter().copied().find(|&variable| preferred.is_none() && is_polynomial_in(lead, variable));
        if let Some(variable) = preferred.filter(|variable| variables.contains(variable)) {
            variables = vec![variable];
        } else if variables.iter().any(|&variable| !is_rational_in(lead, variable)) {
            variables.retain(|&variable| !is_rational_in(lead, variable));
        }
        variables.arrange_by_key(|&variable| (!is_in_bound(lead, variable), Reverse(variable)));
        Ok(Self { variables, polynomial_variable })
    }
}

fn is_in_bound(summand: &Summand, variable: usize) -> bool {
    summand.region.constraints().any(|constraint| constraint.slopes[variable] != 0)
}

/// Whether the variable is in no bound, exponent, factorial or index.
fn is_rational_in(summand: &Summand, variable: usize) -> bool {
    !is_in_bound(summand, variable)
        && !summand.rates.contains_key(&variable)
        && summand.powers.values().all(|slopes| slopes[variable] == 0)
        && summand.risings.keys().all(|rising| rising.slopes[variable] == 0)
        && summand.atoms.iter().all(|atom| atom.index.slopes[variable] == 0)
}

/// Whether the summand is a polynomial of positive degree in the variable.
fn is_polynomial_in(summand: &Summand, variable: usize) -> bool {
    let has_variable = |part: &Sparse| part.degree_in(variable) > 0;
    let occurs = has_variable(&summand.polynomial) || summand.factors.keys().any(has_variable);
    let is_only_above = summand.factors.iter().all(|(factor, &exponent)| exponent > 0 || !has_variable(factor));
    is_rational_in(summand, variable) && occurs && is_only_above
}

/// The operator S − 1. It lowers the degree in a variable, and its leading coefficient has no zero.
fn difference(variable: usize) -> Induction {
    let operator = vec![copied(&Sparse::constant(-1))];
    Induction { variable: Count(variable), operator, leading: Vec::new(), antidifferences: Vec::new() }
}

/// Whether the checker can locate the zeros of the leading coefficient. In one variable it always can.
fn has_known_zeros(induction: &Induction, situation: &Situation, work: &Work) -> bool {
    let zeros = |factor| Sparse::read(factor, |_| true, work)?.zeros(situation.domain, work);
    situation.live.len() == 1 || induction.leading.iter().all(|factor| zeros(factor).is_ok())
}

//! The tragedy of the commons: n farmers graze G goats in all, from 0 to 1, each worth v(G) at a cost c.

use super::Game;
use super::cells::cells;
use super::constraint::{Constraint, all_hold};
use super::signs::Signs;
use algebra::exact::{Result, invalid};
use algebra::symbolic::{Scalar, Substitution, roots};
use check::ordered::singleton;
use check::term::{Identifier, Relation};

/// The least total at which the first-order condition holds and equal shares are best replies, if there is one.
pub fn commons(worth: &Scalar, total: &Identifier, cost: &Scalar, farmers: &Scalar) -> Result<Option<Scalar>> {
    if !farmers.is_constant() || farmers.compare(&Scalar::ONE)?.is_lt() {
        return invalid(format!("there must be at least one farmer, not {}", farmers.abridged()));
    }
    super::domain::require_piecewise_smooth(worth, std::slice::from_ref(total))?;
    let (goats, slope) = (Scalar::symbol(total.clone()), worth.derivative(total)?);
    let margin = worth.plus(&goats.times(&slope)?.over(farmers)?)?.minus(cost)?;
    let mut found = None;
    roots::visit_zeros(&margin, total, Some([Scalar::ZERO, Scalar::ONE]), &mut |root| {
        if is_concave(worth, total).unwrap_or(false) || is_best_share(worth, total, cost, &root, farmers)? {
            found = Some(root);
        }
        Ok(found.is_none())
    })?;
    Ok(found)
}

/// A farmer with g of the G goats has a payoff whose second derivative is 2v′ + g·v″. That is linear in g,
/// so it is never positive if it is not at g = 0 and at g = G. The first-order condition then suffices.
fn is_concave(worth: &Scalar, total: &Identifier) -> Result<bool> {
    let (goats, slope) = (Scalar::symbol(total.clone()), worth.derivative(total)?);
    let bend = slope.plus(&slope)?.plus(&goats.times(&slope.derivative(total)?)?)?;
    let inside = [goats.clone(), Scalar::ONE.minus(&goats)?].map(|x| Constraint::Compare(x, Relation::Greater));
    let falling = [slope, bend].map(|x| Constraint::Compare(x, Relation::AtMost));
    let cells = cells(&mut Signs::new(), total, None, &mut |signs, at| {
        let point = singleton::<Substitution, _>((total.clone(), at.clone()));
        Ok(!all_hold(&inside, signs, &point)?
            || signs.value(worth, &point)?.is_some() && all_hold(&falling, signs, &point)?)
    })?;
    Ok(cells.iter().all(|cell| cell.answer))
}

/// Whether one farmer, who in effect chooses the total, does best to leave it at the root.
fn is_best_share(worth: &Scalar, total: &Identifier, cost: &Scalar, root: &Scalar, farmers: &Scalar) -> Result<bool> {
    let goats = Scalar::symbol(total.clone());
    let own = goats.minus(&root.minus(&root.over(farmers)?)?)?;
    let game = Game {
        payoffs: vec![own.times(&worth.minus(cost)?)?],
        variables: vec![total.clone()],
        constraints: [own, Scalar::ONE.minus(&goats)?].map(|x| Constraint::Compare(x, Relation::AtLeast)).into(),
        hypotheses: Vec::new(),
        parameters: Vec::new(),
    };
    game.is_best_reply(&mut Signs::new(), std::slice::from_ref(root), 0)
}

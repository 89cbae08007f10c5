//! Backward induction, under every way to break ties.

use super::tree::{Mover, Node, Payoffs, Tree, plus};
use algebra::exact::budget::Budget;
use algebra::exact::limits::TREE_WORK;
use algebra::exact::sorting::Arranged;
use algebra::exact::traits::*;
use algebra::exact::{Rational, Result, invalid};
use check::ordered::{Inserted, singleton};
use itertools::Itertools;
use std::collections::BTreeSet;

/// The numbers of the two nodes that an action joins.
pub type Edge = [usize; 2];

/// What the subgame perfect equilibria in pure strategies do in one subgame.
#[derive(Clone, Default)]
pub struct Subgame {
    pub outcomes: BTreeSet<Payoffs>,
    /// The places of the actions that some equilibrium takes first.
    pub choices: Vec<usize>,
}

fn require_perfect_information(tree: &Tree) -> Result<()> {
    for (player, sets) in tree.players.iter().zip(tree.information_sets()) {
        if let Some(set) = sets.iter().find(|set| set.len() > 1 && tree.nodes[set[0]].actions.len() > 1) {
            let [a, b] = [set[0], set[1]].map(|place| tree.nodes[place].number);
            return invalid(format!(
                "backward induction needs perfect information, but {player} cannot tell the nodes {a} and {b} apart; `nash` takes the strategic form"
            ));
        }
    }
    Ok(())
}

fn subgame(tree: &Tree, node: &Node, later: &[Subgame], without: Option<Edge>, budget: &mut Budget) -> Result<Subgame> {
    let mut found = Subgame { outcomes: singleton(node.payoffs.clone()), choices: Vec::new() };
    let after = |place: usize| &later[node.actions[place].child].outcomes;
    match &node.mover {
        Mover::Nobody => budget.spend(10)?,
        Mover::Chance(probabilities) => {
            for (place, probability) in probabilities.iter().enumerate() {
                budget.spend(100 * (found.outcomes.len() * after(place).len()) as u64)?;
                found.outcomes = found
                    .outcomes
                    .iter()
                    .cartesian_product(after(place))
                    .map(|(a, b)| plus(a, b, probability))
                    .inserted();
            }
        }
        Mover::Player { player, .. } => {
            // An outcome can be chosen if no action is better even in its worst equilibrium.
            let is_kept = |&place: &usize| without != Some([node.number, tree.nodes[node.actions[place].child].number]);
            let actions = (0..node.actions.len()).filter(is_kept).collect_vec();
            budget.spend(10 * actions.iter().map(|&place| after(place).len() as u64).sum::<u64>())?;
            let assured =
                actions.iter().map(|&place| after(place).iter().map(|outcome| &outcome[*player]).min()).max().flatten();
            let good = |place: usize| after(place).iter().filter(|outcome| Some(&outcome[*player]) >= assured);
            found.outcomes = actions
                .iter()
                .flat_map(|&place| good(place))
                .map(|outcome| plus(&node.payoffs, outcome, &Rational::ONE))
                .inserted();
            found.choices = actions.into_iter().filter(|&place| good(place).next().is_some()).collect();
        }
    }
    Ok(found)
}

fn solve_without(tree: &Tree, edge: Option<Edge>, budget: &mut Budget) -> Result<Vec<Subgame>> {
    let mut subgames = vec![Subgame::default(); tree.nodes.len()];
    for (place, node) in tree.nodes.iter().enumerate().rev() {
        subgames[place] = subgame(tree, node, &subgames, edge, budget)?;
    }
    Ok(subgames)
}

/// For each node, the subgame that starts there.
pub fn solve(tree: &Tree) -> Result<Vec<Subgame>> {
    require_perfect_information(tree)?;
    solve_without(tree, None, &mut Budget::new(TREE_WORK))
}

/// The actions without which every player is strictly better off, however ties are broken. Removing an
/// action that no equilibrium takes changes nothing. The greatest total payoff comes first.
pub fn harmful_edges(tree: &Tree) -> Result<Vec<Edge>> {
    let (before, mut budget, mut harmful) = (solve(tree)?, Budget::new(TREE_WORK), Vec::new());
    let taken =
        tree.nodes.iter().zip(&before).filter(|(node, _)| node.actions.len() > 1).flat_map(|(node, subgame)| {
            subgame.choices.iter().map(|&place| [node.number, tree.nodes[node.actions[place].child].number])
        });
    for edge in taken.arranged().dedup() {
        let after = solve_without(tree, Some(edge), &mut budget)?;
        let mut pairs = after[0].outcomes.iter().cartesian_product(&before[0].outcomes);
        let helps = pairs.all(|(new, old)| new.iter().zip(old).all(|(new, old)| new > old));
        harmful.extend(helps.then(|| (after[0].outcomes.iter().map(|new| new.iter().sum::<Rational>()).min(), edge)));
    }
    Ok(harmful.into_iter().arranged_by(|a, b| b.0.cmp(&a.0)).map(|(_, edge)| edge).collect())
}

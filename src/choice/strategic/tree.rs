//! Games in extensive form. Nodes may be shared, so a graph without cycles is one too.

use super::bimatrix::{Bimatrix, Table};
use algebra::exact::limits::{GAME_CELLS, TREE_NODES, TREE_WORK};
use algebra::exact::traits::*;
use algebra::exact::{Rational, Result, budget, invalid};
use check::ordered::Inserted;
use games::impartial::graph::{Graph, Vertex};
use itertools::Itertools;
use std::collections::BTreeMap;

/// One for each player.
pub type Payoffs = Vec<Rational>;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mover {
    Nobody,
    Chance(Vec<Rational>),
    /// Nodes of one player with the same information set look alike to that player.
    Player {
        player: usize,
        information: Option<usize>,
    },
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Action {
    pub name: String,
    pub child: usize,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Node {
    /// What the user calls it. The two copies of a graph's vertex share theirs.
    pub number: usize,
    pub mover: Mover,
    pub actions: Vec<Action>,
    /// Paid to everyone who passes it.
    pub payoffs: Payoffs,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Tree {
    pub players: Vec<String>,
    /// The root first, and every node before its children.
    pub nodes: Vec<Node>,
}

pub fn plus(a: &[Rational], b: &[Rational], weight: &Rational) -> Payoffs {
    a.iter().zip(b).map(|(a, b)| a + b * weight).collect()
}

pub fn require_distribution(probabilities: &[Rational]) -> Result<()> {
    let total: Rational = probabilities.iter().sum();
    match probabilities.iter().find(|probability| **probability < 0) {
        Some(negative) => invalid(format!("the probability {negative} is negative")),
        None if total != 1 => invalid(format!("the probabilities add up to {total}, not to 1")),
        None => Ok(()),
    }
}

fn numbered_players(count: usize) -> Vec<String> {
    (1..=count).map(|number| format!("player {number}")).collect()
}

impl Tree {
    pub fn leaf(payoffs: Payoffs) -> Self {
        Self {
            players: numbered_players(payoffs.len()),
            nodes: vec![Node { number: 1, mover: Mover::Nobody, actions: Vec::new(), payoffs }],
        }
    }

    /// A new root above the subtrees. Nodes are numbered from 1 in the order in which they are written.
    pub fn joining(mover: Mover, subtrees: Vec<(String, Self)>) -> Result<Self> {
        let Some(players) = subtrees.first().map(|(_, tree)| tree.players.clone()) else {
            return invalid("a move needs an option");
        };
        if let Some((_, other)) = subtrees.iter().find(|(_, tree)| tree.players.len() != players.len()) {
            return invalid(format!(
                "one option has payoffs for {} player(s), and another for {}",
                players.len(),
                other.players.len()
            ));
        }
        match &mover {
            Mover::Player { player, .. } if *player >= players.len() => {
                return invalid(format!(
                    "player {} moves, but the payoffs are for {} player(s)",
                    player + 1,
                    players.len()
                ));
            }
            Mover::Chance(probabilities) => require_distribution(probabilities)?,
            _ => {}
        }
        TREE_NODES.admit(subtrees.iter().map(|(_, tree)| tree.nodes.len()).sum::<usize>())?;
        let mut nodes =
            vec![Node { number: 1, mover, actions: Vec::new(), payoffs: vec![Rational::ZERO; players.len()] }];
        let mut numbers = 1;
        for (name, tree) in subtrees {
            let (offset, highest) = (nodes.len(), tree.nodes.iter().map(|node| node.number).max().unwrap_or(0));
            nodes[0].actions.push(Action { name, child: offset });
            for mut node in tree.nodes {
                node.number += numbers;
                node.actions.iter_mut().for_each(|action| action.child += offset);
                if let Mover::Player { information: Some(set), .. } = &mut node.mover {
                    *set += offset;
                }
                nodes.push(node);
            }
            numbers += highest;
        }
        Ok(Self { players, nodes })
    }

    /// Each of two players may take or pass so many times. Taking at the k-th move, from 1, pays the mover k
    /// and the other k − 2, or 0 at the first. If nobody takes, each gets one less than the last taker would.
    pub fn centipede(rounds: usize) -> Result<Self> {
        let (moves, mut nodes) = (TREE_NODES.admit(4 * rounds)? / 2, Vec::new());
        let leaf = |number: usize, payoffs: [usize; 2]| Node {
            number,
            mover: Mover::Nobody,
            actions: Vec::new(),
            payoffs: payoffs.map(Into::into).into(),
        };
        for (made, player) in (0..moves).zip([0, 1].into_iter().cycle()) {
            let actions =
                [("take", 1), ("pass", 2)].map(|(name, step)| Action { name: name.into(), child: 2 * made + step });
            let mover = Mover::Player { player, information: None };
            nodes.push(Node { mover, actions: actions.into(), ..leaf(2 * made + 1, [0, 0]) });
            nodes.push(leaf(2 * made + 2, super::bimatrix::cell(player, made + 1, made.saturating_sub(1))));
        }
        nodes.push(leaf(2 * moves + 1, [moves - 1; 2]));
        Ok(Self { players: numbered_players(2), nodes })
    }

    /// Two players move in turn from the start. A sink pays first the one who would move next, then the other.
    pub fn of_graph(graph: &Graph, rewards: &BTreeMap<Vertex, [Rational; 2]>, start: Vertex) -> Result<Self> {
        TREE_NODES.admit(graph.size())?;
        let mut is_reached = vec![[false; 2]; graph.vertices().len()];
        is_reached[start as usize][0] = true;
        let mut states = Vec::new();
        for (vertex, player) in graph.generations()?.into_iter().rev().flatten().cartesian_product(0..2) {
            if is_reached[vertex as usize][player] {
                graph.successors(vertex).iter().for_each(|&next| is_reached[next as usize][1 - player] = true);
                states.push((vertex, player));
            }
        }
        let places: BTreeMap<_, _> = states.iter().copied().zip(0..).inserted();
        let node = |&(vertex, player): &(Vertex, usize)| {
            let action = |&next: &Vertex| Action { name: (next + 1).to_string(), child: places[&(next, 1 - player)] };
            let (number, actions) = (vertex as usize + 1, graph.successors(vertex).iter().map(action).collect_vec());
            let (mover, payoffs) = match (rewards.get(&vertex), actions.is_empty()) {
                (Some(pair), true) => (Mover::Nobody, vec![pair[player].clone(), pair[1 - player].clone()]),
                (None, false) => (Mover::Player { player, information: None }, vec![Rational::ZERO; 2]),
                (None, true) => return invalid(format!("the sink {number} has no reward")),
                (Some(_), false) => return invalid(format!("the vertex {number} has a reward, but is not a sink")),
            };
            Ok(Node { number, mover, actions, payoffs })
        };
        Ok(Self { players: numbered_players(2), nodes: states.iter().map(node).try_collect()? })
    }

    /// For each player: the places of the nodes of each information set, in the order of their first nodes.
    pub fn information_sets(&self) -> Vec<Vec<Vec<usize>>> {
        let (mut sets, mut known) = (vec![Vec::<Vec<usize>>::new(); self.players.len()], BTreeMap::new());
        for (place, node) in self.nodes.iter().enumerate() {
            if let Mover::Player { player, information } = node.mover {
                let next = sets[player].len();
                let set = information.map_or(next, |information| *known.entry((player, information)).or_insert(next));
                sets[player].extend((set == next).then(Vec::new));
                sets[player][set].push(place);
            }
        }
        sets
    }

    /// A strategy picks an action at every information set of its player.
    pub fn strategic_form(&self) -> Result<Table> {
        let sets = self.information_sets();
        let Some([first, second]) = sets.iter().collect_array() else {
            return invalid(format!(
                "the strategic form is supported for two players, and this game has {}",
                sets.len()
            ));
        };
        let options = |set: &Vec<usize>| &self.nodes[set[0]].actions;
        let cells = GAME_CELLS
            .admit(first.iter().chain(second).map(|set| options(set).len()).fold(1, usize::saturating_mul))?;
        TREE_WORK.admit(4 * cells * self.nodes.len())?;
        let plans = [first, second]
            .map(|sets| sets.iter().map(|set| 0..options(set).len()).multi_cartesian_product().collect_vec());
        let mut chosen = vec![0; self.nodes.len()];
        let game = Bimatrix::from_fn([plans[0].len(), plans[1].len()], |cell| {
            for (set, &action) in (0..2).flat_map(|player| sets[player].iter().zip(&plans[player][cell[player]])) {
                set.iter().for_each(|&place| chosen[place] = action);
            }
            let payoffs = if budget::poll().is_ok() { self.expected(&chosen) } else { vec![Rational::ZERO; 2] };
            [0, 1].map(|player| (&payoffs[player]).into())
        })?;
        budget::poll()?;
        let name = |player: usize, plan: &Vec<usize>| {
            sets[player].iter().zip(plan).map(|(set, &action)| &options(set)[action].name).join("/")
        };
        let strategies = [0, 1].map(|player| plans[player].iter().map(|plan| name(player, plan)).collect());
        Ok(Table { game, title: String::new(), players: [0, 1].map(|player| self.players[player].clone()), strategies })
    }

    /// The payoffs when each node's player takes the action with the place given.
    pub fn expected(&self, chosen: &[usize]) -> Payoffs {
        let (mut reach, mut total) = (vec![Rational::ZERO; self.nodes.len()], vec![Rational::ZERO; self.players.len()]);
        reach[0] = Rational::ONE;
        for (place, node) in self.nodes.iter().enumerate() {
            let chance = std::mem::take(&mut reach[place]);
            if chance == 0 {
                continue;
            }
            total = plus(&total, &node.payoffs, &chance);
            match &node.mover {
                Mover::Nobody => {}
                Mover::Chance(all) => {
                    node.actions.iter().zip(all).for_each(|(action, p)| reach[action.child] += &chance * p)
                }
                Mover::Player { .. } => reach[node.actions[chosen[place]].child] += chance,
            }
        }
        total
    }
}

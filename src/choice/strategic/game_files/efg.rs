//! Gambit's extensive form: the nodes in prefix order. An information set or an outcome is described
//! where it first stands, and may later go by its number alone.

use super::tokens::Tokens;
use crate::strategic::tree::{Action, Mover, Node, Payoffs, Tree, require_distribution};
use algebra::exact::limits::TREE_NODES;
use algebra::exact::traits::*;
use algebra::exact::{Rational, Result};
use check::ordered::singleton;
use files::text::at_line;
use std::collections::BTreeMap;

/// The actions of an information set, with their probabilities if chance moves.
type Options = Vec<(String, Option<Rational>)>;

struct Reader<'a> {
    tokens: Tokens<'a>,
    players: usize,
    /// By the player, where chance is 0, and the number of the set.
    sets: BTreeMap<[usize; 2], Options>,
    /// The place of the first node of each set.
    first_nodes: BTreeMap<[usize; 2], usize>,
    outcomes: BTreeMap<usize, Payoffs>,
}

/// The description that goes with a number. A repeated one must not differ.
fn described<K: Ord, T: Clone + PartialEq>(
    known: &mut BTreeMap<K, T>,
    key: K,
    given: Option<T>,
    what: &str,
) -> std::result::Result<T, String> {
    match (known.get(&key), given) {
        (Some(first), Some(again)) if *first != again => Err(format!("{what} was described differently before")),
        (Some(first), _) => Ok(first.clone()),
        (None, Some(first)) => Ok(known.entry(key).or_insert(first).clone()),
        (None, None) => Err(format!("{what} has not been described")),
    }
}

impl Reader<'_> {
    fn options(&mut self, player: usize, line: u64) -> Result<(usize, Options)> {
        let set = self.tokens.index("the number of an information set")?;
        self.tokens.optional_text()?;
        let option = |tokens: &mut Tokens| {
            Ok((tokens.text("an action")?, (player == 0).then(|| tokens.number("a probability")).transpose()?))
        };
        let given = (self.tokens.peek() == "{").then(|| self.tokens.list(option)).transpose()?;
        let options = described(&mut self.sets, [player, set], given, &format!("the information set {set}"));
        match options.map_err(|why| at_line(line, why))? {
            options if options.is_empty() => Err(at_line(line, "a move needs an action")),
            options => Ok((set, options)),
        }
    }

    fn payoffs(&mut self, line: u64) -> Result<Payoffs> {
        let outcome = self.tokens.index("the number of an outcome")?;
        self.tokens.optional_text()?;
        let given =
            (self.tokens.peek() == "{").then(|| self.tokens.list(|tokens| tokens.number("a payoff"))).transpose()?;
        if let Some(payoffs) = given.as_ref().filter(|payoffs| payoffs.len() != self.players) {
            return Err(at_line(line, format!("there are {} payoff(s) for {} player(s)", payoffs.len(), self.players)));
        }
        described(&mut self.outcomes, outcome, given, &format!("the outcome {outcome}"))
            .map_err(|why| at_line(line, why))
    }

    /// Its actions have no children yet.
    fn node(&mut self, place: usize) -> Result<Node> {
        let line = self.tokens.line;
        let Some(kind) = ["t", "c", "p"].into_iter().find(|kind| self.tokens.take(kind)) else {
            return Err(self.tokens.expected("a node, which starts with `p`, `c` or `t`"));
        };
        self.tokens.text("the node's name")?;
        let (mover, options) = match kind {
            "t" => (Mover::Nobody, Vec::new()),
            "c" => {
                let options = self.options(0, line)?.1;
                let probabilities: Vec<_> = options.iter().filter_map(|(_, probability)| probability.clone()).collect();
                require_distribution(&probabilities)
                    .map_err(|why| at_line(line, format!("{why}; write thirds and the like as fractions")))?;
                (Mover::Chance(probabilities), options)
            }
            _ => {
                let player = self.tokens.index("the number of a player")?;
                if !(1..=self.players).contains(&player) {
                    return Err(at_line(line, format!("there is no player {player}")));
                }
                let (set, options) = self.options(player, line)?;
                let information = Some(*self.first_nodes.entry([player, set]).or_insert(place));
                (Mover::Player { player: player - 1, information }, options)
            }
        };
        let actions = options.into_iter().map(|(name, _)| Action { name, child: 0 }).collect();
        Ok(Node { number: place + 1, mover, actions, payoffs: self.payoffs(line)? })
    }
}

pub(super) fn read(text: &str) -> Result<Tree> {
    let (mut tokens, _, players) = Tokens::open(text, "EFG", "2")?;
    tokens.optional_text()?;
    let outcomes = singleton::<BTreeMap<_, _>, _>((0, vec![Rational::ZERO; players.len()]));
    let mut reader =
        Reader { tokens, players: players.len(), sets: BTreeMap::new(), first_nodes: BTreeMap::new(), outcomes };
    // The actions that wait for their nodes, as the places of the parent and of the action.
    let (mut nodes, mut waiting, mut size) = (Vec::<Node>::new(), vec![None::<[usize; 2]>], 0);
    while let Some(parent) = waiting.pop() {
        let (place, node) = (nodes.len(), reader.node(nodes.len())?);
        size = TREE_NODES.admit(size + node.actions.len() + players.len() / 8)?;
        if let Some([parent, action]) = parent {
            nodes[parent].actions[action].child = place;
        }
        waiting.extend((0..node.actions.len()).rev().map(|action| Some([place, action])));
        nodes.push(node);
    }
    reader.tokens.require("")?;
    let name = |(name, number): (String, usize)| {
        if name.is_empty() || name == number.to_string() { format!("player {number}") } else { name }
    };
    Ok(Tree { players: players.into_iter().zip(1..).map(name).collect(), nodes })
}

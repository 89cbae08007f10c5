//! Loopy games in CGSuite's notation: `pass` is a move to the same position, a letter labels a longer
//! cycle, and `&` joins an onside to an offside.

use super::Loopy;
use super::arena::Arena;
use super::order::is_at_least;
use crate::connectivity::strong_components;
use crate::partizan::compact::Compact;
use crate::partizan::notation::Printed;
use crate::partizan::{Game, Side, for_both};
use algebra::exact::budget::Budget;
use algebra::exact::limits::GAME_TEXT;
use algebra::exact::sorting::Arranged;
use algebra::exact::stack::with_room;
use algebra::exact::{Rational, Result};
use itertools::Itertools;
use std::fmt::{self, Display};

/// An option, as far as the names tell them apart.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Seen {
    Number,
    Starred,
    Pass,
    Other(usize),
}

struct Printer<'a> {
    arena: &'a Arena,
    short: Vec<Option<Game>>,
    /// The nodes whose braces are open, with their labels once they need one.
    open: Vec<(usize, Option<String>)>,
    labels: usize,
    size: Budget,
}

impl Printer<'_> {
    /// The options of the side and of the other, beside a number.
    fn seen(&self, node: usize, side: Side, number: &Rational) -> [Vec<Seen>; 2] {
        let one = |&option: &usize| match self.short[option].and_then(Game::compact).as_deref() {
            Some(Compact { number: own, ups, star }) if own == number && *ups == 0 && *star <= 1 => {
                if *star == 0 {
                    Seen::Number
                } else {
                    Seen::Starred
                }
            }
            _ if option == node => Seen::Pass,
            _ => Seen::Other(option),
        };
        [side, side.other()].map(|side| self.arena.options(node, side).iter().map(one).arranged().collect())
    }

    /// The name of an infinitesimal on this side of the number.
    fn small(&self, node: usize, side: Side, number: &Rational) -> Result<Option<String>> {
        use Seen::{Number, Other, Pass, Starred};
        let (arrow, [own, other]) = (["^", "v"][side as usize], self.seen(node, side, number));
        let is = |node: usize, side: Side, own: &[Seen], other: &[Seen]| self.seen(node, side, number) == [own, other];
        Ok(Some(match (&own[..], &other[..]) {
            ([Number], [Pass]) => ["over", "under"][side as usize].into(),
            ([Pass], [Starred]) => format!("{arrow}[on]"),
            ([Number, Pass], [Number]) => format!("{arrow}[on]*"),
            ([Number], &[Other(reply)]) if is(reply, side.other(), &[Number, Pass], &[Number]) => {
                format!("{arrow}<on>")
            }
            ([Number, Starred], &[Other(reply)]) if is(reply, side.other(), &[Pass], &[Starred]) => {
                format!("{arrow}<on>*")
            }
            ([Number], &[Other(reply)]) if *number == 0 && self.is_plumtree(node)? => {
                let [own, other] = self.seen(reply, side, number);
                let ([Number], &[Other(threat)]) = (&own[..], &other[..]) else { return Ok(None) };
                let (threat, over) = (self.arena.from(threat)?, Arena(vec![[vec![1], vec![0]], Default::default()]));
                let size = if side == Side::Left { threat.negative() } else { threat };
                if !is_at_least(&size, &over)? {
                    return Ok(None);
                }
                format!("{}({})", ["Tiny", "Miny"][side as usize], text(&size)?)
            }
            _ => return Ok(None),
        }))
    }

    /// Whether its only cycles are passes.
    fn is_plumtree(&self, node: usize) -> Result<bool> {
        let game = self.arena.from(node)?;
        Ok(strong_components(&game.moves()?)?.len() == game.0.len())
    }

    fn is_switch(&self, node: usize) -> Result<bool> {
        let ([left, right], game) = (&self.arena.0[node], self.arena.from(node)?);
        Ok(left.len() == right.len()
            && !left.contains(&node)
            && self.is_plumtree(node)?
            && game.is_stopper()?
            && is_at_least(&game, &game.negative())?
            && is_at_least(&game.negative(), &game)?)
    }

    fn named(&self, node: usize) -> Result<Option<Printed>> {
        for side in Side::BOTH {
            if self.arena.options(node, side) == [node] && self.arena.options(node, side.other()).is_empty() {
                return Ok(Some(Printed::word(["on", "off"][side as usize].into())));
            }
            for compact in self.arena.0[node].iter().flatten().filter_map(|&option| self.short[option]?.compact()) {
                if let Some(name) = self.small(node, side, &compact.number)? {
                    return Ok(Some(Printed::moved(&compact.number, name)));
                }
            }
        }
        Ok(None)
    }

    fn options(&mut self, node: usize, side: Side) -> Result<Vec<Printed>> {
        let (short, loopy): (Vec<_>, Vec<_>) =
            self.arena.options(node, side).iter().copied().partition(|&option| self.short[option].is_some());
        let short = short.into_iter().filter_map(|option| self.short[option]).arranged_by(|a, b| a.listing_order(*b));
        let mut printed: Vec<_> = short.map(Game::printed).try_collect()?;
        let others: Vec<_> =
            loopy.iter().filter(|&&option| option != node).map(|&option| self.node(option)).try_collect()?;
        printed
            .extend(others.into_iter().arranged().chain(loopy.contains(&node).then(|| Printed::word("pass".into()))));
        Ok(printed)
    }

    fn node(&mut self, node: usize) -> Result<Printed> {
        self.size.spend(self.arena.0.len() as u64)?;
        if let Some((_, label)) = self.open.iter_mut().find(|(open, _)| *open == node) {
            let fresh = || {
                self.labels += 1;
                if self.labels <= 20 {
                    char::from(b'`' + self.labels as u8).to_string()
                } else {
                    format!("a{}", self.labels)
                }
            };
            return Ok(Printed::word(label.get_or_insert_with(fresh).clone()));
        }
        if let Some(named) = self.short[node].map_or_else(|| self.named(node), |game| game.printed().map(Some))? {
            return Ok(named);
        }
        if self.is_switch(node)? {
            return Printed::switch(with_room(|| self.options(node, Side::Left))??);
        }
        self.open.push((node, None));
        let printed = Printed::options(with_room(|| for_both(|side| self.options(node, side)))??)?;
        Ok(match self.open.pop().and_then(|(_, label)| label) {
            Some(label) => Printed::word(label + &printed.braced()),
            None => printed,
        })
    }
}

fn text(arena: &Arena) -> Result<String> {
    let mut printer =
        Printer { arena, short: arena.short_values()?, open: Vec::new(), labels: 0, size: Budget::new(GAME_TEXT) };
    printer.node(0).map(Printed::braced)
}

impl Loopy {
    fn text(&self) -> Result<String> {
        if let Some(stopper) = self.as_stopper()? {
            return text(&stopper);
        }
        let sides =
            format!("{} & {}", text(&self.seen_by(Side::Left)?)?, text(&self.seen_by(Side::Right)?.negative())?);
        Ok(if sides == "on & off" { "dud".into() } else { sides })
    }
}

impl Display for Loopy {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Short(game) => game.fmt(f),
            Self::Sided(_) => {
                f.write_str(&self.text().unwrap_or_else(|error| format!("<a game that is not printed: {error}>")))
            }
        }
    }
}

//! Strategy certificates. The checker lists the moves, and values choose among the winner's.

use super::position::Position;
use super::ruleset::{Ruleset, Solver, Table};
use super::store::deeper;
use super::{Game, Outcome, Side, for_both};
use algebra::exact::budget::Budget;
use algebra::exact::limits::{CLAIMED_FORMS, CLAIMED_POSITIONS, STEPS};
use algebra::exact::sorting::Arranged;
use algebra::exact::{Integer, Rational, Result, undecided};
use check::certificate::Certificate;
use check::certificate::encoding::{self, Listed};
use check::certificate::strategy::{Form, GameClaim, Lemma, Play, Shared, Statement, Strategies};
use check::limits::{NAME_BYTES, Work};
use check::strategy::arena::{Arena, Component, Node, Sum};
use check::term::{Count, Decimal, Fraction};
use check::{Rejection, strategy::replay};
use itertools::Itertools;
use prove::Verdict;
use rustc_hash::FxHashMap;
use std::collections::hash_map::Entry;
use std::rc::Rc;

/// What the engine knows of one ruleset in a claim.
#[derive(Clone)]
pub enum Advice {
    /// The starting position, which reads the checker's cells.
    Cells(Rc<dyn Position>),
    Table(Rc<[Valued]>),
}

pub struct Valued {
    value: Game,
    distance: u64,
}

/// A game of a claim: its form, and its summands for the engine.
#[derive(Clone)]
pub struct Stated {
    pub form: Form,
    /// For each ruleset, in the order in which the form has them.
    advice: Vec<Advice>,
    /// Positions, with their signs, whose values may be too costly.
    positions: Vec<(Rc<dyn Position>, Side)>,
    rest: Game,
}

impl Stated {
    pub fn written(form: Form, value: Game) -> Self {
        Self { form, advice: Vec::new(), positions: Vec::new(), rest: value }
    }

    pub fn canonical(value: Game) -> Result<Self> {
        Ok(Self::written(canonical_form(value, &mut Budget::new(CLAIMED_FORMS))?, value))
    }

    pub fn on_cells(form: Form, start: Rc<dyn Position>) -> Result<Self> {
        Ok(Self {
            form,
            advice: vec![Advice::Cells(start.clone())],
            positions: vec![(start, Side::Left)],
            rest: Game::number(0)?,
        })
    }

    /// Lists every part that play can reach, the later ones first. The parts must use no symmetry.
    pub fn tabulated<R: Ruleset>(
        rules: &R,
        start: &R::Position,
        name: impl Fn(&R::Position) -> Option<Vec<Integer>>,
    ) -> std::result::Result<Self, R::Error> {
        let split = |position: &R::Position| {
            let mut parts = Vec::new();
            rules.parts(position, &mut parts);
            parts.into_iter().map(|part| part.position).collect_vec()
        };
        let (mut options, mut order, mut size) = (FxHashMap::default(), Vec::new(), Budget::new(CLAIMED_FORMS));
        let mut stack = split(start).into_iter().map(|part| (part, false)).collect_vec();
        while let Some((part, is_finished)) = stack.pop() {
            if is_finished {
                order.push(part);
            } else if let Entry::Vacant(entry) = options.entry(part.clone()) {
                let sums = for_both(|side| rules.options(&part, side).map(|all| all.iter().map(split).collect_vec()))?;
                size.spend(sums.iter().flatten().map(|sum| sum.len() as u64 + 1).sum())?;
                stack.push((part.clone(), true));
                stack.extend(sums.iter().flatten().flatten().map(|next| (next.clone(), false)));
                entry.insert(sums);
                CLAIMED_POSITIONS.admit(options.len())?;
            }
        }
        let places: FxHashMap<_, _> = order.iter().zip((0..).map(Count)).collect();
        let sum = |parts: &Vec<R::Position>| parts.iter().map(|part| places[part]).arranged().collect_vec();
        let is_short = |name: &Vec<Decimal>| {
            name.iter().map(|number| number.as_str().len() + 1).sum::<usize>() as u64 <= NAME_BYTES.most
        };
        let names = order
            .iter()
            .map(|part| name(part).map(|name| name.iter().map(Decimal::of).collect()).filter(is_short))
            .collect_vec();
        let are_distinct = names.iter().flatten().all_unique();
        let listed = |(part, name): (&R::Position, Option<Vec<Decimal>>)| Listed {
            name: name.filter(|_| are_distinct),
            options: options[part].each_ref().map(|sums| sums.iter().map(sum).arranged().dedup().collect()),
        };
        let form = Form::Table(encoding::Table {
            start: sum(&split(start)),
            positions: order.iter().zip(names).map(listed).collect(),
        });
        let mut table = Table::default();
        let mut solver = Solver::new(rules, &mut table);
        let valued = order
            .iter()
            .map(|part| solver.value(part).map(|value| Valued { value, distance: rules.distance(part) }))
            .try_collect()?;
        Ok(Self { form, advice: vec![Advice::Table(valued)], positions: Vec::new(), rest: solver.value(start)? })
    }

    pub fn negative(self) -> Result<Self> {
        let positions = self.positions.into_iter().map(|(position, sign)| (position, sign.other())).collect();
        Ok(Self {
            form: Form::Negative(Box::new(self.form)),
            advice: self.advice,
            positions,
            rest: self.rest.negative()?,
        })
    }

    pub fn sum(parts: Vec<Self>) -> Result<Self> {
        let (mut total, mut forms) = (Self::canonical(Game::number(0)?)?, Vec::new());
        for part in parts {
            forms.push(part.form);
            total.advice.extend(part.advice);
            total.positions.extend(part.positions);
            total.rest = total.rest.plus(part.rest)?;
        }
        Ok(Self { form: Form::Sum(forms), ..total })
    }
}

fn canonical_form(game: Game, size: &mut Budget) -> Result<Form> {
    size.spend(1)?;
    let Some(compact) = game.compact() else {
        let options = |side| game.listed(side)?.into_iter().map(|option| canonical_form(option, size)).collect();
        return deeper(|| for_both(options)).map(Form::Options);
    };
    let parts = [
        (compact.number != 0 || game.is_zero()).then(|| Form::Number(Fraction::of(&compact.number))),
        (compact.ups != 0).then(|| Form::Ups(Decimal::of(&compact.ups))),
        Some(Form::Star(Count(STEPS.admit(&compact.star)?))).filter(|_| compact.star != 0),
    ];
    Ok(parts.into_iter().flatten().exactly_one().unwrap_or_else(|parts| Form::Sum(parts.collect())))
}

/// Whether the side wins by starting in a sum. Only the first position can do without its value.
fn wins(positions: &[(Rc<dyn Position>, Side)], mut rest: Game, first: Side) -> Result<bool> {
    let Some(((searched, sign), others)) = positions.split_first() else { return rest.wins_first(first) };
    for (position, sign) in others {
        rest = rest.plus(position.value()?.signed(*sign)?)?;
    }
    searched.wins(rest.signed(*sign)?, first.times(*sign))
}

struct Adviser {
    advice: Vec<Advice>,
    /// The values of the checker's games in braces, as far as they have been needed.
    braces: Vec<Game>,
}

/// A sum of the checker's, in the engine's terms.
struct Appraisal {
    positions: Vec<(Rc<dyn Position>, Side)>,
    rest: Game,
    distance: u64,
}

impl Adviser {
    fn appraise(&self, sum: &Sum) -> Result<Appraisal> {
        let mut total = Appraisal { positions: Vec::new(), rest: Game::number(0)?, distance: 0 };
        for Component { node, sign } in sum {
            let value = match node {
                Node::Number { numerator, places } => Game::number(
                    numerator.to_string().parse::<Rational>().expect("an integer prints as one") >> *places,
                )?,
                Node::Star(size) => Game::nimber(*size)?,
                Node::Braces(place) => self.braces[*place],
                Node::Listed { ruleset, position } if let Advice::Table(table) = &self.advice[*ruleset] => {
                    total.distance += table[*position].distance;
                    table[*position].value
                }
                Node::Cells { ruleset, cells } if let Advice::Cells(start) = &self.advice[*ruleset] => {
                    let position = start.with_cells(cells);
                    total.distance += position.distance();
                    total.positions.push((position, *sign));
                    continue;
                }
                _ => unreachable!("the advice follows the order of the claim"),
            };
            total.rest = total.rest.plus(value.signed(*sign)?)?;
        }
        Ok(total)
    }

    fn choose(&mut self, arena: &Arena, options: &[Sum], mover: Side) -> Result<usize> {
        for sums in &arena.braces[self.braces.len()..] {
            let values = for_both(|side| {
                sums[side as usize].iter().map(|sum| Ok(self.appraise(sum)?.rest)).collect::<Result<_>>()
            })?;
            self.braces.push(Game::new(values)?);
        }
        let appraisals: Vec<_> = options.iter().map(|option| self.appraise(option)).try_collect()?;
        // The fewer moves the loser is left with, the smaller the strategy.
        let replies = |option: &Appraisal| {
            let count = |(position, sign): &(Rc<dyn Position>, Side)| {
                position.options(mover.other().times(*sign)).map_or(0, |all| all.len())
            };
            option.positions.iter().map(count).sum::<usize>()
        };
        for (place, option) in
            appraisals.iter().enumerate().arranged_by_key(|(_, option)| (option.distance, replies(option)))
        {
            if !wins(&option.positions, option.rest, mover.other())? {
                return Ok(place);
            }
        }
        undecided("the engine's values and the checker's rules disagree")
    }
}

/// The place of a value among the games of the evidence, where each comes after its options.
fn share(value: Game, games: &mut Vec<Shared>, places: &mut FxHashMap<Game, Count>) -> Result<Count> {
    if let Some(&place) = places.get(&value) {
        return Ok(place);
    }
    let game = match value.compact() {
        Some(_) => Shared::Form(Stated::canonical(value)?.form),
        None => Shared::Options(deeper(|| {
            for_both(|side| value.listed(side)?.into_iter().map(|option| share(option, games, places)).collect())
        })?),
    };
    games.push(game);
    places.insert(value, Count(games.len() - 1));
    Ok(places[&value])
}

/// The verdict on a statement about a game, or about a difference of two.
pub fn prove(statement: Statement, game: Stated) -> Result<Verdict> {
    let outcome = Outcome::of(for_both(|first| wins(&game.positions, game.rest, first))?);
    let claim = GameClaim { holds: statement.holds_for(outcome), statement };
    let plays = Side::BOTH.map(|first| Play { first, winner: outcome.winner(first) });
    let suffices = |play: &&Play| {
        let mut alike = Outcome::ALL.into_iter().filter(|other| other.winner(play.first) == play.winner);
        alike.all(|other| claim.statement.holds_for(other) == claim.holds)
    };
    let mut evidence = Strategies {
        plays: plays.iter().find(suffices).map_or(plays.into(), |&play| vec![play]),
        ..Strategies::default()
    };
    let mut places = FxHashMap::default();
    for (ruleset, advice) in game.advice.iter().enumerate() {
        let Advice::Table(table) = advice else { continue };
        for (position, valued) in table.iter().enumerate() {
            let game = share(valued.value, &mut evidence.games, &mut places)?;
            evidence.lemmas.push(Lemma { ruleset: Count(ruleset), position: Count(position), game });
        }
    }
    let (mut adviser, mut moves, mut failure) = (Adviser { advice: game.advice, braces: Vec::new() }, Vec::new(), None);
    let replayed = replay(&claim, &evidence, &Work::default(), &mut |arena, options, mover| {
        let place = adviser.choose(arena, options, mover).map_err(|error| failure = Some(error));
        place.inspect(|&place| moves.push(Count(place))).map_err(|()| Rejection::BeyondLimits("time"))
    });
    match (failure, replayed) {
        (Some(error), _) => Err(error),
        (_, Err(rejection)) => algebra::exact::budget::poll().map(|()| Verdict::from_check(Err(rejection))),
        _ => Ok(Verdict::of(Certificate::Strategy(claim, Strategies { moves, ..evidence }))),
    }
}

//! Thermographs: the stops of a game as a tax t on every move rises from -1.
//!
//! Left's wall is the best of her options' right walls, less t, and Right's likewise. From the
//! temperature, where they meet, both follow a vertical mast at the mean.

use super::store::{Operation, deeper, result};
use super::{Game, Side, for_both};
use algebra::exact::sorting::Arranged;
use algebra::exact::traits::*;
use algebra::exact::{Rational, Result};
use itertools::Itertools;
use rustc_hash::FxHashMap;
use std::rc::Rc;

#[derive(Clone, PartialEq, Eq)]
pub struct Corner {
    pub tax: Rational,
    pub value: Rational,
}

/// Corners by rising tax, from -1. It is vertical above the last.
#[derive(Clone)]
pub struct Wall(pub Vec<Corner>);

pub struct Thermograph {
    pub walls: [Wall; 2],
    pub mean: Rational,
    pub temperature: Rational,
}

impl Wall {
    pub fn at(&self, tax: &Rational) -> Rational {
        let above = self.0.partition_point(|corner| corner.tax <= *tax);
        let low = &self.0[above - 1];
        let rise = |high: &Corner| (&high.value - &low.value) * (tax - &low.tax) / (&high.tax - &low.tax);
        &low.value + self.0.get(above).map(rise).unwrap_or_default()
    }

    /// Without the corners at which it does not bend.
    fn through(corners: Vec<Corner>) -> Self {
        let slope = |place: usize| {
            let (low, high) = (&corners[place], corners.get(place + 1));
            high.map_or(Rational::ZERO, |high| (&high.value - &low.value) / (&high.tax - &low.tax))
        };
        let bends = (0..corners.len()).filter(|&place| place == 0 || slope(place - 1) != slope(place));
        Self(bends.map(|place| corners[place].clone()).collect())
    }

    fn taxes(&self, other: &Self) -> Vec<Rational> {
        self.0.iter().chain(&other.0).map(|corner| corner.tax.clone()).arranged().dedup().collect()
    }

    /// The better of the two for the side, at each tax.
    fn best(&self, other: &Self, side: Side) -> Self {
        let (taxes, gap) = (self.taxes(other), |tax: &Rational| self.at(tax) - other.at(tax));
        let crossings = taxes
            .iter()
            .tuple_windows()
            .filter(|(low, high)| gap(low) * gap(high) < 0)
            .map(|(low, high)| root(gap, low, high));
        let corner = |tax: Rational| {
            let (a, b) = (self.at(&tax), other.at(&tax));
            Corner { value: if side == Side::Left { a.max(b) } else { a.min(b) }, tax }
        };
        Self::through(taxes.iter().cloned().merge(crossings).map(corner).collect())
    }
}

/// The zero of the linear function that agrees with this one at two points.
fn root(function: impl Fn(&Rational) -> Rational, low: &Rational, high: &Rational) -> Rational {
    low + (high - low) * function(low) / (function(low) - function(high))
}

impl Thermograph {
    fn between(scaffolds: &[Wall; 2]) -> Self {
        let taxed = |side: Side, tax: &Rational| scaffolds[side as usize].at(tax) - tax * Rational::from(side.sign());
        let gap = |tax: &Rational| taxed(Side::Left, tax) - taxed(Side::Right, tax);
        let taxes = scaffolds[0].taxes(&scaffolds[1]);
        let open = taxes.partition_point(|tax| gap(tax) > 0);
        let temperature = open.checked_sub(1).map_or(-Rational::ONE, |last| {
            root(gap, &taxes[last], &taxes.get(open).cloned().unwrap_or_else(|| &taxes[last] + Rational::ONE))
        });
        let wall = |side| {
            let corner = |tax: &Rational| Corner { tax: tax.clone(), value: taxed(side, tax) };
            Wall::through(taxes[..open].iter().chain([&temperature]).map(corner).collect())
        };
        Self { walls: Side::BOTH.map(wall), mean: taxed(Side::Left, &temperature), temperature }
    }
}

/// The thermographs of the positions met so far.
#[derive(Default)]
struct Thermographs(FxHashMap<Game, Rc<Thermograph>>);

impl Thermographs {
    fn of(&mut self, game: Game) -> Result<Rc<Thermograph>> {
        if let Some(known) = self.0.get(&game) {
            return Ok(known.clone());
        }
        let found = Rc::new(deeper(|| self.compute(game))?);
        self.0.insert(game, found.clone());
        Ok(found)
    }

    fn compute(&mut self, game: Game) -> Result<Thermograph> {
        if let Some(mean) = game.as_integer().map(Rational::from) {
            let mast = Wall(vec![Corner { tax: -Rational::ONE, value: mean.clone() }]);
            return Ok(Thermograph { walls: [mast.clone(), mast], mean, temperature: -Rational::ONE });
        }
        // Further ups and stars change no wall.
        let game = match game.compact().as_deref().cloned() {
            Some(mut compact) => {
                compact.ups = compact.ups.clamp((-4).into(), 4.into());
                compact.star = compact.star.min(4_u8.into());
                Game::of(compact)?
            }
            None => game,
        };
        let scaffold = |side: Side| {
            let walls = game.options(side)?.map(|option| Ok(self.of(option)?.walls[side.other() as usize].clone()));
            let best = walls.process_results(|walls| walls.reduce(|a, b| a.best(&b, side)));
            best.map(|best| best.expect("only in an integer does a side have no move"))
        };
        Ok(Thermograph::between(&for_both(scaffold)?))
    }

    fn cooled(&mut self, game: Game, tax: Game) -> Result<Game> {
        result(Operation::Cool, &[game, tax], || {
            let (thermograph, amount) = (self.of(game)?, tax.stop_value(Side::Left));
            if *amount > thermograph.temperature || game.is_number() && *amount == thermograph.temperature {
                return Game::number(thermograph.mean.clone());
            }
            if *amount == 0 {
                Ok(game)
            } else {
                game.mapped(|side, option| self.cooled(option, tax)?.minus(tax.signed(side)?))
            }
        })
    }
}

impl Game {
    pub fn thermograph(self) -> Result<Rc<Thermograph>> {
        Thermographs::default().of(self)
    }

    /// The tax is a dyadic number, and not negative.
    pub fn cooled(self, tax: Rational) -> Result<Self> {
        Thermographs::default().cooled(self, Self::number(tax)?)
    }

    /// Cooled by its temperature. A number stays as it is.
    pub fn frozen(self) -> Result<Self> {
        if self.is_number() { Ok(self) } else { self.cooled(self.thermograph()?.temperature.clone()) }
    }
}

//! Formulas for a sequence of games, one for each residue class from some index on.
//!
//! A formula is a game plus a multiple of another, a number that closes in on a limit by a fixed ratio,
//! or options that are themselves formulas. The first covers periodic and arithmetic-periodic sequences.

use super::compact::Compact;
use super::notation::Printed;
use super::store::deeper;
use super::{Game, Side, for_both};
use algebra::exact::limits::NUMBER_BITS;
use algebra::exact::periodic::Repetition;
use algebra::exact::sorting::Arranged;
use algebra::exact::traits::*;
use algebra::exact::{Integer, Rational, Result, invalid};
use itertools::Itertools;

/// Longer periods are not tried.
const LONGEST_PERIOD: usize = 64;

/// A game for each k >= 0.
enum Formula {
    Linear {
        start: Game,
        step: Game,
    },
    /// A nimber that grows, beside a compact game without one.
    Nimbers {
        rest: Game,
        start: Integer,
        step: Integer,
    },
    /// limit + gap/2^(k·places), where the limit may hold ups and a star.
    Halving {
        limit: Compact,
        gap: Rational,
        places: u64,
    },
    Options([Vec<Formula>; 2]),
}

impl Formula {
    /// It fits at least two games.
    fn fit(games: &[Game]) -> Result<Option<Self>> {
        let compacts: Option<Vec<_>> = games.iter().map(|game| game.compact()).collect();
        let step = match games[1].minus(games[0]) {
            Err(algebra::exact::Error::Limit { .. }) => return Ok(None),
            step => step?,
        };
        let is_simple = step.compact().is_some();
        let linear = || Self::Linear { start: games[0], step }.if_it_gives(games);
        if let Some(found) = is_simple.then(linear).transpose()?.flatten() {
            return Ok(Some(found));
        }
        for candidate in compacts.as_deref().map(Self::compact_candidates).transpose()?.into_iter().flatten() {
            if let Some(found) = candidate.if_it_gives(games)? {
                return Ok(Some(found));
            }
        }
        match compacts.is_none().then(|| deeper(|| Self::by_options(games))).transpose()?.flatten() {
            None if !is_simple => linear(),
            found => Ok(found),
        }
    }

    fn compact_candidates(games: &[std::rc::Rc<Compact>]) -> Result<Vec<Self>> {
        let [first, second] = [0, 1].map(|place| Integer::from(&games[place].star));
        let rest = Game::of(Compact { star: 0_u8.into(), ..Compact::clone(&games[0]) })?;
        let mut all =
            Vec::from_iter((second > first).then(|| Self::Nimbers { rest, step: second - &first, start: first }));
        if let [a, b, c, ..] = games
            && b.number != c.number
            && let ratio = (&a.number - &b.number) / (&b.number - &c.number)
            && let Ok(whole) = u64::try_from(&ratio)
            && whole > 1
            && whole.is_power_of_two()
        {
            let gap = (&a.number - &b.number) * &ratio / (ratio - Rational::ONE);
            all.push(Self::Halving {
                limit: Compact { number: &a.number - &gap, ..Compact::clone(a) },
                gap,
                places: whole.ilog2().into(),
            });
        }
        Ok(all)
    }

    fn by_options(games: &[Game]) -> Result<Option<Self>> {
        let mut formulas = [Vec::new(), Vec::new()];
        for side in Side::BOTH {
            let lists: Vec<_> = games.iter().map(|game| game.listed(side)).try_collect()?;
            if !lists.iter().map(Vec::len).all_equal() {
                return Ok(None);
            }
            for place in 0..lists[0].len() {
                let Some(formula) = Self::fit(&lists.iter().map(|list| list[place]).collect_vec())? else {
                    return Ok(None);
                };
                formulas[side as usize].push(formula);
            }
        }
        Ok(Some(Self::Options(formulas)))
    }

    fn if_it_gives(self, games: &[Game]) -> Result<Option<Self>> {
        Ok((!super::any(games.iter().enumerate(), |(k, game)| Ok(self.at(&k.into())? != *game))?).then_some(self))
    }

    fn at(&self, k: &Integer) -> Result<Game> {
        match self {
            Self::Linear { start, step } => start.plus(step.times(k)?),
            Self::Nimbers { rest, start, step } => rest.plus(Game::nimber((start + step * k).unsigned_abs())?),
            Self::Halving { limit, gap, places } => {
                let shift = NUMBER_BITS.admit(&(k * Integer::from(*places)))?;
                Game::of(limit.plus(&Compact::of(gap >> shift)))
            }
            Self::Options(formulas) => deeper(|| {
                Game::new(for_both(|side| formulas[side as usize].iter().map(|formula| formula.at(k)).collect())?)
            }),
        }
    }

    /// How many games determine it.
    fn unknowns(&self) -> usize {
        match self {
            Self::Linear { step, .. } if step.is_zero() => 1,
            Self::Linear { .. } | Self::Nimbers { .. } => 2,
            Self::Halving { .. } => 3,
            Self::Options(formulas) => formulas.iter().flatten().map(Self::unknowns).max().unwrap_or(1),
        }
    }

    /// In a variable that is `first` when k is 0.
    fn printed(&self, variable: &str, first: &Integer) -> Result<Printed> {
        let linear = |slope: &Rational, at_first: &Rational| {
            linear_text(slope, variable, &(at_first - slope * Rational::from(first)))
        };
        let beside = |text: String, rest: Game| {
            Ok(Printed::word(if rest.is_zero() { text } else { format!("{text} + {rest}") }))
        };
        let small = |compact: &Compact| Game::of(Compact { number: Rational::ZERO, ..compact.clone() });
        match self {
            Self::Linear { start, step } if step.is_zero() => start.printed(),
            Self::Linear { start, step } if let (Some(slope), Some(start)) = (step.as_number(), start.compact()) => {
                beside(linear(&slope, &start.number), small(&start)?)
            }
            Self::Linear { start, step } if step.is_number() => deeper(|| {
                let moved = |start| Self::Linear { start, step: *step }.printed(variable, first);
                Printed::options(for_both(|side| start.listed(side)?.into_iter().map(moved).collect())?)
            }),
            Self::Linear { start, step } => {
                let (count, rest) = match step.compact() {
                    Some(_) => (variable.to_owned(), start.minus(step.times(first)?)?),
                    None => (format!("({})", linear(&Rational::ONE, &Rational::ZERO)), *start),
                };
                beside(format!("{count}·({step})"), rest)
            }
            Self::Nimbers { rest, start, step } => beside(format!("*({})", linear(&step.into(), &start.into())), *rest),
            Self::Halving { limit, gap, places } => {
                let twos = gap.denominator_ref().trailing_zeros().unwrap_or(0);
                let (size, power) = ((gap << twos).abs(), linear(&(*places).into(), &twos.into()));
                let text = match (limit.number == 0, *gap < 0) {
                    (true, is_negative) => if is_negative { "-" } else { "" }.to_owned(),
                    (false, is_negative) => format!("{} {} ", limit.number, if is_negative { "-" } else { "+" }),
                };
                let size = if *size.denominator_ref() == 1 { size.to_string() } else { format!("({size})") };
                beside(format!("{text}{size}/2^({power})"), small(limit)?)
            }
            Self::Options(formulas) => deeper(|| {
                Printed::options(for_both(|side| {
                    formulas[side as usize].iter().map(|formula| formula.printed(variable, first)).collect()
                })?)
            }),
        }
    }
}

fn linear_text(slope: &Rational, variable: &str, constant: &Rational) -> String {
    let (factor, divisor) = slope.numerator_and_denominator_ref();
    let factor = if *factor == 1 { String::new() } else { format!("{factor}*") };
    let term = format!("{factor}{variable}{}", if *divisor == 1 { String::new() } else { format!("/{divisor}") });
    match (*slope < 0, *constant == 0) {
        (false, true) => term,
        (true, true) => format!("-{term}"),
        (true, false) => format!("{constant} - {term}"),
        (false, false) => format!("{term} {} {}", if *constant < 0 { "-" } else { "+" }, constant.abs()),
    }
}

/// Whether the games before `start` are an irregular beginning, and not exceptions that grow ever rarer.
fn has_settled(games: &[Game], start: usize, formulas: &[Formula]) -> Result<bool> {
    let period = formulas.len();
    let repeats = |i: usize| match formulas[(i + period - start % period) % period] {
        Formula::Linear { step, .. } => Ok(games[i].plus(step)? == games[i + period]),
        _ => Ok(false),
    };
    let repeats = (0..start).map(repeats).collect::<Result<Vec<_>>>()?;
    Ok(Repetition { preperiod: start, period }.quiet_length(|i| repeats[i]) <= games.len())
}

pub struct Family {
    pub offset: Integer,
    /// The games before the formulas apply.
    pub early: Vec<Game>,
    /// One for each of the indices that follow them, and for those a multiple of the period later.
    formulas: Vec<Formula>,
    pub count: usize,
    pub spare: usize,
}

impl Family {
    /// The family with the most games to spare. Each class must spare one, and the whole two.
    pub fn guess(games: &[Game], offset: Integer) -> Result<Option<Self>> {
        let mut best: Option<Self> = None;
        for period in 1..=(games.len() / 2).min(LONGEST_PERIOD) {
            for start in 0..=(games.len() - 2 * period).min(2 * games.len() / 3) {
                if best.as_ref().is_some_and(|best| best.spare + start + period >= games.len()) {
                    break;
                }
                let fit = |class: usize| {
                    let members = games[start + class..].iter().step_by(period).copied().collect_vec();
                    Formula::fit(&members)
                        .map(|formula| formula.filter(|formula| formula.unknowns() < members.len()))
                        .transpose()
                };
                let Some(formulas) = (0..period).map(fit).collect::<Option<Result<Vec<_>>>>().transpose()? else {
                    continue;
                };
                let spare = games.len() - start - formulas.iter().map(Formula::unknowns).sum::<usize>();
                if spare > best.as_ref().map_or(1, |best| best.spare) {
                    best = Some(Self {
                        offset: offset.clone(),
                        early: games[..start].into(),
                        formulas,
                        count: games.len(),
                        spare,
                    });
                }
                break;
            }
        }
        match best {
            Some(family) if has_settled(games, family.early.len(), &family.formulas)? => Ok(Some(family)),
            _ => Ok(None),
        }
    }

    pub fn period(&self) -> usize {
        self.formulas.len()
    }

    /// What each period adds, if that is the same in every class.
    pub fn saltus(&self) -> Option<Game> {
        let step = |formula: &Formula| if let Formula::Linear { step, .. } = formula { Some(*step) } else { None };
        self.formulas.iter().map(step).all_equal_value().ok()?
    }

    pub fn kind(&self) -> &'static str {
        match self.saltus() {
            Some(saltus) if saltus.is_zero() => "periodic",
            Some(_) => "arithmetic-periodic",
            None => "option-wise",
        }
    }

    pub fn at(&self, index: &Integer) -> Result<Game> {
        let place = index - &self.offset;
        if place < self.early.len() {
            let early = usize::try_from(&place).map(|place| self.early[place]);
            return early.or_else(|_| invalid(format!("the games start at the index {}", self.offset)));
        }
        let (k, class) = (place - Integer::from(self.early.len())).div_mod(Integer::from(self.period()));
        self.formulas[usize::try_from(&class).expect("a class is below the period")].at(&k)
    }

    /// One line for each class.
    pub fn formula(&self) -> Result<String> {
        let (period, mut lines) = (Integer::from(self.period()), Vec::new());
        for (class, formula) in self.formulas.iter().enumerate() {
            let (first, residue) = (&self.offset + Integer::from(self.early.len() + class)).div_mod(&period);
            let variable = if period == 1 { "n" } else { "k" };
            let index = linear_text(&(&period).into(), variable, &(&residue).into());
            lines.push((
                residue,
                format!("g({index}) = {} for {variable} >= {first}", formula.printed(variable, &first)?.braced()),
            ));
        }
        Ok(lines.into_iter().arranged().map(|(_, line)| line).join("\n"))
    }
}

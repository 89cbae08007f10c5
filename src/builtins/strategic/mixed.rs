//! Mixed strategies: equilibria, expected payoffs, simulation and the best-response diagram.

use super::tables::Opposed;
use crate::EvaluateAs;
use crate::arguments::{Positive, list_of};
use crate::claim_fields::ClaimFields;
use crate::pictures::Destination;
use crate::{Builtin, Call, FromValue, Written};
use algebra::exact::integer::clear_denominators;
use algebra::exact::limits::STEPS;
use algebra::exact::sorting::Arranged;
use algebra::exact::traits::*;
use algebra::exact::{Natural, Rational, budget};
use algebra::symbolic::Scalar;
use algebra::symbolic::evaluate::fraction;
use check::certificate::Certificate;
use check::term::{Fraction, Term};
use choice::strategic::bimatrix::{Bimatrix, Table};
use choice::strategic::tree::require_distribution;
use choice::strategic::{nash, ordered};
use draw::responses::Diagram;
use itertools::Itertools;
use lang::Interpreter;
use lang::error::{Result, fail, fail_at};
use lang::object::{Object, same_type};
use lang::value::Value;
use prove::Verdict;
use std::fmt::{self, Display};

pub const BUILTINS: &[Builtin] = &[
    Builtin::on_syntax(
        "nash(game, conditions..., complete = none)",
        "All extreme `equilibria`, each a pair of lists of probabilities, with their `payoffs` and connected `components`. The checker confirms each one. `complete` says whether it also confirmed that none is missing, which it does where that is quick, or if asked with `complete = true`. A 2 by 2 game may have symbols, with conditions that order them.",
        ["nash(textbook_game(\"matching_pennies\"))", "proved: the game has exactly 1 extreme equilibrium; complete: true\n  [[1/2, 1/2], [1/2, 1/2]] pays [0, 0]"],
        nash_written,
    )
    .or_on_values(|it, call| match call.values.len() {
        1 => all_equilibria(it, call.get::<Table>(0)?.game, Vec::new(), None),
        _ => fail("conditions must be written out in a call of `nash`"),
    }),
    Builtin::new(
        "lemke_howson(game, label?)",
        "One equilibrium, in the form that `nash` gives, by the path that starts by playing the strategy with this label. The labels count the rows and then the columns, and the default is 1.",
        ["lemke_howson(textbook_game(\"battle_of_the_sexes\"), 4).equilibria", "[[[0, 1], [0, 1]]]"],
        |it, call| {
            let (game, label) = (call.get::<Table>(0)?.game, call.optional::<Positive>(1)?.map_or(1, |label| label.0));
            if label > game.sizes().iter().sum::<usize>() {
                return fail(format!("the labels run from 1 to {}", game.sizes().iter().sum::<usize>())).map_err(|error| call.blame(1, error));
            }
            let solution = nash::lemke_howson(&rational(call, &game)?, label - 1)?;
            Ok(Equilibria::of(it, game, solution, Search::One))
        },
    ),
    Builtin::new(
        "minimax(game)",
        "The `value` of a zero-sum or constant-sum game for the row player, with optimal strategies in the form that `nash` gives. A matrix of numbers is taken as the row player's payoffs.",
        ["minimax([[3, -1], [-2, 1]]).value", "1/7"],
        |it, call| {
            let game = call.get::<Opposed>(0).map(|opposed| opposed.0).or_else(|_| call.get::<Table>(0).map(|table| table.game))?;
            let solution = nash::minimax(&rational(call, &game)?).map_err(|error| call.blame(0, error))?;
            Ok(Equilibria::of(it, game, solution, Search::Value))
        },
    ),
    Builtin::new(
        "expected_payoffs(game, x, y)",
        "The payoffs of the two players for lists of probabilities x and y, which may hold symbols.",
        ["expected_payoffs(textbook_game(\"stag_hunt\"), [1, 0], [q, 1 - q])", "[4*q, q + 3]"],
        |_, call| {
            let game = call.get::<Table>(0)?.game;
            payoffs(&game, &[strategy(call, &game, 0)?, strategy(call, &game, 1)?])
        },
    ),
    Builtin::new(
        "simulate(game, x, y, rounds, seed = none)",
        "The average payoffs over so many rounds, with the moves drawn from the lists of probabilities x and y.",
        ["simulate(textbook_game(\"stag_hunt\"), [0, 1], [1/2, 1/2], 100)[1]", "3"],
        simulate,
    ),
    Builtin::new(
        "plot_responses(game, file = none, title = none)",
        "The best-response diagram of a 2 by 2 game, as text or in an SVG file.",
        ["len(plot_responses(textbook_game(\"chicken\"))) > 0", "true"],
        plot_responses,
    ),
];

fn rational(call: &Call, game: &Bimatrix<Scalar>) -> Result<Bimatrix<Rational>> {
    game.rational().map_err(|error| call.blame(0, error))
}

fn strategy(call: &Call, game: &Bimatrix<Scalar>, player: usize) -> Result<Vec<Scalar>> {
    let (all, size): (Vec<Scalar>, _) = (call.get(player + 1)?, game.sizes()[player]);
    let total = Scalar::sum(all.iter().cloned().map(Ok))?;
    let fault = match all.iter().find(|x| x.is_constant() && x.sign().is_ok_and(|sign| sign.is_lt())) {
        _ if all.len() != size => {
            format!("there are {} probabilities for {size} {}", all.len(), ["row(s)", "column(s)"][player])
        }
        Some(negative) => format!("the probability {negative} is negative"),
        None if !total.equals(&Scalar::ONE)? => format!("the probabilities add up to {total}, not to 1"),
        None => return Ok(all),
    };
    fail(fault).map_err(|error| call.blame(player + 1, error))
}

fn payoffs(game: &Bimatrix<Scalar>, profile: &[Vec<Scalar>; 2]) -> Result<Value> {
    Value::list([game.expected_payoff(0, profile)?, game.expected_payoff(1, profile)?])
}

fn simulate(it: &mut Interpreter, call: &Call) -> Result<Value> {
    let (game, Positive(rounds)) = (call.get::<Table>(0)?.game, call.get(3)?);
    let thresholds = |player: usize| -> Result<Vec<Natural>> {
        strategy(call, &game, player)?;
        let probabilities: Vec<Rational> = call.get(player + 1)?;
        require_distribution(&probabilities)?;
        let running = |total: &mut Natural, weight: algebra::exact::Integer| {
            *total += weight.unsigned_abs();
            Some(total.clone())
        };
        Ok(clear_denominators(&probabilities).into_iter().scan(Natural::ZERO, running).collect())
    };
    let thresholds = [thresholds(0)?, thresholds(1)?];
    STEPS.admit(10 * rounds)?;
    let played = call.draw(it, |random| {
        let mut draw = |thresholds: &Vec<Natural>| {
            let ticket = random.natural_up_to(&(&thresholds[thresholds.len() - 1] - Natural::ONE));
            thresholds.partition_point(|threshold| *threshold <= ticket)
        };
        (0..rounds).take_while(|_| budget::poll().is_ok()).map(|_| thresholds.each_ref().map(&mut draw)).counts()
    })?;
    budget::poll()?;
    let total = |player: usize| {
        Scalar::sum(played.iter().arranged().map(|(&cell, &count)| game.at(cell)[player].times(&count.into())))
    };
    list_of(0..2, |player| Ok(total(player)?.over(&rounds.into())?.into()))
}

fn plot_responses(it: &mut Interpreter, call: &Call) -> Result<Value> {
    let (table, destination) = (call.get::<Table>(0)?, Destination::of(call, &["svg", "txt"])?);
    let game = rational(call, &table.game)?;
    if game.sizes() != [2, 2] {
        return fail(format!("the diagram needs a 2 by 2 game, and this is {}", game.sizes().iter().join(" by ")));
    }
    let diagram = Diagram {
        title: call.setting("title")?.unwrap_or(table.title),
        players: table.players,
        first_strategies: table.strategies.map(|mut names| names.swap_remove(0)),
        advantages: [0, 1]
            .map(|player| [1, 0].map(|other| game.payoff(player, 0, other) - game.payoff(player, 1, other))),
        equilibria: nash::all(&game, None)?
            .equilibria
            .into_iter()
            .map(|profile| profile.map(|mut x| x.swap_remove(0)))
            .collect(),
    };
    destination.deliver(it, call, diagram.draw(destination.medium()))
}

fn nash_written(it: &mut Interpreter, call: &Written) -> Result<Value> {
    let (table, mut complete) = (it.evaluate_as::<Table>(call.plain[0], call.env)?, None);
    for (name, value) in &call.named {
        if *name.text != *"complete" {
            return fail_at(value.span, format!("`{} =` does not fit `nash`; to compare, write `==`", name.text));
        }
        let wish = Some(it.evaluate(value, call.env)?).filter(|wish| *wish != Value::None);
        complete = wish.map(|wish| bool::from_value(&wish).map_err(|error| error.at(value.span))).transpose()?;
    }
    let conditions = super::continuous::comparisons(it, &call.plain[1..], call.env)?;
    all_equilibria(it, table.game, conditions, complete)
}

fn all_equilibria(
    it: &mut Interpreter,
    game: Bimatrix<Scalar>,
    conditions: Vec<Term>,
    complete: Option<bool>,
) -> Result<Value> {
    if conditions.is_empty() && game.cells.iter().flatten().flatten().all(Scalar::is_constant) {
        let solution = nash::all(&game.rational()?, complete)?;
        return Ok(Equilibria::of(it, game, solution, Search::All));
    }
    let ordered::Solution { equilibria, verdict } = ordered::solve(&game, conditions)?;
    Ok(Value::object(Equilibria { game, equilibria, verdict: it.record(verdict), search: Search::All }))
}

#[derive(PartialEq)]
enum Search {
    All,
    One,
    Value,
}

struct Equilibria {
    game: Bimatrix<Scalar>,
    equilibria: Vec<[Vec<Scalar>; 2]>,
    verdict: Verdict,
    search: Search,
}

impl Equilibria {
    fn of(it: &mut Interpreter, game: Bimatrix<Scalar>, solution: nash::Solution, search: Search) -> Value {
        let profile =
            |profile: [Vec<Rational>; 2]| profile.map(|strategy| strategy.into_iter().map(Into::into).collect());
        let equilibria = solution.equilibria.into_iter().map(profile).collect();
        Value::object(Self { game, equilibria, verdict: it.record(solution.verdict), search })
    }

    fn is_complete(&self) -> bool {
        match self.verdict.certificate() {
            Some(Certificate::Nash(claim, _)) => claim.complete,
            other => other.is_some(),
        }
    }
}

/// The fields of a verdict on the equilibria of a game with numbers for payoffs.
pub const EQUILIBRIA: ClaimFields = ClaimFields {
    names: &["complete", "equilibria", "payoffs"],
    is_stated_by: |certificate| matches!(certificate, Certificate::Nash(..)),
    read: |certificate, name| match certificate {
        Certificate::Nash(claim, _) => claim_field(claim, name),
        _ => Ok(None),
    },
    ..ClaimFields::NONE
};

fn claim_field(claim: &check::certificate::nash::Equilibria, name: &str) -> Result<Option<Value>> {
    let numbers = |all: &[Fraction]| Value::list(all.iter().map(fraction));
    Ok(Some(match name {
        "complete" => claim.complete.into(),
        "equilibria" => list_of(&claim.equilibria, |one| list_of(&one.strategies, |strategy| numbers(strategy)))?,
        "payoffs" => list_of(&claim.equilibria, |one| numbers(&one.payoffs))?,
        _ => return Ok(None),
    }))
}

impl Display for Equilibria {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Some(Certificate::Nash(claim, _)) = self.verdict.certificate() else { return self.verdict.fmt(f) };
        write!(f, "{}: {}", self.verdict.status(), claim.describe("the game"))?;
        let components = nash::components(&self.equilibria);
        match self.search {
            Search::Value => write!(f, "\n  so its value is {}", claim.equilibria[0].payoffs[0])?,
            Search::All if !claim.complete => {
                f.write_str("\n  the search found no other extreme one; the checker did not repeat it")?
            }
            _ => {}
        }
        if components.len() < self.equilibria.len() {
            let numbers = |members: &Vec<usize>| format!("{{{}}}", members.iter().map(|place| place + 1).join(", "));
            write!(f, "\n  components, by place in this list: {}", components.iter().map(numbers).join(", "))?;
        }
        Ok(())
    }
}

impl Object for Equilibria {
    fn type_name(&self) -> &'static str {
        "a list of equilibria"
    }

    fn items(&self) -> Option<std::rc::Rc<lang::value::Items>> {
        self.field("equilibria").ok()??.items().cloned()
    }

    fn field_names(&self) -> Vec<&'static str> {
        let own = match self.search {
            Search::All => Some("components"),
            Search::One => None,
            Search::Value => Some("value"),
        };
        let reason = self.verdict.reason().map(|_| "reason");
        let found = ["status", "complete", "equilibria", "payoffs"].into_iter().chain(own);
        found.chain(reason).chain(["claim", "certificate"]).collect()
    }

    fn field(&self, name: &str) -> Result<Option<Value>> {
        let profile = |place: usize| list_of(self.equilibria[place].clone(), Value::list);
        Ok(Some(match name {
            _ if !self.field_names().contains(&name) => return Ok(None),
            "complete" => self.is_complete().into(),
            "equilibria" => list_of(0..self.equilibria.len(), profile)?,
            "payoffs" => list_of(&self.equilibria, |profile| payoffs(&self.game, profile))?,
            "components" => list_of(nash::components(&self.equilibria), |members| list_of(members, profile))?,
            "value" => self.game.expected_payoff(0, &self.equilibria[0])?.into(),
            _ => return crate::proof::field(&self.verdict, name),
        }))
    }

    fn prove(&self) -> Result<Option<Verdict>> {
        Ok(Some(self.verdict.clone()))
    }

    fn order(&self, other: &dyn Object) -> std::cmp::Ordering {
        let other: &Self = same_type(other);
        self.game.cmp(&other.game).then_with(|| self.to_string().cmp(&other.to_string()))
    }
}

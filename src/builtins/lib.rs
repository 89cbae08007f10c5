//! The builtins, with one file a subject. Each is declared once; help, completion, the reference
//! page and the check of its arguments all come from that declaration.

mod arctangents;
mod arguments;
mod arithmetic;
mod arrangements;
mod asymptotics;
mod automatic;
mod binders;
mod bits;
mod catalogue;
mod chases;
mod claim_fields;
mod closed_form;
mod coalitions;
mod coins;
mod collections;
mod congruent;
mod core_sequences;
mod counts;
mod declaration;
mod digit_maps;
mod elections;
mod equations;
mod estimate;
mod formulas;
mod guessing;
pub mod help;
mod identities;
mod impartial;
mod life;
mod lines;
pub mod lookup;
mod matchings;
mod matrices;
mod misere;
mod named_sequences;
mod native;
mod operators;
mod paper;
mod partizan;
mod pegs;
mod pi_series;
mod pictures;
pub mod play;
mod polynomials;
mod power;
mod primes;
mod proof;
mod puzzles;
mod reals;
mod relations;
mod retrograde;
mod scripts;
mod series;
mod session;
mod sheet;
mod special;
mod strategic;
mod strings;
mod subsets;
mod substitution;
mod tables;
mod tabulated;
pub mod terms;
mod triangles;

pub use impartial::naming::Naming;

use arguments::{Call, EvaluateAs, FromValue};
use check::term::Theorem;
use declaration::{Builtin, Declared};
use impartial::Game;
use impartial::game::{GameValue, as_game, as_native_game};
use lang::Interpreter;
use lang::error::Result;
use lang::function::Env;
use lang::library::Library;
use lang::primitive::{Primitive, Written};
use lang::syntax::{Argument, Expr};
pub use native::{AsNative, IntoValue, Native};
use prove::Verdict;
use std::sync::LazyLock;

/// Each subject with its functions, in the order of the reference.
const SUBJECTS: &[(&str, &[Builtin])] = &[
    ("arithmetic", arithmetic::BUILTINS),
    ("ranges", binders::BUILTINS),
    ("collections", collections::BUILTINS),
    ("tables", tables::BUILTINS),
    ("strings", strings::BUILTINS),
    ("bits", bits::BUILTINS),
    ("objects to count", arrangements::BUILTINS),
    ("algebra", formulas::BUILTINS),
    ("polynomials and algebraic numbers", polynomials::BUILTINS),
    ("equations", equations::BUILTINS),
    ("matrices", matrices::BUILTINS),
    ("power series", series::BUILTINS),
    ("operators", operators::BUILTINS),
    ("guessing", guessing::BUILTINS),
    ("triangles", triangles::BUILTINS),
    ("term files", terms::BUILTINS),
    ("looking up", lookup::BUILTINS),
    ("proof", proof::BUILTINS),
    ("identities", identities::BUILTINS),
    ("closed forms", closed_form::BUILTINS),
    ("limits and asymptotics", asymptotics::BUILTINS),
    ("automatic sequences", automatic::BUILTINS),
    ("subset lattices", subsets::BUILTINS),
    ("impartial games", impartial::game::BUILTINS),
    ("heap games", impartial::heap_rules::BUILTINS),
    ("subtraction games", impartial::subtraction::BUILTINS),
    ("taking and breaking", impartial::octal::BUILTINS),
    ("rulesets", impartial::ruleset::BUILTINS),
    ("nim heaps", impartial::nim::BUILTINS),
    ("the game of Wythoff", impartial::wythoff::BUILTINS),
    ("games on graphs", impartial::graphs::BUILTINS),
    ("the decreasing game", impartial::decreasing::BUILTINS),
    ("turning games", coins::turning::BUILTINS),
    ("chips and strips", coins::chips::BUILTINS),
    ("putting or taking", coins::put_or_take::BUILTINS),
    ("the game of Cram", coins::cram::BUILTINS),
    ("the game of Chomp", coins::chomp::BUILTINS),
    ("the game of Sylver Coinage", coins::sylver::BUILTINS),
    ("misere play", misere::game::BUILTINS),
    ("misere values", misere::values::BUILTINS),
    ("misere quotients", misere::quotient::BUILTINS),
    ("short games", partizan::values::BUILTINS),
    ("positions", partizan::subject::BUILTINS),
    ("partizan rulesets", partizan::rulesets::BUILTINS),
    ("compounds", partizan::compounds::BUILTINS),
    ("loopy games", partizan::loopy::BUILTINS),
    ("loopy impartial games", impartial::loopy::BUILTINS),
    ("entailing moves", impartial::entailing::BUILTINS),
    ("lines and squares", lines::BUILTINS),
    ("covers and packings", puzzles::covers::BUILTINS),
    ("permutation groups", puzzles::groups::BUILTINS),
    ("sliding puzzles", puzzles::sliding::BUILTINS),
    ("dots and boxes", paper::coins::BUILTINS),
    ("the game of Sprouts", paper::sprouts::BUILTINS),
    ("peg solitaire", pegs::BUILTINS),
    ("the game of Life", life::BUILTINS),
    ("chases", chases::BUILTINS),
    ("pictures", pictures::BUILTINS),
    ("lattice counts", counts::BUILTINS),
    ("ballots", elections::ballots::BUILTINS),
    ("voting rules", elections::rules::BUILTINS),
    ("elections", elections::events::BUILTINS),
    ("impossibility", elections::arrow::BUILTINS),
    ("payoff tables", strategic::tables::BUILTINS),
    ("pure strategies", strategic::pure::BUILTINS),
    ("mixed strategies", strategic::mixed::BUILTINS),
    ("continuous strategies", strategic::continuous::BUILTINS),
    ("game trees", strategic::trees::BUILTINS),
    ("coalitions", coalitions::BUILTINS),
    ("voting power", power::BUILTINS),
    ("matchings", matchings::stable::BUILTINS),
    ("random matchings", matchings::experiments::BUILTINS),
    ("estimates", estimate::BUILTINS),
    ("real numbers", reals::BUILTINS),
    ("special functions", special::BUILTINS),
    ("integer relations", relations::BUILTINS),
    ("arctangent formulas", arctangents::BUILTINS),
    ("series for pi", pi_series::BUILTINS),
    ("primes", primes::BUILTINS),
    ("core sequences", core_sequences::BUILTINS),
    ("named sequences", named_sequences::SEQUENCES),
    ("named polynomials", named_sequences::POLYNOMIALS),
    ("congruent numbers", congruent::BUILTINS),
    ("digit tricks", digit_maps::BUILTINS),
    ("session", session::BUILTINS),
];

/// A session with all the subjects.
pub fn interpreter() -> Interpreter {
    let mut session = Interpreter::new(&AllSubjects);
    session.memory::<games::partizan::store::Lease>();
    session
}

struct AllSubjects;

impl Library for AllSubjects {
    fn primitives(&self) -> Vec<&'static dyn Primitive> {
        static DECLARED: LazyLock<Vec<Declared>> =
            LazyLock::new(|| SUBJECTS.iter().flat_map(|(_, builtins)| *builtins).map(Declared::new).collect());
        DECLARED.iter().map(|declared| declared as &dyn Primitive).collect()
    }

    fn scripts(&self) -> Vec<&'static str> {
        std::iter::once(scripts::PRELUDE_TEXT).chain(scripts::GAME_LIBRARY.iter().map(|(_, text)| *text)).collect()
    }

    fn verdict(&self, it: &mut Interpreter, claim: &Expr, conditions: &[Argument], env: &Env) -> Result<Verdict> {
        proof::verdict(it, claim, conditions, env)
    }

    fn settle(&self, it: &mut Interpreter, theorem: &Theorem) -> Result<Verdict> {
        proof::settle(it, theorem, &prove::Hints::default())
    }
}

#[cfg(test)]
mod tests {
    use games::partizan::store;

    #[test]
    fn game_values_stay_until_the_last_session_of_the_thread_ends() {
        let (mut first, mut second) = (super::interpreter(), super::interpreter());
        first.eval("value(domineering(3, 4))").unwrap();
        second.eval("G = value(domineering(3, 3))").unwrap();
        drop(first);
        assert_eq!(second.eval("G + G").unwrap(), "0\n");
        assert!(store::size() > 10);
        drop(second);
        assert_eq!(store::size(), 0);
        assert_eq!(super::interpreter().eval("value(domineering(3, 4))").unwrap(), "-3/2\n");
    }
}

//! The automaton files of Walnut: a line that names the numeration of each argument, and then each state as its number
//! and its output, followed by its transitions `digits -> state`. The first state is the start, and `#` opens a comment.

use super::Automatic;
use algebra::exact::limits::WALNUT_TRANSITIONS;
use check::certificate::automatic::{Automaton, Numeration, State, Transition};
use check::term::{Count, Identifier, Printable, joined};
use files::file::Input;
use itertools::Itertools;
use lang::error::{Result, fail};
use prove::automatic::numerations::{admitted, named};
use prove::automaton::{Acceptor, PlaceValues};
use rustc_hash::{FxHashMap, FxHashSet};

/// Walnut's names and ours.
const SYSTEMS: [(&str, &str); 4] =
    [("fib", "zeckendorf"), ("pell", "pell"), ("trib", "tribonacci"), ("nara", "narayana")];

type Reading<T> = std::result::Result<T, String>;

fn system(word: &str) -> Reading<Numeration> {
    let shown = Printable::inline(word.chars().take(40).collect::<String>());
    let name = match word.split_once('_') {
        Some(("msd", name)) => name,
        Some(("lsd", _)) => {
            return Err(format!("`{shown}` reads the least significant digit first; reverse the automaton in Walnut"));
        }
        _ => return Err(format!("expected a numeration such as `msd_2` or `msd_fib`, found `{shown}`")),
    };
    let found = match (name.parse(), SYSTEMS.iter().find(|(theirs, _)| *theirs == name)) {
        (Ok(base), _) => admitted(Numeration::Base(Count(base))),
        (_, Some((_, ours))) => named(ours),
        _ => {
            return Err(format!("the numeration `{shown}` is not known; a base, `fib`, `pell`, `trib` and `nara` are"));
        }
    };
    found.map_err(|error| error.to_string())
}

fn number<T: std::str::FromStr>(word: &str, what: &str) -> Reading<T> {
    word.parse().map_err(|_| {
        format!("expected {what}, found `{}`", Printable::inline(word.chars().take(40).collect::<String>()))
    })
}

/// The states as they are numbered in the file.
struct Reader {
    numeration: Numeration,
    arity: usize,
    places: FxHashMap<usize, usize>,
    outputs: Vec<i64>,
    /// Each with its line, its source's place and its target's number.
    transitions: Vec<(usize, usize, Vec<Count>, usize)>,
    letters: FxHashSet<Vec<Count>>,
}

impl Reader {
    fn new(heading: &str) -> Reading<Self> {
        let systems: Vec<_> = heading.split_whitespace().map(system).try_collect()?;
        let numeration =
            systems.iter().all_equal_value().map_err(|_| "the arguments have different numerations")?.clone();
        let (places, outputs, transitions, letters) = Default::default();
        Ok(Self { numeration, arity: systems.len(), places, outputs, transitions, letters })
    }

    fn digits(&self, word: &str) -> Reading<Vec<Count>> {
        let radix = self.numeration.radix();
        match word {
            "*" => Ok((0..radix).map(Count).collect()),
            _ => match number(word, "a digit")? {
                digit if digit < radix => Ok(vec![Count(digit)]),
                digit => Err(format!("{digit} is no digit in {} numeration", self.numeration)),
            },
        }
    }

    fn read(&mut self, line_number: usize, line: &str) -> Reading<()> {
        let Some((letter, target)) = line.split_once("->") else {
            let (state, output) = line
                .split_whitespace()
                .collect_tuple()
                .ok_or("expected a state and its output, or a transition with `->`")?;
            if self.places.insert(number(state, "the number of a state")?, self.outputs.len()).is_some() {
                return Err(format!("the state {state} is given twice"));
            }
            self.outputs.push(number(output, "an integer output")?);
            self.letters.clear();
            return Ok(());
        };
        let source = self.outputs.len().checked_sub(1).ok_or("a transition comes before any state")?;
        let choices: Vec<_> = letter.split_whitespace().map(|word| self.digits(word)).try_collect()?;
        if choices.len() != self.arity {
            return Err(format!("expected {} digit(s), found {}", self.arity, choices.len()));
        }
        let target = number(target.trim(), "one state after `->`")?;
        for digits in choices.into_iter().multi_cartesian_product() {
            WALNUT_TRANSITIONS.admit(self.transitions.len() * self.arity).map_err(|error| error.to_string())?;
            if !self.letters.insert(digits.clone()) {
                return Err(format!("this state already has a transition on {}", joined(&digits, " ")));
            }
            self.transitions.push((line_number, source, digits, target));
        }
        Ok(())
    }
}

pub(super) fn read(mut input: Input) -> Result<Automatic> {
    let (text, path) = (input.text()?, Printable::inline(input.path.display().to_string()));
    let at = |line: usize, cause: String| format!("{path}, line {line}: {cause}");
    let mut lines =
        (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty() && !line.starts_with('#'));
    let Some((first, heading)) = lines.next() else { return fail(format!("{path} is empty")) };
    let mut reader = Reader::new(heading).or_else(|cause| fail(at(first, cause)))?;
    lines.try_for_each(|(number, line)| reader.read(number, line).or_else(|cause| fail(at(number, cause))))?;

    let Reader { numeration, arity, places, mut outputs, transitions, .. } = reader;
    let mut states =
        outputs.iter().map(|&output| State { accepts: output != 0, transitions: Vec::new() }).collect_vec();
    for (line, source, digits, target) in transitions {
        let Some(&place) = places.get(&target) else { return fail(at(line, format!("there is no state {target}"))) };
        states[source].transitions.push(Transition { digits, to: Count(place) });
    }
    let (is_blank, automaton) = (outputs == [0] && states[0].transitions.is_empty(), Automaton { states });
    if outputs.is_empty() || !is_blank && automaton.step(0, &vec![Count(0); arity]) != Some(0) {
        return fail(format!("{path} needs a first state that stays as it is on leading zeros"));
    }
    if outputs.iter().all(|output| (0..=1).contains(output)) {
        outputs.clear();
    }
    let variables = (1..=arity as i64)
        .map(|place| if arity == 1 { Identifier::fixed("n") } else { Identifier::fixed("n").indexed(place) });
    Automatic::new(numeration, variables.collect(), automaton, outputs)
}

pub(super) fn written(set: &Automatic) -> Result<String> {
    let name = match (&set.numeration, SYSTEMS.iter().find(|(_, ours)| *ours == set.numeration.to_string())) {
        (Numeration::Base(base), _) => base.to_string(),
        (_, Some((theirs, _))) => theirs.to_string(),
        (other, None) => return fail(format!("Walnut has no name for the numeration {other}")),
    };
    let state = |(place, state): (usize, &State)| {
        let transitions =
            state.transitions.iter().map(|step| format!("\n{} -> {}", joined(&step.digits, " "), step.to));
        format!("{place} {}{}", set.output(place), transitions.format(""))
    };
    let heading = set.variables.iter().map(|_| format!("msd_{name}")).join(" ");
    Ok(format!("{heading}\n\n{}", set.automaton.states.iter().enumerate().map(state).join("\n\n")))
}

//! `surmise guess`.

use super::shard::{Answers, Shard};
use super::{Exit, Options, Outcome, batch, say};
use algebra::exact::limits::LIST_LENGTH;
use algebra::exact::{Integer, invalid};
use builtins::Native;
use files::file;
use guess::guess;
use itertools::Itertools;
use oeis::terms::{self, Listing};
use prove::dialect::{self, Dialect};
use std::ffi::OsString;
use std::io::IsTerminal;
use std::path::Path;

#[derive(clap::Args)]
pub struct Arguments {
    /// The terms, or a file of them (a b-file, an OEIS entry, a list), or - for stdin
    #[arg(value_name = "TERMS|FILE|-")]
    input: Vec<String>,
    /// The index of the first term [default: the file's own, or 0]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = parse_integer)]
    offset: Option<Integer>,
    /// Also predict this many more terms
    #[arg(long, value_name = "N", default_value_t = 0)]
    next: usize,
    /// Write the best conjecture for another system: surmise, latex, pari, maple, mathematica, sympy or oeis
    #[arg(long, value_name = "NAME", value_parser = Dialect::parse, conflicts_with_all = ["batch", "next"])]
    format: Option<Dialect>,
    /// Guess for each line of a file: `id TAB offset TAB terms`, or the OEIS's stripped form
    #[arg(long, value_name = "FILE", conflicts_with_all = ["input", "offset"])]
    batch: Option<std::path::PathBuf>,
    /// Take only part i of n of the batch
    #[arg(long, value_name = "i/n", requires = "batch", value_parser = Shard::parse)]
    shard: Option<Shard>,
    /// Write the batch's answers to this file, which appears only when they are complete
    #[arg(long, value_name = "FILE", requires = "batch", conflicts_with = "input")]
    output: Option<std::path::PathBuf>,
}

pub fn parse_integer(text: &str) -> Result<Integer, String> {
    text.trim().replace('−', "-").parse().map_err(|_| "expected an integer".into())
}

/// A list such as `-1,2,-3` looks like a flag. No flag starts with a digit, so a space in front of
/// it tells the argument parser what it is.
pub fn with_negative_terms_protected(arguments: impl Iterator<Item = OsString>) -> Vec<OsString> {
    let protect = |argument: OsString| match argument.to_str() {
        Some(text) if text.strip_prefix('-').is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit())) => {
            format!(" {text}").into()
        }
        _ => argument,
    };
    let arguments: Vec<_> = arguments.collect();
    if arguments.iter().any(|argument| ["guess", "bfile", "lookup"].iter().any(|verb| argument == verb)) {
        arguments.into_iter().map(protect).collect()
    } else {
        arguments
    }
}

/// The terms in a file, or on stdin for `-`.
pub fn read(path: &Path, options: &Options) -> algebra::exact::Result<Listing> {
    options.inputs.declare([path])?;
    if path != "-" {
        return terms::read(path);
    }
    terms::parse(&file::read_text_from(std::io::stdin(), Path::new("stdin"))?, "stdin")
}

/// A misspelt name should be reported as a missing file, not as a bad term.
fn is_path(word: &str) -> bool {
    word == "-" || Path::new(word).exists() || word.contains(char::is_alphabetic) && !word.contains([',', ' '])
}

pub fn run(arguments: Arguments, options: &Options) -> Outcome {
    if let Some(path) = &arguments.batch {
        options.inputs.declare([path])?;
        return batch::run(
            path,
            LIST_LENGTH.admit(arguments.next)?,
            arguments.shard,
            Answers::to(arguments.output, &options.inputs)?,
            options,
        );
    }
    let listing = match &arguments.input[..] {
        [] if std::io::stdin().is_terminal() => {
            invalid("there is no term to guess from; give terms, a file, or - for stdin")
        }
        [] => read(Path::new("-"), options),
        [one] if is_path(one) => read(Path::new(one), options),
        words => terms::from_words(words),
    };
    let data = listing?.into_sequence(arguments.offset);
    let (conjectures, count) = (guess(&data.terms, data.offset)?, LIST_LENGTH.admit(arguments.next)?);
    if let (Some(format), Some(best)) = (arguments.format, conjectures.first()) {
        let text = dialect::conjecture(format, best)?;
        if options.json { say(serde_json::json!({"status": "conjectured", "text": text})) } else { say(text) }?;
        return Ok(Exit::SUCCESS);
    }
    let (mut interpreter, mut all) = (options.json.then(|| options.quiet_interpreter()), Vec::new());
    for conjecture in &conjectures {
        let next = conjecture.next_terms(count)?;
        if let Some(interpreter) = &mut interpreter {
            let mut json = interpreter.json(&Native::value(conjecture.clone()))?;
            json["next"] = next.iter().map(ToString::to_string).collect();
            all.push(json);
        } else if next.is_empty() {
            say(conjecture)?;
        } else {
            say(format_args!("{conjecture}\n  next: {}", next.iter().format(", ")))?;
        }
    }
    let reason = format!("no formula fits the {} term(s) with enough evidence", data.terms.len());
    if options.json {
        let (status, next) =
            all.first().map_or(("undecided", serde_json::json!([])), |best| ("conjectured", best["next"].clone()));
        let mut record = serde_json::json!({"status": status});
        (record["next"], record["conjectures"]) = (next, all.into());
        if conjectures.is_empty() {
            record["reason"] = reason.into();
        }
        options.record(record)?;
    } else if conjectures.is_empty() {
        say("none")?;
        super::warn(format!("undecided: {reason}"));
    }
    Ok(if conjectures.is_empty() { Exit::UNDECIDED } else { Exit::SUCCESS })
}

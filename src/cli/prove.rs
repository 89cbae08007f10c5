//! `surmise prove`.

use super::{Exit, Options, Outcome, say};
use builtins::Native;
use prove::proof::Markup;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Arguments {
    /// A statement or a conjecture. Definitions may come before it, and conditions after commas
    #[arg(allow_hyphen_values = true)]
    statement: String,
    /// Conditions on the variables, such as "n >= 2", and the hints "using = [...]" and "induction = n"
    conditions: Vec<String>,
    /// Write the certificate here
    #[arg(long, value_name = "FILE")]
    certificate: Option<PathBuf>,
    /// Write the verdict as a short proof, in markdown or latex
    #[arg(long, value_name = "NAME", value_parser = Markup::parse, conflicts_with = "json")]
    format: Option<Markup>,
    /// Run this script first, for its definitions
    #[arg(long, value_name = "SCRIPT")]
    load: Vec<PathBuf>,
}

pub fn run(arguments: Arguments, options: &Options) -> Outcome {
    let mut interpreter = options.interpreter_with(&arguments.load)?;
    if let Some(path) = &arguments.certificate {
        options.inputs.admit_output(path)?;
    }
    let verdict = interpreter.prove(&[vec![arguments.statement], arguments.conditions].concat().join(", "))?;
    match (&arguments.certificate, verdict.accepted()) {
        (Some(path), Some(accepted)) => options.inputs.write(path, accepted.to_json().as_bytes())?,
        (Some(path), None) => options.note(format!("there is no certificate, so {} was not written", path.display())),
        (None, _) => {}
    }
    match arguments.format {
        Some(markup) => say(markup.write(&verdict)?),
        None if options.json => options.record(interpreter.json(&Native::value(verdict.clone()))?),
        None => say(&verdict),
    }?;
    Ok(match verdict.certificate() {
        None => Exit::UNDECIDED,
        Some(certificate) if certificate.hypothesis().is_some() => Exit::CONDITIONAL,
        Some(certificate) if certificate.is_refutation() => Exit::FAILED,
        Some(certificate) if certificate.is_partial() => Exit::UNDECIDED,
        Some(_) => Exit::SUCCESS,
    })
}

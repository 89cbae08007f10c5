//! A verdict as a short proof for people, in Markdown or LaTeX. Both set their formulas in LaTeX.

mod derivation;
mod holonomic;
mod series;

use crate::Verdict;
use crate::dialect::Dialect;
use algebra::exact::Result;
use check::certificate::Certificate;
use check::term::{Definition, Identifier, Pattern, Term, Theorem, joined};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Markup {
    Markdown,
    Latex,
}

fn math(term: &Term) -> Result<String> {
    Dialect::Latex.write(term)
}

fn names(all: &[Identifier]) -> Result<String> {
    Ok(all.iter().map(|name| math(&Term::Symbol(name.clone()))).collect::<Result<Vec<_>>>()?.join(", "))
}

impl Markup {
    pub fn parse(name: &str) -> std::result::Result<Self, String> {
        match name.to_lowercase().as_str() {
            "markdown" => Ok(Self::Markdown),
            "latex" => Ok(Self::Latex),
            _ => Err("expected markdown or latex".into()),
        }
    }

    fn display(self, formula: &str) -> String {
        if self == Self::Latex { format!("\n\\[ {formula} \\]\n") } else { format!("\n\n$$ {formula} $$\n\n") }
    }

    fn heading(self, word: &str) -> String {
        if self == Self::Latex { format!(r"\textbf{{{word}.}} ") } else { format!("**{word}.** ") }
    }

    /// Text that no markup may touch.
    fn verbatim(self, text: &str) -> String {
        match self {
            Self::Latex => format!("\n\\begin{{verbatim}}\n{}\n\\end{{verbatim}}\n", text.replace(r"\end", r"\ end")),
            Self::Markdown => format!("\n\n    {}\n\n", text.replace('\n', "\n    ")),
        }
    }

    fn definitions(self, definitions: &[Definition]) -> Result<String> {
        let mut text = String::new();
        for (place, definition) in definitions.iter().enumerate() {
            let parameter = |pattern: &Pattern| match pattern {
                Pattern::Symbol(name) => Term::Symbol(name.clone()),
                Pattern::Integer(value) => Term::Integer(value.clone()),
            };
            let cases = definition.cases.iter().map(|case| {
                math(
                    &Term::Call(definition.name.clone(), case.parameters.iter().map(parameter).collect())
                        .equal_to(case.body.clone()),
                )
            });
            text += if place == 0 { "Let" } else { "and" };
            text += &self.display(&cases.collect::<Result<Vec<_>>>()?.join(r", \quad "));
        }
        Ok(text)
    }

    fn theorem(self, theorem: &Theorem) -> Result<String> {
        let (mut text, variables) = (self.definitions(&theorem.definitions)?, theorem.variables());
        text += &if variables.is_empty() {
            "We have".into()
        } else {
            format!(r"For all integers ${} \ge 0$", names(&variables)?)
        };
        if !theorem.conditions.is_empty() {
            text += &format!(" with ${}$", math(&Term::And(theorem.conditions.clone()))?);
        }
        Ok(text + &self.display(&math(&theorem.statement)?))
    }

    pub fn write(self, verdict: &Verdict) -> Result<String> {
        let Some(certificate) = verdict.certificate() else {
            return Ok(format!("{}There is no proof:{}", self.heading("Open"), self.verbatim(&verdict.to_string()))
                .trim_end()
                .into());
        };
        let checked = |noun: &str| {
            format!(
                "{}The checker accepted a certificate of the kind{}",
                self.heading(noun),
                self.verbatim(certificate.kind())
            )
        };
        let mut text = match (certificate, certificate.theorem(), verdict.argument()) {
            (_, Some(theorem), Some(argument)) => {
                format!(
                    "{}{}{}{}",
                    self.heading("Theorem"),
                    self.theorem(theorem)?,
                    self.heading("Proof"),
                    self.argument(argument, theorem)?
                )
            }
            (Certificate::Derivation(theorem, derivation), ..) => {
                format!(
                    "{}{}{}",
                    self.heading("Theorem"),
                    self.theorem(theorem)?,
                    self.derivation(theorem, derivation)?
                )
            }
            (_, Some(theorem), _) if let Some(proof) = self.series(certificate, theorem)? => {
                format!("{}{}{}{proof}", self.heading("Theorem"), self.theorem(theorem)?, self.heading("Proof"))
            }
            (Certificate::Congruence(..), Some(theorem), _) if let Some(proof) = by_periods(theorem)? => {
                format!("{}{}{}{proof}", self.heading("Theorem"), self.theorem(theorem)?, self.heading("Proof"))
            }
            (
                Certificate::Counterexample(claim, _) | Certificate::CongruenceCounterexample(claim, _),
                Some(theorem),
                _,
            ) if !claim.point.is_empty() => {
                let (order, at) = (if claim.least { "smallest " } else { "" }, names(&theorem.variables())?);
                let place = format!(
                    "Direct evaluation gives the {order}counterexample ${at} = {}$.",
                    joined(&claim.point, ", ")
                );
                format!(
                    "{}{}{}{place}",
                    self.heading("False claim"),
                    self.theorem(theorem)?,
                    self.heading("Refutation")
                )
            }
            _ => format!("{}{}{}", self.heading("Result"), self.verbatim(&verdict.to_string()), checked("Proof")),
        };
        if let Some(note) = verdict.note() {
            text += &format!("\n\n{}{}", self.heading("Note"), self.verbatim(note).trim_end());
        }
        if let Some(eventual) = verdict.eventual_proof() {
            text += &format!("\n\n{}", self.write(&eventual.verdict)?);
        }
        Ok(text.trim_end().into())
    }
}

fn by_periods(theorem: &Theorem) -> Result<Option<String>> {
    let Some(cycles) = crate::congruence::cycles(theorem) else { return Ok(None) };
    let (mut repeats, mut ranges) = (Vec::new(), Vec::new());
    for (variable, cycle) in theorem.variables().chunks(1).zip(cycles) {
        let (name, start, period) = (names(variable)?, cycle.preperiod, cycle.period);
        repeats.push(format!("with period {period} in ${name}$ from ${name} = {start}$ on"));
        ranges.push(format!(r"$0 \le {name} < {}$", start + period));
    }
    Ok(Some(format!(
        "Each sequence obeys a recurrence, so its residues repeat once a window of them does. The statement therefore \
         repeats {}. It holds for {} by direct computation.",
        repeats.join(", and "),
        ranges.join(" and ")
    )))
}

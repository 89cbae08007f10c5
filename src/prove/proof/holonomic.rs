//! A proof by recurrences: each operator with its certificate, the boundary terms, and the initial values.

use super::{Markup, math, names};
use crate::holonomic::{Antidifferences, Argument, MOST_STEPS_TOLD, ProofStep};
use algebra::exact::{Integer, Result};
use algebra::symbolic::evaluate::Evaluator;
use algebra::symbolic::notation::symbol;
use check::ordered::Inserted;
use check::term::{Identifier, Term, Theorem, joined};
use itertools::Itertools;

const POINTS_LISTED: usize = 40;

/// Σ cᵢ·base(i), highest first.
fn operator(coefficients: &[Term], base: impl Fn(usize) -> Term) -> Result<String> {
    let terms = coefficients.iter().enumerate().rev().filter(|(_, c)| **c != 0.into());
    math(&terms.fold(Term::from(0), |sum, (i, c)| sum + c.clone() * base(i)))
}

fn shift(i: usize) -> Term {
    if i == 0 { 1.into() } else { algebra::symbolic::to_term::raised(symbol("S"), i as u64) }
}

fn all_math(terms: &[Term], separator: &str) -> Result<String> {
    Ok(terms.iter().map(math).collect::<Result<Vec<_>>>()?.join(separator))
}

/// The words for a special case, or nothing for the general one.
fn in_case(case: &[Term], variables: &[Identifier]) -> Result<String> {
    if case.iter().cloned().eq(variables.iter().cloned().map(Term::Symbol)) {
        return Ok(String::new());
    }
    Ok(format!("Take $({})$ for $({})$. ", all_math(case, ", ")?, names(variables)?))
}

/// The point, and the value there of the left side of an equation.
fn initial_value(theorem: &Theorem, point: &[Integer]) -> Result<String> {
    let (variables, mut evaluator) = (theorem.variables(), Evaluator::new(theorem));
    let place = match point {
        [only] => format!("${} = {only}$", names(&variables)?),
        _ => format!("$({}) = ({})$", names(&variables)?, joined(point, ", ")),
    };
    evaluator.move_to(variables.into_iter().zip(point.iter().cloned().map(Into::into)).inserted());
    let is_meant = theorem.hypotheses().into_iter().all(|it| evaluator.truth(it, &mut Vec::new()) == Ok(true));
    Ok(match theorem.conclusion() {
        _ if !is_meant => format!("at {place} a condition fails"),
        Term::Compare(left, ..) if let Ok(value) = evaluator.number(left, &mut Vec::new()) => {
            format!("at {place} both sides are ${}$", math(&value.to_term())?)
        }
        _ => format!("at {place} it holds"),
    })
}

impl Markup {
    fn step(self, step: &ProofStep, variables: &[Identifier]) -> Result<String> {
        Ok(match step {
            ProofStep::DifferentialEquation { series, x, operator: all, rest } => {
                let left = operator(all, |j| symbol(&format!("f_{j}")))?;
                let (x, equation) =
                    (names(std::slice::from_ref(x))?, self.display(&format!("{left} = {}", math(rest)?)));
                format!(
                    "Let $f_j$ be the $j$th derivative in ${x}$ of ${}$. Then{equation}which gives a recurrence for its coefficients.",
                    math(series)?
                )
            }
            ProofStep::Integration { integrand, x, n, operator: all, certificate } => {
                let (x, n) = (names(std::slice::from_ref(x))?, names(std::slice::from_ref(n))?);
                let equation = format!(
                    r"\left({}\right) f = \frac{{\partial}}{{\partial {x}}}\left(\left({}\right) f\right)",
                    operator(all, shift)?,
                    math(certificate)?
                );
                format!(
                    "Let $f = {}$, and let $S$ add 1 to ${n}$. Then{}which gives a recurrence for its integral $I$.",
                    math(integrand)?,
                    self.display(&equation)
                )
            }
            ProofStep::Induction { case, variable, operator: all, term, range, certificates } => {
                let mut text = in_case(case, variables)?;
                text += &match (&certificates[..], &range[..]) {
                    ([], _) => "One term is".to_owned(),
                    (_, []) => "There is a sum of".to_owned(),
                    _ => format!("There is a sum over ${}$ of", all_math(range, ", ")?),
                };
                text += &self.display(&format!("F = {}", math(term)?));
                text += &format!("Let $S$ add 1 to ${}$. The operator", names(std::slice::from_ref(variable))?);
                text += &self.display(&format!("L = {}", operator(all, shift)?));
                if certificates.is_empty() {
                    return Ok(text + "removes it, and we apply $L$ to the whole.");
                }
                let indices: Vec<_> =
                    certificates.iter().map(|it| names(std::slice::from_ref(&it.variable))).try_collect()?;
                text += &format!(
                    "has $L F = {}$, where",
                    indices.iter().map(|k| format!(r"\Delta_{{{k}}} G_{{{k}}}")).join(" + ")
                );
                for (k, Antidifferences { sum, rational, .. }) in indices.iter().zip(certificates) {
                    text += &match rational {
                        Some(rational) => format!(
                            " $G_{{{k}}} = R_{{{k}}} F$ with the rational certificate{}",
                            self.display(&format!("R_{{{k}}} = {}", math(rational)?))
                        ),
                        None => self.display(&format!("G_{{{k}}} = {}", math(sum)?)),
                    };
                }
                text + "We apply $L$ to the whole. The sum telescopes, but for its boundary terms and those at poles of the certificate."
            }
            ProofStep::Remainder { case, conditions, terms, cancels } => {
                let term = |(term, indices, range): &(Term, Vec<Identifier>, Vec<Term>)| {
                    Ok(match (&indices[..], &range[..]) {
                        ([], []) => math(term)?,
                        ([], _) => format!(r"\left[{}\right] \left({}\right)", all_math(range, ", ")?, math(term)?),
                        _ => format!(r"\sum_{{{}}} \left({}\right)", all_math(range, r",\, ")?, math(term)?),
                    })
                };
                let terms = terms.iter().map(term).collect::<Result<Vec<_>>>()?;
                let start = match &conditions[..] {
                    [] => format!("{}That leaves", in_case(case, variables)?),
                    _ => format!("{}For ${}$ that leaves", in_case(case, variables)?, all_math(conditions, ", ")?),
                };
                if terms.is_empty() {
                    return Ok(start + " nothing.");
                }
                let end = match cancels {
                    true => {
                        "Write each sequence in its lowest terms by its recurrence. Then the terms fall into classes of rational multiples of each other, and in each class the rational functions add up to 0."
                    }
                    false => "It remains to show that this is 0.",
                };
                format!("{start}{}{end}", self.display(&terms.join(" + ").replace("+ -", "- ")))
            }
        })
    }

    pub(super) fn argument(self, argument: &Argument, theorem: &Theorem) -> Result<String> {
        let variables = theorem.variables();
        let mut parts = vec!["We show that the difference of the sides is zero.".to_owned()];
        for step in argument.steps.iter().take(MOST_STEPS_TOLD) {
            parts.push(self.step(step, &variables)?);
        }
        if argument.steps.len() >= MOST_STEPS_TOLD {
            parts.push("The certificate holds the remaining steps, which are of these kinds.".into());
        }
        let values: Vec<_> =
            argument.initial.iter().take(POINTS_LISTED).map(|point| initial_value(theorem, point)).try_collect()?;
        parts.push(match argument.initial.len().saturating_sub(POINTS_LISTED) {
            _ if values.is_empty() => "No initial value is needed.".into(),
            more => {
                let more = if more == 0 { String::new() } else { format!("; and it holds at {more} more points") };
                format!(
                    "The initial values, with those where a leading coefficient vanishes, are computed: {}{more}.",
                    values.join("; ")
                )
            }
        });
        Ok(parts.join("\n\n"))
    }
}

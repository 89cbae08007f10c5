//! A derivation, step by step. The text is made from the certificate alone.

use super::{Markup, math, names};
use crate::Verdict;
use algebra::exact::Result;
use algebra::exact::sorting::Arranged;
use check::certificate::Certificate;
use check::certificate::derivation::{
    Argued, Derivation, Embedded, Factors, Identity, Law, Lemma, Reason, Statement, Step,
};
use check::term::{Count, Identifier, Term, Theorem};
use itertools::Itertools;

/// In math mode.
fn statement(claim: &Statement) -> Result<String> {
    let joined = |parts: &[Statement], word: &str| {
        let part = |part: &Statement| match part {
            Statement::All(_) | Statement::Any(_) => Ok(format!(r"\left({}\right)", statement(part)?)),
            _ => statement(part),
        };
        Ok(parts.iter().map(part).collect::<Result<Vec<_>>>()?.join(word))
    };
    match claim {
        Statement::Holds(Term::Boolean(truth)) => Ok(format!(r"\text{{{truth}}}")),
        Statement::Holds(term) => math(term),
        Statement::Defined(call) => Ok(format!(r"{} \text{{ is defined}}", math(call)?)),
        Statement::Undefined(call) => Ok(format!(r"{} \text{{ is undefined}}", math(call)?)),
        Statement::All(parts) => joined(parts, r" \text{ and } "),
        Statement::Any(parts) => joined(parts, r" \text{ or } "),
    }
}

/// The denial of a statement, with the `not` moved inside.
fn denial(claim: &Statement) -> Statement {
    use check::term::Relation::*;
    match claim {
        Statement::Holds(Term::Compare(a, relation, b)) => {
            let opposites = [(Equal, Unequal), (Less, AtLeast), (AtMost, Greater)];
            let opposite =
                opposites.into_iter().find_map(|(x, y)| [(x, y), (y, x)].into_iter().find(|pair| pair.0 == *relation));
            Statement::Holds(Term::Compare(a.clone(), opposite.map_or(*relation, |pair| pair.1), b.clone()))
        }
        Statement::Holds(term) => Statement::Holds(Term::Not(Box::new(term.clone()))),
        Statement::Defined(call) => Statement::Undefined(call.clone()),
        Statement::Undefined(call) => Statement::Defined(call.clone()),
        Statement::All(parts) => Statement::Any(parts.iter().map(denial).collect()),
        Statement::Any(parts) => Statement::All(parts.iter().map(denial).collect()),
    }
}

fn law(law: Law) -> &'static str {
    match law {
        Law::FloorBounds => "the bounds on a floor",
        Law::FloorOrder => "the monotonicity of the floor",
        Law::Inverse => "the definition of an inverse",
        Law::RootSquare => "the definition of a square root",
        Law::RootOrder => "the monotonicity of the square root",
        Law::PowerStep => "the recurrence of a power",
        Law::PowerSum => "the addition of exponents",
        Law::PowerSign => "the sign of a power",
        Law::PowerOrder => "the monotonicity of a power in its base",
        Law::ExponentOrder => "the monotonicity of a power in its exponent",
        Law::FactorialStep => "the recurrence of the factorial",
        Law::FactorialSign => "the sign of a factorial",
        Law::FibonacciStep => "the Fibonacci recurrence",
        Law::FibonacciSign => "the sign of a Fibonacci number",
        Law::Pascal => "Pascal's rule",
        Law::BinomialStep => "the ratio of neighbouring binomials",
        Law::BinomialValues => "the sign and the edge values of a binomial",
        Law::BinomialFactorials => "the factorial formula of a binomial",
        Law::Euclid => "a step of Euclid's algorithm",
        Law::GcdValues => "the sign and the edge values of a gcd",
    }
}

fn identity(Identity { of, scale, summands }: &Identity<Term>) -> Result<String> {
    let product = |factors: &Factors<Term>| {
        let powers = factors.iter().filter(|(base, exponent)| exponent.0 > 0 && *base != 1.into());
        Term::product_of(
            powers
                .map(|(base, Count(n))| if *n == 1 { base.clone() } else { base.clone().power((*n).into()) })
                .collect(),
        )
    };
    let left = product(&[&scale[..], &[(of.clone(), Count(1))]].concat());
    math(&left.equal_to(Term::sum_of(summands.iter().map(product).collect())))
}

fn list(terms: &[Term]) -> Result<String> {
    Ok(terms.iter().map(math).collect::<Result<Vec<_>>>()?.join(", "))
}

/// One proof by contradiction as it is told. Its lines are numbered through, also inside further suppositions.
struct Telling<'t> {
    lemmas: &'t [Lemma],
    variables: &'t [Identifier],
    lines: Vec<String>,
    /// The line of each fact in scope. A fact that says nothing has none.
    places: Vec<Option<usize>>,
}

impl Telling<'_> {
    fn say(&mut self, text: Option<String>) {
        self.places.push(text.as_ref().map(|_| self.lines.len() + 1));
        self.lines.extend(text.map(|text| format!("({}) {text}", self.lines.len() + 1)));
    }

    fn cited(&self, facts: &[Count]) -> String {
        let lines = facts.iter().filter_map(|fact| self.places[fact.0]).unique();
        lines.arranged().map(|line| format!("({line})")).join(", ")
    }

    fn at(variables: &[Identifier], values: &[Term]) -> Result<String> {
        Ok(if values.is_empty() {
            String::new()
        } else {
            format!(" with ${}$ for ${}$", list(values)?, names(variables)?)
        })
    }

    fn reason(&mut self, step: &Step, globals: &[Identifier]) -> Result<String> {
        Ok(match &step.by {
            Reason::Fact(fact) => self.cited(&[*fact]),
            Reason::Instance(Count(number), values) => {
                let variables = match &self.lemmas[*number] {
                    Lemma::Argued(lemma) => lemma.variables.clone(),
                    Lemma::Certified(Embedded(it)) => it
                        .theorem()
                        .iter()
                        .flat_map(|it| it.variables())
                        .filter(|name| !globals.contains(name))
                        .collect(),
                };
                format!("Lemma {}{}", number + 1, Self::at(&variables, values)?)
            }
            Reason::Induction(values) => format!("the induction hypothesis{}", Self::at(self.variables, values)?),
            Reason::Unfold(call) => format!("the definition of ${}$", math(call)?),
            Reason::Law(name, arguments) => format!("{} for ${}$", law(*name), list(arguments)?),
            Reason::Evaluate(_) => "computation".into(),
            Reason::Name(name, _) => format!("the choice of the integer ${}$", names(std::slice::from_ref(name))?),
            Reason::Identity(equation) => format!("the signs in the identity ${}$", identity(equation)?),
            Reason::Contradiction(steps) => {
                let (scope, first) = (self.places.len(), self.lines.len() + 1);
                self.say(Some(format!("Suppose that ${}$.", statement(&denial(&step.statement))?)));
                self.steps(steps, globals)?;
                self.places.truncate(scope);
                format!("the contradiction that ({first}) has led to")
            }
        })
    }

    fn steps(&mut self, steps: &[Step], globals: &[Identifier]) -> Result<()> {
        for step in steps {
            let (reason, given) = (self.reason(step, globals)?, self.cited(&step.given));
            let grounds = [reason, given].into_iter().filter(|part| !part.is_empty()).join(", using ");
            self.say(Some(match &step.statement {
                Statement::Holds(Term::Boolean(false)) => format!("A contradiction, by {grounds}."),
                other => format!("${}$, by {grounds}.", statement(other)?),
            }));
        }
        Ok(())
    }
}

fn natural(variables: &[Identifier]) -> Result<Option<String>> {
    Ok(if variables.is_empty() { None } else { Some(format!(r"${} \ge 0$.", names(variables)?)) })
}

impl Markup {
    fn argued(self, lemma: &Argued, lemmas: &[Lemma], globals: &[Identifier]) -> Result<String> {
        let Argued { variables, hypothesis, conclusion, measure, steps } = lemma;
        let hypothesis =
            (*hypothesis != Statement::Holds(Term::Boolean(true))).then(|| statement(hypothesis)).transpose()?;
        let condition = hypothesis.as_ref().map_or_else(String::new, |it| format!(" with ${it}$"));
        let start = match measure.len() {
            0 => "Take a counterexample.".to_owned(),
            1 => format!("By induction: take a counterexample at which ${}$ is least.", list(measure)?),
            _ => format!(
                "By induction: take a counterexample at which $({})$ is lexicographically least.",
                list(measure)?
            ),
        };
        let mut telling = Telling { lemmas, variables, lines: Vec::new(), places: Vec::new() };
        telling.say(natural(globals)?);
        telling.say(hypothesis.map(|it| format!("${it}$.")));
        telling.say(Some(format!("${}$.", statement(&denial(conclusion))?)));
        telling.steps(steps, globals)?;
        let claim =
            format!("For all integers ${}${condition}{}", names(variables)?, self.display(&statement(conclusion)?));
        Ok(format!("{claim}{}{start}\n\n{}", self.heading("Proof"), telling.lines.join("\n\n")))
    }

    pub(super) fn derivation(self, theorem: &Theorem, derivation: &Derivation) -> Result<String> {
        let Derivation { definitions, lemmas, steps } = derivation;
        let globals =
            check::derivation::scope(theorem, derivation).variables_of_definitions().into_iter().collect_vec();
        let mut parts = Vec::from_iter((!definitions.is_empty()).then(|| self.definitions(definitions)).transpose()?);
        for (number, lemma) in (1..).zip(lemmas) {
            let text = match lemma {
                Lemma::Argued(lemma) => self.argued(lemma, lemmas, &globals)?,
                Lemma::Certified(Embedded(certificate)) => {
                    // The proof of an identity is found again, since its certificate holds no more than the checker needs.
                    let verdict = match &**certificate {
                        Certificate::Holonomic(theorem, _) => {
                            crate::holonomic::prove(theorem)?.filter(Verdict::is_proved)
                        }
                        _ => None,
                    };
                    let told = self.write(&verdict.unwrap_or_else(|| Verdict::of((**certificate).clone())))?;
                    let told = told.strip_prefix(&self.heading("Theorem")).unwrap_or(&told).to_owned();
                    format!("{told}\n\nThat ends the proof of Lemma {number}.")
                }
            };
            parts.push(format!("{}{text}", self.heading(&format!("Lemma {number}"))));
        }
        let mut telling = Telling { lemmas, variables: &[], lines: Vec::new(), places: Vec::new() };
        telling.say(natural(&theorem.variables().into_iter().chain(globals.clone()).unique().collect_vec())?);
        telling.say(Some("The conditions hold and the statement is false, or a term in them is undefined.".into()));
        telling.steps(steps, &globals)?;
        parts.push(format!(
            "{}Take a counterexample.\n\n{}",
            self.heading("Proof of the theorem"),
            telling.lines.join("\n\n")
        ));
        Ok(parts.iter().map(|part| part.trim_end()).join("\n\n"))
    }
}

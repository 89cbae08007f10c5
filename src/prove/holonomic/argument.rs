//! What a proof did, as terms, for telling it to a person. The checker does not read any of this.

use super::gosper::leading_class;
use algebra::exact::Integer;
use algebra::exact::sorting::Arranged;
use algebra::symbolic::evaluate::integer;
use algebra::symbolic::notation::{call, function};
use algebra::symbolic::to_term::{product, raised, scaled, sum};
use check::certificate::holonomic::{Antidifference, Induction, Polynomial};
use check::holonomic::Situation;
use check::holonomic::region::{Linear, Slopes};
use check::holonomic::sequence::Source;
use check::holonomic::sparse::Sparse;
use check::holonomic::summand::{Atom, Summand};
use check::term::{Coefficient, Identifier, Term};
use itertools::Itertools;
use num_rational::BigRational;

#[derive(Clone, Debug, Default)]
pub struct Argument {
    pub steps: Vec<ProofStep>,
    /// The points at which the claim was evaluated.
    pub initial: Vec<Vec<Integer>>,
}

#[derive(Clone, Debug)]
pub enum ProofStep {
    /// The operator takes the term to the differences of the certificates, each in its variable.
    Induction {
        case: Vec<Term>,
        variable: Identifier,
        operator: Vec<Term>,
        term: Term,
        certificates: Vec<(Identifier, Term)>,
    },
    DifferentialEquation {
        series: Term,
        x: Identifier,
        operator: Vec<Term>,
        rest: Term,
    },
    Integration {
        integrand: Term,
        x: Identifier,
        n: Identifier,
        operator: Vec<Term>,
        certificate: Term,
    },
}

/// The polynomial with the highest degree first.
pub(super) fn polynomial(written: &Polynomial, names: &[Identifier]) -> Term {
    let terms = written.0.iter().arranged_by_key(|(_, exponents)| {
        std::cmp::Reverse((exponents.iter().map(|e| e.0).sum::<usize>(), exponents.clone()))
    });
    let term = |(c, exponents): &(_, Vec<check::term::Count>)| {
        let powers = names.iter().zip(exponents).filter(|(_, exponent)| exponent.0 > 0);
        scaled(
            &integer(c).into(),
            powers.map(|(name, exponent)| raised(Term::Symbol(name.clone()), exponent.0 as u64)).collect(),
        )
    };
    sum(terms.map(term).collect())
}

fn number(x: &BigRational) -> Term {
    let [top, bottom] =
        [x.numer(), x.denom()].map(|part| part.to_string().parse::<Integer>().expect("it is an integer"));
    algebra::symbolic::to_term::number(&algebra::exact::Rational::from_integers(top, bottom))
}

/// Writes the checker's objects as terms, with a name for each numbered variable.
struct TermWriter<'s> {
    situation: &'s Situation<'s, 's>,
    names: Vec<Identifier>,
}

impl TermWriter<'_> {
    fn sparse(&self, sparse: &Sparse) -> Term {
        polynomial(&super::relation::copied(sparse), &self.names)
    }

    fn form(&self, slopes: Slopes, constant: i64) -> Term {
        self.sparse(&Linear { slopes, constant }.into())
    }

    fn atom(&self, atom: &Atom) -> Term {
        let index = self.sparse(&atom.index.into());
        let root = |d: &num_bigint::BigInt| function("sqrt", [number(&d.clone().into())]);
        match &self.situation.sequences[atom.sequence].source {
            Source::Fibonacci => function("fibonacci", [index]),
            Source::Defined(name) => call(name, index),
            &Source::Coefficients(series, x) => {
                Term::Coefficient(Box::new(Coefficient { series: series.clone(), variable: x.clone(), index }))
            }
            Source::Integral(..) => function("I", [index]),
            Source::Powers(a, b, d) => (number(a) + number(b) * root(d)).power(index),
            Source::SquareRoot(d) => root(d),
            Source::Function(function, x) => Term::Apply(*function, vec![number(x)]),
            &Source::Constant(term) => term.clone(),
        }
    }

    /// The factors with constant exponents. Those that an antidifference adds are joined with the summand's own.
    fn rational_factors(&self, summand: &Summand, given: Option<&Antidifference>) -> Vec<(Term, i64)> {
        let own = summand.factors.iter().map(|(factor, &exponent)| (self.sparse(factor), exponent));
        let added = given.iter().flat_map(|given| &given.factors);
        let added = added.map(|(factor, e)| (polynomial(factor, &self.names), e.as_str().parse().unwrap_or(0)));
        let mut factors: Vec<(Term, i64)> = Vec::new();
        for (factor, exponent) in own.chain(added) {
            match factors.iter_mut().find(|(known, _)| *known == factor) {
                Some((_, known)) => *known += exponent,
                None => factors.push((factor, exponent)),
            }
        }
        factors
    }

    /// The summand as a quotient of products, or the antidifference that is given in terms of it.
    fn summand(&self, summand: &Summand, given: Option<&Antidifference>) -> Term {
        let first = match given {
            Some(given) => polynomial(&given.polynomial, &self.names),
            None => self.sparse(&summand.polynomial),
        };
        // Each part has its exponent.
        let mut parts = vec![(first, 1)];
        parts.extend(self.rational_factors(summand, given));
        for (rising, used) in &summand.risings {
            let length = self.form(rising.slopes, used.offset);
            let part = if rising.base.is_integer() {
                function("factorial", [length])
            } else {
                function("pochhammer", [number(&rising.base), length])
            };
            parts.push((part, used.exponent));
        }
        for (&variable, rate) in &summand.rates {
            parts.push((number(rate).power(Term::Symbol(self.names[variable].clone())), 1));
        }
        for (base, &slopes) in &summand.powers {
            parts.push((self.sparse(base).power(self.form(slopes, 0)), 1));
        }
        for (place, atom) in summand.atoms.iter().enumerate() {
            let offset = given.map_or(0, |given| given.offsets[place].as_str().parse().unwrap_or(0));
            parts.push((self.atom(&Atom { index: atom.index.shifted(offset), ..*atom }), 1));
        }
        let side = |sign: i64| {
            parts
                .iter()
                .filter(move |(_, e)| e.signum() == sign)
                .map(|(part, e)| raised(part.clone(), e.unsigned_abs()))
        };
        let [top, bottom] = [summand.scale.numer(), summand.scale.denom()].map(|part| number(&part.clone().into()));
        side(1).fold(top, |product, factor| product * factor) / (bottom * product(side(-1).collect()))
    }
}

/// The induction in the theorem's variables, with fresh names for those of summation.
pub(super) fn induction_step(induction: &Induction, situation: &Situation, variables: &[Identifier]) -> ProofStep {
    let mut names = variables.to_vec();
    for stem in ["k", "j", "i", "l", "r", "s", "t", "u"] {
        names.push(Identifier::fresh(stem, |name| names.contains(name)));
    }
    let (writer, summands) = (TermWriter { situation, names }, situation.summands);
    let names = &writer.names;
    let leading = induction
        .leading
        .iter()
        .map(|factor| polynomial(factor, names))
        .fold(Term::from(1), |product, factor| product * factor);
    let certificates = induction.antidifferences.iter().chunk_by(|given| given.variable.0);
    let certificate = |(variable, all): (usize, _)| {
        let terms = Iterator::map(all, |given: &Antidifference| writer.summand(&summands[given.piece.0], Some(given)));
        (names[variable].clone(), sum(terms.collect()))
    };
    ProofStep::Induction {
        case: situation.point.iter().map(|&form| writer.sparse(&form.into())).collect(),
        variable: names[induction.variable.0].clone(),
        operator: induction.operator.iter().map(|c| polynomial(c, names)).chain([leading]).collect(),
        term: sum(leading_class(summands).into_iter().map(|place| writer.summand(&summands[place], None)).collect()),
        certificates: certificates.into_iter().map(certificate).collect(),
    }
}

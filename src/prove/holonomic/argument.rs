//! What a proof did, as terms, for telling it to a person. The checker does not read any of this.

use super::gosper::leading_class;
use algebra::exact::Integer;
use algebra::exact::sorting::Arranged;
use algebra::symbolic::evaluate::integer;
use algebra::symbolic::notation::{call, function};
use algebra::symbolic::to_term::{product, raised, scaled, sum};
use check::certificate::holonomic::{Antidifference, Induction, Polynomial};
use check::holonomic::Situation;
use check::holonomic::region::{Linear, Region, Slopes};
use check::holonomic::sequence::Source;
use check::holonomic::sparse::Sparse;
use check::holonomic::summand::{Atom, Summand};
use check::term::{Coefficient, Identifier, Relation, Term};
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
        /// Where the term is summed.
        range: Vec<Term>,
        certificates: Vec<Antidifferences>,
    },
    /// Where the conditions hold, what is being shown to be zero is this sum.
    Remainder {
        case: Vec<Term>,
        conditions: Vec<Term>,
        /// Each with the variables over which it is summed, and the conditions under which it is there.
        terms: Vec<(Term, Vec<Identifier>, Vec<Term>)>,
        cancels: bool,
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

#[derive(Clone, Debug)]
pub struct Antidifferences {
    pub variable: Identifier,
    pub sum: Term,
    /// The sum over the term, if that is a rational function.
    pub rational: Option<Term>,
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

impl<'s> TermWriter<'s> {
    /// With fresh names for the variables of summation.
    fn new(situation: &'s Situation<'s, 's>, variables: &[Identifier]) -> Self {
        let mut names = variables.to_vec();
        for stem in ["k", "j", "i", "l", "r", "s", "t", "u"] {
            names.push(Identifier::fresh(stem, |name| names.contains(name)));
        }
        Self { situation, names }
    }

    fn case(&self) -> Vec<Term> {
        self.situation.point.iter().map(|&form| self.sparse(&form.into())).collect()
    }

    /// Each constraint with its last variable alone on the left.
    fn conditions(&self, region: &Region) -> Vec<Term> {
        let condition = |constraint: Linear| {
            let last = constraint.slopes.iter().rposition(|&slope| slope != 0)?;
            let (slope, mut rest) = (constraint.slopes[last], constraint);
            rest.slopes[last] = 0;
            let left = Term::from(slope.abs()) * Term::Symbol(self.names[last].clone());
            let (relation, right) =
                if slope > 0 { (Relation::AtLeast, rest.negative()) } else { (Relation::AtMost, rest) };
            Some(left.compared(relation, self.sparse(&right.into())))
        };
        region.constraints().filter_map(condition).collect()
    }

    /// The antidifference over its summand, if no sequence in it is moved.
    fn rational(&self, summand: &Summand, given: &Antidifference) -> Option<Term> {
        let (mut top, mut bottom) = (polynomial(&given.polynomial, &self.names), self.sparse(&summand.polynomial));
        for (factor, exponent) in &given.factors {
            let exponent: i64 = exponent.as_str().parse().ok()?;
            let side = if exponent < 0 { &mut bottom } else { &mut top };
            *side = side.clone() * raised(polynomial(factor, &self.names), exponent.unsigned_abs());
        }
        given.offsets.iter().all(|offset| offset.as_str() == "0").then(|| top / bottom)
    }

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

pub(super) fn induction_step(induction: &Induction, situation: &Situation, variables: &[Identifier]) -> ProofStep {
    let (writer, summands) = (TermWriter::new(situation, variables), situation.summands);
    let (names, class) = (&writer.names, leading_class(summands));
    let leading = induction
        .leading
        .iter()
        .map(|factor| polynomial(factor, names))
        .fold(Term::from(1), |product, factor| product * factor);
    let certificates = induction.antidifferences.iter().chunk_by(|given| given.variable.0);
    let certificate = |(variable, all): (usize, _)| {
        let all: Vec<&Antidifference> = Iterator::collect(all);
        let rational = match (&all[..], &class[..]) {
            ([given], [place]) if given.piece.0 == *place => writer.rational(&summands[*place], given),
            _ => None,
        };
        let terms = all.iter().map(|given| writer.summand(&summands[given.piece.0], Some(given)));
        Antidifferences { variable: names[variable].clone(), sum: sum(terms.collect()), rational }
    };
    ProofStep::Induction {
        case: writer.case(),
        variable: names[induction.variable.0].clone(),
        operator: induction.operator.iter().map(|c| polynomial(c, names)).chain([leading]).collect(),
        term: sum(class.iter().map(|&place| writer.summand(&summands[place], None)).collect()),
        range: if let [place] = class[..] { writer.conditions(&summands[place].region) } else { Vec::new() },
        certificates: certificates.into_iter().map(certificate).collect(),
    }
}

pub(super) fn remainder(situation: &Situation, variables: &[Identifier], cancels: bool) -> ProofStep {
    let writer = TermWriter::new(situation, variables);
    let term = |summand: &Summand| {
        let indices = writer.names[situation.scope..situation.scope + summand.sums].to_vec();
        (writer.summand(summand, None), indices, writer.conditions(&summand.region))
    };
    let (case, conditions) = (writer.case(), writer.conditions(situation.domain));
    ProofStep::Remainder { case, conditions, terms: situation.summands.iter().map(term).collect(), cancels }
}

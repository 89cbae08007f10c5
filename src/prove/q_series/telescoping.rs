//! The q-analogue of Zeilberger's algorithm, with one operator for all the sums of an equation.
//!
//! Let H be a term over the common denominator of its shifts in n, with H(k + 1)/H(k) = A/B. As in Gosper's algorithm the
//! antidifference is B(k − 1)·H times a Laurent polynomial in qᵏ.

use super::ratio::Ratios;
use crate::Verdict;
use crate::dependence::{cleared, common_denominator, dependence};
use crate::series::{unless_unfit, with_value};
use algebra::exact::polynomial::Polynomial;
use algebra::exact::{Result, budget};
use algebra::symbolic::{Atom, Scalar};
use check::certificate::Certificate;
use check::certificate::q_series::{Antidifference, Telescoping};
use check::q_series::telescoping::{Summand, summands};
use check::term::{Count, FoldOperator, Identifier, Term, Theorem};
use itertools::Itertools;

const HIGHEST_ORDER: usize = 3;
/// The powers of qᵏ in an antidifference reach so far beyond those of the term.
const SLACK: i64 = 2;
const MARGINS: [[usize; 2]; 5] = [[0, 0], [0, 1], [1, 1], [1, 2], [3, 3]];

struct Search<'a> {
    ratios: Ratios<'a>,
    q: &'a Identifier,
    n: &'a Identifier,
}

/// The columns of one sum: its shifts, and the differences of the candidates for its certificate.
struct Ansatz {
    term: Term,
    shifts: Vec<Polynomial<Atom>>,
    candidates: Vec<(Scalar, Polynomial<Atom>)>,
    power: Identifier,
}

impl Search<'_> {
    fn shift(&self, term: &Term, variable: &Identifier, by: usize) -> Result<Scalar> {
        self.ratios.of(term, &with_value(term, variable, &(Term::Symbol(variable.clone()) + by)), 0)
    }

    fn ansatz(&self, summand: &Summand, order: usize) -> Result<Option<Ansatz>> {
        let (Some(fold), mut term) = (summand.sum, summand.term.clone()) else { return Ok(None) };
        term.rewrite(&mut |part| {
            if matches!(part, Term::Fold(own) if **own == *fold) {
                *part = fold.body.clone();
            }
        });
        let (power, q) = (self.ratios.symbol(self.q, &fold.variable), Scalar::symbol(self.q.clone()));
        let (x, atom) = (Scalar::symbol(power.clone()), Atom::Symbol(power.clone()));
        let moved = |f: &Scalar, by: i64| f.at(&power, x.times(&q.integer_power(&by.into())?)?);
        let shifts: Vec<_> = (0..=order).map(|i| self.shift(&term, self.n, i)).try_collect()?;
        let (down, divisor) =
            (self.shift(&term, &fold.variable, 1)?, Scalar::from_polynomial(common_denominator(&shifts)?)?);
        let ratio = down.times(&divisor)?.over(&moved(&divisor, 1)?)?.formula()?.into_owned();
        let [a, b] =
            [ratio.numerator(), ratio.denominator()].map(|part| moved(&Scalar::from_polynomial(part.clone())?, -1));
        let shared = Scalar::from_polynomial(a?.formula()?.numerator().gcd(ratio.denominator())?)?;
        let known = b?.over(&divisor.times(&shared)?)?;
        let degree = shifts
            .iter()
            .map(|shift| Ok(shift.times(&divisor)?.formula()?.numerator().degree_in(&atom)))
            .collect::<Result<Vec<_>>>()?;
        let lowest = -i64::from(ratio.denominator().degree_in(&atom)) - SLACK;
        let candidate = |j: i64| {
            let certificate = known.times(&x.integer_power(&j.into())?)?;
            Ok((certificate.minus(&moved(&certificate, 1)?.times(&down)?)?, certificate))
        };
        let candidates = (lowest..=i64::from(degree.into_iter().max().unwrap_or(0)) + SLACK)
            .map(candidate)
            .collect::<Result<Vec<_>>>()?;
        let common = common_denominator(shifts.iter().chain(candidates.iter().map(|(difference, _)| difference)))?;
        let candidates =
            candidates.into_iter().map(|(difference, certificate)| Ok((certificate, cleared(&difference, &common)?)));
        let shifts = shifts.iter().map(|shift| cleared(shift, &common)).try_collect()?;
        Ok(Some(Ansatz { term, shifts, candidates: candidates.collect::<Result<_>>()?, power }))
    }

    /// The operator, and an antidifference for each sum. Without sums, the operator is that of the first summand.
    fn telescoper(&self, summands: &[Summand], order: usize) -> Result<Option<(Vec<Term>, Vec<Term>)>> {
        let all: Vec<_> =
            summands.iter().filter_map(|summand| self.ansatz(summand, order).transpose()).try_collect()?;
        if all.is_empty() {
            let ratio = self.ratios.written(&self.shift(summands[0].term, self.n, 1)?.negative())?;
            return Ok([vec![1.into()], vec![ratio, 1.into()]]
                .into_iter()
                .nth(order)
                .map(|operator| (operator, Vec::new())));
        }
        // The powers of one more symbol keep the equations of the sums apart.
        let tag = Atom::Symbol(Identifier::infinity());
        let tagged = |place: usize, column: &Polynomial<Atom>| {
            column.times(&Polynomial::variable_power(tag.clone(), place as u32))
        };
        let mut columns = Vec::new();
        for (place, ansatz) in all.iter().enumerate() {
            columns
                .extend(ansatz.candidates.iter().map(|(_, column)| tagged(place, column)).collect::<Result<Vec<_>>>()?);
        }
        let count = columns.len();
        for i in 0..=order {
            let mut parts = all.iter().enumerate().map(|(place, ansatz)| tagged(place, &ansatz.shifts[i]));
            columns.push(parts.try_fold(Polynomial::constant(0), |sum, part| part.map(|part| sum.plus(&part)))?);
        }
        let is_coordinate = |atom: &Atom| *atom == tag || all.iter().any(|ansatz| atom.mentions(&ansatz.power));
        let Some(weights) = dependence(&columns, is_coordinate, count)? else { return Ok(None) };
        let (mut weights, mut antidifferences) = (weights.into_iter().map(Scalar::from_polynomial), Vec::new());
        for ansatz in all {
            let certificate = Scalar::sum(
                ansatz
                    .candidates
                    .iter()
                    .zip(weights.by_ref())
                    .map(|((candidate, _), weight)| candidate.times(&weight?)),
            )?;
            antidifferences.push(if certificate.is_zero() {
                0.into()
            } else {
                self.ratios.written(&certificate)? * ansatz.term
            });
        }
        Ok(Some((weights.map(|weight| self.ratios.written(&weight?)).try_collect()?, antidifferences)))
    }
}

/// A variable that is raised to a varying power inside a product.
fn base(theorem: &Theorem) -> Option<&Identifier> {
    let products = theorem.terms().flat_map(Term::subterms).filter_map(|term| match term {
        Term::Fold(fold) if fold.operator == FoldOperator::Product => Some(fold),
        _ => None,
    });
    products.flat_map(|fold| fold.body.subterms().map(move |part| (part, &fold.variable))).find_map(|(part, index)| {
        match part {
            Term::Power(base, exponent)
                if let Term::Symbol(q) = &**base
                    && q != index
                    && exponent.free_symbols().contains(index) =>
            {
                Some(q)
            }
            _ => None,
        }
    })
}

pub(crate) fn prove(theorem: &Theorem) -> Result<Option<Verdict>> {
    let (Some(q), Ok(summands)) = (base(theorem), summands(&theorem.statement)) else { return Ok(None) };
    let (variables, mut last) = (theorem.variables(), None);
    let bounds = summands
        .iter()
        .filter_map(|summand| summand.sum)
        .flat_map(|fold| [&fold.from, &fold.to])
        .flat_map(Term::free_symbols);
    let bounds = bounds.unique().collect_vec();
    for n in if bounds.is_empty() { &variables } else { &bounds }.iter().filter(|n| *n != q) {
        let search = Search { ratios: Ratios { theorem, powers: Default::default() }, q, n };
        let others = variables.iter().filter(|name| *name != q && *name != n).cloned().collect_vec();
        for order in 0..=HIGHEST_ORDER {
            let Some(found) = unless_unfit(search.telescoper(&summands, order))? else { break };
            let Some((operator, antidifferences)) = found else { continue };
            for (margins, generic) in
                itertools::iproduct!(MARGINS, [Vec::new(), others.clone()].into_iter().dedup().collect_vec())
            {
                budget::poll()?;
                let sums = antidifferences
                    .iter()
                    .map(|term| Antidifference { term: term.clone(), margins: margins.map(Count) })
                    .collect();
                let (variable, from, operator) = (n.clone(), Count(margins[0] + margins[1]), operator.clone());
                let verdict = Verdict::of(Certificate::QTelescoping(
                    theorem.clone(),
                    Telescoping { variable, generic, from, operator, sums },
                ));
                if verdict.is_proved() {
                    return Ok(Some(verdict));
                }
                last = verdict.reason().map(str::to_owned);
            }
            if !antidifferences.is_empty() {
                break;
            }
        }
    }
    Ok(last.map(|reason| Verdict::blocked(crate::Obstacle::Stuck, format!("its q-series telescope, but {reason}"))))
}

//! Gosper's form, in which a telescoping certificate is sought.
//!
//! All shifts of the summand are polynomials times one term H. If H(k + 1)/H(k) = q/r, the certificate is
//! r(k − 1)·x(k)·H for a polynomial x (Gosper, Zeilberger). With several sums or with sequences, the same form
//! is taken for each variable and each product of their terms (Apagodu and Zeilberger).

use super::relation::Shift;
use algebra::exact::sorting::Arranged;
use check::Rejection;
use check::holonomic::Situation;
use check::holonomic::region::{WIDTH, shifting};
use check::holonomic::sparse::{Exponents, Sparse};
use check::holonomic::summand::{Atom, Summand};
use check::limits::Work;
use itertools::Itertools;
use std::collections::BTreeMap;
use std::ops::Range;

type Result<T> = std::result::Result<T, Rejection>;

/// A rational function up to a constant, as polynomials with their exponents.
type Factored = BTreeMap<Sparse, i64>;

/// Factors of q and r that differ by a longer shift are left where they are.
const LONGEST_SHIFT: i64 = 64;
const LONGEST_NONLINEAR_SHIFT: i64 = 8;

/// The unknown polynomial may be this much higher than the degrees show, in case the leading terms cancel.
const SLACK: i64 = 1;

/// The certificates for one variable of summation.
pub(super) struct GosperForm {
    pub variable: usize,
    /// What multiplies the leading summand, in place of its polynomial.
    pub factors: Factored,
    /// The offsets of its atoms that may occur together.
    pub offsets: Vec<Vec<i64>>,
    /// Those of the unknown polynomial x, by increasing degree.
    pub monomials: Vec<Exponents>,
}

/// The summands that one step deals with: the most involved one, which comes first, and those like it.
pub(super) fn leading_class(summands: &[Summand]) -> Vec<usize> {
    let skeleton = |summand: &Summand| {
        let directions = summand.region.constraints().map(|constraint| constraint.slopes).collect_vec();
        (summand.atoms.iter().map(|atom| (atom.sequence, atom.index.slopes)).collect_vec(), directions)
    };
    let lead = (0..summands.len())
        .rev()
        .max_by_key(|&place| (summands[place].sums, summands[place].atoms.len()))
        .expect("there is a summand");
    let is_like = |&place: &usize| {
        place != lead
            && summands[place].is_similar(&summands[lead])
            && skeleton(&summands[place]) == skeleton(&summands[lead])
    };
    std::iter::once(lead).chain((0..summands.len()).filter(is_like)).collect()
}

/// The total degree in these variables.
fn degree(polynomial: &Sparse, variables: &Range<usize>) -> i64 {
    polynomial
        .terms()
        .map(|(exponents, _)| exponents[variables.clone()].iter().map(|&e| i64::from(e)).sum())
        .max()
        .unwrap_or(0)
}

/// The hypergeometric part: without the polynomial, the atoms and the sums.
fn bare(summand: &Summand) -> Summand {
    Summand {
        polynomial: Sparse::constant(1),
        atoms: Vec::new(),
        sums: 0,
        region: Default::default(),
        ..summand.clone()
    }
}

/// The factors of shifted/reference that have one of the variables.
fn ratio(
    summand: &Summand,
    shift: Shift,
    reference: &Summand,
    variables: &Range<usize>,
    work: &Work,
) -> Result<Factored> {
    let mut ratio = bare(summand)
        .substituted(&shifting(shift.variable, shift.amount), work)?
        .times(&bare(reference).power(-1, work)?, 0, work)?
        .factors;
    ratio.retain(|factor, _| degree(factor, variables) > 0);
    Ok(ratio)
}

/// The h ≥ 1 with above(k) = below(k + h).
fn distance(above: &Sparse, below: &Sparse, k: usize, work: &Work) -> Result<Option<i64>> {
    if let (Some(a), Some(b)) = (above.as_linear(), below.as_linear()) {
        let gap = a.constant - b.constant;
        return Ok(Some(gap / a.slopes[k])
            .filter(|h| a.slopes == b.slopes && h * a.slopes[k] == gap && (1..=LONGEST_SHIFT).contains(h)));
    }
    for h in 1..=LONGEST_NONLINEAR_SHIFT {
        if below.substituted(&shifting(k, h), work)? == *above {
            return Ok(Some(h));
        }
    }
    Ok(None)
}

/// The offsets from an atom that span what its shifts can be, over the polynomials.
fn window(atom: &Atom, class: &[&Summand], situation: &Situation, variable: usize, order: i64) -> Range<i64> {
    let kin = class
        .iter()
        .flat_map(|summand| &summand.atoms)
        .filter(|other| (other.sequence, other.index.slopes) == (atom.sequence, atom.index.slopes));
    let lowest = kin.map(|other| other.index.constant).min().unwrap_or(0) - atom.index.constant;
    let Some(rule) = &situation.sequences[atom.sequence].rule else { return 0..1 };
    let has_poles = rule
        .classes
        .iter()
        .flatten()
        .any(|summand| !summand.factors.is_empty() || summand.polynomial.as_constant().is_none());
    let reach = if has_poles && atom.index.reaches(situation.scope) { atom.index.slopes[variable] * order } else { 0 };
    lowest + reach.min(0)..lowest + rule.order.max(1) + reach.max(0)
}

fn monomials(variables: &Range<usize>, most: i64) -> Vec<Exponents> {
    let all = variables.clone().map(|_| 0..=most.clamp(-1, 2000)).multi_cartesian_product();
    let placed = |powers: Vec<i64>| {
        std::array::from_fn::<_, WIDTH, _>(
            |v| if variables.contains(&v) { powers[v - variables.start] as u16 } else { 0 },
        )
    };
    all.filter(|powers| powers.iter().sum::<i64>() <= most)
        .arranged_by_key(|powers| powers.iter().sum::<i64>())
        .map(placed)
        .collect()
}

/// The degrees of the numerator and the denominator of a rational function.
struct Degrees {
    above: i64,
    below: i64,
}

impl Degrees {
    fn of(factors: &Factored, variables: &Range<usize>) -> Self {
        let side = |sign: i64| factors.iter().map(|(f, e)| degree(f, variables) * (e * sign).max(0)).sum();
        Self { above: side(1), below: side(-1) }
    }

    fn net(&self) -> i64 {
        self.above - self.below
    }
}

/// What the shifts F(n), ..., F(n + order) have in common, each taken over the bare leading summand.
struct CommonPart {
    /// The greatest rational function of which all are polynomial multiples. Times that summand, it is H.
    factor: Summand,
    /// The highest degree among them, in the variables of summation.
    degree: i64,
}

impl CommonPart {
    fn of(class: &[&Summand], variable: usize, order: i64, summed: &Range<usize>, work: &Work) -> Result<Self> {
        let (mut ratios, mut degrees) = (Vec::new(), Vec::new());
        for (summand, amount) in class.iter().cartesian_product(0..=order) {
            let ratio = ratio(summand, Shift { variable, amount }, class[0], summed, work)?;
            degrees.push(degree(&summand.polynomial, summed) + Degrees::of(&ratio, summed).net());
            ratios.push(ratio);
        }
        let mut common = Summand::one();
        for factor in ratios.iter().flat_map(Factored::keys).arranged().dedup() {
            let least = ratios.iter().map(|ratio| ratio.get(factor).copied().unwrap_or(0)).min().unwrap_or(0);
            common.times_factor(factor.clone(), least, work)?;
        }
        Ok(Self { factor: common, degree: degrees.into_iter().max().unwrap_or(0) })
    }
}

/// Gosper's condition: no factor of q(k) may be one of r(k + h), for H = lead·common. Each such pair is removed by
/// dividing `common` by the h shifts between the two, which the unknown polynomial then makes up for. Returns q/r.
fn meet_gosper_condition(lead: &Summand, common: &mut Summand, k: usize, work: &Work) -> Result<Factored> {
    'pairs: loop {
        let term = bare(lead).times(common, 0, work)?;
        let quotient = ratio(&term, Shift { variable: k, amount: 1 }, &term, &(k..k + 1), work)?;
        let side = |sign: i64| quotient.iter().filter(move |(_, e)| e.signum() == sign).map(|(factor, _)| factor);
        for (above, below) in side(1).cartesian_product(side(-1)) {
            if let Some(h) = distance(above, below, k, work)? {
                for i in 1..=h {
                    common.times_factor(above.substituted(&shifting(k, -i), work)?, -1, work)?;
                }
                continue 'pairs;
            }
        }
        return Ok(quotient);
    }
}

/// The form for each variable of summation, with a telescoper of this order in this variable.
/// `None` if there would be more than `most` unknowns.
pub(super) fn gosper_forms(
    class: &[&Summand],
    situation: &Situation,
    variable: usize,
    order: i64,
    most: usize,
    work: &Work,
) -> Result<Option<Vec<GosperForm>>> {
    let lead = class[0];
    if lead.sums == 0 {
        return Ok(Some(Vec::new()));
    }
    let summed = situation.scope..situation.scope + lead.sums;
    let shared = CommonPart::of(class, variable, order, &summed, work)?;
    let windows = lead.atoms.iter().map(|atom| window(atom, class, situation, variable, order));
    let offsets = windows.multi_cartesian_product().take(most + 1).collect_vec();
    // Gosper's bound on the degree is for one sum of a hypergeometric term. Other summands get more room.
    let slack = SLACK + if lead.sums > 1 || !lead.atoms.is_empty() { 1 + order / 2 } else { 0 };

    let (mut forms, mut unknowns) = (Vec::new(), 0);
    for k in summed.clone() {
        let mut common = shared.factor.clone();
        let quotient = meet_gosper_condition(lead, &mut common, k, work)?;

        // Gosper's equation q(k)·x(k + 1) − r(k − 1)·x(k) = p(k) bounds the degree of x.
        let degree_of_p = shared.degree - Degrees::of(&common.factors, &summed).net();
        let Degrees { above: degree_of_q, below: degree_of_r } = Degrees::of(&quotient, &summed);
        let degree_of_x = (degree_of_p - degree_of_q.max(degree_of_r) + 1 + slack).max(0);

        // The certificate has the factor r(k − 1).
        for (factor, exponent) in quotient.iter().filter(|(_, exponent)| **exponent < 0) {
            common.times_factor(factor.substituted(&shifting(k, -1), work)?, -exponent, work)?;
        }

        // The binomial(degree + sums, sums) monomials are counted before they are listed.
        let count = (1..=lead.sums as i64).fold(1_i64, |count, i| count.saturating_mul(degree_of_x + i) / i);
        unknowns += offsets.len().saturating_mul(count as usize).min(most + 1);
        if unknowns > most {
            return Ok(None);
        }
        forms.push(GosperForm {
            variable: k,
            factors: common.factors,
            offsets: offsets.clone(),
            monomials: monomials(&summed, degree_of_x),
        });
    }
    Ok(Some(forms))
}

//! Induction by a recurrence operator, with creative telescoping.
//!
//! **Lemma.** Let E be defined on a region R, and L = c₀ + c₁·S + ... + c_r·S^r, where S adds 1 to one variable.
//! Then E is zero on R if
//!
//! 1. L·E is zero at each p with both p and S^r p in R;
//! 2. E is zero at each q in R with S^−r q outside R; and
//! 3. E is zero at each q in R where c_r vanishes at S^−r q.
//!
//! R is convex, so the points between p and S^r p are in it. At any q that 2 and 3 leave, 1 gives E(q) as a
//! combination of earlier values, and the variable is at least 0 on R.
//!
//! For any summand G and one of its variables of summation k, G and G(k + 1) have the same sum, since the region is
//! shifted too. So G − G(k + 1) may be added to L·E. The oracle chooses L and the G so that the sums then cancel.

use super::goal::Goal;
use super::region::{Linear, Region, shifting, small};
use super::simplify::Simplifier;
use super::sparse::Sparse;
use super::summand::Summand;
use super::{Attempt, Prover, Question, Situation};
use crate::arithmetic::integer;
use crate::certificate::holonomic::{Antidifference, Induction, Step};
use crate::limits::{HOLONOMIC_STEPS, ORDER, Work};
use crate::rejection::{Result, malformed};
use std::collections::BTreeSet;
use std::rc::Rc;

impl Prover<'_> {
    /// For a goal with summands, on a region that is wide in every direction. There are `scope` free variables.
    pub(super) fn reduce(&mut self, goal: &Goal, scope: usize) -> Attempt<Vec<Goal>> {
        // Simplifying may shrink the region. The parts that it leaves out stay as goals.
        let mut simplifier = self.simplifier(goal, scope);
        let summands = simplifier.simplify(goal.summands.as_deref().cloned().unwrap_or_default())?;
        let Simplifier { domain, assumed, boundary, .. } = simplifier;
        let (live, point, sequences) = (&goal.live, goal.first_point(), &self.sequences);
        let left = Situation {
            summands: &boundary.unwrap_or_default(),
            domain: &domain,
            live,
            scope,
            point,
            sequences,
            parameters: &[],
        };
        self.oracle.observe_boundary(left, summands.is_empty());
        let (mut next, _) = goal.partition(assumed);

        // If nothing is left, the goal is met on the rest.
        let Some(most_sums) = summands.iter().map(|summand| summand.sums).max() else { return Ok(next) };
        let goal = Goal { region: domain, summands: Some(Rc::new(summands.clone())), ..goal.clone() };

        // A summand with the most sums may be present on a part of the region only. Then each side is taken apart.
        let deepest = summands.iter().filter(|summand| summand.sums == most_sums);
        let mut constraints = deepest.flat_map(|summand| summand.region.constraints());
        if let Some(cut) = constraints.find(|constraint| !constraint.reaches(scope)) {
            next.extend(goal.halves(cut));
            return Ok(next);
        }

        let induction = self.ask_for_induction(&goal, &summands, scope)?;
        next.extend(self.induct(&goal, &summands, &induction, scope)?);
        self.steps.push(Step::Induction(induction));
        Ok(next)
    }

    /// The oracle's next step, which must be an induction that keeps the parameters of the sequences fixed.
    fn ask_for_induction(&mut self, goal: &Goal, summands: &[Summand], scope: usize) -> Result<Induction> {
        HOLONOMIC_STEPS.admit(self.steps.len() + 1)?;
        let mut atoms = summands.iter().flat_map(|summand| &summand.atoms);
        let has_parameters = atoms.any(|atom| self.sequences[atom.sequence].parameters > 0);
        let parameters = if has_parameters { self.parameters_at(goal) } else { Vec::new() };
        let situation = Situation {
            summands,
            domain: &goal.region,
            live: &goal.live,
            scope,
            point: goal.first_point(),
            sequences: &self.sequences,
            parameters: &parameters,
        };
        let Step::Induction(induction) = self.oracle.answer(Question::Induction(situation), self.work)? else {
            return malformed("an induction is needed next");
        };
        if parameters.iter().any(|form| form.slopes.get(induction.variable.0) != Some(&0)) {
            return malformed("the induction moves a parameter of a recursion");
        }
        Ok(induction)
    }

    /// The goals 1, 2 and 3 of the lemma, in that order.
    fn induct(&self, goal: &Goal, summands: &[Summand], induction: &Induction, scope: usize) -> Result<Vec<Goal>> {
        let work = self.work;
        let variable = induction.variable.0;
        let order = small(ORDER.admit(induction.operator.len())?)?;
        if !goal.live.contains(&variable) {
            return malformed("the induction is not on a free variable");
        }
        // The coefficients have only free variables, so L may be applied inside the sums.
        let read = |polynomial| Sparse::read(polynomial, |variable| goal.live.contains(&variable), work);
        let region = goal.region.meet(&goal.region.substituted(&shifting(variable, order))?);

        // Goals 2: the points with too few before them.
        let back = shifting(variable, -order);
        let (mut unreached, reached) = goal.partition(goal.region.substituted(&back)?.constraints());

        // Goals 3: of the others, those on planes that hold every zero of the leading coefficient.
        let mut leading = Summand::one();
        for factor in &induction.leading {
            let factor = read(factor)?;
            for plane in factor.zeros(&region, work)? {
                unreached.push(reached.on(plane.substituted(&back)?));
            }
            leading.times_factor(factor, 1, work)?;
        }

        // Goal 1: L·E, which is zero wherever the theorem holds at all shifts of the goal's points.
        let lower = induction.operator.iter().map(|c| read(c).map(Summand::from)).collect::<Result<Vec<_>>>()?;
        let (mut image, mut points) = (Vec::new(), BTreeSet::new());
        for (shift, coefficient) in (0..).zip(lower.iter().chain([&leading])) {
            let images = shifting(variable, shift);
            for summand in summands {
                image.push(summand.substituted(&images, work)?.times(coefficient, scope, work)?);
            }
            points.extend(goal.substituted_points(&images)?);
        }

        // Each G − G(k + 1) sums to zero, whatever G is.
        for given in &induction.antidifferences {
            let term = self.antidifference(given, goal, summands, scope)?;
            let shifted = term.substituted(&shifting(given.variable.0, 1), work)?;
            image.extend([shifted.negative(), term]);
        }

        let mut goals = vec![Goal { region, live: goal.live.clone(), points, summands: Some(Rc::new(image)) }];
        goals.extend(unreached);
        Ok(goals)
    }

    /// The summand G that a certificate describes. Its region is that of the summand that it is made from, less what
    /// must go for G to be defined on all of it.
    pub(super) fn antidifference(
        &self,
        given: &Antidifference,
        goal: &Goal,
        summands: &[Summand],
        scope: usize,
    ) -> Result<Summand> {
        let work = self.work;
        let is_summed = |summand: &Summand, variable: usize| (scope..scope + summand.sums).contains(&variable);
        let fits =
            |summand: &&Summand| is_summed(summand, given.variable.0) && summand.atoms.len() == given.offsets.len();
        let Some(summand) = summands.get(given.piece.0).filter(fits) else {
            return malformed("an antidifference does not fit its piece");
        };
        let is_known = |variable: usize| goal.live.contains(&variable) || is_summed(summand, variable);
        let mut term = Summand { polynomial: Sparse::read(&given.polynomial, is_known, work)?, ..summand.clone() };

        // A new divisor has no zero on what is left of the region. One that is not linear, and so may have zeros that
        // are hard to find, needs no cut if it cancels against the summand's own factor.
        for (factor, exponent) in &given.factors {
            let factor = Sparse::read(factor, is_known, work)?;
            let exponent = small(&integer::read(exponent, work)?)?;
            let cancels =
                factor.as_linear().is_none() && term.factors.get(&factor).is_some_and(|own| own + exponent >= 0);
            if exponent < 0 && !cancels {
                let cuts = cuts_avoiding_zeros(&factor, &term.region.meet(&goal.region), work)?;
                term.region = term.region.with(cuts);
            }
            term.times_factor(factor, exponent, work)?;
        }

        // No moved index is before the first term of its sequence.
        for (atom, offset) in term.atoms.iter_mut().zip(&given.offsets) {
            atom.index = atom.index.plus(small(&integer::read(offset, work)?)?, &Linear::of(1))?;
            if let Some(first) = self.sequences[atom.sequence].first {
                term.region = term.region.with([atom.index.shifted(-first)]);
            }
        }
        term.atoms.sort();
        Ok(term)
    }
}

/// Constraints under which the polynomial has no zero in the region. Each keeps one side of a plane of zeros. Either
/// side would be sound, and the one that is kept leaves out only a strip if it can.
fn cuts_avoiding_zeros(polynomial: &Sparse, region: &Region, work: &Work) -> Result<Vec<Linear>> {
    let mut cuts = Vec::new();
    for plane in polynomial.zeros(region, work)? {
        if !region.on(plane).is_empty(work)? {
            let side = if region.least(plane, work)?.is_some() { plane } else { plane.negative() };
            cuts.push(side.shifted(-1));
        }
    }
    Ok(cuts)
}

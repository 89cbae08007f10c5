//! The goals, from the theorem down to the points where it is evaluated.
//!
//! A goal is replaced by others that imply it, by the first of these rules that applies:
//!
//! 1. On an empty region it is met.
//! 2. A region that is thin in some direction is cut into slices, and each slice loses a variable.
//! 3. If free variables are left, the theorem becomes a sum of summands (`statement`), and such a sum is
//!    simplified and reduced by induction (`induction`).
//! 4. With none left, the goal follows from the theorem at a few points, which are kept as initial values.
//!
//! A rule may stop and ask for the region to be split first, by residue classes or in two.

use super::region::{Elimination, Images, Linear, Region, Strip, eliminate, replacing, residues};
use super::sequence::Source;
use super::simplify::Simplifier;
use super::summand::{Summand, require_room};
use super::translate::Sum;
use super::{Attempt, Prover, Stop};
use crate::limits::{SLICES, STEP, Work};
use crate::rejection::{Rejection, Result};
use crate::term::{FoldOperator, Function, Identifier, Term, joined};
use num_bigint::BigInt;
use std::collections::BTreeSet;
use std::rc::Rc;

/// The summands add up to zero on the region, all of whose variables are at least 0.
#[derive(Clone)]
pub(super) struct Goal {
    pub region: Region,
    /// The free variables that have not been replaced.
    pub live: Vec<usize>,
    /// Values of the theorem's variables. Wherever the theorem holds at all of them, so does the goal.
    pub points: BTreeSet<Vec<Linear>>,
    /// `None` stands for the theorem itself, at the one point.
    pub summands: Option<Rc<Sum>>,
}

/// A point at which the theorem must be evaluated. They are ordered by their sums, and then lexicographically.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct InitialPoint {
    sum: i64,
    coordinates: Vec<i64>,
}

impl Goal {
    /// The theorem at all non-negative values of so many variables.
    pub fn whole(variables: usize) -> Self {
        let point: Vec<_> = (0..variables).map(Linear::variable).collect();
        let region = Region::default().with(point.clone());
        Self { region, live: (0..variables).collect(), points: [point].into(), summands: None }
    }

    /// The part where these forms are not negative.
    pub fn within(&self, constraints: impl IntoIterator<Item = Linear>) -> Self {
        Self { region: self.region.clone().with(constraints), ..self.clone() }
    }

    /// The part where the form is zero.
    pub fn on(&self, plane: Linear) -> Self {
        Self { region: self.region.on(plane), ..self.clone() }
    }

    pub fn halves(&self, constraint: Linear) -> Vec<Self> {
        vec![self.within([constraint]), self.within([constraint.opposite()])]
    }

    /// The parts where some constraint fails, each for the first that does, and the part where all hold.
    pub fn partition(&self, constraints: impl IntoIterator<Item = Linear>) -> (Vec<Self>, Self) {
        let (mut outside, mut inside) = (Vec::new(), self.clone());
        for constraint in constraints {
            outside.push(inside.within([constraint.opposite()]));
            inside = inside.within([constraint]);
        }
        (outside, inside)
    }

    pub fn first_point(&self) -> &[Linear] {
        self.points.first().expect("a goal has a point")
    }

    pub fn substituted_points(&self, images: &Images) -> Result<BTreeSet<Vec<Linear>>> {
        self.points.iter().map(|point| point.iter().map(|form| form.substituted(images)).collect()).collect()
    }

    fn substituted(&self, images: &Images, work: &Work) -> Result<Self> {
        let region = self.region.substituted(images)?;
        // On an empty region the summands need not be defined, and are not needed.
        let is_empty = region.is_empty(work)?;
        let summands = match &self.summands {
            Some(summands) if !is_empty => {
                let substituted = summands.iter().map(|summand| summand.substituted(images, work));
                Some(Rc::new(substituted.collect::<Result<Sum>>()?))
            }
            _ => None,
        };
        Ok(Self { region, live: self.live.clone(), points: self.substituted_points(images)?, summands })
    }

    /// One goal for each residue of the variable.
    fn residue_classes(&self, variable: usize, modulus: i64, work: &Work) -> Result<Vec<Self>> {
        SLICES.admit(modulus)?;
        residues(variable, modulus).map(|images| self.substituted(&images?, work)).collect()
    }

    /// The first of the cuts that the region is not known to lie on one side of.
    fn proper_cut(&self, cuts: Vec<Linear>, work: &Work) -> Result<Option<Linear>> {
        for cut in cuts {
            if !self.region.implies(cut.opposite(), work)? && !self.region.implies(cut, work)? {
                return Ok(Some(cut));
            }
        }
        Ok(None)
    }

    fn is_bounded(&self, work: &Work) -> Result<bool> {
        let mut is_bounded = true;
        for &variable in &self.live {
            is_bounded &= self.region.most(Linear::variable(variable), work)?.is_some();
        }
        Ok(is_bounded)
    }

    /// For a constraint that takes only the values 0 to `width` on the region.
    fn slices(&self, constraint: Linear, width: i64, work: &Work) -> Attempt<Vec<Self>> {
        SLICES.admit(width.max(0))?;
        if width > 0 {
            return Ok((0..=width).map(|value| self.on(constraint.shifted(-value))).collect());
        }
        // The region lies in one plane, so a variable is a function of the others.
        match eliminate(constraint, 0)? {
            Elimination::Residues { variable, modulus } => Err(Stop::Residues { variable, modulus }),
            Elimination::Solved { variable, image } => {
                let mut slice = self.substituted(&replacing(variable, image), work)?;
                slice.live.retain(|&other| other != variable);
                Ok(vec![slice])
            }
        }
    }
}

pub fn has_transcendental_values(term: &Term) -> bool {
    term.contains(&|term| match term {
        Term::Fold(fold) => fold.operator == FoldOperator::Integral,
        _ => matches!(term, Term::Apply(Function::Log | Function::Arctan, _)),
    })
}

impl<'a> Prover<'a> {
    /// Throughout, the pending goals and the theorem at the initial points together imply the theorem.
    pub(super) fn prove(&mut self, variables: &'a [Identifier]) -> Result<()> {
        require_room(variables.len())?;
        let mut pending = vec![Goal::whole(variables.len())];
        let mut initial = BTreeSet::new();
        while let Some(goal) = pending.pop() {
            self.work.spend_on(goal.points.len(), 20 * STEP)?;
            let next = match self.advance(&goal, variables, &mut initial) {
                Ok(next) => next,
                Err(Stop::Rejected(rejection)) => return Err(rejection),
                Err(Stop::Residues { variable, modulus }) => goal.residue_classes(variable, modulus, self.work)?,
                Err(Stop::Doubt { cuts, cause }) => match goal.proper_cut(cuts, self.work)? {
                    Some(cut) => goal.halves(cut),
                    None => return Err(Rejection::Undefined(cause)),
                },
            };
            // Depth first, in the order given. The steps of a certificate come in this order.
            pending.extend(next.into_iter().rev());
        }
        // The smallest points come first, and with them the first failure.
        initial.into_iter().try_for_each(|point| self.evaluate_at(point, variables))
    }

    fn evaluate_at(&mut self, point: InitialPoint, variables: &'a [Identifier]) -> Result<()> {
        let point: Vec<BigInt> = point.coordinates.into_iter().map(BigInt::from).collect();
        self.evaluator.move_to(variables, &point);
        let fails = self.evaluator.refutes(self.theorem)?;
        self.oracle.observe(&point, !fails);
        if fails {
            let place = if point.is_empty() { String::new() } else { format!(" at {}", joined(point, ", ")) };
            return Err(Rejection::Fails(format!("the statement is false{place}")));
        }
        Ok(())
    }

    /// The goals that imply this one, together with the theorem at the initial points.
    fn advance(
        &mut self,
        goal: &Goal,
        variables: &'a [Identifier],
        initial: &mut BTreeSet<InitialPoint>,
    ) -> Attempt<Vec<Goal>> {
        let work = self.work;
        if goal.region.is_empty(work)? {
            return Ok(Vec::new());
        }

        // A finite region will be sliced down to its points, where the theorem is evaluated and no summand is needed.
        // But evaluation cannot show that two transcendental numbers are equal, so there the summands stay.
        let is_evaluated = goal.is_bounded(work)? && !self.theorem.terms().any(has_transcendental_values);
        let mut goal = goal.clone();
        if is_evaluated {
            goal.summands = None;
        }
        if let Some(Strip { width, constraint }) = goal.region.thinnest(|_| true, work)? {
            return goal.slices(constraint, width, work);
        }

        // The region is wide in every direction that is left.
        if !goal.live.is_empty() {
            return match goal.summands {
                Some(_) => self.reduce(&goal, variables.len()),
                None => self.translate(&goal, variables),
            };
        }

        // The region is one point, so each of the goal's points is a list of constants.
        if is_evaluated || !self.is_plainly_met(&goal, variables) {
            for point in &goal.points {
                let coordinates: Vec<_> = point.iter().map(|form| form.constant).collect();
                initial.insert(InitialPoint { sum: coordinates.iter().sum(), coordinates });
            }
        }
        Ok(Vec::new())
    }

    /// Whether the summands cancel at a single point. Whatever stops that leaves the point to evaluation.
    fn is_plainly_met(&mut self, goal: &Goal, variables: &'a [Identifier]) -> bool {
        let goals = if goal.summands.is_some() { Ok(vec![goal.clone()]) } else { self.translate(goal, variables) };
        let Ok(goals) = goals else { return false };
        goals.iter().all(|goal| matches!(self.cancels(goal, variables.len()), Ok(true)))
    }

    /// The integrals are given their values only if they do not cancel by their recurrences.
    fn cancels(&mut self, goal: &Goal, scope: usize) -> Attempt<bool> {
        let Some(summands) = &goal.summands else { return Ok(false) };
        let mut valued = Vec::new();
        for summand in self.simplifier(goal, scope).simplify(summands.to_vec())? {
            valued.extend(self.with_integrals_evaluated(summand, scope)?);
        }
        Ok(self.simplifier(goal, scope).simplify(valued)?.is_empty())
    }

    /// The summand with each integral at a constant index replaced by its closed form.
    fn with_integrals_evaluated(&mut self, mut summand: Summand, scope: usize) -> Attempt<Sum> {
        let mut integrals = vec![Summand::one()];
        for atom in std::mem::take(&mut summand.atoms) {
            match self.sequences[atom.sequence].source {
                Source::Integral(fold, n) if atom.index.is_constant() => {
                    let value = self.fixed_integral(fold, vec![(n, BigInt::from(atom.index.constant).into())])?;
                    integrals = self.product_within(&integrals, &value, scope)?;
                }
                _ => summand.atoms.push(atom),
            }
        }
        Ok(self.product_within(&vec![summand], &integrals, scope)?)
    }

    /// The values of the parameters at the first point. While a summand has a sequence that depends on them, no
    /// induction moves them, so they are the same at all points.
    pub(super) fn parameters_at(&self, goal: &Goal) -> Vec<Linear> {
        let point = goal.first_point();
        self.parameters.iter().map(|parameter| point[parameter.place]).collect()
    }

    pub(super) fn simplifier(&mut self, goal: &Goal, scope: usize) -> Simplifier<'_, 'a> {
        let parameters = self.parameters_at(goal);
        Simplifier { prover: self, scope, domain: goal.region.clone(), parameters, assumed: Vec::new(), boundary: None }
    }
}

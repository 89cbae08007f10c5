//! Rewrites a sum of summands so that what cancels is gone. Each rule keeps the value at every point of a
//! domain, which may shrink on the way.
//!
//! - A sum that is thin in some direction is written out as its slices, which have one variable less.
//! - Similar summands whose regions differ by thin strips are added on their common part, and the strips stay.
//! - A term of a sequence that is far enough above another is replaced by its recurrence.

use super::region::{Elimination, Linear, Region, Strip, WIDTH, eliminate, residues};
use super::sequence::{Rule, Sequence};
use super::summand::{Atom, Summand, require_room};
use super::translate::Affine;
use super::{Attempt, Prover, Stop};
use crate::limits::{ORDER, SLICES};
use crate::rejection::{Result, out_of_scope};

pub(super) struct Simplifier<'p, 'a> {
    pub prover: &'p mut Prover<'a>,
    /// The number of free variables.
    pub scope: usize,
    pub domain: Region,
    /// The values of the theorem's parameters, in the free variables.
    pub parameters: Vec<Linear>,
    /// What the domain has been shrunk by, in order. The caller must see to the rest.
    pub assumed: Vec<Linear>,
    /// The summands when no more sums would merge. They are only shown to the reader of a proof.
    pub boundary: Option<Vec<Summand>>,
}

/// An atom that its recurrence can replace.
struct Reducible {
    /// The place of its summand, and its own among the atoms of that.
    summand: usize,
    place: usize,
    /// How far the recurrence stays above the lowest shift of the atom.
    height: i64,
    /// The recurrence holds where this is not negative.
    holds: Linear,
}

/// The summands of a term of a sequence that has a rule, and the value of their variable 0.
fn unfolded<'s>(sequence: &'s Sequence, index: Linear) -> Result<(Linear, &'s [Summand])> {
    if let Some(term) = sequence.early.get(&index.constant).filter(|_| index.is_constant()) {
        return Ok((index, term));
    }
    let rule = sequence.rule.as_ref().expect("it has a rule");
    let Ok((quotient, _)) = Affine { top: index, bottom: rule.period() }.split() else {
        return out_of_scope("an index is not in one residue class of its recursion");
    };
    Ok((quotient, &rule.classes[ORDER.admit(index.constant.rem_euclid(rule.period()))?]))
}

impl Simplifier<'_, '_> {
    pub fn simplify(&mut self, mut summands: Vec<Summand>) -> Attempt<Vec<Summand>> {
        loop {
            let assumptions = self.assumed.len();
            summands = self.tidy(summands)?;
            if self.assumed.len() > assumptions {
                continue;
            }
            let sums = summands.iter().map(|summand| summand.sums).max().unwrap_or(0);
            let mut is_changed = false;
            // The strips of the larger sums join the smaller ones first.
            for sums in (0..=sums).rev() {
                if sums == 0 && !is_changed && self.boundary.is_none() {
                    self.boundary = Some(summands.clone());
                }
                is_changed = is_changed || self.merge(&mut summands, sums)?;
            }
            if !is_changed && !self.unfold(&mut summands)? {
                return Ok(summands);
            }
        }
    }

    /// Takes a constraint on the free variables for granted if it fails on a thin part of the domain only.
    fn assume(&mut self, constraint: Linear) -> Result<bool> {
        let (work, domain) = (self.prover.work, &self.domain);
        let is_nearly_true = domain.least(constraint, work)?.is_some() && domain.most(constraint, work)?.is_none();
        if is_nearly_true && !domain.implies(constraint, work)? {
            self.assumed.push(constraint);
            self.domain = domain.clone().with([constraint]);
        }
        Ok(is_nearly_true)
    }

    /// Without empty summands, thin sums, needless constraints, and atoms that are known numbers.
    fn tidy(&mut self, mut pending: Vec<Summand>) -> Attempt<Vec<Summand>> {
        let (work, scope) = (self.prover.work, self.scope);
        let mut done = Vec::new();
        pending.reverse();
        while let Some(summand) = pending.pop() {
            let Some(mut summand) = self.trimmed(summand)? else { continue };
            let region = summand.region.meet(&self.domain);
            if let Some(Strip { width, constraint }) = region.thinnest(|constraint| constraint.reaches(scope), work)? {
                // The slices have one sum fewer, and are tidied next.
                SLICES.admit(width.max(0))?;
                for value in (0..=width).rev() {
                    self.slice(&summand, constraint.shifted(-value), &mut pending)?;
                }
                continue;
            }
            for atom in std::mem::take(&mut summand.atoms) {
                match self.prover.value_of(atom)? {
                    Some(value) => summand.scale_by(&value, 1, work)?,
                    None => summand.atoms.push(atom),
                }
            }
            if !summand.is_zero() {
                done.push(summand);
            }
        }
        Ok(done)
    }

    /// The summand without needless constraints, or `None` if it is zero on the domain, which may shrink to make it so.
    fn trimmed(&mut self, mut summand: Summand) -> Result<Option<Summand>> {
        let work = self.prover.work;
        let whole = summand.region.meet(&self.domain);
        if summand.is_zero() || whole.is_empty(work)? {
            return Ok(None);
        }
        // If it is present only at the first values of a free variable, the domain starts after those.
        for variable in (0..self.scope).map(Linear::variable) {
            if let Some(most) = whole.most(variable, work)?
                && self.assume(variable.shifted(-most - 1))?
            {
                return Ok(None);
            }
        }
        for constraint in summand.region.clone().constraints() {
            // A constraint on the free variables that nearly always holds, or nearly always fails, is made to always.
            if !constraint.reaches(self.scope) && !self.assume(constraint)? && self.assume(constraint.opposite())? {
                return Ok(None);
            }
            let rest = summand.region.without(&constraint);
            if rest.meet(&self.domain).implies(constraint, work)? {
                summand.region = rest;
            }
        }
        Ok(Some(summand))
    }

    /// Adds the part of a summand on a plane that has a variable of summation.
    fn slice(&self, summand: &Summand, plane: Linear, slices: &mut Vec<Summand>) -> Attempt<()> {
        let work = self.prover.work;
        if summand.region.on(plane).meet(&self.domain).is_empty(work)? {
            return Ok(());
        }
        match eliminate(plane.tightened(), self.scope)? {
            Elimination::Residues { variable, modulus } if variable < self.scope => {
                return Err(Stop::Residues { variable, modulus });
            }
            Elimination::Residues { variable, modulus } => {
                for images in residues(variable, modulus) {
                    let images = images?;
                    self.slice(&summand.substituted(&images, work)?, plane.substituted(&images)?, slices)?;
                }
            }
            Elimination::Solved { variable, image } => {
                // The later variables of summation move down into the gap.
                let mut images = std::array::from_fn(|other| Linear::variable(other - usize::from(other > variable)));
                images[variable] = image.substituted(&images)?;
                slices.push(Summand { sums: summand.sums - 1, ..summand.substituted(&images, work)? });
            }
        }
        Ok(())
    }

    /// Whether the first region lies in the second but for strips across the sums.
    fn is_nearly_inside(&self, inner: &Region, outer: &Region) -> Result<bool> {
        let (inner, work) = (inner.meet(&self.domain), self.prover.work);
        for constraint in outer.constraints() {
            let nearly_holds = if constraint.reaches(self.scope) {
                inner.least(constraint, work)?.is_some()
            } else {
                inner.implies(constraint, work)?
            };
            if !nearly_holds {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Whether the two are similar, with the same atoms, on regions that differ only by strips.
    fn may_join(&self, a: &Summand, b: &Summand) -> Result<bool> {
        if a.atoms != b.atoms || !a.is_similar(b) {
            return Ok(false);
        }
        let (a, b) = (&a.region, &b.region);
        Ok(a == b || self.is_nearly_inside(a, b)? && self.is_nearly_inside(b, a)?)
    }

    /// Joins the summands with so many sums. Returns whether any were joined.
    fn merge(&self, summands: &mut Vec<Summand>, sums: usize) -> Attempt<bool> {
        let count = summands.len();
        let mut groups = Vec::<Vec<Summand>>::new();
        'summands: for summand in summands.extract_if(.., |summand| summand.sums == sums) {
            self.prover.work.spend_on(groups.len(), 100)?;
            for group in &mut groups {
                if self.may_join(&group[0], &summand)? {
                    group.push(summand);
                    continue 'summands;
                }
            }
            groups.push(vec![summand]);
        }
        let is_changed = summands.len() + groups.len() < count;
        for group in groups {
            self.join(group, summands)?;
        }
        Ok(is_changed)
    }

    /// Appends the strips of a group's members outside their common region, and then their sum on that region.
    fn join(&self, mut group: Vec<Summand>, summands: &mut Vec<Summand>) -> Attempt<()> {
        let work = self.prover.work;
        let region = group.iter().fold(Region::default(), |common, member| common.meet(&member.region));
        for member in &mut group {
            for constraint in region.constraints().filter(|constraint| constraint.reaches(self.scope)) {
                // Each negative value of the constraint is a slice. The member then loses them, so none counts twice.
                let least = member.region.meet(&self.domain).least(constraint, work)?.unwrap_or(i64::MIN);
                SLICES.admit(least.min(0).unsigned_abs())?;
                for value in least..0 {
                    self.slice(member, constraint.shifted(-value), summands)?;
                }
                member.region = member.region.clone().with([constraint]);
            }
        }
        let sum = if group.len() == 1 {
            group.swap_remove(0)
        } else {
            Summand::sum(&group.iter().collect::<Vec<_>>(), work)?
        };
        summands.push(Summand { region, ..sum });
        Ok(())
    }

    /// The order of a rule, which is lower where the value of a parameter makes its last coefficients zero.
    fn order(&self, sequence: usize, rule: &Rule) -> Result<i64> {
        let parameters = &self.parameters[..self.prover.sequences[sequence].parameters];
        if !parameters.iter().any(Linear::is_constant) {
            return Ok(rule.order);
        }
        let images = std::array::from_fn(|variable| match variable.checked_sub(1).and_then(|at| parameters.get(at)) {
            Some(value) if value.is_constant() => *value,
            _ => Linear::variable(variable),
        });
        let mut order = 0;
        for (residue, summand) in
            (0..).zip(&rule.classes).flat_map(|(r, all)| all.iter().map(move |summand| (r, summand)))
        {
            if !summand.substituted(&images, self.prover.work)?.is_zero() {
                let own = summand.atoms.iter().filter(|atom| atom.sequence == sequence);
                order = own.map(|atom| residue - atom.index.constant).fold(order, i64::max);
            }
        }
        Ok(order)
    }

    /// Unfolds the atoms that lie furthest above the lowest of their sequence and direction, where their
    /// recurrence holds, at most one in each summand. Returns whether there were any.
    fn unfold(&mut self, summands: &mut Vec<Summand>) -> Attempt<bool> {
        let mut chosen = self.reducible_atoms(summands)?;
        let Some(highest) = chosen.iter().map(|atom| atom.height).max() else { return Ok(false) };
        chosen.retain(|atom| atom.height == highest);
        chosen.dedup_by_key(|atom| atom.summand);
        for atom in chosen {
            self.apply_recurrence(&atom, summands)?;
        }
        Ok(true)
    }

    fn reducible_atoms(&self, summands: &[Summand]) -> Result<Vec<Reducible>> {
        let work = self.prover.work;
        let all: Vec<(usize, &Atom)> =
            summands.iter().flat_map(|summand| summand.atoms.iter().map(|atom| (summand.sums, atom))).collect();
        work.spend_on(all.len(), 4 * all.len() as u64)?;
        let mut reducible = Vec::new();
        for (number, summand) in summands.iter().enumerate() {
            for (place, atom) in summand.atoms.iter().enumerate() {
                let sequence = &self.prover.sequences[atom.sequence];
                let Some(rule) = &sequence.rule else { continue };
                // A term with parameters and a constant index has no value to look up, so it is unfolded first.
                if sequence.parameters > 0 && atom.index.is_constant() {
                    let holds = atom.index.shifted(-sequence.first.unwrap_or(0));
                    reducible.push(Reducible { summand: number, place, height: i64::MAX, holds });
                    continue;
                }
                // The recurrence must bring in no term below the lowest shift of this atom that is there already.
                let shifts = all.iter().filter(|(sums, other)| {
                    *sums == summand.sums && other.sequence == atom.sequence && other.index.slopes == atom.index.slopes
                });
                let lowest = shifts.map(|(_, other)| other.index.constant).min().unwrap_or(0);
                let height = atom.index.constant - lowest - self.order(atom.sequence, rule)?;
                let holds = rule.from.map_or(Linear::of(0), |from| atom.index.shifted(-from));
                if height >= 0 && !summand.region.meet(&self.domain).implies(holds.opposite(), work)? {
                    reducible.push(Reducible { summand: number, place, height, holds });
                }
            }
        }
        Ok(reducible)
    }

    fn apply_recurrence(&self, chosen: &Reducible, summands: &mut Vec<Summand>) -> Result<()> {
        let (work, scope) = (self.prover.work, self.scope);

        // The summand stays as it is where the recurrence does not hold.
        let mut cofactor = summands[chosen.summand].clone();
        summands[chosen.summand].region = cofactor.region.clone().with([chosen.holds.opposite()]);

        // Elsewhere the rest of it multiplies each part of the recurrence, inside its own sums.
        cofactor.region = cofactor.region.with([chosen.holds]);
        let atom = cofactor.atoms.remove(chosen.place);
        let sums = std::mem::take(&mut cofactor.sums);
        let sequence = &self.prover.sequences[atom.sequence];
        let (index, parts) = unfolded(sequence, atom.index)?;
        for part in parts {
            require_room(scope + sums + part.sums)?;
            // A part's variables are the index, then the parameters, and then those of its own sums.
            let images = std::array::from_fn(|variable| match variable {
                0 => index,
                _ if variable <= sequence.parameters => self.parameters[variable - 1],
                _ => Linear::variable((scope + sums + variable - sequence.parameters - 1).min(WIDTH - 1)),
            });
            let part = part.substituted(&images, work)?;
            summands.push(Summand { sums: sums + part.sums, ..cofactor.times(&part, scope + sums, work)? });
        }
        Ok(())
    }
}

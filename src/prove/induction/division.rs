//! Wu's method: an equation `c·xᵈ + ... = 0` with c ≠ 0 lowers the degree in x of any other comparison, by
//! pseudo-division. That clears denominators too, since the inverse y of x has the equation x·y = 1.

use super::branch::Role;
use super::branch::{Branch, Entry, Origin, Pending};
use super::ledger::Ground;
use super::polynomials::{coefficient, degree, pseudo_division};
use super::tableau::View;
use super::{Flow, Search};
use algebra::exact::sorting::Arrange;
use check::certificate::derivation::Identity;
use check::derivation::Fact;
use check::derivation::{Atom, AtomId, Form, Signs, Used};
use check::term::Count;
use itertools::Itertools;

/// An equation in its highest atom, whose leading coefficient is not constant.
struct Divisor {
    entry: Entry,
    form: Form,
    x: AtomId,
    leading: Form,
}

impl<'a> Search<'a> {
    /// Adds what the identity shows.
    pub(super) fn add_identity(
        &mut self,
        branch: &mut Branch<'a>,
        identity: Identity<Form>,
        origin: Origin,
    ) -> Flow<()> {
        branch.known.used = Used::default();
        let fact = self.atoms.compare(&identity.of, branch.known.signs_by(&identity)?)?;
        let given = std::mem::take(&mut branch.known.used.facts);
        branch.queue.push_back(Pending { fact, ground: Ground::Identity(identity), given, origin, is_known: false });
        Ok(())
    }

    /// From the highest atom.
    fn divisors(&self, branch: &Branch) -> Flow<Vec<Divisor>> {
        let mut divisors = Vec::new();
        for (entry, _) in branch.equations.iter().zip(branch.known.rules()).filter(|(_, rule)| rule.head.len() > 1) {
            let form = entry.comparison().expect("an equation is a comparison").difference();
            let x = self.shapes.descending(&form)[0];
            let leading = coefficient(&form, x, degree(&form, x), self.atoms.work)?;
            divisors.push(Divisor { entry: entry.clone(), form, x, leading });
        }
        divisors.arrange_by_key(|it| (std::cmp::Reverse(self.shapes.rank(it.x)), degree(&it.form, it.x)));
        Ok(divisors)
    }

    /// The comparisons that the divisor should reduce.
    fn dividends(&self, branch: &Branch, divisor: &Divisor) -> Vec<Entry> {
        let is_inverse = matches!(*self.atoms.get(divisor.x), Atom::Inverse(_));
        let is_defining = |entry: &Entry, head: &[(AtomId, i32)]| matches!(head, [(atom, 1)] if entry.origin.head == Some(*atom) || *atom != divisor.x);
        let equations = branch.equations.iter().zip(branch.known.rules()).filter(|(entry, rule)| {
            let is_highest = entry.comparison().is_some_and(|it| self.shapes.descending(&it.side)[0] == divisor.x);
            entry.node != divisor.entry.node && !is_defining(entry, &rule.head) && (is_inverse || is_highest)
        });
        let least = degree(&divisor.form, divisor.x);
        let is_reducible = |entry: &&Entry| entry.comparison().is_some_and(|it| degree(&it.side, divisor.x) >= least);
        branch.literals.iter().chain(equations.map(|(entry, _)| entry)).filter(is_reducible).cloned().collect()
    }

    fn clear_negative_exponents(&mut self, branch: &mut Branch<'a>) -> Flow<()> {
        for entry in branch.literals.clone() {
            let Some(form) = entry.comparison().map(|it| it.difference()) else { continue };
            if let Some(&(atom, exponent)) =
                form.monomials().flatten().filter(|factor| factor.1 < 0).min_by_key(|factor| factor.1)
            {
                let of = form.times(&Form::monomial(vec![(atom, -exponent)]), self.atoms.work)?;
                let summands =
                    vec![vec![(form.clone(), Count(1)), (atom.into(), Count(exponent.unsigned_abs() as usize))]];
                self.add_identity(branch, Identity { of, scale: Vec::new(), summands }, entry.origin)?;
                branch.retire(entry.node);
            }
        }
        Ok(())
    }

    pub(super) fn pseudo_divide(&mut self, branch: &mut Branch<'a>, _: &View) -> Flow<bool> {
        self.clear_negative_exponents(branch)?;
        for divisor in self.divisors(branch)?.into_iter().filter(|_| branch.queue.is_empty()).collect_vec() {
            let dividends = self.dividends(branch, &divisor);
            if dividends.is_empty() {
                continue;
            }
            let signs = self.settle_sign(branch, &divisor.leading)?;
            let is_enough =
                |entry: &Entry| !signs.has(Signs::ZERO) && (signs != Signs::NONZERO || entry.slack().is_none());
            for entry in dividends.iter().filter(|entry| is_enough(entry)) {
                let form = entry.comparison().expect("a dividend is a comparison").difference();
                let division = pseudo_division(&form, &divisor.form, &divisor.leading, divisor.x, self.atoms.work)?;
                let summands = vec![
                    vec![(divisor.leading.clone(), Count(division.power)), (form, Count(1))],
                    vec![(-&division.quotient, Count(1)), (divisor.form.clone(), Count(1))],
                ];
                self.add_identity(
                    branch,
                    Identity { of: division.remainder, scale: Vec::new(), summands },
                    entry.origin,
                )?;
                branch.retire(entry.node);
            }
            if branch.queue.is_empty() {
                for atom in self.shapes.deep(divisor.leading.atoms()) {
                    self.add_bounds_of_call(branch, atom)?;
                }
            }
            if !branch.queue.is_empty() {
                break;
            }
        }
        Ok(!branch.queue.is_empty())
    }

    /// A leading coefficient of unknown sign makes cases.
    pub(super) fn split_on_leading_coefficients(&mut self, branch: &mut Branch<'a>, _: &View) -> Flow<bool> {
        for divisor in self.divisors(branch)? {
            let dividends = self.dividends(branch, &divisor);
            let goals = dividends.iter().filter(|entry| entry.origin.role == Role::Goal).collect_vec();
            if goals.is_empty() {
                continue;
            }
            if let Some(bound) = self.threshold_for_sign(branch, &divisor.leading)? {
                return self.case(branch, &bound, Origin::HELPER);
            }
            let signs =
                if goals.iter().any(|entry| entry.slack().is_some()) { Signs::POSITIVE } else { Signs::NONZERO };
            let fact = branch.known.comparison(&divisor.leading, signs)?;
            let fact = if fact == Fact::Truth(false) {
                branch.known.comparison(&divisor.leading, Signs::NEGATIVE)?
            } else {
                fact
            };
            if !matches!(fact, Fact::Truth(_)) && Self::may_split(branch) {
                return self.case(branch, &fact, Origin::HELPER);
            }
        }
        Ok(false)
    }
}

//! The sign of a polynomial, from products of known inequalities.
//!
//! If g ≥ 0 and cᵏ·p = q·g + r with c > 0, then p ≥ 0 as soon as q ≥ 0 and r ≥ 0. Dividing by one bound after another
//! leaves polynomials whose signs show once every atom is measured from its least value. This is the induction step of
//! Gerhold and Kauers, with division in the place of a cylindrical decomposition.

use super::branch::{Branch, Entry, Origin, Role};
use super::cases::{LONGEST_RANGE, LONGEST_RANGE_AMONG_OTHERS};
use super::ledger::Ground;
use super::numbers::for_engine;
use super::polynomials::{coefficient, degree, is_linear, pseudo_division};
use super::shapes::Shapes;
use super::tableau::View;
use super::{Flow, Search, Stop};
use algebra::exact::Rational;
use algebra::exact::traits::Pow;
use check::certificate::derivation::{Factors, Identity};
use check::derivation::{AtomId, Atoms, Fact, Form, Known, Signs, Used};
use check::term::Count;
use itertools::Itertools;
use num_traits::Signed;
use std::collections::HashMap;

/// The work for the sign of one polynomial.
const SIGN_WORK: u64 = 30_000_000;
/// The inequalities that a search tries to contradict.
const MOST_TARGETS: usize = 6;
const MODELS: usize = 4;
const MOST_TERMS: usize = 400;

/// Identities, each of which shows the sign of its subject from those before it.
pub type Chain = Vec<Identity<Form>>;

/// A product of forms that are known not to be negative.
#[derive(Clone)]
struct Bound {
    form: Form,
    factors: Factors<Form>,
    is_strict: bool,
}

struct Signer<'s, 'a> {
    atoms: &'a Atoms<'a>,
    shapes: &'s Shapes<'a>,
    known: &'s mut Known<'a>,
    bounds: Vec<Bound>,
    /// The work at which it gives up.
    deadline: u64,
    has_begun: bool,
    /// A variable, and a value from which on it is taken for granted to be large enough.
    raised: Option<(AtomId, i64)>,
    /// Values of the atoms that meet the bounds. What is negative at one of them cannot follow.
    models: Vec<HashMap<AtomId, Rational>>,
}

fn value(p: &Form, model: &HashMap<AtomId, Rational>) -> Option<Rational> {
    let power = |&(atom, exponent): &(AtomId, i32)| model.get(&atom).filter(|_| exponent > 0).map(|x| x.pow(exponent as u64));
    p.terms().map(|(monomial, c)| Some(for_engine(&c) * monomial.iter().map(power).product::<Option<Rational>>()?)).sum()
}

fn wanted(is_strict: bool) -> Signs {
    if is_strict { Signs::POSITIVE } else { Signs::NON_NEGATIVE }
}

impl Signer<'_, '_> {
    /// Writes p in the distances of its atoms from their bounds, if then no coefficient is negative.
    fn shifted(&mut self, p: &Form, is_strict: bool) -> Flow<Option<Chain>> {
        let (mut images, mut distances) = (HashMap::new(), HashMap::new());
        for atom in p.atoms().unique() {
            let x = Form::from(atom);
            let low = match self.raised {
                Some((variable, least)) if variable == atom => Some((Form::integer(least), false)),
                _ => self.known.ranges.low(&x, self.atoms)?.map(|low| (Form::rational(&low.value), low.is_strict)),
            };
            if let Some((low, is_positive)) = low {
                images.insert(atom, &x + &low);
                distances.insert(atom, (&x - &low, is_positive));
            } else if let Some(low) = self.known.ranges.low(&-&x, self.atoms)? {
                let distance = &-&x - &Form::rational(&low.value);
                images.insert(atom, distance.clone());
                distances.insert(atom, (distance, low.is_strict));
            }
        }
        if p.monomials().flatten().any(|factor| factor.1 < 0) {
            return Ok(None);
        }
        let moved = self.atoms.mapped(p, &mut |atom| Ok(images.get(&atom).filter(|image| image.as_atom() != Some(atom)).cloned()))?;
        let (mut summands, mut is_positive) = (Vec::new(), false);
        for (monomial, c) in moved.terms() {
            if c.is_negative() || monomial.iter().any(|(atom, exponent)| exponent % 2 == 1 && !distances.contains_key(atom)) {
                return Ok(None);
            }
            is_positive |= monomial.iter().all(|(atom, _)| distances.get(atom).is_some_and(|distance| distance.1));
            let factor = |&(atom, exponent): &(AtomId, i32)| (distances.get(&atom).map_or(atom.into(), |it| it.0.clone()), Count(exponent as usize));
            summands.push([(Form::rational(&c), Count(1))].into_iter().chain(monomial.iter().map(factor)).collect());
        }
        Ok((is_positive || !is_strict).then(|| vec![Identity { of: p.clone(), scale: Vec::new(), summands }]))
    }

    fn at_sight(&mut self, p: &Form, is_strict: bool) -> Flow<Option<Chain>> {
        if wanted(is_strict).has(self.known.signs(p)?) { Ok(Some(Vec::new())) } else { self.shifted(p, is_strict) }
    }

    fn is_late(&self) -> bool {
        self.atoms.work.spent() > self.deadline
    }

    fn is_false(&self, p: &Form, is_strict: bool) -> Flow<bool> {
        self.atoms.work.spend_on(self.models.len(), 3 * p.size())?;
        Ok(self.models.iter().filter_map(|model| value(p, model)).any(|value| value < 0 || is_strict && value == 0))
    }

    /// No bound that mentions an atom in `gone` is used.
    fn show(&mut self, p: &Form, is_strict: bool, gone: &[AtomId]) -> Flow<Option<Chain>> {
        if self.is_late() || p.monomials().len() > MOST_TERMS {
            return Ok(None);
        }
        let is_first = !std::mem::replace(&mut self.has_begun, true);
        if self.is_false(p, is_strict)? {
            return Ok(None);
        }
        if let Some(chain) = self.at_sight(p, is_strict)? {
            return Ok(Some(chain));
        }
        // Of the first polynomial the opposite is known, since that is what is being refuted.
        if !is_first && self.known.signs(p)?.and(wanted(is_strict)) == Signs::NONE {
            return Ok(None);
        }
        for x in self.shapes.descending(p) {
            let fits = |bound: &&Bound| (1..=degree(p, x)).contains(&degree(&bound.form, x)) && !bound.form.atoms().any(|atom| gone.contains(&atom));
            let mut bounds = self.bounds.iter().filter(fits).cloned().collect_vec();
            // A bound from below times one from above bounds a concave function.
            for (a, b) in bounds.clone().iter().filter(|bound| degree(p, x) > 1 && degree(&bound.form, x) == 1).tuple_combinations() {
                let leads = [coefficient(&a.form, x, 1, self.atoms.work)?, coefficient(&b.form, x, 1, self.atoms.work)?];
                if self.sign(&leads[0])?.zip(self.sign(&leads[1])?).is_some_and(|(a, b)| a.0 != b.0) {
                    let (form, factors) = (a.form.times(&b.form, self.atoms.work)?, [&a.factors[..], &b.factors].concat());
                    bounds.push(Bound { form, factors, is_strict: a.is_strict && b.is_strict });
                }
            }
            for bound in bounds {
                if let Some(chain) = self.divided(p, is_strict, x, &bound, gone)? {
                    return Ok(Some(chain));
                }
            }
        }
        Ok(None)
    }

    /// Whether the form is positive, if it is seen to be that or negative.
    fn sign(&mut self, form: &Form) -> Flow<Option<(bool, Chain)>> {
        match self.at_sight(form, true)? {
            Some(chain) => Ok(Some((true, chain))),
            None => Ok(self.at_sight(&-form, true)?.map(|chain| (false, chain))),
        }
    }

    fn divided(&mut self, p: &Form, is_strict: bool, x: AtomId, bound: &Bound, gone: &[AtomId]) -> Flow<Option<Chain>> {
        let work = self.atoms.work;
        let leading = coefficient(&bound.form, x, degree(&bound.form, x), work)?;
        let Some((is_positive, mut chain)) = self.sign(&leading)?.filter(|_| !self.is_late()) else { return Ok(None) };
        let (scale, divisor) = if is_positive { (leading, bound.form.clone()) } else { (-&leading, -&bound.form) };
        let division = pseudo_division(p, &divisor, &scale, x, work)?;
        let (quotient, remainder) = (if is_positive { division.quotient } else { -&division.quotient }, division.remainder);
        if self.is_false(&remainder, false)? {
            return Ok(None);
        }
        let without = if degree(&bound.form, x) == 1 { [gone, &[x]].concat() } else { gone.to_vec() };
        for (is_quotient_strict, is_remainder_strict) in [(false, is_strict)].into_iter().chain((is_strict && bound.is_strict).then_some((true, false))) {
            let Some(first) = self.show(&quotient, is_quotient_strict, gone)? else { break };
            if let Some(second) = self.show(&remainder, is_remainder_strict, &without)? {
                let summands = vec![[&[(quotient, Count(1))], &bound.factors[..]].concat(), vec![(remainder, Count(1))]];
                chain.extend(first.into_iter().chain(second));
                chain.push(Identity { of: p.clone(), scale: vec![(scale, Count(division.power))], summands });
                return Ok(Some(chain));
            }
        }
        Ok(None)
    }
}

impl<'a> Search<'a> {
    /// The true values of the atoms at a few points where the facts hold.
    fn models(&mut self, branch: &mut Branch<'a>, p: &Form, facts: &[Entry], raised: Option<(AtomId, i64)>) -> Flow<Vec<HashMap<AtomId, Rational>>> {
        let atoms = p.atoms().chain(facts.iter().flat_map(|entry| entry.fact.atoms())).unique().collect_vec();
        let mut least = Vec::new();
        for variable in self.shapes.variables(atoms.clone()) {
            let own = raised.filter(|it| it.0 == variable).map(|it| it.1);
            least.push((variable, own.or(self.least(branch, &variable.into())?).unwrap_or(0)));
        }
        let plain = Fact::all(facts.iter().map(|entry| entry.fact.clone()).filter(|fact| self.shapes.are_plain(fact.atoms())));
        let (mut points, mut models) = (self.sampler.points(&least, &plain, if least.len() == 1 { 1 } else { MODELS }), Vec::new());
        points.push(least.iter().map(|&(variable, low)| (variable, low + 12)).collect());
        for point in points {
            if facts.iter().all(|entry| self.sampler.holds(&entry.fact, &point) == Some(true)) {
                models.push(atoms.iter().filter_map(|&atom| Some((atom, self.sampler.rational(&atom.into(), &point)?))).collect());
            }
        }
        Ok(models)
    }

    fn chain(&mut self, branch: &mut Branch<'a>, (p, is_strict): (&Form, bool), facts: &[Entry], raised: Option<(AtomId, i64)>) -> Flow<Option<Chain>> {
        let bound = |(form, is_strict): (Form, bool)| Bound { factors: vec![(form.clone(), Count(1))], form, is_strict };
        // A lower bound on one atom is used by the shift, and so is worth no division.
        let is_lower = |entry: &&Entry| entry.comparison().is_some_and(|it| it.side.as_atom().is_some() && it.signs.has(Signs::POSITIVE));
        let bounds = facts.iter().rev().filter(|entry| !is_lower(entry)).filter_map(Entry::slack).map(bound).collect();
        let models = self.models(branch, p, facts, raised)?;
        Signer { atoms: self.atoms, shapes: self.shapes, known: &mut branch.known, bounds, deadline: self.atoms.work.spent() + SIGN_WORK, has_begun: false, raised, models }.show(p, is_strict, &[])
    }

    /// Lets the branch know the signs that the chain shows. They do not join its lists of facts.
    pub(super) fn follow(&mut self, branch: &mut Branch<'a>, chain: Chain) -> Flow<()> {
        for mut identity in chain {
            let is_trivial = |(base, exponent): &(Form, Count)| exponent.0 == 0 || *base == Form::integer(1);
            identity.summands.retain(|factors| !factors.iter().any(|(base, exponent)| base.is_zero() && exponent.0 > 0));
            identity.summands.iter_mut().chain([&mut identity.scale]).for_each(|factors| factors.retain(|factor| !is_trivial(factor)));
            branch.known.used = Used::default();
            let signs = branch.known.signs_by(&identity)?;
            let fact = branch.known.comparison(&identity.of, signs)?;
            let used = std::mem::take(&mut branch.known.used);
            if fact != Fact::Truth(true) {
                let node = self.record(fact.clone(), Ground::Identity(identity), &used, &branch.known);
                if fact == Fact::Truth(false) {
                    return Err(Stop::Closed(node));
                }
                branch.known.assume(&fact, node);
            }
        }
        Ok(())
    }

    /// The signs that the form can have, after an attempt to show that it has just one.
    pub(super) fn settle_sign(&mut self, branch: &mut Branch<'a>, form: &Form) -> Flow<Signs> {
        let question = branch.literals.iter().map(|entry| entry.fact.clone()).chain([self.atoms.compare(form, Signs::ZERO)?]).collect();
        if ![Signs::POSITIVE, Signs::NEGATIVE].contains(&branch.known.signs(form)?) && branch.tries("sign", question) {
            let facts = branch.literals.iter().filter(|entry| entry.origin.role != Role::Goal || self.shapes.are_plain(entry.fact.atoms())).cloned().collect_vec();
            for (p, is_strict) in [(form.clone(), true), (-form, true), (form.clone(), false), (-form, false)] {
                if let Some(chain) = self.chain(branch, (&p, is_strict), &facts, None)? {
                    self.follow(branch, chain)?;
                    break;
                }
            }
        }
        Ok(branch.known.signs(form)?)
    }

    /// A lower bound on a variable from which on the form has the sign, if the values below it are few.
    fn threshold(&mut self, branch: &mut Branch<'a>, claim: (&Form, bool), facts: &[Entry]) -> Flow<Option<Fact>> {
        let variables = self.shapes.variables(claim.0.atoms().chain(facts.iter().flat_map(|entry| entry.fact.atoms())));
        let has_calls = claim.0.atoms().any(|atom| self.shapes.kind(atom).is_some());
        let longest = if variables.len() > 1 { LONGEST_RANGE_AMONG_OTHERS } else if has_calls { LONGEST_RANGE / 5 } else { LONGEST_RANGE };
        for variable in variables.into_iter().take(3) {
            let Some(low) = self.least(branch, &variable.into())? else { continue };
            let (mut fails, mut holds) = (low, low + longest);
            if self.least(branch, &-&Form::from(variable))?.is_some() || self.chain(branch, claim, facts, Some((variable, holds)))?.is_none() {
                continue;
            }
            while holds - fails > 1 {
                let middle = fails + ((holds - fails) / 4).max(1);
                *if self.chain(branch, claim, facts, Some((variable, middle)))?.is_some() { &mut holds } else { &mut fails } = middle;
            }
            return Ok(Some(self.atoms.at_least(&variable.into(), &Form::integer(holds))?));
        }
        Ok(None)
    }

    pub(super) fn threshold_for_sign(&mut self, branch: &mut Branch<'a>, form: &Form) -> Flow<Option<Fact>> {
        match self.threshold(branch, (form, true), &[])? {
            None => self.threshold(branch, (&-form, true), &[]),
            found => Ok(found),
        }
    }

    /// Tries to show from the facts that one of the targets fails.
    pub(super) fn contradict(&mut self, branch: &mut Branch<'a>, targets: &[Entry], facts: &[Entry]) -> Flow<bool> {
        if targets.is_empty() || !branch.tries("bounds", targets.iter().chain(facts).map(|entry| entry.fact.clone()).collect()) {
            return Ok(false);
        }
        for is_hopeful in [false, true] {
            for (place, target) in targets.iter().enumerate() {
                let Some((slack, is_strict)) = target.slack() else { continue };
                let others = facts.iter().filter(|entry| entry.node != target.node).cloned().collect_vec();
                if !is_hopeful && let Some(chain) = self.chain(branch, (&-&slack, !is_strict), &others, None)? {
                    self.follow(branch, chain)?;
                } else if is_hopeful && place < 2 && let Some(bound) = self.threshold(branch, (&-&slack, !is_strict), &others)? {
                    return self.case(branch, &bound, Origin::HELPER);
                }
            }
        }
        Ok(false)
    }

    pub(super) fn eliminate_bounds(&mut self, branch: &mut Branch<'a>, _: &View) -> Flow<bool> {
        let facts = branch.literals.iter().filter(|entry| entry.slack().is_some()).cloned().collect_vec();
        let is_curved = |entry: &Entry| entry.slack().is_some_and(|(slack, _)| !is_linear(&slack));
        let is_sum = |entry: &&Entry| entry.comparison().is_some_and(|it| it.side.as_atom().is_none_or(|atom| !self.shapes.is_variable(atom) && entry.origin.role == Role::Goal));
        let (goals, helpers): (Vec<_>, Vec<_>) = facts.iter().rev().filter(is_sum).filter(|entry| entry.origin.role != Role::Passive).cloned().partition(|entry| entry.origin.role == Role::Goal);
        let helpers = helpers.into_iter().filter(is_curved).take(if goals.iter().any(is_curved) { 0 } else { 2 }).collect_vec();
        let targets = goals.into_iter().chain(helpers).take(MOST_TARGETS).collect_vec();
        Ok(facts.iter().any(is_curved) && self.contradict(branch, &targets, &facts)?)
    }
}

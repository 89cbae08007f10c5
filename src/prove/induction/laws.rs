//! When to call on the laws of the built-in functions.

use super::branch::{Branch, Origin, Task};
use super::ledger::Ground;
use super::numbers::small;
use super::study::Topic;
use super::tableau::View;
use super::unfolding::WIDEST_WINDOW;
use super::{Flow, Search};
use check::certificate::derivation::Law;
use check::derivation::{Atom, AtomId, Form, Signs, cofactor};
use check::term::Function;
use itertools::Itertools;
use num_rational::BigRational;
use num_traits::{Signed, Zero};

/// The atoms of one kind among which the laws of order are tried in pairs.
const MOST_PAIRED: usize = 8;

/// How far the first form lies above the second, if that is a modest integer.
fn gap(a: &Form, b: &Form) -> Option<i64> {
    small(&(a - b)).filter(|gap| gap.abs() <= i64::from(WIDEST_WINDOW))
}

impl<'a> Search<'a> {
    pub(super) fn add_law(
        &mut self,
        branch: &mut Branch<'a>,
        law: Law,
        arguments: Vec<Form>,
        origin: Origin,
    ) -> Flow<()> {
        branch.add(self.atoms.law(law, &arguments)?, Ground::Law(law, arguments), origin);
        Ok(())
    }

    /// The laws that bring in no new atom.
    pub(super) fn add_basic_laws(&mut self, branch: &mut Branch<'a>, id: AtomId) -> Flow<()> {
        let atom = self.atoms.get(id);
        let (law, origin) = match &*atom {
            Atom::Inverse(_) => (Law::Inverse, Origin::HELPER),
            Atom::Apply(Function::Sqrt, _) => (Law::RootSquare, Origin::HELPER),
            Atom::Apply(Function::Factorial, _) => (Law::FactorialSign, Origin::PASSIVE),
            Atom::Apply(Function::Fibonacci, _) => (Law::FibonacciSign, Origin::PASSIVE),
            Atom::Apply(Function::Binomial, _) => (Law::BinomialValues, Origin::PASSIVE),
            Atom::Power(..) => (Law::PowerSign, Origin::PASSIVE),
            _ => return Ok(()),
        };
        if branch.begins(Task::Laws, id) {
            self.add_law(branch, law, atom.arguments().into_iter().cloned().collect(), origin)?;
        }
        Ok(())
    }

    fn applications(&self, view: &View, function: Function) -> Vec<(AtomId, Vec<Form>)> {
        let arguments = |&id: &AtomId| match &*self.atoms.get(id) {
            Atom::Apply(own, arguments) if *own == function => Some((id, arguments.clone())),
            _ => None,
        };
        view.atoms.iter().filter_map(arguments).collect()
    }

    fn powers(&self, view: &View) -> Vec<(AtomId, Vec<Form>)> {
        let arguments = |&id: &AtomId| match &*self.atoms.get(id) {
            Atom::Power(base, exponent) => Some((id, vec![base.clone(), exponent.clone()])),
            _ => None,
        };
        view.atoms.iter().filter_map(arguments).collect()
    }

    /// Brings factorials, Fibonacci numbers, powers and binomials down to the lowest of their kind that are in sight.
    pub(super) fn add_recurrences(&mut self, branch: &mut Branch<'a>, view: &View) -> Flow<()> {
        let factorials = self.applications(view, Function::Factorial);
        let kinds = [
            (Law::FactorialStep, 1, factorials.clone()),
            (Law::FibonacciStep, 2, self.applications(view, Function::Fibonacci)),
            (Law::PowerStep, 1, self.powers(view)),
        ];
        for (law, order, all) in kinds {
            for (id, own) in &all {
                let last = own.len() - 1;
                let is_lower = |(_, other): &(AtomId, Vec<Form>)| gap(&own[last], &other[last]) >= Some(order);
                if all.iter().any(is_lower) && branch.begins(Task::Unfold, *id) {
                    self.add_law(branch, law, own.clone(), Origin::defining(*id, branch.age(*id).max(1)))?;
                }
            }
        }
        self.split_exponents(branch, view)?;
        let binomials = self.applications(view, Function::Binomial);
        let gaps = |own: &[Form]| {
            binomials.iter().filter_map(|(_, other)| gap(&own[0], &other[0]).zip(gap(&own[1], &other[1]))).collect_vec()
        };
        for (id, own) in &binomials {
            let has_factorial = factorials.iter().any(|(_, n)| gap(&own[0], &n[0]).is_some());
            let is_inside = [own[1].clone(), &own[0] - &own[1]]
                .iter()
                .all(|part| branch.known.signs(part).is_ok_and(|signs| Signs::NON_NEGATIVE.has(signs)));
            if has_factorial && is_inside && gaps(own).len() == 1 && branch.begins(Task::Unfold, *id) {
                self.add_law(branch, Law::BinomialFactorials, own.clone(), Origin::HELPER)?;
            } else if gaps(own).iter().any(|&(top, _)| top > 0) && branch.begins(Task::Unfold, *id) {
                self.add_law(branch, Law::Pascal, own.clone(), Origin::defining(*id, branch.age(*id) + 1))?;
            }
        }
        for (id, own) in binomials.iter().filter(|_| branch.queue.is_empty()).collect_vec() {
            if gaps(own).iter().any(|&(_, bottom)| bottom > 0) && branch.begins(Task::Unfold, *id) {
                self.add_law(branch, Law::BinomialStep, own.clone(), Origin::HELPER)?;
            }
        }
        Ok(())
    }

    /// Writes a power as the product of a lower one that is in sight and one whose exponent is plainly natural.
    fn split_exponents(&mut self, branch: &mut Branch<'a>, view: &View) -> Flow<()> {
        let powers = self.powers(view);
        for ((id, own), (lower, other)) in
            powers.iter().cartesian_product(&powers).filter(|((_, a), (_, b))| a[0] == b[0])
        {
            let rest = &own[1] - &other[1];
            let is_natural = rest.as_constant().is_none() && Signs::NON_NEGATIVE.has(branch.known.signs(&rest)?);
            if is_natural
                && self.shapes.rank(*id) > self.shapes.rank(*lower)
                && branch.age(*id) <= 2
                && branch.begins(Task::Unfold, *id)
            {
                self.add_law(
                    branch,
                    Law::PowerSum,
                    vec![own[0].clone(), other[1].clone(), rest],
                    Origin::defining(*id, 2),
                )?;
            }
        }
        Ok(())
    }

    /// Bounds on the calls whose signs may matter, and the order of powers and roots.
    pub(super) fn add_signs(&mut self, branch: &mut Branch<'a>, view: &View) -> Flow<bool> {
        for &atom in view.atoms.iter().filter(|atom| view.compared.contains(atom)) {
            self.add_bounds_of_call(branch, atom)?;
        }
        let compared = |all: Vec<(AtomId, Vec<Form>)>| {
            let open = all.into_iter().filter(|(id, _)| view.compared.contains(id) && !branch.is_replaced(*id));
            open.map(|(_, arguments)| arguments).take(MOST_PAIRED).collect_vec()
        };
        let floors =
            self.applications(view, Function::Floor).into_iter().filter(|(id, _)| self.is_floor_of_root(*id)).collect();
        let (powers, roots, floors) =
            (compared(self.powers(view)), compared(self.applications(view, Function::Sqrt)), compared(floors));
        let pairs = |all: &[Vec<Form>]| {
            all.iter().cloned().cartesian_product(all.to_vec()).filter(|(a, b)| a != b).collect_vec()
        };
        let mut laws = Vec::new();
        for (a, b) in pairs(&powers) {
            laws.extend((a[1] == b[1]).then(|| (Law::PowerOrder, vec![a[0].clone(), b[0].clone(), a[1].clone()])));
            laws.extend((a[0] == b[0]).then(|| (Law::ExponentOrder, vec![a[0].clone(), a[1].clone(), b[1].clone()])));
        }
        laws.extend(pairs(&roots).into_iter().map(|(a, b)| (Law::RootOrder, [a, b].concat())));
        laws.extend(pairs(&floors).into_iter().map(|(a, b)| (Law::FloorOrder, [a, b].concat())));
        let exponentials =
            view.atoms.iter().filter(|id| view.compared.contains(id)).filter_map(|&id| match &*self.atoms.get(id) {
                Atom::Exponential(base, exponent) => Some(vec![Form::integer(base.clone()), exponent.clone()]),
                _ => None,
            });
        for (a, b) in pairs(&exponentials.take(MOST_PAIRED).collect_vec()).into_iter().filter(|(a, b)| a[0] == b[0]) {
            // Exponents that differ by a constant have one atom, so the strict order is asked for too.
            laws.extend([0, 1].map(|lead| (Law::ExponentOrder, vec![a[0].clone(), a[1].clone(), &b[1] + lead])));
        }
        for (law, arguments) in laws {
            let fact = self.atoms.law(law, &arguments)?;
            if branch.tries("order", vec![fact.clone()]) {
                branch.add(fact, Ground::Law(law, arguments), Origin::PASSIVE);
            }
        }
        Ok(!branch.queue.is_empty())
    }

    pub(super) fn add_bounds_of_call(&mut self, branch: &mut Branch<'a>, atom: AtomId) -> Flow<()> {
        if branch.has_done(Task::Study, atom) && !branch.has_done(Task::Solve, atom) && branch.begins(Task::Signs, atom)
        {
            self.apply_study(branch, Topic::Bounds, atom)?;
        }
        Ok(())
    }

    pub(super) fn bound_floors(&mut self, branch: &mut Branch<'a>, view: &View) -> Flow<bool> {
        for (id, arguments) in self.applications(view, Function::Floor) {
            if branch.begins(Task::Bounds, id) {
                self.add_law(branch, Law::FloorBounds, arguments, Origin::PASSIVE)?;
            }
        }
        Ok(!branch.queue.is_empty())
    }

    pub(super) fn is_floor_of_root(&self, id: AtomId) -> bool {
        let argument = self.shapes.argument_of(Function::Floor, id);
        argument.is_some_and(|x| x.atoms().any(|atom| self.shapes.argument_of(Function::Sqrt, atom).is_some()))
    }

    /// Euclid's algorithm on polynomials, as far as the quotients are integers.
    pub(super) fn reduce_gcds(&mut self, branch: &mut Branch<'a>, view: &View) -> Flow<bool> {
        for (id, arguments) in self.applications(view, Function::Gcd) {
            let [a, b] = &arguments[..] else { continue };
            if !branch.begins(Task::Unfold, id) {
                continue;
            }
            let leading = |form: &Form| {
                let term = form.terms().max_by_key(|(monomial, _)| self.shapes.monomial_rank(monomial));
                term.map_or((Vec::new(), BigRational::zero()), |(monomial, c)| (monomial.clone(), c))
            };
            let ((top, c), (bottom, d)) = (leading(a), leading(b));
            let step = if !d.is_positive() {
                (Law::GcdValues, vec![a.clone(), b.clone()])
            } else {
                let quotient =
                    cofactor(&top, &bottom).map_or(Form::integer(0), |rest| Form::term(rest, &(&c / &d).trunc()));
                let is_in_order = (self.shapes.monomial_rank(&top), c.abs()) >= (self.shapes.monomial_rank(&bottom), d);
                if quotient.is_zero() && is_in_order && !c.is_negative() {
                    continue;
                }
                (Law::Euclid, vec![a.clone(), b.clone(), quotient])
            };
            self.add_law(branch, step.0, step.1, Origin::defining(id, 2))?;
        }
        Ok(!branch.queue.is_empty())
    }
}

//! A definition that calls itself, as a sequence with a rule.
//!
//! The general case is read once for each residue class that it tells apart, from an index on after which it needs no
//! other cases. The terms that it needs before that are shown to be defined, so by induction all later ones are.
//! If the definition reads the theorem's variables, all this is done for every non-negative value of them.

use super::region::{Linear, Region, small};
use super::sequence::{Eventually, Rule, Sequence, Source};
use super::translate::{Affine, Scope, Sum};
use super::{Attempt, Prover, Stop};
use crate::arithmetic::integer;
use crate::limits::{ORDER, SLICES};
use crate::ordered::singleton;
use crate::rejection::{Result, out_of_scope};
use crate::term::{Identifier, Pattern, Term};
use num_bigint::BigInt;
use std::collections::{BTreeMap, BTreeSet};

/// The sequence whose general case is being read at some index, and how far back its calls of itself go.
pub(super) struct Open {
    pub sequence: usize,
    pub index: Linear,
    pub order: i64,
}

impl<'a> Prover<'a> {
    /// Whether the definition, or one that it calls, reads a variable of the theorem.
    fn has_parameters(&self, name: &'a Identifier) -> Result<bool> {
        let (mut pending, mut seen) = (vec![name], singleton::<BTreeSet<_>, _>(name));
        while let Some(name) = pending.pop().filter(|_| !self.parameters.is_empty()) {
            self.work.spend_on(self.theorem.definitions.len(), 8)?;
            for case in self.theorem.definition(name).iter().flat_map(|definition| &definition.cases) {
                self.work.spend_on(case.body.size(), 200)?;
                if case.body.free_symbols().into_iter().any(|name| !case.parameters.contains(&Pattern::Symbol(name))) {
                    return Ok(true);
                }
                let callees = case.body.subterms().filter_map(|term| match term {
                    Term::Call(callee, _) => Some(callee),
                    _ => None,
                });
                pending.extend(callees.filter(|callee| seen.insert(callee)));
            }
        }
        Ok(false)
    }

    /// Variable 0 is kept for the index, and the parameters follow it.
    fn scope_of_rule(&self, parameters: usize) -> Result<(Scope<'a>, Region)> {
        super::summand::require_room(parameters + 1)?;
        let variables = (1..=parameters).map(Linear::variable);
        let names = self.parameters.iter().zip(variables.clone()).map(|(parameter, v)| (parameter.name, v.into()));
        let scope = Scope { names: names.collect(), globals: parameters, width: parameters + 1, free: parameters + 1 };
        Ok((scope, Region::default().with(variables)))
    }

    fn rule_by_classes(
        &mut self,
        sequence: usize,
        (n, body): (&'a Identifier, &'a Term),
        start: i64,
        period: i64,
    ) -> Attempt<Rule> {
        let (scope, region) = self.scope_of_rule(self.sequences[sequence].parameters)?;
        let (mut from, mut order, mut classes) = (start, 0, Vec::new());
        for residue in 0..period {
            // The index is period·m + residue, and m starts where that reaches `start`.
            let index = Linear::of(residue).plus(period, &Linear::variable(0))?;
            let scope = scope.with(n, index.into());
            let Eventually { from: first, summands } =
                self.eventually(-(residue - start).div_euclid(period), &region, |this, region| {
                    this.open = Some(Open { sequence, index, order: 0 });
                    this.value(body, &scope, region)
                })?;
            // The rule holds after the last index of this class that the formula does not cover.
            from = from.max(small(i128::from(period) * i128::from(first - 1))? + residue + 1);
            order = order.max(self.open.take().map_or(0, |open| open.order));
            classes.push(summands);
        }
        Ok(Rule { from: Some(from), order, classes })
    }

    fn rule(&mut self, sequence: usize, general: (&'a Identifier, &'a Term), start: i64) -> Result<Rule> {
        let mut period = 1;
        loop {
            match self.rule_by_classes(sequence, general, start, period) {
                Err(Stop::Residues { variable: 0, modulus }) => period = small(ORDER.admit(period * modulus)?)?,
                Err(Stop::Rejected(rejection)) => return Err(rejection),
                Err(_) => return out_of_scope("a recursion goes by the residue of a parameter"),
                Ok(rule) => return Ok(rule),
            }
        }
    }

    /// Shows that a term before the rule starts is defined. With parameters, its value is kept as summands.
    fn early_term(&mut self, name: &'a Identifier, index: i64, parameters: usize) -> Result<Option<Sum>> {
        if parameters == 0 {
            return self.evaluator.call_number(name, vec![BigInt::from(index).into()]).map(|_| None);
        }
        let (scope, region) = self.scope_of_rule(parameters)?;
        match self.matching_cases(name, &[Affine::from(Linear::of(index))], &scope, &region, Self::value) {
            Ok(mut cases) if cases.len() == 1 => Ok(Some(cases.remove(0).1)),
            Err(Stop::Rejected(rejection)) => Err(rejection),
            _ => out_of_scope("a first term of a recursion is not one formula in the parameters"),
        }
    }

    /// Gives the sequence its rule and its first terms. After a failure it has no rule, and no atom of it is made.
    fn define(&mut self, sequence: usize, name: &'a Identifier) -> Result<()> {
        let (mut special, mut general) = (BTreeSet::new(), None);
        for case in self.theorem.definition(name).iter().flat_map(|definition| &definition.cases) {
            match &case.parameters[..] {
                [Pattern::Integer(index)] => _ = special.insert(small(&integer::read(index, self.work)?)?),
                [Pattern::Symbol(n)] => general = general.or(Some((n, &case.body))),
                _ => return out_of_scope("a recursion has several arguments"),
            }
        }
        let Some(general) = general else { return out_of_scope("a recursion has no general case") };
        let rule = self.rule(sequence, general, special.last().map_or(0, |last| last + 1))?;
        let (from, parameters) = (rule.from.unwrap_or_default(), self.sequences[sequence].parameters);
        SLICES.admit(rule.order)?;
        // The sequence starts with the terms that the rule reads, or with special cases that run on before those.
        let (mut first, mut early) = (from - rule.order, BTreeMap::new());
        while special.contains(&(first - 1)) {
            first -= 1;
        }
        for index in first..from {
            early.extend(self.early_term(name, index, parameters)?.map(|term| (index, term)));
        }
        self.sequences[sequence] =
            Sequence { source: Source::Defined(name), first: Some(first), rule: Some(rule), parameters, early };
        Ok(())
    }

    /// `None` for a definition that does not call itself.
    pub(super) fn defined_sequence(&mut self, name: &'a Identifier) -> Result<Option<usize>> {
        let cases = self.theorem.definition(name).map_or(&[][..], |definition| &definition.cases);
        let is_recursive = |body: &Term| body.contains(&|term| matches!(term, Term::Call(callee, _) if callee == name));
        self.work.spend_on(cases.iter().map(|case| case.body.size()).sum(), 20)?;
        if self.known(&Source::Defined(name)).is_some() || !cases.iter().any(|case| is_recursive(&case.body)) {
            return Ok(self.known(&Source::Defined(name)));
        }
        let (sequence, parameters) =
            (self.sequences.len(), if self.has_parameters(name)? { self.parameters.len() } else { 0 });
        self.sequences.push(Sequence { parameters, ..Sequence::new(Source::Defined(name), None, None) });
        let outer = self.open.take();
        let outcome = self.define(sequence, name);
        self.open = outer;
        outcome.map(|()| Some(sequence))
    }
}

//! k-regular sequences (Allouche and Shallit), of which the k-automatic ones are those with few values.
//!
//! The subsequences a(kᵉn + r) span a space of finite dimension. They are visited by growing kᵉ and r. One
//! that is a combination of those kept so far, and of 1, n and a(n + 1), gives a rule. Any other is kept and
//! split into k parts. So each index falls under exactly one rule, which refers to smaller indices.

use crate::{Bits, Effort, Fit, Form, Program, Task};
use algebra::exact::budget::Budget;
use algebra::exact::limits::VALUE_WORDS;
use algebra::exact::linear::{kernel, row_reduce};
use algebra::exact::sorting::Arranged;
use algebra::exact::traits::*;
use algebra::exact::{Integer, Rational, Result};
use algebra::symbolic::notation::{call, function, symbol, when};
use algebra::symbolic::to_term::{scaled, sum};
use check::ordered::Inserted;
use check::term::{Identifier, Term};
use itertools::Itertools;
use rustc_hash::FxHashMap;
use std::collections::{BTreeMap, BTreeSet};

const MOST_KEPT: usize = 20;

/// Each rule must hold at so many more indices than there are coefficients to choose.
const SPARE_ROWS: usize = 3;

/// A rule that only names another subsequence must hold at so many indices.
const EQUAL_ROWS: usize = 6;

/// The indices step·n + start.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Class {
    step: usize,
    start: usize,
}

impl Class {
    fn at(self, n: usize) -> usize {
        self.step * n + self.start
    }

    fn parts(self, base: usize) -> impl Iterator<Item = Self> {
        (0..base).map(move |digit| Self { step: self.step * base, start: self.at(digit) })
    }

    fn term(self, name: &Identifier, n: Term) -> Term {
        call(name, Term::from(self.step) * n + self.start)
    }
}

const WHOLE: Class = Class { step: 1, start: 0 };

#[derive(Clone, Copy, Debug)]
enum Column {
    Terms(Class),
    /// A power of n.
    Index(u32),
}

#[derive(Debug)]
struct Rule {
    class: Class,
    summands: Vec<(Rational, Column)>,
}

impl Rule {
    fn sources(&self, n: &Integer) -> Vec<Integer> {
        let index = |(_, column): &(Rational, Column)| match column {
            Column::Terms(class) => Some(n * Integer::from(class.step) + Integer::from(class.start)),
            Column::Index(_) => None,
        };
        self.summands.iter().filter_map(index).collect()
    }

    fn value(&self, n: &Integer, known: impl Fn(&Integer) -> Option<Rational>) -> Option<Rational> {
        let mut sources = self.sources(n).into_iter();
        let summand = |(weight, column): &(Rational, Column)| match column {
            Column::Terms(_) => Some(weight * known(&sources.next()?)?),
            Column::Index(power) => Some(weight * Rational::from(n.pow(u64::from(*power)))),
        };
        self.summands.iter().map(summand).sum()
    }

    fn term(&self, name: &Identifier, n: &Term) -> Term {
        let factors = |column| match column {
            Column::Terms(class) => vec![class.term(name, n.clone())],
            Column::Index(0) => Vec::new(),
            Column::Index(_) => vec![n.clone()],
        };
        let ordered = self.summands.iter().arranged_by_key(|(_, column)| match column {
            Column::Terms(_) => 0,
            Column::Index(power) => 2 - power,
        });
        sum(ordered.map(|(weight, column)| scaled(weight, factors(*column))).collect())
    }
}

struct Data<'a> {
    task: &'a Task<'a>,
    first: usize,
}

impl Data<'_> {
    /// The n at which a rule must hold. At n = 0 it may be circular.
    fn rows(&self, class: Class) -> std::ops::Range<usize> {
        self.first.max(1)..(self.first + self.task.residues.len()).saturating_sub(class.start).div_ceil(class.step)
    }

    fn matrix<T: Clone + From<u64>>(&self, terms: &[T], columns: &[Column], class: Class) -> Vec<Vec<T>> {
        let entry = |n: usize, column: &Column| match column {
            Column::Terms(class) => terms[class.at(n) - self.first].clone(),
            Column::Index(power) => T::from((n as u64).pow(*power)),
        };
        self.rows(class).map(|n| columns.iter().chain([&Column::Terms(class)]).map(|c| entry(n, c)).collect()).collect()
    }

    /// Columns of which the class is a combination, modulo the prime.
    fn support(&self, columns: &[Column], class: Class) -> Result<Option<Vec<Column>>> {
        let mut rows = self.matrix(&self.task.residues, columns, class);
        let last = columns.len();
        if rows.len() >= EQUAL_ROWS {
            let is_equal = |&j: &usize| match columns[j] {
                Column::Index(0) => rows.iter().map(|row| row[last]).all_equal(),
                _ => rows.iter().all(|row| row[j] == row[last]),
            };
            if let Some(j) = (0..last).find(is_equal) {
                return Ok(Some(vec![columns[j]]));
            }
        }
        let count = rows.len();
        let pivots = row_reduce(&self.task.field, &mut rows, last + 1)?;
        let used = pivots.iter().zip(&rows).filter(|(_, row)| row[last] != 0).map(|(&j, _)| columns[j]);
        Ok((!pivots.contains(&last) && pivots.len() + SPARE_ROWS <= count).then(|| used.collect()))
    }

    fn fit(&self, base: usize, largest_step: usize) -> Result<Option<Fit>> {
        let mut columns = vec![Column::Terms(WHOLE), Column::Index(0)];
        let extras = [Column::Index(1), Column::Terms(Class { step: 1, start: 1 })];
        let (mut pending, mut leaves) = (WHOLE.parts(base).inserted::<BTreeSet<_>>(), Vec::new());
        let mut cost = Bits::count(base - 2) + Bits::whole(1);
        while let Some(class) = pending.pop_first() {
            cost += Bits::whole(1);
            if let Some(support) = self.support(&[&columns[..], &extras].concat(), class)? {
                cost += Bits::count(support.len()) + Bits::choice(columns.len() + extras.len()) * support.len();
                leaves.push((class, support));
                continue;
            }
            let is_hopeless =
                class.parts(base).any(|part| part.step > largest_step || self.rows(part).len() < EQUAL_ROWS);
            if is_hopeless || columns.len() > MOST_KEPT || cost >= self.task.most {
                return Ok(None);
            }
            columns.push(Column::Terms(class));
            pending.extend(class.parts(base));
        }
        let mut rules = Vec::new();
        for (class, support) in leaves {
            let rows = self.matrix(&self.task.sequence.terms, &support, class);
            let Some(found) = kernel(&rows, support.len() + 1)?.pop().filter(|found| found.entries[support.len()] == 1)
            else {
                return Ok(None);
            };
            let summands =
                found.entries.into_iter().map(|weight| -weight).zip(support).filter(|(w, _)| *w != 0).collect_vec();
            cost += summands.iter().map(|(weight, _)| Bits::rational(weight) - Bits::whole(1)).sum();
            rules.push(Rule { class, summands });
        }
        Ok(Some(self.with_values(Rules { base, first: self.first, rules, values: BTreeMap::new() }, cost)))
    }

    /// Adds the terms that no rule gives from earlier ones.
    fn with_values(&self, mut form: Rules, cost: Bits) -> Fit {
        let terms = &self.task.sequence.terms;
        for (place, term) in terms.iter().enumerate() {
            let (rule, n) = form.rule_at(&(self.first + place).into());
            let earlier =
                |index: &Integer| terms[..place].get(usize::try_from(index).ok()?.checked_sub(self.first)?).cloned();
            if n <= self.first + 1 && rule.value(&n, earlier).as_ref() != Some(term) {
                form.values.insert(self.first + place, term.clone());
            }
        }
        let unknowns = form.values.len() + form.rules.iter().map(|rule| rule.summands.len()).sum::<usize>();
        let values = Bits::list(&form.values.values().cloned().collect_vec()) + Bits::count(form.values.len());
        Fit { spare: terms.len().saturating_sub(unknowns), cost: cost + values, form: Box::new(form) }
    }
}

pub(super) fn fits(task: &Task) -> Result<Vec<Fit>> {
    let Ok(first @ 0..=8) = usize::try_from(&task.sequence.offset) else { return Ok(Vec::new()) };
    let (bases, largest_step) =
        if task.effort == Effort::Thorough { (&[2, 3, 4, 5, 6, 7, 8, 9, 10][..], 128) } else { (&[2, 3][..], 4) };
    let data = Data { task, first };
    let bases = bases.iter().filter(|&&step| data.rows(Class { step, start: step - 1 }).len() > SPARE_ROWS + 1);
    bases.filter_map(|&base| data.fit(base, largest_step).transpose()).collect()
}

#[derive(Debug)]
struct Rules {
    base: usize,
    first: usize,
    rules: Vec<Rule>,
    values: BTreeMap<usize, Rational>,
}

impl Rules {
    fn rule_at(&self, index: &Integer) -> (&Rule, Integer) {
        let period = self.rules.last().map_or(1, |rule| rule.class.step);
        let residue = usize::try_from(&index.mod_op(Integer::from(period))).expect("it is below the period");
        let rule = self.rules.iter().find(|rule| residue % rule.class.step == rule.class.start);
        let rule = rule.expect("the classes cover all indices");
        (rule, index / Integer::from(rule.class.step))
    }

    fn value(&self, index: &Integer, known: impl Fn(&Integer) -> Option<Rational>) -> Option<Rational> {
        let (rule, n) = self.rule_at(index);
        usize::try_from(index).ok().and_then(|index| self.values.get(&index).cloned()).or_else(|| rule.value(&n, known))
    }
}

impl Form for Rules {
    fn kind(&self) -> &'static str {
        let is_copy = |rule: &Rule| match &rule.summands[..] {
            [] | [(_, Column::Index(0))] => true,
            [(weight, Column::Terms(_))] => weight.abs() == 1,
            [(weight, Column::Terms(_)), (_, Column::Index(0))] => *weight == -1 && self.rules.len() == self.base,
            _ => false,
        };
        let flips = self.rules.iter().filter(|rule| rule.summands.len() == 2).map(|rule| &rule.summands[1].0);
        let negates = self.rules.iter().any(|rule| matches!(&rule.summands[..], [(w, Column::Terms(_))] if *w == -1));
        // Two different reflections would make a translation, and so infinitely many values.
        let is_finite = self.rules.iter().all(is_copy) && flips.dedup().count() + usize::from(negates) <= 1;
        if is_finite { "automatic" } else { "regular" }
    }

    fn terms(&self, count: usize) -> Result<Vec<Rational>> {
        let (mut terms, mut budget) = (Vec::<Rational>::new(), Budget::new(VALUE_WORDS));
        for index in self.first..self.first + count {
            let earlier = |index: &Integer| terms.get(usize::try_from(index).ok()?.checked_sub(self.first)?).cloned();
            let term = self.value(&index.into(), earlier).expect("a rule refers to earlier terms");
            budget.spend(1 + term.significant_bits() / 64)?;
            terms.push(term);
        }
        Ok(terms)
    }

    /// Only a few indices of each length are needed.
    fn term(&self, index: &Integer) -> Result<Option<Rational>> {
        if *index < self.first {
            return Ok(None);
        }
        let (mut known, mut pending) = (FxHashMap::<Integer, Rational>::default(), vec![index.clone()]);
        let mut budget = Budget::new(VALUE_WORDS);
        while let Some(wanted) = pending.pop() {
            budget.spend(1 + wanted.significant_bits() / 8)?;
            if let Some(value) = self.value(&wanted, |index| known.get(index).cloned()) {
                budget.spend(value.significant_bits() / 8)?;
                known.insert(wanted, value);
            } else {
                let (rule, n) = self.rule_at(&wanted);
                pending.push(wanted);
                pending.extend(rule.sources(&n).into_iter().find(|source| !known.contains_key(source)));
            }
        }
        Ok(known.remove(index))
    }

    fn define(&self, name: &Identifier, program: &mut Program) {
        for (index, value) in &self.values {
            program.values(name, &(*index).into(), std::slice::from_ref(value));
        }
        let body = |rule: &Rule| rule.term(name, &function("floor", [symbol("n") / rule.class.step]));
        let (last, others) = self.rules.split_last().expect("there is a rule for each digit");
        let choose = |otherwise, rule: &Rule| {
            when((symbol("n") % rule.class.step).equal_to(rule.class.start), body(rule), otherwise)
        };
        program.rule(name, others.iter().rev().fold(body(last), choose));
    }

    fn text(&self) -> Option<String> {
        let (a, n) = (Identifier::fixed("a"), symbol("n"));
        let mut rules =
            self.rules.iter().map(|rule| format!("{} = {}", rule.class.term(&a, n.clone()), rule.term(&a, &n)));
        let values = self.values.iter().map(|(index, value)| format!("a({index}) = {value}")).join(", ");
        let rules = rules.join(if self.rules.len() > 3 { "\n" } else { ", " });
        Some(if values.is_empty() { rules } else { format!("{rules}\nwith {values}") })
    }

    fn figures(&self) -> Vec<(&'static str, usize)> {
        vec![("base", self.base)]
    }
}

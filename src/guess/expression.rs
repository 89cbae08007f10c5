//! Short expressions in n, earlier terms and core sequences: an entry f of the table as αf + γ, that times or
//! over a simple entry, αf + βg + γ, αa(n − 1) + βg + γ, or a short rule in the last two terms.

use super::rivals::undisputed;
use super::vocabulary::table::{CORE, Table, Window, inverses};
use super::vocabulary::{Binary, Formula, Reach, X};
use super::{Bits, Effort, Fit, Form, Method, Program, Sequence, Task, Valid};
use algebra::exact::linear::kernel;
use algebra::exact::sorting::Arranged;
use algebra::exact::traits::*;
use algebra::exact::{Integer, Rational, Result, budget, undefined};
use algebra::symbolic::evaluate::evaluated;
use algebra::symbolic::notation::{call, symbol};
use algebra::symbolic::to_term::number;
use algebra::symbolic::to_term::scaled;
use check::term::{Identifier, Term};
use itertools::{Itertools, iproduct};
use std::ops::Range;
use std::sync::LazyLock;

const LAST: Formula = Formula::Variable(1);
const BEFORE_LAST: Formula = Formula::Variable(2);

/// The entries that are tried as a factor or a divisor.
const FACTORS: usize = 100;

/// Terms with few values match many entries on a window. Only the cheapest are followed up.
const MOST_LEADS: usize = 16;

pub(super) struct Expressions;

/// A constant plus multiples of formulas.
#[derive(Clone, Debug)]
pub(super) struct Combination {
    parts: Vec<(Rational, Formula)>,
    constant: Rational,
}

impl Combination {
    /// The one combination of the formulas that has the given values at the given arguments.
    pub fn through(formulas: &[Formula], samples: &[(Vec<Integer>, Rational)]) -> Result<Option<Self>> {
        let row = |(arguments, value): &(Vec<Integer>, Rational)| {
            let parts = formulas.iter().map(|formula| formula.value(arguments, Reach::CHECK).ok().map(Rational::from));
            parts.chain([Some(Rational::ONE), Some(-value)]).collect::<Option<Vec<_>>>()
        };
        let Some(rows) = samples.iter().map(row).collect::<Option<Vec<_>>>() else { return Ok(None) };
        let solutions = kernel(&rows, formulas.len() + 2)?;
        let [solution] = &solutions[..] else { return Ok(None) };
        let parts = solution.entries.iter().cloned().zip(formulas.iter().cloned()).collect();
        let constant = solution.entries[formulas.len()].clone();
        Ok((solution.free_column == formulas.len() + 1).then_some(Self { parts, constant }))
    }

    /// Of its numbers.
    pub fn cost(&self) -> Bits {
        let multiple = |(x, _): &(Rational, _)| Bits::whole(1) + if *x == 1 { Bits::ZERO } else { Bits::rational(x) };
        self.parts.iter().map(multiple).sum::<Bits>() + Bits::rational(&self.constant)
    }

    pub fn value(&self, arguments: &[Integer], reach: Reach) -> Result<Rational> {
        let add =
            |sum, (x, formula): &(Rational, Formula)| Ok(sum + x * Rational::from(formula.value(arguments, reach)?));
        self.parts.iter().try_fold(self.constant.clone(), add)
    }

    pub fn term(&self, arguments: &[Term]) -> Term {
        let parts = self.parts.iter().filter(|(x, _)| *x != 0).arranged_by_key(|(x, _)| *x < 0);
        let multiple = |(x, formula): &(Rational, Formula)| {
            let part = formula.term(arguments);
            scaled(x, if let Term::Product(factors) = part { factors } else { vec![part] })
        };
        parts.map(multiple).fold(Term::from(0), |sum, part| sum + part) + number(&self.constant)
    }
}

#[derive(Clone, Debug)]
enum Weight {
    One,
    Times(Formula),
    Over(Formula),
}

impl Weight {
    fn value(&self, arguments: &[Integer], reach: Reach) -> Result<Rational> {
        let (Self::Times(formula) | Self::Over(formula)) = self else { return Ok(Rational::ONE) };
        match (self, Rational::from(formula.value(arguments, reach)?)) {
            (Self::Times(_), factor) => Ok(factor),
            (_, divisor) if divisor == 0 => undefined("the formula divides by zero"),
            (_, divisor) => Ok(divisor.reciprocal()),
        }
    }
}

/// Formulas that may combine to the sequence, since they do so on some places modulo a prime.
struct Lead {
    formulas: Vec<Formula>,
    weight: Weight,
    places: Range<usize>,
    cost: Bits,
}

/// The index, and the last two terms as far as they are integers.
fn arguments(index: Integer, before: &[Rational]) -> Vec<Integer> {
    let earlier = before.iter().rev().take(2).map_while(|term| Integer::try_from(term).ok());
    std::iter::once(index).chain(earlier).collect()
}

fn arguments_at(sequence: &Sequence, place: usize) -> Vec<Integer> {
    arguments(sequence.index(place), &sequence.terms[..place])
}

/// With the first term at the argument `first` of the table's entries.
fn table_leads(task: &Task, table: &Table, offset: i64, first: i64, leads: &mut Vec<Lead>) {
    let Some(window) = Window::within(first..first + task.residues.len() as i64) else { return };
    let (field, places, argument) = (task.field, window.places(first), X + (first - offset));
    let values = &task.residues[places.clone()];
    let Some(point) = table.point(values) else { return };
    let shift_cost = Bits::whole(if first == offset { 1 } else { 3 });
    let mut lead = |formulas, weight, cost| {
        leads.push(Lead { formulas, weight, places: places.clone(), cost: cost + shift_cost });
    };
    for entry in table.matches(window, values).take(MOST_LEADS) {
        lead(vec![entry.formula.at(&argument)], Weight::One, entry.cost + Bits::whole(1));
    }
    if task.effort == Effort::Quick {
        return;
    }
    let before = (places.start > 0).then(|| &task.residues[places.start - 1..places.end - 1]);
    for (f, g) in table.pairs(window, point, before.and_then(|before| table.point(before))).into_iter().take(MOST_LEADS)
    {
        let (f, cost) = f.map_or((LAST, Bits::whole(2)), |f| (f.formula.at(&argument), f.cost));
        lead(vec![f, g.formula.at(&argument)], Weight::One, cost + g.cost + Bits::whole(1));
    }
    for g in table.entries.iter().take(FACTORS) {
        let Some(factors) = g.residues(window).filter(|factors| !factors.contains(&0)) else { continue };
        let sides = [(Weight::Times as fn(Formula) -> Weight, inverses(field, &factors)), (Weight::Over, factors)];
        for (weight, factors) in sides {
            let rest = values.iter().zip(factors).map(|(&a, factor)| field.multiply(a, factor)).collect_vec();
            if let Some(f) = table.matches(window, &rest).next() {
                lead(vec![f.formula.at(&argument)], weight(g.formula.at(&argument)), f.cost + g.cost + Bits::whole(3));
            }
        }
    }
}

/// Rules in n and the last two terms, the simplest first.
fn rules() -> Vec<Formula> {
    use Binary::*;
    let functions = || CORE.into_iter().filter(|function| function.apply(&1000.into(), Reach::GLANCE).is_ok());
    let mut all = Vec::new();
    for f in functions() {
        let of_last = f.of(LAST);
        all.extend([of_last.clone(), LAST + of_last.clone(), LAST * of_last.clone(), LAST - of_last.clone()]);
        all.extend([of_last.clone() - LAST, f.of(LAST + BEFORE_LAST), of_last.clone() + f.of(BEFORE_LAST)]);
        all.extend([of_last.clone() + BEFORE_LAST, LAST + f.of(BEFORE_LAST), of_last + X, f.of(LAST + X)]);
        all.extend([LAST * f.of(X), Lcm.of(LAST, f.of(X)), f.of(LAST * X), f.of(LAST.power(2))]);
    }
    for (operation, other) in iproduct!([Gcd, Lcm, Mod, FloorQuotient, Numerator, NimSum], [X, X + 1, BEFORE_LAST]) {
        let part = operation.of(LAST, other);
        all.extend([part.clone(), LAST + part.clone(), X + part]);
    }
    for (k, f) in iproduct!(1..=9, functions().take(14)) {
        let multiple = Formula::from(k + 1) * LAST;
        all.extend([f.of(LAST + k), f.of(LAST) + k, f.of(LAST) - k, f.of(multiple.clone()), f.of(multiple + 1)]);
    }
    all
}

fn rule_leads(sequence: &Sequence, leads: &mut Vec<Lead>) {
    static RULES: LazyLock<Vec<Formula>> = LazyLock::new(|| check::interrupt::unstoppable(rules));
    let places = 2..sequence.terms.len().min(12);
    let samples = places.clone().map(|place| (arguments_at(sequence, place), &sequence.terms[place])).collect_vec();
    let (first, later) = samples.split_at(4);
    for (rank, rule) in RULES.iter().enumerate() {
        let gives = |samples: &[(Vec<Integer>, &Rational)], reach| {
            samples.iter().all(|(arguments, term)| rule.value(arguments, reach).is_ok_and(|x| x == **term))
        };
        if gives(first, Reach::GLANCE) && gives(later, Reach::CHECK) {
            let cost = Bits::choice(rank + 2) + Bits::whole(5);
            leads.push(Lead { formulas: vec![rule.clone()], weight: Weight::One, places: places.clone(), cost });
        }
    }
}

impl Lead {
    fn follow(self, task: &Task) -> Result<Option<Fit>> {
        let Self { formulas, weight, places, cost } = self;
        let sequence = task.sequence;
        let sample = |place| {
            let arguments = arguments_at(sequence, place);
            let factor = weight.value(&arguments, Reach::CHECK).ok().filter(|factor| *factor != 0)?;
            Some((arguments, &sequence.terms[place] / factor))
        };
        let Some(combination) = Combination::through(&formulas, &places.filter_map(sample).collect_vec())? else {
            return Ok(None);
        };
        let order = formulas.iter().map(Formula::last_variable).max().unwrap_or(0);
        let form = Expression { start: sequence.start(order), combination, weight };
        let cost = cost + form.combination.cost() + Bits::list(&form.start.terms);
        let gives =
            |place| form.value(&arguments_at(sequence, place), Reach::CHECK).is_ok_and(|x| x == sequence.terms[place]);
        let fits = cost <= task.most && (order..sequence.terms.len()).all(gives);
        let spare = sequence.terms.len().saturating_sub(order + formulas.len() + 1);
        Ok(fits.then(|| Fit { form: Box::new(form), spare, cost }))
    }
}

impl Method for Expressions {
    fn fit(&self, task: &Task) -> Result<Option<Fit>> {
        let Ok(offset) = i32::try_from(&task.sequence.offset).map(i64::from) else { return Ok(None) };
        if task.residues.len() < 8 || task.most < Bits::whole(8) {
            return Ok(None);
        }
        let table = Table::of(if task.most < Bits::whole(18) { Effort::Quick } else { task.effort })?;
        let mut leads = Vec::new();
        if table.field.prime == task.field.prime {
            let firsts = [offset, offset + 1, offset - 1, 1, 0, offset + 2];
            firsts.into_iter().unique().for_each(|first| table_leads(task, table, offset, first, &mut leads));
        }
        if task.effort == Effort::Thorough {
            rule_leads(task.sequence, &mut leads);
        }
        let affordable = leads.into_iter().filter(|lead| lead.cost <= task.most).arranged_by_key(|lead| lead.cost);
        let mut fits = Vec::new();
        for lead in affordable.take(if task.effort == Effort::Quick { 3 } else { MOST_LEADS }) {
            budget::poll()?;
            fits.extend(lead.follow(task)?);
        }
        undisputed(task.sequence, fits)
    }
}

#[derive(Debug)]
struct Expression {
    /// The terms that come before the rule applies.
    start: Sequence,
    combination: Combination,
    weight: Weight,
}

impl Expression {
    fn value(&self, arguments: &[Integer], reach: Reach) -> Result<Rational> {
        Ok(self.combination.value(arguments, reach)? * self.weight.value(arguments, reach)?)
    }

    fn rule(&self, name: &Identifier) -> Term {
        let arguments = [symbol("n"), call(name, symbol("n") - 1), call(name, symbol("n") - 2)];
        let sum = self.combination.term(&arguments);
        let term = match &self.weight {
            Weight::One => return sum,
            Weight::Times(factor) => factor.term(&arguments) * sum,
            Weight::Over(divisor) => sum / divisor.term(&arguments),
        };
        // The weight may belong in a power or a factorial. A formula that calls anything stays as it is.
        let neat = evaluated(&term, Vec::new()).and_then(|formula| formula.neat_term());
        neat.ok().filter(|neat| neat.to_string().len() < term.to_string().len()).unwrap_or(term)
    }
}

impl Form for Expression {
    fn kind(&self) -> &'static str {
        "expression"
    }

    fn terms(&self, count: usize) -> Result<Vec<Rational>> {
        let mut terms = self.start.start(count).terms;
        while terms.len() < count {
            budget::poll()?;
            terms.push(self.value(&arguments(self.start.index(terms.len()), &terms), Reach::FULL)?);
        }
        Ok(terms)
    }

    fn term(&self, index: &Integer) -> Result<Option<Rational>> {
        let is_direct = self.start.terms.is_empty() && *index >= self.start.offset;
        is_direct.then(|| self.value(std::slice::from_ref(index), Reach::FULL)).transpose()
    }

    fn define(&self, name: &Identifier, program: &mut Program) {
        program.values(name, &self.start.offset, &self.start.terms);
        program.rule(name, self.rule(name));
    }

    /// Only a formula without builtins can be taken at a symbol.
    fn closed_form(&self) -> Result<Option<Valid>> {
        let term = self.rule(&Identifier::fixed("a"));
        let is_closed = !term.contains(&|part| matches!(part, Term::Call(..)));
        Ok(is_closed.then(|| Valid { term, from: self.start.offset.clone() }))
    }

    fn recurrence(&self) -> Result<Option<Valid>> {
        let (a, order) = (Identifier::fixed("a"), self.start.terms.len());
        Ok((order > 0)
            .then(|| Valid { term: call(&a, symbol("n")).equal_to(self.rule(&a)), from: self.start.index(order) }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::assert_predicts;
    use algebra::exact::primes::sieve::small_primes;
    use testing::check;

    #[test]
    fn a_planted_combination_of_primes_and_divisor_counts_is_found() {
        fn property(a: i8, b: i8, c: i8) -> bool {
            let [a, b, c] = [a | 1, b, c].map(i64::from);
            let term = |n: usize| {
                a * small_primes()[n] as i64 + b * (1..=n).filter(|d| n.is_multiple_of(*d)).count() as i64 + c
            };
            assert_predicts(&Expressions, 1, (1..50).map(term)).spare > 30
        }
        check(5, property as fn(_, _, _) -> _);
    }

    #[test]
    fn a_rule_in_the_last_term_is_found() {
        let next = |a: &u32| Some(a + a.to_string().chars().filter_map(|digit| digit.to_digit(10)).sum::<u32>());
        assert_predicts(&Expressions, 0, std::iter::successors(Some(7), next).take(30));
    }

    #[test]
    fn quotients_and_closed_formulas_are_found() {
        assert_predicts(&Expressions, 1, (1..40).map(|n| Rational::from_unsigneds(small_primes()[n - 1], n as u64)));
        assert_predicts(&Expressions, 1, (1..40_u32).map(|n| (1_u64 << n) % u64::from(n)));
    }
}

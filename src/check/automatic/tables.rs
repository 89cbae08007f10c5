//! Functions that are given by a recursion, and by automata that are held to it.
//!
//! **Theorem.** Let automata give values to some functions, each on a domain of non-negative integers. Suppose that at
//! each point of a domain every value given is the one that the definition yields, when its calls are read from the
//! automata. Suppose also that each of those calls lies in its domain, and is smaller: by the sum of the arguments, and then
//! by the place of the function in the group. Then the functions are defined on their domains, and have those values.
//!
//! That follows by induction. A call inside the argument of another is computed first, so it is right by then.

use super::linear::Linear;
use super::oracle::Demand;
use super::relation::Relation;
use super::residues::Residues;
use super::statement::{Locals, Translator};
use super::terms::{Branch, Branches, always, not_linear, then};
use super::weighted::Weighted;
use crate::arithmetic::integer;
use crate::arithmetic::word::converted;
use crate::certificate::automatic::{Classes, Subject, Table, Values, WeightedState};
use crate::limits::BRANCHES;
use crate::rejection::{Result, malformed, out_of_scope, require};
use crate::term::{Count, Decimal, Fold, FoldOperator, Identifier, Relation as Comparison, Term};

#[derive(Clone)]
enum Imported<'a> {
    Linear(&'a [WeightedState]),
    Graph(Relation),
    Levels(Vec<(Linear, Relation)>),
    Classes(Classes, Vec<(u32, Relation)>),
}

impl Imported<'_> {
    fn is_exact(&self) -> bool {
        matches!(self, Self::Graph(_) | Self::Levels(_))
    }
}

#[derive(Clone)]
struct Known<'a> {
    subject: &'a Subject,
    arity: usize,
    domain: Relation,
    values: Imported<'a>,
}

#[derive(Default)]
pub(super) struct Tables<'a> {
    known: Vec<Known<'a>>,
    /// While a table is being confirmed: where its group starts, its own place, and the sum of its arguments.
    caller: Option<(usize, usize, Linear)>,
    /// The definitions that are being read in place.
    open: Vec<&'a Identifier>,
    /// What was missed. It only tells the engine where to search.
    pub demands: Vec<Demand>,
}

fn as_integer(x: &Linear) -> Option<Decimal> {
    x.as_constant()?.rational().filter(|x| x.is_integer()).map(Decimal::of)
}

impl<'a> Translator<'a> {
    pub fn add_tables(&mut self, group: &'a [Table]) -> Result<()> {
        let first = self.tables.known.len();
        BRANCHES.admit(first + group.len())?;
        for table in group {
            let known = self.imported(table)?;
            self.tables.known.push(known);
        }
        for place in first..self.tables.known.len() {
            let known = self.tables.known[place].clone();
            let arguments = (0..known.arity).map(|_| self.fresh_variable()).collect::<Result<Vec<_>>>()?;
            self.tables.caller = Some((first, place, self.total(&arguments)?));
            let mistakes =
                self.assuming(std::slice::from_ref(&known.domain), |this| this.mistakes(&known, &arguments))?;
            require(mistakes.is_empty(), "an automaton differs from the definition of its function")?;
            (self.tables.caller, self.tracks) = (None, 0);
        }
        Ok(())
    }

    fn total(&self, arguments: &[Linear]) -> Result<Linear> {
        arguments.iter().try_fold(Linear::default(), |sum, x| sum.plus(x, self.system.work))
    }

    fn imported(&self, Table { subject, values }: &'a Table) -> Result<Known<'a>> {
        let (system, work) = (self.system, self.system.work);
        let arity = match subject {
            Subject::Call(_, arguments) => arguments.iter().filter(|fixed| fixed.is_none()).count(),
            Subject::Sum(_) => 1,
        };
        let (domain, values) = match values {
            Values::Linear { domain, states } => (system.import(domain, arity)?, Imported::Linear(states)),
            Values::Graph(automaton) => {
                let graph = system.import(automaton, arity + 1)?;
                (system.project(&graph, system.mask(arity)?)?, Imported::Graph(graph))
            }
            Values::Levels(levels) => {
                let level = |(value, at): &(Decimal, _)| {
                    Ok((Linear::integer(integer::read(value, work)?), system.import(at, arity)?))
                };
                let levels = levels.iter().map(level).collect::<Result<Vec<_>>>()?;
                (system.any(levels.iter().map(|level| Ok(level.1.clone())))?, Imported::Levels(levels))
            }
            Values::Classes(classes, levels) => {
                let count = classes.count()?;
                let level = |(class, at): &(Count, _)| match class.0 < count {
                    true => Ok((converted(class.0)?, system.import(at, arity)?)),
                    false => malformed("a class is not named by its least member"),
                };
                let levels = levels.iter().map(level).collect::<Result<Vec<_>>>()?;
                (system.any(levels.iter().map(|level| Ok(level.1.clone())))?, Imported::Classes(*classes, levels))
            }
        };
        Ok(Known { subject, arity, domain, values })
    }

    /// The points at which the table gives a value that the definition does not.
    fn mistakes(&mut self, known: &Known<'a>, variables: &[Linear]) -> Result<Relation> {
        let (system, work, mark) = (self.system, self.system.work, self.tracks);
        let claimed = match &known.values {
            Imported::Classes(classes, levels) => {
                let Subject::Call(name, fixed) = known.subject else { return malformed("a sum needs exact values") };
                let cases = self.cases(name, &self.filled(fixed, variables)?)?;
                let found = self
                    .each(cases, |this, (body, mut locals)| this.residues(body, *classes, &mut locals).map(always))?;
                let found = self.merged(found, mark)?;
                let wrong = |(class, at): &(u32, Relation)| {
                    at.and(&system.not(&found.map(work, |x| x == Some(*class))?)?, work)
                };
                return system.any(levels.iter().map(wrong));
            }
            Imported::Linear(states) => {
                let Subject::Call(name, fixed) = known.subject else { return malformed("a sum needs exact values") };
                let cases = self.cases(name, &self.filled(fixed, variables)?)?;
                let found =
                    self.each(cases, |this, (body, mut locals)| this.weighted(body, &mut locals).map(always))?;
                let claimed = system.represented(states, &(0..mark).collect::<Vec<_>>())?;
                let is_right = system
                    .vanishes(&system.difference(self.joined(found, mark)?, &claimed)?.only(&known.domain, work)?)?;
                return if is_right { system.any([]) } else { system.universe(0) };
            }
            values => self.entries(values, variables)?,
        };
        let found = match known.subject {
            Subject::Call(name, fixed) => {
                let cases = self.cases(name, &self.filled(fixed, variables)?)?;
                self.each(cases, |this, (body, mut locals)| this.number(body, &mut locals))?
            }
            Subject::Sum(place) => self.sum_by_last_term(*place, &variables[0])?,
        };
        let differences = then(work, claimed, |x| then(work, found.clone(), |y| x.minus(&y, work).map(always)))?;
        let wrong = |Branch { mut given, value }: Branch| {
            given.push(self.compare(&value, Comparison::Unequal)?);
            system.exists(given, !0)
        };
        system.any(differences.into_iter().map(wrong))
    }

    fn filled(&self, fixed: &[Option<Decimal>], variables: &[Linear]) -> Result<Vec<Linear>> {
        let mut variables = variables.iter().cloned();
        let argument = |fixed: &Option<Decimal>| match fixed {
            Some(value) => integer::read(value, self.system.work).map(Linear::integer),
            None => Ok(variables.next().unwrap_or_default()),
        };
        fixed.iter().map(argument).collect()
    }

    /// The sum of the terms before `end`, from that of one term fewer. No outer variable is known here.
    fn sum_by_last_term(&mut self, place: Count, end: &Linear) -> Result<Branches> {
        let (theorem, work) = (self.theorem, self.system.work);
        let fold = match theorem.terms().flat_map(Term::subterms).nth(place.0) {
            Some(Term::Fold(fold)) if fold.operator == FoldOperator::Sum => fold,
            _ => return malformed("a table is for a sum that is not there"),
        };
        let Some(from) = self.small_constant(&fold.from, &mut Vec::new())? else { return not_linear() };
        let last = end.minus(&Linear::integer(1), work)?;
        let has_terms = self.compare(&last.minus(&Linear::integer(from), work)?, Comparison::AtLeast)?;
        let sides = [(self.system.not(&has_terms)?, false), (has_terms, true)];
        self.each(sides.map(|(given, value)| Branch { given: vec![given], value }).into(), |this, has_terms| {
            if !has_terms {
                return Ok(always(Linear::default()));
            }
            let term = this.number(&fold.body, &mut vec![(&fold.variable, last.clone())])?;
            let earlier = this.partial_sum(fold, &last.minus(&Linear::integer(1), work)?)?;
            then(work, earlier, |sum| then(work, term.clone(), |term| sum.plus(&term, work).map(always)))
        })
    }

    fn entries(&mut self, values: &Imported, arguments: &[Linear]) -> Result<Branches> {
        match values {
            Imported::Graph(graph) => self.image(graph, arguments),
            Imported::Levels(levels) => {
                let level = |(value, at): &(Linear, _)| {
                    Ok(Branch { given: vec![self.member(at, arguments)?], value: value.clone() })
                };
                levels.iter().map(level).collect()
            }
            Imported::Classes(..) | Imported::Linear(_) => malformed("a table has no automaton for its exact values"),
        }
    }

    /// The values of a table, once it is shown that they may be used at these arguments.
    fn opened(&mut self, place: usize, arguments: &[Linear]) -> Result<Imported<'a>> {
        let (known, work) = (self.tables.known[place].clone(), self.system.work);
        let inside = self.member(&known.domain, arguments)?;
        self.require_throughout(&inside, "a function may be called where it is not known to be defined")?;
        if let Some((_, own, size)) = self.tables.caller.clone().filter(|(first, ..)| place >= *first) {
            let comparison = if place < own { Comparison::AtMost } else { Comparison::Less };
            let is_smaller = self.compare(&self.total(arguments)?.minus(&size, work)?, comparison)?;
            self.require_throughout(&is_smaller, "a recursion may not lower the sum of its arguments")?;
        }
        Ok(known.values)
    }

    /// The first table of a call whose values pass the test, and the arguments that are not fixed in it.
    fn table_of(
        &self,
        name: &Identifier,
        arguments: &[Linear],
        test: impl Fn(&Imported) -> bool,
    ) -> Option<(usize, Vec<Linear>)> {
        self.tables.known.iter().enumerate().find_map(|(place, known)| {
            let Subject::Call(own, fixed) = known.subject else { return None };
            let pairs = || fixed.iter().zip(arguments);
            let fits = own == name && fixed.len() == arguments.len() && test(&known.values);
            (fits && pairs().all(|(fixed, x)| fixed.is_none() || *fixed == as_integer(x)))
                .then(|| (place, pairs().filter(|(fixed, _)| fixed.is_none()).map(|(_, x)| x.clone()).collect()))
        })
    }

    /// The value of a call, if a table has it.
    pub fn tabulated(&mut self, name: &Identifier, arguments: &[Linear]) -> Result<Option<Branches>> {
        let found = self.table_of(name, arguments, |values| values.is_exact());
        let Some((place, arguments)) = found else { return Ok(None) };
        let values = self.opened(place, &arguments)?;
        self.entries(&values, &arguments).map(Some)
    }

    pub fn has_exact_table(&self, name: &Identifier) -> bool {
        self.tables
            .known
            .iter()
            .any(|known| matches!(known.subject, Subject::Call(own, _) if own == name) && known.values.is_exact())
    }

    /// Likewise its linear representation, on new tracks that copy the arguments.
    pub fn represented_call(&mut self, name: &Identifier, arguments: &[Linear]) -> Result<Option<Branches<Weighted>>> {
        let Some((place, arguments)) = self.table_of(name, arguments, |values| matches!(values, Imported::Linear(_)))
        else {
            return Ok(None);
        };
        let (Imported::Linear(states), first) = (self.opened(place, &arguments)?, self.tracks) else { return Ok(None) };
        let copies = arguments.iter().map(|_| self.fresh_variable()).collect::<Result<Vec<_>>>()?;
        let value = self.system.represented(states, &(first..self.tracks).collect::<Vec<_>>())?;
        let equal = |(x, copy): (&Linear, &Linear)| self.compare(&x.minus(copy, self.system.work)?, Comparison::Equal);
        Ok(Some(vec![Branch { given: arguments.iter().zip(&copies).map(equal).collect::<Result<_>>()?, value }]))
    }

    /// Likewise its class.
    pub fn tabulated_class(
        &mut self,
        name: &Identifier,
        arguments: &[Linear],
        classes: Classes,
    ) -> Result<Option<Residues>> {
        let is_finer = |values: &Imported| matches!(values, Imported::Classes(own, _) if own.refines(classes));
        let Some((place, arguments)) = self.table_of(name, arguments, is_finer) else { return Ok(None) };
        let Imported::Classes(_, levels) = self.opened(place, &arguments)? else { return Ok(None) };
        let system = self.system;
        system
            .gathered(levels.iter().map(|(class, at)| Ok((classes.of((*class).into()), self.member(at, &arguments)?))))
            .map(Some)
    }

    pub fn partial_sum(&mut self, fold: &Fold, to: &Linear) -> Result<Branches> {
        // The place is that of this very sum, whose terms were read without any outer variable.
        let is_it = |term: &Term| matches!(term, Term::Fold(own) if std::ptr::eq(&**own, fold));
        let Some(index) = self.theorem.terms().flat_map(Term::subterms).position(is_it) else { return not_linear() };
        self.system.work.spend_on(index, 8)?;
        let (subject, end) = (Subject::Sum(Count(index)), [to.plus(&Linear::integer(1), self.system.work)?]);
        let Some(place) = self.tables.known.iter().position(|known| *known.subject == subject) else {
            self.tables.demands.push(Demand::Table(subject, None));
            return out_of_scope("no automaton is known for a sum");
        };
        let values = self.opened(place, &end)?;
        self.entries(&values, &end)
    }

    /// Reads the body of a call, unless the call is inside that body.
    pub fn in_place<T>(
        &mut self,
        name: &'a Identifier,
        arguments: &[Linear],
        classes: Option<Classes>,
        read: &mut impl FnMut(&mut Self, &'a Term, &mut Locals<'a>) -> Result<Branches<T>>,
    ) -> Result<Branches<T>> {
        if self.tables.open.contains(&name) {
            let subject = Subject::Call(name.clone(), arguments.iter().map(as_integer).collect());
            self.tables.demands.push(Demand::Table(subject, classes));
            return out_of_scope(&format!("no automaton is known for the recursion `{name}`"));
        }
        let cases = self.cases(name, arguments)?;
        self.tables.open.push(name);
        let branches = self.each(cases, |this, (body, mut locals)| read(this, body, &mut locals));
        self.tables.open.pop();
        branches
    }
}

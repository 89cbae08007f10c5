//! Forms and facts as terms, which the checker reads back to the same normal forms.

use super::shapes::Shapes;
use algebra::exact::sorting::Arranged;
use algebra::symbolic::to_term::whole;
use check::certificate::derivation::Statement;
use check::derivation::{Atom, AtomId, Atoms, Comparison, Fact, Form, Monomial, Signs};
use check::term::{Constant, Relation, Term};
use num_rational::BigRational;
use num_traits::{One, Signed};

pub struct Writer<'w> {
    pub atoms: &'w Atoms<'w>,
    pub shapes: &'w Shapes<'w>,
}

impl Writer<'_> {
    pub fn atom(&self, id: AtomId) -> Term {
        let all = |forms: &[Form]| forms.iter().map(|form| self.form(form)).collect();
        match &*self.atoms.get(id) {
            Atom::Variable(name) => Term::Symbol(name.clone()),
            Atom::Pi => Term::Constant(Constant::Pi),
            Atom::Call(name, arguments) => Term::Call(name.clone(), all(arguments)),
            Atom::Apply(function, arguments) => Term::Apply(*function, all(arguments)),
            Atom::Inverse(x) => Term::from(1).over(self.form(x)),
            Atom::Exponential(base, exponent) => whole(base).power(self.form(exponent)),
            Atom::Power(base, exponent) => self.form(base).power(self.form(exponent)),
            Atom::If(condition, yes, no) => {
                Term::If(Box::new(self.condition(condition)), Box::new(self.form(yes)), Box::new(self.form(no)))
            }
        }
    }

    fn term(&self, monomial: &Monomial, c: &BigRational) -> Term {
        let [mut top, mut bottom] =
            [c.numer().abs(), c.denom().clone()].map(|n| Vec::from_iter((!n.is_one()).then(|| whole(n))));
        for &(atom, exponent) in monomial.iter().arranged_by_key(|factor| self.shapes.rank(factor.0)) {
            let (side, base) = match &*self.atoms.get(atom) {
                Atom::Inverse(x) => (&mut bottom, self.form(x)),
                _ => (if exponent < 0 { &mut bottom } else { &mut top }, self.atom(atom)),
            };
            side.push(if exponent.abs() == 1 { base } else { base.power(exponent.abs().into()) });
        }
        let size = Term::product_of(top) / Term::product_of(bottom);
        if c.is_negative() { size.negative() } else { size }
    }

    /// With the highest term first.
    pub fn form(&self, form: &Form) -> Term {
        let terms = form.terms().arranged_by_key(|(monomial, _)| self.shapes.monomial_rank(monomial)).rev();
        Term::sum_of(terms.map(|(monomial, c)| self.term(monomial, &c)).collect())
    }

    /// The terms with the highest atom stand on the left.
    fn comparison(&self, comparison: &Comparison) -> Term {
        let (mut difference, mut signs) = (comparison.difference(), comparison.signs);
        let highest = self.shapes.descending(&difference)[0];
        let leading = difference.terms().max_by_key(|(monomial, _)| self.shapes.monomial_rank(monomial));
        if leading.is_some_and(|(_, c)| c.is_negative()) {
            (difference, signs) = (-&difference, signs.mirrored());
        }
        let left = difference.part(&|monomial| monomial.iter().any(|factor| factor.0 == highest));
        use Relation::*;
        let relations = [Equal, Unequal, Less, AtMost, Greater, AtLeast];
        let relation = relations.into_iter().find(|&relation| Signs::accepted_by(relation) == signs);
        self.form(&left)
            .compared(relation.expect("a comparison is neither true nor false"), self.form(&(&left - &difference)))
    }

    /// That a call is defined is written as its being equal to itself, which in a theorem says the same.
    pub fn condition(&self, fact: &Fact) -> Term {
        let all = |parts: &[Fact]| parts.iter().map(|part| self.condition(part)).collect();
        match fact {
            Fact::Truth(truth) => Term::Boolean(*truth),
            Fact::Compare(comparison) => self.comparison(comparison),
            Fact::Defined(call, is_defined) => self
                .atom(*call)
                .compared(if *is_defined { Relation::Equal } else { Relation::Unequal }, self.atom(*call)),
            Fact::All(parts) => Term::And(all(parts)),
            Fact::Any(parts) => Term::Or(all(parts)),
        }
    }

    pub fn statement(&self, fact: &Fact) -> Statement {
        let all = |parts: &[Fact]| parts.iter().map(|part| self.statement(part)).collect();
        match fact {
            Fact::Defined(call, true) => Statement::Defined(self.atom(*call)),
            Fact::Defined(call, false) => Statement::Undefined(self.atom(*call)),
            Fact::All(parts) => Statement::All(all(parts)),
            Fact::Any(parts) => Statement::Any(all(parts)),
            _ => Statement::Holds(self.condition(fact)),
        }
    }
}

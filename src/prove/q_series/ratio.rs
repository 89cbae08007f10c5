//! The ratio of a q-hypergeometric term to a shift of it, as a rational function. A power such as qⁿ is a symbol there.

use crate::series::{formula, with_value};
use algebra::exact::{Result, undecided};
use algebra::symbolic::{Atom, Head, Scalar};
use check::term::{Fold, FoldOperator, Identifier, Term, Theorem};
use std::cell::RefCell;

/// The factors of a product move by at most so many places in one shift.
const FARTHEST: i64 = 8;
const DEEPEST_CALL: usize = 20;

pub(super) struct Ratios<'a> {
    pub theorem: &'a Theorem,
    /// The symbol that stands for each base to the power of a variable.
    pub powers: RefCell<Vec<[Identifier; 3]>>,
}

fn unfit<T>() -> Result<T> {
    undecided("a term is not q-hypergeometric")
}

impl Ratios<'_> {
    pub fn symbol(&self, base: &Identifier, variable: &Identifier) -> Identifier {
        let mut powers = self.powers.borrow_mut();
        if let Some([_, _, known]) = powers.iter().find(|[b, v, _]| (b, v) == (base, variable)) {
            return known.clone();
        }
        let is_taken = |name: &Identifier| {
            let has = |term: &Term| term.contains(&|part| matches!(part, Term::Symbol(own) if own == name));
            powers.iter().any(|[_, _, known]| known == name) || self.theorem.terms().any(has)
        };
        let symbol = Identifier::fresh("power", is_taken);
        powers.push([base.clone(), variable.clone(), symbol.clone()]);
        symbol
    }

    /// With the powers again in place of their symbols.
    pub fn written(&self, x: &Scalar) -> Result<Term> {
        let power = |term: Term, [base, variable, symbol]: &[Identifier; 3]| {
            with_value(&term, symbol, &Term::Symbol(base.clone()).power(Term::Symbol(variable.clone())))
        };
        Ok(self.powers.borrow().iter().fold(x.to_checkable_term()?, power))
    }

    fn in_symbols(&self, x: &Scalar) -> Result<Scalar> {
        x.map_atoms(&mut |atom| {
            let Some(kernel) = atom.kernel() else { return Ok(atom.clone().into()) };
            let (Head::Power, [base, exponent]) = (&kernel.head, &kernel.arguments[..]) else { return unfit() };
            let (Some(base), formula) = (base.as_symbol(), exponent.formula()?) else { return unfit() };
            let Some(exponent) = formula.as_polynomial().filter(|it| it.terms().iter().all(|term| term.degree() <= 1))
            else {
                return unfit();
            };
            let factor = |variable: &Atom| match variable {
                Atom::Symbol(name) => {
                    Scalar::symbol(self.symbol(base, name)).power(&exponent.derivative(variable).constant_term().into())
                }
                _ => unfit(),
            };
            Scalar::product(exponent.variables().iter().map(factor))?
                .times(&Scalar::symbol(base.clone()).power(&exponent.constant_term().into())?)
        })
    }

    fn value(&self, term: &Term) -> Result<Scalar> {
        self.in_symbols(&formula(self.theorem, term)?)
    }

    /// The second over the first. They have one shape, and differ by a shift of a variable.
    pub fn of(&self, a: &Term, b: &Term, depth: usize) -> Result<Scalar> {
        let ratio = |a, b| self.of(a, b, depth);
        match (a, b) {
            _ if a == b => Ok(Scalar::ONE),
            (Term::Negative(a), Term::Negative(b)) => ratio(a, b),
            (Term::Product(a), Term::Product(b)) => Scalar::product(a.iter().zip(b).map(|(a, b)| ratio(a, b))),
            (Term::Quotient(a, c), Term::Quotient(b, d)) => ratio(a, b)?.over(&ratio(c, d)?),
            (Term::Power(a, c), Term::Power(b, d)) if c == d => {
                self.in_symbols(&ratio(a, b)?.power(&formula(self.theorem, c)?)?)
            }
            (Term::Power(a, c), Term::Power(b, d)) if a == b => {
                let exponent = formula(self.theorem, &((**d).clone() - (**c).clone()))?;
                self.in_symbols(&formula(self.theorem, a)?.power(&exponent)?)
            }
            (Term::Call(name, a), Term::Call(_, b)) if depth < DEEPEST_CALL => {
                self.of(&self.body(name, a)?, &self.body(name, b)?, depth + 1)
            }
            (Term::Fold(a), Term::Fold(b)) if a.operator == FoldOperator::Product => {
                self.of_products(a, b, [&a.body, &b.body])
            }
            _ => self.value(b)?.over(&self.value(a)?),
        }
    }

    /// The body of a formula at its arguments. Its own indices get names that no other symbol has.
    fn body(&self, name: &Identifier, arguments: &[Term]) -> Result<Term> {
        let Some((parameters, body)) = self.theorem.formula(name, arguments.len()) else { return unfit() };
        let mut body = body.clone();
        body.rewrite(&mut |part| {
            if let Term::Fold(fold) = part {
                let private = self.symbol(name, &fold.variable);
                fold.body = with_value(&fold.body, &fold.variable, &Term::Symbol(private.clone()));
                fold.variable = private;
            }
        });
        body.rewrite(&mut |part| {
            if let Some(place) =
                parameters.iter().position(|&parameter| matches!(part, Term::Symbol(own) if own == parameter))
            {
                *part = arguments[place].clone();
            }
        });
        Ok(body)
    }

    /// Each factor of the second product is one of the first, a fixed number of places away. So only those at the ends are left.
    fn of_products(&self, a: &Fold, b: &Fold, [f, g]: [&Term; 2]) -> Result<Scalar> {
        let part = |f, g| self.of_products(a, b, [f, g]);
        match (f, g) {
            (Term::Product(f), Term::Product(g)) => return Scalar::product(f.iter().zip(g).map(|(f, g)| part(f, g))),
            (Term::Quotient(f, u), Term::Quotient(g, v)) => return part(f, g)?.over(&part(u, v)?),
            _ => {}
        }
        let (at, wanted) = (|index: Term| self.value(&with_value(f, &a.variable, &index)), self.value(g)?);
        for shift in (0..=FARTHEST).flat_map(|size| [size, -size]) {
            if at(Term::Symbol(a.variable.clone()) + shift)? != wanted {
                continue;
            }
            // The factors after one end, up to the other.
            let between = |old: Term, new: Term| match formula(self.theorem, &(new + shift - old.clone()))? {
                Scalar::Small(count) if count.abs() <= 2 * FARTHEST => {
                    Scalar::product((1..=count).map(|i| at(old.clone() + i)))?
                        .over(&Scalar::product((count + 1..=0).map(|i| at(old.clone() + i)))?)
                }
                _ => unfit(),
            };
            return between(a.to.clone(), b.to.clone())?.over(&between(a.from.clone() - 1, b.from.clone() - 1)?);
        }
        unfit()
    }
}

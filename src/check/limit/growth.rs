//! The limit of a form as one of its natural numbers k grows, from its leading terms.
//!
//! Each part is (c + o(1)) times a size (k/e)^(f·k)·bᵏ·kᵖ. That is so of a factorial by Stirling's formula. In a sum only
//! the largest size counts. Its constant may be 0, and then nothing is divided by it. Even and odd k are taken in turn.

use crate::arithmetic::fraction::whole;
use crate::derivation::{AtomId, Form, Signs};
use crate::rejection::{Rejection, Result, out_of_scope};
use crate::term::{Fold, FoldOperator, Function, Identifier, Term};
use crate::tower::{Divisors, Generator, Scope, Sort, Tower, by_powers};
use num_rational::BigRational;
use num_traits::{One, Signed, Zero};
use std::cmp::Ordering;

/// A sum that grows like a logarithm counts as o(k^(1/this)).
const SLOW: u32 = 1000;

#[derive(Clone)]
struct Leading {
    constant: Form,
    factorials: BigRational,
    /// It is positive.
    base: Form,
    power: BigRational,
}

impl Leading {
    fn constant(constant: Form) -> Self {
        Self { constant, factorials: BigRational::zero(), base: Form::integer(1), power: BigRational::zero() }
    }
}

struct Growth<'t, 'a> {
    tower: &'t Tower<'a>,
    k: AtomId,
    /// (−1)ᵏ.
    sign: i32,
}

impl Growth<'_, '_> {
    fn order(&self, a: &Leading, b: &Leading) -> Result<Ordering> {
        if a.factorials != b.factorials {
            return Ok(a.factorials.cmp(&b.factorials));
        }
        match self.tower.signs(&(&a.base - &b.base))? {
            Signs::ZERO => Ok(a.power.cmp(&b.power)),
            Signs::POSITIVE => Ok(Ordering::Greater),
            Signs::NEGATIVE => Ok(Ordering::Less),
            _ => out_of_scope("which of two powers grows faster is not settled"),
        }
    }

    /// a·b^exponent.
    fn times(&self, a: &Leading, b: &Leading, exponent: &BigRational) -> Result<Leading> {
        let times = |a, b| self.tower.reduced(&self.tower.times(a, &self.tower.rational_power(b, exponent)?)?);
        Ok(Leading {
            constant: times(&a.constant, &b.constant)?,
            factorials: &a.factorials + &b.factorials * exponent,
            base: times(&a.base, &b.base)?,
            power: &a.power + &b.power * exponent,
        })
    }

    /// (a·k + b)! is about √(2π)·(a·k)^(b + 1/2)·(a·k/e)^(a·k).
    fn factorial(&self, argument: &Form) -> Result<Leading> {
        let (tower, b) = (self.tower, argument.constant_term());
        let a =
            by_powers(argument, self.k, tower.work)?.get(&1).and_then(Form::as_constant).filter(Signed::is_positive);
        let Some(a) = a.filter(|a| *argument == &Form::from(self.k).scaled(a) + &Form::rational(&b)) else {
            return out_of_scope("the argument of a factorial is not linear in the index alone");
        };
        let (half, slope) = (whole(2).recip(), Form::rational(&a));
        let root = tower.rational_power(&Form::from(tower.place(Generator::Pi)?).scaled(&whole(2)), &half)?;
        let constant = tower.times(&root, &tower.rational_power(&slope, &(&b + &half))?)?;
        Ok(Leading { constant, base: tower.rational_power(&slope, &a)?, factorials: a, power: b + half })
    }

    fn of_generator(&self, atom: AtomId) -> Result<Leading> {
        let (tower, one) = (self.tower, Leading::constant(Form::integer(1)));
        match tower.get(atom) {
            Generator::Free(Sort::Slow, _) => {
                Ok(Leading { power: whole(SLOW).recip(), ..Leading::constant(Form::integer(0)) })
            }
            _ if !self.varies(&atom.into()) => Ok(Leading::constant(atom.into())),
            _ if atom == self.k => Ok(Leading { power: BigRational::one(), ..one }),
            Generator::Power(base, exponent) if exponent == self.k.into() && !self.varies(&base) => {
                if tower.is_sign(atom) {
                    return Ok(Leading::constant(Form::integer(self.sign)));
                }
                tower.require_positive(&base).map(|()| Leading { base, ..one })
            }
            Generator::Root(u, index) => self.times(&one, &self.of(&u)?, &whole(index).recip()),
            Generator::Function(Function::Factorial, argument) => self.factorial(&argument),
            // The others are continuous where they are defined.
            Generator::Function(function, u) => Ok(Leading::constant(tower.function(function, &self.limit(&u)?)?)),
            _ => out_of_scope("the growth of a part of a limit is not known"),
        }
    }

    fn varies(&self, form: &Form) -> bool {
        self.tower.depends(form, |symbol| symbol == self.k || self.tower.sort(symbol) == Some(Sort::Slow))
    }

    fn of_polynomial(&self, form: &Form) -> Result<Leading> {
        let mut largest = None::<Leading>;
        for (monomial, c) in form.terms() {
            let term = monomial.iter().try_fold(Leading::constant(Form::rational(&c)), |product, &(atom, power)| {
                self.times(&product, &self.tower.deeper(|| self.of_generator(atom))?, &whole(power))
            })?;
            largest = Some(match largest {
                None => term,
                Some(known) => match self.order(&term, &known)? {
                    Ordering::Less => known,
                    Ordering::Equal => Leading { constant: &known.constant + &term.constant, ..known },
                    Ordering::Greater => term,
                },
            });
        }
        Ok(largest.unwrap_or(Leading::constant(Form::integer(0))))
    }

    fn of(&self, form: &Form) -> Result<Leading> {
        let [top, bottom] = self.tower.fraction(form)?.map(|part| self.of_polynomial(&self.tower.reduced(&part)?));
        self.times(&top?, &bottom?, &whole(-1))
    }

    fn limit(&self, form: &Form) -> Result<Form> {
        let leading = self.of(form)?;
        match self.order(&leading, &Leading::constant(Form::integer(1)))? {
            Ordering::Less => Ok(Form::integer(0)),
            Ordering::Equal => Ok(leading.constant),
            Ordering::Greater => Err(Rejection::Fails("a sequence is not shown to converge".into())),
        }
    }
}

pub(super) fn limit(tower: &Tower, form: &Form, k: AtomId) -> Result<Form> {
    let [even, odd] = [1, -1].map(|sign| Growth { tower, k, sign }.limit(form));
    let even = even?;
    tower.require_equal(&even, &odd?, "the even and the odd terms have different limits").map(|()| even)
}

/// A product of linear factors a·(j + b), as a power times a quotient of factorials.
fn linear_product(tower: &Tower, fold: &Fold, [from, width]: [Form; 2], scope: &Scope) -> Result<Form> {
    let j = tower.natural()?;
    let body = tower.read(&fold.body, &scope.with(&fold.variable, &from + &j.into()))?;
    let slope = by_powers(&body, j, tower.work)?.get(&1).and_then(Form::as_constant).unwrap_or(BigRational::one());
    let first = (&body.scaled(&slope.recip()) - &j.into()).as_constant().filter(Signed::is_positive);
    match first.map(|first| Form::rational(&first)) {
        Some(first) if tower.is_natural(&(&width + 1), scope)? => {
            let rising = tower.over(&tower.factorial(&(&first + &width))?, &tower.factorial(&(&first - 1))?)?;
            tower.times(&rising, &tower.power(&Form::rational(&slope), &(&width + 1))?)
        }
        _ => out_of_scope("the factors of a product in a limit are not linear and of one sign"),
    }
}

/// A sum of a linear number of terms that are O(1/j), which is O(log k).
fn slow_sum(tower: &Tower, fold: &Fold, [from, width]: [Form; 2], scope: &Scope, k: AtomId) -> Result<Form> {
    let j = tower.natural()?;
    let body = tower.read(&fold.body, &scope.with(&fold.variable, &from + &j.into()))?;
    let is_slow = |symbol| tower.sort(symbol) == Some(Sort::Slow);
    if tower.depends(&body, |symbol| symbol == k || is_slow(symbol)) || width.atoms().any(|atom| atom != k) {
        return out_of_scope("the terms of a sum in a limit depend on its index, or its length on something else");
    }
    limit(tower, &tower.times(&body, &j.into())?, j)?;
    Ok(tower.free(Sort::Slow)?.into())
}

/// The limit of a term that is known to be defined from an index on.
pub(super) fn limit_of_defined(tower: &Tower, term: &Term, index: &Identifier, from: usize) -> Result<Form> {
    let k = tower.natural()?;
    let reader = |term: &Term, scope: &Scope| match term {
        Term::Fold(fold)
            if let FoldOperator::Sum | FoldOperator::Product = fold.operator
                && let range = tower.range(fold, scope)?
                && range[1].as_constant().is_none() =>
        {
            // Their terms are read at all indices, and are known to be defined at some only.
            tower.with_divisors(Divisors::Nonzero, || match fold.operator {
                FoldOperator::Sum => slow_sum(tower, fold, range, scope, k).map(Some),
                _ => linear_product(tower, fold, range, scope).map(Some),
            })
        }
        // Both branches might be read, of which only one is known to be defined.
        Term::If(..) if tower.allows_any_divisor() => {
            tower.with_divisors(Divisors::Nonzero, || tower.read(term, scope).map(Some))
        }
        _ => Ok(None),
    };
    let scope = Scope { reader: &reader, ..Scope::default() }.with(index, &Form::from(k) + &Form::integer(from));
    limit(tower, &tower.with_divisors(Divisors::Any, || tower.read(term, &scope))?, k)
}

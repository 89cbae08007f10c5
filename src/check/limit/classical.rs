//! The sums that are taken on trust. Each runs over k = 0, 1, 2, ...

use crate::certificate::limit::Classical;
use crate::derivation::{Form, Signs};
use crate::limits::ORDER;
use crate::reading::require_small;
use crate::rejection::{Result, malformed, require};
use crate::term::{Constant, Count, Fold, FoldOperator, Function, Identifier, Relation, Term};
use crate::tower::{Scope, Tower};

/// Under the conditions, the sum of the term is the value times Γ of each argument above, over Γ of each one below.
/// Those arguments must be positive.
pub struct Stated {
    pub term: Term,
    pub conditions: Vec<Term>,
    pub value: Term,
    pub above: Vec<Term>,
    pub below: Vec<Term>,
}

fn of(function: Function, x: Term) -> Term {
    Term::Apply(function, vec![x])
}

fn number(n: impl Into<Term>) -> Term {
    n.into()
}

fn log(x: Term) -> Term {
    of(Function::Log, x)
}

fn sqrt(x: Term) -> Term {
    of(Function::Sqrt, x)
}

fn zeta(s: usize) -> Term {
    of(Function::Zeta, s.into())
}

fn pi() -> Term {
    Term::Constant(Constant::Pi)
}

fn less(a: impl Into<Term>, b: impl Into<Term>) -> Term {
    a.into().compared(Relation::Less, b.into())
}

fn at_most(a: impl Into<Term>, b: impl Into<Term>) -> Term {
    a.into().compared(Relation::AtMost, b.into())
}

/// arcsin(√(x/4)), for x from 0 to 4.
fn arcsine(x: &Term) -> Term {
    if *x == 4.into() { pi() / 2 } else { of(Function::Arctan, sqrt(x.clone() / (number(4) - x.clone()))) }
}

/// arsinh(√(x/4)).
fn arsinh(x: &Term) -> Term {
    log((sqrt(x.clone()) + sqrt(x.clone() + 4)) / 2)
}

/// ψ(p/q) + γ for 0 < p ≤ q, by Gauss's digamma theorem.
fn digamma(p: usize, q: usize) -> Term {
    if p == q {
        return 0.into();
    }
    let angle = |n: usize| pi() * n / q;
    let logarithms = (1..q).map(|n| of(Function::Cos, angle(2 * n * p)) * log(of(Function::Sin, angle(n))));
    Term::Sum(logarithms.collect())
        - log((2 * q).into())
        - pi() * of(Function::Cos, angle(p)) / (number(2) * of(Function::Sin, angle(p)))
}

impl Classical {
    fn parameters(&self) -> Vec<&Term> {
        use Classical::*;
        match self {
            Exp(x) | Cos(x) | Sin(x) | Cosh(x) | Sinh(x) | Log(x) | Arctan(x) | Artanh(x) | Arcsin(x) => vec![x],
            ArcsinOverRoot(x) | ArcsinSquared(x) | ArsinhOverRoot(x) | ArsinhSquared(x) => vec![x],
            Binomial(a, x) => vec![a, x],
            Gauss(all) | AlternatingDougall(all) => all.iter().collect(),
            Dougall(all) => all.iter().collect(),
            _ => Vec::new(),
        }
    }

    pub fn stated(&self, index: &Identifier) -> Result<Stated> {
        use Classical::*;
        let parameters = self.parameters();
        parameters.iter().try_for_each(|parameter| require_small(parameter))?;
        let has = |name: &Identifier| parameters.iter().any(|parameter| parameter.free_symbols().contains(name));
        if has(index) {
            return malformed("a parameter of a series has its index");
        }
        let (k, j) = (|| Term::Symbol(index.clone()), Identifier::fresh("j", |name| name == index || has(name)));
        let over_j =
            |operator, body, to| Term::Fold(Box::new(Fold { operator, body, variable: j.clone(), from: 0.into(), to }));
        let rising = |a: Term| over_j(FoldOperator::Product, Term::Symbol(j.clone()) + a, k() - 1);
        let (power, negated) = (|x: &Term| x.clone().power(k()), |x: &Term| x.clone().negative().power(k()));
        let (factorial, sign) = (|x| of(Function::Factorial, x), || number(-1).power(k()));
        let (even, odd) = (|| number(2) * k(), || number(2) * k() + 1);
        let central = |n: Term| Term::Apply(Function::Binomial, vec![number(2) * n.clone(), n]);
        let squared = || (k() + 1).power(2.into()) * central(k() + 1);
        let order =
            |s: &Count, least| if ORDER.admit(s.0)? < least { malformed("an order is too small") } else { Ok(s.0) };
        let exp = |x: Term| of(Function::Exp, x);
        let positive = |x: &Term| less(0, x.clone());
        let (mut above, mut below) = (Vec::new(), Vec::new());

        let (term, conditions, value) = match self {
            Exp(x) => (power(x) / factorial(k()), vec![], exp(x.clone())),
            Cos(x) => (negated(x) / factorial(even()), vec![positive(x)], of(Function::Cos, sqrt(x.clone()))),
            Sin(x) => {
                (negated(x) / factorial(odd()), vec![positive(x)], of(Function::Sin, sqrt(x.clone())) / sqrt(x.clone()))
            }
            Cosh(x) => {
                (power(x) / factorial(even()), vec![positive(x)], (exp(sqrt(x.clone())) + exp(-sqrt(x.clone()))) / 2)
            }
            Sinh(x) => {
                let value = (exp(sqrt(x.clone())) - exp(-sqrt(x.clone()))) / (number(2) * sqrt(x.clone()));
                (power(x) / factorial(odd()), vec![positive(x)], value)
            }
            Log(x) => {
                let conditions = vec![at_most(-1, x.clone()), less(x.clone(), 1)];
                (power(x) / (k() + 1), conditions, -log(number(1) - x.clone()) / x.clone())
            }
            Arctan(x) => {
                let value = of(Function::Arctan, sqrt(x.clone())) / sqrt(x.clone());
                (negated(x) / odd(), vec![positive(x), at_most(x.clone(), 1)], value)
            }
            Artanh(x) => {
                let logarithm = log((number(1) + sqrt(x.clone())).power(2.into()) / (number(1) - x.clone()));
                (power(x) / odd(), vec![positive(x), less(x.clone(), 1)], logarithm / (number(2) * sqrt(x.clone())))
            }
            // At x = −1 the terms alternate and fall to 0 if a < 1.
            Binomial(a, x) => {
                let at_the_end = Term::And(vec![x.clone().equal_to(-1), less(a.clone(), 1)]);
                let conditions = vec![less(x.clone(), 1), Term::Or(vec![less(-1, x.clone()), at_the_end])];
                (rising(a.clone()) * power(x) / factorial(k()), conditions, (number(1) - x.clone()).power(-a.clone()))
            }
            Arcsin(x) => {
                let value = number(2) * arcsine(x) / sqrt(x.clone());
                let term = central(k()) * power(&(x.clone() / 16)) / odd();
                (term, vec![positive(x), at_most(x.clone(), 4)], value)
            }
            ArcsinOverRoot(x) => {
                let value = number(4) * arcsine(x) / sqrt(x.clone() * (number(4) - x.clone()));
                (power(x) / (odd() * central(k())), vec![positive(x), less(x.clone(), 4)], value)
            }
            ArcsinSquared(x) => {
                let value = number(2) * arcsine(x).power(2.into()) / x.clone();
                (power(x) / squared(), vec![positive(x), at_most(x.clone(), 4)], value)
            }
            ArsinhOverRoot(x) => {
                let value = number(4) * arsinh(x) / sqrt(x.clone() * (x.clone() + 4));
                (negated(x) / (odd() * central(k())), vec![positive(x), at_most(x.clone(), 4)], value)
            }
            ArsinhSquared(x) => {
                let value = number(2) * arsinh(x).power(2.into()) / x.clone();
                (negated(x) / squared(), vec![positive(x), at_most(x.clone(), 4)], value)
            }
            Digamma(p, q) => {
                let (p, q) = (order(p, 1)?, order(q, p.0)?);
                (number(1) / (k() + 1) - number(q) / (k() * q + p), vec![], digamma(p, q))
            }
            AlternatingDigamma(p, q) => {
                let (p, q) = (order(p, 1)?, order(q, p.0)?);
                (sign() * q / (k() * q + p), vec![], (digamma(p + q, 2 * q) - digamma(p, 2 * q)) / 2)
            }
            Zeta(s) => (number(1) / (k() + 1).power(order(s, 2)?.into()), vec![], zeta(s.0)),
            OddZeta(s) => {
                let term = number(1) / odd().power(order(s, 2)?.into());
                (term, vec![], (number(1) - number(1) / number(2).power(s.0.into())) * zeta(s.0))
            }
            AlternatingZeta(s) => {
                let term = sign() / (k() + 1).power(order(s, 2)?.into());
                (term, vec![], (number(1) - number(2) / number(2).power(s.0.into())) * zeta(s.0))
            }
            Catalan => (sign() / odd().power(2.into()), vec![], Term::Apply(Function::CatalanConstant, Vec::new())),
            AlternatingOddCubes => (sign() / odd().power(3.into()), vec![], pi().power(3.into()) / 32),
            Euler(m) => {
                let (m, harmonic) =
                    (order(m, 2)?, over_j(FoldOperator::Sum, number(1) / (Term::Symbol(j.clone()) + 1), k()));
                let products = Term::Sum((1..m - 1).map(|i| zeta(m - i) * zeta(i + 1)).collect());
                (harmonic / (k() + 1).power(m.into()), vec![], (number(m + 2) * zeta(m + 1) - products) / 2)
            }
            Gauss([a, b, c]) => {
                above = vec![c.clone(), c.clone() - a.clone() - b.clone()];
                below = vec![c.clone() - a.clone(), c.clone() - b.clone()];
                (rising(a.clone()) * rising(b.clone()) / (rising(c.clone()) * factorial(k())), vec![], 1.into())
            }
            Dougall(_) | AlternatingDougall(_) => {
                let (a, others) = (parameters[0], &parameters[1..]);
                let less_all = |some: &[&Term]| some.iter().fold(a.clone() + 1, |rest, &x| rest - x.clone());
                let first = (a.clone() + even()) * rising(a.clone()) / factorial(k());
                let term = others.iter().fold(first, |term, &x| term * rising(x.clone()) / rising(less_all(&[x])));
                above = others.iter().map(|&x| less_all(&[x])).collect();
                below = vec![a.clone(), less_all(&others[..2])];
                if let [b, c, d] = *others {
                    above.push(less_all(others));
                    below.extend([less_all(&[b, d]), less_all(&[c, d])]);
                    (term, vec![], 1.into())
                } else {
                    (sign() * term, vec![less(a.clone(), number(2) * less_all(others))], 1.into())
                }
            }
        };
        Ok(Stated { term, conditions, value, above, below })
    }
}

impl Stated {
    pub(super) fn sum(&self, tower: &Tower) -> Result<Form> {
        let scope = &Scope::default();
        let holds = tower.indicator(&Term::And(self.conditions.clone()), scope)?;
        require(holds == Form::integer(1), "a classical series is used outside its conditions")?;
        let gamma = |argument: &Term| {
            let x = tower.read(argument, scope)?;
            require(tower.signs(&x)? == Signs::POSITIVE, "a classical series is used outside its conditions")?;
            tower.factorial(&(&x - 1))
        };
        let gammas =
            tower.over(&tower.product(self.above.iter().map(gamma))?, &tower.product(self.below.iter().map(gamma))?)?;
        tower.times(&tower.read(&self.value, scope)?, &gammas)
    }
}

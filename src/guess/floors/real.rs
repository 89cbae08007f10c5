//! Rounded formulas with one real constant c: c·g(n), g(n)·cⁿ and n^c.
//!
//! Each is monotone in c, so each term confines c to an interval. For most families these have nothing in
//! common after a few terms. Otherwise the cheapest constant in all of them is taken, which is a fraction
//! only if that is shorter than every irrational there.

use super::{Best, Rounded, Rounding};
use crate::identify::{Constant, Search, Window, float, times};
use crate::{Bits, Effort, Form};
use algebra::exact::sorting::Arranged;
use algebra::exact::{Rational, Result};
use algebra::symbolic::Scalar;
use algebra::symbolic::notation::{function, symbol};
use algebra::symbolic::to_term::number;
use check::term::{self, Function, Term};
use itertools::{Itertools, iproduct};

/// A function of the index.
#[derive(Clone, Copy, PartialEq)]
enum Basis {
    /// n^(p/q).
    Power(i32, i32),
    /// n(n − 1)… with so many factors.
    Falling(i32),
    Binomial(i32),
    /// nᵏ·log n.
    Log(i32),
    LogToBase(i32),
    OverLog,
    Exponential(i32),
    Golden,
    Exp,
    /// eⁿ ± e⁻ⁿ.
    Hyperbolic(i32),
    Factorial,
    Sin,
    Cos,
    Tan,
}

const INDEX: Basis = Basis::Power(1, 1);

impl Basis {
    fn value(self, n: f64) -> f64 {
        let falling = |count: i32| (0..count).map(|k| n - f64::from(k)).product::<f64>();
        match self {
            Self::Power(p, 1) => n.powi(p),
            Self::Power(p, q) => n.powf(f64::from(p) / f64::from(q)),
            Self::Falling(count) => falling(count),
            Self::Binomial(count) => falling(count) / Self::Factorial.value(count.into()),
            Self::Log(k) => n.powi(k) * n.ln(),
            Self::LogToBase(base) => n.ln() / f64::from(base).ln(),
            Self::OverLog if n > 1.0 => n / n.ln(),
            Self::Exponential(base) => f64::from(base).powf(n),
            Self::Golden => (1.25_f64.sqrt() + 0.5).powf(n),
            Self::Exp => n.exp(),
            Self::Hyperbolic(sign) => n.exp() + f64::from(sign) * (-n).exp(),
            Self::Factorial if n >= 0.0 => falling(n as i32),
            Self::Sin => n.sin(),
            Self::Cos => n.cos(),
            Self::Tan => n.tan(),
            Self::OverLog | Self::Factorial => f64::NAN,
        }
    }

    fn term(self, shift: &Rational) -> Term {
        let n = symbol("n") + number(shift);
        match self {
            Self::Power(0, _) => 1.into(),
            Self::Power(p @ ..0, q) => Term::from(1) / Self::Power(-p, q).term(shift),
            Self::Power(1, 1) => n,
            Self::Power(1, 2) => function("sqrt", [n]),
            Self::Power(p, q) => n.power(Term::from(p) / q),
            Self::Falling(count) => {
                (0..count).fold(1.into(), |all: Term, k| all * INDEX.term(&(shift - Rational::from(k))))
            }
            Self::Binomial(count) => function("binomial", [n, count.into()]),
            Self::Log(k) => Self::Power(k, 1).term(shift) * function("log", [n]),
            Self::LogToBase(base) => function("log", [n]) / function("log", [base.into()]),
            Self::OverLog => n.clone() / function("log", [n]),
            Self::Exponential(base) => Term::from(base).power(n),
            Self::Golden => Term::Constant(term::Constant::Phi).power(n),
            Self::Exp => function("exp", [n]),
            Self::Hyperbolic(sign) => function("exp", [n.clone()]) + Term::from(sign) * function("exp", [-n]),
            Self::Factorial => function("factorial", [n]),
            Self::Sin => function("sin", [n]),
            Self::Cos => function("cos", [n]),
            Self::Tan => function("tan", [n]),
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Family {
    /// c·g(n).
    Multiple(Basis),
    /// g(n)·cⁿ.
    Power(Basis),
    /// n^c.
    Exponent,
}

/// The families with the bits that name them.
fn families(effort: Effort) -> Vec<(Family, i64)> {
    use Basis::*;
    let mut all =
        vec![(Family::Multiple(INDEX), 2), (Family::Power(Power(0, 1)), 3), (Family::Multiple(Power(1, 2)), 5)];
    if effort == Effort::Thorough {
        let polynomials = (2..=8).flat_map(|k| [Falling(k), Binomial(k), Power(k, 1)]);
        let others = [Log(0), Log(1), OverLog, Power(3, 2), Power(1, 3), Golden, Exp, Factorial, Sin, Cos, Tan];
        let others = others.into_iter().chain([2, 3, 10].map(Exponential)).chain([1, -1].map(Hyperbolic));
        let others = [2, 3, 10].map(LogToBase).into_iter().chain(others);
        all.extend(polynomials.chain(others).map(|basis| (Family::Multiple(basis), 7)));
        all.extend([1, -1, 2, -2].map(|k| (Family::Power(Power(k, 1)), 7)));
        all.push((Family::Exponent, 6));
    }
    all
}

/// cⁿ, with one exponent where c has one of its own.
fn raised(base: Term, n: Term) -> Term {
    match base {
        Term::Power(base, exponent) => base.power(times(*exponent, n)),
        Term::Apply(Function::Sqrt, mut radicand) => radicand.remove(0).power(n / 2),
        Term::Apply(Function::Exp, mut exponent) => function("exp", [times(exponent.remove(0), n)]),
        _ => base.power(n),
    }
}

/// A family at n + shift, plus an intercept, rounded.
struct Template<'a> {
    family: Family,
    rounding: Rounding,
    shift: &'a Step,
    intercept: &'a Step,
}

struct Step {
    exact: Rational,
    value: f64,
    cost: Bits,
}

impl Step {
    fn new(top: i64, bottom: i64) -> Self {
        let cost = if top == 0 { Bits::ZERO } else { Bits::small(top) + Bits::count(bottom as usize - 1) };
        Self { exact: Rational::from_signeds(top, bottom), value: top as f64 / bottom as f64, cost }
    }
}

/// The common part of some windows, if it is bounded and positive.
pub(super) fn common(windows: impl Iterator<Item = Option<Window>>) -> Option<Window> {
    let mut all = Window { low: 0.0, high: f64::INFINITY };
    for window in windows {
        let window = window.filter(|window| window.low <= all.high && window.high >= all.low)?;
        all = Window { low: all.low.max(window.low), high: all.high.min(window.high) };
    }
    (all.low > 0.0 && all.high.is_finite()).then_some(all)
}

impl Template<'_> {
    /// The constants that give one term.
    fn window(&self, index: f64, term: f64) -> Option<Window> {
        let (n, [low, high]) = (index + self.shift.value, self.rounding.cell(term).map(|y| y - self.intercept.value));
        let any_if = |value: f64| (low..=high).contains(&value).then_some(Window { low: 0.0, high: f64::INFINITY });
        let [a, b] = match self.family {
            Family::Multiple(basis) => match basis.value(n) {
                0.0 => return any_if(0.0),
                g if g.is_finite() => [low / g, high / g],
                _ => return None,
            },
            Family::Power(basis) if n == 0.0 => return any_if(basis.value(n)),
            Family::Power(basis) if n > 0.0 => [low, high].map(|y| (y.max(0.0) / basis.value(n)).powf(n.recip())),
            Family::Exponent if n == 0.0 || n == 1.0 => return any_if(n),
            Family::Exponent if n > 1.0 => [low, high].map(|y| y.max(1.0).ln() / n.ln()),
            _ => return None,
        };
        Some(Window::between(a, b))
    }

    fn form(&self, constant: &Constant, best: &Best) -> Rounded {
        let (c, shift) = (constant.term.clone(), &self.shift.exact);
        let (kind, main) = match self.family {
            Family::Multiple(INDEX) => ("Beatty sequence", times(INDEX.term(shift), c)),
            Family::Multiple(basis) => ("rounded formula", times(c, basis.term(shift))),
            Family::Power(basis) => ("rounded power", times(basis.term(shift), raised(c, INDEX.term(shift)))),
            Family::Exponent => ("rounded power", INDEX.term(shift).power(c)),
        };
        let grows = match self.family {
            Family::Multiple(basis) => ![Basis::Sin, Basis::Cos, Basis::Tan].contains(&basis),
            Family::Power(_) => constant.value.floor().is_ok_and(|whole| whole > 0) && constant.term != 1.into(),
            Family::Exponent => true,
        };
        let rule = self.rounding.of(main.clone() + number(&self.intercept.exact));
        Rounded { kind, offset: best.offset().clone(), rule, growth: grows.then_some(main) }
    }

    fn fit(&self, best: &mut Best, points: &[(f64, f64)], naming: Bits) -> Result<()> {
        let Some(window) = common(points.iter().map(|&(n, a)| self.window(n, a))) else { return Ok(()) };
        let choices = naming + self.rounding.cost() + self.shift.cost + self.intercept.cost;
        // Any window holds constants that are a little longer than it is narrow, and they predict badly.
        // Only the quadratic slopes of Beatty sequences are common enough to be allowed more.
        let plausible = window.precision() + Bits::whole(5) - self.shift.cost - self.intercept.cost;
        let slack = Bits::whole(if self.family == Family::Multiple(INDEX) { 5 } else { 0 });
        let most = (best.most - choices).min(plausible + slack);
        let accepts = |constant: &Constant| {
            if constant.cost >= plausible && !matches!(constant.value, Scalar::Quadratic(_)) {
                return Ok(false);
            }
            let form = self.form(constant, best);
            for (place, term) in best.terms.iter().enumerate() {
                if form.term(&best.task.sequence.index(place))?.as_ref() != Some(term) {
                    return Ok(false);
                }
            }
            Ok(true)
        };
        let mut search = Search::new(most, &accepts);
        search.look_up(window)?;
        if let Some(constant) = search.best {
            best.offer(self.form(&constant, best), 3, choices + constant.cost);
        }
        Ok(())
    }
}

pub(super) fn search(best: &mut Best) -> Result<()> {
    let Some(first) = best.first() else { return Ok(()) };
    // The last terms say most, so wrong families fail soonest on them.
    let points = best.terms.iter().enumerate().rev().map(|(i, a)| ((first + i as i64) as f64, float(a))).collect_vec();
    let is_balanced = points.iter().tuple_windows().map(|(a, b)| a.1 - b.1).minmax().into_option();
    let is_balanced = is_balanced.is_some_and(|(least, most)| most - least == 1.0);
    let (whole, zero) = ([0, 1, -1, 2].map(|shift| Step::new(shift, 1)), &Step::new(0, 1));
    for (family, naming) in families(best.task.effort) {
        let shifts = if best.task.effort == Effort::Thorough { &whole[..] } else { &whole[..2] };
        for (shift, rounding) in iproduct!(shifts, Rounding::ALL) {
            Template { family, rounding, shift, intercept: zero }.fit(best, &points, Bits::whole(naming))?;
        }
    }
    if is_balanced {
        let fractions = iproduct!(1..=4_i64, -7..=7_i64).filter(|&(q, p)| (2..=q).all(|d| p % d != 0 || q % d != 0));
        let steps = fractions.map(|(q, p)| Step::new(p, q)).arranged_by_key(|step| step.cost).collect_vec();
        let count = if best.task.effort == Effort::Thorough { steps.len() } else { 5 };
        let pairs = iproduct!(&steps[..count], &steps[..count]);
        for (shift, intercept) in pairs.filter(|(a, b)| (1..=14).contains(&(a.cost + b.cost).floor())) {
            let template = Template { family: Family::Multiple(INDEX), rounding: Rounding::Down, shift, intercept };
            template.fit(best, &points, Bits::whole(3))?;
        }
    }
    Ok(())
}

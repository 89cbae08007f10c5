//! Some thousand constants, sorted by logarithm and by fractional part. Each has the cost of naming it.

use super::times;
use crate::Bits;
use algebra::exact::sorting::Arranged;
use algebra::exact::traits::*;
use algebra::symbolic::notation::function;
use algebra::symbolic::to_term::number;
use check::term::{Constant, Term};
use itertools::{Itertools, iproduct};
use std::f64::consts::{E, PI};
use std::sync::LazyLock;

const CATALAN: f64 = 0.915_965_594_177_219;

/// Only constants that cost at most this are tried in sums.
const SUMMAND: Bits = Bits::whole(17);

/// The cost of a positive integer.
pub(super) fn size(n: i64) -> Bits {
    Bits::count(n as usize - 1)
}

fn signed(n: i64) -> Bits {
    if n == 0 { Bits::whole(1) } else { Bits::whole(if n > 0 { 1 } else { 3 }) + size(n.abs()) }
}

fn is_reduced(p: i64, q: i64) -> bool {
    p.unsigned_abs().gcd(q.unsigned_abs()) == 1
}

pub(super) fn root(radicand: Term, index: i64) -> Term {
    if index == 2 { function("sqrt", [radicand]) } else { radicand.power(Term::from(1) / index) }
}

fn power(base: Term, exponent: i64) -> Term {
    match exponent {
        ..0 => Term::from(1) / power(base, -exponent),
        0 => 1.into(),
        1 => base,
        _ => base.power(exponent.into()),
    }
}

/// By Euler and Maclaurin's formula.
fn zeta(s: i64) -> f64 {
    let (s, n) = (s as f64, 100.0_f64);
    let tail = n / (s - 1.0) + 0.5 + s / (12.0 * n) - s * (s + 1.0) * (s + 2.0) / (720.0 * n.powi(3));
    (1..100).rev().fold(tail * n.powf(-s), |sum, k| sum + f64::from(k).powf(-s))
}

#[derive(Clone, Copy)]
struct Elementary {
    name: &'static str,
    value: fn(f64) -> f64,
}

const SIN: Elementary = Elementary { name: "sin", value: f64::sin };
const COS: Elementary = Elementary { name: "cos", value: f64::cos };
const TAN: Elementary = Elementary { name: "tan", value: f64::tan };
const EXP: Elementary = Elementary { name: "exp", value: f64::exp };
const LOG: Elementary = Elementary { name: "log", value: f64::ln };
const ARCTAN: Elementary = Elementary { name: "arctan", value: f64::atan };

/// A constant but for a power of π.
#[derive(Clone, Copy)]
enum Core {
    /// √(m·π^a·e^b).
    Monomial {
        m: i64,
        a: i64,
        b: i64,
    },
    Root {
        radicand: i64,
        index: i64,
    },
    Golden {
        exponent: i64,
    },
    AtFraction(Elementary, i64, i64),
    AtPartOfPi(Elementary, i64, i64),
    Logarithm {
        of: i64,
        base: i64,
    },
    LogProduct(i64, i64),
    LogGolden,
    /// e^x ± e^−x at x = p/q.
    Hyperbolic {
        p: i64,
        q: i64,
        sign: i64,
    },
    Tanh(i64, i64),
    Zeta(i64),
    ZetaRatio(i64, i64),
    Catalan,
}

impl Core {
    fn value(self) -> f64 {
        let (real, golden) = (|n: i64| n as f64, 1.25_f64.sqrt() + 0.5);
        match self {
            Self::Monomial { m, a, b } => (real(m) * PI.powf(real(a)) * E.powf(real(b))).sqrt(),
            Self::Root { radicand, index } => real(radicand).powf(real(index).recip()),
            Self::Golden { exponent } => golden.powf(real(exponent)),
            Self::AtFraction(f, p, q) => (f.value)(real(p) / real(q)),
            Self::AtPartOfPi(f, p, q) => (f.value)(PI * real(p) / real(q)),
            Self::Logarithm { of, base } => real(of).ln() / real(base).ln(),
            Self::LogProduct(a, b) => real(a).ln() * real(b).ln(),
            Self::LogGolden => golden.ln(),
            Self::Hyperbolic { p, q, sign } => (real(p) / real(q)).exp() + real(sign) * (-real(p) / real(q)).exp(),
            Self::Tanh(p, q) => (real(p) / real(q)).tanh(),
            Self::Zeta(s) => zeta(s),
            Self::ZetaRatio(s, t) => zeta(s) / zeta(t),
            Self::Catalan => CATALAN,
        }
    }

    fn term(self) -> Term {
        let (pi, phi) = (Term::Constant(Constant::Pi), Term::Constant(Constant::Phi));
        let at = |name, n: i64| function(name, [n.into()]);
        let exp = |p: i64, q: i64| function("exp", [number(&algebra::exact::Rational::from_signeds(p, q))]);
        match self {
            Self::Monomial { m, a, b } => {
                let rest = |a, b| times(power(pi, a), if b == 0 { 1.into() } else { exp(b, 1) });
                match (a.even() && b.even(), m) {
                    (true, 1) => rest(a / 2, b / 2),
                    (true, _) => times(root(m.into(), 2), rest(a / 2, b / 2)),
                    (false, _) => root(times(m.into(), rest(a, b)), 2),
                }
            }
            Self::Root { radicand, index } => root(radicand.into(), index),
            Self::Golden { exponent } => power(phi, exponent),
            Self::AtFraction(f, p, q) => function(f.name, [Term::from(p) / q]),
            Self::AtPartOfPi(f, p, q) => function(f.name, [Term::from(p) * pi / q]),
            Self::Logarithm { of, base } => at("log", of) / at("log", base),
            Self::LogProduct(a, b) if a == b => power(at("log", a), 2),
            Self::LogProduct(a, b) => at("log", a) * at("log", b),
            Self::LogGolden => function("log", [phi]),
            Self::Hyperbolic { p, q, sign } => exp(p, q) + Term::from(sign) * exp(-p, q),
            Self::Tanh(p, q) => (exp(2 * p, q) - 1) / (exp(2 * p, q) + 1),
            Self::Zeta(s) => at("zeta", s),
            Self::ZetaRatio(s, t) => at("zeta", s) / at("zeta", t),
            Self::Catalan => function("catalan_constant", []),
        }
    }
}

/// The size of multiple·core·π^turns.
#[derive(Clone, Copy)]
pub(super) struct Entry {
    core: Core,
    turns: i64,
    multiple: i64,
    pub value: f64,
    pub cost: Bits,
}

impl Entry {
    pub fn is_radical(&self) -> bool {
        self.turns == 0 && matches!(self.core, Core::Root { .. })
    }

    pub fn term(&self) -> Term {
        let core = if self.value < 0.0 { -self.core.term() } else { self.core.term() };
        times(times(self.multiple.into(), power(Term::Constant(Constant::Pi), self.turns)), core)
    }
}

fn cores() -> Vec<(Core, Bits)> {
    let mut all = Vec::new();
    let mut add = |core, family: i64, numbers: Bits| all.push((core, Bits::whole(family) + numbers));
    let is_square_free = |m: &i64| (2..=14).all(|d| m % (d * d) != 0);
    let fractions = |most: i64| iproduct!(1..=most, 1..=most).filter(|&(p, q)| is_reduced(p, q));
    let half = |a: i64| if a.even() { signed(a / 2) } else { signed(a) + Bits::whole(2) };
    for (m, a, b) in iproduct!((1..=15).filter(is_square_free), -8..=12, -4..=4).filter(|&(_, a, b)| (a, b) != (0, 0)) {
        add(Core::Monomial { m, a, b }, 0, size(m) + half(a) + half(b));
    }
    for radicand in (2..=200).filter(is_square_free) {
        add(Core::Root { radicand, index: 2 }, 2, size(radicand - 1));
    }
    for (radicand, index) in iproduct!(2..=20, 3..=6) {
        add(Core::Root { radicand, index }, 5, size(radicand - 1) + size(index - 2));
    }
    for exponent in (-24..=24).filter(|exponent| *exponent != 0) {
        add(Core::Golden { exponent }, 2, signed(exponent));
    }
    for of in 2..=100 {
        add(Core::AtFraction(LOG, of, 1), 5, size(of - 1));
        for base in (2..=24).filter(|base| *base != of) {
            add(Core::Logarithm { of, base }, 6, size(of - 1) + size(base - 1));
        }
    }
    for (a, b) in (2..=10).tuple_combinations().chain((2..=10).map(|a| (a, a))) {
        add(Core::LogProduct(a, b), 8, size(a - 1) + size(b - 1));
    }
    for (p, q) in fractions(10) {
        [SIN, COS, TAN, EXP, LOG, ARCTAN]
            .into_iter()
            .for_each(|f| add(Core::AtFraction(f, p, q), 7, size(p) + size(q)));
        [1, -1].into_iter().for_each(|sign| add(Core::Hyperbolic { p, q, sign }, 9, size(p) + size(q)));
        add(Core::Tanh(p, q), 9, size(p) + size(q));
    }
    for q in (5..=48).chain([60, 64, 72, 90, 120, 180, 360]) {
        for (p, f) in iproduct!((1..=q / 2).filter(|&p| is_reduced(p, q)), [SIN, COS, TAN]) {
            // Of two names for one number, the sine is to win.
            let family = if f.name == COS.name { 7 } else { 6 };
            add(Core::AtPartOfPi(f, p, q), family, size(q - 4) + Bits::choice(q as usize / 2));
        }
    }
    (2..=40).for_each(|s| add(Core::Zeta(s), 6, size(s - 1)));
    for (s, t) in iproduct!(2..=8, 2..=8).filter(|(s, t)| s != t) {
        add(Core::ZetaRatio(s, t), 9, size(s - 1) + size(t - 1));
    }
    add(Core::LogGolden, 9, Bits::ZERO);
    add(Core::Catalan, 8, Bits::ZERO);
    all
}

fn entries() -> Vec<Entry> {
    let mut all = Vec::new();
    for (core, cost) in cores().into_iter().filter(|(core, _)| core.value() != 0.0) {
        let plain = Entry { core, turns: 0, multiple: 1, value: core.value(), cost };
        all.push(plain);
        if cost <= Bits::whole(12) && !matches!(core, Core::Monomial { .. }) {
            all.extend([1, -1, 2, -2, 3, -3].map(|turns| {
                let (value, cost) = (plain.value * PI.powf(turns as f64), cost + signed(turns) + Bits::whole(2));
                Entry { turns, value, cost, ..plain }
            }));
        }
    }
    all
}

pub(super) struct Table {
    keys: Vec<f64>,
    entries: Vec<Entry>,
}

impl Table {
    fn new(entries: impl Iterator<Item = Entry>, key: fn(f64) -> f64) -> Self {
        let keyed = entries.map(|entry| (key(entry.value.abs()), entry));
        let (keys, entries) = keyed.sorted_by(|a, b| a.0.total_cmp(&b.0)).unzip();
        Self { keys, entries }
    }

    pub fn between(&self, low: f64, high: f64) -> &[Entry] {
        let start = self.keys.partition_point(|key| *key < low);
        &self.entries[start..][..self.keys[start..].iter().take_while(|key| **key <= high).count()]
    }
}

pub(super) static PRODUCTS: LazyLock<Table> = LazyLock::new(|| Table::new(entries().into_iter(), f64::ln));

pub(super) static SUMS: LazyLock<Table> = LazyLock::new(|| {
    let multiples = iproduct!(PRODUCTS.entries.iter().filter(|entry| entry.cost <= SUMMAND), 1..=8);
    let multiples = multiples.map(|(entry, multiple)| Entry {
        multiple,
        value: entry.value * multiple as f64,
        cost: entry.cost + size(multiple),
        ..*entry
    });
    Table::new(multiples.filter(|entry| entry.value.abs() < 1000.0), f64::fract)
});

pub(super) struct Fraction {
    pub top: i64,
    pub bottom: i64,
    pub log: f64,
    pub cost: Bits,
}

/// Cheapest first.
pub(super) static FRACTIONS: LazyLock<Vec<Fraction>> = LazyLock::new(|| {
    let pairs = (1..=400).flat_map(|p| (1..=(400 / p).max(if p <= 24 { 24 } else { 1 })).map(move |q| (p, q)));
    let fraction = |(top, bottom)| Fraction {
        top,
        bottom,
        log: (top as f64 / bottom as f64).ln(),
        cost: size(top) + size(bottom) - Bits::whole(1),
    };
    pairs.filter(|&(p, q)| is_reduced(p, q)).map(fraction).arranged_by_key(|fraction| fraction.cost).collect()
});

#[cfg(test)]
mod tests {
    use super::*;
    use crate::identify::{ROUNDING, float};
    use algebra::symbolic::evaluate::evaluated;

    #[test]
    fn the_entries_have_the_values_of_their_formulas() {
        for entry in PRODUCTS.entries.iter().step_by(7).chain(SUMS.entries.iter().step_by(29)) {
            let exact = evaluated(&entry.term(), Vec::new()).unwrap().enclosure(128).unwrap().middle().unwrap();
            assert!((float(&exact) / entry.value.abs() - 1.0).abs() < 3.0 * ROUNDING, "{}", entry.term());
        }
    }
}

//! The conditions that are tried. Each costs the choice of its family and its choice within the family.

use super::condition::Condition::{self, *};
use crate::Bits;
use crate::vocabulary::{Binary, Formula, Unary, Unary::*, X};
use algebra::exact::sorting::Arrange;
use check::term::Relation::{Equal, Greater, Less};
use itertools::{Itertools, iproduct};
use std::sync::LazyLock;

/// Cheapest first.
pub fn conditions() -> &'static [(Bits, Condition)] {
    static ALL: LazyLock<Vec<(Bits, Condition)>> = LazyLock::new(|| {
        let mut all = Vec::new();
        for (bits, families) in [(2, vec![basic()]), (5, rarer())] {
            for family in families {
                let cost = Bits::whole(bits) + Bits::choice(family.len());
                all.extend(family.into_iter().map(|condition| (cost, condition)));
            }
        }
        all.arrange_by_key(|(cost, _)| *cost);
        all
    });
    &ALL
}

fn number(n: i64) -> Formula {
    n.into()
}

fn equal(left: Formula, right: impl Into<Formula>) -> Condition {
    Compare(left, Equal, right.into())
}

fn both_ways(conditions: impl IntoIterator<Item = Condition>) -> Vec<Condition> {
    conditions.into_iter().flat_map(|condition| [condition.clone(), condition.negated()]).collect()
}

fn basic() -> Vec<Condition> {
    let counts = [(BigOmega, 2), (Omega, 1), (Omega, 2), (BigOmega, 3)].map(|(f, count)| equal(f.of(X), count));
    let others = [Condition::Prime(X), FreeOfPowers(2), Square(X), equal(X % 2, 0), equal(Reversal(10).of(X), X)];
    both_ways(others.into_iter().chain(counts))
}

/// At most 24 families, so that 5 bits name one.
fn rarer() -> Vec<Vec<Condition>> {
    [vec![alternatives()], of_factors(), of_functions(), of_digits(), of_powers(), of_polynomials()].concat()
}

fn alternatives() -> Vec<Condition> {
    let primes = [X, X + 2, X - 2, number(2) * X + 1].map(Condition::Prime);
    let squares = [X, number(2) * X, number(3) * X, number(8) * X + 1, number(4) * X + 1].map(Square);
    let pairs = primes.into_iter().chain(squares).tuple_combinations();
    both_ways(pairs.map(|(a, b)| Either(Box::new([a, b]))))
}

fn of_factors() -> Vec<Vec<Condition>> {
    let counts = iproduct!([Omega, BigOmega, DivisorCount], 1..=8, [Equal, Less, Greater]);
    let counts = counts.map(|(f, k, relation)| Compare(f.of(X), relation, k.into()));
    let parities = [Omega, BigOmega, Valuation(2), Valuation(3), Partitions, Sigma(1), PrimeCount];
    let parities = parities.into_iter().map(|f| equal(f.of(X) % 2, 0)).chain((3..=5).map(FreeOfPowers));
    let sizes = iproduct!([LargestPrimeFactor, SmallestPrimeFactor], [3, 5, 7, 11, 13, 17, 19, 23], [Less, Greater]);
    let sizes = sizes.map(|(f, bound, relation)| Compare(f.of(X), relation, bound.into()));
    let neighbours = iproduct!([-1, 1], [5, 7, 11, 13]);
    let neighbours = neighbours.map(|(step, bound)| Compare(LargestPrimeFactor.of(X + step), Less, bound.into()));
    let abundance = iproduct!([Less, Greater], 2..=3).map(|(r, k)| Compare(Sigma(1).of(X), r, number(k) * X));
    let shapes = [
        Divides(Radical.of(X).power(2), X),
        Compare(LargestPrimeFactor.of(X).power(2), Greater, X),
        equal(Mobius.of(X), 1),
        equal(Mobius.of(X), -1),
    ];
    let classes = iproduct!([3, 4, 5, 6, 7, 8], 1..8, [true, false]).filter(|(modulus, residue, _)| residue < modulus);
    vec![
        counts.collect(),
        both_ways(parities.chain(shapes)).into_iter().chain(abundance).collect(),
        sizes.chain(neighbours).collect(),
        classes.map(|(modulus, residue, all)| Factors { modulus, residue, all }).collect(),
        both_ways((3..=12).map(|k| Divides(k.into(), X))),
    ]
}

fn of_functions() -> Vec<Vec<Condition>> {
    const COMMON: [Unary; 3] = [EulerPhi, Sigma(1), DivisorCount];
    let rare = [Omega, BigOmega, PrimeFactorSum, DigitSum(10), DigitProduct(10), DigitSum(2), Reversal(10)];
    let mut values = COMMON.into_iter().chain(rare).map(|f| f.of(X)).collect_vec();
    values.extend([X, X + 1, X - 1, Sigma(1).of(X) - X, Sigma(2).of(X), PrimeCount.of(X), Unary::Prime.of(X)]);
    values.extend(iproduct!(COMMON, COMMON).map(|(f, g)| f.of(g.of(X))));
    let relations = values.iter().tuple_combinations().flat_map(|(f, g)| {
        let divides = [(f, g), (g, f)].map(|(a, b)| Divides(a.clone(), b.clone()));
        divides.into_iter().chain([equal(f.clone(), g.clone()), equal(Binary::Gcd.of(f.clone(), g.clone()), 1)])
    });
    let sums = [SumOfFirstPrimes.of(X), SumOfFirstPrimes.of(PrimeCount.of(X)), Partitions.of(X)];
    let tests = iproduct!(values.iter().chain(&sums), [0, 1, -1, 2, -2])
        .flat_map(|(f, k)| [Condition::Prime(f.clone() + k), Square(f.clone() + k)]);
    let shifted = iproduct!(COMMON, COMMON, 1..=12).flat_map(|(f, g, k)| {
        let (here, there, other) = (f.of(X), f.of(X + k), g.of(X));
        let equalities = [equal(there.clone(), other.clone()), equal(there.clone(), other.clone() + k)];
        let divisions =
            [(there.clone(), other.clone()), (here.clone() + k, g.of(X + k)), (here.clone() + k, other.clone())];
        let more = [(there, other.clone() + k), (here, other + k)];
        equalities.into_iter().chain(divisions.into_iter().chain(more).map(|(a, b)| Divides(a, b)))
    });
    let sigmas = iproduct!(2..=24, [X, EulerPhi.of(X), DivisorCount.of(X)]).map(|(k, f)| Divides(f, Sigma(k).of(X)));
    let fibonacci = iproduct!([Fibonacci, Lucas], -1..=1).map(|(f, k)| Divides(X, f.of(X) + k));
    vec![relations.collect(), tests.collect(), shifted.collect(), sigmas.chain(fibonacci).collect()]
}

fn of_digits() -> Vec<Vec<Condition>> {
    let occurrences = iproduct!([10, 2, 3, 4], 0..10).filter(|(base, digit)| digit < base);
    let occurrences = occurrences.map(|(base, digit)| Occurrences { digit, base }.of(X));
    let counted = iproduct!(occurrences, 0..=4).map(|(count, k)| equal(count, k));
    let sums = iproduct!([2, 3, 10], 1..=12).map(|(base, sum)| equal(DigitSum(base).of(X), sum));
    let in_bases = (2..=16).flat_map(|base| {
        [equal(Reversal(base).of(X), X), equal(DigitSum(base).of(X) % 2, 0), Divides(DigitSum(base).of(X), X)]
    });
    let reversal = || Reversal(10).of(X);
    let images = [X.power(2), X.power(3), Binary::Binomial.of(X + 1, 2), X + reversal(), X * reversal()];
    let palindromes = images.into_iter().map(|f| equal(Reversal(10).of(f.clone()), f));
    let balance = [Equal, Less, Greater].map(|r| Compare(number(2) * DigitSum(2).of(X), r, Length(2).of(X)));
    vec![both_ways(counted), sums.chain(both_ways(palindromes.chain(balance))).collect(), both_ways(in_bases)]
}

fn of_powers() -> Vec<Vec<Condition>> {
    let roots = (2..100).chain(-12..-1).map(|base| Condition::Order { base, index: 1 });
    let orders = iproduct!([2, 3, 5, 10], 2..=10).map(|(base, index)| Condition::Order { base, index });
    let least = (2..=23).map(|root| equal(PrimitiveRoot.of(X), root));
    let residues = iproduct!(2..=12, 2..=8).map(|(base, degree)| PowerResidue { base, degree });
    let divisible = iproduct!(2..=30, [-1, 1, 2, -2]).map(|(base, residue)| Power { base, lag: 0, residue });
    let fermat = (2..=100).map(|base| Power { base, lag: 1, residue: 1 });
    vec![roots.collect(), orders.chain(least).chain(both_ways(residues)).collect(), divisible.chain(fermat).collect()]
}

fn of_polynomials() -> Vec<Vec<Condition>> {
    let linear = iproduct!(1..=12, -12..=12).filter(|(_, b)| *b != 0).map(|(a, b)| number(a) * X + b);
    let halves = iproduct!([2, 3, 4, 6], [-1, 1]).map(|(k, c)| Binary::FloorQuotient.of(X + c, k));
    let quadratic = iproduct!(1..=4, -1..=1, -10..=10).map(|(a, b, c)| number(a) * X.power(2) + number(b) * X + c);
    let higher = iproduct!([3, 4, 6, 8], [1, 2], [1, 2, -2]).map(|(k, a, c)| (number(a) * X).power(k) + c);
    let values = iproduct!(1..=3, -10..=45).map(|(a, c)| Square(number(a) * (X - c)));
    let pronic = (-5..=45).map(|c| Square(number(4) * X + (1 - 4 * c)));
    let diagonal = iproduct!([1, 2, 3, 5], 1..=32).filter(|(a, c)| a <= c).map(|(a, c)| Represented { scale: 1, a, c });
    let mixed = (1..=12).map(|c| Represented { scale: 4, a: 1, c: 4 * c - 1 });
    let twins = [Condition::Prime(X + 2), Condition::Prime(X - 2)].map(Condition::negated);
    vec![
        linear.chain(halves).map(Condition::Prime).chain(twins).collect(),
        quadratic.chain(higher).map(Condition::Prime).collect(),
        values.chain(pronic).collect(),
        both_ways(diagonal.chain(mixed)),
        both_ways((5..=130).map(SquareModulo)),
    ]
}

//! Which of the checker's classical series may lie in a class of terms, and their sums as formulas.

use super::classes::Class;
use crate::exact::{Rational, Result, undecided};
use crate::symbolic::Scalar;
use crate::symbolic::evaluate::{evaluated, evaluated_truth};
use crate::symbolic::special::Special;
use crate::symbolic::to_term::number;
use check::certificate::limit::Classical;
use check::limit::Stated;
use check::term::{Count, Identifier, Term};
use itertools::Itertools;

/// With these denominators, Gauss's digamma theorem needs only square roots. An alternating sum doubles the denominator.
const PLAIN_DENOMINATORS: [usize; 5] = [1, 2, 3, 4, 6];

pub fn stated(series: &Classical, k: &Identifier) -> Result<Stated> {
    series.stated(k).or_else(|rejection| undecided(rejection.to_string()))
}

/// Whether its conditions hold, with large numbers for any parameters.
fn applies(stated: &Stated) -> bool {
    let positive =
        stated.above.iter().chain(&stated.below).map(|x| x.clone().compared(check::term::Relation::Greater, 0.into()));
    let mut all = Term::And(stated.conditions.iter().cloned().chain(positive).collect());
    all.rewrite(&mut |part| {
        if let Term::Symbol(_) = part {
            *part = 1000.into();
        }
    });
    evaluated_truth(&all) == Ok(true)
}

pub fn sum(stated: &Stated) -> Result<Scalar> {
    let gamma = |x: &Term| Special::Gamma.evaluate(&[evaluated(x, Vec::new())?]);
    let gammas =
        Scalar::product(stated.above.iter().map(gamma))?.over(&Scalar::product(stated.below.iter().map(gamma))?)?;
    let value = evaluated(&stated.value, Vec::new())?;
    let has_logarithm = stated.value.contains(&|part| matches!(part, Term::Apply(check::term::Function::Log, _)));
    if has_logarithm { value.expanded()? } else { value }.times(&gammas)
}

/// For a rational term times (±1)ᵏ, whose poles are at −α up to shifts, with these orders.
fn of_rational(is_alternating: bool, poles: &[(Rational, usize)]) -> Vec<Classical> {
    let mut all = Vec::new();
    for (alpha, order) in poles {
        let [Ok(p), Ok(q)] = [alpha.numerator_ref(), alpha.denominator_ref()].map(usize::try_from) else { continue };
        if !PLAIN_DENOMINATORS.contains(&q.saturating_mul(1 + usize::from(is_alternating))) {
            continue;
        }
        all.push(if is_alternating { Classical::AlternatingDigamma } else { Classical::Digamma }(Count(p), Count(q)));
        all.extend((2..=*order).filter_map(|s| match (is_alternating, q, s) {
            (false, 1, _) => Some(Classical::Zeta(Count(s))),
            (false, 2, _) => Some(Classical::OddZeta(Count(s))),
            (true, 1, _) => Some(Classical::AlternatingZeta(Count(s))),
            (true, 2, 2) => Some(Classical::Catalan),
            (true, 2, 3) => Some(Classical::AlternatingOddCubes),
            _ => None,
        }));
    }
    all
}

/// For the classes at ±1 with several parameters.
fn of_gamma_quotients(class: &Class) -> Vec<Classical> {
    let (above, below, mut all) = (class.parameters(1), class.parameters(-1), Vec::new());
    let raised = |a: &Rational, by: u32| number(&(a + Rational::from(by)));
    for (place, first) in above.iter().enumerate().unique_by(|(_, a)| *a) {
        let others = above.iter().enumerate().filter(|(own, _)| *own != place).map(|(_, x)| number(x)).collect_vec();
        for by in 0..3 {
            match (&class.z, &others[..]) {
                (Scalar::Small(1), [b]) if place == 0 => {
                    all.extend(below.iter().map(|c| Classical::Gauss([number(first), b.clone(), raised(c, by)])));
                }
                (Scalar::Small(1), [b, c, d]) => {
                    all.push(Classical::Dougall([raised(first, by), b.clone(), c.clone(), d.clone()]))
                }
                (Scalar::Small(-1), [b, c]) => {
                    all.push(Classical::AlternatingDougall([raised(first, by), b.clone(), c.clone()]))
                }
                _ => {}
            }
        }
    }
    all
}

/// Some of them may be in another class.
pub(super) fn candidates(class: &Class, poles: &[(Rational, usize)], k: &Identifier) -> Result<Vec<Classical>> {
    use Classical::*;
    let times = |factor: i64| class.z.times(&Scalar::Small(factor)).and_then(|x| x.to_checkable_term());
    let (above, below, half) = (class.parameters(1), class.parameters(-1), Rational::from_unsigneds(1_u8, 2));
    let mut all = match (&above[..], &below[..]) {
        ([], []) if matches!(class.z, Scalar::Small(1 | -1)) => of_rational(class.z != Scalar::ONE, poles),
        ([], []) => vec![Log(times(1)?), Arctan(times(-1)?), Artanh(times(1)?)],
        ([], [_]) => vec![Exp(times(1)?)],
        ([], [_, _]) => vec![Cos(times(-4)?), Sin(times(-4)?), Cosh(times(4)?), Sinh(times(4)?)],
        ([_], [b]) if *b == half => {
            vec![
                ArcsinOverRoot(times(4)?),
                ArcsinSquared(times(4)?),
                ArsinhOverRoot(times(-4)?),
                ArsinhSquared(times(-4)?),
            ]
        }
        ([a], [_]) => vec![Binomial(number(a), times(1)?), Arcsin(times(4)?)],
        _ => of_gamma_quotients(class),
    };
    all.retain(|series| stated(series, k).is_ok_and(|stated| applies(&stated)));
    Ok(all)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::symbolic::evaluate::evaluated_as_formula;

    /// The checker takes these on trust, so each is held to the digits of its own series.
    #[test]
    fn each_classical_sum_agrees_with_its_series() -> Result<()> {
        use Classical::*;
        let (k, x) = (Identifier::fixed("k"), |top: i64, bottom: i64| number(&Rational::from_signeds(top, bottom)));
        let simple = [
            Exp,
            Cos,
            Sin,
            Cosh,
            Sinh,
            Log,
            Arctan,
            Artanh,
            Arcsin,
            ArcsinOverRoot,
            ArcsinSquared,
            ArsinhOverRoot,
            ArsinhSquared,
        ];
        let arguments = [x(-1, 1), x(-2, 7), x(3, 5), x(1, 1), x(3, 1), x(4, 1)];
        let mut all = itertools::iproduct!(simple, arguments.clone()).map(|(series, x)| series(x)).collect_vec();
        all.extend(itertools::iproduct!([x(1, 3), x(5, 2)], arguments).map(|(a, x)| Binomial(a, x)));
        for (q, p) in (1..=7).flat_map(|q| (1..=q).map(move |p| (Count(q), Count(p)))) {
            all.extend([AlternatingDigamma(p, q)].into_iter().chain((p != q).then_some(Digamma(p, q))));
        }
        all.extend(
            itertools::iproduct!([Zeta, OddZeta, AlternatingZeta, Euler], 2..=6).map(|(series, s)| series(Count(s))),
        );
        all.extend([Catalan, AlternatingOddCubes, Gauss([x(1, 3), x(-1, 2), x(7, 5)])]);
        all.extend([Dougall([x(5, 2), x(1, 3), x(1, 2), x(3, 4)]), AlternatingDougall([x(1, 2), x(1, 2), x(1, 3)])]);
        let stated: Vec<_> = all.iter().map(|series| stated(series, &k)).try_collect()?;
        assert!(stated.iter().filter(|stated| applies(stated)).count() >= 100);
        for stated in stated.iter().filter(|stated| applies(stated)) {
            let digits =
                super::super::enclosure(&evaluated_as_formula(&stated.term, Vec::new())?, &k, &Scalar::ZERO, 100)?;
            assert!(sum(stated)?.enclosure(140)?.agrees_with(&digits, 70), "{}", stated.term);
        }
        Ok(())
    }
}

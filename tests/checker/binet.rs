//! Judges a sum over roots by finding the roots in floating point, which the checker never does.

use crate::statement_oracle::{value_at, value_with_definitions};
use serde_json::{Value, json};
use std::collections::BTreeMap;

type Complex = (f64, f64);

fn times((a, b): Complex, (c, d): Complex) -> Complex {
    (a * c - b * d, a * d + b * c)
}

/// By the iteration of Durand and Kerner. The coefficients go from the constant one up.
fn roots(coefficients: &[f64]) -> Vec<Complex> {
    let (leading, lower) = coefficients.split_last().unwrap();
    let mut roots: Vec<_> =
        std::iter::successors(Some((0.4, 0.9)), |&z| Some(times(z, (0.4, 0.9)))).take(lower.len()).collect();
    for i in (0..lower.len()).cycle().take(3000) {
        let z = roots[i];
        let value = coefficients.iter().rev().fold((0.0, 0.0), |sum, c| (times(sum, z).0 + c, times(sum, z).1));
        let others = roots.iter().enumerate().filter(|(j, _)| *j != i);
        let (a, b) = others.fold((*leading, 0.0), |product, (_, other)| times(product, (z.0 - other.0, z.1 - other.1)));
        let step = times(value, (a / (a * a + b * b), -b / (a * a + b * b)));
        roots[i] = (z.0 - step.0, z.1 - step.1);
    }
    roots
}

fn part_at(part: &Value, n: i32) -> Option<f64> {
    let numbers = |terms: &Value| {
        terms.as_array()?.iter().map(|term| value_at(term, &BTreeMap::new())).collect::<Option<Vec<_>>>()
    };
    let (roots, mut sum) = (roots(&numbers(&part["polynomial"])?), 0.0);
    for (row, j) in part["weights"].as_array()?.iter().zip(0..) {
        for (weight, i) in numbers(row)?.into_iter().zip(0..) {
            let trace: f64 =
                roots.iter().map(|&root| (0..n + i).fold((1.0, 0.0), |power, _| times(power, root)).0).sum();
            sum += weight * f64::from(n).powi(j) * trace;
        }
    }
    Some(sum)
}

/// For a claim without parameters.
pub fn holds(claim: &Value) -> bool {
    let from: i32 = claim["from"].as_str().unwrap().parse().unwrap();
    let holds_at = |n: i32| {
        let term =
            json!({"product": [claim["multiplier"], {"call": [claim["sequence"], [{"integer": n.to_string()}]]}]});
        let sum = claim["parts"].as_array()?.iter().map(|part| part_at(part, n)).sum::<Option<f64>>()?;
        Some((value_with_definitions(claim, &term)? - sum).abs() < 1e-6 * (1.0 + sum.abs()))
    };
    (from..from + 10).all(|n| holds_at(n) == Some(true))
}

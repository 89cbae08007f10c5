//! Judges claims about Grundy values by computing them from the definition.

use serde_json::Value;

/// Far past the preperiods and periods of the games in these tests.
const HEAPS: usize = 600;

fn number(value: &Value) -> usize {
    value.as_str().unwrap().parse().unwrap()
}

fn numbers(list: &Value) -> Vec<usize> {
    list.as_array().unwrap().iter().map(number).collect()
}

fn mex(options: &[usize]) -> usize {
    let mut seen = vec![false; options.len() + 1];
    options.iter().filter(|&&value| value < options.len()).for_each(|&value| seen[value] = true);
    seen.iter().position(|seen| !seen).unwrap()
}

pub fn heap_values(game: &Value) -> Vec<usize> {
    let digits: Vec<_> = match game.get("octal").or(game.get("code")) {
        Some(digits) => numbers(digits).into_iter().enumerate().collect(),
        None => numbers(&game["subtraction"]).into_iter().map(|taken| (taken, 3)).collect(),
    };
    let mut values = Vec::new();
    for heap in 0..HEAPS {
        let mut options = Vec::new();
        for (rest, digit) in digits.iter().filter_map(|&(taken, digit)| Some((heap.checked_sub(taken)?, digit))) {
            if digit & 1 != 0 && rest == 0 || digit & 2 != 0 && rest > 0 {
                options.push(values[rest]);
            }
            if digit & 4 != 0 {
                options.extend((1..rest).map(|part| values[part] ^ values[rest - part]));
            }
            for part in (1..rest).filter(|_| digit & 8 != 0) {
                options.extend(
                    (1..(rest - part).min(part + 1))
                        .map(|other| values[part] ^ values[other] ^ values[rest - part - other]),
                );
            }
        }
        values.push(mex(&options));
    }
    values
}

pub fn wythoff_row(row: usize) -> Vec<usize> {
    let mut rows = vec![Vec::new(); row + 1];
    for (a, b) in (0..=row).flat_map(|a| (0..HEAPS).map(move |b| (a, b))) {
        let mut options = rows[a].clone();
        options.extend((0..a).map(|i| rows[i][b]).chain((1..=a.min(b)).map(|k| rows[a - k][b - k])));
        rows[a].push(mex(&options));
    }
    rows.remove(row)
}

/// Whether the values start as listed, and repeat as claimed and no sooner, rising by `slope` a heap.
pub fn fits(pattern: &Value, values: &[usize], slope: usize) -> bool {
    rises(pattern, values, slope * number(&pattern["period"]))
}

fn rises(pattern: &Value, values: &[usize], saltus: usize) -> bool {
    let (preperiod, period) = (number(&pattern["preperiod"]), number(&pattern["period"]));
    let repeats = |from: usize, step: usize| {
        (from..HEAPS - step).all(|n| period * values[n + step] == period * values[n] + saltus * step)
    };
    numbers(&pattern["values"]) == values[..preperiod + period]
        && repeats(preperiod, period)
        && (1..period).all(|step| !repeats(HEAPS / 2, step))
        && (preperiod == 0 || !repeats(preperiod - 1, period))
}

pub fn is_period(claim: &Value) -> bool {
    fits(&claim["pattern"], &heap_values(&claim["game"]), 0)
}

pub fn is_row(claim: &Value) -> bool {
    fits(&claim["pattern"], &wythoff_row(number(&claim["row"])), 1)
}

pub fn is_arithmetic_period(claim: &Value) -> bool {
    rises(&claim["pattern"], &heap_values(&claim["game"]), number(&claim["saltus"]))
}

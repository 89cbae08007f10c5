//! Judges statements by evaluating their JSON in floating point at every small point.
//!
//! That is enough for the good certificates and their neighbours, whose numbers are small and whose
//! unequal sides are far apart. Truth is 1 or 0, and `None` is undefined.

use serde_json::Value;
use std::collections::{BTreeMap, BTreeSet};

/// Every variable runs through `0..SIDE`.
const SIDE: u32 = 12;
/// An infinite range ends here.
const FAR: f64 = 200.0;
/// A series has so many terms.
const TERMS: usize = 40;

type Names<'a> = BTreeMap<&'a str, f64>;

pub fn holds(theorem: &Value) -> bool {
    points(theorem).iter().all(|point| fails_at(theorem, point) == Some(false))
}

pub fn is_counterexample(claim: &Value) -> bool {
    let theorem = &claim["theorem"];
    let point: Vec<f64> = list(&claim["point"]).iter().map(|value| text(value).parse().unwrap()).collect();
    let rank = |point: &[f64]| (point.iter().sum::<f64>(), point.to_vec());
    let mut earlier = points(theorem).into_iter().filter(|other| rank(other) < rank(&point));
    point.len() == variables(theorem).len()
        && point.iter().all(|&value| value >= 0.0)
        && fails_at(theorem, &point) == Some(true)
        && (claim["least"] == false || earlier.all(|other| fails_at(theorem, &other) == Some(false)))
}

/// The value of a term without calls, or 1 or 0 for a statement.
pub fn value_at<'a>(term: &'a Value, names: &Names<'a>) -> Option<f64> {
    Point { theorem: term, names: names.clone() }.value(term, names)
}

/// The value of a term without variables, which may call the definitions of a claim.
pub fn value_with_definitions(claim: &Value, term: &Value) -> Option<f64> {
    Point { theorem: claim, names: Names::new() }.value(term, &Names::new())
}

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap()
}

pub fn variables(value: &Value) -> BTreeSet<&str> {
    let without = |body, bound| variables(body).difference(&bound).copied().collect::<BTreeSet<_>>();
    match value {
        Value::Object(fields) if fields.contains_key("symbol") => [text(&value["symbol"])].into(),
        Value::Object(fields) if fields.contains_key("parameters") => {
            without(&value["body"], variables(&value["parameters"]))
        }
        Value::Object(fields) if fields.contains_key("operator") => {
            let limits = &variables(&value["from"]) | &variables(&value["to"]);
            &limits | &without(&value["body"], [text(&value["variable"])].into())
        }
        Value::Object(fields) if fields.contains_key("series") => {
            &variables(&value["index"]) | &without(&value["series"], [text(&value["variable"])].into())
        }
        Value::Object(fields) => fields.values().flat_map(variables).collect(),
        Value::Array(items) => items.iter().flat_map(variables).collect(),
        _ => BTreeSet::new(),
    }
}

fn points(theorem: &Value) -> Vec<Vec<f64>> {
    let count = variables(theorem).len() as u32;
    (0..SIDE.pow(count)).map(|code| (0..count).map(|i| f64::from(code / SIDE.pow(i) % SIDE)).collect()).collect()
}

fn fails_at(theorem: &Value, point: &[f64]) -> Option<bool> {
    let at = Point { theorem, names: variables(theorem).into_iter().zip(point.iter().copied()).collect() };
    for condition in list(&theorem["conditions"]) {
        if at.value(condition, &at.names)? == 0.0 {
            return Some(false);
        }
    }
    Some(at.value(&theorem["statement"], &at.names)? == 0.0)
}

struct Point<'a> {
    theorem: &'a Value,
    names: Names<'a>,
}

impl<'a> Point<'a> {
    fn value(&self, term: &'a Value, names: &Names<'a>) -> Option<f64> {
        let (form, inside) = term.as_object().unwrap().iter().next().unwrap();
        let part = |i: usize| self.value(&inside[i], names);
        let each = |terms| list(terms).iter().map(|term| self.value(term, names));
        let value = match form.as_str() {
            "integer" => text(inside).parse().unwrap(),
            "symbol" => names[text(inside)],
            "constant" if inside == "pi" => std::f64::consts::PI,
            "constant" if inside == "infinity" => FAR,
            "coefficient" => {
                let index = self.value(&inside["index"], names)? as usize;
                self.series(&inside["series"], text(&inside["variable"]), names)?[index]
            }
            "constant" => 0.5 + 1.25_f64.sqrt(),
            "negative" => -self.value(inside, names)?,
            "sum" | "product" | "and" | "or" => combine(form, each(inside))?,
            "quotient" => part(0)? / part(1)?,
            "mod" => part(0)?.rem_euclid(part(1).filter(|&modulus| modulus > 0.0)?),
            "power" => part(0)?.powf(part(1)?),
            "if" => part(if part(0)? == 0.0 { 2 } else { 1 })?,
            "implies" if part(0)? == 0.0 => 1.0,
            "implies" => part(1)?,
            "compare" => compare(part(0)?, text(&inside[1]), part(2)?).into(),
            "apply" => apply(text(&inside[0]), self.value(&inside[1][0], names)?)?,
            "call" => self.call(&inside[0], &each(&inside[1]).collect::<Option<Vec<_>>>()?)?,
            "fold" => {
                let limit = |end: &str| self.value(&inside[end], names).filter(|x| x.fract() == 0.0).map(|x| x as i32);
                let item = |index: i32| {
                    let mut names = names.clone();
                    names.insert(text(&inside["variable"]), index.into());
                    self.value(&inside["body"], &names)
                };
                combine(text(&inside["operator"]), (limit("from")?..=limit("to")?).map(item))?
            }
            _ => panic!("the oracle does not know {form}"),
        };
        value.is_finite().then_some(value)
    }

    /// The first coefficients of a power series in x.
    fn series(&self, term: &'a Value, x: &str, names: &Names<'a>) -> Option<[f64; TERMS]> {
        let monomial = |c: f64, power: usize| std::array::from_fn(|i| if i == power { c } else { 0.0 });
        let times = |a: [f64; TERMS], b: [f64; TERMS]| std::array::from_fn(|n| (0..=n).map(|i| a[i] * b[n - i]).sum());
        if !variables(term).contains(x) {
            return Some(monomial(self.value(term, names)?, 0));
        }
        let (form, inside) = term.as_object().unwrap().iter().next().unwrap();
        let of = |term| self.series(term, x, names);
        match form.as_str() {
            "symbol" => Some(monomial(1.0, 1)),
            "negative" => Some(of(inside)?.map(|c| -c)),
            "sum" => list(inside)
                .iter()
                .try_fold([0.0; TERMS], |sum, a| of(a).map(|a| std::array::from_fn(|i| sum[i] + a[i]))),
            "product" => list(inside).iter().try_fold(monomial(1.0, 0), |product, a| Some(times(product, of(a)?))),
            "power" if inside[0]["symbol"] == x => Some(monomial(1.0, self.value(&inside[1], names)? as usize)),
            "quotient" => {
                let (mut quotient, divisor) = (of(&inside[0])?, of(&inside[1])?);
                for n in 0..TERMS {
                    quotient[n] =
                        (quotient[n] - (1..=n).map(|i| divisor[i] * quotient[n - i]).sum::<f64>()) / divisor[0];
                }
                Some(quotient)
            }
            "fold" if inside["operator"] == "product" => (self.value(&inside["from"], names)? as u32..TERMS as u32)
                .try_fold(monomial(1.0, 0), |product, k| {
                    let names = names.clone().into_iter().chain([(text(&inside["variable"]), k.into())]).collect();
                    Some(times(product, self.series(&inside["body"], x, &names)?))
                }),
            _ => panic!("the oracle has no series for {form}"),
        }
    }

    fn call(&self, name: &Value, arguments: &[f64]) -> Option<f64> {
        let definition = list(&self.theorem["definitions"]).iter().find(|definition| definition["name"] == *name)?;
        list(&definition["cases"]).iter().find_map(|case| {
            let (parameters, mut bound) = (list(&case["parameters"]), Names::new());
            let matches = |(parameter, &argument): (&'a Value, &f64)| match parameter["symbol"].as_str() {
                Some(name) => *bound.entry(name).or_insert(argument) == argument,
                None => text(&parameter["integer"]).parse() == Ok(argument),
            };
            let applies = parameters.len() == arguments.len() && parameters.iter().zip(arguments).all(matches);
            applies.then(|| self.value(&case["body"], &self.names.clone().into_iter().chain(bound).collect()))
        })?
    }
}

fn combine(operator: &str, mut items: impl Iterator<Item = Option<f64>>) -> Option<f64> {
    match operator {
        "sum" => items.sum(),
        "product" => items.product(),
        "and" | "all" => items.find(|&item| item != Some(1.0)).unwrap_or(Some(1.0)),
        _ => items.find(|&item| item != Some(0.0)).unwrap_or(Some(0.0)),
    }
}

fn compare(left: f64, relation: &str, right: f64) -> bool {
    match ((left - right).abs() < 1e-10, relation) {
        (true, _) => ["==", "<=", ">="].contains(&relation),
        (false, "!=") => true,
        (false, _) => relation.starts_with(if left < right { '<' } else { '>' }),
    }
}

fn apply(function: &str, x: f64) -> Option<f64> {
    Some(match function {
        "abs" => x.abs(),
        "floor" => x.floor(),
        "factorial" if x < 0.0 || x.fract() != 0.0 => return None,
        "factorial" => (1..=x as u32).map(f64::from).product(),
        "sqrt" => x.sqrt(),
        "exp" => x.exp(),
        "log" => x.ln(),
        "sin" => x.sin(),
        "arctan" => x.atan(),
        _ => panic!("the oracle does not know {function}"),
    })
}

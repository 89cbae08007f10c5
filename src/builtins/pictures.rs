//! Pictures of sequences, curves, games and automata.

mod points;

use super::arguments::Positive;
use super::impartial::game::GameValue;
use super::impartial::heaps::knowledge;
use super::{Builtin, Call, FromValue, Written};
use crate::AsNative;
use crate::automatic::Automatic;
use algebra::exact::limits::PICTURE_POINTS;
use algebra::exact::{Integer, Natural, budget};
use check::certificate::Certificate;
use check::certificate::automatic::LosingSet;
use draw::chart::{Chart, Style};
use draw::map::{Map, Shown};
use draw::{Medium, dot};
use games::impartial::heaps::HeapConjecture;
use lang::Interpreter;
use lang::error::expected;
use lang::error::{Result, fail, fail_at};
use lang::primitive::Site;
use lang::syntax::Kind;
use lang::syntax::Name;
use lang::value::Value;
use prove::Verdict;
use std::path::Path;

pub const BUILTINS: &[Builtin] = &[
    Builtin::on_syntax(
        "plot(e, k = a..b, file = none, title = none, labels = none, log = false, joined = false, offset = none, samples = none)",
        "A picture, as text or in an SVG file. Without a range, e is a list of terms or of points [x, y], a game on two heaps, or a conjecture or verdict on one. With a range it is a term of a sequence, or a pair [x, y] that traces a curve. A bound that is no integer, or `samples`, makes the variable real. `log` is `true` or \"y\", \"x\" or \"xy\", and `labels` names the two axes. Undefined values and `none` leave gaps.",
        ["len(plot([cos(3*t), sin(2*t)], t = 0..2*pi)) > 0", "true"],
        plot,
    ),
    Builtin::new(
        "plot_losing(game, last?, file = none, title = none, labels = none)",
        "A map of the losing positions [a, b] with both heaps up to `last`, by default 20, as text or in an SVG file.",
        ["plot_losing(wythoff, 2)", "  b\n  │ · ● ·\n  │ · · ●\n0 ┤ ● · ·\n  └─┬──── a\n    0\n● losing   · winning"],
        |it, call| plot_game(it, call, Shown::Losing),
    ),
    Builtin::new(
        "plot_grundy(game, last?, file = none, title = none, labels = none)",
        "Likewise a map of the Grundy values.",
        [
            "plot_grundy(wythoff, 2)",
            "  b\n2 ┤ 2 0 1\n1 ┤ 1 2 0\n0 ┤ 0 1 2\n  └─┬─┬─┬ a\n    0 1 2\nGrundy values; 0 is losing",
        ],
        |it, call| plot_game(it, call, Shown::Grundy),
    ),
    Builtin::new(
        "plot_automaton(claim, file = none, title = none)",
        "The automaton of a set of `solutions`, of a file of Walnut, or of a conjecture or a verdict on the losing positions of a heap game, in the DOT language of Graphviz.",
        ["len(plot_automaton(guess_losing(wythoff))) > 0", "true"],
        plot_automaton,
    ),
];

const KEYWORDS: [&str; 7] = ["file", "title", "labels", "log", "joined", "offset", "samples"];
const DEFAULT_LAST: usize = 20;
/// Many numbers divide it, so the samples tend to hit corners, poles and extremes.
const DEFAULT_STEPS: usize = 720;
/// Longer source text does not name an axis.
const LONGEST_NAME: usize = 48;

fn refuse(call: &Call, names: &[&str], what: &str) -> Result<()> {
    let mut named = call.site.iter().flat_map(|site| &site.named);
    named
        .find(|(name, _)| names.contains(&&*name.text))
        .map_or(Ok(()), |(name, span)| fail_at(*span, format!("`{} =` does not apply to {what}", name.text)))
}

struct AxisNames([String; 2]);

impl FromValue for AxisNames {
    fn from_value(value: &Value) -> Result<Self> {
        let names = Vec::<String>::from_value(value).ok().and_then(|names| names.try_into().ok());
        names.map_or_else(|| expected("a list of two strings", value), |names| Ok(Self(names)))
    }
}

struct Logarithmic([bool; 2]);

impl FromValue for Logarithmic {
    fn from_value(value: &Value) -> Result<Self> {
        match value {
            Value::Boolean(truth) => Ok(Self([false, *truth])),
            Value::Text(axes) if matches!(axes.as_str(), "x" | "y" | "xy") => {
                Ok(Self(['x', 'y'].map(|c| axes.contains(c))))
            }
            _ => expected(r#"true, false, "x", "y" or "xy""#, value),
        }
    }
}

/// The file that a call names, if any.
pub(super) struct Destination(Option<String>);

impl Destination {
    /// A name that promises another format is refused before any work is done.
    pub fn of(call: &Call, extensions: &[&str]) -> Result<Self> {
        let this = Self(call.setting("file")?);
        match (this.extension(), &this.0) {
            (Some(extension), Some(name)) if !extensions.contains(&&*extension) => {
                fail(format!("cannot write {name}: the name must end in .{}", extensions.join(" or .")))
            }
            _ => Ok(this),
        }
    }

    fn extension(&self) -> Option<String> {
        Some(Path::new(self.0.as_ref()?).extension()?.to_string_lossy().to_lowercase())
    }

    pub fn medium(&self) -> Medium {
        if self.0.is_none() || self.extension().as_deref() == Some("txt") { Medium::Terminal } else { Medium::Svg }
    }

    pub fn deliver(&self, it: &mut Interpreter, call: &Call, picture: String) -> Result<Value> {
        let Some(name) = &self.0 else { return Ok(picture.into()) };
        it.effects += 1;
        it.write_picture(name, call.site.map(|site| site.span), &format!("{}\n", picture.trim_end()))?;
        Ok(format!("wrote {name}").into())
    }
}

fn plot(it: &mut Interpreter, written: &Written) -> Result<Value> {
    let (named, binders): (Vec<_>, Vec<_>) =
        written.named.iter().partition(|(name, _)| KEYWORDS.contains(&&*name.text));
    let is_stray = |range: &lang::syntax::Expr| binders.len() > 1 && !matches!(range.kind, Kind::Range(_));
    let stray = binders.iter().find(|(_, value)| is_stray(value) || matches!(value.kind, Kind::Literal(_)));
    if let Some((name, value)) = stray.or(binders.get(1)) {
        let keywords = KEYWORDS.join(", ");
        return fail_at(value.span, format!("`{} =` does not fit: `plot` takes one range, and {keywords}", name.text));
    }
    let (body, env) = (written.plain[0], written.env);
    let keywords = named.iter().map(|(_, value)| it.evaluate(value, env)).collect::<Result<_>>()?;
    let named = named.iter().map(|&(name, value)| (Name::clone(name), value.span)).collect();
    let site = Site { span: body.span, plain: vec![body.span], named, is_consumed: false };
    let mut call = Call { values: Vec::new(), keywords, site: Some(&site) };
    if binders.is_empty() {
        call.values.push(it.evaluate(body, env)?);
        let subject = &call.values[0];
        if subject.as_object::<Automatic>().is_some()
            || subject.as_native::<HeapConjecture>().is_some()
            || subject.as_native::<Verdict>().is_some()
        {
            return refuse(&call, &KEYWORDS[2..], "an automaton").and_then(|()| plot_automaton(it, &call));
        }
        if GameValue::of(it, subject).is_ok() {
            return refuse(&call, &KEYWORDS[3..], "a game").and_then(|()| plot_game(it, &call, Shown::Losing));
        }
    }
    let destination = Destination::of(&call, &["svg", "txt"])?;
    let (title, labels) = (call.setting("title")?.unwrap_or_default(), call.setting::<AxisNames>("labels")?);
    let is_logarithmic = call.setting::<Logarithmic>("log")?.map_or([false; 2], |axes| axes.0);
    let is_joined = call.setting("joined")?.unwrap_or(false);
    let (data, names) = if let Some(&(variable, range)) = binders.first() {
        refuse(&call, &["offset"], "a plot with a range")?;
        let steps = call.setting::<Positive>("samples")?.map(|count| PICTURE_POINTS.admit(count.0)).transpose()?;
        if steps == Some(1) {
            return fail("a curve needs at least 2 samples");
        }
        let data = points::over_range(it, body, (variable, range), env, steps.map(|count| count - 1))?;
        let name = |expr| Some(it.text_of(expr)).filter(|text| text.len() <= LONGEST_NAME).unwrap_or("").to_owned();
        let names = match &body.kind {
            Kind::List(pair) if let [x, y] = &pair[..] => [name(x), name(y)],
            _ if data.has_pairs => Default::default(),
            _ => [variable.text.to_string(), name(body)],
        };
        (data, names)
    } else {
        refuse(&call, &["samples"], "a list")?;
        let offset = call.setting::<Integer>("offset")?;
        (points::of_list(&call.values[0], offset).map_err(|error| error.at(body.span))?, Default::default())
    };
    let style = match (data.is_continuous, data.has_pairs) {
        (true, true) => Style::Shape,
        (true, false) => Style::Line,
        _ if is_joined => Style::JoinedDots,
        _ => Style::Dots,
    };
    let chart =
        Chart { title, names: labels.map_or(names, |names| names.0), samples: data.samples, style, is_logarithmic };
    destination.deliver(it, &call, chart.draw(destination.medium())?)
}

fn plot_game(it: &mut Interpreter, call: &Call, shown: Shown) -> Result<Value> {
    let (game, destination) = (GameValue::first(it, call)?, Destination::of(call, &["svg", "txt"])?);
    let (title, labels) = (call.setting("title")?.unwrap_or_default(), call.setting::<AxisNames>("labels")?);
    let side = call.optional::<Natural>(1)?.map_or(Ok(DEFAULT_LAST), |last| PICTURE_POINTS.admit(&last))? + 1;
    PICTURE_POINTS.admit(side * side)?;
    shown.require_room(side, destination.medium())?;
    let positions = (0..side).flat_map(|a| (0..side).map(move |b| [a, b]));
    let (names, values) = match &game.rules(2) {
        Some(rules) => {
            let [a, b] = &rules.variables[..] else {
                return fail(format!("a map needs a game on two heaps, and this has {}", rules.variables.len()));
            };
            let analysis = &knowledge(it, rules)?.analysis;
            let values = if shown == Shown::Losing {
                let table = analysis.outcomes_below(side)?;
                positions.map(|position| u32::from(!table.at(&position))).collect()
            } else {
                let table = analysis.grundy_below(side)?;
                positions.map(|position| table.at(&position)).collect()
            };
            ([a.to_string(), b.to_string()], values)
        }
        None => {
            let values = positions.map(|position| value_at(it, &game, position, shown));
            (["a".into(), "b".into()], values.collect::<Result<_>>()?)
        }
    };
    let map = Map { title, names: labels.map_or(names, |names| names.0), shown, side, values };
    destination.deliver(it, call, map.draw(destination.medium())?)
}

fn value_at(it: &mut Interpreter, game: &GameValue, position: [usize; 2], shown: Shown) -> Result<u32> {
    budget::poll()?;
    let position = Value::list(position)?;
    let value = match shown {
        Shown::Losing => game.losing(it, &position).map(|loses| u32::from(!loses).into()),
        Shown::Grundy => game.grundy(it, &position),
    };
    match value {
        Ok(value) => u32::try_from(&value).or_else(|_| fail("a Grundy value is too large for a map")),
        Err(ref error) if let (Some(algebra::exact::Error::Invalid(why)), None) = (error.engine(), error.0.span) => {
            fail(format!("a map needs a game on two heaps, but at {position}: {why}"))
        }
        Err(error) => Err(error),
    }
}

fn losing_set(value: &Value) -> Option<&LosingSet> {
    match value.as_native::<Verdict>().and_then(Verdict::certificate) {
        Some(Certificate::HeapGame(claim, _)) => Some(claim),
        _ => value.as_native::<HeapConjecture>().map(|conjecture| &conjecture.claim),
    }
}

fn plot_automaton(it: &mut Interpreter, call: &Call) -> Result<Value> {
    let shown = &call.values[0];
    let drawn = match (losing_set(shown), shown.as_object::<Automatic>()) {
        (Some(LosingSet { game, numeration, automaton, .. }), _) => {
            let subject = if shown.as_native::<Verdict>().is_some() { "losing" } else { "conjectured: losing" };
            dot::Drawn { automaton, numeration, variables: &game.variables, subject, outputs: &[] }
        }
        (None, Some(automatic)) => automatic.drawn(),
        (None, None) => {
            return expected(
                "an automatic set, or a conjecture or a proof on the losing positions of a heap game",
                shown,
            )
            .map_err(|error| call.blame(0, error));
        }
    };
    let picture = dot::automaton(&drawn, call.setting::<String>("title")?.as_deref());
    Destination::of(call, &["dot", "gv"])?.deliver(it, call, picture)
}

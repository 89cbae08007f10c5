//! An automaton in the DOT language of Graphviz.

use super::printable;
use check::certificate::automatic::{Automaton, Numeration};
use check::term::{Identifier, joined};
use std::collections::BTreeMap;

pub struct Drawn<'a> {
    pub automaton: &'a Automaton,
    pub numeration: &'a Numeration,
    pub variables: &'a [Identifier],
    /// What the caption calls the tuples, such as "losing".
    pub subject: &'a str,
    /// One for each state, or none if the automaton only accepts.
    pub outputs: &'a [i64],
}

/// Inside quotes Graphviz still reads backslashes and HTML entities.
fn escaped(text: &str) -> String {
    printable(text).replace('\\', r"\\").replace('"', "\\\"").replace('&', "&amp;")
}

/// Transitions between the same two states share an arrow, and a missing one rejects.
pub fn automaton(drawn: &Drawn, title: Option<&str>) -> String {
    let Drawn { automaton, numeration, variables, subject, outputs } = drawn;
    let tuple = |entries: String| if variables.len() == 1 { entries } else { format!("[{entries}]") };
    let caption = format!(
        "{subject} {} in {numeration} numeration, most significant digit first",
        tuple(joined(*variables, ", "))
    );
    let mut lines = vec![
        "rankdir=LR".to_owned(),
        format!(r#"graph [label="{}", labelloc=t, fontname=Helvetica, pad=0.2]"#, escaped(title.unwrap_or(&caption))),
        "node [shape=circle, fontname=Helvetica]".into(),
        "edge [fontname=Helvetica, fontsize=11, arrowsize=0.7]".into(),
        r#"start [shape=none, label="", width=0]"#.into(),
        "start -> 0".into(),
    ];
    for (from, state) in automaton.states.iter().enumerate() {
        if let Some(output) = outputs.get(from) {
            lines.push(format!(r#"{from} [label="{from}/{output}"]"#));
        } else if state.accepts {
            lines.push(format!("{from} [shape=doublecircle]"));
        }
        let mut arrows = BTreeMap::<usize, Vec<String>>::new();
        for transition in &state.transitions {
            arrows.entry(transition.to.0).or_default().push(tuple(joined(&transition.digits, ",")));
        }
        for (to, letters) in arrows {
            let label = joined(letters.chunks(3).map(|row| row.join(", ")), r",\n");
            lines.push(format!(r#"{from} -> {to} [label="{label}"]"#));
        }
    }
    format!("digraph losing {{\n  {};\n}}", lines.join(";\n  "))
}

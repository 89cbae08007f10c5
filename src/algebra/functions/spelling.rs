//! What other systems call the functions of the language: the table's, and those that terms have themselves.

/// A row has a name, a number of arguments and a template for each notation.
const SPELLINGS: &str = include_str!("spellings.tsv");

/// In the order of the columns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notation {
    Pari,
    Maple,
    Mathematica,
    SymPy,
    Latex,
    Oeis,
}

pub struct Spelling {
    pub name: &'static str,
    pub arity: usize,
    templates: [&'static str; 6],
    /// The OEIS's sequence of the values of a function of one argument, with the same indices.
    pub a_number: Option<&'static str>,
}

impl Spelling {
    /// `#1` is the first argument, and `$1` the same in brackets if it needs them. An empty template keeps the call as
    /// it is. There is none if the system lacks the function.
    pub fn template(&self, notation: Notation) -> Option<&'static str> {
        match self.templates[notation as usize] {
            "-" => None,
            "=" => Some(""),
            template => Some(template),
        }
    }
}

pub fn all() -> &'static [Spelling] {
    static ALL: std::sync::LazyLock<Vec<Spelling>> = std::sync::LazyLock::new(|| {
        let row = |line: &'static str| {
            let fields: Vec<_> = line.split('\t').collect();
            let (arity, templates) = (fields.get(1)?.parse().ok()?, fields.get(2..8)?.try_into().ok()?);
            Some(Spelling { name: fields[0], arity, templates, a_number: fields.get(8).copied() })
        };
        let lines = SPELLINGS.lines().filter(|line| !line.starts_with('#'));
        lines.map(|line| row(line).expect("a row has all its fields")).collect()
    });
    &ALL
}

pub fn find(name: &str, arity: usize) -> Option<&'static Spelling> {
    all().iter().find(|spelling| spelling.name == name && spelling.arity == arity)
}

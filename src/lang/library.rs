//! The functions that every session starts with: the builtins and the prelude of classic names.

use super::Interpreter;
use super::case::Scope;
use super::error::Result;
use super::function::{Body, Env};
use super::parser::parse;
use super::primitive::Primitive;
use super::source::{PRELUDE, Source};
use super::syntax::{Argument, Expr, Statement};
use algebra::exact::sorting::Arrange;
use check::term::Theorem;
use prove::Verdict;
use std::path::PathBuf;

/// All that a session starts with, and all that the language asks of the subjects.
pub trait Library {
    fn primitives(&self) -> Vec<&'static dyn Primitive>;

    /// Definitions in the language itself. They see none of the user's names.
    fn scripts(&self) -> Vec<&'static str>;

    /// The verdict on a claim as it is written, under conditions and with any hints.
    fn verdict(&self, it: &mut Interpreter, claim: &Expr, conditions: &[Argument], env: &Env) -> Result<Verdict>;

    /// The verdict on a statement that is quoted already.
    fn settle(&self, it: &mut Interpreter, theorem: &Theorem) -> Result<Verdict>;
}

impl Interpreter {
    pub(crate) fn load_library(&mut self) {
        for primitive in self.library.primitives() {
            let (name, function) = (self.names.intern(primitive.name()), self.function(0, Body::Builtin(primitive)));
            self.make_slots();
            self.globals.slots[name.id].library = Some(function);
        }
        self.sources.push(Source { name: "prelude".into(), text: String::new(), folder: PathBuf::new() });
        let lines = self.library.scripts().into_iter().flat_map(str::lines);
        let heads = lines.filter(|line| line.starts_with(char::is_alphabetic));
        self.unread_prelude = heads.filter_map(|line| Some(line.split_once('(')?.0)).collect();
    }

    /// Parsing the prelude would be most of the time that a short command takes, so it waits until
    /// some source text has one of its names.
    pub(crate) fn load_prelude_if_named(&mut self) {
        if !self.unread_prelude.iter().any(|name| self.names.find(name).is_some()) {
            return;
        }
        self.unread_prelude.clear();
        let text = self.library.scripts().join("\n");
        let statements = parse(&text, PRELUDE, &mut self.names).expect("the prelude parses");
        self.sources[PRELUDE as usize].text = text;
        self.make_slots();
        for statement in statements {
            let Statement::Define(definition) = statement else { unreachable!("the prelude only defines") };
            let (name, scope) = (definition.name.id, Scope::Global(Env::default()));
            let function = self.with_case(self.globals.library(name).cloned(), &definition, scope);
            self.globals.slots[name].library = Some(function.expect("the prelude's parameters are constants"));
        }
    }

    /// The names that are bound or in the library, in order.
    pub fn known_names(&self) -> Vec<String> {
        let is_known = |id: usize| self.globals.get(id).or(self.globals.library(id)).is_some();
        let mut names: Vec<_> =
            self.names.iter().filter(|name| is_known(name.id)).map(|name| name.text.to_string()).collect();
        names.extend(self.unread_prelude.iter().map(ToString::to_string));
        names.arrange();
        names.dedup();
        names
    }

    pub(crate) fn similar_name(&self, wrong: &str) -> Option<String> {
        nearest(wrong, self.known_names())
    }
}

/// The candidate that is most likely meant, if any is close.
pub fn nearest(wrong: &str, candidates: impl IntoIterator<Item = String>) -> Option<String> {
    /// Each of our names, with what Maple, PARI and others call it where a spelling check would not find it.
    const ALIASES: [(&str, &str); 42] = [
        ("is_identical", "is_zero iszero evalb"),
        ("residue", "Mod modp lift"),
        ("log", "ln"),
        ("arctan", "atan"),
        ("sum", "add vecsum"),
        ("product", "mul prod vecprod"),
        ("len", "nops length"),
        ("decimal", "evalf"),
        ("ceil", "ceiling"),
        ("binomial", "choose C"),
        ("seq", "vector"),
        ("map", "apply"),
        ("filter", "select"),
        ("subsets", "powerset"),
        ("min", "vecmin"),
        ("max", "vecmax"),
        ("numerator", "numer"),
        ("denominator", "denom"),
        ("coefficient", "coeff polcoef polcoeff"),
        ("coefficients", "series taylor Vec"),
        ("diff", "deriv"),
        ("integral", "int integrate"),
        ("find_root", "fsolve"),
        ("closed_form", "rsolve"),
        ("continued_fraction", "contfrac"),
        ("integer_relation", "lindep"),
        ("prime", "ithprime"),
        ("prime_count", "primepi"),
        ("divisor_count", "numdiv tau"),
        ("partitions", "numbpart"),
        ("rising_factorial", "pochhammer Pochhammer rf"),
        ("harmonic", "HarmonicNumber"),
        ("chebyshev_t", "polchebyshev"),
        ("cyclotomic", "polcyclo"),
        ("bit_xor", "bitxor xor Xor"),
        ("bit_and", "bitand And"),
        ("bit_or", "bitor Or"),
        ("permutations", "permute forperm"),
        ("integer_partitions", "partition forpart"),
        ("split_string", "strsplit StringSplit"),
        ("join", "strjoin"),
        ("table", "Map dict"),
    ];
    let lower = wrong.chars().take(100).collect::<String>().to_lowercase();
    if let Some((ours, _)) = ALIASES.iter().find(|(_, theirs)| theirs.split(' ').any(|name| name == wrong)) {
        return Some(ours.to_string());
    }
    let scored = candidates
        .into_iter()
        .filter(|name| name != wrong)
        .map(|name| (strsim::osa_distance(&lower, &name.to_lowercase()), name));
    scored.min().filter(|(distance, _)| *distance <= wrong.len() / 3).map(|(_, name)| name)
}

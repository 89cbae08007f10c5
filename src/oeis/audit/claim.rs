//! What a formula line says: one equation or generating function, with its range, initial values and
//! abbreviations. A line with any other clause is not understood.

use super::expression::{Abbreviation, Conventions, Parser, sequence_name};
use super::known;
use super::layout::Layout;
use super::series::{Series, without_parity};
use super::token::{Reading, after, index, is_number, is_word, split, tokens};
use crate::entry::Entry;
use crate::terms::is_a_number;
use algebra::symbolic::notation::{call, connected, symbol};
use check::term::{Relation, Term};
use guess::Weighting;

/// Openings that change nothing in the statement. Longer ones come first.
const LABELS: [&str; 21] = [
    "conjectured to be",
    "conjecture",
    "conjectures",
    "conjectured",
    "conjectural",
    "conjecturally",
    "empirical",
    "empirically",
    "apparently",
    "it appears that",
    "it seems that",
    "D-finite with recurrence",
    "D-finite",
    "linear recurrence",
    "recurrence relation",
    "recurrence",
    "formula",
    "theorem",
    "also",
    "alternatively",
    "equivalently",
];

const SEPARATORS: [&str; 10] = [",", ";", ":", ".", "for", "with", "where", "and", "if", "when"];

#[derive(Clone)]
pub struct Claim {
    /// Two or more terms in n that are all equal.
    pub sides: Vec<Term>,
    /// The least n, if the line states it.
    pub from: Option<i64>,
    /// The greatest n, if it gives only the first terms of a series.
    pub last: Option<i64>,
    /// The residue modulo 2 to which it restricts n.
    pub parity: Option<i64>,
    /// If there is one, the sides are only congruent.
    pub modulus: Option<i64>,
    pub initial: Vec<(i64, Term)>,
    /// A name whose meaning was taken for granted.
    pub presumed: Option<String>,
    /// The series that the sides come from, and how its coefficients may be weighted, the usual way first.
    pub series: Option<(Series, &'static [Weighting])>,
    /// What an expansion that is shown beside the formula says of the first terms.
    expansion: Option<Term>,
}

impl Claim {
    pub fn statement(&self) -> Term {
        let reduced = |side: &Term| self.modulus.into_iter().fold(side.clone(), |side, m| side.modulo(m.into()));
        let equations = self.sides[1..].iter().map(|side| reduced(&self.sides[0]).equal_to(reduced(side)));
        let all = connected(Term::And, equations.collect());
        let Some(parity) = self.parity else { return all };
        Term::Implies(Box::new(symbol("n").modulo(2.into()).equal_to(parity)), Box::new(all))
    }

    /// The statement together with any expansion that is shown.
    pub fn as_printed(&self) -> Term {
        connected(Term::And, [self.statement()].into_iter().chain(self.expansion.clone()).collect())
    }

    /// The claim that the terms lie so in its series.
    pub fn laid_out(mut self, layout: &Layout) -> Self {
        let Some((series, _)) = &self.series else { return self };
        let (own, term) = (call(&sequence_name(), symbol("n")), |side| layout.term(side, &series.variable));
        self.sides = [own.clone()].into_iter().chain(series.formulas.iter().map(term)).collect();
        self.last = layout.last_index(None);
        if let Some(shown) = &series.truncation
            && let Some(last) = layout.last_index(Some(shown.degree))
        {
            if series.formulas.is_empty() {
                self.sides.push(term(&shown.polynomial));
                self.last = Some(last);
            } else {
                let is_shown = symbol("n").compared(Relation::AtMost, last.into());
                let agrees = own.equal_to(term(&shown.polynomial));
                self.expansion = Some(Term::Implies(Box::new(is_shown), Box::new(agrees)));
            }
        }
        self
    }

    /// The arguments of the entry's sequence.
    pub fn indices(&self) -> impl Iterator<Item = &Term> {
        self.sides.iter().flat_map(Term::subterms).filter_map(super::expression::sequence_index)
    }

    /// A recurrence without a range claims no particular start.
    pub fn may_start_late(&self) -> bool {
        self.from.is_none() && self.initial.is_empty() && self.indices().nth(1).is_some()
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Equation,
    Ordinary,
    Exponential,
}

fn without_labels<'a, 'b>(mut all: &'a [&'b str]) -> &'a [&'b str] {
    while let Some(rest) = LABELS.iter().find_map(|label| after(all, label)) {
        all = match rest {
            [number, ":", rest @ ..] if is_number(number) => rest,
            [":" | ",", rest @ ..] => rest,
            _ => rest,
        };
    }
    all
}

/// A name such as "Pell numbers: a(n) = ..." without its title.
fn without_title<'a, 'b>(all: &'a [&'b str]) -> &'a [&'b str] {
    let words = all.iter().take_while(|token| is_word(token) || **token == "-").count();
    match all.split_at(words) {
        ([.., "numbers" | "sequence"], [":", rest @ ..]) => rest,
        _ => all,
    }
}

fn kind_of<'a, 'b>(all: &'a [&'b str], is_name: bool) -> (Kind, &'a [&'b str]) {
    let expansion = after(all, "expansion of").filter(|_| is_name);
    let (kind, rest) = match expansion.unwrap_or(all) {
        ["g.f.", rest @ ..] => (Kind::Ordinary, rest),
        ["e.g.f.", rest @ ..] => (Kind::Exponential, rest),
        rest if expansion.is_some() => (Kind::Ordinary, rest),
        rest => return (Kind::Equation, rest),
    };
    let rest = if let [":" | "=", rest @ ..] = rest { rest } else { rest };
    (kind, if let ["A" | "G" | "E", "(", "x" | "z" | "t", ")", "=", rest @ ..] = rest { rest } else { rest })
}

fn range(clause: &[&str]) -> Option<i64> {
    match after(clause, "all").unwrap_or(clause) {
        ["n", ">=", bound @ ..] => index(bound),
        ["n", ">", bound @ ..] => index(bound).map(|bound| bound + 1),
        _ => None,
    }
}

/// `n even`, `even n > 2` or `odd n`: the parity, and what is left to be read as a range.
fn parity<'a, 'b>(clause: &'a [&'b str]) -> Option<(i64, Option<&'a [&'b str]>)> {
    let (word, rest) = match after(clause, "all").unwrap_or(clause) {
        ["n", word] | ["n", "is", word] | [word, "n"] => (word, None),
        [word, rest @ ..] => (word, Some(rest)),
        [] => return None,
    };
    (0..).zip(["even", "odd"]).find(|(_, known)| known == word).map(|(parity, _)| (parity, rest))
}

/// A congruence `x == y (mod 4)` without its modulus.
fn congruence<'a, 'b>(main: &'a [&'b str]) -> Option<(&'a [&'b str], i64)> {
    let [sides @ .., "(", "mod", modulus, ")"] = main else { return None };
    index(&[modulus]).filter(|&modulus| modulus > 0 && !sides.contains(&"=")).map(|modulus| (sides, modulus))
}

/// `a(0) = a(1) = 1`.
fn initial_values(clause: &[&str], id: &str) -> Option<Vec<(i64, Term)>> {
    let sides = split(clause, &["="]);
    let ((_, value), places) = sides.split_last().filter(|(_, places)| !places.is_empty())?;
    let value = match value {
        [digits] | ["-", digits] if is_number(digits) => {
            Parser::new(id, "n", Vec::new(), Conventions::OfTheLanguage).read(value).ok()?
        }
        _ => return None,
    };
    let place = |side: &[&str]| match side {
        [name, "(", place @ .., ")"] if *name == "a" || known::number(name) == id => index(place),
        _ => None,
    };
    places.iter().map(|(_, side)| Some((place(side)?, value.clone()))).collect()
}

/// The sequence in "the g.f. of the Catalan numbers A000108".
fn cited_series<'a>(words: &[&'a str]) -> Option<&'a str> {
    let rest = after(words, "the").unwrap_or(words);
    let rest = after(rest, "g.f. of").or(after(rest, "generating function of"))?;
    match after(rest, "the").unwrap_or(rest) {
        [id] if is_a_number(id) => Some(id),
        [name, "numbers"] => Some(name),
        [name, "numbers", id] | [name, "numbers", "(", id, ")"] if known::number(name) == *id => Some(id),
        _ => None,
    }
}

/// `c(x) = ...`, `m = ...` or `c(x) is the g.f. of A000108`.
fn abbreviation<'a>(clause: &[&'a str]) -> Option<Abbreviation<'a>> {
    let (name, parameter, rest) = match clause {
        [name, "(", parameter, ")", rest @ ..] if is_word(parameter) => (*name, Some(*parameter), rest),
        [name, rest @ ..] => (*name, None, rest),
        [] => return None,
    };
    let known = |cited: &[&'a str]| Some((parameter.map(|_| "x"), tokens(known::series(cited_series(cited)?)?)));
    let (parameter, body) = match &split(rest, &["is"])[..] {
        [(_, ["=", body @ ..])] if cited_series(body).is_none() => (parameter, body.to_vec()),
        [(_, ["=", body @ ..]), (_, remark)] => (parameter, cited_series(remark).map(|_| body.to_vec())?),
        [(_, ["=", cited @ ..])] => known(cited)?,
        [(_, []), (_, cited)] => known(cited)?,
        _ => return None,
    };
    (is_word(name) && !["a", "n"].contains(&name)).then_some(Abbreviation { name, parameter, body, is_used: false })
}

/// The line's tokens, with a bracketed range as a clause, and with no "for" that opens none.
fn prepared(text: &str) -> Vec<&str> {
    // One dot ends the sentence, and more say that the formula goes on.
    let sentence = text.trim_end_matches(['.', '…', ' ']);
    let mut all = tokens(sentence);
    if !matches!(text[sentence.len()..].trim(), "" | ".") {
        all.push("...");
    }
    if let [.., "(", "n", ">" | ">=", _, ")"] = all[..] {
        all.pop();
        let bracket = all.len() - 4;
        all[bracket] = ",";
    }
    for place in 2..all.len() {
        if all[place] == "for" && matches!(all[place - 1], "g.f." | "function") {
            all[place] = "of";
        }
    }
    all
}

/// In "(2) a(n) = ..." and "Conjecture - a(n) = ...", what comes first is no factor.
fn may_be_numbered(equation: &[&str]) -> bool {
    match equation {
        ["(", number, ")", ..] => is_number(number),
        ["-", ..] => !equation.ends_with(&["=", "0"]),
        [number, next, ..] => is_number(number) && (is_word(next) || *next == "("),
        _ => false,
    }
}

pub fn read(text: &str, is_name: bool, entry: &Entry, conventions: Conventions) -> Reading<Claim> {
    let all = prepared(text);
    // Older names say "Expansion of" for an exponential series too.
    let is_bare = after(&all, "expansion of").is_some_and(|rest| !matches!(rest, ["g.f." | "e.g.f.", ..]));
    let (kind, all) = kind_of(without_labels(if is_name { without_title(&all) } else { &all }), is_name);
    let (all, powers) = if kind == Kind::Equation { (all, None) } else { without_parity(all) };
    let (mut main, mut from, mut initial, mut defines) = (None, None, Vec::new(), false);
    let (mut abbreviations, mut residue) = (Vec::<Abbreviation>::new(), None);
    let (mut previous, mut conditions) = (&all[..0], 0);
    for (opener, clause) in split(all, &SEPARATORS) {
        defines |= main.is_some() && matches!(opener, "where" | "with");
        let is_condition = ["for", "if", "when"].iter().any(|word| opener.eq_ignore_ascii_case(word));
        // After an abbreviation, a range might be that of the abbreviation.
        let takes_range = kind == Kind::Equation && from.is_none() && abbreviations.is_empty();
        let is_new = |new: &Abbreviation| defines && abbreviations.iter().all(|old| old.name != new.name);
        let takes_parity =
            kind == Kind::Equation && residue.is_none() && abbreviations.is_empty() && initial.is_empty();
        // In "for n > 2 and even" the last word stands alone.
        let follows_range = opener == "and" && range(previous).is_some();
        (previous, conditions) = (clause, conditions + usize::from(is_condition));
        if let Some(least) = range(clause).filter(|_| takes_range) {
            from = Some(least);
        } else if let Some((parity, rest)) = parity(clause).filter(|_| takes_parity)
            && rest
                .is_none_or(|rest| if rest.is_empty() { follows_range } else { takes_range && range(rest).is_some() })
        {
            (residue, from) = (Some(parity), from.or(rest.and_then(range)));
        } else if is_condition {
            return Err(format!("the condition after `{opener}` is not read"));
        } else if let Some(values) = initial_values(clause, &entry.id).filter(|_| kind == Kind::Equation) {
            initial.extend(values);
        } else if let Some(new) = abbreviation(clause).filter(is_new) {
            abbreviations.push(new);
        } else if !clause.is_empty() && main.replace(clause).is_some() {
            return Err("it is not one formula with a range and initial values".into());
        }
    }
    if residue.is_some() && conditions > 1 {
        return Err("it is unclear whether both of its conditions must hold".into());
    }
    let main = main.ok_or("it states no formula")?;
    let (main, modulus) =
        congruence(main).filter(|_| kind == Kind::Equation).map_or((main, None), |(sides, m)| (sides, Some(m)));
    if kind == Kind::Equation && may_be_numbered(main) {
        return Err("its first sign or number may be a label".into());
    }
    let variable = match kind {
        Kind::Equation => "n",
        _ => ["x", "z", "t", "q"]
            .into_iter()
            .find(|name| all.contains(name) && abbreviations.iter().all(|other| other.name != *name))
            .ok_or("it is not a series in x")?,
    };
    let mut parser = Parser::new(&entry.id, variable, abbreviations, conventions);
    let (sides, series) = if kind == Kind::Equation {
        let sides = split(main, &[if modulus.is_some() { "==" } else { "=" }]);
        (sides.into_iter().map(|(_, side)| parser.read(side)).collect::<Reading<Vec<_>>>()?, None)
    } else {
        (Vec::new(), Some(Series::read(main, variable, powers, &mut parser)?))
    };
    if let Some(unused) = parser.abbreviations.iter().find(|abbreviation| !abbreviation.is_used) {
        return Err(format!("`{}` is defined and not used", unused.name));
    }
    let weightings: &[_] = match kind {
        Kind::Exponential => &[Weighting::Exponential],
        _ if is_bare => &[Weighting::Ordinary, Weighting::Exponential],
        _ => &[Weighting::Ordinary],
    };
    let claim = Claim {
        sides,
        from,
        last: None,
        parity: residue,
        modulus,
        initial,
        presumed: parser.presumed.or(is_bare.then_some("Expansion of")).map(str::to_owned),
        series: series.map(|series| (series, weightings)),
        expansion: None,
    };
    let claim = claim.laid_out(&Layout::plain(weightings[0], entry.offset));
    // A fraction in a congruence may mean an inverse.
    let may_be_fraction = |term: &Term| matches!(term, Term::Quotient(..));
    if modulus.is_some() && claim.sides.iter().any(|side| side.contains(&may_be_fraction)) {
        return Err("a congruence has a quotient".into());
    }
    if claim.sides.len() < 2 || claim.indices().all(|index| index.free_symbols().is_empty()) {
        return Err("it is not an equation for a(n)".into());
    }
    Ok(claim)
}

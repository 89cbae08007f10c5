//! The fixed point of a morphism: its letters, and its definition for the checker.

use crate::FromValue;
use algebra::exact::limits::{MORPHISM_DEPTH, MORPHISM_SIZE};
use algebra::exact::traits::*;
use algebra::exact::{Integer, Natural, budget};
use algebra::symbolic::notation::{call, symbol, when};
use algebra::symbolic::to_term::signed;
use check::term::{Case, Decimal, Definition, Function, Identifier, Pattern, Relation, Term, joined};
use itertools::Itertools;
use lang::error::{Result, fail};
use lang::object::Object;
use lang::value::Value;
use std::cell::RefCell;
use std::fmt::{self, Display};

pub(super) struct MorphicWord {
    images: Vec<Vec<usize>>,
    coding: Option<Vec<Integer>>,
    /// The length of each letter's image under the powers of the morphism, as far as they were needed.
    lengths: RefCell<Vec<Vec<Natural>>>,
}

fn undefined() -> Term {
    Term::from(1).over(0.into())
}

/// A function that is given at some tuples, and undefined elsewhere.
fn listed(name: &Identifier, parameters: &[&str], entries: impl Iterator<Item = (Vec<usize>, Term)>) -> Definition {
    let fixed = |(at, body): (Vec<usize>, Term)| Case {
        parameters: at.iter().map(|x| Pattern::Integer(Decimal::of(x))).collect(),
        body,
    };
    let general = Case {
        parameters: parameters.iter().map(|name| Pattern::Symbol(Identifier::fixed(name))).collect(),
        body: undefined(),
    };
    Definition { name: name.clone(), cases: entries.map(fixed).chain([general]).collect() }
}

/// A function of n that is 0 at 0.
fn recursion(name: &Identifier, body: Term) -> Definition {
    let mut definition = listed(name, &["n"], std::iter::once((vec![0], 0.into())));
    definition.cases[1].body = body;
    definition
}

impl MorphicWord {
    pub fn new(images: Vec<Vec<usize>>, coding: Option<Vec<Integer>>) -> Result<Self> {
        MORPHISM_SIZE.admit(images.iter().map(Vec::len).sum::<usize>())?;
        if !matches!(images.first().map(Vec::as_slice), Some([0, _, ..])) {
            return fail("the image of 0 must start with 0 and have more letters, as in `[[0, 1], [0]]`");
        }
        if let Some(letter) = images.iter().flatten().find(|&&letter| letter >= images.len()) {
            return fail(format!("the letter {letter} has no image"));
        }
        if let Some(letter) = images.iter().position(Vec::is_empty) {
            return fail(format!("the image of {letter} is empty"));
        }
        if coding.as_ref().is_some_and(|coding| coding.len() != images.len()) {
            return fail(format!("the coding needs one integer for each of the {} letters", images.len()));
        }
        Ok(Self { lengths: vec![vec![Natural::ONE; images.len()]].into(), images, coding })
    }

    fn letter(&self, mut place: Natural) -> Result<usize> {
        let mut lengths = self.lengths.borrow_mut();
        while let Some(last) = lengths.last().filter(|last| last[0] <= place) {
            budget::poll()?;
            MORPHISM_DEPTH.admit(lengths.len())?;
            let next = self.images.iter().map(|image| image.iter().map(|&letter| &last[letter]).sum()).collect();
            lengths.push(next);
        }
        let mut letter = 0;
        for shorter in lengths[..lengths.partition_point(|all| all[0] <= place)].iter().rev() {
            for &part in &self.images[letter] {
                letter = part;
                if place < shorter[part] {
                    break;
                }
                place -= &shorter[part];
            }
        }
        Ok(letter)
    }
}

impl Display for MorphicWord {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let images = self.images.iter().map(|image| format!("[{}]", joined(image, ", "))).join(", ");
        let coding = self.coding.as_ref().map(|coding| format!(", coding = [{}]", joined(coding, ", ")));
        write!(f, "morphic_word([{images}]{})", coding.unwrap_or_default())
    }
}

impl Object for MorphicWord {
    fn type_name(&self) -> &'static str {
        "a morphic word"
    }

    fn call(&self, arguments: &[Value]) -> Result<Option<Value>> {
        let [place] = arguments else { return fail("a word takes one place") };
        let letter = self.letter(Natural::from_value(place)?)?;
        Ok(Some(self.coding.as_ref().map_or_else(|| letter.into(), |coding| coding[letter].clone().into())))
    }

    /// The letter at n is at some offset in the image of an earlier one, its parent.
    fn definitions(&self, name: &Identifier, taken: Vec<Identifier>) -> Option<Vec<Definition>> {
        let [letter, image, parent, offset, length, code] = ["letter", "image", "parent", "offset", "length", "code"]
            .map(|part| Identifier::fresh(&format!("{}_{part}", name.word_and_indices().0), |it| taken.contains(it)));
        let (n, floor) = (|| symbol("n"), |x: Term| Term::Apply(Function::Floor, vec![x]));
        let is_place = Term::And(vec![n().compared(Relation::AtLeast, 0.into()), n().equal_to(floor(n()))]);
        let shown = if self.coding.is_some() { call(&code, call(&letter, n())) } else { call(&letter, n()) };
        let mut all = vec![listed(name, &["n"], std::iter::empty())];
        all[0].cases[0].body = when(is_place, shown, undefined());

        let child = |parent: Term, offset: Term| Term::Call(image.clone(), vec![call(&letter, parent), offset]);
        if let Ok(width) = self.images.iter().map(Vec::len).all_equal_value() {
            all.push(recursion(&letter, child(floor(n() / width), n() % width)));
        } else {
            let [last_parent, last_offset] = [&parent, &offset].map(|part| call(part, n() - 1));
            let goes_on =
                (last_offset.clone() + 1).compared(Relation::Less, call(&length, call(&letter, last_parent.clone())));
            all.extend([
                recursion(&letter, child(call(&parent, n()), call(&offset, n()))),
                recursion(&parent, when(call(&offset, n()).equal_to(0), last_parent.clone() + 1, last_parent)),
                recursion(&offset, when(goes_on, last_offset + 1, 0)),
                listed(&length, &["a"], self.images.iter().enumerate().map(|(a, image)| (vec![a], image.len().into()))),
            ]);
        }
        let entries = self
            .images
            .iter()
            .enumerate()
            .flat_map(|(a, image)| (0..).zip(image).map(move |(j, &b)| (vec![a, j], b.into())));
        all.push(listed(&image, &["a", "j"], entries));
        all.extend(
            self.coding
                .as_ref()
                .map(|coding| listed(&code, &["a"], (0..).zip(coding).map(|(a, x)| (vec![a], signed(x))))),
        );
        Some(all)
    }
}

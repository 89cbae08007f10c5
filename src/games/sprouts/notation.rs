//! Positions as text, such as `0.0.AB|0.AB+12`.
//!
//! `+` separates lands, `|` regions and `.` boundaries. The digits 0, 1 and 2 are spots with that many curve
//! ends. A letter is a spot with two ends that is met twice: on one boundary, or in two regions of one land.

use super::land::{END_OF_BOUNDARY, END_OF_REGION, FIRST_LETTER, Land, drawing_of, lands};
use algebra::exact::budget::Budget;
use algebra::exact::limits::{SPROUTS_LIVES, SPROUTS_MOVES};
use algebra::exact::sorting::{Arrange, Arranged};
use algebra::exact::{Error, Result};
use itertools::Itertools;
use std::fmt::{self, Display};

/// Lands side by side, in order.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Position(pub(super) Vec<Land>);

fn invalid<T>(cause: String) -> Result<T> {
    Err(Error::Invalid(format!("in a position of Sprouts, {cause}")))
}

/// The symbols of one land.
fn symbols(text: &str) -> Result<Vec<u8>> {
    let (mut symbols, mut letters) = (Vec::new(), Vec::<(char, Vec<[usize; 2]>)>::new());
    for (r, region) in text.split('|').enumerate() {
        for (b, boundary) in region.split('.').enumerate() {
            if boundary.is_empty() {
                return invalid("a boundary is empty".into());
            }
            for spot in boundary.chars() {
                symbols.push(match spot {
                    '0' if boundary.len() > 1 => return invalid("a spot 0 is a boundary by itself".into()),
                    '0'..='2' => spot as u8 - b'0',
                    'A'..='Z' | 'a'..='z' => {
                        let place = letters.iter().position(|(known, _)| *known == spot).unwrap_or_else(|| {
                            letters.push((spot, Vec::new()));
                            letters.len() - 1
                        });
                        letters[place].1.push([r, b]);
                        FIRST_LETTER + place as u8
                    }
                    _ => return invalid(format!("{spot:?} is not 0, 1, 2, a letter or one of . | +")),
                });
            }
            symbols.push(END_OF_BOUNDARY);
        }
        symbols.push(END_OF_REGION);
    }
    for (letter, places) in &letters {
        match places[..] {
            [a, b] if a == b || a[0] != b[0] => {}
            [_, _] => return invalid(format!("{letter} lies on two boundaries of one region")),
            _ => return invalid(format!("{letter} must occur twice in its land, not {} time(s)", places.len())),
        }
    }
    SPROUTS_LIVES.admit(letters.len() + symbols.iter().map(|&s| usize::from(3_u8.saturating_sub(s))).sum::<usize>())?;
    Ok(symbols)
}

impl Position {
    pub fn of_spots(spots: usize) -> Result<Self> {
        SPROUTS_LIVES.admit(spots.saturating_mul(3))?;
        Self::parse(&vec!["0"; spots].join("."))
    }

    pub fn parse(text: &str) -> Result<Self> {
        let (text, mut all) = (text.split_whitespace().collect::<String>(), Vec::new());
        for land in text.split('+').filter(|_| !text.is_empty()) {
            all.extend(lands(drawing_of(&symbols(land)?)));
        }
        all.arrange();
        Ok(Self(all))
    }

    /// In order, without repeats.
    pub fn options(&self) -> Result<Vec<Self>> {
        let (mut options, mut budget) = (Vec::new(), Budget::new(SPROUTS_MOVES));
        for (place, land) in self.0.iter().enumerate().dedup_by(|a, b| a.1 == b.1) {
            land.drawing().each_move(&mut |drawing| {
                let mut all = [&self.0[..place], &self.0[place + 1..], &lands(drawing)].concat();
                all.arrange();
                options.push(Self(all));
                budget.spend(self.0.len() as u64)
            })?;
        }
        Ok(options.into_iter().arranged().dedup().collect())
    }
}

impl Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let spelled = |land: &Land| {
            let alphabet = "012.|".chars().chain('A'..='Z').chain('a'..='z').collect_vec();
            let text: String = land.symbols().iter().map(|&symbol| alphabet[usize::from(symbol)]).collect();
            text.replace(".|", "|").trim_end_matches('|').to_owned()
        };
        f.write_str(&self.0.iter().map(spelled).join("+"))
    }
}

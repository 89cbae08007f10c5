//! Conway's notation for canonical forms, inside `*[...]` as CGSuite writes it.
//!
//! A number is a Nim heap, in braces from 10 on. `G_n` is G beside a Nim heap of size n, and `G#` has G as its only
//! option. Any other game is its options side by side, the latest born first, in parentheses if it is itself a part.

use super::canonical::{Form, Store};
use algebra::exact::Result;
use algebra::exact::budget::Budget;
use algebra::exact::limits::MISERE_TEXT;
use algebra::exact::sorting::Arranged;
use itertools::Itertools;

fn number(size: u32) -> String {
    if size < 10 { size.to_string() } else { format!("{{{size}}}") }
}

impl Store {
    pub fn written(&mut self, form: Form, budget: &mut Budget) -> Result<String> {
        if self[form].is_nim_heap {
            return Ok(format!("*[{}]", self[form].birthday));
        }
        Ok(format!("*[{}]", self.text(form, ["", ""], budget)?))
    }

    /// A list of options is put between the brackets.
    fn text(&mut self, form: Form, [open, close]: [&str; 2], budget: &mut Budget) -> Result<String> {
        budget.spend(16)?;
        if self[form].is_nim_heap {
            return Ok(number(self[form].birthday));
        } else if let Some((rest, heap)) = self.beside_nim_heap(form, budget)? {
            return Ok(format!("{}_{}", self.text(rest, ["(", ")"], budget)?, number(heap)));
        }
        let (mut parts, mut length) = (Vec::new(), 0);
        for &option in self[form].options.clone().iter() {
            let text = self.text(option, ["(", ")"], budget)?;
            length = MISERE_TEXT.admit(length + text.len())?;
            parts.push((self[option].birthday, !self[option].is_nim_heap, text));
        }
        Ok(match &parts[..] {
            [(.., only)] => format!("{only}#"),
            _ => format!("{open}{}{close}", parts.into_iter().arranged().rev().map(|(.., text)| text).join("")),
        })
    }

    /// The earliest born option that gives the game when a Nim heap is added, and the size of that heap.
    fn beside_nim_heap(&mut self, form: Form, budget: &mut Budget) -> Result<Option<(Form, u32)>> {
        let options = self[form].options.clone();
        for &rest in options.iter().arranged_by_key(|&&option| (self[option].birthday, self[option].normal)) {
            let size = self[form].normal ^ self[rest].normal;
            if self[rest].birthday + size <= self[form].birthday + 1 && size as usize <= options.len() {
                let heap = self.nim_heap(size as usize, budget)?;
                if self.sum(rest, heap, budget)? == form {
                    return Ok(Some((rest, size)));
                }
            }
        }
        Ok(None)
    }
}

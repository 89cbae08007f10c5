//! What a session knows of the Grundy values of single heaps: a table, or a proved period.

use super::long_search::{guess_with_checkpoint, progress};
use super::patterns::Shared;
use crate::{Call, FromValue};
use algebra::exact::{self, Natural};
use check::certificate::Certificate;
use games::impartial::breaking::Breaking;
use games::impartial::breaking::search::Search;
use games::impartial::breaking::table::Table;
use games::impartial::pattern::{GrundyConjecture, Pattern};
use games::impartial::subtraction::Subtraction;
use lang::Interpreter;
use lang::error::{Result, fail, undecided};
use lang::value::Value;
use prove::Verdict;
use std::cell::RefCell;
use std::rc::Rc;

/// The values that a session has computed, for each game.
#[derive(Default)]
struct Tables(std::collections::HashMap<Breaking, Rc<RefCell<HeapValues>>>);

/// Heaps up to this size are answered from the table, without looking for a period.
const LARGEST_TABULATED: usize = 1 << 12;

pub struct HeapValues {
    /// Computed in this session, never read from a file.
    search: Search,
    /// The last guess, which is put to the checker when a large heap needs it.
    unchecked: Option<Rc<GrundyConjecture>>,
    /// On the period that `search` found, or on any that was accepted.
    verdict: Option<Verdict>,
}

fn known(it: &mut Interpreter, game: &Breaking) -> Rc<RefCell<HeapValues>> {
    let new = || HeapValues { search: Search::new(Table::new(game)), unchecked: None, verdict: None };
    it.memory::<Tables>().0.entry(game.clone()).or_insert_with(|| Rc::new(new().into())).clone()
}

/// The values of a game, ready for all heaps up to the largest.
pub fn up_to(it: &mut Interpreter, game: &Breaking, largest: &Natural) -> Result<Rc<RefCell<HeapValues>>> {
    let values = known(it, game);
    // Beyond any table, a period with a saltus may still give the value.
    if game.as_impartial().is_some() && !game.has_period_theorem() && values.borrow().is_beyond_tables(largest) {
        proved_period(it, game)?;
    }
    values.borrow_mut().prepare(it, largest)?;
    Ok(values)
}

impl HeapValues {
    pub fn proved(&self) -> Option<Pattern<'_>> {
        self.verdict.as_ref().and_then(Pattern::proved_by)
    }

    pub fn is_beyond_tables(&self, heap: &Natural) -> bool {
        self.search.table.limit().admit(heap).is_err()
    }

    pub fn nim_sum(&self, heaps: &[Natural]) -> Natural {
        let value = |heap: &Natural| match self.proved() {
            Some(pattern) => pattern.value(heap),
            None => self.search.table.values()[usize::try_from(heap).expect("the table holds the heap")].into(),
        };
        heaps.iter().fold(Natural::from(0_u8), |sum, heap| sum ^ value(heap))
    }

    fn prepare(&mut self, it: &mut Interpreter, largest: &Natural) -> Result<()> {
        let heaps = usize::try_from(largest).map_or(usize::MAX, |largest| largest.saturating_add(1));
        if self.proved().is_some() || heaps <= self.search.table.values().len() {
            return Ok(());
        }
        let mut watch = progress(it, self.search.table.limit().admit(heaps).ok());
        if heaps > LARGEST_TABULATED && self.verdict.is_none() {
            let guessed = self.unchecked.take().map(|guess| guess.prove());
            self.verdict = match guessed.filter(|verdict| verdict.accepted().is_some()) {
                None => self.search.certain_period(heaps, &mut watch)?.map(|found| found.prove()),
                accepted => accepted,
            }
            .map(|verdict| it.record(verdict));
        }
        if self.proved().is_some() {
            return Ok(());
        }
        match self.search.reach(heaps, &mut watch) {
            Err(limit @ exact::Error::Limit { .. }) => {
                undecided(format!("{}, and a table up to this heap is {limit}", self.why_unproved()))
            }
            outcome => Ok(outcome?),
        }
    }

    fn why_unproved(&self) -> String {
        let (game, heaps) = (self.search.table.game(), self.search.table.values().len());
        match self.verdict.as_ref().and_then(Verdict::reason) {
            Some(reason) => reason.into(),
            None if game.has_period_theorem() => format!("no period of {game} is proved by its first {heaps} heaps"),
            None => format!("there is no method to prove a period of {game}"),
        }
    }
}

pub fn guess_grundy(it: &mut Interpreter, game: &Breaking, call: &Call) -> Result<Value> {
    if call.setting::<Value>("row")?.is_some() {
        return fail("`row` is for Wythoff's game; this game has a single sequence of values");
    }
    let (heaps, values) = (call.setting("heaps")?, known(it, game));
    let conjecture = Rc::new(match call.setting::<String>("checkpoint")? {
        Some(path) if path.is_empty() => return fail("the path of the checkpoint is empty"),
        Some(path) => {
            it.effects += 1;
            guess_with_checkpoint(it, game, heaps, &call.path(it, &path))?
        }
        None => values.borrow_mut().search.guess(heaps, &mut progress(it, heaps))?,
    });
    values.borrow_mut().unchecked = Some(conjecture.clone());
    Ok(Value::object(Shared(conjecture)))
}

/// The certificate of all the Grundy values, or undecided with the reason.
pub fn proved_period(it: &mut Interpreter, game: &Breaking) -> Result<Certificate> {
    let values = known(it, game);
    let values = &mut *values.borrow_mut();
    if values.proved().is_none() {
        let guess = values
            .unchecked
            .take()
            .map_or_else(|| values.search.guess(None, &mut progress(it, None)).map(Rc::new), Ok)?;
        values.verdict = Some(it.record(guess.prove()));
    }
    values.verdict.as_ref().and_then(Verdict::certificate).cloned().map_or_else(|| undecided(values.why_unproved()), Ok)
}

pub fn subtraction_grundy(it: &mut Interpreter, game: &Subtraction, position: &Value) -> Result<Natural> {
    let pile = Natural::from_value(position)?;
    Ok(up_to(it, &Breaking::Subtraction(game.clone()), &pile)?.borrow().nim_sum(&[pile]))
}

//! Tables of ranks that can be read, but are likelier to mean something else. The user must then say which.

use super::columns::{Columns, Role, VOTER_HEADINGS};
use algebra::exact::sorting::Arranged;
use algebra::exact::{Error, Result};
use files::number;
use files::sheet::heading::{self, rank};
use files::sheet::{self, Row};
use itertools::Itertools;

/// No candidate is called so.
const COUNT_HEADINGS: [&str; 6] = ["number", "nr", "num", "freq", "times", "total"];
/// A candidate may have one of these in its name, but hardly one that ties with others.
const COUNT_WORDS: [&str; 6] = ["number", "no", "n", "count", "voters", "votes"];

impl Columns<'_> {
    /// Whether the cells rank some candidates 1, 2, ... with no tie and no gap.
    fn is_strict<'b>(&self, cells: impl Iterator<Item = &'b str>) -> bool {
        let ranks = cells.filter(|cell| !self.blanks.has(cell) && !number::is_missing(cell)).map(rank).arranged();
        ranks.zip(1..).all(|(rank, expected)| rank == Some(expected))
    }

    /// With names at the left and above, the ballots run the way in which the ranks are strict.
    pub fn require_ballots_in_rows(&self, roles: &[Role]) -> Result<()> {
        let rows = &self.sheet.rows;
        if self.options.transposed.is_some() || roles[0] != Role::Label || !self.tells_rows_apart(0) {
            return Ok(());
        }
        let columns = roles.iter().positions(|role| matches!(role, Role::Candidate(_))).collect_vec();
        let across = rows.iter().filter(|row| self.is_strict(columns.iter().map(|&place| row.cell(place)))).count();
        let down = columns.iter().filter(|&&place| self.is_strict(self.entries(place))).count();
        let names_voters =
            heading::has_word_among(&["voter", "respondent", "judge", "timestamp", "ballot"], self.heading(0));
        let (across, down) = (across * columns.len(), down * rows.len());
        if down > across || down == across && !names_voters {
            return Err(self.top().problem(
                "the ballots could be the columns, with the candidates at the left; give transposed = true or false",
            ));
        }
        Ok(())
    }

    /// Small counts pass for ranks, but they spoil rankings that are strict without them.
    pub fn require_no_hidden_count(&self, roles: &[Role]) -> Result<()> {
        let rows = &self.sheet.rows;
        if self.options.count.is_some() || roles.contains(&Role::Count) {
            return Ok(());
        }
        let columns = roles.iter().positions(|role| matches!(role, Role::Candidate(_))).collect_vec();
        let is_strict_without = |row: &Row, left_out: Option<usize>| {
            self.is_strict(columns.iter().filter(|&&place| Some(place) != left_out).map(|&place| row.cell(place)))
        };
        let loose = rows.iter().filter(|row| !is_strict_without(row, None)).count();
        // A count spoils most rows. Two rows may look so by chance, but for the first column, where counts mostly are.
        let spoils = |place: usize| {
            let is_enough = columns.len() > 2 && rows.len() > if place == columns[0] { 1 } else { 2 };
            is_enough && 2 * loose >= rows.len() && rows.iter().all(|row| is_strict_without(row, Some(place)))
        };
        let is_doubtful = |place: usize| {
            let heading = self.heading(place);
            let is_hinted =
                heading::has_word_among(&COUNT_WORDS, heading) || heading::has_word_among(&VOTER_HEADINGS, heading);
            sheet::column(rows, place).all(number::is_number)
                && (heading::is_among(&COUNT_HEADINGS, heading) || loose > 0 && is_hinted || spoils(place))
        };
        match columns.iter().find(|&&place| is_doubtful(place)) {
            Some(&place) => {
                Err(Error::Invalid(format!("{}, or count = false if it is a candidate", self.count_or_label(place))))
            }
            None => Ok(()),
        }
    }
}

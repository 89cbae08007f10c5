//! The part that each column plays in a table of ballots. The cells decide, and a heading confirms.

use super::marks::{Blanks, is_order};
use super::{Cells, Count, Options};
use algebra::exact::sorting::Arranged;
use algebra::exact::{Error, Result};
use files::number;
use files::sheet::heading::{self, rank};
use files::sheet::{self, Row, Sheet};
use files::text::quoted;
use itertools::Itertools;
use std::collections::HashSet;

const COUNT_HEADINGS: [&str; 12] = [
    "count",
    "counts",
    "votes",
    "voters",
    "ballots",
    "weight",
    "frequency",
    "number of voters",
    "number of votes",
    "of voters",
    "of votes",
    "of ballots",
];
pub(super) const VOTER_HEADINGS: [&str; 7] = ["id", "voter", "ballot", "name", "respondent", "judge", "precinct"];

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Role {
    Count,
    /// It names or describes the voter.
    Label,
    Rank(u64),
    Candidate(String),
}

pub(super) struct Columns<'a> {
    pub sheet: &'a Sheet,
    pub header: Option<&'a Row>,
    pub blanks: &'a Blanks,
    pub options: &'a Options,
    /// The column of counts, if the user or the form of the lines has named it.
    pub count: Option<usize>,
}

impl<'a> Columns<'a> {
    pub fn roles(&self) -> Result<(Cells, Vec<Role>)> {
        let width = self.sheet.width().max(self.header.map_or(0, |header| header.cells.len()));
        algebra::exact::limits::CANDIDATES.admit(width / 2)?;
        let mut roles: Vec<_> = (0..width).map(|place| self.beside_ballot(place)).try_collect()?;
        let open = roles.iter().positions(Option::is_none).collect_vec();
        let cells = self.options.cells.map_or_else(|| self.cells(&open), Ok)?;
        let settled = match cells {
            Cells::Ranks => self.candidates(&open)?,
            Cells::Names => self.ranks(&open)?,
        };
        open.into_iter().zip(settled).for_each(|(place, role)| roles[place] = Some(role));
        let roles = roles.into_iter().flatten().collect_vec();
        let mut seen = HashSet::new();
        if let Some(place) = roles.iter().position(|role| *role != Role::Label && !seen.insert(role)) {
            let fault =
                if roles[place] == Role::Count { "is a second count; give one as `count`" } else { "stands twice" };
            return Err(self.top().problem(format!("the column {} {fault}", quoted(self.heading(place)))));
        }
        if cells == Cells::Ranks {
            self.require_ballots_in_rows(&roles)?;
            self.require_no_hidden_count(&roles)?;
        }
        Ok((cells, roles))
    }

    pub fn top(&self) -> &'a Row {
        self.header.unwrap_or(&self.sheet.rows[0])
    }

    pub fn heading(&self, place: usize) -> &'a str {
        self.header.map_or("", |header| heading::item(header.cell(place)))
    }

    pub fn entries(&self, place: usize) -> impl Iterator<Item = &'a str> + Clone {
        sheet::column(&self.sheet.rows, place).filter(|cell| !self.blanks.has(cell) && !number::is_missing(cell))
    }

    fn holds_numbers(&self, place: usize) -> bool {
        self.entries(place).next().is_some() && self.entries(place).all(number::is_number)
    }

    fn holds_ranks(&self, place: usize) -> bool {
        self.entries(place).any(|cell| rank(cell).is_some())
    }

    /// Text that differs from row to row, as the voters' names do.
    pub fn tells_rows_apart(&self, place: usize) -> bool {
        let is_text = |cell: &str| rank(cell).is_none() && !number::is_number(cell) && !is_order(cell);
        self.entries(place).nth(1).is_some() && self.entries(place).all(is_text) && self.entries(place).all_unique()
    }

    pub fn count_or_label(&self, place: usize) -> Error {
        self.top().problem(format!(
            "{} could count the voters or number them; give count = {} or {}",
            self.sheet.describe(place, self.header),
            self.sheet.number_of(place),
            self.sheet.skipping(place)
        ))
    }

    /// The role of a column that is no part of the ballot.
    fn beside_ballot(&self, place: usize) -> Result<Option<Role>> {
        if self.count == Some(place) {
            return Ok(Some(Role::Count));
        }
        let Some(header) = self.header else { return Ok(None) };
        let heading = self.heading(place);
        if self.count.is_none() && self.options.count.is_none() && heading::is_among(&COUNT_HEADINGS, heading) {
            // Under `voters` may also stand their names or their numbers.
            let may_label = heading::is_among(&["voters", "ballots"], heading);
            if may_label && self.sheet.rows.len() > 2 && self.numbers_rows(place) {
                return Err(self.count_or_label(place));
            }
            let has_names = may_label && !self.entries(place).any(|cell| number::is_begun(cell) || is_order(cell));
            return Ok(Some(if has_names { Role::Label } else { Role::Count }));
        }
        Ok(self.is_label(place, header).then_some(Role::Label))
    }

    fn numbers_rows(&self, place: usize) -> bool {
        number::is_numbering(sheet::column(&self.sheet.rows, place))
    }

    /// Whether the heading says that the column is about the voter, and the cells agree.
    fn is_label(&self, place: usize, header: &Row) -> bool {
        let heading = self.heading(place);
        let words = heading::words(heading);
        let subject = match &words[..] {
            [_, last] if last == "id" => "id",
            [subject, last] if last == "name" || last == "number" => subject,
            [subject] => subject,
            _ => "",
        };
        let is_text = self.entries(place).any(|cell| rank(cell).is_none()) || self.entries(place).next().is_none();
        if heading::is_remark(heading) {
            return is_text;
        }
        if VOTER_HEADINGS.contains(&subject) {
            let rises = || self.entries(place).map(rank).is_sorted();
            let identifies = || self.entries(place).all_unique() && (subject == "id" || rises());
            return if is_text { !self.entries(place).any(is_order) } else { identifies() };
        }
        // The first column needs no heading, and may have any if its numbers run past every rank.
        let is_unheaded = words.is_empty() || heading == "Unnamed: 0";
        let runs_past_ranks = self.sheet.rows.len() > header.cells.len() && rank(heading).is_none();
        place == 0
            && ((is_unheaded || runs_past_ranks) && self.numbers_rows(0) || is_unheaded && self.tells_rows_apart(0))
    }

    /// What the columns of the ballot hold.
    fn cells(&self, open: &[usize]) -> Result<Cells> {
        let filled = open.iter().copied().filter(|&place| self.entries(place).next().is_some());
        let (ranked, named): (Vec<_>, Vec<_>) = filled.partition(|&place| self.holds_ranks(place));
        let is_headed_by =
            |test: fn(&str) -> Option<u64>| open.iter().any(|&place| test(self.heading(place)).is_some());
        if is_headed_by(heading::spelled_rank) || open.iter().any(|&place| self.entries(place).any(is_order)) {
            return Ok(Cells::Names);
        }
        let is_nameless = |&place: &usize| self.header.is_none() || number::is_number(self.heading(place));
        let is_about_names = is_headed_by(rank) || self.options.table.header.is_some();
        match (ranked.len(), named.len()) {
            (1.., 0) if ranked.iter().all(is_nameless) => Err(self
                .top()
                .problem("these numbers could be ranks or candidates; give cells = \"ranks\" or \"names\"")),
            (ranks, names) if self.header.is_none() || is_about_names && names >= ranks => Ok(Cells::Names),
            (2.., _) | (1, 0) => Ok(Cells::Ranks),
            _ => Err(self.top().problem(
                "expected the candidates' names above ranks, or `rank 1`, `rank 2`, ... above names; if each row lists \
                 names from the best on, give header = true or false, and if each column does, transposed = true",
            )),
        }
    }

    /// The roles of the columns where the cells hold ranks.
    fn candidates(&self, open: &[usize]) -> Result<Vec<Role>> {
        let role = |&place: &usize| {
            let Some(header) = self.header else { return Ok(Role::Candidate(self.sheet.number_of(place).to_string())) };
            let is_empty = self.entries(place).next().is_none();
            let is_unheaded = heading::words(self.heading(place)).is_empty();
            if is_unheaded && place == 0 && self.holds_numbers(place) {
                Err(self.count_or_label(place))
            } else if self.heading(place).is_empty() && is_empty {
                Ok(Role::Label)
            } else if !self.heading(place).is_empty()
                && (is_empty || self.holds_ranks(place) || self.holds_numbers(place))
            {
                Ok(Role::Candidate(self.heading(place).into()))
            } else if !self.heading(place).is_empty() && self.tells_rows_apart(place) {
                Ok(Role::Label)
            } else {
                Err(self.sheet.unused(place, header, "no candidate with ranks", ""))
            }
        };
        open.iter().map(role).collect()
    }

    /// The roles of the columns where the cells hold names.
    fn ranks(&self, open: &[usize]) -> Result<Vec<Role>> {
        let has_names = open.iter().any(|&place| self.entries(place).any(|cell| !number::is_number(cell)));
        let is_stray_number = |place: usize| {
            has_names && self.holds_numbers(place) && heading::spelled_rank(self.heading(place)).is_none()
        };
        if let Some(&place) =
            open.iter().find(|&&place| is_stray_number(place) && !matches!(self.options.count, Some(Count::Nowhere)))
        {
            return Err(self.count_or_label(place));
        }
        let stated = |place: usize| match self.entries(place).any(is_order) {
            true => rank(self.heading(place)).or(Some(1)),
            false => rank(self.heading(place)),
        };
        let is_mixed = self.header.is_none() && open.len() > 1 && self.options.cells.is_none();
        if let Some(row) = self.sheet.rows.iter().find(|row| is_mixed && row.texts().any(is_order)) {
            return Err(row.problem(
                "beside `>` a separator could mark a tie or the next rank; write a tie as `Ann=Bo`, or for the next \
                 rank give cells = \"names\"",
            ));
        }
        let in_order = || (1..=open.len() as u64).map(Role::Rank).collect();
        let ranked = open.iter().copied().filter(|&place| stated(place).is_some()).collect_vec();
        let Some(header) = self.header.filter(|_| !ranked.is_empty()) else { return Ok(in_order()) };
        // If the user says that the cells hold names, a column after the first rank is the next one.
        if self.options.cells.is_some() && open[open.partition_point(|&place| place < ranked[0])..].len() > ranked.len()
        {
            return Ok(in_order());
        }
        // Above a preference schedule stand its counts.
        let numbers = ranked.iter().map(|&place| self.heading(place));
        if numbers.clone().all(number::is_number)
            && !number::is_numbering(numbers.arranged_by_key(|cell| number::whole(cell)))
        {
            return Err(header.problem(
                "these numbers are not the ranks 1, 2, ...; if each column is a ballot, give transposed = true",
            ));
        }
        let names: HashSet<_> = ranked.iter().flat_map(|&place| self.entries(place)).collect();
        let role = |&place: &usize| match stated(place) {
            Some(rank) => Ok(Role::Rank(rank)),
            None if self.entries(place).next().is_none() => Ok(Role::Label),
            None if place < ranked[0]
                && self.tells_rows_apart(place)
                && !self.entries(place).any(|cell| names.contains(cell)) =>
            {
                Ok(Role::Label)
            }
            None if self.holds_numbers(place) && place < ranked[0] => Err(self.count_or_label(place)),
            None => Err(self.sheet.unused(
                place,
                header,
                "no rank such as `3rd`",
                "if it is the next rank, give cells = \"names\"; ",
            )),
        };
        open.iter().map(role).collect()
    }
}

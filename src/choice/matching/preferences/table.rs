//! The columns of a table of preferences: the name, perhaps a capacity, and the choices.

use super::{Entry, Options, Preferences};
use algebra::exact::sorting::{Arrange, Arranged};
use algebra::exact::{Result, invalid};
use files::number;
use files::sheet::heading::{self, name_key};
use files::sheet::{self, Column, Row, Sheet};
use files::text::quoted;
use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};
use std::path::Path;

const NAME_HEADINGS: [&str; 11] =
    ["name", "person", "student", "applicant", "resident", "hospital", "school", "college", "proposer", "man", "woman"];
const LIST_HEADINGS: [&str; 6] = ["choice", "choices", "preference", "preferences", "ranking", "list"];
const CAPACITY_HEADINGS: [&str; 5] = ["capacity", "places", "seats", "quota", "slots"];

struct Columns {
    names: usize,
    capacities: Option<usize>,
    /// The best first.
    choices: Vec<usize>,
    /// The headings of the choices name the partners, and the cells rank them.
    holds_ranks: bool,
}

pub(super) fn read(text: &str, path: &Path, options: &Options) -> Result<Preferences> {
    let mut sheet = Sheet::read(text, &options.table)?;
    split_written_lists(&mut sheet.rows);
    if options.table.header != Some(false) {
        sheet.drop_titles();
    }
    if sheet.rows.is_empty() {
        return invalid("it has no preferences");
    }
    if sheet.width() == 1 && sheet.rows.iter().any(|row| row.cell(0).contains(' ')) {
        return Err(sheet.rows[0].problem("no row has a choice; put commas between the names"));
    }
    let place_of = |column: &Option<Column>| column.as_ref().map(|column| sheet.place_of(column)).transpose();
    let (names, capacities) = (place_of(&options.names)?, place_of(&options.capacity)?);
    let is_headed = [&options.names, &options.capacity].iter().any(|column| matches!(column, Some(Column::Headed(_))));
    let header = sheet.take_header(options.table.header.unwrap_or_else(|| is_headed || has_header(&sheet.rows)))?;
    let columns = match &header {
        Some(header) => Columns::under(header, &sheet, names, capacities)?,
        None => Columns::in_order(&sheet, names.unwrap_or(0), capacities),
    };

    let notation = sheet.notation(columns.capacities.into_iter().flat_map(|place| sheet::column(&sheet.rows, place)));
    let mut table = Preferences { entries: Vec::new(), spellings: Vec::new(), path: path.into() };
    let (mut seen, mut numbers) = (FxHashMap::default(), FxHashMap::default());
    for row in &sheet.rows {
        let name = row.cell(columns.names);
        if name.is_empty() {
            return Err(row.problem(format!("the row has no name; {}", row.skipping())));
        }
        if let Some(earlier) = seen.insert(name_key(name), row.place) {
            return Err(row.problem(format!("{} has a row on {earlier} already", quoted(name))));
        }
        let capacity = match columns.capacities.map(|place| row.cell(place)).filter(|cell| !is_blank(cell)) {
            None => None,
            Some(cell) if number::is_number(cell) => {
                Some(notation.count(cell).map_err(|why| row.problem(why))? as usize)
            }
            Some(cell) => return Err(row.problem(format!("expected a capacity, found {}", quoted(cell)))),
        };
        let mut choices = Vec::with_capacity(row.cells.len());
        for choice in columns.choices_of(row, header.as_ref())? {
            choices.push(*numbers.entry(choice).or_insert_with(|| {
                table.spellings.push(choice.into());
                table.spellings.len() as u32 - 1
            }));
        }
        table.entries.push(Entry { name: name.into(), choices, capacity, place: row.place });
    }
    Ok(table)
}

fn is_blank(cell: &str) -> bool {
    ["", "-", "–"].contains(&cell)
}

/// Lists as a textbook writes them: `Ann: X, Y` or `Ann: X > Y`.
fn split_written_lists(rows: &mut [Row]) {
    // The colon of a timestamp stands between digits.
    let is_list =
        |cell: &str| cell.split_once(':').is_some_and(|(_, rest)| !rest.starts_with(|c: char| c.is_ascii_digit()));
    if !sheet::column(rows, 0).all(is_list) {
        return;
    }
    for row in rows {
        let (name, first) = row.cell(0).split_once(':').expect("every row has a colon");
        let choices = std::iter::once(first).chain(row.texts().skip(1)).flat_map(|cell| cell.split(['>', '≻']));
        *row = Row::new(row.place, std::iter::once(name).chain(choices).map(|cell| cell.trim().into()));
    }
}

/// A header has an empty corner, or headings that this format knows and that no other row lists.
fn has_header(rows: &[Row]) -> bool {
    let (first, below) = rows.split_first().expect("the sheet has a row");
    if first.cell(0).is_empty() {
        return true;
    }
    let is_known = |cell: &str| {
        heading::spelled_rank(heading::item(cell)).is_some() || heading::is_among(&CAPACITY_HEADINGS, cell)
    };
    // Somebody may be called `Man` or `School`, so the rest of the row must agree.
    let is_numbered = |(cell, number): (&str, u64)| heading::words(cell).contains(&number.to_string());
    let heads_lists = first.texts().skip(1).zip(1..).all(is_numbered)
        || first.texts().any(|cell| heading::has_word_among(&LIST_HEADINGS, cell))
        || below.iter().flat_map(|row| row.texts().skip(1)).all(|cell| is_blank(cell) || heading::rank(cell).is_some());
    let is_headed = first.texts().any(is_known) || heading::is_among(&NAME_HEADINGS, first.cell(0)) && heads_lists;
    let headings: FxHashSet<_> = first.texts().filter(|cell| !cell.is_empty() && !number::is_number(cell)).collect();
    is_headed && !below.iter().flat_map(Row::texts).any(|cell| headings.contains(cell))
}

impl Columns {
    fn in_order(sheet: &Sheet, names: usize, capacities: Option<usize>) -> Self {
        let choices = (0..sheet.width()).filter(|&place| place != names && Some(place) != capacities).collect();
        Self { names, capacities, choices, holds_ranks: false }
    }

    fn under(header: &Row, sheet: &Sheet, names: Option<usize>, capacities: Option<usize>) -> Result<Self> {
        let cells = |place: usize| sheet::column(&sheet.rows, place).filter(|cell| !is_blank(cell));
        let rank = |place: usize| heading::rank(heading::item(header.cell(place)));
        let headed = |known: &[&str]| header.texts().position(|cell| heading::is_among(known, cell));
        let capacities = capacities.or_else(|| headed(&CAPACITY_HEADINGS));
        let is_free = |&place: &usize| {
            rank(place).is_none() && Some(place) != capacities && !heading::is_remark(header.cell(place))
        };
        let names = names.or_else(|| headed(&NAME_HEADINGS)).or_else(|| (0..header.cells.len()).find(is_free));
        let mut columns = Self::in_order(sheet, names.unwrap_or(0), capacities);
        let is_label = |place: usize| {
            heading::is_remark(header.cell(place))
                || place == 0 && sheet.rows.len() > 1 && number::is_numbering(cells(0)) && rank(0).is_none()
        };
        columns.choices.retain(|&place| !is_label(place) && cells(place).next().is_some());

        if columns.choices.iter().all(|&place| rank(place).is_none()) {
            let is_ranked = |&place: &usize| {
                !header.cell(place).is_empty() && cells(place).all(|cell| heading::rank(cell).is_some())
            };
            columns.holds_ranks = columns.choices.len() > 1
                && columns.choices.iter().all(is_ranked)
                && !cells(columns.names).all(number::is_number);
            return Ok(columns);
        }
        // Under ranks the columns may stand in any order, and a list may run on beyond the last heading.
        if let Some(&place) = columns.choices.iter().find(|&&place| place < header.cells.len() && rank(place).is_none())
        {
            let advice = match cells(place).all(number::is_number) {
                true => format!("if it has the capacities, give capacity = {}; ", sheet.number_of(place)),
                false => format!("if it has the names, give names = {}; ", sheet.number_of(place)),
            };
            return Err(sheet.unused(place, header, "no rank such as `3rd`", &advice));
        }
        if let Some(repeated) = columns.choices.iter().filter_map(|&place| rank(place)).duplicates().next() {
            return Err(header.problem(format!("two columns have the rank {repeated}, and ties are not supported")));
        }
        columns.choices.arrange_by_key(|&place| rank(place).unwrap_or(u64::MAX));
        Ok(columns)
    }

    fn choices_of<'a>(&self, row: &'a Row, header: Option<&'a Row>) -> Result<Vec<&'a str>> {
        let filled = self.choices.iter().copied().filter(|&place| !is_blank(row.cell(place)));
        let Some(header) = header.filter(|_| self.holds_ranks) else {
            return Ok(filled.map(|place| row.cell(place)).collect());
        };
        let ranked = filled
            .map(|place| (heading::rank(row.cell(place)), heading::item(header.cell(place))))
            .arranged()
            .collect_vec();
        if let Some((_, partner)) = ranked.iter().find(|(rank, _)| *rank == Some(0)) {
            return Err(row.problem(format!(
                "{} has the rank 0; ranks start at 1, and an empty cell accepts nobody",
                quoted(partner)
            )));
        }
        match ranked.iter().tuple_windows().find(|(a, b)| a.0 == b.0) {
            Some(((_, a), (_, b))) => {
                Err(row.problem(format!("{} and {} tie, which is not supported", quoted(a), quoted(b))))
            }
            None => Ok(ranked.into_iter().map(|(_, partner)| partner).collect()),
        }
    }
}

//! Ballots as the rows of a table, or as its columns.
//!
//! - The header names the candidates, and a cell holds a rank. Equal ranks tie.
//! - The header, if there is one, names the ranks, and a cell holds a candidate, a tie or a whole order.
//!
//! One column may say how many voters cast the ballot, and others may identify the voter.

use super::columns::{Columns, Role};
use super::marks::{self, Blanks};
use super::{Cells, Count, Options, frame, located};
use crate::voting::profile::{Candidate, Profile, Unranked};
use algebra::exact::sorting::Arranged;
use algebra::exact::{Error, Result, invalid};
use files::number::{self, Notation};
use files::sheet::heading::{name_key, rank};
use files::sheet::{self, Column, Row, Sheet};
use files::text::quoted;
use itertools::Itertools;
use std::collections::{BTreeMap, HashMap, HashSet};

pub(super) fn read(text: &str, unranked: Unranked, options: &Options) -> Result<Profile> {
    let mut sheet = Sheet::read(text, &options.table)?;
    if sheet.rows.is_empty() {
        return invalid("it has no ballots");
    }
    let has_counts = marks::split_counts(&mut sheet.rows);
    if options.table.header != Some(false) {
        sheet.drop_titles();
    }
    if options.transposed.unwrap_or_else(|| frame::is_schedule(&sheet.rows)) {
        sheet.transpose();
    }
    let mut blanks = Blanks::new(options.blank.as_deref());
    let numbers_rows = sheet.rows.len() > 1 && number::is_numbering(sheet::column(&sheet.rows, 0));
    let count = match &options.count {
        Some(Count::In(column)) => Some(sheet.place_of(column)?),
        // Numbers that run 1, 2, 3, ... before the ballots may only number them.
        _ => (has_counts && !numbers_rows).then_some(0),
    };
    let has_header = match options.table.header {
        Some(has_header) => has_header,
        None if matches!(options.count, Some(Count::In(Column::Headed(_)))) => true,
        None => !has_counts && frame::has_header(&sheet.rows, &blanks)?,
    };
    let header = sheet.take_header(has_header)?;
    frame::drop_total(&mut sheet, &blanks, options.cells.is_some())?;
    let (cells, roles) = Columns { sheet: &sheet, header: header.as_ref(), blanks: &blanks, options, count }.roles()?;
    if cells == Cells::Names && options.blank.is_none() {
        let ranked = roles.iter().positions(|role| matches!(role, Role::Rank(_))).collect_vec();
        blanks.settle_missing_values(&sheet.rows, &ranked)?;
    }
    let count = roles.iter().position(|role| *role == Role::Count);
    let notation = sheet.notation(count.into_iter().flat_map(|place| sheet::column(&sheet.rows, place)));
    let table = Table { sheet: &sheet, roles, blanks, count, notation };
    match cells {
        Cells::Ranks => table.by_candidate(unranked),
        Cells::Names => table.by_rank(unranked, options.cells.is_some()),
    }
}

struct Table<'a> {
    sheet: &'a Sheet,
    roles: Vec<Role>,
    blanks: Blanks,
    count: Option<usize>,
    notation: Notation,
}

impl<'a> Table<'a> {
    fn cast<K>(&self, profile: &mut Profile, row: &Row, tiers: BTreeMap<K, Vec<usize>>) -> Result<()> {
        let voters = match self.count {
            Some(place) => self.notation.count(row.cell(place)).map_err(|fault| {
                row.problem(format!("expected a number of voters, but {fault}; {}", row.skipping()))
            })?,
            // A footnote in the column of the voters' names would count as a voter.
            None if tiers.is_empty()
                && matches!(&row.cells[..], [only] if only.contains(' ') && !number::is_begun(only)) =>
            {
                let advice = "for a ballot that ranks nobody, put `-` in its next cell";
                return Err(row.problem(format!("{} stands alone; {advice}; {}", quoted(row.cell(0)), row.skipping())));
            }
            None => 1,
        };
        located(row.place, profile.cast(&tiers.into_values().collect_vec(), voters))
    }

    fn no_rank(&self, row: &Row, place: usize, name: &str, most: usize) -> Error {
        let cell = row.cell(place);
        let advice = if rank(cell).is_some_and(|rank| rank > 0) {
            format!(
                "if the column is no candidate, give count = {} or {}",
                self.sheet.number_of(place),
                self.sheet.skipping(place)
            )
        } else {
            format!("if it marks nobody, give blank = [{cell:?}]")
        };
        let (found, skipping) = (quoted(cell), row.skipping());
        row.problem(format!(
            "expected a rank from 1 to {most} or nothing for {name}, found {found}; {advice}; {skipping}"
        ))
    }

    /// Candidates are numbered in the order of their columns.
    fn by_candidate(&self, unranked: Unranked) -> Result<Profile> {
        let named = self.roles.iter().enumerate().filter_map(|(place, role)| match role {
            Role::Candidate(name) => Some((place, name)),
            _ => None,
        });
        let named = named.collect_vec();
        let candidates =
            named.iter().zip(1..).map(|(&(_, name), number)| Candidate { number, name: Some(name.clone()) });
        let mut profile = Profile::without_ballots(candidates.collect(), unranked)?;
        for row in &self.sheet.rows {
            let mut tiers = BTreeMap::<u64, Vec<usize>>::new();
            for (&(place, name), number) in named.iter().zip(1..) {
                let cell = row.cell(place);
                if self.blanks.has(cell) || ["na", "n/a", "nan"].iter().any(|word| word.eq_ignore_ascii_case(cell)) {
                    continue;
                }
                let Some(rank) = rank(cell).filter(|&rank| (1..=named.len() as u64).contains(&rank)) else {
                    return Err(self.no_rank(row, place, name, named.len()));
                };
                tiers.entry(rank).or_default().push(number);
            }
            self.cast(&mut profile, row, tiers)?;
        }
        Ok(profile)
    }

    /// The names on a ballot, each with the rank of its column and its place within the cell.
    fn marks(&self, row: &'a Row) -> impl Iterator<Item = ((u64, usize), &'a str)> {
        let ranked = self.roles.iter().zip(row.texts()).filter_map(|(role, cell)| match role {
            Role::Rank(rank) => Some((*rank, cell)),
            _ => None,
        });
        ranked.flat_map(|(rank, cell)| self.blanks.names(cell).map(move |(place, name)| ((rank, place), name)))
    }

    /// Each name by its key, with the row where it first stands.
    fn spellings(&self) -> Result<BTreeMap<String, (&'a str, &'a Row)>> {
        let (mut spellings, mut seen) = (BTreeMap::new(), HashSet::new());
        for row in &self.sheet.rows {
            for (_, name) in self.marks(row).filter(|(_, name)| seen.insert(*name)) {
                let key = name_key(name);
                if key == "overvote" {
                    return Err(row.problem(
                        "`overvote` does not say who was marked; write the tie as `A=B`, or list the word in `blank`",
                    ));
                }
                if let Some((first, _)) = spellings.insert(key, (name, row)) {
                    return Err(row.problem(format!("{} was spelled {} before", quoted(name), quoted(first))));
                }
            }
        }
        Ok(spellings)
    }

    /// Whatever a cell holds passes for a name, so this looks for those that are something else.
    fn require_real_names(&self, spellings: &BTreeMap<String, (&str, &Row)>) -> Result<()> {
        let uses = self.sheet.rows.iter().flat_map(|row| self.marks(row)).map(|(_, name)| name).counts();
        let has_rankings = self.sheet.rows.iter().any(|row| self.marks(row).nth(1).is_some());
        let has_digit = |name: &str| name.contains(|c: char| c.is_ascii_digit());
        let ends_in_count = |row: &'a Row| {
            let names = self.marks(row).map(|(_, name)| name).collect_vec();
            matches!(&names[..], [others @ .., last] if has_digit(last) && !others.iter().any(|name| has_digit(name)))
        };
        let has_orders = self.sheet.rows.iter().flat_map(Row::texts).any(marks::is_order);
        let has_counts_last = has_orders && self.sheet.rows.iter().all(ends_in_count);
        let mut anagrams = HashSet::new();
        for (key, &(name, row)) in spellings {
            let letters = key.trim_matches(|c: char| !c.is_alphabetic());
            let is_alone = || uses[name] == 1 && row.cells.len() == 1 && self.marks(row).count() == 1;
            let has_more = letters != key && spellings.contains_key(letters)
                || has_orders && name.contains([':', '{', '}'])
                || has_counts_last && has_digit(name);
            let fault = if has_more {
                "looks like a name with a count or other marks; write the ballot as `3: Ann > Bo = Cy`".into()
            } else if !has_rankings && !anagrams.insert(key.chars().arranged().collect::<String>()) {
                "looks like a whole ballot; put commas or `>` between its names".into()
            } else if has_rankings && is_alone() {
                format!("stands alone and on no other ballot; {}", row.skipping())
            } else {
                continue;
            };
            return Err(row.problem(format!("{} {fault}; if it is a candidate, give cells = \"names\"", quoted(name))));
        }
        Ok(())
    }

    /// Candidates that are all numbers keep them. Others are numbered alphabetically.
    fn by_rank(&self, unranked: Unranked, is_vouched_for: bool) -> Result<Profile> {
        let spellings = self.spellings()?;
        let names = spellings.values().map(|&(name, _)| name).collect_vec();
        let numbers: Option<Vec<_>> = names.iter().map(|name| number::whole(name).map(|n| n as usize)).collect();
        let candidates = match numbers {
            Some(numbers) => numbers.into_iter().map(Candidate::numbered).collect_vec(),
            None => {
                if !is_vouched_for {
                    self.require_real_names(&spellings)?;
                }
                names.iter().zip(1..).map(|(&name, number)| Candidate { number, name: Some(name.into()) }).collect()
            }
        };
        let numbers: HashMap<_, _> =
            names.into_iter().zip(candidates.iter().map(|candidate| candidate.number)).collect();
        let mut profile = Profile::without_ballots(candidates.into_iter().arranged().dedup().collect(), unranked)?;
        for row in &self.sheet.rows {
            let mut tiers = BTreeMap::<_, Vec<usize>>::new();
            self.marks(row).for_each(|(rank, name)| tiers.entry(rank).or_default().push(numbers[name]));
            self.cast(&mut profile, row, tiers)?;
        }
        Ok(profile)
    }
}

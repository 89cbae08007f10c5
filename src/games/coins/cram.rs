//! Cram: either player places a domino either way. A board is the sum of its connected regions.
//!
//! As in the solver of Lemoine and Viennot, the question is whether a region has a given value n, which one
//! option of value n refutes. Only the smaller regions of an option need their values, and the largest is
//! asked about what remains. A region that a half turn maps to itself is worth 0, by copying moves, if no
//! domino meets its own image.

use algebra::exact::bit_set::{components, members};
use algebra::exact::limits::{CRAM_CELLS, CRAM_REGIONS};
use algebra::exact::sorting::Arrange;
use algebra::exact::{Result, budget};
use rustc_hash::FxHashMap;

/// The free cells, row after row from the lowest bit.
#[derive(Clone, Copy, Debug)]
pub struct Board {
    pub free: u128,
    pub width: u32,
}

/// A connected board in its least orientation, with its width in the top byte.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Region([u64; 2]);

impl Board {
    /// The cells that are not in the last column.
    fn inner(self) -> u128 {
        let (mut last, mut span) = (1_u128 << (self.width - 1), self.width);
        while span < 128 {
            last |= last << span;
            span *= 2;
        }
        !last
    }

    pub fn options(self) -> impl Iterator<Item = Self> {
        let Self { free, width } = self;
        let across = members(free & (free >> 1) & self.inner()).map(|cell| 3_u128 << cell);
        let down = members(free & (free >> width)).map(move |cell| (1_u128 | (1 << width)) << cell);
        across.chain(down).map(move |domino| Self { free: free ^ domino, width })
    }

    /// Those that symmetry does not show to be worth 0, the largest last.
    fn regions(self) -> Vec<Region> {
        let (inner, width) = (self.inner(), self.width);
        let around =
            |cells: u128| ((cells & inner) << 1) | ((cells >> 1) & inner) | (cells << width) | (cells >> width);
        let mut regions: Vec<_> =
            components(self.free, around).filter_map(|free| Self { free, width }.region()).collect();
        regions.sort_unstable_by_key(|region| region.size());
        regions
    }

    fn region(self) -> Option<Region> {
        if self.free.is_power_of_two() {
            return None;
        }
        let top = self.free.trailing_zeros() / self.width;
        let height = self.free.ilog2() / self.width + 1 - top;
        let row = |index: u32| (self.free >> ((top + index) * self.width)) & ((1 << self.width) - 1);
        let columns = (0..height).fold(0, |columns, index| columns | row(index));
        let left = columns.trailing_zeros();
        let width = columns.ilog2() + 1 - left;
        let turned = |image: u128| image.reverse_bits() >> (128 - width * height);
        let least = |[a, b]: [u128; 2]| a.min(b).min(turned(a)).min(turned(b));

        let (mut upright, mut transposed) = ([0_u128; 2], [0_u128; 2]);
        for index in 0..height {
            let (row, mirrored) = (row(index) >> left, height - 1 - index);
            upright[0] |= row << (index * width);
            upright[1] |= row << (mirrored * width);
            for column in members(if width <= height { row } else { 0 }).map(|column| column as u32) {
                transposed[0] |= 1 << (column * height + index);
                transposed[1] |= 1 << (column * height + mirrored);
            }
        }
        let has_centre = (upright[0] >> (height / 2 * width + width / 2)) & 1 == 1 && (width | height) % 2 == 1;
        if upright[0] == turned(upright[0]) && !has_centre {
            return None;
        }
        let free = match width.cmp(&height) {
            std::cmp::Ordering::Greater => least(upright),
            std::cmp::Ordering::Less => least(transposed),
            std::cmp::Ordering::Equal => least(upright).min(least(transposed)),
        };
        let packed = free | (u128::from(width.max(height)) << CRAM_CELLS.most);
        Some(Region([packed as u64, (packed >> 64) as u64]))
    }
}

impl Region {
    fn board(self) -> Board {
        let packed = u128::from(self.0[0]) | (u128::from(self.0[1]) << 64);
        Board { free: packed & ((1 << CRAM_CELLS.most) - 1), width: (packed >> CRAM_CELLS.most) as u32 }
    }

    fn size(self) -> u32 {
        self.board().free.count_ones()
    }
}

/// For each region, the set of the values that it may still have. Play lasts at most 60 moves, so all are below 64.
#[derive(Default)]
pub struct Cram {
    possible: FxHashMap<Region, u64>,
}

impl Cram {
    fn possible(&self, region: Region) -> u64 {
        self.possible.get(&region).copied().unwrap_or_else(|| (2 << (region.size() / 2)) - 1)
    }

    fn region_value(&mut self, region: Region) -> Result<u32> {
        loop {
            let least = self.possible(region).trailing_zeros();
            if self.region_has(region, least)? {
                return Ok(least);
            }
        }
    }

    fn sum_value(&mut self, regions: &[Region]) -> Result<u32> {
        regions.iter().try_fold(0, |sum, &region| Ok(sum ^ self.region_value(region)?))
    }

    fn sum_has(&mut self, regions: &[Region], value: u32) -> Result<bool> {
        let Some((&largest, others)) = regions.split_last() else { return Ok(value == 0) };
        let rest = self.sum_value(others)?;
        self.region_has(largest, value ^ rest)
    }

    fn region_has(&mut self, region: Region, value: u32) -> Result<bool> {
        let (mut possible, bit) = (self.possible(region), 1_u64 << value);
        if possible & bit == 0 || possible == bit {
            return Ok(possible == bit);
        }
        budget::poll()?;
        CRAM_REGIONS.admit(self.possible.len())?;
        let mut open = Vec::new();
        for option in region.board().options().map(Board::regions) {
            let known =
                |sum, &part| Some(self.possible(part)).filter(|set| set.is_power_of_two()).map(|set| sum ^ set.ilog2());
            match option.iter().try_fold(0, known) {
                Some(reached) => possible &= !(1_u64 << reached),
                None => open.push(option),
            }
            if possible & bit == 0 {
                self.possible.insert(region, possible);
                return Ok(false);
            }
        }
        // Options that fall apart, or leave few moves, are the cheapest to settle.
        open.sort_by_cached_key(|option| option.last().map(|&largest| (largest.board().options().count(), largest)));
        for option in &open {
            if self.sum_has(option, value)? {
                self.possible.insert(region, possible & !bit);
                return Ok(false);
            }
        }
        // No option has the value, so the region has it or a smaller one.
        self.possible.insert(region, possible & (2 * bit - 1));
        Ok(self.region_value(region)? == value)
    }

    /// A full table would refuse every later question.
    fn make_room(&mut self) {
        if self.possible.len() as u64 >= CRAM_REGIONS.most {
            *self = Self::default();
        }
    }

    pub fn value(&mut self, board: Board) -> Result<u32> {
        self.make_room();
        self.sum_value(&board.regions())
    }

    /// One that wins by symmetry if there is one, since the others may be beyond a search.
    pub fn winning_option(&mut self, board: Board) -> Result<Option<Board>> {
        let mut options: Vec<_> = board.options().collect();
        options.arrange_by_key(|option| option.regions().last().map(|largest| largest.size()));
        for option in options {
            if self.is_losing(option)? {
                return Ok(Some(option));
            }
        }
        Ok(None)
    }

    pub fn is_losing(&mut self, board: Board) -> Result<bool> {
        self.make_room();
        self.sum_has(&board.regions(), 0)
    }
}

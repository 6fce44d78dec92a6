//! Builds a picture in reading order.

use super::{Cell, NO_SHAPE, Picture};
use crate::Error;
use crate::bits::RankedSet;
use crate::error::SizeLimit;
use crate::memory::Zeroed;

impl Picture {
    /// Asks `shows` about each cell, in reading order; `None` is the background. O(cells).
    ///
    /// # Errors
    ///
    /// [`Error::Empty`] for no cells, [`Error::TooLarge`] for more than 100 million,
    /// [`Error::UnknownShape`] for the name `u32::MAX`, [`Error::OutOfMemory`].
    pub fn from_fn(
        height: u32,
        width: u32,
        mut shows: impl FnMut(Cell) -> Option<u32>,
    ) -> Result<Self, Error> {
        SizeLimit::CELLS.admit_nonzero((height as usize).saturating_mul(width as usize))?;
        let mut picture_builder = PictureBuilder::new(height * width);
        for row in 0..height {
            for column in 0..width {
                match shows(Cell { row, column }) {
                    Some(NO_SHAPE) => return Err(Error::UnknownShape(NO_SHAPE)),
                    shape => picture_builder.add(shape.unwrap_or(NO_SHAPE), 1)?,
                }
            }
            picture_builder.end_row();
        }
        picture_builder.finish()
    }
}

/// The caller keeps the rows equally long, and within the limit.
pub(crate) struct PictureBuilder {
    /// The first `runs` are in use.
    names: Zeroed<u32>,
    starts: Vec<u64>,
    runs: usize,
    runs_above: usize,
    rows: u32,
    cells: usize,
    expected: usize,
    /// What the row so far ends with, or else what no shape is named.
    last: u64,
}

impl PictureBuilder {
    /// The most cells that [`PictureBuilder::extend`] takes. It needs at least one.
    pub const CELLS_AT_ONCE: usize = 64;

    /// `expected` is the number of cells, or 0 if that is not known.
    pub fn new(expected: u32) -> Self {
        let (names, starts, expected) = (Zeroed::Heap(Vec::new()), Vec::new(), expected as usize);
        Self { names, starts, runs: 0, runs_above: 0, rows: 0, cells: 0, expected, last: u64::MAX }
    }

    #[inline(always)]
    pub fn add(&mut self, shape: u32, cells: u32) -> Result<(), Error> {
        self.extend([shape].into_iter())?;
        self.cells += cells as usize - 1;
        Ok(())
    }

    /// Adds a cell of each shape. Every cell is written as a run, and only counted if it starts one,
    /// since a branch on that could not be predicted.
    #[inline(always)]
    pub fn extend(&mut self, shapes: impl ExactSizeIterator<Item = u32>) -> Result<(), Error> {
        let (word, more) = (self.cells / 64, shapes.len());
        if self.runs + Self::CELLS_AT_ONCE > self.names.len() || word + 2 > self.starts.len() {
            self.grow()?;
        }
        let names = &mut self.names[self.runs..][..Self::CELLS_AT_ONCE];
        let (mut runs, mut last, mut starts) = (0, self.last, 0_u64);
        for shape in shapes {
            let is_start = u64::from(shape) != last;
            names[runs % Self::CELLS_AT_ONCE] = shape;
            (runs, last, starts) =
                (runs + usize::from(is_start), shape.into(), 2 * starts + u64::from(is_start));
        }
        let starts = u128::from(starts.reverse_bits() >> (64 - more)) << (self.cells % 64);
        self.starts[word] |= starts as u64;
        self.starts[word + 1] |= (starts >> 64) as u64;
        (self.runs, self.cells, self.last) = (self.runs + runs, self.cells + more, last);
        Ok(())
    }

    /// Each step copies, and pages that are never written cost nothing. So this makes room for the whole
    /// picture if it goes on as it began, within bounds that follow what has arrived.
    #[cold]
    fn grow(&mut self) -> Result<(), Error> {
        let factor = (2 * self.expected / (self.cells + 1)).clamp(2, 32);
        if self.runs + Self::CELLS_AT_ONCE > self.names.len() {
            self.names.grow(self.runs * factor + 2 * Self::CELLS_AT_ONCE)?;
        }
        let words = self.starts.len().max(self.cells / 64 + 2 + self.cells / 1024);
        self.starts.try_reserve(words - self.starts.len()).map_err(|_| Error::OutOfMemory)?;
        self.starts.resize(words, 0);
        Ok(())
    }

    /// Returns how many runs the row has.
    pub fn end_row(&mut self) -> u32 {
        (self.rows, self.last) = (self.rows + 1, u64::MAX);
        (self.runs - std::mem::replace(&mut self.runs_above, self.runs)) as u32
    }

    pub fn finish(mut self) -> Result<Picture, Error> {
        let (height, width, words) = (self.rows, self.cells as u32 / self.rows, self.cells / 64 + 2);
        self.add(NO_SHAPE, 1)?;
        self.names.truncate(self.runs);
        self.starts.truncate(words);
        Ok(Picture { height, width, names: self.names, starts: RankedSet::new(self.starts)? })
    }
}

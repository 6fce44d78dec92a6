//! Builds a picture in reading order.

use super::{BARE, Picture};
use crate::Error;
use crate::memory::{self, Zeroed};

/// The caller keeps the rows equally long, and within the limit.
pub(crate) struct Painter {
    /// The first `count` are in use.
    runs: Zeroed<[u32; 2]>,
    count: usize,
    rows: Vec<u32>,
    cells: u32,
    expected: u32,
    /// What the row so far ends with, or else what no shape is named.
    last: u64,
}

impl Painter {
    /// `expected` is the number of cells, or 0 if that is not known.
    pub fn new(expected: u32) -> Self {
        Self { expected, runs: Zeroed::Heap(Vec::new()), count: 0, rows: vec![0], cells: 0, last: u64::MAX }
    }

    #[inline]
    pub fn add(&mut self, shape: u32, cells: u32) -> Result<(), Error> {
        self.extend([shape].into_iter())?;
        self.cells += cells - 1;
        Ok(())
    }

    /// Adds a cell of each shape. Every cell is written as a run, and only counted if it starts one,
    /// since a branch on that could not be predicted.
    #[inline(always)]
    pub fn extend(&mut self, shapes: impl ExactSizeIterator<Item = u32>) -> Result<(), Error> {
        let (mut count, mut cells, mut last) = (self.count, self.cells, self.last);
        if count + shapes.len() > self.runs.len() {
            self.grow(shapes.len())?;
        }
        let runs = &mut *self.runs;
        for shape in shapes {
            runs[count] = [cells, shape];
            (count, cells, last) = (count + usize::from(u64::from(shape) != last), cells + 1, shape.into());
        }
        (self.count, self.cells, self.last) = (count, cells, last);
        Ok(())
    }

    /// Each step copies, and pages that are never written cost nothing. So this makes room for the whole
    /// picture if it goes on as it began, within bounds that follow what has arrived.
    #[cold]
    fn grow(&mut self, more: usize) -> Result<(), Error> {
        let factor = (2 * self.expected / (self.cells + 1)).clamp(2, 32);
        self.runs.grow(self.count * factor as usize + more + 32)
    }

    /// Returns how many runs the row has.
    pub fn end_row(&mut self) -> Result<u32, Error> {
        let before = self.rows[self.rows.len() - 1];
        self.last = u64::MAX;
        memory::push(&mut self.rows, self.count as u32).map(|()| self.count as u32 - before)
    }

    pub fn finish(mut self) -> Result<Picture, Error> {
        let width = self.cells / (self.rows.len() as u32 - 1);
        self.add(BARE, 1)?;
        self.runs.truncate(self.count);
        Ok(Picture { width, runs: self.runs, rows: self.rows })
    }
}

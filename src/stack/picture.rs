//! What is seen from above, stored as runs of equal cells.

use std::ops::Range;

use super::Painter;
use crate::Error;
use crate::error::Limit;
use crate::memory::Zeroed;

/// Stands for the background where a shape's name is stored.
pub(crate) const BARE: u32 = u32::MAX;
/// From so many runs on, a second thread pays for its start. Few in tests, so that they use it.
const BUSY: usize = if cfg!(test) { 30 } else { 50_000 };

/// A place in a picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cell {
    /// From the top.
    pub row: u32,
    /// From the left.
    pub column: u32,
}

/// A rectangle of cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rect {
    /// Its first row.
    pub top: u32,
    /// Its first column.
    pub left: u32,
    /// How many rows it has.
    pub height: u32,
    /// How many columns it has.
    pub width: u32,
}

impl Rect {
    /// The numbers of its rows.
    pub fn rows(self) -> Range<u32> {
        self.top..self.top.saturating_add(self.height)
    }

    /// The numbers of its columns.
    pub fn columns(self) -> Range<u32> {
        self.left..self.left.saturating_add(self.width)
    }

    /// Whether a cell lies within it.
    pub fn contains(self, cell: Cell) -> bool {
        self.rows().contains(&cell.row) && self.columns().contains(&cell.column)
    }

    /// Its cells, in reading order.
    ///
    /// # Example
    ///
    /// ```
    /// use pecking::stack::{Cell, Rect};
    ///
    /// let window = Rect { top: 1, left: 2, height: 2, width: 3 };
    /// assert_eq!(window.cells().last(), Some(Cell { row: 2, column: 4 }));
    /// assert!(window.cells().all(|cell| window.contains(cell)));
    /// ```
    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        self.rows().flat_map(move |row| self.columns().map(move |column| Cell { row, column }))
    }
}

/// Cells that show the same shape, side by side in one row.
#[derive(Clone, Debug)]
pub(crate) struct Run {
    pub row: u32,
    pub columns: Range<u32>,
}

/// A grid of 1 to 100 million cells, each showing a shape or the background.
///
/// It takes 8 bytes for each run of equal cells in a row.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Picture {
    pub(super) width: u32,
    /// For each run, where it starts in reading order and what it shows; then the number of cells.
    pub(super) runs: Zeroed<[u32; 2]>,
    /// The first run of each row; then the number of runs.
    pub(super) rows: Vec<u32>,
}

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
        if height == 0 || width == 0 {
            return Err(Error::Empty);
        }
        Limit::CELLS.admit((height as usize).saturating_mul(width as usize))?;
        let mut painter = Painter::new(height * width);
        for row in 0..height {
            for column in 0..width {
                match shows(Cell { row, column }) {
                    Some(BARE) => return Err(Error::UnknownShape(BARE)),
                    shape => painter.add(shape.unwrap_or(BARE), 1)?,
                }
            }
            painter.end_row()?;
        }
        painter.finish()
    }

    /// How many rows there are. O(1).
    pub fn height(&self) -> u32 {
        self.rows.len() as u32 - 1
    }

    /// How many columns there are. O(1).
    pub fn width(&self) -> u32 {
        self.width
    }

    /// The shape that shows in a cell, or `None` for the background. O(log width).
    ///
    /// # Panics
    ///
    /// If the cell is outside the picture.
    pub fn shows(&self, cell: Cell) -> Option<u32> {
        assert!(cell.row < self.height() && cell.column < self.width, "{cell:?} is outside the picture");
        let (runs, at) = (&self.runs[self.runs_of_row(cell.row)], cell.row * self.width + cell.column);
        Some(runs[runs.partition_point(|&[start, _]| start <= at) - 1][1]).filter(|&shape| shape != BARE)
    }

    /// Every cell, in reading order.
    pub(crate) fn cells(&self) -> impl Iterator<Item = Cell> + Clone + use<> {
        Rect { top: 0, left: 0, height: self.height(), width: self.width }.cells()
    }

    pub(crate) fn run_count(&self) -> usize {
        self.runs.len() - 1
    }

    pub(super) fn is_busy(&self) -> bool {
        self.run_count() >= BUSY
    }

    /// As they are stored, for loops that cannot afford a call for each.
    pub(super) fn runs(&self) -> &[[u32; 2]] {
        &self.runs
    }

    pub(crate) fn runs_of_row(&self, row: u32) -> Range<usize> {
        self.rows[row as usize] as usize..self.rows[row as usize + 1] as usize
    }

    #[inline]
    pub(crate) fn run(&self, index: usize) -> Run {
        let (start, end) = (self.runs[index][0], self.runs[index + 1][0]);
        let column = start % self.width;
        Run { row: start / self.width, columns: column..column + (end - start) }
    }

    /// What a run shows, which may be [`BARE`].
    #[inline]
    pub(crate) fn run_shows(&self, index: usize) -> u32 {
        self.runs[index][1]
    }
}

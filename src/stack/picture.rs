//! What is seen from above, run-length encoded.

use std::ops::Range;

use crate::bits::{RankedSet, word_from};
use crate::memory::Zeroed;

/// Stands for the background where a shape's name is stored.
pub(crate) const NO_SHAPE: u32 = u32::MAX;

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
pub(crate) struct RowRun {
    /// The shape, or [`NO_SHAPE`].
    pub shows: u32,
    pub row: u32,
    pub columns: Range<u32>,
}

/// A grid of 1 to 100 million cells, each showing a shape or the background.
///
/// It takes 4 bytes for each run of equal cells in a row, and under two bits a cell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Picture {
    pub(super) height: u32,
    pub(super) width: u32,
    /// What each run shows. A run of background follows the last row, so that every real one has an end.
    pub(super) names: Zeroed<u32>,
    /// The cells that start a run, by their numbers in reading order. It ends with a spare word.
    pub(super) starts: RankedSet,
}

impl Picture {
    /// How many rows there are. O(1).
    pub fn height(&self) -> u32 {
        self.height
    }

    /// How many columns there are. O(1).
    pub fn width(&self) -> u32 {
        self.width
    }

    /// The shape that shows in a cell, or `None` for the background. O(1).
    ///
    /// # Panics
    ///
    /// If the cell is outside the picture.
    pub fn shows(&self, cell: Cell) -> Option<u32> {
        assert!(cell.row < self.height() && cell.column < self.width, "{cell:?} is outside the picture");
        Some(self.names[self.run_at(cell)]).filter(|&shape| shape != NO_SHAPE)
    }

    /// Every cell, in reading order.
    pub(crate) fn cells(&self) -> impl Iterator<Item = Cell> + Clone + use<> {
        self.area().cells()
    }

    pub(crate) fn area(&self) -> Rect {
        Rect { top: 0, left: 0, height: self.height, width: self.width }
    }

    pub(crate) fn run_count(&self) -> usize {
        self.names.len() - 1
    }

    /// Every run, in reading order.
    pub(crate) fn runs(&self) -> impl Iterator<Item = RowRun> {
        (0..self.height).flat_map(|row| self.runs_of_row(row))
    }

    pub(crate) fn runs_of_row(&self, row: u32) -> impl Iterator<Item = RowRun> {
        let (first, mut end) = (row * self.width, 0);
        self.names_of_row(row).iter().map(move |&shows| {
            let start = end;
            end = self.run_end(first + start) - first;
            RowRun { shows, row, columns: start..end }
        })
    }

    pub(super) fn names_of_row(&self, row: u32) -> &[u32] {
        let [from, to] = [row, row + 1].map(|row| self.run_at(Cell { row, column: 0 }));
        &self.names[from..to]
    }

    /// The number of the run that holds a cell.
    #[inline(always)]
    pub(super) fn run_at(&self, cell: Cell) -> usize {
        self.starts.below((cell.row * self.width + cell.column) as usize + 1) - 1
    }

    /// The cell after the run that holds a cell, both by their numbers in reading order. O(length/64).
    #[inline(always)]
    pub(super) fn run_end(&self, cell: u32) -> u32 {
        let mut from = cell + 1;
        loop {
            match word_from(self.starts.words(), from as usize) {
                0 => from += 64,
                starts => return from + starts.trailing_zeros(),
            }
        }
    }
}

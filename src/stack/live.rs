//! A grid of cells that start live and only die, which finds a live cell in a rectangle in
//! O(log height · log₆₄ width). At most four bits a cell, whatever the proportions.

use super::picture::Run;
use super::{Cell, Picture, Rect};
use crate::Error;
use crate::bits::{FullSet, low};

/// A binary tree over the rows: node `height + r` is row `r`, and node `i` is the union of nodes
/// `2i` and `2i + 1`. Column `c` of node `i` is member `i · stride + c` of one set.
pub(super) struct Live {
    height: usize,
    /// Divides 64 or is a multiple of it, so a column has the same neighbours in its word in every node.
    stride: usize,
    set: FullSet,
}

impl Live {
    pub fn new(picture: &Picture) -> Result<Self, Error> {
        let (height, width) = (picture.height() as usize, picture.width() as usize);
        let stride = width.next_power_of_two().min(width.next_multiple_of(64));
        Ok(Self { height, stride, set: FullSet::new(2 * height * stride)? })
    }

    pub fn revive_all(&mut self) {
        self.set.refill();
    }

    #[inline]
    pub fn kill(&mut self, run: Run) {
        let (mut column, end) = (run.columns.start as usize, run.columns.end as usize);
        while column < end {
            let length = (end - column).min(64 - column % 64);
            let (mut node, mut dying) = (self.height + run.row as usize, low(length));
            while dying != 0 && node > 0 {
                self.set.remove(node * self.stride + column, dying);
                dying &= !self.set.word_from((node ^ 1) * self.stride + column);
                node /= 2;
            }
            column += length;
        }
    }

    #[inline]
    pub fn find(&self, within: Rect) -> Option<Cell> {
        let (mut from, mut to) =
            (self.height + within.top as usize, self.height + within.rows().end as usize);
        while from < to {
            if from % 2 == 1
                && let Some(cell) = self.find_under(from, within)
            {
                return Some(cell);
            }
            if to % 2 == 1
                && let Some(cell) = self.find_under(to - 1, within)
            {
                return Some(cell);
            }
            (from, to) = (from.div_ceil(2), to / 2);
        }
        None
    }

    #[inline]
    fn find_under(&self, mut node: usize, within: Rect) -> Option<Cell> {
        let from = node * self.stride + within.left as usize;
        let column = self.set.first(from, from + within.width as usize - 1)? - node * self.stride;
        while node < self.height {
            node = 2 * node + (!self.set.word_from(2 * node * self.stride + column) & 1) as usize;
        }
        Some(Cell { row: (node - self.height) as u32, column: column as u32 })
    }
}

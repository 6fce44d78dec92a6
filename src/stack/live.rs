//! A grid of cells that only ever die, which finds a live cell in a rectangle in
//! O(log height · log₆₄ width), amortised. Under three bits a cell, whatever the proportions.

use std::ops::Range;

use super::{Cell, Picture, Rect};
use crate::Error;
use crate::bits::{FadingSet, low};

/// The rows of a band. Few in tests, so that small pictures reach the tree.
const BAND: usize = if cfg!(test) { 2 } else { 16 };

/// The rows, and a binary tree over their bands: node `bands + b` covers band `b`, and node `i`
/// covers nodes `2i` and `2i + 1`. A node has a column if one of its rows may have it. It mostly
/// learns of a death only when a search finds it out, so killing is cheap, and so are small rectangles.
pub(super) struct Live {
    bands: usize,
    /// Column `c` of row or node `i` is member `i · stride + c`. The stride divides 64 or is a
    /// multiple of it, so a column has the same neighbours in its word everywhere.
    stride: usize,
    rows: FadingSet,
    tree: FadingSet,
}

impl Live {
    /// A grid as large as the picture, in which the cells of `areas` are live or, if `all_but`, the others.
    pub fn new(picture: &Picture, all_but: bool, areas: impl Iterator<Item = Rect>) -> Result<Self, Error> {
        let (height, width) = (picture.height() as usize, picture.width() as usize);
        let (bands, stride) = (height / BAND, width.next_power_of_two().min(width.next_multiple_of(64)));
        let rows = FadingSet::new(height * stride, |words| {
            words.fill(if all_but { !0 } else { 0 });
            for area in areas {
                for (column, mask) in words_of(area) {
                    area.rows()
                        .map(|row| row as usize * stride + column)
                        .for_each(|at| words[at / 64] ^= mask << (at % 64));
                }
            }
        })?;
        Ok(Self { bands, stride, rows, tree: FadingSet::new(2 * bands * stride, |words| words.fill(!0))? })
    }

    #[inline(always)]
    pub fn kill(&mut self, areas: impl Iterator<Item = Rect>) {
        for area in areas {
            self.kill_area(area);
        }
    }

    #[inline(always)]
    fn kill_area(&mut self, area: Rect) {
        let (top, bottom) = (area.top as usize, (area.top + area.height) as usize);
        for (column, mask) in words_of(area) {
            self.rows.remove_each((top..bottom).map(|row| row * self.stride + column), mask);
            // Telling the nodes that lie wholly within the area is cheaper than letting searches find out.
            let (mut from, mut to) = (self.bands + top.div_ceil(BAND), self.bands + bottom / BAND);
            while from < to {
                self.tree.remove_each((from..to).map(|node| node * self.stride + column), mask);
                (from, to) = (from.div_ceil(2), to / 2);
            }
        }
    }

    #[inline(always)]
    pub fn find(&mut self, within: Rect) -> Option<Cell> {
        let (top, bottom) = (within.top as usize, within.rows().end as usize);
        if bottom - top < 2 * BAND {
            return self.find_in_rows(top..bottom, within);
        }
        let (first, last) = (top.div_ceil(BAND), bottom / BAND);
        (self.find_in_bands(first..last, within))
            .or_else(|| self.find_in_rows(top..first * BAND, within))
            .or_else(|| self.find_in_rows(last * BAND..bottom, within))
    }

    /// The first of the columns of `within` that row or node `line` has.
    #[inline(always)]
    fn first(&self, set: &FadingSet, line: usize, within: Rect) -> Option<usize> {
        let from = line * self.stride + within.left as usize;
        Some(set.first(from, from + within.width as usize - 1)? - line * self.stride)
    }

    #[inline(always)]
    fn find_in_rows(&self, mut rows: Range<usize>, within: Rect) -> Option<Cell> {
        if within.width > 64 {
            return rows.find_map(|row| {
                Some(Cell { row: row as u32, column: self.first(&self.rows, row, within)? as u32 })
            });
        }
        let columns = low(within.width as usize);
        for row in rows {
            let live = self.rows.word_from(row * self.stride + within.left as usize) & columns;
            if live != 0 {
                return Some(Cell { row: row as u32, column: within.left + live.trailing_zeros() });
            }
        }
        None
    }

    fn find_in_bands(&mut self, bands: Range<usize>, within: Rect) -> Option<Cell> {
        let (mut from, mut to) = (self.bands + bands.start, self.bands + bands.end);
        while from < to {
            let nodes = [(from % 2 == 1).then_some(from), (to % 2 == 1).then_some(to - 1)];
            if let Some(cell) = nodes.into_iter().flatten().find_map(|node| self.find_under(node, within)) {
                return Some(cell);
            }
            (from, to) = (from.div_ceil(2), to / 2);
        }
        None
    }

    fn find_under(&mut self, root: usize, within: Rect) -> Option<Cell> {
        loop {
            let (column, mut node, stride) = (self.first(&self.tree, root, within)?, root, self.stride);
            while node < self.bands {
                node = 2 * node + (!self.tree.word_from(2 * node * stride + column) & 1) as usize;
            }
            let rows = (node - self.bands) * BAND..(node - self.bands + 1) * BAND;
            let words = rows.map(|row| (row, self.rows.word_from(row * stride + column)));
            if let Some((row, _)) = words.clone().find(|(_, word)| word & 1 == 1) {
                return Some(Cell { row: row as u32, column: column as u32 });
            }
            // The band was out of date. Correct the rest of this word, there and above.
            let mut dead = words.fold(low(stride.min(64) - column % 64), |dead, (_, word)| dead & !word);
            while dead != 0 && node > 0 {
                self.tree.remove(node * stride + column, dead);
                dead &= !self.tree.word_from((node ^ 1) * stride + column);
                node /= 2;
            }
        }
    }
}

/// The columns of an area, a word at a time: the first of them, and a mask of those from there on.
#[inline(always)]
fn words_of(area: Rect) -> impl Iterator<Item = (usize, u64)> {
    let (mut column, end) = (area.left as usize, (area.left + area.width) as usize);
    std::iter::from_fn(move || {
        let (first, length) = (column, (end - column).min(64 - column % 64));
        column += length;
        (length > 0).then(|| (first, low(length)))
    })
}

//! A segment tree of bitsets over a grid of cells that only ever die. It finds a live cell in a rectangle
//! in O(log height · log₆₄ width), amortised, and takes under two bits a cell, with the width rounded up to
//! 64.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::u64x8;

use super::{Cell, Picture, Rect};
use crate::bits::{ShrinkingSet, low};
use crate::{Error, memory};

/// The rows of a strip that fit two vectors.
const ROWS_AT_ONCE: usize = 16;

pub(super) type LiveCells = BandedGrid<ROWS_AT_ONCE, 64>;

/// The cells, and two summaries of where some may still be live. These mostly learn of a death only
/// when a search finds it out, so killing is cheap, and so are small rectangles.
///
/// A band, which is a leaf of the tree, has `BAND_ROWS` rows. Across more than `LONG_ROW_STRIPS` strips,
/// asking which to look at is quicker than looking at all.
pub(super) struct BandedGrid<const BAND_ROWS: usize, const LONG_ROW_STRIPS: usize> {
    height: usize,
    bands: usize,
    strips: usize,
    /// A strip is 64 columns, and its word for a row is at `strip · height + row`. So the words of a
    /// small or a tall rectangle lie side by side. Spare words follow, for a last look.
    words: Vec<u64>,
    /// Has `row · strips + strip` if that word may not be empty.
    rows: ShrinkingSet,
    /// A binary tree: node `bands + b` covers band `b`, and node `i` covers nodes `2i` and `2i + 1`.
    /// Has `node · strips · 64 + column` if one of the node's rows may have that column.
    tree: ShrinkingSet,
}

impl<const BAND_ROWS: usize, const LONG_ROW_STRIPS: usize> BandedGrid<BAND_ROWS, LONG_ROW_STRIPS> {
    /// A grid as large as the picture, in which the cells of `areas` are live or, if `all_but`, the others.
    /// The areas must not overlap.
    pub fn new(picture: &Picture, all_but: bool, areas: impl Iterator<Item = Rect>) -> Result<Self, Error> {
        let (height, strips) = (picture.height() as usize, (picture.width() as usize).div_ceil(64));
        let mut words = memory::collect(std::iter::repeat_n(
            if all_but { !0 } else { 0 },
            strips * height + ROWS_AT_ONCE,
        ))?;
        areas.for_each(|area| {
            for (strip, mask) in strips_of(area) {
                words[strip * height + area.top as usize..][..area.height as usize]
                    .iter_mut()
                    .for_each(|word| *word ^= mask);
            }
        });
        Self::of(height, strips, words)
    }

    fn of(height: usize, strips: usize, words: Vec<u64>) -> Result<Self, Error> {
        let bands = height / BAND_ROWS;
        let (rows, tree) =
            (ShrinkingSet::full(height * strips)?, ShrinkingSet::full(2 * bands * strips * 64)?);
        Ok(Self { height, bands, strips, words, rows, tree })
    }

    pub fn copy(&self) -> Result<Self, Error> {
        Self::of(self.height, self.strips, memory::collect(self.words.iter().copied())?)
    }

    #[inline(always)]
    pub fn kill(&mut self, area: Rect) {
        let (top, bottom) = (area.top as usize, (area.top + area.height) as usize);
        for (strip, mask) in strips_of(area) {
            self.words[strip * self.height..][top..bottom].iter_mut().for_each(|word| *word &= !mask);
            // Telling the nodes that lie wholly within the area is cheaper than letting searches find out.
            let (mut from, mut to) = (self.bands + top.div_ceil(BAND_ROWS), self.bands + bottom / BAND_ROWS);
            while from < to {
                (from..to).for_each(|node| self.tree.remove(self.in_tree(node, 64 * strip), mask));
                (from, to) = (from.div_ceil(2), to / 2);
            }
        }
    }

    /// A live cell of the first area that has one. A closure here would lose the caller's vector unit.
    #[inline(always)]
    pub fn find_in_any<S: Simd>(&mut self, simd: S, areas: impl Iterator<Item = Rect>) -> Option<Cell> {
        for area in areas {
            if let found @ Some(_) = self.find(simd, area) {
                return found;
            }
        }
        None
    }

    #[inline(always)]
    pub fn find<S: Simd>(&mut self, simd: S, within: Rect) -> Option<Cell> {
        let (top, bottom) = (within.top as usize, (within.top + within.height) as usize);
        if bottom - top < 2 * BAND_ROWS {
            return self.find_in_rows(simd, top..bottom, within);
        }
        let (first, last) = (top.div_ceil(BAND_ROWS), bottom / BAND_ROWS);
        let mut found = self.find_in_bands(first..last, within);
        for rows in [top..first * BAND_ROWS, last * BAND_ROWS..bottom] {
            if found.is_none() {
                found = self.find_in_rows(simd, rows, within);
            }
        }
        found
    }

    /// The first in reading order.
    #[inline(always)]
    fn find_in_rows<S: Simd>(&mut self, simd: S, rows: Range<usize>, within: Rect) -> Option<Cell> {
        let ends = [within.left as usize / 64, (within.left + within.width - 1) as usize / 64];
        if ends[1] - ends[0] > LONG_ROW_STRIPS {
            return self.find_in_long_rows(rows, ends, within);
        }
        let (mut top, masks) = (rows.start, [mask_of(within, ends[0]), mask_of(within, ends[1])]);
        while top < rows.end {
            // The two ends may be the same strip. No branch depends on that, or on a single row.
            let (left, right) = (self.load_rows(simd, ends[0], top), self.load_rows(simd, ends[1], top));
            let mut live =
                [left[0] & masks[0] | right[0] & masks[1], left[1] & masks[0] | right[1] & masks[1]];
            for strip in ends[0] + 1..ends[1] {
                let inner = self.load_rows(simd, strip, top);
                live = [live[0] | inner[0], live[1] | inner[1]];
            }
            let down = (live[0].simd_ne(0).to_bitmask() | live[1].simd_ne(0).to_bitmask() << 8)
                .trailing_zeros() as usize;
            if down < BAND_ROWS.min(rows.end - top) {
                let cells = |(strip, mask)| (strip, self.words[strip * self.height + top + down] & mask);
                let (strip, cells) = strips_of(within).map(cells).find(|&(_, cells)| cells != 0)?;
                return Some(first_of(top + down, strip, cells));
            }
            top += BAND_ROWS;
        }
        None
    }

    fn find_in_long_rows(&mut self, mut rows: Range<usize>, ends: [usize; 2], within: Rect) -> Option<Cell> {
        rows.find_map(|row| {
            let (start, mut strip) = (row * self.strips, ends[0]);
            while strip <= ends[1] {
                strip = self.rows.first(start + strip, start + ends[1])? - start;
                let word = self.words[strip * self.height + row];
                if word & mask_of(within, strip) != 0 {
                    return Some(first_of(row, strip, word & mask_of(within, strip)));
                }
                self.rows.remove(start + strip, u64::from(word == 0));
                strip += 1;
            }
            None
        })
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
        let from = self.in_tree(root, within.left as usize);
        loop {
            let column = self.tree.first(from, from + within.width as usize - 1)? - self.in_tree(root, 0);
            let (strip, bit, mut node) = (column / 64, 1 << (column % 64), root);
            while node < self.bands {
                node = 2 * node + usize::from(self.tree_word(2 * node, strip) & bit == 0);
            }
            let top = (node - self.bands) * BAND_ROWS;
            let band = &self.words[strip * self.height + top..][..BAND_ROWS];
            if let Some(row) = band.iter().position(|word| word & bit != 0) {
                return Some(first_of(top + row, strip, bit));
            }
            // The band was out of date. Correct this strip of it, there and above.
            let mut dead = !band.iter().fold(0, |live, word| live | word);
            while dead != 0 && node > 0 {
                self.tree.remove(self.in_tree(node, 64 * strip), dead);
                dead &= !self.tree_word(node ^ 1, strip);
                node /= 2;
            }
        }
    }

    #[inline(always)]
    fn load_rows<S: Simd>(&self, simd: S, strip: usize, top: usize) -> [u64x8<S>; 2] {
        let (upper, lower) = self.words[strip * self.height + top..][..ROWS_AT_ONCE].split_at(8);
        [u64x8::from_slice(simd, upper), u64x8::from_slice(simd, lower)]
    }

    #[inline(always)]
    fn in_tree(&self, node: usize, column: usize) -> usize {
        node * self.strips * 64 + column
    }

    fn tree_word(&self, node: usize, strip: usize) -> u64 {
        self.tree.word(node * self.strips + strip)
    }
}

/// The strips that an area meets, each with the area's columns in it.
#[inline(always)]
fn strips_of(area: Rect) -> impl Iterator<Item = (usize, u64)> {
    (area.left as usize / 64..((area.left + area.width) as usize).div_ceil(64))
        .map(move |strip| (strip, mask_of(area, strip)))
}

#[inline(always)]
fn mask_of(area: Rect, strip: usize) -> u64 {
    let before = |column: u32| low((column as usize).saturating_sub(64 * strip));
    before(area.left + area.width) & !before(area.left)
}

/// The first of some cells of a strip's row.
#[inline(always)]
fn first_of(row: usize, strip: usize, cells: u64) -> Cell {
    Cell { row: row as u32, column: 64 * strip as u32 + cells.trailing_zeros() }
}

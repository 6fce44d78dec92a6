//! The shapes that show, each with its runs.
//!
//! They are numbered as they first appear, so that shapes which are close in the picture are close
//! in memory. By name they are scattered, and the search would spend its time on cache misses.

use std::ops::Range;

use super::picture::{BARE, Run};
use super::{Cell, Picture, Rect};
use crate::error::Limit;
use crate::memory::Zeroed;
use crate::{Error, memory};

const NONE: u32 = u32::MAX;

#[derive(Clone, Debug)]
pub(super) struct Shape {
    pub name: u32,
    /// The bounding box of its cells, until the scene knows better.
    pub extent: Rect,
    /// Where its runs lie in `spans`.
    spans: Range<u32>,
}

#[derive(Clone, Debug)]
pub(super) struct Visible {
    pub shapes: Vec<Shape>,
    /// Their numbers, ascending by name.
    pub by_name: Vec<u32>,
    pub has_background: bool,
    /// For each run of the picture, its shape.
    owners: Vec<u32>,
    /// For each 64 cells in reading order, those that start a run, and how many runs start before them.
    /// Unlike a binary search, this finds a cell's run with one look at memory.
    starts: Vec<(u64, u32)>,
    /// The runs again, shape by shape, as cells in reading order.
    spans: Vec<Range<u32>>,
}

/// Each name's place in a table: the name itself or, if names are far apart, its rank.
struct Places {
    count: usize,
    ranked: Option<Vec<u32>>,
}

impl Places {
    fn new(picture: &Picture) -> Result<Self, Error> {
        let names = (0..picture.run_count()).map(|run| picture.run_shows(run));
        // The background wraps round to 0.
        let count = names.clone().map(|name| name.wrapping_add(1)).max().unwrap_or(0) as usize;
        if count / 4 <= picture.run_count() {
            return Ok(Self { count, ranked: None });
        }
        let mut ranked = memory::collect(names)?;
        ranked.sort_unstable();
        ranked.dedup();
        Ok(Self { count: ranked.len(), ranked: Some(ranked) })
    }

    #[inline]
    fn of(&self, name: u32) -> usize {
        self.ranked.as_ref().map_or(name as usize, |ranked| ranked.partition_point(|&other| other < name))
    }
}

impl Visible {
    pub fn new(picture: &Picture) -> Result<Self, Error> {
        let (mut shapes, mut owners) = (Vec::new(), memory::with_capacity(picture.run_count())?);
        let places = Places::new(picture)?;
        // At each name's place, how many shapes had appeared once it had.
        let mut table = Zeroed::<u32>::new(places.count)?;
        let table = &mut *table;
        let mut has_background = false;
        for row in 0..picture.height() {
            for index in picture.runs_of_row(row) {
                let (name, Run { columns, .. }) = (picture.run_shows(index), picture.run(index));
                if name == BARE {
                    owners.push(NONE);
                    has_background = true;
                    continue;
                }
                let appeared = &mut table[places.of(name)];
                if *appeared == 0 {
                    Limit::SHAPES.admit(shapes.len() + 1)?;
                    let extent = Rect { top: row, left: columns.start, height: 0, width: 0 };
                    memory::push(&mut shapes, Shape { name, extent, spans: 0..0 })?;
                    *appeared = shapes.len() as u32;
                }
                let number = *appeared - 1;
                let Shape { extent, spans, .. } = &mut shapes[number as usize];
                let (left, right) = (extent.left.min(columns.start), extent.columns().end.max(columns.end));
                *extent = Rect { top: extent.top, left, height: row + 1 - extent.top, width: right - left };
                spans.end += 1;
                owners.push(number);
            }
        }

        let mut by_name = memory::with_capacity(shapes.len())?;
        by_name.extend(table.iter().filter_map(|appeared| appeared.checked_sub(1)));

        // A counting sort. So far, `spans.end` has counted each shape's runs.
        let mut total = 0;
        for shape in &mut shapes {
            (shape.spans, total) = (total..total, total + shape.spans.end);
        }
        let mut spans = memory::collect(std::iter::repeat_n(0..0, total as usize))?;
        for (run, &owner) in owners.iter().enumerate().filter(|&(_, &owner)| owner != NONE) {
            let next = &mut shapes[owner as usize].spans.end;
            spans[*next as usize] = picture.span(run);
            *next += 1;
        }
        let words = (picture.height() * picture.width()).div_ceil(64) as usize;
        let (mut starts, mut before) = (memory::collect(std::iter::repeat_n((0_u64, 0), words))?, 0);
        for cell in (0..picture.run_count()).map(|run| picture.span(run).start as usize) {
            starts[cell / 64].0 |= 1 << (cell % 64);
        }
        for word in &mut starts {
            (word.1, before) = (before, before + word.0.count_ones());
        }
        Ok(Self { shapes, by_name, has_background, owners, starts, spans })
    }

    /// The number of the shape that a run shows.
    #[inline]
    pub fn of_run(&self, run: usize) -> Option<usize> {
        Some(self.owners[run]).filter(|&shape| shape != NONE).map(|shape| shape as usize)
    }

    #[inline]
    pub fn at(&self, picture: &Picture, cell: Cell) -> Option<usize> {
        self.of_run(self.run_at(picture, cell))
    }

    /// The run that holds a cell.
    #[inline]
    pub fn run_at(&self, picture: &Picture, cell: Cell) -> usize {
        let cell = (cell.row * picture.width() + cell.column) as usize;
        let (starts, before) = self.starts[cell / 64];
        (before + (starts << (63 - cell % 64)).count_ones()) as usize - 1
    }

    /// A shape's runs, in reading order.
    #[inline]
    pub fn runs<'a>(&'a self, picture: &'a Picture, shape: usize) -> impl Iterator<Item = Run> + 'a {
        let Range { start, end } = self.shapes[shape].spans;
        self.spans[start as usize..end as usize].iter().map(|span| picture.locate(span.clone()))
    }
}

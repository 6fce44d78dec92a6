//! The shapes that show, each with its runs.
//!
//! They are numbered as they first appear, so that shapes which are close in the picture are close
//! in memory. By name they are scattered, and the search would spend its time on cache misses.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use super::picture::{BARE, Run};
use super::{Cell, Picture, Rect};
use crate::error::Limit;
use crate::{Error, memory};

const NONE: u32 = u32::MAX;

#[derive(Clone, Copy, Debug)]
pub(super) struct Shape {
    pub name: u32,
    /// The bounding box of its cells, until the scene knows better.
    pub extent: Rect,
    last_run: u32,
}

#[derive(Clone, Debug)]
pub(super) struct Visible {
    pub shapes: Vec<Shape>,
    pub has_background: bool,
    /// For each run of the picture, its shape and that shape's run before it.
    links: Vec<(u32, u32)>,
}

impl Visible {
    pub fn new(picture: &Picture) -> Result<Self, Error> {
        let (mut shapes, mut links) = (Vec::new(), memory::with_capacity(picture.run_count())?);
        let mut numbers = HashMap::with_hasher(foldhash::fast::RandomState::default());
        let mut has_background = false;
        for row in 0..picture.height() {
            for index in picture.runs_of_row(row) {
                let (name, Run { columns, .. }) = (picture.run_shows(index), picture.run(index));
                if name == BARE {
                    links.push((NONE, NONE));
                    has_background = true;
                    continue;
                }
                numbers.try_reserve(1).map_err(|_| Error::OutOfMemory)?;
                let number = match numbers.entry(name) {
                    Entry::Occupied(number) => *number.get(),
                    Entry::Vacant(number) => {
                        Limit::SHAPES.admit(shapes.len() + 1)?;
                        let extent = Rect { top: row, left: columns.start, height: 0, width: 0 };
                        memory::push(&mut shapes, Shape { name, extent, last_run: NONE })?;
                        *number.insert(shapes.len() as u32 - 1)
                    }
                };
                let Shape { extent, last_run, .. } = &mut shapes[number as usize];
                let (left, right) = (extent.left.min(columns.start), extent.columns().end.max(columns.end));
                *extent = Rect { top: extent.top, left, height: row + 1 - extent.top, width: right - left };
                links.push((number, std::mem::replace(last_run, index as u32)));
            }
        }
        Ok(Self { shapes, has_background, links })
    }

    /// The number of the shape that a run shows.
    #[inline]
    pub fn of_run(&self, run: usize) -> Option<usize> {
        Some(self.links[run].0).filter(|&shape| shape != NONE).map(|shape| shape as usize)
    }

    #[inline]
    pub fn at(&self, picture: &Picture, cell: Cell) -> Option<usize> {
        self.of_run(picture.run_at(cell))
    }

    /// A shape's runs, from the last to the first.
    #[inline]
    pub fn runs<'a>(&'a self, picture: &'a Picture, shape: usize) -> impl Iterator<Item = Run> + 'a {
        let before = |&run: &u32| Some(self.links[run as usize].1).filter(|&run| run != NONE);
        std::iter::successors(Some(self.shapes[shape].last_run), before).map(|run| picture.run(run as usize))
    }
}

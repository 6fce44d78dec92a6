//! The shapes that show, each with its cells.
//!
//! They are numbered from 1 as they first appear, so that shapes which are close in the picture are
//! close in memory. By name they are scattered, and the search would spend its time on cache misses.
//! The background is number 0, which spares the loops here a branch.

use bytemuck::{Pod, Zeroable};

use super::blocks::{Starts, blocks};
use super::numbering::Numbering;
use super::{Cell, Picture, Rect};
use crate::error::Limit;
use crate::memory::{self, Zeroed};
use crate::{Error, threads};

pub(super) const BACKGROUND: usize = 0;

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Shape {
    pub name: u32,
    /// How many cells show it.
    pub cells: u32,
    /// The bounding box of those, until the scene knows better: `!top`, `!left`, bottom and right. So
    /// each only grows, and zeros are a box that any other replaces.
    edges: [u32; 4],
    /// How many blocks they make up.
    pub blocks: u32,
}

impl Shape {
    #[inline(always)]
    pub fn extent(&self) -> Rect {
        let [top, left, bottom, right] = self.edges;
        Rect { top: !top, left: !left, height: bottom - !top, width: right - !left }
    }

    /// Makes the extent just large enough to hold `area` too.
    #[inline(always)]
    pub fn stretch(&mut self, Rect { top, left, height, width }: Rect) {
        let edges = [!top, !left, top + height, left + width];
        self.edges = std::array::from_fn(|side| self.edges[side].max(edges[side]));
    }

    pub fn set_extent(&mut self, extent: Rect) {
        self.edges = [0; 4];
        self.stretch(extent);
    }
}

#[derive(Clone, Debug)]
pub(super) struct Visible {
    pub shapes: Zeroed<Shape>,
    /// The name and the number of each but the background, ascending.
    pub by_name: Zeroed<[u32; 2]>,
    /// For each run of the picture, its shape.
    pub owners: Zeroed<u32>,
    pub starts: Starts,
    /// The shapes of more than one block, from the top down. Any other fills its bounding box.
    pub several: Vec<u32>,
    blocks: Zeroed<[u32; 2]>,
}

impl Visible {
    pub fn new(picture: &Picture) -> Result<Self, Error> {
        let (apart, join) = (picture.is_busy(), || {
            Starts::new(picture).and_then(|starts| Ok((blocks(picture, &starts)?, starts)))
        });
        let (joined, numbered) = threads::both(apart, join, || Numbering::new(picture));
        let ((blocks, starts), (numbering, owners)) = (joined?, numbered?);
        Limit::SHAPES.admit(numbering.count)?;

        let mut visible = Self {
            shapes: Zeroed::new(0)?,
            by_name: Zeroed::new(0)?,
            owners,
            starts,
            several: Vec::new(),
            blocks,
        };
        let (shapes, by_name) =
            threads::both(apart, || visible.measure(picture, numbering.count), || numbering.by_name());
        ((visible.shapes, visible.several), visible.by_name) = (shapes?, by_name?);
        Ok(visible)
    }

    fn measure(&self, picture: &Picture, count: usize) -> Result<(Zeroed<Shape>, Vec<u32>), Error> {
        let mut shapes = Zeroed::<Shape>::new(count + 1)?;
        let (table, mut several) = (&mut *shapes, memory::with_capacity(count)?);
        for (owner, name, area) in self.blocks(picture) {
            let shape = &mut table[owner];
            shape.stretch(rect(area, picture.width()));
            (shape.name, shape.cells, shape.blocks) =
                (name, shape.cells + area[1] * area[2], shape.blocks + 1);
            if shape.blocks == 2 && owner != BACKGROUND {
                several.push(owner as u32);
            }
        }
        Ok((shapes, several))
    }

    /// The number of the shape that a cell shows.
    #[inline(always)]
    pub fn at(&self, cell: Cell) -> usize {
        self.owners[self.starts.run_at(cell)] as usize
    }

    /// Each block's shape by number and by name, and its first cell in reading order, its height and its width.
    #[inline(always)]
    pub fn blocks(&self, picture: &Picture) -> impl Iterator<Item = (usize, u32, [u32; 3])> {
        let (owners, runs) = (&*self.owners, picture.runs());
        self.blocks.iter().map(move |&[run, height]| {
            let ([start, name], end) = (runs[run as usize], runs[run as usize + 1][0]);
            (owners[run as usize] as usize, name, [start, height, end - start])
        })
    }
}

#[inline(always)]
pub(super) fn rect([start, height, width]: [u32; 3], row_length: u32) -> Rect {
    Rect { top: start / row_length, left: start % row_length, height, width }
}

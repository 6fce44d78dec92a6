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
use crate::memory::Zeroed;
use crate::{Error, threads};

/// Its shape by number and by name, and its first cell in reading order, its height and its width.
type Block = (usize, u32, [u32; 3]);

pub(super) const BACKGROUND: usize = 0;
/// More than any place or block.
const LONE: u32 = 1 << 31;

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Shape {
    pub name: u32,
    pub number: u32,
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

    #[inline(always)]
    fn add(&mut self, (number, name, area): Block, picture: &Picture) {
        let block = rect(area, picture.width());
        self.number = number as u32;
        self.stretch(block);
        (self.name, self.cells, self.blocks) =
            (name, self.cells + block.height * block.width, self.blocks + 1);
    }

    pub fn set_extent(&mut self, extent: Rect) {
        self.edges = [0; 4];
        self.stretch(extent);
    }
}

#[derive(Clone, Debug)]
pub(super) struct Visible {
    /// The records. The search knows a shape by its place here, and the background's is the first.
    pub shapes: Zeroed<Shape>,
    /// By number, a shape's place or else, marked `LONE`, its one block. Empty if places are numbers.
    places: Zeroed<u32>,
    /// The name and the number of each but the background, ascending.
    pub by_name: Zeroed<[u32; 2]>,
    /// For each run of the picture, the number of its shape.
    pub owners: Zeroed<u32>,
    pub starts: Starts,
    blocks: Zeroed<[u32; 2]>,
}

impl Visible {
    /// Unless `all` are to have a record, a shape of one block gets none. In a crowded picture most are such.
    pub fn new(picture: &Picture, all: bool) -> Result<Self, Error> {
        let apart = picture.is_busy();
        let join = || Starts::new(picture).and_then(|starts| Ok((blocks(picture, &starts)?, starts)));
        let (joined, numbered) = threads::both(apart, join, || Numbering::new(picture));
        let ((blocks, starts), (numbering, owners)) = (joined?, numbered?);
        Limit::SHAPES.admit(numbering.count)?;

        let mut shapes = Zeroed::new(numbering.count + 1)?;
        let mut places = Zeroed::new(if all { 0 } else { shapes.len() })?;
        let visible = Self {
            shapes: Zeroed::new(0)?,
            places: Zeroed::new(0)?,
            by_name: Zeroed::new(0)?,
            owners,
            starts,
            blocks,
        };
        let measure = || match all {
            true => visible.measure_all(picture, &mut shapes),
            false => visible.measure_several(picture, &mut shapes, &mut places),
        };
        let (records, by_name) = threads::both(apart, measure, || numbering.by_name());
        shapes.truncate(records);
        Ok(Self { shapes, places, by_name: by_name?, ..visible })
    }

    /// Both return how many records there are.
    fn measure_all(&self, picture: &Picture, shapes: &mut [Shape]) -> usize {
        self.blocks(picture).for_each(|block| shapes[block.0].add(block, picture));
        shapes.len()
    }

    fn measure_several(&self, picture: &Picture, shapes: &mut [Shape], places: &mut [u32]) -> usize {
        let (mut newest, mut records) = (BACKGROUND, 1);
        let (owners, blocks, read) = (&*self.owners, &*self.blocks, self.reader(picture));
        for (index, block) in (0..).zip(blocks) {
            let owner = owners[block[0] as usize] as usize;
            if owner > newest {
                (places[owner], newest) = (LONE | index, owner);
                continue;
            }
            if places[owner] >= LONE {
                shapes[records].add(read(&blocks[(places[owner] ^ LONE) as usize]), picture);
                (places[owner], records) = (records as u32, records + 1);
            }
            shapes[places[owner] as usize].add(read(block), picture);
        }
        records
    }

    /// Gives a number's place. All shapes without a record share the one after the last.
    #[inline(always)]
    pub fn places(&self) -> impl Fn(usize) -> usize {
        let (places, records) = (&*self.places, self.shapes.len());
        move |number| places.get(number).map_or(number, |&place| records.min(place as usize))
    }

    /// The place of the shape that a cell shows.
    #[inline(always)]
    pub fn at(&self, cell: Cell) -> usize {
        self.places()(self.owners[self.starts.run_at(cell)] as usize)
    }

    /// By number.
    pub fn extent(&self, picture: &Picture, number: usize) -> Rect {
        let lone = || self.reader(picture)(&self.blocks[(self.places[number] ^ LONE) as usize]).2;
        self.shapes.get(self.places()(number)).map_or_else(|| rect(lone(), picture.width()), Shape::extent)
    }

    /// The blocks of the shapes that have a record.
    #[inline(always)]
    pub fn blocks(&self, picture: &Picture) -> impl Iterator<Item = Block> {
        let (owners, places) = (&*self.owners, &*self.places);
        let has_record = move |&&[run, _]: &&[u32; 2]| {
            places.get(owners[run as usize] as usize).is_none_or(|&place| place < LONE)
        };
        self.blocks.iter().filter(has_record).map(self.reader(picture))
    }

    #[inline(always)]
    fn reader(&self, picture: &Picture) -> impl Fn(&[u32; 2]) -> Block {
        let (owners, runs) = (&*self.owners, picture.runs());
        move |&[run, height]| {
            let ([start, name], end) = (runs[run as usize], runs[run as usize + 1][0]);
            (owners[run as usize] as usize, name, [start, height, end - start])
        }
    }
}

#[inline(always)]
pub(super) fn rect([start, height, width]: [u32; 3], row_length: u32) -> Rect {
    Rect { top: start / row_length, left: start % row_length, height, width }
}

//! The shapes that show, each with its cells.
//!
//! Their records are placed as they first appear, so that shapes which are close in the picture are
//! close in memory. By name they are scattered, and the search would spend its time on cache misses.

use std::hint::select_unpredictable;

use bytemuck::{Pod, Zeroable};

use super::blocks::{Block, HEADS_PER_BATCH, Head, Repeats};
use super::shape_index::{BACKGROUND, ShapeIndex};
use super::{Cell, NO_SHAPE, Picture, Rect};
use crate::Error;
use crate::bits::vectorized;
use crate::error::SizeLimit;
use crate::memory::{Deferred, Zeroed};

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(super) struct ShapeRecord {
    pub name: u32,
    pub key: u32,
    /// How many cells show it.
    pub cells: u32,
    /// The bounding box of those, until the scene knows better: `!top`, `!left`, bottom and right. So
    /// each only grows, and zeros are a box that any other replaces.
    edges: [u32; 4],
    /// The last of the blocks that they make up, or 0 if there are none.
    pub last: u32,
}

impl ShapeRecord {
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
    /// The records. The search knows a shape by its place here, and the background's is the first.
    pub shapes: Zeroed<ShapeRecord>,
    /// The blocks of the shapes that have a record, in reading order from index 1 on.
    pub blocks: Zeroed<Block>,
    pub shape_index: ShapeIndex,
    /// The places of the records, in the order of their keys.
    places: Zeroed<u32>,
    /// By a shape's rank among those that show, its first cell if it has no record. No verdict needs it.
    lone: Deferred<u32>,
    repeats: Repeats,
}

impl Visible {
    /// Unless `all` are to have a record, a shape of one block gets none.
    pub fn new(picture: &Picture, all: bool) -> Result<Self, Error> {
        let repeats = Repeats::new(picture)?;
        let shape_index = ShapeIndex::new(picture, &repeats, all)?;
        SizeLimit::SHAPES.admit(shape_index.count())?;
        let records = shape_index.recorded.count();
        let lone_count = shape_index.count() + 1 - records;
        let mut visible = Self {
            shapes: Zeroed::new(records)?,
            blocks: Zeroed::new(1 + repeats.block_count - lone_count)?,
            places: Zeroed::new(records)?,
            lone: Deferred::new(if lone_count > 0 { shape_index.count() } else { 0 })?,
            shape_index,
            repeats,
        };
        vectorized!(_ => visible.measure(picture));
        Ok(visible)
    }

    /// Fills in the records. The first two loops have no branch that is hard to predict, so that their
    /// cache misses overlap.
    #[inline(always)]
    fn measure(&mut self, picture: &Picture) {
        let Self { shapes, blocks, places, shape_index, repeats, .. } = self;
        let (shapes, blocks, places) = (&mut **shapes, &mut **blocks, &mut **places);
        let (mut owners, mut newest, mut last) = ([0; HEADS_PER_BATCH], 0, 0);
        repeats.heads(
            picture,
            #[inline(always)]
            |heads| {
                let mut kept = 0;
                for index in 0..heads.len() {
                    heads[kept] = heads[index];
                    kept += usize::from(shape_index.has_record(shape_index.key(heads[kept].name)));
                }
                for (head, owner) in heads[..kept].iter().zip(&mut owners) {
                    let rank = shape_index.recorded.below(shape_index.key(head.name));
                    let is_new = (places[rank] == 0) & (rank != BACKGROUND);
                    newest += u32::from(is_new);
                    *owner = select_unpredictable(is_new, newest, places[rank]);
                    places[rank] = *owner;
                }
                for (&Head { start, name }, &owner) in heads[..kept].iter().zip(&owners) {
                    let shape = &mut shapes[owner as usize];
                    let block = Block { previous: shape.last, ..repeats.block(picture, start) };
                    last += 1;
                    blocks[last] = block;
                    shape.stretch(block.rect(picture));
                    (shape.name, shape.key) = (name, shape_index.key(name) as u32);
                    (shape.cells, shape.last) = (shape.cells + block.height * block.width, last as u32);
                }
            },
        );
    }

    /// The place of a shape that has a record.
    #[inline(always)]
    pub fn place(&self, key: usize) -> u32 {
        self.places[self.shape_index.recorded.below(key)]
    }

    /// The same for the shape that a cell shows.
    #[inline(always)]
    pub fn at(&self, picture: &Picture, cell: Cell) -> u32 {
        self.place(self.shape_index.key(picture.names[picture.run_at(cell)]))
    }

    pub fn record(&self, key: usize) -> Option<&ShapeRecord> {
        self.shape_index.has_record(key).then(|| &self.shapes[self.place(key) as usize])
    }

    pub fn extent(&self, picture: &Picture, key: usize) -> Rect {
        let shape_index = &self.shape_index;
        let find = |starts: &mut [u32]| {
            self.repeats.heads(picture, |heads| {
                for head in heads.iter().filter(|head| head.name != NO_SHAPE) {
                    starts[shape_index.shown.below(shape_index.key(head.name))] = head.start;
                }
            });
        };
        let lone =
            || self.repeats.block(picture, self.lone.get(find)[shape_index.shown.below(key)]).rect(picture);
        self.record(key).map_or_else(lone, ShapeRecord::extent)
    }

    /// Each call gives the name and the extent of the next shape by name. There must be one.
    pub fn next_by_name(&self, picture: &Picture) -> impl FnMut() -> (u32, Rect) {
        let mut by_name = self.shape_index.by_name();
        move || {
            by_name.next().map(|(name, key)| (name, self.extent(picture, key))).expect("another shape shows")
        }
    }
}

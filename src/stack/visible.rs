//! The shapes that show, each with its cells.
//!
//! Their records are placed as they first appear, so that shapes which are close in the picture are
//! close in memory. By name they are scattered, and the search would spend its time on cache misses.

use std::hint::select_unpredictable;

use bytemuck::{Pod, Zeroable};

use super::blocks::{BATCH, Block, Head, Repeats};
use super::register::{BACKGROUND, Register};
use super::{BARE, Cell, Picture, Rect};
use crate::Error;
use crate::bits::vectorized;
use crate::error::Limit;
use crate::memory::{Deferred, Zeroed};

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Shape {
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
    /// The records. The search knows a shape by its place here, and the background's is the first.
    pub shapes: Zeroed<Shape>,
    /// The blocks of the shapes that have a record, in reading order from index 1 on.
    pub blocks: Zeroed<Block>,
    pub register: Register,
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
        let register = Register::new(picture, &repeats, all)?;
        Limit::SHAPES.admit(register.count())?;
        let records = register.recorded.count();
        let lone_count = register.count() + 1 - records;
        let mut visible = Self {
            shapes: Zeroed::new(records)?,
            blocks: Zeroed::new(1 + repeats.block_count - lone_count)?,
            places: Zeroed::new(records)?,
            lone: Deferred::new(if lone_count > 0 { register.count() } else { 0 })?,
            register,
            repeats,
        };
        vectorized!(_ => visible.measure(picture));
        Ok(visible)
    }

    /// Fills in the records. The first two loops have no branch that is hard to predict, so that their
    /// cache misses overlap.
    #[inline(always)]
    fn measure(&mut self, picture: &Picture) {
        let Self { shapes, blocks, places, register, repeats, .. } = self;
        let (shapes, blocks, places) = (&mut **shapes, &mut **blocks, &mut **places);
        let (mut owners, mut newest, mut last) = ([0; BATCH], 0, 0);
        repeats.heads(
            picture,
            #[inline(always)]
            |heads| {
                let mut kept = 0;
                for index in 0..heads.len() {
                    heads[kept] = heads[index];
                    kept += usize::from(register.has_record(register.key(heads[kept].name)));
                }
                for (head, owner) in heads[..kept].iter().zip(&mut owners) {
                    let rank = register.recorded.below(register.key(head.name));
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
                    (shape.name, shape.key) = (name, register.key(name) as u32);
                    (shape.cells, shape.last) = (shape.cells + block.height * block.width, last as u32);
                }
            },
        );
    }

    /// The place of a shape that has a record.
    #[inline(always)]
    pub fn place(&self, key: usize) -> u32 {
        self.places[self.register.recorded.below(key)]
    }

    /// The same for the shape that a cell shows.
    #[inline(always)]
    pub fn at(&self, picture: &Picture, cell: Cell) -> u32 {
        self.place(self.register.key(picture.names[picture.run_at(cell)]))
    }

    pub fn record(&self, key: usize) -> Option<&Shape> {
        self.register.has_record(key).then(|| &self.shapes[self.place(key) as usize])
    }

    pub fn extent(&self, picture: &Picture, key: usize) -> Rect {
        let register = &self.register;
        let find = |starts: &mut [u32]| {
            self.repeats.heads(picture, |heads| {
                for head in heads.iter().filter(|head| head.name != BARE) {
                    starts[register.shown.below(register.key(head.name))] = head.start;
                }
            });
        };
        let lone =
            || self.repeats.block(picture, self.lone.get(find)[register.shown.below(key)]).rect(picture);
        self.record(key).map_or_else(lone, Shape::extent)
    }

    /// Each call gives the name and the extent of the next shape by name. There must be one.
    pub fn lister(&self, picture: &Picture) -> impl FnMut() -> (u32, Rect) {
        let mut by_name = self.register.by_name();
        move || by_name.next().map(|(name, key)| (name, self.extent(picture, key))).expect("so many show")
    }

    /// Rectangles that make up the cells of a shape.
    #[inline(always)]
    pub fn areas(&self, picture: &Picture, shape: &Shape) -> impl Iterator<Item = Rect> {
        let (blocks, mut next) = (&*self.blocks, shape.last);
        std::iter::from_fn(move || {
            let block = blocks[(next > 0).then_some(next as usize)?];
            next = block.previous;
            Some(block.rect(picture))
        })
    }
}

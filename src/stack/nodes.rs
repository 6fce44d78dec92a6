//! The nodes of the graph that is searched: the shapes that can be on a cycle or below another.

use super::live_cells::LiveCells;
use super::{Cell, Rect, Scene};
use crate::Error;

const CACHE_LINE_BYTES: usize = 64;

pub(super) struct Nodes<'a> {
    pub scene: &'a Scene,
    /// The places of covered shapes, from the top of the picture down. One that lies on no other may be left
    /// out, since nothing leads to it.
    pub members: &'a [u32],
    /// The cells of all covered shapes and of the background.
    pub grid: LiveCells,
}

impl<'a> Nodes<'a> {
    /// The covered shapes. One that shows whole must be under no other, so it can go on top.
    pub fn new(scene: &'a Scene) -> Result<Self, Error> {
        let (visible, picture) = (&scene.visible, scene.picture());
        let grid = if visible.shapes.len() > visible.shape_index.count() {
            let whole = visible.shapes[1..].iter().filter(|shape| scene.shows_whole(shape));
            LiveCells::new(picture, true, whole.flat_map(|shape| scene.parts(shape.extent())))
        } else {
            // Some have no record, so these are solids, and one with a record has several blocks and is covered.
            LiveCells::new(picture, false, visible.blocks[1..].iter().map(|block| block.rect(picture)))
        };
        Ok(Self { scene, members: &scene.covered, grid: grid? })
    }

    /// Rectangles that make up the cells of a member.
    #[inline(always)]
    pub fn areas_of(&self, shape: usize) -> impl Iterator<Item = Rect> {
        let (visible, picture) = (&self.scene.visible, self.scene.picture());
        let (blocks, mut next) = (&*visible.blocks, visible.shapes[shape].last);
        std::iter::from_fn(move || {
            let block = blocks[(next > 0).then_some(next as usize)?];
            next = block.previous;
            Some(block.rect(picture))
        })
    }

    /// Reads the records of some members, their places, and the blocks and runs of their rows, so that
    /// these are in the cache when the search needs them. These reads overlap, while its own wait for one another.
    #[inline(always)]
    pub fn prefetch(&self, members: &[u32]) {
        let (Some(&first), Some(&last)) = (members.first(), members.last()) else { return };
        let (visible, picture) = (&self.scene.visible, self.scene.picture());
        let (shapes, mut places) = (&*visible.shapes, 0);
        for &shape in members {
            places ^= visible.place(shapes[shape as usize].key as usize);
        }
        std::hint::black_box(places);
        let ends = [first, last].map(|shape| &shapes[shape as usize]);
        let [from, to] = ends.map(|shape| shape.last as usize);
        touch(bytemuck::cast_slice(&visible.blocks[from.min(to)..to]), members.len());
        let [from, to] = ends.map(|shape| picture.run_at(Cell { row: shape.extent().top, column: 0 }));
        touch(&picture.names[from.min(to)..to], members.len());
    }
}

/// Brings a table into the cache, unless the members are so few that most of it would never be needed.
#[inline(always)]
fn touch(table: &[u32], members: usize) {
    let lines = table.iter().step_by(CACHE_LINE_BYTES / size_of::<u32>());
    if lines.len() < 4 * members {
        std::hint::black_box(lines.fold(0, |sum, number| sum ^ number));
    }
}

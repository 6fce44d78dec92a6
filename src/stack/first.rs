//! Which shapes can be at the bottom: those that show nowhere within another. A difference array, swept
//! down the rows, counts the shapes over each cell in O(cells).

use fearless_simd::i32x16;
use fearless_simd::prelude::*;

use super::nodes::Nodes;
use super::scene::SHAPES_FOR_TWO_THREADS;
use super::search::sort;
use super::shape_index::BACKGROUND;
use super::{Cell, Scene};
use crate::bits::{get, low, ones, vectorized, word_from};
use crate::memory::{self, Zeroed};
use crate::{Error, threads};

impl Scene {
    /// The shapes that are at the bottom of some order, ascending, and none if the picture is impossible.
    ///
    /// Takes [`Scene::prove`] and O(cells), with 4 bytes a row and a column, and 24 a shape or 96 a frame.
    ///
    /// # Errors
    ///
    /// [`Error::OutOfMemory`].
    pub fn can_be_first(&self) -> Result<Vec<u32>, Error> {
        let mut first = self.hidden()?;
        let Some(on_another) = self.on_another_if_possible(&first)? else { return Ok(Vec::new()) };
        let shape_index = &self.visible.shape_index;
        first.try_reserve_exact(shape_index.count()).map_err(|_| Error::OutOfMemory)?;
        first.extend(shape_index.by_name().filter(|&(_, key)| !get(&on_another, key)).map(|(name, _)| name));
        first.sort_unstable();
        Ok(first)
    }

    /// How many [`Scene::can_be_first`] lists.
    pub(crate) fn count_first(&self) -> Result<usize, Error> {
        let hidden = self.hidden()?;
        let all = hidden.len() + self.visible.shape_index.count();
        let count = |on_another: Vec<u64>| {
            on_another.iter().fold(all, |rest, word| rest - word.count_ones() as usize)
        };
        Ok(self.on_another_if_possible(&hidden)?.map_or(0, count))
    }

    fn on_another_if_possible(&self, hidden: &[u32]) -> Result<Option<Vec<u64>>, Error> {
        let (on_another, nodes) = threads::both(
            self.covered.len() >= SHAPES_FOR_TWO_THREADS,
            || self.on_another(hidden),
            || Nodes::new(self),
        );
        let (on_another, shapes) = (on_another?, &*self.visible.shapes);
        // Background within a shape is stray, and a cycle holds only shapes that lie on another.
        let mut members = memory::collect(self.covered.iter().copied())?;
        members.retain(|&shape| get(&on_another, shapes[shape as usize].key as usize));
        let nodes = Nodes { members: &members, ..nodes? };
        Ok((!get(&on_another, BACKGROUND) && sort(&nodes, SHAPES_FOR_TWO_THREADS)?.is_ok())
            .then_some(on_another))
    }

    /// By key, whether a shape or the background shows anywhere within another shape. It means nothing
    /// if a shape shows where it does not reach.
    fn on_another(&self, hidden: &[u32]) -> Result<Vec<u64>, Error> {
        let (picture, shapes, shape_index) =
            (self.picture(), &self.visible.shapes[1..], &self.visible.shape_index);
        let (height, width) = (picture.height(), picture.width() as usize);

        // The top and bottom edges of the shapes, from index 1 on, as a list for each row. An edge is the
        // column where the depth rises, the one where it falls, and the row's edge before it. A shape
        // without a record has nothing on it, so it need not be counted.
        let mut edges = Zeroed::<[u32; 3]>::new(
            1 + (shapes.len() + hidden.len()) * if self.is_hollow() { 8 } else { 2 },
        )?;
        let mut lasts = Zeroed::<u32>::new(height as usize + 1)?;
        let (edges, lasts, mut count) = (&mut *edges, &mut *lasts, 0);
        let extents =
            shapes.iter().map(|shape| shape.extent()).chain(hidden.iter().map(|&window| self.window(window)));
        extents.flat_map(|extent| self.parts(extent)).for_each(|part| {
            let (left, right) = (part.left, part.left + part.width);
            for (row, rise, fall) in [(part.top, left, right), (part.top + part.height, right, left)] {
                count += 1;
                edges[count] = [rise, fall, std::mem::replace(&mut lasts[row as usize], count as u32)];
            }
        });

        // Going down the rows, the sum of `changes` up to a column is the number of shapes over that cell.
        let mut changes = Zeroed::<i32>::new((width + 1).next_multiple_of(64))?;
        let mut on_another = memory::collect(shape_index.shown.words().iter().map(|_| 0))?;
        vectorized!(simd => {
            let (names, changes, on_another) = (&*picture.names, &mut *changes, &mut *on_another);
            let mut deep = [(0, 0); 64];
            for row in 0..height {
                let (mut edge, mut depth) = (lasts[row as usize], 0);
                while edge > 0 {
                    let [rise, fall, before] = edges[edge as usize];
                    changes[rise as usize] += 1;
                    changes[fall as usize] -= 1;
                    edge = before;
                }
                for (left, changes) in (0..width).step_by(64).zip(changes.as_chunks::<64>().0) {
                    // A cell tells something new only if it starts a run or changes the depth.
                    let mut news = word_from(picture.starts.words(), row as usize * width + left);
                    for at in [0, 16, 32, 48] {
                        news |= i32x16::from_slice(simd, &changes[at..][..16]).simd_ne(0).to_bitmask() << at;
                    }
                    // Those within a shape are sifted out with no branch, which could not be predicted.
                    let mut count = 0;
                    for bit in ones(news & low(width - left)) {
                        depth += changes[bit];
                        deep[count % 64] = ((left + bit) as u32, depth);
                        count += usize::from(depth > 0);
                    }
                    for &(column, depth) in &deep[..count] {
                        let key = shape_index.key(names[picture.run_at(Cell { row, column })]);
                        let is_counted = shape_index.has_record(key) & (key != BACKGROUND);
                        on_another[key / 64] |= u64::from(depth > i32::from(is_counted)) << (key % 64);
                    }
                }
            }
        });
        Ok(on_another)
    }
}

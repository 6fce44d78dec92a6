//! Which shapes can be at the bottom: those that show nowhere within another.

use std::hint::select_unpredictable;

use super::cast::Cast;
use super::search::sort;
use super::visible::BACKGROUND;
use super::{Cell, Rect, Scene};
use crate::bits::{ones, vectorized};
use crate::memory::{self, Zeroed};
use crate::{Error, threads};

impl Scene {
    /// The shapes that are at the bottom of some order, ascending, and none if the picture is impossible.
    ///
    /// Takes [`Scene::prove`] and O(cells), with 4 bytes a cell.
    ///
    /// # Errors
    ///
    /// [`Error::OutOfMemory`].
    pub fn can_be_first(&self) -> Result<Vec<u32>, Error> {
        let mut first = self.hidden()?;
        let Some(on_another) = self.on_another_if_possible(&first)? else { return Ok(Vec::new()) };
        let shown = &*self.visible.by_name;
        first.try_reserve_exact(shown.len()).map_err(|_| Error::OutOfMemory)?;
        first.extend(shown.iter().filter(|&&[_, shape]| !on_another[shape as usize]).map(|&[name, _]| name));
        first.sort_unstable();
        Ok(first)
    }

    /// How many [`Scene::can_be_first`] lists.
    pub(crate) fn count_first(&self) -> Result<usize, Error> {
        let hidden = self.hidden()?;
        let count = |on_another: Vec<bool>| hidden.len() + on_another[1..].iter().filter(|&&on| !on).count();
        Ok(self.on_another_if_possible(&hidden)?.map_or(0, count))
    }

    fn on_another_if_possible(&self, hidden: &[u32]) -> Result<Option<Vec<bool>>, Error> {
        let (on_another, cast) =
            threads::both(self.picture().is_busy(), || self.on_another(hidden), || Cast::new(self));
        let (on_another, mut cast) = (on_another?, cast?);
        // Background within a shape is stray, and a cycle holds only shapes that lie on another.
        cast.members.retain(|&shape| on_another[self.visible.shapes[shape as usize].number as usize]);
        Ok((!on_another[BACKGROUND] && sort(&cast)?.is_ok()).then_some(on_another))
    }

    /// By number, whether a shape or the background shows anywhere within another shape.
    fn on_another(&self, hidden: &[u32]) -> Result<Vec<bool>, Error> {
        let (visible, shapes) = (&self.visible, &*self.visible.shapes);
        let (height, width) = (self.picture().height(), self.picture().width());

        // Each part leaves its corners in a difference array, whose sums count the shapes over a cell.
        // Corners on the far edges change nothing, and go to a spare entry at the end.
        let mut depths = Zeroed::<i32>::new((height * width) as usize + 1)?;
        let depths = &mut *depths;
        let mut count = |part: Rect| {
            for (row, down) in [(part.top, 1), (part.top + part.height, -1)] {
                for (column, across) in [(part.left, 1), (part.left + part.width, -1)] {
                    let inside = (row < height) & (column < width);
                    depths[select_unpredictable(inside, row * width + column, height * width) as usize] +=
                        down * across;
                }
            }
        };
        // A shape that shows whole has nothing on it, so it need not be counted.
        let flags = || memory::collect(std::iter::repeat_n(false, visible.by_name.len() + 1));
        let mut is_counted = flags()?;
        self.covered.iter().for_each(|&shape| is_counted[shapes[shape as usize].number as usize] = true);
        let extents = self.covered.iter().map(|&shape| shapes[shape as usize].extent());
        for extent in extents.chain(hidden.iter().map(|&window| self.window(window))) {
            if self.is_hollow() { self.parts(extent).for_each(&mut count) } else { count(extent) }
        }

        let (owners, mut on_another) = (&*visible.owners, flags()?);
        let mut rows = depths.chunks_exact_mut(width as usize).peekable();
        vectorized!(_ => for row in 0..height {
            let Some(changes) = rows.next() else { break };
            if let Some(next) = rows.peek_mut() {
                next.iter_mut().zip(&*changes).for_each(|(next, change)| *next += change);
            }
            let mut depth = 0;
            for (left, changes) in (0..).step_by(64).zip(changes.chunks_mut(64)) {
                let mut covered = 0;
                for (bit, change) in changes.iter_mut().enumerate() {
                    depth += *change;
                    (*change, covered) = (depth, covered | u64::from(depth > 0) << bit);
                }
                for bit in ones(covered) {
                    let shape = owners[visible.starts.run_at(Cell { row, column: left + bit as u32 })] as usize;
                    on_another[shape] |= changes[bit] > i32::from(is_counted[shape]);
                }
            }
        });
        Ok(on_another)
    }
}

//! Which shapes can be at the bottom: those that show nowhere within another.

use super::search::search;
use super::{Proof, Scene};
use crate::memory::Zeroed;
use crate::{Error, memory};

impl Scene {
    /// The shapes that are at the bottom of some order, ascending, and none if the picture is impossible.
    ///
    /// Takes [`Scene::prove`] and O(cells), with 4 bytes a cell.
    ///
    /// # Errors
    ///
    /// [`Error::OutOfMemory`].
    pub fn can_be_first(&self) -> Result<Vec<u32>, Error> {
        let Proof::Order(_) = search(self)? else { return Ok(Vec::new()) };
        let picture = self.picture();
        let (height, width) = (picture.height() as usize, picture.width() as usize);

        // Each part leaves its corners in a difference array, whose sums count the shapes over a cell.
        let mut depths = Zeroed::<i32>::new(height * width)?;
        let depths = &mut *depths;
        for part in self.shapes().flat_map(|(_, extent)| self.parts(extent)) {
            for (row, down) in [(part.top, 1), (part.rows().end, -1)] {
                for (column, across) in [(part.left, 1), (part.columns().end, -1)] {
                    if row < picture.height() && column < picture.width() {
                        depths[row as usize * width + column as usize] += down * across;
                    }
                }
            }
        }
        for cell in width..height * width {
            depths[cell] += depths[cell - width];
        }
        let mut on_another = memory::collect(self.visible.shapes.iter().map(|_| false))?;
        for (row, changes) in (0..).zip(depths.chunks_exact_mut(width)) {
            let mut depth = 0;
            for change in &mut *changes {
                depth += *change;
                *change = depth;
            }
            for run in picture.runs_of_row(row) {
                let columns = picture.run(run).columns;
                let depths = &changes[columns.start as usize..columns.end as usize];
                if let Some(shape) = self.visible.of_run(run) {
                    on_another[shape] |= depths.iter().any(|&depth| depth > 1);
                }
            }
        }

        let mut first = memory::with_capacity(self.shapes().len())?;
        first.extend(self.hidden()?.map(|(window, _)| window));
        let free = self.visible.by_name.iter().filter(|&&shape| !on_another[shape as usize]);
        first.extend(free.map(|&shape| self.visible.shapes[shape as usize].name));
        first.sort_unstable();
        Ok(first)
    }
}

//! The graph of demands, written out as the usual solution does it: by scanning each shape's cells.

use super::{Cell, NO_SHAPE, Scene, Step};
use crate::{Error, memory};

impl Scene {
    /// Each pair of shapes of which one must be above the other, ascending by `above` and then by
    /// `below`, with the first cell in reading order that demands it.
    ///
    /// If no cell is stray, an order gives the picture exactly when it meets all of these. There can be
    /// shapes² of them, and finding them takes O(runs · shapes) at worst. [`Scene::prove`] needs neither.
    ///
    /// # Errors
    ///
    /// [`Error::OutOfMemory`].
    ///
    /// # Example
    ///
    /// ```
    /// use pecking::stack::{Cell, Picture, Scene, Step};
    ///
    /// let scene = Scene::solids(Picture::from_fn(1, 3, |cell| Some(cell.column % 2))?)?;
    /// assert_eq!(scene.demands()?, [Step { above: 1, below: 0, cell: Cell { row: 0, column: 1 } }]);
    /// # Ok::<(), pecking::Error>(())
    /// ```
    pub fn demands(&self) -> Result<Vec<Step>, Error> {
        let (picture, shape_index) = (self.picture(), &self.visible.shape_index);
        let (names, mut steps) = (&*picture.names, Vec::new());
        // By a shape's rank among those that show, the latest part in which it was seen.
        let mut seen_in = memory::collect(std::iter::repeat_n(0_u32, shape_index.count()))?;
        let parts = self.shapes().flat_map(|(name, extent)| self.parts(extent).map(move |part| (name, part)));
        for (number, (below, part)) in (1..).zip(parts) {
            for row in part.rows() {
                let ends = [part.left, part.columns().end - 1];
                let [first, last] = ends.map(|column| picture.run_at(Cell { row, column }));
                for (run, &above) in (first..).zip(&names[first..=last]) {
                    if above != NO_SHAPE
                        && above != below
                        && std::mem::replace(
                            &mut seen_in[shape_index.shown.below(shape_index.key(above))],
                            number,
                        ) != number
                    {
                        let start = picture.starts.nth(run) as u32;
                        let cell = Cell { row, column: part.left.max(start % picture.width()) };
                        memory::push(&mut steps, Step { above, below, cell })?;
                    }
                }
            }
        }
        // A frame has four parts, so a pair may have come up four times.
        steps.sort_unstable_by_key(|step| (step.above, step.below, step.cell.row, step.cell.column));
        steps.dedup_by_key(|step| (step.above, step.below));
        Ok(steps)
    }
}

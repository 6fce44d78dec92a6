//! The graph of demands, written out as the usual solution does it: by scanning each shape's cells.

use super::visible::BACKGROUND;
use super::{Cell, Scene, Step};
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
        let (picture, visible) = (self.picture(), &self.visible);
        let (owners, mut steps) = (&*visible.owners, Vec::new());
        // For each visible shape, the latest part in which it was seen.
        let mut seen_in = memory::collect(std::iter::repeat_n(usize::MAX, visible.by_name.len() + 1))?;
        let parts = self.shapes().flat_map(|(name, extent)| self.parts(extent).map(move |part| (name, part)));
        for (number, (below, part)) in parts.enumerate() {
            for row in part.rows() {
                let ends = [part.left, part.columns().end - 1];
                let [first, last] = ends.map(|column| visible.starts.run_at(Cell { row, column }));
                for (run, shape) in
                    (first..).zip(&owners[first..=last]).map(|(run, &shape)| (run, shape as usize))
                {
                    if std::mem::replace(&mut seen_in[shape], number) != number
                        && shape != BACKGROUND
                        && picture.run_shows(run) != below
                    {
                        let cell = Cell { row, column: picture.run(run).columns.start.max(part.left) };
                        memory::push(&mut steps, Step { above: picture.run_shows(run), below, cell })?;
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

//! Cells that no order can give, where no search is needed to find them.

use super::{BARE, Cell, Scene};

/// The first cell that shows a shape which does not cover it.
pub(super) fn outside_its_shape(scene: &Scene) -> Option<Cell> {
    if !scene.may_stray {
        return None;
    }
    scene.picture().runs().filter(|run| run.shows != BARE).find_map(|run| {
        let extent = scene.visible.extent(scene.picture(), scene.visible.register.key(run.shows));
        let start = Cell { row: run.row, column: run.columns.start };
        let part = scene.parts(extent).find(|part| part.contains(start));
        let column = part.map_or(start.column, |part| part.columns().end);
        (column < run.columns.end).then_some(Cell { column, ..start })
    })
}

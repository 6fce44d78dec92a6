//! Cells that no order can give, where no search is needed to find them.

use super::live_cells::LiveCells;
use super::{Cell, NO_SHAPE, Picture, Rect, Scene};
use crate::Error;
use crate::bits::vectorized;

/// The first cell that shows a shape which does not cover it.
pub(super) fn outside_its_shape(scene: &Scene) -> Option<Cell> {
    if !scene.may_stray {
        return None;
    }
    scene.picture().runs().filter(|run| run.shows != NO_SHAPE).find_map(|run| {
        let extent = scene.visible.extent(scene.picture(), scene.visible.shape_index.key(run.shows));
        let start = Cell { row: run.row, column: run.columns.start };
        let part = scene.parts(extent).find(|part| part.contains(start));
        let column = part.map_or(start.column, |part| part.columns().end);
        (column < run.columns.end).then_some(Cell { column, ..start })
    })
}

/// A cell of background within a window, from the first window that has one.
pub(super) fn background_within(
    picture: &Picture,
    windows: impl Iterator<Item = Rect>,
) -> Result<Option<Cell>, Error> {
    let mut rows =
        (0..picture.height()).filter(|&row| picture.names_of_row(row).contains(&NO_SHAPE)).peekable();
    if rows.peek().is_none() {
        return Ok(None);
    }
    let runs = rows.flat_map(|row| picture.runs_of_row(row)).filter(|run| run.shows == NO_SHAPE);
    let areas = runs.map(|run| Rect {
        top: run.row,
        left: run.columns.start,
        height: 1,
        width: run.columns.len() as u32,
    });
    let mut background = LiveCells::new(picture, false, areas)?;
    Ok(vectorized!(simd => background.find_in_any(simd, windows)))
}

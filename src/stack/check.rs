//! Checks a proof cell by cell, from the picture and the windows as they were given. It shares no
//! code with the solver, and trusts nothing that the solver worked out.

use std::collections::HashMap;

use super::{Cell, Picture, Proof, Rect, Scene, Step};
use crate::Flaw;
use crate::error::require;

/// Checks that `proof` settles whether the scene's picture is possible.
///
/// Extents that were not given are found afresh, in O(cells · log width). An order is painted afresh,
/// which takes the sum of the extents and 8 bytes a cell. A conflict is held against the picture.
///
/// # Errors
///
/// A [`Flaw`] that names the first part of the proof that does not hold.
///
/// # Example
///
/// ```
/// use pecking::stack::{self, Picture, Proof, Scene};
///
/// let scene = Scene::solids(Picture::from_fn(1, 3, |cell| Some(cell.column % 2))?)?;
/// assert!(stack::check(&scene, &Proof::Order(vec![0, 1])).is_ok());
/// assert!(stack::check(&scene, &Proof::Order(vec![1, 0])).is_err());
/// # Ok::<(), pecking::Error>(())
/// ```
pub fn check(scene: &Scene, proof: &Proof) -> Result<(), Flaw> {
    let picture = scene.picture();
    let extents = if scene.has_windows() { scene.shapes().collect() } else { bounding_boxes(picture) };
    let in_picture = |cell: Cell| cell.row < picture.height() && cell.column < picture.width();
    let covers = |shape, cell| extents.get(&shape).is_some_and(|&extent| covers(scene, extent, cell));
    match proof {
        Proof::Order(order) => repaint(scene, extents, order)?,
        Proof::Cycle(steps) => {
            require!(!steps.is_empty(), "the cycle is empty");
            for (index, &Step { above, below, cell }) in steps.iter().enumerate() {
                require!(above != below, "step {index} has only one shape");
                require!(covers(below, cell), "step {index}: {below} does not cover {cell:?}");
                require!(picture.shows(cell) == Some(above), "step {index}: {cell:?} does not show {above}");
                require!(steps[(index + 1) % steps.len()].above == below, "step {index} does not lead on");
            }
        }
        &Proof::Stray(cell) => {
            require!(in_picture(cell), "{cell:?} is outside the picture");
            match picture.shows(cell) {
                Some(shape) => require!(!covers(shape, cell), "{shape} does cover {cell:?}"),
                None => require!(extents.keys().any(|&shape| covers(shape, cell)), "nothing covers {cell:?}"),
            }
        }
    }
    Ok(())
}

fn bounding_boxes(picture: &Picture) -> HashMap<u32, Rect> {
    let mut boxes = HashMap::new();
    for cell @ Cell { row, column } in picture.cells() {
        let Some(shape) = picture.shows(cell) else { continue };
        let seen = boxes.entry(shape).or_insert(Rect { top: row, left: column, height: 1, width: 1 });
        let (left, right) = (seen.left.min(column), (seen.left + seen.width).max(column + 1));
        *seen = Rect { top: seen.top, left, height: row + 1 - seen.top, width: right - left };
    }
    boxes
}

fn covers(scene: &Scene, Rect { top, left, height, width }: Rect, cell: Cell) -> bool {
    let (down, across) = (cell.row.wrapping_sub(top), cell.column.wrapping_sub(left));
    let on_outline = down == 0 || down == height - 1 || across == 0 || across == width - 1;
    down < height && across < width && (on_outline || !scene.is_hollow())
}

fn repaint(scene: &Scene, mut unused: HashMap<u32, Rect>, order: &[u32]) -> Result<(), Flaw> {
    let picture = scene.picture();
    let (height, width) = (picture.height(), picture.width());
    let mut canvas = vec![None; (height * width) as usize];
    for &shape in order {
        let extent =
            unused.remove(&shape).ok_or_else(|| Flaw(format!("{shape} is no shape, or comes twice")))?;
        for cell in extent.cells().filter(|&cell| covers(scene, extent, cell)) {
            canvas[(cell.row * width + cell.column) as usize] = Some(shape);
        }
    }
    require!(unused.is_empty(), "the order leaves out {} of the shapes", unused.len());
    for (cell, painted) in picture.cells().zip(canvas) {
        require!(painted == picture.shows(cell), "the order gives another picture at {cell:?}");
    }
    Ok(())
}

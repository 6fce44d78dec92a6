//! Finds an order or a conflict by depth-first search, without ever building the graph of demands.
//!
//! A cell that shows `a` and lies within `b` demands that `a` is above `b`. Two grids hold the cells of
//! the shapes not yet entered, and of those not yet finished. A cell of the first that lies within the
//! current shape leads on to a new shape. When there is none left, a cell of the second closes a cycle.
//! docs/algorithms.md has the proof.

use super::live::Live;
use super::{Cell, Proof, Scene, Step};
use crate::{Error, memory};

pub(super) fn search(scene: &Scene) -> Result<Proof, Error> {
    if let Some(cell) = outside_its_shape(scene) {
        return Ok(Proof::Stray(cell));
    }
    let (picture, visible, shapes) = (scene.picture(), &scene.visible, &scene.visible.shapes);
    let kill = |live: &mut Live, shape| visible.runs(picture, shape).for_each(|run| live.kill(run));
    let find = |live: &mut Live, extent| scene.parts(extent).find_map(|part| live.find(part));
    let (mut unentered, mut unfinished) = (Live::new(picture)?, Live::new(picture)?);

    // A shape finishes after all that it must be under, so this runs from top to bottom.
    let mut order = memory::with_capacity(scene.shapes().len())?;
    let mut entered = memory::collect(shapes.iter().map(|_| false))?;
    // The shapes under the current one, each with the cell that led on from it.
    let mut path: Vec<(u32, Cell)> = Vec::new();
    for root in (0..shapes.len()).rev() {
        if entered[root] {
            continue;
        }
        let mut shape = root;
        kill(&mut unentered, root);
        loop {
            if let Some(cell) = find(&mut unentered, shapes[shape].extent) {
                memory::push(&mut path, (shape as u32, cell))?;
                let Some(above) = visible.at(picture, cell) else { return Ok(Proof::Stray(cell)) };
                (shape, entered[above]) = (above, true);
                kill(&mut unentered, shape);
                continue;
            }
            kill(&mut unfinished, shape);
            if let Some(cell) = find(&mut unfinished, shapes[shape].extent) {
                memory::push(&mut path, (shape as u32, cell))?;
                return cycle(scene, &path);
            }
            order.push(shapes[shape].name);
            let Some((below, _)) = path.pop() else { break };
            shape = below as usize;
        }
    }

    // Hidden windows go at the bottom. Only background is still live, and none may lie within them.
    for (window, extent) in scene.hidden()?.rev() {
        if let Some(cell) = visible.has_background.then(|| find(&mut unfinished, extent)).flatten() {
            return Ok(Proof::Stray(cell));
        }
        order.push(window);
    }
    order.reverse();
    Ok(Proof::Order(order))
}

/// The last cell of `path` shows a shape that was entered but is not finished, which is one on the path.
fn cycle(scene: &Scene, path: &[(u32, Cell)]) -> Result<Proof, Error> {
    let step = |&(below, cell): &(u32, Cell)| Step {
        above: scene.picture().shows(cell).expect("the search stops at any background"),
        below: scene.visible.shapes[below as usize].name,
        cell,
    };
    let mut steps = memory::collect(path.iter().rev().map(step))?;
    let length = steps.iter().take_while(|step| step.below != steps[0].above).count() + 1;
    steps.truncate(length);
    Ok(Proof::Cycle(steps))
}

/// The first cell that shows a shape which does not cover it.
fn outside_its_shape(scene: &Scene) -> Option<Cell> {
    let runs = if scene.may_stray { 0..scene.picture().run_count() } else { 0..0 };
    runs.into_iter().find_map(|index| {
        let (run, extent) =
            (scene.picture().run(index), scene.visible.shapes[scene.visible.of_run(index)?].extent);
        let start = Cell { row: run.row, column: run.columns.start };
        let part = scene.parts(extent).find(|part| part.contains(start));
        let column = part.map_or(start.column, |part| part.columns().end);
        (column < run.columns.end).then_some(Cell { column, ..start })
    })
}

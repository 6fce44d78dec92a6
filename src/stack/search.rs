//! Finds an order or a conflict by depth-first search, without ever building the graph of demands.
//!
//! A cell that shows `a` and lies within `b` demands that `a` is above `b`. The *walk* keeps a grid of
//! the cells of the shapes not yet entered: one that lies within the current shape leads on to a new
//! shape, and when there is none the shape is finished. The *audit* follows, on another thread if that
//! pays, with a grid of the shapes not yet finished: a cell of that within a finished shape closes a
//! cycle. docs/algorithms.md has the proof.

use std::sync::mpsc::{self, Receiver, Sender};

use super::cast::Cast;
use super::live::Live;
use super::register::BACKGROUND;
use super::{BARE, Cell, Proof, Rect, Scene, Step};
use crate::{Error, memory, threads};

/// So many finished shapes go to the audit together. Few in tests, so that small scenes send several times.
const BATCH: usize = if cfg!(test) { 3 } else { 4096 };

/// A shape by its place, and the shape and the cell that led to it. A root was led to by the background.
#[derive(Clone, Copy)]
struct Visit {
    shape: u32,
    from: u32,
    cell: Cell,
}

/// What is asked for, or the conflict that rules it out.
type Found<T> = Result<Result<T, Proof>, Error>;

/// A stray cell if there is one, and otherwise a cycle or an order.
pub(super) fn search(scene: &Scene) -> Result<Proof, Error> {
    let top_first = match sort(&Cast::new(scene))? {
        Ok(top_first) => top_first,
        Err(conflict) => return Ok(conflict),
    };
    let (shapes, mut order) = (&*scene.visible.shapes, scene.hidden()?);
    order.try_reserve_exact(scene.visible.register.count).map_err(|_| Error::OutOfMemory)?;
    order.extend(top_first.iter().rev().map(|&shape| shapes[shape as usize].name));
    let is_whole =
        |&(_, key): &(u32, usize)| scene.visible.record(key).is_none_or(|shape| scene.shows_whole(shape));
    order.extend(scene.visible.register.by_name().filter(is_whole).map(|(name, _)| name));
    Ok(Proof::Order(order))
}

/// The members of the cast from top to bottom.
pub(super) fn sort(cast: &Cast) -> Found<Vec<u32>> {
    let (scene, (finished, audited)) = (cast.scene, mpsc::channel());
    if let Some(cell) = outside_its_shape(scene) {
        return Ok(Err(Proof::Stray(cell)));
    }
    let (walked, audited) =
        threads::both(scene.picture().is_busy(), || walk(cast, finished), || audit(cast, audited));
    Ok(walked?.and(audited?))
}

#[inline(always)]
fn find(scene: &Scene, live: &mut Live, extent: Rect) -> Option<Cell> {
    if scene.is_hollow() { scene.parts(extent).find_map(|part| live.find(part)) } else { live.find(extent) }
}

/// Sends the members as they finish, each after all that it must be under.
fn walk(cast: &Cast, finished: Sender<Vec<Visit>>) -> Found<()> {
    let (scene, shapes) = (cast.scene, &*cast.scene.visible.shapes);
    let mut unentered = cast.grid()?;
    let mut entered = memory::collect(shapes.iter().map(|_| false))?;
    let (mut path, mut batch) = (Vec::new(), Vec::new());
    // The walk seldom strays more than a batch of members ahead of its root.
    let ahead = cast.members.rchunks(BATCH).skip(1).chain([&[][..]]);
    let roots = cast.members.rchunks(BATCH).zip(ahead).flat_map(|(roots, ahead)| {
        cast.warm(ahead.iter().copied());
        cast.warm_ways(ahead);
        roots.iter().rev()
    });
    for &root in roots {
        let mut next = (!entered[root as usize]).then_some(Visit {
            shape: root,
            from: BACKGROUND as u32,
            cell: Cell { row: 0, column: 0 },
        });
        loop {
            if let Some(visit) = next {
                entered[visit.shape as usize] = true;
                cast.areas_of(visit.shape as usize).for_each(|area| unentered.kill(area));
                memory::push(&mut path, visit)?;
            }
            let Some(&Visit { shape: from, .. }) = path.last() else { break };
            let cell = find(scene, &mut unentered, shapes[from as usize].extent());
            next = cell.map(|cell| Visit { shape: scene.visible.at(scene.picture(), cell), from, cell });
            match next {
                Some(visit) if visit.shape as usize == BACKGROUND => {
                    return Ok(Err(Proof::Stray(visit.cell)));
                }
                Some(_) => {}
                None => batch.extend(path.pop()),
            }
            if batch.len() == BATCH {
                // An audit that has found its cycle listens no more, but a stray cell may still turn up here.
                let _ = finished.send(std::mem::replace(&mut batch, memory::with_capacity(BATCH)?));
            }
        }
    }
    let _ = finished.send(batch);
    Ok(Ok(()))
}

fn audit(cast: &Cast, finished: Receiver<Vec<Visit>>) -> Found<Vec<u32>> {
    let (scene, shapes) = (cast.scene, &*cast.scene.visible.shapes);
    // Hidden windows go at the bottom, and no background may lie within them.
    if shapes[BACKGROUND].cells > 0 && scene.has_windows() {
        let mut background = Live::new(scene.picture(), false, cast.areas_of(BACKGROUND))?;
        if let Some(cell) =
            scene.hidden()?.into_iter().find_map(|window| background.find(scene.window(window)))
        {
            return Ok(Err(Proof::Stray(cell)));
        }
    }
    let mut unfinished = cast.grid()?;
    let mut order = memory::with_capacity(cast.members.len())?;
    let mut visits =
        finished.into_iter().inspect(|batch| cast.warm(batch.iter().map(|visit| visit.shape))).flatten();
    while let Some(visit) = visits.next() {
        cast.areas_of(visit.shape as usize).for_each(|area| unfinished.kill(area));
        if let Some(cell) = find(scene, &mut unfinished, shapes[visit.shape as usize].extent()) {
            return cycle(scene, cell, [visit].into_iter().chain(visits)).map(Err);
        }
        order.push(visit.shape);
    }
    Ok(Ok(order))
}

/// `cell` lies within the first of `visits`, and shows a shape that was entered but had not finished.
/// That is one on the path to it, and the path's shapes are still to come, from its end to its start.
fn cycle(scene: &Scene, cell: Cell, visits: impl Iterator<Item = Visit>) -> Result<Proof, Error> {
    let (name, start) =
        (|shape: u32| scene.visible.shapes[shape as usize].name, scene.visible.at(scene.picture(), cell));
    let mut visits = visits.peekable();
    let mut below = visits.peek().map_or(start, |visit| visit.shape);
    let mut steps = vec![Step { above: name(start), below: name(below), cell }];
    while below != start
        && let Some(visit) = visits.find(|visit| visit.shape == below)
    {
        memory::push(&mut steps, Step { above: name(below), below: name(visit.from), cell: visit.cell })?;
        below = visit.from;
    }
    Ok(Proof::Cycle(steps))
}

/// The first cell that shows a shape which does not cover it.
fn outside_its_shape(scene: &Scene) -> Option<Cell> {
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

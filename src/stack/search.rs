//! Topological sort by depth-first search, on up to two threads: finds an order or a conflict.

use super::graph::{self, Graph};
use super::nodes::Nodes;
use super::scene::SHAPES_FOR_TWO_THREADS;
use super::walk::Walk;
use super::{Cell, NO_SHAPE, Proof, Scene};
use crate::{Error, threads};

/// What is asked for, or the conflict that rules it out.
type Found<T> = Result<Result<T, Proof>, Error>;

impl Scene {
    /// An order that gives the picture, or a conflict that rules every order out. With up to 64
    /// shapes, a cycle is a shortest one.
    ///
    /// Takes O((runs + shapes + cells/64) · log cells) time, however much the shapes overlap, and at
    /// most a byte a cell, 48 a row and 96 a shape. Many shapes take a second thread.
    ///
    /// # Errors
    ///
    /// [`Error::OutOfMemory`].
    pub fn prove(&self) -> Result<Proof, Error> {
        Ok(match search(self, SHAPES_FOR_TWO_THREADS)? {
            Proof::Cycle(_) if self.shapes().len() <= graph::MOST_SHAPES => {
                Proof::Cycle(Graph::new(self)?.shortest_cycle())
            }
            proof => proof,
        })
    }

    /// The verdict of [`Scene::prove`], without the work of making a cycle short.
    pub(crate) fn is_possible(&self) -> Result<bool, Error> {
        Ok(sort(&Nodes::new(self)?, SHAPES_FOR_TWO_THREADS)?.is_ok())
    }
}

/// A stray cell if there is one, and otherwise a cycle or an order.
pub(super) fn search(scene: &Scene, shapes_for_two_threads: usize) -> Result<Proof, Error> {
    let top_first = match sort(&Nodes::new(scene)?, shapes_for_two_threads)? {
        Ok(top_first) => top_first,
        Err(conflict) => return Ok(conflict),
    };
    let (shapes, mut order) = (&*scene.visible.shapes, scene.hidden()?);
    order.try_reserve_exact(scene.visible.shape_index.count()).map_err(|_| Error::OutOfMemory)?;
    order.extend(top_first.iter().rev().map(|&shape| shapes[shape as usize].name));
    let is_whole =
        |&(_, key): &(u32, usize)| scene.visible.record(key).is_none_or(|shape| scene.shows_whole(shape));
    order.extend(scene.visible.shape_index.by_name().filter(is_whole).map(|(name, _)| name));
    Ok(Proof::Order(order))
}

/// The nodes from top to bottom.
///
/// If they are many, each half of the picture has a walk of its own on its own thread. Both enter what
/// must be above roots of both, which is little unless the shapes are large.
pub(super) fn sort(nodes: &Nodes, shapes_for_two_threads: usize) -> Found<Vec<u32>> {
    if let Some(cell) = outside_its_shape(nodes.scene) {
        return Ok(Err(Proof::Stray(cell)));
    }
    let walk = if nodes.members.len() < shapes_for_two_threads {
        Walk::new(nodes, nodes.members)?
    } else {
        let (upper, lower) = nodes.members.split_at(nodes.members.len() / 2);
        let (first, second) = threads::both(true, || Walk::new(nodes, lower), || Walk::new(nodes, upper));
        first?.merge(second?)
    };
    Ok(match (walk.stray.or(nodes.scene.bare_in_window), walk.cycle) {
        (Some(cell), _) => Err(Proof::Stray(cell)),
        (None, Some(cycle)) => Err(Proof::Cycle(cycle)),
        (None, None) => Ok(walk.top_first),
    })
}

/// The first cell that shows a shape which does not cover it.
fn outside_its_shape(scene: &Scene) -> Option<Cell> {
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

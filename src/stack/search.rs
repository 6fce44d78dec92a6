//! Topological sort by depth-first search, on up to two threads: finds an order or a conflict.

use super::nodes::Nodes;
use super::stray::outside_its_shape;
use super::walk::Walk;
use super::{Proof, Scene};
use crate::{Error, threads};

/// What is asked for, or the conflict that rules it out.
type Found<T> = Result<Result<T, Proof>, Error>;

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

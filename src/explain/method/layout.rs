//! Where a graph's nodes are drawn. On a grid of neighbours and on a ring, no straight edge runs through
//! a node, however dense the graph is.

use std::f64::consts::TAU;

use crate::stack::Scene;

/// With more nodes, a ring's edges cannot be told apart.
pub const READABLE_NODES: usize = 12;

/// From the left and from the top, each from 0 to 1.
pub type Point = [f64; 2];

/// A point for each shape, or `None` if there are more than [`READABLE_NODES`].
pub fn layout(scene: &Scene) -> Option<Vec<Point>> {
    let nodes = scene.shapes().len();
    (nodes <= READABLE_NODES).then(|| as_on_the_screen(scene).unwrap_or_else(|| ring(nodes)))
}

/// Clockwise from the top.
pub fn ring(nodes: usize) -> Vec<Point> {
    let point = |node: usize| {
        let (sine, cosine) = (TAU * node as f64 / nodes as f64).sin_cos();
        if nodes == 1 { [0.5, 0.5] } else { [(1.0 + sine) / 2.0, (1.0 - cosine) / 2.0] }
    };
    (0..nodes).map(point).collect()
}

/// Nine 2×2 windows that start in the cells of a 3×3 grid, in reading order, overlap only their neighbours there.
fn as_on_the_screen(scene: &Scene) -> Option<Vec<Point>> {
    let extents = scene.shapes().map(|(_, extent)| [extent.top, extent.left, extent.height, extent.width]);
    let is_grid = extents.eq((0..9).map(|window| [window / 3, window % 3, 2, 2]));
    is_grid.then(|| (0..9).map(|window| [window % 3, window / 3].map(|at| f64::from(at) / 2.0)).collect())
}

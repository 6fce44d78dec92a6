//! Depth-first search of the demands, which are the graph's edges, without ever building that graph.
//!
//! A cell that shows `a` and lies within `b` demands that `a` is above `b`. One grid has the cells of the
//! shapes not yet entered: one that lies within the current shape leads on to a new shape, and when there
//! is none the shape is finished. Another has those of the shapes not yet finished: one that lies within a
//! finished shape closes a cycle. docs/algorithms.md has the proof.

use fearless_simd::Simd;

use super::live_cells::LiveCells;
use super::nodes::Nodes;
use super::shape_index::BACKGROUND;
use super::{Cell, Scene, Step};
use crate::bits::vectorized;
use crate::{Error, memory};

/// A batch of roots is brought into the cache together.
const ROOTS_PER_BATCH: usize = 4096;

/// What was found from some roots. The order is whole only if there is neither a stray cell nor a cycle.
pub(super) struct Walk {
    /// Background within a shape.
    pub stray: Option<Cell>,
    pub cycle: Option<Vec<Step>>,
    /// The roots and all that must be above them, each after all that it must be under.
    pub top_first: Vec<u32>,
    /// By place, whether a shape is among those.
    entered: Vec<bool>,
}

/// A shape by its place, and the cell that led to it.
type Visit = (u32, Cell);

impl Walk {
    /// The roots are taken from last to first.
    pub fn new(nodes: &Nodes, roots: &[u32]) -> Result<Self, Error> {
        let entered = memory::collect(nodes.scene.visible.shapes.iter().map(|_| false))?;
        let top_first = memory::with_capacity(nodes.members.len())?;
        let mut walk = Self { stray: None, cycle: None, top_first, entered };
        if roots.is_empty() {
            return Ok(walk);
        }
        let (mut grids, mut path) = ([nodes.grid.copy()?, nodes.grid.copy()?], Vec::new());
        // The walk seldom gets more than a batch ahead of its root.
        for (roots, ahead) in
            roots.rchunks(ROOTS_PER_BATCH).zip(roots.rchunks(ROOTS_PER_BATCH).skip(1).chain([&[][..]]))
        {
            vectorized!(simd => {
                nodes.prefetch(ahead);
                for &root in roots.iter().rev() {
                    if !walk.entered[root as usize] && walk.stray.is_none() {
                        walk.explore(simd, nodes, root, &mut grids, &mut path)?;
                    }
                }
                Ok::<(), Error>(())
            })?;
        }
        Ok(walk)
    }

    /// What this walk would have found if it had gone on with the roots of another.
    pub fn merge(mut self, other: Self) -> Self {
        self.top_first.extend(other.top_first.into_iter().filter(|&shape| !self.entered[shape as usize]));
        Self { stray: self.stray.or(other.stray), cycle: self.cycle.or(other.cycle), ..self }
    }

    #[inline(always)]
    fn explore<S: Simd>(
        &mut self,
        simd: S,
        nodes: &Nodes,
        root: u32,
        grids: &mut [LiveCells; 2],
        path: &mut Vec<Visit>,
    ) -> Result<(), Error> {
        let (scene, shapes, [unentered, unfinished]) = (nodes.scene, &*nodes.scene.visible.shapes, grids);
        let mut next = Some((root, Cell { row: 0, column: 0 }));
        loop {
            if let Some((shape, cell)) = next {
                if shape as usize == BACKGROUND {
                    self.stray = Some(cell);
                    return Ok(());
                }
                self.entered[shape as usize] = true;
                for area in nodes.areas_of(shape as usize) {
                    unentered.kill(area);
                }
                memory::push(path, (shape, cell))?;
            }
            let Some(&(shape, _)) = path.last() else { return Ok(()) };
            let extent = shapes[shape as usize].extent();
            if let Some(cell) = unentered.find_in_any(simd, scene.parts(extent)) {
                next = Some((scene.visible.at(scene.picture(), cell), cell));
                continue;
            }
            // After a cycle the walk goes on only for a stray cell, which is the plainer proof.
            if self.cycle.is_none() {
                for area in nodes.areas_of(shape as usize) {
                    unfinished.kill(area);
                }
                if path.len() > 1
                    && let Some(cell) = unfinished.find_in_any(simd, scene.parts(extent))
                {
                    self.cycle = Some(cycle(scene, path, cell)?);
                }
                self.top_first.push(shape);
            }
            path.pop();
            next = None;
        }
    }
}

/// `cell` lies within the last shape of the path, and shows one that was entered but has not finished,
/// so one further back. Each in between lies on the one before it.
fn cycle(scene: &Scene, path: &[Visit], cell: Cell) -> Result<Vec<Step>, Error> {
    let start = scene.visible.at(scene.picture(), cell);
    let ring = &path[path.iter().rposition(|&(shape, _)| shape == start).expect("it is on the path")..];
    let (name, mut above) = (|shape: u32| scene.visible.shapes[shape as usize].name, (start, cell));
    memory::collect(ring.iter().rev().map(|&below| {
        let (above, cell) = std::mem::replace(&mut above, below);
        Step { above: name(above), below: name(below.0), cell }
    }))
}

//! Finds an order or a conflict by depth-first search, without ever building the graph of demands.
//!
//! A cell that shows `a` and lies within `b` demands that `a` is above `b`. The search kills a
//! shape's cells as it enters it, so any live cell within the current shape leads to a new one.
//! docs/algorithms.md has the proof.

use super::graph::{self, Graph};
use super::live::Live;
use super::{Cell, Scene};
use crate::{Error, memory};

/// One demand of a picture: `cell` shows `above` and lies within `below`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Step {
    /// The shape that shows.
    pub above: u32,
    /// The shape that it hides.
    pub below: u32,
    /// Where it does so.
    pub cell: Cell,
}

/// Why a picture is possible, or why it is not.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Proof {
    /// Laying all the shapes down in this order, bottom first, gives the picture.
    Order(Vec<u32>),
    /// Each step's `below` is the next step's `above`, and the last leads back to the first.
    Cycle(Vec<Step>),
    /// This cell shows a shape that does not cover it, or background although a shape does.
    Stray(Cell),
}

impl Scene {
    /// An order that gives the picture, or a conflict that rules every order out. With up to 64
    /// shapes, a cycle is a shortest one.
    ///
    /// Takes O((runs + shapes + cells/64) · log cells) time, however much the shapes overlap, and at
    /// most four bits a cell and 32 bytes a shape.
    ///
    /// # Errors
    ///
    /// [`Error::OutOfMemory`].
    pub fn prove(&self) -> Result<Proof, Error> {
        Ok(match search(self)? {
            Proof::Cycle(_) if self.count() <= graph::MOST => Proof::Cycle(Graph::new(self).shortest_cycle()),
            proof => proof,
        })
    }
}

/// How the search came to a shape: from the shape below it, by way of a cell.
#[derive(Clone, Copy)]
enum Entry {
    NotYet,
    Root,
    From(u32, Cell),
}

pub(super) fn search(scene: &Scene) -> Result<Proof, Error> {
    if let Some(cell) = outside_its_shape(scene) {
        return Ok(Proof::Stray(cell));
    }
    let mut live = Live::new(scene.picture())?;
    let kill = |live: &mut Live, shape| scene.runs(shape).for_each(|run| live.kill(run));
    let find = |live: &Live, shape| scene.parts(shape).find_map(|part| live.find(part));
    let shows = |cell| scene.picture().shows(cell).map(|name| scene.index(name));
    let hidden = |&shape: &usize| scene.run_numbers(shape).is_empty();

    // A shape finishes after all that it must be under, so this runs from top to bottom.
    let mut order: Vec<u32> = memory::with_capacity(scene.count())?;
    let mut entries = memory::with_capacity(scene.count())?;
    entries.resize(scene.count(), Entry::NotYet);
    for root in (0..scene.count()).rev().filter(|shape| !hidden(shape)) {
        let Entry::NotYet = entries[root] else { continue };
        entries[root] = Entry::Root;
        kill(&mut live, root);
        let mut shape = root;
        loop {
            if let Some(cell) = find(&live, shape) {
                let Some(above) = shows(cell) else { return Ok(Proof::Stray(cell)) };
                entries[above] = Entry::From(shape as u32, cell);
                kill(&mut live, above);
                shape = above;
            } else {
                order.push(shape as u32);
                let Entry::From(below, _) = entries[shape] else { break };
                shape = below as usize;
            }
        }
    }
    // Only background is still live.
    if scene.has_background()
        && let Some(cell) = (0..scene.count()).filter(hidden).find_map(|shape| find(&live, shape))
    {
        return Ok(Proof::Stray(cell));
    }

    // Lift the shapes off again. A cell that is in the way belongs to an ancestor in the search.
    live.revive_all();
    for &shape in &order {
        kill(&mut live, shape as usize);
        if let Some(cell) = find(&live, shape as usize) {
            let ancestor = shows(cell).expect("no background lies within a shape");
            let step = |above, below, cell| Step { above: scene.name(above), below: scene.name(below), cell };
            let (mut steps, mut shape) = (vec![step(ancestor, shape as usize, cell)], shape as usize);
            while let (true, Entry::From(below, cell)) = (shape != ancestor, entries[shape]) {
                memory::push(&mut steps, step(shape, below as usize, cell))?;
                shape = below as usize;
            }
            return Ok(Proof::Cycle(steps));
        }
    }

    order.extend((0..scene.count()).rev().filter(hidden).map(|shape| shape as u32));
    order.reverse();
    order.iter_mut().for_each(|shape| *shape = scene.name(*shape as usize));
    Ok(Proof::Order(order))
}

/// A cell that shows a shape which does not cover it.
fn outside_its_shape(scene: &Scene) -> Option<Cell> {
    (0..scene.count()).find_map(|shape| {
        scene.runs(shape).find_map(|run| {
            let start = Cell { row: run.row, column: run.columns.start };
            let part = scene.parts(shape).find(|part| part.holds(start));
            let column = part.map_or(start.column, |part| part.columns().end);
            (column < run.columns.end).then_some(Cell { column, ..start })
        })
    })
}

//! What the search finds, and the checker tests.

use super::Cell;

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

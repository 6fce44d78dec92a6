//! Making cases, and making them smaller. What a seed gives is part of the tool's promise: change no
//! shape, and no list of shapes that a seed picks from, without keeping the bytes of `gen`.

mod dice;
mod edits;
mod layers;
mod pictures;
pub mod screen;
mod screens;
mod sketch;
mod small;
mod tournaments;

use std::ops::RangeInclusive;

use anyhow::{Result, bail};

use crate::problems::Family;
pub use dice::Dice;
pub use edits::{Shrink, chunks};

/// A named kind of case.
pub struct Pattern<R> {
    pub name: &'static str,
    pub about: &'static str,
    recipe: R,
}

/// A tournament and a square picture go by `height` alone.
#[derive(Clone, Copy)]
pub struct Size {
    pub height: usize,
    pub width: usize,
}

impl Size {
    pub fn square(side: usize) -> Self {
        Self { height: side, width: side }
    }
}

/// Every small case, those that tell most first.
pub struct Sweep<C> {
    /// What they are, to follow a number.
    pub what: String,
    /// Whether the judge can ask nothing else.
    pub complete: bool,
    /// Names for stretches of the sweep, each with its length.
    pub parts: Vec<(String, usize)>,
    nth: Box<dyn Fn(usize) -> Result<C> + Sync>,
}

impl<C> Sweep<C> {
    pub fn count(&self) -> usize {
        self.parts.iter().map(|(_, length)| length).sum()
    }

    pub fn case(&self, index: usize) -> Result<C> {
        (self.nth)(index)
    }

    pub fn cases(&self, indices: impl Iterator<Item = usize>) -> Result<Vec<C>> {
        indices.map(&self.nth).collect()
    }
}

pub trait Generate: Family {
    type Recipe: Sync;

    fn shapes(&self) -> Vec<Pattern<Self::Recipe>>;

    /// A case that keeps the judge's promises, at a size that `check_size` allows.
    fn make(&self, shape: &Pattern<Self::Recipe>, size: Size, dice: &mut Dice) -> Result<Self::Case>;

    /// The least size at which a shape is all that its name says.
    fn least(&self, _shape: &Pattern<Self::Recipe>) -> usize {
        1
    }

    /// The size, if a case can have it.
    fn check_size(&self, size: usize) -> Result<usize>;

    /// The number of people, or the longer side.
    fn size(case: &Self::Case) -> usize;

    /// Whether a case has a width that may differ from its height.
    fn is_oblong(&self) -> bool {
        false
    }

    /// Whether the answer is short enough to wait for.
    fn has_short_answer(&self, _case: &Self::Case) -> bool {
        true
    }

    /// The small cases that have one of these sizes.
    fn sweep(&self, sizes: RangeInclusive<usize>) -> Sweep<Self::Case>;

    /// The shape of this name, or all of them.
    fn shapes_named(&self, name: Option<&str>) -> Result<Vec<Pattern<Self::Recipe>>> {
        let mut shapes = self.shapes();
        let names: Vec<_> = shapes.iter().map(|shape| shape.name).collect();
        shapes.retain(|shape| name.is_none_or(|name| name == shape.name));
        if shapes.is_empty() {
            bail!("there is no shape `{}`; choose from {}", name.unwrap_or_default(), names.join(", "));
        }
        Ok(shapes)
    }
}

//! Making cases, and making them smaller. What a seed gives is part of the tool's promise: change no
//! pattern, and no list of patterns that a seed picks from, without keeping the bytes of `gen`.

mod arrangements;
mod canvas;
mod pictures;
mod random;
mod reductions;
pub mod screen;
mod screens;
mod small;
mod tournaments;

use std::ops::RangeInclusive;

use anyhow::{Result, bail};

pub use canvas::{Pictures, ShapeKind};
pub use random::Rng;
pub use reductions::chunks;
pub use screens::Screens;
pub use tournaments::Tournaments;

pub trait Case: Clone + Send + Sync + 'static {
    /// The number of people, or the longer side.
    fn size(&self) -> usize;
}

type Make<C> = dyn Fn(Size, &mut Rng) -> Result<C> + Sync;

/// A named kind of case, which `--shape` chooses.
pub struct Pattern<C> {
    pub name: &'static str,
    pub about: &'static str,
    /// The least size at which it is all that its name says.
    pub least: usize,
    make: Box<Make<C>>,
}

impl<C> Pattern<C> {
    fn new(
        name: &'static str,
        about: &'static str,
        make: impl Fn(Size, &mut Rng) -> Result<C> + Sync + 'static,
    ) -> Self {
        Self { name, about, least: 1, make: Box::new(make) }
    }

    /// A case that keeps the judge's promises, at a size that [`Generator::check_size`] allows.
    pub fn make(&self, size: Size, rng: &mut Rng) -> Result<C> {
        (self.make)(size, rng)
    }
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

    /// With this longer side. Given the least that the other may be, half of them are oblong.
    pub fn draw(long: usize, least: Option<usize>, rng: &mut Rng) -> Self {
        let short = least.filter(|_| rng.one_in(2)).map_or(long, |least| rng.within(least..=long));
        if rng.one_in(2) { Self { height: long, width: short } } else { Self { height: short, width: long } }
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

    /// The indices of all of a part, or of `most` of its cases, evenly spaced.
    pub fn spaced(&self, part: usize, most: usize) -> impl Iterator<Item = usize> {
        let start: usize = self.parts[..part].iter().map(|(_, length)| length).sum();
        let (length, taken) = (self.parts[part].1, self.parts[part].1.min(most));
        (0..taken).map(move |at| start + (2 * at + 1) * length / (2 * taken))
    }

    pub fn case(&self, index: usize) -> Result<C> {
        (self.nth)(index)
    }

    pub fn cases(&self, indices: impl Iterator<Item = usize>) -> Result<Vec<C>> {
        indices.map(&self.nth).collect()
    }
}

/// Makes a changed copy of a case, unless the change leaves no case.
pub type Reduction<'a, C> = Box<dyn Fn() -> Option<C> + 'a>;

/// The cases that suit a problem.
pub trait Generator<C>: Sync {
    fn patterns(&'static self) -> Vec<Pattern<C>>;

    /// The size, if a case can have it.
    fn check_size(&self, size: usize) -> Result<usize>;

    /// Whether a case has a width that may differ from its height.
    fn is_oblong(&self) -> bool {
        false
    }

    /// Whether the answer is short enough to wait for.
    fn has_short_answer(&self, _case: &C) -> bool {
        true
    }

    /// The small cases that have one of these sizes.
    fn sweep(&self, sizes: RangeInclusive<usize>) -> Sweep<C>;

    /// Ways to make a case smaller or plainer, the boldest first. They only propose: the caller keeps
    /// a result if it is lighter, legal, and still fails.
    fn reductions<'a>(&'a self, case: &'a C) -> Vec<Reduction<'a, C>>;

    /// Less is simpler.
    fn weight(&self, case: &C) -> [u64; 4];

    /// The pattern of this name, or all of them.
    fn patterns_named(&'static self, name: Option<&str>) -> Result<Vec<Pattern<C>>> {
        let mut patterns = self.patterns();
        let names: Vec<_> = patterns.iter().map(|pattern| pattern.name).collect();
        patterns.retain(|pattern| name.is_none_or(|name| name == pattern.name));
        if patterns.is_empty() {
            bail!(
                "`{}` is not a kind of input for --shape; choose from {}",
                name.unwrap_or_default(),
                names.join(", ")
            );
        }
        Ok(patterns)
    }
}

//! Ways to arrange rectangles. Each gives at least one, bottom first.

use super::Rng;
use crate::stack::Rect;
use crate::{Error, memory};

#[derive(Clone, Copy)]
pub struct Bounds {
    pub height: usize,
    pub width: usize,
    /// The shortest side that a rectangle may have.
    pub least: usize,
    /// How many rectangles are wanted at most.
    pub most: usize,
}

pub type Arrange = fn(Bounds, &mut Rng) -> Result<Vec<Rect>, Error>;

pub fn rect(top: usize, left: usize, height: usize, width: usize) -> Rect {
    Rect { top: top as u32, left: left as u32, height: height as u32, width: width as u32 }
}

impl Bounds {
    fn place(self, height: usize, width: usize, rng: &mut Rng) -> Rect {
        rect(rng.below(self.height - height + 1), rng.below(self.width - width + 1), height, width)
    }

    fn any(self, longest: usize, rng: &mut Rng) -> Rect {
        let mut side = |limit: usize| rng.within(self.least..=limit.min(longest));
        self.place(side(self.height), side(self.width), rng)
    }

    /// A number of large rectangles. More would only hide these.
    fn some(self, rng: &mut Rng) -> usize {
        rng.within(1..=self.most.min(2 * self.height.max(self.width)).min(500))
    }
}

pub fn random(bounds: Bounds, rng: &mut Rng) -> Result<Vec<Rect>, Error> {
    memory::collect((0..bounds.some(rng)).map(|_| bounds.any(usize::MAX, rng)))
}

pub fn lone(bounds: Bounds, rng: &mut Rng) -> Result<Vec<Rect>, Error> {
    Ok(vec![bounds.any(usize::MAX, rng)])
}

/// The large ones go first, so that many stay visible.
pub fn crowded(bounds: Bounds, rng: &mut Rng) -> Result<Vec<Rect>, Error> {
    let longest = 4 * (bounds.height * bounds.width / bounds.most).isqrt() * bounds.least + bounds.least;
    let mut rects =
        memory::collect((0..bounds.most as u32).map(|number| (bounds.any(longest, rng), number)))?;
    // The numbers make this stable, which the library's stable sort is only with memory of its own.
    rects.sort_unstable_by_key(|&(rect, number)| (std::cmp::Reverse(rect.height * rect.width), number));
    memory::collect(rects.into_iter().map(|(rect, _)| rect))
}

pub fn hidden(bounds: Bounds, rng: &mut Rng) -> Result<Vec<Rect>, Error> {
    let mut rects = crowded(bounds, rng)?;
    rects.reverse();
    Ok(rects)
}

pub fn nested(bounds: Bounds, _: &mut Rng) -> Result<Vec<Rect>, Error> {
    let count = ((bounds.height.max(bounds.width) - bounds.least) / 2 + 1).min(bounds.most);
    let inset = |depth: usize, side: usize| depth.min((side - bounds.least) / 2);
    let ring = |(down, across): (usize, usize)| {
        rect(down, across, bounds.height - 2 * down, bounds.width - 2 * across)
    };
    memory::collect((0..count).map(|depth| ring((inset(depth, bounds.height), inset(depth, bounds.width)))))
}

/// Large rectangles about the middle, each showing only its corners in the end.
pub fn staggered(bounds: Bounds, _: &mut Rng) -> Result<Vec<Rect>, Error> {
    let insets = |side: usize| 0..side.div_ceil(4).min(bounds.most.isqrt()).min(250);
    let inset = move |down, across| rect(down, across, bounds.height - 2 * down, bounds.width - 2 * across);
    Ok(insets(bounds.height)
        .flat_map(|down| insets(bounds.width).map(move |across| inset(down, across)))
        .collect())
}

pub fn apart(bounds: Bounds, _: &mut Rng) -> Result<Vec<Rect>, Error> {
    let (down, across) = (bounds.height / bounds.least, bounds.width / bounds.least);
    let tile =
        |at: usize| rect(at / across * bounds.least, at % across * bounds.least, bounds.least, bounds.least);
    memory::collect((0..bounds.most.min(down * across)).map(tile))
}

pub fn strips(bounds: Bounds, rng: &mut Rng) -> Result<Vec<Rect>, Error> {
    let strip = |rng: &mut Rng| {
        let long = |limit: usize, rng: &mut Rng| rng.within(limit.div_ceil(2)..=limit);
        let (height, width) =
            if rng.one_in(2) { (1, long(bounds.width, rng)) } else { (long(bounds.height, rng), 1) };
        bounds.place(height, width, rng)
    };
    memory::collect((0..bounds.some(rng)).map(|_| strip(rng)))
}

/// Equal squares down the diagonal, each over the one before.
pub fn cascade(bounds: Bounds, _: &mut Rng) -> Result<Vec<Rect>, Error> {
    let shorter = bounds.height.min(bounds.width);
    let side = (bounds.least + 1).min(shorter);
    memory::collect((0..shorter - side + 1).take(bounds.most).map(|at| rect(at, at, side, side)))
}

/// The side of the smallest picture that holds a ring.
pub const LEAST_RING_SIDE: usize = 5;

/// Strips that go down a staircase and back round it, each crossing only the one before and the one
/// after. They overhang the crossings, so their extents show in the picture.
pub fn ring(bounds: Bounds, rng: &mut Rng) -> Result<Vec<Rect>, Error> {
    let most = (bounds.height.min(bounds.width).saturating_sub(3) / 2).min(bounds.most.saturating_sub(2) / 2);
    if most == 0 {
        return random(bounds, rng);
    }
    let steps = most + 1 - rng.mostly_small(1..=most);
    let stairs =
        (0..steps).flat_map(|step| [rect(2 * step + 1, 2 * step, 1, 5), rect(2 * step, 2 * step + 3, 5, 1)]);
    Ok(stairs.chain([rect(2 * steps + 1, 0, 1, 2 * steps + 3), rect(0, 1, 2 * steps + 3, 1)]).collect())
}

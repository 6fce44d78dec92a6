//! Pictures of many shapes: arrange rectangles, paint them, and perhaps spoil the result.

use std::ops::RangeInclusive;

use anyhow::{Result, ensure};

use super::layers::{self, Arrange, Room};
use super::sketch::Sketch;
use super::{Dice, Generate, Pattern, Size, Sweep, screens, small};
use crate::error::Limit;
use crate::problems::{Kind, StackQuestion, Stacks};
use crate::stack::{BARE, Cell, Rect, Scene};

/// Legal frames can have 26! orders, and no test should wait for those.
const MOST_ORDERS: usize = 10_000;

pub enum Recipe {
    Screen(screens::Pick),
    Paint(Arrange, Option<Spoil>),
}

#[derive(Clone, Copy)]
pub enum Spoil {
    /// One cell shows a shape that it should hide.
    OneCell,
    /// Many do.
    Noise,
    /// The first shape shows where the last crosses it.
    CloseRing,
    /// One cell shows any shape, or the background.
    Stray,
}

impl Generate for Stacks {
    type Recipe = Recipe;

    fn shapes(&self) -> Vec<Pattern<Recipe>> {
        if self.kind == Kind::Screen {
            let wrap =
                |Pattern { name, about, recipe }| Pattern { name, about, recipe: Recipe::Screen(recipe) };
            return screens::shapes().into_iter().map(wrap).collect();
        }
        let (solid, may_fail) =
            (self.kind != Kind::Frames, matches!(self.question, StackQuestion::Possible { .. }));
        let all: [(bool, _, _, Arrange, _); _] = [
            (true, "random", "shapes of any size, in any order", layers::random, None),
            (true, "crowded", "as many shapes as are allowed, most of them visible", layers::crowded, None),
            (true, "nested", "each shape within the one before", layers::nested, None),
            (true, "apart", "small shapes that do not overlap", layers::apart, None),
            (true, "cascade", "each shape over a corner of the one before", layers::cascade, None),
            (true, "lone", "one shape", layers::lone, None),
            (solid, "hidden", "large shapes on top of many small ones", layers::hidden, None),
            (solid, "staggered", "many large shapes that all stay visible", layers::staggered, None),
            (solid, "strips", "thin strips that cut one another in pieces", layers::strips, None),
            (solid, "long-chain", "a ring of strips that just fails to be a cycle", layers::ring, None),
            (
                may_fail,
                "long-cycle",
                "a ring of strips, each above the next",
                layers::ring,
                Some(Spoil::CloseRing),
            ),
            (
                may_fail,
                "one-cell",
                "random, with one cell showing what it should hide",
                layers::random,
                Some(Spoil::OneCell),
            ),
            (may_fail, "noise", "random, with many such cells", layers::random, Some(Spoil::Noise)),
            (
                self.kind == Kind::Desktop,
                "stray",
                "random, with one cell showing anything",
                layers::random,
                Some(Spoil::Stray),
            ),
        ];
        let shape = |(fits, name, about, arrange, spoil): (bool, _, _, _, _)| {
            fits.then_some(Pattern { name, about, recipe: Recipe::Paint(arrange, spoil) })
        };
        all.into_iter().filter_map(shape).collect()
    }

    fn make(&self, shape: &Pattern<Recipe>, size: Size, dice: &mut Dice) -> Result<Scene> {
        let (arrange, spoil) = match shape.recipe {
            Recipe::Screen(pick) => return Ok(pick(dice).scene()?),
            Recipe::Paint(arrange, spoil) => (arrange, spoil),
        };
        let (height, width) = (size.height, if self.is_oblong() { size.width } else { size.height });
        let room = Room { height, width, least: 1, most: self.most_shapes(height.max(width)) };
        let mut sketch = Sketch::blank(height as u32, width as u32)?;
        let rects = match self.kind {
            // Many frames will not fit, so more are offered.
            Kind::Frames => {
                return self.lay_frames(sketch, arrange(Room { least: 3, most: 100, ..room }, dice), dice);
            }
            Kind::Print { .. } => {
                [vec![layers::rect(0, 0, height, width)], arrange(Room { most: room.most - 1, ..room }, dice)]
                    .concat()
            }
            _ => arrange(room, dice),
        };
        // Colours need not be consecutive.
        let names = if self.kind == Kind::Desktop || dice.one_in(2) { rects.len() } else { room.most };
        let mut shapes: Vec<(u32, Rect)> = dice.shuffled(names).into_iter().zip(rects).collect();
        sketch.paint_all(&shapes);
        if let Some(spoil) = spoil {
            spoil.apply(&mut sketch, &shapes, dice);
        }
        shapes.sort_by_key(|&(shape, _)| shape);
        sketch.scene(self.kind, &shapes.iter().map(|&(_, extent)| extent).collect::<Vec<_>>())
    }

    fn least(&self, shape: &Pattern<Recipe>) -> usize {
        if let Recipe::Paint(_, Some(Spoil::CloseRing)) = shape.recipe { layers::LEAST_RING } else { 1 }
    }

    fn check_size(&self, size: usize) -> Result<usize> {
        ensure!(
            self.kind != Kind::Screen || size == 4,
            "a screen's size is always 4; `desktop` has other sizes"
        );
        ensure!(self.kind != Kind::Frames || size >= 3, "a frame needs a size of at least 3");
        Ok(Limit::CELLS.admit(size.saturating_mul(size)).map(|()| size)?)
    }

    fn size(scene: &Scene) -> usize {
        scene.picture().height().max(scene.picture().width()) as usize
    }

    fn is_oblong(&self) -> bool {
        !matches!(self.kind, Kind::Screen | Kind::Canvas { .. })
    }

    fn has_short_answer(&self, scene: &Scene) -> bool {
        self.kind != Kind::Frames || scene.orders().is_ok_and(|mut orders| orders.nth(MOST_ORDERS).is_none())
    }

    fn sweep(&self, sizes: RangeInclusive<usize>) -> Sweep<Scene> {
        if self.kind == Kind::Screen { screens::sweep() } else { small::sweep(self, sizes) }
    }
}

impl Stacks {
    pub(super) fn most_shapes(&self, side: usize) -> usize {
        match self.kind {
            Kind::Screen => 9,
            Kind::Desktop => side.max(4),
            Kind::Frames => 26,
            Kind::Print { colours } | Kind::Canvas { colours: Some(colours) } => colours as usize,
            Kind::Canvas { colours: None } => (side * side).min(Limit::SHAPES.most),
        }
    }

    /// Lays down each frame that leaves every side of the others showing, and the orders few.
    fn lay_frames(&self, mut sketch: Sketch, extents: Vec<Rect>, dice: &mut Dice) -> Result<Scene> {
        let letters = if dice.one_in(2) { extents.len().min(26) } else { 26 };
        let (letters, mut laid) = (dice.shuffled(letters), Vec::new());
        for extent in extents {
            let Some(&letter) = letters.get(laid.len()) else { break };
            let mut next = sketch.clone();
            next.paint(letter, extent, true);
            laid.push((letter, extent));
            let whole = |scene: &Scene| laid.iter().all(|frame| scene.shapes().any(|seen| seen == *frame));
            if next.scene(self.kind, &[]).is_ok_and(|scene| whole(&scene) && self.has_short_answer(&scene)) {
                sketch = next;
            } else {
                laid.pop();
            }
        }
        sketch.scene(self.kind, &[])
    }
}

impl Spoil {
    fn apply(self, sketch: &mut Sketch, shapes: &[(u32, Rect)], dice: &mut Dice) {
        let cell_in = |extent: Rect, dice: &mut Dice| Cell {
            row: extent.top + dice.below(extent.height as usize) as u32,
            column: extent.left + dice.below(extent.width as usize) as u32,
        };
        let mut show_through = |dice: &mut Dice| {
            let (shape, extent) = *dice.pick(shapes);
            std::mem::replace(sketch.at(cell_in(extent, dice)), shape) != shape
        };
        match self {
            Self::OneCell => _ = (0..100).any(|_| show_through(dice)),
            Self::Noise => (0..4 * shapes.len()).for_each(|_| _ = show_through(dice)),
            Self::CloseRing => {
                let crossing = Cell { row: 1, column: 1 };
                if let Some(&(first, _)) =
                    shapes.iter().find(|(_, extent)| extent.height == 1 && extent.holds(crossing))
                {
                    *sketch.at(crossing) = first;
                }
            }
            Self::Stray => {
                let cell = dice.below(sketch.cells.len());
                sketch.cells[cell] = if dice.one_in(2) { BARE } else { dice.pick(shapes).0 };
            }
        }
    }
}

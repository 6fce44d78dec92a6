//! Pictures of many patterns: arrange rectangles, paint them, and perhaps corrupt the result.

use std::ops::RangeInclusive;

use anyhow::{Result, ensure};

use super::arrangements::{self, Arrange, Bounds};
use super::canvas::{Canvas, Pictures, ShapeKind};
use super::{Case, Generator, Pattern, Reduction, Rng, Size, Sweep, reductions, small};
use crate::error::SizeLimit;
use crate::memory;
use crate::stack::{Cell, NO_SHAPE, Rect, Scene};

/// Legal frames can have 26! orders, and no test should wait for those.
const MOST_ORDERS: usize = 10_000;

/// Changes a picture that was painted from these shapes.
type Corrupt = fn(&mut Canvas, &[(u32, Rect)], &mut Rng);

impl Case for Scene {
    fn size(&self) -> usize {
        self.picture().height().max(self.picture().width()) as usize
    }
}

impl Generator<Scene> for Pictures {
    fn patterns(&'static self) -> Vec<Pattern<Scene>> {
        use arrangements::*;
        let corrupted = |name, about, arrange: Arrange, corrupt: Corrupt| {
            Pattern::new(name, about, move |size, rng| self.make(arrange, corrupt, size, rng))
        };
        let plain = |name, about, arrange| corrupted(name, about, arrange, |_, _, _| {});
        let mut all = vec![
            plain("random", "rectangles of any size, in any order", random),
            plain("crowded", "as many rectangles as are allowed, most of them visible", crowded),
            plain("nested", "each rectangle is inside the one before", nested),
            plain("apart", "small rectangles that do not overlap", apart),
            plain("cascade", "each rectangle covers a corner of the one before", cascade),
            plain("lone", "one rectangle", lone),
        ];
        if self.kind != ShapeKind::Frames {
            all.extend([
                plain("hidden", "large rectangles cover many small ones", hidden),
                plain("staggered", "many large rectangles that all stay visible", staggered),
                plain("strips", "thin strips that cross one another", strips),
                plain("long-chain", "a ring of strips that is almost a cycle", ring),
            ]);
        }
        if !self.is_possible {
            let cycle = corrupted("long-cycle", "a ring of strips, each above the next", ring, CLOSE_RING);
            all.extend([
                Pattern { least: LEAST_RING_SIDE, ..cycle },
                corrupted(
                    "one-cell",
                    "like random, but one cell shows a rectangle that should be covered",
                    random,
                    ONE_CELL,
                ),
                corrupted("noise", "like one-cell, but with many such cells", random, NOISE),
            ]);
            if self.kind == ShapeKind::Windows {
                all.push(corrupted(
                    "stray",
                    "like random, but one cell shows any window, or the background",
                    random,
                    STRAY,
                ));
            }
        }
        all
    }

    fn check_size(&self, size: usize) -> Result<usize> {
        ensure!(self.kind != ShapeKind::Frames || size >= 3, "a frame needs a size of at least 3");
        Ok(SizeLimit::CELLS.admit(size.saturating_mul(size)).map(|()| size)?)
    }

    fn is_oblong(&self) -> bool {
        !self.is_square
    }

    fn has_short_answer(&self, scene: &Scene) -> bool {
        !scene.is_hollow() || scene.orders().is_ok_and(|mut orders| orders.nth(MOST_ORDERS).is_none())
    }

    fn sweep(&self, sizes: RangeInclusive<usize>) -> Sweep<Scene> {
        small::sweep(self, sizes)
    }

    fn reductions<'a>(&'a self, scene: &'a Scene) -> Vec<Reduction<'a, Scene>> {
        reductions::of_picture(self, scene)
    }

    fn weight(&self, scene: &Scene) -> [u64; 4] {
        let picture = scene.picture();
        let painted =
            Canvas::of(picture).cells.into_iter().map(|shape| u64::from(shape.wrapping_add(1))).sum();
        let cells = (picture.height() * picture.width()).into();
        [cells, scene.shapes().len() as u64, picture.run_count() as u64, painted]
    }
}

impl Pictures {
    fn make(&self, arrange: Arrange, corrupt: Corrupt, size: Size, rng: &mut Rng) -> Result<Scene> {
        let (height, width) = (size.height, if self.is_oblong() { size.width } else { size.height });
        let bounds = Bounds { height, width, least: 1, most: (self.most_shapes)(height.max(width)) };
        let mut canvas = Canvas::blank(height as u32, width as u32)?;
        let rects = match self.kind {
            // Many frames will not fit, so more are offered.
            ShapeKind::Frames => {
                return self.lay_frames(canvas, arrange(Bounds { least: 3, most: 100, ..bounds }, rng)?, rng);
            }
            _ if self.is_covered => [
                vec![arrangements::rect(0, 0, height, width)],
                arrange(Bounds { most: bounds.most - 1, ..bounds }, rng)?,
            ]
            .concat(),
            _ => arrange(bounds, rng)?,
        };
        // Colours need not be consecutive.
        let names = if self.kind == ShapeKind::Windows || rng.one_in(2) { rects.len() } else { bounds.most };
        let mut shapes = memory::collect(rng.shuffled(names)?.into_iter().zip(rects))?;
        canvas.paint_all(&shapes)?;
        corrupt(&mut canvas, &shapes, rng);
        shapes.sort_unstable_by_key(|&(shape, _)| shape);
        canvas.scene(self.kind, &memory::collect(shapes.into_iter().map(|(_, extent)| extent))?)
    }

    /// Lays down each frame that leaves every side of the others showing, and the orders few.
    fn lay_frames(&self, mut canvas: Canvas, extents: Vec<Rect>, rng: &mut Rng) -> Result<Scene> {
        let letters = if rng.one_in(2) { extents.len().min(26) } else { 26 };
        let (letters, mut laid) = (rng.shuffled(letters)?, Vec::new());
        for extent in extents {
            let Some(&letter) = letters.get(laid.len()) else { break };
            let mut next = Canvas { cells: memory::collect(canvas.cells.iter().copied())?, ..canvas };
            next.paint(letter, extent, true);
            laid.push((letter, extent));
            let whole = |scene: &Scene| laid.iter().all(|frame| scene.shapes().any(|seen| seen == *frame));
            if next.scene(self.kind, &[]).is_ok_and(|scene| whole(&scene) && self.has_short_answer(&scene)) {
                canvas = next;
            } else {
                laid.pop();
            }
        }
        canvas.scene(self.kind, &[])
    }
}

/// Lets a shape show in one of its cells, and says whether it was hidden there.
fn show_through(canvas: &mut Canvas, shapes: &[(u32, Rect)], rng: &mut Rng) -> bool {
    let (shape, extent) = *rng.pick(shapes);
    let row = extent.top + rng.below(extent.height as usize) as u32;
    let column = extent.left + rng.below(extent.width as usize) as u32;
    std::mem::replace(canvas.at(Cell { row, column }), shape) != shape
}

/// One cell shows a shape that it should hide.
const ONE_CELL: Corrupt = |canvas, shapes, rng| _ = (0..100).any(|_| show_through(canvas, shapes, rng));
/// Many do.
const NOISE: Corrupt =
    |canvas, shapes, rng| (0..4 * shapes.len()).for_each(|_| _ = show_through(canvas, shapes, rng));

/// The first shape shows where the last crosses it.
const CLOSE_RING: Corrupt = |canvas, shapes, _| {
    let crossing = Cell { row: 1, column: 1 };
    if let Some(&(first, _)) = shapes.iter().find(|(_, it)| it.height == 1 && it.contains(crossing)) {
        *canvas.at(crossing) = first;
    }
};

/// One cell shows any shape, or the background.
const STRAY: Corrupt = |canvas, shapes, rng| {
    let cell = rng.below(canvas.cells.len());
    canvas.cells[cell] = if rng.one_in(2) { NO_SHAPE } else { rng.pick(shapes).0 };
};

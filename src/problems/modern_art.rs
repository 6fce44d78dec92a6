//! Modern Art, platinum division.

use std::io::{self, Write};

use anyhow::Result;

use super::{About, Layout, Problem, StackQuestion, Stacks, Terms};
use crate::error::SizeLimit;
use crate::generate::{Pictures, ShapeKind};
use crate::input::{Scanner, grid};
use crate::stack::{Picture, Scene};

pub(super) const CANVASES: Pictures = Pictures {
    kind: ShapeKind::Solids,
    most_shapes: |side| (side * side).min(SizeLimit::SHAPES.most),
    is_square: true,
    is_covered: false,
    is_possible: true,
};

pub const PROBLEM: Problem<Stacks> = Problem {
    about: About {
        name: "modern-art",
        aliases: &[],
        title: "Modern Art",
        judge: "USACO 2017 US Open, platinum",
        rules: "A canvas of N×N cells was empty at first. Each of the colours 1 to N² was then painted \
                exactly once, in some order, as a filled rectangle of at least one cell. A later colour \
                covers an earlier one. Given the finished canvas, how many of the colours could have been \
                painted first? Any colour that cannot be seen could have been. If only one colour can be \
                seen, it covers all the others, so it was not first unless N = 1.",
        input: "The first line has N. Then come N rows of N numbers, with the colour of each cell. 0 is a \
                cell that was never painted.",
        output: "Print the number of colours that could have been painted first.",
        limits: "1 ≤ N ≤ 1000. At least one order is possible.",
        sample: "4\n2 2 3 0\n2 7 3 7\n2 7 7 7\n0 0 0 0\n",
        layout: Layout::Single,
        sizes: 1..=1000,
        terms: Terms {
            seconds: Some(2.0),
            slower: Some((&["Java", "Python"], 4.0)),
            files: Some(["art.in", "art.out"]),
            ..Terms::UNKNOWN
        },
        solutions: &[],
    },
    family: Stacks::plain("colour", StackQuestion::First { hidden: true }),
    generator: &CANVASES,
    read: |scanner| {
        read(scanner, &PROBLEM.about, |scanner, side| grid::numbers(scanner, side, side, 0..=side * side))
    },
    write: |scene, out| write(scene, " ", out),
    shortcut: None,
};

/// Reads N, then the canvas with `rows`.
pub(super) fn read(
    scanner: &mut Scanner,
    about: &About,
    rows: fn(&mut Scanner, u32) -> Result<Picture>,
) -> Result<Scene> {
    let start = scanner.location(0);
    let side = scanner
        .size("N", about.sizes.clone(), |limits, side| limits.cells.admit(side.saturating_mul(side)))?;
    scanner.end_line("N")?;
    let scene = Scene::solids(rows(scanner, side as u32)?)?;
    if scene.shapes().len() == 0 {
        return Err(scanner.fault_at(start, "expected a colour, found a blank canvas".into()));
    }
    scanner.check_shape_count(scene)
}

pub(super) fn write(scene: &Scene, gap: &str, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "{}", scene.picture().width())?;
    grid::write_numbers(scene.picture(), gap, out)
}

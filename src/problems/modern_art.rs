//! Modern Art, platinum division.

use std::io::{self, Write};

use anyhow::Result;

use super::{About, Layout, Naming, PLAIN_HEADLINES, Problem, StackQuestion, Stacks, Terms};
use crate::error::Limit;
use crate::generate::{Material, Pictures};
use crate::input::{Scanner, grid};
use crate::stack::{Picture, Scene};

pub(super) const CANVASES: Pictures = Pictures {
    material: Material::Solids,
    most_shapes: |side| (side * side).min(Limit::SHAPES.most),
    is_square: true,
    is_covered: false,
    is_possible: true,
};

pub(super) const TERMS: Terms = Terms {
    seconds: Some(2.0),
    slower: Some((&["Java", "Python"], 4.0)),
    files: Some(["art.in", "art.out"]),
    ..Terms::UNKNOWN
};

pub const PROBLEM: Problem<Stacks> = Problem {
    about: About {
        name: "modern-art",
        aliases: &[],
        title: "Modern Art",
        judge: "USACO 2017 US Open, platinum",
        rules: "Each of the colours 1 to N² was painted once on an N×N canvas, as a solid rectangle. How many of \
                them can have been first? Hidden colours can. A lone visible colour cannot, unless N = 1.",
        input: "N, then N rows of N numbers, with 0 for bare canvas.",
        output: "The number of colours that can have been first.",
        limits: "N ≤ 1000. An order exists.",
        sample: "4\n2 2 3 0\n2 7 3 7\n2 7 7 7\n0 0 0 0\n",
        layout: Layout::Single,
        sizes: 1..=1000,
        terms: TERMS,
        solutions: &[],
        drivers: &[],
    },
    family: Stacks {
        noun: "colour",
        surface: "picture",
        naming: Naming::Numbers,
        question: StackQuestion::First { hidden: true },
        headlines: PLAIN_HEADLINES,
    },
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
    let start = scanner.place(0);
    let side = scanner
        .size("N", about.sizes.clone(), |largest, side| largest.cells.admit(side.saturating_mul(side)))?;
    scanner.end_line("N")?;
    let scene = Scene::solids(rows(scanner, side as u32)?)?;
    if scene.shapes().len() == 0 {
        return Err(scanner.fault_at(start, "expected a colour, found a blank canvas".into()));
    }
    scanner.if_few_shapes(scene)
}

pub(super) fn write(scene: &Scene, gap: &str, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "{}", scene.picture().width())?;
    grid::write_numbers(scene.picture(), gap, out)
}

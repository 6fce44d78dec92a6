//! Modern Art, bronze division.

use anyhow::Result;

use super::{About, Problem, StackQuestion, Stacks, modern_art};
use crate::generate::Pictures;
use crate::input::Scanner;
use crate::input::grid::Characters;
use crate::stack::Picture;

pub const PROBLEM: Problem<Stacks> = Problem {
    about: About {
        name: "modern-art-bronze",
        judge: "USACO 2017 US Open, bronze",
        rules: "A canvas of N×N cells was empty at first. Each of the colours 1 to 9 was then painted \
                exactly once, in some order, as a filled rectangle. A later colour covers an earlier one. \
                Look only at the colours that can be seen on the finished canvas. How many of them could \
                have been painted before all the rest of them?",
        input: "The first line has N. Then come N rows of N digits, with no spaces: the colour of each \
                cell. 0 is a cell that was never painted.",
        output: "Print the number of visible colours that could have been the first of the visible \
                 colours.",
        limits: "1 ≤ N ≤ 10. At least one order is possible.",
        sample: "4\n2230\n2737\n2777\n0000\n",
        sizes: 1..=10,
        ..modern_art::PROBLEM.about
    },
    family: Stacks { question: StackQuestion::First { hidden: false }, ..modern_art::PROBLEM.family },
    generator: &Pictures { most_shapes: |_| 9, ..modern_art::CANVASES },
    read: |scanner| modern_art::read(scanner, &PROBLEM.about, rows),
    write: |scene, out| modern_art::write(scene, "", out),
    shortcut: None,
};

fn rows(scanner: &mut Scanner, side: u32) -> Result<Picture> {
    let digits = Characters { what: "a digit", allows: |byte| byte.is_ascii_digit(), spaced: false };
    digits.picture(scanner, (side, side), |_, digit| u32::from(digit - b'0').wrapping_sub(1))
}

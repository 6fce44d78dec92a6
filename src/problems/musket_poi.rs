//! Musketeers, as first set: one case to a file.

use super::{About, Duels, Layout, Problem, Terms, musket};

pub const PROBLEM: Problem<Duels> = Problem {
    about: About {
        name: "musket-poi",
        aliases: &[],
        judge: "VI Polish Olympiad in Informatics",
        input: "The first line has n. Then come n rows of n digits, with no spaces. Digit j of row i is 1 \
                if person i beats person j, and 0 if j beats i. Digit i of row i is always 1.",
        output: "Print the number of possible winners. Then print each of them on a line, in increasing \
                 order.",
        sample: musket::PROBLEM.about.sample.split_at("1\n".len()).1,
        layout: Layout::Single,
        terms: Terms::UNKNOWN,
        solutions: &[],
        ..musket::PROBLEM.about
    },
    ..musket::PROBLEM
};

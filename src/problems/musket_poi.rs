//! Musketeers, as first set: one case to a file.

use super::{About, Duels, Layout, Problem, Terms, musket};

pub const PROBLEM: Problem<Duels> = Problem {
    about: About {
        name: "musket-poi",
        aliases: &[],
        judge: "VI Polish Olympiad in Informatics",
        input: "n, then n rows of n digits: digit j of row i is 1 if i beats j, and the diagonal is 1.",
        output: "The number of possible winners, then the winners in ascending order, one a line.",
        sample: musket::PROBLEM.about.sample.split_at("1\n".len()).1,
        layout: Layout::Single,
        terms: Terms::UNKNOWN,
        solutions: &[],
        ..musket::PROBLEM.about
    },
    ..musket::PROBLEM
};

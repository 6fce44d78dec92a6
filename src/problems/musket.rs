//! Musketeers, as SPOJ sets it.

use super::{About, DuelQuestion, Duels, Layout, Problem, Terms};
use crate::duel::Seating;
use crate::generate::Tournaments;
use crate::input::table::TableFormat;

pub const PROBLEM: Problem<Duels> = Problem {
    about: About {
        name: "musket",
        aliases: &["spoj196", "musketeers"],
        title: "Musketeers",
        judge: "SPOJ 196 MUSKET",
        rules: "People 1 to n stand in a circle, in this order, so n is next to 1. At each step, two \
                neighbours fight a duel. The loser leaves, and the people on both sides of the loser \
                become neighbours. The last person left is the winner. A table says who beats whom. It \
                need not be transitive: if a beats b and b beats c, then c may still beat a. Find everyone \
                who is the winner for at least one order of the duels.",
        input: "The first line has the number of cases. Each case has a line with n, and then n rows of n \
                digits, with no spaces. Digit j of row i is 1 if person i beats person j, and 0 if j beats \
                i. Digit i of row i is always 1. There is an empty line between two cases.",
        output: "For each case, print the number of possible winners. Then print each of them on a line, \
                 in increasing order.",
        limits: "3 ≤ n ≤ 100.",
        sample: include_str!("../../examples/musket.in"),
        layout: Layout::Counted,
        sizes: 3..=100,
        terms: Terms {
            seconds: Some(1.169),
            megabytes: Some(1536),
            caveat: Some("as other people report"),
            ..Terms::UNKNOWN
        },
        solutions: &[
            ("accepted/musket.cpp", include_str!("../../examples/musket.cpp")),
            ("accepted/Main.java", include_str!("../../examples/musket.java")),
            ("accepted/musket.py", include_str!("../../examples/musket.py")),
            ("accepted/musket.rs", include_str!("../../examples/musket.rs")),
            ("wrong_answer/wrong.cpp", include_str!("../../examples/wrong.cpp")),
        ],
    },
    family: Duels { seating: Seating::Circle, question: DuelQuestion::Who },
    generator: &Tournaments,
    read: |scanner| TableFormat::Square.read(scanner, PROBLEM.about.sizes),
    write: |tournament, out| TableFormat::Square.write(tournament, out),
    shortcut: None,
};

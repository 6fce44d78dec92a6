//! Musketeers, as SPOJ sets it.

use super::{About, DuelQuestion, Duels, Layout, Problem, Terms};
use crate::duel::Seating;
use crate::generate::Tournaments;
use crate::input::table::Table;

pub const PROBLEM: Problem<Duels> = Problem {
    about: About {
        name: "musket",
        aliases: &["spoj196", "musketeers"],
        title: "Musketeers",
        judge: "SPOJ 196 MUSKET",
        rules: "People stand in a circle. Any two neighbours may duel, the loser leaves, and the circle closes. \
                A table says who beats whom, and it need not be transitive. Who can be the last one standing?",
        input: "The number of cases. Then for each case n, and n rows of n digits: digit j of row i is 1 if i \
                beats j, and the diagonal is 1. An empty line stands between cases.",
        output: "For each case the number of possible winners, then the winners in ascending order, one a line.",
        limits: "3 ≤ n ≤ 100.",
        sample: include_str!("../../examples/musket.in"),
        layout: Layout::Counted,
        sizes: 3..=100,
        terms: Terms {
            seconds: Some(1.169),
            megabytes: Some(1536),
            caveat: Some("as others report"),
            ..Terms::UNKNOWN
        },
        solutions: &[
            ("accepted/musket.rs", include_str!("../../examples/musket.rs")),
            ("wrong_answer/wrong.cpp", include_str!("../../examples/wrong.cpp")),
        ],
        drivers: &[],
    },
    family: Duels { seating: Seating::Circle, question: DuelQuestion::Who },
    generator: &Tournaments,
    read: |scanner| Table::Square.read(scanner, PROBLEM.about.sizes),
    write: |tournament, out| Table::Square.write(tournament, out),
    shortcut: None,
};

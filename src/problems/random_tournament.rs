//! Random Tournament: the duels in a row.

use super::{About, DuelQuestion, Duels, Layout, Problem, Terms};
use crate::duel::Seating;
use crate::generate::Tournaments;
use crate::input::table::Table;

pub const PROBLEM: Problem<Duels> = Problem {
    about: About {
        name: "random-tournament",
        aliases: &["m-solutions2019-f"],
        title: "Random Tournament",
        judge: "AtCoder M-SOLUTIONS 2019 F",
        rules: "People stand in a row. Any two neighbours may duel, the loser leaves, and the gap closes. A table \
                says who beats whom, and it need not be transitive. How many can be the last one standing?",
        input: "N. Then for each i from 2 to N a row of i − 1 digits: digit j is 1 if i beats j.",
        output: "The number of possible winners.",
        limits: "1 ≤ N ≤ 2000.",
        sample: "6\n0\n11\n111\n1111\n11001\n",
        layout: Layout::Single,
        sizes: 1..=2000,
        terms: Terms::UNKNOWN,
        solutions: &[],
        drivers: &[],
    },
    family: Duels { seating: Seating::Row, question: DuelQuestion::HowMany },
    generator: &Tournaments,
    read: |scanner| Table::Triangle.read(scanner, PROBLEM.about.sizes),
    write: |tournament, out| Table::Triangle.write(tournament, out),
    shortcut: None,
};

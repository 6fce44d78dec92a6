//! Random Tournament: the duels in a row.

use super::{About, DuelQuestion, Duels, Layout, Problem, Terms};
use crate::duel::Seating;
use crate::generate::Tournaments;
use crate::input::table::TableFormat;

pub const PROBLEM: Problem<Duels> = Problem {
    about: About {
        name: "random-tournament",
        aliases: &["m-solutions2019-f"],
        title: "Random Tournament",
        judge: "AtCoder M-SOLUTIONS 2019 F",
        rules: "People 1 to N stand in a row, in this order. At each step, two neighbours fight a duel. \
                The loser leaves, and the people on both sides of the loser become neighbours. The last \
                person left is the winner. A table says who beats whom. It need not be transitive: if a \
                beats b and b beats c, then c may still beat a. How many people are the winner for at \
                least one order of the duels?",
        input: "The first line has N. Then, for each i from 2 to N, there is a row of i − 1 digits, with \
                no spaces. Digit j is 1 if person i beats person j, and 0 if j beats i.",
        output: "Print the number of possible winners.",
        limits: "1 ≤ N ≤ 2000.",
        sample: "6\n0\n11\n111\n1111\n11001\n",
        layout: Layout::Single,
        sizes: 1..=2000,
        terms: Terms::UNKNOWN,
        solutions: &[],
    },
    family: Duels { seating: Seating::Row, question: DuelQuestion::HowMany },
    generator: &Tournaments,
    read: |scanner| TableFormat::Triangle.read(scanner, PROBLEM.about.sizes),
    write: |tournament, out| TableFormat::Triangle.write(tournament, out),
    shortcut: None,
};

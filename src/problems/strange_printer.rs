//! Strange Printer II.

use anyhow::Result;

use super::{About, Layout, Naming, PLAIN_HEADLINES, Problem, StackQuestion, Stacks, Terms};
use crate::generate::{Material, Pictures};
use crate::input::{Scanner, json};
use crate::stack::Scene;

/// The judge's largest side, and its largest colour.
const MOST: u32 = 60;

pub const PROBLEM: Problem<Stacks> = Problem {
    about: About {
        name: "strange-printer",
        aliases: &["leetcode1591", "strange-printer-ii"],
        title: "Strange Printer II",
        judge: "LeetCode 1591",
        rules: "At each step, a printer fills one rectangle of a grid with one colour. This covers \
                whatever was there before. The printer can use each colour only once. Can it print this \
                grid?",
        input: "Each line, to the end of the file, is one grid: a JSON list of rows, with a colour's \
                number for each cell. For example, [[1,2],[2,2]] has two rows.",
        output: "For each grid, print one line: true if the printer can print it, and false if it cannot.",
        limits: "The height and the width are at most 60. Colours are from 1 to 60.",
        sample: "[[1,1,1,1],[1,2,2,1],[1,2,2,1],[1,1,1,1]]\n[[1,2,1],[2,1,2],[1,2,1]]\n",
        layout: Layout::ToEnd { zeros: false },
        sizes: 1..=MOST as usize,
        terms: Terms::UNKNOWN,
        solutions: &[],
        drivers: &[
            ("cpp", "isPrintable", include_str!("strange_printer/driver.cpp")),
            ("java", "isPrintable", include_str!("strange_printer/Driver.java")),
            ("py", "isPrintable", include_str!("strange_printer/driver.py")),
            ("rs", "is_printable", include_str!("strange_printer/driver.rs")),
            ("go", "isPrintable", include_str!("strange_printer/driver.go")),
            ("js", "isPrintable", include_str!("strange_printer/driver.js")),
        ],
    },
    family: Stacks {
        noun: "colour",
        surface: "picture",
        naming: Naming::Numbers,
        question: StackQuestion::Possible { yes: "true", no: "false" },
        headlines: PLAIN_HEADLINES,
    },
    generator: &Pictures {
        material: Material::Solids,
        most_shapes: |_| MOST as usize,
        is_square: false,
        is_covered: true,
        is_possible: false,
    },
    read,
    write: |scene, out| json::write(scene.picture(), out),
    shortcut: None,
};

fn read(scanner: &mut Scanner) -> Result<Scene> {
    // The judge's page shows `Input: targetGrid = [[…]]`.
    for (word, sign) in [("Input", b':'), ("targetGrid", b'=')] {
        if !scanner.is_strict() && scanner.keyword(word) {
            scanner.skip_blanks();
            if scanner.peek() == Some(sign) {
                scanner.skip(1);
            }
            scanner.skip_space();
        }
    }
    let scene = Scene::solids(json::read(scanner, MOST)?)?;
    scanner.if_few_shapes(scene)
}

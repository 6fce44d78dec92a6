//! Strange Printer II.

use anyhow::Result;

use super::{About, Layout, Problem, StackQuestion, Stacks, Terms};
use crate::driver::Driver;
use crate::generate::{Pictures, ShapeKind};
use crate::input::{Scanner, json};
use crate::stack::Scene;

/// The judge's largest side, and its largest colour.
const MOST: u32 = 60;

const CPP: Driver = Driver {
    extension: "cpp",
    code: include_str!("strange_printer/driver.cpp"),
    function: "isPrintable",
    class: "Solution",
    signature: "public: bool isPrintable(vector<vector<int>>& targetGrid)",
    // LeetCode's own driver uses this name, and some solutions write the file themselves.
    answers: "user.out",
    probe: ("[[1]]\n", &["true", "false"]),
    dialect: Some("gnu++23"),
    imports: "",
    packages: &[],
};
const OTHER: Driver = Driver { dialect: None, ..CPP };

/// What LeetCode does for a solution in each language.
const DRIVERS: [Driver; 6] = [
    CPP,
    Driver {
        extension: "java",
        code: include_str!("strange_printer/Driver.java"),
        signature: "public boolean isPrintable(int[][] targetGrid)",
        imports: "java.io java.math java.util java.util.concurrent java.util.concurrent.atomic \
                  java.util.function java.util.regex java.util.stream javafx.util",
        ..OTHER
    },
    Driver {
        extension: "py",
        code: include_str!("strange_printer/driver.py"),
        signature: "def isPrintable(self, targetGrid)",
        packages: &[("sortedcontainers", "SortedList SortedDict SortedSet")],
        ..OTHER
    },
    Driver {
        extension: "rs",
        code: include_str!("strange_printer/driver.rs"),
        function: "is_printable",
        signature: "pub fn is_printable(target_grid: Vec<Vec<i32>>) -> bool",
        ..OTHER
    },
    Driver {
        extension: "go",
        code: include_str!("strange_printer/driver.go"),
        signature: "func isPrintable(targetGrid [][]int) bool",
        imports: "bufio bytes cmp container/heap container/list errors fmt maps math math/big math/bits \
                  math/rand os slices sort strconv strings unicode",
        ..OTHER
    },
    Driver {
        extension: "js",
        code: include_str!("strange_printer/driver.js"),
        signature: "var isPrintable = function (targetGrid)",
        packages: &[("lodash", "_"), ("priority-queue", "PriorityQueue MinPriorityQueue MaxPriorityQueue")],
        ..OTHER
    },
];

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
        terms: Terms { drivers: &DRIVERS, ..Terms::UNKNOWN },
        solutions: &[],
    },
    family: Stacks::plain("colour", StackQuestion::Possible { yes: "true", no: "false" }),
    generator: &Pictures {
        kind: ShapeKind::Solids,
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
    scanner.check_shape_count(scene)
}

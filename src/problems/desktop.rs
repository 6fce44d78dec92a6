//! Window Pains on any screen.

use std::io::{self, Write};

use anyhow::Result;

use super::{About, Layout, Problem, Stacks, Terms, window_pains};
use crate::generate::{Pictures, ShapeKind};
use crate::input::{NumberBatch, Scanner, grid};
use crate::memory::Zeroed;
use crate::stack::{Rect, Scene};

/// The memory for the windows grows in few steps, yet only as they arrive.
const GROWTH_FACTOR: usize = 32;

pub const PROBLEM: Problem<Stacks> = Problem {
    about: About {
        name: "desktop",
        aliases: &[],
        title: "Desktop",
        judge: "pecking's own",
        rules: "Windows 1 to K are rectangles at known places on a screen. They lie one above another, in \
                some order from bottom to top. Each cell shows the number of the highest window there, or \
                the background if there is no window. Is there an order that gives this screen? There is \
                none if a window shows outside its own rectangle, or if the background shows inside a \
                window.",
        input: "The first line has the screen's height, its width, and K. Then each window has a line with \
                its top row, its left column, its height and its width. Rows and columns count from 1. \
                Then come the rows of the screen, with a number for each cell. 0 is the background.",
        output: "Print THESE WINDOWS ARE CLEAN if some order of the windows gives the screen, and THESE \
                 WINDOWS ARE BROKEN if none does.",
        limits: "In the tests, the screen is at most 12×12 and has at most 12 windows. The format itself \
                 has no limits.",
        sample: "3 4 3\n1 1 2 2\n2 2 2 2\n1 3 2 2\n1 1 3 3\n1 2 3 3\n0 2 2 0\n",
        layout: Layout::Single,
        sizes: 1..=12,
        terms: Terms::UNKNOWN,
        solutions: &[],
    },
    family: window_pains::PROBLEM.family,
    generator: &Pictures {
        kind: ShapeKind::Windows,
        most_shapes: |side| side.max(4),
        is_square: false,
        is_covered: false,
        is_possible: false,
    },
    read,
    write,
    shortcut: None,
};

fn read(scanner: &mut Scanner) -> Result<Scene> {
    let height = scanner.side("the height", 1..=usize::MAX, 1)?;
    scanner.gap()?;
    let width = scanner.side("the width", 1..=usize::MAX, height)?;
    scanner.gap()?;
    let count =
        scanner.size("the number of windows", 1..=usize::MAX, |limits, count| limits.shapes.admit(count))?;
    scanner.end_line("the number of windows")?;

    let fits = |from: u32, length: u32, room: u32| from > 0 && length > 0 && from - 1 + length <= room;
    let on_screen =
        |[top, left, rows, columns]: [u32; 4]| fits(top, rows, height) && fits(left, columns, width);
    let (mut windows, mut batch, mut read) = (Zeroed::new(0)?, NumberBatch::new(), 0);
    while read < count {
        if read == windows.len() {
            windows.grow(count.min(GROWTH_FACTOR * (read + 1)))?;
        }
        let mut lines = scanner.plain_lines(&mut batch, windows.len() - read, on_screen);
        let line;
        if lines.is_empty() {
            line = [read_window(scanner, read + 1, height, width)?];
            lines = &line;
        }
        for (window, &[top, left, rows, columns]) in windows[read..].iter_mut().zip(lines) {
            *window = [top - 1, left - 1, rows, columns];
        }
        read += lines.len();
    }
    Ok(Scene::packed_windows(grid::numbers(scanner, height, width, 0..=count as u32)?, windows)?)
}

fn read_window(scanner: &mut Scanner, window: usize, height: u32, width: u32) -> Result<[u32; 4]> {
    scanner.skip_space();
    let top = scanner.number(format_args!("the top row of window {window}"), 1..=height)?;
    scanner.gap()?;
    let left = scanner.number(format_args!("the left column of window {window}"), 1..=width)?;
    scanner.gap()?;
    let height = scanner.number(format_args!("the height of window {window}"), 1..=height - top + 1)?;
    scanner.gap()?;
    let width = scanner.number(format_args!("the width of window {window}"), 1..=width - left + 1)?;
    scanner.end_line(format_args!("the width of window {window}"))?;
    Ok([top, left, height, width])
}

fn write(scene: &Scene, out: &mut dyn Write) -> io::Result<()> {
    let picture = scene.picture();
    writeln!(out, "{} {} {}", picture.height(), picture.width(), scene.shapes().len())?;
    for (_, Rect { top, left, height, width }) in scene.shapes() {
        writeln!(out, "{} {} {height} {width}", top + 1, left + 1)?;
    }
    grid::write_numbers(picture, " ", out)
}

//! Window Pains.

use std::io::Write;

use anyhow::Result;

use super::{About, Kind, Layout, Problem, Reader, Screen, StackQuestion, Stacks, pipeline};
use crate::cli::input::Scanner;
use crate::cli::input::grid::{self, Characters};

const CLEAN: &str = "THESE WINDOWS ARE CLEAN";
const BROKEN: &str = "THESE WINDOWS ARE BROKEN";

pub const PROBLEM: Problem<Stacks> = Problem {
    about: About {
        name: "window-pains",
        title: "Window Pains",
        judge: "POJ 2585, ZOJ 2193",
        rules: "A 4×4 screen has nine open windows, each 2×2. Window k has its top left cell in row \
                (k − 1) div 3 + 1 and column (k − 1) mod 3 + 1. Could some stacking order give this screen?",
        input: "For each case START, four rows of four numbers from 1 to 9, and END. Last, ENDOFINPUT.",
        output: "For each case THESE WINDOWS ARE CLEAN or THESE WINDOWS ARE BROKEN.",
        limits: "1 to 100 cases. A number shows only where its window reaches.",
        sample: include_str!("../../../examples/window-pains.in"),
        layout: Layout::Until { word: "ENDOFINPUT", most: 100 },
        sizes: 4..=4,
        drivers: None,
    },
    family: Stacks { kind: Kind::Screen, question: StackQuestion::Possible { yes: CLEAN, no: BROKEN } },
    read: |scanner| Ok(read(scanner)?.scene()?),
    write: |scene, out| {
        out.extend(b"START\n");
        grid::write_numbers(scene.picture(), " ", out);
        out.extend(b"END\n");
    },
    shortcut: Some(solve),
};

fn solve(reader: &mut Reader, out: &mut (dyn Write + Send)) -> Result<()> {
    let lines = [BROKEN, CLEAN].map(|verdict| format!("{verdict}\n"));
    pipeline::answer_all(reader, out, read, |screen, out| {
        Ok(out.write_all(lines[usize::from(screen.is_clean())].as_bytes())?)
    })
}

#[inline(always)]
fn read(scanner: &mut Scanner) -> Result<Screen> {
    let unix = b"START\n1 1 1 1\n1 1 1 1\n1 1 1 1\n1 1 1 1\nEND\n";
    let windows = b"START\r\n1 1 1 1\r\n1 1 1 1\r\n1 1 1 1\r\n1 1 1 1\r\nEND\r\n";
    match read_like(scanner, unix).or_else(|| read_like(scanner, windows)) {
        Some(screen) => Ok(screen),
        None => read_any(scanner),
    }
}

/// Reads a case that differs from `model` only in its digits, with no branch for each byte.
#[inline(always)]
fn read_like<const N: usize>(scanner: &mut Scanner, model: &[u8; N]) -> Option<Screen> {
    let text: &[u8; N] = scanner.buffered().first_chunk().filter(|_| !scanner.is_strict())?;
    let excess: [u8; N] = std::array::from_fn(|at| text[at].wrapping_sub(model[at]));
    let allowed = model.map(|byte| if byte == b'1' { 8 } else { 0 });
    if excess.iter().zip(allowed).fold(0, |wrong, (excess, allowed)| wrong | excess.saturating_sub(allowed))
        != 0
    {
        return None;
    }
    scanner.skip_lines(N, 6);
    let line_break = (N - 36) / 6;
    Some(Screen(std::array::from_fn(|cell| {
        excess[5 + line_break + cell / 4 * (7 + line_break) + cell % 4 * 2]
    })))
}

#[inline(never)]
fn read_any(scanner: &mut Scanner) -> Result<Screen> {
    let digits =
        Characters { what: "a window from 1 to 9", allows: |byte| matches!(byte, b'1'..=b'9'), spaced: true };
    let mut screen = Screen([0; 16]);
    scanner.keyword_line("START")?;
    digits.read(scanner, (4, 4), |scanner, cell, digit| {
        let (cell, window) = ((cell.row * 4 + cell.column) as usize, digit - b'1');
        if scanner.is_strict() && !Screen::reaches(window, cell) {
            return Err(scanner.expected("a window that reaches this cell"));
        }
        screen.0[cell] = window;
        Ok(())
    })?;
    scanner.keyword_line("END")?;
    Ok(screen)
}

//! Window Pains.

use std::array;
use std::io::Write;

use anyhow::Result;

use super::{About, Layout, Problem, Reader, StackQuestion, Stacks, Terms, pipeline};
use crate::bits;
use crate::generate::Screens;
use crate::generate::screen::{self, Screen};
use crate::input::Scanner;
use crate::input::grid::{self, Characters};

const CLEAN: &str = "THESE WINDOWS ARE CLEAN";
const BROKEN: &str = "THESE WINDOWS ARE BROKEN";

pub const PROBLEM: Problem<Stacks> = Problem {
    about: About {
        name: "window-pains",
        aliases: &["poj2585", "zoj2193"],
        title: "Window Pains",
        judge: "POJ 2585, ZOJ 2193",
        rules: "A screen has 4×4 cells and nine open windows, each of 2×2 cells. Windows 1, 2 and 3 are in \
                rows 1 and 2; windows 4, 5 and 6 in rows 2 and 3; windows 7, 8 and 9 in rows 3 and 4. \
                Windows 1, 4 and 7 are in columns 1 and 2; windows 2, 5 and 8 in columns 2 and 3; windows \
                3, 6 and 9 in columns 3 and 4. The windows lie one above another, in some order from \
                bottom to top. Where they overlap, the highest covers the others, and the cell shows its \
                number. Is there an order that gives this screen?",
        input: "Each case has a line START, then the screen as four rows of four numbers from 1 to 9, then \
                a line END. After the last case comes a line ENDOFINPUT.",
        output: "For each case, print one line: THESE WINDOWS ARE CLEAN if some order of the windows gives \
                 the screen, and THESE WINDOWS ARE BROKEN if none does.",
        limits: "There are 1 to 100 cases. A window's number appears only in that window's four cells.",
        sample: include_str!("../../examples/window-pains.in"),
        layout: Layout::Until { word: "ENDOFINPUT", most: 100 },
        sizes: 4..=4,
        terms: Terms { seconds: Some(1.0), megabytes: Some(64), caveat: Some("on POJ"), ..Terms::UNKNOWN },
        solutions: &[
            ("accepted/window_pains.cpp", include_str!("../../examples/window_pains.cpp")),
            ("accepted/Main.java", include_str!("../../examples/window_pains.java")),
            ("accepted/window_pains.py", include_str!("../../examples/window_pains.py")),
            ("accepted/window_pains.rs", include_str!("../../examples/window_pains.rs")),
            ("wrong_answer/wrong_windows.cpp", include_str!("../../examples/wrong_windows.cpp")),
        ],
    },
    family: Stacks {
        noun: "window",
        surface: "screen",
        question: StackQuestion::Possible { yes: CLEAN, no: BROKEN },
        headlines: [CLEAN, BROKEN],
    },
    generator: &Screens,
    read: |scanner| Ok(read(scanner)?.scene()?),
    write: |scene, out| {
        writeln!(out, "START")?;
        grid::write_numbers(scene.picture(), " ", out)?;
        writeln!(out, "END")
    },
    shortcut: Some(solve),
};

/// Looks the verdicts up in a table, a buffer of cases at a time.
fn solve(reader: &mut Reader, out: &mut (dyn Write + Send)) -> Result<()> {
    let read_some = |reader: &mut Reader| {
        let Some(first) = reader.next(read)? else { return Ok(None) };
        let mut verdicts = vec![first.is_clean()];
        read_plain(&mut reader.scanner, b"START\n", b"END\n", &mut verdicts);
        read_plain(&mut reader.scanner, b"START\r\n", b"END\r\n", &mut verdicts);
        reader.cases += verdicts.len() as u64 - 1;
        Ok(Some(verdicts))
    };
    let lines = [BROKEN, CLEAN].map(|verdict| format!("{verdict}\n"));
    pipeline::answer_all(reader, out, read_some, |verdicts, out| {
        Ok(verdicts.iter().try_for_each(|&clean| out.write_all(lines[usize::from(clean)].as_bytes()))?)
    })
}

/// Judges the cases at hand for as long as they are legal and laid out as the judge does it.
#[inline(always)]
fn read_plain(scanner: &mut Scanner, start: &[u8], end: &[u8], verdicts: &mut Vec<bool>) {
    let row_length = 7 + end.len() - "END".len();
    let length = start.len() + 4 * row_length + end.len();
    let ones = u64::from_le_bytes([b'1', b' ', b'1', b' ', b'1', b' ', b'1', end[3]]);
    let (clean, before) = (&*screen::CLEAN_CODES, verdicts.len());
    for text in scanner.buffered().chunks_exact(length) {
        let Some(rows) = text.strip_prefix(start).and_then(|text| text.strip_suffix(end)) else { break };
        let row = |row: usize| {
            u64::from_le_bytes(array::from_fn(|at| rows[row * row_length + at])).wrapping_sub(ones)
        };
        let ended = row_length == 8 || (1..=4).all(|row| rows[row * row_length - 1] == b'\n');
        let Some(code) = screen::code([row(0), row(1), row(2), row(3)]).filter(|_| ended) else { break };
        verdicts.push(bits::get(clean, code));
    }
    if let cases @ 1.. = verdicts.len() - before {
        scanner.skip_lines(cases * length, 6 * cases as u64);
    }
}

fn read(scanner: &mut Scanner) -> Result<Screen> {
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

//! The table of who beats whom, under a line with the number of people.

use std::io::{self, Write};
use std::ops::RangeInclusive;

use anyhow::Result;

use super::Scanner;
use super::packer::Packer;
use crate::duel::Tournament;

#[derive(Clone, Copy, PartialEq)]
pub enum TableFormat {
    /// Every row has a digit for everyone.
    Square,
    /// A row stops before the diagonal, so the first person has none.
    Triangle,
}

impl TableFormat {
    pub fn read(self, scanner: &mut Scanner, judge: RangeInclusive<usize>) -> Result<Tournament> {
        scanner.skip_space();
        let people =
            scanner.size("the number of people", judge, |limits, people| limits.people.admit(people))?;
        scanner.end_line("the number of people")?;

        let mut packer = Packer::new(people, self == Self::Triangle);
        let mut digits = Vec::new();
        for person in 1..=people {
            let width = packer.width();
            packer.open_row()?;
            if width == 0 {
                packer.push(&[]);
                continue;
            }
            scanner.skip_space();
            let lenient = !scanner.is_strict();
            if lenient && scanner.padded(width).is_some_and(|text| packer.push(text)) {
                scanner.skip(width);
            } else {
                read_row(scanner, &packer, person, &mut digits)?;
                let taken = packer.push(&digits);
                debug_assert!(taken, "each digit was checked");
            }
            scanner.end_line(format_args!("digit {width}, the last of person {person}'s row"))?;
        }
        Ok(Tournament(packer.finish()))
    }

    pub fn write(self, tournament: &Tournament, out: &mut dyn Write) -> io::Result<()> {
        let people = tournament.people();
        writeln!(out, "{people}")?;
        (usize::from(self == Self::Triangle)..people).try_for_each(|a| {
            let others = 0..if self == Self::Triangle { a } else { people };
            let digits = others.map(|b| b'0' + u8::from(a == b || tournament.beats(a, b)));
            out.write_all(&Vec::from_iter(digits.chain([b'\n'])))
        })
    }
}

/// Reads a row digit by digit: the way for spaced rows, and the only one that reports faults.
fn read_row(scanner: &mut Scanner, packer: &Packer, person: usize, digits: &mut Vec<u8>) -> Result<()> {
    let width = packer.width();
    digits.resize(width.next_multiple_of(64), 0);
    for (other, slot) in (1..=width).zip(digits) {
        scanner.skip_blanks();
        let Some(digit @ (b'0' | b'1')) = scanner.peek() else {
            return Err(
                scanner.expected(format_args!("0 or 1 as digit {other} of {width} in person {person}'s row"))
            );
        };
        if packer.required(other - 1) == Some(digit == b'0') {
            let (verb, digit) = (if digit == b'1' { "win" } else { "lose" }, char::from(digit));
            let cells = format!("row {other}, column {person} and row {person}, column {other}");
            let message =
                format!("{other} and {person} both {verb} their duel: {cells} of the table are both {digit}");
            return Err(scanner.fault(0, message));
        }
        if other == person && digit == b'0' && scanner.is_strict() {
            return Err(scanner.expected(format_args!("1 on the diagonal (row {person}, column {person})")));
        }
        *slot = digit;
        scanner.skip(1);
    }
    Ok(())
}

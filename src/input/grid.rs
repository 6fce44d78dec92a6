//! Pictures written a row to a line. A file counts shapes from 1 and has 0 for the background.

use std::io::{self, Write};
use std::ops::RangeInclusive;

use anyhow::Result;

use super::Scanner;
use super::batch::{NUMBERS_PER_BATCH, NumberBatch};
use crate::stack::{Cell, Picture, PictureBuilder};

/// Where runs are shorter than this, it is quicker to read every number than to compare its text with
/// the one before. Each row goes by the row above.
const SHORT_RUN_CELLS: u32 = 12;

/// Reads rows of numbers with spaces between them.
pub fn numbers(
    scanner: &mut Scanner,
    height: u32,
    width: u32,
    range: RangeInclusive<u32>,
) -> Result<Picture> {
    let (mut builder, mut batch, mut has_short_runs) =
        (PictureBuilder::new(height * width), NumberBatch::new(), true);
    for row in 1..=height {
        scanner.skip_space();
        let mut column = 1;
        while column <= width {
            if has_short_runs {
                let room = NUMBERS_PER_BATCH.min((width - column) as usize);
                let numbers = scanner.plain_numbers(&mut batch, room, &range);
                for numbers in numbers.chunks(PictureBuilder::CELLS_AT_ONCE) {
                    builder.extend(numbers.iter().map(|number| number.wrapping_sub(1)))?;
                }
                column += numbers.len() as u32;
                // A row in another layout would pay for a batch at every number.
                has_short_runs = numbers.len() > room / 2;
                scanner.skip_blanks();
            }
            let checkpoint = scanner.checkpoint();
            let number =
                scanner.number(format_args!("number {column} of {width} in row {row}"), range.clone())?;
            let mut cells = 1;
            if column < width {
                scanner.gap()?;
                cells += scanner.skip_repeats(checkpoint, (width - column - 1) as usize) as u32;
                scanner.skip_blanks();
            }
            builder.add(number.wrapping_sub(1), cells)?;
            column += cells;
        }
        scanner.end_line(format_args!("number {width}, the last of row {row}"))?;
        has_short_runs = builder.end_row() * SHORT_RUN_CELLS > width;
    }
    Ok(builder.finish()?)
}

/// A grid in which a cell is one character, and spaces are optional.
pub struct Characters {
    /// What a cell may be, in words.
    pub what: &'static str,
    pub allows: fn(u8) -> bool,
    /// Whether the judge puts spaces between the cells.
    pub spaced: bool,
}

impl Characters {
    /// Reads the rows, calling `each` while the scanner stands at a cell.
    #[inline(always)]
    pub fn read(
        &self,
        scanner: &mut Scanner,
        (height, width): (u32, u32),
        mut each: impl FnMut(&mut Scanner, Cell, u8) -> Result<()>,
    ) -> Result<()> {
        for row in 1..=height {
            scanner.skip_space();
            let mut spaced = None;
            for column in 1..=width {
                if column > 1 && self.spaced && scanner.is_strict() {
                    scanner.gap()?;
                }
                let gap = scanner.skip_blanks();
                let Some(byte) = scanner.peek().filter(|&byte| (self.allows)(byte)) else {
                    let what = format_args!("{} as cell {column} of {width} in row {row}", self.what);
                    return Err(scanner.expected(what));
                };
                // `12 3 3` may be a short row that holds a twelve.
                if column > 1 && byte.is_ascii_digit() && *spaced.get_or_insert(gap) != gap {
                    let message = format!(
                        "only some digits of row {row} have a space between them; put spaces between all, or none"
                    );
                    return Err(scanner.fault(0, message));
                }
                each(scanner, Cell { row: row - 1, column: column - 1 }, byte)?;
                scanner.skip(1);
            }
            scanner.end_line(format_args!("cell {width}, the last of row {row}"))?;
        }
        Ok(())
    }

    /// As `read`, where `shape` names the shape that a character stands for.
    pub fn picture(
        &self,
        scanner: &mut Scanner,
        size: (u32, u32),
        mut shape: impl FnMut(&mut Scanner, u8) -> u32,
    ) -> Result<Picture> {
        let mut builder = PictureBuilder::new(size.0 * size.1);
        self.read(scanner, size, |scanner, cell, byte| {
            builder.add(shape(scanner, byte), 1)?;
            if cell.column + 1 == size.1 {
                builder.end_row();
            }
            Ok(())
        })?;
        Ok(builder.finish()?)
    }
}

/// Writes a picture as numbers, with `gap` between them and a line break after each row.
pub fn write_numbers(picture: &Picture, gap: &str, out: &mut dyn Write) -> io::Result<()> {
    (0..picture.height()).try_for_each(|row| write_row(picture, row, gap, "\n", out))
}

pub(super) fn write_row(
    picture: &Picture,
    row: u32,
    gap: &str,
    end: &str,
    out: &mut dyn Write,
) -> io::Result<()> {
    let (mut digits, mut text) = (itoa::Buffer::new(), String::new());
    for run in picture.runs_of_row(row) {
        let number = digits.format(run.shows.wrapping_add(1));
        for _ in run.columns {
            text.extend([number, gap]);
        }
    }
    text.truncate(text.len() - gap.len());
    out.write_all((text + end).as_bytes())
}

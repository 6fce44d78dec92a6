//! A picture as a JSON array of rows. It is read from the scanner, and not with a JSON library, so
//! that it goes straight into runs, limits apply as it arrives, and a fault has its location.

use std::io::{self, Write};

use anyhow::Result;

use super::{Scanner, grid};
use crate::stack::{Picture, PictureBuilder};
use crate::words::count;

/// `judge` is the judge's largest side and colour.
pub fn read(scanner: &mut Scanner, judge: u32) -> Result<Picture> {
    let most = if scanner.is_strict() { judge } else { u32::MAX };
    let too_large =
        |scanner: &mut Scanner, what| scanner.fault(0, format!("the judge allows at most {judge} {what}"));
    let (mut builder, mut width, mut cells) = (PictureBuilder::new(0), None, 0);
    punctuation(scanner, b"[", "`[` to open the grid")?;
    for row in 1.. {
        if row > most {
            return Err(too_large(scanner, "rows"));
        }
        punctuation(scanner, b"[", "`[` to open a row")?;
        let (mut columns, room) = (0, width.unwrap_or(most));
        loop {
            scanner.skip_space();
            if columns == room {
                return Err(match width {
                    Some(width) => scanner.fault(
                        0,
                        format!(
                            "row {row} is longer than row 1, which has {}",
                            count(width.into(), "colour")
                        ),
                    ),
                    None => too_large(scanner, "columns"),
                });
            }
            let checkpoint = scanner.checkpoint();
            let colour = scanner.number(format_args!("colour {} of row {row}", columns + 1), 1..=most)?;
            let more = punctuation(scanner, b",]", "`,` or `]`")? == b',';
            scanner.skip_blanks();
            let run = 1 + if more {
                scanner.skip_repeats(checkpoint, (room - columns - 1) as usize) as u32
            } else {
                0
            };
            (columns, cells) = (columns + run, cells + run as usize);
            scanner
                .limits
                .cells
                .admit(cells)
                .map_err(|limit| scanner.fault(0, format!("the grid is too large: {limit}")))?;
            builder.add(colour - 1, run)?;
            if !more {
                break;
            }
        }
        let width = *width.get_or_insert(columns);
        if columns < width {
            return Err(scanner.fault(
                0,
                format!("row {row} ends after {}, but row 1 has {width}", count(columns.into(), "colour")),
            ));
        }
        builder.end_row();
        if punctuation(scanner, b",]", "`,` or `]`")? == b']' {
            break;
        }
    }
    scanner.end_line("the grid")?;
    Ok(builder.finish()?)
}

#[inline]
fn punctuation(scanner: &mut Scanner, allowed: &[u8], what: &str) -> Result<u8> {
    scanner.skip_space();
    let byte = scanner.peek().filter(|byte| allowed.contains(byte)).ok_or_else(|| scanner.expected(what))?;
    scanner.skip(1);
    Ok(byte)
}

pub fn write(picture: &Picture, out: &mut dyn Write) -> io::Result<()> {
    for row in 0..picture.height() {
        out.write_all(if row == 0 { b"[[" } else { b",[" })?;
        grid::write_row(picture, row, ",", "]", out)?;
    }
    writeln!(out, "]")
}

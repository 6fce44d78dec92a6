//! The method as text.

use std::io::{self, Write};

use super::Style;
use crate::explain::method::Block;
use crate::words::wrap;

/// The most columns of digits that each get their number. More stand in groups of ten.
const FEW_COLUMNS: usize = 30;
const CORNER: &str = "i \\ j";

pub fn text(blocks: &[Block], style: Style, out: &mut dyn Write) -> io::Result<()> {
    for block in blocks {
        match block {
            Block::Title(title) => writeln!(out, "{}", style.bold(title))?,
            Block::Paragraph(text) => writeln!(out, "{}", wrap(text, "  "))?,
            Block::Code(lines) => lines.iter().try_for_each(|line| writeln!(out, "    {line}"))?,
            Block::Digits(rows) => digits(rows, out)?,
            Block::Columns(rows) if rows.len() == 1 => continue,
            Block::Columns(rows) => columns(rows, style, out)?,
        }
        writeln!(out)?;
    }
    Ok(())
}

fn digits(rows: &[String], out: &mut dyn Write) -> io::Result<()> {
    let (group, width) = if rows.len() <= FEW_COLUMNS { (1, 2) } else { (10, 10) };
    let line = |out: &mut dyn Write, label: &str, cells: &mut dyn Iterator<Item = String>| {
        let cells: Vec<String> = cells.map(|cell| format!("{cell:width$}")).collect();
        writeln!(out, "    {label:<0$}  {1}", CORNER.len(), cells.join(" ").trim_end())
    };
    line(out, CORNER, &mut (1..=rows.len()).step_by(group).map(|column| column.to_string()))?;
    for (number, row) in (1..).zip(rows) {
        let mut groups =
            row.as_bytes().chunks(group).map(|digits| String::from_utf8_lossy(digits).into_owned());
        line(out, &format!("{number}"), &mut groups)?;
    }
    Ok(())
}

fn columns(rows: &[Vec<String>], style: Style, out: &mut dyn Write) -> io::Result<()> {
    let widest = |column: usize| rows.iter().map(|row| row[column].chars().count()).fold(0, usize::max);
    let widths: Vec<usize> = (0..rows[0].len()).map(widest).collect();
    let line = |cells: &[String]| {
        let cells: Vec<String> =
            cells.iter().zip(&widths).map(|(cell, width)| format!("{cell:width$}")).collect();
        cells.join("  ").trim_end().to_owned()
    };
    writeln!(out, "    {}", style.bold(line(&rows[0])))?;
    rows[1..].iter().try_for_each(|row| writeln!(out, "    {}", line(row)))
}

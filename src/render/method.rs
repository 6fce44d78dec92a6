//! The method as text.

use std::io::{self, Write};

use super::Style;
use crate::explain::{Block, Method};
use crate::words::wrap;

/// Up to so many columns of digits each get their number. More stand in groups of ten.
const FEW_COLUMNS: usize = 30;

pub fn text(method: &Method, style: Style, out: &mut dyn Write) -> io::Result<()> {
    for section in &method.sections {
        writeln!(out, "{}\n", style.bold(&section.title))?;
        for block in &section.blocks {
            match block {
                Block::Paragraph(text) => writeln!(out, "{}", wrap(text, "  "))?,
                Block::Rule(rule) => rule.lines().try_for_each(|line| writeln!(out, "    {line}"))?,
                Block::Digits { corner, rows } => digits(corner, rows, out)?,
                Block::Table { head, rows } => table(head, rows, style, out)?,
            }
            writeln!(out)?;
        }
    }
    Ok(())
}

fn digits(corner: &str, rows: &[String], out: &mut dyn Write) -> io::Result<()> {
    let (group, width) = if rows.len() <= FEW_COLUMNS { (1, 2) } else { (10, 10) };
    let line = |out: &mut dyn Write, label: &str, cells: &mut dyn Iterator<Item = String>| {
        let cells: Vec<String> = cells.map(|cell| format!("{cell:width$}")).collect();
        writeln!(out, "    {label:<0$}  {1}", corner.len(), cells.join(" ").trim_end())
    };
    line(out, corner, &mut (1..=rows.len()).step_by(group).map(|column| column.to_string()))?;
    for (number, row) in (1..).zip(rows) {
        let mut groups =
            row.as_bytes().chunks(group).map(|digits| String::from_utf8_lossy(digits).into_owned());
        line(out, &format!("{number}"), &mut groups)?;
    }
    Ok(())
}

fn table(head: &[String], rows: &[Vec<String>], style: Style, out: &mut dyn Write) -> io::Result<()> {
    let widest =
        |column: usize| rows.iter().map(|row| row[column].len()).fold(head[column].len(), usize::max);
    let widths: Vec<usize> = (0..head.len()).map(widest).collect();
    let line = |cells: &[String]| {
        let cells: Vec<String> =
            cells.iter().zip(&widths).map(|(cell, width)| format!("{cell:width$}")).collect();
        cells.join("  ").trim_end().to_owned()
    };
    writeln!(out, "    {}", style.bold(line(head)))?;
    rows.iter().try_for_each(|row| writeln!(out, "    {}", line(row)))
}

//! Lays out what `stress` found.

use std::io::{self, Write};

use crate::cli::console::Output;
use crate::judge::{Part, Tone};
use crate::words::wrap;

pub fn print(parts: &[Part], out: &mut Output) -> io::Result<()> {
    let parts = parts.iter().filter(|part| !matches!(part, Part::Paragraphs(none) if none.is_empty()));
    for (index, part) in parts.enumerate() {
        if index > 0 {
            writeln!(out)?;
        }
        match part {
            Part::Lead { tone, words, rest, items } => {
                let words = match tone {
                    Tone::Good => out.style.good(words),
                    Tone::Bad => out.style.bad(words),
                    Tone::Notice => out.style.notice(words),
                };
                writeln!(out, "{}", wrap(&(words + rest), ""))?;
                items.iter().try_for_each(|item| writeln!(out, "  {item}"))?;
            }
            Part::Paragraphs(texts) => {
                texts.iter().try_for_each(|text| writeln!(out, "{}", wrap(text, "")))?
            }
            Part::Lines(lines) => lines.iter().try_for_each(|line| indented(line, out))?,
            Part::Columns { titles: [left, right], before, rows, is_cut } => {
                let width =
                    rows.iter().map(|([left, _], _)| left.chars().count()).fold(left.len(), usize::max);
                indented(&out.style.bold(format!("{left:width$}   {right}")), out)?;
                before.iter().try_for_each(|line| indented(line, out))?;
                for ([left, right], differs) in rows {
                    let mark = if *differs { out.style.bad("≠") } else { " ".into() };
                    indented(&format!("{left:width$} {mark} {right}"), out)?;
                }
                is_cut.then(|| indented("...", out)).transpose()?;
            }
        }
    }
    Ok(())
}

fn indented(line: &str, out: &mut Output) -> io::Result<()> {
    writeln!(out, "{}", format!("    {line}").trim_end())
}

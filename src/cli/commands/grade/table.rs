//! The rows as a table, and what the class has in common.

use std::io::{self, Write};

use textwrap::core::display_width;

use crate::cli::console::Output;
use crate::judge::{Row, Verdict, commonest};
use crate::words::{count, list, printable};

const TITLES: [&str; 6] = ["file", "verdict", "score", "seconds", "MB", "mistake"];
/// The columns that hold numbers.
const RIGHT_ALIGNED: std::ops::Range<usize> = 2..5;
/// So many characters of a reason are shown.
const REASON_SHOWN: usize = 70;

pub fn print(rows: &[Row], notes: impl Iterator<Item = String>, out: &mut Output) -> io::Result<()> {
    let style = out.style;
    let cells = |row: &Row| {
        let reason = || row.reason.as_ref().map(|reason| format!("({})", printable(reason, REASON_SHOWN)));
        [
            printable(&row.file, usize::MAX),
            style.verdict(row.verdict == Verdict::Accepted, row.verdict.code()),
            format!("{}/{}", row.passed, row.tests),
            row.seconds.map_or(String::new(), |seconds| format!("{seconds:.3}")),
            row.megabytes.map_or(String::new(), |megabytes| format!("{megabytes:.1}")),
            row.mistake.map(Into::into).or_else(reason).unwrap_or_default(),
        ]
    };
    let lines: Vec<_> =
        [TITLES.map(|title| style.bold(title))].into_iter().chain(rows.iter().map(cells)).collect();
    let width = |column: usize| lines.iter().map(|line| display_width(&line[column])).max().unwrap_or(0);
    let widths: [usize; TITLES.len()] = std::array::from_fn(width);
    for line in &lines {
        let padded = line.iter().enumerate().map(|(column, cell)| {
            let room = " ".repeat(widths[column] - display_width(cell));
            if RIGHT_ALIGNED.contains(&column) { room + cell } else { format!("{cell}{room}") }
        });
        writeln!(out, "{}", padded.collect::<Vec<_>>().join("  ").trim_end())?;
    }

    let verdicts = commonest(rows.iter().map(|row| row.verdict.code()));
    let verdicts = list(verdicts.iter().map(|(verdict, sources)| format!("{sources} {verdict}")), "and");
    writeln!(
        out,
        "\nGraded {}{}{verdicts}.",
        count(rows.len() as u64, "source"),
        if rows.is_empty() { "" } else { ": " }
    )?;
    notes.into_iter().try_for_each(|note| writeln!(out, "{note}"))?;
    let mistakes = commonest(rows.iter().filter_map(|row| row.mistake));
    if !mistakes.is_empty() {
        writeln!(out, "\n{}", style.bold("How many made each mistake"))?;
    }
    mistakes.iter().try_for_each(|(mistake, sources)| writeln!(out, "{sources:4}  {mistake}"))
}

//! The rows as a table, and what the class has in common.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::io::{self, Write};

use textwrap::core::display_width;

use crate::class::Row;
use crate::cli::console::Output;
use crate::judge::{Task, Tutor, Verdict};
use crate::words::{count, list, printable, wrap};

/// A longer reason is cut short. The CSV, the JSON and the feedback have more of it.
const MOST_REASON_CHARACTERS: usize = 70;

struct Column {
    title: &'static str,
    is_number: bool,
    cells: Vec<String>,
}

/// `noun` is what a row stands for.
pub fn print(
    task: &dyn Task,
    rows: &[Row],
    noun: &str,
    notes: &[String],
    out: &mut Output,
) -> io::Result<()> {
    if !rows.is_empty() {
        print_rows(rows, out)?;
        let outcomes = commonest(rows.iter().map(|row| match row.verdict {
            Some(verdict) => verdict.code(),
            None if row.fault.is_some() => "not graded",
            None => "with no source",
        }));
        let outcomes = list(outcomes.iter().map(|(outcome, rows)| format!("{rows} {outcome}")), "and");
        writeln!(out, "\nGraded {}: {outcomes}.", count(rows.len() as u64, noun))?;
    }
    notes.iter().try_for_each(|note| writeln!(out, "{}", wrap(note, "")))?;
    print_tally(task, rows, noun, out)
}

/// A sentence on the rows that a small change makes right, if there are any.
pub fn describe_fixes(rows: &[Row], noun: &str) -> Option<String> {
    let mut sizes = Vec::from_iter(rows.iter().filter_map(|row| row.fix_lines));
    sizes.sort();
    let groups = sizes
        .chunk_by(|a, b| a == b)
        .map(|same| format!("of {} for {}", count(same[0] as u64, "line"), count(same.len() as u64, noun)));
    (!sizes.is_empty()).then(|| format!("There is a fix {}. A fix changes no score.", list(groups, "and")))
}

fn print_rows(rows: &[Row], out: &mut Output) -> io::Result<()> {
    let style = out.style;
    let column = |title, is_number, cell: &dyn Fn(&Row) -> Option<String>| Column {
        title,
        is_number,
        cells: rows.iter().map(|row| cell(row).unwrap_or_default()).collect(),
    };
    let name = |name: &String| printable(name, usize::MAX);
    let mut columns = vec![
        column("student", false, &|row| row.student.as_ref().map(name)),
        column("id", false, &|row| row.id.clone()),
        column("file", false, &|row| row.student.is_none().then(|| name(&row.file))),
    ];
    columns.retain(|column| column.cells.iter().any(|cell| !cell.is_empty()));
    columns.extend([
        column("verdict", false, &|row| {
            Some(row.verdict.map_or("-".into(), |it| style.verdict(it == Verdict::Accepted, it.code())))
        }),
        column("score", true, &|row| row.passed.map(|passed| format!("{passed}/{}", row.tests))),
        column("seconds", true, &|row| row.seconds.map(|seconds| format!("{seconds:.3}"))),
        column("MB", true, &|row| row.megabytes.map(|megabytes| format!("{megabytes:.1}"))),
    ]);
    let fixes = column("fix_lines", true, &|row| row.fix_lines.map(|lines| lines.to_string()));
    columns.extend([fixes].into_iter().filter(|it| it.cells.iter().any(|cell| !cell.is_empty())));
    columns.push(column("mistake", false, &|row| {
        let reason = || Some(format!("({})", printable(row.reason.as_ref()?, MOST_REASON_CHARACTERS)));
        row.mistake.map(Into::into).or_else(reason)
    }));
    let width = |column: &Column| {
        column.cells.iter().map(|cell| display_width(cell)).fold(column.title.len(), usize::max)
    };
    let widths = Vec::from_iter(columns.iter().map(width));
    let line = |cell: &dyn Fn(&Column) -> String| {
        let padded = columns.iter().zip(&widths).map(|(column, width)| {
            let cell = cell(column);
            let room = " ".repeat(width - display_width(&cell));
            if column.is_number { room + &cell } else { cell + &room }
        });
        Vec::from_iter(padded).join("  ").trim_end().to_owned()
    };
    writeln!(out, "{}", line(&|column| style.bold(column.title)))?;
    for (index, row) in rows.iter().enumerate() {
        writeln!(out, "{}", line(&|column| column.cells[index].clone()))?;
        for warning in &row.warnings {
            writeln!(out, "{}", wrap(&format!("{} {warning}", style.notice("warning:")), "    "))?;
        }
    }
    Ok(())
}

/// Each failure counts once: under its mistake, or else under its verdict.
fn print_tally(task: &dyn Task, rows: &[Row], noun: &str, out: &mut Output) -> io::Result<()> {
    let mistakes = task.tutor().map(Tutor::mistakes).unwrap_or_default();
    let failures = rows.iter().filter_map(|row| {
        let verdict = row.verdict.filter(|&verdict| verdict != Verdict::Accepted)?;
        Some(match mistakes.iter().find(|mistake| Some(mistake.id) == row.mistake) {
            Some(mistake) => (mistake.id, format!("The program {}.", mistake.does)),
            None if verdict == Verdict::CompileError => {
                (verdict.code(), "The source does not compile.".into())
            }
            None => {
                (verdict.code(), format!("{}, from a mistake that pecking has no name for.", verdict.name()))
            }
        })
    });
    let failures = commonest(failures);
    if !failures.is_empty() {
        writeln!(out, "\n{}", out.style.bold(format!("How many {noun}s have each mistake")))?;
    }
    let width = failures.iter().map(|((name, _), _)| name.len()).max().unwrap_or(0);
    failures
        .iter()
        .try_for_each(|((name, meaning), rows)| writeln!(out, "{rows:4}  {name:width$}  {meaning}"))
}

/// How often each value comes, the commonest first.
fn commonest<T: Ord>(values: impl Iterator<Item = T>) -> Vec<(T, usize)> {
    let mut counts = BTreeMap::new();
    values.for_each(|value| *counts.entry(value).or_default() += 1);
    let mut counts = Vec::from_iter(counts);
    counts.sort_by_key(|&(_, count)| Reverse(count));
    counts
}

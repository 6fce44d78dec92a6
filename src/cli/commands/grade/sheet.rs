//! The rows as CSV that a spreadsheet opens rightly.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use crate::class::{BYTE_ORDER_MARK, Row, is_handed_in};
use crate::cli::replace::{Replacement, free_old_name, replaceable};

const COLUMNS: [&str; 12] = [
    "file",
    "verdict",
    "passed",
    "tests",
    "seconds",
    "megabytes",
    "mistake",
    "reason",
    "student",
    "id",
    "warnings",
    "fix_lines",
];
/// What starts a formula, with the wide forms that East Asian spreadsheets take too.
const FORMULA_STARTS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];

pub struct Sheet<'a> {
    shown: &'a Path,
    /// `None` for a pipe or a device, such as `/dev/stdout`.
    file: Option<PathBuf>,
}

impl<'a> Sheet<'a> {
    /// Finds out before the work whether the file can be written. `tests` are canonical paths.
    pub fn open(shown: &'a Path, tests: &[PathBuf]) -> Result<Self> {
        let (path, name) = (shown.canonicalize().unwrap_or(shown.into()), shown.display());
        ensure!(!is_handed_in(&path), "--csv would write over a source or a zip, {name}");
        ensure!(!tests.contains(&path), "--csv would write over a test, {name}");
        Ok(Self { shown, file: replaceable(shown).with_context(|| format!("cannot write {name}"))? })
    }

    /// Returns a sentence on what is done. A part of the marks never replaces an older file.
    pub fn write(self, rows: &[Row], is_whole: bool, files: &mut Replacement) -> Result<String> {
        let name = self.shown.display();
        let wrote = format!("Wrote {} in {name}.", if is_whole { "the marks" } else { "only these rows" });
        let Some(file) = &self.file else {
            return fs::write(self.shown, csv(rows)?)
                .map(|()| wrote)
                .with_context(|| format!("cannot write {name}"));
        };
        let old = free_old_name(file);
        Ok(match !is_whole && file.is_file() {
            true => format!("{name} was left as it was, because some marks are missing."),
            false if files.write(file, &csv(rows)?, &old)? => {
                format!("{wrote} The file that was there is now {}.", old.display())
            }
            false => wrote,
        })
    }
}

fn csv(rows: &[Row]) -> Result<Vec<u8>> {
    let mut sheet =
        csv::WriterBuilder::new().terminator(csv::Terminator::CRLF).from_writer(Vec::from(BYTE_ORDER_MARK));
    sheet.write_record(COLUMNS)?;
    for row in rows {
        let row = serde_json::to_value(row)?;
        sheet.write_record(COLUMNS.map(|column| inert(&cell(&row[column]))))?;
    }
    Ok(sheet.into_inner()?)
}

fn cell(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        Value::Array(texts) => Vec::from_iter(texts.iter().map(cell)).join(" "),
        number => number.to_string(),
    }
}

/// An apostrophe makes a cell text. Where `;` is the local separator, a cell can start after one too.
fn inert(text: &str) -> String {
    let text = text.replace(char::is_control, "\u{fffd}");
    let pieces = text.split_inclusive(';').flat_map(|piece| {
        let start = piece.trim_start_matches(|c: char| c.is_whitespace() || c == '"');
        [if start.starts_with(FORMULA_STARTS) { "'" } else { "" }, piece]
    });
    pieces.collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_text_can_start_a_formula() {
        for (text, cell) in [
            ("=1+1.cpp", "'=1+1.cpp"),
            (" @SUM(A1)", "' @SUM(A1)"),
            ("\t-2", "\u{fffd}-2"),
            ("a;\"=1", "a;'\"=1"),
            ("＝1", "'＝1"),
            ("张三-1=2.py", "张三-1=2.py"),
        ] {
            assert_eq!(inert(text), cell);
        }
    }
}

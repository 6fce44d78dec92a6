//! The rows as CSV that a spreadsheet opens rightly.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::class::{Row, is_handed_in};
use crate::cli::replace::{Replacement, check_writable, folder_of, free_old_name};

/// Without it, Excel takes the file to be in the local code page.
const BYTE_ORDER_MARK: &str = "\u{feff}";
/// What starts a formula, with the wide forms that East Asian spreadsheets take too.
const FORMULA_STARTS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];

pub struct Sheet<'a> {
    shown: &'a Path,
    /// Where a link leads.
    path: PathBuf,
    /// A pipe or a device, such as `/dev/stdout`, cannot be replaced.
    is_stream: bool,
}

impl<'a> Sheet<'a> {
    /// Finds out before the work whether the file can be written. `tests` are canonical paths.
    pub fn open(shown: &'a Path, tests: &[PathBuf]) -> Result<Self> {
        let (path, name) = (shown.canonicalize().unwrap_or(shown.into()), shown.display());
        ensure!(!is_handed_in(&path), "--csv would write over a source or a zip, {name}");
        ensure!(!tests.contains(&path), "--csv would write over a test, {name}");
        let is_stream = fs::metadata(&path).is_ok_and(|old| !old.is_file() && !old.is_dir());
        if !is_stream {
            let old = path.exists().then(|| File::options().append(true).open(&path)).transpose();
            old.and_then(|_| check_writable(folder_of(&path)))
                .with_context(|| format!("cannot write {name}"))?;
        }
        Ok(Self { shown, path: if shown.is_symlink() { path } else { shown.into() }, is_stream })
    }

    /// Returns a sentence on what is done. A part of the marks never replaces an older file.
    pub fn write(self, rows: &[Row], is_whole: bool, files: &mut Replacement) -> Result<String> {
        let (name, old) = (self.shown.display(), free_old_name(&self.path));
        let wrote = format!("Wrote {} in {name}.", if is_whole { "the marks" } else { "only these rows" });
        if self.is_stream {
            fs::write(&self.path, csv(rows)?).with_context(|| format!("cannot write {name}"))?;
        } else if !is_whole && self.path.is_file() {
            return Ok(format!("{name} was left as it was, because some marks are missing."));
        } else if files.write(&self.path, &csv(rows)?, &old)? {
            return Ok(format!("{wrote} The file that was there is now {}.", old.display()));
        }
        Ok(wrote)
    }
}

fn csv(rows: &[Row]) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    write!(bytes, "{BYTE_ORDER_MARK}")?;
    let mut sheet = csv::WriterBuilder::new().terminator(csv::Terminator::CRLF).from_writer(bytes);
    let cell = |text: &String| inert(text);
    for row in rows {
        let &Row { verdict, passed, tests, seconds, megabytes, mistake, is_machines_fault, .. } = row;
        sheet.serialize(Row {
            file: cell(&row.file),
            reason: row.reason.as_ref().map(cell),
            student: row.student.as_ref().map(cell),
            id: row.id.clone(),
            warnings: cell(&row.warnings.join(" ")),
            verdict,
            passed,
            tests,
            seconds,
            megabytes,
            mistake,
            is_machines_fault,
        })?;
    }
    Ok(sheet.into_inner()?)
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

//! The rows as CSV that a spreadsheet opens rightly.

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::judge::Row;
use crate::toolchain::Builder;

const HEADER: [&str; 8] = ["file", "verdict", "passed", "tests", "seconds", "megabytes", "mistake", "reason"];
/// Without it, Excel takes the file to be in the local code page.
const BYTE_ORDER_MARK: &str = "\u{feff}";
/// What starts a formula, with the wide forms that East Asian spreadsheets take too.
const FORMULA_STARTS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];

pub struct Sheet<'a>(&'a Path);

impl<'a> Sheet<'a> {
    /// Finds out before the work whether the file can be written, and leaves what it holds until after.
    pub fn open(path: &'a Path) -> Result<Self> {
        ensure!(!Builder::is_source(path), "--csv would write over a source, {}", path.display());
        File::options().create(true).append(true).open(path).with_context(|| failed(path))?;
        Ok(Self(path))
    }

    pub fn write(self, rows: &[Row]) -> Result<()> {
        fs::write(self.0, csv(rows)?).with_context(|| failed(self.0))
    }
}

fn failed(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

fn csv(rows: &[Row]) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    write!(bytes, "{BYTE_ORDER_MARK}")?;
    let mut sheet =
        csv::WriterBuilder::new().has_headers(false).terminator(csv::Terminator::CRLF).from_writer(bytes);
    sheet.write_record(HEADER)?;
    for row in rows {
        sheet.serialize(Row { file: inert(&row.file), reason: row.reason.as_deref().map(inert), ..*row })?;
    }
    Ok(sheet.into_inner()?)
}

/// An apostrophe makes a cell text. Where `;` is the local separator, a cell can start after one too.
fn inert(text: &str) -> String {
    let pieces = text.split_inclusive([';', '\t', '\r', '\n']).flat_map(|piece| {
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
            ("\t-2", "\t'-2"),
            ("a;\"=1", "a;'\"=1"),
            ("＝1", "'＝1"),
            ("张三-1=2.py", "张三-1=2.py"),
        ] {
            assert_eq!(inert(text), cell);
        }
    }
}

//! A CSV file as a platform or a spreadsheet saved it, and a copy in the same manner.

use std::cmp::Reverse;
use std::io::Read;

use anyhow::{Context, Result, ensure};
use csv::{ByteRecord, ReaderBuilder, Terminator, WriterBuilder};
use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::words::printable;

const MOST_CHARACTERS_QUOTED: usize = 60;
const SEPARATORS: [u8; 3] = *b",;\t";
/// Both platforms need this many. A row with fewer, above the header, is a title.
const LEAST_COLUMNS: usize = 3;
/// Without it, Excel takes a file to be in the local code page.
pub const BYTE_ORDER_MARK: &str = "\u{feff}";

#[derive(Clone)]
pub struct Spreadsheet {
    /// The header is the first, and all are as long. Cells are bytes, so that any encoding survives.
    rows: Vec<Vec<Vec<u8>>>,
    separator: u8,
    has_byte_order_mark: bool,
}

impl Spreadsheet {
    pub fn read(saved: &[u8]) -> Result<Self> {
        let mut bytes = Vec::new();
        DecodeReaderBytesBuilder::new()
            .utf8_passthru(true)
            .strip_bom(true)
            .build(saved)
            .read_to_end(&mut bytes)?;
        ensure!(!bytes.contains(&0), "it is not CSV text. In a spreadsheet, save it as \"CSV UTF-8\"");
        let filled = |cells: &ByteRecord, from| {
            cells.iter().skip(from).filter(|it| !it.trim_ascii().is_empty()).count()
        };
        let line = |cells: &ByteRecord| cells.position().map_or(0, csv::Position::line);
        let from_header = |separator| {
            let reader = ReaderBuilder::new()
                .delimiter(separator)
                .has_headers(false)
                .flexible(true)
                .from_reader(&*bytes);
            let records = Vec::from_iter(
                reader.into_byte_records().flatten().skip_while(|it| filled(it, 0) < LEAST_COLUMNS),
            );
            Some(((line(records.first()?), Reverse(records[0].len())), separator, records))
        };
        let ((_, Reverse(width)), separator, records) =
            (SEPARATORS.into_iter().filter_map(from_header)).min_by_key(|(header, ..)| *header).context(
                "it has no header of three or more columns, with commas, semicolons or tabs between them",
            )?;
        let row = |cells: &ByteRecord| {
            let start = printable(&String::from_utf8_lossy(&cells[0]), MOST_CHARACTERS_QUOTED);
            ensure!(filled(cells, width) == 0, "the row of `{start}` has more cells than the header");
            Ok(Vec::from_iter((0..width).map(|column| cells.get(column).unwrap_or_default().to_vec())))
        };
        Ok(Self {
            rows: records.iter().map(row).collect::<Result<_>>()?,
            separator,
            has_byte_order_mark: bytes != saved,
        })
    }

    pub fn width(&self) -> usize {
        self.rows[0].len()
    }

    /// With the header.
    pub fn height(&self) -> usize {
        self.rows.len()
    }

    /// Without the spaces around it.
    pub fn text(&self, row: usize, column: usize) -> String {
        String::from_utf8_lossy(&self.rows[row][column]).trim().into()
    }

    /// The first column with this name, in any letter case.
    pub fn column(&self, name: &str) -> Option<usize> {
        (0..self.width()).find(|&column| self.text(0, column).eq_ignore_ascii_case(name))
    }

    /// Writes two decimals, with the mark of the first such number from this column on. Without one it is a point,
    /// which the platforms read in every language.
    pub fn set(&mut self, column: usize, numbers: &[(usize, f64)]) {
        let cells = (column..self.width())
            .chain(0..column)
            .flat_map(|at| (1..self.height()).map(move |row| (row, at)));
        let mut texts = cells.map(|(row, at)| self.text(row, at));
        let has_comma = texts
            .find(|it| it.contains(['.', ',']) && number(it).is_some())
            .is_some_and(|it| it.contains(','));
        for &(row, number) in numbers {
            self.rows[row][column] =
                format!("{number:.2}").replace('.', if has_comma { "," } else { "." }).into();
        }
    }

    pub fn write(&self, columns: &[usize]) -> Result<Vec<u8>> {
        let start = Vec::from(if self.has_byte_order_mark { BYTE_ORDER_MARK } else { "" });
        let mut copy =
            WriterBuilder::new().delimiter(self.separator).terminator(Terminator::CRLF).from_writer(start);
        self.rows.iter().try_for_each(|row| copy.write_record(columns.iter().map(|&column| &row[column])))?;
        Ok(copy.into_inner()?)
    }
}

/// With a decimal point or comma. `1,000` and `1.000` are none, as each may be one or a thousand.
pub fn number(text: &str) -> Option<f64> {
    let (whole, decimals) = text.split_once(['.', ',']).unwrap_or((text, ""));
    let is_plain =
        decimals.len() != 3 && whole.bytes().chain(decimals.bytes()).all(|byte| byte.is_ascii_digit());
    format!("{whole}.{decimals}").parse().ok().filter(|number: &f64| is_plain && number.is_finite())
}

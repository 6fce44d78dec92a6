//! Moodle's grading worksheet or Canvas's gradebook, and the class's marks in it.

use std::collections::HashMap;
use std::ops::Range;

use anyhow::{Context, Result, bail, ensure};

use super::platform::{CANVAS, MOODLE};
use super::row::Row;
use super::spreadsheet::{Spreadsheet, number};
use super::work::Work;
use crate::words::{count, list, printable};

pub struct Gradebook {
    sheet: Spreadsheet,
    /// Where the marks go, and all that are copied.
    column: usize,
    copied: Vec<usize>,
    places: Vec<Place>,
    /// Who is in only one of the sheet and the download, and what the platform will not take as it is meant.
    pub warnings: Vec<String>,
}

/// A student who is in both.
struct Place {
    row: usize,
    work: usize,
    label: String,
    full_mark: f64,
}

impl Gradebook {
    /// The download's platform says which kind of sheet it must be. `column` and `points` are the user's.
    pub fn read(saved: &[u8], works: &[Work], column: Option<&str>, points: Option<f64>) -> Result<Self> {
        let platform = (works
            .iter()
            .find_map(|work| work.platform.filter(|it| [MOODLE, CANVAS].contains(it))))
        .context("rows are matched by id, and the names in the download are not those of Moodle or Canvas")?;
        let (sheet, is_canvas) = (Spreadsheet::read(saved)?, platform == CANVAS);
        let needed = |name| {
            sheet
                .column(name)
                .with_context(|| format!("it has no column `{name}`, which a gradebook of {CANVAS} has"))
        };
        let id_column = if is_canvas { needed("ID")? } else { 0 };
        let (mut places, mut warnings) = match_students(&sheet, id_column, works, platform)?;

        let first = 1 + if is_canvas { needed("Section")? } else { 0 };
        ensure!(
            !is_canvas || (1..first.min(3)).contains(&id_column),
            "Canvas needs the columns in the order that it gave them: Student, ID, any of the SIS, Section"
        );
        let points_row = (1..sheet.height()).find(|&row| sheet.text(row, 0).contains("Points Possible"));
        let is_open =
            |&column: &usize| points_row.is_none_or(|row| !sheet.text(row, column).contains("read only"));
        let column =
            choose_column(&sheet, first..sheet.width(), is_open, column, (!is_canvas).then_some("Grade"))?;
        let title = printable(&sheet.text(0, column), usize::MAX);

        let (maximum, mut other) = (sheet.column("Maximum Grade"), None);
        for place in &mut places {
            let cell = if is_canvas { points_row.zip(Some(column)) } else { Some(place.row).zip(maximum) };
            let text = cell.map(|(row, column)| printable(&sheet.text(row, column), usize::MAX));
            let own = text.as_deref().and_then(number).filter(|&own| own > 0.0);
            place.full_mark = points.or(own).with_context(|| {
                let lacking = if is_canvas { "row `Points Possible`" } else { "column `Maximum Grade`" };
                let why = text.map_or(format!("it has no {lacking}"), |text| {
                    format!("its {lacking} has `{text}`, which is no clear full mark")
                });
                format!("{why}. Give the full mark with --points N")
            })?;
            other = other.or(own.zip(points).filter(|(own, points)| own < points));
        }
        warnings.extend(other.map(|(own, points)| {
            let effect = if is_canvas { "" } else { " Moodle skips a mark that is higher." };
            format!("--points is {points}, but the sheet's full mark is {own}.{effect}")
        }));
        let id_in_title = title.strip_suffix(')').and_then(|it| it.rsplit_once('(')?.1.parse::<u64>().ok());
        if is_canvas && id_in_title.is_none() {
            warnings.push(format!(
                "`{title}` does not end in an assignment's id, so Canvas may take it for a new assignment."
            ));
        } else if !is_canvas
            && sheet.column("Identifier").is_some()
            && sheet.column("Last modified (grade)").is_none()
        {
            warnings.push(
                "The sheet has no column `Last modified (grade)`, without which Moodle refuses it.".into(),
            );
        }
        let copied = (0..sheet.width()).filter(|&it| !is_canvas || it < first || it == column).collect();
        Ok(Self { sheet, column, copied, places, warnings })
    }

    /// The copy with the marks, what it holds, and sentences on the cells that were replaced or left.
    pub fn fill(&self, rows: &[Row]) -> Result<(Vec<u8>, String, Vec<String>)> {
        let rows = HashMap::<_, _>::from_iter(rows.iter().map(|row| (row.index, row)));
        let (mut marks, mut replaced, mut left) = (Vec::new(), Vec::new(), Vec::new());
        for Place { row, work, label, full_mark } in &self.places {
            let Some((passed, tests)) = rows.get(work).and_then(|row| Some((row.passed?, row.tests))) else {
                left.push(label.clone());
                continue;
            };
            let mark = (100.0 * full_mark * passed as f64 / tests as f64).round() / 100.0;
            let old = self.sheet.text(*row, self.column);
            if !old.is_empty() && number(&old) != Some(mark) {
                replaced.push(format!(
                    "The mark of {label} was {}, and is now {mark:.2}.",
                    printable(&old, usize::MAX)
                ));
            }
            marks.push((*row, mark));
        }
        let mut copy = self.sheet.clone();
        copy.set(self.column, &marks);
        let title = printable(&self.sheet.text(0, self.column), usize::MAX);
        let holds = format!("{} under `{title}`", count(marks.len() as u64, "mark"));
        replaced.extend(naming("With no score, so the cell is left as it was", left));
        Ok((copy.write(&self.copied)?, holds, replaced))
    }
}

/// Those who are in both, as yet with no full mark, and sentences on the rest.
fn match_students(
    sheet: &Spreadsheet,
    id_column: usize,
    works: &[Work],
    platform: &str,
) -> Result<(Vec<Place>, Vec<String>)> {
    let mut by_id = HashMap::new();
    for (index, work) in works.iter().enumerate().filter(|(_, work)| work.platform == Some(platform)) {
        if let Some(other) = by_id.insert(work.id(), index) {
            bail!(
                "{} and {} have the same id, and a row takes only one mark",
                works[other].label(),
                work.label()
            );
        }
    }
    let (mut places, mut absent) = (Vec::new(), Vec::new());
    for row in 1..sheet.height() {
        let cell = sheet.text(row, id_column);
        let start =
            if platform == MOODLE { cell.trim_end_matches(|c: char| c.is_ascii_digit()).len() } else { 0 };
        match by_id.get(&Some(&cell[start..])) {
            Some(&work) => places.push(Place { row, work, label: works[work].label(), full_mark: 0.0 }),
            None if start == cell.len() => {}
            None => absent.push(printable(
                &format!("{} ({})", sheet.text(row, 0), sheet.text(row, id_column.max(1))),
                usize::MAX,
            )),
        }
    }
    let (kind, place) = match platform {
        MOODLE => ("this assignment's grading worksheet", "at the end of its first column"),
        _ => ("this course's gradebook, and a download that is not anonymous", "in its column `ID`"),
    };
    ensure!(
        !places.is_empty(),
        "no student of the download, such as {}, has an id {place}. From {platform}, give {kind}",
        works[by_id.values().copied().min().unwrap_or(0)].label()
    );
    let unknown =
        works.iter().enumerate().filter(|(index, _)| places.iter().all(|place| place.work != *index));
    let warnings = [
        naming(
            "In the download but not in the sheet, so with no mark there",
            unknown.map(|(_, work)| work.label()).collect(),
        ),
        naming("In the sheet but not in the download, so the cell is left as it was", absent),
    ];
    Ok((places, warnings.into_iter().flatten().collect()))
}

/// The one with that name, or else the one whose name starts so. A default must be a whole name.
fn choose_column(
    sheet: &Spreadsheet,
    among: Range<usize>,
    is_open: impl Fn(&usize) -> bool,
    asked: Option<&str>,
    default: Option<&str>,
) -> Result<usize> {
    let (all, wanted) =
        (among.filter(is_open).filter(|&it| !sheet.text(0, it).is_empty()), asked.or(default));
    let (all, lower) = (Vec::from_iter(all), wanted.unwrap_or_default().trim().to_lowercase());
    let fitting = |fits: &dyn Fn(String) -> bool| {
        Vec::from_iter(all.iter().copied().filter(|&it| fits(sheet.text(0, it).to_lowercase())))
    };
    let mut fit = fitting(&|name| name == lower);
    if fit.is_empty() && asked.is_some() && !lower.is_empty() {
        fit = fitting(&|name| name.starts_with(&lower));
    }
    let (why, choices) = match (&fit[..], wanted) {
        (&[column], _) => return Ok(column),
        _ if all.is_empty() => bail!("it has no column for an assignment"),
        (_, None) => ("the column for the marks is not known".into(), all),
        ([], Some(wanted)) => (format!("no column for marks is called `{wanted}`"), all),
        (_, Some(wanted)) => (format!("several columns fit `{wanted}`"), fit),
    };
    let choices =
        choices.iter().map(|&column| format!("\n  {}", printable(&sheet.text(0, column), usize::MAX)));
    bail!("{why}. Choose one of these with --column:{}", String::from_iter(choices))
}

fn naming(what: &str, students: Vec<String>) -> Option<String> {
    (!students.is_empty()).then(|| format!("{what}: {}.", list(students, "and")))
}

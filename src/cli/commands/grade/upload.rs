//! The files that go back to the platform.

use std::fs;
use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::ValueHint;
use zip::write::{SimpleFileOptions, ZipWriter};

use super::handouts::Handouts;
use crate::class::{Gradebook, Row, Work, number};
use crate::cli::replace::{Replacement, free_old_name, replaceable};
use crate::words::{count, list};

const FEEDBACK: &str = "feedback.zip";
const GRADEBOOK: &str = "gradebook.csv";

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    /// Write feedback.zip into this folder, to upload to Moodle or Canvas. With --gradebook, also gradebook.csv
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath, requires = "students")]
    pub upload: Option<PathBuf>,
    /// Moodle's grading worksheet or Canvas's gradebook, as CSV. The marks go into a copy
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, requires = "upload")]
    pub gradebook: Option<PathBuf>,
    /// The gradebook's column for the marks: its name, or the start of it [default: Moodle's Grade]
    #[arg(long, value_name = "TEXT", requires = "gradebook")]
    column: Option<String>,
    /// The full mark [default: the gradebook's own]
    #[arg(long, value_name = "N", value_parser = points, requires = "gradebook")]
    points: Option<f64>,
}

pub struct Upload<'a> {
    folder: &'a Path,
    works: &'a [Work],
    gradebook: Option<Gradebook>,
    pub warnings: Vec<String>,
}

fn points(text: &str) -> Result<f64, &'static str> {
    number(text).filter(|&points| points > 0.0).ok_or("give a number above 0, such as 20 or 7.5")
}

impl Args {
    /// Finds out before the work whether the gradebook fits, and the files can be written. `read` are the
    /// canonical paths of the download and the problem, and `csv` is that of `--csv`.
    pub fn open<'a>(
        &'a self,
        works: &'a [Work],
        read: &[PathBuf],
        csv: Option<&Path>,
    ) -> Result<Option<Upload<'a>>> {
        let Some(folder) = self.upload.as_deref() else { return Ok(None) };
        let gradebook = self.gradebook.as_ref().map(|path| {
            let saved = fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
            Gradebook::read(&saved, works, self.column.as_deref(), self.points)
                .with_context(|| format!("cannot put marks in {}", path.display()))
        });
        let gradebook = gradebook.transpose()?;
        fs::create_dir_all(folder)
            .with_context(|| format!("cannot write in the folder {}", folder.display()))?;
        let (sheet, csv) = (self.gradebook.as_deref().and_then(resolved), csv.and_then(resolved));
        ensure!(csv.is_none() || csv != sheet, "--csv would write over the gradebook");
        for path in [FEEDBACK, GRADEBOOK]
            .map(|name| folder.join(name))
            .iter()
            .take(1 + usize::from(gradebook.is_some()))
        {
            let (name, mut taken) = (path.display(), read.iter().chain(&sheet).chain(&csv));
            ensure!(
                resolved(path).is_none_or(|path| taken.all(|it| *it != path)),
                "--upload would write over {name}, which this command uses. Give it another folder"
            );
            replaceable(path).with_context(|| format!("cannot write {name}"))?;
        }
        let strays = Vec::from_iter(works.iter().filter(|work| work.address.is_none()).map(Work::label));
        let stray = match strays.len() {
            0 => None,
            all if all == works.len() => Some(format!(
                "Only Moodle, and Canvas where it is not anonymous, can hand out {FEEDBACK}. For this download, its \
                 files are only named after the students."
            )),
            _ => Some(format!(
                "The platform has no file by which to pass on the feedback for {}. Take it from {FEEDBACK}, and send \
                 it yourself.",
                list(strays, "and")
            )),
        };
        let warnings = gradebook.iter().flat_map(|it| it.warnings.clone()).chain(stray).collect();
        Ok(Some(Upload { folder, works, gradebook, warnings }))
    }
}

/// The canonical path of a file that need not exist.
fn resolved(path: &Path) -> Option<PathBuf> {
    let in_folder = || Some(Path::new(".").join(path).parent()?.canonicalize().ok()?.join(path.file_name()?));
    path.canonicalize().ok().or_else(in_folder)
}

impl Upload<'_> {
    /// Returns sentences on what is done. The results of a part of the class never replace an older file.
    pub fn write(
        &self,
        rows: &[Row],
        is_whole: bool,
        handouts: &Handouts,
        files: &mut Replacement,
    ) -> Result<Vec<String>> {
        let [zip_path, sheet_path] = [FEEDBACK, GRADEBOOK].map(|name| self.folder.join(name));
        if !is_whole && (zip_path.exists() || sheet_path.exists()) {
            return Ok(vec![format!(
                "The files in {} were left as they were, because some marks are missing.",
                self.folder.display()
            )]);
        }
        let mut write = |path: &Path, bytes: &[u8], holds: String| -> Result<String> {
            let (old, only) = (free_old_name(path), if is_whole { "" } else { "only " });
            let kept = files
                .write(path, bytes, &old)?
                .then(|| format!(" The file that was there is now {}.", old.display()));
            Ok(format!("Wrote {only}{holds} in {}.{}", path.display(), kept.unwrap_or_default()))
        };
        let (mut zip, graded) =
            (ZipWriter::new(Cursor::new(Vec::new())), rows.iter().filter(|row| row.fault.is_none()));
        for &Row { index, .. } in graded.clone() {
            for (ending, bytes) in handouts.feedback(index) {
                let address = self.works[index].address.as_ref();
                let name =
                    address.map_or_else(|| handouts.name(index, ending), |start| format!("{start}{ending}"));
                zip.start_file(name, SimpleFileOptions::default())?;
                zip.write_all(&bytes)?;
            }
        }
        let holds = format!("the feedback for {}", count(graded.count() as u64, "student"));
        let mut notes = vec![write(&zip_path, zip.finish()?.get_ref(), holds)?];
        if let Some(gradebook) = &self.gradebook {
            let (bytes, holds, changes) = gradebook.fill(rows)?;
            notes.push(write(&sheet_path, &bytes, holds)?);
            notes.extend(changes);
        } else if sheet_path.exists() {
            notes.push(format!("{} is not from this run, which had no --gradebook.", sheet_path.display()));
        }
        Ok(notes)
    }
}

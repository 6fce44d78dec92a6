//! From a class's download to its students, their files, and a row for each.

mod archive;
mod file;
mod folder;
mod gradebook;
mod grading;
mod platform;
mod row;
mod spreadsheet;
#[cfg(test)]
mod tests;
mod work;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};

use archive::Unpacker;
use file::{File, Unused, is_zip, text_of};
pub use file::{is_handed_in, safe_name};
pub use gradebook::Gradebook;
pub use grading::{Grading, Handout};
use platform::{Entry, Names, Student};
pub use row::Row;
pub use spreadsheet::{BYTE_ORDER_MARK, number};
use work::Files;
pub use work::Work;

const LEGACY_NAMES: &str = "Some names may look wrong, because they are not in UTF-8 but in an older encoding, and the \
                            download does not say which. Different names stay different. To see them right, unzip \
                            the download on a computer that is set to their language, and give the folder.";

/// What gets a row.
#[derive(Clone, Copy, PartialEq)]
pub enum Rows {
    BySource,
    ByStudent,
}

#[derive(Default)]
pub struct Class {
    /// In order of student, or of path.
    pub works: Vec<Work>,
    /// Each path, as the coach knows it.
    pub passed_over: Vec<(String, Unused)>,
    /// Sentences on how the names were read.
    pub notes: Vec<String>,
    /// Keeps the unpacked files.
    unpacker: Unpacker,
}

/// One student's files, and the headers that lie loose beside them.
#[derive(Default)]
struct Entries {
    files: Vec<File>,
    beside: Files,
    platform: Option<&'static str>,
    address: Option<String>,
}

impl Class {
    /// `own` are the command's tests and results, as canonical paths. They are nobody's work.
    /// Once `is_stopped`, the rest of a folder is left out.
    pub fn read(
        paths: &[PathBuf],
        rows: Rows,
        own: &[PathBuf],
        is_stopped: &dyn Fn() -> bool,
    ) -> Result<Self> {
        let mut class = Self::default();
        let mut students = BTreeMap::<_, Entries>::new();
        for (index, (place, paths)) in downloads(paths).into_iter().enumerate() {
            let files = paths.iter().map(|path| class.files_of(path, own, is_stopped));
            let files = files.collect::<Result<Vec<_>>>()?.concat();
            let names = Names::new(&files);
            let shown = text_of(Path::new(".").join(place).file_name().unwrap_or(".".as_ref()));
            class
                .notes
                .extend(names.platform.map(|it| format!("The names in {shown} are those of {}.", it.name)));
            let beside =
                loose_headers(if paths[0] == place { files.clone() } else { folder::top(place) }, &names);
            for mut file in files.into_iter().filter(|file| !names.is_litter(file)) {
                if let Some(why) = file.unused().filter(|_| file.is_nobodys()) {
                    class.passed_over.push((file.shown, why));
                    continue;
                }
                let (top, is_loose) = (file.parts[0].clone(), is_loose(&file, &names));
                let entry = names.entry(&top, file.is_top_a_folder());
                let platform = names.platform.filter(|_| entry.student.id.is_some());
                let address = platform.and_then(|it| (it.address)(&entry));
                let Entry { student, attempt, name, .. } = entry;
                // A platform's own folder is left out, so that its name does not lengthen every message.
                let name = name.or((file.parts.len() == 1).then_some(&top));
                file.parts.splice(..1, attempt.into_iter().chain(name).map(Into::into));
                // Without an id, one name in two downloads may be two people.
                let download = student.id.is_none().then_some(index);
                let entries = students.entry((student, download)).or_default();
                entries.platform = platform.map(|it| it.name);
                // Canvas shows the feedback under the name of the file that it answers, and a source opens as text.
                if address.is_some() && (entries.address.is_none() || file.is_source()) {
                    entries.address = address;
                }
                entries.files.push(file);
                if is_loose {
                    entries.beside = beside.clone();
                }
            }
        }
        let mut files = students.values().flat_map(|entries| &entries.files).flat_map(|file| &file.content);
        if class.unpacker.has_legacy_names || files.any(|path| path.to_str().is_none()) {
            class.notes.push(LEGACY_NAMES.into());
        }
        for ((student, _), entries) in students {
            class.add(student, entries, rows)?;
        }
        if rows == Rows::BySource {
            class.works.sort_by(|a, b| a.shown().cmp(b.shown()));
            class.works.dedup_by(|a, b| a.shown() == b.shown());
        }
        class.passed_over.sort_by(|a, b| a.0.cmp(&b.0));
        class.passed_over.dedup();
        Ok(class)
    }

    fn files_of(&mut self, path: &Path, own: &[PathBuf], is_stopped: &dyn Fn() -> bool) -> Result<Vec<File>> {
        let shown = text_of(path.as_os_str());
        let unreadable = || format!("cannot read {shown}");
        if fs::metadata(path).with_context(unreadable)?.is_dir() {
            fs::read_dir(path).with_context(unreadable)?;
            return Ok(folder::walk(path, own, is_stopped));
        } else if !is_zip(&shown) {
            return Ok(vec![File::at(path, vec![text_of(path.file_name().unwrap_or_default())])]);
        }
        let mut files = self.unpacker.download(path, &shown)?;
        if is_one_plain_folder(&files) {
            files.iter_mut().for_each(|file| drop(file.parts.remove(0)));
            files.retain(|file| !file.parts.is_empty());
        }
        Ok(files)
    }

    /// Opens the zips among one student's files, and notes what is not graded.
    fn add(&mut self, student: Student, entries: Entries, rows: Rows) -> Result<()> {
        let Entries { files, beside, platform, address } = entries;
        let mut files = self.unpacker.open_zips(files)?;
        let is_folder = |file: &File| file.content == Err(Unused::Folder);
        if files.iter().all(is_folder) {
            files.truncate(1);
        } else {
            files.retain(|file| !is_folder(file));
        }
        self.passed_over.extend(files.iter().filter_map(|file| Some((file.shown.clone(), file.unused()?))));
        let files = Arc::new(files);
        match rows {
            Rows::ByStudent => self.works.push(Work::of_student(student, files, platform, address)),
            Rows::BySource => self.works.extend(Work::of_each_source(&files, &beside)),
        }
        Ok(())
    }
}

/// Each folder or zip is a download, and so are the files that were named in one folder. Each has its place.
fn downloads(paths: &[PathBuf]) -> Vec<(&Path, Vec<&Path>)> {
    let mut downloads = Vec::<(&Path, Vec<&Path>)>::new();
    for path in paths {
        let folder = path.parent().filter(|_| path.is_file() && !is_zip(&path.to_string_lossy()));
        match downloads
            .iter_mut()
            .find(|(place, paths)| paths.contains(&&**path) || Some(*place) == folder && paths[0] != *place)
        {
            Some((_, paths)) if paths.contains(&&**path) => {}
            Some((_, paths)) => paths.push(path),
            None => downloads.push((folder.unwrap_or(path), vec![path])),
        }
    }
    downloads
}

/// Whether this is a source or a header at the top, whose name does not say whose it is.
fn is_loose(file: &File, names: &Names) -> bool {
    file.parts.len() == 1
        && (file.is_source() || file.is_header())
        && names.on_platform(file.name()).is_none()
}

/// Any other source at the top may be a classmate's.
fn loose_headers(mut files: Vec<File>, names: &Names) -> Files {
    files.retain(|file| file.is_header() && is_loose(file, names));
    Arc::new(files)
}

/// Whether a zip holds only a folder, which no platform made for a student.
fn is_one_plain_folder(files: &[File]) -> bool {
    let Some(top) = files.first().map(|file| &*file.parts[0]) else { return false };
    files.iter().all(|file| file.parts[0] == top && file.is_top_a_folder())
        && Names::new(files).platform.is_none()
}

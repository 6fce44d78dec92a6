//! The files that each row gets: its feedback, and its smallest failing input.

use std::collections::HashSet;
use std::fs;
use std::path::{Component, Path, PathBuf};
use std::sync::{Mutex, OnceLock};

use anyhow::{Context, Result};

use super::replace::{check_writable, replace};
use crate::class::{Evidence, Work, safe_name};
use crate::cli::commands::judging::save;
use crate::words::count;

pub struct Handouts<'a> {
    feedback: Option<Folder<'a>>,
    failures: Option<Folder<'a>>,
    /// How each row's files begin.
    stems: Vec<String>,
}

struct Folder<'a> {
    path: &'a Path,
    written: Mutex<u64>,
    first_fault: OnceLock<anyhow::Error>,
}

impl<'a> Folder<'a> {
    fn open(path: &'a Path) -> Result<Self> {
        let opened = fs::create_dir_all(path).and_then(|()| check_writable(path));
        opened.with_context(|| format!("cannot write in the folder {}", path.display()))?;
        Ok(Self { path, written: Mutex::new(0), first_fault: OnceLock::new() })
    }

    fn record(&self, written: Result<()>) {
        match written {
            Ok(()) => *self.written.lock().expect("no job panics") += 1,
            Err(fault) => drop(self.first_fault.set(fault)),
        }
    }

    fn finish(self, noun: &str) -> Result<String> {
        let written = count(self.written.into_inner().expect("no job panics"), noun);
        self.first_fault.into_inner().map_or(Ok(format!("Wrote {written} in {}.", self.path.display())), Err)
    }
}

impl<'a> Handouts<'a> {
    /// Finds out before the work whether the folders can be written. `paths` are those that were graded.
    pub fn open(
        feedback: Option<&'a Path>,
        failures: Option<&'a Path>,
        works: &[Work],
        paths: &[PathBuf],
    ) -> Result<Self> {
        let stem = |work: &Work| match &work.student {
            Some(student) => student.id.iter().fold(student.name.clone(), |name, id| format!("{name}-{id}")),
            None => flattened(Path::new(work.shown()), paths),
        };
        let [feedback, failures] = [feedback, failures].map(|path| path.map(Folder::open).transpose());
        Ok(Self { feedback: feedback?, failures: failures?, stems: distinct(works.iter().map(stem)) })
    }

    pub fn write<C>(&self, row: usize, Evidence { feedback, smallest }: Evidence<C>) {
        let stem = &self.stems[row];
        if let Some(folder) = &self.feedback {
            // Without the middle word, `a.cpp.txt` would pass for a source.
            let path = folder.path.join(format!("{stem}-feedback.txt"));
            let written = replace(&path, feedback.as_bytes());
            folder.record(written.with_context(|| format!("cannot write {}", path.display())));
        }
        if let Some((folder, trial)) = self.failures.as_ref().zip(smallest) {
            folder.record(save(folder.path, stem, &trial).map(drop));
        }
    }

    /// For each folder, a sentence on what it got, or its first fault.
    pub fn finish(self) -> impl Iterator<Item = Result<String>> {
        let folders = [(self.feedback, "feedback file"), (self.failures, "failing input")];
        folders.into_iter().filter_map(|(folder, noun)| Some(folder?.finish(noun)))
    }
}

/// `ann-main.cpp` for `class/ann/main.cpp`, if the one path given was `class`.
fn flattened(source: &Path, paths: &[PathBuf]) -> String {
    let within = match paths {
        [folder] if folder != source => source.strip_prefix(folder).unwrap_or(source),
        _ => source,
    };
    let names = within.components().filter(|part| matches!(part, Component::Normal(_)));
    Vec::from_iter(names.map(|name| name.as_os_str().to_string_lossy())).join("-")
}

/// Safe names that differ even where a file system ignores case. None is hidden, or looks like an option.
fn distinct(names: impl Iterator<Item = String>) -> Vec<String> {
    let mut taken = HashSet::new();
    let unique = |name: String| {
        let name = safe_name(&name);
        let name = if name.starts_with(['.', '-']) { format!("_{name}") } else { name };
        let mut tries = [name.clone()].into_iter().chain((2..).map(|number| format!("{name}-{number}")));
        tries.find(|name| taken.insert(name.to_lowercase())).expect("the numbers do not end")
    };
    names.map(unique).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_two_rows_share_a_file_and_no_name_leaves_the_folder() {
        let names = ["Ann", "ann", "ann-2", "../b", "-rf", "c\x1b[2J", "朱色"].map(String::from);
        assert_eq!(
            distinct(names.into_iter()),
            ["Ann", "ann-2", "ann-2-2", "_.._b", "_-rf", "c_[2J", "朱色"]
        );
    }
}

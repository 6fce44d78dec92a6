//! The files that each row gets: its feedback, and its smallest failing input.

use std::collections::{BTreeMap, HashSet};
use std::fs;
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, Mutex};

use anyhow::{Context, Result};

use crate::class::{Handout, Work, safe_name};
use crate::cli::commands::judging::save;
use crate::cli::replace::{Replacement, draft, free_old_name};
use crate::words::count;

/// How the files' names end. Without the word, `a.cpp.txt` would pass for a source.
const FEEDBACK: &str = "feedback.txt";
const ATTACHMENT: &str = "feedback-input.txt";

/// One row's feedback and any attachment, each with the end of its name.
pub type Feedback = Vec<(&'static str, Arc<[u8]>)>;

pub struct Handouts<'a> {
    feedback_folder: Option<&'a Path>,
    failure_folder: Option<&'a Path>,
    /// How each row's files begin.
    stems: Vec<String>,
    /// By row. It is written once it is known whether all rows have theirs.
    feedback: Mutex<BTreeMap<usize, Feedback>>,
    saved: Mutex<Vec<Result<PathBuf>>>,
}

impl<'a> Handouts<'a> {
    /// Finds out before the work whether the folders can be written. `paths` are those that were graded.
    pub fn open(
        feedback_folder: Option<&'a Path>,
        failure_folder: Option<&'a Path>,
        works: &[Work],
        paths: &[PathBuf],
    ) -> Result<Self> {
        let stem = |work: &Work| match &work.student {
            Some(student) => student.id.iter().fold(student.name.clone(), |name, id| format!("{name}-{id}")),
            None => flattened(Path::new(work.shown()), paths),
        };
        for path in feedback_folder.into_iter().chain(failure_folder) {
            let opened = fs::create_dir_all(path).and_then(|()| draft(&path.join(FEEDBACK), b""));
            opened.with_context(|| format!("cannot write in the folder {}", path.display()))?;
        }
        let stems = distinct(works.iter().map(stem));
        Ok(Self {
            feedback_folder,
            failure_folder,
            stems,
            feedback: Mutex::default(),
            saved: Mutex::default(),
        })
    }

    pub fn add(&self, row: usize, handout: Handout) {
        let mut files = vec![(FEEDBACK, handout.feedback.as_bytes().into())];
        files.extend(handout.attachment().map(|input| (ATTACHMENT, input)));
        self.feedback.lock().expect("no job panics").insert(row, files);
        let saved = self
            .failure_folder
            .zip(handout.smallest)
            .map(|(folder, test)| save(folder, &self.stems[row], &test));
        self.saved.lock().expect("no job panics").extend(saved);
    }

    pub fn feedback(&self, row: usize) -> Feedback {
        self.feedback.lock().expect("no job panics")[&row].clone()
    }

    /// The name of one of a row's files.
    pub fn name(&self, row: usize, ending: &str) -> String {
        format!("{}-{ending}", self.stems[row])
    }

    /// Returns a sentence on what is done. Feedback for a part of the class never replaces an older file.
    pub fn write_feedback(&self, is_whole: bool, files: &mut Replacement) -> Result<Option<String>> {
        let Some(folder) = self.feedback_folder else { return Ok(None) };
        let (feedback, old) = (self.feedback.lock().expect("no job panics"), free_old_name(folder));
        let (mut written, mut kept, mut current) = (0, 0, HashSet::new());
        for (&row, own) in
            feedback.iter().filter(|(row, _)| is_whole || !folder.join(self.name(**row, FEEDBACK)).exists())
        {
            for (ending, bytes) in own {
                let name = self.name(row, ending);
                kept += u64::from(files.write(&folder.join(&name), bytes, &old.join(&name))?);
                // Where a file system ignores case, a file may be there under another spelling.
                current.extend(folder.join(name).canonicalize());
            }
            written += 1;
        }
        for entry in fs::read_dir(folder)?.flatten().filter(|_| is_whole) {
            let (name, path) = (entry.file_name(), entry.path());
            if [FEEDBACK, ATTACHMENT].iter().any(|it| name.to_string_lossy().ends_with(&format!("-{it}")))
                && path.canonicalize().is_ok_and(|it| !current.contains(&it))
            {
                files.keep(&path, &old.join(name));
                kept += 1;
            }
        }
        let older = match kept {
            _ if written < feedback.len() as u64 => {
                " The older ones were left as they were, because some marks are missing.".into()
            }
            0 => String::new(),
            _ => format!(" Moved {} to {}.", count(kept, "older one"), old.display()),
        };
        Ok(Some(format!("Wrote {} in {}.{older}", count(written, "feedback file"), folder.display())))
    }

    /// A sentence on the failing inputs, or the first fault in saving one.
    pub fn finish(self) -> Result<Option<String>> {
        let saved =
            self.saved.into_inner().expect("no job panics").into_iter().collect::<Result<Vec<_>>>()?;
        let saved = count(saved.len() as u64, "failing input");
        Ok(self.failure_folder.map(|folder| format!("Wrote {saved} in {}.", folder.display())))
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

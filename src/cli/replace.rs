//! Replaces files all together or not at all, and keeps the old ones.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use tempfile::{NamedTempFile, TempPath};

/// What is to be done. Until it is committed, no file has changed.
#[derive(Default)]
pub struct Replacement {
    /// Each old file, with where it goes.
    kept: Vec<(PathBuf, PathBuf)>,
    drafts: Vec<(TempPath, PathBuf)>,
}

impl Replacement {
    /// Returns whether there is another file at `path`, which then moves to `old`.
    pub fn write(&mut self, path: &Path, bytes: &[u8], old: &Path) -> Result<bool> {
        let there = fs::symlink_metadata(path).ok();
        if there.as_ref().is_some_and(|it| it.len() == bytes.len() as u64)
            && fs::read(path).is_ok_and(|it| it == bytes)
        {
            return Ok(false);
        }
        let draft = draft_in(folder_of(path)).and_then(|mut draft| {
            if let Some(there) = there.as_ref().filter(|there| there.is_file()) {
                draft.as_file().set_permissions(there.permissions())?;
            }
            draft.write_all(bytes)?;
            draft.as_file().sync_all().map(|()| draft.into_temp_path())
        });
        self.drafts.push((draft.with_context(|| format!("cannot write {}", path.display()))?, path.into()));
        Ok(there.inspect(|_| self.keep(path, old)).is_some())
    }

    pub fn keep(&mut self, path: &Path, old: &Path) {
        self.kept.push((path.into(), old.into()));
    }

    pub fn commit(self) -> Result<()> {
        for (_, old) in &self.kept {
            fs::create_dir_all(folder_of(old)).with_context(|| format!("cannot write {}", old.display()))?;
        }
        for (path, old) in &self.kept {
            fs::rename(path, old)
                .with_context(|| format!("cannot keep {} as {}", path.display(), old.display()))?;
        }
        self.drafts.into_iter().try_for_each(|(draft, path)| {
            draft.persist(&path).with_context(|| format!("cannot write {}", path.display()))
        })
    }
}

/// `marks.old-1.csv`, `marks.old-2.csv` and so on for `marks.csv`, or `notes.old-1` for the folder `notes`.
pub fn old_names(path: &Path) -> impl Iterator<Item = PathBuf> {
    let name = |number| match (path.file_name(), path.extension().filter(|_| !path.is_dir())) {
        (Some(_), Some(extension)) => path.with_extension(format!("old-{number}.{}", extension.display())),
        (Some(name), None) => path.with_file_name(format!("{}.old-{number}", name.display())),
        (None, _) => path.join(format!("old-{number}")),
    };
    (1..).map(name)
}

pub fn free_old_name(path: &Path) -> PathBuf {
    old_names(path).find(|name| name.symlink_metadata().is_err()).expect("the numbers do not end")
}

/// Fails if no file can be made in this folder.
pub fn check_writable(folder: &Path) -> io::Result<()> {
    draft_in(folder).map(drop)
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(path)
}

/// Unlike a usual temporary file, it gets the permissions of any new file.
fn draft_in(folder: &Path) -> io::Result<NamedTempFile> {
    tempfile::Builder::new()
        .prefix(".pecking-")
        .make_in(Path::new(".").join(folder), |path| fs::File::create_new(path))
}

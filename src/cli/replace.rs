//! Replaces files only once all the new ones are written, and keeps the old ones.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use tempfile::TempPath;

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
        self.drafts.push((
            draft(path, bytes).with_context(|| format!("cannot write {}", path.display()))?,
            path.into(),
        ));
        Ok(there.inspect(|_| self.keep(path, old)).is_some())
    }

    pub fn keep(&mut self, path: &Path, old: &Path) {
        self.kept.push((path.into(), old.into()));
    }

    /// No file goes before all are safe in their new places, which may be on another disk.
    pub fn commit(self) -> Result<()> {
        for (path, old) in &self.kept {
            let kept = fs::create_dir_all(old.with_file_name("")).and_then(|()| fs::copy(path, old));
            kept.with_context(|| format!("cannot keep {} as {}", path.display(), old.display()))?;
        }
        let is_gone = |path: &&PathBuf| self.drafts.iter().all(|(_, new)| new != *path);
        let gone = Vec::from_iter(self.kept.iter().map(|(path, _)| path).filter(is_gone));
        for (draft, path) in self.drafts {
            draft.persist(&path).with_context(|| format!("cannot write {}", path.display()))?;
        }
        gone.into_iter().try_for_each(|path| {
            fs::remove_file(path).with_context(|| format!("cannot move {}", path.display()))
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

/// The file that a path leads to, if it can be replaced. `None` for a device or a pipe, which can only be written.
pub fn replaceable(path: &Path) -> io::Result<Option<PathBuf>> {
    match fs::metadata(path) {
        Ok(there) if !there.is_file() && !there.is_dir() => return Ok(None),
        Ok(there) if there.permissions().readonly() => return Err(io::Error::other("it is read-only")),
        // Opening shows whether this user may write it, which a rename would not ask.
        Ok(_) => drop(File::options().append(true).open(path)?),
        Err(error) if error.kind() == io::ErrorKind::NotFound => {}
        Err(error) => return Err(error),
    }
    // Links that went round in a circle were an error above.
    let mut target = path.to_owned();
    while let Ok(next) = fs::read_link(&target) {
        target = target.with_file_name("").join(next);
    }
    draft(&target, b"").map(|_| Some(target))
}

/// A hidden file beside `path`, with the permissions of the file that is there, or else those of any new file.
pub fn draft(path: &Path, bytes: &[u8]) -> io::Result<TempPath> {
    let folder = Path::new(".").join(path).with_file_name("");
    let mut draft =
        tempfile::Builder::new().prefix(".pecking-").make_in(folder, |path| File::create_new(path))?;
    if let Some(there) = fs::symlink_metadata(path).ok().filter(|there| there.is_file()) {
        draft.as_file().set_permissions(there.permissions())?;
    }
    draft.write_all(bytes)?;
    draft.as_file().sync_all().map(|()| draft.into_temp_path())
}

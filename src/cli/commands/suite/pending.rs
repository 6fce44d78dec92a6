//! New files and folders that stay only if all of them could be written.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

/// Unless it is kept, it takes away what it made, and nothing else.
#[derive(Default)]
pub struct PendingFiles {
    files: Vec<PathBuf>,
    /// Each comes after the one that holds it.
    folders: Vec<PathBuf>,
}

impl PendingFiles {
    pub fn folder(&mut self, path: &Path) -> Result<()> {
        let mut folder = PathBuf::new();
        for part in path.components() {
            folder.push(part);
            if !folder.is_dir() {
                fs::create_dir(&folder).with_context(|| format!("cannot make {}", folder.display()))?;
                self.folders.push(folder.clone());
            }
        }
        Ok(())
    }

    pub fn file(&mut self, path: &Path, bytes: &[u8]) -> Result<()> {
        path.parent().map_or(Ok(()), |parent| self.folder(parent))?;
        let failed = || format!("cannot write {}, so nothing was kept", path.display());
        let mut file = File::create_new(path).with_context(failed)?;
        self.files.push(path.into());
        file.write_all(bytes).with_context(failed)
    }

    pub fn keep(mut self) {
        self.files.clear();
        self.folders.clear();
    }
}

impl Drop for PendingFiles {
    /// The failure that led here is the one to report, so a further one is passed over.
    fn drop(&mut self) {
        self.files.iter().for_each(|file| _ = fs::remove_file(file));
        self.folders.iter().rev().for_each(|folder| _ = fs::remove_dir(folder));
    }
}

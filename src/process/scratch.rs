//! Folders that last as long as a build or a run.

use std::io::ErrorKind;
use std::path::Path;

use anyhow::{Context, Result};
use tempfile::TempDir;
use walkdir::{DirEntry, WalkDir};

/// How the name of every scratch folder begins.
pub const SCRATCH_PREFIX: &str = "pecking-";

/// It may hold students' work, so no other user of the machine can look into it.
pub fn scratch_folder() -> Result<TempDir> {
    let mut folder = tempfile::Builder::new();
    #[cfg(unix)]
    folder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
    folder.prefix(SCRATCH_PREFIX).tempdir().context("cannot make a scratch folder")
}

/// The size of all that is in a folder, where even an empty file takes a block. What cannot be read may be of
/// any size, and counts as huge.
pub(super) fn bytes_in(folder: &Path) -> u64 {
    const BLOCK_BYTES: u64 = 4096;
    const HUGE_BYTES: u64 = 1 << 40;
    let bytes = |entry: walkdir::Result<DirEntry>| match entry.and_then(|entry| entry.metadata()) {
        Ok(file) => file.len().clamp(BLOCK_BYTES, HUGE_BYTES),
        Err(error) if error.io_error().is_some_and(|error| error.kind() == ErrorKind::NotFound) => 0,
        Err(_) => HUGE_BYTES,
    };
    WalkDir::new(folder).min_depth(1).into_iter().map(bytes).sum()
}

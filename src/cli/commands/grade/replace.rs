//! Replaces a file whole, or not at all.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use tempfile::NamedTempFile;

pub fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut draft = draft_in(folder_of(path))?;
    if let Some(old) = fs::symlink_metadata(path).ok().filter(|old| old.is_file()) {
        draft.as_file().set_permissions(old.permissions())?;
    }
    draft.write_all(bytes)?;
    draft.as_file().sync_all()?;
    draft.persist(path).map(drop).map_err(|failure| failure.error)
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

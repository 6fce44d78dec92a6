//! Folders that last as long as a build or a run.

use anyhow::{Context, Result};
use tempfile::TempDir;

/// How the name of every scratch folder begins.
pub const SCRATCH_PREFIX: &str = "pecking-";

/// It may hold students' work, so no other user of the machine can look into it.
pub fn scratch_folder() -> Result<TempDir> {
    let mut folder = tempfile::Builder::new();
    #[cfg(unix)]
    folder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
    folder.prefix(SCRATCH_PREFIX).tempdir().context("cannot make a scratch folder")
}

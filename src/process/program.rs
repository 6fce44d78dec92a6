//! A program that is ready to run.

use std::ffi::OsString;
use std::sync::Mutex;

use tempfile::TempDir;

use super::sandbox::Sandbox;

#[derive(Default)]
pub struct Program {
    pub command: Vec<OsString>,
    /// The file in which a driver leaves its answers. What the program prints then counts for nothing.
    pub answers: Option<&'static str>,
    /// Where it was built. A program that has such a folder never runs in the user's.
    pub folder: Option<TempDir>,
    pub sandbox: Option<Sandbox>,
    /// Folders of earlier runs. On some disks removing one takes longer than a whole run, so they are used again.
    pub spare_folders: Mutex<Vec<TempDir>>,
    #[cfg(unix)]
    pub launchers: super::launcher::Launchers,
}

impl Program {
    pub fn from_command(command: Vec<OsString>) -> Self {
        Self { command, ..Self::default() }
    }
}

//! Keeps a failure as `STEM-NNN.in` and `.out`, never over a file.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::judge::Trial;

/// Returns the input's path. A failure that is there already is not saved twice.
pub fn save<C>(folder: &Path, stem: &str, trial: &Trial<C>) -> Result<PathBuf> {
    let failed = || format!("cannot save the failure in {}", folder.display());
    fs::create_dir_all(folder).with_context(failed)?;
    let mut number = 0;
    loop {
        number += 1;
        let path = |extension| folder.join(format!("{stem}-{number:03}.{extension}"));
        let files = [(path("in"), &trial.input), (path("out"), &trial.expected)];
        if files.iter().all(|(path, _)| path.symlink_metadata().is_err()) {
            files
                .iter()
                .try_for_each(|(path, bytes)| File::create_new(path)?.write_all(bytes))
                .with_context(failed)?;
        } else if !files.iter().all(|(path, bytes)| fs::read(path).is_ok_and(|there| there == **bytes)) {
            continue;
        }
        return Ok(path("in"));
    }
}

//! Keeps a failure as `STEM-NNN.in` and `.out`, never over a file, and finds such files again.

use std::cmp::Reverse;
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::judge::Test;

/// The least number of digits in `NNN`.
const DIGITS: usize = 3;

/// Returns the input's path. A failure that is there already is not saved twice.
pub fn save(folder: &Path, stem: &str, test: &Test) -> Result<PathBuf> {
    let failed = || format!("cannot save the failure in {}", folder.display());
    fs::create_dir_all(folder).with_context(failed)?;
    let mut number = 0;
    loop {
        number += 1;
        let path = |extension| folder.join(format!("{stem}-{number:0DIGITS$}.{extension}"));
        let files = [(path("in"), &*test.input), (path("out"), &test.expected)];
        let files = &files[..1 + usize::from(test.has_answer)];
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

/// The stem and the number, if this is the name of a saved input.
pub fn stem_and_number(path: &Path) -> Option<(&str, u64)> {
    let (stem, number) = path.file_name()?.to_str()?.strip_suffix(".in")?.rsplit_once('-')?;
    Some((stem, number.parse().ok().filter(|_| number.len() >= DIGITS)?))
}

/// The inputs that were saved with this stem, the latest first.
pub fn saved_inputs(folder: &Path, stem: &str) -> Vec<PathBuf> {
    let mut paths: Vec<_> =
        fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()).collect();
    paths.retain(|path| stem_and_number(path).is_some_and(|(own, _)| own == stem) && path.is_file());
    paths.sort_by_key(|path| Reverse(stem_and_number(path).map(|(_, number)| number)));
    paths
}

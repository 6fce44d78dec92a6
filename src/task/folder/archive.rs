//! A problem in a zip, unpacked into a scratch folder.

use std::fs::{self, File};
use std::io::{self, BufReader, Read};
use std::path::{Component, Path, PathBuf};

use anyhow::{Result, bail, ensure};
use tempfile::TempDir;
use zip::ZipArchive;

use super::layout::MAX_ENTRIES;
use crate::files::{is_litter, unknown_packing};
use crate::judge::{Cancel, Stopped};
use crate::process::{MEGABYTE, scratch_folder};
use crate::words::grouped;

const MAX_MEGABYTES: u64 = 8192;
const MAX_LINK_BYTES: u64 = 4096;

/// Also gives the top of the problem, which is the folder in the zip if it holds nothing else.
pub fn unpack(path: &Path, is_stopped: Cancel) -> Result<(TempDir, PathBuf)> {
    let (mut zip, scratch) = (ZipArchive::new(BufReader::new(File::open(path)?))?, scratch_folder()?);
    ensure!(zip.len() <= MAX_ENTRIES, "it has more than {} entries", grouped(MAX_ENTRIES as u64));
    let fits = zip.decompressed_size().is_some_and(|bytes| bytes <= (MAX_MEGABYTES * MEGABYTE).into());
    ensure!(fits, "it would unpack to more than {} MB", grouped(MAX_MEGABYTES));
    let mut links = Vec::new();
    for index in 0..zip.len() {
        ensure!(!is_stopped(), Stopped);
        let listed = zip.by_index_data(index)?;
        ensure!(!listed.encrypted(), "it is locked with a password");
        if let Some(method) = unknown_packing(listed.compression()) {
            bail!("it is packed with {method}, which pecking cannot unpack; unzip it and give the folder");
        }
        let entry = zip.by_index(index)?;
        let (name, size) = (entry.name()?.replace('\\', "/"), entry.size());
        let Some(target) = within(scratch.path(), Path::new(&name)) else {
            bail!("the name {name} leads out of the zip")
        };
        if entry.is_dir() || name.ends_with('/') || name.split('/').any(is_litter) {
            continue;
        }
        fs::create_dir_all(target.with_file_name(""))?;
        if entry.is_symlink() {
            let to = Path::new(&name).with_file_name(io::read_to_string(entry.take(MAX_LINK_BYTES))?);
            links.push((within(scratch.path(), &to), target, name));
        } else {
            let written = io::copy(&mut entry.take(size + 1), &mut File::create(target)?)?;
            ensure!(written == size, "{name} is damaged");
        }
    }
    // Packages share a test among groups by links. None is made on the disk, so none can lead elsewhere.
    for (to, target, name) in links {
        ensure!(
            to.is_some_and(|to| fs::hard_link(to, target).is_ok()),
            "{name} is a link to something other than a file of the zip"
        );
    }
    let top = Vec::from_iter(fs::read_dir(scratch.path())?.flatten().map(|entry| entry.path()));
    let is_layout =
        |folder: &PathBuf| ["in", "input", "secret", "hidden"].iter().any(|name| folder.ends_with(name));
    let root = match &top[..] {
        [folder] if folder.is_dir() && !is_layout(folder) => folder.clone(),
        _ => scratch.path().into(),
    };
    Ok((scratch, root))
}

/// `None` if the name leads out of the folder.
fn within(folder: &Path, name: &Path) -> Option<PathBuf> {
    let mut path = PathBuf::new();
    for part in name.components() {
        match part {
            Component::Normal(part) => path.push(part),
            Component::CurDir => {}
            Component::ParentDir if path.pop() => {}
            _ => return None,
        }
    }
    Some(folder.join(path))
}

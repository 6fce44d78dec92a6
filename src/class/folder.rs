//! The files of a folder, at any depth.

use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::file::{File, TOOL_MARKERS, Unused, is_source, is_tool_folder, text_of};
use crate::files::is_litter;

/// `own` are the command's tests and results, as canonical paths.
pub fn walk(root: &Path, own: &[PathBuf], is_stopped: &dyn Fn() -> bool) -> Vec<File> {
    walk_to_depth(root, own, usize::MAX, is_stopped)
}

/// Only the entries at its top.
pub fn top(root: &Path) -> Vec<File> {
    walk_to_depth(&Path::new(".").join(root), &[], 1, &|| false)
}

fn walk_to_depth(root: &Path, own: &[PathBuf], depth: usize, is_stopped: &dyn Fn() -> bool) -> Vec<File> {
    let canonical_root = root.canonicalize().unwrap_or_default();
    let parts = |path: &Path| path.strip_prefix(root).unwrap_or(path).iter().map(text_of).collect();
    let unused =
        |path: &Path, why| File { shown: text_of(path.as_os_str()), parts: parts(path), content: Err(why) };
    let mut entries = WalkDir::new(root).min_depth(1).max_depth(depth).sort_by_file_name().into_iter();
    let mut files = Vec::new();
    while let Some(entry) = entries.next().filter(|_| !is_stopped()) {
        let entry = match entry {
            Ok(entry) => entry,
            Err(error) => {
                let why = format!(
                    "cannot be read: {}",
                    error.io_error().map_or(String::new(), ToString::to_string)
                );
                let path = error.path().filter(|&path| path != root);
                files.extend(path.map(|path| unused(path, Unused::Unreadable(why))));
                continue;
            }
        };
        let (path, name, kind) = (entry.path(), text_of(entry.file_name()), entry.file_type());
        let is_marked = || TOOL_MARKERS.iter().any(|marker| path.join(marker).exists());
        let is_own = path.strip_prefix(root).is_ok_and(|rest| own.contains(&canonical_root.join(rest)));
        let file = if is_own && !holds_source(path, usize::MAX) {
            unused(path, Unused::Own)
        } else if kind.is_dir() {
            // A marker beside a source means that the student ran the tool in her own folder.
            let is_tools = is_tool_folder(&name) || is_marked() && !holds_source(path, 1);
            unused(path, if is_tools { Unused::ToolFolder } else { Unused::Folder })
        } else if kind.is_file() {
            File::at(path, parts(path))
        } else {
            unused(path, Unused::Link)
        };
        if kind.is_dir() && (file.content != Err(Unused::Folder) || is_litter(&name)) {
            entries.skip_current_dir();
        }
        if !is_litter(&name) {
            files.push(file);
        }
    }
    files
}

fn holds_source(folder: &Path, depth: usize) -> bool {
    WalkDir::new(folder)
        .max_depth(depth)
        .into_iter()
        .flatten()
        .any(|entry| is_source(&text_of(entry.file_name())))
}

//! A precompiled `bits/stdc++.h`, made once enough sources have needed it. It saves four fifths of a usual compile.

use std::collections::HashMap;
use std::ffi::OsString;
use std::fs;
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard};

use tempfile::TempDir;

use super::language::words;
use crate::process::scratch_folder;

/// The compiles with one command that go without it. To make it takes as long as they could have saved.
const PLAIN_COMPILES: usize = 4;
/// How a compiler says that it could not use one.
pub(super) const FAULTS: [&str; 3] = ["PCH", ".gch", "precompiled"];

/// For each compiler with its flags. There is none while no one has undertaken to delete them.
static HEADERS: Mutex<Option<HashMap<Vec<OsString>, Header>>> = Mutex::new(None);

#[derive(Default)]
struct Header {
    compiles: usize,
    folder: Option<Arc<TempDir>>,
}

/// Headers are precompiled only while this exists. Each takes about 100 MB of a scratch folder.
pub struct Precompiling(());

fn headers() -> MutexGuard<'static, Option<HashMap<Vec<OsString>, Header>>> {
    HEADERS.lock().expect("nothing panics there")
}

impl Precompiling {
    pub fn start() -> Self {
        *headers() = Some(HashMap::new());
        Self(())
    }
}

impl Drop for Precompiling {
    fn drop(&mut self) {
        *headers() = None;
    }
}

/// The folder in which the compiler finds this header ready. `make` runs the compiler with some more arguments in a
/// scratch folder, and says whether it succeeded. No other job waits for that.
pub(super) fn folder(
    command: &[OsString],
    name: &str,
    make: impl FnOnce(Vec<OsString>, &Path) -> bool,
) -> Option<Arc<TempDir>> {
    let mut all = headers();
    let header = all.as_mut()?.entry(command.into()).or_default();
    header.compiles += 1;
    if header.compiles != PLAIN_COMPILES + 1 {
        return header.folder.clone();
    }
    drop(all);
    let folder = Arc::new(scratch_folder().ok()?);
    let path = folder.path().join(name);
    fs::create_dir_all(path.parent()?).ok()?;
    // A compiler that passes over the precompiled file reads this one.
    fs::write(&path, format!("#include_next <{name}>\n")).ok()?;
    let made = folder.path().join(format!("{name}.gch"));
    make(words!["-x", "c++-header", path, "-o", made], folder.path()).then_some(())?;
    headers().as_mut()?.get_mut(command)?.folder = Some(folder.clone());
    Some(folder)
}

pub(super) fn forget(command: &[OsString]) {
    headers().iter_mut().filter_map(|all| all.get_mut(command)).for_each(|header| header.folder = None);
}

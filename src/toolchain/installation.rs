//! Where a toolchain lives, so that a sandbox can let it be read. Many lie in the user's home, behind a shim
//! that cannot work in a sandbox, so each is asked once, outside it.

use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::path::{self, Path, PathBuf};
use std::process::Stdio;
use std::sync::Mutex;
use std::{env, fs};

use crate::process::{Sandbox, plain_command, software_in};

/// The folders of a prefix, such as `/usr`, in which a toolchain's own files lie.
const IN_A_PREFIX: [&str; 4] = ["bin", "lib", "lib64", "libexec"];

#[derive(Clone, Default)]
pub struct Installation {
    /// The tool itself, to start in place of a shim. It is dropped if there is no such file.
    pub program: Option<PathBuf>,
    /// Files and folders that hold nothing but the toolchain.
    pub readable: Vec<PathBuf>,
    /// A folder in which the compiler keeps what it has built before.
    pub cache: Option<PathBuf>,
    pub variables: Vec<(&'static str, OsString)>,
}

impl Installation {
    /// `locate` is the language's way to ask this tool.
    pub fn of(tool: &[OsString], locate: fn(&[OsString]) -> Self) -> Self {
        static KNOWN: Mutex<BTreeMap<Vec<OsString>, Installation>> = Mutex::new(BTreeMap::new());
        let find = || {
            let mut found = locate(tool);
            found.program.take_if(|program| !program.is_absolute() || !program.is_file());
            let programs = found.program.iter().map(|program| program.as_os_str()).chain([&*tool[0]]);
            found.readable.extend(programs.flat_map(software_of).chain(folders_in("LD_LIBRARY_PATH")));
            found.readable = found.readable.iter().flat_map(fs::canonicalize).collect();
            found
        };
        KNOWN.lock().expect("no job panics").entry(tool.into()).or_insert_with(find).clone()
    }

    pub fn allow_in(&self, sandbox: &Sandbox) -> Sandbox {
        sandbox.reading(&self.readable).with_variables(&self.variables).with_cache(self.cache.as_deref())
    }

    /// The toolchain's own program of this name, such as the `java` beside `javac`, or else the name.
    pub fn resolve(&self, name: &OsStr) -> OsString {
        let beside = self.program.as_ref().map(|program| program.with_file_name(name));
        beside.filter(|path| path.is_file()).map_or(name.into(), Into::into)
    }
}

/// What a tool prints on its two streams, or nothing if it fails.
pub fn ask(tool: &[OsString], question: &[&str]) -> [String; 2] {
    let Some(program) = on_path(&tool[0]) else { return Default::default() };
    let mut command = plain_command(program.as_ref());
    // The current folder may be the class's, and a shim obeys files that it finds there.
    command.args(&tool[1..]).args(question).current_dir("/").env("LC_ALL", "C").stdin(Stdio::null());
    let answer = command.output().ok().filter(|answer| answer.status.success());
    let streams = answer.map(|answer| [answer.stdout, answer.stderr]).unwrap_or_default();
    streams.map(|bytes| String::from_utf8_lossy(&bytes).trim().into())
}

/// A command, and the software that is installed with it.
pub fn software_of(command: impl AsRef<OsStr>) -> Vec<PathBuf> {
    let found = on_path(command.as_ref());
    let paths = found.iter().flat_map(|path| [Some(path.clone()), path.canonicalize().ok()]).flatten();
    paths.flat_map(|path| [software_around(&path), vec![path]].concat()).collect()
}

/// The software under the prefix that a path lies in.
pub fn software_around(path: &Path) -> Vec<PathBuf> {
    let part = path.ancestors().find(|folder| IN_A_PREFIX.iter().any(|name| folder.ends_with(name)));
    part.and_then(Path::parent).filter(|prefix| prefix.is_absolute()).map(software_in).unwrap_or_default()
}

/// Of a variable such as `PATH`. A relative entry is left out, since it would stand for the current folder.
pub fn folders_in(variable: &str) -> Vec<PathBuf> {
    env::split_paths(&env::var_os(variable).unwrap_or_default())
        .filter(|folder| folder.is_absolute())
        .collect()
}

fn on_path(command: &OsStr) -> Option<PathBuf> {
    if Path::new(command).components().count() > 1 {
        return path::absolute(command).ok();
    }
    folders_in("PATH").into_iter().map(|folder| folder.join(command)).find(|path| path.is_file())
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn a_tool_in_the_users_home_opens_only_the_software_there() {
        let home = tempfile::tempdir().unwrap();
        for folder in ["bin", "lib/gcc/12", "include", "marks", "share", ".ssh"] {
            fs::create_dir_all(home.path().join(folder)).unwrap();
        }
        for path in ["bin/g++", "lib/gcc/12/"] {
            let mut readable = software_around(&home.path().join(path));
            readable.sort();
            assert_eq!(readable, ["bin", "include", "lib"].map(|folder| home.path().join(folder)));
        }
    }
}

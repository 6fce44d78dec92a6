//! All that one run needs, as data that can be handed to another process.

use std::env;
use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::process::{Command, Stdio};

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::supervise::{Limits, Run, supervise};
use super::{Confinement, Role, Sandbox, plain_command};

/// Paths are `OsString`s, which unlike `PathBuf`s can be serialized whatever their bytes.
#[derive(Serialize, Deserialize)]
pub struct RunRequest {
    pub command: Vec<OsString>,
    pub variables: Vec<(String, OsString)>,
    pub folder: Option<OsString>,
    /// A file and not a pipe, so nothing can deadlock, and a program need not read it.
    pub stdin: Option<OsString>,
    /// The files in which the answer may turn up.
    pub output_files: Vec<OsString>,
    /// Whether standard output may be the answer, as long as they are empty.
    pub may_print: bool,
    /// Whether we built it.
    pub is_built: bool,
    /// It confines the program to `folder`.
    pub sandbox: Option<Sandbox>,
    pub limits: Limits,
}

impl RunRequest {
    /// With the environment that the program is to have. No judge minds a leak.
    pub fn command(&self, program: &OsStr) -> Command {
        let mut command = plain_command(program);
        command.envs(
            (self.is_built && env::var_os("ASAN_OPTIONS").is_none())
                .then_some(("ASAN_OPTIONS", "detect_leaks=0")),
        );
        command
    }

    /// In a sandbox, the program is kept in `group`.
    pub fn run(&self, group: Option<i32>, cancel: &dyn Fn() -> bool) -> Result<Run> {
        let mut command = self.command(&self.command[0]);
        command.args(&self.command[1..]).envs(self.variables.iter().cloned());
        command.stdin(self.stdin.as_ref().map(File::open).transpose()?.map_or(Stdio::null(), Stdio::from));
        if let Some(folder) = &self.folder {
            command.current_dir(folder);
        }
        let is_flood = |printed: usize| {
            let written = self.output_files.iter().flat_map(fs::metadata).map(|file| file.len()).max();
            let length = written.filter(|&written| written > 0).or(self.may_print.then_some(printed as u64));
            length >= Some(self.limits.output as u64)
        };
        let scratch = self.folder.as_deref().unwrap_or_default().as_ref();
        let confinement =
            self.sandbox.as_ref().map(|sandbox| Confinement { sandbox, scratch, role: Role::Program, group });
        supervise(command, confinement, self.limits, &is_flood, cancel)
    }
}

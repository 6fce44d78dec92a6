//! What a confined process may do.

use std::ffi::OsString;
use std::path::Path;

use serde::{Deserialize, Serialize};

/// What a program may have at a time. Threads do not count.
pub const MAX_PROCESSES: usize = 64;
pub const MAX_FILE_BYTES: u64 = 256 << 20;

/// Paths are `OsString`s, which unlike `PathBuf`s can be serialized whatever their bytes.
#[derive(Clone, Default, Deserialize, Serialize)]
pub struct Sandbox {
    pub(super) readable: Vec<OsString>,
    /// A compiler may write here too.
    pub(super) cache: Option<OsString>,
    pub(super) variables: Vec<(String, OsString)>,
    pub(super) inherits_variables: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    /// Reads a stranger's code. It may set permissions, as a linker must.
    Compiler,
    /// Is a stranger's code.
    Program,
}

/// A sandbox, with the one folder in which its process may write.
#[derive(Clone, Copy)]
pub struct Confinement<'a> {
    pub sandbox: &'a Sandbox,
    pub scratch: &'a Path,
    pub role: Role,
    /// A process group that it cannot leave.
    pub group: Option<i32>,
}

//! Confines a process, and all that it starts, with Landlock and seccomp. Neither needs a privilege.
//!
//! Both bind only the thread that asks for them. So a new thread confines itself, starts the process, and ends.

mod policy;
#[cfg_attr(
    all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64", target_arch = "riscv64")),
    path = "sandbox/linux.rs"
)]
mod system;

use std::env;
use std::ffi::{OsStr, OsString};
use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::sync::LazyLock;

pub use policy::{Confinement, MAX_FILE_BYTES, MAX_PROCESSES, Role, Sandbox};
use system::confined;
#[cfg(unix)]
pub(super) use system::limit_children;

/// The system's folders and devices that anyone may read, beside the installed software.
const SYSTEM: [&str; 9] = [
    "/etc",
    "/proc",
    "/sys",
    "/nix/store",
    "/gnu/store",
    "/snap",
    "/usr/share",
    "/dev/random",
    "/dev/urandom",
];
/// Where the system's software is installed.
const SYSTEM_PREFIXES: [&str; 3] = ["/", "/usr", "/usr/local"];
/// The parts of a prefix that hold software. The rest may be anything: `~` and `~/.local` are prefixes too.
const SOFTWARE: &[&str] =
    &["bin", "sbin", "lib", "lib32", "lib64", "libexec", "include", "pyvenv.cfg", "Cellar"];
/// The variables that a process inherits. Any other may hold a secret.
const VARIABLES_KEPT: &[&str] = &[
    "PATH",
    "HOME",
    "LANG",
    "LD_LIBRARY_PATH",
    "LIBRARY_PATH",
    "CPATH",
    "C_INCLUDE_PATH",
    "CPLUS_INCLUDE_PATH",
    "ASAN_OPTIONS",
    "UBSAN_OPTIONS",
];

impl Sandbox {
    /// One in which the system's folders can be read. Fails where this system cannot confine a process.
    pub fn new() -> io::Result<Self> {
        let software = SYSTEM_PREFIXES.iter().flat_map(|prefix| software_in(Path::new(prefix)));
        let sandbox = Self { readable: SYSTEM.map(Into::into).into(), ..Self::default() }.reading(software);
        confined(
            Confinement { sandbox: &sandbox, scratch: Path::new(""), role: Role::Program, group: None },
            || Ok(()),
        )?;
        Ok(sandbox)
    }

    /// One for an edit of the user's own program, if this system has any. It hides nothing, and guards all.
    pub fn for_edits() -> Option<Self> {
        static IS_AVAILABLE: LazyLock<bool> = LazyLock::new(|| Sandbox::new().is_ok());
        IS_AVAILABLE.then(|| Self { readable: vec!["/".into()], inherits_variables: true, ..Self::default() })
    }

    /// A copy in which these files and folders can be read too.
    pub fn reading(&self, paths: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Self {
        let mut readable = self.readable.clone();
        readable.extend(paths.into_iter().map(|path| path.as_ref().into()));
        readable.sort();
        readable.dedup();
        Self { readable, ..self.clone() }
    }

    pub fn with_cache(self, folder: Option<&Path>) -> Self {
        Self { cache: folder.map(Into::into), ..self }
    }

    pub fn with_variables(mut self, variables: &[(&str, OsString)]) -> Self {
        self.variables.extend(variables.iter().map(|(name, value)| ((*name).into(), value.clone())));
        self
    }
}

impl Confinement<'_> {
    /// The command's own variables stay as they are.
    pub fn spawn(self, command: &mut Command) -> io::Result<Child> {
        let own: Vec<OsString> = command.get_envs().map(|(name, _)| name.into()).collect();
        let is_kept = |name: &OsString| own.contains(name) || VARIABLES_KEPT.iter().any(|kept| name == kept);
        for (name, _) in env::vars_os().filter(|(name, _)| !self.sandbox.inherits_variables && !is_kept(name))
        {
            command.env_remove(name);
        }
        command.envs(self.sandbox.variables.iter().cloned()).env("TMPDIR", self.scratch);
        // A compiler's settings are found through the user's home.
        if self.role == Role::Program {
            command.env("HOME", self.scratch);
        }
        confined(self, || command.spawn())
    }
}

/// The programs, libraries and headers under a prefix such as `/usr`, with those for a target such as
/// `x86_64-conda-linux-gnu`.
pub fn software_in(prefix: &Path) -> Vec<PathBuf> {
    let names = fs::read_dir(prefix).into_iter().flatten().flatten().map(|entry| entry.file_name());
    let is_software = |name: &str| {
        SOFTWARE.contains(&name) || name.starts_with(env::consts::ARCH) && name.contains("-linux")
    };
    names.filter(|name| name.to_str().is_some_and(is_software)).map(|name| prefix.join(name)).collect()
}

//! What a program finds around it: as on a judge, whatever the user's shell has set.

use std::env;
use std::ffi::OsStr;
use std::process::Command;

#[cfg(unix)]
use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

use super::MEGABYTE;

/// The stack that most judges give, which is far more than a shell's.
pub const STACK_BYTES: u64 = 256 * MEGABYTE;
/// These change what a program prints, as do the variables whose names hold `COLOR` or start with `LC_`.
const DISPLAY_SETTINGS: [&str; 5] = ["TERM", "COLUMNS", "LINES", "LANGUAGE", "PYTHONIOENCODING"];

/// A command that gets none of the user's display settings. Where there are none, it inherits the environment as
/// it is, which is quicker than to copy it.
pub fn plain_command(program: &OsStr) -> Command {
    let mut command = Command::new(program);
    for (name, _) in env::vars_os() {
        let text = name.to_string_lossy();
        if DISPLAY_SETTINGS.contains(&&*text) || text.contains("COLOR") || text.starts_with("LC_") {
            command.env_remove(name);
        }
    }
    // Java needs UTF-8 for a path that is not ASCII.
    command.envs(
        env::var_os("LANG").is_none_or(|language| language != "C.UTF-8").then_some(("LANG", "C.UTF-8")),
    );
    command
}

/// From now on, programs get a judge's stack, or as much of it as the system allows.
pub fn raise_stack() {
    #[cfg(unix)]
    {
        let limit = getrlimit(Resource::Stack);
        let current = limit.current.map(|now| now.max(STACK_BYTES).min(limit.maximum.unwrap_or(u64::MAX)));
        let _where_allowed = setrlimit(Resource::Stack, Rlimit { current, ..limit });
    }
}

/// The megabytes of stack that programs get, if the system allows less than a judge gives.
pub fn stack_shortfall() -> Option<u64> {
    #[cfg(unix)]
    return getrlimit(Resource::Stack)
        .current
        .filter(|&bytes| bytes < STACK_BYTES)
        .map(|bytes| bytes.div_ceil(MEGABYTE));
    #[cfg(not(unix))]
    None
}

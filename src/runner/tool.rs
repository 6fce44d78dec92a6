//! One run of a compiler.

use std::process::{Command, Stdio};
use std::time::Duration;

use anyhow::Result;

use super::process::{Limits, MEGABYTE, Run, supervise};

/// Far more than a compiler needs for a contest's source.
const MEMORY: u64 = 4096 * MEGABYTE;
/// So many bytes of standard output are kept.
const OUTPUT: usize = 256 << 10;

/// Runs a tool until it ends, passes a limit or is cancelled, and leaves no process behind.
pub fn run_tool(mut command: Command, time: Duration, cancel: &dyn Fn() -> bool) -> Result<Run> {
    command.stdin(Stdio::null());
    supervise(command, Limits { time, memory: MEMORY, output: OUTPUT }, &|_| false, cancel)
}

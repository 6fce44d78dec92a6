//! Measured runs under limits. Knows no language and no problem.

mod environment;
mod files;
#[cfg(unix)]
mod launcher;
mod machine;
mod program;
mod request;
mod runner;
mod sandbox;
mod scratch;
mod shell;
mod supervise;

pub use environment::{STACK_BYTES, plain_command, raise_stack, stack_shortfall};
pub use files::{Files, USUAL_FILES};
#[cfg(unix)]
pub use launcher::start_launcher;
pub use machine::{Account, alone, shared, shared_time};
pub use program::Program;
pub use runner::{Runner, Wiring};
pub use sandbox::{Confinement, MAX_FILE_BYTES, MAX_PROCESSES, Role, Sandbox, software_in};
pub use scratch::{SCRATCH_PREFIX, scratch_folder};
pub use shell::{command_line, words_of};
pub use supervise::{Ending, INTERRUPTS, Limits, MEGABYTE, Run, Status, TICK, supervise};

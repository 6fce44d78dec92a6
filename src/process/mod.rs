//! Measured runs under limits. Knows no language and no problem.

mod contestant;
mod files;
#[cfg(unix)]
mod launcher;
mod program;
mod request;
mod sandbox;
mod shell;
mod supervise;

pub use contestant::{Contestant, Runner, Wiring};
pub use files::{Files, USUAL_FILES};
#[cfg(unix)]
pub use launcher::start_launcher;
pub use program::Program;
pub use sandbox::{Confinement, Role, Sandbox, software_in};
pub use shell::{command_line, words_of};
#[cfg(test)]
pub use supervise::Status;
pub use supervise::{Ending, INTERRUPTS, Limits, MEGABYTE, Run, raise_stack, supervise};

//! Building someone's program, and running it under limits. Knows no problem.

mod attempts;
mod build;
mod code;
mod compile;
mod complaints;
mod contestant;
mod files;
mod languages;
#[cfg(unix)]
mod launcher;
mod order;
mod process;
mod sanitizer;
mod shell;
mod source;

pub use build::{Builder, Program, Unbuilt};
pub use contestant::{Contestant, Runner, Wiring};
pub use files::{Files, USUAL_FILES};
#[cfg(unix)]
pub use launcher::enlist;
#[cfg(test)]
pub use process::Status;
pub use process::{Ending, INTERRUPTS, MEGABYTE, Run, raise_stack};
pub use sanitizer::first_diagnostic;
pub use shell::command_line;
pub use source::Opened;

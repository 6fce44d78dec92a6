//! Building someone's program, and running it under limits. Knows no problem.

#[allow(dead_code)]
mod build;
mod code;
mod contestant;
mod files;
#[cfg(unix)]
mod launcher;
mod order;
mod process;
mod sanitizer;
mod shell;
mod source;
mod tool;

#[allow(unused_imports)]
pub use build::{Builder, Opened, Program, Unbuilt};
pub use contestant::{Contestant, Runner, Wiring};
pub use files::Files;
#[cfg(unix)]
pub use launcher::enlist;
pub use process::{Ending, INTERRUPTS, MEGABYTE, Run, raise_stack};
pub use sanitizer::first_diagnostic;
pub use shell::command_line;

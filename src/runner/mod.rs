//! Building someone's program, and running it under limits. Knows no problem.

mod attempts;
#[allow(dead_code)]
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

#[allow(unused_imports)]
pub use build::{Builder, Program, Unbuilt};
pub use contestant::{Contestant, Runner, Wiring};
pub use files::Files;
#[cfg(unix)]
pub use launcher::enlist;
pub use process::{Ending, INTERRUPTS, MEGABYTE, Run, raise_stack};
pub use sanitizer::first_diagnostic;
pub use shell::command_line;

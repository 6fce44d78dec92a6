//! A user's own problem as a task: tests in a folder, and perhaps a reference, a generator and a checker.

mod archive;
mod checker;
mod comparison;
mod cross_check;
mod generator;
mod layout;
mod open;
mod package;
mod part;
mod reference;
mod search;
mod shrink;
mod stream;
mod task;
mod test_file;
mod tutor;
#[cfg(unix)]
mod warm;

pub use open::{Opened, Options, open};
pub use tutor::NEEDS_CHECKER;

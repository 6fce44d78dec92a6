//! A built-in problem as a task. Its cases are typed here, and bytes for the judge.

mod broad;
mod cases;
mod diagnose;
mod pace;
mod search;
mod shrink;
mod task;
#[cfg(test)]
pub mod tests;
mod tutor;

pub use cases::Builtin;
pub use search::Search;
pub use task::BuiltinTask;

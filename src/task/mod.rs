//! The kinds of [`Task`](crate::judge::Task).

mod builtin;
mod folder;
mod symptoms;

#[cfg(test)]
pub use builtin::tests;
pub use builtin::{Builtin, BuiltinTask, Search};
pub use folder::{NEEDS_CHECKER, Opened, Options, open};

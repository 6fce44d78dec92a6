//! The kinds of [`Task`](crate::judge::Task).

mod builtin;
mod symptoms;

#[cfg(test)]
pub use builtin::tests;
pub use builtin::{Builtin, BuiltinTask, Search};

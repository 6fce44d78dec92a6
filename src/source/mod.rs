//! A program's text. Starts no process.

pub mod tokens;

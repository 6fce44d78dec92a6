//! From bytes to tables and pictures, with a message for every fault. Knows no judge by name.

mod fault;
pub mod grid;
pub mod json;
mod lines;
mod packer;
mod plain;
mod scanner;
pub mod table;
mod values;

pub use fault::{Fault, Place};
pub use plain::Batch;
pub use scanner::{Mode, Scanner};
pub use values::Largest;

//! From bytes to tables and pictures, with a message for every fault. Knows no judge by name.

mod batch;
mod error;
pub mod grid;
pub mod json;
mod lines;
mod packer;
mod scanner;
pub mod table;
mod values;

pub use batch::NumberBatch;
pub use error::{InputError, Location};
pub use scanner::{Mode, Scanner, SizeLimits};

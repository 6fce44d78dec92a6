//! A case in words.

mod blame;
pub mod verdict;

pub use blame::Blame;

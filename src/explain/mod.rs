//! A case in words.

mod compare;
mod review;
pub mod stacking;

pub use compare::{Difference, first_difference, lines};
pub use review::Blame;

//! Finding the fix: list the small edits of a source, screen them on a few inputs, and confirm the most
//! natural of those that are left.

mod queue;
mod screen;
mod search;

pub use search::{End, Fix, FixOutcome, Obstacle};

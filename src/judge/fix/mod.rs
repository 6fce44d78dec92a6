//! Finding the fix: list the small edits of a source, screen them on a few inputs, and confirm the most
//! natural of those that are left. If none is left, make one that helps, and go on from there.

mod confirm;
mod evidence;
mod near_miss;
mod outcome;
mod path;
mod queue;
mod score;
mod screen;
mod search;
mod variant;

pub use outcome::{Changes, End, Fix, FixOutcome, Obstacle};
pub use search::FIX_BUDGET;

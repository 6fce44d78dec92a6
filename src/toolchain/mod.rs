//! Builds someone's source. Knows no problem.

mod attempts;
mod build;
mod compile;
mod complaints;
mod languages;
mod sanitizer;
mod source;

pub use build::{BuildError, Builder};
pub use sanitizer::first_diagnostic;
pub use source::Opened;

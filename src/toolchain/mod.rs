//! Builds someone's source. Knows no problem.

mod build;
mod compile;
mod failures;
mod languages;
mod output;
mod sanitizer;
mod source;

pub use build::{BuildError, Builder};
pub use sanitizer::first_diagnostic;
pub use source::Opened;

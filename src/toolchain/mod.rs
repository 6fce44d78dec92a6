//! Builds someone's source. Knows no problem.
//!
//! `compile` builds exactly the text that it is given, by a recipe. A [`Builder`] looks for the recipe: first
//! the plain one, then what the compiler's output calls for.

mod bare_function;
mod build;
mod compile;
mod error;
mod failures;
mod installation;
mod language;
mod languages;
mod output;
mod precompiled;
mod recipe;
mod sanitizer;
#[cfg(test)]
mod tests;

pub use build::Builder;
pub use compile::Built;
pub use error::BuildError;
pub use precompiled::Precompiling;
pub use recipe::{Addition, Profile, Workaround};
pub use sanitizer::first_diagnostic;

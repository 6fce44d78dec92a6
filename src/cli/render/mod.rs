//! A proof in each form that people or programs read.

mod blame;
pub mod json;
mod style;
pub mod text;
mod words;

pub use blame::Blame;
pub use json::Json;
pub use style::Style;
pub use text::Text;
pub use words::{count, grouped, wrap};

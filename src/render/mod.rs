//! A proof in each form that people or programs read.

mod blame;
mod figure;
pub mod json;
mod page;
mod style;
pub mod text;
mod verdict;
mod words;

pub use blame::Blame;
pub use figure::Figure;
pub use json::Json;
pub use page::{Page, page};
pub use style::Style;
pub use text::Text;
pub use words::{count, grouped, wrap};

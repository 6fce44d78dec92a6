//! A proof in each form that people or programs read.

mod figure;
pub mod json;
mod page;
mod style;
pub mod text;

pub use figure::Figure;
pub use json::Json;
pub use page::{Page, page};
pub use style::Style;
pub use text::Text;

//! An explanation in each form that people or programs read.

mod figure;
pub mod json;
pub mod method;
mod object;
mod page;
mod style;
pub mod text;

pub use figure::figure;
pub(crate) use object::object;
pub use page::{Host, Page, model};
pub use style::Style;

/// What a figure shows, and what a page opens on, in place of the proof.
#[derive(Clone, Copy)]
pub struct Showing {
    pub method: bool,
    pub hide_answer: bool,
}

//! The judge's findings as text and JSON, for the terminal and for feedback.

mod failure;
mod feedback;
mod fix;
mod layout;
mod pass;
mod review;
mod subject;
mod summary;
#[cfg(test)]
mod tests;
mod warnings;

pub use feedback::for_student;
pub use layout::{Part, lay_out, plain_text};
pub use subject::Report;

//! Puts inputs to a program: the search for a failure, and the shrinking of one.

mod pace;
pub mod search;
pub mod shrink;
pub mod trial;

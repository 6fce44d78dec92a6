//! What can go wrong, and the limits past which work is refused.

/// Why an engine could not take on a piece of work.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// There are no people, or the picture has no cells.
    #[error("a size is zero")]
    Empty,
    /// A documented limit was passed.
    #[error("the limit is {limit} {what}")]
    #[non_exhaustive]
    TooLarge {
        /// What there is too much of, in words for a message.
        what: &'static str,
        /// The most that is allowed.
        limit: usize,
    },
    /// An allocation failed.
    #[error("not enough memory")]
    OutOfMemory,
    /// The chance given for a duel is not a number from 0 to 1.
    #[error("the chance that {0} beats {1} is not between 0 and 1")]
    NotAChance(usize, usize),
    /// The picture shows a shape that is not among the windows, or one named `u32::MAX`.
    #[error("there is no shape {0}")]
    UnknownShape(u32),
    /// This window is empty or reaches outside the picture.
    #[error("window {0} is empty or reaches outside the picture")]
    MisplacedWindow(u32),
    /// The visible cells of this frame span less than 3×3.
    #[error("frame {0} is smaller than 3×3")]
    ThinFrame(u32),
}

/// Why a checker rejected a proof. Its `Display` says which part does not hold.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Flaw(pub(crate) String);

/// Rejects a proof, with a formatted reason, unless a condition holds.
macro_rules! require {
    ($holds:expr, $($reason:tt)+) => {
        if !$holds {
            return Err($crate::error::Flaw(format!($($reason)+)));
        }
    };
}
pub(crate) use require;

/// The most of something that is taken on.
#[derive(Clone, Copy)]
pub(crate) struct SizeLimit {
    pub most: usize,
    pub what: &'static str,
}

impl SizeLimit {
    pub const PEOPLE: Self = Self { most: 50_000, what: "people" };
    pub const ODDS: Self = Self { most: 4_000, what: "people for odds" };
    pub const CELLS: Self = Self { most: 100_000_000, what: "cells" };
    pub const SHAPES: Self = Self { most: 10_000_000, what: "windows or colours" };

    pub fn admit(self, count: usize) -> Result<(), Error> {
        if count > self.most { Err(Error::TooLarge { what: self.what, limit: self.most }) } else { Ok(()) }
    }

    pub fn admit_nonzero(self, count: usize) -> Result<(), Error> {
        if count == 0 { Err(Error::Empty) } else { self.admit(count) }
    }
}

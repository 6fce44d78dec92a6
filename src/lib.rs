//! Is there an order of events that gives this outcome? Two engines answer that, each with a proof.
//!
//! - [`duel`]: neighbours duel and the loser leaves. Who can be the last one standing, and how likely is it?
//! - [`stack`]: opaque shapes were laid one over another. Could some order give this picture?
//!
//! People, shapes, rows and columns count from 0. With `default-features = false` none of the
//! command-line tool is compiled.
//!
//! ```
//! use pecking::duel::{self, Seating, Tournament};
//!
//! // 0 beats 1, 1 beats 2, and 2 beats 0.
//! let tournament = Tournament::from_fn(3, |a, b| b == a + 1)?;
//! assert_eq!(duel::winners(&tournament, Seating::Circle)?, [0, 1, 2]);
//! assert_eq!(duel::winners(&tournament, Seating::Row)?, [0, 2]);
//! # Ok::<(), pecking::Error>(())
//! ```

// The engines have a few private functions that only the tool uses. A full build still finds dead code.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

mod bits;
pub mod duel;
mod error;
mod memory;
pub mod stack;
mod threads;

#[cfg(feature = "portable")]
mod driver;
#[cfg(feature = "portable")]
mod explain;
#[cfg(feature = "portable")]
mod generate;
#[cfg(feature = "portable")]
mod input;
#[cfg(feature = "portable")]
mod mistakes;
#[cfg(feature = "portable")]
#[doc(hidden)]
pub mod playground;
#[cfg(feature = "portable")]
mod problems;
#[cfg(feature = "portable")]
mod render;
#[cfg(feature = "portable")]
mod suite;
#[cfg(feature = "portable")]
mod terms;
#[cfg(feature = "portable")]
mod words;

#[cfg(feature = "cli")]
mod class;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
#[cfg(feature = "cli")]
mod excerpt;
#[cfg(feature = "cli")]
mod files;
#[cfg(feature = "cli")]
mod judge;
#[cfg(feature = "cli")]
mod process;
#[cfg(feature = "cli")]
mod repair;
#[cfg(feature = "cli")]
mod report;
#[cfg(feature = "cli")]
mod source;
#[cfg(feature = "cli")]
mod task;
#[cfg(feature = "cli")]
mod toolchain;

pub use error::{Error, Flaw};

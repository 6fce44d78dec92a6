//! Opaque shapes were laid one over another. Could some order give this picture, and which?
//!
//! A [`Picture`] says which shape shows in each cell, and a [`Scene`] adds where each shape lies.
//! [`Scene::prove`] answers the question with a [`Proof`], and [`check`] tests a proof.
//!
//! Shapes are named by any `u32` but the largest. An order runs from bottom to top.
//!
//! ```
//! use pecking::stack::{self, Picture, Proof, Scene};
//!
//! let rows = [[7, 7, 7], [7, 4, 7], [7, 4, 9]];
//! let picture = Picture::from_fn(3, 3, |cell| Some(rows[cell.row as usize][cell.column as usize]))?;
//! let scene = Scene::solids(picture)?;
//!
//! let proof = scene.prove()?;
//! assert_eq!(proof, Proof::Order(vec![7, 4, 9]));
//! assert!(stack::check(&scene, &proof).is_ok());
//! assert_eq!(scene.count_orders()?, 2);
//! # Ok::<(), pecking::Error>(())
//! ```

mod check;
mod first;
mod graph;
mod live;
mod picture;
mod scene;
mod search;
#[cfg(test)]
mod tests;
mod visible;

pub use check::check;
pub use graph::Orders;
#[cfg(feature = "cli")]
pub(crate) use picture::{BARE, Painter};
pub use picture::{Cell, Picture, Rect};
pub use scene::Scene;
pub use search::{Proof, Step};

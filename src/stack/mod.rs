//! Opaque shapes were laid one over another. Could some order give this picture, and which?
//!
//! A [`Picture`] says which shape shows in each cell, and a [`Scene`] adds where each shape lies.
//! [`Scene::prove`] answers the question with a [`Proof`], and [`check`] tests a proof.
//! [`Scene::demands`] lists which shape must be above which.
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

mod blocks;
mod check;
mod demands;
mod first;
mod graph;
mod live_cells;
mod nodes;
mod picture;
mod picture_builder;
mod proof;
mod scene;
mod search;
mod shape_index;
#[cfg(test)]
mod tests;
mod visible;
mod walk;

pub use check::check;
pub use graph::Orders;
pub(crate) use picture::NO_SHAPE;
pub use picture::{Cell, Picture, Rect};
pub(crate) use picture_builder::PictureBuilder;
pub use proof::{Proof, Step};
pub use scene::Scene;

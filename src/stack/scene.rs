//! A picture together with where each shape lies.

use super::picture::{BARE, Run};
use super::{Picture, Rect};
use crate::error::Limit;
use crate::{Error, memory};

/// A picture, and the cells that each of up to 10 million shapes covers.
///
/// Building one takes O(r log r) time and 4r bytes more, for a picture of r runs of equal cells.
#[derive(Clone, Debug)]
pub struct Scene {
    picture: Picture,
    /// The names of the shapes, ascending, or nothing if they are 0, 1, 2 and so on.
    /// Inside this module a shape goes by its index.
    names: Option<Vec<u32>>,
    extents: Vec<Rect>,
    hollow: bool,
    /// The picture's runs, shape by shape, without the background.
    runs: Vec<u32>,
    /// Where each shape's runs start in `runs`; then the length of `runs`.
    starts: Vec<u32>,
}

impl Scene {
    /// Solid rectangles at known places. Shape `k` is `windows[k]`, and it may be hidden altogether.
    ///
    /// # Errors
    ///
    /// [`Error::MisplacedWindow`], [`Error::UnknownShape`] if the picture shows a shape that has no
    /// window, [`Error::TooLarge`] for more than 10 million windows, [`Error::OutOfMemory`].
    ///
    /// # Example
    ///
    /// ```
    /// use pecking::stack::{Picture, Proof, Rect, Scene};
    ///
    /// let picture = Picture::from_fn(1, 3, |cell| Some([0, 0, 1][cell.column as usize]))?;
    /// let windows = [0, 1].map(|left| Rect { top: 0, left, height: 1, width: 2 });
    /// assert_eq!(Scene::windows(picture, windows.to_vec())?.prove()?, Proof::Order(vec![1, 0]));
    /// # Ok::<(), pecking::Error>(())
    /// ```
    pub fn windows(picture: Picture, windows: Vec<Rect>) -> Result<Self, Error> {
        Limit::SHAPES.admit(windows.len())?;
        let fits = |from: u32, size: u32, room: u32| size > 0 && from < room && size <= room - from;
        let fits =
            |w: &Rect| fits(w.top, w.height, picture.height()) && fits(w.left, w.width, picture.width());
        if let Some(window) = windows.iter().position(|window| !fits(window)) {
            return Err(Error::MisplacedWindow(window as u32));
        }
        let runs = runs_by_shape(&picture)?;
        let mut starts = memory::with_capacity(windows.len() + 1)?;
        for (index, key) in runs.iter().enumerate() {
            let shape = (key >> 32) as u32;
            if shape as usize >= windows.len() {
                return Err(Error::UnknownShape(shape));
            }
            starts.resize(shape as usize + 1, index as u32);
        }
        starts.resize(windows.len() + 1, runs.len() as u32);
        Ok(Self { picture, names: None, extents: windows, hollow: false, runs: run_numbers(&runs)?, starts })
    }

    /// Solid rectangles of unknown extent, one for each shape that shows.
    ///
    /// Each is taken to be the bounding box of its cells. If any extents allow an order, these do.
    ///
    /// # Errors
    ///
    /// [`Error::TooLarge`] for more than 10 million shapes, [`Error::OutOfMemory`].
    pub fn solids(picture: Picture) -> Result<Self, Error> {
        let runs = runs_by_shape(&picture)?;
        let groups = || runs.chunk_by(|a, b| a >> 32 == b >> 32);
        let shapes = groups().count();
        Limit::SHAPES.admit(shapes)?;
        let (mut names, mut extents) = (memory::with_capacity(shapes)?, memory::with_capacity(shapes)?);
        let mut starts = memory::with_capacity(shapes + 1)?;
        starts.push(0);
        for group in groups() {
            let (mut top, mut left, mut bottom, mut right) = (u32::MAX, u32::MAX, 0, 0);
            for Run { row, columns } in group.iter().map(|&key| picture.run(key as u32 as usize)) {
                (top, bottom) = (top.min(row), row + 1);
                (left, right) = (left.min(columns.start), right.max(columns.end));
            }
            starts.push(starts[names.len()] + group.len() as u32);
            names.push((group[0] >> 32) as u32);
            extents.push(Rect { top, left, height: bottom - top, width: right - left });
        }
        Ok(Self { picture, names: Some(names), extents, hollow: false, runs: run_numbers(&runs)?, starts })
    }

    /// Hollow frames one cell thick, one for each shape that shows.
    ///
    /// Part of each side must show, so that a frame is the outline of the bounding box of its cells.
    ///
    /// # Errors
    ///
    /// [`Error::ThinFrame`] if a box is smaller than 3×3, and those of [`Scene::solids`].
    pub fn frames(picture: Picture) -> Result<Self, Error> {
        let scene = Self { hollow: true, ..Self::solids(picture)? };
        let thin = scene.shapes().find(|(_, extent)| extent.height < 3 || extent.width < 3);
        thin.map_or(Ok(scene), |(name, _)| Err(Error::ThinFrame(name)))
    }

    /// The picture. O(1).
    pub fn picture(&self) -> &Picture {
        &self.picture
    }

    /// Each shape's name and extent, ascending by name. O(1) a shape.
    pub fn shapes(&self) -> impl ExactSizeIterator<Item = (u32, Rect)> + '_ {
        self.extents.iter().enumerate().map(|(shape, &extent)| (self.name(shape), extent))
    }

    /// Whether the shapes are frames, which cover only the outline of their extent. O(1).
    pub fn is_hollow(&self) -> bool {
        self.hollow
    }

    /// The names of the shapes that cover a cell, ascending.
    #[cfg(feature = "cli")]
    pub(crate) fn covering(&self, cell: super::Cell) -> impl Iterator<Item = u32> {
        let covers = move |&shape: &usize| self.parts(shape).any(|part| part.holds(cell));
        (0..self.count()).filter(covers).map(|shape| self.name(shape))
    }

    pub(super) fn count(&self) -> usize {
        self.extents.len()
    }

    pub(super) fn name(&self, shape: usize) -> u32 {
        self.names.as_ref().map_or(shape as u32, |names| names[shape])
    }

    pub(super) fn index(&self, name: u32) -> usize {
        self.names.as_ref().map_or(name as usize, |names| names.partition_point(|&other| other < name))
    }

    pub(super) fn has_background(&self) -> bool {
        self.runs.len() < self.picture.run_count()
    }

    /// The picture's numbers for the runs that show a shape.
    pub(super) fn run_numbers(&self, shape: usize) -> &[u32] {
        &self.runs[self.starts[shape] as usize..self.starts[shape + 1] as usize]
    }

    pub(super) fn runs(&self, shape: usize) -> impl Iterator<Item = Run> {
        self.run_numbers(shape).iter().map(|&run| self.picture.run(run as usize))
    }

    /// Disjoint rectangles that make up a shape.
    #[inline]
    pub(super) fn parts(&self, shape: usize) -> impl Iterator<Item = Rect> + use<> {
        let extent @ Rect { top, left, height, width } = self.extents[shape];
        let (parts, count) = if self.hollow {
            let across = |top| Rect { top, height: 1, ..extent };
            let down = |left| Rect { top: top + 1, left, height: height - 2, width: 1 };
            ([across(top), down(left), down(left + width - 1), across(top + height - 1)], 4)
        } else {
            ([extent; 4], 1)
        };
        parts.into_iter().take(count)
    }
}

/// `shape << 32 | run` for each run that is not background, ascending.
fn runs_by_shape(picture: &Picture) -> Result<Vec<u64>, Error> {
    let mut keys = memory::with_capacity(picture.run_count())?;
    let runs = (0..picture.run_count()).filter(|&run| picture.run_shows(run) != BARE);
    keys.extend(runs.map(|run| u64::from(picture.run_shows(run)) << 32 | run as u64));
    keys.sort_unstable();
    Ok(keys)
}

fn run_numbers(keys: &[u64]) -> Result<Vec<u32>, Error> {
    let mut runs = memory::with_capacity(keys.len())?;
    runs.extend(keys.iter().map(|&key| key as u32));
    Ok(runs)
}

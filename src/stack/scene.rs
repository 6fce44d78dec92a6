//! A picture together with where each shape lies.

use super::visible::Visible;
use super::{Picture, Rect};
use crate::error::Limit;
use crate::{Error, memory};

/// A picture, and the cells that each of up to 10 million shapes covers.
///
/// For a picture of r runs of equal cells and k shapes, building one takes O(r + k + cells/64) time, or
/// O(r log r) more if names exceed 4r. It needs two bits a cell, and up to 28 bytes a run and 72 a shape.
#[derive(Clone, Debug)]
pub struct Scene {
    picture: Picture,
    pub(super) visible: Visible,
    /// The names of all shapes, ascending, or nothing if they are 0, 1, 2 and so on.
    names: Option<Vec<u32>>,
    /// Their extents, in the same order.
    extents: Vec<Rect>,
    hollow: bool,
    /// Whether a shape may show where it does not reach.
    pub(super) may_stray: bool,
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
        let mut visible = Visible::new(&picture)?;
        let mut may_stray = false;
        for shape in &mut visible.shapes {
            let window = *windows.get(shape.name as usize).ok_or(Error::UnknownShape(shape.name))?;
            may_stray |= !window.encloses(std::mem::replace(&mut shape.extent, window));
        }
        Ok(Self { picture, visible, names: None, extents: windows, hollow: false, may_stray })
    }

    /// Solid rectangles of unknown extent, one for each shape that shows.
    ///
    /// Each is taken to be the bounding box of its cells. If any extents allow an order, these do.
    ///
    /// # Errors
    ///
    /// [`Error::TooLarge`] for more than 10 million shapes, [`Error::OutOfMemory`].
    pub fn solids(picture: Picture) -> Result<Self, Error> {
        let visible = Visible::new(&picture)?;
        let by_name = visible.by_name.iter().map(|&shape| &visible.shapes[shape as usize]);
        let names = Some(memory::collect(by_name.clone().map(|shape| shape.name))?);
        let extents = memory::collect(by_name.map(|shape| shape.extent))?;
        Ok(Self { picture, visible, names, extents, hollow: false, may_stray: false })
    }

    /// Hollow frames one cell thick, one for each shape that shows.
    ///
    /// Part of each side must show, so that a frame is the outline of the bounding box of its cells.
    ///
    /// # Errors
    ///
    /// [`Error::ThinFrame`] if a box is smaller than 3×3, and those of [`Scene::solids`].
    pub fn frames(picture: Picture) -> Result<Self, Error> {
        let scene = Self { hollow: true, may_stray: true, ..Self::solids(picture)? };
        let thin = scene.shapes().find(|(_, extent)| extent.height < 3 || extent.width < 3);
        thin.map_or(Ok(scene), |(name, _)| Err(Error::ThinFrame(name)))
    }

    /// The picture. O(1).
    pub fn picture(&self) -> &Picture {
        &self.picture
    }

    /// Each shape's name and extent, ascending by name. O(1) a shape.
    pub fn shapes(&self) -> impl ExactSizeIterator<Item = (u32, Rect)> + '_ {
        let name = |rank: usize| self.names.as_ref().map_or(rank as u32, |names| names[rank]);
        self.extents.iter().enumerate().map(move |(rank, &extent)| (name(rank), extent))
    }

    /// Whether the shapes are frames, which cover only the outline of their extent. O(1).
    pub fn is_hollow(&self) -> bool {
        self.hollow
    }

    /// Whether the extents were given, and not worked out from the picture.
    pub(crate) fn has_windows(&self) -> bool {
        self.names.is_none()
    }

    /// The names of the shapes that cover a cell, ascending.
    pub(crate) fn covering(&self, cell: super::Cell) -> impl Iterator<Item = u32> {
        self.shapes()
            .filter(move |&(_, extent)| self.parts(extent).any(|part| part.contains(cell)))
            .map(|(name, _)| name)
    }

    /// The windows that do not show, ascending.
    pub(super) fn hidden(&self) -> Result<impl DoubleEndedIterator<Item = (u32, Rect)>, Error> {
        let windows = if self.has_windows() { &self.extents[..] } else { &[] };
        let mut shows = memory::collect(windows.iter().map(|_| false))?;
        if !windows.is_empty() {
            self.visible.shapes.iter().for_each(|shape| shows[shape.name as usize] = true);
        }
        Ok((0..windows.len())
            .filter(move |&window| !shows[window])
            .map(|window| (window as u32, windows[window])))
    }

    /// Disjoint rectangles that make up a shape of this extent.
    #[inline]
    pub(super) fn parts(&self, extent: Rect) -> impl Iterator<Item = Rect> + use<> {
        let (Rect { top, left, height, width }, hollow) = (extent, self.hollow);
        (0..if hollow { 4 } else { 1 }).map(move |side| match side {
            _ if !hollow => extent,
            0 => Rect { height: 1, ..extent },
            1 => Rect { top: top + 1, left, height: height - 2, width: 1 },
            2 => Rect { top: top + 1, left: left + width - 1, height: height - 2, width: 1 },
            _ => Rect { top: top + height - 1, height: 1, ..extent },
        })
    }
}

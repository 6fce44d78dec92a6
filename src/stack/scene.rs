//! A picture together with where each shape lies.

use super::live_cells::LiveCells;
use super::visible::{ShapeRecord, Visible};
use super::{Cell, NO_SHAPE, Picture, Rect};
use crate::bits::{low, ones_in, vectorized};
use crate::error::SizeLimit;
use crate::memory::{self, Zeroed};
use crate::{Error, threads};

/// The fewest shapes for which a second thread saves more time than it takes to start.
pub(super) const SHAPES_FOR_TWO_THREADS: usize = 10_000;

/// A picture, and the cells that each of up to 10 million shapes covers.
///
/// For a picture of r runs of equal cells and k shapes, building one takes O(r + k + cells/64) time, and
/// O(log cells) more a window. If a name exceeds both 4r and the number of cells, this and every method take
/// a factor of log r longer. It needs up to a byte a cell, 22 a run and 56 a shape. Many windows take a
/// second thread.
#[derive(Clone, Debug)]
pub struct Scene {
    picture: Picture,
    pub(super) visible: Visible,
    /// The extents that were given, if any were.
    windows: Zeroed<[u32; 4]>,
    hollow: bool,
    /// The places of the visible shapes that something hides in part, from the top of the picture down.
    pub(super) covered: Vec<u32>,
    /// Whether a shape may show where it does not reach.
    pub(super) may_stray: bool,
    /// Background within a window. The search would miss it if the window is hidden.
    pub(super) bare_in_window: Option<Cell>,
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
        let packed = windows.into_iter().map(|Rect { top, left, height, width }| [top, left, height, width]);
        Self::packed_windows(picture, Zeroed::Heap(packed.collect()))
    }

    /// As [`Scene::windows`], where each is its top, left, height and width. Many are best in huge pages.
    pub(crate) fn packed_windows(picture: Picture, windows: Zeroed<[u32; 4]>) -> Result<Self, Error> {
        SizeLimit::SHAPES.admit(windows.len())?;
        let fits = |from: u32, size: u32, room: u32| size > 0 && from < room && size <= room - from;
        let fits =
            |w: Rect| fits(w.top, w.height, picture.height()) && fits(w.left, w.width, picture.width());
        if let Some(window) = windows.iter().position(|&window| !fits(unpack(window))) {
            return Err(Error::MisplacedWindow(window as u32));
        }
        let (visible, bare_in_window) = threads::both(
            windows.len() >= SHAPES_FOR_TWO_THREADS,
            || Visible::new(&picture, true),
            || background_within(&picture, windows.iter().copied().map(unpack)),
        );
        let (mut visible, bare_in_window) = (visible?, bare_in_window?);
        if let Some((name, _)) =
            visible.shape_index.by_name().find(|&(name, _)| name as usize >= windows.len())
        {
            return Err(Error::UnknownShape(name));
        }
        // Whether any of these shapes shows outside its window, which is when the box around both is larger.
        let fit = |shapes: &mut [ShapeRecord]| {
            let windows = &*windows;
            shapes.iter_mut().fold(false, |strays, shape| {
                let window = unpack(windows[shape.name as usize]);
                shape.stretch(window);
                let strays = strays | (shape.extent() != window);
                shape.set_extent(window);
                strays
            })
        };
        let (early, late) = visible.shapes[1..].split_at_mut(visible.shape_index.count() / 2);
        let may_stray =
            threads::both(visible.shape_index.count() >= SHAPES_FOR_TWO_THREADS, || fit(early), || fit(late))
                != (false, false);
        Ok(Self { bare_in_window, ..Self::new(picture, visible, windows, false, may_stray)? })
    }

    /// Solid rectangles of unknown extent, one for each shape that shows.
    ///
    /// Each is taken to be the bounding box of its cells. If any extents allow an order, these do.
    ///
    /// # Errors
    ///
    /// [`Error::TooLarge`] for more than 10 million shapes, [`Error::OutOfMemory`].
    pub fn solids(picture: Picture) -> Result<Self, Error> {
        let visible = Visible::new(&picture, false)?;
        Self::new(picture, visible, Zeroed::new(0)?, false, false)
    }

    /// Hollow frames one cell thick, one for each shape that shows.
    ///
    /// Part of each side must show, so that a frame is the outline of the bounding box of its cells.
    ///
    /// # Errors
    ///
    /// [`Error::ThinFrame`] if a box is smaller than 3×3, and those of [`Scene::solids`].
    pub fn frames(picture: Picture) -> Result<Self, Error> {
        let visible = Visible::new(&picture, true)?;
        let scene = Self::new(picture, visible, Zeroed::new(0)?, true, true)?;
        let thin = scene.shapes().find(|(_, extent)| extent.height < 3 || extent.width < 3);
        thin.map_or(Ok(scene), |(name, _)| Err(Error::ThinFrame(name)))
    }

    fn new(
        picture: Picture,
        visible: Visible,
        windows: Zeroed<[u32; 4]>,
        hollow: bool,
        may_stray: bool,
    ) -> Result<Self, Error> {
        let mut scene =
            Self { picture, visible, windows, hollow, covered: Vec::new(), may_stray, bare_in_window: None };
        let (shapes, mut covered) =
            (&*scene.visible.shapes, memory::with_capacity(scene.visible.shapes.len())?);
        covered.extend((1..shapes.len() as u32).filter(|&shape| !scene.shows_whole(&shapes[shape as usize])));
        scene.covered = covered;
        Ok(scene)
    }

    /// The picture. O(1).
    pub fn picture(&self) -> &Picture {
        &self.picture
    }

    /// Each shape's name and extent, ascending by name. O(runs + cells/64) for all of them.
    pub fn shapes(&self) -> impl ExactSizeIterator<Item = (u32, Rect)> + '_ {
        let (windows, mut next_shown) = (&*self.windows, self.visible.next_by_name(&self.picture));
        (0..windows.len().max(self.visible.shape_index.count())).map(move |rank| {
            windows.get(rank).map_or_else(&mut next_shown, |&window| (rank as u32, unpack(window)))
        })
    }

    /// Whether the shapes are frames, which cover only the outline of their extent. O(1).
    pub fn is_hollow(&self) -> bool {
        self.hollow
    }

    /// Whether the extents were given, and not worked out from the picture.
    pub(crate) fn has_windows(&self) -> bool {
        !self.windows.is_empty()
    }

    /// The names of the shapes that cover a cell, ascending.
    pub(crate) fn covering(&self, cell: Cell) -> impl Iterator<Item = u32> {
        self.shapes()
            .filter(move |&(_, extent)| self.parts(extent).any(|part| part.contains(cell)))
            .map(|(name, _)| name)
    }

    /// The windows that do not show, ascending.
    pub(super) fn hidden(&self) -> Result<Vec<u32>, Error> {
        if !self.has_windows() {
            return Ok(Vec::new());
        }
        // By way of bits, since a branch on whether the next one shows could not be predicted.
        let (count, shape_index) = (self.windows.len(), &self.visible.shape_index);
        let mut unseen = memory::collect((0..count).step_by(64).map(|first| low(count - first)))?;
        shape_index.by_name().for_each(|(name, _)| unseen[name as usize / 64] ^= 1 << (name % 64));
        let mut hidden = memory::with_capacity(count - shape_index.count())?;
        ones_in(&unseen).for_each(|window| hidden.push(window as u32));
        Ok(hidden)
    }

    pub(super) fn window(&self, name: u32) -> Rect {
        unpack(self.windows[name as usize])
    }

    /// Whether nothing hides any of a shape, given that it shows only where it reaches.
    #[inline(always)]
    pub(super) fn shows_whole(&self, shape: &ShapeRecord) -> bool {
        let Rect { height, width, .. } = shape.extent();
        shape.cells == if self.hollow { 2 * (height + width) - 4 } else { height * width }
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

#[inline(always)]
fn unpack([top, left, height, width]: [u32; 4]) -> Rect {
    Rect { top, left, height, width }
}

/// A cell of background within a window, from the first window that has one.
fn background_within(picture: &Picture, windows: impl Iterator<Item = Rect>) -> Result<Option<Cell>, Error> {
    let mut rows =
        (0..picture.height()).filter(|&row| picture.names_of_row(row).contains(&NO_SHAPE)).peekable();
    if rows.peek().is_none() {
        return Ok(None);
    }
    let runs = rows.flat_map(|row| picture.runs_of_row(row)).filter(|run| run.shows == NO_SHAPE);
    let areas = runs.map(|run| Rect {
        top: run.row,
        left: run.columns.start,
        height: 1,
        width: run.columns.len() as u32,
    });
    let mut background = LiveCells::new(picture, false, areas)?;
    Ok(vectorized!(simd => background.find_in_any(simd, windows)))
}

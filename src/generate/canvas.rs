//! What a judge's pictures are like, and a picture that can be painted on and cut up.

use std::ops::Range;

use anyhow::Result;

use crate::memory;
use crate::stack::{Cell, NO_SHAPE, Picture, Rect, Scene};

/// Which of the engine's three kinds of scene a picture is.
#[derive(Clone, Copy, PartialEq)]
pub enum ShapeKind {
    Windows,
    Frames,
    Solids,
}

/// What a judge's pictures are like.
pub struct Pictures {
    pub kind: ShapeKind,
    /// How many shapes a picture with this longer side may have.
    pub most_shapes: fn(side: usize) -> usize,
    pub is_square: bool,
    /// Whether there is no background.
    pub is_covered: bool,
    /// Whether the judge promises that an order exists.
    pub is_possible: bool,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Canvas {
    pub height: u32,
    pub width: u32,
    /// What each cell shows, in reading order.
    pub cells: Vec<u32>,
}

impl Canvas {
    pub fn blank(height: u32, width: u32) -> Result<Self> {
        let mut cells = memory::with_capacity((height * width) as usize)?;
        cells.resize((height * width) as usize, NO_SHAPE);
        Ok(Self { height, width, cells })
    }

    pub fn of(picture: &Picture) -> Self {
        Self {
            height: picture.height(),
            width: picture.width(),
            cells: picture.runs().flat_map(|run| run.columns.map(move |_| run.shows)).collect(),
        }
    }

    pub fn at(&mut self, cell: Cell) -> &mut u32 {
        &mut self.cells[(cell.row * self.width + cell.column) as usize]
    }

    pub fn paint(&mut self, shape: u32, extent: Rect, hollow: bool) {
        for row in extent.rows() {
            let cells = &mut self.cells[(row * self.width + extent.left) as usize..][..extent.width as usize];
            if hollow && row != extent.top && row + 1 != extent.rows().end {
                (cells[0], cells[extent.width as usize - 1]) = (shape, shape);
            } else {
                cells.fill(shape);
            }
        }
    }

    /// Paints solid shapes, listed bottom first, on a blank canvas. It goes from the top down and skips
    /// what is covered, so the cost is their heights and not their areas.
    pub fn paint_all(&mut self, shapes: &[(u32, Rect)]) -> Result<()> {
        let width = self.width as usize;
        // For each cell, one at or after it in its row, with nothing blank in between.
        let mut skips = memory::with_capacity(self.height as usize * (width + 1))?;
        (0..self.height).for_each(|_| skips.extend(0..=self.width));
        for &(shape, extent) in shapes.iter().rev() {
            for row in extent.rows().map(|row| row as usize) {
                let (skips, mut column) = (&mut skips[row * (width + 1)..], extent.left as usize);
                while column < extent.columns().end as usize {
                    if skips[column] as usize == column {
                        self.cells[row * width + column] = shape;
                        skips[column] += 1;
                    }
                    skips[column] = skips[skips[column] as usize];
                    column = skips[column] as usize;
                }
            }
        }
        Ok(())
    }

    pub fn without(&self, rows: &Range<u32>, columns: &Range<u32>) -> Self {
        let kept = (0..)
            .zip(&self.cells)
            .filter(|(at, _)| !rows.contains(&(at / self.width)) && !columns.contains(&(at % self.width)));
        let (height, width) = (self.height - rows.len() as u32, self.width - columns.len() as u32);
        Self { height, width, cells: kept.map(|(_, &shape)| shape).collect() }
    }

    /// `windows` counts only where the shapes' places are given.
    pub fn scene(&self, kind: ShapeKind, windows: &[Rect]) -> Result<Scene> {
        let shows = |cell: Cell| {
            Some(self.cells[(cell.row * self.width + cell.column) as usize])
                .filter(|&shape| shape != NO_SHAPE)
        };
        let picture = Picture::from_fn(self.height, self.width, shows)?;
        Ok(match kind {
            ShapeKind::Windows => Scene::windows(picture, windows.to_vec()),
            ShapeKind::Frames => Scene::frames(picture),
            ShapeKind::Solids => Scene::solids(picture),
        }?)
    }
}

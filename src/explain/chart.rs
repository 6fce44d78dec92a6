//! How a picture is drawn, in cells: the fills, the borders, the places of labels and the ticks.
//! A figure and a page choose how large a cell is, and which labels then have room.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::ops::Range;

use crate::stack::{Cell, Rect, Scene};

/// How many fills a renderer has.
pub const FILLS: usize = 20;
/// The most ticks on an axis.
const MOST_TICKS: u32 = 12;

/// Here a shape goes by its place in `Scene::shapes`.
pub struct Chart {
    /// What each cell shows, in reading order.
    pub cells: Vec<Option<usize>>,
    /// For each shape, one of the `FILLS`. Shapes that touch differ, unless one touches every fill.
    pub fills: Vec<usize>,
    pub pieces: Vec<Piece>,
    /// Where two sides show different things: from one corner of a cell down or across to another.
    pub borders: Vec<[Cell; 2]>,
    /// The rows and the columns that get their number, from 1.
    pub ticks: [Vec<u32>; 2],
}

/// Cells that hang together and show one shape.
pub struct Piece {
    pub shape: usize,
    /// Where its label goes: its largest square that is nearest its middle, widened as far as it fits.
    pub label: Rect,
}

impl Chart {
    /// The chart of a part of the picture, or all of it. O(cells + shapes²).
    pub fn new(scene: &Scene, area: Rect) -> Self {
        let (picture, names) = (scene.picture(), Vec::from_iter(scene.shapes().map(|(name, _)| name)));
        let cells = area.cells().map(|cell| names.binary_search(&picture.shows(cell)?).ok()).collect();
        let grid = Grid { area, cells };
        Self {
            fills: fills(scene, &grid),
            pieces: grid.pieces(),
            borders: grid.borders(),
            ticks: [area.rows(), area.columns()].map(ticks),
            cells: grid.cells,
        }
    }
}

struct Grid {
    area: Rect,
    cells: Vec<Option<usize>>,
}

impl Grid {
    fn index(&self, Cell { row, column }: Cell) -> Option<usize> {
        let Rect { top, left, height, width } = self.area;
        let (row, column) = (row.wrapping_sub(top), column.wrapping_sub(left));
        (row < height && column < width).then(|| (row * width + column) as usize)
    }

    /// Outside the area is background.
    fn shows(&self, cell: Cell) -> Option<usize> {
        self.cells[self.index(cell)?]
    }

    fn pieces(&self) -> Vec<Piece> {
        // The side of the largest square of one shape that ends at each cell.
        let mut sides = vec![0; self.cells.len()];
        for (at, cell) in self.area.cells().enumerate() {
            let before = [(-1, 0), (0, -1), (-1, -1)].map(|step| beside(cell, step));
            let side = |other: Cell| {
                self.index(other)
                    .filter(|&other| self.cells[other] == self.cells[at])
                    .map_or(0, |other| sides[other])
            };
            sides[at] = 1 + before.map(side).into_iter().fold(u32::MAX, u32::min);
        }
        let (mut pieces, mut taken) = (Vec::new(), vec![false; self.cells.len()]);
        for start in self.area.cells() {
            let Some(shape) = self.shows(start) else { continue };
            let (mut members, mut waiting) = (Vec::new(), vec![start]);
            while let Some(cell) = waiting.pop() {
                if let Some(at) = self.index(cell).filter(|&at| self.cells[at] == Some(shape) && !taken[at]) {
                    taken[at] = true;
                    members.push((cell, sides[at]));
                    waiting.extend([(-1, 0), (0, -1), (0, 1), (1, 0)].map(|step| beside(cell, step)));
                }
            }
            pieces.extend(self.label(shape, &members).map(|label| Piece { shape, label }));
        }
        pieces
    }

    /// `members` are a piece's cells, each with the side of the square that ends there.
    fn label(&self, shape: usize, members: &[(Cell, u32)]) -> Option<Rect> {
        let mean = |along: fn(&Cell) -> u32| {
            members.iter().map(|(cell, _)| f64::from(along(cell))).sum::<f64>() / members.len() as f64
        };
        let middle = (mean(|cell| cell.row), mean(|cell| cell.column));
        let distance = |cell: Cell, side: u32| {
            let half = f64::from(side - 1) / 2.0;
            (f64::from(cell.row) - half - middle.0).hypot(f64::from(cell.column) - half - middle.1)
        };
        let &(last, side) = members
            .iter()
            .min_by(|a, b| b.1.cmp(&a.1).then(distance(a.0, a.1).total_cmp(&distance(b.0, b.1))))?;
        let top = last.row + 1 - side;
        let fits =
            |&column: &u32| (top..=last.row).all(|row| self.shows(Cell { row, column }) == Some(shape));
        let left = (0..=last.column).rev().take_while(fits).last()?;
        Some(Rect { top, left, height: side, width: (left..).take_while(fits).count() as u32 })
    }

    fn borders(&self) -> Vec<[Cell; 2]> {
        let Rect { top, left, height, width } = self.area;
        let across = Rect { height: height + 1, ..self.area }.cells().map(|cell| (cell, (0, 1)));
        let down = (left..=left + width)
            .flat_map(|column| (top..top + height).map(move |row| (Cell { row, column }, (1, 0))));
        let mut borders: Vec<[Cell; 2]> = Vec::new();
        for (cell, (rows, columns)) in across.chain(down) {
            if self.shows(cell) != self.shows(beside(cell, (-columns, -rows))) {
                let end = beside(cell, (rows, columns));
                match borders.last_mut() {
                    Some([from, to]) if *to == cell && (from.row == end.row || from.column == end.column) => {
                        *to = end
                    }
                    _ => borders.push([cell, end]),
                }
            }
        }
        borders
    }
}

/// A step back from row or column 0 leads far outside.
fn beside(cell: Cell, (rows, columns): (i32, i32)) -> Cell {
    Cell { row: cell.row.wrapping_add_signed(rows), column: cell.column.wrapping_add_signed(columns) }
}

/// Greedy, those with most neighbours first. Overlapping extents count for less than touching: they
/// touch only while the picture is being built.
fn fills(scene: &Scene, grid: &Grid) -> Vec<usize> {
    let extents: Vec<Rect> = scene.shapes().map(|(_, extent)| extent).collect();
    if extents.len() <= FILLS {
        return (0..extents.len()).collect();
    }
    let mut touching = vec![BTreeSet::new(); extents.len()];
    for (cell, step) in grid.area.cells().flat_map(|cell| [(cell, (0, 1)), (cell, (1, 0))]) {
        if let (Some(a), Some(b)) = (grid.shows(cell), grid.shows(beside(cell, step)))
            && a != b
        {
            touching[a].insert(b);
            touching[b].insert(a);
        }
    }
    let overlap = |a: Rect, b: Rect| {
        [Rect::rows, Rect::columns]
            .iter()
            .all(|span| span(a).start <= span(b).end && span(b).start <= span(a).end)
    };
    let mut turns: Vec<usize> = (0..extents.len()).collect();
    turns.sort_by_key(|&shape| Reverse(touching[shape].len()));
    let mut fills = vec![0; extents.len()];
    for (turn, &shape) in turns.iter().enumerate() {
        let mut clashes = [(0, 0, 0); FILLS];
        for &other in &turns[..turn] {
            let (touches, overlaps, uses) = &mut clashes[fills[other]];
            *touches += usize::from(touching[shape].contains(&other));
            *overlaps += usize::from(overlap(extents[shape], extents[other]));
            *uses += 1;
        }
        fills[shape] = (0..FILLS).min_by_key(|&fill| clashes[fill]).unwrap_or(0);
    }
    fills
}

fn ticks(span: Range<u32>) -> Vec<u32> {
    let count = span.len() as u32;
    let mut steps = (0..).flat_map(|power| [1, 2, 5].map(|step| step * 10_u32.pow(power)));
    let step = steps.find(|step| count / step <= MOST_TICKS).unwrap_or(count);
    ((span.start + 1).next_multiple_of(step)..=span.end).step_by(step as usize).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::generate::{Rng, Size};
    use crate::problems::{ALL, AnyProblem};
    use crate::stack::Picture;

    #[test]
    fn every_piece_has_a_label_within_it() {
        let shows = |cell: Cell| {
            ["11.1", "1122", "..22"][cell.row as usize].chars().nth(cell.column as usize)?.to_digit(10)
        };
        let scene = Scene::solids(Picture::from_fn(3, 4, shows).unwrap()).unwrap();
        let chart = Chart::new(&scene, scene.picture().area());
        let rect = |top, left, side| Rect { top, left, height: side, width: side };
        let labels = Vec::from_iter(chart.pieces.iter().map(|piece| (piece.shape, piece.label)));
        assert_eq!(labels, [(0, rect(0, 0, 2)), (0, rect(0, 3, 1)), (1, rect(1, 2, 2))]);
        let length = |[from, to]: &[Cell; 2]| to.row - from.row + to.column - from.column;
        assert_eq!((chart.borders.len(), chart.borders.iter().map(length).sum()), (9, 18));
        assert_eq!(
            [0..4, 0..30, 40..55].map(ticks),
            [vec![1, 2, 3, 4], vec![5, 10, 15, 20, 25, 30], vec![42, 44, 46, 48, 50, 52, 54]]
        );
    }

    #[test]
    fn shapes_that_touch_differ_in_every_pattern() {
        let mut pairs = 0;
        for problem in ALL
            .iter()
            .filter_map(|any| if let AnyProblem::Stacks(problem) = any { Some(problem) } else { None })
        {
            for (seed, pattern) in (1..).zip(problem.generator.patterns()) {
                let side =
                    *problem.about.sizes.end().min(&if problem.generator.is_oblong() { 60 } else { 30 });
                let scene = pattern.make(Size::square(side), &mut Rng::new(seed, 0)).unwrap();
                let Chart { cells, fills, .. } = Chart::new(&scene, scene.picture().area());
                let across = cells.chunks(side).flat_map(|row| row.iter().zip(&row[1..]));
                for (&a, &b) in across.chain(cells.iter().zip(&cells[side..])) {
                    if let (Some(a), Some(b)) = (a, b)
                        && a != b
                    {
                        assert_ne!(fills[a], fills[b], "{} {}", problem.about.name, pattern.name);
                        pairs += 1;
                    }
                }
            }
        }
        assert!(pairs > 10_000);
    }
}

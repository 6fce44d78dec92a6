//! A picture as a grid of coloured, labelled cells.

use super::{EM, Font, INK, LABEL, NO_PEN, PAPER, Pen, Point, RULE, SMALL, Svg, corners};
use crate::stack::{Cell, Picture};

/// A shape's label and colour.
pub type Look<'a> = &'a dyn Fn(u32) -> (String, &'static str);

/// Where a picture lies in a figure.
pub struct Grid {
    origin: Point,
    /// The width and the height of a cell.
    pub cell: Point,
}

impl Grid {
    pub fn new(picture: &Picture, origin: Point) -> Self {
        let (height, width) = (f64::from(picture.height()), f64::from(picture.width()));
        let side = height.max(width);
        let cell = (440.0 / side).clamp(20.0, 96.0).floor().min(1200.0 / side);
        // A very thin picture is stretched, or it would vanish.
        Self { origin, cell: (cell.max(20.0 / width), cell.max(20.0 / height)) }
    }

    /// The top left corner of a cell.
    pub fn corner(&self, row: u32, column: u32) -> Point {
        (self.origin.0 + self.cell.0 * f64::from(column), self.origin.1 + self.cell.1 * f64::from(row))
    }
}

impl Svg {
    pub(super) fn picture(&mut self, picture: &Picture, grid: &Grid, look: Look) {
        let (height, width) = (picture.height(), picture.width());
        let cells = || (0..height).flat_map(|row| (0..width).map(move |column| Cell { row, column }));
        let mut areas = std::collections::BTreeMap::<u32, Vec<_>>::new();
        for run in (0..picture.run_count()).map(|run| picture.run(run)) {
            if let Some(shape) = picture.shows(Cell { row: run.row, column: run.columns.start }) {
                let area = corners(
                    grid.corner(run.row, run.columns.start),
                    grid.corner(run.row + 1, run.columns.end),
                );
                areas.entry(shape).or_default().push(area);
            }
        }
        self.lines([corners(grid.corner(0, 0), grid.corner(height, width))], PAPER, Pen(RULE, 1.0));
        areas.into_iter().for_each(|(shape, area)| self.lines(area, look(shape).1, NO_PEN));

        // A border runs wherever two sides show different things.
        let shows = |row, column| {
            (row < height && column < width).then(|| picture.shows(Cell { row, column })).flatten()
        };
        let points = (0..=height).flat_map(|row| (0..=width).map(move |column| (row, column)));
        let borders = points.flat_map(|(row, column): (u32, u32)| {
            let ends = [
                ((row.wrapping_sub(1), column), (row, column + 1)),
                ((row, column.wrapping_sub(1)), (row + 1, column)),
            ];
            let ends =
                ends.into_iter().filter(move |(other, _)| shows(other.0, other.1) != shows(row, column));
            ends.map(move |(_, end)| [grid.corner(row, column), grid.corner(end.0, end.1)])
        });
        self.lines(borders, "none", Pen(INK, if grid.cell.0 < 8.0 { 0.5 } else { 1.25 }));

        let cell = grid.cell.0.min(grid.cell.1);
        let squares =
            if cell >= 20.0 { cells().map(|cell| (cell, 1)).collect() } else { largest_squares(picture) };
        for (last, side) in squares {
            let Some((label, _)) = picture.shows(last).map(look) else { continue };
            let (room, (right, bottom)) =
                (cell * f64::from(side), grid.corner(last.row + 1, last.column + 1));
            let size = (0.55 * room).min(0.85 * room / EM / label.len() as f64).min(20.0);
            if size >= 6.0 {
                let half = f64::from(side) / 2.0;
                self.text(
                    (right - half * grid.cell.0, bottom - half * grid.cell.1),
                    label,
                    Font { size, ..LABEL },
                );
            }
        }
        self.axes(picture, grid);
    }

    fn axes(&mut self, picture: &Picture, grid: &Grid) {
        let ticks = |count: u32, cell: f64| {
            let room = 8.0 * f64::from(count.ilog10() + 1) + 4.0;
            let every = (0..6)
                .flat_map(|power| [1, 5].map(|step| step * 10_u32.pow(power)))
                .find(|&every| f64::from(every) * cell >= room);
            (0..count).filter(move |at| every.is_some_and(|every| (at + 1) % every == 0))
        };
        for column in ticks(picture.width(), grid.cell.0) {
            let (x, y) = grid.corner(0, column);
            self.text((x + grid.cell.0 / 2.0, y - 12.0), column + 1, SMALL);
        }
        for row in ticks(picture.height(), grid.cell.1) {
            let (x, y) = grid.corner(row, 0);
            self.text((x - 8.0, y + grid.cell.1 / 2.0), row + 1, Font { anchor: "end", ..SMALL });
        }
    }
}

/// For each shape, the last cell and the side of the largest square that shows only it.
fn largest_squares(picture: &Picture) -> Vec<(Cell, u32)> {
    let mut best = std::collections::BTreeMap::new();
    let mut above = vec![(None, 0); picture.width() as usize + 1];
    for row in 0..picture.height() {
        let mut here = vec![(None, 0)];
        for column in 0..picture.width() {
            let (cell, at) = (Cell { row, column }, column as usize);
            let shape = picture.shows(cell);
            let sides = [here[at], above[at], above[at + 1]]
                .map(|(other, side)| if other == shape { side } else { 0 });
            let side = 1 + sides[0].min(sides[1]).min(sides[2]);
            here.push((shape, side));
            let best = best.entry(shape).or_insert((cell, side));
            *best = if side > best.1 { (cell, side) } else { *best };
        }
        above = here;
    }
    best.into_values().collect()
}

//! A picture as a grid of coloured, labelled cells.

use super::{ALARM, EM, Font, INK, LABEL, NO_PEN, PAPER, Pen, Point, RULE, SMALL, Svg, corners};
use crate::explain::Chart;
use crate::stack::{Cell, Rect};

/// Each shape's label and colour, by its place in the chart.
pub type Looks = [(String, &'static str)];

/// The longest side of a cell, and the shortest of a picture.
const LARGEST_CELL: f64 = 96.0;
const THINNEST: f64 = 20.0;
const BADGE: f64 = 11.0;

/// Where a picture lies in a figure.
pub struct Grid {
    pub whole: Rect,
    origin: Point,
    /// The width and the height of a cell.
    cell: Point,
}

impl Grid {
    pub fn new(whole: Rect, origin: Point, room: Point) -> Self {
        let (height, width) = (f64::from(whole.height), f64::from(whole.width));
        let cell = (room.0 / width).min(room.1 / height).min(LARGEST_CELL);
        // A very thin picture is stretched, or it would vanish.
        Self { whole, origin, cell: (cell.max(THINNEST / width), cell.max(THINNEST / height)) }
    }

    /// The top left corner of a cell.
    fn corner(&self, Cell { row, column }: Cell) -> Point {
        (self.origin.0 + self.cell.0 * f64::from(column), self.origin.1 + self.cell.1 * f64::from(row))
    }

    pub fn outline(&self, area: Rect) -> [Point; 4] {
        let end = Cell { row: area.rows().end, column: area.columns().end };
        corners(self.corner(Cell { row: area.top, column: area.left }), self.corner(end))
    }

    fn middle(&self, area: Rect) -> Point {
        let [near, _, far, _] = self.outline(area);
        ((near.0 + far.0) / 2.0, (near.1 + far.1) / 2.0)
    }

    /// The font for a label within an area, unless it would be too small to read.
    fn font(&self, area: Rect, label: &str) -> Option<Font> {
        let (width, height) = (self.cell.0 * f64::from(area.width), self.cell.1 * f64::from(area.height));
        let fits = (0.92 * height).min(0.95 * width / EM / label.len() as f64);
        (fits >= SMALL.size).then(|| Font { size: (0.7 * fits).clamp(SMALL.size, 22.0), ..LABEL })
    }
}

fn only(Cell { row, column }: Cell) -> Rect {
    Rect { top: row, left: column, height: 1, width: 1 }
}

impl Svg {
    pub(super) fn picture(&mut self, chart: &Chart, grid: &Grid, looks: &Looks) {
        let mut areas = vec![Vec::new(); looks.len()];
        for (top, row) in (0..).zip(chart.cells.chunks(grid.whole.width as usize)) {
            let mut left = 0;
            for run in row.chunk_by(PartialEq::eq) {
                let area = Rect { top, left, height: 1, width: run.len() as u32 };
                run[0].into_iter().for_each(|shape| areas[shape].push(grid.outline(area)));
                left += area.width;
            }
        }
        self.lines([grid.outline(grid.whole)], PAPER, Pen(RULE, 1.0));
        areas.into_iter().zip(looks).for_each(|(area, (_, fill))| self.lines(area, fill, NO_PEN));
        let borders = chart.borders.iter().map(|ends| ends.map(|end| grid.corner(end)));
        self.lines(borders, "none", Pen(INK, (grid.cell.0 / 12.0).clamp(0.2, 1.25)));

        // Every cell gets its label where all of them fit, and otherwise every piece that has the room.
        let one = only(Cell { row: 0, column: 0 });
        let places: Vec<(usize, Rect)> = match looks.iter().all(|(label, _)| grid.font(one, label).is_some())
        {
            true => grid
                .whole
                .cells()
                .zip(&chart.cells)
                .filter_map(|(cell, &shape)| Some((shape?, only(cell))))
                .collect(),
            false => chart.pieces.iter().map(|piece| (piece.shape, piece.label)).collect(),
        };
        for (shape, area) in places {
            if let Some(font) = grid.font(area, &looks[shape].0) {
                self.text(grid.middle(area), &looks[shape].0, font);
            }
        }
        self.axes(chart, grid);
    }

    fn axes(&mut self, Chart { ticks: [rows, columns], .. }: &Chart, grid: &Grid) {
        // Of ticks that would run into one another, only the last is numbered.
        let spaced = |ticks: &[u32], cell: f64, needs: f64| match ticks {
            [first, .., last] if f64::from(*first) * cell < needs => vec![*last],
            _ => ticks.to_vec(),
        };
        let digits = f64::from(grid.whole.width.ilog10() + 1);
        for column in spaced(columns, grid.cell.0, digits * SMALL.size * EM + 2.0) {
            let (x, _) = grid.middle(only(Cell { row: 0, column: column - 1 }));
            self.text((x, grid.origin.1 - 12.0), column, SMALL);
        }
        for row in spaced(rows, grid.cell.1, SMALL.size) {
            let (_, y) = grid.middle(only(Cell { row: row - 1, column: 0 }));
            self.text((grid.origin.0 - 8.0, y), row, Font { anchor: "end", ..SMALL });
        }
    }

    /// Boxes some cells, and gives the first `numbered` of them their number.
    pub(super) fn marks(&mut self, grid: &Grid, cells: &[Cell], numbered: usize) {
        // A tiny cell gets a box around it.
        let half = [grid.cell.0, grid.cell.1].map(|side| (side / 2.0 - 2.0).max(5.0));
        let middles: Vec<Point> = cells.iter().map(|&cell| grid.middle(only(cell))).collect();
        for &(x, y) in &middles {
            let [a, b, c, d] = corners((x - half[0], y - half[1]), (x + half[0], y + half[1]));
            self.line(&[a, b, c, d, a], Pen(ALARM, if half[0] < 10.0 { 2.0 } else { 3.0 }));
        }
        let mut taken = middles.clone();
        for (number, &(x, y)) in (1..=numbered).zip(&middles) {
            // Within a large cell. By a small one, off the corner that is furthest from other marks.
            let inside = half[0] > 3.0 * BADGE;
            let reach = half.map(|half| if inside { half - BADGE - 2.0 } else { half + 0.7 * BADGE });
            let spots = [(-1.0, 1.0), (1.0, 1.0), (-1.0, -1.0), (1.0, -1.0)]
                .map(|(across, down)| (x + across * reach[0], y + down * reach[1]));
            let clearance = |spot: &Point| {
                let distances = taken.iter().map(|other| (other.0 - spot.0).hypot(other.1 - spot.1));
                distances
                    .zip(1..)
                    .filter(|&(_, other)| other != number)
                    .fold(4.0 * BADGE, |least, (distance, _)| least.min(distance)) as u32
            };
            let spot = spots.into_iter().max_by_key(clearance).filter(|_| !inside).unwrap_or(spots[3]);
            self.badge(spot, number);
            taken.push(spot);
        }
    }

    pub(super) fn badge(&mut self, at: Point, number: usize) {
        self.circle(at, BADGE - 1.0, ALARM, Pen(PAPER, 1.0));
        self.text(at, number, Font { colour: PAPER, bold: true, ..SMALL });
    }
}

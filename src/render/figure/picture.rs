//! A picture as a grid of coloured cells, with a label or a line of the key for each shape.

use std::ops::Range;

use super::svg::{
    ALARM, BODY, FAINT, Font, GAP, INK, LABEL, MARGIN, NO_PEN, PAPER, Pen, Point, RULE, SLIDE, SMALL, Svg,
    corners,
};
use crate::explain::{Chart, FILLS, Stacking};
use crate::render::style::fill;
use crate::stack::{Cell, Rect};
use crate::words::grouped;

/// In pixels: the longest side of a cell, and the shortest of a picture.
const LARGEST_CELL: f64 = 96.0;
const THINNEST: f64 = 20.0;
/// In pixels: a picture needs no more room than its `AMPLE_SIDE`, or than `AMPLE_CELL` for each cell.
const AMPLE_SIDE: f64 = 400.0;
const AMPLE_CELL: f64 = 44.0;
/// The most cells a side of a picture that is always drawn whole.
const MOST_UNCROPPED_SIDE: u32 = 20;
const BADGE_RADIUS: f64 = 11.0;
pub const TAG_HEIGHT: f64 = 22.0;
/// The most lines of the key, besides its heading.
const KEY_LINES: usize = 4;
const KEY_LINE_HEIGHT: f64 = 24.0;
const KEY_HEIGHT: f64 = (KEY_LINES as f64 + 1.25) * KEY_LINE_HEIGHT;

/// The fill of the shapes that a conflict does not name, and the fills that stand out from it.
const GREY: &str = "#eceff3";
const STRONG_FILLS: [usize; 12] = [0, 1, 2, 3, 4, 5, 6, 7, 16, 17, 11, 14];

pub struct Look {
    pub label: String,
    pub fill: &'static str,
}

impl Look {
    /// Of its tag.
    pub fn width(&self) -> f64 {
        LABEL.width(&self.label) + 12.0
    }
}

/// A picture that has been drawn under a title. A shape goes by its place in `Scene::shapes`.
pub struct Board {
    pub looks: Vec<Look>,
    /// The top left corner, and the height, of the room to the right of the picture.
    pub beside: Point,
    pub height: f64,
    pub grid: Grid,
    noun: &'static str,
    /// The shapes for the key, each with one of its cells.
    unlabelled: Vec<(usize, Cell)>,
    /// The shapes of a conflict, each with its extent.
    named: Vec<(usize, Rect)>,
}

impl Board {
    /// `named` and `cells` are those of a conflict. `beside` gives the width to leave free, for a height.
    pub fn draw(
        stacking: &Stacking,
        title: &str,
        mut lines: Vec<String>,
        (named, cells): (&[usize], &[Cell]),
        beside: impl Fn(f64) -> f64,
    ) -> (Svg, Self) {
        let Stacking { family, scene, .. } = stacking;
        let shapes = Vec::from_iter(scene.shapes());
        let extents = named.iter().map(|&shape| shapes[shape].1);
        let whole = cropped(scene.picture().area(), extents.chain(cells.iter().copied().map(only)));
        if whole != scene.picture().area() {
            let [rows, columns] =
                [whole.rows(), whole.columns()].map(|span| format!("{} to {}", span.start + 1, span.end));
            lines.push(format!("Only rows {rows} and columns {columns} are drawn."));
        }
        let chart = Chart::new(scene, whole);
        let look = |(&(name, _), &index): (&(u32, Rect), &usize)| Look {
            label: family.label(name),
            fill: fill(index),
        };
        let mut looks: Vec<Look> = shapes.iter().zip(&chart.fills).map(look).collect();
        let place = |lines: &[String], key_height: f64| {
            let (svg, top) = Svg::titled(title, lines);
            let origin =
                (MARGIN + 18.0 + SMALL.width("0") * f64::from(whole.rows().end.ilog10()), top + 24.0);
            let height = SLIDE.1 - MARGIN - origin.1 - key_height;
            let ample = AMPLE_SIDE.max(AMPLE_CELL * f64::from(whole.height.max(whole.width)));
            let room = (SLIDE.0 - MARGIN - origin.0 - GAP - beside(height), height - 20.0);
            (svg, Grid::new(whole, origin, (room.0.min(ample), room.1.min(ample))), height)
        };

        let needs_key = |lines: &[String]| !place(lines, 0.0).1.unlabelled(&chart, &looks).is_empty();
        let mut key_height = 0.0;
        if named.is_empty() {
            key_height = if needs_key(&lines) { KEY_HEIGHT } else { 0.0 };
        } else {
            lines.push(format!("An outline shows all that its {} must cover.", family.noun));
            if named.len() < shapes.len() && (shapes.len() > FILLS || needs_key(&lines)) {
                *lines.last_mut().expect("it was just added") +=
                    &format!(" The other {}s are grey.", family.noun);
                looks.iter_mut().for_each(|look| look.fill = GREY);
                named.iter().zip(STRONG_FILLS).for_each(|(&shape, index)| looks[shape].fill = fill(index));
            }
        }
        let (mut svg, grid, height) = place(&lines, key_height);
        svg.picture(&chart, &grid, &looks);
        let board = Self {
            beside: (grid.outline(whole)[1].0 + GAP, grid.origin.1),
            unlabelled: if named.is_empty() { grid.unlabelled(&chart, &looks) } else { Vec::new() },
            named: named.iter().map(|&shape| (shape, shapes[shape].1)).collect(),
            noun: family.noun,
            looks,
            height,
            grid,
        };
        (svg, board)
    }
}

/// Whether these shapes lie in a small patch of the picture, so that only that is drawn.
pub fn is_patch(Stacking { scene, .. }: &Stacking, named: &[usize]) -> bool {
    let (area, shapes) = (scene.picture().area(), Vec::from_iter(scene.shapes()));
    cropped(area, named.iter().map(|&shape| shapes[shape].1)) != area
}

/// The part of a picture to draw: that around the `extents` of a conflict if they would be a small patch of it.
fn cropped(picture: Rect, extents: impl Iterator<Item = Rect> + Clone) -> Rect {
    let around = |span: fn(Rect) -> Range<u32>| {
        let (start, end) =
            (extents.clone().map(|it| span(it).start).min()?, extents.clone().map(|it| span(it).end).max()?);
        Some(start.saturating_sub(1)..(end + 1).min(span(picture).end))
    };
    let Some((rows, columns)) = around(Rect::rows).zip(around(Rect::columns)) else { return picture };
    let part =
        Rect { top: rows.start, left: columns.start, height: rows.len() as u32, width: columns.len() as u32 };
    let side = |area: Rect| area.height.max(area.width);
    if side(picture) > MOST_UNCROPPED_SIDE.max(2 * side(part)) { part } else { picture }
}

/// Where a picture lies in a figure.
pub struct Grid {
    pub whole: Rect,
    origin: Point,
    /// The width and the height of a cell.
    cell: Point,
}

impl Grid {
    fn new(whole: Rect, origin: Point, room: Point) -> Self {
        let (height, width) = (f64::from(whole.height), f64::from(whole.width));
        let cell = (room.0 / width).min(room.1 / height).min(LARGEST_CELL);
        // A very thin picture is stretched, or it would vanish.
        Self { whole, origin, cell: (cell.max(THINNEST / width), cell.max(THINNEST / height)) }
    }

    /// The top left corner of a cell.
    fn corner(&self, Cell { row, column }: Cell) -> Point {
        let (across, down) = (f64::from(column - self.whole.left), f64::from(row - self.whole.top));
        (self.origin.0 + self.cell.0 * across, self.origin.1 + self.cell.1 * down)
    }

    fn outline(&self, area: Rect) -> [Point; 4] {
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
        let fits = (0.92 * height).min(0.9 * width / Font { size: 1.0, ..LABEL }.width(label));
        (fits >= SMALL.size).then(|| Font { size: (0.7 * fits).clamp(SMALL.size, 22.0), ..LABEL })
    }

    fn labels_every_cell(&self, looks: &[Look]) -> bool {
        looks.iter().all(|look| self.font(only(Cell { row: 0, column: 0 }), &look.label).is_some())
    }

    /// The shapes that show but have no piece with room for a label, each with one of its cells.
    fn unlabelled(&self, chart: &Chart, looks: &[Look]) -> Vec<(usize, Cell)> {
        let (mut cells, mut has_label) = (vec![None; looks.len()], vec![false; looks.len()]);
        for piece in &chart.pieces {
            cells[piece.shape].get_or_insert(Cell { row: piece.label.top, column: piece.label.left });
            has_label[piece.shape] |= self.font(piece.label, &looks[piece.shape].label).is_some();
        }
        (0..looks.len())
            .filter(|&shape| !has_label[shape])
            .filter_map(|shape| Some((shape, cells[shape]?)))
            .collect()
    }
}

/// The area of one cell.
pub fn only(Cell { row, column }: Cell) -> Rect {
    Rect { top: row, left: column, height: 1, width: 1 }
}

/// The first of the spots that is clear of all that is `taken`, or else the clearest.
fn clearest(spots: impl DoubleEndedIterator<Item = Point>, taken: &[Point]) -> Point {
    let clearance = |spot: &Point| {
        let distances = taken.iter().map(|other| (other.0 - spot.0).hypot(other.1 - spot.1));
        distances.fold(4.0 * BADGE_RADIUS, f64::min) as u32
    };
    spots.rev().max_by_key(clearance).expect("there are spots")
}

impl Svg {
    fn picture(&mut self, chart: &Chart, grid: &Grid, looks: &[Look]) {
        let mut areas = vec![Vec::new(); looks.len()];
        for (top, row) in grid.whole.rows().zip(chart.cells.chunks(grid.whole.width as usize)) {
            let mut left = grid.whole.left;
            for run in row.chunk_by(PartialEq::eq) {
                let area = Rect { top, left, height: 1, width: run.len() as u32 };
                run[0].into_iter().for_each(|shape| areas[shape].push(grid.outline(area)));
                left += area.width;
            }
        }
        self.lines([grid.outline(grid.whole)], PAPER, Pen(RULE, 1.0));
        areas.into_iter().zip(looks).for_each(|(area, look)| self.lines(area, look.fill, NO_PEN));
        let borders = chart.borders.iter().map(|ends| ends.map(|end| grid.corner(end)));
        let ink = if looks.iter().any(|look| look.fill == GREY) { RULE } else { INK };
        self.lines(borders, "none", Pen(ink, (grid.cell.0 / 12.0).clamp(0.2, 1.25)));

        // Every cell gets its label where all of them fit, and otherwise every piece that has the room.
        let places: Vec<(usize, Rect)> = match grid.labels_every_cell(looks) {
            true => grid
                .whole
                .cells()
                .zip(&chart.cells)
                .filter_map(|(cell, &shape)| Some((shape?, only(cell))))
                .collect(),
            false => chart.pieces.iter().map(|piece| (piece.shape, piece.label)).collect(),
        };
        for (shape, area) in places {
            let Look { label, fill } = &looks[shape];
            if let Some(font) = grid.font(area, label) {
                self.text(
                    grid.middle(area),
                    label,
                    Font { colour: if *fill == GREY { FAINT } else { INK }, ..font },
                );
            }
        }
        self.axes(chart, grid);
    }

    fn axes(&mut self, Chart { ticks: [rows, columns], .. }: &Chart, grid: &Grid) {
        // Of ticks that would run into one another, only the last is numbered.
        let spaced = |ticks: &[u32], cell: f64, needs: f64| match ticks {
            [first, second, ..] if f64::from(second - first) * cell < needs => {
                ticks[ticks.len() - 1..].to_vec()
            }
            _ => ticks.to_vec(),
        };
        let digits = f64::from(grid.whole.columns().end.ilog10() + 1);
        for column in spaced(columns, grid.cell.0, digits * SMALL.width("0") + 2.0) {
            let (x, _) = grid.middle(only(Cell { row: grid.whole.top, column: column - 1 }));
            self.text((x, grid.origin.1 - 12.0), column, SMALL);
        }
        for row in spaced(rows, grid.cell.1, SMALL.size) {
            let (_, y) = grid.middle(only(Cell { row: row - 1, column: grid.whole.left }));
            self.text((grid.origin.0 - 8.0, y), row, Font { anchor: "end", ..SMALL });
        }
    }

    /// Outlines the shapes of a conflict, boxes its cells, and gives the first `numbered` of those their number.
    pub(super) fn marks(&mut self, board: &Board, cells: &[Cell], numbered: usize) {
        let grid = &board.grid;
        let middles: Vec<Point> = cells.iter().map(|&cell| grid.middle(only(cell))).collect();
        let mut taken = self.outlines(board, &middles);
        // A box lies well within a large cell, which leaves room for the outlines, and around a tiny one.
        let half = [grid.cell.0, grid.cell.1].map(|side| (side / 2.0).clamp(6.0, 19.0));
        for &(x, y) in &middles {
            let [a, b, c, d] = corners((x - half[0], y - half[1]), (x + half[0], y + half[1]));
            self.line(&[a, b, c, d, a], Pen(ALARM, if half[0] < 10.0 { 2.0 } else { 3.0 }));
        }
        for (number, &(x, y)) in (1..=numbered).zip(&middles) {
            let reach = half.map(|half| half + 0.5 * BADGE_RADIUS);
            let spots = [(1.0, -1.0), (-1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)]
                .map(|(across, down)| (x + across * reach[0], y + down * reach[1]));
            let others = Vec::from_iter(taken.iter().copied().filter(|&other| other != (x, y)));
            let spot = clearest(spots.into_iter(), &others);
            self.badge(spot, number);
            taken.push(spot);
        }
    }

    /// Each has a tag, unless every cell has a label. Returns the places of the tags, and those to `avoid`.
    fn outlines(&mut self, Board { grid, looks, named, .. }: &Board, avoid: &[Point]) -> Vec<Point> {
        let (mut taken, mut insets) = (avoid.to_vec(), Vec::<usize>::new());
        // Where a cell has the room, outlines that would lie on one another go a step further in.
        let step = if grid.cell.0.min(grid.cell.1) < AMPLE_CELL { 0.0 } else { grid.cell.0 / 16.0 };
        for &(shape, extent) in named {
            let overlaps = |other: Rect| other.cells().any(|cell| extent.contains(cell));
            let is_free = |inset: &usize| {
                !named.iter().zip(&insets).any(|(other, used)| used == inset && overlaps(other.1))
            };
            insets.push(if step > 0.0 { (0..3).find(is_free).unwrap_or(3) } else { 0 });
            let ([near, _, far, _], inset) =
                (grid.outline(extent), step * (insets[insets.len() - 1] as f64 + 0.7));
            let [a, b, c, d] = corners((near.0 + inset, near.1 + inset), (far.0 - inset, far.1 - inset));
            for pen in [Pen(INK, 4.5), Pen(looks[shape].fill, 2.5)] {
                self.line(&[a, b, c, d, a], pen);
            }
        }
        for &(shape, extent) in named.iter().filter(|_| !grid.labels_every_cell(looks)) {
            let ([near, _, far, _], [first, _, last, _]) = (grid.outline(extent), grid.outline(grid.whole));
            let half = (looks[shape].width() / 2.0, TAG_HEIGHT / 2.0);
            // In a corner of the outline, or off a corner of one that the tag would hide.
            let way = if (far.0 - near.0).min(far.1 - near.1) < 3.0 * TAG_HEIGHT { -1.0 } else { 1.0 };
            let spots = corners(
                (near.0 + way * half.0, near.1 + way * half.1),
                (far.0 - way * half.0, far.1 - way * half.1),
            );
            let within = |(x, y): Point| {
                (x.min(last.0 - half.0).max(first.0 + half.0), y.min(last.1 - half.1).max(first.1 + half.1))
            };
            let spot = clearest(spots.into_iter().map(within), &taken);
            self.tag(spot, &looks[shape], Font { bold: true, ..LABEL });
            taken.push(spot);
        }
        taken
    }

    /// A shape's label on its fill.
    pub(super) fn tag(&mut self, (x, y): Point, look: &Look, font: Font) {
        let half = (look.width() / 2.0, TAG_HEIGHT / 2.0 - 1.0);
        self.lines([corners((x - half.0, y - half.1), (x + half.0, y + half.1))], look.fill, Pen(INK, 1.0));
        self.text((x, y), &look.label, font);
    }

    pub(super) fn badge(&mut self, at: Point, number: usize) {
        self.circle(at, BADGE_RADIUS - 1.0, ALARM, Pen(PAPER, 1.0));
        self.text(at, number, Font { colour: PAPER, bold: true, ..SMALL });
    }

    /// Lists the shapes that have no label, under all that has been drawn.
    pub(super) fn key(&mut self, Board { looks, unlabelled, noun, grid, .. }: &Board) {
        let Some(tag_width) = unlabelled.iter().map(|&(shape, _)| looks[shape].width()).reduce(f64::max)
        else {
            return;
        };
        let width = tag_width + SMALL.width(&format!("{},{}", grid.whole.height, grid.whole.width)) + 12.0;
        let per_line = ((SLIDE.0 - 2.0 * MARGIN) / width) as usize;
        let (listed, top) =
            (unlabelled.len().min(per_line * KEY_LINES), self.height - MARGIN + 0.75 * KEY_LINE_HEIGHT);
        let mut heading =
            format!("Each {noun} with no room for a label, and the row and column of one of its cells.");
        if listed < unlabelled.len() {
            heading += &format!(" The key leaves out {} more.", grouped((unlabelled.len() - listed) as u64));
        }
        self.text((MARGIN, top), heading, Font { colour: FAINT, ..BODY });
        for (index, &(shape, Cell { row, column })) in unlabelled[..listed].iter().enumerate() {
            let x = MARGIN + tag_width + width * (index % per_line) as f64;
            let y = top + KEY_LINE_HEIGHT * (1 + index / per_line) as f64;
            self.tag((x - looks[shape].width() / 2.0, y), &looks[shape], Font { colour: INK, ..SMALL });
            self.text((x + 4.0, y), format!("{},{}", row + 1, column + 1), Font { anchor: "start", ..SMALL });
        }
    }
}

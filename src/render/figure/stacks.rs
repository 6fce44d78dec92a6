//! A picture beside its layers pulled apart, or with its conflict marked.

use super::picture::{Grid, Look};
use super::{
    ALARM, BODY, EM, FAINT, Font, INK, LABEL, MARGIN, NO_PEN, PAPER, Pen, Point, RULE, SMALL, Svg, corners,
};
use crate::explain::{Evidence, Stacking};
use crate::render::style::fill;
use crate::stack::{Cell, Proof, Rect, Scene};

/// A layer is drawn this wide and high, and leans this far.
const PLANE: (f64, f64, f64) = (150.0, 36.0, 48.0);
const STEP: f64 = 46.0;

pub fn figure(stacking: &Stacking) -> Svg {
    let Stacking { family, scene, proof, .. } = stacking;
    let picture = scene.picture();
    let shapes: Vec<(u32, Rect)> = scene.shapes().collect();
    let index = |name: u32| shapes.partition_point(|&(other, _)| other < name);
    let look = |name: u32| (family.label(name), fill(index(name)));

    let (mut svg, top) = Svg::titled(stacking.headline(), &[stacking.note()]);
    let grid = Grid::new(picture, (MARGIN + 16.0 + 7.0 * f64::from(picture.height().ilog10()), top + 20.0));
    svg.picture(picture, &grid, &look);
    let (right, bottom) = grid.corner(picture.height(), picture.width());
    let (beside, room) = ((right + 48.0, top + 20.0), bottom - top);

    let evidence = stacking.evidence();
    match proof {
        Proof::Order(order) => {
            let layers: Vec<_> = order.iter().map(|&name| shapes[index(name)]).collect();
            svg.layers(scene, &layers, &look, beside, room);
        }
        Proof::Cycle(steps) => {
            let links =
                steps.iter().zip(&evidence).map(|(step, evidence)| (step.above, evidence.point.as_str()));
            svg.chain(&links.collect::<Vec<_>>(), &look, beside, room);
        }
        Proof::Stray(_) => {
            for Evidence { within: shape, point, .. } in &evidence {
                let Rect { top, left, height, width } = shapes[index(*shape)].1;
                let [a, b, c, d] = corners(grid.corner(top, left), grid.corner(top + height, left + width));
                svg.line(&[a, b, c, d, a], Pen(INK, 4.0));
                svg.text((MARGIN, bottom + 28.0), format!("The red cell: {point}."), BODY);
                svg.text(
                    (MARGIN, bottom + 48.0),
                    format!("The black outline: {} {}.", family.noun, family.label(*shape)),
                    BODY,
                );
            }
        }
    }
    for (number, &Evidence { cell, .. }) in (1..).zip(&evidence) {
        svg.mark(&grid, cell, (evidence.len() > 1).then_some(number));
    }
    svg
}

/// How many of `count` items go in a column: enough to fill `room`, and to keep the figure compact.
fn per_column(count: usize, room: f64) -> usize {
    let most = ((room / STEP) as usize).max(9).max((4 * count).isqrt());
    count.div_ceil(count.div_ceil(most))
}

impl Svg {
    /// Each shape on a sheet of its own, in piles from left to right.
    fn layers(&mut self, scene: &Scene, layers: &[(u32, Rect)], look: Look, (left, top): Point, room: f64) {
        let (height, width) = (f64::from(scene.picture().height()), f64::from(scene.picture().width()));
        let pile = per_column(layers.len(), room);
        let longest = layers.iter().map(|&(name, _)| look(name).0.len()).fold(0, usize::max) as f64;
        for (index, &(name, extent)) in layers.iter().enumerate() {
            let x = left + 24.0 + (PLANE.0 + PLANE.2 + 48.0 + 10.0 * longest) * (index / pile) as f64;
            let y = top + STEP * (pile - 1 - index % pile) as f64;
            let lean = |(column, row): Point| {
                (x + PLANE.0 * column / width + PLANE.2 * (1.0 - row / height), y + PLANE.1 * row / height)
            };
            let outline = |inset: f64| {
                let (rows, columns) = (extent.rows(), extent.columns());
                let near = (f64::from(columns.start) + inset, f64::from(rows.start) + inset);
                corners(near, (f64::from(columns.end) - inset, f64::from(rows.end) - inset)).map(lean)
            };
            let (label, fill) = look(name);
            self.lines([corners((0.0, 0.0), (width, height)).map(lean)], "#f4f6f8", Pen(RULE, 1.0));
            let hole = scene.is_hollow().then(|| outline(1.0));
            self.lines(
                [outline(0.0)].into_iter().chain(hole),
                fill,
                Pen(INK, if scene.is_hollow() { 0.5 } else { 1.0 }),
            );
            self.text(
                (x + PLANE.0 + PLANE.2 - 8.0, y + PLANE.1 / 2.0 + 4.0),
                label,
                Font { bold: true, ..BODY },
            );
            let place = match index + 1 {
                1 => "bottom".into(),
                last if last == layers.len() => "top".into(),
                number => format!("#{number}"),
            };
            self.text((x + 14.0, y + PLANE.1 / 2.0 - 4.0), place, Font { anchor: "end", ..SMALL });
        }
    }

    /// The shapes of a cycle from the top down, and each step between them. It ends where it began.
    fn chain(&mut self, links: &[(u32, &str)], look: Look, (left, top): Point, room: f64) {
        let column = per_column(links.len(), room);
        let longest = |length: &dyn Fn(&(u32, &str)) -> usize| {
            links.iter().map(length).fold(0, usize::max) as f64 * BODY.size * EM
        };
        let (half, text_width) =
            (longest(&|link| look(link.0).0.len()) / 2.0 + 10.0, longest(&|link| link.1.len()));
        for (index, &(shape, text)) in links.iter().enumerate() {
            let x = left + half + (2.0 * half + text_width + 56.0) * (index / column) as f64;
            let y = top + 12.0 + STEP * (index % column) as f64;
            let ends_column = index % column + 1 == column || index + 1 == links.len();
            let next = ends_column.then(|| (links[(index + 1) % links.len()].0, y + STEP));
            for (shape, y) in [(shape, y)].into_iter().chain(next) {
                let (label, fill) = look(shape);
                self.lines([corners((x - half, y - 12.0), (x + half, y + 12.0))], fill, Pen(INK, 1.25));
                self.text((x, y), label, Font { bold: true, ..LABEL });
            }
            self.arrow(&[(x, y + 14.0), (x, y + STEP - 14.0)], Pen(FAINT, 2.0));
            self.badge((x + half + 12.0, y + STEP / 2.0), index + 1);
            self.text((x + half + 28.0, y + STEP / 2.0), text, BODY);
        }
    }

    fn mark(&mut self, grid: &Grid, Cell { row, column }: Cell, number: Option<usize>) {
        let (near, far) = (grid.corner(row, column), grid.corner(row + 1, column + 1));
        // A tiny cell gets a box around it.
        let inset = ((grid.cell.0 - 12.0) / 2.0).min(2.0);
        let [a, b, c, d] = corners((near.0 + inset, near.1 + inset), (far.0 - inset, far.1 - inset));
        self.line(&[a, b, c, d, a], Pen(ALARM, 3.0));
        if let Some(number) = number.filter(|_| grid.cell.0 >= 50.0) {
            self.badge((b.0 - 11.0, b.1 + 11.0), number);
        }
    }

    fn badge(&mut self, at: Point, number: usize) {
        self.circle(at, 8.5, ALARM, NO_PEN);
        self.text(
            at,
            number,
            Font { size: if number < 100 { 10.0 } else { 7.5 }, colour: PAPER, bold: true, ..LABEL },
        );
    }
}

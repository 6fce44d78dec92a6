//! A picture beside its layers pulled apart, or with its conflict marked.

use anyhow::Result;

use super::picture::{Grid, Looks};
use super::{BODY, EM, FAINT, Font, INK, LABEL, MARGIN, Pen, Point, RULE, SLIDE, SMALL, Svg, corners};
use crate::explain::{Chart, ConflictCell, Stacking, legend};
use crate::render::style::fill;
use crate::stack::{Proof, Rect};

/// A layer is drawn this wide and high, and leans this far.
const PLANE: (f64, f64, f64) = (140.0, 36.0, 44.0);
/// The distance between layers, and between the shapes of a cycle.
const STEP: f64 = 46.0;
/// So many layers make a pile, and so many piles and steps of a cycle fit a slide.
const PILE: usize = 11;
const PILES: usize = 2;
const MOST_STEPS: usize = 10;
/// Between the picture and what stands beside it.
const GAP: f64 = 44.0;
/// A picture this large needs no more room, and leaves the figure compact.
const AMPLE: (f64, f64) = (400.0, 44.0);

pub fn figure(stacking: &Stacking) -> Result<Svg> {
    let Stacking { family, scene, proof, .. } = stacking;
    let (chart, evidence, shapes) =
        (Chart::new(scene), Vec::from_iter(stacking.evidence()), Vec::from_iter(scene.shapes()));
    let index = |name: u32| shapes.partition_point(|&(other, _)| other < name);
    let looks: Vec<_> = shapes
        .iter()
        .zip(&chart.fills)
        .map(|(&(name, _), &colour)| (family.label(name), fill(colour)))
        .collect();
    let label_width = BODY.size * EM * looks.iter().map(|(label, _)| label.len()).fold(0, usize::max) as f64;
    let pile_width = PLANE.0 + PLANE.2 + 48.0 + label_width;

    let mut lines = Vec::from_iter([stacking.note()].into_iter().chain(stacking.answer()?));
    let beside = match proof {
        Proof::Order(order) => pile_width * order.len().div_ceil(PILE).min(PILES) as f64 + 24.0,
        Proof::Cycle(_) => {
            let longest = evidence
                .iter()
                .map(|step| step.point.len())
                .fold(legend::more_steps(evidence.len()).len(), usize::max);
            label_width + 56.0 + BODY.size * EM * longest as f64
        }
        Proof::Stray(_) => {
            lines.extend(
                evidence
                    .iter()
                    .flat_map(|stray| legend::stray(&stray.point, family.noun, &family.label(stray.within))),
            );
            0.0
        }
    };
    let (mut svg, top) = Svg::titled(stacking.headline(), &lines);
    let whole = Rect { top: 0, left: 0, height: scene.picture().height(), width: scene.picture().width() };
    let origin = (MARGIN + 18.0 + SMALL.size * EM * f64::from(whole.height.ilog10()), top + 24.0);
    let wanted = AMPLE.0.max(AMPLE.1 * f64::from(whole.height.max(whole.width)));
    let room = (SLIDE.0 - MARGIN - origin.0 - GAP - beside, SLIDE.1 - MARGIN - origin.1 - 20.0);
    let grid = Grid::new(whole, origin, (room.0.min(wanted), room.1.min(wanted)));
    svg.picture(&chart, &grid, &looks);

    let corner = (grid.outline(whole)[1].0 + GAP, origin.1);
    let mut numbered = 0;
    match proof {
        Proof::Order(order) => {
            let layers: Vec<_> =
                order.iter().map(|&name| (&looks[index(name)], shapes[index(name)].1)).collect();
            svg.layers(&layers, whole, scene.is_hollow(), corner, pile_width);
        }
        Proof::Cycle(steps) => {
            let above: Vec<usize> = steps.iter().map(|step| index(step.above)).collect();
            numbered =
                svg.chain(&above, &evidence, &looks, (corner.0 + label_width / 2.0, corner.1), label_width);
        }
        Proof::Stray(_) => {
            for [a, b, c, d] in evidence.iter().map(|stray| grid.outline(shapes[index(stray.within)].1)) {
                svg.line(&[a, b, c, d, a], Pen(INK, 4.0));
            }
        }
    }
    svg.marks(&grid, &Vec::from_iter(evidence.iter().map(|evidence| evidence.cell)), numbered);
    Ok(svg)
}

impl Svg {
    /// Each shape on a sheet of its own, in piles from left to right. Too many lose their middle.
    fn layers(
        &mut self,
        layers: &[(&(String, &'static str), Rect)],
        whole: Rect,
        hollow: bool,
        (left, top): Point,
        pile_width: f64,
    ) {
        let (height, width) = (f64::from(whole.height), f64::from(whole.width));
        let (slots, hidden) = (layers.len().min(PILES * PILE), layers.len().saturating_sub(PILES * PILE));
        let pile = slots.div_ceil(slots.div_ceil(PILE));
        for slot in 0..slots {
            let x = left + 24.0 + pile_width * (slot / pile) as f64;
            let y = top + STEP * (pile - 1 - slot % pile) as f64;
            if hidden > 0 && slot == PILE {
                self.text(
                    (x + PLANE.0 * 0.6, y + PLANE.1 / 2.0),
                    legend::more_layers(hidden + 1),
                    Font { colour: FAINT, ..LABEL },
                );
                continue;
            }
            let place = if slot < PILE { slot } else { slot + hidden };
            let ((label, fill), extent) = layers[place];
            let lean = |(column, row): Point| {
                (x + PLANE.0 * column / width + PLANE.2 * (1.0 - row / height), y + PLANE.1 * row / height)
            };
            let outline = |inset: f64| {
                let (rows, columns) = (extent.rows(), extent.columns());
                let near = (f64::from(columns.start) + inset, f64::from(rows.start) + inset);
                corners(near, (f64::from(columns.end) - inset, f64::from(rows.end) - inset)).map(lean)
            };
            self.lines([corners((0.0, 0.0), (width, height)).map(lean)], "#f4f6f8", Pen(RULE, 1.0));
            let hole = hollow.then(|| outline(1.0));
            self.lines(
                [outline(0.0)].into_iter().chain(hole),
                fill,
                Pen(INK, if hollow { 0.5 } else { 1.0 }),
            );
            self.text(
                (x + PLANE.0 + PLANE.2 - 10.0, y + PLANE.1 / 2.0 + 5.0),
                label,
                Font { bold: true, ..BODY },
            );
            self.text(
                (x + 16.0, y + PLANE.1 / 2.0 - 6.0),
                legend::layer(place + 1, layers.len()),
                Font { anchor: "end", ..SMALL },
            );
        }
    }

    /// The shapes of a cycle from the top down, and each step between them. It ends where it began.
    /// Returns how many steps there was room for.
    fn chain(
        &mut self,
        above: &[usize],
        steps: &[ConflictCell],
        looks: &Looks,
        (x, top): Point,
        label_width: f64,
    ) -> usize {
        let (half, shown) =
            (label_width / 2.0 + 10.0, if steps.len() > MOST_STEPS { MOST_STEPS - 1 } else { steps.len() });
        let cut = (shown < steps.len()).then(|| &above[shown]);
        for (index, &shape) in above[..shown].iter().chain(cut).chain(&above[..1]).enumerate() {
            let (y, (label, fill)) = (top + 12.0 + STEP * index as f64, &looks[shape]);
            self.lines([corners((x - half, y - 12.0), (x + half, y + 12.0))], fill, Pen(INK, 1.25));
            self.text((x, y), label, Font { bold: true, ..LABEL });
            if index > 0 {
                self.arrow(&[(x, y - STEP + 14.0), (x, y - 14.0)], Pen(FAINT, 2.0));
            }
            if index < shown {
                self.badge((x + half + 14.0, y + STEP / 2.0), index + 1);
                self.text((x + half + 32.0, y + STEP / 2.0), &steps[index].point, BODY);
            } else if index == shown && cut.is_some() {
                self.text(
                    (x + half + 4.0, y + STEP / 2.0),
                    legend::more_steps(steps.len() - shown),
                    Font { colour: FAINT, ..BODY },
                );
            }
        }
        shown
    }
}

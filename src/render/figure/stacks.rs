//! A picture: alone as a question, beside its layers pulled apart, or with its conflict marked.

use std::ops::Range;

use anyhow::Result;

use super::picture::{Board, Look, TAG_HEIGHT, only};
use super::svg::{BODY, FAINT, Font, INK, LABEL, LINE_HEIGHT, Pen, Point, RULE, SMALL, Svg, corners};
use crate::explain::{ConflictCell, Stacking};
use crate::problems::StackQuestion;
use crate::stack::{Proof, Rect};
use crate::words::{count, grouped};

/// In pixels: how a layer is drawn, and the room for its place in the pile and for its label.
const LAYER_WIDTH: f64 = 120.0;
const LAYER_HEIGHT: f64 = 36.0;
const LAYER_LEAN: f64 = 44.0;
const LAYER_MARGIN: f64 = 24.0;
/// In pixels: the distance between layers, and between the shapes of a cycle.
const STEP: f64 = 46.0;
/// The most piles of layers, and the most steps of a cycle, that fit a slide.
const MOST_PILES: usize = 3;
const MOST_STEPS: usize = 10;
/// About how long a list of orders may be, in letters.
const LISTED_LETTERS: usize = 112;
const SHEET: &str = "#f4f6f8";

pub fn figure(stacking: &Stacking) -> Result<Svg> {
    let answer = stacking.answer((LISTED_LETTERS / (stacking.scene.shapes().len() + 2)).max(1))?;
    let mut lines = Vec::from_iter([stacking.note()].into_iter().chain(answer));
    let Proof::Order(order) = &stacking.proof else {
        let stray = stacking.conflict().next().filter(|_| matches!(stacking.proof, Proof::Stray(_)));
        lines.extend(stray.map(|stray| format!("The red box: {}.", stray.point)));
        return Ok(conflict(stacking, lines));
    };
    // The hidden colours lie at the bottom, all in one cell.
    let hidden = stacking.hidden_colours().map(|(cell, text)| {
        lines.push(text);
        (Look { label: "hidden".into(), fill: RULE }, only(cell))
    });
    let widest = hidden.iter().map(|(look, _)| look.width()).fold(label_width(stacking), f64::max);
    let (width, count) =
        (LAYER_WIDTH + LAYER_LEAN + 2.0 * LAYER_MARGIN + widest, order.len() + hidden.iter().len());
    let beside = |height| LAYER_MARGIN + width * Piles::new(count, height).count() as f64;
    let (mut svg, board) = Board::draw(stacking, stacking.headline(), lines, (&[], &[]), beside);
    let extents = Vec::from_iter(stacking.scene.shapes().map(|(_, extent)| extent));
    let shown =
        order.iter().map(|&name| index(stacking, name)).map(|shape| (&board.looks[shape], extents[shape]));
    let layers = hidden.iter().map(|(look, extent)| (look, *extent)).chain(shown);
    svg.layers(&Vec::from_iter(layers), &board, stacking.scene.is_hollow(), width);
    svg.key(&board);
    Ok(svg)
}

/// The picture with its cycle or its stray cell, under the headline and some lines.
pub fn conflict(stacking: &Stacking, lines: Vec<String>) -> Svg {
    let steps = Vec::from_iter(stacking.conflict());
    let shown = if steps.len() > MOST_STEPS { MOST_STEPS - 1 } else { steps.len() };
    let is_cycle = matches!(stacking.proof, Proof::Cycle(_));
    // The last step comes back to the shape at which a cycle starts.
    let ends = steps.last().into_iter().chain(&steps[..shown]).take(steps.len());
    let named = Vec::from_iter(ends.map(|step| index(stacking, step.within)));
    let cells = Vec::from_iter(steps[..shown].iter().map(|step| step.cell));

    let more = format!("{} left out, back to the first", count((steps.len() - shown) as u64, "more step"));
    let texts = steps[..shown].iter().map(|step| &step.point).chain([&more]);
    let width = label_width(stacking) + 56.0 + texts.map(|text| BODY.width(text)).fold(0.0, f64::max);
    let (mut svg, board) = Board::draw(stacking, stacking.headline(), lines, (&named, &cells), |_| {
        if is_cycle { width } else { 0.0 }
    });
    svg.marks(&board, &cells, if is_cycle { shown } else { 0 });
    if is_cycle {
        svg.chain(&board, &named, &steps[..shown], &more);
    }
    svg
}

/// Nothing here depends on the answer.
pub fn question(stacking: &Stacking) -> Svg {
    let (Stacking { family, scene, .. }, noun) = (stacking, stacking.family.noun);
    let shape = if scene.is_hollow() { "the border of a rectangle" } else { "a rectangle" };
    let mut rules = format!(
        "Each {noun} is {shape}. They are put down one by one, and each cell shows the last {noun} that covers it."
    );
    if let StackQuestion::First { hidden: true } = family.question {
        let all = grouped(u64::from(scene.picture().width()).pow(2));
        rules += &format!(" The {noun}s are 1 to {all}. Each is used once, and may be completely hidden.");
    }
    let span = |noun: &str, span: Range<u32>| match span.len() {
        1 => format!("{noun} {}", span.end),
        _ => format!("{noun}s {}–{}", span.start + 1, span.end),
    };
    let places = Vec::from_iter(scene.shapes().filter(|_| scene.has_windows()).map(|(name, extent)| {
        let (rows, columns) = (span("row", extent.rows()), span("column", extent.columns()));
        format!("Window {} covers {rows}, {columns}.", family.label(name))
    }));
    let width = places.iter().map(|place| BODY.width(place)).fold(0.0, f64::max);
    let (mut svg, board) = Board::draw(stacking, &stacking.question(), vec![rules], (&[], &[]), |_| width);
    svg.window_places(&board, &places);
    svg.key(&board);
    svg
}

fn index(stacking: &Stacking, name: u32) -> usize {
    stacking.scene.shapes().take_while(|&(other, _)| other < name).count()
}

fn label_width(Stacking { family, scene, .. }: &Stacking) -> f64 {
    scene.shapes().map(|(name, _)| Font { bold: true, ..BODY }.width(&family.label(name))).fold(0.0, f64::max)
}

/// How some layers are shared among piles.
struct Piles {
    /// Fewer than the layers if some are left out. One slot then says so.
    slots: usize,
    slots_a_pile: usize,
}

impl Piles {
    fn new(layers: usize, height: f64) -> Self {
        let tallest = ((height + STEP - LAYER_HEIGHT) / STEP) as usize;
        // If some must be left out anyway, the picture gets the room of the last pile.
        let slots = if layers <= MOST_PILES * tallest { layers } else { (MOST_PILES - 1) * tallest };
        Self { slots, slots_a_pile: slots.div_ceil(slots.div_ceil(tallest)) }
    }

    fn count(&self) -> usize {
        self.slots.div_ceil(self.slots_a_pile)
    }
}

impl Svg {
    /// Each shape on a sheet of its own, in piles from left to right. Too many lose their middle.
    fn layers(&mut self, layers: &[(&Look, Rect)], board: &Board, hollow: bool, pile_width: f64) {
        let (height, width) = (f64::from(board.grid.whole.height), f64::from(board.grid.whole.width));
        let Piles { slots, slots_a_pile: pile } = Piles::new(layers.len(), board.height);
        let missing = layers.len() - slots;
        for slot in 0..slots {
            let x = board.beside.0 + LAYER_MARGIN + pile_width * (slot / pile) as f64;
            let y = board.beside.1 + STEP * (pile - 1 - slot % pile) as f64;
            if missing > 0 && slot == pile {
                let numbers = format!("#{} to #{}", slot + 1, slot + 1 + missing);
                for (line, down) in [(&*numbers, 0.25), ("are left out", 0.75)] {
                    let at = (x + LAYER_WIDTH * 0.6, y + LAYER_HEIGHT * down);
                    self.text(at, line, Font { colour: FAINT, ..LABEL });
                }
                continue;
            }
            let place = if slot < pile { slot } else { slot + missing };
            let (Look { label, fill }, extent) = layers[place];
            let lean = |(column, row): Point| {
                (
                    x + LAYER_WIDTH * column / width + LAYER_LEAN * (1.0 - row / height),
                    y + LAYER_HEIGHT * row / height,
                )
            };
            self.lines([corners((0.0, 0.0), (width, height)).map(lean)], SHEET, Pen(RULE, 1.0));
            let hole = hollow.then(|| in_cells(extent, 1.0));
            let outlines = [in_cells(extent, 0.0)].into_iter().chain(hole).map(|outline| outline.map(lean));
            self.lines(outlines, fill, Pen(INK, if hollow { 0.5 } else { 1.0 }));
            let middle = y + LAYER_HEIGHT / 2.0;
            self.text(
                (x + LAYER_WIDTH + LAYER_LEAN - 10.0, middle + 5.0),
                label,
                Font { bold: true, ..BODY },
            );
            let number = match place + 1 {
                1 => "bottom".into(),
                last if last == layers.len() => "top".into(),
                number => format!("#{number}"),
            };
            self.text((x + 16.0, middle - 6.0), number, Font { anchor: "end", ..SMALL });
        }
    }

    /// The shapes of a cycle from the top down, and each step between them. It ends where it began, after
    /// `more` if there are more shapes than steps. An arrow points at the upper shape, as in the method's graph.
    fn chain(&mut self, board: &Board, shapes: &[usize], steps: &[ConflictCell], more: &str) {
        let half = shapes.iter().map(|&shape| board.looks[shape].width() / 2.0).fold(0.0, f64::max);
        let x = board.beside.0 + half;
        for (index, &shape) in shapes.iter().chain(&shapes[..1]).enumerate() {
            let y = board.beside.1 + TAG_HEIGHT / 2.0 + STEP * index as f64;
            self.tag((x, y), &board.looks[shape], Font { bold: true, ..LABEL });
            if index < shapes.len() {
                self.arrow(&[(x, y + STEP - TAG_HEIGHT / 2.0), (x, y + TAG_HEIGHT / 2.0)], Pen(FAINT, 2.0));
                match steps.get(index) {
                    Some(step) => {
                        self.badge((x + half + 14.0, y + STEP / 2.0), index + 1);
                        self.text((x + half + 32.0, y + STEP / 2.0), &step.point, BODY);
                    }
                    None => self.text((x + half + 4.0, y + STEP / 2.0), more, Font { colour: FAINT, ..BODY }),
                }
            }
        }
    }

    /// A window may be hidden in part or whole, so the question must say where each one lies.
    fn window_places(&mut self, board: &Board, places: &[String]) {
        let ((left, top), room) = (board.beside, (board.height / LINE_HEIGHT) as usize);
        let listed = if places.len() > room { room - 1 } else { places.len() };
        let rest = (places.len() - listed) as u64;
        let more = (rest > 0).then(|| format!("The list leaves out {}.", count(rest, "more window")));
        for (index, line) in places[..listed].iter().chain(&more).enumerate() {
            self.text((left, top + LINE_HEIGHT * (index as f64 + 0.5)), line, BODY);
        }
    }
}

/// The corners of an area, as columns and rows, moved in by `inset` cells.
fn in_cells(area: Rect, inset: f64) -> [Point; 4] {
    let (rows, columns) = (area.rows(), area.columns());
    let near = (f64::from(columns.start) + inset, f64::from(rows.start) + inset);
    corners(near, (f64::from(columns.end) - inset, f64::from(rows.end) - inset))
}

//! The ways to make a case smaller or plainer. They only propose: the caller keeps an edit if the
//! result is lighter, legal, and still fails.

use std::ops::Range;

use super::Generate;
use super::screen::Screen;
use super::sketch::Sketch;
use crate::duel::Tournament;
use crate::problems::{Duels, Kind, Stacks};
use crate::stack::{BARE, Cell, Proof, Rect, Scene};

pub trait Shrink: Generate {
    type Edit;

    /// Edits to try, the boldest first.
    fn edits(&self, case: &Self::Case) -> Vec<Self::Edit>;

    fn apply(&self, case: &Self::Case, edit: &Self::Edit) -> Option<Self::Case>;

    /// Less is simpler.
    fn weight(&self, case: &Self::Case) -> [u64; 4];
}

/// The halves of `0..count`, then its quarters, and so on down to single items.
pub fn chunks(count: usize) -> impl Iterator<Item = Range<usize>> {
    let lengths =
        std::iter::successors(Some(count / 2), |length| Some(length / 2)).take_while(|&length| length > 0);
    lengths
        .flat_map(move |length| (0..count).step_by(length).map(move |start| start..count.min(start + length)))
}

/// Up to so many people, or cells a side, single duels and cells are changed too.
const FINE: usize = 24;

pub enum DuelEdit {
    Drop(Range<usize>),
    /// Lets the lower number win between these two groups. The plainest tournament is a ladder.
    Settle(Range<usize>, Range<usize>),
}

impl Shrink for Duels {
    type Edit = DuelEdit;

    fn edits(&self, case: &Tournament) -> Vec<DuelEdit> {
        let n = case.people();
        let pairs =
            (0..if n <= FINE { n } else { 0 }).flat_map(|b| (0..b).map(move |a| (a..a + 1, b..b + 1)));
        let groups = [(0..n, 0..n)].into_iter().chain(chunks(n).map(|people| (people, 0..n))).chain(pairs);
        chunks(n).map(DuelEdit::Drop).chain(groups.map(|(a, b)| DuelEdit::Settle(a, b))).collect()
    }

    fn apply(&self, case: &Tournament, edit: &DuelEdit) -> Option<Tournament> {
        match edit {
            DuelEdit::Drop(gone) => {
                let old = |person| if person < gone.start { person } else { person + gone.len() };
                Tournament::from_fn(case.people() - gone.len(), |a, b| case.beats(old(a), old(b))).ok()
            }
            DuelEdit::Settle(these, those) => {
                let between = |a, b| these.contains(&a) && those.contains(&b);
                Tournament::from_fn(case.people(), |a, b| case.beats(a, b) || between(a, b) || between(b, a))
                    .ok()
            }
        }
    }

    fn weight(&self, case: &Tournament) -> [u64; 4] {
        let upsets = (0..case.people()).map(|b| (0..b).filter(|&a| case.beats(b, a)).count() as u64);
        [case.people() as u64, upsets.sum(), 0, 0]
    }
}

pub enum StackEdit {
    /// Takes out these rows and columns.
    Cut(Range<u32>, Range<u32>),
    /// Takes out these of the shapes, in the order of their names, and shows what was under them.
    Lift(Range<usize>),
    /// Names the shapes consecutively.
    Rename,
    Set(Cell, u32),
}

impl Shrink for Stacks {
    type Edit = StackEdit;

    fn edits(&self, scene: &Scene) -> Vec<StackEdit> {
        let picture = scene.picture();
        let (height, width) = (picture.height(), picture.width());
        let cells = (0..height).flat_map(|row| (0..width).map(move |column| Cell { row, column }));
        if self.kind == Kind::Screen {
            let choices = |cell: Cell| {
                let reaches =
                    move |&window: &u8| Screen::reaches(window, (cell.row * 4 + cell.column) as usize);
                (0..9).rev().filter(reaches).map(move |window| StackEdit::Set(cell, window.into()))
            };
            return cells.flat_map(choices).collect();
        }

        let spans = |count: u32| chunks(count as usize).map(|span| span.start as u32..span.end as u32);
        let fine = Self::size(scene) <= FINE;
        let mut edits: Vec<StackEdit> = Vec::new();
        if self.is_oblong() {
            edits.extend(spans(height).map(|rows| StackEdit::Cut(rows, 0..0)));
            edits.extend(spans(width).map(|columns| StackEdit::Cut(0..0, columns)));
        } else {
            for rows in spans(height) {
                let mirrored = width - rows.end..width - rows.start;
                edits.extend([rows.clone(), mirrored].map(|columns| StackEdit::Cut(rows.clone(), columns)));
            }
            let crosses = cells.clone().take_while(|_| fine);
            edits
                .extend(crosses.map(|Cell { row, column }| StackEdit::Cut(row..row + 1, column..column + 1)));
        }
        edits.extend(chunks(scene.shapes().len()).take(4096).map(StackEdit::Lift));
        edits.push(StackEdit::Rename);
        for cell in cells.take_while(|_| fine) {
            let beside = [cell.column.saturating_sub(1), (cell.column + 1).min(width - 1)];
            let shapes = beside.into_iter().filter_map(|column| picture.shows(Cell { column, ..cell }));
            edits.extend([BARE].into_iter().chain(shapes).map(|shape| StackEdit::Set(cell, shape)));
        }
        edits
    }

    fn apply(&self, scene: &Scene, edit: &StackEdit) -> Option<Scene> {
        let mut sketch = Sketch::of(scene.picture());
        let mut shapes: Vec<(u32, Rect)> = scene.shapes().collect();
        match edit {
            StackEdit::Cut(rows, columns) => {
                sketch = sketch.without(rows, columns);
                shapes.iter_mut().for_each(|(_, extent)| *extent = cut(*extent, rows, columns));
                shapes.retain(|(_, extent)| extent.height > 0 && extent.width > 0);
            }
            StackEdit::Lift(gone) => {
                let gone: Vec<u32> = shapes.drain(gone.clone()).map(|(shape, _)| shape).collect();
                let under = self.paint_again(scene, &shapes)?;
                for (cell, under) in sketch.cells.iter_mut().zip(under.cells) {
                    *cell = if gone.binary_search(cell).is_ok() { under } else { *cell };
                }
            }
            StackEdit::Rename => {}
            &StackEdit::Set(cell, shape) => *sketch.at(cell) = shape,
        }
        // Windows are always numbered without gaps, and a smaller canvas may allow fewer colours.
        let too_high = shapes.last()?.0 as usize >= self.most_shapes(sketch.width as usize);
        if matches!(edit, StackEdit::Rename) || self.kind == Kind::Desktop || too_high {
            let renamed = |cell: u32| {
                shapes.binary_search_by_key(&cell, |&(shape, _)| shape).map_or(BARE, |at| at as u32)
            };
            sketch.cells.iter_mut().for_each(|cell| *cell = renamed(*cell));
        }
        sketch.scene(self.kind, &shapes.iter().map(|&(_, extent)| extent).collect::<Vec<_>>()).ok()
    }

    fn weight(&self, scene: &Scene) -> [u64; 4] {
        let picture = scene.picture();
        let cells = Sketch::of(picture).cells.into_iter().map(u64::from);
        if self.kind == Kind::Screen {
            // The plainest screen has the windows in the order of their numbers.
            return [0, 0, 0, cells.map(|window| 8 - window).sum()];
        }
        let painted = cells.filter(|&shape| shape != u64::from(BARE)).map(|shape| shape + 1).sum();
        [
            (picture.height() * picture.width()).into(),
            scene.shapes().len() as u64,
            picture.run_count() as u64,
            painted,
        ]
    }
}

impl Stacks {
    /// The picture that only these of a scene's shapes give, in the scene's order if it has one.
    fn paint_again(&self, scene: &Scene, shapes: &[(u32, Rect)]) -> Option<Sketch> {
        let mut sketch = Sketch::blank(scene.picture().height(), scene.picture().width()).ok()?;
        let order = match scene.prove().ok()? {
            Proof::Order(order) => order,
            _ => shapes.iter().map(|&(shape, _)| shape).collect(),
        };
        if let Kind::Print { .. } = self.kind {
            sketch.cells.fill(shapes.first()?.0);
        }
        for at in order.iter().filter_map(|name| shapes.binary_search_by_key(name, |&(shape, _)| shape).ok())
        {
            sketch.paint(shapes[at].0, shapes[at].1, scene.is_hollow());
        }
        Some(sketch)
    }
}

/// What is left of an extent when rows and columns are taken out.
fn cut(extent: Rect, rows: &Range<u32>, columns: &Range<u32>) -> Rect {
    let moved = |edge: u32, gone: &Range<u32>| edge - (edge.clamp(gone.start, gone.end) - gone.start);
    let (top, left) = (moved(extent.top, rows), moved(extent.left, columns));
    Rect {
        top,
        left,
        height: moved(extent.rows().end, rows) - top,
        width: moved(extent.columns().end, columns) - left,
    }
}

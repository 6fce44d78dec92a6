//! The steps of shrinking (delta debugging): ways to make a case smaller or simpler.

use std::ops::Range;

use super::canvas::{Canvas, ShapeKind};
use super::{Case, Pictures, Reduction};
use crate::duel::Tournament;
use crate::stack::{Cell, NO_SHAPE, Proof, Rect, Scene};

/// The halves of `0..count`, then its quarters, and so on down to single items.
pub fn chunks(count: usize) -> impl Iterator<Item = Range<usize>> {
    let lengths =
        std::iter::successors(Some(count / 2), |length| Some(length / 2)).take_while(|&length| length > 0);
    lengths
        .flat_map(move |length| (0..count).step_by(length).map(move |start| start..count.min(start + length)))
}

/// The most people, or cells a side, at which single duels and cells are changed too.
const DETAILED_SIZE: usize = 24;

/// The most ways to remove shapes that are tried. Further groups are too small to be worth a run each.
const MOST_REMOVALS: usize = 4096;

pub fn of_tournament(case: &Tournament) -> Vec<Reduction<'_, Tournament>> {
    let n = case.people();
    let drop = |gone: Range<usize>| -> Reduction<Tournament> {
        Box::new(move || {
            let old = |person| if person < gone.start { person } else { person + gone.len() };
            Tournament::from_fn(n - gone.len(), |a, b| case.beats(old(a), old(b))).ok()
        })
    };
    // Lets the lower number win between two groups. The plainest tournament is a ladder.
    let make_ladder = |(these, those): (Range<usize>, Range<usize>)| -> Reduction<Tournament> {
        Box::new(move || {
            let between = |a, b| these.contains(&a) && those.contains(&b);
            Tournament::from_fn(n, |a, b| case.beats(a, b) || between(a, b) || between(b, a)).ok()
        })
    };
    let pairs =
        (0..if n <= DETAILED_SIZE { n } else { 0 }).flat_map(|b| (0..b).map(move |a| (a..a + 1, b..b + 1)));
    let groups = [(0..n, 0..n)].into_iter().chain(chunks(n).map(|people| (people, 0..n))).chain(pairs);
    chunks(n).map(drop).chain(groups.map(make_ladder)).collect()
}

enum Change {
    /// Takes out these rows and columns.
    Cut(Range<u32>, Range<u32>),
    /// Takes out these of the shapes, in the order of their names, and shows what was under them.
    RemoveShapes(Range<usize>),
    /// Names the shapes consecutively.
    Rename,
    Set(Cell, u32),
}

pub fn of_picture<'a>(pictures: &'a Pictures, scene: &'a Scene) -> Vec<Reduction<'a, Scene>> {
    let picture = scene.picture();
    let (height, width) = (picture.height(), picture.width());
    let cells = picture.cells();
    let spans = |count: u32| chunks(count as usize).map(|span| span.start as u32..span.end as u32);
    let fine = scene.size() <= DETAILED_SIZE;
    let mut changes: Vec<Change> = Vec::new();
    if !pictures.is_square {
        changes.extend(spans(height).map(|rows| Change::Cut(rows, 0..0)));
        changes.extend(spans(width).map(|columns| Change::Cut(0..0, columns)));
    } else {
        // A square must lose as many columns as rows: those at the same place, or at the far side.
        for rows in spans(height) {
            let mirrored = width - rows.end..width - rows.start;
            changes.extend([rows.clone(), mirrored].map(|columns| Change::Cut(rows.clone(), columns)));
        }
        // Then every single row together with every single column, which cross at a cell.
        let crosses = cells.clone().take_while(|_| fine);
        changes.extend(crosses.map(|Cell { row, column }| Change::Cut(row..row + 1, column..column + 1)));
    }
    changes.extend(chunks(scene.shapes().len()).take(MOST_REMOVALS).map(Change::RemoveShapes));
    changes.push(Change::Rename);
    for cell in cells.take_while(|_| fine) {
        let beside = [cell.column.saturating_sub(1), (cell.column + 1).min(width - 1)];
        let shapes = beside.into_iter().filter_map(|column| picture.shows(Cell { column, ..cell }));
        changes.extend([NO_SHAPE].into_iter().chain(shapes).map(|shape| Change::Set(cell, shape)));
    }
    changes
        .into_iter()
        .map(|change| -> Reduction<Scene> { Box::new(move || apply(pictures, scene, &change)) })
        .collect()
}

fn apply(pictures: &Pictures, scene: &Scene, change: &Change) -> Option<Scene> {
    let mut canvas = Canvas::of(scene.picture());
    let mut shapes: Vec<(u32, Rect)> = scene.shapes().collect();
    match change {
        Change::Cut(rows, columns) => {
            canvas = canvas.without(rows, columns);
            shapes.iter_mut().for_each(|(_, extent)| *extent = cut(*extent, rows, columns));
            shapes.retain(|(_, extent)| extent.height > 0 && extent.width > 0);
        }
        Change::RemoveShapes(gone) => {
            let gone: Vec<u32> = shapes.drain(gone.clone()).map(|(shape, _)| shape).collect();
            let under = paint_again(pictures, scene, &shapes)?;
            for (cell, under) in canvas.cells.iter_mut().zip(under.cells) {
                *cell = if gone.binary_search(cell).is_ok() { under } else { *cell };
            }
        }
        Change::Rename => {}
        &Change::Set(cell, shape) => *canvas.at(cell) = shape,
    }
    // Windows are always numbered without gaps, and a smaller canvas may allow fewer colours.
    let too_high = shapes.last()?.0 as usize >= (pictures.most_shapes)(canvas.width as usize);
    if matches!(change, Change::Rename) || pictures.kind == ShapeKind::Windows || too_high {
        let renamed = |cell: u32| {
            shapes.binary_search_by_key(&cell, |&(shape, _)| shape).map_or(NO_SHAPE, |at| at as u32)
        };
        canvas.cells.iter_mut().for_each(|cell| *cell = renamed(*cell));
    }
    canvas.scene(pictures.kind, &shapes.iter().map(|&(_, extent)| extent).collect::<Vec<_>>()).ok()
}

/// The picture that only these of a scene's shapes give, in the scene's order if it has one.
fn paint_again(pictures: &Pictures, scene: &Scene, shapes: &[(u32, Rect)]) -> Option<Canvas> {
    let mut canvas = Canvas::blank(scene.picture().height(), scene.picture().width()).ok()?;
    let order = match scene.prove().ok()? {
        Proof::Order(order) => order,
        _ => shapes.iter().map(|&(shape, _)| shape).collect(),
    };
    if pictures.is_covered {
        canvas.cells.fill(shapes.first()?.0);
    }
    for at in order.iter().filter_map(|name| shapes.binary_search_by_key(name, |&(shape, _)| shape).ok()) {
        canvas.paint(shapes[at].0, shapes[at].1, scene.is_hollow());
    }
    Some(canvas)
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

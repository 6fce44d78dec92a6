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

pub fn of_picture<'a>(pictures: &'a Pictures, scene: &'a Scene) -> Vec<Reduction<'a, Scene>> {
    let picture = scene.picture();
    let (height, width) = (picture.height(), picture.width());
    let cells = picture.cells();
    let spans = |count: u32| chunks(count as usize).map(|span| span.start as u32..span.end as u32);
    let fine = scene.size() <= DETAILED_SIZE;
    let cut =
        |rows, columns| -> Reduction<Scene> { Box::new(move || without(pictures, scene, &rows, &columns)) };
    let mut steps = Vec::new();
    if !pictures.is_square {
        steps.extend(spans(height).map(|rows| cut(rows, 0..0)));
        steps.extend(spans(width).map(|columns| cut(0..0, columns)));
    } else {
        // A square must lose as many columns as rows: those at the same place, or at the far side.
        for rows in spans(height) {
            let mirrored = width - rows.end..width - rows.start;
            steps.extend([rows.clone(), mirrored].map(|columns| cut(rows.clone(), columns)));
        }
        // Then every single row together with every single column, which cross at a cell.
        let crosses = cells.clone().take_while(|_| fine);
        steps.extend(crosses.map(|Cell { row, column }| cut(row..row + 1, column..column + 1)));
    }
    for gone in chunks(scene.shapes().len()).take(MOST_REMOVALS) {
        steps.push(Box::new(move || without_shapes(pictures, scene, gone.clone())));
    }
    let shapes = || Vec::from_iter(scene.shapes());
    steps.push(Box::new(move || rebuilt(pictures, Canvas::of(picture), &shapes(), true)));
    for cell in cells.take_while(|_| fine) {
        let beside = [cell.column.saturating_sub(1), (cell.column + 1).min(width - 1)];
        let shown = beside.into_iter().filter_map(|column| picture.shows(Cell { column, ..cell }));
        for shape in [NO_SHAPE].into_iter().chain(shown) {
            steps.push(Box::new(move || {
                let mut canvas = Canvas::of(picture);
                *canvas.at(cell) = shape;
                rebuilt(pictures, canvas, &shapes(), false)
            }));
        }
    }
    steps
}

/// Takes out these rows and columns.
fn without(pictures: &Pictures, scene: &Scene, rows: &Range<u32>, columns: &Range<u32>) -> Option<Scene> {
    let moved = |edge: u32, gone: &Range<u32>| edge - (edge.clamp(gone.start, gone.end) - gone.start);
    let rest = |(shape, extent): (u32, Rect)| {
        let (top, left) = (moved(extent.top, rows), moved(extent.left, columns));
        let (height, width) =
            (moved(extent.rows().end, rows) - top, moved(extent.columns().end, columns) - left);
        (height > 0 && width > 0).then_some((shape, Rect { top, left, height, width }))
    };
    let shapes = Vec::from_iter(scene.shapes().filter_map(rest));
    rebuilt(pictures, Canvas::of(scene.picture()).without(rows, columns), &shapes, false)
}

/// Takes out these of the shapes, in the order of their names, and shows what was under them.
fn without_shapes(pictures: &Pictures, scene: &Scene, gone: Range<usize>) -> Option<Scene> {
    let (mut canvas, mut shapes) = (Canvas::of(scene.picture()), Vec::from_iter(scene.shapes()));
    let gone: Vec<u32> = shapes.drain(gone).map(|(shape, _)| shape).collect();
    for (cell, under) in canvas.cells.iter_mut().zip(paint_again(pictures, scene, &shapes)?.cells) {
        *cell = if gone.binary_search(cell).is_ok() { under } else { *cell };
    }
    rebuilt(pictures, canvas, &shapes, false)
}

/// If it `renames`, the shapes are named consecutively.
fn rebuilt(pictures: &Pictures, mut canvas: Canvas, shapes: &[(u32, Rect)], renames: bool) -> Option<Scene> {
    // Windows are always numbered without gaps, and a smaller canvas may allow fewer colours.
    let too_high = shapes.last()?.0 as usize >= (pictures.most_shapes)(canvas.width as usize);
    if renames || pictures.kind == ShapeKind::Windows || too_high {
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

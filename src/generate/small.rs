//! Exhaustive enumeration of the small pictures.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use super::arrangements::rect;
use super::canvas::{Canvas, ShapeKind};
use super::{Pictures, Sweep};
use crate::stack::{NO_SHAPE, Proof, Rect, Scene};

pub fn sweep(pictures: &Pictures, sizes: RangeInclusive<usize>) -> Sweep<Scene> {
    let kind = pictures.kind;
    let (least, most, contents) = match kind {
        ShapeKind::Frames => (3, 4, "three frames"),
        ShapeKind::Windows => (1, 2, "two windows"),
        ShapeKind::Solids => (1, 3, "three colours, their names aside"),
    };
    let sides = *sizes.start()..=most.min(*sizes.end());
    let (mut all, mut parts) = (Vec::new(), Vec::new());
    for side in sides.clone() {
        let before = all.len();
        let others = if pictures.is_square { side } else { least }..side;
        for (height, width) in others.flat_map(|other| [(other, side), (side, other)]).chain([(side, side)]) {
            all.extend(match kind {
                ShapeKind::Frames => frames(height, width),
                ShapeKind::Windows => desktops(height, width),
                ShapeKind::Solids => colourings(pictures, height, width),
            });
        }
        parts.push((format!("of-size-{side}"), all.len() - before));
    }
    Sweep {
        what: format!("pictures up to {0}×{0} with up to {contents}", sides.end()),
        complete: false,
        parts,
        nth: Box::new(move |index| all[index].0.scene(kind, &all[index].1)),
    }
}

/// Every list of `length` items.
fn lists<T: Clone>(items: &[T], length: usize) -> Vec<Vec<T>> {
    let longer = |list: &Vec<T>| {
        items.iter().map(|item| [list, std::slice::from_ref(item)].concat()).collect::<Vec<_>>()
    };
    (0..length).fold(vec![Vec::new()], |lists, _| lists.iter().flat_map(longer).collect())
}

fn rects(height: usize, width: usize, least: usize) -> Vec<Rect> {
    let spans =
        |room: usize| (least..=room).flat_map(move |size| (0..=room - size).map(move |from| (from, size)));
    spans(height)
        .flat_map(|(top, height)| spans(width).map(move |(left, width)| rect(top, left, height, width)))
        .collect()
}

fn canvas(height: usize, width: usize, cells: Vec<u32>) -> Canvas {
    Canvas { height: height as u32, width: width as u32, cells }
}

fn desktops(height: usize, width: usize) -> Vec<(Canvas, Vec<Rect>)> {
    let mut all = Vec::new();
    for windows in (1..=2).flat_map(|count| lists(&rects(height, width, 1), count)) {
        let pictures = lists(&[NO_SHAPE, 0, 1][..=windows.len()], height * width);
        all.extend(pictures.into_iter().map(|cells| (canvas(height, width, cells), windows.clone())));
    }
    all
}

fn frames(height: usize, width: usize) -> Vec<(Canvas, Vec<Rect>)> {
    let mut all = BTreeSet::new();
    for count in 1..=3 {
        let mut orders = lists(&[0, 1, 2][..count], count);
        orders.retain(|order| BTreeSet::from_iter(order).len() == count);
        for (extents, order) in
            lists(&rects(height, width, 3), count).iter().flat_map(|e| orders.iter().map(move |o| (e, o)))
        {
            let mut canvas = canvas(height, width, vec![NO_SHAPE; height * width]);
            order.iter().for_each(|&frame| canvas.paint(frame, extents[frame as usize], true));
            let whole = |scene: Scene| scene.shapes().map(|(_, extent)| extent).eq(extents.iter().copied());
            if canvas.scene(ShapeKind::Frames, &[]).is_ok_and(whole) {
                all.insert((count, canvas));
            }
        }
    }
    all.into_iter().map(|(_, canvas)| (canvas, Vec::new())).collect()
}

/// Colours are named in the order in which they first show.
fn colourings(pictures: &Pictures, height: usize, width: usize) -> Vec<(Canvas, Vec<Rect>)> {
    let bare = (!pictures.is_covered).then_some(NO_SHAPE);
    let longer = |cells: Vec<u32>| {
        let fresh = cells.iter().map(|shape| shape.wrapping_add(1)).max().unwrap_or(0);
        (0..=fresh.min(2)).chain(bare).map(move |shape| [&cells[..], &[shape]].concat())
    };
    let all = (0..height * width).fold(vec![Vec::new()], |all, _| all.into_iter().flat_map(longer).collect());
    let legal = |scene: Scene| {
        scene.shapes().len() > 0 && (!pictures.is_possible || matches!(scene.prove(), Ok(Proof::Order(_))))
    };
    let canvases = all.into_iter().map(|cells| canvas(height, width, cells));
    canvases
        .filter(|canvas| canvas.scene(pictures.kind, &[]).is_ok_and(legal))
        .map(|canvas| (canvas, Vec::new()))
        .collect()
}

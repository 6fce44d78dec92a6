//! The mistakes of the stack problems, made on purpose.

use std::collections::BTreeSet;

use anyhow::Result;

use super::{BuggySolver, KnownMistakes, Mistake, Symptom, imitated, those_that_apply};
use crate::problems::{Family, StackQuestion, Stacks};
use crate::stack::{Picture, Proof, Rect, Scene};

impl KnownMistakes for Stacks {
    fn mistakes(&self) -> Vec<Mistake<Self>> {
        let entry = |applies, id, symptom, does, advice| {
            (applies, Mistake { id, does, advice, symptoms: vec![symptom] })
        };
        let yes_or_no = matches!(self.question, StackQuestion::Possible { .. });
        let orders = matches!(self.question, StackQuestion::Orders);
        those_that_apply([
            entry(
                yes_or_no,
                "pairs-only",
                imitated([verdict(pairs_only)]),
                "sees only conflicts between two shapes",
                "A cycle of any length makes a picture impossible. Sort the shapes topologically, as \
                 `pecking explain --method` does, or search the demands for a cycle.",
            ),
            entry(
                yes_or_no,
                "duplicate-edges",
                Symptom::Imitated {
                    solvers: [true, false]
                        .map(|hidden| verdict(move |scene| duplicate_edges(scene, hidden)))
                        .into(),
                    lookalikes: "If the counts are sound, look for whatever else rejects every picture, such as a \
                                 shape that must be above itself, or a wrong number of shapes to place.",
                },
                "counts a demand once a cell, and takes it off once a pair",
                "Two cells can both put one shape above another. Look at where the in-degree goes up: it \
                 should only if the edge is new.",
            ),
            entry(
                orders,
                "one-order-only",
                imitated([reordered(|orders| orders.truncate(1))]),
                "prints the first order alone",
                "Every order is wanted. Look for a `return` or a flag that ends the search, or for a sort \
                 that never goes back to try another frame.",
            ),
            entry(
                orders,
                "top-first",
                imitated([
                    reordered(upside_down),
                    reordered(|orders| {
                        upside_down(orders);
                        orders.sort();
                    }),
                ]),
                "prints each order upside down",
                "The bottom frame comes first. Look at which way the edges point.",
            ),
            entry(
                matches!(self.question, StackQuestion::First { hidden: true }),
                "lone-colour",
                imitated([Box::new(lone_colour) as BuggySolver<Self>]),
                "lets a lone visible colour be first",
                "The other colours lie under it, so it came after them. Take 1 off when only one colour \
                 shows, unless N = 1.",
            ),
        ])
    }

    /// A cycle of three with no conflicting pair, so that a program which finds those is not taken for one that
    /// sees only pairs. Three rectangles that overlap in pairs all share a cell, so a fourth must cover it.
    fn rare_case() -> Result<Option<Scene>> {
        let rows = [[4, 4, 1, 1], [0, 0, 0, 1], [0, 2, 3, 1], [4, 2, 2, 2]];
        let picture = Picture::from_fn(4, 4, |cell| Some(rows[cell.row as usize][cell.column as usize]))?;
        Ok(Some(Scene::solids(picture)?))
    }

    fn looks_like_answer(&self, line: &str) -> bool {
        match self.question {
            StackQuestion::Possible { yes, no } => line == yes || line == no,
            StackQuestion::Orders => !line.is_empty() && line.bytes().all(|byte| byte.is_ascii_uppercase()),
            StackQuestion::First { .. } => line.parse::<usize>().is_ok(),
        }
    }
}

/// A program that says yes to these pictures.
fn verdict(accepts: impl Fn(&Scene) -> Result<bool> + 'static) -> BuggySolver<Stacks> {
    Box::new(move |family, scene| {
        let StackQuestion::Possible { yes, no } = family.question else { return right(family, scene) };
        Ok(format!("{}\n", if accepts(scene)? { yes } else { no }).into_bytes())
    })
}

/// A program that finds the orders, and changes the list of them.
fn reordered(change: fn(&mut Vec<String>)) -> BuggySolver<Stacks> {
    Box::new(move |family, scene| {
        let mut orders = String::from_utf8(right(family, scene)?)?.lines().map(String::from).collect();
        change(&mut orders);
        Ok((orders.join("\n") + "\n").into_bytes())
    })
}

fn upside_down(orders: &mut Vec<String>) {
    *orders = orders.iter().map(|order| order.chars().rev().collect()).collect();
}

fn lone_colour(family: &Stacks, scene: &Scene) -> Result<Vec<u8>> {
    match scene.shapes().len() {
        1 => Ok(format!("{}\n", family.hidden(scene) + 1).into_bytes()),
        _ => right(family, scene),
    }
}

fn right(family: &Stacks, scene: &Scene) -> Result<Vec<u8>> {
    let mut answer = Vec::new();
    family.answer(scene, &mut answer).map(|()| answer)
}

fn pairs_only(scene: &Scene) -> Result<bool> {
    let pairs: BTreeSet<_> = scene.demands()?.iter().map(|step| (step.above, step.below)).collect();
    let conflict = pairs.iter().any(|&(above, below)| pairs.contains(&(below, above)));
    let is_stray = |cell| match scene.picture().shows(cell) {
        Some(shown) => scene.covering(cell).all(|shape| shape != shown),
        None => scene.covering(cell).next().is_some(),
    };
    Ok(!conflict && !scene.picture().cells().any(is_stray))
}

/// A count that went up twice and comes down once keeps its shape from ever being placed. Some
/// programs leave out the shapes that are `hidden`.
fn duplicate_edges(scene: &Scene, hidden: bool) -> Result<bool> {
    let is_covered_twice = |(shape, extent): (u32, Rect)| {
        let shown = extent.cells().filter_map(|cell| scene.picture().shows(cell));
        let (own, above): (Vec<u32>, Vec<u32>) = shown.partition(|&shown| shown == shape);
        (hidden || !own.is_empty()) && BTreeSet::from_iter(&above).len() < above.len()
    };
    Ok(!scene.shapes().any(is_covered_twice) && matches!(scene.prove()?, Proof::Order(_)))
}

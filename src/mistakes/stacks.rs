//! The mistakes of the stack problems, made on purpose.

use std::collections::BTreeSet;

use anyhow::Result;

use super::{BuggySolver, KnownMistakes, Mistake, imitated};
use crate::problems::{Family, StackQuestion, Stacks};
use crate::stack::{Picture, Proof, Rect, Scene};

impl KnownMistakes for Stacks {
    fn mistakes(&self) -> Vec<Mistake<Self>> {
        let Self { noun, surface, .. } = self;
        let yes_or_no = matches!(self.question, StackQuestion::Possible { .. });
        let orders = matches!(self.question, StackQuestion::Orders);
        vec![
            Mistake::new(
                "pairs-only",
                [imitated([verdict(pairs_only)])],
                "misses long cycles",
                format!(
                    "It notices when two {noun}s each cover the other. But a longer cycle (A above B, B above C, \
                     and so on back to A) also makes the {surface} impossible. A topological sort finds cycles \
                     of every length."
                ),
            )
            .only_if(yes_or_no),
            Mistake::new(
                "duplicate-edges",
                [imitated([true, false].map(|hidden| verdict(move |scene| duplicate_edges(scene, hidden))))],
                "adds the same edge twice, but removes it only once",
                format!(
                    "One {noun} can cover another in several cells. Add 1 to the in-degree only when the edge \
                     is new."
                ),
            )
            .only_if(yes_or_no),
            Mistake::new(
                "one-order-only",
                [imitated([reordered(|orders| orders.truncate(1))])],
                "prints only the first order",
                format!(
                    "You must print every order. After you find one, go back and try each other {noun} that \
                     could come next (backtracking). Look for a `return` or a flag that ends the search."
                ),
            )
            .only_if(orders),
            Mistake::new(
                "top-first",
                [imitated([
                    reordered(upside_down),
                    reordered(|orders| {
                        upside_down(orders);
                        orders.sort();
                    }),
                ])],
                "prints each order from top to bottom",
                format!("The bottom {noun} must come first. Check the direction of your edges."),
            )
            .only_if(orders),
            Mistake::new(
                "lone-colour",
                [imitated([Box::new(lone_colour) as BuggySolver<Self>])],
                "is wrong when only one colour is visible",
                "All the other colours are hidden under that colour, so it cannot be the first. Subtract 1 \
                 when only one colour is visible, unless N = 1.",
            )
            .only_if(matches!(self.question, StackQuestion::First { hidden: true })),
        ]
    }

    fn causes_of_constant(&self, answer: &str) -> Vec<String> {
        let noun = self.noun;
        match self.question {
            StackQuestion::Possible { no, .. } if answer == no => vec![
                format!(
                    "When one {noun} covers another in two cells, do you count that twice, but take it away only once?"
                ),
                format!("Do you let a {noun} cover itself?"),
                format!("Do you finish with every {noun} exactly once?"),
            ],
            StackQuestion::Possible { yes, .. } if answer == yes => vec![
                format!("Do you look at every cell where one {noun} covers another?"),
                "Can your program ever find that no order works, and does that reach the line that prints?"
                    .into(),
            ],
            _ => Vec::new(),
        }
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
    Ok(!conflict && !matches!(scene.prove()?, Proof::Stray(_)))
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

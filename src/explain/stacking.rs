//! Whether some order gives a picture, and why.

use anyhow::Result;

use crate::problems::{StackQuestion, Stacks};
use crate::stack::{Cell, Proof, Scene};
use crate::words;

/// Up to so many shapes, the orders are counted. The count then fits a JavaScript number.
const FEW_SHAPES: usize = 18;

pub struct Stacking<'a> {
    pub family: &'a Stacks,
    pub scene: &'a Scene,
    pub proof: Proof,
    /// How many orders there are, if there is one and the shapes are few.
    pub orders: Option<u64>,
    /// The visible shapes that can have been first, if there is an order and the judge asks.
    pub first: Option<Vec<u32>>,
}

/// A cell that a conflict rests on.
pub struct Evidence {
    pub cell: Cell,
    /// The shape whose extent makes the point.
    pub within: u32,
    pub point: String,
}

impl<'a> Stacking<'a> {
    pub(super) fn new(family: &'a Stacks, scene: &'a Scene) -> Result<Self> {
        let mut stacking = Self { family, scene, proof: scene.prove()?, orders: None, first: None };
        if stacking.is_possible() && scene.shapes().len() <= FEW_SHAPES {
            stacking.orders = Some(scene.count_orders()?);
        }
        if stacking.is_possible() && matches!(family.question, StackQuestion::First { .. }) {
            stacking.first = Some(family.first(scene)?);
        }
        Ok(stacking)
    }

    pub fn is_possible(&self) -> bool {
        matches!(self.proof, Proof::Order(_))
    }

    pub fn headline(&self) -> &'static str {
        self.family.headlines[usize::from(!self.is_possible())]
    }

    /// What there is to say besides the order or the evidence.
    pub fn notes(&self) -> Vec<String> {
        let note = match (&self.proof, self.orders) {
            (Proof::Order(_), None) => "This order gives the picture.".into(),
            (Proof::Order(_), Some(1)) => "Only this order gives the picture.".into(),
            (Proof::Order(_), Some(orders)) => {
                format!("This is one of {} orders that give the picture.", words::grouped(orders))
            }
            (Proof::Cycle(_), _) => {
                format!(
                    "Each of these {}s must be above the next, and the last above the first.",
                    self.family.noun
                )
            }
            (Proof::Stray(_), _) => "No order can explain this cell.".into(),
        };
        [note].into_iter().chain(self.who_is_first()).collect()
    }

    pub fn evidence(&self) -> Vec<Evidence> {
        let (family, scene) = (self.family, self.scene);
        match &self.proof {
            Proof::Order(_) => Vec::new(),
            Proof::Cycle(steps) => steps
                .iter()
                .map(|&step| Evidence { cell: step.cell, within: step.below, point: family.step(step) })
                .collect(),
            &Proof::Stray(cell) => {
                let shape = scene.picture().shows(cell).or_else(|| scene.covering(cell).next());
                Vec::from_iter(shape.map(|within| Evidence {
                    cell,
                    within,
                    point: family.stray(scene, cell),
                }))
            }
        }
    }

    /// The answer to "how many can have been first?", with who they are.
    pub(super) fn who_is_first(&self) -> Option<String> {
        let (first, hidden) = (self.first.as_ref()?, self.family.hidden(self.scene) as u64);
        let visible = match first.len() {
            0 => None,
            1..=40 => Some(format!(
                "the visible {}",
                words::list(first.iter().map(|&shape| self.family.label(shape)), "and")
            )),
            many => Some(format!("{} visible ones", words::grouped(many as u64))),
        };
        let parts = visible.into_iter().chain((hidden > 0).then(|| words::count(hidden, "hidden one")));
        let lone = if first.is_empty() {
            " The one visible colour cannot, since the others lie under it."
        } else {
            ""
        };
        let total = words::count(first.len() as u64 + hidden, "colour");
        Some(format!("{total} can have been first: {}.{lone}", parts.collect::<Vec<_>>().join(", and ")))
    }
}

//! Whether some order gives a picture, and why.

use anyhow::Result;

use crate::problems::{StackQuestion, Stacks};
use crate::stack::{Cell, Proof, Scene, Step};
use crate::words;

/// The most shapes whose orders are all counted. The count then fits a JavaScript number.
const FEW_SHAPES: usize = 18;
/// The most orders that are counted one by one, where there are more shapes.
const MOST_COUNTED_ORDERS: usize = 10_000;
/// The most orders that a text or a page lists.
pub const LISTED_ORDERS: usize = 300;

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
pub struct ConflictCell {
    pub cell: Cell,
    /// The shape whose extent makes the point.
    pub within: u32,
    pub point: String,
}

impl<'a> Stacking<'a> {
    pub(super) fn new(family: &'a Stacks, scene: &'a Scene) -> Result<Self> {
        let mut stacking = Self { family, scene, proof: scene.prove()?, orders: None, first: None };
        // Where the judge lists every order, the one that is shown is the first of them.
        if let (Proof::Order(order), StackQuestion::Orders) = (&mut stacking.proof, family.question) {
            *order = scene.orders()?.next().expect("there is an order");
        }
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

    /// What heads the case while its answer is hidden.
    pub fn question(&self) -> String {
        let (noun, surface) = (self.family.noun, self.family.surface);
        match self.family.question {
            StackQuestion::Possible { .. } => format!("Does some order of the {noun}s give this {surface}?"),
            StackQuestion::Orders => format!("Which orders of the {noun}s give this {surface}?"),
            StackQuestion::First { .. } => format!("How many {noun}s can have been first?"),
        }
    }

    /// What the judge wants to hear, in words, unless the headline says it already. It lists at most `orders`.
    pub fn answer(&self, orders: usize) -> Result<Option<String>> {
        Ok(match self.family.question {
            StackQuestion::Possible { yes, no } => {
                let answer = if self.is_possible() { yes } else { no };
                (answer != self.headline()).then(|| format!("The answer is {answer}."))
            }
            _ if !self.is_possible() => Some("The judge promises an order, so it never asks this.".into()),
            StackQuestion::Orders => Some(self.list_orders(orders)?),
            StackQuestion::First { .. } => {
                self.who_is_first().map(|first| format!("The answer is that {first}"))
            }
        })
    }

    fn list_orders(&self, most: usize) -> Result<String> {
        let word = |order: Vec<u32>| order.into_iter().map(|shape| self.family.label(shape)).collect();
        let first: Vec<String> = self.scene.orders()?.take(most).map(word).collect();
        let count = match self.orders {
            Some(count) => count,
            None => self.scene.orders()?.take(MOST_COUNTED_ORDERS + 1).count() as u64,
        };
        let is_over = self.orders.is_none() && count > MOST_COUNTED_ORDERS as u64;
        let all = words::count(count - u64::from(is_over), "order");
        let (over, is_whole) = (if is_over { "over " } else { "" }, count == first.len() as u64);
        let first = words::list(first, "and");
        Ok(match is_whole {
            true => format!("The answer has {all}: {first}."),
            false => format!(
                "The answer has {over}{all}, and “pecking solve” prints them all. It starts with {first}; the rest \
                 is left out here."
            ),
        })
    }

    /// What there is to say of the order or the conflict.
    pub fn note(&self) -> String {
        let (noun, surface) = (self.family.noun, self.family.surface);
        let order = match self.orders {
            None => format!("this order gives the {surface}"),
            Some(1) => format!("only this order gives the {surface}"),
            Some(orders) => {
                format!("this is one of {} orders that give the {surface}", words::grouped(orders))
            }
        };
        match &self.proof {
            Proof::Order(_) if self.family.hidden(self.scene) > 0 => {
                format!("If the hidden colours are painted first, then {order}.")
            }
            Proof::Order(_) => format!("{}{}.", order[..1].to_uppercase(), &order[1..]),
            Proof::Cycle(_) => format!(
                "Each of these {noun}s must be above the next, and the last above the first. No order can do that."
            ),
            Proof::Stray(_) => "No order can explain this cell.".into(),
        }
    }

    /// Made as it is read, since a cycle may have millions of steps.
    pub fn conflict(&self) -> impl Iterator<Item = ConflictCell> {
        let (family, scene) = (self.family, self.scene);
        let (steps, stray) = match &self.proof {
            Proof::Order(_) => (&[][..], None),
            Proof::Cycle(steps) => (&steps[..], None),
            &Proof::Stray(cell) => (&[][..], Some(cell)),
        };
        let step =
            |&step: &Step| ConflictCell { cell: step.cell, within: step.below, point: family.step(step) };
        steps.iter().map(step).chain(stray.and_then(|cell| {
            let within = scene.picture().shows(cell).or_else(|| scene.covering(cell).next())?;
            Some(ConflictCell { cell, within, point: family.stray(scene, cell) })
        }))
    }
}

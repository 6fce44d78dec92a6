//! The sentences about a case that text, pages and figures share.

use anyhow::Result;

use crate::duel::{Seating, Tournament};
use crate::problems::{Duels, StackQuestion, Stacks};
use crate::stack::{Cell, Proof, Scene};
use crate::words;

/// Up to so many shapes, the orders are counted. The count then fits a JavaScript number.
pub const FEW_SHAPES: usize = 18;

impl Duels {
    /// Names the winners if there are at most `most`.
    pub fn verdict(&self, case: &Tournament, winners: &[usize], most: usize) -> String {
        let seating = if self.seating == Seating::Circle { "circle" } else { "row" };
        let names = if winners.len() <= most {
            format!(": {}", words::people(winners, "and"))
        } else {
            String::new()
        };
        format!("{} of the {} in the {seating} can win{names}.", winners.len(), case.people())
    }
}

impl Stacks {
    pub fn verdict(&self, proof: &Proof) -> &'static str {
        self.headlines[usize::from(!matches!(proof, Proof::Order(_)))]
    }

    /// What there is to say besides the order or the steps.
    pub fn notes(&self, scene: &Scene, proof: &Proof) -> Result<Vec<String>> {
        let mut notes = vec![match proof {
            Proof::Order(order) if order.len() > FEW_SHAPES => "This order gives the picture.".into(),
            Proof::Order(_) => match scene.count_orders()? {
                1 => "Only this order gives the picture.".into(),
                orders => format!("This is one of {} orders that give the picture.", words::grouped(orders)),
            },
            Proof::Cycle(_) => {
                format!("Each of these {}s must be above the next, and the last above the first.", self.noun)
            }
            Proof::Stray(_) => "No order can explain this cell.".into(),
        }];
        if let (Proof::Order(_), StackQuestion::First { .. }) = (proof, self.question) {
            notes.push(self.who_is_first(scene)?);
        }
        Ok(notes)
    }

    /// Each cell that a conflict rests on, the shape whose extent makes the point, and the point.
    pub fn evidence(&self, scene: &Scene, proof: &Proof) -> Vec<(Cell, u32, String)> {
        match proof {
            Proof::Order(_) => Vec::new(),
            Proof::Cycle(steps) => {
                steps.iter().map(|&step| (step.cell, step.below, self.step(step))).collect()
            }
            &Proof::Stray(cell) => {
                let shape = scene.picture().shows(cell).or_else(|| scene.covering(cell).next());
                Vec::from_iter(shape.map(|shape| (cell, shape, self.stray(scene, cell))))
            }
        }
    }

    /// The answer to "how many can have been first?", with who they are.
    pub fn who_is_first(&self, scene: &Scene) -> Result<String> {
        let (first, hidden) = (self.first(scene)?, self.hidden(scene) as u64);
        let visible = match first.len() {
            0 => None,
            1..=40 => Some(format!(
                "the visible {}",
                words::list(first.iter().map(|&shape| self.label(shape)), "and")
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
        Ok(format!("{total} can have been first: {}.{lone}", parts.collect::<Vec<_>>().join(", and ")))
    }
}

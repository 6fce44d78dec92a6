//! What the stack problems ask, and what they call their shapes.

use std::io::Write;

use anyhow::{Result, bail};

use super::Family;
use crate::stack::{Cell, Proof, Scene, Step};
use crate::words::{cut_short, place};

pub struct Stacks {
    /// What the judge calls a shape.
    pub noun: &'static str,
    /// What it calls the grid of cells.
    pub surface: &'static str,
    pub question: StackQuestion,
    /// What heads the explanation of a possible picture, and of an impossible one.
    pub headlines: [&'static str; 2],
}

#[derive(Clone, Copy)]
pub enum StackQuestion {
    /// Whether there is an order, as one of two lines. The other questions promise that there is.
    Possible { yes: &'static str, no: &'static str },
    /// Every order, as a line of letters. The other questions number their shapes from 1.
    Orders,
    /// How many colours can have been first: among one for each cell if `hidden`, else among those that show.
    First { hidden: bool },
}

impl Family for Stacks {
    type Case = Scene;

    fn answer(&self, scene: &Scene, out: &mut dyn Write) -> Result<()> {
        match self.question {
            StackQuestion::Possible { yes, no } => {
                writeln!(out, "{}", if scene.is_possible()? { yes } else { no })?;
            }
            StackQuestion::Orders => {
                self.check_promise(scene)?;
                let mut line = Vec::new();
                for order in scene.orders()? {
                    line.clear();
                    line.extend(order.iter().map(|&frame| b'A' + frame as u8).chain([b'\n']));
                    out.write_all(&line)?;
                }
            }
            StackQuestion::First { .. } => {
                let first = if self.has_lone_colour(scene) { 0 } else { scene.count_first()? };
                if first == 0 {
                    self.check_promise(scene)?;
                }
                writeln!(out, "{}", first + self.hidden(scene))?;
            }
        }
        Ok(())
    }

    fn check_promise(&self, scene: &Scene) -> Result<()> {
        if let StackQuestion::Possible { .. } = self.question {
            return Ok(());
        }
        match scene.prove()? {
            Proof::Order(_) => Ok(()),
            conflict => {
                bail!(
                    "no order gives this {}, so the judge would never ask it: {}",
                    self.surface,
                    self.in_brief(scene, &conflict)
                )
            }
        }
    }
}

impl Stacks {
    /// For a judge who has pictures, and whose answer is no sentence.
    pub(super) const fn plain(noun: &'static str, question: StackQuestion) -> Self {
        let headlines = ["This picture is possible.", "This picture is impossible."];
        Self { noun, surface: "picture", question, headlines }
    }

    /// The visible colours that can have been first.
    pub fn first(&self, scene: &Scene) -> Result<Vec<u32>> {
        Ok(if self.has_lone_colour(scene) { Vec::new() } else { scene.can_be_first()? })
    }

    /// Hidden colours must lie under a visible one, so a lone visible colour came after them.
    fn has_lone_colour(&self, scene: &Scene) -> bool {
        scene.shapes().len() == 1 && self.hidden(scene) > 0
    }

    /// How many colours were painted, do not show, and count for the question. Each can have been first.
    pub fn hidden(&self, scene: &Scene) -> usize {
        match self.question {
            StackQuestion::First { hidden: true } => {
                (scene.picture().width() as usize).pow(2) - scene.shapes().len()
            }
            _ => 0,
        }
    }

    /// A shape's letter, if the judge uses letters.
    pub fn letter(&self, shape: u32) -> Option<char> {
        matches!(self.question, StackQuestion::Orders).then(|| char::from(b'A' + shape as u8))
    }

    /// A shape's name as the judge writes it.
    pub fn label(&self, shape: u32) -> String {
        self.letter(shape).map_or_else(|| (shape + 1).to_string(), String::from)
    }

    pub fn step(&self, Step { above, below, cell }: Step) -> String {
        format!("{} is above {} at {}", self.label(above), self.label(below), place(cell))
    }

    pub fn stray(&self, scene: &Scene, cell: Cell) -> String {
        let noun = self.noun;
        let Some(shape) = scene.picture().shows(cell) else {
            let holder = scene.covering(cell).next().map(|shape| self.label(shape)).unwrap_or_default();
            return format!("the background shows at {}, which is inside {noun} {holder}", place(cell));
        };
        let reason =
            if scene.is_hollow() { "which is inside it, where it is empty" } else { "which is outside it" };
        format!("{noun} {} shows at {}, {reason}", self.label(shape), place(cell))
    }

    /// A proof as one clause, cut short if it is long.
    pub fn in_brief(&self, scene: &Scene, proof: &Proof) -> String {
        match proof {
            Proof::Order(order) => {
                let order = cut_short(order.iter().map(|&shape| self.label(shape)), 60, ", ", ", ");
                format!("this order, from bottom to top, gives the {}: {order}", self.surface)
            }
            Proof::Cycle(steps) => cut_short(steps.iter().map(|&step| self.step(step)), 12, " and ", " and "),
            Proof::Stray(cell) => self.stray(scene, *cell),
        }
    }
}

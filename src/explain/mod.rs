//! One model of a case: its answer, its proof and the sentences about them. The renderers lay out
//! what it gives, and ask no engine for a proof.

mod attempt;
mod captions;
mod chart;
mod compare;
mod first_colours;
mod first_lines;
pub mod method;
mod readings;
mod review;
mod stacking;
mod tournament;

use anyhow::Result;

use crate::duel::Tournament;
use crate::error::SizeLimit;
use crate::input::SizeLimits;
use crate::problems::{Duels, Family, Stacks};
use crate::stack::Scene;
pub use captions::CAPTIONS;
pub use chart::{Chart, FILLS};
pub use compare::critique;
pub use first_colours::FirstReason;
pub use first_lines::FirstLines;
use review::Review;
pub use stacking::{ConflictCell, LISTED_ORDERS, Stacking};
pub use tournament::{Interval, PersonResult, SolvedTournament};

/// The largest case that is drawn, or that the method is worked through.
pub const DRAWN: SizeLimits = SizeLimits {
    people: SizeLimit { most: 200, what: "people for a drawing or the method; plain `explain` takes more" },
    cells: SizeLimit { most: 250_000, what: "cells for a drawing or the method; plain `explain` takes more" },
    shapes: SizeLimit { most: 1_000, what: "shapes for a drawing or the method; plain `explain` takes more" },
};

pub enum Explanation<'a> {
    Tournament(SolvedTournament<'a>),
    Stacking(Stacking<'a>),
}

pub trait Explain: Family {
    /// `who` is the one person who was asked about.
    fn explain<'a>(&'a self, case: &'a Self::Case, who: Option<usize>) -> Result<Explanation<'a>>;

    /// What is wrong with the answer to case `index`, in the lines of an output for all of `cases`.
    fn review(&self, output: &[&str], cases: &[Self::Case], index: usize) -> Result<Review>;
}

impl Explain for Duels {
    fn explain<'a>(&'a self, case: &'a Tournament, who: Option<usize>) -> Result<Explanation<'a>> {
        SolvedTournament::new(self, case, who).map(Explanation::Tournament)
    }

    fn review(&self, output: &[&str], cases: &[Tournament], index: usize) -> Result<Review> {
        Ok(SolvedTournament::new(self, &cases[index], None)?.review(output, cases, index))
    }
}

impl Explain for Stacks {
    fn explain<'a>(&'a self, case: &'a Scene, _: Option<usize>) -> Result<Explanation<'a>> {
        Stacking::new(self, case).map(Explanation::Stacking)
    }

    fn review(&self, output: &[&str], cases: &[Scene], index: usize) -> Result<Review> {
        Ok(Review { reasons: Stacking::new(self, &cases[index])?.review(output, cases, index)?, who: None })
    }
}

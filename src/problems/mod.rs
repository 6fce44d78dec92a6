//! The judge problems: one file each, and one table that lists them.

mod desktop;
mod duels;
mod frame_stacking;
mod frame_up;
mod layout;
mod modern_art;
mod modern_art_bronze;
mod musket;
mod musket_poi;
mod pipeline;
mod problem;
mod random_tournament;
mod stacks;
mod strange_printer;
mod suite;
mod window_pains;

pub use duels::{DuelQuestion, Duels};
pub use layout::{Layout, Reader};
pub use problem::{About, Drivers, Family, Problem};
pub use stacks::{Naming, PLAIN_HEADLINES, StackQuestion, Stacks};
pub use suite::suite;

pub static ALL: [AnyProblem; 10] = [
    AnyProblem::Duels(&musket::PROBLEM),
    AnyProblem::Duels(&musket_poi::PROBLEM),
    AnyProblem::Duels(&random_tournament::PROBLEM),
    AnyProblem::Stacks(&window_pains::PROBLEM),
    AnyProblem::Stacks(&desktop::PROBLEM),
    AnyProblem::Stacks(&frame_stacking::PROBLEM),
    AnyProblem::Stacks(&frame_up::PROBLEM),
    AnyProblem::Stacks(&strange_printer::PROBLEM),
    AnyProblem::Stacks(&modern_art::PROBLEM),
    AnyProblem::Stacks(&modern_art_bronze::PROBLEM),
];

#[derive(Clone, Copy)]
pub enum AnyProblem {
    Duels(&'static Problem<Duels>),
    Stacks(&'static Problem<Stacks>),
}

/// Evaluates an expression that is generic over the family.
macro_rules! with_problem {
    ($any:expr, $problem:ident => $work:expr) => {
        match $any {
            $crate::problems::AnyProblem::Duels($problem) => $work,
            $crate::problems::AnyProblem::Stacks($problem) => $work,
        }
    };
}
pub(crate) use with_problem;

impl AnyProblem {
    pub fn about(self) -> &'static About {
        with_problem!(self, problem => &problem.about)
    }
}

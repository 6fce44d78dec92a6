//! The judge problems: one file each, and one table that lists them.

mod duels;
mod layout;
mod pipeline;
mod problem;
mod stacks;

// One file a problem.
mod desktop;
mod frame_stacking;
mod frame_up;
mod modern_art;
mod modern_art_bronze;
mod musket;
mod musket_poi;
mod random_tournament;
mod strange_printer;
mod window_pains;

use crate::input::{Mode, Scanner};
pub use crate::terms::Terms;
pub use duels::{DuelQuestion, Duels};
pub use layout::{Layout, Reader};
pub use problem::{About, Family, Problem};
pub use stacks::{StackQuestion, Stacks};

/// The two main problems, then their relatives.
pub static ALL: &[AnyProblem] = &[
    AnyProblem::Duels(&musket::PROBLEM),
    AnyProblem::Stacks(&window_pains::PROBLEM),
    AnyProblem::Duels(&musket_poi::PROBLEM),
    AnyProblem::Duels(&random_tournament::PROBLEM),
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
    /// The problem with this name or alias. Letter case, spaces, `-` and `_` make no difference.
    pub fn named(name: &str) -> Option<Self> {
        let normalize = |name: &str| name.replace([' ', '-', '_'], "").to_ascii_lowercase();
        ALL.iter().copied().find(|problem| {
            let about = problem.about();
            about.aliases.iter().chain([&about.name]).any(|known| normalize(known) == normalize(name))
        })
    }

    pub fn about(self) -> &'static About {
        with_problem!(self, problem => &problem.about)
    }

    /// Whether it can read `head`, or, if that is only part of the file, gets to its end.
    fn reads(self, head: &[u8], whole: bool) -> bool {
        let mut reader = Reader::new(self.about().layout, Scanner::new("", head, Mode::Lenient));
        with_problem!(self, problem => problem.read_all(&mut reader).is_ok())
            || !whole && reader.scanner.offset() == head.len() as u64
    }
}

impl About {
    /// A reader of a user's file. Its faults name the other problems as which the file's start reads well, and say
    /// if only the first line is missing.
    pub fn reader<'a>(&self, scanner: Scanner<'a>) -> Reader<'a> {
        let (name, mut reader) = (self.name, Reader::new(self.layout, scanner));
        reader.hint = Some(Box::new(move |head, whole| {
            let readers = ALL.iter().filter(|problem| problem.reads(head, whole));
            let names: Vec<_> = readers.map(|problem| problem.about().name).collect();
            if names.contains(&name) {
                return None;
            }
            let missing =
                with_problem!(AnyProblem::named(name)?, problem => problem.missing_first_line(head));
            let other = format!("this looks like an input for `{}`", names.join("` or `"));
            let hints = missing.filter(|_| whole).into_iter().chain((!names.is_empty()).then_some(other));
            hints.reduce(|missing, other| format!("{missing}\nOr {other}"))
        }));
        reader
    }
}

//! How the search for a fix can end.

use std::time::Duration;

use crate::judge::outcome::Failure;
use crate::judge::task::Coverage;
use crate::judge::tutor::Diagnosis;
use crate::repair::LineChange;

pub enum FixOutcome {
    Found(Fix),
    /// Edits that each remove a symptom, and how the program fails with them.
    Partial(Changes, Box<Failure>),
    NotFound {
        tried: usize,
        all: usize,
        end: End,
    },
    NotSought(Obstacle),
}

pub struct Changes {
    pub lines: Vec<LineChange>,
    /// What they are for, with the lines that each sentence is about.
    pub purposes: Vec<(Vec<usize>, &'static str)>,
}

pub struct Fix {
    pub changes: Changes,
    /// What the edited program has passed.
    pub coverage: Coverage,
    pub is_sanitized: bool,
    /// What the sanitizers say of the program with and without the fix.
    pub old_diagnostic: Option<String>,
    /// The mistake that it proves, unless the program's behaviour has proved one already.
    pub diagnosis: Option<Diagnosis>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum End {
    Exhausted,
    OutOfTime(Duration),
    Interrupted,
}

pub enum Obstacle {
    /// There is no source, or the failure may be the machine's.
    Silent,
    Language(&'static str),
    /// What follows "because".
    Task(&'static str),
    TooLarge,
    Unreadable,
    /// There is no sandbox, and this word of the source may reach outside its folder.
    SideEffect(String),
    Error(String),
}

impl FixOutcome {
    pub fn fix(&self) -> Option<&Fix> {
        if let Self::Found(fix) = self { Some(fix) } else { None }
    }

    pub fn partial(&self) -> Option<&Changes> {
        if let Self::Partial(changes, _) = self { Some(changes) } else { None }
    }

    pub fn mistake(&self) -> Option<&'static str> {
        Some(self.fix()?.diagnosis.as_ref()?.id)
    }
}

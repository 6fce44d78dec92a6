//! An input, a program's run on it, and the verdict.

use std::any::Any;
use std::sync::Arc;

use serde::{Serialize, Serializer};

use crate::process::Run;

/// An input with its right answer. A copy shares the bytes.
#[derive(Clone)]
pub struct Test {
    pub input: Arc<[u8]>,
    pub expected: Arc<[u8]>,
    /// If not, it can show only a crash, or too much time or memory.
    pub has_answer: bool,
    pub origin: Origin,
    pub name: Option<String>,
    /// Whether the program's author may learn only its name and the verdict.
    pub is_secret: bool,
    /// How the task made it.
    pub notes: Option<Arc<dyn Any + Send + Sync>>,
    /// The size of each case in it.
    pub sizes: Arc<[usize]>,
    /// The most cases that a right program must have room for. With more, a failure counts only once a part
    /// of the input shows it.
    pub legal_cases: usize,
    /// If not, it has more cases than the judge is known to send, and may take longer than the time limit.
    pub is_timed_whole: bool,
    /// Whether a run on it shows what the program would cost at the judge.
    pub shows_cost: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Origin {
    /// A file of the user's.
    Given,
    /// A failure of an earlier run.
    Saved,
    Sample,
    Small,
    Random,
    Largest,
}

#[derive(Clone)]
pub struct Trial {
    pub test: Test,
    pub run: Run,
    pub verdict: Verdict,
    /// What a checker said of a wrong answer.
    pub checker: Option<String>,
    /// Whether an earlier run on the same input was out of time.
    pub is_second_try: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verdict {
    Accepted,
    WrongAnswer,
    TimeLimit,
    MemoryLimit,
    RuntimeError,
    OutputLimit,
    /// Of a source, and never of a trial.
    CompileError,
}

pub enum Check {
    Right,
    /// With a checker's words.
    Wrong(Option<String>),
    /// The answer turned out not to be trustworthy.
    Unknown,
}

/// In the order of [`Verdict`].
const VERDICTS: [(&str, &str); 7] = [
    ("AC", "Accepted"),
    ("WA", "Wrong answer"),
    ("TLE", "Time limit exceeded"),
    ("MLE", "Memory limit exceeded"),
    ("RE", "Runtime error"),
    ("OLE", "Output limit exceeded"),
    ("CE", "Compile error"),
];

/// The error of work that is no longer wanted, or whose time is over.
#[derive(Debug, thiserror::Error)]
#[error("interrupted")]
pub struct Stopped;

/// The error of a problem's own program or data, which is never a student's.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct ProblemFault(pub String);

impl Check {
    pub fn of(is_right: bool) -> Self {
        if is_right { Self::Right } else { Self::Wrong(None) }
    }
}

impl Stopped {
    /// `None` if the work was stopped.
    pub fn caught<T>(result: anyhow::Result<T>) -> anyhow::Result<Option<T>> {
        result.map(Some).or_else(|error| error.downcast::<Self>().map(|_| None))
    }
}

impl Test {
    /// One case, whose size is its length.
    pub fn new(input: impl Into<Arc<[u8]>>, expected: impl Into<Arc<[u8]>>, origin: Origin) -> Self {
        let (input, expected) = (input.into(), expected.into());
        let sizes = [input.len()].into();
        Self {
            input,
            expected,
            origin,
            name: None,
            has_answer: true,
            is_secret: false,
            notes: None,
            sizes,
            legal_cases: usize::MAX,
            is_timed_whole: true,
            shows_cost: true,
        }
    }

    pub fn cases(&self) -> usize {
        self.sizes.len()
    }

    /// That of its largest case.
    pub fn size(&self) -> usize {
        self.sizes.iter().copied().max().unwrap_or(0)
    }
}

impl Trial {
    pub fn is_right(&self) -> bool {
        self.verdict == Verdict::Accepted
    }

    /// Whether the program ended in good order, so that its output is all that it meant to say.
    pub fn is_answered(&self) -> bool {
        matches!(self.verdict, Verdict::Accepted | Verdict::WrongAnswer)
    }
}

impl Verdict {
    pub fn code(self) -> &'static str {
        VERDICTS[self as usize].0
    }

    pub fn name(self) -> &'static str {
        VERDICTS[self as usize].1
    }
}

impl Serialize for Verdict {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.code())
    }
}

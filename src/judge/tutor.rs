//! What only someone who knows the problem can say of a failure.

use std::rc::Rc;
use std::time::Duration;

use anyhow::Result;

use super::test::{Test, Trial};

pub trait Tutor: Sync {
    fn mistakes(&self) -> Vec<KnownMistake>;

    /// The first known mistake that fits the program.
    fn diagnose(&self, program: &FailedProgram) -> Result<Option<Diagnosis>>;

    /// What the input holds, such as "2 cases of size 3".
    fn describe(&self, test: &Test) -> String;

    /// Why this output is wrong, if there is more to say than where it differs.
    fn review(&self, trial: &Trial, output: &str) -> Result<Option<Review>>;

    /// What it means that the program is out of time on this input.
    fn explain_timeout(&self, shrunk: &Shrunk) -> String;

    /// Whether a line of an output is as good as the right one.
    fn is_same_line(&self, _test: &Test, right: &str, said: &str) -> bool {
        right == said
    }

    /// Sentences on where the input and its answer came from, if they may be what is wrong.
    fn provenance(&self, _test: &Test) -> Option<String> {
        None
    }

    /// What decides the first case that was answered wrongly, if the fault may be in the method. `file` holds the input.
    fn lesson(&self, _trial: &Trial, _mistake: Option<&str>, _file: &str) -> Option<Lesson> {
        None
    }
}

pub struct KnownMistake {
    pub id: &'static str,
    /// What follows "your program".
    pub does: String,
    pub advice: String,
}

/// A program whose mistake is sought.
pub struct FailedProgram<'a> {
    pub failure: &'a Trial,
    pub time_limit: Duration,
    /// Runs it once, for this long. It fails with `Stopped` once the time for such runs is over.
    pub run: &'a dyn Fn(&Test, Duration) -> Result<Rc<Trial>>,
    /// A few quick tests.
    pub probes: &'a dyn Fn() -> Result<Vec<Test>>,
    /// A file that the source opens, and that its runs are not given.
    pub own_file: Option<&'a str>,
    /// The sanitizers' first diagnostic on the failing input. It may cost a build.
    pub sanitizer: &'a dyn Fn() -> Option<String>,
}

pub struct Diagnosis {
    pub id: &'static str,
    /// One paragraph: what the program does, the evidence, and what to look for.
    pub text: String,
    /// Questions that follow it. With any, the cause is not known, and this is only a clue.
    pub checks: Vec<String>,
}

/// Where an output first goes wrong, and why.
#[derive(Default)]
pub struct Review {
    /// From 0. `None` if no one case is to blame.
    pub case: Option<usize>,
    pub reasons: Vec<String>,
    /// Whether a checker has decided, so that the expected output is only one of those that are right.
    pub is_checked: bool,
}

/// The smallest failure that was found.
pub struct Shrunk {
    pub trial: Trial,
    /// Whether the program failed in the same way when it was given the input again.
    pub repeats: bool,
    /// Whether shrinking stopped before it had tried everything.
    pub cut_short: bool,
    /// Whether it is a file of the user's that is out of time only because it holds too many cases.
    pub is_too_long: bool,
    /// The size of the largest case that the program is known to pass.
    pub largest_passed: Option<usize>,
}

pub struct Lesson {
    pub reason: String,
    /// The words of a command that shows the whole method.
    pub command: Vec<String>,
}

//! Finding the fix: list the small edits of a source, screen them on a few inputs, and confirm the most
//! natural of those that are left.

mod confirm;
#[path = "../report/fix.rs"]
mod report;
mod screen;

use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::broad::{BroadTest, Coverage};
use super::trial::Test;
use super::{Failure, Session, Submission};
use crate::generate::Case;
use crate::mistakes::KnownMistakes;
use crate::process::{Ending, Sandbox, Status};
use crate::repair::{Candidate, Hints, LineChange, MAX_REPAIR_BYTES, candidates, line_changes, side_effect};
use crate::toolchain::Builder;
use confirm::Confirmation;
pub use report::FixReport;
use screen::Screen;

pub const DEFAULT_FIX_BUDGET: Duration = Duration::from_secs(30);
/// How often the clock and Ctrl-C are looked at.
const TICK: Duration = Duration::from_millis(20);
/// A program that fails only above this size has probably too little room.
const LARGE_SIZE: usize = 12;

pub struct FixSettings<'a, C> {
    /// The user's inputs and the saved failures, which a fix must pass too.
    pub inputs: Vec<&'a [C]>,
    pub budget: Duration,
    pub jobs: usize,
    /// Made when it is needed, if it is not given.
    pub broad_test: Option<&'a BroadTest>,
}

pub enum FixOutcome {
    Found(Fix),
    /// Of so many edits, so many were tried.
    NotFound {
        tried: usize,
        all: usize,
        end: End,
    },
    NotSought(Obstacle),
}

pub struct Fix {
    pub changes: Vec<LineChange>,
    coverage: Coverage,
    is_sanitized: bool,
    /// The id of the mistake that it proves.
    pub proves: Option<&'static str>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum End {
    Exhausted,
    OutOfTime(Duration),
    Interrupted,
}

pub enum Obstacle {
    NoSource,
    Language(&'static str),
    TooLarge,
    Unreadable,
    /// The failure may be the machine's.
    SmallStack,
    /// There is no sandbox, and this word of the source may reach outside its folder.
    SideEffect(String),
    Error(String),
}

impl FixOutcome {
    pub fn fix(&self) -> Option<&Fix> {
        if let Self::Found(fix) = self { Some(fix) } else { None }
    }
}

impl<F: KnownMistakes> Session<'_, F> {
    /// An error ends only the search for the fix, so the failure is never lost.
    pub fn find_fix(
        &self,
        submission: &Submission,
        failure: &Failure<F::Case>,
        settings: &FixSettings<F::Case>,
    ) -> FixOutcome {
        let (started, is_over) = (Instant::now(), AtomicBool::new(false));
        let is_interrupted = || self.stop.load(Ordering::Relaxed);
        let outcome = thread::scope(|scope| {
            thread::Builder::new().spawn_scoped(scope, || {
                while !is_over.load(Ordering::Relaxed)
                    && !is_interrupted()
                    && started.elapsed() < settings.budget
                {
                    thread::sleep(TICK);
                }
                is_over.store(true, Ordering::Relaxed);
            })?;
            let session = Session { stop: &is_over, sizes: self.sizes.clone(), ..*self };
            let outcome = session.search_for_fix(submission, failure, settings);
            let was_cut_off = is_over.swap(true, Ordering::Relaxed);
            let end = if is_interrupted() { End::Interrupted } else { End::OutOfTime(settings.budget) };
            outcome.map(|outcome| match outcome {
                FixOutcome::NotFound { tried, all, .. } if was_cut_off => {
                    FixOutcome::NotFound { tried, all, end }
                }
                outcome => outcome,
            })
        });
        outcome.unwrap_or_else(|error| FixOutcome::NotSought(Obstacle::Error(format!("{error:#}"))))
    }

    fn search_for_fix(
        &self,
        submission: &Submission,
        failure: &Failure<F::Case>,
        settings: &FixSettings<F::Case>,
    ) -> Result<FixOutcome> {
        let Some(builder) = submission.builder() else {
            return Ok(FixOutcome::NotSought(Obstacle::NoSource));
        };
        let candidates = match self.list_edits(submission, builder, failure) {
            Ok(Some(candidates)) => candidates,
            // The caller knows whether it was the clock or Ctrl-C.
            Ok(None) => return Ok(FixOutcome::NotFound { tried: 0, all: 0, end: End::Interrupted }),
            Err(obstacle) => return Ok(FixOutcome::NotSought(obstacle)),
        };
        let (source, failed) = (&builder.source().text, &failure.shrunk.trial);
        let mut screen = Screen::new(self, submission, builder, &candidates, settings.jobs);
        let made = thread::scope(|scope| {
            let making = || settings.broad_test.is_none().then(|| BroadTest::new(self.problem)).transpose();
            let made = thread::Builder::new().spawn_scoped(scope, making)?;
            screen.build_first()?;
            made.join().expect("making the tests does not panic")
        })?;
        let broad_test = settings.broad_test.or(made.as_ref()).expect("it was given or made");
        screen.choose_inputs(failed, broad_test)?;
        let inputs = [&failed.cases[..], &failure.found].into_iter().chain(settings.inputs.iter().copied());
        let tests: Vec<_> =
            inputs.map(|cases| Test::new(self.problem, cases.to_vec())).collect::<Result<_>>()?;

        while let Some(survivor) = screen.next_survivor()? {
            let Candidate { edits, proves, .. } = &candidates[survivor];
            let changes = line_changes(source, edits);
            match self.confirm(submission, &changes, &tests, broad_test, settings.jobs)? {
                Confirmation::Holds { coverage, is_sanitized } => {
                    return Ok(FixOutcome::Found(Fix { changes, coverage, is_sanitized, proves: *proves }));
                }
                Confirmation::Fails(Some(trial)) => screen.add_input(trial.input, trial.expected),
                Confirmation::Fails(None) => {}
            }
        }
        Ok(FixOutcome::NotFound { tried: screen.tried(), all: candidates.len(), end: End::Exhausted })
    }

    /// `None` if the search was stopped first.
    fn list_edits(
        &self,
        submission: &Submission,
        builder: &Builder,
        failure: &Failure<F::Case>,
    ) -> Result<Option<Vec<Candidate>>, Obstacle> {
        let (source, trial) = (builder.source(), &failure.shrunk.trial);
        if builder.grammar().is_none() {
            return Err(Obstacle::Language(builder.language()));
        } else if source.text.len() > MAX_REPAIR_BYTES {
            return Err(Obstacle::TooLarge);
        } else if submission.small_stack().is_some()
            && matches!(trial.run.ending, Ending::Exited(Status::Signal(_)))
            && failure.sanitizer.diagnostic().is_none_or(|it| it.contains("stack-overflow"))
        {
            return Err(Obstacle::SmallStack);
        } else if Sandbox::for_edits().is_none()
            && let Some(word) = side_effect(&builder.tokens(), &source.path)
        {
            return Err(Obstacle::SideEffect(word.into()));
        }
        let tree = builder.tree(source).ok_or(Obstacle::Unreadable)?;
        let sample = self.problem.sample().and_then(|cases| self.problem.answers(&cases)).unwrap_or_default();
        let answers = [&sample, &trial.expected].map(|text| String::from_utf8_lossy(text));
        let hints = Hints {
            texts: vec![&answers[0], &answers[1], self.problem.about.sample],
            entry: builder.driven_function(),
            diagnostic: failure.sanitizer.diagnostic(),
            fails_when_large: trial.cases.iter().any(|case| case.size() > LARGE_SIZE),
        };
        let Some(candidates) = candidates(&tree, &hints, &|| self.stop.load(Ordering::Relaxed)) else {
            return Ok(None);
        };
        // Where much cannot be read, the few edits that are left say nothing of the program.
        let unread: usize =
            tree.root().children().filter(|it| it.kind() == "ERROR").map(|it| it.span().len()).sum();
        let is_unread = candidates.is_empty() && unread > 0
            || tree.root().kind() == "ERROR"
            || 2 * unread > source.text.len();
        if is_unread { Err(Obstacle::Unreadable) } else { Ok(Some(candidates)) }
    }
}

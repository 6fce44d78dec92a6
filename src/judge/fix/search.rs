//! From a failure to a confirmed edit, or to the reason why there is none.

use std::time::Duration;

use anyhow::Result;

use super::screen::Screening;
use crate::judge::outcome::Failure;
use crate::judge::runner::{Judge, Until};
use crate::judge::sanitizer::SanitizerResult;
use crate::judge::submission::Submission;
use crate::judge::tally::Tally;
use crate::judge::task::{Coverage, Plan, Purpose, TestList};
use crate::judge::test::{Stopped, Test};
use crate::judge::tutor::Diagnosis;
use crate::process::{Account, Ending, Sandbox, Status};
use crate::repair::{
    Candidate, Hints, LineChange, MAX_REPAIR_BYTES, candidates, line_changes, side_effect, with_changes,
};
use crate::threads;
use crate::toolchain::{BuildError, Builder};

/// A program that fails only above this size has probably too little room.
const LARGE_SIZE: usize = 12;

pub enum FixOutcome {
    Found(Fix),
    NotFound { tried: usize, all: usize, end: End },
    NotSought(Obstacle),
}

pub struct Fix {
    pub changes: Vec<LineChange>,
    /// What the edited program has passed.
    pub coverage: Coverage,
    pub is_sanitized: bool,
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

    pub fn mistake(&self) -> Option<&'static str> {
        Some(self.fix()?.diagnosis.as_ref()?.id)
    }
}

impl Judge<'_> {
    /// The budget is for the time that programs and compilers take, so a busy machine finds the same fix.
    /// An error ends only the search for the fix, so the failure is never lost.
    pub fn find_fix(&self, submission: &Submission, failure: &Failure, budget: Duration) -> FixOutcome {
        let account = Account::default();
        let judge = Judge { is_stopped: &|| (self.is_stopped)() || account.spent() >= budget, ..*self };
        match account.charge_for(|| judge.try_edits(submission, failure)) {
            Ok(FixOutcome::NotFound { tried, all, .. }) if (judge.is_stopped)() => {
                let end = if (self.is_stopped)() { End::Interrupted } else { End::OutOfTime(budget) };
                FixOutcome::NotFound { tried, all, end }
            }
            Ok(outcome) => outcome,
            Err(error) => FixOutcome::NotSought(Obstacle::Error(format!("{error:#}"))),
        }
    }

    fn try_edits(&self, submission: &Submission, failure: &Failure) -> Result<FixOutcome> {
        let Some(builder) = submission.builder.as_deref() else {
            return Ok(FixOutcome::NotSought(Obstacle::Silent));
        };
        let candidates = match self.list_edits(submission, builder, failure) {
            Ok(candidates) => candidates,
            Err(obstacle) => return Ok(FixOutcome::NotSought(obstacle)),
        };
        let mut screen = Screening::new(*self, submission, builder, &candidates, &failure.shrunk.trial);
        let (built, tests) =
            threads::both(true, || screen.build_first(), || self.task.tests(Purpose::Screen));
        built.and(tests)?.all()?.into_iter().for_each(|test| screen.add_test(test));
        screen.choose_build()?;

        while let Some(survivor) = screen.next_survivor()? {
            let Candidate { edits, proves, .. } = &candidates[survivor];
            let changes = line_changes(&builder.source().text, edits);
            match Stopped::caught(self.confirm(submission, builder, changes, failure))? {
                Some(Ok(fix)) => {
                    let diagnosis = proves.and_then(|id| self.proved_by_fix(failure, id));
                    return Ok(FixOutcome::Found(Fix { diagnosis, ..fix }));
                }
                Some(Err(Some(test))) => screen.add_test(test),
                _ => {}
            }
        }
        Ok(FixOutcome::NotFound { tried: screen.tried(), all: candidates.len(), end: End::Exhausted })
    }

    fn list_edits(
        &self,
        submission: &Submission,
        builder: &Builder,
        failure: &Failure,
    ) -> Result<Vec<Candidate>, Obstacle> {
        let (source, trial, diagnostic) =
            (builder.source(), &failure.shrunk.trial, failure.sanitizer.diagnostic());
        let may_lack_stack = submission.small_stack().is_some()
            && matches!(trial.run.ending, Ending::Exited(Status::Signal(_)))
            && diagnostic.is_none_or(|it| it.contains("stack-overflow"));
        if builder.grammar().is_none() {
            return Err(Obstacle::Language(builder.language()));
        } else if source.text.len() > MAX_REPAIR_BYTES {
            return Err(Obstacle::TooLarge);
        } else if may_lack_stack || !failure.is_looked_into() {
            return Err(Obstacle::Silent);
        } else if let Some(reason) = self.task.why_no_fix() {
            return Err(Obstacle::Task(reason));
        } else if Sandbox::for_edits().is_none()
            && let Some(word) = side_effect(&builder.tokens(), &source.path)
        {
            return Err(Obstacle::SideEffect(word.into()));
        }
        let tree = builder.tree(source).ok_or(Obstacle::Unreadable)?;
        let samples = self.task.tests(Purpose::Sample).and_then(|tests| tests.all()).unwrap_or_default();
        let texts =
            samples.iter().flat_map(|test| [&test.expected, &test.input]).chain([&trial.test.expected]);
        let hints = Hints {
            texts: texts.filter_map(|text| str::from_utf8(text).ok()).collect(),
            outputs: [&failure.found, trial]
                .iter()
                .filter_map(|it| {
                    str::from_utf8(&it.test.expected).ok().zip(str::from_utf8(&it.run.output).ok())
                })
                .collect(),
            errors: str::from_utf8(&trial.run.errors).ok(),
            entry: builder.driven_function(),
            diagnostic,
            fails_when_large: trial.test.size() > LARGE_SIZE,
        };
        let Some(candidates) = candidates(&tree, &hints, self.is_stopped) else { return Ok(Vec::new()) };
        // Where much cannot be read, the few edits that are left say nothing of the program.
        let unread: usize =
            tree.root().children().filter(|it| it.kind() == "ERROR").map(|it| it.span().len()).sum();
        let is_unread = candidates.is_empty() && unread > 0
            || tree.root().kind() == "ERROR"
            || 2 * unread > source.text.len();
        if is_unread { Err(Obstacle::Unreadable) } else { Ok(candidates) }
    }

    /// The one step that decides whether an edit is a fix: its real text, built as the user would build it. If it
    /// is none, this gives the test that shows it, where there is a new one.
    fn confirm(
        &self,
        original: &Submission,
        builder: &Builder,
        changes: Vec<LineChange>,
        failure: &Failure,
    ) -> Result<Result<Fix, Option<Test>>> {
        (self.progress)(0.0, &|| "testing an edit that may be the fix".into());
        let edited = match original
            .with_source(builder.with_text(with_changes(&builder.source().text, &changes)).into(), self)
        {
            // The judge would not supply what the edit lacks.
            Ok(edited)
                if !edited.workarounds.iter().any(|workaround| builder.was_built_without(workaround)) =>
            {
                edited
            }
            Err(BuildError::Machine(error)) => return Err(error),
            _ => return Ok(Err(None)),
        };
        let (failed, mut tally) = (&failure.shrunk.trial.test, Tally::default());
        let others = self.task.confirmation()?;
        for tests in [
            &TestList::of(vec![failed.clone(), failure.found.test.clone()], String::new()) as &dyn Plan,
            &*others,
        ] {
            tally = Tally::default();
            self.run_plan(&edited, tests, Until::FirstFailure, &mut tally)?;
            if let Some(trial) = tally.failure {
                return Ok(
                    Err(Some(trial.test).filter(|test| test.input != failed.input && !test.is_secret)),
                );
            }
        }
        let [needed, _] = tally.sanitizer_inputs();
        let others_needed = needed.into_iter().filter(|&input| *input != *failed.input);
        let (_, sanitizer) =
            self.sanitize(&edited, [[&*failed.input].into_iter().chain(others_needed).collect(), Vec::new()]);
        anyhow::ensure!(!(self.is_stopped)(), Stopped);
        let is_sanitized = sanitizer == SanitizerResult::Clean;
        let fix = Fix { changes, coverage: others.coverage(), is_sanitized, diagnosis: None };
        Ok(if sanitizer.diagnostic().is_none() { Ok(fix) } else { Err(None) })
    }

    pub fn proved_by_fix(&self, failure: &Failure, id: &str) -> Option<Diagnosis> {
        let is_open = failure.diagnosis.as_ref().is_none_or(|diagnosis| !diagnosis.checks.is_empty());
        let mistake =
            self.task.tutor()?.mistakes().into_iter().find(|mistake| is_open && mistake.id == id)?;
        let text = format!("The fix shows that your program {}. {}", mistake.does, mistake.advice);
        Some(Diagnosis { id: mistake.id, text, checks: Vec::new() })
    }
}

//! All that the judge asks of a problem.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use anyhow::Result;

use super::solution::Cancel;
use super::test::{Check, Test, Trial};
use super::tutor::Tutor;
use crate::terms::Terms;
use crate::toolchain::Builder;

pub trait Task: Sync {
    fn terms(&self) -> &Terms;

    /// The tests in which to look for a failure.
    fn search(&self, time_limit: Duration) -> Result<Box<dyn Plan + '_>>;

    /// These are the same every time.
    fn tests(&self, purpose: Purpose) -> Result<TestList<'_>>;

    /// All that a fix must pass.
    fn confirmation(&self) -> Result<Box<dyn Plan + '_>>;

    /// Why that would not show an edit to be a fix, as what follows "because".
    fn why_no_fix(&self) -> Option<&'static str> {
        None
    }

    /// For a test that has an answer.
    fn check(&self, test: &Test, output: &[u8]) -> Result<Check>;

    fn accepts(&self, test: &Test, output: &[u8]) -> bool {
        !test.has_answer || matches!(self.check(test, output), Ok(Check::Right | Check::Unknown))
    }

    /// Whether a program that fails a test of its mark is taken to fail the broad test.
    fn broad_test_includes_the_others(&self) -> bool {
        false
    }

    /// Offers the shrinker smaller tests than its best, until none is left to try.
    fn shrink(&self, shrinker: &mut dyn Shrinker) -> Result<()>;

    /// The cases of a test, in tests of at most this many. A task needs it if any test is not legal, or not
    /// timed whole.
    fn split(&self, test: &Test, _cases: usize) -> Result<Vec<Test>> {
        Ok(vec![test.clone()])
    }

    /// Whether the search would begin with this test, if it were saved.
    fn admits(&self, _test: &Test) -> bool {
        true
    }

    /// The sources of its own programs, whose numbers and words an edit may take.
    fn sources(&self) -> Vec<&Builder> {
        Vec::new()
    }

    fn tutor(&self) -> Option<&dyn Tutor> {
        None
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    /// The statement's example, if there is one.
    Sample,
    /// A few quick tests, which most wrong edits fail.
    Screen,
    /// Each is a point of a mark.
    Grade,
    /// Together they are one more point, if there are any.
    Broad,
}

/// Hands out tests to any number of jobs. `elapsed` is the time since the first.
pub trait Plan: Sync {
    fn next(&self, elapsed: Duration, cancel: Cancel) -> Result<Option<Test>>;

    /// From 0 to 1.
    fn share_done(&self, elapsed: Duration) -> f64;

    fn coverage(&self) -> Coverage;

    /// Hears of a pass, and of the time that it took to make and run the test.
    fn record(&self, _pass: &Trial, _spent: Duration) {}

    /// How many of the first tests run one after another, so that no later failure gets in before theirs.
    fn first_in_turn(&self) -> usize {
        0
    }
}

/// What a program has met.
#[derive(Default)]
pub struct Coverage {
    /// Each can follow "passes".
    pub items: Vec<String>,
    /// Whether that includes every small case.
    pub is_exhaustive: bool,
    /// Whether it is only the user's own tests, which a wrong program often passes.
    pub is_only_tests: bool,
    /// Whether a case has a size in the problem's own terms.
    pub has_sizes: bool,
    /// If any test was random.
    pub seed: Option<u64>,
    /// Sentences on what a pass does not show.
    pub caveat: Option<String>,
    /// What one run is given, such as "file".
    pub unit: &'static str,
}

/// Keeps the smallest test that fails as the first did. Its errors end the shrinking.
pub trait Shrinker {
    fn best(&self) -> &Trial;

    /// Returns whether there is a new best, which is this test or a part of it.
    fn attempt(&mut self, test: Test) -> Result<bool>;

    /// Holds once there is no time for another attempt.
    fn is_over(&self) -> Cancel<'_>;

    /// What the attempts have taken so far.
    fn program_time(&self) -> Duration;
}

/// Tests that are made or read only when their turn comes.
pub struct TestList<'a> {
    pub count: usize,
    /// What they hold, in words that can follow "passes".
    pub about: String,
    make: Box<dyn Fn(usize) -> Result<Test> + Send + Sync + 'a>,
    next: AtomicUsize,
}

impl<'a> TestList<'a> {
    pub fn new(count: usize, about: String, make: impl Fn(usize) -> Result<Test> + Send + Sync + 'a) -> Self {
        Self { count, about, make: Box::new(make), next: AtomicUsize::new(0) }
    }

    pub fn of(tests: Vec<Test>, about: String) -> Self {
        Self::new(tests.len(), about, move |index| Ok(tests[index].clone()))
    }

    pub fn all(&self) -> Result<Vec<Test>> {
        (0..self.count).map(&self.make).collect()
    }
}

impl Plan for TestList<'_> {
    fn next(&self, _: Duration, _: Cancel) -> Result<Option<Test>> {
        let index = self.next.fetch_add(1, Ordering::Relaxed);
        (index < self.count).then(|| (self.make)(index)).transpose()
    }

    fn share_done(&self, _: Duration) -> f64 {
        self.next.load(Ordering::Relaxed) as f64 / self.count as f64
    }

    fn coverage(&self) -> Coverage {
        Coverage { items: vec![self.about.clone()], unit: "test", ..Coverage::default() }
    }
}

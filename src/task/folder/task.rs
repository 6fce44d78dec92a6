//! The tests of a user's problem, for each purpose.

use std::collections::HashSet;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use anyhow::Result;
use tempfile::TempDir;

use super::checker::Checker;
use super::reference::Reference;
use super::search::{Scope, SearchPlan};
use super::stream::{Source, Stream};
use super::test_file::TestFile;
use super::tutor::FolderTutor;
use crate::judge::{Cancel, Check, Origin, Plan, Purpose, Shrinker, Task, Test, TestList, Tutor};
use crate::terms::Terms;
use crate::toolchain::Builder;
use crate::words::count;

/// The most files, and generated inputs, that screen an edit, and the most bytes in such a file.
const SCREENING_FILES: usize = 12;
const SCREENING_INPUTS: usize = 16;
const SCREENING_BYTES: u64 = 20_000;
/// The generated inputs of the broad test, and the levels that they and those for screening come from.
const BROAD_INPUTS: usize = 200;
const FIXED_LEVELS: usize = 7;
/// A fix meets generated inputs for this long, and this many at least.
const CONFIRMATION_TIME: Duration = Duration::from_secs(2);
const CONFIRMATION_INPUTS: u64 = 150;
/// Fewer tests cannot tell a fix from a change that only fits them.
const TESTS_FOR_A_FIX: usize = 3;

const ONLY_TESTS: &str = "No other input was tried, so your program may still be wrong. With a generator (gen.py) and \
                          a slow but right solution (brute.py) in the folder, pecking tries thousands more.";
const ONLY_GIVEN: &str = "Only the inputs of --input were tried, so your program may still be wrong.";
const TESTS_PROVE_NO_MORE: &str =
    "These tests prove no more than that. The change may be wrong, or not enough, for other inputs.";

pub struct FolderTask {
    pub(super) terms: Terms,
    /// The smallest first, but for the secret ones, which come last.
    pub(super) files: Vec<TestFile>,
    /// Whether the files are those of `--input`, so that only a fix meets other inputs.
    pub(super) is_given: bool,
    pub(super) saved: Vec<Test>,
    pub(super) checker: Arc<Checker>,
    pub(super) reference: Option<Arc<Reference>>,
    /// The tests that the reference has answered.
    pub(super) answered_by_reference: HashSet<String>,
    pub(super) source: Option<Source>,
    pub(super) tutor: FolderTutor,
    pub(super) seed: u64,
    pub(super) budget: Option<Duration>,
    pub(super) is_stopped: Cancel<'static>,
    pub(super) screening: OnceLock<Vec<Test>>,
    pub(super) broad: OnceLock<Vec<Test>>,
    /// They hold what was unpacked, and the reference's answers.
    pub(super) _scratch: Vec<TempDir>,
}

impl FolderTask {
    fn screening(&self) -> Result<Vec<Test>> {
        let small = self
            .files
            .iter()
            .filter(|file| !file.is_secret && file.answer.is_some() && file.bytes <= SCREENING_BYTES);
        let mut tests = small.take(SCREENING_FILES).map(TestFile::read).collect::<Result<Vec<_>>>()?;
        if let Some(source) = &self.source {
            let generated = Stream::new(source, 0).fixed(SCREENING_INPUTS, FIXED_LEVELS, self.is_stopped)?;
            tests.extend(generated.into_iter().filter(|test| test.input.len() as u64 <= SCREENING_BYTES));
        }
        Ok(tests)
    }

    fn broad(&self) -> Result<Vec<Test>> {
        let Some(source) = self.source.as_ref().filter(|_| !self.is_given) else { return Ok(Vec::new()) };
        let stream = Stream::new(source, self.seed);
        let mut tests = stream.fixed(BROAD_INPUTS, FIXED_LEVELS, self.is_stopped)?;
        for index in 0..source.count_of_largest() {
            tests.extend(stream.largest(index, self.is_stopped)?);
        }
        Ok(tests)
    }
}

fn once(cell: &OnceLock<Vec<Test>>, make: impl Fn() -> Result<Vec<Test>>) -> Result<Vec<Test>> {
    cell.get().map_or_else(|| make().map(|tests| cell.get_or_init(|| tests)), Ok).cloned()
}

impl Task for FolderTask {
    fn terms(&self) -> &Terms {
        &self.terms
    }

    fn search(&self, _: Duration) -> Result<Box<dyn Plan + '_>> {
        let (saved, source, caveat) = match self.is_given {
            true => (&[][..], None, ONLY_GIVEN),
            false => (&self.saved[..], self.source.as_ref(), ONLY_TESTS),
        };
        Ok(Box::new(SearchPlan::new(Scope {
            saved,
            files: &self.files,
            source,
            seed: self.seed,
            budget: self.budget,
            least: 1,
            caveat,
        })))
    }

    fn confirmation(&self) -> Result<Box<dyn Plan + '_>> {
        Ok(Box::new(SearchPlan::new(Scope {
            saved: &self.saved,
            files: &self.files,
            source: self.source.as_ref(),
            seed: self.seed + 1,
            budget: Some(CONFIRMATION_TIME),
            least: CONFIRMATION_INPUTS,
            caveat: TESTS_PROVE_NO_MORE,
        })))
    }

    fn why_no_fix(&self) -> Option<&'static str> {
        let mut answers =
            self.files.iter().filter_map(|file| super::test_file::read(file.answer.as_ref()?).ok());
        let mut is_varied = || answers.next().is_some_and(|first| answers.any(|other| other != first));
        let is_enough = self.source.is_some() || self.files.len() >= TESTS_FOR_A_FIX && is_varied();
        (!is_enough).then_some(
            "that takes at least three tests with different answers, or else a generator and a reference",
        )
    }

    fn tests(&self, purpose: Purpose) -> Result<TestList<'_>> {
        let screening = || once(&self.screening, || self.screening());
        Ok(match purpose {
            Purpose::Sample => TestList::of(screening()?.into_iter().rev().take(1).collect(), String::new()),
            Purpose::Screen => TestList::of(screening()?, String::new()),
            Purpose::Grade => {
                TestList::new(self.files.len(), count(self.files.len() as u64, "file"), |index| {
                    self.files[index].read()
                })
            }
            Purpose::Broad => {
                let tests = once(&self.broad, || self.broad())?;
                let unanswered = tests.iter().filter(|test| !test.has_answer).count() as u64;
                let others = (unanswered > 0)
                    .then(|| format!(" ({unanswered} of them checked only for crashes, time and memory)"));
                let about = count(tests.len() as u64, "generated input") + &others.unwrap_or_default();
                TestList::of(tests, about)
            }
        })
    }

    fn check(&self, test: &Test, output: &[u8]) -> Result<Check> {
        let check = self.checker.check(test, output, self.is_stopped);
        let is_by_reference = test.origin != Origin::Given
            || test.name.as_ref().is_some_and(|it| self.answered_by_reference.contains(it));
        match self.reference.as_ref().filter(|_| is_by_reference && !matches!(check, Ok(Check::Right))) {
            Some(reference) if !reference.is_trusted(&test.input, self.is_stopped)? => Ok(Check::Unknown),
            _ => check,
        }
    }

    fn shrink(&self, shrinker: &mut dyn Shrinker) -> Result<()> {
        // The search meets the files in order of size, but only after the saved failures.
        let is_saved = shrinker.best().test.origin == Origin::Saved;
        for file in self.files.iter().filter(|_| is_saved) {
            if file.bytes >= shrinker.best().test.input.len() as u64 || shrinker.attempt(file.read()?)? {
                break;
            }
        }
        self.source
            .as_ref()
            .filter(|_| !self.is_given)
            .map_or(Ok(()), |source| super::shrink::shrink(source, self.seed, shrinker))
    }

    fn admits(&self, _: &Test) -> bool {
        !self.is_given
    }

    fn sources(&self) -> Vec<&Builder> {
        let generator = self.source.iter().map(|source| &source.generator.part);
        self.reference
            .iter()
            .map(|reference| &reference.part)
            .chain(generator)
            .map(|part| &part.builder)
            .collect()
    }

    fn tutor(&self) -> Option<&dyn Tutor> {
        Some(&self.tutor)
    }
}

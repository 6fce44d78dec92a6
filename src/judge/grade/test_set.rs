//! The tests that every source of a class meets, and one program's way through them.

use anyhow::Result;

use crate::judge::broad::{BroadResult, BroadTest};
use crate::judge::tally::{Cost, Tally};
use crate::judge::timing::TestOrigin;
use crate::judge::trial::{Judge, Test, Trial, Verdict};
use crate::problems::{Family, Problem};
use crate::process::alone;
use crate::words::count;

/// How a row's reason names the broad test.
const BROAD_TEST: &str = "broad test";
/// Every test whose cases are at most this size is tried under the sanitizers, and the largest tests too.
const SMALL_SIZE: usize = 12;

pub struct TestSet<C> {
    /// Each with its name.
    files: Vec<(String, Test<C>)>,
    /// It counts as one more test. The coach's own tests come without it.
    broad: Option<BroadTest>,
}

pub struct Results<C> {
    pub passed: usize,
    /// The most that one file took, passed or not.
    pub cost: Option<Cost>,
    pub tally: Tally,
    /// With the test's name.
    pub first_failure: Option<(String, Trial<C>)>,
}

impl<C> TestSet<C> {
    pub fn given<F: Family<Case = C>>(
        problem: &Problem<F>,
        files: impl IntoIterator<Item = (String, Vec<C>)>,
    ) -> Result<Self> {
        let files = files.into_iter().map(|(name, cases)| Ok((name, Test::new(problem, cases)?)));
        Ok(Self { files: files.collect::<Result<_>>()?, broad: None })
    }

    pub fn generated<F: Family<Case = C>>(
        problem: &Problem<F>,
        files: Vec<(String, Vec<C>)>,
    ) -> Result<Self> {
        Ok(Self { broad: Some(BroadTest::new(problem)?), ..Self::given(problem, files)? })
    }

    pub fn count(&self) -> usize {
        self.files.len() + usize::from(self.broad.is_some())
    }

    /// What the tests hold, as a sentence.
    pub fn describe(&self) -> String {
        let cases: usize = self.files.iter().map(|(_, test)| test.cases.len()).sum();
        let files =
            format!("{} with {}", count(self.files.len() as u64, "file"), count(cases as u64, "case"));
        match &self.broad {
            Some(broad) => format!("The tests: {files}, and a {BROAD_TEST} of {}.", broad.full_coverage()),
            None => format!("The tests: {files}."),
        }
    }

    pub(super) fn inputs(&self) -> Vec<&[C]> {
        self.files.iter().map(|(_, test)| &test.cases[..]).collect()
    }

    pub(super) fn broad(&self) -> Option<&BroadTest> {
        self.broad.as_ref()
    }

    pub(super) fn origin(&self) -> TestOrigin {
        if self.broad.is_some() { TestOrigin::Generated } else { TestOrigin::User }
    }
}

impl<F: Family> Judge<'_, F> {
    /// Every file is run, also after a failure. A program that has failed one is given the broad test as failed.
    pub(super) fn run_tests(&self, tests: &TestSet<F::Case>) -> Result<Option<Results<F::Case>>> {
        let mut results = Results { passed: 0, cost: None, tally: Tally::default(), first_failure: None };
        let mut has_timed_out = false;
        for (index, (name, test)) in tests.files.iter().enumerate() {
            (self.progress)(index as f64 / tests.count() as f64, name.clone());
            let Some(trial) = self.run_test(test.clone(), tests.origin(), has_timed_out)? else {
                return Ok(None);
            };
            results.cost = Some(Cost::worst(results.cost, &trial.run));
            has_timed_out |= trial.verdict == Verdict::TimeLimit;
            if trial.verdict == Verdict::Accepted {
                results.passed += 1;
                self.record_pass(&trial, tests.origin(), &mut results.tally);
            } else {
                results.first_failure.get_or_insert((name.clone(), trial));
            }
        }
        let Some(broad) = tests.broad.as_ref().filter(|_| results.first_failure.is_none()) else {
            return Ok(Some(results));
        };
        // With one job, a program meets the same failure on every run.
        match self.broad_test(broad, 1)? {
            BroadResult::Passed(_) => {
                results.passed += 1;
                let inputs = &mut results.tally.sanitizer_inputs;
                broad
                    .sanitizer_files()
                    .for_each(|file| inputs.offer(&file.input, (file.largest, file.cases), true));
            }
            BroadResult::Failed(trial) => results.first_failure = Some((BROAD_TEST.into(), *trial)),
            BroadResult::Cancelled => return Ok(None),
        }
        Ok(Some(results))
    }

    pub(in crate::judge) fn run_test(
        &self,
        test: Test<F::Case>,
        origin: TestOrigin,
        has_timed_out: bool,
    ) -> Result<Option<Trial<F::Case>>> {
        if has_timed_out {
            return alone(|| self.try_after_timeout(test, origin, &|| false));
        }
        match self.try_test(test, self.time_limit, &|| false)? {
            Some(slow) if slow.verdict == Verdict::TimeLimit => {
                alone(|| self.confirm_timeout(slow, origin, &|| false))
            }
            trial => Ok(trial),
        }
    }

    fn record_pass(&self, trial: &Trial<F::Case>, origin: TestOrigin, tally: &mut Tally) {
        tally.record_pass(&trial.run, self.is_timed_whole(origin, trial.cases.len()));
        let size = trial.size();
        tally.sanitizer_inputs.offer(&trial.input, (size, trial.cases.len()), size <= SMALL_SIZE);
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::AtomicBool;
    use std::time::Duration;

    use super::*;
    use crate::duel::Tournament;
    use crate::judge::tests::{FakeProgram, judge, ladder, musket};
    use crate::process::{Ending, Run};

    /// How many tests it passes, of how many, and its first failure.
    fn score(
        origin: TestOrigin,
        spoil: impl Fn(&[Tournament], &mut Run) + Sync,
    ) -> (usize, usize, Option<String>) {
        let files = [("one", vec![ladder(3)]), ("many", vec![ladder(4); 9]), ("large", vec![ladder(50)])];
        let files = files.map(|(name, cases)| (name.to_owned(), cases));
        let tests = match origin {
            TestOrigin::User => TestSet::given(musket(), files).unwrap(),
            TestOrigin::Generated => TestSet::generated(musket(), files.into()).unwrap(),
        };
        let results = judge(&FakeProgram(spoil), &AtomicBool::new(false)).run_tests(&tests).unwrap().unwrap();
        let failure = results.first_failure.map(|(name, trial)| format!("{name} {}", trial.verdict.code()));
        (results.passed, tests.count(), failure)
    }

    #[test]
    fn every_file_counts_and_the_first_failure_gives_the_verdict() {
        let spoil = |cases: &[Tournament], run: &mut Run| match cases.first().map(Tournament::people) {
            Some(4) => run.ending = Ending::OutOfMemory,
            Some(3) => {}
            _ => run.output.clear(),
        };
        assert_eq!(score(TestOrigin::User, spoil), (1, 3, Some("many MLE".into())));
        assert_eq!(score(TestOrigin::Generated, spoil), (1, 4, Some("many MLE".into())));
    }

    #[test]
    fn a_program_that_is_wrong_at_one_size_fails_the_broad_test() {
        let spoil = |cases: &[Tournament], run: &mut Run| {
            if cases.iter().any(|case| case.people() == 64) {
                run.output.clear();
            }
        };
        assert_eq!(score(TestOrigin::Generated, spoil), (3, 4, Some("broad test WA".into())));
        assert_eq!(score(TestOrigin::User, spoil), (3, 3, None));
    }

    #[test]
    fn a_slow_program_is_held_to_the_coachs_files_and_not_to_ours() {
        let spoil =
            |cases: &[Tournament], run: &mut Run| run.elapsed = Duration::from_secs(cases.len() as u64);
        assert_eq!(score(TestOrigin::User, spoil), (2, 3, Some("many TLE".into())));
        assert_eq!(score(TestOrigin::Generated, spoil), (4, 4, None));
    }
}

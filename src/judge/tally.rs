//! What a program's runs have shown.

use std::time::Duration;

use super::test::{Origin, Test, Trial, Verdict};
use crate::process::{MEGABYTE, Run};

/// How many of the largest inputs are kept for the sanitizers.
const LARGEST_KEPT: usize = 3;
/// They also get the files whose cases are at most this size, as long as they have fewer than `MAX_KEPT`.
const SMALL_SIZE: usize = 12;
const MAX_KEPT: usize = 32;

#[derive(Default)]
pub struct Tally {
    pub runs: u64,
    /// The tests and the cases that were passed, and the largest size among them.
    pub tests: usize,
    pub cases: u64,
    pub largest: usize,
    /// The first, or the smallest of those that were found at the same time.
    pub failure: Option<Trial>,
    pub has_timed_out: bool,
    /// The most that any run took.
    pub cost: Option<Cost>,
    /// The most that it took to pass a test which shows the cost at the judge.
    pub cost_at_judge: Option<Cost>,
    /// Runs that were out of time, and in time when they were repeated.
    pub flaky_timeouts: u64,
    /// What we forgive and a judge may not: a space at the end of a line, a file in which the answers were,
    /// and one that was made and left empty.
    pub has_trailing_space: bool,
    pub answered_in: Option<String>,
    pub left_empty: Option<String>,
    /// For the sanitizers: the first pass of each origin and the small files, and the largest, in that order.
    small_passes: Vec<Test>,
    large_passes: Vec<Test>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Cost {
    pub cpu: Duration,
    pub memory: u64,
}

impl Tally {
    pub(super) fn record(&mut self, trial: Trial) {
        let Trial { test, run, .. } = &trial;
        self.runs += 1;
        self.cost = Some(Cost::worst(self.cost, run));
        self.has_timed_out |= trial.verdict == Verdict::TimeLimit;
        if !trial.is_right() {
            self.failure.get_or_insert(trial);
            return;
        }
        (self.tests, self.cases) = (self.tests + 1, self.cases + test.cases() as u64);
        self.largest = self.largest.max(test.size());
        self.flaky_timeouts += u64::from(trial.is_second_try);
        if test.shows_cost {
            self.cost_at_judge = Some(Cost::worst(self.cost_at_judge, run));
        }
        let ends_in_space = |line: &[u8]| matches!(line, [.., b' ' | b'\t'] | [.., b' ' | b'\t', b'\r']);
        self.has_trailing_space |= run.output.split(|&byte| byte == b'\n').any(ends_in_space);
        let file = if run.printed.is_some() { &mut self.answered_in } else { &mut self.left_empty };
        *file = file.take().or_else(|| run.file.clone());
        if test.cases() <= test.legal_cases && !test.is_secret {
            self.keep_for_sanitizers(test);
        }
    }

    fn keep_for_sanitizers(&mut self, test: &Test) {
        let rank = |test: &Test| (test.size(), if test.is_timed_whole { test.cases() } else { 0 });
        let place = self.large_passes.partition_point(|other| rank(other) >= rank(test));
        if place < LARGEST_KEPT && self.large_passes.iter().all(|other| other.input != test.input) {
            self.large_passes.insert(place, test.clone());
            self.large_passes.truncate(LARGEST_KEPT);
        }
        let is_first =
            test.origin != Origin::Largest && self.small_passes.iter().all(|it| it.origin != test.origin);
        if is_first
            || (test.name.is_some() || test.notes.is_some())
                && test.size() <= SMALL_SIZE
                && self.small_passes.len() < MAX_KEPT
        {
            self.small_passes.push(test.clone());
        }
    }

    /// The tests that the sanitizers must see, which end with the largest, and those that they may.
    pub(super) fn sanitizer_tests(&self) -> [Vec<&Test>; 2] {
        let mut largest = self.large_passes.iter();
        let top = largest.next();
        let small = self.small_passes.iter().filter(|test| top.is_none_or(|top| top.input != test.input));
        let needed: Vec<_> = small.chain(top).collect();
        let others = largest.filter(|test| needed.iter().all(|it| it.input != test.input)).collect();
        [needed, others]
    }
}

impl Cost {
    /// The most of each that this run or those before it took.
    fn worst(before: Option<Self>, run: &Run) -> Self {
        let Self { cpu, memory } = before.unwrap_or_default();
        Self { cpu: cpu.max(run.cpu), memory: memory.max(run.memory) }
    }

    /// Rounded up to a thousandth, so that no run seems to be free.
    pub fn seconds(self) -> f64 {
        self.cpu.as_micros().div_ceil(1000) as f64 / 1000.0
    }

    /// Rounded up to a tenth.
    pub fn megabytes(self) -> f64 {
        (10 * self.memory).div_ceil(MEGABYTE) as f64 / 10.0
    }
}

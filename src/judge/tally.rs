//! What the runs that passed have shown.

use std::time::Duration;

use super::Rules;
use crate::process::{MEGABYTE, Run};

/// How many of the largest inputs are kept for the sanitizers.
const LARGEST_KEPT: usize = 3;

#[derive(Default)]
pub struct Tally {
    pub runs: u64,
    /// The cases passed, by where they came from.
    pub saved: u64,
    pub given: u64,
    pub small: u64,
    pub random: u64,
    /// The largest size among all the cases passed, and among the random ones.
    pub largest: usize,
    pub largest_random: usize,
    /// The worst of the runs on a file of the user's, or on one that the judge could send.
    pub worst: Option<Cost>,
    /// Runs that were out of time, and in time when they were repeated.
    pub flaky_timeouts: u64,
    pub forgiven: ForgivenOutput,
    pub sanitizer_inputs: SanitizerInputs,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Cost {
    pub cpu: Duration,
    pub memory: u64,
}

/// What we forgive and a judge may not.
#[derive(Default)]
pub struct ForgivenOutput {
    pub trailing_space: bool,
    /// A file in which the answers were.
    pub answered_in: Option<String>,
    /// A file for answers that was made and left empty.
    pub left_empty: Option<String>,
}

/// A few of the inputs passed, to be tried again under the sanitizers.
#[derive(Default)]
pub struct SanitizerInputs {
    /// The first of each kind.
    first: Vec<Vec<u8>>,
    /// The largest first, each with the size and the number of cases that rank it.
    largest: Vec<((usize, usize), Vec<u8>)>,
}

impl Tally {
    pub fn passed(&self) -> u64 {
        self.saved + self.given + self.small + self.random
    }

    /// `counts_for_cost` says that the judge could send the file, or that it is the user's.
    pub fn record_pass(&mut self, run: &Run, counts_for_cost: bool) {
        if counts_for_cost {
            self.worst = Some(Cost::worst(self.worst, run));
        }
        self.forgiven.record(run);
    }

    /// Runs under the sanitizers say nothing of what the program costs.
    pub fn cost(&self, rules: &Rules) -> Option<Cost> {
        self.worst.filter(|_| !rules.sanitize)
    }
}

impl Cost {
    /// The most of each that this run or those before it took.
    pub fn worst(before: Option<Self>, run: &Run) -> Self {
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

impl ForgivenOutput {
    pub fn record(&mut self, run: &Run) {
        let ends_in_space = |line: &[u8]| matches!(line, [.., b' ' | b'\t'] | [.., b' ' | b'\t', b'\r']);
        self.trailing_space |= run.output.split(|&byte| byte == b'\n').any(ends_in_space);
        let file = if run.printed.is_some() { &mut self.answered_in } else { &mut self.left_empty };
        *file = file.take().or_else(|| run.file.clone());
    }
}

impl SanitizerInputs {
    pub fn offer(&mut self, input: &[u8], rank: (usize, usize), is_first: bool) {
        let place = self.largest.partition_point(|(other, _)| *other >= rank);
        if place < LARGEST_KEPT && self.largest.iter().all(|(_, other)| other != input) {
            self.largest.insert(place, (rank, input.to_vec()));
            self.largest.truncate(LARGEST_KEPT);
        }
        self.first.extend(is_first.then(|| input.to_vec()));
    }

    /// Those that must be tried, which end with the largest, and those that may be.
    pub fn inputs(&self) -> [Vec<&[u8]>; 2] {
        let mut largest = self.largest.iter().map(|(_, input)| &input[..]);
        let top = largest.next();
        let first = self.first.iter().map(Vec::as_slice).filter(|&input| Some(input) != top);
        let needed: Vec<_> = first.chain(top).collect();
        let others = largest.filter(|input| !needed.contains(input)).collect();
        [needed, others]
    }
}

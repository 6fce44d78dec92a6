//! The broad test: a fixed set of files that tells in a few seconds whether a program is right.
//!
//! Its files hold thousands of cases, so that few runs are needed. A right program may have room for only
//! the judge's number of cases, so a failure counts only once a legal file shows it.

#[path = "../task/builtin/broad.rs"]
mod files;
#[cfg(test)]
#[path = "../task/builtin/tests.rs"]
mod tests;

use std::fmt;
use std::sync::{Mutex, MutexGuard};
use std::time::Duration;

use anyhow::Result;

use super::timing::{SLACK_FACTOR, TestOrigin};
use super::trial::{Judge, Test, Trial, Verdict};
use crate::input::{Mode, Scanner};
use crate::problems::{Family, Problem};
use crate::process::alone;
use crate::words::{count, grouped};
pub use files::BroadFile;
use files::{Kind, legal_cases};

/// A file with more cases than the judge times together gets this many time limits at first.
const LONG_FILE_TIME_LIMITS: u32 = 2;
/// A file that is out of time is cut into this many parts.
const PARTS_OF_A_SLOW_FILE: usize = 16;

/// Made once for a problem, and then shared by any number of programs and threads.
pub struct BroadTest {
    files: Vec<BroadFile>,
    /// The coverage of a program that has passed nothing yet.
    nothing: Coverage,
}

pub enum BroadResult<C> {
    Passed(Coverage),
    /// On a file that the judge could send. It is not shrunk.
    Failed(Box<Trial<C>>),
    Cancelled,
}

/// What a program has passed. It is shown as words that can follow "passes".
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Coverage {
    small: usize,
    random: usize,
    largest: usize,
    all_small: usize,
    sizes: Sizes,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Sizes {
    /// Every case has the same size, so the small cases are all that there are.
    Fixed,
    OneNumber,
    HeightAndWidth,
}

impl BroadTest {
    pub fn new<F: Family>(problem: &Problem<F>) -> Result<Self> {
        let (files, all_small) = files::make(problem)?;
        let sizes = match &problem.about.sizes {
            sizes if sizes.start() == sizes.end() => Sizes::Fixed,
            _ if problem.generator.is_oblong() => Sizes::HeightAndWidth,
            _ => Sizes::OneNumber,
        };
        Ok(Self { files, nothing: Coverage { small: 0, random: 0, largest: 0, all_small, sizes } })
    }

    /// A few hundred small random cases of every pattern, in as few legal files as can hold them. Where a
    /// file holds one case, a few dozen.
    pub fn screening_files(&self) -> impl Iterator<Item = &BroadFile> {
        self.of_kind(Kind::Screening)
    }

    /// A few legal files, small and largest, for a build that is too slow for the whole test.
    pub fn sanitizer_files(&self) -> impl Iterator<Item = &BroadFile> {
        [Kind::Sample, Kind::Screening, Kind::Largest]
            .into_iter()
            .filter_map(|kind| self.of_kind(kind).next())
    }

    /// What a program covers that passes.
    pub fn full_coverage(&self) -> Coverage {
        self.files.iter().fold(self.nothing, Coverage::with)
    }

    fn of_kind(&self, kind: Kind) -> impl Iterator<Item = &BroadFile> {
        self.files.iter().filter(move |file| file.kind == kind)
    }
}

impl Coverage {
    fn with(mut self, file: &BroadFile) -> Self {
        match file.kind {
            Kind::Sample => {}
            Kind::Small => self.small += file.cases,
            Kind::Screening | Kind::Random | Kind::Largest => {
                (self.random, self.largest) = (self.random + file.cases, self.largest.max(file.largest));
            }
        }
        self
    }
}

impl fmt::Display for Coverage {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let &Self { small, random, largest, all_small, sizes } = self;
        let all = count(all_small as u64, if sizes == Sizes::Fixed { "possible case" } else { "small case" });
        match small == all_small {
            true if sizes == Sizes::Fixed => return write!(out, "all {all}"),
            true => write!(out, "all {all}")?,
            false => write!(out, "{} of the {all}", grouped(small as u64))?,
        }
        let random = count(random as u64, "random one");
        match sizes {
            _ if self.random == 0 => Ok(()),
            Sizes::Fixed => write!(out, " and {random}"),
            Sizes::OneNumber => write!(out, " and {random} up to n = {largest}"),
            Sizes::HeightAndWidth => write!(out, " and {random} with sides up to {largest}"),
        }
    }
}

/// One program's way through the test.
struct BroadRun<'a, F: Family> {
    judge: &'a Judge<'a, F>,
    test: &'a BroadTest,
    state: Mutex<State<F::Case>>,
}

struct State<C> {
    next_file: usize,
    coverage: Coverage,
    /// It failed a long file and none of its legal parts, so it gets no more long files.
    needs_legal_files: bool,
    early_end: Option<EarlyEnd<C>>,
}

enum EarlyEnd<C> {
    Failed(Box<Trial<C>>),
    Cancelled,
    Error(anyhow::Error),
}

impl<C> From<anyhow::Error> for EarlyEnd<C> {
    fn from(error: anyhow::Error) -> Self {
        Self::Error(error)
    }
}

type Step<T, F> = Result<T, EarlyEnd<<F as Family>::Case>>;

impl<F: Family> Judge<'_, F> {
    /// Runs up to `jobs` files side by side. With one job, a program always meets the same failure.
    /// The judge's own bounds on sizes and cases play no part.
    pub(super) fn broad_test(&self, test: &BroadTest, jobs: usize) -> Result<BroadResult<F::Case>> {
        let state = State { next_file: 0, coverage: test.nothing, needs_legal_files: false, early_end: None };
        let run = BroadRun { judge: self, test, state: Mutex::new(state) };
        super::in_parallel(jobs, || {
            while let Some(file) = run.next_file() {
                if let Err(end) = run.try_file(file) {
                    run.state().early_end.get_or_insert(end);
                }
            }
        });
        let state = run.state.into_inner().expect("no job panics");
        match state.early_end {
            None => Ok(BroadResult::Passed(state.coverage)),
            Some(EarlyEnd::Failed(trial)) => Ok(BroadResult::Failed(trial)),
            Some(EarlyEnd::Cancelled) => Ok(BroadResult::Cancelled),
            Some(EarlyEnd::Error(error)) => Err(error),
        }
    }
}

impl<F: Family> BroadRun<'_, F> {
    fn state(&self) -> MutexGuard<'_, State<F::Case>> {
        self.state.lock().expect("no job panics")
    }

    fn has_ended(&self) -> bool {
        self.state().early_end.is_some()
    }

    fn next_file(&self) -> Option<&BroadFile> {
        let is_due = !self.has_ended();
        let (mut state, files) = (self.state(), &self.test.files);
        (self.judge.progress)(state.next_file as f64 / files.len() as f64, "testing on many cases".into());
        state.next_file += 1;
        files.get(state.next_file - 1).filter(|_| is_due)
    }

    fn try_file(&self, file: &BroadFile) -> Step<(), F> {
        let legal = legal_cases(self.judge.problem);
        if file.cases <= legal {
            return self.try_legal(file).map(drop);
        }
        let mut first_part = 0;
        let cases = if self.state().needs_legal_files {
            self.cases(file)?
        } else {
            let trial = self.run(file, self.time_limit(file))?;
            if trial.verdict == Verdict::Accepted {
                self.record(file);
                return Ok(());
            }
            let cases = self.cases(file)?;
            first_part = self.first_wrong_case(&cases, &trial.run.output)? / legal;
            cases
        };
        let mut parts: Vec<_> = cases.chunks(legal).collect();
        parts.rotate_left(first_part);
        for part in parts {
            self.try_legal(&BroadFile::new(self.judge.problem, file.kind, part)?)?;
        }
        self.state().needs_legal_files = true;
        Ok(())
    }

    /// Returns the time that the program needs for the file.
    fn try_legal(&self, file: &BroadFile) -> Step<Duration, F> {
        let mut trial = self.run(file, self.time_limit(file))?;
        if trial.verdict == Verdict::TimeLimit && self.is_timed_whole(file) {
            trial = alone(|| self.run(file, self.judge.time_limit))?;
        } else if trial.verdict == Verdict::TimeLimit {
            return self.try_slow(file);
        }
        self.require_pass(file, trial).inspect(|_| self.record(file))
    }

    /// A file of ours that is out of time may only be too long. It fails if a part does, or if it takes much
    /// longer than its parts.
    fn try_slow(&self, file: &BroadFile) -> Step<Duration, F> {
        let (cases, mut in_parts) = (self.cases(file)?, Duration::ZERO);
        for part in cases.chunks(cases.len().div_ceil(PARTS_OF_A_SLOW_FILE)) {
            in_parts += self.try_legal(&BroadFile::new(self.judge.problem, file.kind, part)?)?;
        }
        let allowed = self.time_limit(file) + SLACK_FACTOR * in_parts;
        self.require_pass(file, alone(|| self.run(file, allowed))?)
    }

    fn is_timed_whole(&self, file: &BroadFile) -> bool {
        self.judge.is_timed_whole(TestOrigin::Generated, file.cases)
    }

    fn time_limit(&self, file: &BroadFile) -> Duration {
        self.judge.time_limit * if self.is_timed_whole(file) { 1 } else { LONG_FILE_TIME_LIMITS }
    }

    /// The trial has no cases. They are read from its input only if it fails.
    fn run(&self, file: &BroadFile, time_limit: Duration) -> Step<Trial<F::Case>, F> {
        let test = Test { cases: Vec::new(), input: file.input.clone(), expected: file.expected.clone() };
        let trial =
            self.judge.try_test(test, time_limit, &|| self.has_ended())?.ok_or(EarlyEnd::Cancelled)?;
        Ok(trial)
    }

    fn require_pass(&self, file: &BroadFile, trial: Trial<F::Case>) -> Step<Duration, F> {
        match trial.verdict {
            Verdict::Accepted => Ok(trial.run.elapsed),
            _ => Err(EarlyEnd::Failed(Box::new(Trial { cases: self.cases(file)?, ..trial }))),
        }
    }

    fn record(&self, file: &BroadFile) {
        let mut state = self.state();
        state.coverage = state.coverage.with(file);
    }

    fn cases(&self, file: &BroadFile) -> Result<Vec<F::Case>> {
        let problem = self.judge.problem;
        problem.read_all(&mut problem.about.reader(Scanner::new("", &file.input[..], Mode::Lenient)))
    }

    /// The index of the first case whose answer is not in its place, or of the last case.
    fn first_wrong_case(&self, cases: &[F::Case], output: &[u8]) -> Result<usize> {
        let mut printed = output.iter().filter(|byte| !byte.is_ascii_whitespace());
        for (index, case) in cases.chunks(1).enumerate() {
            let answer = self.judge.problem.answers(case)?;
            if !answer
                .iter()
                .filter(|byte| !byte.is_ascii_whitespace())
                .all(|byte| printed.next() == Some(byte))
            {
                return Ok(index);
            }
        }
        Ok(cases.len() - 1)
    }
}

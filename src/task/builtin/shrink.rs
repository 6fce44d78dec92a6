//! Delta debugging: makes a failing input smaller, for as long as it stays legal and fails in the same way.

use std::time::Duration;

use anyhow::Result;

use super::timing::TestOrigin;
use super::trial::{Judge, Test, Trial, Verdict, is_legal};
use crate::generate::{Case, Rng, Size, chunks};
use crate::problems::Family;
use crate::words::count;

/// Shrinking may take this long, plus this many time limits.
const SHRINK_TIME: Duration = Duration::from_secs(10);
const SHRINK_TIME_LIMITS: u32 = 5;
/// After the edits, random cases of this many of the smallest sizes are tried.
const RANDOM_SIZES: usize = 6;
const RANDOM_CASES_A_SIZE: usize = 128;
/// The program's time for those, and again for the small cases. No run counts for less than `MIN_RUN_TIME`.
const SMALLER_CASES_TIME: Duration = Duration::from_secs(1);
const MIN_RUN_TIME: Duration = Duration::from_millis(5);
const SMALLER_CASES_A_RUN: usize = 256;

pub struct Shrunk<C> {
    pub trial: Trial<C>,
    /// Whether the program failed in the same way when it was given the input again.
    pub repeats: bool,
    /// Whether shrinking stopped before it had tried everything.
    pub cut_short: bool,
    /// Whether it is a file of the user's that is out of time only because it holds so many cases.
    pub is_too_long: bool,
    /// The size of the largest case that the program is known to pass.
    pub largest_passed: Option<usize>,
}

struct Shrinker<'a, F: Family> {
    judge: &'a Judge<'a, F>,
    best: Trial<F::Case>,
    started: Duration,
    program_time: Duration,
    repeats: bool,
    is_too_long: bool,
    largest_passed: Option<usize>,
}

/// The smallest failure that was found, even if an error then stopped the work.
pub fn shrink<F: Family>(
    judge: &Judge<F>,
    failure: Trial<F::Case>,
    origin: TestOrigin,
) -> (Shrunk<F::Case>, Result<()>) {
    let mut shrinker = Shrinker {
        judge,
        best: failure,
        started: (judge.clock)(),
        program_time: Duration::ZERO,
        repeats: true,
        is_too_long: false,
        largest_passed: None,
    };
    let result = shrinker.shrink(origin);
    let cut_short = result.is_err() || shrinker.is_over() && !shrinker.is_too_long;
    let Shrinker { best: trial, repeats, is_too_long, largest_passed, .. } = shrinker;
    (Shrunk { trial, repeats, cut_short, is_too_long, largest_passed }, result)
}

impl<F: Family> Shrinker<'_, F> {
    fn shrink(&mut self, origin: TestOrigin) -> Result<()> {
        let (judge, is_slow) = (self.judge, self.best.verdict == Verdict::TimeLimit);
        let is_strictly_timed = is_slow
            && origin == TestOrigin::User
            && !judge.is_timed_whole(TestOrigin::Generated, self.best.cases.len());
        // What we make of the user's file is ours, and timed leniently. If the whole passes so, its parts will.
        if is_strictly_timed && !self.attempt(self.best.cases.clone())? {
            self.is_too_long = !self.is_over();
            return Ok(());
        }
        let (generator, least) = (judge.problem.generator, *judge.sizes.start());
        let (sweep, patterns) = (generator.sweep(judge.sizes.clone()), generator.patterns());
        let small = |index| sweep.case(index);
        // Each step costs a time limit, so see first whether the program ends on any input.
        if is_slow {
            self.try_smaller(sweep.count().min(1), &small)?;
        }
        self.repeats = self.fails_again()?;
        self.descend()?;
        // Edits can get stuck on an input that is far from the smallest, so look among smaller ones too.
        self.try_smaller(sweep.count(), &small)?;
        self.try_smaller(RANDOM_SIZES * RANDOM_CASES_A_SIZE, &|index| {
            let size = Size::square((least + index / RANDOM_CASES_A_SIZE).min(*judge.sizes.end()));
            patterns[index % patterns.len()].make(size, &mut Rng::new(0, index as u64))
        })?;
        self.repeats = self.repeats && self.fails_again()?;
        Ok(())
    }

    fn share_of_time(&self) -> f64 {
        let allowed = SHRINK_TIME + SHRINK_TIME_LIMITS * self.judge.time_limit;
        ((self.judge.clock)() - self.started).div_duration_f64(allowed)
    }

    fn is_over(&self) -> bool {
        self.share_of_time() > 1.0 || self.judge.is_stopped()
    }

    fn run(&mut self, cases: Vec<F::Case>) -> Result<Option<Trial<F::Case>>> {
        let (judge, bytes) = (self.judge, count(self.best.input.len() as u64, "byte"));
        (judge.progress)(self.share_of_time(), format!("making the failing input smaller: {bytes}"));
        let trial = if self.best.verdict == Verdict::TimeLimit {
            judge.try_after_timeout(Test::new(judge.problem, cases)?, TestOrigin::Generated, &|| {
                self.is_over()
            })?
        } else {
            judge.try_cases(cases, &|| false)?
        };
        if let Some(trial) = &trial {
            self.program_time += trial.run.elapsed.max(MIN_RUN_TIME);
            let passed = (trial.verdict == Verdict::Accepted).then(|| trial.size());
            self.largest_passed = self.largest_passed.max(passed);
        }
        Ok(trial)
    }

    /// The search has confirmed a time limit already.
    fn fails_again(&mut self) -> Result<bool> {
        let verdict = self.best.verdict;
        Ok(verdict == Verdict::TimeLimit
            || self.run(self.best.cases.clone())?.is_none_or(|again| again.verdict == verdict))
    }

    /// Takes these cases as the best so far if they fail in the same way.
    fn attempt(&mut self, cases: Vec<F::Case>) -> Result<bool> {
        let failure = self.run(cases)?.filter(|trial| trial.verdict == self.best.verdict);
        Ok(failure.map(|trial| self.best = trial).is_some())
    }

    /// Goes round all edits until none helps.
    fn descend(&mut self) -> Result<()> {
        loop {
            let mut helped = self.drop_cases()?;
            for index in 0..self.best.cases.len() {
                helped |= self.edit_case(index)?;
            }
            if !helped {
                return Ok(());
            }
        }
    }

    fn drop_cases(&mut self) -> Result<bool> {
        let (mut at, mut helped) = (0, false);
        while let Some(gone) = chunks(self.best.cases.len()).nth(at).filter(|_| !self.is_over()) {
            let cases = [&self.best.cases[..gone.start], &self.best.cases[gone.end..]].concat();
            // While halves go, start again with halves.
            (at, helped) =
                if self.attempt(cases)? { (if at < 3 { 0 } else { at }, true) } else { (at + 1, helped) };
        }
        Ok(helped)
    }

    fn edit_case(&mut self, index: usize) -> Result<bool> {
        let generator = self.judge.problem.generator;
        let (mut at, mut helped) = (0, false);
        // After an edit helps, go on from the same place in the new list: those before it just failed.
        'case: loop {
            // Out of time, a part of what was tried may have become the best.
            let Some(case) = self.best.cases.get(index).cloned() else { return Ok(helped) };
            let weight = generator.weight(&case);
            for edit in generator.reductions(&case).iter().skip(at) {
                if self.is_over() {
                    break;
                }
                if let Some(edited) = edit().filter(|edited| {
                    generator.weight(edited) < weight
                        && edited.size() >= *self.judge.sizes.start()
                        && is_legal(self.judge.problem, edited)
                }) {
                    let mut cases = self.best.cases.clone();
                    cases[index] = edited;
                    if self.attempt(cases)? {
                        helped = true;
                        continue 'case;
                    }
                }
                at += 1;
            }
            return Ok(helped);
        }
    }

    /// Spends a moment on those of `count` cases, ascending in size, that are smaller than the best.
    fn try_smaller(&mut self, count: usize, nth: &dyn Fn(usize) -> Result<F::Case>) -> Result<()> {
        let batch = if self.best.verdict == Verdict::TimeLimit {
            1
        } else {
            self.judge.most_cases.min(SMALLER_CASES_A_RUN)
        };
        let until = self.program_time + SMALLER_CASES_TIME;
        for start in (0..count).step_by(batch) {
            let size = self.best.size();
            let smaller = |case: &Result<F::Case>| !case.as_ref().is_ok_and(|case| case.size() >= size);
            let cases =
                (start..count.min(start + batch)).map(nth).take_while(smaller).collect::<Result<Vec<_>>>()?;
            if cases.is_empty() || self.is_over() || self.program_time > until {
                break;
            }
            if self.attempt(cases)? {
                self.descend()?;
            }
        }
        Ok(())
    }
}

//! Delta debugging: makes a failing input smaller, for as long as it stays legal and fails in the same way.

use std::time::{Duration, Instant};

use anyhow::Result;

use super::timing::TestOrigin;
use super::trial::{Judge, Test, Trial, Verdict};
use crate::generate::{Case, Pattern, Rng, Size, Sweep, chunks};
use crate::problems::Family;
use crate::words::count;

/// So many of the smallest sizes get so many seeded cases each.
const SEEDED_SIZES: usize = 6;
const SEEDED_EACH: usize = 128;
/// Shrinking may take so long, plus so many time limits.
const ALLOWED: (Duration, u32) = (Duration::from_secs(10), 5);

pub struct Shrunk<C> {
    pub trial: Trial<C>,
    /// Whether the program failed in the same way when it was given the input again.
    pub repeats: bool,
    /// Whether shrinking stopped before it had tried everything.
    pub cut_short: bool,
    /// Whether it is a file of the user's that is out of time only because it holds so many cases.
    pub is_too_long: bool,
}

struct Shrinker<'a, F: Family> {
    judge: &'a Judge<'a, F>,
    best: Trial<F::Case>,
    started: Instant,
    allowed: Duration,
}

impl<F: Family> Judge<'_, F> {
    /// How long shrinking may take.
    pub(super) fn shrink_time(&self) -> Duration {
        ALLOWED.0 + ALLOWED.1 * self.time_limit
    }
}

pub fn shrink<F: Family>(
    judge: &Judge<F>,
    failure: Trial<F::Case>,
    origin: TestOrigin,
    sweep: Option<&Sweep<F::Case>>,
    patterns: &[Pattern<F::Case>],
) -> Result<Shrunk<F::Case>> {
    let is_strictly_timed = failure.verdict == Verdict::TimeLimit
        && origin == TestOrigin::User
        && !judge.is_timed_whole(TestOrigin::Generated, failure.cases.len());
    let mut shrinker =
        Shrinker { judge, best: failure, started: Instant::now(), allowed: judge.shrink_time() };
    // What we make of the user's file is ours, and timed leniently. If the whole passes so, its parts will.
    if is_strictly_timed && !shrinker.attempt(shrinker.best.cases.clone())? {
        let cut_short = shrinker.is_over();
        return Ok(Shrunk { trial: shrinker.best, repeats: true, cut_short, is_too_long: !cut_short });
    }
    let repeated = shrinker.repeats()?;
    shrinker.descend()?;
    // Edits can get stuck on an input that is far from the smallest, so look among smaller ones too.
    if let Some(sweep) = sweep {
        shrinker.try_smaller(sweep.count(), &|index| sweep.case(index))?;
    }
    let least = *judge.sizes.start();
    shrinker.try_smaller(SEEDED_SIZES * SEEDED_EACH, &|index| {
        let size = Size::square((least + index / SEEDED_EACH).min(*judge.sizes.end()));
        patterns[index % patterns.len()].make(size, &mut Rng::new(0, index as u64))
    })?;
    let repeats = repeated && shrinker.repeats()?;
    Ok(Shrunk { cut_short: shrinker.is_over(), trial: shrinker.best, repeats, is_too_long: false })
}

impl<F: Family> Shrinker<'_, F> {
    fn is_over(&self) -> bool {
        self.started.elapsed() > self.allowed || self.judge.is_stopped()
    }

    fn run(&self, cases: Vec<F::Case>) -> Result<Option<Trial<F::Case>>> {
        let (share, bytes) =
            (self.started.elapsed().div_duration_f64(self.allowed), self.best.input.len() as u64);
        (self.judge.progress)(share, format!("shrinking a failure: {}", count(bytes, "byte")));
        if self.best.verdict == Verdict::TimeLimit {
            self.judge.try_after_timeout(
                Test::new(self.judge.problem, cases)?,
                TestOrigin::Generated,
                &|| self.is_over(),
            )
        } else {
            self.judge.try_cases(cases, &|| false)
        }
    }

    /// The search has confirmed a time limit already.
    fn repeats(&self) -> Result<bool> {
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
            for edit in generator.edits(&case).iter().skip(at) {
                if self.is_over() {
                    break;
                }
                if let Some(edited) =
                    edit().filter(|edited| generator.weight(edited) < weight && self.allows(edited))
                {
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

    /// Whether the judge could ask this. A size that only the user asked for waives the judge's limits.
    fn allows(&self, case: &F::Case) -> bool {
        let (problem, size) = (self.judge.problem, case.size());
        let cases = std::slice::from_ref(case);
        let legal = if problem.about.sizes.contains(&size) {
            problem.allows(cases)
        } else {
            problem.can_answer(cases)
        };
        size >= *self.judge.sizes.start() && legal && problem.generator.has_short_answer(case)
    }

    /// Spends a moment on those of `count` cases, ascending in size, that are smaller than the best.
    fn try_smaller(&mut self, count: usize, nth: &dyn Fn(usize) -> Result<F::Case>) -> Result<()> {
        let batch = if self.best.verdict == Verdict::TimeLimit { 1 } else { self.judge.most_cases.min(256) };
        let until = Instant::now() + Duration::from_secs(1);
        for start in (0..count).step_by(batch) {
            let size = self.best.cases.iter().map(Case::size).max().unwrap_or(0);
            let smaller = |case: &Result<F::Case>| !case.as_ref().is_ok_and(|case| case.size() >= size);
            let cases =
                (start..count.min(start + batch)).map(nth).take_while(smaller).collect::<Result<Vec<_>>>()?;
            if cases.is_empty() || self.is_over() || Instant::now() > until {
                break;
            }
            if self.attempt(cases)? {
                self.descend()?;
            }
        }
        Ok(())
    }
}

//! Delta debugging over cases, people, rows and shapes, which keeps an input legal.

use std::time::Duration;

use anyhow::{Result, ensure};

use super::cases::Builtin;
use crate::generate::{Case, Rng, Size, chunks};
use crate::judge::{Origin, Shrinker, Stopped, Verdict};
use crate::problems::Family;

/// After the edits, random cases of this many of the smallest sizes are tried.
const RANDOM_SIZES: usize = 6;
const RANDOM_CASES_A_SIZE: usize = 128;
/// The program's time for those, and again for the small cases.
const SMALLER_CASES_TIME: Duration = Duration::from_secs(1);
const SMALLER_CASES_A_RUN: usize = 256;

struct Passes<'a, F: Family> {
    builtin: &'a Builtin<F>,
    shrinker: &'a mut dyn Shrinker,
    /// The cases of the shrinker's best.
    best: Vec<F::Case>,
}

pub fn shrink<F: Family>(builtin: &Builtin<F>, shrinker: &mut dyn Shrinker) -> Result<()> {
    let mut passes = Passes { builtin, best: builtin.cases(&shrinker.best().test)?, shrinker };
    let (generator, sizes) = (builtin.problem.generator, &builtin.sizes);
    let (sweep, patterns) = (generator.sweep(sizes.clone()), generator.patterns());
    let small = |index| sweep.case(index);
    // Each step costs a time limit, so see first whether the program ends on any input.
    if passes.is_slow() {
        passes.try_smaller(sweep.count().min(1), &small)?;
    }
    passes.descend()?;
    // Edits can get stuck on an input that is far from the smallest, so look among smaller ones too.
    passes.try_smaller(sweep.count(), &small)?;
    passes.try_smaller(RANDOM_SIZES * RANDOM_CASES_A_SIZE, &|index| {
        let size = Size::square((sizes.start() + index / RANDOM_CASES_A_SIZE).min(*sizes.end()));
        patterns[index % patterns.len()].make(size, &mut Rng::new(0, index as u64))
    })
}

impl<F: Family> Passes<'_, F> {
    fn is_slow(&self) -> bool {
        self.shrinker.best().verdict == Verdict::TimeLimit
    }

    fn attempt(&mut self, cases: Vec<F::Case>) -> Result<bool> {
        let is_better = self.shrinker.attempt(self.builtin.test(&cases, Origin::Random)?)?;
        if is_better {
            let best = &self.shrinker.best().test;
            self.best = if best.cases() == cases.len() { cases } else { self.builtin.cases(best)? };
        }
        Ok(is_better)
    }

    /// Goes round all edits until none helps.
    fn descend(&mut self) -> Result<()> {
        loop {
            let mut helped = self.drop_cases()?;
            for index in 0..self.best.len() {
                helped |= self.edit_case(index)?;
            }
            if !helped {
                return Ok(());
            }
        }
    }

    fn drop_cases(&mut self) -> Result<bool> {
        let (mut at, mut helped) = (0, false);
        while let Some(gone) = chunks(self.best.len()).nth(at) {
            let cases = [&self.best[..gone.start], &self.best[gone.end..]].concat();
            // While halves go, start again with halves.
            (at, helped) =
                if self.attempt(cases)? { (if at < 3 { 0 } else { at }, true) } else { (at + 1, helped) };
        }
        Ok(helped)
    }

    fn edit_case(&mut self, index: usize) -> Result<bool> {
        let (builtin, generator) = (self.builtin, self.builtin.problem.generator);
        let (mut at, mut helped) = (0, false);
        // After an edit helps, go on from the same place in the new list: those before it just failed. After a
        // timeout, a part of what was tried may have become the best.
        'case: while let Some(case) = self.best.get(index).cloned() {
            let weight = generator.weight(&case);
            let is_wanted = |edited: &F::Case| {
                generator.weight(edited) < weight
                    && edited.size() >= *builtin.sizes.start()
                    && builtin.is_legal(edited)
            };
            for edit in generator.reductions(&case).iter().skip(at) {
                ensure!(!self.shrinker.is_over()(), Stopped);
                if let Some(edited) = edit().filter(is_wanted)
                    && self.attempt([&self.best[..index], &[edited], &self.best[index + 1..]].concat())?
                {
                    helped = true;
                    continue 'case;
                }
                at += 1;
            }
            break;
        }
        Ok(helped)
    }

    /// Spends a moment on those of `count` cases, ascending in size, that are smaller than the best.
    fn try_smaller(&mut self, count: usize, nth: &dyn Fn(usize) -> Result<F::Case>) -> Result<()> {
        let batch = if self.is_slow() { 1 } else { self.builtin.most_cases.min(SMALLER_CASES_A_RUN) };
        let until = self.shrinker.program_time() + SMALLER_CASES_TIME;
        for start in (0..count).step_by(batch) {
            let size = self.shrinker.best().test.size();
            let smaller = |case: &Result<F::Case>| !case.as_ref().is_ok_and(|case| case.size() >= size);
            let cases =
                (start..count.min(start + batch)).map(nth).take_while(smaller).collect::<Result<Vec<_>>>()?;
            if cases.is_empty() || self.shrinker.program_time() > until {
                break;
            }
            if self.attempt(cases)? {
                self.descend()?;
            }
        }
        Ok(())
    }
}

//! Where to look for a failure: earlier failures and the sample, then small, random and largest cases by turns.

use std::ops::Range;
use std::sync::{Mutex, MutexGuard};
use std::time::Duration;

use anyhow::Result;

use super::cases::Builtin;
use super::pace::{BatchLimit, work};
use crate::generate::{Case, Pattern, Rng, Size, Sweep};
use crate::judge::{Cancel, Coverage, Origin, Plan, Test, Trial};
use crate::problems::Family;
use crate::words::{count, grouped};

/// Random cases start this far above the least size, and the reach doubles every other batch.
const FIRST_REACH: usize = 4;
/// The most cases in a random file.
const MAX_RANDOM_CASES: usize = 40;
/// One random case in this many has the largest size within reach.
const LARGEST_ONE_IN: usize = 6;
/// Where the sweep holds every case there is, random ones add little, so it gets this many times their time.
const SWEEP_TIME_FACTOR: u32 = 20;
/// A small failure says more than a large one, so small cases start this much sooner than the largest.
const HEAD_START: Duration = Duration::from_millis(400);
const ONLY_GIVEN: &str = "Only the inputs of --input were tried, so your program may still be wrong. To test it on \
                          many more, run the command without --input.";

#[derive(Clone, Default)]
pub struct Search {
    pub seed: u64,
    /// Without one, the search goes on until it is stopped.
    pub budget: Option<Duration>,
    /// The one pattern to try.
    pub shape: Option<String>,
}

pub struct SearchPlan<'a, F: Family> {
    builtin: &'a Builtin<F>,
    search: &'a Search,
    /// The user's inputs if `is_given`, and then nothing else is tried. Otherwise the saved failures and the sample.
    files: Vec<Test>,
    is_given: bool,
    patterns: Vec<Pattern<F::Case>>,
    sweep: Option<Sweep<F::Case>>,
    time_limit: Duration,
    state: Mutex<State>,
}

/// How far the tests of one origin have got.
#[derive(Clone, Copy, Default)]
struct Stream {
    next: usize,
    spent: Duration,
    limit: BatchLimit,
    passed: u64,
    largest: usize,
}

#[derive(Default)]
struct State {
    saved: Stream,
    sample: Stream,
    /// Its `next` counts the saved failures and the sample too.
    files: Stream,
    small: Stream,
    random: Stream,
    largest: Stream,
    /// The quickest run so far.
    start_up: Option<Duration>,
}

impl<'a, F: Family> SearchPlan<'a, F> {
    pub fn new(
        builtin: &'a Builtin<F>,
        search: &'a Search,
        mut files: Vec<Test>,
        is_given: bool,
        time_limit: Duration,
    ) -> Result<Self> {
        let (generator, mut sample) = (builtin.problem.generator, builtin.problem.sample()?);
        sample.retain(|case| builtin.sizes.contains(&case.size()) && !is_given);
        for cases in sample.chunks(builtin.most_cases) {
            files.push(builtin.test(cases, Origin::Sample)?);
        }
        let patterns = generator.patterns_named(search.shape.as_deref())?;
        let sweep = (!is_given && search.shape.is_none()).then(|| generator.sweep(builtin.sizes.clone()));
        let sweep = sweep.filter(|sweep| sweep.count() > 0);
        Ok(Self { builtin, search, files, is_given, patterns, sweep, time_limit, state: Mutex::default() })
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().expect("no job panics")
    }

    /// Whatever the budget, each kind gets its first turn. Then they share the time.
    fn next_batch(&self, elapsed: Duration) -> Option<(Origin, Range<usize>, BatchLimit)> {
        let State { files, small, random, largest, .. } = &mut *self.state();
        let is_late = self.search.budget.is_some_and(|budget| elapsed >= budget);
        let unswept = self.sweep.as_ref().map_or(0, Sweep::count) - small.next;
        let favour =
            if self.sweep.as_ref().is_some_and(|sweep| sweep.complete) { SWEEP_TIME_FACTOR } else { 1 };
        let largest_is_due = match largest.next {
            0 => random.next > 0 && (is_late || elapsed >= HEAD_START),
            next => !is_late && next < self.patterns.len() && largest.spent <= random.spent,
        };
        let (origin, length, stream) = if files.next < self.files.len() || self.is_given {
            (files.next < self.files.len()).then_some((Origin::Given, 1, files))?
        } else if largest_is_due {
            (Origin::Largest, 1, largest)
        } else if unswept > 0 && (small.next == 0 || !is_late && small.spent <= favour * random.spent) {
            (Origin::Small, (small.limit.cases as usize).min(self.builtin.most_cases).min(unswept), small)
        } else {
            (random.next == 0 || !is_late).then_some((Origin::Random, 1, random))?
        };
        stream.next += length;
        Some((origin, stream.next - length..stream.next, stream.limit))
    }

    /// Cases of different patterns and sizes. The first batches are small, as small failures shrink fastest.
    fn random(&self, index: usize, mut limit: BatchLimit) -> Result<Vec<F::Case>> {
        let Builtin { problem, sizes, most_cases, .. } = self.builtin;
        let (least, mut rng) = (*sizes.start(), Rng::new(self.search.seed, index as u64));
        let reach = FIRST_REACH.saturating_mul(2_usize.saturating_pow((index / 2) as u32));
        let most = least.saturating_add(reach).min(*sizes.end());
        let shortest = problem.generator.is_oblong().then_some(least.min(*problem.about.sizes.start()));
        // However slow the program is, it meets a second case once.
        let fewest = if index == 0 { 2.min(*most_cases) } else { 1 };
        let wanted = rng.mostly_small(1..=MAX_RANDOM_CASES.min(*most_cases));
        let mut cases = Vec::new();
        for pattern in self.patterns_from(index).take(wanted.min(limit.cases as usize).max(fewest)) {
            let long = if rng.one_in(LARGEST_ONE_IN) { most } else { rng.mostly_small(least..=most) };
            if cases.len() < fewest || work(long) <= limit.work {
                limit.work -= work(long);
                cases.push(pattern.make(Size::draw(long, shortest, &mut rng), &mut rng)?);
            }
        }
        Ok(cases)
    }

    /// As large a file as the options allow, and the judge is known to send.
    fn largest(&self, index: usize) -> Result<Vec<F::Case>> {
        let cases = self.builtin.problem.about.layout.most_cases().unwrap_or(1).min(self.builtin.most_cases);
        // Random batches count their streams up from 0, so these count down.
        let (size, mut rng) =
            (Size::square(*self.builtin.sizes.end()), Rng::new(self.search.seed, !(index as u64)));
        self.patterns_from(index).take(cases).map(|pattern| pattern.make(size, &mut rng)).collect()
    }

    fn patterns_from(&self, index: usize) -> impl Iterator<Item = &Pattern<F::Case>> {
        self.patterns.iter().cycle().skip(index % self.patterns.len())
    }
}

impl<F: Family> Plan for SearchPlan<'_, F> {
    fn next(&self, elapsed: Duration, _: Cancel) -> Result<Option<Test>> {
        let Some((origin, batch, limit)) = self.next_batch(elapsed) else { return Ok(None) };
        let cases = match (origin, &self.sweep) {
            (Origin::Small, Some(sweep)) => sweep.cases(batch)?,
            (Origin::Random, _) => self.random(batch.start, limit)?,
            (Origin::Largest, _) => self.largest(batch.start)?,
            _ => return Ok(Some(self.files[batch.start].clone())),
        };
        self.builtin.test(&cases, origin).map(Some)
    }

    fn share_done(&self, elapsed: Duration) -> f64 {
        match self.search.budget {
            _ if self.is_given => self.state().files.next as f64 / self.files.len() as f64,
            budget => budget.map_or(1.0, |budget| elapsed.div_duration_f64(budget)),
        }
    }

    fn record(&self, Trial { test, run, .. }: &Trial, spent: Duration) {
        let State { saved, sample, files, small, random, largest, start_up } = &mut *self.state();
        let start_up = *start_up.insert(start_up.unwrap_or(run.elapsed).min(run.elapsed));
        let stream = match test.origin {
            Origin::Saved => saved,
            Origin::Given => files,
            Origin::Sample => sample,
            Origin::Small => small,
            Origin::Random => random,
            Origin::Largest => largest,
        };
        stream.limit.record(&test.sizes, run.elapsed, start_up, self.time_limit);
        stream.spent += spent;
        (stream.passed, stream.largest) =
            (stream.passed + test.cases() as u64, stream.largest.max(test.size()));
    }

    /// The sample is a fair measure of the start-up only if it runs alone. The smallest cases follow it.
    fn first_in_turn(&self) -> usize {
        self.files.iter().filter(|test| test.origin == Origin::Saved).count() + 2
    }

    fn coverage(&self) -> Coverage {
        let State { saved, sample, files, small, random, largest, .. } = &*self.state();
        let is_exhaustive = self.sweep.as_ref().is_some_and(|sweep| small.passed == sweep.count() as u64);
        let sweep =
            self.sweep.as_ref().map(|sweep| format!("{} {}", grouped(sweep.count() as u64), sweep.what));
        let (all, random, size) =
            (sweep.unwrap_or_default(), random.passed + largest.passed, random.largest.max(largest.largest));
        let some = format!("{} of the {all} (for more, raise --budget)", grouped(small.passed));
        let items = [
            (saved.passed, format!("{} saved from earlier failures", count(saved.passed, "case"))),
            (files.passed, format!("{} of your own", count(files.passed, "case"))),
            (sample.passed, "the sample".into()),
            (small.passed, if is_exhaustive { format!("all {all}") } else { some }),
            (random, format!("{}, up to size {size}", count(random, "random case"))),
        ];
        Coverage {
            is_only_tests: false,
            items: items.into_iter().filter(|(passed, _)| *passed > 0).map(|(_, item)| item).collect(),
            is_exhaustive,
            has_sizes: true,
            seed: (!self.is_given).then_some(self.search.seed),
            caveat: self.is_given.then(|| ONLY_GIVEN.into()),
            unit: if self.is_given || self.builtin.problem.about.layout.most_cases() > Some(1) {
                "file"
            } else {
                "case"
            },
        }
    }
}

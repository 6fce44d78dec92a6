//! Looks for a failing input: the sample, then every small case and seeded larger ones by turns.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, RwLock};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::Plan;
use super::pace::Pace;
use super::trial::{Judge, Trial, Verdict};
use crate::generate::{Case, Dice, Size, Sweep};
use crate::problems::Family;
use crate::words::count;

/// What the first batch of the sweep may hold, in cases, and the first seeded one: so many of this size.
const FIRST_SWEPT: f64 = 64.0;
const FIRST_SEEDED: (f64, usize) = (4.0, 8);
/// Seeded cases start this far above the least size, and the reach doubles every other batch.
const FIRST_REACH: usize = 4;
/// A seeded file has up to so many cases, and one case in so many has the largest size within reach.
const MOST_SEEDED: usize = 40;
const LARGEST_ONE_IN: usize = 6;
/// Where the sweep holds every case there is, seeded ones add little, so it gets this many times their time.
const COMPLETE_FAVOUR: u32 = 20;
/// How many time limits past the budget the parts of a slow batch are followed up: enough to halve a
/// thousand cases down to one, with two runs at each step.
const OVERTIME: u32 = 24;

/// What was covered.
#[derive(Default)]
pub struct Tally {
    pub runs: u64,
    /// The cases passed, by where they came from.
    pub given: u64,
    pub swept: u64,
    pub seeded: u64,
    /// The largest size among the seeded cases passed.
    pub largest: usize,
    /// Runs that ran out of time but prove nothing: of several cases, or only on a busy machine.
    pub slow: u64,
    /// Which of the given inputs failed.
    pub culprit: Option<usize>,
}

impl Tally {
    pub fn passed(&self) -> u64 {
        self.given + self.swept + self.seeded
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Origin {
    /// Which of the inputs, or which part of the sample.
    Given(usize),
    Swept,
    Seeded,
}

enum Job<C> {
    Ready(Origin, Vec<C>),
    Sweep(Range<usize>),
    Seeded { index: u64, allowance: f64 },
}

struct State<C> {
    /// Tried before anything new: the sample, the user's inputs, and the parts of slow batches.
    queue: VecDeque<(Origin, Vec<C>)>,
    next_swept: usize,
    next_seeded: u64,
    sweep_pace: Pace,
    seeded_pace: Pace,
    /// The quickest run so far.
    start_up: Duration,
    tally: Tally,
    outcome: Option<Result<Trial<C>>>,
}

pub struct Search<'a, F: Family> {
    judge: &'a Judge<'a, F>,
    plan: &'a Plan<F::Case>,
    sweep: Option<&'a Sweep<F::Case>>,
    started: Instant,
    state: Mutex<State<F::Case>>,
    /// Set once there is an outcome.
    done: AtomicBool,
    /// Shared by ordinary runs, and held alone by one that confirms a time limit.
    machine: RwLock<()>,
}

/// The usual solutions are cubic.
fn work(size: usize) -> f64 {
    (size as f64).powi(3)
}

impl<'a, F: Family> Search<'a, F> {
    pub fn run(
        judge: &'a Judge<'a, F>,
        plan: &'a Plan<F::Case>,
        sweep: Option<&'a Sweep<F::Case>>,
    ) -> Result<(Tally, Option<Trial<F::Case>>)> {
        let mut sample = judge.problem.sample()?;
        sample.retain(|case| judge.sizes.contains(&case.size()));
        let first = plan
            .given
            .clone()
            .unwrap_or_else(|| sample.chunks(judge.most_cases).map(<[_]>::to_vec).collect());
        let state = Mutex::new(State {
            queue: (0..).map(Origin::Given).zip(first).collect(),
            next_swept: 0,
            next_seeded: 0,
            sweep_pace: Pace::new(FIRST_SWEPT),
            seeded_pace: Pace::new(FIRST_SEEDED.0 * work(FIRST_SEEDED.1)),
            start_up: Duration::MAX,
            tally: Tally::default(),
            outcome: None,
        });
        let (started, done, machine) = (Instant::now(), AtomicBool::new(false), RwLock::new(()));
        let search = Self { judge, plan, sweep, started, state, done, machine };

        // The sample runs alone, as a fair measure of the start-up. So do the smallest cases, so
        // that no larger failure gets in before theirs.
        let _ = search.step() && search.step();
        thread::scope(|scope| {
            for _ in 1..search.plan.jobs {
                // If a thread cannot be had, the others do its share.
                let _ = thread::Builder::new().spawn_scoped(scope, || while search.step() {});
            }
            while search.step() {}
        });
        let state = search.state.into_inner().expect("no job panics");
        Ok((state.tally, state.outcome.transpose()?))
    }

    fn state(&self) -> MutexGuard<'_, State<F::Case>> {
        self.state.lock().expect("no job panics")
    }

    /// Does one job, or returns false if there is none.
    fn step(&self) -> bool {
        let Some(job) = self.next_job() else { return false };
        let culprit = if let Job::Ready(Origin::Given(index), _) = job { Some(index) } else { None };
        if let Some(outcome) = self.perform(job).transpose() {
            let mut state = self.state();
            if state.outcome.is_none() {
                (state.outcome, state.tally.culprit) = (Some(outcome), culprit);
            }
            self.done.store(true, Ordering::Relaxed);
        }
        true
    }

    fn next_job(&self) -> Option<Job<F::Case>> {
        let (mut state, elapsed) = (self.state(), self.started.elapsed());
        let budget = self.plan.budget.filter(|_| self.plan.given.is_none());
        let left = state.queue.len() as f64;
        let share = budget
            .map_or(state.tally.runs as f64 / (state.tally.runs as f64 + left + 1.0), |budget| {
                elapsed.div_duration_f64(budget)
            });
        let passed = count(state.tally.passed(), "case");
        (self.judge.progress)(share, format!("{passed} passed"));

        // A batch that ran out of time may hide a hang, so its parts are followed up past the budget.
        let within = |overtime: Duration| budget.is_none_or(|budget| elapsed < budget + overtime);
        if state.outcome.is_some() || self.judge.is_stopped() || !within(OVERTIME * self.judge.time_limit) {
            return None;
        }
        if let Some((origin, cases)) = state.queue.pop_front() {
            return Some(Job::Ready(origin, cases));
        }
        if self.plan.given.is_some() || state.tally.runs > 0 && !within(Duration::ZERO) {
            return None;
        }
        let (start, end) = (state.next_swept, self.sweep.map_or(0, Sweep::count));
        let favour = if self.sweep.is_some_and(|sweep| sweep.complete) { COMPLETE_FAVOUR } else { 1 };
        if start < end && state.sweep_pace.spent <= favour * state.seeded_pace.spent {
            state.next_swept =
                end.min(start + (state.sweep_pace.allowance as usize).clamp(1, self.judge.most_cases));
            return Some(Job::Sweep(start..state.next_swept));
        }
        state.next_seeded += 1;
        Some(Job::Seeded { index: state.next_seeded - 1, allowance: state.seeded_pace.allowance })
    }

    /// Cases of different patterns and sizes. The first batches are small, as small failures shrink fastest.
    fn seeded(&self, index: u64, mut allowance: f64) -> Result<Vec<F::Case>> {
        let (generator, mut dice) = (self.judge.problem.generator, Dice::new(self.plan.seed, index));
        let (least, most) = self.judge.sizes.clone().into_inner();
        let most = most.min(
            least.saturating_add(FIRST_REACH.saturating_mul(2_usize.saturating_pow((index / 2) as u32))),
        );
        let shortest = least.min(*self.judge.problem.about.sizes.start());
        let wanted = dice.mostly_small(1..=self.judge.most_cases.min(MOST_SEEDED));
        let mut cases = Vec::new();
        for pattern in
            self.plan.patterns.iter().cycle().skip(index as usize % self.plan.patterns.len()).take(wanted)
        {
            let long = if dice.one_in(LARGEST_ONE_IN) { most } else { dice.mostly_small(least..=most) };
            let short =
                if generator.is_oblong() && dice.one_in(2) { dice.within(shortest..=long) } else { long };
            if cases.is_empty() || work(long) <= allowance {
                allowance -= work(long);
                let (height, width) = if dice.one_in(2) { (long, short) } else { (short, long) };
                cases.push(pattern.make(Size { height, width }, &mut dice)?);
            }
        }
        Ok(cases)
    }

    /// Returns the trial if it is a failure that counts.
    fn perform(&self, job: Job<F::Case>) -> Result<Option<Trial<F::Case>>> {
        let began = Instant::now();
        let (origin, cases) = match job {
            Job::Ready(origin, cases) => (origin, cases),
            Job::Sweep(range) => {
                (Origin::Swept, self.sweep.map_or(Ok(Vec::new()), |sweep| sweep.cases(range))?)
            }
            Job::Seeded { index, allowance } => (Origin::Seeded, self.seeded(index, allowance)?),
        };
        let shared = self.machine.read();
        let Some(mut trial) = self.judge.try_cases(cases, &self.done)? else { return Ok(None) };
        drop(shared);
        self.record(origin, &trial, began.elapsed());

        if trial.verdict == Verdict::TimeLimit && self.judge.may_time(trial.cases.len()) {
            let _alone = self.machine.write();
            let Some(again) = self.judge.try_cases(trial.cases, &self.done)? else { return Ok(None) };
            self.record(origin, &again, Duration::ZERO);
            self.done.fetch_or(again.verdict != Verdict::Accepted, Ordering::Relaxed);
            trial = again;
        } else if trial.verdict == Verdict::TimeLimit {
            self.split(origin, trial.cases);
            return Ok(None);
        }
        Ok((trial.verdict != Verdict::Accepted).then_some(trial))
    }

    fn record(&self, origin: Origin, trial: &Trial<F::Case>, spent: Duration) {
        let (state, cases) = (&mut *self.state(), trial.cases.len());
        let sizes = trial.cases.iter().map(Case::size);
        state.start_up = state.start_up.min(trial.run.elapsed);
        let (passed, pace) = match origin {
            Origin::Given(_) => (&mut state.tally.given, None),
            Origin::Swept => (&mut state.tally.swept, Some((&mut state.sweep_pace, cases as f64))),
            Origin::Seeded => {
                (&mut state.tally.seeded, Some((&mut state.seeded_pace, sizes.clone().map(work).sum())))
            }
        };
        if let Some((pace, work)) = pace {
            pace.spent += spent;
            pace.record(work, trial.run.elapsed, state.start_up, self.judge.time_limit);
        }
        state.tally.runs += 1;
        state.tally.slow += u64::from(trial.verdict == Verdict::TimeLimit);
        if trial.verdict == Verdict::Accepted {
            *passed += cases as u64;
            if origin == Origin::Seeded {
                state.tally.largest = sizes.fold(state.tally.largest, usize::max);
            }
        }
    }

    /// Queues the parts of a slow batch: the likeliest culprit alone, then the halves of the rest.
    fn split(&self, origin: Origin, mut cases: Vec<F::Case>) {
        let sizes: Vec<usize> = cases.iter().map(Case::size).collect();
        let largest = (0..cases.len())
            .max_by_key(|&at| sizes[at])
            .filter(|&at| sizes.iter().any(|&size| size < sizes[at]));
        let culprit = Vec::from_iter(largest.map(|at| cases.remove(at)));
        let second = cases.split_off(cases.len() / 2);
        let mut state = self.state();
        for part in [second, cases, culprit].into_iter().filter(|part| !part.is_empty()) {
            state.queue.push_front((origin, part));
        }
    }
}

//! The broad test and the marks, against programs that are closures, and whose time is only what they say it is.

use std::cell::Cell;
use std::collections::BTreeSet;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use anyhow::Result;

use super::{Builtin, BuiltinTask, Search};
use crate::duel::Tournament;
use crate::judge::{Cancel, Compare, Judge, Origin, Purpose, Solution, Stopped, Task, Test, Trial, Verdict};
use crate::mistakes::KnownMistakes;
use crate::problems::{ALL, AnyProblem, Duels, Problem, with_problem};
use crate::process::{Ending, Run, Status};

const MILLISECOND: Duration = Duration::from_millis(1);
const LEGAL_CASES: usize = 1000;
const EVERYTHING: &str = "all 33,864 small cases and 2,000 random ones up to n = 100";

static MUSKET: LazyLock<BuiltinTask<Duels>> = LazyLock::new(|| task(musket(), Vec::new()));

pub fn musket() -> &'static Problem<Duels> {
    let Some(AnyProblem::Duels(problem)) = AnyProblem::named("musket") else { panic!("no musket") };
    problem
}

pub fn ladder(people: usize) -> Tournament {
    Tournament::from_fn(people, |_, _| true).unwrap()
}

/// A program with a time limit of two seconds.
pub struct Closure<P>(pub P);

impl<P: Fn(&[u8]) -> Result<Run> + Sync> Solution for Closure<P> {
    fn time_limit(&self) -> Duration {
        Duration::from_secs(2)
    }

    fn run(&self, input: &[u8], time_limit: Duration, _: usize, _: Cancel) -> Result<Run> {
        let run = self.0(input)?;
        Ok(if run.elapsed > time_limit {
            Run { ending: Ending::TimedOut, elapsed: time_limit, ..run }
        } else {
            run
        })
    }
}

/// Answers rightly and at once, and then the closure changes what it likes.
pub fn fake_program(change: impl Fn(&[Tournament], &mut Run) + Sync) -> impl Solution {
    Closure(move |input: &[u8]| {
        let cases = Builtin::new(musket(), Compare::Lines)
            .cases(&Test::new(input, [], Origin::Given))
            .unwrap_or_default();
        let mut run = Run { output: musket().answers(&cases)?, ..Run::default() };
        change(&cases, &mut run);
        Ok(run)
    })
}

/// With one job, and a clock on which each look takes a millisecond.
pub fn judge(task: &dyn Task) -> Judge<'_> {
    thread_local!(static NOW: Cell<Duration> = const { Cell::new(Duration::ZERO) });
    Judge { clock: || NOW.replace(NOW.get() + MILLISECOND), ..Judge::new(task, 1, &|| false) }
}

fn task<F: KnownMistakes>(problem: &'static Problem<F>, files: Vec<Test>) -> BuiltinTask<F> {
    BuiltinTask::new(Builtin::new(problem, Compare::Lines), files, Search::default())
}

/// The coverage in words, or the failure.
fn test(change: impl Fn(&[Tournament], &mut Run) + Sync) -> Result<String, Box<Trial>> {
    let (_, tally) = judge(&*MUSKET).mark(&fake_program(change)).unwrap();
    assert!(tally.failure.is_some() || tally.cases == 1 + 33_864 + 2000);
    tally.failure.map_or(Ok(MUSKET.tests(Purpose::Broad).unwrap().about), |trial| Err(trial.into()))
}

#[track_caller]
fn fails(verdict: Verdict, change: impl Fn(&[Tournament], &mut Run) + Sync) {
    let trial = test(change).expect_err("it passed");
    assert_eq!(trial.verdict, verdict);
    assert!(trial.test.cases() <= LEGAL_CASES && MUSKET.admits(&trial.test));
}

#[test]
fn a_right_program_passes_everything_in_few_runs() {
    let runs = AtomicUsize::new(0);
    assert_eq!(test(|_, _| _ = runs.fetch_add(1, Ordering::Relaxed)).ok().unwrap(), EVERYTHING);
    assert!(runs.into_inner() < 20);
}

#[test]
fn room_for_only_a_legal_number_of_cases_is_enough() {
    let crashes = |cases: &[_], run: &mut Run| {
        if cases.len() > LEGAL_CASES {
            run.ending = Ending::Exited(Status::Code(1));
        }
    };
    assert_eq!(test(crashes).ok().unwrap(), EVERYTHING);
}

#[test]
fn a_program_that_is_rarely_wrong_fails_on_a_legal_file() {
    let rare = musket().file(&[musket().generator.sweep(3..=6).case(30_000).unwrap()]);
    let is_rare = |case: &[Tournament]| case[0].people() == 6 && musket().file(case) == rare;
    fails(Verdict::WrongAnswer, |cases, run| run.output.retain(|_| cases.len() < LEGAL_CASES));
    fails(Verdict::WrongAnswer, |cases, run| run.output.extend(cases.chunks(1).any(is_rare).then_some(b'0')));
    fails(Verdict::TimeLimit, |cases, run| {
        run.elapsed = if cases.chunks(1).any(is_rare) { Duration::MAX } else { MILLISECOND }
    });
    fails(Verdict::TimeLimit, |cases, run| {
        run.elapsed = if cases.len() > 36 { Duration::MAX } else { MILLISECOND }
    });
}

#[test]
fn a_slow_program_meets_everything_too() {
    assert_eq!(
        test(|cases, run| run.elapsed = 5 * MILLISECOND * cases.len() as u32).ok().unwrap(),
        EVERYTHING
    );
}

#[test]
fn a_stop_is_no_pass() {
    let stopped = Judge::new(&*MUSKET, 2, &|| true).mark(&fake_program(|_, _| {}));
    assert!(stopped.is_err_and(|error| error.is::<Stopped>()));
}

#[test]
fn every_case_is_legal_and_every_size_up_to_100_is_there() {
    fn check<F: KnownMistakes>(problem: &'static Problem<F>) {
        let (task, builtin) = (task(problem, Vec::new()), Builtin::new(problem, Compare::Lines));
        let (about, mut sizes) = (&problem.about, BTreeSet::new());
        for test in task.tests(Purpose::Broad).unwrap().all().unwrap() {
            let cases = builtin.cases(&test).unwrap();
            assert!(cases.chunks(test.legal_cases).all(|part| problem.allows(part)), "{}", about.name);
            sizes.extend(test.sizes.iter().copied());
        }
        assert!(about.sizes.clone().all(|size| size > 100 || sizes.contains(&size)), "{}", about.name);
        assert_eq!(sizes.last(), Some(about.sizes.end()));
        assert!(task.tests(Purpose::Screen).unwrap().all().unwrap().iter().all(|test| task.admits(test)));
    }
    ALL.iter().for_each(|&any| with_problem!(any, problem => check(problem)));
}

/// How many tests it passes, of how many, and its first failure.
fn score(origin: Origin, spoil: impl Fn(&[Tournament], &mut Run) + Sync) -> (usize, usize, Option<String>) {
    let files = [("one", vec![ladder(3)]), ("many", vec![ladder(4); 9]), ("large", vec![ladder(50)])];
    let builtin = Builtin::new(musket(), Compare::Lines);
    let task = task(
        musket(),
        files.map(|(name, cases)| builtin.named_test(name.into(), &cases, origin).unwrap()).into(),
    );
    let (passed, tally) = judge(&task).mark(&fake_program(spoil)).unwrap();
    let failure = tally.failure.map(|trial| {
        format!("{} {}", trial.test.name.as_deref().unwrap_or("broad test"), trial.verdict.code())
    });
    (passed, judge(&task).points().unwrap(), failure)
}

#[test]
fn every_file_counts_and_the_first_failure_gives_the_verdict() {
    let spoil = |cases: &[Tournament], run: &mut Run| match cases.first().map(Tournament::people) {
        Some(4) => run.ending = Ending::OutOfMemory,
        Some(3) => {}
        _ => run.output.clear(),
    };
    assert_eq!(score(Origin::Given, spoil), (1, 3, Some("many MLE".into())));
    assert_eq!(score(Origin::Random, spoil), (1, 4, Some("many MLE".into())));
}

#[test]
fn a_program_that_is_wrong_at_one_size_fails_the_broad_test() {
    let spoil = |cases: &[Tournament], run: &mut Run| {
        if cases.iter().any(|case| case.people() == 64) {
            run.output.clear();
        }
    };
    assert_eq!(score(Origin::Random, spoil), (3, 4, Some("broad test WA".into())));
    assert_eq!(score(Origin::Given, spoil), (3, 3, None));
}

#[test]
fn a_slow_program_is_held_to_the_coachs_files_and_not_to_ours() {
    let spoil = |cases: &[Tournament], run: &mut Run| run.elapsed = Duration::from_secs(cases.len() as u64);
    assert_eq!(score(Origin::Given, spoil), (2, 3, Some("many TLE".into())));
    assert_eq!(score(Origin::Random, spoil), (4, 4, None));
}

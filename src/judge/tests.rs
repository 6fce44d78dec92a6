//! The judge against contestants that are closures.

use std::sync::atomic::{AtomicBool, Ordering};

use super::*;
use crate::duel::Tournament;
use crate::input::{Mode, Scanner};
use crate::problems::{AnyProblem, Duels, Problem};
use crate::runner::{Contestant, Run};

fn musket() -> &'static Problem<Duels> {
    let Some(AnyProblem::Duels(problem)) = AnyProblem::named("musket") else { panic!("no musket") };
    problem
}

/// Answers rightly, except that it says nothing to the cases that the closure picks.
struct SilentOn<P>(P);

impl<P: Fn(&Tournament) -> bool + Sync> Contestant for SilentOn<P> {
    fn run(&self, input: &[u8], _: Duration, _: usize, _: &dyn Fn() -> bool) -> Result<Run> {
        let mut cases =
            musket().read_all(&mut musket().about.reader(Scanner::new("", input, Mode::Strict)))?;
        cases.retain(|case| !self.0(case));
        Ok(Run { output: musket().answers(&cases)?, ..Run::default() })
    }
}

fn stress(contestant: &dyn Contestant, most: usize, stop: &AtomicBool) -> Outcome<Tournament> {
    let (problem, time_limit, progress) = (musket(), Duration::from_secs(2), &|_, _| {});
    let judge = Judge {
        problem,
        contestant,
        time_limit,
        compare: Compare::Lines,
        sizes: 3..=most,
        most_cases: 50,
        stop,
        progress,
    };
    let patterns = problem.generator.patterns();
    judge.stress(&Plan { given: None, patterns, sweeps: true, seed: 1, budget: None, jobs: 1 }).unwrap()
}

#[test]
fn a_failure_is_shrunk_to_the_least_and_plainest_case() {
    let outcome = stress(&SilentOn(|case: &Tournament| case.people() > 20), 100, &AtomicBool::new(false));
    let Shrunk { trial, repeats: true, cut_short: false } = outcome.failure.unwrap() else { panic!() };
    assert_eq!(trial.verdict, Verdict::WrongAnswer);
    assert_eq!(trial.input, musket().file(&[Tournament::from_fn(21, |_, _| true).unwrap()]));
}

#[test]
fn the_search_ends_when_it_is_told_to() {
    let stop = AtomicBool::new(false);
    let stops_at_nine = |case: &Tournament| {
        stop.fetch_or(case.people() == 9, Ordering::Relaxed);
        false
    };
    let outcome = stress(&SilentOn(stops_at_nine), 9, &stop);
    assert!(outcome.failure.is_none());
    assert_eq!((outcome.tally.given, outcome.tally.largest), (1, 9));
}

//! The broad test against programs that are closures, and whose time is only what they say it is.

use std::collections::BTreeSet;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use super::*;
use crate::duel::Tournament;
use crate::generate::Case;
use crate::judge::tests::{FakeProgram, judge, musket};
use crate::problems::{ALL, with_problem};
use crate::process::{Ending, Run, Status};

const MILLISECOND: Duration = Duration::from_millis(1);
const EVERYTHING: &str = "all 33,864 small cases and 2,000 random ones up to n = 100";

static MUSKET: LazyLock<BroadTest> = LazyLock::new(|| BroadTest::new(musket()).unwrap());

/// The coverage in words, or the failure.
fn test(change: impl Fn(&[Tournament], &mut Run) + Sync) -> Result<String, Box<Trial<Tournament>>> {
    match judge(&FakeProgram(change), &AtomicBool::new(false)).broad_test(&MUSKET, 1).unwrap() {
        BroadResult::Passed(coverage) => Ok(coverage.to_string()),
        BroadResult::Failed(trial) => Err(trial),
        BroadResult::Cancelled => panic!("nothing cancels it"),
    }
}

#[track_caller]
fn fails(verdict: Verdict, change: impl Fn(&[Tournament], &mut Run) + Sync) {
    let trial = test(change).expect_err("it passed");
    assert_eq!(trial.verdict, verdict);
    assert!(trial.cases.len() <= legal_cases(musket()) && trial.input == musket().file(&trial.cases));
}

#[test]
fn a_right_program_passes_everything_in_few_runs() {
    let runs = AtomicUsize::new(0);
    assert_eq!(test(|_, _| _ = runs.fetch_add(1, Ordering::Relaxed)).ok().unwrap(), EVERYTHING);
    assert_eq!(MUSKET.full_coverage().to_string(), EVERYTHING);
    assert!(runs.into_inner() < 20);
}

#[test]
fn room_for_only_a_legal_number_of_cases_is_enough() {
    let crashes = |cases: &[_], run: &mut Run| {
        if cases.len() > legal_cases(musket()) {
            run.ending = Ending::Exited(Status::Code(1));
        }
    };
    assert_eq!(test(crashes).ok().unwrap(), EVERYTHING);
}

#[test]
fn a_program_that_is_rarely_wrong_fails_on_a_legal_file() {
    let rare = musket().file(&[musket().generator.sweep(3..=6).case(30_000).unwrap()]);
    let is_rare = |case: &[Tournament]| case[0].people() == 6 && musket().file(case) == rare;
    fails(Verdict::WrongAnswer, |cases, run| run.output.retain(|_| cases.len() < 1000));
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
    let stopped = judge(&FakeProgram(|_: &[_], _: &mut _| {}), &AtomicBool::new(true)).broad_test(&MUSKET, 2);
    assert!(matches!(stopped, Ok(BroadResult::Cancelled)));
}

#[test]
fn every_case_is_legal_and_every_size_up_to_100_is_there() {
    fn check<F: Family>(problem: &Problem<F>) {
        let (test, about, mut sizes) = (BroadTest::new(problem).unwrap(), &problem.about, BTreeSet::new());
        for file in &test.files {
            let cases = problem
                .read_all(&mut about.reader(Scanner::new("", &file.input[..], Mode::Lenient)))
                .unwrap();
            assert!(cases.chunks(legal_cases(problem)).all(|part| problem.allows(part)), "{}", about.name);
            sizes.extend(cases.iter().map(Case::size));
        }
        assert!(about.sizes.clone().all(|size| size > 100 || sizes.contains(&size)), "{}", about.name);
        assert_eq!(sizes.last(), Some(about.sizes.end()));
        assert!(
            test.sanitizer_files()
                .chain(test.screening_files())
                .all(|file| file.cases <= legal_cases(problem))
        );
    }
    ALL.iter().for_each(|&any| with_problem!(any, problem => check(problem)));
}

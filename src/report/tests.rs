//! The judge against contestants that are closures, and whose time is only what they say it is.

use std::cell::{Cell, RefCell};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::time::Duration;

use anyhow::Result;

use super::failure::Failure;
use super::report::plain_text;
use super::shrink::{Shrunk, shrink};
use super::stress::{Outcome, Sanitizers};
use super::submission::SanitizerResult;
use super::*;
use crate::duel::Tournament;
use crate::input::{Mode, Scanner};
use crate::problems::{ALL, AnyProblem, Duels, with_problem};
use crate::process::{Ending, MEGABYTE, Run, Status};

const SECOND: Duration = Duration::from_secs(1);
const FOR_EVER: Duration = Duration::MAX;
const SIGINT: i32 = 2;

pub fn musket() -> &'static Problem<Duels> {
    let Some(AnyProblem::Duels(problem)) = AnyProblem::named("musket") else { panic!("no musket") };
    problem
}

pub fn ladder(people: usize) -> Tournament {
    Tournament::from_fn(people, |_, _| true).unwrap()
}

/// Answers rightly and at once, and then the closure changes what it likes.
pub struct FakeProgram<S>(pub S);

impl<S: Fn(&[Tournament], &mut Run) + Sync> Contestant for FakeProgram<S> {
    fn run(&self, input: &[u8], time_limit: Duration, _: usize, _: &dyn Fn() -> bool) -> Result<Run> {
        let cases = musket().read_all(&mut musket().about.reader(Scanner::new("", input, Mode::Lenient)));
        let cases = cases.unwrap_or_default();
        let mut run = Run { output: musket().answers(&cases)?, ..Run::default() };
        self.0(&cases, &mut run);
        if run.elapsed > time_limit {
            (run.ending, run.elapsed) = (Ending::TimedOut, time_limit);
        }
        Ok(run)
    }
}

/// Each look at it takes a millisecond.
fn clock() -> Duration {
    thread_local!(static NOW: Cell<Duration> = const { Cell::new(Duration::ZERO) });
    NOW.set(NOW.get() + SECOND / 1000);
    NOW.get()
}

pub fn judge<'a>(contestant: &'a dyn Contestant, stop: &'a AtomicBool) -> Judge<'a, Duels> {
    let (problem, time_limit, compare, progress) = (musket(), 2 * SECOND, Compare::Lines, &|_, _| {});
    Judge { problem, contestant, time_limit, compare, sizes: 3..=100, most_cases: 50, stop, progress, clock }
}

/// With no time at all, which leaves what is always tried.
fn brief() -> Plan<Tournament> {
    let (patterns, sweep) = (musket().generator.patterns(), Some(musket().generator.sweep(3..=100)));
    Plan { given: None, saved: Vec::new(), patterns, sweep, seed: 1, budget: Some(Duration::ZERO), jobs: 1 }
}

fn endless() -> Plan<Tournament> {
    Plan { budget: None, ..brief() }
}

fn given(cases: Vec<Tournament>) -> Plan<Tournament> {
    Plan { given: Some(vec![cases]), sweep: None, ..brief() }
}

const NO_SANITIZERS: Sanitizers = &|_, _| SanitizerResult::NotApplicable;

fn stress(plan: &Plan<Tournament>, change: impl Fn(&[Tournament], &mut Run) + Sync) -> Outcome<Tournament> {
    judge(&FakeProgram(change), &AtomicBool::new(false)).stress(plan, None, NO_SANITIZERS).unwrap()
}

fn failure(outcome: Outcome<Tournament>) -> Failure<Tournament> {
    let Finding::Failed(failure) = outcome.finding else { panic!("no failure") };
    *failure
}

fn has_passed(outcome: &Outcome<Tournament>) -> bool {
    matches!(outcome.finding, Finding::Passed { .. })
}

/// The warnings and the report as one text, and the summary.
fn report(plan: &Plan<Tournament>, outcome: &Outcome<Tournament>) -> (String, serde_json::Value) {
    let (problem, rules) = (musket(), Rules::default());
    let submission = &Submission::command(&[], &problem.about, &rules);
    let report = Report { problem, submission, plan, outcome };
    let (warnings, parts) = (report.warnings(), report.parts(&["mine.in".into()], None));
    let text =
        warnings.iter().map(|warning| format!("{warning}\n")).collect::<String>() + &plain_text(&parts);
    (
        text.split_whitespace().collect::<Vec<_>>().join(" "),
        serde_json::to_value(report.summary(&warnings, None, None)).unwrap(),
    )
}

#[track_caller]
fn says(plan: &Plan<Tournament>, change: impl Fn(&[Tournament], &mut Run) + Sync, sentences: &[&str]) {
    let (text, _) = report(plan, &stress(plan, change));
    sentences.iter().for_each(|sentence| assert!(text.contains(sentence), "no `{sentence}` in {text}"));
}

#[test]
fn a_failure_is_shrunk_to_the_least_and_plainest_case() {
    let outcome = stress(&brief(), |cases, run| {
        if cases.iter().any(|case| case.people() > 20) {
            run.output.clear();
        }
    });
    let Shrunk { trial, repeats: true, cut_short: false, .. } = failure(outcome).shrunk else { panic!() };
    assert_eq!((trial.verdict, trial.input), (Verdict::WrongAnswer, musket().file(&[ladder(21)])));
}

/// Insists on the judge's exact format, and says nothing to some of the longer inputs.
struct Picky<F: Family>(&'static Problem<F>);

impl<F: Family> Contestant for Picky<F> {
    fn run(&self, input: &[u8], _: Duration, _: usize, _: &dyn Fn() -> bool) -> Result<Run> {
        let reader = || self.0.about.reader(Scanner::new("", input, Mode::Strict));
        self.0.validate(&mut reader())?;
        let mut output = self.0.answers(&self.0.read_all(&mut reader())?)?;
        output.retain(|_| input.len() <= 45 || !input.iter().any(|byte| b"02A".contains(byte)));
        Ok(Run { output, ..Run::default() })
    }
}

#[test]
fn every_input_is_valid_even_while_shrinking() {
    fn check<F: Family>(problem: &'static Problem<F>) {
        let (about, contestant, stop) = (&problem.about, &Picky(problem), &AtomicBool::new(false));
        let (sizes, most_cases) =
            (*about.sizes.start()..=10.min(*about.sizes.end()), about.layout.most_cases().unwrap_or(9));
        let (time_limit, compare, progress) = (SECOND, Compare::Lines, &|_, _| {});
        let judge =
            Judge { problem, contestant, time_limit, compare, sizes, most_cases, stop, progress, clock };
        let patterns = problem.generator.patterns();
        let plan =
            Plan { given: None, saved: Vec::new(), patterns, sweep: None, seed: 1, budget: None, jobs: 1 };
        let found = judge.search(&plan).unwrap().1.unwrap().trial;
        let length = found.input.len();
        let shrunk = shrink(&judge, found, plan.origin()).0.trial;
        assert!((46..=length).contains(&shrunk.input.len()), "{}", about.name);
    }
    ALL.iter().for_each(|&problem| with_problem!(problem, problem => check(problem)));
}

#[test]
fn a_stop_is_a_pass_only_without_a_budget_and_never_a_failure() {
    for (budget, verdict) in [(None, "AC".into()), (Some(3600 * SECOND), serde_json::Value::Null)] {
        let (stop, plan) = (AtomicBool::new(false), Plan { budget, ..brief() });
        let dies_with_us = FakeProgram(|cases: &[Tournament], run: &mut Run| {
            if cases.iter().any(|case| case.people() > 8) {
                stop.store(true, Ordering::Relaxed);
                run.ending = Ending::Exited(Status::Code(1));
            }
        });
        let outcome = judge(&dies_with_us, &stop).stress(&plan, None, NO_SANITIZERS).unwrap();
        assert_eq!(report(&plan, &outcome).1["verdict"], verdict);
        assert!((7..=8).contains(&outcome.tally.largest));
    }
}

#[test]
fn a_run_is_repeated_if_it_was_interrupted_or_slow_and_not_otherwise() {
    let once = |change: fn(&mut Run)| {
        let (runs, plan) = (AtomicUsize::new(0), brief());
        let outcome = stress(&plan, |_, run| {
            if runs.fetch_add(1, Ordering::Relaxed) == 0 {
                change(run);
            }
        });
        (has_passed(&outcome), report(&plan, &outcome).0)
    };
    assert!(once(|run| run.ending = Ending::Exited(Status::Signal(SIGINT))).0);
    assert!(
        matches!(once(|run| run.elapsed = FOR_EVER), (true, text) if text.contains("not on a second try"))
    );
    assert!(matches!(once(|run| run.output.clear()), (false, text) if text.contains("does not repeat")));
}

#[test]
fn a_hang_on_a_later_case_is_out_of_time() {
    let one_shape = Plan { sweep: None, ..brief() };
    for (plan, first_hang) in [(brief(), 2), (one_shape, 2), (endless(), 37), (given(vec![ladder(5); 9]), 2)]
    {
        let hangs = |cases: &[_], run: &mut Run| {
            run.elapsed = if cases.len() < first_hang { SECOND / 1000 } else { FOR_EVER }
        };
        let outcome = stress(&plan, hangs);
        assert!(report(&plan, &outcome).0.contains("together they take far longer"));
        let Shrunk { trial, .. } = failure(outcome).shrunk;
        assert_eq!(
            (trial.verdict, trial.input),
            (Verdict::TimeLimit, musket().file(&vec![ladder(3); first_hang]))
        );
    }
}

#[test]
fn a_slow_program_is_held_to_the_users_file_and_not_to_ours() {
    let slow = |cases: &[_], run: &mut Run| run.elapsed = 3 * SECOND / 2 * cases.len() as u32;
    let outcome = stress(&brief(), slow);
    assert!(has_passed(&outcome) && outcome.tally.small > 1 && outcome.tally.flaky_timeouts == 0);
    assert_eq!(outcome.tally.largest, 100);
    says(
        &given(vec![ladder(5); 2]),
        slow,
        &["Time limit (2s)", "2 cases of size 5", "Each case alone ends in time"],
    );
}

#[test]
fn the_cost_is_that_of_a_file_which_the_judge_could_send() {
    let costs = |cases: &[Tournament], run: &mut Run| {
        let people: usize = cases.iter().map(Tournament::people).sum();
        (run.cpu, run.memory) = (SECOND / 50 * people as u32, 1000 * cases.len() as u64 * MEGABYTE);
    };
    says(
        &brief(),
        costs,
        &[
            "One case took at most 2 s of CPU time and 1000 MB of memory",
            "took 2 s, and the judge allows 1.169 s",
        ],
    );
    let plan = given(vec![ladder(5); 2]);
    let (_, summary) = report(&plan, &stress(&plan, costs));
    assert_eq!([&summary["seconds"], &summary["megabytes"], &summary["largest"]], [0.2, 2000.0, 5.0]);
    assert_eq!(summary["warnings"], serde_json::json!(["A run took 2000 MB, and the judge allows 1536 MB."]));
}

#[test]
fn the_sanitizers_see_the_largest_input_and_leave_the_verdict() {
    let (seen, plan) = (RefCell::new(Vec::new()), brief());
    let sanitizers = |input: &[u8], _| {
        seen.borrow_mut().push(input.to_vec());
        if input.starts_with(b"1\n100\n") {
            SanitizerResult::Found("line 14: overflow".into())
        } else {
            SanitizerResult::Clean
        }
    };
    let outcome = judge(&FakeProgram(|_: &[_], _: &mut _| {}), &AtomicBool::new(false)).stress(
        &plan,
        None,
        &sanitizers,
    );
    let (text, summary) = report(&plan, &outcome.unwrap());
    assert_eq!([&summary["verdict"], &summary["sanitizer"]], ["AC", "line 14: overflow"]);
    assert!(text.contains("on line 14") && seen.borrow()[0] == musket().about.sample.as_bytes());
}

#[test]
fn white_space_is_pointed_out_whether_it_fails_or_not() {
    says(&brief(), |_, run| run.output.extend(b" \n"), &["Passed", "prints a space at the end of a line"]);
    says(&brief(), |_, run| run.output.insert(0, b'\n'), &["(layout):", "add `--compare tokens`"]);
}

#[test]
fn a_failure_shows_both_streams_and_says_if_it_is_the_sample() {
    let crashes = |_: &[_], run: &mut Run| {
        (run.ending, run.output, run.errors) =
            (Ending::Exited(Status::Code(3)), b"got here".into(), b"oops".into())
    };
    says(&brief(), crashes, &["Runtime error (exit status 3)", "got here", "oops", "also fails the sample"]);
    let sample = musket().sample().unwrap();
    let fails_it =
        |cases: &[_], run: &mut Run| run.output.retain(|_| musket().file(cases) != musket().file(&sample));
    says(&given(sample.clone()), fails_it, &["This input is the sample", "found with mine.in"]);
    let floods = |_: &[_], run: &mut Run| (run.ending, run.output) = (Ending::Flooded, b"again\n".repeat(99));
    says(&brief(), floods, &["Output limit exceeded", "again ... 75 more lines"]);
}

#[test]
fn a_stop_before_any_run_ends_is_no_verdict() {
    let (program, plan) = (FakeProgram(|_: &[_], _: &mut _| {}), endless());
    let outcome = judge(&program, &AtomicBool::new(true)).stress(&plan, None, NO_SANITIZERS).unwrap();
    let (text, summary) = report(&plan, &outcome);
    assert!(summary["verdict"].is_null() && text.contains("before any run ended"));
}

#[test]
fn an_error_at_any_later_run_loses_no_failure() {
    struct BreaksDown(AtomicUsize);
    impl Contestant for BreaksDown {
        fn run(&self, _: &[u8], _: Duration, _: usize, _: &dyn Fn() -> bool) -> Result<Run> {
            anyhow::ensure!(self.0.fetch_sub(1, Ordering::Relaxed) != 0, "the disk is full");
            Ok(Run::default())
        }
    }
    let (plan, stop) = (brief(), AtomicBool::new(false));
    let run = |program: &BreaksDown| {
        report(&plan, &judge(program, &stop).stress(&plan, None, NO_SANITIZERS).unwrap())
    };
    let sound = BreaksDown(usize::MAX.into());
    run(&sound);
    for good_runs in 1..usize::MAX - sound.0.into_inner() {
        let (text, summary) = run(&BreaksDown(good_runs.into()));
        assert!(summary["verdict"] == "WA" && text.contains("the disk is full"), "{good_runs}: {text}");
    }
}

#[test]
fn a_time_limit_comes_with_the_sizes_or_says_that_nothing_ends() {
    let slow_above = |people| {
        move |cases: &[Tournament], run: &mut Run| {
            run.elapsed =
                if cases.iter().any(|case| case.people() > people) { FOR_EVER } else { SECOND / 1000 }
        }
    };
    says(&brief(), slow_above(0), &["1 case of size 3", "does not end even on a case of the smallest size"]);
    says(&brief(), slow_above(4), &["1 case of size 5", "though it is small", "passed has size 4"]);
    says(
        &brief(),
        slow_above(20),
        &["passed has size 20, and the judge's largest has size 100", "faster method"],
    );
}

#[test]
fn a_program_that_stops_early_is_told_where() {
    let ten =
        |cases: &[_], run: &mut Run| run.output = musket().answers(&cases[..cases.len().min(10)]).unwrap();
    says(&endless(), ten, &["answers 10 cases correctly, and then prints nothing for case 11"]);
}

#[test]
fn a_fix_replaces_only_a_name_that_says_little() {
    let renamed = |change: fn(&[Tournament], &mut Run)| {
        let mut failure = failure(stress(&brief(), change));
        (failure.name_from_fix(musket(), "one-based").is_some(), failure.mistake())
    };
    assert_eq!(renamed(|cases, run| run.output = b"0\n".repeat(cases.len())), (true, Some("one-based")));
    assert_eq!(renamed(|_, run| run.output.insert(0, b'\n')), (false, Some("layout")));
}

#[test]
fn a_pass_says_whether_all_small_cases_were_tried() {
    let sweep = || Some(musket().generator.sweep(3..=4));
    says(&Plan { sweep: sweep(), ..brief() }, |_, _| {}, &["4 of the 72 tournaments", "raise --budget"]);
    says(&Plan { sweep: sweep(), budget: Some(SECOND / 5), ..brief() }, |_, _| {}, &["all 72 tournaments"]);
}

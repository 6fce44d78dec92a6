//! From a search to its report, for programs that are closures, and whose time is only what they say it is.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::time::Duration;

use anyhow::Result;

use super::{Report, plain_text};
use crate::duel::Tournament;
use crate::input::{Mode, Scanner};
use crate::judge::*;
use crate::mistakes::KnownMistakes;
use crate::problems::{ALL, Duels, Problem, with_problem};
use crate::process::{Ending, MEGABYTE, Run, Status};
use crate::task::tests::{Closure, fake_program, judge, ladder, musket};
use crate::task::{Builtin, BuiltinTask, Search};

const SECOND: Duration = Duration::from_secs(1);
const FOR_EVER: Duration = Duration::MAX;
const SIGINT: i32 = 2;

type Musket = BuiltinTask<Duels>;

fn up_to(size: usize) -> Builtin<Duels> {
    Builtin::new(musket(), Compare::Lines).within(3..=size, Some(50))
}

fn searching(size: usize, budget: Option<Duration>, shape: Option<&str>) -> Musket {
    BuiltinTask::new(up_to(size), Vec::new(), Search { seed: 1, budget, shape: shape.map(Into::into) })
}

/// With no time at all, which leaves what is always tried.
fn brief() -> Musket {
    searching(100, Some(Duration::ZERO), None)
}

fn endless() -> Musket {
    searching(100, None, None)
}

fn given(cases: Vec<Tournament>) -> Musket {
    let test = up_to(100).named_test("mine.in".into(), &cases, Origin::Given).unwrap();
    BuiltinTask::new(up_to(100), vec![test], Search::default())
}

fn stress(task: &Musket, change: impl Fn(&[Tournament], &mut Run) + Sync) -> Outcome {
    judge(task).search(&fake_program(change), false).unwrap()
}

fn failure(outcome: Outcome) -> Failure {
    let Finding::Failed(failure) = outcome.finding else { panic!("no failure") };
    *failure
}

fn has_passed(outcome: &Outcome) -> bool {
    matches!(outcome.finding, Finding::Passed { .. })
}

/// The warnings and the report as one text, and the summary.
fn report(task: &Musket, outcome: &Outcome) -> (String, serde_json::Value) {
    let rules = Rules::default();
    let report = Report {
        task,
        submission: &Submission::command(&[], task.terms(), &rules),
        outcome,
        is_feedback: false,
    };
    let found =
        |failure| report.failure(failure).into_iter().chain([report.whereabouts(failure, None)]).collect();
    let (warnings, parts) = (report.warnings(), outcome.failure().map_or_else(|| report.pass(), found));
    let text = warnings.join("\n") + "\n" + &plain_text(&parts);
    (
        text.split_whitespace().collect::<Vec<_>>().join(" "),
        serde_json::to_value(report.summary(1, &warnings, None, None)).unwrap(),
    )
}

#[track_caller]
fn says(task: &Musket, change: impl Fn(&[Tournament], &mut Run) + Sync, sentences: &[&str]) {
    let (text, _) = report(task, &stress(task, change));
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
    assert_eq!(
        (trial.verdict, trial.test.input.to_vec()),
        (Verdict::WrongAnswer, musket().file(&[ladder(21)]))
    );
}

#[test]
fn every_input_is_valid_even_while_shrinking() {
    fn check<F: KnownMistakes>(problem: &'static Problem<F>) {
        // It insists on the judge's exact format, and says nothing to some of the longer inputs.
        let picky = Closure(|input: &[u8]| {
            let reader = || problem.about.reader(Scanner::new("", input, Mode::Strict));
            problem.validate(&mut reader())?;
            let mut output = problem.answers(&problem.read_all(&mut reader())?)?;
            output.retain(|_| input.len() <= 45 || !input.iter().any(|byte| b"02A".contains(byte)));
            Ok(Run { output, ..Run::default() })
        });
        let sizes = *problem.about.sizes.start()..=10.min(*problem.about.sizes.end());
        let builtin = Builtin::new(problem, Compare::Lines).within(sizes, Some(9));
        let task = BuiltinTask::new(builtin, Vec::new(), Search { seed: 1, ..Search::default() });
        let Failure { found, shrunk, .. } = failure(judge(&task).search(&picky, false).unwrap());
        let is_smaller = (46..=found.test.input.len()).contains(&shrunk.trial.test.input.len());
        assert!(is_smaller && !shrunk.cut_short, "{}", problem.about.name);
    }
    ALL.iter().for_each(|&problem| with_problem!(problem, problem => check(problem)));
}

#[test]
fn a_stop_is_a_pass_only_without_a_budget_and_never_a_failure() {
    for (budget, verdict) in [(None, "AC".into()), (Some(3600 * SECOND), serde_json::Value::Null)] {
        let (stop, task) = (AtomicBool::new(false), searching(100, budget, None));
        let dies_with_us = fake_program(|cases, run| {
            if cases.iter().any(|case| case.people() > 8) {
                stop.store(true, Ordering::Relaxed);
                run.ending = Ending::Exited(Status::Code(1));
            }
        });
        let judge = Judge { is_stopped: &|| stop.load(Ordering::Relaxed), ..judge(&task) };
        let outcome = judge.search(&dies_with_us, budget.is_none()).unwrap();
        assert_eq!(report(&task, &outcome).1["verdict"], verdict);
        assert!((7..=8).contains(&outcome.tally.largest));
    }
}

#[test]
fn a_run_is_repeated_if_it_was_interrupted_or_slow_and_not_otherwise() {
    let once = |change: fn(&mut Run)| {
        let (runs, task) = (AtomicUsize::new(0), brief());
        let outcome = stress(&task, |_, run| {
            if runs.fetch_add(1, Ordering::Relaxed) == 0 {
                change(run);
            }
        });
        (has_passed(&outcome), report(&task, &outcome).0)
    };
    assert!(once(|run| run.ending = Ending::Exited(Status::Signal(SIGINT))).0);
    assert!(
        matches!(once(|run| run.elapsed = FOR_EVER), (true, text) if text.contains("not on a second try"))
    );
    assert!(matches!(once(|run| run.output.clear()), (false, text) if text.contains("does not repeat")));
}

#[test]
fn a_hang_on_a_later_case_is_out_of_time() {
    let one_shape = searching(100, Some(Duration::ZERO), Some("random"));
    for (task, first_hang) in [(brief(), 2), (one_shape, 2), (endless(), 37), (given(vec![ladder(5); 9]), 2)]
    {
        let hangs = |cases: &[_], run: &mut Run| {
            run.elapsed = if cases.len() < first_hang { SECOND / 1000 } else { FOR_EVER }
        };
        let outcome = stress(&task, hangs);
        assert!(report(&task, &outcome).0.contains("together they take far longer"));
        let Shrunk { trial, .. } = failure(outcome).shrunk;
        assert_eq!(
            (trial.verdict, trial.test.input.to_vec()),
            (Verdict::TimeLimit, musket().file(&vec![ladder(3); first_hang]))
        );
    }
}

#[test]
fn a_slow_program_is_held_to_the_users_file_and_not_to_ours() {
    let slow = |cases: &[_], run: &mut Run| run.elapsed = 3 * SECOND / 2 * cases.len() as u32;
    let outcome = stress(&brief(), slow);
    assert!(
        has_passed(&outcome)
            && outcome.coverage.items[1].contains("tournaments")
            && outcome.tally.flaky_timeouts == 0
    );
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
    let task = given(vec![ladder(5); 2]);
    let (_, summary) = report(&task, &stress(&task, costs));
    assert_eq!([&summary["seconds"], &summary["megabytes"], &summary["largest"]], [0.2, 2000.0, 5.0]);
    assert_eq!(summary["warnings"], serde_json::json!(["A run took 2000 MB, and the judge allows 1536 MB."]));
}

#[test]
fn the_sanitizers_see_the_largest_input_and_leave_the_verdict() {
    struct Overflows<S>(S, Mutex<Vec<Vec<u8>>>);
    impl<S: Solution> Solution for Overflows<S> {
        fn time_limit(&self) -> Duration {
            self.0.time_limit()
        }

        fn run(&self, input: &[u8], time_limit: Duration, most: usize, cancel: Cancel) -> Result<Run> {
            self.0.run(input, time_limit, most, cancel)
        }

        fn sanitize(&self, input: &[u8], _: Duration, _: Cancel) -> SanitizerResult {
            self.1.lock().unwrap().push(input.to_vec());
            if input.starts_with(b"1\n100\n") {
                SanitizerResult::Found("line 14: overflow".into())
            } else {
                SanitizerResult::Clean
            }
        }
    }
    let (program, task) = (Overflows(fake_program(|_, _| {}), Mutex::default()), brief());
    let (text, summary) = report(&task, &judge(&task).search(&program, false).unwrap());
    assert_eq!([&summary["verdict"], &summary["sanitizer"]], ["AC", "line 14: overflow"]);
    assert!(text.contains("on line 14") && program.1.lock().unwrap()[0] == musket().about.sample.as_bytes());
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
    let task = endless();
    let outcome = Judge::new(&task, 1, &|| true).search(&fake_program(|_, _| {}), true).unwrap();
    let (text, summary) = report(&task, &outcome);
    assert!(summary["verdict"].is_null() && text.contains("before any run ended"));
}

#[test]
fn an_error_at_any_later_run_loses_no_failure() {
    let (task, runs) = (brief(), AtomicUsize::new(0));
    let run = |good_runs| {
        runs.store(0, Ordering::Relaxed);
        let breaks_down = Closure(|_: &[u8]| {
            anyhow::ensure!(runs.fetch_add(1, Ordering::Relaxed) != good_runs, "the disk is full");
            Ok(Run::default())
        });
        report(&task, &judge(&task).search(&breaks_down, false).unwrap())
    };
    run(usize::MAX);
    for good_runs in 1..runs.load(Ordering::Relaxed) {
        let (text, summary) = run(good_runs);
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
        let (task, failure) = (brief(), failure(stress(&brief(), change)));
        (failure.mistake(), judge(&task).proved_by_fix(&failure, "one-based").map(|it| it.id))
    };
    assert_eq!(
        renamed(|cases, run| run.output = b"0\n".repeat(cases.len())),
        (Some("constant-output"), Some("one-based"))
    );
    assert_eq!(renamed(|_, run| run.output.insert(0, b'\n')), (Some("layout"), None));
}

#[test]
fn a_pass_says_whether_all_small_cases_were_tried() {
    says(
        &searching(4, Some(Duration::ZERO), None),
        |_, _| {},
        &["4 of the 72 tournaments", "raise --budget"],
    );
    says(&searching(4, Some(SECOND / 5), None), |_, _| {}, &["all 72 tournaments"]);
}

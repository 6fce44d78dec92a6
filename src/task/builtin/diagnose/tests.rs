//! Faulty programs as closures from an input to an output, or to `None` for a hang.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use crate::input::{Mode, Scanner};
use crate::judge::{Cancel, Compare, Diagnosis, Origin, Solution};
use crate::mistakes::{self, KnownMistakes};
use crate::problems::{AnyProblem, Problem, with_problem};
use crate::process::{Ending, Run};
use crate::task::tests::{judge, musket};
use crate::task::{Builtin, BuiltinTask, Search};

/// What only a source can tell.
#[derive(Clone, Copy)]
struct SourceFacts {
    own_file: Option<&'static str>,
    sanitizer: fn() -> Option<String>,
}

const NO_FACTS: SourceFacts = SourceFacts { own_file: None, sanitizer: || None };

struct Program<P>(P, SourceFacts);

impl<P: Fn(&str) -> Run + Sync> Solution for Program<P> {
    fn time_limit(&self) -> Duration {
        Duration::from_secs(2)
    }

    fn run(&self, input: &[u8], _: Duration, _: usize, _: Cancel) -> anyhow::Result<Run> {
        Ok(self.0(str::from_utf8(input)?))
    }

    fn own_file(&self) -> Option<&str> {
        self.1.own_file
    }
}

fn printing(output: Option<String>) -> Run {
    let hang = Run { ending: Ending::TimedOut, ..Run::default() };
    output.map_or(hang, |output| Run { output: output.into(), ..Run::default() })
}

/// The diagnosis of the first probe that a program fails, unshrunk.
fn diagnosis<F: KnownMistakes>(
    problem: &'static Problem<F>,
    program: impl Fn(&str) -> Run + Sync,
    facts: &SourceFacts,
) -> Option<Diagnosis> {
    let (sizes, most_cases) = (&problem.about.sizes, problem.about.layout.most_cases().unwrap_or(100));
    let builtin = || Builtin::new(problem, Compare::Lines).within(sizes.clone(), Some(most_cases));
    let (task, program) =
        (BuiltinTask::new(builtin(), Vec::new(), Search::default()), Program(program, *facts));
    let probes = mistakes::probes(sizes, most_cases).into_iter().map(|probe| probe.cases(problem).unwrap());
    let tests = probes.map(|cases| builtin().test(&cases, Origin::Random).unwrap());
    let mut trials = tests.map(|test| judge(&task).run(&program, &test, program.time_limit()).unwrap());
    let failure = trials.find(|trial| !trial.is_right()).expect("the program is wrong");
    judge(&task).diagnose(&program, &failure, &facts.sanitizer).unwrap()
}

fn name_with(
    problem: &str,
    facts: &SourceFacts,
    program: impl Fn(&str) -> Option<String> + Sync,
) -> Option<&'static str> {
    with_problem!(AnyProblem::named(problem).unwrap(), problem => diagnosis(problem, |input| printing(program(input)), facts))
        .map(|it| it.id)
}

fn name(problem: &str, program: impl Fn(&str) -> Option<String> + Sync) -> Option<&'static str> {
    name_with(problem, &NO_FACTS, program)
}

/// The right answer to each case, read as leniently as `solve` does.
fn answers(problem: &str, input: &str) -> Option<Vec<String>> {
    with_problem!(AnyProblem::named(problem)?, problem => {
        let mut reader = problem.about.reader(Scanner::new("", input.as_bytes(), Mode::Lenient));
        let cases = problem.read_all(&mut reader).ok()?;
        cases.chunks(1).map(|case| String::from_utf8(problem.answers(case).ok()?).ok()).collect()
    })
}

/// The name for a program that knows each case's answer, and prints what `print` makes of its lines.
fn name_printing(problem: &str, print: impl Fn(usize, Vec<&str>) -> String + Sync) -> Option<&'static str> {
    name(problem, |input| {
        Some(
            (1..)
                .zip(answers(problem, input)?)
                .map(|(number, it)| print(number, it.lines().collect()))
                .collect(),
        )
    })
}

fn ended<'a>(lines: impl IntoIterator<Item = &'a str>) -> String {
    lines.into_iter().flat_map(|line| [line, "\n"]).collect()
}

/// Whether `i` or `j` removes `k`, going by the rows. All three are below n.
type Removes = fn(rows: &[&[u8]], i: usize, k: usize, j: usize) -> bool;
const RIGHT: Removes = |rows, i, k, j| rows[i][k] == b'1' || rows[j][k] == b'1';

/// Musketeers by the textbook, from the words of the input. It gives up on more than 16 people.
fn textbook(input: &str, removes: Removes) -> Option<String> {
    let (mut words, mut output) = (input.split_whitespace(), String::new());
    for _ in 0..words.next()?.parse().ok()? {
        let n: usize = words.next()?.parse().ok().filter(|&n| n <= 16)?;
        let rows: Vec<_> = words.by_ref().take(n).map(|row| format!("{row:n$}")).collect();
        let rows: Vec<_> = rows.iter().map(String::as_bytes).collect();
        let mut meet = vec![vec![false; 2 * n]; 2 * n];
        for (i, j) in
            (1..=n).flat_map(|gap| (gap..2 * n).map(move |j| (j - gap, j))).filter(|_| rows.len() == n)
        {
            let last = |k: usize| meet[i][k] && meet[k][j] && removes(&rows, i % n, k % n, j % n);
            meet[i][j] = j == i + 1 || (i + 1..j).any(last);
        }
        let winners: Vec<_> = (0..n).filter(|&i| meet[i][i + n]).map(|i| format!("{}\n", i + 1)).collect();
        output += &format!("{}\n{}", winners.len(), winners.concat());
    }
    Some(output)
}

#[test]
fn a_recurrence_is_named_only_if_it_is_a_known_one() {
    fn at(rows: &[&[u8]], row: usize, column: usize) -> bool {
        rows.get(row).and_then(|row| row.get(column)) == Some(&b'1')
    }
    fn from_one(rows: &[&[u8]], row: usize, column: usize) -> bool {
        at(rows, row.wrapping_sub(1), column.wrapping_sub(1))
    }
    let table: [(Removes, _); 11] = [
        (|t, i, k, j| at(t, k, i) || at(t, k, j), Some("transposed")),
        (|t, i, k, _| at(t, i, k), Some("one-side")),
        (|t, _, k, j| at(t, j, k), Some("one-side")),
        (|t, i, k, j| from_one(t, i, k) || from_one(t, j, k), Some("constant-output")),
        (|t, i, k, j| from_one(t, i, k) || !from_one(t, k, j), Some("one-based")),
        (|t, i, k, j| at(t, i.wrapping_sub(1), k) || at(t, j.wrapping_sub(1), k), Some("one-based")),
        (|t, i, k, j| [i, j].iter().any(|&end| at(t, end, k + usize::from(end == 0))), Some("first-digit")),
        (|t, i, k, j| at(t, i, k) && at(t, j, k), None),
        (|t, i, k, j| at(t, i, k) || at(t, k, j), None),
        // Two at once: transposed, and one side.
        (|t, i, k, _| at(t, k, i), None),
        // Transposed, but for one person whom only the larger probes have.
        (|t, i, k, j| at(t, k, i) || at(t, k, j) || k == 12, None),
    ];
    for (row, (removes, id)) in table.into_iter().enumerate() {
        assert_eq!(name("musket", |input| textbook(input, removes)), id, "row {row}");
    }
}

#[test]
fn a_program_that_turns_right_in_other_words_is_named() {
    let after = |reword: fn(&str) -> Option<String>, removes| {
        name("musket", |input| textbook(&reword(input)?, removes))
    };
    let uncounted = |input: &str| Some(format!("1\n{input}"));
    let spaced = |input: &str| input.contains(' ').then(|| input.replace(' ', ""));
    let unparted = |input: &str| (!input.contains("\n\n")).then(|| input.into());
    assert_eq!(
        name("musket", |input| textbook(input, |t, i, k, j| t[i][k] == 1 || t[j][k] == 1)),
        Some("character-for-digit")
    );
    assert_eq!(after(uncounted, RIGHT), Some("skips-count"));
    assert_eq!(after(spaced, RIGHT), Some("digits-as-numbers"));
    assert_eq!(after(unparted, RIGHT), Some("empty-line"));
    for reword in [uncounted, spaced, unparted] {
        assert_eq!(after(reword, |rows, i, k, _| rows[i][k] == b'1'), None);
    }
    for problem in ["musket-poi", "random-tournament", "modern-art-bronze"] {
        let needs_spaces = |input: &str| {
            let is_spaced = input.lines().skip(1).all(|row| row.split(' ').all(|word| word.len() == 1));
            Some(answers(problem, input).filter(|_| is_spaced)?.concat())
        };
        assert_eq!(name(problem, needs_spaces), Some("digits-as-numbers"));
    }
    // This loses a digit, and waits for want of it.
    let eats_a_digit = |input: &str| {
        let (n, rows) = input.split_once('\n')?;
        Some(answers("musket-poi", &format!("{n}\n{}", &rows[1..]))?.concat())
    };
    assert_eq!(name("musket-poi", eats_a_digit), Some("first-digit"));
}

#[test]
fn right_answers_badly_printed_are_named() {
    for problem in ["musket", "window-pains", "frame-up", "modern-art"] {
        assert_eq!(name_printing(problem, |_, lines| format!(" {}\n", lines.join(" "))), Some("layout"));
        assert_eq!(
            name_printing(problem, |case, lines| format!("Case {case}:\n") + &ended(lines)),
            Some("extra-output")
        );
        assert_eq!(
            name_printing(problem, |_, lines| ended(lines).replace('\n', "\nok\n")),
            Some("extra-output")
        );
        assert_eq!(name_printing(problem, |_, lines| ended(lines).repeat(2)), Some("extra-output"));
    }
    assert_eq!(name_printing("musket", |_, lines| lines.join("\n")), Some("layout"));
    assert_eq!(
        name_printing("musket", |_, lines| "7\n".repeat(lines.len()) + &ended(lines)),
        Some("extra-output")
    );
    let falling = |_, lines: Vec<&str>| ended(lines[..1].iter().chain(lines[1..].iter().rev()).copied());
    assert_eq!(name_printing("musket", falling), Some("descending"));
    assert_eq!(name_printing("musket", |case, lines| falling(case, lines).replace('\n', " ")), None);
    assert_eq!(name_printing("frame-stacking", |_, lines| ended([lines[0]])), Some("one-order-only"));
    let upside_down =
        |_, lines: Vec<&str>| lines.iter().flat_map(|line| line.chars().rev().chain(['\n'])).collect();
    assert_eq!(name_printing("frame-stacking", upside_down), Some("top-first"));
}

#[test]
fn too_many_answers_are_no_extra_output() {
    let both = |_, _: Vec<&str>| ended(["THESE WINDOWS ARE CLEAN", "THESE WINDOWS ARE BROKEN"]);
    assert_eq!(name_printing("window-pains", both), Some("constant-output"));
    let also_backwards = |_, lines: Vec<&str>| {
        let backwards = lines.iter().map(|line| line.chars().rev().collect());
        let orders: std::collections::BTreeSet<String> =
            backwards.chain(lines.iter().map(|&it| it.into())).collect();
        ended(orders.iter().map(String::as_str))
    };
    assert_eq!(name_printing("frame-up", also_backwards), None);
}

#[test]
fn a_constant_is_called_a_constant_and_nothing_more() {
    for (problem, constant) in [
        ("musket", "0\n"),
        ("musket", "0"),
        ("musket-poi", "1\n1\n"),
        ("random-tournament", "0\n"),
        ("random-tournament", "1\n"),
        ("window-pains", "THESE WINDOWS ARE CLEAN\n"),
        ("window-pains", "THESE WINDOWS ARE BROKEN\n"),
        ("desktop", "THESE WINDOWS ARE BROKEN\n"),
        ("strange-printer", "false\n"),
        ("strange-printer", "true\n"),
        ("modern-art", ""),
    ] {
        assert_eq!(name_printing(problem, |_, _| constant.into()), Some("constant-output"), "{problem}");
        assert_eq!(name(problem, |_| Some(constant.into())), Some("constant-output"), "{problem}");
    }
    let everyone = |input: &str| {
        let n: usize = input.lines().next()?.parse().ok()?;
        Some([n].into_iter().chain(1..=n).map(|number| format!("{number}\n")).collect())
    };
    assert_eq!(name("musket-poi", everyone), None);

    let Some(AnyProblem::Stacks(problem)) = AnyProblem::named("window-pains") else { panic!() };
    let told = |output: &str| diagnosis(problem, |_| printing(Some(output.into())), &NO_FACTS).unwrap();
    assert!(told("THESE WINDOWS ARE BROKEN").checks[0].contains("count that twice"));
    assert!(matches!(&told("These windows are broken").checks[..], [only] if only.contains("same words")));
    assert!(told("").text.starts_with("Your program printed nothing"));
}

#[test]
fn a_program_that_stops_early_is_not_said_to_keep_state_or_to_stop_after_one() {
    for last in ["BROKEN", "CLEAN"] {
        let stops = |input: &str| {
            let answers = answers("window-pains", input)?;
            Some(answers.split_inclusive(|answer| answer.contains(last)).next()?.concat())
        };
        assert_eq!(name("window-pains", stops), None);
    }
    for (problem, room) in [("musket", 2), ("musket", 10), ("window-pains", 10)] {
        assert_eq!(
            name_printing(problem, |case, lines| if case <= room { ended(lines) } else { String::new() }),
            None
        );
    }
    assert_eq!(
        name_printing("musket", |case, lines| if case <= 10 { ended(lines) } else { "0\n".into() }),
        None
    );
}

#[test]
fn what_needs_several_cases_is_named_if_each_is_right_alone() {
    let only = |printed: fn(usize) -> bool| {
        name_printing("musket", |case, lines| if printed(case) { ended(lines) } else { String::new() })
    };
    assert_eq!(only(|case| case == 1), Some("first-case-only"));
    assert_eq!(only(|case| case > 1), None);
    // The flag stays up, so only a possible picture after an impossible one goes wrong.
    let sticky = |problem, change: fn(String) -> String| {
        name(problem, |input| {
            let answers = answers(problem, input)?.into_iter().map(change).scan(false, |flag, answer| {
                *flag |= answer == "false\n";
                Some(if *flag { "false\n".into() } else { answer })
            });
            Some(answers.collect())
        })
    };
    assert_eq!(sticky("strange-printer", |answer| answer), Some("stale-state"));
    assert_eq!(sticky("strange-printer", |answer| answer.replace("true", "True")), None);
}

#[test]
fn a_failure_that_does_not_repeat_gets_no_name() {
    let runs = AtomicUsize::new(0);
    let fails_once = |input: &str| {
        Some(answers("musket", input).filter(|_| runs.fetch_add(1, Ordering::Relaxed) > 0)?.concat())
    };
    assert_eq!(name("musket", fails_once), None);
}

#[test]
fn clues_count_only_where_the_behaviour_bears_them_out() {
    let facts = SourceFacts {
        own_file: Some("in.txt"),
        sanitizer: || Some("line 9: index 101 out of bounds".into()),
    };
    assert_eq!(name_with("musket", &facts, |_| Some(String::new())), Some("own-file"));
    assert_eq!(name_with("musket", &facts, |_| None), Some("own-file"));
    assert_eq!(name_with("musket", &facts, |input| textbook(input, RIGHT)), Some("undefined-behaviour"));
    let facts = SourceFacts { sanitizer: || panic!("a sanitized build is not needed"), ..facts };
    let one_side = |input: &str| textbook(input, |rows, i, k, _| rows[i][k] == b'1');
    assert_eq!(name_with("musket", &facts, one_side), Some("one-side"));
}

#[test]
fn a_very_slow_program_gets_few_runs_and_no_name() {
    let runs = AtomicUsize::new(0);
    let slow = |_: &str| {
        runs.fetch_add(1, Ordering::Relaxed);
        Run { elapsed: Duration::from_secs(20), ..Run::default() }
    };
    assert!(diagnosis(musket(), slow, &NO_FACTS).is_none());
    assert_eq!(runs.into_inner(), 3);
}

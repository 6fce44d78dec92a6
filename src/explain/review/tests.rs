//! No reason is false of what a program meant to print, on all small outputs.

use std::collections::{BTreeSet, HashMap};

use crate::duel::{self, Seating, Tournament};
use crate::explain::critique;
use crate::problems::{AnyProblem, Family, Problem};

/// The first wrong case, and the reasons, for an output whose lines are given as words.
fn said<F: crate::explain::Explain>(
    problem: &Problem<F>,
    cases: &[F::Case],
    words: &str,
) -> Option<(usize, Vec<String>)> {
    let expected = String::from_utf8(problem.answers(cases).unwrap()).unwrap();
    let critique = critique(problem, cases, &expected, &words.replace(' ', "\n")).unwrap()?;
    Some((critique.case?, critique.reasons))
}

fn read<F: Family>(problem: &Problem<F>, input: &str) -> Vec<F::Case> {
    let scanner = crate::input::Scanner::new("", input.as_bytes(), crate::input::Mode::Lenient);
    problem.read_all(&mut problem.about.reader(scanner)).unwrap()
}

/// Every list of up to `most` of the items.
fn lists<T: Clone>(items: &[T], most: usize) -> Vec<Vec<T>> {
    let shorter = if most == 0 { Vec::new() } else { lists(items, most - 1) };
    let longer = shorter
        .iter()
        .flat_map(|list| items.iter().map(|item| [&list[..], std::slice::from_ref(item)].concat()));
    [Vec::new()].into_iter().chain(longer).collect()
}

/// A count, if there is one, and a list.
type Meant = (Option<usize>, Vec<usize>);

/// What a program may mean for a case of three, in each way to print.
fn formats() -> [Vec<Meant>; 5] {
    let lists = lists(&[1, 2, 3], 3);
    let sorted = |counts: &[Option<usize>], order: fn(&usize, &usize) -> bool| {
        let lists = lists.iter().filter(|list| list.is_sorted_by(order));
        lists.flat_map(|list| counts.iter().map(|&count| (count, list.clone()))).collect()
    };
    let (any, none) = ([0, 1, 2, 3, 4].map(Some), [None]);
    let counted = lists.iter().map(|list| (Some(list.len()), list.clone())).collect();
    [
        counted,
        sorted(&any, usize::lt),
        sorted(&any, usize::gt),
        sorted(&none, usize::lt),
        sorted(&none, usize::gt),
    ]
}

fn is_true(reason: &str, (count, list): &Meant, winners: &[usize]) -> bool {
    let number = |at: usize| reason.split([' ', ',']).nth(at).unwrap().parse::<usize>().unwrap();
    match reason.split(' ').take(2).collect::<Vec<_>>()[..] {
        ["You", "listed"] => list.contains(&number(2)) && !winners.contains(&number(2)),
        ["You", "left"] => !list.contains(&number(3)) && winners.contains(&number(3)),
        ["You", "said"] => *count == Some(number(2)) && list == winners && number(2) != winners.len(),
        ["You", "have"] => list != winners && BTreeSet::from_iter(list) == BTreeSet::from_iter(winners),
        _ => panic!("{reason}"),
    }
}

#[test]
fn a_reason_about_winners_is_true_of_all_that_the_output_can_mean() {
    let Some(AnyProblem::Duels(musket)) = AnyProblem::named("musket") else { panic!() };
    // Each output, with all that prints it.
    let mut outputs: HashMap<String, Vec<Vec<Meant>>> = HashMap::new();
    for answers in formats() {
        for meant in lists(&answers, 2) {
            let numbers = meant.iter().flat_map(|(count, list)| count.iter().chain(list));
            outputs.entry(Vec::from_iter(numbers.map(usize::to_string)).join(" ")).or_default().push(meant);
        }
    }
    // 1 wins, 3 wins, and everyone can.
    let rules: [fn(usize, usize) -> bool; 3] = [|_, _| true, |_, _| false, |a, b| b == a + 1];
    let tournaments = rules.map(|rule| Tournament::from_fn(3, rule).unwrap());
    let mut checked = 0;
    for cases in &lists(&tournaments, 2)[1..] {
        for (output, meanings) in &outputs {
            let Some((index, reasons)) = said(musket, cases, output) else { continue };
            let winners = Vec::from_iter(
                duel::winners(&cases[index], Seating::Circle).unwrap().iter().map(|who| who + 1),
            );
            for reason in reasons.iter().filter(|reason| reason.starts_with("You ")) {
                for meant in meanings.iter().filter(|meant| meant.len() <= cases.len()) {
                    let holds = meant.get(index).is_some_and(|answer| is_true(reason, answer, &winners));
                    assert!(holds, "`{output}` may mean {meant:?}, yet case {index} gets: {reason}");
                    checked += 1;
                }
            }
        }
    }
    assert!(checked > 10_000, "{checked}");
}

#[test]
fn a_wrong_or_missing_count_is_not_taken_for_a_wrong_list() {
    let Some(AnyProblem::Duels(musket)) = AnyProblem::named("musket") else { panic!() };
    let (twice, sample) = (read(musket, "2\n3\n110\n011\n101\n3\n110\n011\n101"), musket.sample().unwrap());
    for (cases, output, start) in [
        (&twice, "2 1 2 3 2 1 2 3", "You said 2, but 3 people can win, as your own list"),
        (&twice, "4 1 2 3 4 1 2 3", "You said 4, but 3 people can win, as your own list"),
        (&twice, "1 2 3 1 2 3", "The right answer starts with the count, 3."),
        (&twice, "3 1 2 3 2 1 3", "You left out 2"),
        (&sample, "1 3 6", "The right answer starts with the count, 3."),
        (&sample, "4 1 3 6 7", "You listed 7"),
    ] {
        let (_, reasons) = said(musket, cases, output).unwrap();
        assert!(reasons[0].starts_with(start), "{output}: {reasons:?}");
    }
}

#[test]
fn a_reason_about_orders_is_true_of_all_that_the_output_can_mean() {
    let Some(AnyProblem::Stacks(frames)) = AnyProblem::named("frame-stacking") else { panic!() };
    let pictures = [
        ("3\n6\nAAABBB\nA.AB.B\nAAABBB\n", &["AB", "BA"][..]),
        ("4\n4\nAAA.\nABBB\nABAB\n.BBB\n", &["AB"]),
        ("3\n3\nAAA\nA.A\nAAA\n", &["A"]),
    ];
    let mut checked = 0;
    for pictures in &lists(&pictures, 2)[1..] {
        let cases = read(frames, &String::from_iter(pictures.iter().map(|(text, _)| *text)));
        for output in lists(&["AB", "BA", "A"], 5) {
            let Some((index, reasons)) = said(frames, &cases, &output.join(" ")) else { continue };
            let (right, words) = (pictures[index].1, Vec::from_iter(reasons[0].split([' ', ','])));
            for split in if cases.len() == 1 { output.len() } else { 0 }..=output.len() {
                let meant = [&output[..split], &output[split..]];
                let fits = |at: usize| meant[at].iter().all(|order| order.len() == pictures[at].1[0].len());
                let own = meant[index];
                let holds = match words[..] {
                    _ if !(0..cases.len()).all(fits) => continue,
                    ["You", "listed", order, ..] => own.contains(&order) && !right.contains(&order),
                    ["You", "left", "out", order, ..] => !own.contains(&order) && right.contains(&order),
                    ["You", "have", ..] => {
                        own != right && BTreeSet::from_iter(own) == BTreeSet::from_iter(right)
                    }
                    _ => continue,
                };
                assert!(holds, "{meant:?} for {pictures:?}: {reasons:?}");
                checked += 1;
            }
        }
    }
    assert!(checked > 500, "{checked}");
}

#[test]
fn a_line_too_many_is_not_taken_for_the_next_answer() {
    let Some(AnyProblem::Stacks(printer)) = AnyProblem::named("strange-printer") else { panic!() };
    let reason = |output| said(printer, &printer.sample().unwrap(), output).unwrap().1.remove(0);
    assert!(reason("true true").starts_with("You said true"));
    assert!(reason("true true false").starts_with("Line 2 of your output"));
}

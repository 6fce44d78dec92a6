//! The lines that a right program prints, without their values, and which of them the source cannot print.

use std::collections::{BTreeMap, BTreeSet};

use super::alignment::{is_number, tokens, value};
use super::hints::{Hints, MAX_PHRASE_BYTES};
use super::print::Print;
use crate::source::Node;

/// The most lines at each end of an output that are looked at.
const MAX_LINES: usize = 10;

/// The runs of fixed text between its values. One run alone is a label, such as "Not a leap year".
pub type Template = Vec<String>;

/// One that a failing test's right output has, and the printed one has not.
pub struct Missing {
    pub runs: Template,
    /// Whether every right output has it.
    pub is_always: bool,
    /// Whether a print of the source has it.
    pub is_own: bool,
}

/// Each number is a value.
fn template(text: &str) -> Template {
    let (mut runs, mut end) = (Vec::new(), 0);
    for (at, _) in tokens(text).filter(|it| is_number(it.1)) {
        if at >= end {
            runs.push(text[end..at].to_owned());
            end = at + value(&text[at..]).len();
        }
    }
    runs.push(text[end..].to_owned());
    runs
}

/// Of its lines, and of the whole if that is short.
fn templates(output: &str) -> BTreeSet<Template> {
    let output = output.replace('\r', "");
    let lines = || output.split_inclusive('\n');
    let parts = lines().take(MAX_LINES).chain(lines().rev().take(MAX_LINES));
    let whole = Some(&*output).filter(|it| it.contains(|c: char| c.is_ascii_digit()));
    parts
        .chain(whole)
        .filter(|it| it.len() <= 2 * MAX_PHRASE_BYTES && !it.trim().is_empty())
        .map(template)
        .collect()
}

fn prints<'a>(nodes: impl Iterator<Item = Node<'a>>) -> BTreeSet<Template> {
    nodes.filter_map(Print::of).map(|print| print.texts()).collect()
}

/// A line that only one output has may be an answer, so it counts only if the reference has it as fixed text.
pub fn missing(hints: &Hints, source: &[Node]) -> Vec<Missing> {
    let answers = BTreeSet::from_iter(hints.answers.iter().chain(hints.outputs.iter().map(|it| &it.0)));
    let mut counts = BTreeMap::<_, usize>::new();
    let all = hints.answers.iter().chain(answers.iter().copied().filter(|it| !hints.answers.contains(it)));
    all.flat_map(|answer| templates(answer)).for_each(|it| *counts.entry(it).or_default() += 1);
    let tests = hints.answers.len().max(answers.len());
    let (own, known) =
        (prints(source.iter().copied()), prints(hints.sources.iter().flat_map(|it| it.root().descendants())));
    let trimmed = |runs: &Template| runs.join("\0").trim().to_owned();
    let is_own = |runs: &Template| own.iter().any(|it| trimmed(it) == trimmed(runs));
    let mut missing = BTreeSet::new();
    for (right, printed) in &hints.outputs {
        let said = templates(printed);
        let is_fixed =
            |it: &Template| counts[it] > 1 || known.iter().any(|known| trimmed(known) == trimmed(it));
        missing.extend(templates(right).into_iter().filter(|it| !said.contains(it) && is_fixed(it)));
        // What is missing at the end may follow a prompt on its line. It is a label if it shares a word with another
        // label, and none with the input.
        let is_label = |rest: &&str| {
            let words = || tokens(rest).map(|it| it.1).filter(|word| word.len() > 2);
            let is_known = |word| own.iter().any(|runs| runs.len() == 1 && runs[0].contains(word));
            let is_plain = rest.len() <= MAX_PHRASE_BYTES && template(rest).len() == 1;
            is_plain && words().any(is_known) && !words().any(|word| hints.input.contains(word))
        };
        missing.extend(
            right.strip_prefix(printed).filter(is_label).map(|rest| template(&rest.replace('\r', ""))),
        );
        // A print also shows which words are values, and where a text starts within its line.
        let is_lacking = |run: &String| right.contains(run.trim()) && !printed.contains(run.trim());
        missing.extend(known.iter().chain(&own).filter(|runs| runs.iter().any(is_lacking)).cloned());
    }
    let is_always = |runs: &Template| counts.get(runs).is_some_and(|&count| count >= tests);
    missing
        .into_iter()
        .map(|runs| Missing { is_always: is_always(&runs), is_own: is_own(&runs), runs })
        .collect()
}

//! What the kinds of edit know of a source and of its failure.

use std::collections::BTreeSet;
use std::ops::Range;

use super::alignment::{Alignment, is_number, tokens, value};
use super::expression::COMPARISONS;
use super::hints::{Hints, MAX_PHRASE_BYTES};
use super::print::Print;
use super::reachable;
use super::template::{self, Missing};
use super::variables::Variables;
use crate::source::{Edit, Node, Role, Tree};

/// The most lines of one text that phrases are taken from.
const MAX_PHRASE_LINES: usize = 100;
/// The most pairs of outputs that are aligned, and the most bytes of each that are looked at.
const MAX_OUTPUTS: usize = 4;
const MAX_OUTPUT_BYTES: usize = 4000;
/// Characters that an input may hold among those that matter.
const SIGNS: &str = " .,-#";

pub struct Context<'a> {
    pub tree: &'a Tree<'a>,
    pub hints: &'a Hints<'a>,
    pub variables: Variables<'a>,
    /// The nodes that can run, in preorder.
    pub reachable: Vec<Node<'a>>,
    /// Of those, the whole numbers, the comparisons, the expressions with `%` and the members that are not called.
    pub integers: Vec<Node<'a>>,
    pub comparisons: Vec<Node<'a>>,
    pub remainders: Vec<Node<'a>>,
    pub members: Vec<Node<'a>>,
    /// With those that nothing calls.
    pub functions: Vec<Node<'a>>,
    /// The runs of words in the hints' texts.
    pub phrases: BTreeSet<String>,
    /// The words of the source's strings, in lower case.
    pub words: BTreeSet<String>,
    /// Those of `SIGNS` that the hints' texts have.
    pub signs: Vec<char>,
    pub outputs: Vec<Alignment<'a>>,
    pub missing: Vec<Missing>,
    /// The numbers of the hints' sources.
    pub known_numbers: BTreeSet<&'a str>,
    /// Whether the sanitizers or a right output show a number that is too large for an `int`.
    pub overflows: bool,
    /// Whether a right output has a number with a fraction.
    pub has_fractions: bool,
    pub has_crashed: bool,
    /// The line that the sanitizers or the crash name.
    failing_line: Option<Range<usize>>,
}

impl<'a> Context<'a> {
    pub fn new(tree: &'a Tree<'a>, hints: &'a Hints<'a>) -> Self {
        let reachable = reachable::nodes(tree, hints.entry);
        let select = |is_wanted: fn(&Node) -> bool| reachable.iter().copied().filter(is_wanted).collect();
        let head = |text: &'a str| {
            &text[..(0..=MAX_OUTPUT_BYTES).rfind(|&it| text.is_char_boundary(it)).unwrap_or(0)]
        };
        let outputs = Vec::from_iter(
            hints.outputs.iter().take(MAX_OUTPUTS).map(|it| Alignment::new(head(it.0), head(it.1))),
        );
        let values = outputs.iter().flat_map(|it| tokens(it.right).map(|(at, _)| value(&it.right[at..])));
        let numbers = Vec::from_iter(values.filter(|it| is_number(it)));
        let strings = reachable
            .iter()
            .filter_map(|it| it.content())
            .map(|(_, text)| text.replace("\\n", " ").to_lowercase());
        let known = hints.sources.iter().flat_map(|tree| tree.root().descendants());
        let line = hints.diagnostic.into_iter().chain(hints.errors).find_map(failing_line);
        let mut starts = [0].into_iter().chain(tree.text.match_indices('\n').map(|(at, _)| at + 1));
        Self {
            words: strings.flat_map(|text| Vec::from_iter(tokens(&text).map(|it| it.1.to_owned()))).collect(),
            signs: SIGNS
                .chars()
                .filter(|&sign| hints.texts.iter().any(|it| head(it).contains(sign)))
                .collect(),
            overflows: hints.diagnostic.is_some_and(|it| it.contains("overflow:") || it.contains("shift"))
                || numbers.iter().any(|it| it.parse::<i64>().is_ok() && it.parse::<i32>().is_err()),
            has_fractions: numbers.iter().any(|it| it.contains('.')),
            has_crashed: line.is_some(),
            failing_line: line.and_then(|line| {
                Some(starts.nth(line.checked_sub(1)?)?..starts.next().unwrap_or(tree.text.len()))
            }),
            phrases: phrases(hints.texts.iter().copied().chain(outputs.iter().map(|it| it.right))),
            missing: template::missing(hints, &reachable),
            known_numbers: known.filter(|it| it.is(Role::Number)).map(Node::text).collect(),
            outputs,
            tree,
            hints,
            variables: Variables::new(tree, &reachable),
            integers: select(|it| it.integer().is_some()),
            comparisons: select(|it| it.has_operator(COMPARISONS)),
            remainders: select(|it| it.operator() == "%"),
            members: select(|it| it.is(Role::Member) && it.field() != "function"),
            functions: tree.root().descendants().filter(|it| it.is(Role::Function)).collect(),
            reachable,
        }
    }

    pub fn is_where_it_failed(&self, edit: &Edit) -> bool {
        self.failing_line.as_ref().is_some_and(|line| line.contains(&edit.span.start))
    }

    /// Whether the program prints more minus signs than a right output has.
    pub fn prints_negative(&self) -> bool {
        self.outputs.iter().any(|it| it.printed.matches('-').count() > it.right.matches('-').count())
    }

    /// Each place in the printed outputs that this print may have made, with where its runs lie.
    pub fn occurrences(&self, print: &Print) -> impl Iterator<Item = (&Alignment<'a>, Vec<Range<usize>>)> {
        self.outputs
            .iter()
            .flat_map(|output| print.occurrences(output).into_iter().map(move |runs| (output, runs)))
    }
}

/// The line that a sanitizer names, or that of the source's innermost frame in a trace.
fn failing_line(errors: &str) -> Option<usize> {
    let after = |line: &str, sign: &str| tokens(line.split_once(sign)?.1).next()?.1.parse().ok();
    let own = || errors.lines().filter(|line| !line.contains("at java.") && !line.contains("/lib/python"));
    let python = || own().rev().find_map(|line| after(line, "\", line "));
    let java = || own().find_map(|line| after(line, ".java:"));
    errors.starts_with("line ").then(|| after(errors, " ")).flatten().or_else(python).or_else(java)
}

/// Each run of words within a line of these texts.
fn phrases<'a>(texts: impl Iterator<Item = &'a str>) -> BTreeSet<String> {
    let lines = texts.flat_map(|text| text.lines().take(MAX_PHRASE_LINES));
    let mut phrases = BTreeSet::new();
    for line in lines.filter(|line| line.len() <= MAX_PHRASE_BYTES && line.contains(char::is_alphabetic)) {
        let words: Vec<_> = line.split(' ').collect();
        let runs = (1..=words.len()).flat_map(|length| words.windows(length));
        phrases.extend(runs.map(|run| run.join(" ")).filter(|phrase| !phrase.contains(['"', '\'', '\\'])));
    }
    phrases
}

//! What the kinds of edit know of a source and of its failure.

use std::collections::BTreeSet;

use super::reachable;
use super::variables::Variables;
use crate::source::{Node, Role, Tree};

/// The longest string or phrase that is compared with another.
pub const MAX_PHRASE_BYTES: usize = 80;
/// The most lines of one text that phrases are taken from.
const MAX_PHRASE_LINES: usize = 100;

/// What the failure suggests.
#[derive(Default)]
pub struct Hints<'a> {
    /// Right outputs and inputs, whose words the program's strings should have.
    pub texts: Vec<&'a str>,
    /// The right output and what the program printed, on each of a few failing tests.
    pub outputs: Vec<(&'a str, &'a str)>,
    /// The error output of a crash, which may be Python's traceback or Java's stack trace.
    pub errors: Option<&'a str>,
    /// The function that the judge calls, if that is not `main`.
    pub entry: Option<&'a str>,
    /// What the sanitizers said of the failing input.
    pub diagnostic: Option<&'a str>,
    /// Whether the program is right on small cases, and fails only on large ones.
    pub fails_when_large: bool,
}

pub struct Context<'a> {
    pub tree: &'a Tree<'a>,
    pub hints: &'a Hints<'a>,
    pub variables: Variables<'a>,
    /// The nodes that can run, in preorder.
    pub reachable: Vec<Node<'a>>,
    /// Of those, the whole numbers, the expressions with `%` and the members that are not called.
    pub integers: Vec<Node<'a>>,
    pub remainders: Vec<Node<'a>>,
    pub members: Vec<Node<'a>>,
    /// With those that nothing calls.
    pub functions: Vec<Node<'a>>,
    /// The runs of words in the hints' texts.
    pub phrases: BTreeSet<String>,
}

impl<'a> Context<'a> {
    pub fn new(tree: &'a Tree<'a>, hints: &'a Hints<'a>) -> Self {
        let reachable = reachable::nodes(tree, hints.entry);
        let select = |is_wanted: fn(&Node) -> bool| reachable.iter().copied().filter(is_wanted).collect();
        Self {
            tree,
            hints,
            variables: Variables::new(tree, &reachable),
            integers: select(|it| it.integer().is_some()),
            remainders: select(|it| it.operator() == "%"),
            members: select(|it| it.is(Role::Member) && it.field() != "function"),
            functions: tree.root().descendants().filter(|it| it.is(Role::Function)).collect(),
            phrases: phrases(&hints.texts),
            reachable,
        }
    }
}

/// Each run of words within a line of these texts.
fn phrases(texts: &[&str]) -> BTreeSet<String> {
    let lines = texts.iter().flat_map(|text| text.lines().take(MAX_PHRASE_LINES));
    let mut phrases = BTreeSet::new();
    for line in lines.filter(|line| line.len() <= MAX_PHRASE_BYTES && line.contains(char::is_alphabetic)) {
        let words: Vec<_> = line.split(' ').collect();
        let runs = (1..=words.len()).flat_map(|length| words.windows(length));
        phrases.extend(runs.map(|run| run.join(" ")).filter(|phrase| !phrase.contains(['"', '\'', '\\'])));
    }
    phrases
}

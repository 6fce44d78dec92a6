//! Automatic program repair by mutation: the small edits of a source, the most natural first, and programs
//! that hold many of them at once. Knows no problem: the judge says which edit is right.

mod change;
mod expression;
mod kinds;
mod naturalness;
mod reachable;
mod schema;
mod side_effects;
mod site;
#[cfg(test)]
mod tests;
mod variables;

use std::collections::HashSet;

use crate::source::{Edit, Node, Role, Tree, edited};
pub use change::{LineChange, line_changes, with_changes};
use kinds::{KINDS, Proposals};
use naturalness::Model;
pub use schema::{Answer, Schema, batches};
pub use side_effects::side_effect;
use site::Site;
use variables::Variables;

/// A contest template of 500 lines has about a sixth of this.
pub const MAX_REPAIR_BYTES: usize = 100_000;
/// Far more than there is time to try. The least natural are left out.
const MAX_CANDIDATES: usize = 20_000;
/// The most proposals that are ranked in full. Of more, the cheapest are taken.
const MAX_RANKED: usize = 3 * MAX_CANDIDATES;
/// An edit that needs a build of its own takes as long as hundreds of others, so it waits for them.
const COST_OF_A_BUILD: i32 = 60;

/// What the failure suggests.
#[derive(Default)]
pub struct Hints<'a> {
    /// Right outputs and inputs, whose words the program's strings should have.
    pub texts: Vec<&'a str>,
    /// The function that the judge calls, if that is not `main`.
    pub entry: Option<&'a str>,
    /// What the sanitizers said of the failing input.
    pub diagnostic: Option<&'a str>,
    /// Whether the program is right on small cases, and fails only on large ones.
    pub fails_when_large: bool,
}

/// One small edit, which may be a fix.
pub struct Candidate {
    pub edits: Vec<Edit>,
    /// The id of the known mistake that the program has, if this fixes it.
    pub proves: Option<&'static str>,
    /// The lower, the more likely it is what the author meant to write.
    cost: i32,
    /// Where it can be switched on in a program that holds other edits too.
    site: Option<Site>,
}

/// What the kinds of edit may ask about a source.
struct Context<'a> {
    tree: &'a Tree<'a>,
    hints: &'a Hints<'a>,
    variables: Variables<'a>,
    /// The nodes that can run, in preorder.
    reachable: Vec<Node<'a>>,
    /// Of those, the whole numbers, the expressions with `%` and the members that are not called.
    integers: Vec<Node<'a>>,
    remainders: Vec<Node<'a>>,
    members: Vec<Node<'a>>,
    /// With those that nothing calls.
    functions: Vec<Node<'a>>,
    /// The runs of words in the hints' texts.
    phrases: Vec<String>,
}

impl<'a> Context<'a> {
    fn new(tree: &'a Tree<'a>, hints: &'a Hints<'a>) -> Self {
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
            phrases: kinds::phrases(&hints.texts),
            reachable,
        }
    }
}

/// Every small edit of the source, each once, the most natural first. `None` if it was cancelled.
pub fn candidates(tree: &Tree, hints: &Hints, cancel: &dyn Fn() -> bool) -> Option<Vec<Candidate>> {
    let (context, model) = (Context::new(tree, hints), Model::new(tree.text));
    let mut proposals = Proposals::of(KINDS, &context, cancel)?;
    if proposals.len() > MAX_RANKED {
        proposals.select_nth_unstable_by_key(MAX_RANKED, |proposal| proposal.cost);
        proposals.truncate(MAX_RANKED);
    }
    let mut ranked = Vec::new();
    for proposal in proposals {
        if cancel() {
            return None;
        }
        let (site, passages) = (site::of(&proposal, &context), model.passages(&proposal.edits));
        let is_alone = site.is_none() && !proposal.is_suspected;
        let cost = proposal.cost + model.surprise(&passages) + i32::from(is_alone) * COST_OF_A_BUILD;
        ranked.push((Candidate { edits: proposal.edits, proves: proposal.proves, cost, site }, passages));
    }
    ranked.sort_by_key(|(candidate, _)| (candidate.cost, candidate.edits[0].span.start));
    // Two kinds may make the same text by different edits.
    let mut seen = HashSet::from([Vec::new()]);
    let is_new = |(_, passages): &(Candidate, Vec<Edit>)| {
        seen.insert(passages.iter().filter_map(|it| it.trimmed(tree.text)).collect())
    };
    Some(ranked.into_iter().take(MAX_CANDIDATES).filter(is_new).map(|(candidate, _)| candidate).collect())
}

impl Candidate {
    fn text(&self, source: &str) -> String {
        edited(source, &self.edits)
    }
}

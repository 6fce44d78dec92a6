//! Automatic program repair by mutation: the small edits of a source, the most natural first, and programs
//! that hold many of them at once. Knows no problem: the judge says which edit is right.

mod alignment;
mod candidate;
mod change;
mod context;
mod expression;
mod hints;
mod kinds;
mod naturalness;
mod patch;
mod print;
mod purpose;
mod reachable;
mod repeated;
mod schema;
mod side_effects;
mod site;
mod template;
#[cfg(test)]
mod tests;
mod variables;

use std::collections::HashSet;

use crate::source::Tree;
pub use alignment::{is_number, tokens};
pub use candidate::Candidate;
pub use change::{LineChange, line_changes, with_changes};
use context::Context;
pub use hints::Hints;
use kinds::{KINDS, proposals};
use naturalness::Model;
pub use patch::Patch;
pub use schema::{Schema, SchemaRun, batches};
pub use side_effects::side_effect;

/// The longest source that is edited. A contest template of 500 lines has about a sixth of it.
pub const MAX_REPAIR_BYTES: usize = 100_000;
/// The most edits that are listed, which is far more than there is time to try.
const MAX_CANDIDATES: usize = 20_000;
/// The most edits that are ranked in full. Of more, the cheapest are taken.
const MAX_RANKED: usize = 3 * MAX_CANDIDATES;
/// An edit that needs a build of its own takes as long as hundreds of others, so it waits for them.
const COST_OF_A_BUILD: i32 = 60;
const BONUS_OF_THE_FAILING_LINE: i32 = 5;

/// Every small edit of the source, each once, the most natural first. `None` if it was cancelled.
pub fn candidates(tree: &Tree, hints: &Hints, cancel: &dyn Fn() -> bool) -> Option<Vec<Candidate>> {
    let (context, model) = (Context::new(tree, hints), Model::new(tree.text));
    let mut all = proposals(KINDS, &context, cancel)?;
    all.extend(repeated::of(&all, tree));
    if all.len() > MAX_RANKED {
        all.select_nth_unstable_by_key(MAX_RANKED, |candidate| candidate.cost);
    }
    let mut ranked = Vec::new();
    for mut candidate in all.into_iter().take(MAX_RANKED) {
        if cancel() {
            return None;
        }
        candidate.site = candidate.site.or_else(|| site::of(&candidate.edits, &context));
        let (passages, is_alone) = (model.passages(&candidate.edits), candidate.needs_own_build());
        candidate.cost +=
            model.surprise(&passages) + i32::from(is_alone && !candidate.is_suspected) * COST_OF_A_BUILD;
        candidate.cost -=
            i32::from(context.is_where_it_failed(&candidate.edits[0])) * BONUS_OF_THE_FAILING_LINE;
        ranked.push((candidate, Vec::from_iter(passages.iter().filter_map(|it| it.trimmed(tree.text)))));
    }
    ranked.sort_by_key(|(candidate, _)| (candidate.cost, candidate.edits[0].span.start));
    // Two kinds may make the same text by different edits.
    let mut seen = HashSet::from([Vec::new()]);
    let best = ranked.into_iter().take(MAX_CANDIDATES);
    Some(best.filter_map(|(it, difference)| seen.insert(difference).then_some(it)).collect())
}

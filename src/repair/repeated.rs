//! The same edit wherever the text is repeated, since an author who slips once often copies the slip.

use std::collections::BTreeMap;

use super::candidate::Candidate;
use super::hints::MAX_PHRASE_BYTES;
use super::purpose::{EXTRA_OUTPUT, PROMPT};
use crate::source::{Edit, Tree};

/// The dearest edit without a purpose that is repeated, and what repeating it adds.
const MAX_COST: i32 = 12;
const COST_OF_REPEATING: i32 = 18;
/// The most places that one edit is made in.
const MAX_PLACES: usize = 20;

/// What is equal in edits that are the same: their purpose, what they take out and what they put in. Without a
/// purpose, it is the expression around them, before and after. All prints that are dropped count as one text.
fn key<'a>(candidate: &Candidate, tree: &'a Tree<'a>) -> Option<(&'a str, Vec<String>)> {
    if let Some(purpose) = candidate.purpose {
        let edits = candidate.edits.iter().filter(|_| ![PROMPT, EXTRA_OUTPUT].contains(&purpose));
        let texts =
            edits.filter_map(|it| it.trimmed(tree.text)).flat_map(|it| [tree.text[it.span].into(), it.text]);
        return Some((purpose, texts.collect()));
    }
    let ([edit], ..=MAX_COST, None) = (&candidate.edits[..], candidate.cost, &candidate.site) else {
        return None;
    };
    let around = tree
        .nodes_around(edit.span.clone())
        .find(|it| !it.is_leaf())
        .filter(|it| !it.is_statement() && it.index > 0)?;
    let parts =
        [&tree.text[around.start()..edit.span.start], &edit.text, &tree.text[edit.span.end..around.end()]];
    (around.span().len() <= MAX_PHRASE_BYTES).then(|| (around.text(), vec![parts.concat()]))
}

/// A candidate for each set of these that are the same edit in several places.
pub fn of<'a>(candidates: &[Candidate], tree: &'a Tree<'a>) -> Vec<Candidate> {
    let mut sets = BTreeMap::<_, BTreeMap<usize, &Candidate>>::new();
    for (key, candidate) in candidates.iter().filter_map(|it| Some((key(it, tree)?, it))) {
        sets.entry(key).or_default().entry(candidate.edits[0].span.start).or_insert(candidate);
    }
    let together = |places: BTreeMap<usize, &Candidate>| {
        let &&Candidate { purpose, is_output, is_evident, is_suspected, cost, .. } =
            places.values().min_by_key(|it| it.cost)?;
        let mut edits = Vec::from_iter(places.values().flat_map(|it| it.edits.iter().cloned()));
        edits.sort_by_key(|edit| edit.span.start);
        let cost = cost + if purpose.is_some() { 1 } else { COST_OF_REPEATING };
        let are_apart = edits.is_sorted_by(|one: &Edit, next| one.span.end <= next.span.start);
        are_apart.then(|| Candidate {
            edits,
            purpose,
            is_output,
            is_evident,
            is_suspected,
            cost,
            ..Candidate::default()
        })
    };
    sets.into_values().filter(|it| (2..=MAX_PLACES).contains(&it.len())).filter_map(together).collect()
}

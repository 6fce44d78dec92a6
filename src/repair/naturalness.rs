//! How natural an edit is, by an n-gram model of the program itself: authors repeat themselves, and a slip
//! is usually the one place where they do not.

use std::collections::HashMap;

use crate::source::{Edit, edited_within, is_in_name};

/// The tokens in an n-gram.
const ORDER: usize = 3;
/// The most that the model may add to a cost or take from it.
const MAX_SURPRISE: i32 = 8;

type Gram<'a> = [&'a str; ORDER];

pub struct Model<'a> {
    text: &'a str,
    /// Where each token starts.
    starts: Vec<usize>,
    counts: HashMap<Gram<'a>, usize>,
}

/// Names, numbers, runs of operators, and other characters, each with where it starts.
fn tokens(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let class = |c: char| (is_in_name(c), matches!(c, '<' | '>' | '=' | '!' | '&' | '|' | '+' | '-'));
    let mut rest = text;
    std::iter::from_fn(move || {
        rest = rest.trim_start();
        let (start, first) = (text.len() - rest.len(), rest.chars().next()?);
        let is_alone = class(first) == (false, false);
        let length = if is_alone { Some(first.len_utf8()) } else { rest.find(|c| class(c) != class(first)) };
        let (token, after) = rest.split_at(length.unwrap_or(rest.len()));
        rest = after;
        Some((start, token))
    })
}

/// The n-grams within each of these texts, sorted.
fn grams<'a>(texts: impl IntoIterator<Item = &'a str>) -> Vec<Gram<'a>> {
    let mut grams = Vec::new();
    for text in texts {
        let tokens = Vec::from_iter(tokens(text).map(|(_, token)| token));
        grams.extend(tokens.windows(ORDER).flat_map(Gram::try_from));
    }
    grams.sort_unstable();
    grams
}

impl<'a> Model<'a> {
    pub fn new(text: &'a str) -> Self {
        let counts = grams([text]).chunk_by(PartialEq::eq).map(|same| (same[0], same.len())).collect();
        Self { text, starts: tokens(text).map(|(start, _)| start).collect(), counts }
    }

    /// The same change, as edits that take in every n-gram that it touches within its lines.
    pub fn passages(&self, edits: &[Edit]) -> Vec<Edit> {
        let tokens_before = |at: usize| self.starts.partition_point(|&start| start < at);
        let start_of = |token: usize| self.starts.get(token).copied().unwrap_or(self.text.len());
        let are_near = |one: &Edit, next: &Edit| {
            tokens_before(next.span.start) <= tokens_before(one.span.end) + 2 * ORDER
        };
        let widened = |group: &[Edit]| {
            let (start, end) = (group[0].span.start, group[group.len() - 1].span.end);
            let from = start_of(tokens_before(start).saturating_sub(ORDER)).min(start);
            let to = start_of(tokens_before(end) + ORDER);
            let from = self.text[from..start].rfind('\n').map_or(from, |at| from + at + 1);
            let to = self.text[end..to].find('\n').map_or(to, |at| end + at);
            Edit::new(from..to, edited_within(self.text, from..to, group))
        };
        let mut edits = edits.to_vec();
        edits.sort_by_key(|edit| (edit.span.start, edit.span.end));
        edits.chunk_by(are_near).map(widened).collect()
    }

    /// The n-grams that these passages bring in and that stand nowhere else, less those that they take out.
    pub fn surprise(&self, passages: &[Edit]) -> i32 {
        let old = grams(passages.iter().map(|it| &self.text[it.span.clone()]));
        let mut new = grams(passages.iter().map(|it| &*it.text));
        new.dedup();
        let total = |gram: &Gram| self.counts.get(gram).copied().unwrap_or(0);
        let brought = new.iter().filter(|gram| old.binary_search(gram).is_err() && total(gram) == 0).count();
        let is_gone = |same: &&[Gram]| new.binary_search(&same[0]).is_err() && total(&same[0]) == same.len();
        let taken = old.chunk_by(PartialEq::eq).filter(is_gone).count();
        (brought as i32 - taken as i32).clamp(-MAX_SURPRISE, MAX_SURPRISE)
    }
}

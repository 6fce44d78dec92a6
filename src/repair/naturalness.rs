//! How natural an edit is, by an n-gram model of the program itself: authors repeat themselves, and a slip
//! is usually the one place where they do not.

use std::collections::HashMap;

use super::change::touched_lines;
use crate::source::{Edit, is_in_name};

/// The tokens in an n-gram.
const ORDER: usize = 3;
/// The most that the model may add to a cost or take from it.
const MAX_SURPRISE: i32 = 8;

pub struct Model<'a> {
    text: &'a str,
    counts: HashMap<Vec<&'a str>, i32>,
}

/// Names, numbers, runs of operators, and other characters.
fn tokens(text: &str) -> Vec<&str> {
    let class = |c: char| (is_in_name(c), "<>=!&|+-".contains(c));
    let (mut tokens, mut rest) = (Vec::new(), text.trim_start());
    while let Some(first) = rest.chars().next() {
        let is_alone = class(first) == (false, false);
        let length = if is_alone { Some(first.len_utf8()) } else { rest.find(|c| class(c) != class(first)) };
        let (token, after) = rest.split_at(length.unwrap_or(rest.len()));
        tokens.push(token);
        rest = after.trim_start();
    }
    tokens
}

fn count(text: &str) -> HashMap<Vec<&str>, i32> {
    let mut counts = HashMap::new();
    tokens(text).windows(ORDER).for_each(|gram| *counts.entry(gram.to_vec()).or_default() += 1);
    counts
}

impl<'a> Model<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, counts: count(text) }
    }

    /// The n-grams that the edit brings in and that stand nowhere else, less those that it takes out.
    pub fn surprise(&self, edits: &[Edit]) -> i32 {
        let (span, new) = touched_lines(self.text, edits);
        let (old, new) = (count(&self.text[span]), count(&new));
        let total = |gram: &Vec<&str>| self.counts.get(gram).copied().unwrap_or(0);
        let brought = new.keys().filter(|gram| total(gram) == 0).count();
        let taken = old.iter().filter(|&(gram, &own)| total(gram) == own && !new.contains_key(gram)).count();
        (brought as i32 - taken as i32).clamp(-MAX_SURPRISE, MAX_SURPRISE)
    }
}

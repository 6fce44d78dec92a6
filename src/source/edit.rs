//! A change to a text, as a value.

use std::ops::Range;

/// Puts `text` in place of a span of bytes. With an empty span it inserts.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Edit {
    pub span: Range<usize>,
    pub text: String,
}

impl Edit {
    pub fn new(span: Range<usize>, text: impl Into<String>) -> Self {
        Self { span, text: text.into() }
    }

    pub fn insert(at: usize, text: impl Into<String>) -> Self {
        Self::new(at..at, text)
    }

    /// Without what it leaves as it is at each end. `None` if that is all of it.
    pub fn trimmed(&self, source: &str) -> Option<Self> {
        let same = |(old, new): (char, char)| (old == new).then_some(old.len_utf8());
        let old = &source[self.span.clone()];
        let head: usize = old.chars().zip(self.text.chars()).map_while(same).sum();
        let (old, new) = (&old[head..], &self.text[head..]);
        let tail: usize = old.chars().rev().zip(new.chars().rev()).map_while(same).sum();
        let span = self.span.start + head..self.span.end - tail;
        (old != new).then(|| Self::new(span, &new[..new.len() - tail]))
    }
}

/// The text with these edits made. Of two that overlap, the one that starts first stands.
pub fn edited<'a>(text: &str, edits: impl IntoIterator<Item = &'a Edit>) -> String {
    edited_within(text, 0..text.len(), edits)
}

/// This part of the text, with edits that all lie within it.
pub fn edited_within<'a>(
    text: &str,
    part: Range<usize>,
    edits: impl IntoIterator<Item = &'a Edit>,
) -> String {
    let mut edits = Vec::from_iter(edits);
    edits.sort_by_key(|edit| (edit.span.start, !edit.span.is_empty()));
    let (mut result, mut done) = (String::new(), part.start);
    for edit in edits {
        if edit.span.start >= done {
            result.extend([&text[done..edit.span.start], &edit.text]);
            done = edit.span.end;
        }
    }
    result + &text[done..part.end]
}

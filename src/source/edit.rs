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
}

/// The text with these edits made. Of two that overlap, the one that starts first stands.
pub fn edited<'a>(text: &str, edits: impl IntoIterator<Item = &'a Edit>) -> String {
    let mut edits = Vec::from_iter(edits);
    edits.sort_by_key(|edit| (edit.span.start, !edit.span.is_empty()));
    let (mut result, mut done) = (String::new(), 0);
    for edit in edits {
        if edit.span.start >= done {
            result.extend([&text[done..edit.span.start], &edit.text]);
            done = edit.span.end;
        }
    }
    result + &text[done..]
}

//! An edit as the user sees it: whole lines, before and after.

use serde::Serialize;

use crate::source::{Edit, edited_within};

/// The longest text that a small edit takes out, puts in or rearranges.
pub const MAX_EDIT_BYTES: usize = 1000;

/// Neither text ends in a line break. `after` is empty for a deleted line, and has several for added ones.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct LineChange {
    pub line: usize,
    pub before: String,
    pub after: String,
}

/// In order of line.
pub fn line_changes(text: &str, edits: &[Edit]) -> Vec<LineChange> {
    let mut edits = edits.to_vec();
    edits.sort_by_key(|edit| edit.span.start);
    let share_a_line =
        |one: &Edit, next: &Edit| !text[one.span.end.min(next.span.start)..next.span.start].contains('\n');
    let mut changes = Vec::new();
    for group in edits.chunk_by(share_a_line) {
        let end = group.iter().map(|edit| edit.span.end).max().unwrap_or(0);
        let end = text[end..].find('\n').map_or(text.len(), |at| end + at);
        let start = text[..group[0].span.start].rfind('\n').map_or(0, |at| at + 1);
        let (first, new) = (text[..start].matches('\n').count() + 1, edited_within(text, start..end, group));
        let [old, new] = [&text[start..end], &new]
            .map(|it| Vec::from_iter(it.split('\n').map(|line| line.trim_end_matches('\r'))));
        for (index, before) in old.iter().enumerate() {
            // The last of the old lines takes all the new ones that are left.
            let end = if index + 1 == old.len() { new.len() } else { index + 1 };
            let after = new.get(index..end).unwrap_or_default().join("\n");
            if after != *before {
                let after = if after.trim().is_empty() { String::new() } else { after };
                changes.push(LineChange { line: first + index, before: before.to_string(), after });
            }
        }
    }
    changes
}

/// The text that the user has once she has made these changes.
pub fn with_changes(text: &str, changes: &[LineChange]) -> String {
    let mut lines: Vec<_> = text.split('\n').collect();
    changes.iter().for_each(|change| lines[change.line - 1] = &change.after);
    lines.join("\n")
}

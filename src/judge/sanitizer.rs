//! What the sanitizers find, and what that means in words that a student knows.

use crate::words::printable;

/// The characters of a diagnostic that are quoted.
const MAX_QUOTED: usize = 300;

/// Words in a diagnostic, and what the program does then. The first row that fits is taken.
const MEANINGS: [(&str, &str); 14] = [
    ("out of bounds", "uses an index outside an array"),
    ("buffer-overflow", "reads or writes outside an array"),
    ("buffer-underflow", "reads or writes outside an array"),
    ("container-overflow", "reads or writes outside an array"),
    ("insufficient space", "reads or writes outside an array"),
    ("stack-overflow", "runs out of stack space, through deep recursion or a large local array,"),
    ("integer overflow", "computes a number that is too large for its type"),
    ("division by zero", "divides by zero"),
    ("shift", "shifts bits further than the type allows"),
    ("null pointer", "uses a null pointer or an empty vector"),
    ("use-after", "uses memory that no longer belongs to it"),
    ("without returning a value", "reaches the end of a function without a `return`"),
    ("not a valid value", "reads a variable that has no valid value"),
    ("SEGV", "uses memory that does not belong to it"),
];

#[derive(Clone, Debug, PartialEq)]
pub enum SanitizerResult {
    Clean,
    /// Their first diagnostic.
    Found(String),
    /// The run was cut off.
    Unfinished,
    /// They are not for this program.
    NotApplicable,
    /// They are, but cannot be had. The sentence says why.
    Unavailable(&'static str),
}

impl SanitizerResult {
    pub fn diagnostic(&self) -> Option<&str> {
        if let Self::Found(diagnostic) = self { Some(diagnostic) } else { None }
    }

    pub fn why_unavailable(&self) -> Option<String> {
        if let Self::Unavailable(why) = *self { Some(why.into()) } else { None }
    }
}

/// Splits `line 14: overflow` into its line, if it has one, and the rest.
pub fn split_line(diagnostic: &str) -> (Option<usize>, &str) {
    let parts = diagnostic.strip_prefix("line ").and_then(|rest| rest.split_once(": "));
    parts.map_or((None, diagnostic), |(line, what)| (line.parse().ok(), what))
}

/// What follows "your program".
pub fn in_plain_words(diagnostic: &str) -> String {
    let (line, what) = split_line(diagnostic);
    let meaning = MEANINGS.iter().find(|(words, _)| what.contains(words));
    let does = meaning.map_or("does something that C and C++ do not allow", |(_, does)| does);
    let does = line.map_or(does.trim_end_matches(',').into(), |line| format!("{does} on line {line}"));
    format!("{does} (\"{}\")", printable(what, MAX_QUOTED))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_line_and_the_original_words_are_kept() {
        assert_eq!(
            in_plain_words("line 14: index 100 out of bounds for type 'int [100]'"),
            "uses an index outside an array on line 14 (\"index 100 out of bounds for type 'int [100]'\")"
        );
        assert_eq!(in_plain_words("new-kind"), "does something that C and C++ do not allow (\"new-kind\")");
    }
}

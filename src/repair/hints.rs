//! What the judge knows of a failure, for the edits to draw on.

use crate::source::Tree;

/// The longest string or phrase that is compared with another.
pub const MAX_PHRASE_BYTES: usize = 80;

#[derive(Default)]
pub struct Hints<'a> {
    /// Right outputs and inputs, whose words the program's strings should have.
    pub texts: Vec<&'a str>,
    /// The right output and what the program printed, on each of a few failing tests.
    pub outputs: Vec<(&'a str, &'a str)>,
    /// The right outputs of a few tests, whether or not it fails them.
    pub answers: Vec<&'a str>,
    /// The failing input.
    pub input: &'a str,
    /// Whether a space at the end of a line makes an output wrong, and so does a last line with no line break.
    pub is_exact: bool,
    /// The problem's reference and its generator.
    pub sources: Vec<Tree<'a>>,
    /// The error output of a crash, which may be Python's traceback or Java's stack trace.
    pub errors: Option<&'a str>,
    /// The function that the judge calls, if that is not `main`.
    pub entry: Option<&'a str>,
    /// What the sanitizers said of the failing input.
    pub diagnostic: Option<&'a str>,
    /// Whether the program is right on small cases, and fails only on large ones.
    pub fails_when_large: bool,
}

//! A fault in a file, and the message that points at it.

use std::fmt;
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

/// How some files that are not text begin, and what they are.
const NOT_TEXT: [(&[u8], &str); 4] = [
    (b"PK\x03\x04", "a zip or an Office document; unzip it, or save it as plain text"),
    (b"\x1f\x8b", "packed with gzip; unpack it first"),
    (b"%PDF", "a PDF; copy the input into a plain text file"),
    (b"\x7fELF", "a compiled program"),
];

/// A location in a file, with a slice of its line.
#[derive(Clone, Debug)]
pub struct Location {
    line: u64,
    column: u64,
    excerpt: String,
    span: Range<usize>,
    /// What the file is, if it is not text.
    format: Option<&'static str>,
}

impl Location {
    /// How many bytes are shown on each side.
    pub(super) const CONTEXT_BYTES: usize = 48;

    /// The location is the first `length` bytes of `rest`, or its first character if that is 0.
    pub(super) fn new((line, column): (u64, u64), before: &[u8], rest: &[u8], length: usize) -> Self {
        let format = NOT_TEXT.iter().find(|(start, _)| (line, column) == (1, 1) && rest.starts_with(start));
        let dots = |cut: bool| if cut { "..." } else { "" };
        let cut = (before.len() == Self::CONTEXT_BYTES, rest.len() == length + Self::CONTEXT_BYTES);
        let shown =
            |bytes| String::from_utf8_lossy(bytes).replace(|c: char| c.is_control() && c != '\t', "\u{fffd}");
        let (before, rest) = (dots(cut.0).to_owned() + &shown(before), shown(rest));
        let length = length.max(rest.chars().next().map_or(0, char::len_utf8));
        let span = before.len()..before.len() + length;
        Self {
            line,
            column,
            span,
            excerpt: before + &rest + dots(cut.1),
            format: format.map(|(_, what)| *what),
        }
    }
}

#[derive(Debug)]
pub struct InputError {
    pub(super) file: String,
    pub(super) case: u64,
    pub(super) location: Location,
    pub message: String,
    pub hint: Option<String>,
}

impl InputError {
    pub fn render(&self, colour: bool) -> String {
        let Location { line, excerpt, span, format, .. } = &self.location;
        // The location goes in the title, since the snippet's own header would count columns in the excerpt.
        let (line, title, source) = (*line as usize, self.to_string(), format!("{excerpt}\n"));
        let report = Group::with_title(Level::ERROR.primary_title(&title))
            .elements(format.is_none().then(|| {
                Snippet::source(&source)
                    .line_start(line)
                    .annotation(AnnotationKind::Primary.span(span.clone()))
            }))
            .elements(self.hint.iter().map(|hint| Level::HELP.message(hint)));
        if colour { Renderer::styled() } else { Renderer::plain() }.render(&[report])
    }
}

impl fmt::Display for InputError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(format) = self.location.format {
            return write!(f, "{} is not text, but {format}", self.file);
        }
        let case = if self.case == 0 { String::new() } else { format!("case {}: ", self.case) };
        write!(f, "{}:{}:{}: {case}{}", self.file, self.location.line, self.location.column, self.message)
    }
}

impl std::error::Error for InputError {}

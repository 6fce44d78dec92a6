//! A report's parts as text, for a terminal or a file.

use crate::render::Style;
use crate::words::wrap;

const INDENT: &str = "    ";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tone {
    Good,
    Bad,
    Notice,
}

#[derive(Debug)]
pub enum Part {
    /// A paragraph whose first words stand out, and the items that it introduces.
    Lead {
        tone: Tone,
        words: String,
        rest: String,
        items: Vec<String>,
    },
    Paragraphs(Vec<String>),
    /// Of an input or an output.
    Lines(Vec<String>),
    /// Two outputs. Each row says whether they differ there.
    Columns {
        /// That of the second.
        title: &'static str,
        before: Option<String>,
        rows: Vec<([String; 2], bool)>,
        is_cut: bool,
    },
}

impl Part {
    pub(super) fn lead(tone: Tone, words: impl Into<String>, rest: String) -> Self {
        Self::Lead { tone, words: words.into(), rest, items: Vec::new() }
    }

    pub(super) fn paragraphs(texts: impl IntoIterator<Item = Option<String>>) -> Self {
        Self::Paragraphs(texts.into_iter().flatten().collect())
    }
}

/// Without colour.
pub fn plain_text(parts: &[Part]) -> String {
    lay_out(parts, Style { colour: false, terminal: false })
}

/// An empty line stands between any two parts, and the text ends with a line break.
pub fn lay_out(parts: &[Part], style: Style) -> String {
    let parts = parts.iter().map(|part| lines(part, style)).filter(|lines| !lines.is_empty());
    parts.map(|lines| lines.join("\n") + "\n").collect::<Vec<_>>().join("\n")
}

fn lines(part: &Part, style: Style) -> Vec<String> {
    let indented = |line: &String| format!("{INDENT}{line}").trim_end().to_owned();
    match part {
        Part::Lead { tone, words, rest, items } => {
            let words = match tone {
                Tone::Good => style.good(words),
                Tone::Bad => style.bad(words),
                Tone::Notice => style.notice(words),
            };
            let items = items.iter().map(|item| wrap(item, INDENT).replacen(INDENT, "  - ", 1));
            [wrap(&(words + rest), "")].into_iter().chain(items).collect()
        }
        Part::Paragraphs(texts) => texts.iter().map(|text| wrap(text, "")).collect(),
        Part::Lines(lines) => lines.iter().map(indented).collect(),
        Part::Columns { title, before, rows, is_cut } => {
            let [left, right] = ["yours", title];
            let width = rows.iter().map(|([left, _], _)| left.chars().count()).fold(left.len(), usize::max);
            let mut lines = vec![style.bold(format!("{left:width$}   {right}"))];
            lines.extend(before.clone());
            lines.extend(rows.iter().map(|([left, right], differs)| {
                format!("{left:width$} {} {right}", if *differs { style.bad("≠") } else { " ".into() })
            }));
            lines.extend(is_cut.then(|| "...".into()));
            lines.iter().map(indented).collect()
        }
    }
}

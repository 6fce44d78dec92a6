//! A report's parts as text, for a terminal or a file.

use super::{Part, Tone};
use crate::render::Style;
use crate::words::wrap;

const INDENT: &str = "    ";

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
        Part::Columns { titles: [left, right], before, rows, is_cut } => {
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

//! A wrong answer beside the right one.

use anyhow::Result;

use super::Part;
use super::excerpt::LINES_SHOWN;
use crate::explain::{Explain, critique, lines};
use crate::judge::compare::{Compare, text};
use crate::judge::trial::Trial;
use crate::problems::Problem;
use crate::words::{count, printable};

/// The characters of a line that are shown beside the right one.
const COLUMN_WIDTH: usize = 40;

/// What is wrong with an answer.
pub struct Review {
    /// The two outputs side by side, unless they look alike.
    pub table: Option<Part>,
    /// The first case that is answered wrongly, from 0.
    pub case: Option<usize>,
    pub reasons: Vec<String>,
}

pub fn review<F: Explain>(problem: &Problem<F>, trial: &Trial<F::Case>, compare: Compare) -> Result<Review> {
    let (expected, mut output) = (text(&trial.expected), text(&trial.run.output));
    if compare == Compare::Tokens {
        output = laid_out_like(&expected, &output).into();
    }
    let mut review = match critique(problem, &trial.cases, &expected, &output)? {
        Some(critique) => Review {
            table: Some(side_by_side(&lines(&output), &lines(&expected), critique.line)),
            case: critique.case,
            reasons: critique.reasons,
        },
        None => Review { table: None, case: None, reasons: vec![line_ends(&expected, &output)] },
    };
    let milder = Compare::ALL.into_iter().find(|rule| rule.accepts(&trial.expected, &trial.run.output));
    review.reasons.extend(milder.map(|rule| {
        format!(
            "If your judge ignores such differences in spaces and line breaks, add `--compare {}`.",
            rule.name()
        )
    }));
    Ok(review)
}

/// The words of `output` in lines like those of `expected`, so that layout is not the first difference.
fn laid_out_like(expected: &str, output: &str) -> String {
    let lengths = expected.lines().map(|line| line.split_ascii_whitespace().count());
    let mut words = output.split_ascii_whitespace();
    let mut lines: Vec<Vec<&str>> = lengths.map(|length| words.by_ref().take(length).collect()).collect();
    lines.extend(words.map(|word| vec![word]));
    lines.iter().map(|words| words.join(" ") + "\n").collect()
}

/// The first difference of two outputs that differ only where lines end.
fn line_ends(expected: &str, output: &str) -> String {
    let [right, said] = [expected, output].map(|text| text.split_inclusive('\n').collect::<Vec<_>>());
    let line = right.iter().zip(&said).take_while(|(right, said)| right == said).count();
    let quoted = |lines: &[&str]| {
        lines.get(line).map_or("missing".into(), |text| format!("`{}`", printable(text, 60)))
    };
    format!("Line {} of your output is {}, but should be {}.", line + 1, quoted(&said), quoted(&right))
}

/// The two outputs around their first difference.
fn side_by_side(actual: &[&str], expected: &[&str], first: usize) -> Part {
    let (start, length) = (first.saturating_sub(LINES_SHOWN / 2), actual.len().max(expected.len()));
    let shown = start..length.min(start + LINES_SHOWN);
    let cell = |lines: &[&str], line: usize| {
        lines.get(line).map_or(String::new(), |text| printable(text, COLUMN_WIDTH))
    };
    let row = |line| ([cell(actual, line), cell(expected, line)], actual.get(line) != expected.get(line));
    Part::Columns {
        titles: ["yours", "right"],
        before: (start > 0).then(|| format!("... {} without a difference", count(start as u64, "line"))),
        is_cut: shown.end < length,
        rows: shown.map(row).collect(),
    }
}

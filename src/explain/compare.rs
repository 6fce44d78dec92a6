//! Compares output line by line, forgiving CRLF, trailing spaces and trailing blank lines.

use anyhow::Result;

use super::{Explain, FirstLines, Review};
use crate::problems::Problem;
use crate::words::{lines, printable};

/// Where an output first goes wrong, and why.
pub struct Critique {
    /// From 0, like `case`.
    pub line: usize,
    /// `None` if the words are right, so that no one case is to blame.
    pub case: Option<usize>,
    /// Whether the output ends just before that case, so that all of it is right.
    pub is_unfinished: bool,
    /// The person whom the first reason is about.
    pub who: Option<usize>,
    /// In the problem's terms if the output can be understood, or else plainly.
    pub reasons: Vec<String>,
}

/// `None` if `output` is as good as `expected`, the answers to `cases`. The work is bounded by the
/// lines given, so `expected` may be only the start of an endless answer.
pub fn critique<F: Explain>(
    problem: &Problem<F>,
    cases: &[F::Case],
    expected: &str,
    output: &str,
) -> Result<Option<Critique>> {
    let (right, actual) = (lines(expected), lines(output));
    let differs = |&line: &usize| right.get(line) != actual.get(line);
    let Some(line) = (0..right.len().max(actual.len())).find(differs) else { return Ok(None) };
    let plainly = plainly(line + 1, right.get(line), actual.get(line));
    let squeezed = |text: &str| text.split_ascii_whitespace().collect::<String>();
    if squeezed(expected) == squeezed(output) {
        let reasons = vec!["Only the spaces or line breaks differ.".into(), plainly];
        return Ok(Some(Critique { line, case: None, is_unfinished: false, who: None, reasons }));
    }
    // Up to the first difference, the two outputs agree on where each case starts.
    let (mut index, mut start) = (0, 0);
    while index + 1 < cases.len() {
        let mut answer = FirstLines::new(line - start);
        let answered = problem.family.answer(&cases[index], &mut answer);
        if answer.is_cut {
            break;
        }
        answered?;
        (index, start) = (index + 1, start + answer.lines);
    }
    let Review { mut reasons, who } = problem.family.review(&actual, cases, index)?;
    if reasons.is_empty() {
        reasons.push(plainly);
    }
    let is_unfinished = index > 0 && actual.len() == start;
    Ok(Some(Critique { line, case: Some(index), is_unfinished, who, reasons }))
}

/// The two texts of a line, each unless that output has ended.
fn plainly(line: usize, right: Option<&&str>, actual: Option<&&str>) -> String {
    let quoted =
        |text: &&str| if text.is_empty() { "empty".into() } else { format!("`{}`", printable(text, 60)) };
    match (right.map(quoted), actual.map(quoted)) {
        (Some(right), Some(said)) => format!("Line {line} of your output is {said}, but should be {right}."),
        (Some(right), None) => format!("Your output ends before line {line}, which should be {right}."),
        (None, said) => {
            format!("Your output should end before line {line}, which is {}.", said.unwrap_or_default())
        }
    }
}

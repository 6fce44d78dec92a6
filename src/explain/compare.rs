//! Compares output line by line, forgiving CRLF, trailing spaces and trailing blank lines.

use anyhow::Result;

use super::{Explain, FirstLines};
use crate::problems::Problem;
use crate::words::{lines, printable};

struct Difference<'a> {
    /// From 0.
    line: usize,
    /// `None` where that output has ended.
    expected: Option<&'a str>,
    actual: Option<&'a str>,
}

fn first_difference<'a>(expected: &[&'a str], actual: &[&'a str]) -> Option<Difference<'a>> {
    let line = (0..expected.len().max(actual.len())).find(|&line| expected.get(line) != actual.get(line))?;
    Some(Difference { line, expected: expected.get(line).copied(), actual: actual.get(line).copied() })
}

/// Where an output first goes wrong, and why.
pub struct Critique {
    /// From 0, like `case`.
    pub line: usize,
    /// `None` if the words are right, so that no one case is to blame.
    pub case: Option<usize>,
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
    let actual = lines(output);
    let Some(difference) = first_difference(&lines(expected), &actual) else { return Ok(None) };
    let line = difference.line;
    let squeezed = |text: &str| text.split_ascii_whitespace().collect::<String>();
    if squeezed(expected) == squeezed(output) {
        let reasons = vec!["Only the spaces or line breaks differ.".into(), plainly(&difference)];
        return Ok(Some(Critique { line, case: None, reasons }));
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
    let explanation = problem.family.explain(&cases[index], None)?;
    let mut reasons = explanation.review(&actual[start..], index + 1 == cases.len())?;
    if reasons.is_empty() {
        reasons.push(plainly(&difference));
    }
    Ok(Some(Critique { line, case: Some(index), reasons }))
}

fn plainly(difference: &Difference) -> String {
    let line = difference.line + 1;
    let quoted =
        |text: &str| if text.is_empty() { "empty".into() } else { format!("`{}`", printable(text, 60)) };
    match (difference.expected.map(quoted), difference.actual.map(quoted)) {
        (Some(right), Some(said)) => format!("Line {line} of your output is {said}, but should be {right}."),
        (Some(right), None) => format!("Your output ends before line {line}, which should be {right}."),
        (None, said) => {
            format!("Your output should end before line {line}, which is {}.", said.unwrap_or_default())
        }
    }
}

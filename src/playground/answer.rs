//! What `solve` prints for an input, and the verdict on someone's output.

use anyhow::Result;
use serde::Serialize;

use crate::explain::{Explain, FirstLines, critique};
use crate::input::{InputError, Mode, Scanner};
use crate::problems::{Family, Problem, Reader};
use crate::render::object;
use crate::words::{grouped, lines, printable};

/// The most lines of an answer that are shown.
const MOST_LINES: usize = 10_000;
/// The most characters that are quoted from a line of the reader's output.
const QUOTED_CHARACTERS: usize = 60;

#[derive(Serialize)]
pub struct Verdict {
    /// `None` if that cannot be told.
    right: Option<bool>,
    headline: String,
    reasons: Vec<String>,
    /// The case that is answered wrongly, from 1.
    case: Option<usize>,
    /// The person whom the first reason is about, from 0.
    who: Option<usize>,
}

fn reader<'a, F: Family>(problem: &Problem<F>, input: &'a [u8]) -> Reader<'a> {
    problem.about.reader(Scanner::new("input", input, Mode::Lenient))
}

pub fn read<F: Family>(problem: &Problem<F>, input: &[u8]) -> Result<Vec<F::Case>> {
    problem.read_all(&mut reader(problem, input))
}

/// The first `most` lines of the answer, and the error or else the warning that follows them.
fn solve<F: Explain>(problem: &Problem<F>, input: &str, most: usize) -> (FirstLines, Result<Option<String>>) {
    let (mut reader, mut out) = (reader(problem, input.as_bytes()), FirstLines::new(most));
    let solved = problem.solve(&mut reader, &mut out);
    let result = if out.is_cut { Ok(None) } else { solved.map(|()| reader.warning) };
    (out, result)
}

/// The number of cases is 0 if the input cannot be read.
pub fn answer<F: Explain>(problem: &Problem<F>, input: &str) -> Result<impl Serialize> {
    let ((out, solved), cases) = (solve(problem, input, MOST_LINES), read(problem, input.as_bytes()));
    // A fault past the cut is still a fault.
    let error = solved.as_ref().err().or(cases.as_ref().err());
    let message = |error: &anyhow::Error| match error.downcast_ref::<InputError>() {
        Some(fault) => match problem.missing_first_line(input.as_bytes()) {
            // The place where reading stopped has no fault.
            Some(advice) => format!("error: {advice}"),
            None => fault.render(false),
        },
        None => format!("error: {error:#}"),
    };
    let cut = format!("The answer is cut here, after {} lines.", grouped(MOST_LINES as u64));
    Ok(object! {
        text: String::from_utf8(out.text)?,
        cut: out.is_cut.then_some(cut),
        error: error.map(message),
        warning: solved.ok().flatten().map(|warning| format!("warning: {warning}")),
        cases: cases.map_or(0, |cases| cases.len()),
    })
}

/// While the answer is `hidden`, the reasons would give it away.
pub fn verdict<F: Explain>(problem: &Problem<F>, input: &str, output: &str, hidden: bool) -> Result<Verdict> {
    let said = |right, headline: &str| Verdict {
        right,
        headline: headline.into(),
        reasons: Vec::new(),
        case: None,
        who: None,
    };
    // One line more than is shown, so that an output that ends at the cut is seen to be short.
    let ((out, Ok(_)), Ok(cases)) = (solve(problem, input, MOST_LINES + 1), read(problem, input.as_bytes()))
    else {
        return Ok(said(None, "Fix the error in the input first. Then your output can be checked."));
    };
    let expected = String::from_utf8(out.text)?;
    let output = output.trim_start_matches('\u{feff}');
    if out.is_cut && lines(output).starts_with(&lines(&expected)) {
        let checked = grouped(MOST_LINES as u64);
        return Ok(said(
            None,
            &format!("The first {checked} lines are right. The rest is not checked here."),
        ));
    }
    let Some(critique) = critique(problem, &cases, &expected, output)? else {
        return Ok(said(Some(true), "Correct."));
    };
    let case = critique.case.map(|index| index + 1);
    if let Some(answered) = critique.case.filter(|_| critique.is_unfinished) {
        let headline =
            format!("Right so far, but your output answers only {answered} of the {} cases.", cases.len());
        return Ok(Verdict { case, ..said(None, &headline) });
    }
    let in_case = case.filter(|_| cases.len() > 1).map(|case| format!(", in case {case}"));
    let mut reasons = if hidden && case.is_some() { Vec::new() } else { critique.reasons };
    reasons.extend(lines(output).get(critique.line).copied().and_then(extra_spaces));
    Ok(Verdict {
        right: Some(false),
        headline: format!("Wrong answer at line {}{}.", critique.line + 1, in_case.unwrap_or_default()),
        reasons,
        case,
        who: critique.who.filter(|_| !hidden),
    })
}

/// No judge's answer has a space at the start of a line, or two together, and a reader would not see them.
fn extra_spaces(line: &str) -> Option<String> {
    let shown = printable(line, QUOTED_CHARACTERS).replace(' ', "␣");
    (line.starts_with(' ') || line.contains("  "))
        .then(|| format!("Your line has an extra space. Here each space is shown as ␣: {shown}"))
}

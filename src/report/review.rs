//! A wrong answer beside the right one.

use super::layout::Part;
use super::subject::Report;
use crate::excerpt::LINES_SHOWN;
use crate::judge::{Compare, Review, Trial, text};
use crate::words::{count, lines, printable};

/// The characters of a line that are shown beside the right one.
const COLUMN_WIDTH: usize = 40;
/// The least that is shown after a difference. Twice as much is shown before it.
const CONTEXT_CHARACTERS: usize = 10;

impl Report<'_> {
    /// The two outputs side by side, unless they look alike, and what is wrong.
    pub(super) fn review(&self, trial @ Trial { test, run, .. }: &Trial) -> (Option<Part>, Review) {
        let (expected, mut output, tutor) = (text(&test.expected), text(&run.output), self.task.tutor());
        if self.submission.rules.compare == Compare::Tokens {
            output = laid_out_like(&expected, &output).into();
        }
        let [right, said] = [&expected, &output].map(|text| lines(text));
        let differs = |line: usize| match (right.get(line), said.get(line), tutor) {
            (Some(right), Some(said), Some(tutor)) => !tutor.is_same_line(test, right, said),
            (right, said, _) => right != said,
        };
        let first = (0..right.len().max(said.len())).find(|&line| differs(line));
        let plain = || Review { reasons: vec![line_ends(&expected, &output)], ..Review::default() };
        let mut review = tutor.and_then(|tutor| tutor.review(trial, &output).ok()?).unwrap_or_else(plain);
        if review.is_checked {
            return (Some(side_by_side([&said, &right], "one right output", 0, &|_| false)), review);
        }
        let milder = Compare::ALL.into_iter().find(|rule| rule.accepts(&test.expected, &run.output));
        review.reasons.extend(milder.map(|rule| {
            format!(
                "If your judge ignores such differences in spaces and line breaks, add `--compare {}`.",
                rule.name()
            )
        }));
        (first.map(|first| side_by_side([&said, &right], "right", first, &differs)), review)
    }
}

/// The words of `output` in lines like those of `expected`, so that layout is not the first difference.
fn laid_out_like(expected: &str, output: &str) -> String {
    let lengths = expected.lines().map(|line| line.split_ascii_whitespace().count());
    let mut words = output.split_ascii_whitespace();
    let mut lines: Vec<Vec<&str>> = lengths.map(|length| words.by_ref().take(length).collect()).collect();
    lines.extend(words.map(|word| vec![word]));
    lines.iter().map(|words| words.join(" ") + "\n").collect()
}

/// The first difference, even if it is only in how a line ends.
fn line_ends(expected: &str, output: &str) -> String {
    let [right, said] = [expected, output].map(|text| text.split_inclusive('\n').collect::<Vec<_>>());
    let line = right.iter().zip(&said).take_while(|(right, said)| right == said).count();
    let quoted = |lines: &[&str]| {
        lines.get(line).map_or("missing".into(), |text| format!("`{}`", printable(text, 60)))
    };
    format!("Line {} of your output is {}, but should be {}.", line + 1, quoted(&said), quoted(&right))
}

/// The two outputs around their first difference.
fn side_by_side(
    [actual, expected]: [&[&str]; 2],
    title: &'static str,
    first: usize,
    differs: &dyn Fn(usize) -> bool,
) -> Part {
    let (start, length) = (first.saturating_sub(LINES_SHOWN / 2), actual.len().max(expected.len()));
    let shown = start..length.min(start + LINES_SHOWN);
    // A long line is shown from a little before where it differs.
    let cell = |lines: &[&str], line: usize| {
        let [said, right, text] =
            [actual, expected, lines].map(|it| it.get(line).copied().unwrap_or_default());
        let same = said.chars().zip(right.chars()).take_while(|(said, right)| said == right).count();
        if differs(line) && same + CONTEXT_CHARACTERS > COLUMN_WIDTH {
            printable(
                &format!("...{}", String::from_iter(text.chars().skip(same - 2 * CONTEXT_CHARACTERS))),
                COLUMN_WIDTH,
            )
        } else {
            printable(text, COLUMN_WIDTH)
        }
    };
    let row = |line| ([cell(actual, line), cell(expected, line)], differs(line));
    Part::Columns {
        title,
        before: (start > 0).then(|| format!("... {} without a difference", count(start as u64, "line"))),
        is_cut: shown.end < length,
        rows: shown.map(row).collect(),
    }
}

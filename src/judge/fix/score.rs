//! How near an output is to the right one. Each step of a climb must come nearer.

use crate::judge::task::Task;
use crate::judge::test::Test;
use crate::repair::{is_number, tokens};

/// A wrong output gets this for ending normally, and up to these for the right shape and the right values.
const ENDED: f64 = 0.2;
const SHAPE: f64 = 0.4;
const VALUES: f64 = 0.3;
/// It gets up to this for wrong numbers that are not far off.
const NUMBERS: f64 = 0.02;
/// And up to this for what ends its lines, if that matters.
const LINE_ENDS: f64 = 0.02;
const MAX_LINES: usize = 100;

/// What a program printed, or `None` if it crashed or did not end.
pub type Output = Option<Vec<u8>>;

#[derive(Clone, Copy)]
pub struct Scorer<'a> {
    task: &'a dyn Task,
    /// Whether the spaces and line breaks at the ends of an output's lines can make it wrong.
    pub is_exact: bool,
}

impl<'a> Scorer<'a> {
    pub fn new(task: &'a dyn Task, test: &Test) -> Self {
        Self { task, is_exact: !task.accepts(test, &[test.expected.trim_ascii_end(), b" \n\n"].concat()) }
    }

    /// From 0, for no output, to 1 for a pass.
    pub fn score(self, test: &Test, output: Option<&[u8]>) -> f64 {
        match output {
            None => 0.0,
            Some(output) if self.task.accepts(test, output) => 1.0,
            Some(output) => {
                let ends =
                    if self.is_exact { likeness(line_ends(&test.expected), line_ends(output)) } else { 1.0 };
                let [right, said] = [&*test.expected, output].map(trimmed);
                ENDED
                    + SHAPE * likeness(shape(&right), shape(&said))
                    + VALUES * likeness(values(&right), values(&said))
                    + NUMBERS * nearness(&right, &said)
                    + LINE_ENDS * ends
            }
        }
    }
}

/// Whether an output is right but for its numbers, and what ends its lines.
pub fn has_right_shape(test: &Test, output: &[u8]) -> bool {
    shape(&trimmed(&test.expected)) == shape(&trimmed(output))
}

fn trimmed(output: &[u8]) -> String {
    Vec::from_iter(String::from_utf8_lossy(output).trim_end().lines().map(str::trim_end)).join("\n")
}

fn line_ends(output: &[u8]) -> Vec<&[u8]> {
    output
        .split_inclusive(|&byte| byte == b'\n')
        .take(MAX_LINES)
        .map(|line| &line[line.trim_ascii_end().len()..])
        .collect()
}

/// The words and the numbers.
fn values(text: &str) -> Vec<&str> {
    tokens(text).map(|(_, token)| token).filter(|token| token.ends_with(char::is_alphanumeric)).collect()
}

/// A number counts only for how many decimals it has.
fn shape(text: &str) -> Vec<Result<usize, &str>> {
    let decimals = |at: usize, token: &str| if text[..at].ends_with('.') { token.len() } else { 0 };
    tokens(text)
        .map(|(at, token)| if is_number(token) { Ok(decimals(at, token)) } else { Err(token) })
        .collect()
}

fn likeness<T: PartialEq>(right: Vec<T>, said: Vec<T>) -> f64 {
    1.0 - strsim::generic_levenshtein(&right, &said) as f64 / right.len().max(said.len()).max(1) as f64
}

/// From 0 to 1, for the numbers in the same places.
fn nearness(right: &str, said: &str) -> f64 {
    let [right, said] =
        [right, said].map(|text| Vec::from_iter(values(text).into_iter().flat_map(str::parse::<i64>)));
    let near = |(&one, &other): (&i64, &i64)| {
        1.0 / (1.0 + one.abs_diff(other) as f64 / (1.0 + one.unsigned_abs() as f64))
    };
    right.iter().zip(&said).map(near).sum::<f64>() / right.len().max(said.len()).max(1) as f64
}

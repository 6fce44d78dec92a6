//! Compares output line by line, forgiving CRLF, trailing spaces and trailing blank lines.

pub fn lines(output: &str) -> Vec<&str> {
    output.trim_ascii_end().lines().map(str::trim_ascii_end).collect()
}

pub struct Difference<'a> {
    /// From 0.
    pub line: usize,
    /// `None` where that output has ended.
    pub expected: Option<&'a str>,
    pub actual: Option<&'a str>,
}

pub fn first_difference<'a>(expected: &[&'a str], actual: &[&'a str]) -> Option<Difference<'a>> {
    let line = (0..expected.len().max(actual.len())).find(|&line| expected.get(line) != actual.get(line))?;
    Some(Difference { line, expected: expected.get(line).copied(), actual: actual.get(line).copied() })
}

//! How closely an output must match the right one.

use std::borrow::Cow;

use crate::words::lines;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Compare {
    /// Forgives CRLF, trailing spaces and trailing blank lines.
    #[default]
    Lines,
    /// Takes all white space alike.
    Tokens,
    Exact,
}

impl Compare {
    pub const ALL: [Self; 3] = [Self::Lines, Self::Tokens, Self::Exact];

    pub fn name(self) -> &'static str {
        match self {
            Self::Lines => "lines",
            Self::Tokens => "tokens",
            Self::Exact => "exact",
        }
    }

    pub fn accepts(self, expected: &[u8], output: &[u8]) -> bool {
        let [right, said] = [expected, output].map(text);
        match self {
            _ if right == said => true,
            Self::Lines => lines(&right) == lines(&said),
            Self::Tokens => right.split_ascii_whitespace().eq(said.split_ascii_whitespace()),
            Self::Exact => false,
        }
    }
}

/// On Windows every language ends its lines with CRLF, which is not the program's doing.
pub fn text(bytes: &[u8]) -> Cow<'_, str> {
    let text = String::from_utf8_lossy(bytes);
    if cfg!(windows) { text.replace("\r\n", "\n").into() } else { text }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_rule_forgives_what_it_says_and_no_more() {
        for (output, verdicts) in [
            ("1\n2 3\n", [true, true, true]),
            ("1\n2 3", [true, true, false]),
            ("1 \r\n2 3\n\n", [true, true, false]),
            ("1\n\n2 3\n", [false, true, false]),
            (" 1 2\t3", [false, true, false]),
            ("1\n23\n", [false, false, false]),
            ("1\n2\u{a0}3\n", [false, false, false]),
        ] {
            assert_eq!(
                Compare::ALL.map(|rule| rule.accepts(b"1\n2 3\n", output.as_bytes())),
                verdicts,
                "{output:?}"
            );
        }
    }
}

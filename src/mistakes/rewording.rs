//! Other ways to write the same cases, each of which a program with one mistake of reading expects.

use anyhow::Result;

use crate::problems::{Family, Problem};

#[derive(Clone, Copy)]
pub struct Rewording {
    /// What follows "when".
    pub when: &'static str,
    /// Whether each case needs a run of its own.
    pub alone: bool,
    /// Whether only white space changes, so that any difference in how a program behaves shows the mistake.
    pub keeps_words: bool,
    /// Changes the lines of one case, of which the first gives its size.
    case: fn(&str) -> String,
    /// Changes the whole file.
    file: fn(&str) -> String,
}

const UNCHANGED: Rewording =
    Rewording { when: "", alone: false, keeps_words: false, case: str::to_owned, file: str::to_owned };

pub const NO_COUNT: Rewording = Rewording {
    when: "each case comes alone, without that number",
    alone: true,
    file: |file| file.split_inclusive('\n').skip(1).collect(),
    ..UNCHANGED
};

pub const SPACED: Rewording = Rewording {
    when: "there are spaces between the digits",
    case: |case| {
        let spaced = |row: &str| row.chars().map(String::from).collect::<Vec<_>>().join(" ") + "\n";
        case.split_inclusive('\n').take(1).map(String::from).chain(case.lines().skip(1).map(spaced)).collect()
    },
    ..UNCHANGED
};

pub const NO_EMPTY_LINES: Rewording = Rewording {
    when: "that line is removed",
    keeps_words: true,
    file: |file| file.replace("\n\n", "\n"),
    ..UNCHANGED
};

pub const EXTRA_DIGIT: Rewording = Rewording {
    when: "an extra digit is put before the first row",
    case: |case| case.replacen('\n', "\n1", 1),
    ..UNCHANGED
};

pub const RAW_ONES: Rewording = Rewording {
    when: "the table holds the number 1 in place of each character '1'",
    case: |case| {
        let (size, rows) = case.split_at(case.find('\n').unwrap_or(0));
        size.to_owned() + &rows.replace('1', "\x01")
    },
    ..UNCHANGED
};

impl Rewording {
    pub fn file<F: Family>(self, problem: &Problem<F>, cases: &[F::Case]) -> Result<Vec<u8>> {
        let mut file = Vec::new();
        for (index, case) in cases.iter().enumerate() {
            let case = (self.case)(&text(problem, case)?);
            problem
                .about
                .layout
                .write(index, cases.len(), &mut file, |file| file.write_all(case.as_bytes()))?;
        }
        Ok((self.file)(&String::from_utf8(file)?).into_bytes())
    }
}

/// Whether a case is its size and then rows of digits with nothing between them.
pub fn has_digit_rows<F: Family>(problem: &Problem<F>) -> bool {
    let is_digits = |text: String| text.chars().all(|c| c.is_ascii_digit() || c == '\n');
    problem.sample().and_then(|sample| text(problem, &sample[0])).is_ok_and(is_digits)
}

fn text<F: Family>(problem: &Problem<F>, case: &F::Case) -> Result<String> {
    let mut text = Vec::new();
    (problem.write)(case, &mut text)?;
    Ok(String::from_utf8(text)?)
}

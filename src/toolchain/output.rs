//! What a compiler said.

use std::collections::BTreeSet;
use std::path::Path;

use super::error::BuildError;
use crate::source::is_in_name;
use crate::words::{count, printable, wrap};

/// The most lines and columns that a refusal shows.
const SHOWN_LINES: usize = 20;
const SHOWN_COLUMNS: usize = 300;
/// How the compilers of the table mark an error. Go's marks none.
const ERRORS: [&str; 6] = [": error:", "fatal error:", "Error:", "Fatal:", "undefined reference", "error["];

#[derive(Clone, Default)]
pub struct CompilerOutput(pub String);

fn is_error(line: &str) -> bool {
    line.starts_with("error:") || ERRORS.iter().any(|mark| line.contains(mark))
}

fn shown(line: &str) -> String {
    printable(&line.replace('\t', "    "), SHOWN_COLUMNS)
}

impl CompilerOutput {
    /// The compiler's own lines. Those that quote the source are indented.
    pub fn lines(&self) -> impl Iterator<Item = &str> {
        self.0.lines().filter(|line| !line.is_empty() && !line.starts_with([' ', '\t']))
    }

    fn lines_with<'a>(&'a self, signs: &[&str]) -> impl Iterator<Item = &'a str> {
        self.lines().filter(move |line| signs.iter().any(|sign| line.contains(sign)))
    }

    pub fn has_any(&self, signs: &[&str]) -> bool {
        self.lines_with(signs).next().is_some()
    }

    pub fn has_error(&self, signs: &[&str]) -> bool {
        self.lines_with(signs).any(is_error)
    }

    /// The lines of this source that an error or a warning with one of these signs is about.
    pub fn line_numbers(&self, source: &Path, signs: &[&str]) -> Vec<usize> {
        let place = format!("{}:", source.display());
        self.lines_with(signs)
            .filter_map(|it| it.strip_prefix(&place)?.split(':').next()?.parse().ok())
            .collect()
    }

    /// The names in quotes, in each error that has one of these signs.
    pub fn names(&self, signs: &[&str]) -> Vec<&str> {
        let errors = self.lines_with(signs).filter(|line| is_error(line));
        let messages = errors.filter_map(|it| it.rsplit("error: ").next()?.split("; did you mean").next());
        let quoted = messages.flat_map(|message| message.split(['\'', '`']).skip(1).step_by(2));
        quoted.flat_map(|quoted| quoted.split(|c| !is_in_name(c))).collect()
    }

    /// What the linker misses, such as `count` or `Stack::push(int)`, as GNU's, LLVM's and Apple's say it.
    pub fn undefined_symbols(&self) -> Vec<&str> {
        let symbols = self.0.lines().filter_map(|line| {
            let after = |sign: &str| Some(line.split_once(sign)?.1.trim_matches(['`', '\'']));
            let apple = line.trim().strip_prefix('"').and_then(|it| it.strip_suffix("\", referenced from:"));
            let apple = apple.map(|symbol| symbol.strip_prefix('_').unwrap_or(symbol));
            after("undefined reference to ").or(after("undefined symbol: ")).or(apple)
        });
        BTreeSet::from_iter(symbols).into_iter().collect()
    }

    pub fn first_error(&self) -> &str {
        let unmarked = || self.lines().find(|line| !line.starts_with('#'));
        self.lines().find(|line| is_error(line)).or_else(unmarked).unwrap_or("the compiler gave no reason")
    }

    /// How far the source is from building. After a missing header, the compiler has seen none of it.
    pub fn weight(&self) -> usize {
        let is_blind = self.first_error().contains("fatal error:");
        if is_blind { u32::MAX as usize / 2 } else { self.lines().filter(|line| is_error(line)).count() }
    }

    /// The error that shows the author what the compiler said of her source.
    pub fn refusal(&self, source: &Path, advice: Option<String>, is_runtime_error: bool) -> BuildError {
        let lines: Vec<_> = self.0.trim().lines().collect();
        let first = lines.iter().position(|&line| line == self.first_error()).unwrap_or(0);
        // Python and Node give the place before the error, but warnings only stand in its way.
        let is_late = first > SHOWN_LINES / 2 || lines[..first].iter().any(|line| line.contains("warning"));
        let lines = &lines[if is_late { first } else { 0 }..];

        let mut details = vec![format!("{} does not compile:", source.display())];
        details.extend(lines.iter().take(SHOWN_LINES).map(|line| shown(line)));
        let hidden = lines.len().saturating_sub(SHOWN_LINES) as u64;
        details.extend((hidden > 0).then(|| format!("... and {}", count(hidden, "more line"))));
        details.extend(advice.map(|advice| format!("\n{}", wrap(&advice, ""))));
        BuildError::Refused {
            reason: shown(self.first_error()),
            details: details.join("\n"),
            is_runtime_error,
        }
    }
}

//! Whether a source is a whole program, or a bare function that a driver must call.

use std::path::Path;
use std::time::Duration;

use anyhow::anyhow;

use super::compile::Built;
use super::error::BuildError;
use super::language::Language;
use super::languages::LANGUAGES;
use crate::driver::Driver;
use crate::process::{MEGABYTE, Runner, Wiring};
use crate::source::{Source, Token};
use crate::words::list;

/// A program that takes a line of JSON apart has one of these names, or a bracket in a literal.
const PARSERS: &str = "json|JSON|loads|eval|literal_eval|findall|isdigit|isDigit|is_ascii_digit";
/// Ample for a driver's probe, which is the smallest of inputs.
const PROBE_TIME_LIMIT: Duration = Duration::from_secs(2);
const PROBE_MEMORY_BYTES: u64 = 2048 * MEGABYTE;
const PROBE_OUTPUT_BYTES: usize = 1 << 10;

#[derive(Clone, Copy)]
pub enum Form {
    Program,
    Function(&'static Driver),
    /// It has the function and reads some input. That may be the judge's, or only a test of the author's.
    Either(&'static Driver),
}

impl Form {
    pub fn of(source: &Source, language: &Language, drivers: &'static [Driver]) -> Result<Self, BuildError> {
        let code = language.tokens(source);
        let literals = || code.tokens.iter().filter_map(Token::literal);
        let writes_answers = literals().any(|literal| drivers.iter().any(|driver| driver.answers == literal));
        let reads = code.has_any(language.reads) && !writes_answers;
        let Some(driver) = drivers.iter().find(|driver| language.extensions[0] == driver.extension) else {
            let is_bare = !reads && drivers.iter().any(|driver| code.has(driver.function));
            return if is_bare { Err(no_driver(&source.path, drivers)) } else { Ok(Self::Program) };
        };
        let parses = code.has(PARSERS) || literals().any(|literal| literal.contains(['[', ']']));
        match (code.has(driver.function), reads) {
            (true, false) => Ok(Self::Function(driver)),
            (true, true) if !parses => Ok(Self::Either(driver)),
            (false, false) if code.has(driver.class) => {
                let (path, function, expectation) =
                    (source.path.display(), driver.function, expectation(driver));
                Err(BuildError::refused(format!("{path} has no function `{function}`. {expectation}")))
            }
            _ => Ok(Self::Program),
        }
    }

    /// `search` builds the source, with a driver or without.
    pub fn build(
        self,
        search: &dyn Fn(Option<&'static Driver>) -> Result<Built, BuildError>,
        cancel: &dyn Fn() -> bool,
    ) -> Result<Built, BuildError> {
        match self {
            Self::Program => search(None),
            Self::Function(driver) => search(Some(driver)),
            Self::Either(driver) => match search(None) {
                Ok(whole) if answers_probe(&whole, driver, cancel)? => Ok(whole),
                whole @ (Ok(_) | Err(BuildError::Refused { .. })) => match search(Some(driver)) {
                    Err(BuildError::Refused { .. }) => whole,
                    driven => driven,
                },
                Err(error) => Err(error),
            },
        }
    }
}

fn answers_probe(built: &Built, driver: &Driver, cancel: &dyn Fn() -> bool) -> anyhow::Result<bool> {
    let ((input, answers), runner) =
        (driver.probe, Runner::new(&built.program, Wiring::Any(None), PROBE_MEMORY_BYTES));
    let run = runner.run(input.as_bytes(), PROBE_TIME_LIMIT, PROBE_OUTPUT_BYTES, cancel)?;
    Ok(answers.iter().any(|answer| run.output.trim_ascii().eq_ignore_ascii_case(answer.as_bytes())))
}

/// What the judge wants to call, as a sentence.
pub fn expectation(driver: &Driver) -> String {
    let has_class = !["go", "js"].contains(&driver.extension);
    let class = if has_class { format!(", in `{}`", driver.class) } else { String::new() };
    format!("The judge calls `{}`{class}.", driver.signature)
}

/// Why a file in an unknown language cannot be built. `source` is its text, if that could be read.
pub fn unknown_language(path: &Path, source: Option<Source>, drivers: &[Driver]) -> BuildError {
    let text = source.map(|source| source.text.to_lowercase()).unwrap_or_default();
    if !text.contains('\0') && drivers.iter().any(|driver| text.contains(&driver.function.to_lowercase())) {
        return no_driver(path, drivers);
    }
    let (path, names) = (path.display(), list(LANGUAGES.map(|it| it.name.to_owned()), "or"));
    anyhow!("{path} is not a {names} source; to run a program, put its command after `--`").into()
}

fn no_driver(path: &Path, drivers: &[Driver]) -> BuildError {
    let driven =
        LANGUAGES.iter().filter(|it| drivers.iter().any(|driver| driver.extension == it.extensions[0]));
    BuildError::refused(format!(
        "{} is a function for the judge to call, and pecking can call it only in {}. Write a program around \
         it that reads the input. Then put that program's command after `--`",
        path.display(),
        list(driven.map(|language| language.name.to_owned()), "and")
    ))
}

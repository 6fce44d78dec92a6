//! From a source file to a command. A right source costs one compile; after that, the compiler's
//! complaints choose what is tried next.

use std::path::Path;
use std::sync::OnceLock;

use anyhow::{Context, Result, bail, ensure};
use tempfile::TempDir;

use super::compile::{Compiled, NoTool, compile};
use super::failures::{Attempt, Failures};
use super::languages::{Dialect, Job, Language, Recipe, Sanitizers};
use super::source::{ANSWERS, Driver, Opened, Source};
use crate::process::{Program, command_line};

/// How GCC and Clang say that they have no sanitizers.
const NO_SANITIZERS: [&str; 6] = [
    "-lasan",
    "libasan",
    "libsanitizer.spec",
    "libclang_rt.asan",
    "option '-fsanitize",
    "-fsanitize=address is not",
];

/// Why there is no program, where the machine is not at fault.
#[derive(Debug, thiserror::Error)]
pub enum BuildError {
    #[error("the build was interrupted")]
    Cancelled,
    /// The source is at fault. The reason takes one line.
    #[error("{details}")]
    Refused { reason: String, details: String },
    #[error("this compiler has no sanitizers")]
    NoSanitizers,
}

impl BuildError {
    pub(super) fn refused(reason: String) -> Self {
        Self::Refused { details: reason.clone(), reason }
    }
}

pub struct Builder<'a> {
    source: Source,
    driver: Option<Driver<'a>>,
    /// The attempt that gave a program, from which later builds start.
    worked: OnceLock<Attempt>,
}

impl<'a> Builder<'a> {
    /// `drivers` call a bare function, where the judge takes one.
    pub fn new(path: &Path, drivers: &[Driver<'a>]) -> Result<Self> {
        let source = Source::read(path, drivers)?;
        Ok(Self { driver: source.driver(drivers)?, source, worked: OnceLock::new() })
    }

    pub fn is_source(path: &Path) -> bool {
        Language::of(path).is_some()
    }

    pub fn language(&self) -> &'static str {
        self.source.language.name
    }

    pub fn can_sanitize(&self) -> bool {
        self.source.language.has_sanitizers
    }

    /// The files that the source opens whatever happens, in order.
    pub fn opened(&self) -> Vec<Opened> {
        if self.driver.is_some() { Vec::new() } else { self.source.opened() }
    }

    /// Builds in a scratch folder. An error may be an [`BuildError`].
    pub fn build(&self, sanitize: bool, cancel: &dyn Fn() -> bool) -> Result<Program> {
        self.search(if sanitize { Sanitizers::Optimised } else { Sanitizers::Off }, cancel)
    }

    /// A build under the sanitizers that is quick to make, for a few runs.
    pub fn build_check(&self, cancel: &dyn Fn() -> bool) -> Result<Program> {
        self.search(Sanitizers::Quick, cancel)
    }

    fn search(&self, sanitizers: Sanitizers, cancel: &dyn Fn() -> bool) -> Result<Program> {
        ensure!(sanitizers == Sanitizers::Off || self.can_sanitize(), "--sanitize is for C and C++");
        let folder =
            tempfile::Builder::new().prefix("pecking-").tempdir().context("cannot make a scratch folder")?;
        let (source, code, language) = (&self.source, &self.source.code(), self.source.language);
        let recipe_of = |Attempt { dialect, complaints }: &Attempt| {
            let (folder, driver, dialect) = (folder.path(), self.driver, dialect.name);
            (language.recipe)(&Job { source, code, driver, folder, sanitizers, dialect, complaints })
        };
        let mut attempt = self.worked.get().cloned().unwrap_or(Attempt::new(self.first_dialect()));
        let mut failures = Failures::new(source, code);
        loop {
            let (recipe, dialect) = (recipe_of(&attempt)?, attempt.dialect);
            let compiled = match compile(&recipe, &source.path, folder.path(), cancel) {
                Err(error) if error.is::<NoTool>() && !failures.is_empty() => {
                    bail!(
                        failures.refusal(Some(&format!("It may be {}, but pecking {error}", dialect.title)))
                    )
                }
                compiled => compiled?,
            };
            let said = &compiled.complaints;
            let mended = Attempt { dialect, complaints: attempt.complaints.and(said) };
            if compiled.is_built {
                let mended_recipe = recipe_of(&mended)?;
                // A warning can call for a mend too.
                if mended_recipe.builds_as(&recipe) {
                    self.worked.get_or_init(|| mended);
                    return Ok(self.program(compiled, mended_recipe, dialect, folder));
                }
                attempt = mended;
                continue;
            }
            ensure!(sanitizers == Sanitizers::Off || !said.has_any(&NO_SANITIZERS), BuildError::NoSanitizers);
            failures.add(dialect, recipe, said);
            let Some(next) = failures.next(said, mended, recipe_of) else { bail!(failures.refusal(None)) };
            attempt = next;
        }
    }

    fn first_dialect(&self) -> &'static Dialect {
        let dialects = self.source.language.dialects;
        dialects.iter().find(|dialect| self.driver.is_some() && dialect.is_leetcodes).unwrap_or(&dialects[0])
    }

    fn program(&self, compiled: Compiled, recipe: Recipe, dialect: &Dialect, folder: TempDir) -> Program {
        let command: Vec<_> = compiled.interpreter.into_iter().chain(recipe.run).collect();
        let note = match self.source.language.is_compiled {
            true => format!("built with: {}", command_line(&compiled.command)),
            false => format!("running: {}", command_line(&command)),
        };
        let warning = dialect.warning.filter(|_| !dialect.is_leetcodes || self.driver.is_none());
        let warnings =
            self.source.warning.iter().cloned().chain(warning.map(Into::into)).chain(recipe.warnings);
        let answers = self.driver.map(|_| ANSWERS);
        Program { command, note: Some(note), warnings: warnings.collect(), answers, folder: Some(folder) }
    }
}

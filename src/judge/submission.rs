//! A program that is submitted for judging, and the rules that it runs under.

use std::ffi::OsString;
use std::path::Path;
use std::sync::OnceLock;
use std::time::Duration;

use anyhow::Result;

use super::Compare;
use super::own_file::OwnFile;
use super::trial::Cancel;
use crate::problems::{About, Terms};
use crate::process::{
    Contestant, Ending, Files, MEGABYTE, Program, Run, Runner, Sandbox, USUAL_FILES, Wiring, stack_shortfall,
};
use crate::repair::{LineChange, with_changes};
use crate::toolchain::{BuildError, Builder, Built, Profile, Workaround, first_diagnostic};

/// The sanitizers multiply a program's memory by about this, and hold back freed memory too.
const SANITIZED_MEMORY_FACTOR: u64 = 3;
const SANITIZED_EXTRA_BYTES: u64 = 512 * MEGABYTE;
/// What a run under them prints is not looked at, and only has to fit.
const SANITIZED_OUTPUT_BYTES: usize = 64 << 20;

#[derive(Default)]
pub struct Rules {
    pub time_limit: Option<Duration>,
    pub megabytes: u64,
    pub compare: Compare,
    pub files: Option<Files>,
    /// Whether every run is under the sanitizers.
    pub sanitize: bool,
}

pub struct Submission<'a> {
    pub(super) about: &'a About,
    rules: &'a Rules,
    kind: Kind<'a>,
    sanitized: OnceLock<Result<Built, BuildError>>,
}

enum Kind<'a> {
    Source(Box<Builder>),
    Command(&'a [OsString]),
}

/// A submission that is ready to run, with all that its author should hear of the build.
#[derive(Default)]
pub struct Prepared {
    pub program: Program,
    /// The compiler and its flags.
    pub summary: Option<String>,
    pub workarounds: Vec<Workaround>,
    pub own_file: Option<OwnFile>,
}

/// What the sanitizers make of one input.
#[derive(Clone, Debug, PartialEq)]
pub enum SanitizerResult {
    Clean,
    /// Their first diagnostic.
    Found(String),
    /// The run was cut off.
    Unfinished,
    /// They are not for this program.
    NotApplicable,
    /// They are, but cannot be had. The sentence says why.
    Unavailable(String),
}

impl SanitizerResult {
    pub fn diagnostic(&self) -> Option<&str> {
        if let Self::Found(diagnostic) = self { Some(diagnostic) } else { None }
    }
}

impl<'a> Submission<'a> {
    pub fn source(path: &Path, about: &'a About, rules: &'a Rules) -> Result<Self, BuildError> {
        Self::confined(path, about, rules, None)
    }

    pub fn confined(
        path: &Path,
        about: &'a About,
        rules: &'a Rules,
        sandbox: Option<Sandbox>,
    ) -> Result<Self, BuildError> {
        let kind = Kind::Source(Box::new(Builder::new(path, about.terms.drivers, sandbox)?));
        Ok(Self { about, rules, kind, sanitized: OnceLock::new() })
    }

    pub fn command(words: &'a [OsString], about: &'a About, rules: &'a Rules) -> Self {
        Self { about, rules, kind: Kind::Command(words), sanitized: OnceLock::new() }
    }

    pub(super) fn builder(&self) -> Option<&Builder> {
        if let Kind::Source(builder) = &self.kind { Some(builder) } else { None }
    }

    pub(super) fn rules(&self) -> &'a Rules {
        self.rules
    }

    /// What the judge gives a program in this language.
    pub(super) fn judges_seconds(&self) -> Option<f64> {
        self.about.terms.seconds_for(self.builder().map(Builder::language))
    }

    pub(super) fn time_limit(&self) -> Duration {
        let usual = self.judges_seconds().unwrap_or(0.0).max(Terms::DEFAULT_SECONDS);
        self.rules.time_limit.unwrap_or(Duration::from_secs_f64(usual))
    }

    pub(super) fn build(&self, cancel: Cancel) -> Result<Prepared, BuildError> {
        let builder = match &self.kind {
            Kind::Source(builder) => builder,
            Kind::Command(words) => {
                return Ok(Prepared {
                    program: Program::from_command(words.to_vec()),
                    ..Prepared::default()
                });
            }
        };
        let profile = if self.rules.sanitize { Profile::OptimisedWithSanitizers } else { Profile::Optimised };
        let Built { program, recipe, summary } = builder.build(profile, cancel)?;
        let own_file = self.own_file(builder, &program, cancel)?;
        Ok(Prepared { program, summary: Some(summary), workarounds: recipe.warnings(), own_file })
    }

    /// The megabytes of stack that the program gets, if that is less than a judge gives.
    pub(super) fn small_stack(&self) -> Option<u64> {
        stack_shortfall().filter(|_| !self.builder().is_some_and(Builder::links_stack))
    }

    pub(super) fn runner<'b>(&'b self, program: &'b Program) -> Runner<'b> {
        self.runner_for(program, self.rules.sanitize)
    }

    pub(super) fn runner_for<'b>(&'b self, program: &'b Program, is_sanitized: bool) -> Runner<'b> {
        Runner::new(program, self.wiring(), self.memory_limit(is_sanitized))
    }

    /// The same source with these lines changed.
    pub(super) fn with_changes(&self, changes: &[LineChange]) -> Self {
        let kind = match &self.kind {
            Kind::Source(builder) => {
                Kind::Source(Box::new(builder.with_text(with_changes(&builder.source().text, changes))))
            }
            Kind::Command(words) => Kind::Command(words),
        };
        Self { kind, sanitized: OnceLock::new(), ..*self }
    }

    fn wiring(&self) -> Wiring<'a> {
        self.rules.files.as_ref().map_or(Wiring::Any(self.about.terms.files), Wiring::Fixed)
    }

    fn memory_limit(&self, is_sanitized: bool) -> u64 {
        let bytes = self.rules.megabytes * MEGABYTE;
        if is_sanitized { SANITIZED_MEMORY_FACTOR * bytes + SANITIZED_EXTRA_BYTES } else { bytes }
    }

    /// A second build, under the sanitizers, if they suit the program and the first is not. It is made once, by whoever asks first.
    pub(super) fn sanitized(&self, cancel: Cancel) -> Option<&Result<Built, BuildError>> {
        let builder = self.builder().filter(|builder| builder.can_sanitize() && !self.rules.sanitize)?;
        Some(self.sanitized.get_or_init(|| builder.build(Profile::UnoptimisedWithSanitizers, cancel)))
    }

    /// Tries an input under the sanitizers. `program` is the first build.
    pub(super) fn check(
        &self,
        program: &Program,
        input: &[u8],
        time_limit: Duration,
        cancel: Cancel,
    ) -> SanitizerResult {
        let sanitized = match self.sanitized(cancel) {
            None if self.rules.sanitize => Some(program),
            None => return SanitizerResult::NotApplicable,
            Some(Ok(built)) => Some(&built.program),
            Some(Err(BuildError::Cancelled)) => return SanitizerResult::Unfinished,
            Some(Err(BuildError::NoSanitizers)) => {
                let why = "This compiler has no sanitizers, so undefined behaviour was not looked for.";
                return SanitizerResult::Unavailable(why.into());
            }
            Some(Err(_)) => None,
        };
        let run = sanitized.and_then(|program| {
            self.runner_for(program, true).run(input, time_limit, SANITIZED_OUTPUT_BYTES, cancel).ok()
        });
        match run.map(|run| (self.diagnostic(&run), run.ending)) {
            Some((Some(diagnostic), _)) => SanitizerResult::Found(diagnostic),
            Some((None, Ending::Exited(status))) if status.success() => SanitizerResult::Clean,
            Some(_) => SanitizerResult::Unfinished,
            None => SanitizerResult::Unavailable(
                "The sanitizers could not be run; `--sanitize` shows why.".into(),
            ),
        }
    }

    fn diagnostic(&self, run: &Run) -> Option<String> {
        first_diagnostic(&String::from_utf8_lossy(&run.errors), &self.builder()?.source().path)
    }

    /// The values of `--files` that might mend a program that passes nothing.
    pub(super) fn other_files(&self, prepared: &Prepared, failed: &Run) -> Vec<Files> {
        match self.kind {
            _ if self.rules.files.is_some() => Vec::new(),
            Kind::Source(_) => Vec::from_iter(prepared.own_file.as_ref().and_then(|own| own.files.clone())),
            Kind::Command(_) if !failed.output.is_empty() => Vec::new(),
            Kind::Command(_) => {
                let pairs = self.about.terms.files.into_iter().chain([USUAL_FILES]);
                pairs.filter_map(|[input, output]| Files::new(Some(input), Some(output)).ok()).collect()
            }
        }
    }

    pub(super) fn runner_with_files<'b>(&self, program: &'b Program, files: &'b Files) -> Runner<'b> {
        Runner::new(program, Wiring::Fixed(files), self.memory_limit(self.rules.sanitize))
    }
}

//! A program that is submitted for judging, and the rules that it runs under.

use std::ffi::OsString;
use std::path::Path;
use std::sync::OnceLock;
use std::time::Duration;

use anyhow::Result;

use super::Compare;
use super::trial::Cancel;
use crate::problems::{About, Terms};
use crate::process::{Contestant, Ending, Files, MEGABYTE, Program, Run, Runner, USUAL_FILES, Wiring};
use crate::toolchain::{BuildError, Builder, Opened, first_diagnostic};

/// The sanitizers multiply a program's memory about so many times, and hold so much freed memory too.
const SANITIZED_MEMORY: (u64, u64) = (3, 512 * MEGABYTE);
/// What a run under them prints is not looked at, and only has to fit.
const SANITIZED_OUTPUT: usize = 64 << 20;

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
    terms: &'a Terms,
    rules: &'a Rules,
    kind: Kind<'a>,
    sanitized: OnceLock<Result<Program>>,
}

enum Kind<'a> {
    Source(&'a Path, Box<Builder<'a>>),
    Command(&'a [OsString]),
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
    pub fn source(path: &'a Path, about: &'a About, rules: &'a Rules) -> Result<Self> {
        let kind = Kind::Source(path, Box::new(Builder::new(path, about.drivers)?));
        Ok(Self { terms: &about.terms, rules, kind, sanitized: OnceLock::new() })
    }

    pub fn command(words: &'a [OsString], about: &'a About, rules: &'a Rules) -> Self {
        Self { terms: &about.terms, rules, kind: Kind::Command(words), sanitized: OnceLock::new() }
    }

    fn builder(&self) -> Option<&Builder<'a>> {
        if let Kind::Source(_, builder) = &self.kind { Some(builder) } else { None }
    }

    pub(super) fn rules(&self) -> &'a Rules {
        self.rules
    }

    /// What the judge gives a program in this language.
    pub(super) fn judges_seconds(&self) -> Option<f64> {
        self.terms.seconds_for(self.builder().map(Builder::language))
    }

    pub(super) fn time_limit(&self) -> Duration {
        let usual = self.judges_seconds().unwrap_or(0.0).max(Terms::OWN_SECONDS);
        self.rules.time_limit.unwrap_or(Duration::from_secs_f64(usual))
    }

    pub(super) fn build(&self, cancel: Cancel) -> Result<Program> {
        match &self.kind {
            Kind::Source(_, builder) => builder.build(self.rules.sanitize, cancel),
            Kind::Command(words) => Ok(Program::from_command(words.to_vec())),
        }
    }

    pub(super) fn runner<'b>(&'b self, program: &'b Program) -> Runner<'b> {
        Runner::new(program, self.wiring(), self.memory_limit(self.rules.sanitize))
    }

    fn wiring(&self) -> Wiring<'a> {
        self.rules.files.as_ref().map_or(Wiring::Any(self.terms.files), Wiring::Fixed)
    }

    fn memory_limit(&self, is_sanitized: bool) -> u64 {
        let (times, more) = if is_sanitized { SANITIZED_MEMORY } else { (1, 0) };
        times * self.rules.megabytes * MEGABYTE + more
    }

    /// A second build, under the sanitizers, if they suit the program and the first is not. It is made once, by whoever asks first.
    pub(super) fn sanitized(&self, cancel: Cancel) -> Option<&Result<Program>> {
        let builder = self.builder().filter(|builder| builder.can_sanitize() && !self.rules.sanitize)?;
        Some(self.sanitized.get_or_init(|| builder.build_check(cancel)))
    }

    /// Tries an input under the sanitizers. `program` is the first build.
    pub(super) fn check(
        &self,
        program: &Program,
        input: &[u8],
        time_limit: Duration,
        cancel: Cancel,
    ) -> SanitizerResult {
        let run =
            match self.sanitized(cancel).map(Result::as_ref).or(self.rules.sanitize.then_some(Ok(program))) {
                None => return SanitizerResult::NotApplicable,
                Some(Ok(program)) => {
                    let runner = Runner::new(program, self.wiring(), self.memory_limit(true));
                    runner.run(input, time_limit, SANITIZED_OUTPUT, cancel).ok()
                }
                Some(Err(error)) => match error.downcast_ref() {
                    Some(BuildError::Cancelled) => return SanitizerResult::Unfinished,
                    Some(BuildError::NoSanitizers) => {
                        return SanitizerResult::Unavailable(
                            "This compiler has no sanitizers, so undefined behaviour was not looked for."
                                .into(),
                        );
                    }
                    _ => None,
                },
            };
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
        let Kind::Source(path, _) = self.kind else { return None };
        first_diagnostic(&String::from_utf8_lossy(&run.errors), path)
    }

    /// The first file that the source opens and is not given.
    pub(super) fn own_file(&self, runner: &Runner) -> Option<Opened> {
        self.builder()?.opened().into_iter().find(|file| !runner.provides(&file.name))
    }

    /// The values of `--files` that might mend a program that passes nothing.
    pub(super) fn other_files(&self, runner: &Runner, failed: &Run) -> Vec<Files> {
        let opened = self.builder().map(Builder::opened).unwrap_or_default();
        let name = |index: usize| opened.get(index).map(|file| &*file.name);
        let pairs = match self.kind {
            _ if self.rules.files.is_some() => Vec::new(),
            Kind::Command(_) if !failed.output.is_empty() => Vec::new(),
            Kind::Command(_) => {
                self.terms.files.into_iter().chain([USUAL_FILES]).map(|pair| pair.map(Some)).collect()
            }
            Kind::Source(..) if self.own_file(runner).is_none() => Vec::new(),
            Kind::Source(..) => vec![[name(0), name(1)], [name(1), name(0)], [name(0), None]],
        };
        pairs.into_iter().filter_map(|[input, output]| Files::new(input, output).ok()).collect()
    }

    pub(super) fn runner_with_files<'b>(&self, program: &'b Program, files: &'b Files) -> Runner<'b> {
        Runner::new(program, Wiring::Fixed(files), self.memory_limit(self.rules.sanitize))
    }
}

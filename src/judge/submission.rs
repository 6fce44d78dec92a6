//! A source that has been built, or a command, ready to run under the user's rules.

use std::ffi::OsString;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use anyhow::Result;

use super::own_file::{self, OwnFile};
use super::rules::Rules;
use super::runner::Judge;
use super::sanitizer::SanitizerResult;
use super::solution::{Cancel, Solution};
use super::task::Purpose;
use super::test::Trial;
use crate::process::{Files, MEGABYTE, Program, Run, Runner, TICK, USUAL_FILES, Wiring, stack_shortfall};
use crate::terms::Terms;
use crate::toolchain::{BuildError, Builder, Built, Profile, Workaround, first_diagnostic};

/// The sanitizers multiply a program's memory by about this, and hold back freed memory too.
const SANITIZED_MEMORY_FACTOR: u64 = 3;
const SANITIZED_EXTRA_BYTES: u64 = 512 * MEGABYTE;
/// What a run under them prints is not looked at, and only has to fit.
const SANITIZED_OUTPUT_BYTES: usize = 64 << 20;

pub struct Submission<'a> {
    pub rules: &'a Rules,
    pub terms: &'a Terms,
    /// `None` for a command.
    pub builder: Option<Arc<Builder>>,
    /// The compiler and its flags.
    pub summary: Option<String>,
    pub workarounds: Vec<Workaround>,
    pub own_file: Option<OwnFile>,
    program: Program,
    sanitized: SecondBuild,
}

/// The build under the sanitizers. It is made when it is first needed, unless a thread has begun it.
#[derive(Default)]
struct SecondBuild {
    built: Arc<OnceLock<Result<Built, BuildError>>>,
    thread: Option<JoinHandle<()>>,
    is_unwanted: Arc<AtomicBool>,
}

impl SecondBuild {
    fn begin(&mut self, builder: Arc<Builder>) {
        let (built, is_unwanted) = (self.built.clone(), self.is_unwanted.clone());
        let build = move || {
            builder.build(Profile::UnoptimisedWithSanitizers, &|| is_unwanted.load(Ordering::Relaxed))
        };
        self.thread = thread::Builder::new().spawn(move || _ = built.get_or_init(build)).ok();
    }

    fn get(&self, builder: &Builder, cancel: Cancel) -> Result<&Built, &BuildError> {
        while self.thread.is_some() && self.built.get().is_none() {
            self.is_unwanted.fetch_or(cancel(), Ordering::Relaxed);
            thread::sleep(TICK / 4);
        }
        self.built.get_or_init(|| builder.build(Profile::UnoptimisedWithSanitizers, cancel)).as_ref()
    }
}

impl Drop for SecondBuild {
    fn drop(&mut self) {
        self.is_unwanted.store(true, Ordering::Relaxed);
        let _ = self.thread.take().map(JoinHandle::join);
    }
}

impl<'a> Submission<'a> {
    pub fn command(words: &[OsString], terms: &'a Terms, rules: &'a Rules) -> Self {
        let (program, sanitized) = (Program::from_command(words.to_vec()), SecondBuild::default());
        Self {
            rules,
            terms,
            builder: None,
            summary: None,
            workarounds: Vec::new(),
            own_file: None,
            program,
            sanitized,
        }
    }

    pub fn source(builder: Arc<Builder>, judge: &Judge<'a>, rules: &'a Rules) -> Result<Self, BuildError> {
        let mut submission = Self::command(&[], judge.task.terms(), rules).with_source(builder, judge)?;
        let builder = submission.builder.as_deref().expect("it has a source");
        let sample = || Ok(judge.task.tests(Purpose::Sample)?.all()?.pop());
        let runner = submission.runner(&submission.program, rules.sanitize);
        submission.own_file =
            own_file::find(builder, &runner, &sample, submission.time_limit(), judge.is_stopped)?;
        Ok(submission)
    }

    /// Another source, under the same rules. With a second job, the sanitizers' build is made beside the first.
    pub(super) fn with_source(&self, builder: Arc<Builder>, judge: &Judge) -> Result<Self, BuildError> {
        let mut new = Self::command(&[], self.terms, self.rules);
        if judge.jobs > 1 && builder.can_sanitize() && !self.rules.sanitize {
            new.sanitized.begin(builder.clone());
        }
        let profile = if self.rules.sanitize { Profile::OptimisedWithSanitizers } else { Profile::Optimised };
        let Built { program, recipe, summary } = builder.build(profile, judge.is_stopped)?;
        Ok(Self {
            builder: Some(builder),
            summary: Some(summary),
            workarounds: recipe.warnings(),
            program,
            ..new
        })
    }

    /// What the judge gives a program in this language.
    pub fn judges_seconds(&self) -> Option<f64> {
        self.terms.seconds_for(self.builder.as_deref().map(Builder::language))
    }

    /// The megabytes of stack that the program gets, if that is less than a judge gives.
    pub fn small_stack(&self) -> Option<u64> {
        stack_shortfall().filter(|_| !self.builder.as_deref().is_some_and(Builder::links_stack))
    }

    pub(super) fn runner<'b>(&'b self, program: &'b Program, is_sanitized: bool) -> Runner<'b> {
        let wiring = self.rules.files.as_ref().map_or(Wiring::Any(self.terms.files), Wiring::Fixed);
        let bytes = self.rules.megabytes * MEGABYTE;
        let bytes =
            if is_sanitized { SANITIZED_MEMORY_FACTOR * bytes + SANITIZED_EXTRA_BYTES } else { bytes };
        Runner::new(program, wiring, bytes)
    }

    /// A value of `--files` with which a program that passes nothing passes this, or at least answers.
    pub fn better_files(&self, judge: &Judge, Trial { test, run: failed, .. }: &Trial) -> Option<Files> {
        let usual = self.terms.files.into_iter().chain([USUAL_FILES]);
        let usual = usual.filter_map(|[input, output]| Files::new(Some(input), Some(output)).ok());
        let usual = usual.filter(|_| self.builder.is_none() && failed.output.is_empty());
        let own = self.own_file.iter().filter_map(|own| own.files.clone());
        own.chain(usual).filter(|_| self.rules.files.is_none()).find(|files| {
            let runner = self.runner(&self.program, self.rules.sanitize).rewired(Wiring::Fixed(files));
            runner.run(&test.input, self.time_limit(), SANITIZED_OUTPUT_BYTES, judge.is_stopped).is_ok_and(
                |run| {
                    let is_right = run.has_ended_well() && judge.task.accepts(test, &run.output);
                    is_right || failed.output.is_empty() && !run.output.is_empty()
                },
            )
        })
    }
}

impl Solution for Submission<'_> {
    fn time_limit(&self) -> Duration {
        let usual = self.judges_seconds().unwrap_or(0.0).max(Terms::DEFAULT_SECONDS);
        self.rules.time_limit.unwrap_or(Duration::from_secs_f64(usual))
    }

    fn run(&self, input: &[u8], time_limit: Duration, most: usize, cancel: Cancel) -> Result<Run> {
        self.runner(&self.program, self.rules.sanitize).run(input, time_limit, most, cancel)
    }

    fn sanitize(&self, input: &[u8], time_limit: Duration, cancel: Cancel) -> SanitizerResult {
        const NONE: &str = "This compiler has no sanitizers, so undefined behaviour was not looked for.";
        const BROKEN: &str = "The sanitizers could not be run; `--sanitize` shows why.";
        let Some(builder) = self.builder.as_deref().filter(|builder| builder.can_sanitize() && !cancel())
        else {
            return SanitizerResult::NotApplicable;
        };
        let second = || self.sanitized.get(builder, cancel).map(|built| &built.program);
        let run = match if self.rules.sanitize { Ok(&self.program) } else { second() } {
            Ok(program) => {
                self.runner(program, true).run(input, time_limit, SANITIZED_OUTPUT_BYTES, cancel).ok()
            }
            Err(BuildError::Cancelled) => return SanitizerResult::Unfinished,
            Err(BuildError::NoSanitizers) => return SanitizerResult::Unavailable(NONE),
            Err(_) => None,
        };
        let Some(run) = run else { return SanitizerResult::Unavailable(BROKEN) };
        match first_diagnostic(&String::from_utf8_lossy(&run.errors), &builder.source().path) {
            Some(diagnostic) => SanitizerResult::Found(diagnostic),
            None if run.has_ended_well() => SanitizerResult::Clean,
            None => SanitizerResult::Unfinished,
        }
    }

    fn own_file(&self) -> Option<&str> {
        self.own_file.as_ref().map(|file| &*file.name)
    }
}

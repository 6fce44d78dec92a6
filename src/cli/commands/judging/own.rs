//! The options that name the parts of a user's own problem.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use clap::ValueHint;

use super::Running;
use super::save::stem_and_number;
use crate::judge::{Cancel, Compare, Rules, Task};
use crate::problems::ALL;
use crate::task::{Opened, Options};

const FAILURE_STEM: &str = "failure-";

#[derive(clap::Args)]
#[command(next_help_heading = "For your own problem")]
pub struct Parts {
    /// A slow but right solution [default: reference.*, brute.* or naive.* in the folder]
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    reference: Option<PathBuf>,
    /// A program that prints one random input [default: gen.*, generator.* or generate.* in the folder]
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    generator: Option<PathBuf>,
    /// A program that judges an output, as in testlib [default: checker.* or check.cpp in the folder]
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    checker: Option<PathBuf>,
    /// Compare only the words, and accept numbers within this absolute or relative error, such as 1e-6
    #[arg(long, value_name = "EPS", value_parser = tolerance)]
    tolerance: Option<f64>,
}

fn tolerance(text: &str) -> Result<f64, &'static str> {
    let number = text.parse().ok().filter(|number| (0.0..f64::INFINITY).contains(number));
    number.ok_or("expected a number that is not negative, such as 1e-6 or 0.001")
}

impl Parts {
    pub fn options(&self) -> [(&'static str, Option<OsString>); 4] {
        [
            ("--reference", self.reference.clone().map(Into::into)),
            ("--generator", self.generator.clone().map(Into::into)),
            ("--checker", self.checker.clone().map(Into::into)),
            ("--tolerance", self.tolerance.map(|it| format!("{it:e}").into())),
        ]
    }

    /// With nothing that only one of the commands knows.
    pub fn with<'a>(&'a self, running: &Running, seed: u64, is_stopped: Cancel<'static>) -> Options<'a> {
        Options {
            input: None,
            reference: self.reference.as_deref(),
            generator: self.generator.as_deref(),
            checker: self.checker.as_deref(),
            compare: running.compare,
            tolerance: self.tolerance,
            excluded: Vec::new(),
            is_saved,
            saved: Vec::new(),
            keeps_secrets: false,
            sandbox: None,
            seed,
            budget: None,
            is_stopped,
        }
    }

    pub fn refuse_for(&self, problem: &str) -> Result<()> {
        let Some((option, _)) = self.options().into_iter().find(|(_, value)| value.is_some()) else {
            return Ok(());
        };
        bail!(
            "{option} is for your own problem, and {problem} is built in. If you mean a folder of \
             that name, write ./{problem}"
        )
    }
}

impl Running {
    /// A package's own limits hold, unless the user gives others.
    pub fn rules_of(&self, opened: &Opened, sanitize: bool) -> Result<Rules> {
        let (rules, terms) = (self.rules(sanitize)?, opened.task.terms());
        Ok(Rules {
            time_limit: rules.time_limit.or(terms.seconds.map(std::time::Duration::from_secs_f64)),
            megabytes: self.memory_limit.map(u64::from).or(terms.megabytes).unwrap_or(rules.megabytes),
            compare: if opened.compares_words { Compare::Tokens } else { rules.compare },
            ..rules
        })
    }
}

/// How the saved failures of this problem begin. Problems may share a folder for them, so it tells them apart.
pub fn failure_stem(problem: &Path) -> String {
    let path = problem.canonicalize().unwrap_or(problem.into());
    // FNV-1a, which is the same in every release.
    let mix = |hash: u32, &byte: &u8| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193);
    let hash = path.as_os_str().as_encoded_bytes().iter().fold(0x811c_9dc5, mix);
    format!("{FAILURE_STEM}{:06x}", (hash ^ hash >> 24) & 0xff_ffff)
}

/// Whether `stress` saved this input or this answer, for any problem.
fn is_saved(path: &Path) -> bool {
    let is_hash = |text: &str| text.len() == 6 && text.bytes().all(|byte| byte.is_ascii_hexdigit());
    stem_and_number(&path.with_extension("in")).is_some_and(|(stem, _)| {
        stem.strip_prefix(FAILURE_STEM).is_some_and(is_hash) || ALL.iter().any(|it| it.about().name == stem)
    })
}

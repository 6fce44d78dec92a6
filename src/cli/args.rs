//! The arguments that several commands share. The comments here are their help.

use std::ffi::OsStr;
use std::hash::{BuildHasher, RandomState};
use std::num::NonZeroU64;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::error::{ContextKind, ContextValue};
use clap::{Arg, Command, ValueHint};

use super::console::Output;
use crate::problems::{ALL, AnyProblem};

#[derive(clap::Args)]
pub struct InputFile {
    /// The problem's name, or its number at a judge, such as poj2585
    #[arg(value_parser = problem())]
    pub problem: AnyProblem,
    /// The input file; without it, or with -, standard input is read
    #[arg(value_hint = ValueHint::FilePath)]
    pub file: Option<PathBuf>,
}

#[derive(clap::Args)]
pub struct Selection {
    #[command(flatten)]
    pub source: InputFile,
    /// Only this case, counted from 1
    #[arg(long, value_name = "N")]
    pub case: Option<NonZeroU64>,
}

pub fn problem() -> impl TypedValueParser<Value = AnyProblem> {
    ProblemParser(PossibleValuesParser::new(ALL.iter().map(|problem| problem.about().name)))
}

/// Takes any name of a problem. Help, completions and errors offer only the main names.
#[derive(Clone)]
struct ProblemParser(PossibleValuesParser);

impl TypedValueParser for ProblemParser {
    type Value = AnyProblem;

    fn parse_ref(
        &self,
        command: &Command,
        arg: Option<&Arg>,
        name: &OsStr,
    ) -> Result<AnyProblem, clap::Error> {
        let refuse = || self.0.parse_ref(command, arg, name).expect_err("every main name was tried");
        name.to_str().and_then(AnyProblem::named).ok_or_else(refuse)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        self.0.possible_values()
    }
}

/// What `stress` and `grade` test programs against.
#[derive(Clone)]
pub enum Subject {
    Builtin(AnyProblem),
    /// Or a zip.
    Folder(PathBuf),
}

impl Subject {
    pub fn as_typed(&self) -> &Path {
        match self {
            Self::Builtin(problem) => problem.about().name.as_ref(),
            Self::Folder(path) => path,
        }
    }
}

#[derive(Clone)]
pub struct SubjectParser;

impl TypedValueParser for SubjectParser {
    type Value = Subject;

    fn parse_ref(&self, command: &Command, arg: Option<&Arg>, name: &OsStr) -> Result<Subject, clap::Error> {
        problem().parse_ref(command, arg, name).map(Subject::Builtin).or_else(|mut error| {
            let tip = "a problem can also be a folder or a zip of tests, but there is none with this name";
            error.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![tip.into()]));
            Path::new(name).exists().then(|| Subject::Folder(name.into())).ok_or(error)
        })
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(ALL.iter().map(|problem| problem.about().name.into())))
    }
}

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.0..=1e9).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("expected a number of seconds, such as 2 or 0.5")
}

/// The seed given, or else a fresh one, which is reported so that the run can be repeated.
pub fn seed_or_fresh(seed: Option<u64>, err: &mut Output) -> u64 {
    seed.unwrap_or_else(|| {
        let seed = fresh_seed();
        err.say(format_args!("seed: {seed}"));
        seed
    })
}

/// Short enough to type.
pub fn fresh_seed() -> u64 {
    RandomState::new().hash_one(()) % 1_000_000_000
}

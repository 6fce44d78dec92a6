//! The arguments that several commands share. The comments here are their help.

use std::num::NonZeroU64;
use std::path::PathBuf;
use std::time::Duration;

use clap::ValueHint;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use crate::problems::{ALL, AnyProblem};

#[derive(clap::Args)]
pub struct Source {
    /// The judge's problem
    #[arg(value_parser = problem())]
    pub problem: AnyProblem,
    /// The input; standard input if it is - or left out
    #[arg(value_hint = ValueHint::FilePath)]
    pub file: Option<PathBuf>,
}

#[derive(clap::Args)]
pub struct Selection {
    #[command(flatten)]
    pub source: Source,
    /// Only this case, counted from 1
    #[arg(long, value_name = "N")]
    pub case: Option<NonZeroU64>,
}

pub fn problem() -> impl TypedValueParser<Value = AnyProblem> {
    let names = ALL.iter().map(|problem| PossibleValue::new(problem.about().name));
    PossibleValuesParser::new(names).try_map(|name| AnyProblem::named(&name).ok_or("no such problem"))
}

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.0..=1e9).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("expected a number of seconds, such as 2 or 0.5")
}

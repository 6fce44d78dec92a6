//! The command line, as typed. The comments here are its help.

use std::ffi::OsString;
use std::num::{NonZeroU64, NonZeroUsize};
use std::path::PathBuf;
use std::time::Duration;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Parser, Subcommand, ValueHint};

use crate::problems::{ALL, AnyProblem};

/// Solves, proves and draws the judge problems Musketeers and Window Pains and their relatives, and
/// finds the smallest input on which your own program is wrong.
#[derive(Parser)]
#[command(
    name = "pecking",
    version,
    after_help = "\
Examples:
  pecking problems musket                 the rules, the format and a sample
  pecking solve musket input.txt          the judge's answer
  pecking explain musket input.txt        why that is the answer
  pecking stress musket my.cpp            where your program goes wrong

Exit status: 0 for an answer, 1 if stress finds a failure or validate rejects, 2 for an error."
)]
pub struct Args {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Print the judge's output, and nothing else
    #[command(after_help = "Example:\n  pecking gen musket --seed 1 | pecking solve musket")]
    Solve(Source),
    /// Print the answer with its proof
    #[command(after_help = "Example:\n  pecking explain musket input.txt --case 1 --who 3")]
    Explain(Explain),
    /// Print each person's chance to win when the duels are drawn by lot
    #[command(after_help = "Example:\n  pecking odds musket input.txt")]
    Odds(Odds),
    /// Draw the proof, as a page to step through or as a still figure
    #[command(after_help = "\
Examples:
  pecking draw musket input.txt -o duels.html
  pecking draw window-pains input.txt --case 2 -o screen.svg")]
    Draw(Draw),
    /// Find, shrink and explain an input on which your program is wrong
    #[command(after_help = "\
Examples:
  pecking stress musket my.cpp
  pecking stress window-pains --budget 60 -- node my.js
  pecking stress frame-up --files frameup frameup.java")]
    Stress(Stress),
    /// Print a generated input
    #[command(after_help = "Example:\n  pecking gen musket --seed 7 --size 10 --shape few-winners")]
    Gen(Gen),
    /// Write a full set of tests, as NAME.in and NAME.out
    #[command(after_help = "Example:\n  pecking suite musket tests --seed 1")]
    Suite(Suite),
    /// Check that a file keeps the judge's exact format and limits
    #[command(after_help = "Example:\n  pecking validate musket input.txt")]
    Validate(Source),
    /// List the problems, or show one's rules, format, sample, limits and shapes
    #[command(after_help = "Example:\n  pecking problems window-pains")]
    Problems {
        /// The problem to show
        #[arg(value_parser = problem())]
        problem: Option<AnyProblem>,
    },
    /// Print a script that completes pecking's commands in a shell
    #[command(after_help = "Example:\n  source <(pecking completions bash)")]
    Completions {
        /// The shell to write for
        shell: clap_complete::Shell,
    },
}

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

#[derive(clap::Args)]
pub struct Explain {
    #[command(flatten)]
    pub selection: Selection,
    /// Only this person, counted from 1 (duel problems)
    #[arg(long, value_name = "K")]
    pub who: Option<NonZeroUsize>,
    /// Print one JSON object for each case
    #[arg(long)]
    pub json: bool,
}

#[derive(clap::Args)]
pub struct Odds {
    #[command(flatten)]
    pub selection: Selection,
    /// Print one JSON object for each case
    #[arg(long)]
    pub json: bool,
}

#[derive(clap::Args)]
pub struct Draw {
    #[command(flatten)]
    pub selection: Selection,
    /// The file to write: OUT.html for a page, OUT.svg for a figure
    #[arg(short, long, value_name = "OUT", value_hint = ValueHint::FilePath)]
    pub output: PathBuf,
    /// The person to show, counted from 1 (duel problems) [default: the first winner]
    #[arg(long, value_name = "K")]
    pub who: Option<NonZeroUsize>,
}

#[derive(clap::Args)]
pub struct Gen {
    /// The judge's problem
    #[arg(value_parser = problem())]
    pub problem: AnyProblem,
    /// The same seed gives the same bytes [default: a fresh one, printed on standard error]
    #[arg(long, value_name = "S")]
    pub seed: Option<u64>,
    /// The number of people, or the side of the picture [default: any that the judge allows]
    #[arg(long, value_name = "N")]
    pub size: Option<NonZeroUsize>,
    /// The number of cases
    #[arg(long, value_name = "T", default_value = "1")]
    pub cases: NonZeroUsize,
    /// The kind of input; `pecking problems PROBLEM` lists them [default: any]
    #[arg(long, value_name = "NAME")]
    pub shape: Option<String>,
}

#[derive(clap::Args)]
pub struct Suite {
    /// The judge's problem
    #[arg(value_parser = problem())]
    pub problem: AnyProblem,
    /// The folder to write to; it is made if need be
    #[arg(value_hint = ValueHint::DirPath)]
    pub dir: PathBuf,
    /// The same seed gives the same files [default: a fresh one, printed on standard error]
    #[arg(long, value_name = "S")]
    pub seed: Option<u64>,
}

#[derive(clap::Args)]
pub struct Stress {
    /// The judge's problem
    #[arg(value_parser = problem())]
    pub problem: AnyProblem,
    /// Your solution in C, C++, Rust, Python or Java
    #[arg(required_unless_present = "command", conflicts_with = "command", value_hint = ValueHint::FilePath)]
    pub source: Option<PathBuf>,
    /// Or a command, which is run without a shell
    #[arg(last = true)]
    pub command: Vec<OsString>,
    /// Try this input, or the *.in of this folder, and generate none
    #[arg(long, value_name = "FILE|DIR", value_hint = ValueHint::AnyPath)]
    pub input: Option<PathBuf>,
    /// The seed of the search [default: a fresh one]
    #[arg(long, value_name = "S")]
    pub seed: Option<u64>,
    /// The fewest people, or the shortest longer side of a picture [default: the judge's]
    #[arg(long, value_name = "N")]
    pub min_size: Option<NonZeroUsize>,
    /// The most people, or the longest side of a picture [default: the judge's]
    #[arg(long, value_name = "N")]
    pub size: Option<NonZeroUsize>,
    /// The most cases in one input [default: the judge's, or 1000]
    #[arg(long, value_name = "T")]
    pub cases: Option<NonZeroUsize>,
    /// Generate only this kind of input; `pecking problems PROBLEM` lists them
    #[arg(long, value_name = "NAME", conflicts_with = "input")]
    pub shape: Option<String>,
    /// The time for one run
    #[arg(long, value_name = "SECONDS", default_value = "2", value_parser = seconds)]
    pub time_limit: Duration,
    /// The time for the search; 0 runs until a failure or Ctrl-C
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    pub budget: Duration,
    /// How many runs go side by side [default: the number of cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub jobs: Option<u16>,
    /// The program reads NAME.in and writes NAME.out
    #[arg(long, value_name = "NAME")]
    pub files: Option<String>,
    /// Build C or C++ with the address and undefined-behaviour sanitizers
    #[arg(long, conflicts_with = "command")]
    pub sanitize: bool,
    /// Where a failure is saved [default: test]
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    pub save: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    pub json: bool,
}

fn problem() -> impl TypedValueParser<Value = AnyProblem> {
    let names = ALL.iter().map(|problem| PossibleValue::new(problem.about().name));
    PossibleValuesParser::new(names).try_map(|name| AnyProblem::named(&name).ok_or("no such problem"))
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.0..=1e9).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("expected a number of seconds, such as 2 or 0.5")
}

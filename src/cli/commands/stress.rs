//! `pecking stress`.

use std::ffi::OsString;
use std::io::Write;
use std::num::NonZeroUsize;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use super::judging::{Running, read_inputs, save};
use crate::cli::args::{problem, seconds};
use crate::cli::console::Console;
use crate::cli::signals::{self, INTERRUPTED};
use crate::judge::{Finding, Plan, Report, Session, Submission, Verdict, Warning, lay_out};
use crate::memory;
use crate::mistakes::KnownMistakes;
use crate::problems::{AnyProblem, Family, Problem};
use crate::process::{command_line, raise_stack};
use crate::render::json;

/// About what a job needs for each digit or cell of its case.
const BYTES_A_CELL: usize = 4;

#[derive(clap::Args)]
pub struct Args {
    /// The judge's problem
    #[arg(value_parser = problem())]
    pub problem: AnyProblem,
    /// Your solution in C, C++, Rust, Python, Java, Pascal, Go or JavaScript
    #[arg(required_unless_present = "command", conflicts_with = "command", value_hint = clap::ValueHint::FilePath)]
    pub source: Option<PathBuf>,
    /// Or a command, which is run without a shell
    #[arg(last = true)]
    pub command: Vec<OsString>,
    /// Try this input, or the *.in of this folder, and generate none
    #[arg(long, value_name = "FILE|DIR", value_hint = clap::ValueHint::AnyPath)]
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
    /// The time for the search; 0 runs until a failure or Ctrl-C
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    pub budget: Duration,
    #[command(flatten)]
    pub running: Running,
    /// Build C or C++ with the address and undefined-behaviour sanitizers
    #[arg(long, conflicts_with = "command")]
    pub sanitize: bool,
    /// Where a failure is saved [default: test]
    #[arg(long, value_name = "DIR", value_hint = clap::ValueHint::DirPath)]
    pub save: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    pub json: bool,
}

pub fn run<F: KnownMistakes>(problem: &Problem<F>, args: &Args, console: &mut Console) -> Result<()> {
    let (about, generator) = (&problem.about, problem.generator);
    let (rules, sizes) = (args.running.rules(args.sanitize)?, sizes(problem, args)?);
    let patterns = generator.patterns_named(args.shape.as_deref())?;
    let inputs = args.input.as_deref().map(|path| read_inputs(problem, path, console.input)).transpose()?;
    let (names, given, mut warnings) =
        inputs.map_or_else(Default::default, |inputs| (inputs.names, Some(inputs.cases), inputs.warnings));
    let sweep = (given.is_none() && args.shape.is_none()).then(|| generator.sweep(sizes.clone()));
    let plan = Plan {
        given,
        patterns,
        sweep: sweep.filter(|sweep| sweep.count() > 0),
        seed: args.seed.unwrap_or_else(super::fresh_seed),
        budget: Some(args.budget).filter(|budget| !budget.is_zero()),
        jobs: args.running.jobs(),
    };

    let stop = signals::watch()?;
    raise_stack();
    let submission = match &args.source {
        Some(source) => Submission::source(source, about, &rules)?,
        None => Submission::command(&args.command, about, &rules),
    };
    let bar = console.err.progress();
    let (most_cases, progress) = (args.cases.map(NonZeroUsize::get), &|share, stage| bar.show(share, stage));
    let session = Session { problem, sizes, most_cases, stop, progress };
    let outcome = session.stress(&submission, &plan, &mut |note| console.err.say(note))?;
    drop(bar);
    console.status = match outcome.finding {
        Finding::Passed { .. } => 0,
        Finding::Failed(_) => 1,
        Finding::Interrupted => INTERRUPTED,
    };

    let report = Report { problem, submission: &submission, plan: &plan, outcome: &outcome };
    warnings.extend(report.warnings());
    let (failure, folder) = (report.failure(), args.save.as_deref().unwrap_or(Path::new("test")));
    let saved = failure.and_then(|failure| {
        save(folder, about.name, &failure.shrunk.trial)
            .inspect_err(|error| warnings.push(Warning::NotSaved(format!("{error:#}"))))
            .ok()
    });
    warnings.iter().for_each(|warning| console.err.warn(warning));
    let (out, saved_name) = (&mut console.out, saved.as_deref().map(Path::to_string_lossy));
    if args.json {
        return json::line(&report.summary(&warnings, saved_name.as_deref()), out);
    }
    write!(out, "{}", lay_out(&report.parts(&names, saved_name.as_deref()), out.style))?;
    let Some((failure, saved)) = failure.zip(saved.as_deref()) else { return Ok(()) };
    if failure.shrunk.trial.verdict == Verdict::WrongAnswer {
        let (words, page) = (["pecking", "draw", about.name].map(Path::new), saved.with_extension("html"));
        writeln!(
            out,
            "Draw it:   {}",
            command_line(words.into_iter().chain([saved, Path::new("-o"), &page]))
        )?;
    }
    Ok(writeln!(out, "Try a fix: {}", retry(args, saved))?)
}

fn sizes<F: Family>(problem: &Problem<F>, args: &Args) -> Result<RangeInclusive<usize>> {
    let (first, last) = problem.about.sizes.clone().into_inner();
    let (least, most) =
        (args.min_size.map_or(first, NonZeroUsize::get), args.size.map_or(last, NonZeroUsize::get));
    ensure!(
        least <= most,
        "no size is at least {least} and at most {most}; the judge's are {first} to {last}, so give both --min-size and --size to go beyond them",
    );
    let sizes = problem.generator.check_size(least)?..=problem.generator.check_size(most)?;
    // The judge copies cases and their text freely, so it is better to learn now that there is no room.
    let room = memory::with_capacity::<u8>((most * most).saturating_mul(BYTES_A_CELL * args.running.jobs()));
    room.with_context(|| format!("cannot try cases of size {most}"))?;
    Ok(sizes)
}

/// The command that tries the same program, in the same way, on one input.
fn retry(args: &Args, input: &Path) -> String {
    let mut words: Vec<OsString> =
        ["pecking", "stress", args.problem.about().name, "--input"].map(Into::into).into();
    words.push(input.into());
    let own = [
        ("--min-size", args.min_size.map(|size| size.to_string().into())),
        ("--size", args.size.map(|size| size.to_string().into())),
        ("--save", args.save.clone().map(Into::into)),
    ];
    for (name, value) in args.running.options().into_iter().chain(own) {
        words.extend(value.into_iter().flat_map(|value| [name.into(), value]));
    }
    words.extend(args.sanitize.then(|| "--sanitize".into()));
    words.push(args.source.clone().map_or("--".into(), Into::into));
    command_line(words.iter().chain(&args.command))
}

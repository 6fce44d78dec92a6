//! `pecking stress`.

use std::ffi::OsString;
use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use super::judging::{Inputs, Running, read_inputs, read_saved, save};
use crate::cli::args::{problem, seconds};
use crate::cli::console::{Console, Output};
use crate::cli::signals::{self, INTERRUPTED};
use crate::judge::{
    DEFAULT_FIX_BUDGET, Failure, Finding, FixOutcome, FixReport, FixSettings, Plan, Report, Session,
    Submission, Verdict, Warning, lay_out,
};
use crate::memory;
use crate::mistakes::KnownMistakes;
use crate::problems::{AnyProblem, Family, Problem};
use crate::process::{command_line, raise_stack};
use crate::render::json;

/// About what a job needs for each digit or cell of its case.
const BYTES_A_CELL: usize = 4;
const DEFAULT_SAVE_FOLDER: &str = "test";

#[derive(clap::Args)]
pub struct Args {
    /// The judge's problem
    #[arg(value_parser = problem())]
    pub problem: AnyProblem,
    /// Your solution in C, C++, Rust, Python, Java, Pascal, Go or JavaScript
    #[arg(required_unless_present = "command", conflicts_with = "command", value_hint = clap::ValueHint::FilePath)]
    pub source: Option<PathBuf>,
    /// Or, after --, the command that runs your program (no shell is used)
    #[arg(last = true)]
    pub command: Vec<OsString>,
    /// Try only this input file, or only the *.in files of this folder
    #[arg(long, value_name = "FILE|DIR", value_hint = clap::ValueHint::AnyPath)]
    pub input: Option<PathBuf>,
    /// The seed for the random inputs [default: a new one each time]
    #[arg(long, value_name = "S")]
    pub seed: Option<u64>,
    /// The smallest size to try: the number of people, or the longer side of a grid [default: the judge's]
    #[arg(long, value_name = "N")]
    pub min_size: Option<NonZeroUsize>,
    /// The largest size to try [default: the judge's]
    #[arg(long, value_name = "N")]
    pub size: Option<NonZeroUsize>,
    /// The most cases in one input [default: the judge's, or 1000]
    #[arg(long, value_name = "T")]
    pub cases: Option<NonZeroUsize>,
    /// Generate only this kind of input; `pecking problems PROBLEM` lists them
    #[arg(long, value_name = "NAME", conflicts_with = "input")]
    pub shape: Option<String>,
    /// How long to search for a failure; 0 means until one is found, or you press Ctrl-C
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    pub budget: Duration,
    #[command(flatten)]
    pub running: Running,
    /// Check every run of C or C++ for memory errors and overflow, and not only a few (slower)
    #[arg(long, conflicts_with = "command")]
    pub sanitize: bool,
    /// After a failure, do not look for the edit that fixes it
    #[arg(long)]
    pub no_fix: bool,
    /// The longest time to look for that edit [default: 30]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub fix_budget: Option<Duration>,
    /// The folder for failing inputs, which the next run tries first [default: test]
    #[arg(long, value_name = "DIR", value_hint = clap::ValueHint::DirPath)]
    pub save: Option<PathBuf>,
    /// Print the result as one JSON object
    #[arg(long)]
    pub json: bool,
}

pub fn run<F: KnownMistakes>(problem: &Problem<F>, args: &Args, console: &mut Console) -> Result<()> {
    let (about, generator) = (&problem.about, problem.generator);
    let (rules, sizes) = (args.running.rules(args.sanitize)?, sizes(problem, args)?);
    let patterns = generator.patterns_named(args.shape.as_deref())?;
    let given = args.input.as_deref().map(|path| read_inputs(problem, path, console.input)).transpose()?;
    let sweep = (given.is_none() && args.shape.is_none()).then(|| generator.sweep(sizes.clone()));
    let folder = args.save.as_deref().unwrap_or(Path::new(DEFAULT_SAVE_FOLDER));

    let stop = signals::watch()?;
    raise_stack();
    let bar = console.err.progress();
    let (most_cases, progress) = (args.cases.map(NonZeroUsize::get), &|share, stage| bar.show(share, stage));
    let session = Session { problem, sizes, most_cases, stop, progress };
    let Inputs { names, cases, mut warnings } =
        given.unwrap_or_else(|| read_saved(problem, folder, |cases| session.admits(cases)));
    let (given, saved) = if args.input.is_some() { (Some(cases), Vec::new()) } else { (None, cases) };
    let plan = Plan {
        given,
        saved,
        patterns,
        sweep: sweep.filter(|sweep| sweep.count() > 0),
        seed: args.seed.unwrap_or_else(super::fresh_seed),
        budget: Some(args.budget).filter(|budget| !budget.is_zero()),
        jobs: args.running.jobs(),
    };
    let submission = match &args.source {
        Some(source) => Submission::source(source, about, &rules)?,
        None => Submission::command(&args.command, about, &rules),
    };
    let mut outcome = session.stress(&submission, &plan, &mut |note| console.err.say(note))?;
    let is_tried_again =
        |failure: &Failure<_>| !failure.shrunk.is_too_long && session.admits(&failure.shrunk.trial.cases);
    let is_tried_again = outcome.failure().is_some_and(is_tried_again);
    drop(bar);
    console.status = match outcome.finding {
        Finding::Passed { .. } => 0,
        Finding::Failed(_) => 1,
        Finding::Interrupted => INTERRUPTED,
    };

    // The failure is saved and shown at once, so that nothing that follows can lose it.
    let report = Report { problem, submission: &submission, plan: &plan, outcome: &outcome };
    warnings.extend(report.warnings());
    let saved = outcome.failure().and_then(|failure| {
        save(folder, about.name, &failure.shrunk.trial)
            .inspect_err(|error| warnings.push(Warning::NotSaved(format!("{error:#}"))))
            .ok()
    });
    let saved_name = saved.as_deref().map(Path::to_string_lossy);
    if !args.json {
        let text = lay_out(&report.parts(&names, saved_name.as_deref()), console.out.style);
        write!(console.out, "{text}")?;
        console.out.flush()?;
    }
    warnings.iter().for_each(|warning| console.err.warn(warning));

    let mut fix = None;
    if let Finding::Failed(failure) = &mut outcome.finding
        && !args.no_fix
    {
        let bar = console.err.progress();
        let session = Session {
            problem,
            sizes: about.sizes.clone(),
            most_cases: None,
            stop,
            progress: &|share, stage| bar.show(share, stage),
        };
        let budget = args.fix_budget.unwrap_or(DEFAULT_FIX_BUDGET);
        let legal = read_saved(problem, folder, |cases| problem.allows(cases)).cases;
        let inputs = plan.given.iter().chain([&plan.saved, &legal]).flatten().map(Vec::as_slice).collect();
        let found = session.find_fix(
            &submission,
            failure,
            &FixSettings { inputs, budget, jobs: plan.jobs, broad_test: None },
        );
        drop(bar);
        let source = args.source.as_deref().map(Path::to_string_lossy).unwrap_or_default();
        let (failed, saved) = (&failure.shrunk.trial, saved_name.as_deref());
        let mut parts = FixReport { problem, failed, outcome: &found, source: &source, saved }.parts();
        parts.extend(found.fix().and_then(|fix| failure.name_from_fix(problem, fix.proves?)));
        let text = lay_out(&parts, console.out.style);
        if !args.json && !text.trim().is_empty() {
            write!(console.out, "\n{text}")?;
        }
        fix = Some(found);
    }

    if args.json {
        let changes = fix.as_ref().and_then(FixOutcome::fix).map(|fix| &fix.changes[..]);
        let report = Report { problem, submission: &submission, plan: &plan, outcome: &outcome };
        return json::line(&report.summary(&warnings, saved_name.as_deref(), changes), &mut console.out);
    }
    let Some((failure, saved)) = outcome.failure().zip(saved.as_deref()) else { return Ok(()) };
    Ok(next_steps(args, failure.shrunk.trial.verdict, saved, is_tried_again, &mut console.out)?)
}

/// `is_tried_again` says that a run without `--input` begins with the saved input.
fn next_steps(
    args: &Args,
    verdict: Verdict,
    saved: &Path,
    is_tried_again: bool,
    out: &mut Output,
) -> io::Result<()> {
    writeln!(out)?;
    if verdict == Verdict::WrongAnswer {
        let (words, page) =
            (["pecking", "draw", args.problem.about().name].map(Path::new), saved.with_extension("html"));
        let draw = command_line(words.into_iter().chain([saved, Path::new("-o"), &page]));
        writeln!(out, "To see this input and its answer as a picture:\n    {draw}")?;
    }
    let (tries, input) = if is_tried_again {
        ("the saved input first, then others", None)
    } else {
        ("only the saved input", Some(saved))
    };
    writeln!(
        out,
        "To test again after you change your program (it tries {tries}):\n    {}",
        retry(args, input)
    )
}

fn sizes<F: Family>(problem: &Problem<F>, args: &Args) -> Result<RangeInclusive<usize>> {
    let (first, last) = problem.about.sizes.clone().into_inner();
    let (least, most) =
        (args.min_size.map_or(first, NonZeroUsize::get), args.size.map_or(last, NonZeroUsize::get));
    ensure!(
        least <= most,
        "no size is at least {least} and at most {most}; the judge's sizes are {first} to {last}, so to go outside them give both --min-size and --size",
    );
    let sizes = problem.generator.check_size(least)?..=problem.generator.check_size(most)?;
    // The judge copies cases and their text freely, so it is better to learn now that there is no room.
    let room = memory::with_capacity::<u8>((most * most).saturating_mul(BYTES_A_CELL * args.running.jobs()));
    room.with_context(|| format!("cannot try cases of size {most}"))?;
    Ok(sizes)
}

/// The command that tries the same program in the same way, on one input or on all.
fn retry(args: &Args, input: Option<&Path>) -> String {
    let mut words: Vec<OsString> = ["pecking", "stress", args.problem.about().name].map(Into::into).into();
    let own = [
        ("--input", input.map(Into::into)),
        ("--min-size", args.min_size.map(|size| size.to_string().into())),
        ("--size", args.size.map(|size| size.to_string().into())),
        ("--cases", args.cases.map(|cases| cases.to_string().into())),
        ("--save", args.save.clone().map(Into::into)),
    ];
    for (name, value) in args.running.options().into_iter().chain(own) {
        words.extend(value.into_iter().flat_map(|value| [name.into(), value]));
    }
    words.extend(args.sanitize.then(|| "--sanitize".into()));
    words.push(args.source.clone().map_or("--".into(), Into::into));
    command_line(words.iter().chain(&args.command))
}

//! `pecking stress`: build, search, shrink, report.

mod report;
mod save;

use std::ffi::OsString;
use std::fs;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::cli::args::{problem, seconds};
use crate::cli::console::{Console, Output};
use crate::cli::signals::{self, INTERRUPTED};
use crate::explain::Explain;
use crate::input::Mode;
use crate::judge::{Compare, Judge, Outcome, Plan, Trial};
use crate::problems::{AnyProblem, Family, Problem};
use crate::runner::{self, Builder, Contestant, Files, MEGABYTE, Program, Runner, Wiring};
use report::Report;

/// A judge that states no limit still sends no more cases than this in one file.
const MOST_CASES: usize = 1000;

#[derive(clap::Args)]
pub struct Args {
    /// The judge's problem
    #[arg(value_parser = problem())]
    pub problem: AnyProblem,
    /// Your solution in C, C++, Rust, Python or Java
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
    /// The time for one run
    #[arg(long, value_name = "SECONDS", default_value = "2", value_parser = seconds)]
    pub time_limit: Duration,
    /// The time for the search; 0 runs until a failure or Ctrl-C
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    pub budget: Duration,
    /// How many runs go side by side [default: the number of cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub jobs: Option<u16>,
    /// The peak resident memory of one run
    #[arg(long, value_name = "MB", default_value = "2048")]
    pub memory_limit: u32,
    /// How closely the output must match: `lines` forgives trailing white space, and `tokens` all of it
    #[arg(long, value_name = "RULE", default_value = "lines", value_parser = compare())]
    pub compare: Compare,
    /// The program reads NAME.in and writes NAME.out, or reads IN and writes OUT
    #[arg(long, value_name = "NAME|IN,OUT")]
    pub files: Option<Files>,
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

pub fn run<F: Explain>(problem: &Problem<F>, args: &Args, console: &mut Console) -> Result<()> {
    let (about, generator) = (&problem.about, problem.generator);
    ensure!(!args.time_limit.is_zero(), "--time-limit must be more than 0");
    let least = args.min_size.map_or(*about.sizes.start(), |size| size.get());
    let most = args.size.map_or(*about.sizes.end(), |size| size.get());
    ensure!(
        least <= most,
        "no size is at least {least} and at most {most}; the judge's are {} to {}, so give both --min-size and --size to go beyond them",
        about.sizes.start(),
        about.sizes.end()
    );
    let sizes = generator.check_size(least)?..=generator.check_size(most)?;
    let patterns = generator.patterns_named(args.shape.as_deref())?;
    let room = about.layout.most_cases();
    let most_cases =
        args.cases.map_or(room.unwrap_or(MOST_CASES), |cases| cases.get().min(room.unwrap_or(usize::MAX)));
    let paths = args.input.as_deref().map(input_paths).transpose()?;
    let given = paths.as_deref().map(|paths| read_inputs(problem, paths, console)).transpose()?;

    let stop = signals::watch()?;
    runner::raise_stack();
    let builder = args.source.as_deref().map(|source| Builder::new(source, about.drivers)).transpose()?;
    let program = match &builder {
        Some(builder) => builder.build(args.sanitize, &|| stop.load(Ordering::Relaxed))?,
        None => Program::from_command(args.command.clone()),
    };
    program.note.iter().for_each(|note| console.err.say(note));
    program.warnings.iter().for_each(|warning| console.err.warn(warning));
    let runner = runner(&program, args);
    let plan = Plan {
        sweep: (given.is_none() && args.shape.is_none())
            .then(|| generator.sweep(sizes.clone()))
            .filter(|sweep| sweep.count() > 0),
        given,
        patterns,
        seed: args.seed.unwrap_or_else(super::fresh_seed),
        budget: Some(args.budget).filter(|budget| !budget.is_zero()),
        jobs: args
            .jobs
            .map_or_else(|| std::thread::available_parallelism().map_or(1, usize::from), usize::from),
    };

    let bar = console.err.progress();
    let (time_limit, progress) = (args.time_limit, &|share, stage| bar.show(share, stage));
    let judge = Judge {
        problem,
        contestant: &runner,
        time_limit,
        compare: args.compare,
        sizes,
        most_cases,
        stop,
        progress,
    };
    let Outcome { tally, culprit, failure } = judge.find(&plan)?;
    let sweep = plan.sweep.as_ref().map(|sweep| (sweep.what.clone(), sweep.count()));
    drop(bar);
    let interrupted = stop.load(Ordering::Relaxed);
    let culprit = paths.as_ref().zip(culprit).map(|(paths, index)| &*paths[index]);
    let report = Report { problem, args, seed: plan.seed, tally, sweep, culprit, interrupted };
    let Some(shrunk) = failure else {
        // With no budget, Ctrl-C is the ordinary end.
        let cut_short = interrupted && (!args.budget.is_zero() || args.input.is_some());
        console.status = if cut_short { INTERRUPTED } else { 0 };
        return report.pass(console);
    };
    console.status = 1;
    let builder = builder.filter(|_| !interrupted);
    let diagnostic =
        builder.and_then(|builder| diagnose(&builder, args, &shrunk.trial, stop, &mut console.err));
    let folder = args.save.as_deref().unwrap_or(Path::new("test"));
    let saved = save::save(folder, about.name, &shrunk.trial)
        .inspect_err(|error| console.err.warn(format_args!("{error:#}")));
    report.failure(&shrunk, diagnostic, saved.ok(), &mut console.out)
}

fn runner<'a>(program: &'a Program, args: &'a Args) -> Runner<'a> {
    let wiring = args.files.as_ref().map_or(Wiring::Any(args.problem.about().terms.files), Wiring::Fixed);
    Runner::new(program, wiring, u64::from(args.memory_limit) * MEGABYTE)
}

fn compare() -> impl TypedValueParser<Value = Compare> {
    let named =
        |name: String| Compare::ALL.into_iter().find(|rule| rule.name() == name).ok_or("no such rule");
    PossibleValuesParser::new(Compare::ALL.map(Compare::name)).try_map(named)
}

fn input_paths(path: &Path) -> Result<Vec<PathBuf>> {
    let mut paths = vec![path.to_owned()];
    if path.is_dir() {
        let entries = fs::read_dir(path).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
        paths = entries.with_context(|| format!("cannot read {}", path.display()))?;
        paths.retain(|path: &PathBuf| path.extension().is_some_and(|extension| extension == "in"));
        paths.sort();
        ensure!(!paths.is_empty(), "{} holds no *.in file", path.display());
    }
    Ok(paths)
}

/// The cases of each file. They go to the program in the judge's own layout, however they were saved.
fn read_inputs<F: Family>(
    problem: &Problem<F>,
    paths: &[PathBuf],
    console: &mut Console,
) -> Result<Vec<Vec<F::Case>>> {
    let read = |path: &PathBuf| {
        let mut reader = super::open(&problem.about, Some(path), console.input, Mode::Lenient)?;
        let cases = problem.read_all(&mut reader)?;
        for (number, case) in (1..).zip(&cases) {
            problem
                .family
                .check_promise(case)
                .with_context(|| format!("{}: case {number}", path.display()))?;
            ensure!(
                problem.generator.has_short_answer(case),
                "{}: case {number} has over 10,000 orders",
                path.display()
            );
        }
        if !problem.allows(&cases) {
            console.err.warn(format_args!(
                "{} is outside the judge's limits, so a right program may fail it",
                path.display()
            ));
        }
        Ok(cases)
    };
    paths.iter().map(read).collect()
}

/// What the sanitizers say of a failing input. Undefined behaviour is often the real explanation.
fn diagnose<C>(
    builder: &Builder,
    args: &Args,
    trial: &Trial<C>,
    stop: &AtomicBool,
    err: &mut Output,
) -> Option<String> {
    let source = args.source.as_deref().filter(|_| builder.can_sanitize())?;
    let rerun = || {
        let program = builder.build_check(&|| stop.load(Ordering::Relaxed))?;
        runner(&program, args).run(&trial.input, args.time_limit, 64 << 20, &|| stop.load(Ordering::Relaxed))
    };
    let rerun = (!args.sanitize).then(rerun).transpose();
    let rerun =
        rerun.inspect_err(|_| err.warn("could not build with the sanitizers; --sanitize shows why")).ok()?;
    runner::first_diagnostic(&String::from_utf8_lossy(&rerun.as_ref().unwrap_or(&trial.run).errors), source)
}

/// The command that tries the same program, in the same way, on one input.
fn retry(args: &Args, input: &Path) -> String {
    let mut words: Vec<OsString> =
        ["pecking", "stress", args.problem.about().name, "--input"].map(Into::into).into();
    words.push(input.into());
    let mut option = |name: &str, value: Option<OsString>| {
        words.extend(value.into_iter().flat_map(|value| [name.into(), value]))
    };
    let time_limit = args.time_limit.as_secs_f64();
    option("--time-limit", (time_limit != 2.0).then(|| time_limit.to_string().into()));
    option("--min-size", args.min_size.map(|size| size.to_string().into()));
    option("--size", args.size.map(|size| size.to_string().into()));
    option("--files", args.files.as_ref().map(|files| files.to_string().into()));
    option("--save", args.save.clone().map(Into::into));
    words.extend(args.sanitize.then(|| "--sanitize".into()));
    words.push(args.source.clone().map_or("--".into(), Into::into));
    runner::command_line(words.iter().chain(&args.command))
}

//! `pecking stress`.

use std::ffi::OsString;
use std::io::Write;
use std::num::NonZeroUsize;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};

use super::judging::{Parts, Running, failure_stem, read_inputs, read_saved, save, saved_inputs};
use crate::cli::args::{Subject, SubjectParser, fresh_seed, seconds};
use crate::cli::console::{Console, Output};
use crate::cli::signals::{self, INTERRUPTED};
use crate::judge::{FIX_BUDGET, Failure, Finding, Judge, Origin, Rules, Submission, Task, Verdict};
use crate::memory;
use crate::mistakes::KnownMistakes;
use crate::problems::{Family, Problem, with_problem};
use crate::process::{Sandbox, command_line, raise_stack};
use crate::render::json;
use crate::report::{Part, Report, lay_out};
use crate::task::{self, Builtin, BuiltinTask, Options, Search};
use crate::toolchain::{BuildError, Builder};
use crate::words::{printable, wrap};

/// About what a job needs for each digit or cell of its case.
const BYTES_A_CELL: usize = 4;
const DEFAULT_SAVE_FOLDER: &str = "test";

#[derive(clap::Args)]
pub struct Args {
    /// A built-in problem, or the folder or zip of your own: its tests, and perhaps gen.py and brute.py
    #[arg(value_parser = SubjectParser)]
    pub problem: Subject,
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
    /// The most CPU time for that search, on all cores together [default: 90]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub fix_budget: Option<Duration>,
    /// The folder for failing inputs, which the next run tries first [default: test]
    #[arg(long, value_name = "DIR", value_hint = clap::ValueHint::DirPath)]
    pub save: Option<PathBuf>,
    /// Print the result as one JSON object
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub parts: Parts,
}

/// The last is said of a wrong answer that has no known cause.
type Setup = (Box<dyn Task>, Rules, Option<&'static str>);

pub fn run(args: &Args, console: &mut Console) -> Result<()> {
    let (seed, mut warnings) = (args.seed.unwrap_or_else(fresh_seed), Vec::new());
    let (task, rules, advice) = match &args.problem {
        &Subject::Builtin(problem) => {
            with_problem!(problem, problem => builtin(problem, args, seed, console, &mut warnings))?
        }
        Subject::Folder(path) => folder(path, args, seed, console, &mut warnings)?,
    };
    let task = &*task;

    let judge = Judge::new(task, args.running.jobs(), signals::watch()?);
    raise_stack();
    let submission = &submission(args, &judge, &rules)?;
    submission.summary.iter().for_each(|summary| console.err.say(summary));
    let is_endless = args.budget.is_zero() && args.input.is_none();
    let mut outcome = with_progress(judge, console, |judge| judge.search(submission, is_endless))?;
    console.status = match &mut outcome.finding {
        Finding::Passed { .. } => 0,
        Finding::Failed(failure) => {
            failure.better_files = (outcome.tally.cases == 0)
                .then(|| submission.better_files(&judge, &failure.shrunk.trial))
                .flatten();
            1
        }
        Finding::Interrupted => INTERRUPTED,
    };

    // The failure is saved and shown at once, so that nothing that follows can lose it.
    let (report, failure) =
        (Report { task, submission, outcome: &outcome, is_feedback: false }, outcome.failure());
    warnings.extend(report.warnings());
    let saved = failure.filter(|failure| !args.is_own_test(failure)).and_then(|failure| {
        let saved = save(args.save_folder(), &args.stem(), &failure.shrunk.trial.test);
        saved
            .inspect_err(|error| warnings.push(format!("The failing input is not in a file: {error:#}")))
            .ok()
    });
    let saved_name = saved.as_deref().map(Path::to_string_lossy);
    let saved_name = saved_name.as_deref();
    let print = |before: &str, parts: Vec<Part>, out: &mut Output| {
        let text = lay_out(&parts, out.style);
        if args.json || text.trim().is_empty() {
            Ok(())
        } else {
            write!(out, "{before}{text}").and_then(|()| out.flush())
        }
    };
    let found = |failure: &Failure| {
        let is_open = failure.shrunk.trial.verdict == Verdict::WrongAnswer && failure.diagnosis.is_none();
        let advice = Part::Paragraphs(advice.filter(|_| is_open).map(Into::into).into_iter().collect());
        report.failure(failure).into_iter().chain([report.whereabouts(failure, saved_name), advice]).collect()
    };
    print("", failure.map_or_else(|| report.pass(), found), &mut console.out)?;
    warnings.iter().for_each(|warning| console.err.warn(warning));

    let mut fix = None;
    if let Some(failure) = failure.filter(|_| !args.no_fix) {
        let fix = fix.insert(with_progress(judge, console, |judge| {
            judge.find_fix(submission, failure, args.fix_budget.unwrap_or(FIX_BUDGET))
        }));
        let source = args.source.as_deref().map(Path::to_string_lossy).unwrap_or_default();
        print("\n", report.fix(failure, fix, &source, saved_name), &mut console.out)?;
    }
    if args.json {
        return json::line(&report.summary(seed, &warnings, saved_name, fix.as_ref()), &mut console.out);
    }
    let Some((Failure { shrunk, .. }, saved)) = failure.zip(saved.as_deref()) else { return Ok(()) };
    // A run without `--input` begins with the saved input, unless that is outside its sizes.
    let input = (shrunk.is_too_long || !task.admits(&shrunk.trial.test)).then_some(saved);
    Ok(writeln!(console.out, "\nAfter you change your program, run: {}", retry(args, input))?)
}

impl Args {
    fn save_folder(&self) -> &Path {
        self.save.as_deref().unwrap_or(Path::new(DEFAULT_SAVE_FOLDER))
    }

    fn stem(&self) -> String {
        match &self.problem {
            Subject::Builtin(problem) => problem.about().name.into(),
            Subject::Folder(path) => failure_stem(path),
        }
    }

    /// Whether it is on a test of the user's problem, which needs no saving.
    fn is_own_test(&self, failure: &Failure) -> bool {
        matches!(self.problem, Subject::Folder(_)) && failure.shrunk.trial.test.origin == Origin::Given
    }

    fn budget(&self) -> Option<Duration> {
        Some(self.budget).filter(|budget| !budget.is_zero())
    }

    /// The options for a built-in problem's inputs, with their values.
    fn sizes(&self) -> [(&'static str, Option<OsString>); 3] {
        [("--min-size", self.min_size), ("--size", self.size), ("--cases", self.cases)]
            .map(|(name, value)| (name, value.map(|value| value.to_string().into())))
    }
}

fn builtin<F: KnownMistakes>(
    problem: &'static Problem<F>,
    args: &Args,
    seed: u64,
    console: &mut Console,
    warnings: &mut Vec<String>,
) -> Result<Setup> {
    args.parts.refuse_for(problem.about.name)?;
    let rules = args.running.rules(args.sanitize)?;
    let builtin =
        Builtin::new(problem, rules.compare).within(sizes(problem, args)?, args.cases.map(NonZeroUsize::get));
    problem.generator.patterns_named(args.shape.as_deref())?;
    let files = match &args.input {
        Some(path) => [
            read_inputs(&builtin, path, console.input, warnings)?,
            read_saved(&builtin, args.save_folder(), &mut Vec::new())?,
        ]
        .concat(),
        None => read_saved(&builtin, args.save_folder(), warnings)?,
    };
    let search = Search { seed, budget: args.budget(), shape: args.shape.clone() };
    Ok((Box::new(BuiltinTask::new(builtin, files, search)), rules, None))
}

fn folder(
    path: &Path,
    args: &Args,
    seed: u64,
    console: &mut Console,
    warnings: &mut Vec<String>,
) -> Result<Setup> {
    let mut sizes = args.sizes().into_iter().chain([("--shape", args.shape.clone().map(Into::into))]);
    if let Some((option, _)) = sizes.find(|(_, value)| value.is_some()) {
        bail!(
            "{option} is for the built-in problems. The inputs of your own problem come from its \
             tests and its generator"
        );
    }
    raise_stack();
    let options = Options {
        input: args.input.as_deref(),
        excluded: args.source.iter().cloned().chain(args.command.iter().map(Into::into)).collect(),
        saved: saved_inputs(args.save_folder(), &args.stem()),
        sandbox: Sandbox::for_edits(),
        budget: args.budget(),
        ..args.parts.with(&args.running, seed, signals::watch()?)
    };
    let mut opened = task::open(path, &options)?;
    let parts = wrap(&printable(&opened.parts, usize::MAX), "");
    if args.json {
        console.err.say(parts)
    } else {
        console.out.say(parts)
    }
    warnings.append(&mut opened.warnings);
    let rules = args.running.rules_of(&opened, args.sanitize)?;
    Ok((Box::new(opened.task), rules, (!opened.has_checker).then_some(task::NEEDS_CHECKER)))
}

fn submission<'a>(args: &Args, judge: &Judge<'a>, rules: &'a Rules) -> Result<Submission<'a>> {
    let terms = judge.task.terms();
    let build = |path| Submission::source(Builder::new(path, terms.drivers, None)?.into(), judge, rules);
    match args.source.as_deref().map(build) {
        // After an interrupt nothing runs, and the report says so.
        None | Some(Err(BuildError::Cancelled)) => Ok(Submission::command(&args.command, terms, rules)),
        Some(built) => Ok(built?),
    }
}

fn with_progress<T>(judge: Judge, console: &Console, work: impl FnOnce(Judge) -> T) -> T {
    let bar = console.err.progress();
    work(Judge { progress: &|share, stage| bar.show(share, stage), ..judge })
}

fn sizes<F: Family>(problem: &Problem<F>, args: &Args) -> Result<RangeInclusive<usize>> {
    let (first, last) = problem.about.sizes.clone().into_inner();
    let (least, most) =
        (args.min_size.map_or(first, NonZeroUsize::get), args.size.map_or(last, NonZeroUsize::get));
    ensure!(
        least <= most,
        "no size is at least {least} and at most {most}; the judge's sizes are {first} to {last}, \
         so to go outside them give both --min-size and --size",
    );
    let sizes = problem.generator.check_size(least)?..=problem.generator.check_size(most)?;
    // The judge copies cases and their text freely, so it is better to learn now that there is no room.
    let room = memory::with_capacity::<u8>((most * most).saturating_mul(BYTES_A_CELL * args.running.jobs()));
    room.with_context(|| format!("cannot try cases of size {most}"))?;
    Ok(sizes)
}

/// The command that tries the same program in the same way, on one input or on all.
fn retry(args: &Args, input: Option<&Path>) -> String {
    let mut words: Vec<OsString> = vec!["pecking".into(), "stress".into(), args.problem.as_typed().into()];
    let own = [("--input", input.map(Into::into)), ("--save", args.save.clone().map(Into::into))];
    for (name, value) in
        args.running.options().into_iter().chain(args.parts.options()).chain(args.sizes()).chain(own)
    {
        words.extend(value.into_iter().flat_map(|value| [name.into(), value]));
    }
    words.extend(args.sanitize.then(|| "--sanitize".into()));
    words.push(args.source.clone().map_or("--".into(), Into::into));
    command_line(words.iter().chain(&args.command))
}

//! `pecking grade`.

mod handouts;
mod sheet;
mod table;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use anyhow::{Result, anyhow, bail, ensure};
use clap::ValueHint;

use super::judging::{Running, read_inputs};
use crate::class::{Class, Grading, Row, Rows};
use crate::cli::args::problem;
use crate::cli::console::Console;
use crate::cli::replace::{Replacement, old_names};
use crate::cli::signals::{self, INTERRUPTED};
use crate::judge::{Detail, Grader, Judge, Origin, Rules, Task};
use crate::mistakes::KnownMistakes;
use crate::problems::{AnyProblem, Problem, with_problem};
use crate::process::{Sandbox, raise_stack};
use crate::render::json;
use crate::suite;
use crate::task::{Builtin, BuiltinTask, Search};
use crate::words::{count, printable, wrap};
use handouts::Handouts;
use sheet::Sheet;

#[derive(clap::Args)]
pub struct Args {
    /// The judge's problem
    #[arg(value_parser = problem())]
    pub problem: AnyProblem,
    /// Sources, folders or zip files, such as a download from Moodle, Canvas, Blackboard, Brightspace or Gradescope
    #[arg(required = true, value_name = "PATH", value_hint = ValueHint::AnyPath)]
    paths: Vec<PathBuf>,
    /// Give one row to each student, for their best source. PATH has one file or folder for each student
    #[arg(long)]
    students: bool,
    /// Also write the rows to this file, for a spreadsheet
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    csv: Option<PathBuf>,
    /// Write a text file for each row into this folder, to hand back
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    feedback: Option<PathBuf>,
    /// Do not look for a fix to put in the feedback
    #[arg(long)]
    no_fix: bool,
    /// Use this input, or the *.in files of this folder, as the tests [default: those of `pecking suite`, and a broad test]
    #[arg(long, value_name = "FILE|DIR", value_hint = ValueHint::AnyPath)]
    input: Option<PathBuf>,
    /// The seed from which the tests are made
    #[arg(long, value_name = "S", default_value = "1")]
    seed: u64,
    #[command(flatten)]
    running: Running,
    /// Print one JSON object for each row
    #[arg(long)]
    json: bool,
    /// Save each row's smallest failing input in this folder
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    save: Option<PathBuf>,
    /// Build and run the sources with no sandbox. They can then read and change all your files
    #[arg(long)]
    no_sandbox: bool,
}

pub fn run(args: &Args, console: &mut Console) -> Result<()> {
    let rules = args.running.rules(false)?;
    let sandbox = (!args.no_sandbox).then(Sandbox::new).transpose().map_err(|error| {
        anyhow!("there is no sandbox here: {error}. If you trust the sources, or grade in a container, add --no-sandbox")
    })?;
    let (task, test_files) = with_problem!(args.problem, problem => builtin(problem, args, &rules, console))?;
    let answers = test_files.iter().map(|path| path.with_extension("out"));
    let test_files = canonical(test_files.iter().cloned().chain(answers));
    let sheet = args.csv.as_deref().map(|path| Sheet::open(path, &test_files)).transpose()?;

    // From here on, Ctrl-C leaves no unpacked file behind.
    let is_stopped = signals::watch()?;
    let class = read_class(args, test_files, is_stopped)?;
    if is_stopped() {
        console.status = INTERRUPTED;
        return Ok(());
    }
    class.notes.iter().for_each(|note| console.err.say(wrap(&printable(note, usize::MAX), "")));
    for (path, why) in &class.passed_over {
        console.err.say(printable(&format!("Skipped {path}: {why}."), usize::MAX));
    }
    let others = count(class.passed_over.len() as u64, "file");
    ensure!(!class.works.is_empty(), "found no source in a known language among {others}");
    let handouts = Handouts::open(args.feedback.as_deref(), args.save.as_deref(), &class.works, &args.paths)?;

    raise_stack();
    let (bar, all) = (console.err.progress(), count(class.works.len() as u64, args.noun()));
    let state = Mutex::new((0, BTreeSet::new()));
    // Whatever a stage says of itself, the bar shows the class's progress, and who has taken longest.
    let progress = &|_, _: &dyn Fn() -> String| {
        let (done, begun) = &*state.lock().expect("no job panics");
        let now = |&index: &usize| format!("; testing {}", printable(class.works[index].name(), usize::MAX));
        let words = || format!("{done} of {all} graded{}", begun.first().map(now).unwrap_or_default());
        bar.show(f64::from(*done) / class.works.len() as f64, &words);
    };
    let grader = Grader::new(Judge { progress, ..Judge::new(&*task, 1, is_stopped) }, &rules, sandbox)?;
    let grading = Grading { grader, detail: args.detail(), title: args.problem.about().title };
    let rows = grading.grade(&class.works, args.running.jobs(), &|index, handout| {
        let (done, begun) = &mut *state.lock().expect("no job panics");
        begun.insert(index);
        if let Some(handout) = handout {
            *done += u32::from(begun.remove(&index));
            handouts.add(index, handout);
        }
    });
    let coverage = grading.describe_tests()?;
    drop(grading);
    drop(bar);

    if rows.len() < class.works.len() {
        console.status = INTERRUPTED;
        console.err.warn(format_args!("Interrupted after {} of {all}.", rows.len()));
    }
    // The files come first, and their faults last, so that no failure loses what could be kept.
    let (mut notes, mut faults) = (vec![coverage], Vec::new());
    let is_whole = rows.len() == class.works.len() && !rows.iter().any(|row| row.is_machines_fault);
    let written = write_files(&rows, is_whole, sheet, &handouts);
    for written in [written, handouts.finish().map(Vec::from_iter)] {
        written.map_or_else(|fault| faults.push(fault), |sentences| notes.extend(sentences));
    }
    let printed = if args.json {
        notes.iter().for_each(|note| console.err.say(wrap(note, "")));
        rows.iter().try_for_each(|row| json::line(row, &mut console.out))
    } else {
        table::print(&*task, &rows, args.noun(), &notes, &mut console.out).map_err(Into::into)
    };
    faults.into_iter().next().map_or(Ok(()), Err).and(machines_faults(&rows, args.noun())).and(printed)
}

/// Also gives the paths of the tests.
fn builtin<F: KnownMistakes>(
    problem: &'static Problem<F>,
    args: &Args,
    rules: &Rules,
    console: &mut Console,
) -> Result<(Box<dyn Task>, Vec<PathBuf>)> {
    let (builtin, mut warnings) = (Builtin::new(problem, rules.compare), Vec::new());
    let of_suite = |(name, cases): (String, Vec<_>)| builtin.named_test(name, &cases, Origin::Small);
    let tests = match &args.input {
        Some(path) => read_inputs(&builtin, path, console.input, &mut warnings)?,
        None => suite::tests(problem, args.seed)?.into_iter().map(of_suite).collect::<Result<_>>()?,
    };
    warnings.iter().for_each(|warning| console.err.warn(warning));
    let paths = tests
        .iter()
        .filter(|test| test.origin == Origin::Given)
        .flat_map(|test| &test.name)
        .map(Into::into)
        .collect();
    Ok((Box::new(BuiltinTask::new(builtin, tests, Search::default())), paths))
}

impl Args {
    /// What a row stands for.
    fn noun(&self) -> &'static str {
        if self.students { "student" } else { "source" }
    }

    fn detail(&self) -> Detail {
        match (&self.feedback, &self.save) {
            (Some(_), _) if !self.no_fix => Detail::Fix,
            (None, None) => Detail::Mistake,
            _ => Detail::SmallestInput,
        }
    }
}

/// Returns sentences on what was done.
fn write_files(
    rows: &[Row],
    is_whole: bool,
    sheet: Option<Sheet>,
    handouts: &Handouts,
) -> Result<Vec<String>> {
    let mut files = Replacement::default();
    let sheet = sheet.map(|sheet| sheet.write(rows, is_whole, &mut files)).transpose()?;
    let feedback = handouts.write_feedback(is_whole, &mut files)?;
    files.commit().map(|()| sheet.into_iter().chain(feedback).collect())
}

/// Of those paths that exist.
fn canonical(paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Vec<PathBuf> {
    paths.into_iter().filter_map(|path| path.as_ref().canonicalize().ok()).collect()
}

fn read_class(args: &Args, test_files: Vec<PathBuf>, is_stopped: &dyn Fn() -> bool) -> Result<Class> {
    let feedback = canonical(&args.feedback);
    ensure!(
        !canonical(&args.paths).iter().any(|path| feedback.contains(path)),
        "--feedback needs a folder of its own, and not the one that is graded"
    );
    let own = canonical([&args.input, &args.csv, &args.save].into_iter().flatten());
    let results = args.csv.iter().chain(&args.feedback);
    let old = canonical(results.flat_map(|path| old_names(path).take_while(|name| name.exists())));
    let rows = if args.students { Rows::ByStudent } else { Rows::BySource };
    Class::read(&args.paths, rows, &[own, old, feedback, test_files].concat(), is_stopped)
}

fn machines_faults(rows: &[Row], noun: &str) -> Result<()> {
    let faults = Vec::from_iter(rows.iter().filter(|row| row.is_machines_fault));
    let Some(first) = faults.first().and_then(|row| row.reason.as_ref()) else { return Ok(()) };
    bail!("{} got no verdict, because of a fault of this machine. {first}", count(faults.len() as u64, noun))
}

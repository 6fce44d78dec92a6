//! `pecking grade`.

mod handouts;
mod sheet;
mod table;
mod upload;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use anyhow::{Result, anyhow, bail, ensure};
use clap::ValueHint;

use super::judging::{Parts, Running, read_inputs};
use crate::class::{Class, Grading, Row, Rows};
use crate::cli::args::{Subject, SubjectParser};
use crate::cli::console::Console;
use crate::cli::replace::{Replacement, old_names};
use crate::cli::signals::{self, INTERRUPTED};
use crate::judge::{Detail, Grader, Judge, Origin, Rules, Task, Verdict};
use crate::mistakes::KnownMistakes;
use crate::problems::{Problem, with_problem};
use crate::process::{Sandbox, raise_stack};
use crate::render::json;
use crate::suite;
use crate::task::{self, Builtin, BuiltinTask, Options, Search};
use crate::words::{count, printable, wrap};
use handouts::Handouts;
use sheet::Sheet;
use upload::Upload;

#[derive(clap::Args)]
pub struct Args {
    /// A built-in problem, or the folder or zip of your own: its tests, and perhaps gen.py and brute.py
    #[arg(value_parser = SubjectParser)]
    pub problem: Subject,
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
    #[command(flatten)]
    back: upload::Args,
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
    #[command(flatten)]
    parts: Parts,
}

/// The problem, ready for grading.
struct Assignment {
    task: Box<dyn Task>,
    rules: Rules,
    title: String,
    /// They are neither graded nor written over.
    files: Vec<PathBuf>,
    /// It is said once, if any answer is wrong.
    advice: Option<&'static str>,
}

pub fn run(args: &Args, console: &mut Console) -> Result<()> {
    let sandbox = (!args.no_sandbox).then(Sandbox::new).transpose().map_err(|error| {
        anyhow!(
            "there is no sandbox here: {error}. If you trust the sources, or grade in a \
                 container, add --no-sandbox"
        )
    })?;
    let Assignment { task, rules, title, files, advice } = match &args.problem {
        &Subject::Builtin(problem) => with_problem!(problem, problem => builtin(problem, args, console))?,
        Subject::Folder(path) => folder(path, args, console)?,
    };
    let test_files = canonical(files);
    let sheet = args.csv.as_deref().map(|path| Sheet::open(path, &test_files)).transpose()?;

    // From here on, Ctrl-C leaves no unpacked file behind.
    let is_stopped = signals::watch()?;
    let class = read_class(args, &test_files, is_stopped)?;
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
    let upload =
        args.back.open(&class.works, &[canonical(&args.paths), test_files].concat(), args.csv.as_deref())?;
    upload.iter().flat_map(|it| &it.warnings).for_each(|warning| console.err.warn(wrap(warning, "")));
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
    let grading = Grading { grader, detail: args.detail(), title: &title };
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
    notes.extend(table::describe_fixes(&rows, args.noun()));
    notes.extend(
        advice.filter(|_| rows.iter().any(|row| row.verdict == Some(Verdict::WrongAnswer))).map(Into::into),
    );
    let is_whole = rows.len() == class.works.len() && rows.iter().all(|row| row.fault.is_none());
    let written = write_files(&rows, is_whole, sheet, upload, &handouts);
    for written in [written, handouts.finish().map(Vec::from_iter)] {
        written.map_or_else(|fault| faults.push(fault), |sentences| notes.extend(sentences));
    }
    let printed = if args.json {
        notes.iter().for_each(|note| console.err.say(wrap(note, "")));
        rows.iter().try_for_each(|row| json::line(row, &mut console.out))
    } else {
        table::print(&*task, &rows, args.noun(), &notes, &mut console.out).map_err(Into::into)
    };
    faults.into_iter().next().map_or(Ok(()), Err).and(ungraded(&rows, args.noun())).and(printed)
}

fn builtin<F: KnownMistakes>(
    problem: &'static Problem<F>,
    args: &Args,
    console: &mut Console,
) -> Result<Assignment> {
    args.parts.refuse_for(problem.about.name)?;
    let rules = args.running.rules(false)?;
    let (builtin, mut warnings) = (Builtin::new(problem, rules.compare), Vec::new());
    let of_suite = |(name, cases): (String, Vec<_>)| builtin.named_test(name, &cases, Origin::Small);
    let tests = match &args.input {
        Some(path) => read_inputs(&builtin, path, console.input, &mut warnings)?,
        None => suite::tests(problem, args.seed)?.into_iter().map(of_suite).collect::<Result<_>>()?,
    };
    warnings.iter().for_each(|warning| console.err.warn(warning));
    let files = tests
        .iter()
        .filter(|test| test.origin == Origin::Given)
        .flat_map(|test| &test.name)
        .flat_map(|name| [name.into(), Path::new(name).with_extension("out")])
        .collect();
    let task = Box::new(BuiltinTask::new(builtin, tests, Search::default()));
    Ok(Assignment { task, rules, title: problem.about.title.into(), files, advice: None })
}

fn folder(path: &Path, args: &Args, console: &mut Console) -> Result<Assignment> {
    raise_stack();
    let options = Options {
        input: args.input.as_deref(),
        excluded: args.paths.iter().chain(&args.save).chain(&args.feedback).cloned().collect(),
        keeps_secrets: true,
        sandbox: Sandbox::for_edits().filter(|_| !args.no_sandbox),
        ..args.parts.with(&args.running, args.seed, signals::watch()?)
    };
    let opened = task::open(path, &options)?;
    let shown = (args.has_feedback() && opened.visible > 0).then(|| {
        let tests = count(opened.visible as u64, "test");
        format!(
            "The feedback may show the input and the answer of {tests}. To hide a test, move it \
                 into a folder named `secret`."
        )
    });
    let stream = if args.json { &mut console.err } else { &mut console.out };
    [&opened.parts].into_iter().chain(&shown).for_each(|it| stream.say(wrap(&printable(it, usize::MAX), "")));
    opened.warnings.iter().for_each(|warning| console.err.warn(warning));
    let (rules, whole) = (args.running.rules_of(&opened, false)?, path.canonicalize()?);
    let name = if whole.is_dir() { whole.file_name() } else { whole.file_stem() };
    let title = name.unwrap_or_default().to_string_lossy().into_owned();
    // No student is found in the problem's folder, unless that was asked for.
    let holds_class = canonical(&args.paths).iter().any(|it| it.starts_with(&whole));
    let files = opened.paths.into_iter().chain((!holds_class).then_some(whole)).collect();
    let advice = (!opened.has_checker).then_some(task::NEEDS_CHECKER);
    Ok(Assignment { task: Box::new(opened.task), rules, title, files, advice })
}

impl Args {
    /// What a row stands for.
    fn noun(&self) -> &'static str {
        if self.students { "student" } else { "source" }
    }

    fn has_feedback(&self) -> bool {
        self.feedback.is_some() || self.back.upload.is_some()
    }

    fn detail(&self) -> Detail {
        match (self.has_feedback(), &self.save) {
            (true, _) if !self.no_fix => Detail::Fix,
            (false, None) => Detail::Mistake,
            _ => Detail::SmallestInput,
        }
    }
}

/// Returns sentences on what was done.
fn write_files(
    rows: &[Row],
    is_whole: bool,
    sheet: Option<Sheet>,
    upload: Option<Upload>,
    handouts: &Handouts,
) -> Result<Vec<String>> {
    let mut files = Replacement::default();
    let sheet = sheet.map(|sheet| sheet.write(rows, is_whole, &mut files)).transpose()?;
    let feedback = handouts.write_feedback(is_whole, &mut files)?;
    let upload = upload.map(|upload| upload.write(rows, is_whole, handouts, &mut files)).transpose()?;
    files.commit().map(|()| sheet.into_iter().chain(feedback).chain(upload.unwrap_or_default()).collect())
}

/// Of those paths that exist.
fn canonical(paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Vec<PathBuf> {
    paths.into_iter().filter_map(|path| path.as_ref().canonicalize().ok()).collect()
}

fn read_class(args: &Args, test_files: &[PathBuf], is_stopped: &dyn Fn() -> bool) -> Result<Class> {
    for (option, folder) in [("--feedback", &args.feedback), ("--upload", &args.back.upload)] {
        ensure!(
            !canonical(&args.paths).iter().any(|path| canonical(folder).contains(path)),
            "{option} needs a folder of its own, and not the one that is graded"
        );
    }
    let own = [&args.input, &args.csv, &args.save, &args.feedback, &args.back.upload, &args.back.gradebook];
    let own = canonical(own.into_iter().flatten());
    let results = args.csv.iter().chain(&args.feedback);
    let old = canonical(results.flat_map(|path| old_names(path).take_while(|name| name.exists())));
    let rows = if args.students { Rows::ByStudent } else { Rows::BySource };
    Class::read(&args.paths, rows, &[&own, &old, test_files].concat(), is_stopped)
}

fn ungraded(rows: &[Row], noun: &str) -> Result<()> {
    let faults = Vec::from_iter(rows.iter().filter_map(|row| row.fault.as_ref()));
    let Some(first) = faults.first() else { return Ok(()) };
    bail!("{} got no verdict, because {first}", count(faults.len() as u64, noun))
}

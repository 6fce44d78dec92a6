//! `pecking grade`.

mod sheet;
mod table;

use std::fs;
use std::path::{Component, Path, PathBuf};
use std::sync::atomic::Ordering;

use anyhow::{Context, Result, ensure};
use clap::ValueHint;

use super::judging::{Running, read_inputs, save};
use crate::cli::args::problem;
use crate::cli::console::Console;
use crate::cli::signals::{self, INTERRUPTED};
use crate::judge::{Graded, Session, TestOrigin, TestSet};
use crate::mistakes::KnownMistakes;
use crate::problems::{AnyProblem, Problem};
use crate::process::raise_stack;
use crate::render::json;
use crate::suite;
use crate::toolchain::Builder;
use crate::words::count;
use sheet::Sheet;

#[derive(clap::Args)]
pub struct Args {
    /// The judge's problem
    #[arg(value_parser = problem())]
    pub problem: AnyProblem,
    /// Sources, or folders that hold them at any depth
    #[arg(required = true, value_name = "PATH", value_hint = ValueHint::AnyPath)]
    paths: Vec<PathBuf>,
    /// The tests are this input, or the *.in of this folder [default: those of `pecking suite`]
    #[arg(long, value_name = "FILE|DIR", value_hint = ValueHint::AnyPath)]
    input: Option<PathBuf>,
    /// The seed of the suite
    #[arg(long, value_name = "S", default_value = "1")]
    seed: u64,
    #[command(flatten)]
    running: Running,
    /// Also write the rows to this file, for a spreadsheet
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    csv: Option<PathBuf>,
    /// Print one JSON object a source
    #[arg(long)]
    json: bool,
    /// Shrink each source's first failure, and save it in this folder
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    save: Option<PathBuf>,
}

pub fn run<F: KnownMistakes>(problem: &Problem<F>, args: &Args, console: &mut Console) -> Result<()> {
    let rules = args.running.rules(false)?;
    let (sources, others) = find_sources(&args.paths)?;
    let mut test_set = match &args.input {
        Some(path) => {
            let inputs = read_inputs(problem, path, console.input)?;
            inputs.warnings.iter().for_each(|warning| console.err.warn(warning));
            TestSet::new(problem, inputs.names.into_iter().zip(inputs.cases), TestOrigin::User)?
        }
        None => TestSet::new(problem, suite::tests(problem, args.seed)?, TestOrigin::Generated)?,
    };
    test_set.shrinks = args.save.is_some();
    let sheet = args.csv.as_deref().map(Sheet::open).transpose()?;

    let stop = signals::watch()?;
    raise_stack();
    let bar = console.err.progress();
    let (sizes, progress) = (problem.about.sizes.clone(), &|share, stage| bar.show(share, stage));
    let session = Session { problem, sizes, most_cases: None, stop, progress };
    let outcomes = session.grade(&sources, &rules, &test_set, args.running.jobs());
    drop(bar);

    // A fault of the machine's is reported last, so that it loses no row.
    let (mut rows, mut fault) = (Vec::new(), Ok(()));
    for (source, outcome) in sources.iter().zip(outcomes) {
        match outcome.with_context(|| format!("cannot grade {}", source.display())) {
            Ok(Some(Graded { row, smallest })) => {
                if let Some((folder, trial)) = args.save.as_deref().zip(smallest) {
                    fault = fault.and(save(folder, &stem(source, &args.paths), &trial).map(drop));
                }
                rows.push(row);
            }
            Ok(None) => {}
            Err(error) => fault = fault.and(Err(error)),
        }
    }
    fault = fault.and(sheet.map_or(Ok(()), |sheet| sheet.write(&rows)));
    if rows.len() < sources.len() && stop.load(Ordering::Relaxed) {
        console.status = INTERRUPTED;
        console.err.warn(format_args!(
            "Interrupted after {} of {}.",
            rows.len(),
            count(sources.len() as u64, "source")
        ));
    }
    let passed_over =
        (others > 0).then(|| format!("Passed over {} in no known language.", count(others, "file")));
    if args.json {
        passed_over.iter().for_each(|line| console.err.say(line));
        return fault.and(rows.iter().try_for_each(|row| json::line(row, &mut console.out)));
    }
    let saved = args
        .save
        .as_ref()
        .map(|folder| format!("Each smallest failing input is saved in {}.", folder.display()));
    let has_saved = fault.is_ok() && rows.iter().any(|row| row.seconds.is_some() && row.passed < row.tests);
    fault.and(Ok(table::print(
        &rows,
        passed_over.into_iter().chain(saved.filter(|_| has_saved)),
        &mut console.out,
    )?))
}

/// The sources in order of path, and how many other files there are.
fn find_sources(paths: &[PathBuf]) -> Result<(Vec<PathBuf>, u64)> {
    let (mut files, mut folders) = (Vec::new(), Vec::new());
    for path in paths {
        let kind = fs::metadata(path).with_context(|| format!("cannot read {}", path.display()))?;
        if kind.is_dir() { &mut folders } else { &mut files }.push(path.clone());
    }
    while let Some(folder) = folders.pop() {
        let entries = fs::read_dir(&folder).and_then(Iterator::collect::<Result<Vec<_>, _>>);
        for entry in entries.with_context(|| format!("cannot read {}", folder.display()))? {
            // A link to a folder is not followed, so the walk ends.
            if entry.file_type()?.is_dir() { &mut folders } else { &mut files }.push(entry.path());
        }
    }
    files.sort_by(|a, b| a.as_os_str().cmp(b.as_os_str()));
    files.dedup();
    // An archive made on macOS has a `._NAME` of attributes beside each file.
    let is_attributes =
        |path: &Path| path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"._"));
    let (sources, others): (Vec<_>, Vec<_>) = files
        .into_iter()
        .partition(|path| Builder::is_source(path) && path.is_file() && !is_attributes(path));
    ensure!(
        !sources.is_empty(),
        "found no source in a known language among {}",
        count(others.len() as u64, "file")
    );
    Ok((sources, others.len() as u64))
}

/// `ann-main.cpp` for `class/ann/main.cpp`, if the one path given was `class`.
fn stem(source: &Path, paths: &[PathBuf]) -> String {
    let within = match paths {
        [folder] if folder != source => source.strip_prefix(folder).unwrap_or(source),
        _ => source,
    };
    let names = within.components().filter(|part| matches!(part, Component::Normal(_)));
    names.map(|name| name.as_os_str().to_string_lossy()).collect::<Vec<_>>().join("-")
}

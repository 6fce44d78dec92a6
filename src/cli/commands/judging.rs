//! The arguments and the files that `stress` and `grade` share.

mod own;
mod save;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{fs, io};

use anyhow::{Context, Result, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::cli::args::seconds;
use crate::cli::reading::open;
use crate::input::Mode;
use crate::judge::{Compare, Origin, Rules, Test};
use crate::problems::{ALL, Family, Problem};
use crate::process::Files;
use crate::task::Builtin;
pub use own::{Parts, failure_stem};
use save::stem_and_number;
pub use save::{save, saved_inputs};

const DEFAULT_MEGABYTES: u32 = 2048;

#[derive(clap::Args)]
pub struct Running {
    /// The time limit for one run [default: 2, or the judge's limit if that is longer]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time_limit: Option<Duration>,
    /// The memory limit for one run [default: 2048, or a package's own]
    #[arg(long, value_name = "MB", value_parser = clap::value_parser!(u32).range(1..))]
    memory_limit: Option<u32>,
    /// How closely the output must match: `lines` ignores spaces at the end of a line and empty lines at the end, and `tokens` compares only the words [default: lines, or a package's own rule]
    #[arg(long, value_name = "RULE", value_parser = compare())]
    compare: Option<Compare>,
    /// The program reads NAME.in and writes NAME.out, or reads IN and writes OUT [default: standard input and output, the judge's files, or input.txt and output.txt]
    #[arg(long, value_name = "NAME|IN,OUT", allow_hyphen_values = true)]
    files: Option<Files>,
    /// How many programs run at the same time [default: the number of cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
}

fn compare() -> impl TypedValueParser<Value = Compare> {
    let named =
        |name: String| Compare::ALL.into_iter().find(|rule| rule.name() == name).ok_or("no such rule");
    PossibleValuesParser::new(Compare::ALL.map(Compare::name)).try_map(named)
}

impl Running {
    pub fn rules(&self, sanitize: bool) -> Result<Rules> {
        let &Self { time_limit, compare, .. } = self;
        ensure!(time_limit != Some(Duration::ZERO), "--time-limit must be more than 0");
        Ok(Rules {
            time_limit,
            megabytes: self.memory_limit.unwrap_or(DEFAULT_MEGABYTES).into(),
            compare: compare.unwrap_or_default(),
            files: self.files.clone(),
            sanitize,
        })
    }

    pub fn jobs(&self) -> usize {
        self.jobs.map_or_else(|| std::thread::available_parallelism().map_or(1, usize::from), usize::from)
    }

    /// Each option that can change a verdict, with its value if it was given.
    pub fn options(&self) -> [(&'static str, Option<OsString>); 4] {
        [
            ("--time-limit", self.time_limit.map(|limit| limit.as_secs_f64().to_string().into())),
            ("--memory-limit", self.memory_limit.map(|limit| limit.to_string().into())),
            ("--compare", self.compare.map(|rule| rule.name().into())),
            ("--files", self.files.as_ref().map(|files| files.to_string().into())),
        ]
    }
}

/// The files of `--input`. They go to the program in the judge's own layout, however they were saved.
pub fn read_inputs<F: Family>(
    builtin: &Builtin<F>,
    path: &Path,
    stdin: &mut (dyn io::Read + Send),
    warnings: &mut Vec<String>,
) -> Result<Vec<Test>> {
    let read = |path: PathBuf| {
        let (cases, name) = (read_cases(builtin.problem, &path, stdin)?, path.display().to_string());
        let is_illegal = !builtin.problem.allows(&cases);
        warnings.extend(
            is_illegal
                .then(|| format!("{name} is outside the judge's limits, so a right program may fail it.")),
        );
        builtin.named_test(name, &cases, Origin::Given)
    };
    input_paths(path, builtin.problem.about.name)?.into_iter().map(read).collect()
}

/// The problem's failures in `folder` that are within the judge's limits or the user's. One that cannot be read
/// stops nothing.
pub fn read_saved<F: Family>(
    builtin: &Builtin<F>,
    folder: &Path,
    warnings: &mut Vec<String>,
) -> Result<Vec<Test>> {
    let mut tests = Vec::new();
    for path in saved_inputs(folder, builtin.problem.about.name) {
        let name = path.display().to_string();
        match read_cases(builtin.problem, &path, &mut io::empty()) {
            Ok(cases) if builtin.admits(&cases) || builtin.problem.allows(&cases) => tests.push(builtin.named_test(name, &cases, Origin::Saved)?),
            Ok(_) => {}
            Err(_) => warnings.push(format!(
                "{name} was skipped, because it cannot be read as an input of this problem. `pecking validate` shows why."
            )),
        }
    }
    Ok(tests)
}

fn read_cases<F: Family>(
    problem: &Problem<F>,
    path: &Path,
    stdin: &mut (dyn io::Read + Send),
) -> Result<Vec<F::Case>> {
    let name = path.display();
    let cases = problem.read_all(&mut open(&problem.about, Some(path), stdin, Mode::Lenient)?)?;
    for (number, case) in (1..).zip(&cases) {
        problem.family.check_promise(case).with_context(|| format!("{name}: case {number}"))?;
        ensure!(problem.generator.has_short_answer(case), "{name}: case {number} has over 10,000 orders");
    }
    Ok(cases)
}

/// Of a folder, the `*.in` but for the failures that were saved for other problems.
fn input_paths(path: &Path, problem: &str) -> Result<Vec<PathBuf>> {
    let mut paths = vec![path.to_owned()];
    if path.is_dir() {
        let entries = fs::read_dir(path).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
        paths = entries.with_context(|| format!("cannot read {}", path.display()))?;
        let is_another_problem =
            |stem: &str| stem != problem && ALL.iter().any(|other| other.about().name == stem);
        paths.retain(|path: &PathBuf| {
            path.extension().is_some_and(|extension| extension == "in")
                && !stem_and_number(path).is_some_and(|(stem, _)| is_another_problem(stem))
        });
        paths.sort();
        ensure!(!paths.is_empty(), "{} holds no *.in file for {problem}", path.display());
    }
    Ok(paths)
}

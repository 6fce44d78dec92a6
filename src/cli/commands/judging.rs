//! The arguments and the files that `stress` and `grade` share.

mod save;

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::cli::args::seconds;
use crate::input::Mode;
use crate::judge::{Compare, Rules, Warning};
use crate::problems::{Family, Problem};
use crate::process::Files;
pub use save::save;

const MEMORY_LIMIT: u32 = 2048;

#[derive(clap::Args)]
pub struct Running {
    /// The time for one run [default: 2, or the judge's if that is more]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time_limit: Option<Duration>,
    /// The peak resident memory of one run
    #[arg(long, value_name = "MB", default_value_t = MEMORY_LIMIT, value_parser = clap::value_parser!(u32).range(1..))]
    memory_limit: u32,
    /// How closely the output must match: `lines` forgives white space at the ends, and `tokens` takes all of it alike
    #[arg(long, value_name = "RULE", default_value = Compare::default().name(), value_parser = compare())]
    compare: Compare,
    /// The program reads NAME.in and writes NAME.out, or reads IN and writes OUT [default: a source may use the judge's, or input.txt and output.txt]
    #[arg(long, value_name = "NAME|IN,OUT", allow_hyphen_values = true)]
    files: Option<Files>,
    /// How many runs go side by side [default: the number of cores]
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
            megabytes: self.memory_limit.into(),
            compare,
            files: self.files.clone(),
            sanitize,
        })
    }

    pub fn jobs(&self) -> usize {
        self.jobs.map_or_else(|| std::thread::available_parallelism().map_or(1, usize::from), usize::from)
    }

    /// Each option that can change a verdict, with its value unless that is the default.
    pub fn options(&self) -> [(&'static str, Option<OsString>); 4] {
        [
            ("--time-limit", self.time_limit.map(|limit| limit.as_secs_f64().to_string().into())),
            (
                "--memory-limit",
                (self.memory_limit != MEMORY_LIMIT).then(|| self.memory_limit.to_string().into()),
            ),
            ("--compare", (self.compare != Compare::default()).then(|| self.compare.name().into())),
            ("--files", self.files.as_ref().map(|files| files.to_string().into())),
        ]
    }
}

/// The files of `--input`.
pub struct Inputs<C> {
    pub names: Vec<String>,
    /// They go to the program in the judge's own layout, however they were saved.
    pub cases: Vec<Vec<C>>,
    pub warnings: Vec<Warning>,
}

pub fn read_inputs<F: Family>(
    problem: &Problem<F>,
    path: &Path,
    stdin: &mut (dyn std::io::Read + Send),
) -> Result<Inputs<F::Case>> {
    let mut inputs = Inputs { names: Vec::new(), cases: Vec::new(), warnings: Vec::new() };
    for path in input_paths(path)? {
        let name = path.display().to_string();
        let cases = problem.read_all(&mut super::open(&problem.about, Some(&path), stdin, Mode::Lenient)?)?;
        for (number, case) in (1..).zip(&cases) {
            problem.family.check_promise(case).with_context(|| format!("{name}: case {number}"))?;
            ensure!(problem.generator.has_short_answer(case), "{name}: case {number} has over 10,000 orders");
        }
        if !problem.allows(&cases) {
            inputs.warnings.push(Warning::IllegalInput(name.clone()));
        }
        inputs.names.push(name);
        inputs.cases.push(cases);
    }
    Ok(inputs)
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

//! `pecking suite`.

use std::fs::{self, File};
use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result, bail};

use crate::cli::args::problem;
use crate::cli::console::Console;
use crate::explain::mistakes::Fallible;
use crate::problems::{AnyProblem, Problem};
use crate::suite;
use crate::words::count;

#[derive(clap::Args)]
pub struct Args {
    /// The judge's problem
    #[arg(value_parser = problem())]
    pub problem: AnyProblem,
    /// The folder to write to; it is made if need be
    #[arg(value_hint = clap::ValueHint::DirPath)]
    pub dir: PathBuf,
    /// The same seed gives the same files [default: a fresh one, printed on standard error]
    #[arg(long, value_name = "S")]
    pub seed: Option<u64>,
}

pub fn run<F: Fallible>(problem: &Problem<F>, args: &Args, console: &mut Console) -> Result<()> {
    let mut files = Vec::new();
    for (name, cases) in suite::tests(problem, super::seed_or_fresh(args.seed, &mut console.err))? {
        files.push((args.dir.join(format!("{name}.in")), problem.file(&cases)));
        files.push((args.dir.join(format!("{name}.out")), problem.answers(&cases)?));
    }
    if let Some((path, _)) = files.iter().find(|(path, _)| path.symlink_metadata().is_ok()) {
        bail!("{} exists already, so nothing was written; choose another folder", path.display());
    }
    fs::create_dir_all(&args.dir).with_context(|| format!("cannot make {}", args.dir.display()))?;
    for (path, bytes) in &files {
        let written = File::create_new(path).and_then(|mut file| file.write_all(bytes));
        written.with_context(|| format!("cannot write {}", path.display()))?;
    }
    Ok(writeln!(console.out, "Wrote {} to {}.", count(files.len() as u64 / 2, "test"), args.dir.display())?)
}

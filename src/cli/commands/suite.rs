//! `pecking suite`.

mod draft;

use std::io::{ErrorKind, Write};
use std::path::{self, PathBuf};
use std::sync::atomic::Ordering;

use anyhow::{Result, bail};

use crate::cli::args::problem;
use crate::cli::console::Console;
use crate::cli::signals::{self, INTERRUPTED};
use crate::mistakes::KnownMistakes;
use crate::problems::{AnyProblem, Problem};
use crate::suite::{self, kattis};
use crate::words::count;
use draft::Draft;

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
    /// How the folder is laid out
    #[arg(long, value_enum, default_value = "oj")]
    pub format: Format,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Format {
    /// NAME.in and NAME.out
    Oj,
    /// A problem package for Kattis, DOMjudge or Hydro
    Kattis,
}

pub fn run<F: KnownMistakes>(problem: &Problem<F>, args: &Args, console: &mut Console) -> Result<()> {
    let (dir, is_package) = (&args.dir, args.format == Format::Kattis);
    if is_package {
        let dir = dir.canonicalize().or_else(|_| path::absolute(dir))?;
        kattis::check_name(&dir.file_name().unwrap_or_default().to_string_lossy(), &problem.about)?;
    }
    let tests = suite::tests(problem, super::seed_or_fresh(args.seed, &mut console.err))?;
    let files = if is_package { kattis::package(problem, &tests) } else { suite::pairs(problem, &tests) }?;
    if let Some(path) =
        files.iter().map(|(name, _)| dir.join(name)).find(|path| path.symlink_metadata().is_ok())
    {
        bail!("{} exists already, so nothing was written; choose another folder", path.display());
    }

    let (stop, mut draft) = (signals::watch()?, Draft::default());
    for (name, bytes) in &files {
        draft.file(&dir.join(name), bytes)?;
        if stop.load(Ordering::Relaxed) {
            console.status = INTERRUPTED;
            return Ok(());
        }
    }
    let mut report = format!("Wrote {} to {}.\n", count(tests.len() as u64, "test"), dir.display());
    if is_package {
        draft.folder(&dir.join(kattis::ACCEPTED))?;
        report.extend(kattis::caveat(&problem.about).map(|caveat| caveat + "\n"));
    }
    match console.out.write_all(report.as_bytes()).and_then(|()| console.out.flush()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => return Err(error.into()),
        _ => draft.keep(),
    }
    Ok(())
}

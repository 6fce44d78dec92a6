//! `pecking suite`.

mod pending;

use std::io::{Cursor, ErrorKind, Write};
use std::path::{self, PathBuf};

use anyhow::{Result, bail};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::cli::args::{problem, seed_or_fresh};
use crate::cli::console::Console;
use crate::cli::signals::{self, INTERRUPTED};
use crate::mistakes::KnownMistakes;
use crate::problems::{AnyProblem, Problem};
use crate::suite::{self, kattis};
use crate::words::{count, wrap};
use pending::PendingFiles;

#[derive(clap::Args)]
pub struct Args {
    /// The problem's name, or its number at a judge, such as poj2585
    #[arg(value_parser = problem())]
    pub problem: AnyProblem,
    /// The folder to write to, or NAME.zip for a zip
    #[arg(value_hint = clap::ValueHint::AnyPath)]
    pub dir: PathBuf,
    /// The same seed gives the same files [default: a random seed, which is printed on standard error]
    #[arg(long, value_name = "S")]
    pub seed: Option<u64>,
    /// How the files are arranged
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
    let (target, is_package) = (&args.dir, args.format == Format::Kattis);
    let is_zip = target.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zip"));
    if is_package {
        let target = target.canonicalize().or_else(|_| path::absolute(target))?;
        let (name, extension) = if is_zip { (target.file_stem(), ".zip") } else { (target.file_name(), "") };
        kattis::check_name(&name.unwrap_or_default().to_string_lossy(), extension, &problem.about)?;
    }
    let tests = suite::tests(problem, seed_or_fresh(args.seed, &mut console.err))?;
    let files = if is_package { kattis::package(problem, &tests) } else { suite::pairs(problem, &tests) }?;
    let folder = is_package.then_some(kattis::ACCEPTED);
    let files = match is_zip {
        true => vec![(target.clone(), zip(&files, folder)?)],
        false => files.into_iter().map(|(name, bytes)| (target.join(name), bytes)).collect(),
    };
    if let Some((path, _)) = files.iter().find(|(path, _)| path.symlink_metadata().is_ok()) {
        bail!("{} exists already, so nothing was written; choose another name", path.display());
    }

    let (is_stopped, mut pending) = (signals::watch()?, PendingFiles::default());
    for (path, bytes) in &files {
        pending.file(path, bytes)?;
        if is_stopped() {
            console.status = INTERRUPTED;
            return Ok(());
        }
    }
    if let Some(folder) = folder.filter(|_| !is_zip) {
        pending.folder(&target.join(folder))?;
    }
    let mut report = format!("Wrote {} to {}.\n", count(tests.len() as u64, "test"), target.display());
    if is_package {
        report.extend(
            kattis::notes(&problem.about.terms, tests.len()).iter().map(|note| wrap(note, "") + "\n"),
        );
    }
    match console.out.write_all(report.as_bytes()).and_then(|()| console.out.flush()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => return Err(error.into()),
        _ => pending.keep(),
    }
    Ok(())
}

/// A zip of the files, with `folder` in it even if that is empty.
fn zip(files: &[suite::File], folder: Option<&str>) -> Result<Vec<u8>> {
    let (mut zip, options) = (ZipWriter::new(Cursor::new(Vec::new())), SimpleFileOptions::default());
    for (name, bytes) in files {
        zip.start_file(name, options)?;
        zip.write_all(bytes)?;
    }
    folder.map_or(Ok(()), |folder| zip.add_directory(folder, options))?;
    Ok(zip.finish()?.into_inner())
}

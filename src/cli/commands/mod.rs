//! One file for each command. Each is written once, for all problems.

mod draw;
mod explain;
mod generate;
mod odds;
mod problems;
mod solve;
mod stress;
mod suite;
mod validate;

use std::fs::File;
use std::hash::{BuildHasher, RandomState};
use std::io::{Read, Write};
use std::path::Path;

use anyhow::{Context, Result, bail};
use clap::CommandFactory;

use super::args::{Args, Command, Selection};
use super::console::{Console, Output};
use crate::input::{Largest, Mode, Scanner};
use crate::problems::{About, Family, Problem, Reader, with_problem};
use crate::words::count;

pub fn run(command: Command, console: &mut Console) -> Result<()> {
    match command {
        Command::Solve(args) => with_problem!(args.problem, problem => solve::run(problem, &args, console)),
        Command::Explain(args) => {
            with_problem!(args.selection.source.problem, problem => explain::run(problem, &args, console))
        }
        Command::Odds(args) => {
            with_problem!(args.selection.source.problem, problem => odds::run(problem, &args, console))
        }
        Command::Draw(args) => {
            with_problem!(args.selection.source.problem, problem => draw::run(problem, &args, console))
        }
        Command::Stress(args) => with_problem!(args.problem, problem => stress::run(problem, &args, console)),
        Command::Gen(args) => with_problem!(args.problem, problem => generate::run(problem, &args, console)),
        Command::Suite(args) => with_problem!(args.problem, problem => suite::run(problem, &args, console)),
        Command::Validate(args) => {
            with_problem!(args.problem, problem => validate::run(problem, &args, console))
        }
        Command::Problems { problem: None } => problems::list(&mut console.out),
        Command::Problems { problem: Some(problem) } => {
            with_problem!(problem, problem => problems::show(problem, &mut console.out))
        }
        Command::Completions { shell } => {
            // The generator panics if a write fails, so it writes to memory.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Args::command(), "pecking", &mut script);
            Ok(console.out.write_all(&script)?)
        }
    }
}

/// Opens a file, or `stdin` if there is no path or it is `-`.
fn open<'a>(
    about: &About,
    path: Option<&Path>,
    stdin: &'a mut (dyn Read + Send),
    mode: Mode,
) -> Result<Reader<'a>> {
    let Some(path) = path.filter(|path| path.as_os_str() != "-") else {
        return Ok(about.reader(Scanner::new("<stdin>", stdin, mode)));
    };
    let file = File::open(path).with_context(|| format!("cannot read {}", path.display()))?;
    Ok(about.reader(Scanner::new(&path.to_string_lossy(), file, mode)))
}

/// Calls `each` with every chosen case and its number, standard output and standard error. The whole
/// file is read even for one case, so that no fault goes unseen. `largest` binds the chosen cases.
fn for_each_case<F: Family>(
    problem: &Problem<F>,
    selection: &Selection,
    largest: Largest,
    console: &mut Console,
    mut each: impl FnMut(u64, F::Case, &mut Output, &mut Output) -> Result<()>,
) -> Result<()> {
    let mut reader = open(&problem.about, selection.source.file.as_deref(), console.input, Mode::Lenient)?;
    loop {
        let number = reader.cases() + 1;
        let chosen = selection.case.is_none_or(|chosen| chosen.get() == number);
        reader.scanner.largest = if chosen { largest } else { Largest::POSSIBLE };
        let Some(case) = reader.next(problem.read)? else { break };
        if chosen {
            each(number, case, &mut console.out, &mut console.err)
                .with_context(|| format!("case {number}"))?;
        }
        if reader.scanner.buffered().is_empty() {
            console.out.flush()?;
        }
    }
    reader.warning.iter().for_each(|warning| console.err.warn(warning));
    if let Some(chosen) = selection.case.filter(|chosen| chosen.get() > reader.cases()) {
        bail!("there is no case {chosen}: {} has {}", reader.scanner.name, count(reader.cases(), "case"));
    }
    Ok(())
}

/// The seed given, or else a fresh one, which is reported so that the run can be repeated.
fn seed_or_fresh(seed: Option<u64>, err: &mut Output) -> u64 {
    seed.unwrap_or_else(|| {
        let seed = fresh_seed();
        err.say(format_args!("seed: {seed}"));
        seed
    })
}

/// Short enough to type.
fn fresh_seed() -> u64 {
    RandomState::new().hash_one(()) % 1_000_000_000
}

//! Opens an input, and goes through its cases.

use std::fs::File;
use std::io::{Read, Write};
use std::ops::ControlFlow;
use std::path::Path;

use anyhow::{Context, Result, bail};

use super::args::Selection;
use super::console::{Console, Output};
use crate::input::{Mode, Scanner, SizeLimits};
use crate::problems::{About, Family, Problem, Reader};
use crate::words::count;

/// Opens a file, or `stdin` if there is no path or it is `-`.
pub fn open<'a>(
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

/// Calls `each` with every chosen case and its number, standard output and standard error, until it
/// breaks. The whole file is read even for one case, so that no fault goes unseen. `limits` apply to the chosen cases.
/// Returns the number of cases in the file.
pub fn for_each_case<F: Family>(
    problem: &Problem<F>,
    selection: &Selection,
    limits: SizeLimits,
    console: &mut Console,
    mut each: impl FnMut(u64, F::Case, &mut Output, &mut Output) -> Result<ControlFlow<()>>,
) -> Result<u64> {
    let mut reader = open(&problem.about, selection.source.file.as_deref(), console.input, Mode::Lenient)?;
    let mut flow = ControlFlow::Continue(());
    loop {
        let number = reader.cases() + 1;
        let chosen = flow.is_continue() && selection.case.is_none_or(|chosen| chosen.get() == number);
        reader.scanner.limits = if chosen { limits } else { SizeLimits::POSSIBLE };
        let Some(case) = reader.next(problem.read)? else { break };
        if chosen {
            flow = each(number, case, &mut console.out, &mut console.err)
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
    Ok(reader.cases())
}

//! `pecking draw`.

use std::fs;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use crate::cli::args::Selection;
use crate::cli::console::Console;
use crate::cli::reading::for_each_case;
use crate::cli::replace::{draft, replaceable};
use crate::explain::{DRAWN, Explain};
use crate::problems::Problem;
use crate::render::{Page, Showing, figure};
use crate::words::count;

const MOST_CASES: u64 = 100;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    pub selection: Selection,
    /// The file to write: OUT.html for a page, OUT.svg for a figure
    #[arg(short, long, value_name = "OUT", value_hint = clap::ValueHint::FilePath)]
    pub output: PathBuf,
    /// The person to show, counted from 1 (duel problems) [default: the first winner]
    #[arg(long, value_name = "K")]
    pub who: Option<NonZeroUsize>,
    /// Show the textbook method: its table, or its graph
    #[arg(long)]
    pub method: bool,
    /// Show only the question, as an exercise
    #[arg(long)]
    pub hide_answer: bool,
}

pub fn run<F: Explain>(problem: &Problem<F>, args: &Args, console: &mut Console) -> Result<()> {
    let (family, path) = (&problem.family, &args.output);
    let still = match path.extension().map(|extension| extension.to_ascii_lowercase()) {
        Some(extension) if extension == "svg" => true,
        Some(extension) if extension == "html" || extension == "htm" => false,
        _ => bail!("the output's name must end in .html or .svg, but it is {}", path.display()),
    };

    let file = args.selection.source.file.as_deref().filter(|file| file.as_os_str() != "-");
    let file = file.and_then(Path::file_name).map(|name| name.to_string_lossy());
    let (mut page, mut first) = (Page::new(&problem.about, file.as_deref()), None);
    let (showing, mut drawn) = (Showing { method: args.method, hide_answer: args.hide_answer }, 0);
    let total = for_each_case(problem, &args.selection, DRAWN, console, |number, case, _, _| {
        let who = args.who.map(|who| family.person(&case, who.get())).transpose()?;
        let explanation = family.explain(&case, who)?;
        if still {
            first = Some(figure(&explanation, showing)?);
            return Ok(ControlFlow::Break(()));
        }
        ensure!(drawn < MOST_CASES, "the limit is {MOST_CASES} cases on a page; choose one with --case");
        let fits = page.add(number, &explanation)?;
        drawn += u64::from(fits);
        Ok(if fits { ControlFlow::Continue(()) } else { ControlFlow::Break(()) })
    })?;

    let chosen = if args.selection.case.is_some() { 1 } else { total };
    if still && chosen > 1 {
        console
            .err
            .warn(format_args!("this is the first of {}; choose another with --case", count(chosen, "case")));
    } else if !still && drawn < chosen {
        console.err.warn(format_args!(
            "the page has the first {drawn} of {}, since more would pass {} MB; choose another with --case",
            count(chosen, "case"),
            Page::MOST_BYTES / 1_000_000
        ));
    }
    let text = first.map_or_else(|| page.finish(total, showing), Ok)?;
    let write = |target: Option<PathBuf>| match target {
        Some(file) => Ok(draft(&file, text.as_bytes())?.persist(file)?),
        None => fs::write(path, &text),
    };
    replaceable(path).and_then(write).with_context(|| format!("cannot write {}", path.display()))
}

//! `pecking draw`.

use std::io::Write;
use std::num::NonZeroUsize;
use std::path::Path;
use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};

use crate::cli::args::Selection;
use crate::cli::console::Console;
use crate::explain::{DRAWN, Explain};
use crate::problems::Problem;
use crate::render::{Page, figure};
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
    let (mut seen, mut drawn) = (0, 0);
    let total = super::for_each_case(problem, &args.selection, DRAWN, console, |number, case, _, _| {
        seen += 1;
        ensure!(
            still || seen <= MOST_CASES,
            "the limit is {MOST_CASES} cases on a page; choose one with --case"
        );
        // Once a case is left out, so are all that follow.
        if first.is_some() || drawn + 1 < seen {
            return Ok(());
        }
        let who = args.who.map(|who| family.person(&case, who.get())).transpose()?;
        let explanation = family.explain(&case, who)?;
        if still {
            first = Some(figure(&explanation)?);
        } else if page.add(number, &explanation)? {
            drawn += 1;
        }
        Ok(())
    })?;

    if still && seen > 1 {
        console
            .err
            .warn(format_args!("this is the first of {}; choose another with --case", count(seen, "case")));
    } else if !still && drawn < seen {
        console.err.warn(format_args!(
            "the page has the first {drawn} of {}, since more would pass {} MB; choose another with --case",
            count(seen, "case"),
            Page::MOST_BYTES / 1_000_000
        ));
    }
    let text = first.map_or_else(|| page.finish(total), Ok)?;
    replace(path, text.as_bytes()).with_context(|| format!("cannot write {}", path.display()))
}

/// Writes beside the file and renames, so that a failure leaves no half file.
fn replace(path: &Path, bytes: &[u8]) -> std::io::Result<()> {
    let folder = path.parent().unwrap_or(path);
    // Unlike a temporary file, this gets the permissions of any new file.
    let mut file = tempfile::Builder::new().make_in(folder, |path| std::fs::File::create_new(path))?;
    file.write_all(bytes)?;
    Ok(file.persist(path).map(drop)?)
}

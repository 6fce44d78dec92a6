//! `pecking odds`.

use std::ops::ControlFlow;

use anyhow::{Result, bail};

use crate::cli::args::Selection;
use crate::cli::console::Console;
use crate::cli::reading::for_each_case;
use crate::error::SizeLimit;
use crate::input::SizeLimits;
use crate::problems::{ALL, Family, Problem, with_problem};
use crate::render::{json, text};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    pub selection: Selection,
    /// Print one JSON object for each case
    #[arg(long)]
    pub json: bool,
}

pub fn run<F: Family>(problem: &Problem<F>, args: &Args, console: &mut Console) -> Result<()> {
    if !problem.family.has_odds() {
        let duels = ALL.iter().filter(|&&any| with_problem!(any, problem => problem.family.has_odds()));
        let names: Vec<_> = duels.map(|problem| problem.about().name).collect();
        bail!("only the duel problems have odds: {}", names.join(", "));
    }
    let limits = SizeLimits { people: SizeLimit::ODDS, ..SizeLimits::POSSIBLE };
    for_each_case(problem, &args.selection, limits, console, |number, case, out, err| {
        let progress = err.progress();
        let mut show = |share| progress.show(share, &|| format!("case {number}"));
        let odds = problem.family.odds(&case, &mut show)?;
        drop(progress);
        if args.json { json::odds(number, &odds, out) } else { text::odds(number, &odds, out.style, out) }
            .map(ControlFlow::Continue)
    })
    .map(drop)
}

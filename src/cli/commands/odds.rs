//! `pecking odds`.

use anyhow::{Result, bail};

use crate::cli::args::Odds;
use crate::cli::console::Console;
use crate::duel;
use crate::error::Limit;
use crate::input::Largest;
use crate::problems::{ALL, AnyProblem};
use crate::render::{json, text};

pub fn run(args: &Odds, console: &mut Console) -> Result<()> {
    let AnyProblem::Duels(problem) = args.selection.source.problem else {
        let duels = ALL.iter().filter(|problem| matches!(problem, AnyProblem::Duels(_)));
        let names: Vec<_> = duels.map(|problem| problem.about().name).collect();
        bail!("only the duel problems have odds: {}", names.join(", "));
    };
    let largest = Largest { people: Limit::ODDS, ..Largest::POSSIBLE };
    super::for_each_case(problem, &args.selection, largest, console, |number, tournament, out, err| {
        let mut progress = err.progress();
        let mut show = |share| progress.show(share, format_args!("case {number}"));
        let odds = duel::odds_with_progress(&tournament, problem.family.seating, &mut show)?;
        drop(progress);
        if args.json { json::odds(number, &odds, out) } else { text::odds(number, &odds, out.style, out) }
    })
}

//! `pecking explain`.

use std::num::NonZeroUsize;

use anyhow::Result;

use crate::cli::args::Selection;
use crate::cli::console::Console;
use crate::error::Limit;
use crate::explain::Explain;
use crate::input::Largest;
use crate::problems::Problem;
use crate::render::{json, text};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    pub selection: Selection,
    /// Only this person, counted from 1 (duel problems)
    #[arg(long, value_name = "K")]
    pub who: Option<NonZeroUsize>,
    /// Print one JSON object for each case
    #[arg(long)]
    pub json: bool,
}

pub fn run<F: Explain>(problem: &Problem<F>, args: &Args, console: &mut Console) -> Result<()> {
    let family = &problem.family;
    let all_proofs = Limit { most: 2_000, what: "people for `explain --json` without `--who`" };
    let people = if args.json && args.who.is_none() { all_proofs } else { Limit::PEOPLE };
    super::for_each_case(
        problem,
        &args.selection,
        Largest { people, ..Largest::POSSIBLE },
        console,
        |number, case, out, _| {
            let who = args.who.map(|who| family.person(&case, who.get())).transpose()?;
            let explanation = family.explain(&case, who)?;
            if args.json {
                json::explanation(number, &explanation, out)
            } else {
                text::explanation(number, &explanation, out.style, out)
            }
        },
    )
}

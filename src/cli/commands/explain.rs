//! `pecking explain`.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;

use anyhow::Result;

use crate::cli::args::Selection;
use crate::cli::console::Console;
use crate::cli::reading::for_each_case;
use crate::error::SizeLimit;
use crate::explain::{DRAWN, Explain};
use crate::input::SizeLimits;
use crate::problems::Problem;
use crate::render::{json, method, text};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    pub selection: Selection,
    /// Only this person, counted from 1 (duel problems)
    #[arg(long, value_name = "K")]
    pub who: Option<NonZeroUsize>,
    /// Also work the textbook solution through the case, step by step
    #[arg(long)]
    pub method: bool,
    /// Print one JSON object for each case
    #[arg(long)]
    pub json: bool,
}

pub fn run<F: Explain>(problem: &Problem<F>, args: &Args, console: &mut Console) -> Result<()> {
    let family = &problem.family;
    let all_proofs = SizeLimit { most: 2_000, what: "people for `explain --json` without `--who`" };
    let people = if args.json && args.who.is_none() { all_proofs } else { SizeLimit::PEOPLE };
    let limits = if args.method { DRAWN } else { SizeLimits { people, ..SizeLimits::POSSIBLE } };
    for_each_case(problem, &args.selection, limits, console, |number, case, out, _| {
        let who = args.who.map(|who| family.person(&case, who.get())).transpose()?;
        let explanation = family.explain(&case, who)?;
        if args.json {
            json::explanation(number, &explanation, args.method, out)?;
        } else {
            text::explanation(number, &explanation, out.style, out)?;
            if args.method {
                method::text(&explanation.method()?, out.style, out)?;
            }
        }
        Ok(ControlFlow::Continue(()))
    })
    .map(drop)
}

//! `pecking explain`.

use anyhow::Result;

use crate::cli::args::Explain;
use crate::cli::console::Console;
use crate::error::Limit;
use crate::explain;
use crate::input::Largest;
use crate::problems::Problem;
use crate::render::{json, text};

pub fn run<F: explain::Explain>(problem: &Problem<F>, args: &Explain, console: &mut Console) -> Result<()> {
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

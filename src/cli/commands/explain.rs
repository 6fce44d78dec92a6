//! `pecking explain`.

use anyhow::Result;

use crate::cli::args::Explain;
use crate::cli::console::Console;
use crate::cli::problems::Problem;
use crate::cli::render::{Json, Text};

pub fn run<F: Text + Json>(problem: &Problem<F>, args: &Explain, console: &mut Console) -> Result<()> {
    let family = &problem.family;
    super::for_each_case(problem, &args.selection, console, |number, case, out, _| {
        let who = args.who.map(|who| family.person(&case, who.get())).transpose()?;
        if args.json {
            family.json(number, &case, who, out)
        } else {
            family.text(number, &case, who, out.style, out)
        }
    })
}

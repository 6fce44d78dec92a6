//! `pecking gen`.

use std::num::NonZeroUsize;

use anyhow::{Result, bail};

use crate::cli::args::{problem, seed_or_fresh};
use crate::cli::console::Console;
use crate::generate::{Rng, Size};
use crate::problems::{AnyProblem, Family, Layout, Problem};

#[derive(clap::Args)]
pub struct Args {
    /// The problem's name, or its number at a judge, such as poj2585
    #[arg(value_parser = problem())]
    pub problem: AnyProblem,
    /// The same seed gives the same input [default: a random seed, which is printed on standard error]
    #[arg(long, value_name = "S")]
    pub seed: Option<u64>,
    /// The number of people, or the height and width of the grid [default: any that the judge allows]
    #[arg(long, value_name = "N")]
    pub size: Option<NonZeroUsize>,
    /// The number of cases
    #[arg(long, value_name = "T", default_value = "1")]
    pub cases: NonZeroUsize,
    /// The kind of input; `pecking problems PROBLEM` lists them [default: any]
    #[arg(long, value_name = "NAME")]
    pub shape: Option<String>,
}

pub fn run<F: Family>(problem: &Problem<F>, args: &Args, console: &mut Console) -> Result<()> {
    let (about, generator, count) = (&problem.about, problem.generator, args.cases.get());
    let patterns = generator.patterns_named(args.shape.as_deref())?;
    if about.layout == Layout::Single && count > 1 {
        bail!("an input for {} holds one case, so --cases must be 1", about.name);
    }
    let size = args.size.map(|size| generator.check_size(size.get())).transpose()?;
    if size.is_some_and(|size| !about.sizes.contains(&size))
        || about.layout.most_cases().is_some_and(|most| count > most)
    {
        console.err.warn(format_args!(
            "this input is outside the limits of {0}; `pecking problems {0}` shows them",
            about.name
        ));
    }

    let mut rng = Rng::new(seed_or_fresh(args.seed, &mut console.err), 0);
    for index in 0..count {
        let pattern = rng.pick(&patterns);
        let sizes = pattern.least.max(*about.sizes.start())..=*about.sizes.end();
        let case = pattern.make(Size::square(size.unwrap_or_else(|| rng.within(sizes))), &mut rng)?;
        problem.append(&case, index, count, &mut console.out)?;
    }
    Ok(())
}

//! `pecking solve`.

use anyhow::Result;

use crate::cli::args::InputFile;
use crate::cli::console::Console;
use crate::cli::reading::open;
use crate::input::Mode;
use crate::problems::{Family, Problem};

pub fn run<F: Family>(problem: &Problem<F>, args: &InputFile, console: &mut Console) -> Result<()> {
    let mut reader = open(&problem.about, args.file.as_deref(), console.input, Mode::Lenient)?;
    problem.solve(&mut reader, &mut console.out)?;
    reader.warning.iter().for_each(|warning| console.err.warn(warning));
    Ok(())
}

//! `pecking validate`.

use std::io::Write;

use anyhow::Result;

use crate::cli::args::InputFile;
use crate::cli::console::Console;
use crate::cli::reading::open;
use crate::input::{InputError, Mode};
use crate::problems::{Family, Problem};
use crate::words::count;

pub fn run<F: Family>(problem: &Problem<F>, args: &InputFile, console: &mut Console) -> Result<()> {
    let mut reader = open(&problem.about, args.file.as_deref(), console.input, Mode::Strict)?;
    match problem.validate(&mut reader) {
        Ok(cases) => {
            reader.warning.iter().for_each(|warning| console.err.warn(warning));
            let (file, name) = (&reader.scanner.name, problem.about.name);
            writeln!(console.out, "{file} is a valid input for {name}, with {}.", count(cases, "case"))?;
        }
        Err(error) => {
            console.err.say(error.downcast::<InputError>()?.render(console.err.style.colour));
            console.status = 1;
        }
    }
    Ok(())
}

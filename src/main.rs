//! The `pecking` command.

use std::{env, io, process::ExitCode};

fn main() -> ExitCode {
    pecking::cli::run(env::args_os(), io::stdin(), io::stdout(), io::stderr()).into()
}

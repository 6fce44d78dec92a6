//! The command-line tool. It is not part of the library's API; ARCHITECTURE.md has the map.

mod args;
mod commands;
mod console;
mod reading;
mod replace;
mod signals;

use std::ffi::OsString;
use std::io::{self, Read, Write};

use anstream::stream::{AsLockedWrite, RawStream};
use clap::Parser;

use crate::input::InputError;
use commands::Cli;
use console::{Console, Output};

/// Runs the tool as the whole of this executable, of which it may then start copies.
pub fn main() -> u8 {
    #[cfg(unix)]
    crate::process::start_launcher();
    // A file that grows past its limit is then a failed write, which can be undone, and not the end of us.
    #[cfg(unix)]
    let _ = signal_hook::flag::register(signal_hook::consts::SIGXFSZ, std::sync::Arc::default());
    let _headers = crate::toolchain::Precompiling::start();
    run(std::env::args_os(), io::stdin(), io::stdout(), io::stderr())
}

/// Runs the tool and returns its exit status. The first argument is the program's name.
pub fn run(
    args: impl IntoIterator<Item = impl Into<OsString> + Clone>,
    mut input: impl Read + Send,
    out: impl RawStream + AsLockedWrite + Send,
    err: impl RawStream + AsLockedWrite + Send,
) -> u8 {
    let mut console = Console { input: &mut input, out: Output::new(out), err: Output::new(err), status: 0 };
    let result = match Cli::try_parse_from(args) {
        Ok(args) => commands::run(args.command, &mut console),
        Err(usage) => {
            console.status = if usage.use_stderr() { 2 } else { 0 };
            let stream = if usage.use_stderr() { &mut console.err } else { &mut console.out };
            let text = usage.render();
            let text = if stream.style.colour { text.ansi().to_string() } else { text.to_string() };
            stream.write_all(text.as_bytes()).map_err(Into::into)
        }
    };
    // Earlier answers go out before the message about a later fault.
    let flushed = console.out.flush();
    let Err(error) = result.and(flushed.map_err(Into::into)) else { return console.status };
    if error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe) {
        return console.status;
    }
    if error.is::<crate::judge::Stopped>() {
        return signals::INTERRUPTED;
    }
    match error.downcast_ref::<InputError>() {
        Some(fault) => console.err.say(fault.render(console.err.style.colour)),
        None => console.err.say(format_args!("{} {error:#}", console.err.style.bad("error:"))),
    }
    2
}

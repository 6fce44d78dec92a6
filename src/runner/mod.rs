//! Building someone's program, and running it under limits. Knows no problem.

#[allow(dead_code)]
mod build;
mod contestant;
mod files;
#[cfg(unix)]
mod launcher;
mod order;
mod process;
mod sanitizer;
mod source;
mod tool;

use std::ffi::OsStr;

#[allow(unused_imports)]
pub use build::{Builder, Opened, Program, Unbuilt};
pub use contestant::{Contestant, Runner, Wiring};
pub use files::Files;
#[cfg(unix)]
pub use launcher::enlist;
pub use process::{Ending, INTERRUPTS, MEGABYTE, Run, raise_stack};
pub use sanitizer::first_diagnostic;

/// Words as they would be typed in a POSIX shell, so that each stays one word and stays text.
pub fn command_line(words: impl IntoIterator<Item = impl AsRef<OsStr>>) -> String {
    let quote = |word: &OsStr| {
        let word = word.to_string_lossy();
        let plain = !word.is_empty()
            && word.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_=+.,/".contains(&byte));
        if plain {
            word.into_owned()
        } else {
            shlex::Quoter::new().allow_nul(true).quote(&word).unwrap_or_default().into_owned()
        }
    };
    words.into_iter().map(|word| quote(word.as_ref())).collect::<Vec<_>>().join(" ")
}

//! Whether a program reads or writes a file of its author's, which the judge does not have.
//!
//! The text only suggests names, since the line may be under an `#ifdef` or an `if`. A name counts once a
//! run shows that the program uses it.

use std::time::Duration;

use anyhow::Result;

use super::solution::Cancel;
use super::test::Test;
use crate::excerpt::error_line;
use crate::process::{Ending, Files, Program, Runner};
use crate::source::{NamedFile, Rewrite};
use crate::toolchain::{Builder, Profile};

/// The first few names are tried.
const MAX_NAMES: usize = 4;
const PROBE_OUTPUT_BYTES: usize = 1 << 20;

#[derive(Clone, Debug, PartialEq)]
pub struct OwnFile {
    pub name: String,
    pub line: usize,
    /// The value of `--files` that gives the program what it uses, if there is one.
    pub files: Option<Files>,
}

/// What a run answered, and the file that it answered in.
#[derive(PartialEq)]
struct Reply {
    output: Vec<u8>,
    file: Option<String>,
    /// How it crashed, if it did.
    crash: Option<(Ending, Option<String>)>,
}

/// A name with a folder in it, as a name within the scratch folder.
fn flat(name: &str) -> String {
    name.replace("\\\\", "\\").replace(['/', '\\', ':'], "_")
}

/// `sample` gives an input to try.
pub(super) fn find(
    builder: &Builder,
    runner: &Runner,
    sample: &dyn Fn() -> Result<Option<Test>>,
    time_limit: Duration,
    cancel: Cancel,
) -> Result<Option<OwnFile>> {
    let (mut named, program) = (builder.named_files(), runner.program);
    named.retain(|file| program.answers.is_none() && !runner.provides(&file.name));
    named.dedup_by(|one, other| one.name == other.name);
    named.truncate(MAX_NAMES);
    let Some(sample) = (if named.is_empty() { None } else { sample()? }) else { return Ok(None) };
    let in_folders = named.iter().filter(|file| flat(&file.name) != file.name);
    let rewrite = |file: &NamedFile| Rewrite::Literal { old: file.literal.clone(), new: flat(&file.literal) };
    let rewrites: Vec<_> = in_folders.map(rewrite).collect();
    let names: Vec<_> = named.iter().map(|file| flat(&file.name)).collect();
    let probe = |program: &Program, input: Option<&str>| -> Result<Reply> {
        let outputs = names.iter().map(|name| &**name).filter(|&name| Some(name) != input);
        let runner = runner.clone().of(program).with_files(input, outputs);
        let run = runner.run(&sample.input, time_limit, PROBE_OUTPUT_BYTES, cancel)?;
        let has_ended = matches!(run.ending, Ending::Exited(_));
        let crash = (has_ended && !run.has_ended_well()).then(|| (run.ending, error_line(&run.errors)));
        let file = run.file.filter(|_| run.printed.is_some_and(|printed| printed.is_empty()));
        Ok(Reply { output: if has_ended { run.output } else { Vec::new() }, file, crash })
    };
    // A name with a folder costs a build, so it must at least have reached the compiler.
    let needs_build =
        named.iter().any(|file| flat(&file.name) != file.name && builder.may_hold(program, file));
    let rebuilt = needs_build
        .then(|| builder.with_text(builder.rewritten(&rewrites)).build(Profile::Optimised, cancel));
    let rebuilt = rebuilt.and_then(Result::ok);
    let program = rebuilt.as_ref().map_or(program, |built| &built.program);

    let mut answer = probe(program, None)?;
    let mut input = None;
    for (file, name) in named.iter().zip(&names) {
        let given = probe(program, Some(name))?;
        // A program whose answers change from run to run shows nothing.
        let answers_now = !given.output.is_empty() && given.output != answer.output;
        // With its file, it may get as far as another mistake.
        let crashes_anew = given.crash.is_some() && given.crash != answer.crash;
        if (answers_now || crashes_anew) && probe(program, Some(name))? == given {
            (answer, input) = (given, Some(file));
            break;
        }
    }
    let output = named.iter().find(|file| answer.file == Some(flat(&file.name)));
    let files = Files::new(input.map(|file| &*file.name), output.map(|file| &*file.name)).ok();
    Ok(input.or(output).map(|file| OwnFile { name: file.name.clone(), line: file.line, files }))
}

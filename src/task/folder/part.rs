//! One of a problem's own programs: its reference, its generator or its checker.

use std::ffi::OsString;
use std::path::Path;
use std::time::Duration;

use anyhow::{Result, bail, ensure};

use super::test_file::{MAX_MEGABYTES, plain_lines};
#[cfg(unix)]
use super::warm::WarmPython;
use crate::excerpt;
use crate::judge::{Cancel, ProblemFault, Stopped};
use crate::process::{Ending, MEGABYTE, Program, Run, Runner, Sandbox, Wiring};
use crate::toolchain::{BuildError, Builder, Built, Profile};

const MEMORY_BYTES: u64 = 4096 * MEGABYTE;

pub struct Part {
    /// Such as "the reference".
    role: String,
    /// As the user knows it.
    pub name: String,
    pub builder: Builder,
    pub program: Program,
    /// If so, its command is the interpreter, one option, a script that starts the source, and that script's arguments.
    pub is_python_3: bool,
    #[cfg(unix)]
    idle: std::sync::Mutex<Vec<WarmPython>>,
}

/// What one run is given.
#[derive(Default)]
pub struct Call<'a> {
    pub arguments: &'a [OsString],
    pub input: &'a [u8],
    pub time_limit: Duration,
    /// A file of its folder that takes the place of its output, if it writes one.
    pub answer_file: Option<&'static str>,
}

impl Part {
    /// Headers are also looked for in `headers`.
    pub fn build(
        role: &str,
        path: &Path,
        name: String,
        headers: &Path,
        sandbox: Option<Sandbox>,
        cancel: Cancel,
    ) -> Result<Self> {
        let builder = Builder::new(path, &[], sandbox)
            .map(|it| if headers.is_dir() { it.including(headers) } else { it });
        let (builder, Built { program, recipe, .. }) =
            match builder.and_then(|it| it.build(Profile::Optimised, cancel).map(|built| (it, built))) {
                Ok(built) => built,
                Err(BuildError::Cancelled) => bail!(Stopped),
                Err(error) => bail!(ProblemFault(format!("the {role}, {name}, cannot be built. {error:#}"))),
            };
        Ok(Self {
            role: format!("the {role}"),
            name,
            is_python_3: builder.language() == "Python" && recipe.warnings().is_empty(),
            builder,
            program,
            #[cfg(unix)]
            idle: Default::default(),
        })
    }

    pub fn run(&self, call: &Call, cancel: Cancel) -> Result<Run> {
        #[cfg(unix)]
        if self.is_python_3 && call.answer_file.is_none() && !self.builder.source().text.contains("input.txt")
        {
            let spare = self.idle.lock().expect("no job panics").pop();
            let mut python =
                spare.map_or_else(|| WarmPython::start(&self.program, &self.builder.source().path), Ok)?;
            let run =
                crate::process::shared(|| python.run(call.arguments, call.input, call.time_limit, cancel))?;
            ensure!(run.ending != Ending::Cancelled, Stopped);
            self.idle.lock().expect("no job panics").push(python);
            return Ok(Run { output: plain_lines(run.output), ..run });
        }
        Self::run_build(&self.program, call, cancel)
    }

    pub fn run_build(program: &Program, call: &Call, cancel: Cancel) -> Result<Run> {
        let mut runner = Runner::new(program, Wiring::Any(None), MEMORY_BYTES)
            .with_files(None, call.answer_file.into_iter());
        runner.arguments = call.arguments;
        let variables = vec![("PYTHONHASHSEED".into(), "0".into())];
        let run = runner.run_with(
            variables,
            call.input,
            call.time_limit,
            (2 * MAX_MEGABYTES * MEGABYTE) as usize,
            cancel,
        )?;
        ensure!(run.ending != Ending::Cancelled, Stopped);
        Ok(Run { output: plain_lines(run.output), ..run })
    }

    /// `what` follows its name. Each excerpt has a heading, and is left out if it is empty.
    pub fn fault(&self, what: &str, texts: &[(&str, &[u8])], errors: &[u8]) -> anyhow::Error {
        let excerpts = texts.iter().map(|(heading, text)| (*heading, excerpt::head(text)));
        let excerpts = excerpts
            .chain([("Its error output", excerpt::log(errors))])
            .filter(|(_, lines)| !lines.is_empty());
        let details: String = excerpts
            .map(|(heading, lines)| format!("\n\n{heading}:\n    {}", lines.join("\n    ")))
            .collect();
        ProblemFault(format!(
            "{}, {}, {what}. So no solution can be judged by it.{details}",
            self.role, self.name
        ))
        .into()
    }
}

/// How a run went wrong, as what follows a program's name.
pub fn mishap(run: &Run, time_limit: Duration) -> String {
    match run.ending {
        Ending::Exited(status) => format!("crashes ({status})"),
        Ending::TimedOut => format!("does not end within {} s", time_limit.as_secs_f32()),
        Ending::OutOfMemory => "runs out of memory".into(),
        _ => "writes too much, or starts too many processes".into(),
    }
}

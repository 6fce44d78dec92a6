//! One run of a compiler.

use std::ffi::OsString;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;
use std::{env, fs, io};

use anyhow::{Context, Result, bail, ensure};

use super::BuildError;
use super::languages::Recipe;
use super::output::CompilerOutput;
use crate::process::{Ending, Limits, MEGABYTE, supervise};
use crate::words::list;

/// Far more than a compiler needs for a contest's source.
const LIMITS: Limits = Limits { time: Duration::from_secs(30), memory: 4096 * MEGABYTE, output: 256 << 10 };

pub struct Compiled {
    pub command: Vec<OsString>,
    pub is_built: bool,
    /// Where an interpreter says that it lies.
    pub interpreter: Option<OsString>,
    pub complaints: CompilerOutput,
}

#[derive(Debug, thiserror::Error)]
#[error("cannot start {0}; is it installed?")]
pub struct NoTool(String);

/// Writes a recipe's files into `folder`, and runs the first of its tools that starts.
pub fn compile(recipe: &Recipe, source: &Path, folder: &Path, cancel: &dyn Fn() -> bool) -> Result<Compiled> {
    for (path, text) in recipe.files.iter().chain(&recipe.copy) {
        let written =
            fs::create_dir_all(path.parent().unwrap_or(folder)).and_then(|()| fs::write(path, text));
        written.with_context(|| format!("cannot write {}", path.display()))?;
    }
    for tool in &recipe.tools {
        let words = [&tool[..], &recipe.arguments].concat();
        let mut command = Command::new(&words[0]);
        command.args(&words[1..]).envs(recipe.variables.iter().copied()).stdin(Stdio::null());
        // A compiler that is killed leaves its own scratch files behind.
        command.env("TMPDIR", folder).env("TMP", folder);
        // The passes of MinGW find their DLLs, which lie beside the compiler, only through the path.
        if let Some(beside) = Path::new(&words[0]).parent().filter(|beside| cfg!(windows) && beside.is_dir())
        {
            let path = env::var_os("PATH").unwrap_or_default();
            command.env("PATH", env::join_paths([beside.into()].into_iter().chain(env::split_paths(&path)))?);
        }
        let run = supervise(command, LIMITS, &|_| false, cancel);
        ensure!(!cancel(), BuildError::Cancelled);
        let run = match run {
            Err(error) if error.downcast_ref().map(io::Error::kind) == Some(io::ErrorKind::NotFound) => {
                continue;
            }
            run => run.with_context(|| format!("cannot start `{}`", words[0].display()))?,
        };
        let stopped =
            |why| BuildError::refused(format!("{} does not compile: the compiler {why}", source.display()));
        let is_built = match run.ending {
            Ending::Exited(status) => status.success(),
            Ending::Flooded => false,
            Ending::TimedOut => bail!(stopped(format!("took over {} seconds", LIMITS.time.as_secs()))),
            Ending::OutOfMemory => bail!(stopped(format!("took over {} MB", LIMITS.memory / MEGABYTE))),
            Ending::Cancelled => bail!(BuildError::Cancelled),
        };
        let [mut out, errors] =
            [&run.output, &run.errors].map(|text| String::from_utf8_lossy(text).into_owned());
        let interpreter = recipe.names_itself.then(|| OsString::from(std::mem::take(&mut out).trim_end()));
        // A launcher with nothing behind it.
        if interpreter.as_ref().is_some_and(|path| path.is_empty()) {
            continue;
        }
        let mut said = out + &errors;
        ensure!(
            is_built || !said.trim().is_empty(),
            "`{}` failed without a word; check that it is installed whole",
            words[0].display()
        );
        if let Some((copy, _)) = &recipe.copy {
            said = said.replace(&*copy.to_string_lossy(), &source.to_string_lossy());
        }
        return Ok(Compiled { command: words, is_built, interpreter, complaints: CompilerOutput(said) });
    }
    bail!(NoTool(list(recipe.tools.iter().map(|tool| format!("`{}`", tool[0].display())), "or")))
}

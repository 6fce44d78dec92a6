//! One run of a compiler, on exactly the text that it is given.

use std::ffi::OsString;
use std::path::Path;
use std::process::Stdio;
use std::time::Duration;
use std::{env, fs, io};

use anyhow::{Context, anyhow};

use super::error::{BuildError, MissingTool};
use super::installation::Installation;
use super::language::{Commands, Language, Target};
use super::output::CompilerOutput;
use super::recipe::Recipe;
use crate::process::{
    Confinement, Ending, Limits, MEGABYTE, Program, Role, Run, Sandbox, command_line, plain_command,
    scratch_folder, supervise,
};
use crate::source::Source;
use crate::words::list;

/// Far more than a compiler needs for a contest's source.
const LIMITS: Limits = Limits { time: Duration::from_secs(30), memory: 4096 * MEGABYTE, output: 256 << 10 };

/// How systems say that a disk is full, in small letters.
const DISK_FULL: [&str; 4] =
    ["no space left on device", "disk quota exceeded", "disc quota exceeded", "not enough space on the disk"];

/// A program, and how it came to be.
pub struct Built {
    pub program: Program,
    pub recipe: Recipe,
    /// Such as `built with: c++ -O2`.
    pub summary: String,
}

pub struct Compiled {
    /// `None` if the text does not compile.
    pub program: Option<Program>,
    pub output: CompilerOutput,
    /// The compiler and its flags, with no path of a scratch folder.
    pub summary: String,
}

/// Builds in a new scratch folder. It makes none of the recipe's rewrites: see [`Language::rewrite`].
pub fn compile(
    language: &Language,
    source: &Source,
    recipe: &Recipe,
    sandbox: Option<&Sandbox>,
    cancel: &dyn Fn() -> bool,
) -> Result<Compiled, BuildError> {
    let folder = scratch_folder()?;
    let code = &language.tokens(source);
    let commands = (language.commands)(&Target { source, code, recipe, folder: folder.path() })?;
    for (path, text) in commands.files.iter().chain(&commands.copy) {
        let written = fs::create_dir_all(path.parent().unwrap_or(path)).and_then(|()| fs::write(path, text));
        written.with_context(|| format!("cannot write {}", path.display()))?;
    }
    for tool in &commands.tools {
        let installation = sandbox.map(|_| Installation::of(tool, language.locate)).unwrap_or_default();
        let sandbox = sandbox.map(|sandbox| installation.allow_in(sandbox).reading([folder.path()]));
        let words =
            [&[installation.program.clone().map_or(tool[0].clone(), Into::into)], &tool[1..]].concat();
        let Some(run) = run_tool(&words, &commands, folder.path(), sandbox.as_ref(), cancel)? else {
            continue;
        };
        let is_built = is_built(run.ending, &source.path)?;
        let [mut printed, errors] =
            [&run.output, &run.errors].map(|text| String::from_utf8_lossy(text).into_owned());
        let interpreter =
            commands.prints_own_path.then(|| OsString::from(std::mem::take(&mut printed).trim_end()));
        // A launcher with nothing behind it.
        if interpreter.as_ref().is_some_and(|path| path.is_empty()) {
            continue;
        }
        let mut output = printed + &errors;
        if !is_built && output.trim().is_empty() {
            let tool = tool[0].display();
            let why = format!("`{tool}` failed and gave no reason; check that it is fully installed");
            return Err(anyhow!(MissingTool(why)).into());
        }
        // A compiler quotes the source, which may hold the same words.
        let texts = || recipe.neighbours().chain([source]).map(|file| &file.text);
        let is_full = |sign: &&&str| {
            output.to_lowercase().contains(**sign)
                && !texts().any(|text| text.to_lowercase().contains(**sign))
        };
        if let Some(sign) = DISK_FULL.iter().filter(|_| !is_built).find(is_full) {
            return Err(anyhow!("`{}` cannot write its files: {sign}", tool[0].display()).into());
        }
        if let Some((copy, _)) = &commands.copy {
            output = output.replace(&*copy.to_string_lossy(), &source.path.to_string_lossy());
        }
        if let Some(fault) = commands.fault.as_ref().filter(|_| is_built) {
            output = format!("{}: error: {fault}", source.path.display());
        }
        let verb = if language.is_compiled { "built" } else { "run" };
        let summary = format!("{verb} with: {}", command_line(tool.iter().chain(&commands.flags)));
        let mut command = Vec::from_iter(interpreter.into_iter().chain(commands.run));
        command[0] = installation.resolve(&command[0]);
        let program = Program {
            command,
            sandbox,
            answers: recipe.driver.map(|driver| driver.answers),
            folder: Some(folder),
            ..Program::default()
        };
        let program = (is_built && commands.fault.is_none()).then_some(program);
        return Ok(Compiled { program, output: CompilerOutput(output), summary });
    }
    let tools = list(commands.tools.iter().map(|tool| format!("`{}`", tool[0].display())), "or");
    Err(anyhow!(MissingTool(format!("cannot start {tools}; is it installed?"))).into())
}

/// `None` if it is not installed.
fn run_tool(
    tool: &[OsString],
    commands: &Commands,
    folder: &Path,
    sandbox: Option<&Sandbox>,
    cancel: &dyn Fn() -> bool,
) -> Result<Option<Run>, BuildError> {
    let mut command = plain_command(&tool[0]);
    command.args(&tool[1..]).args(&commands.flags).args(&commands.arguments);
    command.envs(commands.variables.iter().copied()).stdin(Stdio::null());
    // A compiler that is killed leaves its own scratch files behind.
    command.env("TMPDIR", folder).env("TMP", folder);
    // The passes of MinGW find their DLLs, which lie beside the compiler, only through the path.
    if let Some(beside) = Path::new(&tool[0]).parent().filter(|beside| cfg!(windows) && beside.is_dir()) {
        let path = env::var_os("PATH").unwrap_or_default();
        let path = env::join_paths([beside.into()].into_iter().chain(env::split_paths(&path)));
        command.env("PATH", path.context("cannot extend PATH")?);
    }
    let confinement =
        sandbox.map(|sandbox| Confinement { sandbox, scratch: folder, role: Role::Compiler, group: None });
    match supervise(command, confinement, LIMITS, &|_| false, cancel) {
        _ if cancel() => Err(BuildError::Cancelled),
        Err(error) if error.downcast_ref().map(io::Error::kind) == Some(io::ErrorKind::NotFound) => Ok(None),
        run => Ok(Some(run?)),
    }
}

pub(super) fn is_built(ending: Ending, source: &Path) -> Result<bool, BuildError> {
    let stopped =
        |why| BuildError::refused(format!("{} does not compile: the compiler {why}", source.display()));
    match ending {
        Ending::Exited(status) => Ok(status.success()),
        Ending::Flooded | Ending::TooManyProcesses | Ending::TooManyFiles => Ok(false),
        Ending::TimedOut => Err(stopped(format!("took over {} seconds", LIMITS.time.as_secs()))),
        Ending::OutOfMemory => Err(stopped(format!("took over {} MB", LIMITS.memory / MEGABYTE))),
        Ending::Cancelled => Err(BuildError::Cancelled),
    }
}

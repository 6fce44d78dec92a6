//! One run of the first of a language's compilers that is installed, on exactly the text that it is given.

use std::ffi::{OsStr, OsString};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;
use std::{env, fs, io};

use anyhow::{Context, Result, anyhow, bail};

use super::error::{BuildError, MissingTool};
use super::installation::Installation;
use super::language::{Commands, Language, Target, executable, words};
use super::output::CompilerOutput;
use super::precompiled;
use super::recipe::Recipe;
use crate::process::{self, Confinement, Ending, Limits, MEGABYTE, Program, Role, Sandbox, supervise};
use crate::source::Source;
use crate::words::list;

/// Far more than a compiler needs for a contest's source.
pub const LIMITS: Limits =
    Limits { time: Duration::from_secs(30), memory: 4096 * MEGABYTE, output: 256 << 10 };

/// How systems say that a disk is full, in small letters.
const DISK_FULL: [&str; 4] =
    ["no space left on device", "disk quota exceeded", "disc quota exceeded", "not enough space on the disk"];

/// A program, and how it came to be.
pub struct Built {
    pub program: Program,
    pub recipe: Recipe,
    /// Such as `built with: c++ -O2`, with no path of a scratch folder.
    pub summary: String,
}

pub struct Compiled {
    /// `None` if the text does not compile.
    pub built: Option<Built>,
    pub output: CompilerOutput,
}

/// Builds in a new scratch folder. It makes none of the recipe's rewrites: see [`Language::rewrite`].
pub fn compile(
    language: &Language,
    source: &Source,
    recipe: &Recipe,
    sandbox: Option<&Sandbox>,
    limits: Limits,
    cancel: &dyn Fn() -> bool,
) -> Result<Compiled, BuildError> {
    let folder = process::scratch_folder()?;
    let (code, scratch) = (&language.tokens(source), folder.path());
    let commands = (language.commands)(&Target { source, code, recipe, folder: scratch })?;
    for (path, text) in commands.files.iter().chain(&commands.copy) {
        let written = fs::create_dir_all(path.parent().unwrap_or(path)).and_then(|()| fs::write(path, text));
        written.with_context(|| format!("cannot write {}", path.display()))?;
    }
    for tool in &commands.tools {
        let installation = sandbox.map(|_| Installation::of(tool, language.locate)).unwrap_or_default();
        let confined = sandbox.map(|sandbox| installation.allow_in(sandbox).reading([scratch]));
        let program = installation.program.clone().unwrap_or(tool[0].clone().into());
        let run_tool = |arguments: &[OsString], scratch: &Path, sandbox: Option<&Sandbox>| {
            let command = tool_command(&program, &tool[1..], &commands, arguments, scratch)?;
            let confinement =
                sandbox.map(|sandbox| Confinement { sandbox, scratch, role: Role::Compiler, group: None });
            process::shared(|| supervise(command, confinement, limits, &|_| false, cancel))
        };
        let with_flags = [&tool[..], &commands.flags].concat();
        let make = |arguments: Vec<_>, folder: &Path| {
            run_tool(&arguments, folder, confined.as_ref()).is_ok_and(|run| run.has_ended_well())
        };
        let header = commands.header.and_then(|name| precompiled::folder(&with_flags, name, make));
        let header = header.as_ref().map(|folder| folder.path());
        let arguments =
            [header.map_or(Vec::new(), |folder| words!["-I", folder]), commands.arguments.clone()].concat();
        let run = match run_tool(&arguments, scratch, confined.as_ref().map(|it| it.reading(header)).as_ref())
        {
            _ if cancel() => return Err(BuildError::Cancelled),
            Err(error) if error.downcast_ref().map(io::Error::kind) == Some(io::ErrorKind::NotFound) => {
                continue;
            }
            run => run?,
        };
        let is_built = is_built(run.ending, &source.path, limits)?;
        let [mut output, errors] =
            [&run.output, &run.errors].map(|text| String::from_utf8_lossy(text).into_owned());
        if header.is_some() && !is_built && precompiled::FAULTS.iter().any(|sign| errors.contains(sign)) {
            precompiled::forget(&with_flags);
            return compile(language, source, recipe, sandbox, limits, cancel);
        }
        let interpreter =
            commands.prints_own_path.then(|| OsString::from(std::mem::take(&mut output).trim_end()));
        // A launcher with nothing behind it.
        if interpreter.as_ref().is_some_and(|path| path.is_empty()) {
            continue;
        }
        output += &errors;
        match &commands.fault {
            _ if !is_built => check_machine(&tool[0], &output, recipe.neighbours().chain([source]))?,
            Some(fault) => output = format!("{}: error: {fault}", source.path.display()),
            None => {}
        }
        if let Some((copy, _)) = &commands.copy {
            output = output.replace(&*copy.to_string_lossy(), &source.path.to_string_lossy());
        }
        let verb = if language.is_compiled { "built" } else { "run" };
        let summary = format!("{verb} with: {}", process::command_line(&with_flags));
        let mut command = Vec::from_iter(interpreter.into_iter().chain(commands.run));
        command.extend(command.is_empty().then(|| executable(scratch).into()));
        command[0] = installation.resolve(&command[0]);
        let program = Program {
            command,
            sandbox: confined,
            answers: recipe.driver.map(|it| it.answers),
            folder: Some(folder),
            ..Program::default()
        };
        let built = (is_built && commands.fault.is_none()).then(|| Built {
            program,
            recipe: recipe.clone(),
            summary,
        });
        return Ok(Compiled { built, output: CompilerOutput(output) });
    }
    let tools = list(commands.tools.iter().map(|tool| format!("`{}`", tool[0].display())), "or");
    Err(anyhow!(MissingTool(format!("cannot start {tools}; is it installed?"))).into())
}

fn tool_command(
    program: &Path,
    words: &[OsString],
    commands: &Commands,
    arguments: &[OsString],
    scratch: &Path,
) -> Result<Command> {
    let mut command = process::plain_command(program.as_ref());
    command.args(words).args(&commands.flags).args(arguments);
    command.envs(commands.variables.iter().copied()).stdin(Stdio::null());
    // A compiler that is killed leaves its own scratch files behind.
    command.env("TMPDIR", scratch).env("TMP", scratch);
    // The passes of MinGW find their DLLs, which lie beside the compiler, only through the path.
    if let Some(beside) = program.parent().filter(|beside| cfg!(windows) && beside.is_dir()) {
        let path = env::var_os("PATH").unwrap_or_default();
        let path = env::join_paths([beside.into()].into_iter().chain(env::split_paths(&path)));
        command.env("PATH", path.context("cannot extend PATH")?);
    }
    Ok(command)
}

/// Fails if what a tool said of these files shows that the fault is the machine's.
fn check_machine<'a>(tool: &OsStr, output: &str, files: impl Iterator<Item = &'a Source>) -> Result<()> {
    let (tool, output) = (tool.display(), output.to_lowercase());
    if output.trim().is_empty() {
        bail!(MissingTool(format!("`{tool}` failed and gave no reason; check that it is fully installed")));
    }
    // A compiler quotes the source, which may hold the same words.
    let texts = String::from_iter(files.map(|file| file.text.to_lowercase()));
    let sign = DISK_FULL.iter().find(|&sign| output.contains(sign) && !texts.contains(sign));
    sign.map_or(Ok(()), |sign| bail!("`{tool}` cannot write its files: {sign}"))
}

fn is_built(ending: Ending, source: &Path, limits: Limits) -> Result<bool, BuildError> {
    let taken = match ending {
        Ending::Exited(status) => return Ok(status.success()),
        Ending::Flooded | Ending::TooManyProcesses | Ending::TooManyFiles => return Ok(false),
        Ending::Cancelled => return Err(BuildError::Cancelled),
        Ending::TimedOut => format!("{} seconds", limits.time.as_secs_f64()),
        Ending::OutOfMemory => format!("{} MB", limits.memory / MEGABYTE),
    };
    Err(BuildError::refused(format!("{} does not compile: the compiler took over {taken}", source.display())))
}

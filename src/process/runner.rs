//! Gives a program an input wherever it may look for one, and finds its answer.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{self, Path};
use std::time::Duration;

use anyhow::{Context, Result};

use super::files::{Files, USUAL_FILES};
use super::machine::shared;
use super::program::Program;
use super::request::RunRequest;
use super::scratch::scratch_folder;
use super::supervise::{Ending, Limits, Run};

/// Where a program's input and output are.
#[derive(Clone, Copy)]
pub enum Wiring<'a> {
    /// In these and nowhere else.
    Fixed(&'a Files),
    /// In the standard streams. A source may use the usual files instead, or these, the judge's.
    Any(Option<[&'a str; 2]>),
}

#[derive(Clone)]
pub struct Runner<'a> {
    pub program: &'a Program,
    /// The input is put in each of these files, and the first is standard input too if `has_stdin`.
    input_files: Vec<&'a str>,
    has_stdin: bool,
    /// The first of these files that is not empty is the answer, or else standard output if `may_print`.
    output_files: Vec<&'a str>,
    may_print: bool,
    memory_limit: u64,
    pub arguments: &'a [OsString],
}

impl<'a> Runner<'a> {
    pub fn new(program: &'a Program, wiring: Wiring<'a>, memory_limit: u64) -> Self {
        let (input_files, output_files, has_stdin, may_print) = match (program.answers, wiring) {
            (Some(answers), _) => (Vec::new(), vec![answers], true, false),
            (None, Wiring::Fixed(Files { input, output })) => {
                let [input_files, output_files] = [input, output].map(|name| Vec::from_iter(name.as_deref()));
                (input_files, output_files, input.is_none(), output.is_none())
            }
            (None, Wiring::Any(_)) if program.folder.is_none() => (Vec::new(), Vec::new(), true, true),
            (None, Wiring::Any(judges)) => {
                let (input_files, output_files) =
                    judges.into_iter().chain([USUAL_FILES]).map(Into::into).unzip();
                (input_files, output_files, true, true)
            }
        };
        Self { program, input_files, has_stdin, output_files, may_print, memory_limit, arguments: &[] }
    }

    pub fn rewired(self, wiring: Wiring<'a>) -> Self {
        Self::new(self.program, wiring, self.memory_limit)
    }

    /// Another build of the same source.
    pub fn of(self, program: &'a Program) -> Self {
        Self { program, ..self }
    }

    /// Also puts the input in this file, and looks for the answer in those.
    pub fn with_files(mut self, input: Option<&'a str>, outputs: impl Iterator<Item = &'a str>) -> Self {
        self.input_files.extend(input);
        self.output_files.extend(outputs);
        self
    }

    /// Whether a file of this name is one that the program is meant to use.
    pub fn provides(&self, name: &str) -> bool {
        let name = name.strip_prefix("./").unwrap_or(name);
        self.input_files.contains(&name) || self.output_files.contains(&name)
    }

    fn input_names(&self) -> &[&str] {
        if self.input_files.is_empty() { &["pecking.in"] } else { &self.input_files }
    }

    /// Leaves only the input's files, and fails if the folder holds another folder.
    fn clear(&self, folder: &Path) -> io::Result<()> {
        for entry in fs::read_dir(folder)? {
            let entry = entry?;
            let is_input = self.input_names().iter().any(|&name| entry.file_name() == name);
            if !is_input
                || !entry.metadata().is_ok_and(|file| file.is_file() && !file.permissions().readonly())
            {
                fs::remove_file(entry.path())?;
            }
        }
        Ok(())
    }

    fn request(&self, scratch: &Path, input: &[u8], limits: Limits) -> io::Result<RunRequest> {
        for name in self.input_names() {
            // To write over a file takes less time than to make one, or to empty it first.
            let mut file =
                File::options().write(true).create(true).truncate(false).open(scratch.join(name))?;
            file.write_all(input).and_then(|()| file.set_len(input.len() as u64))?;
        }

        let is_built = self.program.folder.is_some();
        let has_files = !self.input_files.is_empty() || !self.output_files.is_empty();
        let mut command = [&self.program.command, self.arguments].concat();
        if has_files && !is_built {
            self.anchor(&mut command)?;
        }
        Ok(RunRequest {
            command,
            variables: Vec::new(),
            folder: (is_built || has_files).then(|| scratch.into()),
            stdin: self.has_stdin.then(|| scratch.join(self.input_names()[0]).into()),
            output_files: self.output_files.iter().map(|name| scratch.join(name).into()).collect(),
            may_print: self.may_print,
            is_built,
            sandbox: self.program.sandbox.clone(),
            limits,
        })
    }

    /// Makes the words that name a file absolute, so that they still do in another folder. The
    /// program's own files are meant to move.
    fn anchor(&self, words: &mut [OsString]) -> io::Result<()> {
        let own = self
            .input_files
            .iter()
            .chain(&self.output_files)
            .map(path::absolute)
            .collect::<io::Result<Vec<_>>>()?;
        for (index, word) in words.iter_mut().enumerate() {
            let option =
                word.to_str().filter(|word| word.starts_with('-')).and_then(|word| word.split_once('='));
            let (prefix, path) = option.map_or((String::new(), Path::new(word)), |(key, value)| {
                (format!("{key}="), Path::new(value))
            });
            // A program's bare name is looked up on the PATH.
            if path.exists() && (index > 0 || path.components().count() > 1) {
                let absolute = path::absolute(path)?;
                if !own.contains(&absolute) {
                    *word = [prefix.into(), absolute.into_os_string()].into_iter().collect();
                }
            }
        }
        Ok(())
    }

    /// Puts the answer in `run.output`, if it is in a file.
    fn fetch_answer(&self, run: &mut Run, scratch: &Path, most_read: usize) -> io::Result<()> {
        let length =
            |name: &str| Some(fs::metadata(scratch.join(name)).ok().filter(|file| file.is_file())?.len());
        let made: Vec<(&str, u64)> =
            self.output_files.iter().filter_map(|&name| Some((name, length(name)?))).collect();
        let written = made.iter().find(|&&(_, length)| length > 0);
        let required = self.output_files.first().copied().filter(|_| !self.may_print);
        run.file = written.or(made.first()).map(|&(name, _)| name).or(required).map(Into::into);
        if written.is_some() || !self.may_print {
            run.printed = Some(std::mem::take(&mut run.output));
        }
        if let Some((name, _)) = written {
            File::open(scratch.join(name))?.take(most_read as u64).read_to_end(&mut run.output)?;
        }
        Ok(())
    }

    /// It may write `most` bytes, and is stopped once `cancel` says so.
    pub fn run(
        &self,
        input: &[u8],
        time_limit: Duration,
        most: usize,
        cancel: &dyn Fn() -> bool,
    ) -> Result<Run> {
        self.run_with(Vec::new(), input, time_limit, most, cancel)
    }

    /// With these variables in its environment.
    pub fn run_with(
        &self,
        variables: Vec<(String, OsString)>,
        input: &[u8],
        time_limit: Duration,
        most: usize,
        cancel: &dyn Fn() -> bool,
    ) -> Result<Run> {
        let spare = || self.program.spare_folders.lock().expect("no run panics");
        let scratch = spare().pop();
        let scratch =
            scratch.filter(|used| self.clear(used.path()).is_ok()).map_or_else(scratch_folder, Ok)?;
        // One byte too many is enough to show a flood.
        let limits = Limits { time: time_limit, memory: self.memory_limit, output: most + 1 };
        let request =
            self.request(scratch.path(), input, limits).map(|request| RunRequest { variables, ..request });
        let request =
            request.with_context(|| format!("cannot write the input in {}", scratch.path().display()))?;
        #[cfg(unix)]
        let mut run = shared(|| self.program.launchers.run(&request, cancel))?;
        #[cfg(not(unix))]
        let mut run = shared(|| request.run(None, cancel))?;
        self.fetch_answer(&mut run, scratch.path(), limits.output)
            .context("cannot read the program's answer")?;
        if run.output.len() > most {
            run.ending = Ending::Flooded;
        }
        spare().push(scratch);
        Ok(run)
    }
}

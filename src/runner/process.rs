//! One run of a program, in bounded time and memory, leaving no process behind.
//!
//! The input is a file and not a pipe, so nothing can deadlock, and a program need not read it.

use std::collections::VecDeque;
use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{self, Path};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use process_wrap::std::{ChildWrapper, CommandWrap};

use super::Program;

/// How much of the end of standard error is kept.
const TAIL: usize = 64 << 10;
/// How often a waiting run looks at the clock and at Ctrl-C.
const TICK: Duration = Duration::from_millis(10);

/// From now on, programs get the stack that most judges give, which is far more than a shell's.
pub fn raise_stack() {
    #[cfg(unix)]
    {
        use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
        let limit = getrlimit(Resource::Stack);
        let current = limit.current.map(|now| now.max(256 << 20).min(limit.maximum.unwrap_or(u64::MAX)));
        let _where_allowed = setrlimit(Resource::Stack, Rlimit { current, ..limit });
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Ending {
    Exited(ExitStatus),
    TimedOut,
    /// It wrote more than it may.
    Flooded,
    /// Its result was no longer wanted.
    Cancelled,
}

pub struct Run {
    pub ending: Ending,
    pub output: Vec<u8>,
    /// The end of standard error.
    pub errors: Vec<u8>,
    pub elapsed: Duration,
}

/// Anything that answers an input.
pub trait Contestant: Sync {
    /// It may write `most` bytes, and is stopped once `cancel` says so.
    fn run(&self, input: &[u8], time_limit: Duration, most: usize, cancel: &dyn Fn() -> bool) -> Result<Run>;
}

pub struct Runner<'a> {
    pub program: &'a Program,
    /// The program reads `NAME.in` and writes `NAME.out`.
    pub files: Option<&'a str>,
}

/// Kills a program and all that it started when it goes out of scope.
struct Group(Box<dyn ChildWrapper>);

impl Drop for Group {
    fn drop(&mut self) {
        // Killing fails if they are all gone already.
        let _ = self.0.start_kill();
        let _ = self.0.wait();
    }
}

impl Contestant for Runner<'_> {
    fn run(&self, input: &[u8], time_limit: Duration, most: usize, cancel: &dyn Fn() -> bool) -> Result<Run> {
        let scratch =
            tempfile::Builder::new().prefix("pecking-").tempdir().context("cannot make a scratch folder")?;
        let file =
            |extension| scratch.path().join(format!("{}.{extension}", self.files.unwrap_or("pecking")));
        let (input_file, output_file) = (file("in"), file("out"));
        fs::write(&input_file, input).with_context(|| format!("cannot write {}", input_file.display()))?;

        let started = Instant::now();
        let mut group = self.start(scratch.path(), &input_file)?;
        let errors = collect(group.0.stderr().take(), read_tail)?;
        let output = collect(group.0.stdout().take(), move |pipe| read_head(pipe, most))?;
        let (mut printed, mut nap) = (None, Duration::from_micros(50));
        let ending = loop {
            // The end of the output nearly always means the end of the program, so wait for that first.
            match output.recv_timeout(TICK) {
                Ok(bytes) => printed = Some(bytes),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => {
                    thread::sleep(nap);
                    nap = TICK.min(nap * 2);
                }
            }
            let written = fs::metadata(&output_file).map_or(0, |file| file.len() as usize);
            if printed.as_ref().map_or(0, Vec::len).max(written) > most {
                break Ending::Flooded;
            } else if let Some(status) = group.0.try_wait()? {
                break Ending::Exited(status);
            } else if cancel() {
                break Ending::Cancelled;
            } else if started.elapsed() > time_limit {
                break Ending::TimedOut;
            }
        };
        let elapsed = started.elapsed();
        drop(group);

        // The pipes close now, unless a process left the group. That one is not waited for.
        let rest = |pipe: Receiver<Vec<u8>>| pipe.recv_timeout(Duration::from_secs(2)).unwrap_or_default();
        let output = match self.files {
            Some(_) => File::open(output_file).map(|file| read_head(file, most)).unwrap_or_default(),
            None => printed.unwrap_or_else(|| rest(output)),
        };
        let ending = if output.len() > most { Ending::Flooded } else { ending };
        Ok(Run { ending, output, errors: rest(errors), elapsed })
    }
}

impl Runner<'_> {
    fn start(&self, scratch: &Path, input: &Path) -> Result<Group> {
        let mut words = self.program.command.clone();
        if let (Some(name), None) = (self.files, &self.program.folder) {
            anchor(&mut words, name)?;
        }
        let mut command = Command::new(&words[0]);
        command.args(&words[1..]).stderr(Stdio::piped());
        match self.files {
            Some(_) => command.stdin(Stdio::null()).stdout(Stdio::null()),
            None => command.stdin(File::open(input)?).stdout(Stdio::piped()),
        };
        if self.files.is_some() || self.program.folder.is_some() {
            command.current_dir(scratch);
        }
        if self.program.folder.is_some() && std::env::var_os("ASAN_OPTIONS").is_none() {
            // No judge minds a leak.
            command.env("ASAN_OPTIONS", "detect_leaks=0");
        }
        let mut command = CommandWrap::from(command);
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessGroup::leader());
        #[cfg(windows)]
        command.wrap(process_wrap::std::JobObject);
        Ok(Group(command.spawn().with_context(|| format!("cannot start `{}`", words[0].display()))?))
    }
}

/// Makes the words that name a file absolute, so that they still do in another folder. The
/// program's own `NAME.in` and `NAME.out` are meant to move.
fn anchor(words: &mut [OsString], name: &str) -> io::Result<()> {
    let own = ["in", "out"].map(|extension| path::absolute(format!("{name}.{extension}")).ok());
    for (index, word) in words.iter_mut().enumerate() {
        let option = word.to_str().filter(|word| word.starts_with('-')).and_then(|word| word.split_once('='));
        let (prefix, path) = option
            .map_or((String::new(), Path::new(word)), |(key, value)| (format!("{key}="), Path::new(value)));
        // A program's bare name is looked up on the PATH.
        if path.exists() && (index > 0 || path.components().count() > 1) {
            let absolute = path::absolute(path)?;
            if !own.contains(&Some(absolute.clone())) {
                *word = [prefix.into(), absolute.into_os_string()].into_iter().collect();
            }
        }
    }
    Ok(())
}

/// Reads a pipe, if there is one, on a thread of its own.
fn collect<P: Send + 'static>(
    pipe: Option<P>,
    read: impl FnOnce(P) -> Vec<u8> + Send + 'static,
) -> Result<Receiver<Vec<u8>>> {
    let (sender, receiver) = mpsc::channel();
    if let Some(pipe) = pipe {
        thread::Builder::new().spawn(move || sender.send(read(pipe))).context("cannot start a thread")?;
    }
    Ok(receiver)
}

/// Up to one byte more than `most`. What was read before an error is all there is.
fn read_head(source: impl Read, most: usize) -> Vec<u8> {
    let mut bytes = Vec::new();
    let _ = source.take(most as u64 + 1).read_to_end(&mut bytes);
    bytes
}

fn read_tail(mut source: impl Read) -> Vec<u8> {
    let mut tail = VecDeque::new();
    while io::copy(&mut (&mut source).take(TAIL as u64), &mut tail).is_ok_and(|read| read > 0) {
        tail.drain(..tail.len().saturating_sub(TAIL));
    }
    tail.into()
}

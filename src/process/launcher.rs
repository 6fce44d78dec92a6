//! Small copies of this executable, which stay alive and start programs for it, one at a time.
//!
//! On Linux a child's peak memory starts at its parent's, and the judge is large. A launcher also
//! hears no key of the terminal's, so Ctrl-Z cannot disturb a run, and it kills its program if the
//! judge dies, however that happens.
//!
//! A program in the sandbox joins a process group that it cannot leave, so that one signal ends all its
//! processes, however fast they multiply. That group is kept in being by a process that has ended and is not
//! waited for.
//!
//! A request is a line of JSON on a socket. The reply is another, followed by the two streams.

use std::env;
use std::io::{self, BufRead, BufReader, ErrorKind, Read, Write};
use std::net::Shutdown;
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::{self, Child, Stdio};
use std::sync::{Arc, Mutex, OnceLock};

use anyhow::{Context, Result, anyhow};
use rustix::event::{PollFd, PollFlags, Timespec, poll};

use super::request::RunRequest;
use super::sandbox::limit_children;
use super::supervise::{Ending, INTERRUPTS, Run, TICK, adopt_orphans, kill_orphans};

/// The argument that makes this executable a launcher.
const FLAG: &str = "--internal-launcher";
/// A launcher that has held more output than this is no longer small, and is replaced.
const MOST_BYTES_HELD: usize = 128 << 10;

/// Not set where the library is part of another executable, such as a test.
static EXECUTABLE: OnceLock<PathBuf> = OnceLock::new();

/// The run and the lengths of its streams, or why there was no run.
type Reply = Result<(Run, [usize; 2]), String>;

/// For the start of `main`. In a launcher it never returns; elsewhere it lets runs use launchers.
pub fn start_launcher() {
    if env::args_os().nth(1).is_some_and(|argument| argument == FLAG) {
        process::exit(serve().is_err().into());
    }
    if let Ok(executable) = env::current_exe() {
        EXECUTABLE.get_or_init(|| executable);
    }
}

fn serve() -> Result<()> {
    // If the judge gets these too, it hangs up, and we must be there to kill the program.
    INTERRUPTS
        .into_iter()
        .try_for_each(|signal| signal_hook::flag::register(signal, Arc::default()).map(drop))?;
    adopt_orphans();
    let group = env::args().nth(2).and_then(|group| group.parse().ok()).inspect(|_| limit_children());
    let mut socket = &UnixStream::from(io::stdin().as_fd().try_clone_to_owned()?);
    for line in BufReader::new(socket).lines() {
        // Nothing is sent during a run, so anything to read is the end of the socket.
        let is_hung_up =
            || poll(&mut [PollFd::new(socket, PollFlags::IN)], Some(&Timespec::default())) == Ok(1);
        let run = serde_json::from_str::<RunRequest>(&line?)?.run(group, &is_hung_up);
        kill_orphans();
        let reply = run.as_ref().map(|run| (run, [run.output.len(), run.errors.len()]));
        let mut bytes = serde_json::to_vec(&reply.map_err(|error| format!("{error:#}")))?;
        bytes.push(b'\n');
        run.into_iter().for_each(|run| bytes.extend([run.output, run.errors].concat()));
        socket.write_all(&bytes)?;
    }
    Ok(())
}

/// The launchers that are idle.
#[derive(Default)]
pub struct Launchers(Mutex<Vec<Launcher>>);

struct Launcher {
    process: Child,
    group_keeper: Option<Child>,
    socket: BufReader<UnixStream>,
}

impl Launchers {
    pub fn run(&self, request: &RunRequest, cancel: &dyn Fn() -> bool) -> Result<Run> {
        let idle = || self.0.lock().expect("no run panics");
        let spare = idle().pop();
        let Some(mut launcher) = spare.or_else(|| Launcher::start(request)) else {
            return request.run(None, cancel);
        };
        let reply = launcher.ask(request, cancel);
        if cancel() {
            return Ok(Run { ending: Ending::Cancelled, ..Run::default() });
        }
        let run =
            reply.context("the process that starts the runs was killed")?.map_err(|error| anyhow!(error))?;
        if run.output.len() + run.errors.len() <= MOST_BYTES_HELD {
            idle().push(launcher);
        }
        Ok(run)
    }
}

impl Launcher {
    fn start(request: &RunRequest) -> Option<Self> {
        let spawn = |stdin: Stdio, group: Option<&Child>| {
            let mut command = request.command(EXECUTABLE.get()?.as_ref());
            command.arg(FLAG).args(group.map(|keeper| keeper.id().to_string())).process_group(0);
            command.stdin(stdin).stdout(Stdio::null()).stderr(Stdio::null()).spawn().ok()
        };
        // With no socket, a launcher ends at once.
        let group_keeper = request.sandbox.as_ref().and_then(|_| spawn(Stdio::null(), None));
        let (ours, theirs) = UnixStream::pair().ok()?;
        let process = spawn(OwnedFd::from(theirs).into(), group_keeper.as_ref())?;
        Some(Self { process, group_keeper, socket: BufReader::new(ours) })
    }

    fn ask(&mut self, request: &RunRequest, cancel: &dyn Fn() -> bool) -> io::Result<Result<Run, String>> {
        let mut line = serde_json::to_string(request)? + "\n";
        self.socket.get_ref().write_all(line.as_bytes())?;
        let tick = Timespec::try_from(TICK).ok();
        while poll(&mut [PollFd::new(self.socket.get_ref(), PollFlags::IN)], tick.as_ref()) != Ok(1) {
            if cancel() {
                return Err(ErrorKind::Interrupted.into());
            }
        }
        line.clear();
        self.socket.read_line(&mut line)?;
        let (mut run, lengths) = match serde_json::from_str::<Reply>(&line)? {
            Ok(reply) => reply,
            Err(error) => return Ok(Err(error)),
        };
        for (stream, length) in [&mut run.output, &mut run.errors].into_iter().zip(lengths) {
            stream.resize(length, 0);
            self.socket.read_exact(stream)?;
        }
        Ok(Ok(run))
    }
}

impl Drop for Launcher {
    /// It ends once it has killed its program, if it has one.
    fn drop(&mut self) {
        let _ = self.socket.get_ref().shutdown(Shutdown::Both);
        let _ = self.process.wait();
        let _ = self.group_keeper.as_mut().map(Child::wait);
    }
}

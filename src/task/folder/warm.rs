//! A Python that stays alive and forks for each run. It is for a problem's own programs, which are not measured.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{BufRead, BufReader, Write};
use std::os::fd::OwnedFd;
use std::os::unix::fs::FileExt;
use std::os::unix::net::UnixStream;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::Path;
use std::process::{Child, ExitStatus};
use std::time::Duration;

use anyhow::{Context, Result};
use rustix::process::{Pid, Signal, kill_process_group};
use signal_hook::consts::{SIGALRM, SIGPROF};
use tempfile::TempDir;

use crate::judge::Cancel;
use crate::process::{Confinement, Ending, Program, Role, Run, Status, TICK, plain_command, scratch_folder};

pub struct WarmPython {
    process: Child,
    socket: BufReader<UnixStream>,
    /// The input, the output and the error output. They stay open, since making files would take as long as a run.
    files: [File; 3],
    _folder: TempDir,
}

impl WarmPython {
    /// The program's command is the interpreter, its one option, a script, and arguments.
    pub fn start(program: &Program, source: &Path) -> Result<Self> {
        let (folder, (ours, theirs)) = (scratch_folder()?, UnixStream::pair()?);
        let (scratch, words) = (folder.path(), &program.command);
        fs::write(scratch.join("warm.py"), include_str!("warm.py"))?;
        let open = |name| File::options().read(true).append(true).create(true).open(scratch.join(name));
        let files = [File::create(scratch.join("input"))?, open("output")?, open("errors")?];
        let mut command = plain_command(&words[0]);
        command.args([&words[1], &"warm.py".into(), &std::path::absolute(source)?.into()]).args(&words[2..]);
        command.current_dir(scratch).env("PYTHONHASHSEED", "0").process_group(0).stdin(OwnedFd::from(theirs));
        command.env_remove("PYTHONUNBUFFERED");
        command.stdout(files[1].try_clone()?).stderr(files[2].try_clone()?);
        let process = match &program.sandbox {
            Some(sandbox) => {
                Confinement { sandbox, scratch, role: Role::Program, group: None }.spawn(&mut command)
            }
            None => command.spawn(),
        }?;
        ours.set_read_timeout(Some(TICK))?;
        Ok(Self { process, socket: BufReader::new(ours), files, _folder: folder })
    }

    /// After a run that was cancelled, it is of no more use.
    pub fn run(
        &mut self,
        arguments: &[OsString],
        input: &[u8],
        time_limit: Duration,
        cancel: Cancel,
    ) -> Result<Run> {
        self.files[0].write_all_at(input, 0)?;
        self.files
            .iter()
            .zip([input.len() as u64, 0, 0])
            .try_for_each(|(file, length)| file.set_len(length))?;
        let request =
            (time_limit.as_secs_f64(), Vec::from_iter(arguments.iter().map(|it| it.to_string_lossy())));
        self.socket.get_ref().write_all((serde_json::to_string(&request)? + "\n").as_bytes())?;
        let mut reply = String::new();
        while self
            .socket
            .read_line(&mut reply)
            .is_err_and(|error| error.kind() == std::io::ErrorKind::WouldBlock)
        {
            if cancel() {
                return Ok(Run { ending: Ending::Cancelled, ..Run::default() });
            }
        }
        let read = |file: &File| {
            let mut bytes = vec![0; file.metadata()?.len() as usize];
            file.read_exact_at(&mut bytes, 0).map(|()| bytes)
        };
        let (output, errors) = (read(&self.files[1])?, read(&self.files[2])?);
        let reply = serde_json::from_str(&reply);
        let (status, microseconds) =
            reply.with_context(|| format!("Python stopped: {}", String::from_utf8_lossy(&errors)))?;
        let ending = match ExitStatus::from_raw(status).into() {
            Status::Signal(SIGPROF | SIGALRM) => Ending::TimedOut,
            _ if errors.ends_with(b"\nMemoryError\n") => Ending::OutOfMemory,
            status => Ending::Exited(status),
        };
        Ok(Run { ending, output, errors, elapsed: Duration::from_micros(microseconds), ..Run::default() })
    }
}

impl Drop for WarmPython {
    fn drop(&mut self) {
        let _ = kill_process_group(Pid::from_child(&self.process), Signal::KILL);
        let _ = self.process.wait();
    }
}

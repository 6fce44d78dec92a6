//! A job object, and its two pipes. A pipe cannot be polled here, so each has a thread.

use std::io::{self, Read};
use std::os::windows::io::AsRawHandle;
use std::os::windows::process::CommandExt;
use std::process::{Child, Command};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use signal_hook::consts::{SIGBREAK, SIGINT, SIGTERM};
use wait4::{ResUse, Wait4};
use win32job::{ExtendedLimitInfo, Job};

use super::capture::Capture;
use super::sample::{Sample, TICK};

/// The signals by which people end a command.
pub const INTERRUPTS: [i32; 3] = [SIGINT, SIGTERM, SIGBREAK];
/// In a group of its own, the program does not hear Ctrl-C.
const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
/// A process closes its pipes a moment before it is seen to have ended.
const NAP: Duration = Duration::from_millis(1);
/// How long the pipes may stay open after the job is killed. Only a process that was started before
/// its parent joined the job can hold them.
const GRACE: Duration = Duration::from_secs(2);
const CHUNK_BYTES: usize = 64 << 10;

/// Which stream, and some bytes of it.
type Chunk = (usize, Vec<u8>);

pub struct Group {
    child: Child,
    /// Dropping it kills the program and all that it started.
    job: Job,
    chunks: Receiver<Chunk>,
}

impl Group {
    pub fn start(
        command: &mut Command,
        _group: Option<i32>,
        spawn: impl Fn(&mut Command) -> io::Result<Child>,
    ) -> io::Result<Self> {
        let job = Job::create_with_limit_info(ExtendedLimitInfo::new().limit_kill_on_job_close())?;
        let mut child = spawn(command.creation_flags(CREATE_NEW_PROCESS_GROUP))?;
        if let Err(error) = job.assign_process(child.as_raw_handle() as isize)
            && child.try_wait()?.is_none()
        {
            child.kill()?;
            return Err(error.into());
        }
        let (sender, chunks) = mpsc::sync_channel(1);
        child.stdout.take().map(|pipe| forward(0, pipe, sender.clone())).transpose()?;
        child.stderr.take().map(|pipe| forward(1, pipe, sender)).transpose()?;
        Ok(Self { child, job, chunks })
    }

    /// Waits a tick at most for output, and says whether the program has ended.
    pub fn listen(&mut self, streams: &mut [Capture; 2]) -> io::Result<bool> {
        match self.chunks.recv_timeout(TICK) {
            Ok((stream, bytes)) => streams[stream].push(&bytes),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => thread::sleep(NAP),
        }
        Ok(self.child.try_wait()?.is_some())
    }

    pub fn sample(&self, _most_processes: usize) -> Sample {
        let counters = win32job::utils::get_process_memory_info(self.child.as_raw_handle() as isize);
        Sample {
            memory: counters.map_or(0, |counters| counters.working_set_size as u64),
            ..Sample::default()
        }
    }

    /// Kills whatever is left of the job, and takes in the rest of the output.
    pub fn finish(self, streams: &mut [Capture; 2]) -> io::Result<ResUse> {
        let Self { mut child, job, chunks } = self;
        drop(job);
        let (usage, killed) = (child.wait4()?, Instant::now());
        while let Some(left) = GRACE.checked_sub(killed.elapsed())
            && let Ok((stream, bytes)) = chunks.recv_timeout(left)
        {
            streams[stream].push(&bytes);
        }
        Ok(usage)
    }
}

fn forward(stream: usize, mut pipe: impl Read + Send + 'static, sender: SyncSender<Chunk>) -> io::Result<()> {
    let copy = move || {
        let mut bytes = vec![0; CHUNK_BYTES];
        while let Ok(length @ 1..) = pipe.read(&mut bytes)
            && sender.send((stream, bytes[..length].to_vec())).is_ok()
        {}
    };
    thread::Builder::new().spawn(copy).map(drop)
}

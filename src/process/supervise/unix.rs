//! A process group, and its two pipes.

use std::fs::File;
use std::io::{self, Read};
use std::os::fd::OwnedFd;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command};
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::Errno;
use rustix::process::{self, Pid, Signal, WaitId, WaitIdOptions};
use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
use wait4::{ResUse, Wait4};

use super::capture::Capture;
use super::sample::{Sample, TICK};
use super::statistics;

/// The signals by which people end a command.
pub const INTERRUPTS: [i32; 4] = [SIGINT, SIGTERM, SIGQUIT, SIGHUP];
/// A process closes its pipes a moment before it is seen to have ended.
const FIRST_NAP: Duration = Duration::from_micros(50);
/// As much as a pipe usually holds.
const CHUNK_BYTES: usize = 64 << 10;

pub struct Group {
    child: Child,
    id: Pid,
    /// Standard output and error, until they end.
    pipes: [Option<File>; 2],
    /// Becomes readable when the program ends, where the system has such a thing.
    pidfd: Option<OwnedFd>,
    nap: Duration,
    is_reaped: bool,
}

impl Group {
    /// In a group of its own, the program hears no key of the terminal's, and can be killed whole. It
    /// leads that group, unless it is given an empty one to join.
    pub fn start(
        command: &mut Command,
        group: Option<i32>,
        spawn: impl Fn(&mut Command) -> io::Result<Child>,
    ) -> io::Result<Self> {
        let mut child = spawn(command.process_group(group.unwrap_or(0)))?;
        let pipes = [child.stdout.take().map(OwnedFd::from), child.stderr.take().map(OwnedFd::from)];
        #[cfg(target_os = "linux")]
        let pidfd = process::pidfd_open(Pid::from_child(&child), process::PidfdFlags::empty()).ok();
        #[cfg(not(target_os = "linux"))]
        let pidfd = None;
        Ok(Self {
            id: group.and_then(Pid::from_raw).unwrap_or(Pid::from_child(&child)),
            child,
            pipes: pipes.map(|pipe| pipe.map(File::from)),
            pidfd,
            nap: FIRST_NAP,
            is_reaped: false,
        })
    }

    /// Waits a tick at most for output, and says whether the program has ended.
    pub fn listen(&mut self, streams: &mut [Capture; 2]) -> io::Result<bool> {
        let has_nothing_to_poll = self.pidfd.is_none() && self.pipes.iter().all(Option::is_none);
        let timeout = if has_nothing_to_poll { self.nap } else { TICK };
        self.nap = if has_nothing_to_poll { TICK.min(2 * self.nap) } else { FIRST_NAP };

        let mut awaited: Vec<_> =
            self.pipes.iter().flatten().map(|pipe| PollFd::new(pipe, PollFlags::IN)).collect();
        awaited.extend(self.pidfd.as_ref().map(|pidfd| PollFd::new(pidfd, PollFlags::IN)));
        match poll(&mut awaited, Timespec::try_from(timeout).ok().as_ref()) {
            Ok(_) | Err(Errno::INTR) => {}
            Err(error) => return Err(error.into()),
        }
        let ready: Vec<bool> = awaited.iter().map(|awaited| !awaited.revents().is_empty()).collect();
        let open = self.pipes.iter_mut().zip(streams).filter(|(pipe, _)| pipe.is_some());
        for ((pipe, stream), _) in open.zip(ready).filter(|&(_, is_ready)| is_ready) {
            read(pipe, stream)?;
        }
        // It is not reaped yet, so no other process can get its number before its group is killed.
        let peek = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        Ok(process::waitid(WaitId::Pid(self.leader()), peek)?.is_some())
    }

    pub fn sample(&self, most_processes: usize) -> Sample {
        statistics::sample(self.child.id().into(), self.id.as_raw_pid() as u64, most_processes)
    }

    /// Kills whatever is left of the group, and takes in the rest of the output.
    pub fn finish(mut self, streams: &mut [Capture; 2]) -> io::Result<ResUse> {
        let usage = self.kill()?;
        // All that the program wrote is in the pipes by now. Their end is not waited for, since a
        // process that left the group may hold them open.
        for (pipe, stream) in self.pipes.iter().zip(streams) {
            if let Some(pipe) = pipe {
                let mut rest = Vec::new();
                pipe.take(rustix::io::ioctl_fionread(pipe)?).read_to_end(&mut rest)?;
                stream.push(&rest);
            }
        }
        Ok(usage)
    }

    fn leader(&self) -> Pid {
        Pid::from_child(&self.child)
    }

    fn kill(&mut self) -> io::Result<ResUse> {
        // These fail if all have ended already. The second is for a leader that changed its group.
        let _ = process::kill_process_group(self.id, Signal::KILL);
        let _ = process::kill_process(self.leader(), Signal::KILL);
        self.is_reaped = true;
        self.child.wait4()
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        if !self.is_reaped {
            let _ = self.kill();
        }
    }
}

/// Reads from a pipe that is ready, and closes it at its end.
fn read(pipe: &mut Option<File>, stream: &mut Capture) -> io::Result<()> {
    let mut bytes = Vec::with_capacity(CHUNK_BYTES);
    if let Some(file) = pipe {
        rustix::io::read(file, rustix::buffer::spare_capacity(&mut bytes))?;
    }
    stream.push(&bytes);
    pipe.take_if(|_| bytes.is_empty());
    Ok(())
}

/// On Linux, a descendant whose parent ends becomes our child from now on, even if it left its group.
pub fn adopt_orphans() {
    #[cfg(target_os = "linux")]
    let _where_allowed = process::set_child_subreaper(Some(process::getpid()));
}

/// Kills and reaps every child of this process, and then those that their deaths hand to it.
pub fn kill_orphans() {
    let reap = |options| process::waitid(WaitId::All, WaitIdOptions::EXITED | options);
    while let Ok(ended) = reap(WaitIdOptions::NOHANG) {
        if ended.is_none() {
            let kill = |&child: &Pid| process::kill_process(child, Signal::KILL).is_ok();
            if statistics::children().into_iter().filter(kill).count() == 0 {
                return;
            }
            let _ = reap(WaitIdOptions::empty());
        }
    }
}

//! One process and all that it starts, in bounded time and memory, leaving none behind.

mod capture;
mod sample;
#[cfg(unix)]
mod statistics;
#[cfg_attr(unix, path = "supervise/unix.rs")]
#[cfg_attr(windows, path = "supervise/windows.rs")]
mod system;

use std::fmt;
use std::process::{Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use wait4::ResUse;

use super::sandbox::{Confinement, MAX_FILE_BYTES, MAX_PROCESSES, Role};
use super::scratch::bytes_in;
use capture::Capture;
use sample::Sample;
pub use sample::TICK;
use system::Group;
pub use system::INTERRUPTS;
#[cfg(unix)]
pub(super) use system::{adopt_orphans, kill_orphans};

pub const MEGABYTE: u64 = 1 << 20;
/// Waiting for a core counts for this small a part of itself, only so that every run ends.
const QUEUE_DISCOUNT: u32 = 50;
/// The bytes that are kept at each end of standard error.
const STDERR_BYTES_KEPT: usize = 256 << 10;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Status {
    Code(i32),
    Signal(i32),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Ending {
    Exited(Status),
    TimedOut,
    OutOfMemory,
    /// It wrote more than it may.
    Flooded,
    /// In the sandbox, it passed [`MAX_PROCESSES`].
    TooManyProcesses,
    /// In the sandbox, it passed [`MAX_FILE_BYTES`].
    TooManyFiles,
    /// Its result was no longer wanted.
    Cancelled,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Run {
    pub ending: Ending,
    /// The answer: standard output, or the file that takes its place.
    #[serde(skip)]
    pub output: Vec<u8>,
    /// Standard error, without its middle if it is long.
    #[serde(skip)]
    pub errors: Vec<u8>,
    /// The file for answers that the program made, or had to make.
    #[serde(skip)]
    pub file: Option<String>,
    /// Standard output, if the answer was taken from that file.
    #[serde(skip)]
    pub printed: Option<Vec<u8>>,
    /// How long it would have taken on an idle machine. This is what the time limit binds.
    pub elapsed: Duration,
    pub cpu: Duration,
    /// The peak of resident bytes.
    pub memory: u64,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Limits {
    pub time: Duration,
    pub memory: u64,
    /// The most bytes of standard output that are kept.
    pub output: usize,
}

/// `is_flood` hears how many bytes have come on standard output.
pub fn supervise(
    mut command: Command,
    confinement: Option<Confinement>,
    limits: Limits,
    is_flood: &dyn Fn(usize) -> bool,
    cancel: &dyn Fn() -> bool,
) -> Result<Run> {
    command.stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut streams = [Capture::new(limits.output, 0), Capture::new(STDERR_BYTES_KEPT, STDERR_BYTES_KEPT)];
    let mut meter = Meter::new(Instant::now());
    let spawn = |command: &mut Command| match confinement {
        Some(confinement) => confinement.spawn(command),
        None => command.spawn(),
    };
    let scratch =
        confinement.filter(|it| it.role == Role::Program).map(|it| (it.scratch, bytes_in(it.scratch)));
    let over_quota = |sample: &Sample| {
        let (folder, given) = scratch?;
        let has_filled = || bytes_in(folder) + sample.deleted_bytes > given + MAX_FILE_BYTES;
        (sample.processes > MAX_PROCESSES)
            .then_some(Ending::TooManyProcesses)
            .or_else(|| has_filled().then_some(Ending::TooManyFiles))
    };
    let mut group = Group::start(&mut command, confinement.and_then(|it| it.group), spawn)
        .with_context(|| format!("cannot start `{}`", command.get_program().display()))?;
    let stopped = loop {
        if group.listen(&mut streams)? {
            break None;
        } else if is_flood(streams[0].length()) {
            break Some(Ending::Flooded);
        } else if meter.sampled.elapsed() >= TICK {
            // The next tick counts from the end of the sample, so a slow one cannot starve the pipes.
            let sample = group.sample(if scratch.is_some() { MAX_PROCESSES + 1 } else { usize::MAX });
            let quota = over_quota(&sample);
            meter.record(Instant::now(), sample);
            if let Some(ending) = quota.or(meter.excess(limits)).or(cancel().then_some(Ending::Cancelled)) {
                break Some(ending);
            }
        }
    };
    let ended = Instant::now();
    let ResUse { status, rusage } = group.finish(&mut streams)?;
    let total = Sample {
        cpu: rusage.utime + rusage.stime,
        memory: rusage.maxrss,
        is_busy: true,
        ..Sample::default()
    };
    let stopped = stopped.or_else(|| over_quota(&total));
    meter.record(ended, total);
    let ending = stopped.or(meter.excess(limits)).unwrap_or(Ending::Exited(status.into()));
    let [output, errors] = streams.map(Capture::into_bytes);
    let Meter { cpu, memory, .. } = meter;
    Ok(Run { ending, output, errors, elapsed: meter.elapsed(), cpu, memory, ..Run::default() })
}

/// Charges a program for the time that it computes or sleeps, and not for the time that a busy or
/// suspended machine keeps it waiting.
struct Meter {
    started: Instant,
    sampled: Instant,
    asleep: Duration,
    cpu: Duration,
    memory: u64,
}

impl Meter {
    fn new(started: Instant) -> Self {
        Self { started, sampled: started, asleep: Duration::ZERO, cpu: Duration::ZERO, memory: 0 }
    }

    fn record(&mut self, now: Instant, sample: Sample) {
        // A longer gap means that we were stopped ourselves, and cannot say what the program did.
        let watched = (now - self.sampled).min(2 * TICK);
        self.asleep += if sample.is_busy { watched / QUEUE_DISCOUNT } else { watched };
        (self.sampled, self.cpu, self.memory) =
            (now, self.cpu.max(sample.cpu), self.memory.max(sample.memory));
    }

    /// Several threads can use more CPU time than the clock shows, and then the clock counts.
    fn elapsed(&self) -> Duration {
        (self.cpu + self.asleep).min(self.sampled - self.started)
    }

    fn excess(&self, limits: Limits) -> Option<Ending> {
        let too_large = (self.memory > limits.memory).then_some(Ending::OutOfMemory);
        too_large.or((self.elapsed() > limits.time).then_some(Ending::TimedOut))
    }
}

impl Run {
    pub fn has_ended_well(&self) -> bool {
        self.ending == Ending::default()
    }
}

impl Default for Ending {
    fn default() -> Self {
        Self::Exited(Status::Code(0))
    }
}

impl Status {
    pub fn success(self) -> bool {
        self == Self::Code(0)
    }

    /// Whether it ended by a signal that people send, and no fault of a program raises.
    pub fn is_interrupt(self) -> bool {
        matches!(self, Self::Signal(signal) if INTERRUPTS.contains(&signal))
    }
}

impl From<ExitStatus> for Status {
    fn from(status: ExitStatus) -> Self {
        #[cfg(unix)]
        if let Some(signal) = std::os::unix::process::ExitStatusExt::signal(&status) {
            return Self::Signal(signal);
        }
        Self::Code(status.code().unwrap_or(-1))
    }
}

impl fmt::Display for Status {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Code(code @ 0..) => write!(out, "exit status {code}"),
            // Windows' exceptions, such as 0xc0000005, are known in hexadecimal.
            Self::Code(code) => write!(out, "exit status {code:#x}"),
            Self::Signal(signal) => match signal_hook::low_level::signal_name(signal) {
                Some(name) => write!(out, "signal {signal}, {name}"),
                None => write!(out, "signal {signal}"),
            },
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The time charged, in ticks, after 100 samples that are `gap` ticks apart.
    fn charged(gap: u32, cpu_each: Duration, is_busy: bool) -> u32 {
        let started = Instant::now();
        let mut meter = Meter::new(started);
        for step in 1..=100 {
            meter.record(
                started + step * gap * TICK,
                Sample { cpu: step * cpu_each, is_busy, ..Sample::default() },
            );
        }
        meter.elapsed().div_duration_f64(TICK).round() as u32
    }

    #[test]
    fn a_program_is_charged_for_computing_and_sleeping_but_not_for_waiting() {
        assert_eq!(charged(1, TICK, true), 100, "on an idle machine");
        assert_eq!(charged(1, 4 * TICK, true), 100, "with four threads");
        assert_eq!(charged(1, Duration::ZERO, false), 100, "asleep");
        assert_eq!(charged(1, TICK / 10, true), 12, "with a tenth of a core");
        assert_eq!(charged(1000, Duration::ZERO, false), 200, "while we were stopped");
    }
}

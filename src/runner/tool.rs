//! One run of a compiler.

use std::io::{Read, Seek};
use std::process::{Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;
use process_wrap::std::CommandWrap;

use super::{Ending, Run};

/// How much of the start of each stream is kept.
const HEAD: u64 = 256 << 10;

/// Runs a tool until it ends, is out of time or is cancelled, and leaves no process behind.
pub fn run_tool(mut command: Command, time_limit: Duration, cancel: &dyn Fn() -> bool) -> Result<Run> {
    let streams = [tempfile::tempfile()?, tempfile::tempfile()?];
    command.stdin(Stdio::null()).stdout(streams[0].try_clone()?).stderr(streams[1].try_clone()?);
    let mut command = CommandWrap::from(command);
    #[cfg(unix)]
    command.wrap(process_wrap::std::ProcessGroup::leader());
    #[cfg(windows)]
    command.wrap(process_wrap::std::JobObject);
    let (started, mut child) = (Instant::now(), command.spawn()?);
    let ending = loop {
        if let Some(status) = child.try_wait()? {
            break Ending::Exited(status);
        } else if cancel() {
            break Ending::Cancelled;
        } else if started.elapsed() > time_limit {
            break Ending::TimedOut;
        }
        thread::sleep(Duration::from_millis(5));
    };
    // Killing fails if they are all gone already.
    let _ = (child.start_kill(), child.wait());
    let [output, errors] = streams.map(|mut file| {
        let mut bytes = Vec::new();
        file.rewind().and_then(|()| file.take(HEAD).read_to_end(&mut bytes)).map(|_| bytes)
    });
    Ok(Run { ending, output: output?, errors: errors?, elapsed: started.elapsed() })
}

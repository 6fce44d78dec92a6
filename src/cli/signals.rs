//! Ctrl-C, and the other requests to end.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};

use anyhow::{Context, Result};

use crate::process::INTERRUPTS;

/// As a shell reports a command that Ctrl-C ended.
pub const INTERRUPTED: u8 = 130;

/// From now on they only make this function true, so that the runs end and not pecking before them.
pub fn watch() -> Result<&'static (dyn Fn() -> bool + Sync)> {
    static STOP: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
    // If our parent left this one ignored, children would vanish before they could be waited for.
    #[cfg(unix)]
    signal_hook::flag::register(signal_hook::consts::SIGCHLD, Arc::default())?;
    for signal in INTERRUPTS.into_iter().filter(|&signal| !is_ignored_hangup(signal)) {
        signal_hook::flag::register(signal, STOP.clone()).context("cannot watch for Ctrl-C")?;
    }
    Ok(&|| STOP.load(Ordering::Relaxed))
}

/// Whether we run under `nohup`. Safe Rust cannot ask, but a child inherits the setting and can try it.
fn is_ignored_hangup(signal: i32) -> bool {
    let survives = || std::process::Command::new("/bin/sh").args(["-c", "kill -HUP $$"]).status();
    signal_hook::low_level::signal_name(signal) == Some("SIGHUP") && survives().is_ok_and(|sh| sh.success())
}

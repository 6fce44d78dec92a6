//! Ctrl-C, and requests to terminate.

use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Context, Result};

/// From now on they set this flag, so that the runs end and not pecking before them.
pub fn watch() -> Result<&'static AtomicBool> {
    static INTERRUPTED: AtomicBool = AtomicBool::new(false);
    match ctrlc::set_handler(|| INTERRUPTED.store(true, Ordering::Relaxed)) {
        Ok(()) | Err(ctrlc::Error::MultipleHandlers) => Ok(&INTERRUPTED),
        Err(error) => Err(error).context("cannot watch for Ctrl-C"),
    }
}

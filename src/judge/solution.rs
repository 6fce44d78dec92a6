//! All that the judge asks of a program, so that its tests need no process.

use std::time::Duration;

use anyhow::Result;

use super::sanitizer::SanitizerResult;
use crate::process::Run;

/// Says when a result is no longer wanted.
pub type Cancel<'a> = &'a (dyn Fn() -> bool + Sync);

pub trait Solution: Sync {
    fn time_limit(&self) -> Duration;

    /// It may write `most` bytes.
    fn run(&self, input: &[u8], time_limit: Duration, most: usize, cancel: Cancel) -> Result<Run>;

    fn sanitize(&self, _input: &[u8], _time_limit: Duration, _cancel: Cancel) -> SanitizerResult {
        SanitizerResult::NotApplicable
    }

    /// A file that it opens, and that its runs are not given.
    fn own_file(&self) -> Option<&str> {
        None
    }
}

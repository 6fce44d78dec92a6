//! What the user has asked of every run.

use std::time::Duration;

use super::compare::Compare;
use crate::process::Files;

#[derive(Default)]
pub struct Rules {
    pub time_limit: Option<Duration>,
    pub megabytes: u64,
    pub compare: Compare,
    pub files: Option<Files>,
    /// Whether every run is under the sanitizers.
    pub sanitize: bool,
}

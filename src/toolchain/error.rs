//! Why there is no program.

#[derive(Debug, thiserror::Error)]
pub enum BuildError {
    /// The source is at fault.
    #[error("{details}")]
    Refused {
        /// One line.
        reason: String,
        details: String,
        /// Whether a judge would find the fault only when it runs the program, as with a missing Python module.
        is_runtime_error: bool,
    },
    /// The machine is at fault, and nothing is known of the source.
    #[error(transparent)]
    Machine(#[from] anyhow::Error),
    #[error("this compiler has no sanitizers")]
    NoSanitizers,
    #[error("the build was interrupted")]
    Cancelled,
}

/// Not installed, or not fully. Of the machine's faults, only this one may concern a single dialect.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct MissingTool(pub String);

impl BuildError {
    pub(super) fn refused(reason: String) -> Self {
        Self::Refused { details: reason.clone(), reason, is_runtime_error: false }
    }
}

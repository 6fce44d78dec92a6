//! What a report is about. The other files add its sections.

use crate::judge::{Outcome, Submission, Task};

#[derive(Clone, Copy)]
pub struct Report<'a> {
    pub task: &'a dyn Task,
    pub submission: &'a Submission<'a>,
    pub outcome: &'a Outcome,
    /// Whether it is for a student who has no pecking, and so tells of no search.
    pub is_feedback: bool,
}

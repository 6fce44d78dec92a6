//! Runs, searches, shrinks, fixes and marks a program, for any [`Task`]. It works on bytes, knows no problem
//! and no terminal, and returns data.

mod compare;
mod fix;
mod grade;
mod outcome;
mod own_file;
mod rules;
mod runner;
mod sanitizer;
mod shrink;
mod solution;
mod submission;
mod tally;
mod task;
mod test;
#[cfg(all(test, unix))]
mod tests;
mod tutor;

pub use compare::{Compare, text};
pub use fix::{Changes, End, FIX_BUDGET, Fix, FixOutcome, Obstacle};
pub use grade::{Grader, Score};
pub use outcome::{Detail, Failure, Finding, Outcome};
pub use own_file::OwnFile;
pub use rules::Rules;
pub use runner::{Judge, in_parallel};
pub use sanitizer::{SanitizerResult, in_plain_words, split_line};
pub use solution::{Cancel, Solution};
pub use submission::Submission;
pub use tally::{Cost, Tally};
pub use task::{Coverage, Plan, Purpose, Shrinker, Task, TestList};
pub use test::{Check, Origin, ProblemFault, Stopped, Test, Trial, Verdict};
pub use tutor::{Diagnosis, FailedProgram, KnownMistake, Lesson, Review, Shrunk, Tutor};

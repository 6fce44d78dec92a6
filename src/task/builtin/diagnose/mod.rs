//! Names the mistake of a program that has failed, by running it on more inputs, the probes.
//!
//! A wrong name is worse than none, so a symptom must hold on the failing input and on every probe. The
//! first run that says otherwise ends the matter, so a program with some other mistake costs few runs.

mod answers;
mod printing;
mod prober;
mod reading;
mod symptoms;
#[cfg(test)]
mod tests;

pub use symptoms::diagnose;

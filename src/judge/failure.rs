//! From a failing trial to all that can be said of it. No error on the way loses the failure.

use std::cell::LazyCell;

use super::diagnose::{Diagnosis, SourceFacts};
use super::own_file::OwnFile;
use super::shrink::{Shrunk, shrink};
use super::stress::Sanitizers;
use super::submission::SanitizerResult;
use super::timing::TestOrigin;
use super::trial::{Judge, Trial};
use crate::mistakes::{CONSTANT_OUTPUT, KnownMistakes, known};
use crate::problems::Problem;
use crate::process::Files;

pub struct Failure<C> {
    pub shrunk: Shrunk<C>,
    /// The cases as they were before shrinking.
    pub found: Vec<C>,
    /// Whether it was shrunk from the judge's sample.
    pub is_from_sample: bool,
    pub diagnosis: Option<Diagnosis>,
    /// What the sanitizers said of the shrunk input.
    pub sanitizer: SanitizerResult,
    /// A value of `--files` that was tried, and helped.
    pub better_files: Option<Files>,
    /// What stopped the shrinking or the diagnosis.
    pub error: Option<String>,
}

impl<F: KnownMistakes> Judge<'_, F> {
    /// Shrinks the failure and names its mistake.
    pub(super) fn examine(
        &self,
        trial: Trial<F::Case>,
        origin: TestOrigin,
        own_file: Option<&OwnFile>,
        sanitizers: Sanitizers,
    ) -> Failure<F::Case> {
        let is_from_sample = self.problem.is_sample(&trial.input);
        let found = trial.cases.clone();
        let (shrunk, shrinking) = shrink(self, trial, origin);
        let sanitizer = LazyCell::new(|| match self.is_stopped() {
            true => SanitizerResult::NotApplicable,
            false => sanitizers(&shrunk.trial.input, self.time_limit),
        });
        let facts = SourceFacts {
            own_file: own_file.map(|file| &*file.name),
            sanitizer: &|| sanitizer.diagnostic().map(Into::into),
        };
        let (diagnosis, error) = match self.diagnose(&shrunk.trial, &facts) {
            Ok(diagnosis) => (diagnosis, shrinking.err()),
            Err(error) => (None, Some(error)),
        };
        let (sanitizer, error) = (sanitizer.clone(), error.map(|error| format!("{error:#}")));
        Failure { shrunk, found, is_from_sample, diagnosis, sanitizer, better_files: None, error }
    }
}

impl<F: KnownMistakes> Problem<F> {
    pub(super) fn is_sample(&self, input: &[u8]) -> bool {
        self.sample().is_ok_and(|sample| self.file(&sample) == input)
    }
}

impl<C> Failure<C> {
    pub fn mistake(&self) -> Option<&'static str> {
        self.diagnosis.as_ref().map(|diagnosis| diagnosis.id)
    }

    /// Takes the name that a confirmed fix proves, unless the program's behaviour has proved one already.
    /// Returns the paragraph that says so.
    pub fn name_from_fix<F: KnownMistakes>(&mut self, problem: &Problem<F>, id: &str) -> Option<super::Part> {
        let is_open = self.mistake().is_none_or(|name| name == CONSTANT_OUTPUT);
        let mistake = known(problem).into_iter().find(|mistake| is_open && mistake.id == id)?;
        let text = format!("The fix shows that your program {}. {}", mistake.does, mistake.advice);
        Some(self.diagnosis.insert(Diagnosis { id: mistake.id, text, checks: Vec::new() }).part())
    }
}

//! The runs that a diagnosis takes.

use std::borrow::Cow;
use std::rc::Rc;
use std::time::Duration;

use anyhow::Result;

use crate::judge::{FailedProgram, Origin, Test, Trial, Verdict};
use crate::mistakes::{Probe, Rewording, probes};
use crate::problems::Family;
use crate::task::builtin::cases::Builtin;

/// Where a file can hold many cases, the program gets only one in this many of the small probes alone.
const ALONE_ONE_IN: usize = 3;
/// The most cases with different answers that are run one by one, and among how many they are sought.
const MAX_DIFFERENT_ANSWERS: usize = 3;
const CASES_SEARCHED: usize = 24;

/// The probes that a program was given.
pub type Trials = Vec<Rc<Trial>>;

pub struct Prober<'a, F: Family> {
    pub builtin: &'a Builtin<F>,
    pub program: &'a FailedProgram<'a>,
    pub failed_cases: Vec<F::Case>,
}

pub fn cases_in(trials: &Trials) -> usize {
    trials.iter().map(|trial| trial.test.cases()).sum()
}

impl<F: Family> Prober<'_, F> {
    /// One run, in the judge's own format and time.
    pub fn run(&self, cases: &[F::Case]) -> Result<Rc<Trial>> {
        self.run_reworded(cases, None, self.program.time_limit)
    }

    pub fn run_reworded(
        &self,
        cases: &[F::Case],
        rewording: Option<Rewording>,
        time_limit: Duration,
    ) -> Result<Rc<Trial>> {
        let test = self.builtin.test(cases, Origin::Random)?;
        let input = rewording.map(|rewording| rewording.file(self.builtin.problem, cases)).transpose()?;
        (self.program.run)(&Test { input: input.map_or(test.input.clone(), Into::into), ..test }, time_limit)
    }

    /// Runs these inputs, for as long as each fits. Says whether all do.
    pub fn each_fits(
        &self,
        inputs: impl Iterator<Item: AsRef<[F::Case]>>,
        rewording: Option<Rewording>,
        fits: impl Fn(&Trial) -> Result<bool>,
    ) -> Result<bool> {
        let trials =
            inputs.map(|cases| self.run_reworded(cases.as_ref(), rewording, self.program.time_limit));
        trials.map(|trial| fits(&*trial?)).find(|fits| !matches!(fits, Ok(true))).unwrap_or(Ok(true))
    }

    pub fn cases(&self, trial: &Trial) -> Result<Cow<'_, [F::Case]>> {
        let is_failure = trial.test.input == self.program.failure.test.input;
        Ok(if is_failure {
            Cow::Borrowed(&self.failed_cases)
        } else {
            self.builtin.cases(&trial.test)?.into()
        })
    }

    /// Whether the judge would take the trial's output for this one.
    pub fn is_same(&self, expected: &[u8], trial: &Trial) -> bool {
        self.builtin.compare.accepts(expected, &trial.run.output)
    }

    /// A case as small as those that the probes begin with.
    pub fn smallest(&self) -> Result<Vec<F::Case>> {
        Probe::smallest(&self.builtin.sizes).cases(self.builtin.problem)
    }

    /// A few small cases, no two with the same right answer.
    pub fn cases_with_different_answers(&self) -> Result<Vec<F::Case>> {
        let (problem, mut answers, mut cases) = (self.builtin.problem, Vec::new(), Vec::new());
        for case in probes(&self.builtin.sizes, CASES_SEARCHED)[0].cases(problem)?.chunks(1) {
            let answer = problem.answers(case)?;
            if cases.len() < MAX_DIFFERENT_ANSWERS && !answers.contains(&answer) {
                answers.push(answer);
                cases.extend_from_slice(case);
            }
        }
        Ok(cases)
    }

    /// Runs the probes, up to `most_cases` to a run, for as long as each fits. `None` if one does not.
    pub fn probe(
        &self,
        most_cases: usize,
        rewording: Option<Rewording>,
        mut fits: impl FnMut(&Trial) -> Result<bool>,
    ) -> Result<Option<Trials>> {
        let mut trials = Vec::new();
        let stride = if most_cases < self.builtin.most_cases { ALONE_ONE_IN } else { 1 };
        for (index, probe) in probes(&self.builtin.sizes, most_cases).into_iter().enumerate() {
            if probe.is_needed && index % stride != 0 {
                continue;
            }
            let trial =
                self.run_reworded(&probe.cases(self.builtin.problem)?, rewording, self.program.time_limit)?;
            // To be slow on a large case is no evidence against a mistake.
            if trial.verdict == Verdict::TimeLimit && !probe.is_needed {
                break;
            } else if !fits(&trial)? {
                return Ok(None);
            }
            trials.push(trial);
        }
        Ok(Some(trials))
    }

    /// As `probe`, for outputs to whole files, and beginning with the failure.
    pub fn always(&self, fits: impl Fn(&Trial) -> Result<bool>) -> Result<Option<Trials>> {
        let fits = |trial: &Trial| Ok(trial.is_answered() && fits(trial)?);
        if fits(self.program.failure)? { self.probe(self.builtin.most_cases, None, fits) } else { Ok(None) }
    }
}

//! The runs that a diagnosis takes, and the time that it has for them.

use std::borrow::Cow;
use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};

use crate::judge::{Judge, Trial, Verdict};
use crate::mistakes::{Probe, Rewording, probes};
use crate::problems::Family;

/// After so long, only the probes that are needed are run.
const PATIENCE: Duration = Duration::from_secs(3);

/// The time ran out, or the judge was told to stop, before a sign was settled.
#[derive(Debug, thiserror::Error)]
#[error("the diagnosis was not finished")]
pub struct Unfinished;

/// The probes that a program was given.
pub type Trials<C> = Vec<Rc<Trial<C>>>;

pub struct Prober<'a, F: Family> {
    pub judge: &'a Judge<'a, F>,
    pub failure: &'a Trial<F::Case>,
    started: Instant,
    allowed: Duration,
    /// Many signs ask for the same probes, in the judge's own words.
    cache: RefCell<HashMap<Probe, Rc<Trial<F::Case>>>>,
}

impl<C> Trial<C> {
    pub(super) fn is_right(&self) -> bool {
        self.verdict == Verdict::Accepted
    }

    /// Whether the program ended in good order, so that its output is all that it meant to say.
    pub(super) fn is_answered(&self) -> bool {
        matches!(self.verdict, Verdict::Accepted | Verdict::WrongAnswer)
    }

    pub(super) fn output_text(&self) -> Cow<'_, str> {
        String::from_utf8_lossy(&self.run.output)
    }
}

pub fn cases_in<C>(trials: &Trials<C>) -> usize {
    trials.iter().map(|trial| trial.cases.len()).sum()
}

impl<'a, F: Family> Prober<'a, F> {
    pub fn new(judge: &'a Judge<'a, F>, failure: &'a Trial<F::Case>, allowed: Duration) -> Self {
        Self { judge, failure, started: Instant::now(), allowed, cache: RefCell::default() }
    }

    /// One run, in the judge's own words and time.
    pub fn run(&self, cases: &[F::Case]) -> Result<Trial<F::Case>> {
        self.run_reworded(cases, None, self.judge.time_limit)
    }

    pub fn run_reworded(
        &self,
        cases: &[F::Case],
        rewording: Option<Rewording>,
        time_limit: Duration,
    ) -> Result<Trial<F::Case>> {
        let (judge, spent) = (self.judge, self.started.elapsed());
        ensure!(spent < self.allowed && !judge.is_stopped(), Unfinished);
        (judge.progress)(spent.div_duration_f64(self.allowed), "trying the known mistakes".into());
        let input = rewording.map_or_else(
            || Ok(judge.problem.file(cases)),
            |rewording| rewording.file(judge.problem, cases),
        )?;
        Ok(judge.try_input(cases.to_vec(), input, time_limit)?.ok_or(Unfinished)?)
    }

    /// Whether the judge would take the trial's output for this one.
    pub fn is_same(&self, expected: &[u8], trial: &Trial<F::Case>) -> bool {
        self.judge.compare.accepts(expected, &trial.run.output)
    }

    /// A case as small as those that the probes begin with.
    pub fn smallest(&self) -> Result<Vec<F::Case>> {
        Probe::smallest(&self.judge.sizes).cases(self.judge.problem)
    }

    /// Runs the probes, up to `most_cases` to a run, for as long as each fits. `None` if one does not.
    pub fn probe(
        &self,
        most_cases: usize,
        rewording: Option<Rewording>,
        mut fits: impl FnMut(&Trial<F::Case>) -> Result<bool>,
    ) -> Result<Option<Trials<F::Case>>> {
        let mut trials = Vec::new();
        for probe in probes(&self.judge.sizes, most_cases) {
            let mut trial = self.cache.borrow().get(&probe).filter(|_| rewording.is_none()).cloned();
            if trial.is_none() && (probe.is_needed || self.started.elapsed() < PATIENCE.min(self.allowed / 2))
            {
                let cases = probe.cases(self.judge.problem)?;
                trial = Some(Rc::new(self.run_reworded(&cases, rewording, self.judge.time_limit)?));
            }
            let Some(trial) = trial else { break };
            if rewording.is_none() {
                self.cache.borrow_mut().insert(probe.clone(), trial.clone());
            }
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
    pub fn always(&self, fits: impl Fn(&Trial<F::Case>) -> Result<bool>) -> Result<Option<Trials<F::Case>>> {
        let fits = |trial: &Trial<F::Case>| Ok(trial.is_answered() && fits(trial)?);
        if fits(self.failure)? { self.probe(self.judge.most_cases, None, fits) } else { Ok(None) }
    }
}

//! The runs that a diagnosis takes, and the time that it has for them.

use std::borrow::Cow;
use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::rc::Rc;
use std::time::Duration;

use anyhow::{Result, ensure};

use crate::judge::{Judge, Trial, Verdict};
use crate::mistakes::{Probe, Rewording, probes};
use crate::problems::Family;

/// No run starts once the program has run for this long in all. Waiting for a core does not count.
const PROGRAM_TIME: Duration = Duration::from_secs(30);
/// Where a file can hold many cases, the program gets only one in this many of the small probes alone.
const ALONE_ONE_IN: usize = 3;
/// The most cases with different answers that are run one by one, and among how many they are sought.
const MAX_DIFFERENT_ANSWERS: usize = 3;
const CASES_SEARCHED: usize = 24;

/// The time ran out, or the judge was told to stop, before a symptom was settled.
#[derive(Debug, thiserror::Error)]
#[error("the diagnosis was not finished")]
pub struct Unfinished;

/// The probes that a program was given.
pub type Trials<C> = Vec<Rc<Trial<C>>>;

pub struct Prober<'a, F: Family> {
    pub judge: &'a Judge<'a, F>,
    pub failure: &'a Trial<F::Case>,
    program_time: Cell<Duration>,
    /// Many symptoms need the same probes, in the judge's own format.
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

pub fn without_spaces(text: &[u8]) -> Vec<u8> {
    text.iter().copied().filter(|byte| !byte.is_ascii_whitespace()).collect()
}

impl<'a, F: Family> Prober<'a, F> {
    pub fn new(judge: &'a Judge<'a, F>, failure: &'a Trial<F::Case>) -> Self {
        Self { judge, failure, program_time: Cell::default(), cache: RefCell::default() }
    }

    /// One run, in the judge's own format and time.
    pub fn run(&self, cases: &[F::Case]) -> Result<Trial<F::Case>> {
        self.run_reworded(cases, None, self.judge.time_limit)
    }

    pub fn run_reworded(
        &self,
        cases: &[F::Case],
        rewording: Option<Rewording>,
        time_limit: Duration,
    ) -> Result<Trial<F::Case>> {
        let (judge, spent) = (self.judge, self.program_time.get());
        ensure!(spent < PROGRAM_TIME && !judge.is_stopped(), Unfinished);
        (judge.progress)(spent.div_duration_f64(PROGRAM_TIME), "looking for the cause".into());
        let input = rewording.map_or_else(
            || Ok(judge.problem.file(cases)),
            |rewording| rewording.file(judge.problem, cases),
        )?;
        let trial = judge.try_input(cases.to_vec(), input, time_limit)?.ok_or(Unfinished)?;
        self.program_time.set(spent + trial.run.elapsed);
        Ok(trial)
    }

    /// Whether the judge would take the trial's output for this one.
    pub fn is_same(&self, expected: &[u8], trial: &Trial<F::Case>) -> bool {
        self.judge.compare.accepts(expected, &trial.run.output)
    }

    /// A case as small as those that the probes begin with.
    pub fn smallest(&self) -> Result<Vec<F::Case>> {
        Probe::smallest(&self.judge.sizes).cases(self.judge.problem)
    }

    /// A few small cases, no two with the same right answer.
    pub fn cases_with_different_answers(&self) -> Result<Vec<F::Case>> {
        let (problem, mut answers, mut cases) = (self.judge.problem, Vec::new(), Vec::new());
        for case in probes(&self.judge.sizes, CASES_SEARCHED)[0].cases(problem)?.chunks(1) {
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
        mut fits: impl FnMut(&Trial<F::Case>) -> Result<bool>,
    ) -> Result<Option<Trials<F::Case>>> {
        let mut trials = Vec::new();
        let stride = if most_cases < self.judge.most_cases { ALONE_ONE_IN } else { 1 };
        for (index, probe) in probes(&self.judge.sizes, most_cases).into_iter().enumerate() {
            if probe.is_needed && index % stride != 0 {
                continue;
            }
            let cached = self.cache.borrow().get(&probe).filter(|_| rewording.is_none()).cloned();
            let trial = match cached {
                Some(trial) => trial,
                None => Rc::new(self.run_reworded(
                    &probe.cases(self.judge.problem)?,
                    rewording,
                    self.judge.time_limit,
                )?),
            };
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

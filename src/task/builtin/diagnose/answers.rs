//! Symptoms in which answers a program gives.

use std::collections::HashMap;
use std::slice;

use anyhow::Result;

use super::prober::{Prober, Trials, cases_in};
use crate::generate::Case;
use crate::judge::{Trial, text};
use crate::mistakes::{BuggySolver, KnownMistakes, distinguishing_cases};
use crate::task::symptoms::without_spaces;

/// Besides the probes, a program must agree with a buggy solver on this many cases that it gets wrong.
const DISTINGUISHING_CASES: usize = 4;

impl<F: KnownMistakes> Prober<'_, F> {
    /// On how many cases the program answers as one of the solvers does, if it always does.
    pub(super) fn answers_as(&self, solvers: &[BuggySolver<F>]) -> Result<Option<usize>> {
        for solver in solvers {
            let Some(trials) = self.always(|trial| self.agrees(solver, trial))? else { continue };
            if self.depends_on_the_input(solver, &trials)? && self.agrees_on_distinguishing_cases(solver)? {
                return Ok(Some(cases_in(&trials) + DISTINGUISHING_CASES));
            }
        }
        Ok(None)
    }

    /// Whether two cases of one size get different answers. If not, countless other bugs would agree too.
    fn depends_on_the_input(&self, solver: &BuggySolver<F>, trials: &Trials) -> Result<bool> {
        let mut first_of_size = HashMap::new();
        for case in &trials.iter().map(|trial| self.cases(trial)).collect::<Result<Vec<_>>>()?.concat() {
            let answer = solver(&self.builtin.problem.family, case)?;
            if *first_of_size.entry(case.size()).or_insert_with(|| answer.clone()) != answer {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn agrees_on_distinguishing_cases(&self, solver: &BuggySolver<F>) -> Result<bool> {
        let (problem, sizes) = (self.builtin.problem, &self.builtin.sizes);
        let cases = distinguishing_cases(problem, slice::from_ref(solver), sizes, DISTINGUISHING_CASES)?;
        let (inputs, agrees) =
            (cases.chunks(self.builtin.most_cases), |trial: &_| self.agrees(solver, trial));
        Ok(cases.len() == DISTINGUISHING_CASES && self.each_fits(inputs, None, agrees)?)
    }

    fn agrees(&self, solver: &BuggySolver<F>, trial: &Trial) -> Result<bool> {
        let (output_text, mut mistaken) = (text(&trial.run.output), Vec::new());
        let mut words = output_text.split_ascii_whitespace();
        for case in self.cases(trial)?.iter() {
            let answer = solver(&self.builtin.problem.family, case)?;
            // There are many solvers, and most are ruled out by the first case.
            if !String::from_utf8_lossy(&answer)
                .split_ascii_whitespace()
                .all(|word| words.next() == Some(word))
            {
                return Ok(false);
            }
            mistaken.extend(answer);
        }
        Ok(trial.is_answered() && self.is_same(&mistaken, trial))
    }

    /// The one answer that the program gives, once a case or once a file, and to how many cases.
    pub(super) fn constant_answer(&self) -> Result<Option<(String, usize)>> {
        let cases = self.cases_with_different_answers()?;
        if cases.len() < 2 || !self.program.failure.is_answered() {
            return Ok(None);
        }
        let first = self.run(&cases[..1])?;
        let answer = without_spaces(&first.run.output);
        let is_constant = |trial: &Trial| {
            let output = without_spaces(&trial.run.output);
            Ok(trial.is_answered() && (output == answer || output == answer.repeat(trial.test.cases())))
        };
        if !is_constant(self.program.failure)? || !self.each_fits(cases.chunks(1), None, is_constant)? {
            return Ok(None);
        }
        let words = text(&first.run.output).split_ascii_whitespace().collect::<Vec<_>>().join(" ");
        Ok(self.always(is_constant)?.map(|trials| (words, cases_in(&trials))))
    }

    pub(super) fn stops_after_one(&self) -> Result<bool> {
        let is_first =
            |trial: &Trial| Ok(self.is_same(&self.builtin.problem.answers(&self.cases(trial)?[..1])?, trial));
        // A program may stop only after one kind of answer, or be silenced only by a different case.
        let twice = self.cases_with_different_answers()?.into_iter().map(|case| [case.clone(), case]);
        Ok(self.always(is_first)?.is_some() && self.each_fits(twice, None, is_first)?)
    }
}

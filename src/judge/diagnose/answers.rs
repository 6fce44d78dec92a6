//! Signs in which answers a program gives.

use std::collections::BTreeSet;
use std::slice;

use anyhow::Result;

use super::prober::{Prober, cases_in};
use crate::generate::{Rng, Size};
use crate::judge::Trial;
use crate::mistakes::{BuggySolver, KnownMistakes, distinguishing_cases};

/// Besides the probes, a program must fall into so many traps that are set for the form.
const DISTINGUISHING_CASES: usize = 4;

impl<F: KnownMistakes> Prober<'_, F> {
    /// On how many cases the program answers as one of the forms does, if it always does, and the answer
    /// if it is the same to them all.
    pub(super) fn answers_as(&self, solvers: &[BuggySolver<F>]) -> Result<Option<(usize, Option<String>)>> {
        for solver in solvers {
            let Some(trials) = self.always(|trial| self.agrees(solver, trial))? else { continue };
            if !self.agrees_on_distinguishing_cases(solver)? {
                continue;
            }
            let cases = trials.iter().flat_map(|trial| &trial.cases);
            let answers = cases.map(|case| solver(&self.judge.problem.family, case));
            let constant = match Vec::from_iter(answers.collect::<Result<BTreeSet<_>>>()?).as_slice() {
                [_] if !self.agrees_on_size_one(solver)? => break,
                [constant] => Some(String::from_utf8_lossy(constant).trim_end().replace('\n', " ")),
                _ => None,
            };
            return Ok(Some((cases_in(&trials) + DISTINGUISHING_CASES, constant)));
        }
        Ok(None)
    }

    fn agrees_on_distinguishing_cases(&self, solver: &BuggySolver<F>) -> Result<bool> {
        let distinguishing_cases = distinguishing_cases(
            self.judge.problem,
            slice::from_ref(solver),
            &self.judge.sizes,
            DISTINGUISHING_CASES,
        )?;
        for cases in distinguishing_cases.chunks(self.judge.most_cases) {
            if !self.agrees(solver, &self.run(cases)?)? {
                return Ok(false);
            }
        }
        Ok(distinguishing_cases.len() == DISTINGUISHING_CASES)
    }

    fn agrees(&self, solver: &BuggySolver<F>, trial: &Trial<F::Case>) -> Result<bool> {
        let (output_text, mut mistaken) = (trial.output_text(), Vec::new());
        let mut words = output_text.split_ascii_whitespace();
        for case in &trial.cases {
            let answer = solver(&self.judge.problem.family, case)?;
            // There are many forms, and most are ruled out by the first case.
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

    /// A form with one answer to all that the judge asks may have another for a case of size 1, where
    /// there is such a case. Only that tells it from a program that prints a constant.
    fn agrees_on_size_one(&self, solver: &BuggySolver<F>) -> Result<bool> {
        let generator = self.judge.problem.generator;
        let Ok(size) = generator.check_size(1) else { return Ok(true) };
        let case = generator.patterns()[0].make(Size::square(size), &mut Rng::new(0, 0))?;
        self.agrees(solver, &self.run(&[case])?)
    }

    pub(super) fn stops_after_one(&self) -> Result<bool> {
        let is_first =
            |trial: &Trial<F::Case>| Ok(self.is_same(&self.judge.problem.answers(&trial.cases[..1])?, trial));
        if self.always(is_first)?.is_none() {
            return Ok(false);
        }
        // What is left over from one case can silence all the others, but hardly the same case again.
        let smallest = self.smallest()?;
        is_first(&self.run(&[&smallest[..], &smallest[..]].concat())?)
    }
}

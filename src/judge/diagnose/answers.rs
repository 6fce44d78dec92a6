//! Signs in which answers a program gives.

use std::collections::BTreeSet;
use std::slice;

use anyhow::Result;

use super::interview::{Interview, cases_in};
use crate::generate::{Rng, Size};
use crate::judge::Trial;
use crate::mistakes::{Form, KnownMistakes, traps};

/// Besides the probes, a program must fall into so many traps that are set for the form.
const TRAPS: usize = 4;

impl<F: KnownMistakes> Interview<'_, F> {
    /// On how many cases the program answers as one of the forms does, if it always does, and the answer
    /// if it is the same to them all.
    pub(super) fn answers_as(&self, forms: &[Form<F>]) -> Result<Option<(usize, Option<String>)>> {
        for form in forms {
            let Some(trials) = self.always(|trial| self.agrees(form, trial))? else { continue };
            if !self.falls_into_traps(form)? {
                continue;
            }
            let cases = trials.iter().flat_map(|trial| &trial.cases);
            let answers = cases.map(|case| form(&self.judge.problem.family, case));
            let constant = match Vec::from_iter(answers.collect::<Result<BTreeSet<_>>>()?).as_slice() {
                [_] if !self.agrees_on_size_one(form)? => break,
                [constant] => Some(String::from_utf8_lossy(constant).trim_end().replace('\n', " ")),
                _ => None,
            };
            return Ok(Some((cases_in(&trials) + TRAPS, constant)));
        }
        Ok(None)
    }

    fn falls_into_traps(&self, form: &Form<F>) -> Result<bool> {
        let traps = traps(self.judge.problem, slice::from_ref(form), &self.judge.sizes, TRAPS)?;
        for cases in traps.chunks(self.judge.most_cases) {
            if !self.agrees(form, &self.ask(cases)?)? {
                return Ok(false);
            }
        }
        Ok(traps.len() == TRAPS)
    }

    fn agrees(&self, form: &Form<F>, trial: &Trial<F::Case>) -> Result<bool> {
        let (said, mut mistaken) = (trial.said(), Vec::new());
        let mut words = said.split_ascii_whitespace();
        for case in &trial.cases {
            let answer = form(&self.judge.problem.family, case)?;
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
    fn agrees_on_size_one(&self, form: &Form<F>) -> Result<bool> {
        let generator = self.judge.problem.generator;
        let Ok(size) = generator.check_size(1) else { return Ok(true) };
        let case = generator.patterns()[0].make(Size::square(size), &mut Rng::new(0, 0))?;
        self.agrees(form, &self.ask(&[case])?)
    }

    pub(super) fn stops_after_one(&self) -> Result<bool> {
        let is_first =
            |trial: &Trial<F::Case>| Ok(self.is_same(&self.judge.problem.answers(&trial.cases[..1])?, trial));
        if self.always(is_first)?.is_none() {
            return Ok(false);
        }
        // What is left over from one case can silence all the others, but hardly the same case again.
        let smallest = self.smallest()?;
        is_first(&self.ask(&[&smallest[..], &smallest[..]].concat())?)
    }
}

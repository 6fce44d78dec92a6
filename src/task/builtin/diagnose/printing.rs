//! Symptoms in how a program prints answers that are right.

use std::slice;

use anyhow::Result;

use super::prober::{Prober, cases_in};
use crate::judge::{Trial, text};
use crate::mistakes::KnownMistakes;
use crate::task::symptoms::without_spaces;
use crate::words::lines;

impl<F: KnownMistakes> Prober<'_, F> {
    /// On how many probes the output is right but for white space, if it always is.
    pub(super) fn differs_in_white_space(&self) -> Result<Option<usize>> {
        let is_alike =
            |trial: &Trial| Ok(without_spaces(&trial.run.output) == without_spaces(&trial.test.expected));
        Ok(self.always(is_alike)?.as_ref().map(cases_in))
    }

    /// On how many probes the answer stands among other lines, if it always does.
    ///
    /// Lines that look nothing like an answer may stand anywhere. But a list with too many winners or
    /// orders holds the right ones too, so where the other lines look like answers, the right answer to a
    /// case alone must be in one piece, and always as far from the start or always as far from the end.
    pub(super) fn adds_lines(&self) -> Result<Option<usize>> {
        let Some(trials) = self.always(|trial| self.holds_answers(trial))? else { return Ok(None) };
        let mut common: Option<Vec<isize>> = None;
        let keeps_its_place = |trial: &Trial| {
            let (output_text, expected) =
                (text(&trial.run.output), String::from_utf8_lossy(&trial.test.expected));
            let places = places(&self.answer_lines(&output_text), &lines(&expected));
            let common = common.get_or_insert_with(|| places.clone());
            common.retain(|place| places.contains(place));
            Ok(trial.is_answered() && !common.is_empty())
        };
        Ok(self.probe(1, None, keeps_its_place)?.map(|_| cases_in(&trials)))
    }

    /// Whether each case's answer is there in one piece, in turn.
    fn holds_answers(&self, trial: &Trial) -> Result<bool> {
        let output_text = text(&trial.run.output);
        let mut rest = &self.answer_lines(&output_text)[..];
        for case in self.cases(trial)?.iter() {
            let answer = String::from_utf8(self.builtin.problem.answers(slice::from_ref(case))?)?;
            let answer = lines(&answer);
            let Some(start) = rest.windows(answer.len()).position(|there| there == answer) else {
                return Ok(false);
            };
            rest = &rest[start + answer.len()..];
        }
        Ok(true)
    }

    fn answer_lines<'a>(&self, output: &'a str) -> Vec<&'a str> {
        lines(output).into_iter().filter(|line| self.builtin.problem.family.looks_like_answer(line)).collect()
    }
}

/// Where an answer stands: its first line counted from 0, and its last counted back from -1.
fn places(output: &[&str], answer: &[&str]) -> Vec<isize> {
    let starts = (0..).zip(output.windows(answer.len())).filter(|(_, there)| *there == answer);
    starts.flat_map(|(start, _)| [start, start - output.len() as isize + answer.len() as isize - 1]).collect()
}

//! What is said of a failure in a built-in problem's own terms.

use anyhow::Result;

use super::cases::Builtin;
use crate::explain::{Explanation, critique};
use crate::judge::{
    Diagnosis, FailedProgram, KnownMistake, Lesson, Review, Shrunk, Test, Trial, Tutor, Verdict, text,
};
use crate::mistakes::general::CONSTANT_OUTPUT;
use crate::mistakes::{KnownMistakes, Mistake, known};
use crate::words::count;

/// Up to this size no method is too slow, not even one that tries every order.
const TINY_SIZE: usize = 6;
const ENDLESS_LOOP: &str = "Look for a loop or a recursion that never ends";

impl<F: KnownMistakes> Tutor for Builtin<F> {
    fn mistakes(&self) -> Vec<KnownMistake> {
        known(self.problem)
            .into_iter()
            .map(|Mistake { id, does, advice, .. }| KnownMistake { id, does, advice })
            .collect()
    }

    fn diagnose(&self, program: &FailedProgram) -> Result<Option<Diagnosis>> {
        super::diagnose::diagnose(self, program)
    }

    fn describe(&self, test: &Test) -> String {
        let of = if test.sizes.iter().all(|&size| size == test.sizes[0]) { "of" } else { "up to" };
        format!("{} {of} size {}", count(test.cases() as u64, "case"), test.size())
    }

    fn review(&self, Trial { test, .. }: &Trial, output: &str) -> Result<Option<Review>> {
        let critique = critique(self.problem, &self.cases(test)?, &text(&test.expected), output)?;
        Ok(critique.map(|it| Review { case: it.case, reasons: it.reasons, is_checked: false }))
    }

    fn explain_timeout(&self, shrunk: &Shrunk) -> String {
        let (test, about) = (&shrunk.trial.test, &self.problem.about);
        let (size, judges) = (test.size(), about.sizes.end());
        if shrunk.is_too_long {
            return "Each case alone ends in time, but your program is too slow for so many cases in one file.".into();
        } else if test.cases() > 1 && !shrunk.cut_short && about.layout.most_cases().is_none() {
            // Where the judge states no number of cases, several are out of time only by the lenient rule.
            return format!(
                "Each case alone ends in time, but together they take far longer, or never end. {ENDLESS_LOOP} \
                 because of something left over from an earlier case."
            );
        }
        let Some(passed) = shrunk.largest_passed else {
            let even = if size <= *about.sizes.start() {
                "even on a case of the smallest size"
            } else {
                "on any input that was tried"
            };
            return format!(
                "Your program does not end {even}. {ENDLESS_LOOP}, such as a loop that reads past the end of the input."
            );
        };
        let sizes = format!(
            "The largest case that it passed has size {passed}, and the judge's largest has size {judges}."
        );
        if size <= TINY_SIZE && test.cases() == 1 {
            format!("Your program does not end on this input, though it is small. {sizes} {ENDLESS_LOOP}.")
        } else {
            format!(
                "Your program is too slow on this input, or never ends. {sizes} If it tries every order, or a \
                 recursion solves the same part many times, it needs a faster method. `pecking explain {} \
                 --method FILE` shows the usual one.",
                about.name
            )
        }
    }

    fn lesson(
        &self,
        trial @ Trial { test, run, verdict, .. }: &Trial,
        mistake: Option<&str>,
        file: &str,
    ) -> Option<Lesson> {
        let (problem, cases, output) = (self.problem, self.cases(test).ok()?, text(&run.output));
        let is_of_method =
            |id| id == CONSTANT_OUTPUT.id || problem.family.mistakes().iter().any(|it| it.id == id);
        let is_well_formed = !output.trim().is_empty()
            && output
                .lines()
                .all(|line| line.is_empty() || problem.family.looks_like_answer(line.trim_end()));
        if *verdict != Verdict::WrongAnswer || !is_well_formed || !mistake.is_none_or(is_of_method) {
            return None;
        }
        let index = self.review(trial, &output).ok()?.and_then(|review| review.case).unwrap_or(0);
        let earlier_lines = text(&problem.answers(&cases[..index]).ok()?).lines().count();
        let who = match problem.family.explain(&cases[index], None).ok()? {
            Explanation::Tournament(tournament) => {
                tournament.first_misjudged(output.lines().skip(earlier_lines))
            }
            Explanation::Stacking(_) => None,
        };
        let step = problem.family.explain(&cases[index], who).ok()?.deciding_step().ok()??;
        let case = (cases.len() > 1).then_some(index);
        let mut command =
            Vec::from(["pecking", "explain", problem.about.name, file, "--method"].map(String::from));
        for (option, index) in [("--case", case), ("--who", who)] {
            command.extend(index.into_iter().flat_map(|index| [option.into(), (index + 1).to_string()]));
        }
        let which = case.map_or("this input".into(), |index| format!("case {} of the input", index + 1));
        Some(Lesson {
            reason: format!("Here is the reason for the right answer to {which}. {step}"),
            command,
        })
    }
}

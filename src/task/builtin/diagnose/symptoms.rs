//! Names the mistake of a program that has failed, by running it on more inputs, the probes.
//!
//! A wrong name is worse than none, so a symptom must hold on the failing input and on every probe. The
//! first run that says otherwise ends the matter, so a program with some other mistake costs few runs.
//! No clock is read, so the name does not depend on the machine's load.

mod answers;
mod printing;
mod prober;
mod reading;
#[cfg(test)]
mod tests;

use anyhow::Result;

use super::sanitizer::in_plain_words;
use super::{Judge, Trial};
use crate::mistakes::{self, KnownMistakes, Mistake, Symptom};
use crate::words::{count, printable};
use prober::{Prober, Unfinished};

/// What only the source can tell.
pub struct SourceFacts<'a> {
    /// A file that the source opens, and that its runs are not given.
    pub own_file: Option<&'a str>,
    /// The sanitizers' first diagnostic on the failing input. It is asked for only if nothing else fits.
    pub sanitizer: &'a dyn Fn() -> Option<String>,
}

pub struct Diagnosis {
    pub id: &'static str,
    /// One paragraph: what the program does, the evidence, and what to look for.
    pub text: String,
    /// Questions that follow it, where the cause is not known.
    pub checks: Vec<String>,
}

impl<F: KnownMistakes> Judge<'_, F> {
    /// The first known mistake that fits the program which failed this trial.
    pub fn diagnose(&self, failure: &Trial<F::Case>, facts: &SourceFacts) -> Result<Option<Diagnosis>> {
        let prober = Prober::new(self, failure);
        for mistake in mistakes::known(self.problem) {
            for symptom in &mistake.symptoms {
                match prober.look_for(symptom, &mistake, facts) {
                    Ok(Some(diagnosis)) => return Ok(Some(diagnosis)),
                    Err(error) if !error.is::<Unfinished>() => return Err(error),
                    _ => {}
                }
            }
        }
        Ok(None)
    }
}

impl<F: KnownMistakes> Prober<'_, F> {
    /// The diagnosis, if the program shows this symptom of the mistake.
    fn look_for(
        &self,
        symptom: &Symptom<F>,
        mistake: &Mistake<F>,
        facts: &SourceFacts,
    ) -> Result<Option<Diagnosis>> {
        let Mistake { id, does, advice, .. } = mistake;
        let cases = |cases: usize| count(cases as u64, "case");
        let diagnosis = |text| Diagnosis { id, text, checks: Vec::new() };
        let evidence = match symptom {
            Symptom::OwnFile => match facts.own_file {
                Some(name) if self.ignores_input()? => Some(format!(
                    "It opens `{}`, and fails in the same way on other inputs",
                    printable(name, 100)
                )),
                _ => None,
            },
            Symptom::Reworded(rewording) => self
                .turns_right(*rewording)?
                .map(|tried| format!("It is right on {} when {}", cases(tried), rewording.when)),
            Symptom::Imitated(solvers) => self
                .answers_as(solvers)?
                .map(|tried| format!("It printed the same as a program with this bug, on {}", cases(tried))),
            Symptom::SameAnswer => {
                let Some((answer, tried)) = self.constant_answer()? else { return Ok(None) };
                let (text, checks) = self.constant_in_words(&answer, &cases(tried));
                return Ok(Some(Diagnosis { id, text, checks }));
            }
            Symptom::WhiteSpace => self
                .differs_in_white_space()?
                .map(|tried| format!("Everything else was right, on {}", cases(tried))),
            Symptom::ExtraLines => self
                .adds_lines()?
                .map(|tried| format!("The right answer was in its output, on {}", cases(tried))),
            Symptom::FirstAnswerOnly => self
                .stops_after_one()?
                .then(|| "On every input tried, it printed the right first answer and nothing more".into()),
            Symptom::RightAlone => self.is_right_alone()?.map(|(case, others)| {
                format!(
                    "It is right on case {case} of this input, and on {others} others, when each is run alone"
                )
            }),
            Symptom::Sanitizers => {
                let diagnostic = (!self.judge.is_stopped()).then(facts.sanitizer).flatten();
                // How much stack there is depends on the machine, so a right program can run out of it.
                let diagnostic = diagnostic.filter(|found| !found.contains("stack-overflow"));
                let text = |found: String| {
                    format!("On this input your program {}. {advice}", in_plain_words(&found))
                };
                return Ok(diagnostic.map(text).map(diagnosis));
            }
        };
        Ok(evidence.map(|evidence| diagnosis(format!("Your program {does}. {evidence}. {advice}"))))
    }

    fn constant_in_words(&self, answer: &str, cases: &str) -> (String, Vec<String>) {
        let (does, mut checks) = if answer.is_empty() {
            let checks = [
                "Do you call the function that does the work, and print its result?",
                "Does a `return`, a `break` or a failed read end the program before it prints?",
                "If you collect the output in a buffer, do you flush it at the end?",
            ];
            ("printed nothing on".into(), checks.map(Into::into).into())
        } else {
            let checks = self.judge.problem.family.causes_of_constant(answer);
            (format!("gave the same answer, `{}`, to", printable(answer, 60)), checks)
        };
        if !answer.is_empty() {
            checks.push("Do you read the input correctly? Print what you have read, and compare.".into());
        }
        (format!("Your program {does} all {cases} that were tried. Many bugs can cause this. Check:"), checks)
    }
}

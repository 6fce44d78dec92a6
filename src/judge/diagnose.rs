//! Names the mistake of a program that has failed, by putting more questions to it.
//!
//! A wrong name is worse than none, so a sign must hold on the failing input and on every probe. The
//! first run that says otherwise ends the matter, so a program with some other mistake costs few runs.

mod answers;
mod printing;
mod prober;
mod reading;
#[cfg(test)]
mod tests;

use std::time::Duration;

use anyhow::Result;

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
}

impl<F: KnownMistakes> Judge<'_, F> {
    /// The first known mistake that fits the program which failed this trial. No run starts after `allowed`.
    pub fn diagnose(
        &self,
        failure: &Trial<F::Case>,
        facts: &SourceFacts,
        allowed: Duration,
    ) -> Result<Option<Diagnosis>> {
        let prober = Prober::new(self, failure, allowed);
        for mistake in mistakes::known(self.problem) {
            for symptom in &mistake.symptoms {
                match prober.look_for(symptom, &mistake, facts) {
                    Ok(Some(text)) => return Ok(Some(Diagnosis { id: mistake.id, text })),
                    Err(error) if !error.is::<Unfinished>() => return Err(error),
                    _ => {}
                }
            }
        }
        Ok(None)
    }
}

impl<F: KnownMistakes> Prober<'_, F> {
    /// The diagnosis in words, if the program shows this sign of the mistake.
    fn look_for(
        &self,
        symptom: &Symptom<F>,
        mistake: &Mistake<F>,
        facts: &SourceFacts,
    ) -> Result<Option<String>> {
        let Mistake { does, advice, .. } = mistake;
        let all = |cases: usize| format!("all {} tried", count(cases as u64, "case"));
        let evidence = match symptom {
            Symptom::OwnFile => match facts.own_file {
                Some(name) if self.ignores_input()? => {
                    Some(format!("it opens `{}`, and fails alike whatever the input", printable(name, 100)))
                }
                _ => None,
            },
            Symptom::Reworded(rewording) => self
                .turns_right(*rewording)?
                .map(|cases| format!("it was right on {} when {}", all(cases), rewording.when)),
            Symptom::Imitated { solvers, lookalikes } => match self.answers_as(solvers)? {
                Some((cases, Some(constant))) => {
                    let finding = format!("Your program answers `{constant}` to {}", all(cases));
                    return Ok(Some(format!(
                        "{finding}. A known cause is that it {does}. {advice} {lookalikes}"
                    )));
                }
                found => found.map(|(cases, _)| format!("it agreed with that mistake on {}", all(cases))),
            },
            Symptom::WhiteSpace => {
                self.differs_in_white_space()?.map(|cases| format!("all else was right on {}", all(cases)))
            }
            Symptom::ExtraLines => {
                self.adds_lines()?.map(|cases| format!("the answer was there on {}", all(cases)))
            }
            Symptom::FirstAnswerOnly => self
                .stops_after_one()?
                .then(|| "in every input tried it answered the first alone, and rightly".into()),
            Symptom::RightAlone => self.is_right_alone()?.map(|(case, others)| {
                format!("given a run each, it was right on case {case} of this input and on {others} others")
            }),
            Symptom::Sanitizers => (!self.judge.is_stopped())
                .then(facts.sanitizer)
                .flatten()
                .map(|diagnostic| format!("on this input they report \"{}\"", printable(&diagnostic, 300))),
        };
        Ok(evidence.map(|evidence| format!("Your program {does}: {evidence}. {advice}")))
    }
}

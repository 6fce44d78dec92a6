//! Which evidence shows each symptom, and the words for it.

use anyhow::Result;

use super::prober::Prober;
use crate::judge::{Diagnosis, FailedProgram, Stopped};
use crate::mistakes::{self, KnownMistakes, Mistake, Rewording, Symptom};
use crate::task::builtin::cases::Builtin;
use crate::task::symptoms::{constant_output, undefined_behaviour};
use crate::words::{count, printable};

pub fn diagnose<F: KnownMistakes>(
    builtin: &Builtin<F>,
    program: &FailedProgram,
) -> Result<Option<Diagnosis>> {
    let prober = Prober { builtin, program, failed_cases: builtin.cases(&program.failure.test)? };
    let mistakes = mistakes::known(builtin.problem);
    let mut symptoms =
        mistakes.iter().flat_map(|mistake| mistake.symptoms.iter().map(move |symptom| (symptom, mistake)));
    let look_for = |(symptom, mistake)| {
        Stopped::caught(prober.look_for(symptom, mistake)).map(Option::flatten).transpose()
    };
    symptoms.find_map(look_for).transpose()
}

impl<F: KnownMistakes> Prober<'_, F> {
    /// The diagnosis, if the program shows this symptom of the mistake.
    fn look_for(&self, symptom: &Symptom<F>, mistake: &Mistake<F>) -> Result<Option<Diagnosis>> {
        let Mistake { id, does, advice, .. } = mistake;
        let cases = |cases: usize| count(cases as u64, "case");
        let diagnosis = |text| Diagnosis { id, text, checks: Vec::new() };
        let evidence = match symptom {
            Symptom::OwnFile => match self.program.own_file {
                Some(name) if self.ignores_input()? => Some(format!(
                    "It opens `{}`, and fails in the same way on other inputs",
                    printable(name, 100)
                )),
                _ => None,
            },
            &Symptom::Reworded(rewording @ Rewording { when, .. }) => match self.turns_right(rewording)? {
                Some(tried) => Some(format!("It is right on {} when {when}", cases(tried))),
                None => self
                    .stops_crashing(rewording)?
                    .map(|tried| format!("It crashes on {tried} inputs, and on none of them when {when}")),
            },
            Symptom::Imitated(solvers) => self
                .answers_as(solvers)?
                .map(|tried| format!("It printed the same as a program with this bug, on {}", cases(tried))),
            Symptom::SameAnswer => {
                let Some((answer, tried)) = self.constant_answer()? else { return Ok(None) };
                let family = &self.builtin.problem.family;
                let is_worded_well = family.looks_like_answer(&answer)
                    || answer.split(' ').all(|it| family.looks_like_answer(it));
                let causes = is_worded_well.then(|| family.causes_of_constant(&answer));
                return Ok(Some(constant_output(&answer, &cases(tried), causes)));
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
            Symptom::Sanitizers => return Ok(undefined_behaviour(self.program)),
        };
        Ok(evidence.map(|evidence| diagnosis(format!("Your program {does}. {evidence}. {advice}"))))
    }
}

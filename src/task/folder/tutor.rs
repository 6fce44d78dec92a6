//! What can be said of a failure without knowing the problem.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use anyhow::Result;

use super::checker::Checker;
use super::comparison::Words;
use super::stream::Notes;
use super::test_file::{is_space, words};
use crate::judge::{
    Diagnosis, FailedProgram, KnownMistake, Origin, Review, Shrunk, Stopped, Test, Trial, Tutor, text,
};
use crate::mistakes::general::{ALL, EXTRA_OUTPUT, General, LAYOUT, OWN_FILE};
use crate::task::symptoms::{constant_output, undefined_behaviour, without_spaces};
use crate::words::{count, grouped, lines, printable};

/// A symptom must show on this many inputs.
const LEAST_INPUTS: usize = 3;
/// The tolerances that are suggested, if the numbers are that near.
const TOLERANCES: [&str; 4] = ["1e-9", "1e-6", "1e-4", "1e-2"];
/// A longer line is not quoted whole.
const QUOTED_CHARACTERS: usize = 60;

pub const NEEDS_CHECKER: &str =
    "If the problem allows several right answers, it needs a checker: add `--checker FILE`.";

pub struct FolderTutor {
    pub checker: Arc<Checker>,
    pub generator: Option<String>,
    /// Whether the generator's input depends on its seed alone.
    pub is_seeded: bool,
    pub reference: Option<String>,
    /// The name of each test's answer file.
    pub answers: HashMap<String, String>,
}

impl Tutor for FolderTutor {
    fn mistakes(&self) -> Vec<KnownMistake> {
        ALL.map(|it| KnownMistake { id: it.id, does: it.does.into(), advice: it.advice.into() }).into()
    }

    fn diagnose(&self, program: &FailedProgram) -> Result<Option<Diagnosis>> {
        let Some(probes) = Stopped::caught((program.probes)())? else { return Ok(None) };
        let failure = program.failure;
        let probes = Vec::from_iter(probes.iter().filter(|test| test.input != failure.test.input));
        // On how many inputs it holds, if it holds on all.
        let always = |fits: &dyn Fn(&Trial) -> bool| -> Result<Option<String>> {
            let mut holds = failure.is_answered() && fits(failure) && probes.len() + 1 >= LEAST_INPUTS;
            for test in &probes {
                holds = holds
                    && Stopped::caught((program.run)(test, program.time_limit))?
                        .is_some_and(|it| it.is_answered() && fits(&it));
            }
            Ok(holds.then(|| count(probes.len() as u64 + 1, "input")))
        };
        let named = |General { id, does, advice }, evidence: String| {
            Ok(Some(Diagnosis {
                id,
                text: format!("Your program {does}. {evidence}. {advice}"),
                checks: Vec::new(),
            }))
        };
        let answers =
            HashSet::<_>::from_iter(probes.iter().copied().chain([&failure.test]).map(|test| &test.expected));
        let constant = always(&|trial| trial.run.output == failure.run.output)?.filter(|_| answers.len() > 1);
        if let Some(name) = program.own_file.filter(|_| constant.is_some() || !failure.is_answered()) {
            return named(
                OWN_FILE,
                format!("It opens `{}`, and does not read the input that it is given", printable(name, 100)),
            );
        } else if let Some(inputs) = constant {
            return Ok(Some(constant_output(text(&failure.run.output).trim(), &inputs, Some(Vec::new()))));
        } else if self.checker.words(&failure.test).is_some() {
            if let Some(inputs) =
                always(&|it| without_spaces(&it.run.output) == without_spaces(&it.test.expected))?
            {
                return named(LAYOUT, format!("Everything else was right, on {inputs}"));
            } else if let Some(inputs) = always(&|it| has_extra_text(&it.test.expected, &it.run.output))? {
                return named(EXTRA_OUTPUT, format!("The right answer was in its output, on {inputs}"));
            }
        }
        Ok(undefined_behaviour(program))
    }

    fn describe(&self, test: &Test) -> String {
        match (&test.name, test.origin) {
            (Some(name), Origin::Given) => format!("the test {}", printable(name, usize::MAX)),
            _ => "this input".into(),
        }
    }

    fn review(&self, Trial { test, run, checker, .. }: &Trial, _: &str) -> Result<Option<Review>> {
        let Some(rule) = self.checker.words(test) else {
            let reason = checker.as_ref().map_or("The checker rejects your output.".into(), |words| {
                format!("The checker says: {words}")
            });
            return Ok(Some(Review { reasons: vec![reason], is_checked: true, case: None }));
        };
        let (expected, output) = (&*test.expected, &run.output[..]);
        let Some(word) = rule.first_difference(expected, output) else { return Ok(None) };
        let is_real = |text| words(text).nth(word).is_some_and(|it| it.contains(&b'.'));
        let is_near = |tolerance: &&str| {
            tolerance.parse().is_ok_and(|it| rule.within(it).first_difference(expected, output).is_none())
        };
        let tolerance = TOLERANCES.into_iter().find(is_near).filter(|_| is_real(expected) || is_real(output));
        let advice = tolerance.into_iter().flat_map(|tolerance| {
            let advice = format!("If the problem allows such an error, add `--tolerance {tolerance}`.");
            ["Only the last digits of real numbers differ.".into(), advice]
        });
        Ok(Some(Review {
            reasons: [difference(expected, output, word)].into_iter().chain(advice).collect(),
            ..Review::default()
        }))
    }

    fn explain_timeout(&self, Shrunk { trial, largest_passed, .. }: &Shrunk) -> String {
        let Some(passed) = largest_passed else {
            return "Your program did not end on any input that was tried. Look for a loop or a recursion that never ends, \
                    such as a loop that reads past the end of the input."
                .into();
        };
        let (own, passed) = (count(trial.test.size() as u64, "word"), grouped(*passed as u64));
        format!(
            "Your program is too slow on this input, or never ends. The input has {own}, and the \
             largest that it passed has {passed}."
        )
    }

    fn is_same_line(&self, test: &Test, right: &str, said: &str) -> bool {
        let rule = self.checker.words(test).filter(|rule| *rule != Words::default());
        right == said
            || rule.is_some_and(|rule| rule.first_difference(right.as_bytes(), said.as_bytes()).is_none())
    }

    fn provenance(&self, test: &Test) -> Option<String> {
        let file = test
            .name
            .as_ref()
            .filter(|_| test.origin == Origin::Given)
            .and_then(|name| self.answers.get(name));
        let answer = match (file, &self.reference) {
            _ if !test.has_answer => None,
            (Some(file), _) => Some(format!("The right answer is from {}.", printable(file, usize::MAX))),
            (None, reference) => {
                reference.as_ref().map(|name| format!("The right answer is what {name} printed."))
            }
        };
        let input = self.generator.as_ref().filter(|_| test.origin != Origin::Given).map(|name| {
            let seed = Notes::of(test)
                .filter(|_| self.is_seeded)
                .map_or(String::new(), |it| format!(" with the seed {}", it.seed));
            let saved = if test.origin == Origin::Saved { " Then delete the saved input, too." } else { "" };
            format!(
                "The input was made by the generator, {name}{seed}. If the problem does not \
                     allow such an input, the fault is in {name}.{saved}"
            )
        });
        Some(Vec::from_iter(answer.into_iter().chain(input)).join(" ")).filter(|it| !it.is_empty())
    }
}

/// Whether the answer's words are all there, in order, among others of which some have letters that it has not.
fn has_extra_text(expected: &[u8], output: &[u8]) -> bool {
    let (mut right, mut has_letters) = (words(expected).peekable(), false);
    for word in words(output) {
        // A prompt without a line break runs into the answer.
        let is_after_prompt = |it: &&[u8]| {
            word.strip_suffix(*it).is_some_and(|start| start.last().is_none_or(|last| b":?=>".contains(last)))
        };
        let length = right.next_if(is_after_prompt).map_or(0, <[u8]>::len);
        has_letters |= word[..word.len() - length].iter().any(u8::is_ascii_alphabetic)
            && !words(expected).any(|it| it == word);
    }
    right.next().is_none() && has_letters
}

/// Where the word with this number differs.
fn difference(expected: &[u8], output: &[u8], word: usize) -> String {
    let place = |text: &[u8]| {
        let mut before = 0;
        text.split(|&byte| byte == b'\n').enumerate().find_map(|(line, text)| {
            let own = text.split(is_space).filter(|it| !it.is_empty()).nth(word - before).map(<[u8]>::to_vec);
            let found = own.map(|own| (line, word - before, own));
            before = (before + words(text).count()).min(word);
            found
        })
    };
    let quoted = |text: &[u8]| format!("`{}`", printable(&String::from_utf8_lossy(text), QUOTED_CHARACTERS));
    let line_of = |bytes, line: usize| lines(&text(bytes))[line].as_bytes().to_vec();
    match (place(expected), place(output)) {
        (Some((right_line, _, right)), Some((line, at, said))) => {
            let whole = [line_of(output, line), line_of(expected, right_line)];
            match line == right_line && whole.iter().all(|it| it.len() <= QUOTED_CHARACTERS) {
                true => format!(
                    "Line {} of your output is {}, but should be {}.",
                    line + 1,
                    quoted(&whole[0]),
                    quoted(&whole[1])
                ),
                false => format!(
                    "Word {} on line {} of your output is {}, but should be {}.",
                    grouped(at as u64 + 1),
                    line + 1,
                    quoted(&said),
                    quoted(&right)
                ),
            }
        }
        (Some((line, _, right)), None) => {
            format!("Your output ends too early. Next should come {}, on line {}.", quoted(&right), line + 1)
        }
        (None, said) => {
            let (line, _, said) = said.unwrap_or_default();
            format!("Your output should end before {}, on line {}.", quoted(&said), line + 1)
        }
    }
}

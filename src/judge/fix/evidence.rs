//! What a variant's failures say of which edits to list, and to try first.

use std::collections::HashSet;
use std::sync::Arc;

use anyhow::Result;

use super::confirm::Original;
use super::score::Output;
use super::screen::Screening;
use super::variant::{Variant, is_sure, scored_tests};
use crate::judge::runner::Judge;
use crate::judge::solution::Solution;
use crate::judge::task::Purpose;
use crate::judge::test::{Test, Verdict};
use crate::repair::{Candidate, Hints, MAX_REPAIR_BYTES, candidates};
use crate::toolchain::Builder;

/// A program that fails only above this size has probably too little room.
const LARGE_SIZE: usize = 12;
/// The user's program runs on this many more tests, since only several outputs tell a label from an answer.
const OTHER_TESTS: usize = 3;

#[derive(Default)]
struct Evidence {
    failures: Vec<(Test, Output)>,
    /// The error output of the first failure, and what the sanitizers say of it.
    errors: Vec<u8>,
    diagnostic: Option<String>,
}

impl Variant {
    /// Lists its edits, given the tests for screening. `None` if its source cannot be read.
    pub fn screening<'a>(&self, original: &Original<'a>, tests: &[Test]) -> Result<Option<Screening<'a>>> {
        let (judge, text) = (&original.judge, self.path.patch.apply(original.text()));
        let (builder, tests) = (Arc::new(original.builder.with_text(text)), scored_tests(judge, tests)?);
        let Evidence { failures, errors, diagnostic } = self.evidence(original, &builder, &tests)?;
        let (samples, first, mut seen) =
            (judge.task.tests(Purpose::Sample)?.all()?, &failures[0], HashSet::new());
        let texts = samples.iter().flat_map(|test| [&test.expected, &test.input]).chain([&first.0.expected]);
        let outputs = failures.iter().filter(|(test, _)| test.has_answer && seen.insert(&test.expected));
        let sources =
            judge.task.sources().into_iter().filter(|it| it.source().text.len() <= MAX_REPAIR_BYTES);
        let hints = Hints {
            sources: sources.filter_map(|it| it.tree(it.source())).collect(),
            answers: tests.iter().flat_map(|test| str::from_utf8(&test.expected)).collect(),
            input: str::from_utf8(&first.0.input).unwrap_or(""),
            is_exact: original.scorer.is_exact,
            texts: texts.flat_map(|text| str::from_utf8(text)).collect(),
            outputs: outputs
                .filter_map(|(test, output)| {
                    str::from_utf8(&test.expected).ok().zip(str::from_utf8(output.as_ref()?).ok())
                })
                .collect(),
            errors: str::from_utf8(&errors).ok(),
            entry: builder.driven_function(),
            diagnostic: diagnostic.as_deref(),
            fails_when_large: first.0.size() > LARGE_SIZE,
        };
        Ok(edits(&builder, &hints, judge).map(|mut candidates| {
            candidates.sort_by_key(|it| !is_sure(it, original));
            Screening::new(original, builder, candidates, first)
        }))
    }

    fn evidence(&self, original: &Original, builder: &Builder, tests: &[Test]) -> Result<Evidence> {
        let (Original { judge, submission, failure, .. }, (test, output)) = (original, &self.failures[0]);
        let mut evidence = Evidence { failures: self.failures.clone(), ..Evidence::default() };
        if self.path.steps.is_empty() {
            evidence.errors.clone_from(&failure.shrunk.trial.run.errors);
            evidence.diagnostic = failure.sanitizer.diagnostic().map(String::from);
            for other in tests.iter().rev().take(OTHER_TESTS).filter(|_| output.is_some()) {
                let trial = judge.run(*submission, other, submission.time_limit())?;
                let is_wrong = trial.verdict == Verdict::WrongAnswer;
                evidence.failures.extend(is_wrong.then_some((trial.test, Some(trial.run.output))));
            }
        // A schema does not say where it crashed, so the real text is built.
        } else if output.is_none()
            && let Some(real) = original.build(builder.source().text.clone(), &Judge { jobs: 1, ..*judge })?
        {
            let trial = judge.run(&real, test, real.time_limit())?;
            let sanitizer = matches!(trial.verdict, Verdict::RuntimeError | Verdict::Accepted)
                .then(|| real.sanitize(&test.input, real.time_limit(), judge.is_stopped));
            evidence.diagnostic = sanitizer.and_then(|it| it.diagnostic().map(String::from));
            evidence.failures[0].1 = (trial.verdict == Verdict::WrongAnswer).then_some(trial.run.output);
            evidence.errors = trial.run.errors;
        }
        Ok(evidence)
    }
}

/// `None` if much of the source cannot be read, since the few edits that are left then say nothing of the program.
fn edits(builder: &Builder, hints: &Hints, judge: &Judge) -> Option<Vec<Candidate>> {
    let tree = builder.tree(builder.source())?;
    let Some(candidates) = candidates(&tree, hints, judge.is_stopped) else { return Some(Vec::new()) };
    let unread: usize =
        tree.root().children().filter(|it| it.kind() == "ERROR").map(|it| it.span().len()).sum();
    let is_unread =
        candidates.is_empty() && unread > 0 || tree.root().kind() == "ERROR" || 2 * unread > tree.text.len();
    (!is_unread).then_some(candidates)
}

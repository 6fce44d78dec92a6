//! Tries the reference, the tests and the checker on each other, before any of them judges a program.

use std::collections::HashSet;
use std::fs;
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};

use super::checker::Checker;
use super::reference::{LONG_TIME, Reference, USUAL_TIME};
use super::test_file::{TestFile, test};
use crate::judge::{Cancel, Check, Origin, Stopped};

/// The reference is checked against tests for this long, and until this many are out of its reach.
const CHECKING_TIME: Duration = Duration::from_secs(10);
const MAX_UNREACHED: usize = 2;

/// Checks it against the tests, and lets it answer those that have no answer, in `folder`. Returns the names of those.
pub fn try_reference(
    reference: &Reference,
    checker: &Checker,
    files: &mut [TestFile],
    mut smallest: Option<Vec<u8>>,
    folder: &Path,
    cancel: Cancel,
) -> Result<HashSet<String>> {
    let started = Instant::now();
    let (mut answered, mut unreached) = (HashSet::new(), 0);
    // It meets all inputs in order of size, so that a crash on the smallest is known for one.
    let mut try_generated = |bytes: u64| match smallest.take_if(|input| input.len() as u64 <= bytes) {
        Some(input) => match reference.answer(&input, LONG_TIME, cancel)? {
            Some(answer) => {
                let test = test(input, Some(answer), Origin::Random);
                if reference.is_trusted(&test.input, cancel)? {
                    checker.check_itself(&test, cancel)
                } else {
                    Ok(())
                }
            }
            None => Ok(()),
        },
        None => Ok(()),
    };
    for (index, file) in files.iter_mut().enumerate() {
        ensure!(!cancel(), Stopped);
        if unreached == MAX_UNREACHED || file.answer.is_some() && started.elapsed() > CHECKING_TIME {
            continue;
        }
        try_generated(file.bytes)?;
        let (test, is_first) = (file.read()?, reference.has_answered_nothing());
        let time = if is_first || !test.has_answer { LONG_TIME } else { USUAL_TIME };
        let Some(answer) = reference
            .answer(&test.input, time, cancel)
            .with_context(|| format!("on the test {}", file.name))?
        else {
            unreached += 1;
            continue;
        };
        if !test.has_answer {
            fs::write(file.answer.insert(folder.join(index.to_string())), answer)?;
            answered.insert(file.name.clone());
        } else if matches!(checker.check(&test, &answer, cancel)?, Check::Wrong(_))
            && reference.is_trusted(&test.input, cancel)?
        {
            let what = format!(
                "does not give the answer of the test {}. One of the two is wrong, or the \
                     problem needs a checker or --tolerance",
                file.name
            );
            return Err(reference.part.fault(
                &what,
                &[("The input", &test.input), ("It prints", &answer), ("The test's answer", &test.expected)],
                &[],
            ));
        }
    }
    try_generated(u64::MAX)?;
    Ok(answered)
}

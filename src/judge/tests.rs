//! A toy task, which the judge knows nothing of: to add up a line of numbers.

use std::fs;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use tempfile::TempDir;

use super::*;
use crate::process::Sandbox;
use crate::terms::Terms;
use crate::toolchain::Builder;

struct Sums;

fn test(numbers: &[i64]) -> Test {
    let input = Vec::from_iter(numbers.iter().map(i64::to_string)).join(" ") + "\n";
    Test::new(input.as_bytes(), format!("{}\n", numbers.iter().sum::<i64>()).as_bytes(), Origin::Random)
}

impl Task for Sums {
    fn terms(&self) -> &Terms {
        &Terms::UNKNOWN
    }

    fn search(&self, _: Duration) -> Result<Box<dyn Plan + '_>> {
        Ok(Box::new(TestList::of(vec![test(&[5, 0]), test(&[4, 9, 0, -7, 3, 8])], String::new())))
    }

    fn tests(&self, purpose: Purpose) -> Result<TestList<'_>> {
        let count = if purpose == Purpose::Grade { 3 } else { 20 };
        Ok(TestList::new(count, format!("{count} sums"), |index| Ok(test(&[3, 1 - index as i64, 7]))))
    }

    fn check(&self, test: &Test, output: &[u8]) -> Result<Check> {
        Ok(Check::of(*output == *test.expected))
    }

    fn confirmation(&self) -> Result<Box<dyn Plan + '_>> {
        Ok(Box::new(self.tests(Purpose::Broad)?))
    }

    fn shrink(&self, shrinker: &mut dyn Shrinker) -> Result<()> {
        let best = text(&shrinker.best().test.input).into_owned();
        let mut numbers = Vec::from_iter(best.split_whitespace().flat_map(str::parse));
        for at in (0..numbers.len()).rev() {
            let fewer = [&numbers[..at], &numbers[at + 1..]].concat();
            if shrinker.attempt(test(&fewer))? {
                numbers = fewer;
            }
        }
        Ok(())
    }
}

const RIGHT: &str = "if (x != 0) sum += x;";
const WRONG: &str = "if (x > 0) sum += x;";

/// It is in C, whose compiler is needed to build pecking too.
fn source(folder: &TempDir, step: &str) -> PathBuf {
    let path = folder.path().join("sum.c");
    let text = format!(
        "#include <stdio.h>\nint main(void) {{\nint x, sum = 0;\nwhile (scanf(\"%d\", &x) == 1)\n{step}\nprintf(\"%d\\n\", sum);\n}}\n"
    );
    fs::write(&path, text).map(|()| path).unwrap()
}

fn rules() -> Rules {
    Rules { megabytes: 2048, ..Rules::default() }
}

#[test]
fn a_slip_is_found_shrunk_and_fixed() {
    let (folder, rules, judge) = (tempfile::tempdir().unwrap(), rules(), Judge::new(&Sums, 2, &|| false));
    let builder = Builder::new(&source(&folder, WRONG), &[], None).unwrap();
    let submission = Submission::source(builder.into(), &judge, &rules).unwrap();
    let outcome = judge.search(&submission, false).unwrap();
    let failure = outcome.failure().unwrap();
    assert_eq!(
        (failure.shrunk.trial.verdict, &*failure.shrunk.trial.test.input),
        (Verdict::WrongAnswer, &b"-7\n"[..])
    );

    let outcome = judge.find_fix(&submission, failure, Duration::from_secs(600));
    let Fix { changes, coverage, .. } = outcome.fix().unwrap();
    assert_eq!(
        (changes.lines.len(), changes.lines[0].line, &*changes.lines[0].after, &*coverage.items[0]),
        (1, 5, RIGHT, "20 sums")
    );
}

#[test]
fn each_test_is_a_point_and_the_broad_test_one_more() {
    let (folder, rules) = (tempfile::tempdir().unwrap(), rules());
    let grader = Grader::new(Judge::new(&Sums, 1, &|| false), &rules, Sandbox::new().ok()).unwrap();
    let points = |step| grader.score(&source(&folder, step), folder.path()).unwrap().passed;
    assert_eq!(
        [grader.points, points(RIGHT), points("if (x > -9) sum += x;"), points(WRONG), points("oops")],
        [4, 4, 3, 2, 0]
    );
}

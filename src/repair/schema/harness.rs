//! Java and Python are slow to start, so one process of a harness runs many edits.
//!
//! The harness stands before the program in its command. It prints a line for each edit: `-` for a run that
//! failed, `t` for one that ran out of time, or else the microseconds that it took and its answer in hexadecimal.

use std::time::Duration;

use anyhow::Result;

use crate::process::{Program, Runner};
use crate::source::Grammar;
use crate::toolchain::Addition;

/// Tells a program which edits to make. 0 is none.
pub const EDITS_VARIABLE: &str = "PECKING_EDITS";
/// What a harness may take to start, and for each edit besides the edit's own time.
const START_TIME: Duration = Duration::from_secs(3);
const TIME_FOR_EACH: Duration = Duration::from_millis(50);

/// How a run with one edit ended.
pub enum Answer {
    Printed {
        output: Vec<u8>,
        time: Duration,
    },
    /// It crashed, or printed too much.
    Failed,
    OutOfTime,
}

/// The files and the flags that a schema is built with.
pub fn additions(grammar: Grammar) -> Vec<Addition> {
    let flags = |flags: &[&str]| Vec::from_iter(flags.iter().map(|flag| Addition::Flag(flag.into())));
    let file = |name: &str, text: &str| vec![Addition::File(name.into(), text.into())];
    match grammar {
        Grammar::Cpp => flags(&["-w", "-Wno-narrowing", "-fno-diagnostics-show-option"]),
        Grammar::Java => [
            file("pecking/Harness.java", include_str!("Harness.java")),
            flags(&["-nowarn", "-Xmaxerrs", "10000", "-XDshould-stop.ifError=FLOW"]),
        ]
        .concat(),
        Grammar::Python => file("harness.py", include_str!("harness.py")),
    }
}

/// Puts the harness into the program's command.
pub fn wrap(program: &mut Program, grammar: Grammar) {
    let after = |option: &str| program.command.iter().position(|word| word == option).map(|at| at + 1);
    let words = match (grammar, &program.folder) {
        (Grammar::Java, _) => {
            after("-cp").map(|at| (at + 1, vec!["-XX:TieredStopAtLevel=1".into(), "pecking.Harness".into()]))
        }
        (Grammar::Python, Some(folder)) => {
            after("-B").map(|at| (at, vec![folder.path().join("harness.py").into()]))
        }
        _ => None,
    };
    if let Some((at, words)) = words {
        program.command.splice(at..at, words);
    }
}

pub fn answers(
    runner: &Runner,
    numbers: &[usize],
    (input, time_limit, max_bytes): (&[u8], Duration, usize),
    cancel: &dyn Fn() -> bool,
) -> Result<Vec<Answer>> {
    let mut answers = Vec::new();
    while answers.len() < numbers.len() && !cancel() {
        let left = &numbers[answers.len()..];
        let limits = [time_limit.as_micros() as usize, max_bytes];
        let words: Vec<_> = limits.iter().chain(left).map(usize::to_string).collect();
        let variables = vec![(EDITS_VARIABLE.into(), words.join(" ").into())];
        let (time, bytes) = (
            START_TIME + (time_limit + TIME_FOR_EACH) * left.len() as u32,
            (2 * max_bytes + 32) * left.len(),
        );
        let run = runner.run_with(variables, input, time, bytes, cancel)?;
        let printed = String::from_utf8_lossy(run.printed.as_ref().unwrap_or(&run.output));
        answers.extend(
            printed
                .split_inclusive('\n')
                .filter(|line| line.ends_with('\n'))
                .take(left.len())
                .map(|line| parse(line.trim_end_matches(['\r', '\n'])).unwrap_or(Answer::Failed)),
        );
        // The next edit, if there is one, has brought the harness down.
        answers.push(Answer::Failed);
    }
    answers.resize_with(numbers.len(), || Answer::Failed);
    Ok(answers)
}

fn parse(line: &str) -> Option<Answer> {
    let Some((microseconds, digits)) = line.split_once(' ') else {
        return (line == "t").then_some(Answer::OutOfTime);
    };
    let byte = |at: usize| u8::from_str_radix(digits.get(at..at + 2)?, 16).ok();
    let output = (0..digits.len()).step_by(2).map(byte).collect::<Option<_>>()?;
    Some(Answer::Printed { output, time: Duration::from_micros(microseconds.parse().ok()?) })
}

//! How a schema is built and run in each language.
//!
//! To start a program takes longer than most runs do, so one process of a harness runs many edits. It prints a
//! line for each: `-` for a run that failed, `t` for one that ran out of time, or else the microseconds that it took
//! and its answer in hexadecimal.

use std::time::Duration;

use anyhow::Result;

use crate::process::{Ending, Program, Run, Runner};
use crate::source::{Grammar, has_word};
use crate::toolchain::{Addition, Builder};

/// Tells a program which edits to make. 0 is none.
const EDITS_VARIABLE: &str = "PECKING_EDITS";
/// What a harness may take to start, and for each edit besides the edit's own time.
const START_TIME: Duration = Duration::from_secs(3);
const TIME_FOR_EACH: Duration = Duration::from_millis(50);
const JAVA_FLAGS: [&str; 4] = ["-nowarn", "-Xmaxerrs", "10000", "-XDshould-stop.ifError=FLOW"];
/// With one of these a source in C may answer in a file, or take the place of a function that the harness calls.
const NOT_FORKED: &str = "fopen freopen open ofstream fstream fork pipe close kill read alarm";

/// An input, with the time and the bytes of output that one edit may take on it.
pub type LimitedInput<'a> = (&'a [u8], Duration, usize);

/// How a run with one edit ended.
pub enum SchemaRun {
    Printed {
        output: Vec<u8>,
        time: Duration,
    },
    /// It crashed, or printed too much.
    Failed,
    OutOfTime,
}

impl SchemaRun {
    pub fn output(&self) -> Option<&[u8]> {
        if let Self::Printed { output, .. } = self { Some(output) } else { None }
    }
}

/// The flags and the files that a schema is built with.
pub fn additions(grammar: Grammar) -> Vec<Addition> {
    let (flags, file): (&[&str], _) = match grammar {
        Grammar::Cpp => (&["-w", "-Wno-narrowing", "-fno-diagnostics-show-option"], None),
        Grammar::Java => (&JAVA_FLAGS, Some(("pecking/Harness.java", include_str!("Harness.java")))),
        Grammar::Python => (&[], Some(("harness.py", include_str!("harness.py")))),
    };
    let file = file.map(|(name, text)| Addition::File(name.into(), text.into()));
    flags.iter().map(|flag| Addition::Flag(flag.into())).chain(file).collect()
}

/// Whether a harness can run the source's edits. If not, the program is started for each.
pub fn suits(builder: &Builder) -> bool {
    let is_plain = || !builder.tokens().tokens.iter().any(|token| has_word(NOT_FORKED, token.text));
    builder.grammar() != Some(Grammar::Cpp) || cfg!(unix) && builder.driven_function().is_none() && is_plain()
}

/// Puts the harness into the program's command: after Java's class path, or after Python's one option.
pub fn wrap(Program { command, folder, .. }: &mut Program) {
    if let Some(at) = command.iter().position(|word| word == "-cp") {
        command.splice(at + 2..at + 2, ["-XX:TieredStopAtLevel=1".into(), "pecking.Harness".into()]);
    } else if let Some((at, folder)) = command.iter().position(|word| word == "-B").zip(folder.as_ref()) {
        command.insert(at + 1, folder.path().join("harness.py").into());
    }
}

/// Starts the program once. Gives an answer for the first edit, and for as many more as were run.
pub fn run(
    runner: &Runner,
    has_harness: bool,
    edits: &[usize],
    (input, time, bytes): LimitedInput,
    cancel: &dyn Fn() -> bool,
) -> Result<Vec<SchemaRun>> {
    let start = |numbers: &[usize], time, bytes| {
        let words = Vec::from_iter(numbers.iter().map(usize::to_string)).join(" ");
        runner.run_with(vec![(EDITS_VARIABLE.into(), words.into())], input, time, bytes, cancel)
    };
    if !has_harness {
        let Run { ending, output, elapsed, .. } = start(&edits[..1], time, bytes)?;
        return Ok(vec![match ending {
            Ending::Exited(status) if status.success() => SchemaRun::Printed { output, time: elapsed },
            Ending::TimedOut => SchemaRun::OutOfTime,
            _ => SchemaRun::Failed,
        }]);
    }
    let numbers = [&[time.as_micros() as usize, bytes], edits].concat();
    let all_time = START_TIME + (time + TIME_FOR_EACH) * edits.len() as u32;
    let run = start(&numbers, all_time, (2 * bytes + 32) * edits.len())?;
    let printed = String::from_utf8_lossy(run.printed.as_ref().unwrap_or(&run.output));
    let lines = printed.split_inclusive('\n').filter_map(|line| line.strip_suffix('\n'));
    let answers = lines.map(|line| parse(line.trim_end_matches('\r')).unwrap_or(SchemaRun::Failed));
    // The next edit, if there is one, has brought the harness down.
    Ok(answers.chain([SchemaRun::Failed]).take(edits.len()).collect())
}

fn parse(line: &str) -> Option<SchemaRun> {
    let Some((microseconds, digits)) = line.split_once(' ') else {
        return (line == "t").then_some(SchemaRun::OutOfTime);
    };
    let byte = |at: usize| u8::from_str_radix(digits.get(at..at + 2)?, 16).ok();
    let output = (0..digits.len()).step_by(2).map(byte).collect::<Option<_>>()?;
    Some(SchemaRun::Printed { output, time: Duration::from_micros(microseconds.parse().ok()?) })
}

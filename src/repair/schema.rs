//! Mutant schemata: one program that holds many edits, and is told which of them to make when it runs.
//!
//! It only screens edits, so it may be wrong about one. The real text of an edit decides.

mod harness;
mod java;
mod switches;

use std::ffi::OsString;
use std::time::Duration;

use anyhow::Result;

use super::candidate::Candidate;
use crate::process::{Ending, Program, Runner};
use crate::source::{Grammar, edited};
use crate::toolchain::{Addition, BuildError, Builder, Profile};
pub use harness::Answer;
use harness::EDITS_VARIABLE;
use switches::Switched;

/// A compiler may stop after some errors, and one error may hide another.
const MAX_COMPILES: usize = 6;
const FIRST_SCHEMA_DIVISOR: usize = 3;
/// What the switch for an edit adds to its text.
const SWITCH_BYTES: usize = 16;

struct Sizes {
    /// The text that a schema may add to the source, without spaces.
    capacity_bytes: usize,
    /// The edits that are worth starting a harness for.
    runs_at_a_time: usize,
}

fn sizes(builder: &Builder) -> Sizes {
    let (capacity_bytes, runs_at_a_time) = match builder.grammar() {
        // A method may have 64 KB of bytecode.
        Some(Grammar::Java) => (36_000, 100),
        Some(Grammar::Python) => (384 * SWITCH_BYTES, 64),
        _ => (48_000, 16),
    };
    Sizes { capacity_bytes, runs_at_a_time }
}

pub struct Schema {
    pub program: Program,
    grammar: Grammar,
    /// The candidates that compile, each with its number in the program.
    numbers: Vec<(usize, usize)>,
    /// The candidates whose place turned out not to allow a switch.
    pub unswitched: Vec<usize>,
}

/// The indices of the candidates, in groups that can share a schema. The best come first.
pub fn batches(candidates: &[Candidate], builder: &Builder) -> Vec<Vec<usize>> {
    let (text, full) = (&builder.source().text, sizes(builder).capacity_bytes);
    let visible = Vec::from_iter(text.match_indices(|c: char| !c.is_ascii_whitespace()).map(|(at, _)| at));
    let visible_before = |end: usize| visible.partition_point(|&at| at < end);
    // Most fixes are among the first few hundred, so the first schema is kept quick to build.
    let mut capacity = full / FIRST_SCHEMA_DIVISOR;
    let (mut batches, mut open, mut room) = (Vec::<Vec<usize>>::new(), 0, 0);
    for (index, candidate) in candidates.iter().enumerate() {
        let Some(site) = &candidate.site else {
            batches.push(vec![index]);
            continue;
        };
        let bytes = SWITCH_BYTES + visible_before(site.span.end) - visible_before(site.span.start);
        if bytes > room {
            (open, room, capacity) = (batches.len(), capacity, full);
            batches.push(Vec::new());
        }
        room = room.saturating_sub(bytes);
        batches[open].push(index);
    }
    batches
}

impl Schema {
    /// Leaves out the candidates that do not compile. `None` if no program could be made.
    pub fn build(
        builder: &Builder,
        batch: &[(usize, &Candidate)],
        profile: Profile,
        cancel: &dyn Fn() -> bool,
    ) -> Result<Option<Self>, BuildError> {
        let (Some(grammar), source) = (builder.grammar(), &builder.source().text) else { return Ok(None) };
        let mut additions = harness::additions(grammar);
        if grammar == Grammar::Python {
            let texts =
                [source.clone()].into_iter().chain(batch.iter().map(|(_, it)| edited(source, &it.edits)));
            let file =
                |(number, text)| Addition::File(format!("edits/{number}.py"), builder.with_workarounds(text));
            additions.extend(texts.enumerate().map(file));
            let numbers = batch.iter().map(|&(index, _)| index).zip(1..).collect();
            let program =
                builder.compile_once(source.clone(), &additions, profile, cancel)?.built.map(|it| it.program);
            return Ok(program.map(|program| Self::new(program, grammar, numbers, Vec::new())));
        }
        let (mut left, mut unswitched) = (batch.to_vec(), Vec::new());
        for _ in 0..MAX_COMPILES {
            let switched = match batch {
                [(index, alone)] => Switched::fixed(edited(source, &alone.edits), *index),
                _ => Switched::new(source, grammar, &left),
            };
            let text = if grammar == Grammar::Java {
                java::instrumented(builder, &switched.text)
            } else {
                switched.text.clone()
            };
            let compiled = builder.compile_once(text, &additions, profile, cancel)?;
            if let Some(program) = compiled.built.map(|it| it.program) {
                return Ok(Some(Self::new(program, grammar, switched.numbers(), unswitched)));
            }
            if compiled.output.has_any(&["-ferror-limit"]) {
                additions.push(Addition::Flag("-ferror-limit=0".into()));
            }
            let lines = compiled.output.line_numbers(&builder.source().path, &[""]);
            let mut faulty = switched.edits_on(&lines);
            if faulty.is_empty() {
                faulty = switched.sites_on(&lines);
                unswitched.extend(&faulty);
            }
            if faulty.is_empty() {
                break;
            }
            left.retain(|(index, _)| !faulty.contains(index));
        }
        Ok(None)
    }

    fn new(
        mut program: Program,
        grammar: Grammar,
        numbers: Vec<(usize, usize)>,
        unswitched: Vec<usize>,
    ) -> Self {
        harness::wrap(&mut program, grammar);
        Self { program, grammar, numbers, unswitched }
    }

    pub fn runs_at_a_time(builder: &Builder) -> usize {
        sizes(builder).runs_at_a_time
    }

    pub fn holds(&self, candidate: usize) -> bool {
        self.numbers.iter().any(|&(index, _)| index == candidate)
    }

    /// Runs the program once with each of these candidates, where `None` is the source with no edit.
    pub fn answers(
        &self,
        runner: &Runner,
        candidates: &[Option<usize>],
        (input, time_limit, max_bytes): (&[u8], Duration, usize),
        cancel: &dyn Fn() -> bool,
    ) -> Result<Vec<Answer>> {
        let number = |candidate: &Option<usize>| {
            self.numbers.iter().find(|it| Some(it.0) == *candidate).map_or(0, |it| it.1)
        };
        let numbers: Vec<_> = candidates.iter().map(number).collect();
        if self.grammar != Grammar::Cpp {
            return harness::answers(runner, &numbers, (input, time_limit, max_bytes), cancel);
        }
        let answer = |number: &usize| {
            let variables = vec![(EDITS_VARIABLE.into(), OsString::from(number.to_string()))];
            let run = runner.run_with(variables, input, time_limit, max_bytes, cancel)?;
            Ok(match run.ending {
                Ending::Exited(status) if status.success() => {
                    Answer::Printed { output: run.output, time: run.elapsed }
                }
                Ending::TimedOut => Answer::OutOfTime,
                _ => Answer::Failed,
            })
        };
        numbers.iter().map(|number| if cancel() { Ok(Answer::Failed) } else { answer(number) }).collect()
    }
}

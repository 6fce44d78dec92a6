//! Mutant schemata: one program that holds many edits, and is told which of them to make when it runs.
//!
//! It only screens edits, so it may be wrong about one. The real text of an edit decides.

mod harness;
mod java;
mod switches;

use std::time::Duration;

use anyhow::Result;

use super::candidate::Candidate;
use crate::process::{Program, Runner};
use crate::source::{Grammar, edited};
use crate::toolchain::{Addition, BuildError, Builder, Built, Profile};
use harness::LimitedInput;
pub use harness::SchemaRun;
use switches::Switched;

/// The most compiles of one schema. A compiler may stop after some errors, and one error may hide another.
const MAX_COMPILES: usize = 6;
const FIRST_SCHEMA_DIVISOR: usize = 3;
/// What the switch for an edit adds to its text.
const SWITCH_BYTES: usize = 16;
/// The time for a run, and more for each byte of its input. C that has no start to pay for needs only a part of it.
const BASE_TIME: Duration = Duration::from_millis(25);
const TIME_A_BYTE: Duration = Duration::from_micros(60);
const FORKED_C_SPEED: u32 = 5;

/// The text that a schema may add to the source, without spaces.
fn capacity_bytes(builder: &Builder) -> usize {
    match builder.grammar() {
        // A method may have 64 KB of bytecode.
        Some(Grammar::Java) => 36_000,
        Some(Grammar::Python) => 384 * SWITCH_BYTES,
        _ => 48_000,
    }
}

pub struct Schema {
    pub program: Program,
    has_harness: bool,
    /// How many times less than the usual time its runs need.
    speed: u32,
    /// The candidates that compile. The program numbers them from 1, in this order.
    held: Vec<usize>,
    /// The candidates whose place turned out not to allow a switch.
    pub unswitched: Vec<usize>,
}

/// The indices of the candidates, in groups that can share a schema. The best come first.
pub fn batches(candidates: &[Candidate], builder: &Builder) -> Vec<Vec<usize>> {
    let (text, full) = (&builder.source().text, capacity_bytes(builder));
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
        }
        let (mut left, mut unswitched) = (batch.to_vec(), Vec::new());
        for _ in 0..MAX_COMPILES {
            let switched = match batch {
                _ if grammar == Grammar::Python => Switched::without_switches(source.clone(), batch),
                [(_, alone)] => Switched::without_switches(edited(source, &alone.edits), batch),
                _ => Switched::new(source, grammar, &left),
            };
            let text = java::instrumented(builder, &switched.text).unwrap_or_else(|| switched.text.clone());
            let compiled = builder.compile_once(text, &additions, profile, cancel)?;
            if let Some(Built { mut program, .. }) = compiled.built {
                harness::wrap(&mut program);
                let held = switched.variants.iter().map(|variant| variant.candidate).collect();
                let has_harness = harness::suits(builder) && (grammar != Grammar::Cpp || batch.len() > 1);
                let speed = if has_harness && grammar == Grammar::Cpp { FORKED_C_SPEED } else { 1 };
                return Ok(Some(Self { program, has_harness, speed, held, unswitched }));
            } else if compiled.output.has_any(&["-ferror-limit"]) {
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

    /// The edits that are worth starting a harness for.
    pub fn runs_at_a_time(builder: &Builder) -> usize {
        if builder.grammar() == Some(Grammar::Java) { 100 } else { 64 }
    }

    /// The time that a run may take on an input of this length, unless the unedited program needs more.
    pub fn usual_time(&self, input_bytes: usize) -> Duration {
        (BASE_TIME + TIME_A_BYTE * input_bytes as u32) / self.speed
    }

    pub fn holds(&self, candidate: usize) -> bool {
        self.held.contains(&candidate)
    }

    /// Runs the program once with each of these candidates, where `None` is the source with no edit.
    pub fn answers(
        &self,
        runner: &Runner,
        candidates: &[Option<usize>],
        input: LimitedInput,
        cancel: &dyn Fn() -> bool,
    ) -> Result<Vec<SchemaRun>> {
        let position = |candidate: &Option<usize>| self.held.iter().position(|&it| Some(it) == *candidate);
        let numbers = Vec::from_iter(candidates.iter().map(|it| position(it).map_or(0, |at| at + 1)));
        let mut answers = Vec::new();
        while answers.len() < numbers.len() && !cancel() {
            answers.extend(harness::run(runner, self.has_harness, &numbers[answers.len()..], input, cancel)?);
        }
        answers.resize_with(numbers.len(), || SchemaRun::Failed);
        Ok(answers)
    }
}

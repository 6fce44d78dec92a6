//! Where to look for a failure: earlier failures, the tests from the smallest up, and then what is generated.

use std::sync::{Mutex, MutexGuard};
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};

use super::stream::{Notes, REACHES, Source, Stream};
use super::test_file::TestFile;
use crate::judge::{Cancel, Coverage, Origin, Plan, Stopped, Test, Trial};
use crate::words::{count, grouped};

/// A small failure says more than a large one, so the largest inputs wait this long, or half the budget.
const HEAD_START: Duration = Duration::from_secs(2);
/// One more level opens after this many tries.
const TRIES_A_LEVEL: u64 = 12;

/// What is to be tried.
pub struct Scope<'a> {
    pub saved: &'a [Test],
    pub files: &'a [TestFile],
    pub source: Option<&'a Source>,
    pub seed: u64,
    /// For generated inputs. Without one, they go on until the search is stopped.
    pub budget: Option<Duration>,
    /// The generated inputs that are tried whatever the budget.
    pub least: u64,
    /// What to say of a pass where nothing is generated.
    pub caveat: &'static str,
}

pub struct SearchPlan<'a> {
    scope: Scope<'a>,
    stream: Option<Stream<'a>>,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    next_file: usize,
    next_largest: usize,
    generated: u64,
    /// When the files had been handed out.
    generating_since: Option<Duration>,
    /// The time that each level has taken.
    spent: [Duration; REACHES.len()],
    /// The passes with an answer, and those without.
    saved: u64,
    files: u64,
    answered: u64,
    unanswered: u64,
    largest_words: usize,
    has_passed_largest: bool,
}

impl<'a> SearchPlan<'a> {
    pub fn new(scope: Scope<'a>) -> Self {
        Self {
            stream: scope.source.map(|source| Stream::new(source, scope.seed)),
            scope,
            state: Mutex::default(),
        }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().expect("no job panics")
    }

    fn generate(
        &self,
        source: &Source,
        stream: &Stream,
        elapsed: Duration,
        cancel: Cancel,
    ) -> Result<Option<Test>> {
        let (since, called) = (*self.state().generating_since.get_or_insert(elapsed), Instant::now());
        loop {
            ensure!(!cancel(), Stopped);
            let (mut state, began, budget) = (self.state(), Instant::now(), self.scope.budget);
            let elapsed = elapsed.saturating_sub(since) + called.elapsed();
            let has_enough = state.generated >= self.scope.least;
            let is_late = stream.is_dry() || has_enough && budget.is_some_and(|budget| elapsed >= budget);
            let is_halfway =
                has_enough && elapsed >= budget.map_or(HEAD_START, |budget| HEAD_START.min(budget / 2));
            if state.next_largest < source.count_of_largest() && (is_late || is_halfway) {
                let index = state.next_largest;
                state.next_largest += 1;
                drop(state);
                let Some(test) = stream.largest(index, cancel)? else { continue };
                return Ok(Some(test));
            } else if is_late {
                return Ok(None);
            }
            // The levels share the time, and the lower ones get more of it.
            let open = (0..REACHES.len()).take(1 + (stream.tries() / TRIES_A_LEVEL) as usize);
            let level = open.min_by_key(|&level| state.spent[level] * (level as u32 + 4)).unwrap_or(0);
            drop(state);
            let test = stream.try_next(level, &|_| true, cancel)?;
            let mut state = self.state();
            // A level that only repeats itself soon gives way.
            state.spent[level] += began.elapsed() * if test.is_some() { 1 } else { 2 };
            if test.is_some() {
                state.generated += 1;
                return Ok(test);
            }
        }
    }
}

impl Plan for SearchPlan<'_> {
    fn next(&self, elapsed: Duration, cancel: Cancel) -> Result<Option<Test>> {
        let Scope { saved, files, source, .. } = self.scope;
        let index = {
            let next = &mut self.state().next_file;
            std::mem::replace(next, *next + 1)
        };
        match (saved.get(index), files.get(index.wrapping_sub(saved.len())), source.zip(self.stream.as_ref()))
        {
            (Some(test), ..) => Ok(Some(test.clone())),
            (_, Some(file), _) => file.read().map(Some),
            (.., Some((source, stream))) => self.generate(source, stream, elapsed, cancel),
            _ => Ok(None),
        }
    }

    fn share_done(&self, elapsed: Duration) -> f64 {
        let state = self.state();
        match state.generating_since {
            Some(since) => {
                self.scope.budget.map_or(1.0, |budget| elapsed.saturating_sub(since).div_duration_f64(budget))
            }
            None => state.next_file as f64 / (self.scope.saved.len() + self.scope.files.len()) as f64,
        }
    }

    fn record(&self, Trial { test, run, .. }: &Trial, _: Duration) {
        let state = &mut *self.state();
        *match test.origin {
            _ if !test.has_answer => &mut state.unanswered,
            Origin::Saved => &mut state.saved,
            Origin::Given => &mut state.files,
            _ => &mut state.answered,
        } += 1;
        state.has_passed_largest |= test.origin == Origin::Largest;
        state.largest_words =
            state.largest_words.max(if test.has_answer && test.notes.is_some() { test.size() } else { 0 });
        if let Some(level) = Notes::of(test).and_then(|notes| notes.level) {
            state.spent[level] += run.elapsed;
        }
    }

    fn first_in_turn(&self) -> usize {
        self.scope.saved.len()
    }

    fn coverage(&self) -> Coverage {
        let State { saved, files, answered, unanswered, largest_words, has_passed_largest, .. } =
            *self.state();
        let Scope { source, seed, caveat, .. } = self.scope;
        let tests = match files == self.scope.files.len() as u64 {
            true if files == 1 => "the one test".into(),
            true => format!("all {}", count(files, "test")),
            false => format!("{} of the {}", grouped(files), count(self.scope.files.len() as u64, "test")),
        };
        let generator = source.map_or("", |source| &source.generator.part.name);
        let why = source.map_or("no answer is known".into(), |it| {
            format!("{} {}", it.reference.part.name, it.reference.mishap())
        });
        let items = [
            (saved, format!("{} saved from earlier failures", count(saved, "input"))),
            (files, tests),
            (
                answered,
                format!(
                    "{} from {generator} with up to {}",
                    count(answered, "input"),
                    count(largest_words as u64, "word")
                ),
            ),
            (
                unanswered,
                format!(
                    "{} on which {why}, checked only for crashes, time and memory",
                    count(unanswered, "more input")
                ),
            ),
        ];
        let crashes = self.stream.as_ref().map_or(0, Stream::crashes);
        let caveats = [
            source.is_none().then(|| caveat.into()),
            source
                .filter(|it| it.count_of_largest() > 0 && !has_passed_largest)
                .map(|_| format!("No input of the largest size could be made with {generator}.")),
            (crashes > answered).then(|| {
                format!("{generator} crashed {}, and those inputs were skipped.", count(crashes, "time"))
            }),
        ];
        Coverage {
            items: items.into_iter().filter(|(passed, _)| *passed > 0).map(|(_, item)| item).collect(),
            seed: source.filter(|source| source.generator.least.is_some()).map(|_| seed),
            is_only_tests: source.is_none(),
            caveat: Some(Vec::from_iter(caveats.into_iter().flatten()).join(" ")).filter(|it| !it.is_empty()),
            unit: "input",
            ..Coverage::default()
        }
    }
}

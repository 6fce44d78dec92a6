//! The order in which edits are screened, and which of them have passed.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, OnceLock};

use crate::repair::Schema;

/// An edit that may only have lacked time is tried again, with this many times as much. It waits for twice as
/// many new edits for each better one, and for `FIRST_RETRY` at least, so that most time goes to new edits.
const RETRY_FACTOR: usize = 8;
const FIRST_RETRY: usize = 200;

/// Candidates that share a schema, which is built when it is first needed.
pub struct Batch {
    pub candidates: Vec<usize>,
    pub schema: OnceLock<Option<Schema>>,
}

/// What a job takes at a time.
pub struct Chunk {
    pub batch: Arc<Batch>,
    pub candidates: Vec<usize>,
    /// How many times the usual time they get.
    pub patience: usize,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Screened {
    Passed,
    Failed,
    MayNeedTime,
    NeedsOwnBuild,
}

#[derive(Default)]
pub struct Queue {
    /// By their turn, and then their best candidate.
    waiting: BTreeMap<(usize, usize), Chunk>,
    survivors: BTreeMap<usize, Chunk>,
    pub tried: BTreeSet<usize>,
    /// The latest for each candidate.
    batches: BTreeMap<usize, Arc<Batch>>,
    all: usize,
}

impl Queue {
    /// A candidate's index is its turn, plus `delay`.
    pub fn add(&mut self, candidates: Vec<usize>, at_a_time: usize, delay: usize) -> Arc<Batch> {
        let batch = Arc::new(Batch { candidates, schema: OnceLock::new() });
        for chunk in batch.candidates.chunks(at_a_time) {
            self.wait(
                chunk[0] + delay,
                Chunk { batch: batch.clone(), candidates: chunk.to_vec(), patience: 1 },
            );
        }
        self.batches.extend(batch.candidates.iter().map(|&candidate| (candidate, batch.clone())));
        self.all += batch.candidates.len();
        batch
    }

    fn wait(&mut self, turn: usize, chunk: Chunk) {
        self.waiting.insert((turn, chunk.candidates[0]), chunk);
    }

    /// `None` once nothing that waits is among this many turns, and could be better than a survivor.
    pub fn next(&mut self, turns: usize) -> Option<Chunk> {
        let best = self.survivors.keys().next().copied().unwrap_or(usize::MAX).min(turns);
        self.waiting.first_entry().filter(|entry| entry.key().0 < best).map(|entry| entry.remove())
    }

    pub fn record(&mut self, chunk: &Chunk, candidate: usize, result: Screened) {
        let again = |patience| Chunk { batch: chunk.batch.clone(), candidates: vec![candidate], patience };
        match result {
            Screened::NeedsOwnBuild => _ = self.add(vec![candidate], 1, self.all),
            Screened::MayNeedTime => {
                let turn = chunk.patience * (FIRST_RETRY + 2 * RETRY_FACTOR * candidate);
                self.wait(turn, again(RETRY_FACTOR * chunk.patience));
            }
            Screened::Passed | Screened::Failed => {
                self.survivors
                    .extend((result == Screened::Passed).then(|| (candidate, again(chunk.patience))));
                self.tried.insert(candidate);
            }
        }
    }

    pub fn take_best_survivor(&mut self) -> Option<usize> {
        self.survivors.pop_first().map(|(best, _)| best)
    }

    pub fn first_turn(&self) -> Option<usize> {
        self.waiting.keys().next().map(|&(turn, _)| turn)
    }

    pub fn is_empty(&self) -> bool {
        self.waiting.is_empty() && self.survivors.is_empty()
    }

    pub fn batch_of(&self, candidate: usize) -> Arc<Batch> {
        self.batches[&candidate].clone()
    }

    /// For a test that they have not met.
    pub fn screen_survivors_again(&mut self) {
        std::mem::take(&mut self.survivors)
            .into_iter()
            .for_each(|(survivor, chunk)| self.wait(survivor, chunk));
    }
}

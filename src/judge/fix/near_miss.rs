//! The edits that fail, but do no worse than the unedited program. A climb goes on from one of them.

use std::collections::{BTreeMap, HashMap};

use super::score::{Output, Scorer};
use crate::judge::test::Test;

/// The most that are taken at a time: of those that do better on the failing input, and of the others.
const MAX_BETTER: usize = 200;
const MAX_EQUAL: usize = 100;

pub struct NearMiss {
    pub edit: usize,
    /// One that it fails.
    pub test: Test,
    /// What it prints on the tests that score it.
    pub outputs: Vec<Output>,
}

pub struct NearMisses<'a> {
    scorer: Scorer<'a>,
    /// A test that the unedited program fails, and its score there.
    failed: Test,
    floor: f64,
    /// Most edits print what another does.
    scores: HashMap<Output, f64>,
    /// Each with its score on that test, and a test that it fails.
    edits: BTreeMap<usize, (f64, Test)>,
}

impl<'a> NearMisses<'a> {
    pub fn new(scorer: Scorer<'a>, failed: Test, output: Option<&[u8]>) -> Self {
        let floor = scorer.score(&failed, output);
        Self { scorer, failed, floor, scores: HashMap::new(), edits: BTreeMap::new() }
    }

    pub fn is_failing_input(&self, test: &Test) -> bool {
        test.input == self.failed.input
    }

    /// An edit that fails this test, but gets past the failing input or mends an evident mistake.
    pub fn add_promising(&mut self, edit: usize, test: &Test) {
        self.edits.insert(edit, (1.0, test.clone()));
    }

    /// An edit that is wrong on the failing input too.
    pub fn add_failing(&mut self, edit: usize, output: Output) {
        let score = |output: &Output| self.scorer.score(&self.failed, output.as_deref());
        let score = *self.scores.entry(output).or_insert_with_key(score);
        self.edits.extend((score >= self.floor).then(|| (edit, (score, self.failed.clone()))));
    }

    /// The best of those that were added since the last call, in order of their edits.
    pub fn take(&mut self) -> Vec<NearMiss> {
        let mut all = Vec::from_iter(std::mem::take(&mut self.edits));
        all.sort_by(|(_, (one, _)), (_, (other, _))| other.total_cmp(one));
        let (better, equal): (Vec<_>, Vec<_>) =
            all.into_iter().partition(|(_, (score, _))| *score > self.floor);
        let best =
            BTreeMap::from_iter(better.into_iter().take(MAX_BETTER).chain(equal.into_iter().take(MAX_EQUAL)));
        best.into_iter().map(|(edit, (_, test))| NearMiss { edit, test, outputs: Vec::new() }).collect()
    }
}

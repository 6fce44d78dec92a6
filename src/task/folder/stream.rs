//! Generated tests: small ones first, and a few of the largest.

use std::collections::{BTreeMap, HashSet};
use std::hash::{BuildHasher, RandomState};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock};
use std::time::Duration;

use anyhow::Result;

use super::generator::{Draw, Generated, Generator, MAX_DRAWS, Site, Steering};
use super::reference::{Reference, USUAL_TIME};
use super::test_file::test;
use crate::judge::{Cancel, Origin, Test};

/// How far from zero, or from its top, a number may be at each level.
pub const REACHES: [u64; 10] = [1, 2, 3, 5, 8, 15, 30, 100, 300, 1000];
/// An input may take this many draws besides twice those of the smallest, and more as its level's reach grows.
const SPARE_DRAWS: usize = 20;
const DRAWS_A_REACH: usize = 10;
const MAX_SQUARE_DRAWS: usize = 2000;
const BYTES_A_DRAW: usize = 25;
/// Even a site that is a size leaves zero this often.
const MIN_WIDTH: f64 = 0.04;
/// The manner of the values in each of the largest inputs.
const LARGEST: [&str; 3] = ["anywhere", "near_top", "near_zero"];
/// After this many tries in a row give nothing new, the generator has no more to give.
const MAX_BARREN: usize = 500;

/// A generator, with the reference that answers its inputs.
pub struct Source {
    pub generator: Generator,
    pub reference: Arc<Reference>,
    largest: [OnceLock<Option<Test>>; LARGEST.len()],
}

/// What is kept of a generated test.
pub struct Notes {
    pub seed: u64,
    pub draws: Vec<Draw>,
    pub level: Option<usize>,
}

impl Notes {
    pub fn of(test: &Test) -> Option<&Self> {
        test.notes.as_ref()?.downcast_ref()
    }
}

/// Makes tests that differ, and learns which sites are sizes.
pub struct Stream<'a> {
    source: &'a Source,
    seed: u64,
    state: Mutex<State>,
    hasher: RandomState,
}

#[derive(Default)]
struct State {
    tries: u64,
    barren: usize,
    /// For each site, how often it was wide, and how often the input was then of use.
    wide: BTreeMap<Site, (u32, u32)>,
    seen: HashSet<u64>,
    crashes: u64,
}

impl Source {
    pub fn new(generator: Generator, reference: Arc<Reference>) -> Self {
        Self { generator, reference, largest: Default::default() }
    }

    pub fn count_of_largest(&self) -> usize {
        if self.generator.least.is_some() { LARGEST.len() } else { 0 }
    }

    /// With no time for the reference, it has no answer.
    pub fn test(
        &self,
        made: Generated,
        origin: Origin,
        level: Option<usize>,
        time: Option<Duration>,
        cancel: Cancel,
    ) -> Result<Option<Test>> {
        let Generated { input: Some(input), seed, draws, .. } = made else { return Ok(None) };
        let answer = time.map(|time| self.reference.answer(&input, time, cancel)).transpose()?.flatten();
        Ok(Some(Test { notes: Some(Arc::new(Notes { seed, draws, level })), ..test(input, answer, origin) }))
    }
}

impl<'a> Stream<'a> {
    pub fn new(source: &'a Source, seed: u64) -> Self {
        Self { source, seed, state: Mutex::default(), hasher: RandomState::new() }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().expect("no job panics")
    }

    pub fn tries(&self) -> u64 {
        self.state().tries
    }

    /// The tries on which the generator crashed.
    pub fn crashes(&self) -> u64 {
        self.state().crashes
    }

    pub fn is_dry(&self) -> bool {
        self.state().barren >= MAX_BARREN
    }

    fn steering(&self, reach: u64, limit: usize) -> (u64, Steering) {
        let mut state = self.state();
        (state.tries, state.barren) = (state.tries + 1, state.barren + 1);
        let width =
            |&(wide, useful): &(u32, u32)| (f64::from(useful + 1) / f64::from(wide + 1)).max(MIN_WIDTH);
        let widths = state.wide.iter().map(|(&site, counts)| (site, width(counts))).collect();
        let seed = self.seed.wrapping_mul(1 << 32).wrapping_add(state.tries);
        (state.tries, Steering { seed, reach, limit, widths, ..Steering::default() })
    }

    /// One try, which gives nothing if the input is too large for its level, is not new, or is not wanted.
    pub fn try_next(
        &self,
        level: usize,
        is_wanted: &dyn Fn(&[u8]) -> bool,
        cancel: Cancel,
    ) -> Result<Option<Test>> {
        let Source { generator, reference, .. } = self.source;
        let reach = REACHES[level] as usize;
        let more = SPARE_DRAWS + DRAWS_A_REACH * reach + (reach * reach).min(MAX_SQUARE_DRAWS);
        let (limit, most_bytes) = generator.least.map_or((MAX_DRAWS, usize::MAX), |(draws, bytes)| {
            (2 * draws + more, 12 * bytes + BYTES_A_DRAW * more)
        });
        let (seed, steering) = self.steering(reach as u64, limit);
        let mut made = generator.run(seed, &steering, cancel)?;
        let (wide, has_crashed) = (std::mem::take(&mut made.wide), made.has_crashed());
        let fits = made.input.as_ref().is_some_and(|input| input.len() <= most_bytes);
        made.input.take_if(|input| {
            !fits || !is_wanted(input) || !self.state().seen.insert(self.hasher.hash_one(input))
        });
        let time = if generator.least.is_some() { reference.short_time() } else { USUAL_TIME };
        let test = self.source.test(made, Origin::Random, Some(level), Some(time), cancel)?;

        let (mut state, is_useful) = (self.state(), fits && test.as_ref().is_none_or(|test| test.has_answer));
        for site in wide {
            let (wide, useful) = state.wide.entry(site).or_default();
            (*wide, *useful) = (*wide + 1, *useful + u32::from(is_useful));
        }
        state.crashes += u64::from(has_crashed);
        state.barren *= usize::from(test.is_none());
        Ok(test)
    }

    /// With every size at its top. It is made once. `None` if the generator fails on it.
    pub fn largest(&self, index: usize, cancel: Cancel) -> Result<Option<Test>> {
        let source = self.source;
        if let Some(test) = source.largest[index].get() {
            return Ok(test.clone());
        }
        // A script that draws until its values differ would never end on values that are near each other.
        let usual = source.largest[0].get().and_then(|test| Some(Notes::of(test.as_ref()?)?.draws.len()));
        let limit = usual.map_or(MAX_DRAWS / (1 + 4 * index), |draws| 2 * draws + SPARE_DRAWS);
        let mut test = None;
        // An assertion may rule out the top itself.
        for first in ["top", "near_top", "anywhere"].into_iter().take(if index == 0 { 3 } else { 1 }) {
            let (seed, steering) = self.steering(REACHES[4], limit);
            let made = source.generator.run(
                seed,
                &Steering { manners: Some([first, LARGEST[index]]), ..steering },
                cancel,
            )?;
            test = source.test(made, Origin::Largest, None, Some(USUAL_TIME), cancel)?;
            if test.is_some() {
                break;
            }
        }
        Ok(source.largest[index].get_or_init(|| test).clone())
    }

    /// Small tests with answers, the same for a seed. There are fewer than `count` if the generator runs dry.
    pub fn fixed(&self, count: usize, levels: usize, cancel: Cancel) -> Result<Vec<Test>> {
        /// No more are made once they hold this many bytes, or this many had no answer.
        const MAX_BYTES: usize = 32 << 20;
        const MAX_UNANSWERED: usize = 25;
        let (mut tests, mut bytes, mut unanswered) = (Vec::new(), 0, 0);
        while tests.len() < count && !self.is_dry() && bytes < MAX_BYTES && unanswered < MAX_UNANSWERED {
            let test = self.try_next(self.tries() as usize % levels, &|_| true, cancel)?;
            unanswered += usize::from(test.as_ref().is_some_and(|test| !test.has_answer));
            bytes += test.as_ref().map_or(0, |test| test.input.len());
            tests.extend(test.filter(|test| test.has_answer));
        }
        tests.sort_by_key(|test| (test.size(), test.input.len()));
        Ok(tests)
    }
}

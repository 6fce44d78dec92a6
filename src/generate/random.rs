//! A seeded random number generator (ChaCha8) that gives the same numbers on every platform and in every release.

use std::ops::RangeInclusive;

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng as _, SeedableRng};

use crate::{Error, memory};

pub struct Rng(ChaCha8Rng);

impl Rng {
    /// Each `stream` of a seed is independent of the others.
    pub fn new(seed: u64, stream: u64) -> Self {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        rng.set_stream(stream);
        Self(rng)
    }

    /// A number in `0..bound`, where `bound` fits 32 bits.
    pub fn below(&mut self, bound: usize) -> usize {
        ((u64::from(self.0.next_u32()) * bound as u64) >> 32) as usize
    }

    pub fn within(&mut self, range: RangeInclusive<usize>) -> usize {
        range.start() + self.below(range.end() - range.start() + 1)
    }

    /// As `within`, but each order of magnitude is about as likely as the next.
    pub fn mostly_small(&mut self, range: RangeInclusive<usize>) -> usize {
        let span = range.end() - range.start() + 1;
        let halvings = self.below(span.ilog2().max(1) as usize);
        range.start() + self.below(span >> halvings)
    }

    pub fn one_in(&mut self, odds: usize) -> bool {
        self.below(odds) == 0
    }

    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> &'a T {
        &items[self.below(items.len())]
    }

    /// `0..count` in a random order.
    pub fn shuffled(&mut self, count: usize) -> Result<Vec<u32>, Error> {
        let mut items = memory::collect(0..count as u32)?;
        for last in (1..count).rev() {
            items.swap(last, self.below(last + 1));
        }
        Ok(items)
    }
}

//! A bit vector with rank and select: a fixed set of integers that tells in O(1) how many of its members
//! are below any integer.

use super::{low, ones};
use crate::{Error, memory};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct RankedSet {
    words: Vec<u64>,
    /// For each word, the members before it; then all of them.
    before: Vec<u32>,
}

impl RankedSet {
    pub fn new(words: Vec<u64>) -> Result<Self, Error> {
        let mut before = memory::with_capacity(words.len() + 1)?;
        before.push(0);
        before.extend(words.iter().scan(0, |count, word| {
            *count += word.count_ones();
            Some(*count)
        }));
        Ok(Self { words, before })
    }

    #[inline(always)]
    pub fn words(&self) -> &[u64] {
        &self.words
    }

    pub fn count(&self) -> usize {
        self.before[self.words.len()] as usize
    }

    #[inline(always)]
    pub fn below(&self, at: usize) -> usize {
        self.before[at / 64] as usize + (self.words[at / 64] & low(at % 64)).count_ones() as usize
    }

    /// The member that has `rank` others below it. O(log size).
    pub fn nth(&self, rank: usize) -> usize {
        let word = self.before.partition_point(|&before| before as usize <= rank) - 1;
        64 * word + ones(self.words[word]).nth(rank - self.before[word] as usize).expect("it is in this word")
    }
}

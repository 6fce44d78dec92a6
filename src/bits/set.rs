//! A 64-ary tree of bitsets: a set of integers that only ever loses members, and finds the first member of
//! a range in O(log₆₄ size).

use super::low;
use crate::{Error, memory};

pub(crate) struct ShrinkingSet {
    members: Vec<u64>,
    /// Bit `i` of a level says that word `i` of the level below is not empty.
    summaries: Vec<Vec<u64>>,
}

impl ShrinkingSet {
    /// The integers below `size`, and the rest of the last word.
    pub fn full(size: usize) -> Result<Self, Error> {
        let members = memory::collect(std::iter::repeat_n(!0, size.div_ceil(64)))?;
        let mut summaries: Vec<Vec<u64>> = Vec::new();
        while let below @ [_, _, ..] = &summaries.last().unwrap_or(&members)[..] {
            summaries.push(memory::collect(below.chunks(64).map(|words| low(words.len())))?);
        }
        Ok(Self { members, summaries })
    }

    /// Which of the 64 integers from `64 · index` on are members.
    #[inline(always)]
    pub fn word(&self, index: usize) -> u64 {
        self.members[index]
    }

    /// Removes `at + i` for each set bit `i` of `mask`. All are in the word of `at`.
    #[inline(always)]
    pub fn remove(&mut self, mut at: usize, mask: u64) {
        let mut word = &mut self.members[at / 64];
        *word &= !(mask << (at % 64));
        for level in &mut self.summaries {
            if *word != 0 {
                break;
            }
            at /= 64;
            word = &mut level[at / 64];
            *word &= !(1 << (at % 64));
        }
    }

    /// The first member in `from..=last`.
    #[inline(always)]
    pub fn first(&self, from: usize, last: usize) -> Option<usize> {
        let level = |depth: usize| if depth == 0 { &self.members } else { &self.summaries[depth - 1] };
        let (mut at, mut bound, mut depth) = (from, last, 0);
        loop {
            let word = level(depth)[at / 64] >> (at % 64);
            if word != 0 {
                at += word.trailing_zeros() as usize;
                break;
            }
            if at / 64 == bound / 64 {
                return None;
            }
            (at, bound, depth) = (at / 64 + 1, bound / 64, depth + 1);
        }
        while depth > 0 && at <= last >> (6 * depth) {
            depth -= 1;
            at = at * 64 + level(depth)[at].trailing_zeros() as usize;
        }
        (depth == 0 && at <= last).then_some(at)
    }
}

//! A set of integers that only ever loses members, and finds the first member of a range in
//! O(log₆₄ size).

use crate::{Error, memory};

pub(crate) struct FadingSet {
    members: Vec<u64>,
    /// Bit `i` of a level says that word `i` of the level below is not empty.
    summaries: Vec<Vec<u64>>,
}

impl FadingSet {
    /// A set of integers below `size`. `fill` sets the bits of the members, in words that start as zeros.
    pub fn new(size: usize, fill: impl FnOnce(&mut [u64])) -> Result<Self, Error> {
        let mut members = memory::collect(std::iter::repeat_n(0, size.div_ceil(64) + 1))?;
        fill(&mut members[..size.div_ceil(64)]);
        let mut summaries: Vec<Vec<u64>> = Vec::new();
        while let below @ [_, _, ..] = &summaries.last().unwrap_or(&members)[..] {
            let summary =
                |words: &[u64]| words.iter().rfold(0, |bits, &word| bits << 1 | u64::from(word != 0));
            summaries.push(memory::collect(below.chunks(64).map(summary))?);
        }
        Ok(Self { members, summaries })
    }

    /// Which of the 64 integers from `at` on are members. Those past the size mean nothing.
    #[inline(always)]
    pub fn word_from(&self, at: usize) -> u64 {
        super::word_from(&self.members, at)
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

    #[inline(always)]
    pub fn remove_each(&mut self, places: impl Iterator<Item = usize>, mask: u64) {
        for at in places {
            self.remove(at, mask);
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

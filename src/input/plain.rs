//! Numbers as judges write them, many at a time. This path only accepts: it stops before anything
//! unusual, and leaves that to the general one.

use std::ops::RangeInclusive;

use fearless_simd::prelude::*;
use fearless_simd::u8x64;

use super::Scanner;
use super::values::{short_number, value_of};
use crate::bits::{low, vectorized};

/// The most numbers that are read in one go.
pub const BATCH: usize = 256;

impl Scanner<'_> {
    /// Passes numbers within `range` that are at hand and each followed by one space, up to the length
    /// of `numbers`, and returns those. It works in three loops, none with a branch that is hard to predict.
    #[inline]
    pub fn plain_numbers<'n>(&mut self, numbers: &'n mut [u32], range: &RangeInclusive<u32>) -> &'n [u32] {
        let (text, mut ends, mut words) = (self.buffered(), [0; BATCH + 72], [0; BATCH]);
        let (count, passed) = vectorized!(simd => {
            let found = find_spaces(simd, text, numbers.len(), &mut ends).min(numbers.len());
            // Each number's digits go to the top of a word. It must have one to eight, and no leading zero.
            let (mut count, mut start) = (0, 0);
            for (&end, word) in ends[..found].iter().zip(&mut words) {
                let (length, Some(&bytes)) = (usize::from(end) - start, text[start..].first_chunk()) else { break };
                if !(1..=8).contains(&length) | (length > 1) & (bytes[0] == b'0') {
                    break;
                }
                (*word, count, start) = (u64::from_le_bytes(bytes) << (64 - 8 * length), count + 1, usize::from(end) + 1);
            }
            let mut within = true;
            for (number, &word) in numbers[..count].iter_mut().zip(&words) {
                *number = value_of(word);
                within &= (*range.start() <= *number) & (*number <= *range.end());
            }
            if within { (count, start) } else { (0, 0) }
        });
        self.skip(passed);
        &numbers[..count]
    }

    /// Passes a line of `N` numbers with single spaces between, if it is at hand and `accept` makes something of them.
    #[inline(always)]
    pub fn plain_line<const N: usize, T>(&mut self, accept: impl FnOnce([u32; N]) -> Option<T>) -> Option<T> {
        let (text, mut numbers, mut passed) = (self.buffered(), [0; N], 0);
        for (index, number) in numbers.iter_mut().enumerate() {
            let word = text[passed..].first_chunk()?;
            let (value, length) = short_number(word)?;
            if word[length] != if index + 1 == N { b'\n' } else { b' ' } {
                return None;
            }
            (*number, passed) = (value as u32, passed + length + 1);
        }
        accept(numbers).inspect(|_| self.skip_lines(passed, 1))
    }
}

/// Writes the places of the spaces that come before any byte but a digit or a space, and returns how
/// many. It stops once it has `wanted`, or has gone as far as so many numbers can reach.
#[inline(always)]
fn find_spaces<S: Simd>(simd: S, text: &[u8], wanted: usize, places: &mut [u16; BATCH + 72]) -> usize {
    let mut found = 0;
    for (offset, bytes) in (0..9 * BATCH as u16).step_by(64).zip(text.as_chunks().0) {
        let bytes = u8x64::load_array_ref(simd, bytes);
        let spaces = bytes.simd_eq(b' ').to_bitmask();
        let plain = (spaces | (bytes ^ b'0').simd_lt(10).to_bitmask()).trailing_ones() as usize;
        let mut spaces = spaces & low(plain);
        let count = spaces.count_ones() as usize;
        // A dozen at a time, whether there are so many or not: the next chunk writes over the rest.
        for dozen in places[found..].as_chunks_mut::<12>().0.iter_mut().take(count.div_ceil(12)) {
            for place in dozen {
                (*place, spaces) = (offset + spaces.trailing_zeros() as u16, spaces & spaces.wrapping_sub(1));
            }
        }
        found += count;
        if plain < 64 || found >= wanted {
            break;
        }
    }
    found
}

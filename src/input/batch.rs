//! SIMD parsing of numbers as judges write them, many at a time. This path only accepts: it stops before
//! anything unusual, and leaves that to the general one.

use std::ops::RangeInclusive;

use fearless_simd::prelude::*;
use fearless_simd::u8x64;

use super::Scanner;
use super::values::value_of;
use crate::bits::{low, vectorized};

/// The most numbers that are read in one go.
pub const NUMBERS_PER_BATCH: usize = 256;
/// How many are picked from the text in one step, whether it has them or not. The number of steps is
/// then easy to predict, and the next 64 bytes write over what was too much.
const NUMBERS_PER_STEP: usize = 10;

/// Room to work in, which is kept from one batch to the next.
pub struct NumberBatch {
    /// Each number's digits, at the top of a word.
    words: [u64; NUMBERS_PER_BATCH + NUMBERS_PER_STEP],
    numbers: [u32; NUMBERS_PER_BATCH],
}

impl Scanner<'_> {
    /// Passes and returns up to `most` numbers that are at hand and each followed by one space, or none if
    /// any of them is outside `range`.
    #[inline]
    pub fn plain_numbers<'b>(
        &mut self,
        batch: &'b mut NumberBatch,
        most: usize,
        range: &RangeInclusive<u32>,
    ) -> &'b [u32] {
        let (count, bytes) = vectorized!(simd => {
            let (count, bytes) = batch.read::<_, false>(simd, self.buffered(), most);
            let within = |all, number: &u32| all & (range.start() <= number) & (number <= range.end());
            if batch.numbers[..count].iter().fold(true, within) { (count, bytes) } else { (0, 0) }
        });
        self.skip(bytes);
        &batch.numbers[..count]
    }

    /// The same for lines of four numbers with single spaces between, if `is_right` holds for all of them.
    #[inline]
    pub fn plain_lines<'b>(
        &mut self,
        batch: &'b mut NumberBatch,
        most: usize,
        is_right: impl Fn([u32; 4]) -> bool,
    ) -> &'b [[u32; 4]] {
        let (count, bytes) = vectorized!(simd => batch.read::<_, true>(simd, self.buffered(), 4 * most));
        let lines = batch.numbers[..count].as_chunks().0;
        if lines.is_empty() || !lines.iter().all(|&line| is_right(line)) {
            return &[];
        }
        self.skip_lines(bytes, lines.len() as u64);
        lines
    }
}

impl NumberBatch {
    pub fn new() -> Self {
        Self { words: [0; NUMBERS_PER_BATCH + NUMBERS_PER_STEP], numbers: [0; NUMBERS_PER_BATCH] }
    }

    /// Returns how many numbers it read, and how many bytes. It looks at 64 bytes at a time, as a bit for
    /// each. They always begin with a number, or with a line, so nothing is carried from one look to the next.
    #[inline(always)]
    fn read<S: Simd, const LINES: bool>(&mut self, simd: S, text: &[u8], most: usize) -> (usize, usize) {
        let (most, mut count, mut passed, mut is_last) = (most.min(NUMBERS_PER_BATCH), 0, 0, false);
        // The last of a step may load a word from just past the 64.
        while !is_last && let Some(chunk) = text[passed..].first_chunk::<80>() {
            let bytes = u8x64::from_slice(simd, &chunk[..64]);
            let digits = (bytes ^ b'0').simd_lt(10).to_bitmask();
            let breaks = if LINES { bytes.simd_eq(b'\n').to_bitmask() } else { 0 };
            let mut gaps = bytes.simd_eq(b' ').to_bitmask() | breaks;

            // A number has one to eight digits and no leading zero, and every fourth ends a line.
            let (firsts, two) = (gaps << 1 | 1, digits & digits >> 1);
            let nine = [2, 4, 1].into_iter().fold(two, |stretch, more| stretch & stretch >> more);
            let misplaced = if LINES { breaks ^ every_other(every_other(gaps)) } else { 0 };
            let flaws = !(digits | gaps)
                | firsts & (gaps | two & bytes.simd_eq(b'0').to_bitmask())
                | nine
                | misplaced;

            let through =
                |gaps: u64| 64 - (if LINES { gaps & breaks } else { gaps }).leading_zeros() as usize;
            is_last = flaws != 0 || through(gaps) == 0 || count + gaps.count_ones() as usize > most;
            if is_last {
                let surplus = (count..most).take(32).fold(gaps, |gaps, _| gaps & gaps.wrapping_sub(1));
                gaps &= low((flaws | surplus).trailing_zeros() as usize);
            }
            passed += through(gaps);
            let found = (gaps & low(through(gaps))).count_ones() as usize;

            let (mut start, mut filled) = (0, count);
            count += found;
            while filled < count {
                for word in &mut self.words[filled..filled + NUMBERS_PER_STEP] {
                    let (text, end) =
                        (chunk[start..].first_chunk().expect("it has 80"), gaps.trailing_zeros());
                    *word = u64::from_le_bytes(*text)
                        .wrapping_shl((start as u32).wrapping_sub(end).wrapping_mul(8));
                    (start, gaps) = (end as usize + 1, gaps & gaps.wrapping_sub(1));
                }
                filled += NUMBERS_PER_STEP;
            }
        }
        for (number, &word) in self.numbers[..count].iter_mut().zip(&self.words) {
            *number = value_of(word);
        }
        (count, passed)
    }
}

/// The second, fourth, sixth and so on of the set bits: those with an even number up to and including them.
#[inline(always)]
fn every_other(bits: u64) -> u64 {
    bits & ![1, 2, 4, 8, 16, 32].into_iter().fold(bits, |odd, shift| odd ^ odd << shift)
}

//! Numbers as judges write them, many at a time. This path only accepts: it stops before anything
//! unusual, and leaves that to the general one.

use std::ops::RangeInclusive;

use fearless_simd::prelude::*;
use fearless_simd::u8x64;

use super::Scanner;
use super::values::{short_number, value_of};
use crate::bits::{low, ones, vectorized};

impl Scanner<'_> {
    /// Passes numbers within `range` that are at hand and each followed by one space, up to the length
    /// of `numbers`, and returns those.
    #[inline]
    pub fn plain_numbers<'n>(&mut self, numbers: &'n mut [u32], range: &RangeInclusive<u32>) -> &'n [u32] {
        let (text, mut passed, mut count) = (self.buffered(), 0, 0);
        vectorized!(simd => while let Some(window) = text[passed..].first_chunk::<72>() {
            let (bytes, mut start, before) = (u8x64::from_slice(simd, &window[..64]), 0, count);
            let (spaces, zeros) = (bytes.simd_eq(b' ').to_bitmask(), bytes.simd_eq(b'0').to_bitmask());
            let digits = (bytes ^ b'0').simd_lt(10).to_bitmask();
            // A number starts at the window's start and after each space. It must be one to eight
            // digits, with no leading zero.
            let starts = spaces << 1 | 1;
            let nine_digits = [1, 2, 4, 1].iter().fold(digits, |run, shift| run & run >> shift);
            let unusual = !(digits | spaces) | starts & (spaces | zeros & digits >> 1) | nine_digits;
            let mut within = true;
            for (end, number) in ones(spaces & low(unusual.trailing_zeros() as usize)).zip(&mut numbers[before..]) {
                let word = u64::from_le_bytes(*window[start % 64..].first_chunk().expect("the window has slack"));
                *number = value_of(word, end - start) as u32;
                within &= range.contains(number);
                (start, count) = (end + 1, count + 1);
            }
            if !within || count == before {
                count = before;
                break;
            }
            passed += start;
            if count == numbers.len() {
                break;
            }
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

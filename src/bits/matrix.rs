//! A square table of bits in which each side of the diagonal is the negated mirror image of the other.

use super::{get, low, vectorized};
use crate::Error;
use crate::memory::Zeroed;

/// Rows are stored in bands of 64. Bits past the last column are 0; the diagonal means nothing.
#[derive(Clone)]
pub(crate) struct Matrix {
    size: usize,
    stride: usize,
    words: Zeroed<u64>,
}

impl Matrix {
    /// A table with no room for rows yet.
    pub fn new(size: usize) -> Self {
        Self { size, stride: size.div_ceil(64), words: Zeroed::Heap(Vec::new()) }
    }

    pub fn size(&self) -> usize {
        self.size
    }

    /// Makes room up to `row`. Room grows in few steps, yet only as rows arrive.
    #[inline]
    pub fn reach(&mut self, row: usize) -> Result<(), Error> {
        if row * self.stride >= self.words.len() {
            let bands = if self.size <= 512 { self.stride } else { row.clamp(1, self.stride) };
            self.words.grow(bands * 64 * self.stride)?;
        }
        Ok(())
    }

    #[inline(always)]
    pub fn row(&self, row: usize) -> &[u64] {
        &self.words[row * self.stride..][..self.stride]
    }

    #[inline(always)]
    pub fn row_mut(&mut self, row: usize) -> &mut [u64] {
        &mut self.words[row * self.stride..][..self.stride]
    }

    #[inline]
    pub fn get(&self, row: usize, column: usize) -> bool {
        get(self.row(row), column)
    }

    /// Writes a row twice over, the second copy from bit `size` on. `out` has a word to spare.
    #[inline(always)]
    pub fn row_twice(&self, row: usize, out: &mut [u64]) {
        let (row, whole, shift) = (self.row(row), self.size / 64, self.size % 64);
        let carry = |word: u64| word >> 1 >> (63 - shift);
        out[..whole].copy_from_slice(&row[..whole]);
        out[whole] = row.get(whole).unwrap_or(&0) | row[0] << shift;
        for ((out, &word), &before) in out[whole + 1..].iter_mut().zip(&row[1..]).zip(row) {
            *out = word << shift | carry(before);
        }
        out[whole + row.len()] = carry(row[row.len() - 1]);
    }

    /// Fills in everything above the diagonal, which must be 0, from what is below it.
    pub fn mirror_up(&mut self) {
        vectorized!(_ => for band in 0..self.stride {
            for word in band..self.stride {
                let columns = low(self.size - word * 64);
                self.mirror(band, word, #[inline(always)] |row| {
                    if word == band { columns & !1 << row } else { columns }
                });
            }
        });
    }

    /// Adds to the 64×64 block at `band`, `word` the negated transpose of the block opposite,
    /// keeping for each row the bits in `mask(row)`.
    #[inline(always)]
    pub fn mirror(&mut self, band: usize, word: usize, mask: impl Fn(usize) -> u64) {
        let (stride, words) = (self.stride, &mut *self.words);
        let mut block = [0; 64];
        for (row, bits) in block.iter_mut().enumerate() {
            *bits = !words[(word * 64 + row) * stride + band];
        }
        transpose(&mut block);
        for (row, bits) in block.iter().enumerate() {
            words[(band * 64 + row) * stride + word] |= bits & mask(row);
        }
    }
}

/// Swaps the two off-diagonal quarters of every square, at each of six scales.
#[inline(always)]
fn transpose(block: &mut [u64; 64]) {
    #[inline(always)]
    fn swap_quarters<const HALF: usize>(block: &mut [u64; 64]) {
        let low_halves = u64::MAX / ((1 << HALF) + 1);
        for square in block.chunks_exact_mut(2 * HALF) {
            let (top, bottom) = square.split_at_mut(HALF);
            for (top, bottom) in top.iter_mut().zip(bottom) {
                let differ = (*top >> HALF ^ *bottom) & low_halves;
                *top ^= differ << HALF;
                *bottom ^= differ;
            }
        }
    }
    swap_quarters::<32>(block);
    swap_quarters::<16>(block);
    swap_quarters::<8>(block);
    swap_quarters::<4>(block);
    swap_quarters::<2>(block);
    swap_quarters::<1>(block);
}

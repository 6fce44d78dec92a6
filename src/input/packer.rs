//! Packs rows of the digits `0` and `1` into a [`Matrix`], checking each against the rows before it.

use fearless_simd::prelude::*;
use fearless_simd::u8x64;

use crate::Error;
use crate::bits::{Matrix, get, low, vectorized};

pub(crate) struct Packer {
    matrix: Matrix,
    /// The number of the next row.
    row: usize,
    /// Whether a row stops at the diagonal.
    triangle: bool,
    /// The 64×64 block on the diagonal, byte `b` of row `r` at `[b][r]`, so that one vector test
    /// reads a column of it.
    corner: [[u8; 64]; 8],
}

impl Packer {
    pub fn new(size: usize, triangle: bool) -> Self {
        Self { matrix: Matrix::new(size), row: 0, triangle, corner: [[0; 64]; 8] }
    }

    /// How many digits the next row has.
    pub fn width(&self) -> usize {
        if self.triangle { self.row } else { self.matrix.size() }
    }

    /// Gets ready for the next row. Call it once before `push` or `required`.
    #[inline]
    pub fn open_row(&mut self) -> Result<(), Error> {
        let band = self.row / 64;
        if self.row.is_multiple_of(64) {
            self.matrix.reach(self.row)?;
            if !self.triangle {
                vectorized!(_ => for word in 0..band {
                    self.matrix.mirror(band, word, #[inline(always)] |_| !0);
                });
            }
        }
        Ok(())
    }

    /// The digit that an earlier row demands at `column` of the next one, if any does.
    #[inline]
    pub fn required(&self, column: usize) -> Option<bool> {
        (!self.triangle && column < self.row).then(|| {
            if column / 64 < self.row / 64 {
                get(self.matrix.row(self.row), column)
            } else {
                !self.matrix.get(column, self.row)
            }
        })
    }

    /// Takes the next row from the start of `text`, which goes on to a multiple of 64 bytes.
    /// Takes nothing and returns false if a byte is not a digit, or not the required one.
    #[inline]
    pub fn push(&mut self, text: &[u8]) -> bool {
        let fits = vectorized!(simd => self.pack(simd, text.as_chunks().0));
        self.row += usize::from(fits);
        fits
    }

    #[inline(always)]
    fn pack<S: Simd>(&mut self, simd: S, text: &[[u8; 64]]) -> bool {
        let (width, band, within) = (self.width(), self.row / 64, self.row % 64);
        let known = if self.triangle { 0 } else { band };
        let words = self.matrix.row_mut(self.row);
        let (whole, rest) = text[..width.div_ceil(64)].split_at(width / 64);
        // Any byte but a digit leaves a bit in `odd`, apart from bit 0, which tells 0 from 1.
        let (mut wrong, mut odd) = (0, u8x64::splat(simd, 0));
        for (index, (word, bytes)) in words.iter_mut().zip(whole).enumerate() {
            let bytes = u8x64::load_array_ref(simd, bytes);
            let ones = bytes.simd_eq(b'1').to_bitmask();
            odd |= bytes ^ b'0';
            if index < known {
                wrong |= *word ^ ones;
            } else {
                *word = ones;
            }
        }
        wrong |= odd.simd_gt(1).to_bitmask();
        if let [bytes] = rest {
            let (bytes, wanted) = (u8x64::load_array_ref(simd, bytes), low(width % 64));
            words[whole.len()] = bytes.simd_eq(b'1').to_bitmask() & wanted;
            wrong |= (bytes ^ b'0').simd_gt(1).to_bitmask() & wanted;
        }
        if !self.triangle {
            let plane = u8x64::load_array_ref(simd, &self.corner[within / 8]);
            let beaten = (plane & (1 << (within % 8))).simd_eq(0).to_bitmask();
            wrong |= (words[band] ^ beaten) & low(within);
            for (plane, byte) in self.corner.iter_mut().zip(words[band].to_le_bytes()) {
                plane[within] = byte;
            }
        }
        wrong == 0
    }

    pub fn finish(mut self) -> Matrix {
        if self.triangle {
            self.matrix.mirror_up();
        }
        self.matrix
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bits::at_every_level;

    fn beats(a: usize, b: usize) -> bool {
        (a * b + a + b).count_ones().is_multiple_of(2) == (a < b)
    }

    #[test]
    fn takes_right_rows_and_refuses_any_wrong_byte_at_every_vector_level() {
        at_every_level(|| {
            for (size, triangle) in
                [1, 2, 63, 64, 65, 127, 128, 129, 200].into_iter().flat_map(|n| [(n, false), (n, true)])
            {
                let mut packer = Packer::new(size, triangle);
                for row in 0..size {
                    packer.open_row().unwrap();
                    let width = packer.width();
                    let mut text: Vec<u8> =
                        (0..width).map(|column| b'0' + u8::from(beats(row, column))).collect();
                    text.resize(width.next_multiple_of(64), b'1');
                    for column in 0..width {
                        let (right, required) = (text[column], packer.required(column));
                        assert_eq!(required, (!triangle && column < row).then_some(right == b'1'));
                        for wrong in [b'2', b'/', b' ', 0xb1].into_iter().chain(required.map(|_| right ^ 1)) {
                            text[column] = wrong;
                            assert!(!packer.push(&text), "size {size}, row {row}, column {column}");
                        }
                        text[column] = right;
                    }
                    assert!(packer.push(&text));
                }
                let matrix = packer.finish();
                assert!((0..size).all(|a| (0..size).all(|b| a == b || matrix.get(a, b) == beats(a, b))));
            }
        });
    }
}

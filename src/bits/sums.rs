//! Weighted sums of short rows of numbers, held in vector registers.

use fearless_simd::f64x8;
use fearless_simd::prelude::*;

/// The numbers in a row.
pub(crate) const LANES: usize = 32;
/// The number of sums that are worked out together, half their lanes at a time. That takes 12 of AVX2's 16 registers.
pub(crate) const TILE_ROWS: usize = 3;

/// Aligned, so that no load straddles two cache lines.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(crate) struct Lanes(pub [f64; LANES]);

impl Lanes {
    pub const ZERO: Self = Self([0.0; LANES]);
}

/// `sum += weight × row`.
#[inline(always)]
pub(crate) fn add_scaled<S: Simd>(simd: S, sum: &mut Lanes, weight: f64, row: &Lanes) {
    for (sum, row) in sum.0.as_chunks_mut().0.iter_mut().zip(row.0.as_chunks().0) {
        f64x8::load_array_ref(simd, row).mul_add(weight, f64x8::load_array_ref(simd, sum)).store_array(sum);
    }
}

/// `Σ weights[k] × rows[k]`, for each of some equally long lists of weights.
#[inline(always)]
pub(crate) fn weighted_sums<S: Simd>(
    simd: S,
    weights: [&[f64]; TILE_ROWS],
    rows: &[Lanes],
) -> [Lanes; TILE_ROWS] {
    let mut results = [Lanes::ZERO; TILE_ROWS];
    half_sums::<S, 0>(simd, weights, rows, &mut results);
    half_sums::<S, 2>(simd, weights, rows, &mut results);
    results
}

/// The two vectors from `FROM` on. The three sums are written out, or they would not stay in registers.
#[inline(always)]
fn half_sums<S: Simd, const FROM: usize>(
    simd: S,
    [a, b, c]: [&[f64]; TILE_ROWS],
    rows: &[Lanes],
    results: &mut [Lanes; TILE_ROWS],
) {
    let mut sums = [[f64x8::splat(simd, 0.0); 2]; TILE_ROWS];
    for (((row, &a), &b), &c) in rows.iter().zip(a).zip(b).zip(c) {
        let row = row.0.as_chunks().0;
        let (low, high) =
            (f64x8::load_array_ref(simd, &row[FROM]), f64x8::load_array_ref(simd, &row[FROM + 1]));
        sums = [
            [low.mul_add(a, sums[0][0]), high.mul_add(a, sums[0][1])],
            [low.mul_add(b, sums[1][0]), high.mul_add(b, sums[1][1])],
            [low.mul_add(c, sums[2][0]), high.mul_add(c, sums[2][1])],
        ];
    }
    for (result, [low, high]) in results.iter_mut().zip(sums) {
        low.store_array(&mut result.0.as_chunks_mut().0[FROM]);
        high.store_array(&mut result.0.as_chunks_mut().0[FROM + 1]);
    }
}

//! Weighted sums of short rows of numbers, held in vector registers.

use fearless_simd::f64x8;
use fearless_simd::prelude::*;

pub(crate) const LANES: usize = 32;
/// So many sums are worked out together, half their lanes at a time. That takes 12 of AVX2's 16 registers.
pub(crate) const TILE: usize = 3;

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
pub(crate) fn weighted_sums<S: Simd>(simd: S, weights: [&[f64]; TILE], rows: &[Lanes]) -> [Lanes; TILE] {
    let (mut results, terms) = ([Lanes::ZERO; TILE], weights[0].len());
    let (weights, rows) = (weights.map(|weights| &weights[..terms]), &rows[..terms]);
    for half in [0, 2] {
        let mut sums = [[f64x8::splat(simd, 0.0); 2]; TILE];
        for (k, row) in rows.iter().enumerate() {
            for (sums, weights) in sums.iter_mut().zip(weights) {
                for (sum, row) in sums.iter_mut().zip(&row.0.as_chunks().0[half..]) {
                    *sum = f64x8::load_array_ref(simd, row).mul_add(weights[k], *sum);
                }
            }
        }
        for (result, sums) in results.iter_mut().zip(sums) {
            for (result, sum) in result.0.as_chunks_mut().0[half..].iter_mut().zip(sums) {
                sum.store_array(result);
            }
        }
    }
    results
}

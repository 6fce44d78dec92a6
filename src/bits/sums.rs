//! Weighted sums of short rows of numbers, held in vector registers.

use fearless_simd::f64x8;
use fearless_simd::prelude::*;

pub(crate) const LANES: usize = 32;

/// Aligned, so that no load straddles two cache lines.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(crate) struct Lanes(pub [f64; LANES]);

/// `sum += weight × row`.
#[inline(always)]
pub(crate) fn add_scaled<S: Simd>(simd: S, sum: &mut Lanes, weight: f64, row: &Lanes) {
    for (sum, row) in sum.0.as_chunks_mut().0.iter_mut().zip(row.0.as_chunks().0) {
        f64x8::load_array_ref(simd, row).mul_add(weight, f64x8::load_array_ref(simd, sum)).store_array(sum);
    }
}

/// `Σ weights[k] × rows[k]`.
#[inline(always)]
pub(crate) fn weighted_sum<S: Simd>(simd: S, weights: &[f64], rows: &[Lanes]) -> Lanes {
    let mut sum = Lanes([0.0; LANES]);
    for (&weight, row) in weights.iter().zip(rows) {
        add_scaled(simd, &mut sum, weight, row);
    }
    sum
}

//! Rows of bits, sums of short rows of numbers, and the choice of vector unit.
//! Bit `i` of a row is bit `i % 64` of word `i / 64`.

mod closure;
mod matrix;
mod ranked;
mod set;
mod sums;

pub(crate) use closure::Closure;
use fearless_simd::Level;
pub(crate) use matrix::Matrix;
pub(crate) use ranked::RankedSet;
pub(crate) use set::ShrinkingSet;
pub(crate) use sums::{LANES, Lanes, TILE_ROWS, add_scaled, weighted_sums};

/// Compiles an expression once for each kind of vector unit, and runs the best one that this
/// processor has. What it calls must be `#[inline(always)]` to gain from that.
macro_rules! vectorized {
    ($simd:pat => $work:expr) => {
        fearless_simd::dispatch!($crate::bits::level(), $simd => $work)
    };
}
pub(crate) use vectorized;

#[inline]
pub(crate) fn level() -> Level {
    #[cfg(test)]
    if let Some(level) = FORCED.get() {
        return level;
    }
    Level::new()
}

#[inline(always)]
pub(crate) fn get(row: &[u64], bit: usize) -> bool {
    row[bit / 64] >> (bit % 64) & 1 == 1
}

/// The 64 bits from `bit` on. The row must have a word after the one that holds it.
#[inline(always)]
pub(crate) fn word_from(row: &[u64], bit: usize) -> u64 {
    let words = &row[bit / 64..bit / 64 + 2];
    ((u128::from(words[1]) << 64 | u128::from(words[0])) >> (bit % 64)) as u64
}

/// A word with its lowest `count` bits set, or all of them if `count` is 64 or more.
#[inline(always)]
pub(crate) fn low(count: usize) -> u64 {
    if count < 64 { (1 << count) - 1 } else { !0 }
}

/// The positions of the set bits, ascending.
#[inline(always)]
pub(crate) fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        bit
    })
}

/// The same for a row.
#[inline(always)]
pub(crate) fn ones_in(row: &[u64]) -> impl Iterator<Item = usize> {
    row.iter().enumerate().flat_map(|(index, &word)| ones(word).map(move |bit| 64 * index + bit))
}

#[cfg(test)]
thread_local!(static FORCED: std::cell::Cell<Option<Level>> = const { std::cell::Cell::new(None) });

/// Runs a test once for each kind of vector unit that this processor has.
#[cfg(test)]
pub(crate) fn at_every_level(mut test: impl FnMut()) {
    let best = Level::new();
    #[cfg(target_arch = "x86_64")]
    let levels = [
        best.as_sse2().map(Level::Sse2),
        best.as_sse4_2().map(Level::Sse4_2),
        best.as_avx2().map(Level::Avx2),
        best.as_avx512().map(Level::Avx512),
    ];
    #[cfg(not(target_arch = "x86_64"))]
    let levels = [Some(Level::baseline()), Some(best)];
    for level in levels.into_iter().flatten() {
        FORCED.set(Some(level));
        test();
    }
    FORCED.set(None);
}

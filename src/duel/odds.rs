//! Each person's chance when every duel is drawn by lot among the pairs of neighbours. O(n³).
//!
//! ```text
//! meet[i][j]  = Σ left[i][s] · right[s+1][j]                    s in i..j
//! left[i][j]  = Σ p(i,k) · meet[i][k] · left[k][j]  / (j−i)     k in i+1..=j
//! right[i][j] = Σ right[i][k] · p(j,k) · meet[k][j] / (j−i)     k in i..j
//! ```
//!
//! Each sum is a row of one table times a column of another. The tables are filled in panels of
//! [`LANES`] columns, which stay in the cache while the rows pass by. docs/algorithms.md has the proof.

use super::{Seating, Tournament, winners};
use crate::Error;
use crate::bits::{LANES, Lanes, add_scaled, vectorized, weighted_sum};
use crate::error::Limit;
use crate::memory::Zeroed;

/// The least chance that is reported for someone who can win.
const FLOOR: f64 = 1e-300;
/// Chances are stored times 2⁵⁰⁴, and dropped when that falls under 2⁻⁵¹¹ (a chance of 3e-306).
/// So no product overflows, and none is subnormal, which many processors handle very slowly.
const ONE: f64 = f64::from_bits((1023 + 504) << 52);
const LEAST: f64 = f64::from_bits((1023 - 511) << 52);

/// Each person's chance of being the last one standing, if in every round one of the remaining
/// pairs of neighbours is drawn uniformly.
///
/// A chance is 0 exactly when that person cannot win. A positive chance below 1e-300 is given as
/// 1e-300. Takes O(n³) time and 24n² bytes.
///
/// # Errors
///
/// [`Error::TooLarge`] for more than 4,000 people, [`Error::OutOfMemory`].
///
/// # Example
///
/// ```
/// use pecking::duel::{self, Seating, Tournament};
///
/// let tournament = Tournament::from_fn(3, |a, b| b == a + 1)?;
/// assert_eq!(duel::odds(&tournament, Seating::Row)?, [0.5, 0.0, 0.5]);
/// # Ok::<(), pecking::Error>(())
/// ```
pub fn odds(tournament: &Tournament, seating: Seating) -> Result<Vec<f64>, Error> {
    odds_with_progress(tournament, seating, &mut |_| {})
}

/// As [`odds`], telling `progress` from time to time what share of the work is done.
pub(crate) fn odds_with_progress(
    tournament: &Tournament,
    seating: Seating,
    progress: &mut dyn FnMut(f64),
) -> Result<Vec<f64>, Error> {
    let chance = |a, b| f64::from(tournament.beats(a, b));
    let mut odds = chances(tournament.people(), seating, &chance, progress)?;
    for winner in winners(tournament, seating)? {
        odds[winner] = odds[winner].max(FLOOR);
    }
    Ok(odds)
}

/// As [`odds`], where `chance(a, b)` is the probability that `a` beats `b`.
///
/// It is asked only for `a < b`, several times for each pair, and must give the same answer each
/// time. A result below 1e-300 may come out as 0.
///
/// # Errors
///
/// As for [`odds`]; [`Error::Empty`] for no people; [`Error::NotAChance`] unless all are from 0 to 1.
///
/// # Example
///
/// ```
/// use pecking::duel::{self, Seating};
///
/// let rating = [3.0, 1.0];
/// let odds = duel::odds_from_fn(2, Seating::Row, |a, b| rating[a] / (rating[a] + rating[b]))?;
/// assert_eq!(odds, [0.75, 0.25]);
/// # Ok::<(), pecking::Error>(())
/// ```
pub fn odds_from_fn(
    people: usize,
    seating: Seating,
    chance: impl Fn(usize, usize) -> f64,
) -> Result<Vec<f64>, Error> {
    if people == 0 {
        return Err(Error::Empty);
    }
    Limit::ODDS.admit(people)?;
    let mut pairs = (0..people).flat_map(|b| (0..b).map(move |a| (a, b)));
    match pairs.find(|&(a, b)| !(0.0..=1.0).contains(&chance(a, b))) {
        Some((a, b)) => Err(Error::NotAChance(a, b)),
        None => chances(people, seating, &chance, &mut |_| {}),
    }
}

#[inline(always)]
fn flush(stored: f64) -> f64 {
    if stored < LEAST { 0.0 } else { stored }
}

fn chances(
    n: usize,
    seating: Seating,
    chance: &dyn Fn(usize, usize) -> f64,
    progress: &mut dyn FnMut(f64),
) -> Result<Vec<f64>, Error> {
    Limit::ODDS.admit(n)?;
    let seats = seating.seats(n);
    // The chances that the first and that the second of two seats wins their duel.
    let duel = |i: usize, j: usize| match (i % n, j % n) {
        (a, b) if a < b => (chance(a, b), 1.0 - chance(a, b)),
        (a, b) => (1.0 - chance(b, a), chance(b, a)),
    };
    // Rows: entry `j − i` of row `i % n`. `first_beats` is p(i,j) · meet[i][j].
    let table = || Zeroed::<f64>::new(n * n);
    let (mut left, mut right, mut first_beats) = (table()?, table()?, table()?);
    // Columns of the panel, by seat. `last_beats` is p(j,i) · meet[i][j].
    let [mut left_panel, mut right_panel, mut last_beats] =
        [(); 3].map(|()| vec![Lanes([0.0; LANES]); seats + 1]);

    for start in (0..seats).step_by(LANES) {
        let stop = seats.min(start + LANES);
        vectorized!(simd => for i in (start.saturating_sub(n - 1)..stop).rev() {
            let row = i % n * n..(i % n + 1) * n;
            let (left, right) = (&mut left[row.clone()], &mut right[row.clone()]);
            let first_beats = &mut first_beats[row];

            // The terms from before the panel, which are nearly all.
            let known = start.saturating_sub(i);
            let mut meet_sum = weighted_sum(simd, &left[..known], &right_panel[i + 1..]);
            let mut left_sum = weighted_sum(simd, &first_beats[1..known.max(1)], &left_panel[i + 1..]);
            let mut right_sum = weighted_sum(simd, &right[..known], &last_beats[i..]);
            let [mut lefts, mut rights, mut lasts] = [Lanes([0.0; LANES]); 3];

            for j in i.max(start)..stop.min(i + n) {
                let (lane, gap) = (j - start, j - i);
                if gap == 0 {
                    (left[0], right[0]) = (ONE, ONE);
                } else {
                    let (meet, (first, last)) = (meet_sum.0[lane] / ONE, duel(i, j));
                    (first_beats[gap], lasts.0[lane]) = (flush(first * meet), flush(last * meet));
                    add_scaled(simd, &mut left_sum, first_beats[gap], &left_panel[j]);
                    left[gap] = flush(left_sum.0[lane] / ONE / gap as f64);
                    // The term k = i needs this very row, which is not in the panel yet.
                    right[gap] = flush((right_sum.0[lane] / ONE + lasts.0[lane]) / gap as f64);
                    add_scaled(simd, &mut right_sum, right[gap], &last_beats[j]);
                }
                add_scaled(simd, &mut meet_sum, left[gap], &right_panel[j + 1]);
                (lefts.0[lane], rights.0[lane]) = (left[gap], right[gap]);
            }
            (left_panel[i], right_panel[i], last_beats[i]) = (lefts, rights, lasts);
        });
        for panel in [&mut left_panel, &mut right_panel, &mut last_beats] {
            panel[..stop].fill(Lanes([0.0; LANES]));
        }
        progress(work(stop, n) / work(seats, n));
    }

    // One gap of a circle is never used, and each is as likely as any other to be that one.
    let cuts = if seating == Seating::Circle { n } else { 1 };
    let wins_row = |who: usize, first: usize| {
        let before = (who + n - first) % n;
        right[first * n + before] * left[who * n + n - 1 - before] / ONE
    };
    Ok((0..n)
        .map(|who| (0..cuts).map(|first| wins_row(who, first)).sum::<f64>() / cuts as f64 / ONE)
        .collect())
}

/// The work for the first `columns` columns, in arbitrary units.
fn work(columns: usize, people: usize) -> f64 {
    (0..columns).map(|column| (column.min(people) as f64 + 1.0).powi(2)).sum()
}

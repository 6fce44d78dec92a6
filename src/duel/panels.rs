//! Interval dynamic programming for the odds, blocked for the cache, on up to two threads. O(n³).
//!
//! ```text
//! meet[i][j]  = Σ left[i][s] · right[s+1][j]                    s in i..j
//! left[i][j]  = Σ p(i,k) · meet[i][k] · left[k][j]  / (j−i)     k in i+1..=j
//! right[i][j] = Σ right[i][k] · p(j,k) · meet[k][j] / (j−i)     k in i..j
//! ```
//!
//! Each sum is a row of one table times a column of another. The tables are filled in panels of
//! [`LANES`] columns, which stay in the cache while the rows pass by from last to first. Of the panels
//! before it, a row needs only its own entries. So the next panel can follow this one down the rows on
//! another thread. docs/algorithms.md has the proof of the sums.

use std::array;
use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Condvar, Mutex, MutexGuard};

use fearless_simd::Simd;

use super::Seating;
use crate::bits::{LANES, Lanes, TILE_ROWS, add_scaled, vectorized, weighted_sums};
use crate::memory::{self, Zeroed};
use crate::{Error, threads};

/// Chances are stored times 2⁵⁰⁴, and dropped when that falls under 2⁻⁵¹¹ (a chance of 3e-306).
/// So no product overflows, and none is subnormal, which many processors handle very slowly.
const ONE: f64 = f64::from_bits((1023 + 504) << 52);
const LEAST_STORED: f64 = f64::from_bits((1023 - 511) << 52);
/// The rows that pass from one thread to the other together.
const BAND_ROWS: usize = 8 * TILE_ROWS;
/// The fewest people for whom a second thread saves more time than it takes to start.
pub(super) const PEOPLE_FOR_TWO_THREADS: usize = 150;

/// Entry `j − i` of each table's row `i`.
struct Row<'a> {
    left: &'a mut [f64],
    right: &'a mut [f64],
    /// p(i,j) · meet[i][j]. Until that is known it holds p(i,j) or, if `j` is the lower person, −p(j,i).
    first_beats: &'a mut [f64],
    /// p(j,i) · meet[i][j], where a circle's second lap will need it again.
    last_beats: &'a mut [f64],
}

struct Band<'a> {
    rows: Vec<Row<'a>>,
    /// The columns before this one are final.
    filled: usize,
}

/// The entries of some columns, by seat.
struct Panel {
    columns: Range<usize>,
    left: Vec<Lanes>,
    right: Vec<Lanes>,
    last_beats: Vec<Lanes>,
}

/// For each person, their chance to win times a constant. `chance(a, b)` is asked for `a < b`.
pub(super) fn weights(
    n: usize,
    seating: Seating,
    chance: impl Fn(usize, usize) -> f64,
    progress: &mut dyn FnMut(f64),
) -> Result<Vec<f64>, Error> {
    let seats = seating.seats(n);
    let repeated = |i: usize| if seats > n { n - i } else { 0 };
    let mut tables = Zeroed::<f64>::new((0..n).map(|i| 3 * n + repeated(i)).sum())?;
    let mut rest = &mut *tables;
    let mut rows = (0..n).map(|i| {
        let [left, right, first_beats, last_beats] =
            [n, n, n, repeated(i)].map(|length| rest.split_off_mut(..length).expect("there is room"));
        let later = (i + 1..n).map(|j| chance(i, j).abs());
        let earlier = (0..i.min(seats - n)).map(|j| -chance(j, i).abs());
        first_beats[1..].iter_mut().zip(later.chain(earlier)).for_each(|(entry, chance)| *entry = chance);
        Row { left, right, first_beats, last_beats }
    });
    let band = |first| Band { rows: rows.by_ref().take(BAND_ROWS).collect(), filled: first / LANES * LANES };
    let bands: Vec<_> =
        (0..n).step_by(BAND_ROWS).map(band).map(|band| (Mutex::new(band), Condvar::new())).collect();

    // No panel straddles the end of the first lap, so the second lap only ever repeats finished entries.
    let lap =
        |lap: Range<usize>| lap.clone().step_by(LANES).map(move |start| start..lap.end.min(start + LANES));
    let (panels, next) = (Vec::from_iter(lap(0..n).chain(lap(n..seats))), AtomicUsize::new(0));
    let work = |progress: &mut dyn FnMut(f64)| {
        let lanes = || memory::collect(std::iter::repeat_n(Lanes::ZERO, seats + 1));
        let mut panel = Panel { columns: 0..0, left: lanes()?, right: lanes()?, last_beats: lanes()? };
        while let Some(columns) = panels.get(next.fetch_add(1, Ordering::Relaxed)) {
            panel.columns = columns.clone();
            panel.fill(&bands, n);
            progress(cost(columns.end, n) / cost(seats, n));
        }
        Ok::<(), Error>(())
    };
    // A thread that gets no memory takes no panel, and the other does them all.
    let apart = n >= PEOPLE_FOR_TWO_THREADS;
    let (here, there) = threads::both(
        apart,
        || work(progress),
        || if apart { work(&mut |_| {}) } else { Err(Error::OutOfMemory) },
    );
    here.or(there)?;

    // One gap of a circle is never used, and each is as likely as any other to be that one.
    let rows: Vec<Row> =
        bands.into_iter().flat_map(|(band, _)| band.into_inner().expect("no thread panics").rows).collect();
    let wins_row = |who: usize, first: usize| {
        let before = (who + n - first) % n;
        rows[first].right[before] * rows[who].left[n - 1 - before] / ONE
    };
    Ok((0..n).map(|who| (0..=seats - n).map(|first| wins_row(who, first)).sum()).collect())
}

/// The work for the first `columns` columns, in arbitrary units.
fn cost(columns: usize, people: usize) -> f64 {
    let square = |rows: usize| (rows as f64).powi(2);
    (0..columns).map(|column| square(column.min(people) + 1) - square(column.saturating_sub(people))).sum()
}

#[inline(always)]
fn flush_to_zero(stored: f64) -> f64 {
    if stored < LEAST_STORED { 0.0 } else { stored }
}

fn once_filled<'g, 'a>(
    (band, changed): &'g (Mutex<Band<'a>>, Condvar),
    columns: usize,
) -> MutexGuard<'g, Band<'a>> {
    band.lock()
        .and_then(|band| changed.wait_while(band, |band| band.filled < columns))
        .expect("no thread panics")
}

impl Panel {
    fn fill(&mut self, bands: &[(Mutex<Band>, Condvar)], n: usize) {
        let Range { start, end } = self.columns;
        for (first, band) in (0..end.saturating_sub(n)).step_by(BAND_ROWS).zip(bands) {
            let band = once_filled(band, end - n);
            (first..end - n).zip(&band.rows).for_each(|(i, row)| self.repeat(i + n, row));
        }
        let rows = start.saturating_sub(n - 1)..end.min(n);
        for (number, shared) in
            bands.iter().enumerate().take(rows.end.div_ceil(BAND_ROWS)).skip(rows.start / BAND_ROWS).rev()
        {
            let (mut band, offset) = (once_filled(shared, start), number * BAND_ROWS);
            let own = rows.start.max(offset) - offset..rows.end.min(offset + BAND_ROWS) - offset;
            let mut stop = offset + own.end;
            vectorized!(simd => for tile in band.rows[own].rchunks_mut(TILE_ROWS) {
                stop -= tile.len();
                self.fill_tile(simd, stop, tile);
            });
            band.filled = end;
            drop(band);
            shared.1.notify_all();
        }
    }

    /// Takes the entries of a seat of the second lap from that person's row.
    fn repeat(&mut self, seat: usize, row: &Row) {
        let first = self.columns.start.max(seat);
        let (lanes, gaps) =
            (first - self.columns.start..self.columns.len(), first - seat..self.columns.end - seat);
        for (panel, row) in [
            (&mut self.left, &row.left),
            (&mut self.right, &row.right),
            (&mut self.last_beats, &row.last_beats),
        ] {
            panel[seat] = Lanes::ZERO;
            panel[seat].0[lanes.clone()].copy_from_slice(&row[gaps.clone()]);
        }
    }

    /// Fills a few rows from `first` on. The terms that lie after them all and before the panel are
    /// nearly all, and are summed for the rows together, so that each load serves several.
    #[inline(always)]
    fn fill_tile<S: Simd>(&mut self, simd: S, first: usize, rows: &mut [Row]) {
        let far = (first + rows.len()).min(self.columns.start)..self.columns.start;
        let weights = |table: for<'r> fn(&'r Row) -> &'r [f64]| {
            // A short tile does its last row twice.
            array::from_fn(|at| {
                let at = at.min(rows.len() - 1);
                &table(&rows[at])[far.start.saturating_sub(first + at)..][..far.len()]
            })
        };
        let meet = weighted_sums(simd, weights(|row| row.left), &self.right[far.start + 1..]);
        let left = weighted_sums(simd, weights(|row| row.first_beats), &self.left[far.start..]);
        let right = weighted_sums(simd, weights(|row| row.right), &self.last_beats[far.start..]);
        for (at, row) in rows.iter_mut().enumerate().rev() {
            self.fill_row(simd, first + at, row, far.start, [meet[at], left[at], right[at]]);
        }
    }

    /// `sums` hold the terms from seat `summed` up to the panel.
    #[inline(always)]
    fn fill_row<S: Simd>(&mut self, simd: S, i: usize, row: &mut Row, summed: usize, sums: [Lanes; 3]) {
        let [mut meet_sum, mut left_sum, mut right_sum] = sums;
        let [mut lefts, mut rights, mut lasts] = [Lanes::ZERO; 3];
        let Range { start, end } = self.columns;
        for j in (i..summed).chain(i.max(start)..end.min(i + row.left.len())) {
            let gap = j - i;
            if let Some(lane) = j.checked_sub(start) {
                if gap == 0 {
                    (row.left[0], row.right[0]) = (ONE, ONE);
                } else {
                    let (meet, chance) = (meet_sum.0[lane] / ONE, row.first_beats[gap]);
                    let (first, last) = if chance.is_sign_negative() {
                        (1.0 + chance, -chance)
                    } else {
                        (chance, 1.0 - chance)
                    };
                    (row.first_beats[gap], lasts.0[lane]) =
                        (flush_to_zero(first * meet), flush_to_zero(last * meet));
                    // The terms k = j of `left` and k = i of `right` have a 1 for their other factor.
                    row.left[gap] =
                        flush_to_zero((left_sum.0[lane] / ONE + row.first_beats[gap]) / gap as f64);
                    row.right[gap] = flush_to_zero((right_sum.0[lane] / ONE + lasts.0[lane]) / gap as f64);
                }
                (lefts.0[lane], rights.0[lane]) = (row.left[gap], row.right[gap]);
                if let Some(kept) = row.last_beats.get_mut(gap) {
                    *kept = lasts.0[lane];
                }
            }
            add_scaled(simd, &mut meet_sum, row.left[gap], &self.right[j + 1]);
            if gap > 0 {
                add_scaled(simd, &mut left_sum, row.first_beats[gap], &self.left[j]);
                add_scaled(simd, &mut right_sum, row.right[gap], &self.last_beats[j]);
            }
        }
        (self.left[i], self.right[i], self.last_beats[i]) = (lefts, rights, lasts);
    }
}

//! Each person's chance when every duel is drawn by lot among the pairs of neighbours.

use super::{Seating, Tournament, panels, winners};
use crate::Error;
use crate::error::SizeLimit;

/// The least chance that is reported for someone who can win.
const LEAST_CHANCE: f64 = 1e-300;

/// Each person's chance of being the last one standing, if in every round one of the remaining
/// pairs of neighbours is drawn uniformly.
///
/// A chance is 0 exactly when that person cannot win. A positive chance below 1e-300 is given as
/// 1e-300. Takes O(n³) time, on two threads if there are many people, and up to 28n² bytes.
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
    let mut odds = chances(tournament.people(), seating, chance, progress)?;
    for winner in winners(tournament, seating)? {
        odds[winner] = odds[winner].max(LEAST_CHANCE);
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
    SizeLimit::ODDS.admit_nonzero(people)?;
    let mut pairs = (0..people).flat_map(|b| (0..b).map(move |a| (a, b)));
    match pairs.find(|&(a, b)| !(0.0..=1.0).contains(&chance(a, b))) {
        Some((a, b)) => Err(Error::NotAChance(a, b)),
        None => chances(people, seating, chance, &mut |_| {}),
    }
}

fn chances(
    people: usize,
    seating: Seating,
    chance: impl Fn(usize, usize) -> f64,
    progress: &mut dyn FnMut(f64),
) -> Result<Vec<f64>, Error> {
    SizeLimit::ODDS.admit(people)?;
    let weights = panels::weights(people, seating, chance, progress)?;
    // Dividing by the very sum leaves no chance above 1, and a sure winner's at exactly 1.
    let sum: f64 = weights.iter().sum();
    Ok(weights.into_iter().map(|weight| weight / sum).collect())
}

//! People stand in a circle or a row. Any two neighbours may duel, the loser leaves, and the gap
//! closes. Who can be the last one standing?
//!
//! A [`Tournament`] says who beats whom. [`winners`] answers the question, a [`Prover`] backs each
//! verdict with a [`Proof`] and tells who can meet whom, [`check`] tests a proof, and [`odds`] gives
//! each person's chance when the duels are drawn by lot.
//!
//! ```
//! use pecking::duel::{self, Proof, Prover, Seating, Tournament};
//!
//! let table = ["1111101", "0101100", "0111111", "0001101", "0000101", "1101111", "0100001"];
//! let tournament = Tournament::from_fn(7, |a, b| table[a].as_bytes()[b] == b'1')?;
//! let prover = Prover::new(&tournament, Seating::Circle)?;
//! assert_eq!(prover.winners(), [0, 2, 5]);
//!
//! let proof = prover.proof(1);
//! assert_eq!(proof, Proof::Loses { side: None, rivals: vec![0, 2] });
//! assert!(duel::check(&tournament, Seating::Circle, 1, &proof).is_ok());
//! # Ok::<(), pecking::Error>(())
//! ```

mod check;
mod intervals;
mod odds;
mod panels;
mod prover;
mod small;
#[cfg(test)]
mod tests;
mod tournament;

pub use check::check;
pub(crate) use odds::odds_with_progress;
pub use odds::{odds, odds_from_fn};
pub use prover::{Duel, Proof, Prover, Side};
pub use tournament::{Seating, Tournament};

use crate::Error;

/// Everyone who can be the last one standing, ascending. There is always someone.
///
/// For n people this takes about n²/64 word operations on most tournaments and O(n³/64) at worst,
/// and 2n² bits for a circle or n² for a row.
///
/// # Errors
///
/// [`Error::OutOfMemory`].
///
/// # Example
///
/// ```
/// use pecking::duel::{self, Seating, Tournament};
///
/// let ladder = Tournament::from_fn(1000, |_, _| true)?;
/// assert_eq!(duel::winners(&ladder, Seating::Circle)?, [0]);
/// # Ok::<(), pecking::Error>(())
/// ```
pub fn winners(tournament: &Tournament, seating: Seating) -> Result<Vec<usize>, Error> {
    if tournament.people() <= small::MOST_PEOPLE {
        Ok(small::winners(tournament, seating))
    } else {
        Ok(Prover::new(tournament, seating)?.winners())
    }
}

//! Checks a proof by the rules of the game alone. It shares no code with the solver.

use super::{Duel, Proof, Seating, Side, Tournament};
use crate::Flaw;
use crate::error::require;

/// Checks that `proof` settles whether `who` can win.
///
/// A schedule is replayed, in O(n). Rivals are worked out afresh by the textbook recurrence, in
/// O(n³) time and n² bytes, since nothing shorter shows that none is missing.
///
/// # Errors
///
/// A [`Flaw`] that names the first part of the proof that does not hold.
///
/// # Example
///
/// ```
/// use pecking::duel::{self, Duel, Proof, Seating, Tournament};
///
/// let ladder = Tournament::from_fn(3, |_, _| true)?;
/// let proof = Proof::Wins(vec![Duel { winner: 0, loser: 2 }, Duel { winner: 0, loser: 1 }]);
/// assert!(duel::check(&ladder, Seating::Circle, 0, &proof).is_ok());
/// assert!(duel::check(&ladder, Seating::Row, 0, &proof).is_err());
/// # Ok::<(), pecking::Error>(())
/// ```
pub fn check(tournament: &Tournament, seating: Seating, who: usize, proof: &Proof) -> Result<(), Flaw> {
    let people = tournament.people();
    require!(who < people, "there is no person {who}");
    let (side, rivals) = match proof {
        Proof::Wins(duels) => return replay(tournament, seating, who, duels),
        Proof::Loses { side, rivals } => (side, rivals),
    };
    require!(side.is_some() == (seating == Seating::Row), "a row has sides, and a circle has none");
    let others: Vec<usize> = match side {
        None => (who + 1..people).chain(0..who).collect(),
        Some(Side::Left) => (0..who).collect(),
        Some(Side::Right) => (who + 1..people).collect(),
    };
    require!(!others.is_empty(), "nobody stands there");
    let winners = row_winners(tournament, &others);
    require!(*rivals == winners, "the rivals are {winners:?}");
    for &rival in rivals {
        require!(tournament.beats(rival, who), "{who} beats the rival {rival}");
    }
    Ok(())
}

fn replay(tournament: &Tournament, seating: Seating, who: usize, duels: &[Duel]) -> Result<(), Flaw> {
    let people = tournament.people();
    require!(duels.len() == people - 1, "{people} people need {} duels", people - 1);
    let mut standing = vec![true; people];
    // A row is a circle with one more place, where nobody stands.
    let places = people + usize::from(seating == Seating::Row);
    let [mut after, mut before] =
        [1, places - 1].map(|step| Vec::from_iter((0..places).map(|place| (place + step) % places)));

    for (index, &Duel { winner, loser }) in duels.iter().enumerate() {
        for person in [winner, loser] {
            require!(standing.get(person) == Some(&true), "duel {index}: {person} is not there");
        }
        let (previous, next) = (before[loser], after[loser]);
        require!([previous, next].contains(&winner), "duel {index}: {winner} is not beside {loser}");
        require!(tournament.beats(winner, loser), "duel {index}: {winner} does not beat {loser}");
        (standing[loser], after[previous], before[next]) = (false, next, previous);
    }
    require!(standing[who], "{who} is not the one left");
    Ok(())
}

/// `meet[i][j]`: everyone between places `i` and `j` can be removed. The row stands between two
/// walls, which remove nobody.
fn row_winners(tournament: &Tournament, row: &[usize]) -> Vec<usize> {
    let wall = row.len() + 1;
    let beats = |i: usize, k: usize| 0 < i && i < wall && tournament.beats(row[i - 1], row[k - 1]);
    let mut meet = vec![vec![false; wall + 1]; wall + 1];
    for i in (0..wall).rev() {
        for j in i + 1..=wall {
            meet[i][j] =
                j == i + 1 || (i + 1..j).any(|k| meet[i][k] && meet[k][j] && (beats(i, k) || beats(j, k)));
        }
    }
    let mut winners: Vec<usize> =
        (1..wall).filter(|&k| meet[0][k] && meet[k][wall]).map(|k| row[k - 1]).collect();
    winners.sort_unstable();
    winners
}

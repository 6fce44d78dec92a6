//! Reads proofs back from the tables of `stretches`.

use std::fmt;

use super::stretches::Stretches;
use super::{Seating, Tournament};
use crate::Error;

/// One duel between neighbours.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Duel {
    /// Who stays.
    pub winner: usize,
    /// Who leaves.
    pub loser: usize,
}

/// The people on one side of someone in a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    /// Those with lower numbers.
    Left,
    /// Those with higher numbers.
    Right,
}

/// Why someone can, or cannot, be the last one standing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Proof {
    /// These n − 1 duels, in this order, leave only them.
    Wins(Vec<Duel>),
    /// To win they would have to beat one of the rivals, and every rival beats them.
    Loses {
        /// In a row, the side that they cannot clear. In a circle, `None`.
        side: Option<Side>,
        /// Everyone who can win that side or, in a circle, the row that all the others form. Ascending.
        rivals: Vec<usize>,
    },
}

/// A solved tournament, which gives a [`Proof`] for anyone at little further cost.
pub struct Prover<'a> {
    tournament: &'a Tournament,
    seating: Seating,
    stretches: Stretches,
}

/// What is left to schedule. Stretches are given by their first and last seat.
enum Task {
    FirstWins(usize, usize),
    LastWins(usize, usize),
    Beats(usize, usize),
}

impl<'a> Prover<'a> {
    /// Solves a tournament, at the cost of [`winners`](super::winners).
    ///
    /// # Errors
    ///
    /// [`Error::OutOfMemory`].
    pub fn new(tournament: &'a Tournament, seating: Seating) -> Result<Self, Error> {
        Ok(Self { tournament, seating, stretches: Stretches::new(tournament, seating)? })
    }

    /// Everyone who can be the last one standing, ascending. O(n).
    pub fn winners(&self) -> Vec<usize> {
        (0..self.tournament.people()).filter(|&who| self.can_win(who)).collect()
    }

    /// The proof for one person. O(n log n).
    ///
    /// # Panics
    ///
    /// If there is no person `who`.
    pub fn proof(&self, who: usize) -> Proof {
        let people = self.tournament.people();
        assert!(who < people, "there is no person {who}");
        let (first, last) = self.row_of(who);
        if self.can_win(who) {
            return Proof::Wins(self.schedule(who, first, last));
        }
        let (side, first, last) = if self.stretches.last_wins(first, who) {
            ((self.seating == Seating::Row).then_some(Side::Right), who + 1, last)
        } else {
            (Some(Side::Left), first, who - 1)
        };
        let seats = (first..=last).filter(|&seat| self.stretches.wins(seat, first, last));
        let mut rivals: Vec<usize> = seats.map(|seat| seat % people).collect();
        rivals.sort_unstable();
        Proof::Loses { side, rivals }
    }

    /// The seats that `who` must win. A circle may as well be cut just before them.
    fn row_of(&self, who: usize) -> (usize, usize) {
        let first = if self.seating == Seating::Circle { who } else { 0 };
        (first, first + self.tournament.people() - 1)
    }

    fn can_win(&self, who: usize) -> bool {
        let (first, last) = self.row_of(who);
        self.stretches.wins(who, first, last)
    }

    fn schedule(&self, who: usize, first: usize, last: usize) -> Vec<Duel> {
        let (people, stretches) = (self.tournament.people(), &self.stretches);
        let beats = |a: usize, b: usize| self.tournament.beats(a % people, b % people);
        let mut duels = Vec::with_capacity(people - 1);
        let mut tasks = vec![Task::FirstWins(who, last), Task::LastWins(first, who)];
        while let Some(task) = tasks.pop() {
            match task {
                Task::Beats(a, b) => duels.push(Duel { winner: a % people, loser: b % people }),
                Task::FirstWins(i, j) if i < j => {
                    let k = find_from_both_ends(i + 1, j, |k| beats(i, k) && stretches.wins(k, i + 1, j));
                    tasks.extend([Task::Beats(i, k), Task::FirstWins(k, j), Task::LastWins(i + 1, k)]);
                }
                Task::LastWins(i, j) if i < j => {
                    let k = find_from_both_ends(i, j - 1, |k| beats(j, k) && stretches.wins(k, i, j - 1));
                    tasks.extend([Task::Beats(j, k), Task::FirstWins(k, j - 1), Task::LastWins(i, k)]);
                }
                Task::FirstWins(..) | Task::LastWins(..) => {}
            }
        }
        duels
    }
}

/// Costs only as much as the smaller of the two parts that the result splits off, which makes a
/// whole schedule O(n log n).
fn find_from_both_ends(first: usize, last: usize, fits: impl Fn(usize) -> bool) -> usize {
    (0..=(last - first) / 2)
        .flat_map(|step| [first + step, last - step])
        .find(|&seat| fits(seat))
        .expect("whoever wins a stretch from its end beats a winner of the rest")
}

impl fmt::Debug for Prover<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Prover").field("seating", &self.seating).finish_non_exhaustive()
    }
}

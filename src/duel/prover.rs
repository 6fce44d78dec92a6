//! Traceback: reads proofs from the tables of `intervals`.

use std::fmt;

use super::intervals::Intervals;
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
        /// Everyone who can win that side or, in a circle, the row that all the others form,
        /// which starts after the loser and ends before. Ascending.
        rivals: Vec<usize>,
    },
}

/// A solved tournament, which gives a [`Proof`] for anyone at little further cost.
pub struct Prover<'a> {
    tournament: &'a Tournament,
    seating: Seating,
    intervals: Intervals,
}

/// What is left to schedule, by seats.
enum Task {
    /// The first wins the interval from there to the second, which may lie on either side.
    Wins(usize, usize),
    Beats(usize, usize),
}

impl<'a> Prover<'a> {
    /// Solves a tournament, at the cost of [`winners`](super::winners).
    ///
    /// # Errors
    ///
    /// [`Error::OutOfMemory`].
    pub fn new(tournament: &'a Tournament, seating: Seating) -> Result<Self, Error> {
        Ok(Self { tournament, seating, intervals: Intervals::new(tournament, seating)? })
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
        let (first, last) = self.row_of(self.seat(who, 0));
        match self.proof_among(who, first, last) {
            Proof::Loses { rivals, .. } if self.seating == Seating::Circle => {
                Proof::Loses { side: None, rivals }
            }
            proof => proof,
        }
    }

    /// Whether `from` can come to stand beside `to`, by duels that remove all who stand after `from`
    /// and before `to`, and neither of the two. This is the table of the textbook solution. O(n).
    ///
    /// In a circle the way from `from` goes up and past the last person to 0, so the order of the two
    /// matters, and meeting oneself is winning. In a row nobody meets themselves or anyone before them.
    ///
    /// # Panics
    ///
    /// If there is no person `from` or no person `to`.
    ///
    /// # Example
    ///
    /// ```
    /// use pecking::duel::{Prover, Seating, Tournament};
    ///
    /// let ladder = Tournament::from_fn(3, |_, _| true)?;
    /// let prover = Prover::new(&ladder, Seating::Circle)?;
    /// assert!(prover.can_meet(0, 2) && prover.can_meet(0, 0));
    /// // Nobody can remove 0, who stands between them.
    /// assert!(!prover.can_meet(2, 1));
    /// # Ok::<(), pecking::Error>(())
    /// ```
    pub fn can_meet(&self, from: usize, to: usize) -> bool {
        let (first, last) = (self.seat(from, 0), self.seat(to, from));
        match self.seating {
            Seating::Row if to <= from => false,
            Seating::Circle if to == from => self.can_win(from),
            // Some gap between them is the last to close, and each has won their side of it.
            _ => (first..last)
                .any(|gap| self.intervals.first_wins(first, gap) && self.intervals.last_wins(gap + 1, last)),
        }
    }

    /// Whether `who` can be the last one standing of the people from `first` to `last`, if those duel
    /// only among themselves, as a row. O(1).
    ///
    /// In a circle the interval goes past the last person to 0 if `last` is less than `first`.
    ///
    /// # Panics
    ///
    /// If there is no such interval, or `who` is not in it.
    ///
    /// # Example
    ///
    /// ```
    /// use pecking::duel::{Prover, Seating, Tournament};
    ///
    /// // 0 beats 1, 1 beats 2, and 2 beats 0.
    /// let tournament = Tournament::from_fn(3, |a, b| b == a + 1)?;
    /// let prover = Prover::new(&tournament, Seating::Circle)?;
    /// assert!(!prover.can_win_stretch(1, 0, 2));
    /// assert!(prover.can_win_stretch(1, 1, 0));
    /// # Ok::<(), pecking::Error>(())
    /// ```
    pub fn can_win_stretch(&self, who: usize, first: usize, last: usize) -> bool {
        let (seat, last) = self.seats_in_stretch(who, first, last);
        self.intervals.wins(seat, first, last)
    }

    /// The proof of [`Prover::can_win_stretch`], as for a row.
    pub(crate) fn stretch_proof(&self, who: usize, first: usize, last: usize) -> Proof {
        let (seat, last) = self.seats_in_stretch(who, first, last);
        self.proof_among(seat, first, last)
    }

    /// The first seat of `person` from seat `from` on.
    fn seat(&self, person: usize, from: usize) -> usize {
        let people = self.tournament.people();
        assert!(person < people, "there is no person {person}");
        if person < from { person + people } else { person }
    }

    fn seats_in_stretch(&self, who: usize, first: usize, last: usize) -> (usize, usize) {
        let (seat, end) = (self.seat(who, self.seat(first, 0)), self.seat(last, first));
        assert!(
            first <= last || self.seating == Seating::Circle,
            "a row has no interval from {first} to {last}"
        );
        assert!(seat <= end, "{who} is not in the interval from {first} to {last}");
        (seat, end)
    }

    fn proof_among(&self, seat: usize, first: usize, last: usize) -> Proof {
        if self.intervals.wins(seat, first, last) {
            return Proof::Wins(self.schedule(seat, first, last));
        }
        let (side, first, last) = match self.intervals.last_wins(first, seat) {
            true => (Side::Right, seat + 1, last),
            false => (Side::Left, first, seat - 1),
        };
        let seats = (first..=last).filter(|&seat| self.intervals.wins(seat, first, last));
        let mut rivals: Vec<usize> = seats.map(|seat| seat % self.tournament.people()).collect();
        rivals.sort_unstable();
        Proof::Loses { side: Some(side), rivals }
    }

    /// The seats that `who` must win. A circle may as well be cut just before them.
    fn row_of(&self, who: usize) -> (usize, usize) {
        let first = if self.seating == Seating::Circle { who } else { 0 };
        (first, first + self.tournament.people() - 1)
    }

    fn can_win(&self, who: usize) -> bool {
        let (first, last) = self.row_of(who);
        self.intervals.wins(who, first, last)
    }

    fn schedule(&self, who: usize, first: usize, last: usize) -> Vec<Duel> {
        let (people, intervals) = (self.tournament.people(), &self.intervals);
        let beats = |a: usize, b: usize| self.tournament.beats(a % people, b % people);
        let mut duels = Vec::with_capacity(last - first);
        let mut tasks = vec![Task::Wins(who, last), Task::Wins(who, first)];
        while let Some(task) = tasks.pop() {
            match task {
                Task::Beats(a, b) => duels.push(Duel { winner: a % people, loser: b % people }),
                Task::Wins(seat, end) if seat == end => {}
                Task::Wins(seat, end) => {
                    let (i, j) = if seat < end { (seat + 1, end) } else { (end, seat - 1) };
                    let k = find_from_both_ends(i, j, |k| beats(seat, k) && intervals.wins(k, i, j));
                    tasks.extend([Task::Beats(seat, k), Task::Wins(k, j), Task::Wins(k, i)]);
                }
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
        .expect("whoever wins an interval from its end beats a winner of the rest")
}

impl fmt::Debug for Prover<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Prover").field("seating", &self.seating).finish_non_exhaustive()
    }
}

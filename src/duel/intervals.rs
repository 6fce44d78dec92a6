//! Interval dynamic programming, as two transitive closures: for every interval of seats, whether the
//! person at either end can win it. O(n³/64) at worst.
//!
//! ```text
//! left[i]  = {j : i can win i..=j} = {i} ∪ ⋃ left[k]    over k in right[i+1] that i beats
//! right[i] = {j : j can win i..=j} = {i} ∪ ⋃ right[j]   over j with j−1 in left[i] that beat i
//! ```
//!
//! docs/algorithms.md shows why.

use super::{Seating, Tournament};
use crate::Error;
use crate::bits::{Closure, vectorized};

pub(super) struct Intervals {
    left: Closure,
    right: Closure,
}

impl Intervals {
    pub fn new(tournament: &Tournament, seating: Seating) -> Result<Self, Error> {
        let people = tournament.people();
        let seats = seating.seats(people);
        let (mut left, mut right) = (Closure::new(seats, people)?, Closure::new(seats, people)?);
        let mut beaten = vec![0; 2 * people / 64 + 9];
        let mut next = beaten.clone();

        vectorized!(simd => for seat in (0..seats).rev() {
            tournament.0.row_twice(seat % people, &mut beaten);
            let words = left.words(seat);
            let beaten = &beaten[words.clone()];

            let from_right = &right.latest()[words.clone()];
            for ((next, &winners), &beaten) in next[words.clone()].iter_mut().zip(from_right).zip(beaten) {
                *next = winners & beaten;
            }
            left.add(simd, seat, &next);

            let (ends, after) = (&left.latest()[words.clone()], &mut next[words]);
            after[0] = ends[0] << 1 & !beaten[0];
            for word in 1..ends.len() {
                after[word] = (ends[word] << 1 | ends[word - 1] >> 63) & !beaten[word];
            }
            right.add(simd, seat, &next);
        });
        Ok(Self { left, right })
    }

    /// Whether `first` can win the interval `first..=last`.
    #[inline]
    pub fn first_wins(&self, first: usize, last: usize) -> bool {
        self.left.leads(first, last)
    }

    /// Whether `last` can win the interval `first..=last`.
    #[inline]
    pub fn last_wins(&self, first: usize, last: usize) -> bool {
        self.right.leads(first, last)
    }

    /// Whether `seat` can win `first..=last`: its two sides never meet, so it must win each.
    #[inline]
    pub fn wins(&self, seat: usize, first: usize, last: usize) -> bool {
        self.last_wins(first, seat) && self.first_wins(seat, last)
    }
}

//! The closures of `intervals` for up to 128 people, where a row is one integer.
//! Bit `d` of the row of seat `i` stands for seat `i + d`.

use super::{Seating, Tournament};
use crate::bits::vectorized;

pub(super) const MOST_PEOPLE: usize = 128;

pub(super) fn winners(tournament: &Tournament, seating: Seating) -> Vec<usize> {
    let people = tournament.people();
    let seats = seating.seats(people);
    let (mut left, mut right) = ([0_u128; 2 * MOST_PEOPLE], [0_u128; 2 * MOST_PEOPLE]);

    vectorized!(_ => for seat in (0..seats).rev() {
        let person = if seat < people { seat } else { seat - people };
        let words = tournament.0.row(person);
        let row = u128::from(words[0]) | u128::from(*words.get(1).unwrap_or(&0)) << 64;
        let beaten = row >> person | row << 1 << (people - 1 - person);
        let within = u128::MAX >> (MOST_PEOPLE - people.min(seats - seat));

        left[seat] = close(&left[seat..], right[seat + 1] << 1 & beaten, within);
        right[seat] = close(&right[seat..], left[seat] << 1 & !beaten, within);
    });

    let whole_circle = 1 << (people - 1);
    let wins = |&who: &usize| match seating {
        Seating::Circle => left[who] & whole_circle != 0,
        Seating::Row => right[0] >> who & left[who] >> (people - 1 - who) & 1 == 1,
    };
    let mut winners = Vec::with_capacity(people);
    winners.extend((0..people).filter(wins));
    winners
}

/// The seat itself, its successors and their rows. `rows[d]` is that of the seat `d` further on.
#[inline(always)]
fn close(rows: &[u128], successors: u128, within: u128) -> u128 {
    let mut waiting = successors & within;
    let mut row = waiting | 1;
    // A successor's row holds only seats from its own on, so it can fill only a gap above its bit.
    // `waiting & -waiting` is the lowest successor's bit, which is no gap. So the gaps, read as a
    // number, exceed it exactly when one of them lies above it.
    while waiting != 0 && within & !row > waiting & waiting.wrapping_neg() {
        let distance = waiting.trailing_zeros();
        let reached = rows[distance as usize] << distance;
        row |= reached;
        waiting &= !reached;
    }
    row & within
}

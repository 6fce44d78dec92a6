//! The mistakes of the duel problems, made on purpose.

use std::cmp::Reverse;

use anyhow::Result;

use super::{BuggySolver, KnownMistakes, Mistake, Symptom, imitated, rewording};
use crate::bits;
use crate::duel::{self, Seating, Tournament};
use crate::generate::{Generator, Tournaments};
use crate::problems::{DuelQuestion, Duels};

impl KnownMistakes for Duels {
    fn mistakes(&self) -> Vec<Mistake<Self>> {
        let (circle, lists) = (self.seating == Seating::Circle, self.question == DuelQuestion::Who);
        let listing = |change: fn(Vec<usize>) -> Vec<usize>| -> BuggySolver<Self> {
            Box::new(move |family, case| {
                Ok(family.printed(change(duel::winners(case, family.seating)?).into_iter()))
            })
        };
        let transposed = |case: &Tournament| Tournament::from_fn(case.people(), |a, b| case.beats(b, a));
        vec![
            Mistake::new(
                "character-for-digit",
                [Symptom::Reworded(rewording::RAW_ONES)],
                "compares with the number 1, not the character '1'",
                "Look for `== 1` where you need `== '1'`.",
            ),
            Mistake::new(
                "first-digit",
                [Symptom::Reworded(rewording::EXTRA_DIGIT), imitated(misreading(first_digit))],
                "skips the first digit of the table",
                "Check what you read between n and the first row. A `getchar()` or `ignore()` there takes a \
                 digit if the line break was read already.",
            )
            .only_if(circle),
            Mistake::new(
                "one-based",
                [imitated(one_based())],
                "stores the table from index 1, but looks it up from index 0",
                "Use the same indices in both places. Remember that `% n` gives 0 to n - 1.",
            )
            .only_if(circle),
            Mistake::new(
                "transposed",
                [imitated([solver(move |seating, case| Ok(duel::winners(&transposed(case)?, seating)?))])],
                "swaps the winner and the loser of each duel",
                "A 1 in row i, column j means that i beats j. Look for two swapped indices, or a test for 0 \
                 where you need a test for 1.",
            ),
            Mistake::new(
                "row-not-circle",
                [imitated([solver(|_, case| Ok(duel::winners(case, Seating::Row)?))])],
                "treats the people as a row, and not as a circle",
                "The last person and the first are neighbours. Write the people out twice, or take each \
                 index `% n`.",
            )
            .only_if(circle),
            Mistake::new(
                "one-side",
                [imitated([true, false].map(one_side))],
                "lets a person lose to the neighbour on one side only",
                "The last person k between i and j can lose to i or to j. Check that your condition allows both.",
            ),
            Mistake::new(
                "reachability",
                [imitated([solver(|_, case| Ok(reach_everyone(case)))])],
                "checks only whether a chain of wins leads from a person to everyone else",
                "That is not enough, because only neighbours can duel. Use dynamic programming on intervals \
                 to find which two people can become neighbours.",
            ),
            Mistake::new(
                "zero-based-output",
                [imitated([listing(|winners| winners)])],
                "finds the right people, but numbers them from 0",
                "Add 1 when you print a winner.",
            )
            .only_if(lists),
            Mistake::new(
                "descending",
                [imitated([listing(|winners| winners.iter().rev().map(|who| who + 1).collect())])],
                "finds the right people, but prints the largest number first",
                "Print them in increasing order. Check the loop that collects the winners, and the loop that \
                 prints them.",
            )
            .only_if(lists),
        ]
    }

    fn causes_of_constant(&self, answer: &str) -> Vec<String> {
        let nobody_wins = [
            "Do you store the table from index 1, but look it up from index 0?",
            "Does each loop reach its last value? The longest interval needs every shorter one.",
            "Do you compute the short intervals before the long ones, starting with neighbours?",
        ];
        nobody_wins.into_iter().filter(|_| answer == "0").map(Into::into).collect()
    }

    fn looks_like_answer(&self, line: &str) -> bool {
        line.parse::<usize>().is_ok()
    }
}

/// A program that finds the wrong people, counted from 0, and prints them well.
fn solver(winners: impl Fn(Seating, &Tournament) -> Result<Vec<usize>> + 'static) -> BuggySolver<Duels> {
    Box::new(move |family, case| {
        let mut numbers: Vec<usize> = winners(family.seating, case)?.iter().map(|who| who + 1).collect();
        numbers.sort_unstable();
        Ok(family.printed(numbers.into_iter()))
    })
}

/// Those from whom a chain of wins leads to everyone: the fewest best scorers who beat all the others.
fn reach_everyone(case: &Tournament) -> Vec<usize> {
    let n = case.people();
    let scores: Vec<usize> = (0..n).map(|a| (0..n).filter(|&b| case.beats(a, b)).count()).collect();
    let mut best: Vec<usize> = (0..n).collect();
    best.sort_by_key(|&who| Reverse(scores[who]));
    // Such a group of k has the wins of all duels within it, and of all against the other n − k.
    let mut wins = 0;
    let size = (1..=n).find(|&k| {
        wins += scores[best[k - 1]];
        wins == k * (k - 1) / 2 + k * (n - k)
    });
    best.truncate(size.unwrap_or(n));
    best
}

fn one_side(left: bool) -> BuggySolver<Duels> {
    solver(move |seating, case| {
        let n = case.people();
        if seating == Seating::Circle {
            return Ok(round_the_circle(n, |end, k| (end < k) == left && case.beats(end % n, k % n)));
        }
        // The row stands in seats 1 to n, between two who beat nobody.
        let is_taken = |seat| (1..=n).contains(&seat);
        let meets = meetings(n + 2, n + 1, |end, k| {
            (end < k) == left && is_taken(end) && is_taken(k) && case.beats(end - 1, k - 1)
        });
        Ok((0..n).filter(|&who| meets(0, who + 1) && meets(who + 1, n + 1)).collect())
    })
}

/// Whether the one in seat `end` removes the one in seat `k`, going by a program's table.
type Lookup = fn(table: &dyn Fn(usize, usize) -> bool, end: usize, k: usize) -> bool;

/// These are all the same on a sound table, and differ on one that was misread.
const LOOKUPS: [Lookup; 4] = [
    |table, end, k| table(end, k),
    |table, end, k| !table(k, end),
    |table, end, k| if end < k { table(end, k) } else { !table(k, end) },
    |table, end, k| if end > k { table(end, k) } else { !table(k, end) },
];

/// The programs that find, for two seats of `n`, the digit in this row and column, if any. There is one for each
/// lookup, and for what it takes a cell for that no digit was read into: `== '1'` makes that false, and `- '0'`
/// makes it true.
fn misreading(
    cell: impl Fn(usize, usize, usize) -> Option<(usize, usize)> + Copy + 'static,
) -> impl Iterator<Item = BuggySolver<Duels>> {
    let ways = LOOKUPS.into_iter().flat_map(|lookup| [(lookup, false), (lookup, true)]);
    ways.filter_map(move |(lookup, blank)| {
        let winners = move |case: &Tournament| {
            let (n, digit) = (case.people(), |(row, column)| row == column || case.beats(row, column));
            round_the_circle(n, |end, k| lookup(&|a, b| cell(a, b, n).map_or(blank, digit), end, k))
        };
        (!ignores_the_table(winners)).then(|| solver(move |_, case| Ok(winners(case))))
    })
}

/// The first row is shifted by one.
fn first_digit(a: usize, b: usize, n: usize) -> Option<(usize, usize)> {
    Some((a % n, b % n + usize::from(a.is_multiple_of(n)))).filter(|&(_, column)| column < n)
}

/// Whose digits a seat finds in a table that is stored from 1, if anyone's.
type SeatToRow = fn(seat: usize, n: usize) -> Option<usize>;

/// The ways to go round the circle, each with the number of its first seat.
const CIRCLE_LAYOUTS: [(usize, SeatToRow); 3] = [
    (0, |seat, n| (seat % n).checked_sub(1)),
    (1, |seat, n| (seat % n).checked_sub(1)),
    // The table is written out twice, so nothing is taken modulo n.
    (0, |seat, n| seat.checked_sub(1).map(|seat| seat % n)),
];

fn one_based() -> Vec<BuggySolver<Duels>> {
    let mut solvers = Vec::new();
    for (first, from_one) in CIRCLE_LAYOUTS {
        let from_zero: SeatToRow = |seat, n| Some(seat % n);
        for (rows, columns) in [(from_one, from_one), (from_one, from_zero), (from_zero, from_one)] {
            solvers.extend(misreading(move |a, b, n| rows(first + a, n).zip(columns(first + b, n))));
        }
    }
    solvers
}

/// Whether the same people win whatever the table says, as they do for a program that never reads it and
/// names everyone, or the first. No probe could tell the two apart, so such a solver is never named.
fn ignores_the_table(winners: impl Fn(&Tournament) -> Vec<usize>) -> bool {
    let sweep = Tournaments.sweep(4..=4);
    let mut all = (0..sweep.count()).flat_map(|index| sweep.case(index)).map(|case| winners(&case));
    all.next().is_some_and(|first| !first.is_empty() && all.all(|other| other == first))
}

/// Those who can meet themselves, with the circle laid out twice.
fn round_the_circle(n: usize, removes: impl Fn(usize, usize) -> bool) -> Vec<usize> {
    let meets = meetings(2 * n, n, removes);
    (0..n).filter(|&who| meets(who, who + n)).collect()
}

/// The textbook table, for seats up to `widest` apart: two meet if they are neighbours, or if both meet
/// someone between them whom one of them removes. The engines will not do, since they rest on every
/// duel having one winner. O(seats³/64).
fn meetings(
    seats: usize,
    widest: usize,
    removes: impl Fn(usize, usize) -> bool,
) -> impl Fn(usize, usize) -> bool {
    // For each seat, whom it meets, and whom of those it removes.
    let mut met = vec![vec![0_u64; seats.div_ceil(64)]; seats];
    let mut removed = met.clone();
    for (i, j) in (1..=widest).flat_map(|gap| (0..seats - gap).map(move |i| (i, i + gap))) {
        // No seat outside is met by both yet, since it is further from one of them than they are apart.
        let between = |word: usize| removed[i][word] & met[j][word] | met[i][word] & removed[j][word] != 0;
        if j == i + 1 || (i / 64..=j / 64).any(between) {
            for (end, other) in [(i, j), (j, i)] {
                met[end][other / 64] |= 1 << (other % 64);
                removed[end][other / 64] |= u64::from(removes(end, other)) << (other % 64);
            }
        }
    }
    move |i, j| bits::get(&met[i], j)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::generate::Rng;

    #[test]
    fn the_table_in_bits_is_the_plain_one_for_any_digits() {
        let mut rng = Rng::new(1, 0);
        for seats in [2, 3, 7, 63, 64, 65, 130] {
            let removes: Vec<bool> = (0..seats * seats).map(|_| rng.one_in(3)).collect();
            let removes = |end: usize, k: usize| removes[end * seats + k];
            let (meets, mut plain) = (meetings(seats, seats - 1, removes), vec![vec![false; seats]; seats]);
            for (i, j) in (0..seats).rev().flat_map(|i| (i + 1..seats).map(move |j| (i, j))) {
                let last = |k: usize| plain[i][k] && plain[k][j] && (removes(i, k) || removes(j, k));
                plain[i][j] = j == i + 1 || (i + 1..j).any(last);
                assert_eq!(meets(i, j), plain[i][j]);
            }
        }
    }
}

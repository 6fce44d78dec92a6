//! Dynamic programming over intervals, as a student writes it: O(n³) for n people. It asks no engine,
//! and is tested against them on every small tournament.

use crate::duel::{Duel, Seating, Tournament};

/// Row `i` and column `j` of the table. Both are people.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TableEntry {
    pub i: usize,
    pub j: usize,
}

/// One choice of `k`, the person who leaves last. It makes an entry true if both `parts` are, and there is a `duel`.
pub struct Split {
    pub k: usize,
    pub parts: [TableEntry; 2],
    /// The duel that removes `k`, if `k` loses one.
    pub duel: Option<Duel>,
}

/// In a circle, `meet[i][j]`: duels can remove all who stand after `i` and before `j`, and neither of
/// the two. From `i` to `i` is once round the circle.
///
/// In a row, `clears[i][j]`: `i` can win the interval from `i` to `j`, on whichever side `j` stands.
pub struct Table<'a> {
    tournament: &'a Tournament,
    is_circle: bool,
    /// Row by row.
    values: Vec<bool>,
}

impl<'a> Table<'a> {
    pub fn new(tournament: &'a Tournament, seating: Seating) -> Self {
        let people = tournament.people();
        // The entries that `fill_order` leaves out are true from the start.
        let values = vec![true; people * people];
        let mut table = Self { tournament, is_circle: seating == Seating::Circle, values };
        for entry in table.fill_order() {
            table.values[entry.i * people + entry.j] = table.witness(entry).is_some();
        }
        table
    }

    pub fn people(&self) -> usize {
        self.tournament.people()
    }

    pub fn is_circle(&self) -> bool {
        self.is_circle
    }

    pub fn holds(&self, TableEntry { i, j }: TableEntry) -> bool {
        self.values[i * self.people() + j]
    }

    /// Each row as a string of 0 and 1.
    pub fn rows(&self) -> Vec<String> {
        let digit = |&holds: &bool| if holds { '1' } else { '0' };
        self.values.chunks(self.people()).map(|row| row.iter().map(digit).collect()).collect()
    }

    /// The entries that must be worked out, from the short intervals to the long ones.
    pub fn fill_order(&self) -> Vec<TableEntry> {
        let n = self.people();
        if self.is_circle {
            return (2..=n).flat_map(|d| (0..n).map(move |i| TableEntry { i, j: (i + d) % n })).collect();
        }
        let ends = (1..n).flat_map(|d| (0..n - d).map(move |first| (first, first + d)));
        ends.flat_map(|(i, j)| [TableEntry { i, j }, TableEntry { i: j, j: i }]).collect()
    }

    /// Every choice of `k` for an entry. There is none for an entry that is true from the start.
    pub fn splits(&self, entry: TableEntry) -> impl Iterator<Item = Split> {
        self.choices(entry).map(move |(k, parts)| Split { k, parts, duel: self.duel(entry, k) })
    }

    /// Each `k`, with the two shorter entries that it needs.
    fn choices(&self, TableEntry { i, j }: TableEntry) -> impl Iterator<Item = (usize, [TableEntry; 2])> {
        let n = self.people();
        let (seats, neighbour) = match (self.is_circle, i < j) {
            (true, true) => (i + 1..j, i),
            (true, false) => (i + 1..j + n, i),
            (false, true) => (i + 1..j + 1, i + 1),
            (false, false) => (j..i, i.saturating_sub(1)),
        };
        seats.map(move |seat| {
            let k = if seat < n { seat } else { seat - n };
            let first =
                if self.is_circle { TableEntry { i, j: k } } else { TableEntry { i: k, j: neighbour } };
            (k, [first, TableEntry { i: k, j }])
        })
    }

    fn duel(&self, TableEntry { i, j }: TableEntry, k: usize) -> Option<Duel> {
        let opponents = if self.is_circle { [i, j] } else { [i, i] };
        let winner = opponents.into_iter().find(|&opponent| self.tournament.beats(opponent, k))?;
        Some(Duel { winner, loser: k })
    }

    /// Whether both smaller entries of a split are true.
    pub fn parts_hold(&self, split: &Split) -> bool {
        split.parts.iter().all(|&part| self.holds(part))
    }

    /// The first split that makes an entry true.
    pub fn witness(&self, entry: TableEntry) -> Option<Split> {
        let mut possible =
            self.choices(entry).filter(|&(_, [first, second])| self.holds(first) && self.holds(second));
        possible.find_map(|(k, parts)| Some(Split { k, parts, duel: Some(self.duel(entry, k)?) }))
    }

    /// The entries that are all true exactly when `who` can win.
    pub fn goals(&self, who: usize) -> Vec<TableEntry> {
        let mut ends = if self.is_circle { vec![who] } else { vec![0, self.people() - 1] };
        ends.dedup();
        ends.into_iter().map(|j| TableEntry { i: who, j }).collect()
    }

    pub fn can_win(&self, who: usize) -> bool {
        self.goals(who).into_iter().all(|goal| self.holds(goal))
    }

    /// The goal that is false, or else the one with the most choices.
    pub fn deciding_entry(&self, who: usize) -> TableEntry {
        let goals = self.goals(who).into_iter();
        goals.max_by_key(|&goal| (!self.holds(goal), self.splits(goal).count())).expect("a goal")
    }

    /// The witnesses behind a true entry, each after those of its parts. Their duels are a way to play.
    pub fn derivation(&self, entry: TableEntry) -> Vec<(TableEntry, Split)> {
        let Some(split) = self.witness(entry) else { return Vec::new() };
        let mut steps: Vec<_> = split.parts.into_iter().flat_map(|part| self.derivation(part)).collect();
        steps.push((entry, split));
        steps
    }
}

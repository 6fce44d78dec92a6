//! What is said about the table. A page has too many entries to carry a sentence for each, so those
//! about one entry have holes, which the text and the viewer fill alike.

use serde::Serialize;

use super::{Split, Table, TableEntry};
use crate::explain::captions::fill_holes;
use crate::words::people;

/// The holes are `{i}`, `{j}`, `{k}`, the `{winner}` over `k`, and the names `{entry}`, `{first}` and `{second}`.
#[derive(Serialize)]
pub struct TableWords {
    /// The table's name.
    pub name: &'static str,
    pub meaning: &'static str,
    /// Why some entries are true from the start.
    pub base: &'static str,
    /// The idea of the recurrence.
    pub idea: &'static str,
    /// How the winners are read off.
    pub reading: &'static str,
    pub code: [&'static str; 9],
    /// What an entry asks, and what one on the diagonal asks.
    pub asks: [&'static str; 2],
    pub holds: &'static str,
    pub fails: &'static str,
    /// The three tests of a choice of `k`.
    pub tests: [&'static str; 3],
    /// The third test, for an entry whose `i` is its `j`.
    pub lone_test: &'static str,
    /// What it means for a choice to fail each test.
    pub failures: [&'static str; 3],
}

const MEET: TableWords = TableWords {
    name: "meet",
    meaning: "meet[i][j] = 1 means that i and j can become neighbours: going forward round the circle from i \
              to j, duels can remove everyone between them.",
    base: "If j stands next after i, nobody is between them. So these entries are 1 from the start.",
    idea: "Someone between i and j leaves last: call that person k. By then k stands next to both, and one of \
           them beats k. So an entry needs only entries of shorter intervals.",
    reading: "From i to i is once round the circle, so meet[i][i] = 1 means that everyone else can be removed.",
    code: [
        "meet[i][j] = 1 if j is next after i",
        "for d = 2 to n:",
        "  for each i, and j = d places on:",
        "    if some k between i and j has",
        "        meet[i][k] and meet[k][j]",
        "        and i or j beats k:",
        "      meet[i][j] = 1",
        "    else meet[i][j] = 0",
        "i can win if meet[i][i] = 1",
    ],
    asks: ["Can duels remove everyone between {i} and {j}?", "Can duels remove everyone but {i}?"],
    holds: "Yes, {k} can leave last: {first} = 1, {second} = 1, and {winner} beats {k}. So {entry} = 1.",
    fails: "No: each choice of k, the last to leave, fails a test. So {entry} = 0.",
    tests: ["meet[{i}][k]", "meet[k][{j}]", "{i} or {j} beats k"],
    lone_test: "{i} beats k",
    failures: ["{i} cannot meet k", "k cannot meet {j}", "k wins the duel"],
};

const CLEARS: TableWords = TableWords {
    name: "clears",
    meaning: "clears[i][j] = 1 means that i can win the interval from i to j, if only its people duel. Person j \
              may stand before i or after i.",
    base: "An interval of one person needs no duel. So the diagonal is 1 from the start.",
    idea: "One duel is enough for i: against some k who has won the rest of the interval. That rest goes from \
           h, the neighbour of i, to j. So an entry needs only entries of shorter intervals.",
    reading: "The two sides of a person never meet, so i can win if the first and the last entry of row i are 1.",
    code: [
        "clears[i][i] = 1 for each i",
        "for d = 1 to n - 1:",
        "  for each i and j, d places apart:",
        "    h = next to i, on the side of j",
        "    if some k from h to j loses to i and",
        "        clears[k][h] and clears[k][j]:",
        "      clears[i][j] = 1",
        "    else clears[i][j] = 0",
        "i can win if clears[i][1], clears[i][n]",
    ],
    asks: ["Can {i} win the interval from {i} to {j}?"; 2],
    holds: "Yes, {k} can win the rest of it: {first} = 1 and {second} = 1. Then {winner} beats {k}. So {entry} = 1.",
    fails: "No: each choice of k, the winner of the rest, fails a test. So {entry} = 0.",
    tests: ["clears[k][{h}]", "clears[k][{j}]", "{i} beats k"],
    lone_test: "{i} beats k",
    failures: ["k cannot win up to {h}", "k cannot win up to {j}", "k wins the duel"],
};

impl Table<'_> {
    pub fn words(&self) -> &'static TableWords {
        if self.is_circle() { &MEET } else { &CLEARS }
    }

    /// `meet[2][6]`.
    pub fn name(&self, TableEntry { i, j }: TableEntry) -> String {
        format!("{}[{}][{}]", self.words().name, i + 1, j + 1)
    }

    /// Fills the holes of a sentence about an entry and one of its splits.
    fn say(&self, template: &str, entry: TableEntry, split: &Split) -> String {
        let number = |person: usize| (person + 1).to_string();
        let holes = [
            ("i", number(entry.i)),
            ("j", number(entry.j)),
            ("k", number(split.k)),
            ("h", number(split.parts[0].j)),
            ("winner", split.duel.map(|duel| number(duel.winner)).unwrap_or_default()),
            ("entry", self.name(entry)),
            ("first", self.name(split.parts[0])),
            ("second", self.name(split.parts[1])),
        ];
        fill_holes(template, &holes)
    }

    /// An entry's question, the heads of its three tests, and its answer. `None` if it is true from the start.
    pub(super) fn worked(&self, entry: TableEntry) -> Option<(String, [String; 3], String)> {
        let (words, is_diagonal) = (self.words(), entry.i == entry.j);
        let split = self.witness(entry).or_else(|| self.splits(entry).next())?;
        let say = |template| self.say(template, entry, &split);
        let duel_test = if is_diagonal { words.lone_test } else { words.tests[2] };
        let answer = if self.holds(entry) { words.holds } else { words.fails };
        let tests = [words.tests[0], words.tests[1], duel_test].map(say);
        Some((say(words.asks[usize::from(is_diagonal)]), tests, say(answer)))
    }

    /// How the table gives the answer.
    pub fn conclusion(&self) -> String {
        let can_win = |&who: &usize| self.goals(who).into_iter().all(|goal| self.holds(goal));
        let winners: Vec<usize> = (0..self.people()).filter(can_win).collect();
        format!("{} So {} can win.", self.words().reading, people(&winners, "and"))
    }

    /// The entry that decides whether `who` can win, and why it has its value.
    pub fn deciding_step(&self, who: usize) -> String {
        let entry = self.deciding_entry(who);
        let verdict = if self.holds(entry) { "can" } else { "cannot" };
        let start = format!("In the dynamic programming table, {} {verdict} win because", who + 1);
        let value = format!("{} = {}", self.name(entry), u8::from(self.holds(entry)));
        let Some((_, [first, second, _], _)) = self.worked(entry) else {
            return format!("{start} {value}: there is nobody to duel.");
        };
        if let Some(split) = self.witness(entry) {
            let others = self.goals(who).into_iter().filter(|&goal| goal != entry);
            let others: String = others.map(|goal| format!("{} = 1 and ", self.name(goal))).collect();
            let reason =
                self.say("with k = {k}, {first} = 1, {second} = 1, and {winner} beats {k}", entry, &split);
            return format!("{start} {others}{value}: {reason}.");
        }
        let mut possible =
            Vec::from_iter(self.splits(entry).filter(|split| self.parts_hold(split)).map(|split| split.k));
        possible.sort_unstable();
        let loses =
            if let [k] = possible[..] { format!("{} beats", k + 1) } else { "each of those beats".into() };
        let possible = people(&possible, "or");
        format!(
            "{start} {value}: {first} and {second} are both 1 only for k = {possible}, and {loses} {}.",
            who + 1
        )
    }
}

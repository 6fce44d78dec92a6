//! What is said about the table. A page has too many entries to carry a sentence for each, so those
//! about one entry have holes, which the text and the viewer fill alike.

use serde::Serialize;

use super::{Split, Table, TableEntry};
use crate::words::people;

/// The holes are `{i}`, `{j}`, `{k}`, `{h}` and `{d}` as in the pseudo-code, the `{winner}` over `k`, and the names
/// `{entry}`, `{first}` and `{second}`. Of a pair, the second is for an entry whose `i` is its `j`.
#[derive(Serialize)]
pub struct TableWords {
    pub title: &'static str,
    /// The table's name.
    pub name: &'static str,
    pub meaning: &'static str,
    /// The meaning in a few words.
    pub legend: &'static str,
    /// Why some entries are true from the start.
    pub base: &'static str,
    /// The idea of the recurrence.
    pub idea: &'static str,
    /// How the winners are read off.
    pub reading: &'static str,
    /// Both tables' pseudo-code has its parts on the same lines, which the viewer lights by their numbers.
    pub code: [&'static str; 9],
    /// The values of the pseudo-code's variables, but for `i`, `j` and `k`.
    pub variables: &'static str,
    /// What is said of an entry that is true from the start.
    pub given: [&'static str; 2],
    pub asks: [&'static str; 2],
    pub holds: &'static str,
    pub fails: &'static str,
    /// What the choices of `k` are.
    pub choices: &'static str,
    /// The three tests of a choice of `k`.
    pub tests: [[&'static str; 3]; 2],
    /// What is said of a choice, by the number of tests that it passes before one fails.
    pub outcomes: [[&'static str; 4]; 2],
    /// The same for a group of choices.
    pub groups: [&'static str; 4],
}

const TITLE: &str = "Dynamic programming over intervals";

const MEET: TableWords = {
    let first = "k = {k} fails: {first} = 0. Going forward from {i} to {k}, not everyone between them can be removed.";
    let second = "k = {k} fails: {second} = 0. Going forward from {k} to {j}, not everyone between them can be removed.";
    let works = "k = {k} works: going forward, remove everyone between {i} and {k}, then everyone \
                 between {k} and {j}. Last, {winner} beats {k}.";
    TableWords {
        title: TITLE,
        name: "meet",
        meaning: "meet[i][j] = 1 means that i and j can meet, as neighbours: going forward round the circle from i \
                  to j, duels can remove everyone between them, while i and j stay.",
        legend: "1 (blue): going forward from i to j, everyone between can be removed.",
        base: "If j stands next after i, nobody is between them. So these entries are 1 from the start.",
        idea: "Someone between i and j leaves last: call that person k. Before that, i must meet k, and k must \
               meet j. Then i or j must beat k. So an entry needs only entries of shorter intervals, and we \
               fill those first.",
        reading: "From i to i is once round the circle, so meet[i][i] = 1 means that everyone else can be removed.",
        code: [
            "meet[i][j] = 1 if j is next after i",
            "for d = 2 to n:",
            "  for each i, and j = d seats after i:",
            "    if some k between i and j has",
            "        meet[i][k] and meet[k][j]",
            "        and (i beats k or j beats k):",
            "      meet[i][j] = 1",
            "    else meet[i][j] = 0",
            "i can win if meet[i][i] = 1",
        ],
        variables: "d = {d}",
        given: [
            "{j} stands next after {i}, so nobody is between them: {entry} = 1.",
            "{i} is alone from the start, so {entry} = 1.",
        ],
        asks: [
            "Going forward from {i} to {j}, can duels remove everyone between them?",
            "Going once round the circle from {i} to {i}, can duels remove everyone else?",
        ],
        holds: "Yes, {k} can leave last: {first} = 1, {second} = 1, and {winner} beats {k}. So {entry} = 1.",
        fails: "No: every choice of k, the last to leave, fails a test. So {entry} = 0.",
        choices: "Who leaves last? Try each k.",
        tests: [
            ["meet[{i}][k]", "meet[k][{j}]", "{i} or {j} beats k"],
            ["meet[{i}][k]", "meet[k][{j}]", "{i} beats k"],
        ],
        outcomes: [
            [
                first,
                second,
                "k = {k} fails: both shorter entries are 1, but {k} beats both {i} and {j}.",
                works,
            ],
            [first, second, "k = {k} fails: both shorter entries are 1, but {k} beats {i}.", works],
        ],
        groups: [
            "These fail, since meet[{i}][k] = 0",
            "These fail, since meet[k][{j}] = 0",
            "These fail, since k wins the last duel",
            "These pass",
        ],
    }
};

const CLEARS: TableWords = TableWords {
    title: TITLE,
    name: "clears",
    meaning: "clears[i][j] = 1 means that i can win the interval from i to j, if only its people duel. Person j \
              may stand before i or after i.",
    legend: "1 (blue): row i can win up to column j.",
    base: "An interval of one person needs no duel. So the diagonal is 1 from the start.",
    idea: "One duel is enough for i: against some k who has won the rest of the interval. That rest goes from \
           h, the neighbour of i, to j. To win it, k must win on both sides: up to h, and up to j. So an entry \
           needs only entries of shorter intervals, and we fill those first.",
    reading: "The two sides of a person never meet, so i can win if the first and the last entry of row i are 1.",
    code: [
        "clears[i][i] = 1 for each i",
        "for d = 1 to n - 1:",
        "  for each i and j, d seats apart:",
        "    h = next to i, on the side of j",
        "    if some k from h to j loses to i and",
        "        clears[k][h] and clears[k][j]:",
        "      clears[i][j] = 1",
        "    else clears[i][j] = 0",
        "i can win if row i starts and ends in 1",
    ],
    variables: "d = {d}, h = {h}",
    given: ["The interval from {i} to {i} holds nobody else, so {entry} = 1."; 2],
    asks: ["Can {i} win the interval from {i} to {j}?"; 2],
    holds: "Yes, {k} can win the rest of it: {first} = 1 and {second} = 1. Then {winner} beats {k}. So {entry} = 1.",
    fails: "No: every choice of k, the winner of the rest, fails a test. So {entry} = 0.",
    choices: "Who wins the rest? Try each k.",
    tests: [["clears[k][{h}]", "clears[k][{j}]", "{i} beats k"]; 2],
    outcomes: [[
        "k = {k} fails: {first} = 0, so {k} cannot win the interval from {k} to {h}.",
        "k = {k} fails: {second} = 0, so {k} cannot win the interval from {k} to {j}.",
        "k = {k} fails: both shorter entries are 1, but {k} beats {i}.",
        "k = {k} works: {k} wins the interval from {h} to {j}. Last, {winner} beats {k}.",
    ]; 2],
    groups: [
        "These fail, since clears[k][{h}] = 0",
        "These fail, since clears[k][{j}] = 0",
        "These fail, since k beats {i}",
        "These pass",
    ],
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
        holes.iter().fold(template.into(), |text, (hole, value)| text.replace(&format!("{{{hole}}}"), value))
    }

    /// An entry's question, the heads of its three tests, and its answer. `None` if it is true from the start.
    pub(super) fn worked(&self, entry: TableEntry) -> Option<(String, [String; 3], String)> {
        let (words, is_diagonal) = (self.words(), entry.i == entry.j);
        let split = self.witness(entry).or_else(|| self.splits(entry).next())?;
        let say = |template| self.say(template, entry, &split);
        let answer = if self.holds(entry) { words.holds } else { words.fails };
        let tests = words.tests[usize::from(is_diagonal)].map(say);
        Some((say(words.asks[usize::from(is_diagonal)]), tests, say(answer)))
    }

    /// How the table gives the answer.
    pub fn conclusion(&self) -> String {
        let winners: Vec<usize> = (0..self.people()).filter(|&who| self.can_win(who)).collect();
        format!("{} So {} can win.", self.words().reading, people(&winners, "and"))
    }

    /// How the entry that decides whether `who` can win was found.
    pub fn deciding_step(&self, who: usize) -> String {
        let entry = self.deciding_entry(who);
        let Some((question, _, answer)) = self.worked(entry) else {
            return format!("{} = 1, since there is nobody to duel.", self.name(entry));
        };
        if self.holds(entry) {
            return format!("{question} {answer}");
        }
        let mut left =
            Vec::from_iter(self.splits(entry).filter(|split| self.parts_hold(split)).map(|split| split.k));
        left.sort_unstable();
        let winner = if let [k] = left[..] { (k + 1).to_string() } else { "each of them".into() };
        let (left, who, name) = (people(&left, "or"), who + 1, self.name(entry));
        format!(
            "{question} No: only {left} can be left for the last duel, and {winner} beats {who}. So {name} = 0."
        )
    }
}

//! The table of who can meet whom in a circle, and of who can clear which stretch of a row.

use super::{Block, Method, Section, Working};
use crate::duel::Duel;
use crate::explain::Contest;
use crate::words::people;

/// A place in the table, as two seats. In a circle the seats go on for a second lap.
type Entry = (usize, usize);

/// One way to make an entry true: by a duel of the person at seat `k`, once two smaller entries hold.
struct Split {
    k: usize,
    parts: [Entry; 2],
    /// Whom `k` could lose to.
    opponents: [usize; 2],
}

struct Table<'a> {
    contest: &'a Contest<'a>,
    people: usize,
    rows: Vec<String>,
}

pub fn method(contest: &Contest) -> Method {
    let table = Table::new(contest);
    let mut sections = if contest.is_circle() { table.circle() } else { table.row() };
    sections.extend(contest.who.map(|who| table.splits_of(who)));
    let working = match contest.is_circle() {
        true => Working::Circle { meet: table.rows },
        false => Working::Row { clears: table.rows },
    };
    Method { sections, working }
}

impl<'a> Table<'a> {
    fn new(contest: &'a Contest) -> Self {
        let (people, prover) = (contest.tournament.people(), &contest.prover);
        let holds = |i: usize, column: usize| match contest.is_circle() {
            true => prover.can_meet(i, (i + column + 1) % people),
            false => prover.can_win_stretch(i, i.min(column), i.max(column)),
        };
        let row = |i| (0..people).map(|column| if holds(i, column) { '1' } else { '0' }).collect();
        Self { contest, people, rows: (0..people).map(row).collect() }
    }

    fn circle(&self) -> Vec<Section> {
        let (n, winners) = (self.people, people(&self.contest.winners, "and"));
        let rule = "meet(i, j) = 1  if j stands next after i, or some k between them has\n\
                    \x20               meet(i, k) and meet(k, j), and i or j beats k";
        vec![
            Section::new("The rule")
                .say("Go round the circle from i to j. They can meet if duels can remove everyone on the way, and neither of the two. Call the last of those to go k. By then k stands beside both, and one of them beats k.")
                .with(Block::Rule(rule.into())),
            Section::new("Who can meet whom")
                .say("Row i, column d is meet(i, j) for the j who stands d seats on from i. An entry needs only those of a smaller d, so fill the table column by column.")
                .with(Block::Digits { corner: "i \\ d", rows: self.rows.clone() }),
            Section::new("Meeting oneself is winning").say(format!(
                "In column {n} the way leads once round the circle and back to i, so everyone else is on it. If they can all be removed, i is the last one standing. So the rows that end in a 1 are the winners: {winners}."
            )),
        ]
    }

    fn row(&self) -> Vec<Section> {
        let (n, winners) = (self.people, people(&self.contest.winners, "and"));
        let rule = "clears(i, j) = 1  if j is i or, where h is the neighbour of i on the way to j,\n\
                    \x20                 some k from h to j has clears(k, h) and clears(k, j), and i beats k";
        vec![
            Section::new("The rule")
                .say("Say that i clears up to j if i can win the stretch between i and j, whether j stands before or after. One duel is enough for that: against some k who has won the rest of the stretch, by clearing up to both of its ends.")
                .with(Block::Rule(rule.into())),
            Section::new("Who can clear which stretch")
                .say("Row i, column j is clears(i, j). An entry needs only those of shorter stretches, so fill the table outwards from the diagonal.")
                .with(Block::Digits { corner: "i \\ j", rows: self.rows.clone() }),
            Section::new("Clearing both sides is winning").say(format!(
                "The two sides of a person never meet, so i can win exactly when clears(i, 1) and clears(i, {n}). So the rows that start and end with a 1 are the winners: {winners}."
            )),
        ]
    }

    fn holds(&self, (i, j): Entry) -> bool {
        let column = if self.contest.is_circle() { j - i - 1 } else { j };
        self.rows[i % self.people].as_bytes()[column] == b'1'
    }

    fn name(&self, (i, j): Entry) -> String {
        let table = if self.contest.is_circle() { "meet" } else { "clears" };
        format!("{table}({}, {})", i % self.people + 1, j % self.people + 1)
    }

    /// All that the rule tries for an entry. There are none where it holds from the start.
    fn splits(&self, (i, j): Entry) -> Vec<Split> {
        if self.contest.is_circle() {
            return (i + 1..j).map(|k| Split { k, parts: [(i, k), (k, j)], opponents: [i, j] }).collect();
        }
        let (h, rest) = if i < j { (i + 1, i + 1..j + 1) } else { (i.wrapping_sub(1), j..i) };
        rest.map(|k| Split { k, parts: [(k, h), (k, j)], opponents: [i, i] }).collect()
    }

    /// The duel that removes `k`, if any does.
    fn duel(&self, split: &Split) -> Option<Duel> {
        let duels =
            split.opponents.map(|seat| Duel { winner: seat % self.people, loser: split.k % self.people });
        duels.into_iter().find(|duel| self.contest.tournament.beats(duel.winner, duel.loser))
    }

    /// Adds the splits that make a true entry true, each after those that it needs.
    fn derive(&self, entry: Entry, lines: &mut Vec<[String; 4]>) {
        let mut splits =
            self.splits(entry).into_iter().filter(|split| split.parts.iter().all(|&part| self.holds(part)));
        if let Some((duel, split)) = splits.find_map(|split| Some((self.duel(&split)?, split))) {
            split.parts.into_iter().for_each(|part| self.derive(part, lines));
            let parts = split.parts.map(|part| self.name(part)).join(" and ");
            lines.push([self.name(entry), (duel.loser + 1).to_string(), parts, Contest::duel(&duel)]);
        }
    }

    fn splits_of(&self, who: usize) -> Section {
        let entries = match self.contest.is_circle() {
            true => vec![(who, who + self.people)],
            false => vec![(who, 0), (who, self.people - 1)],
        };
        let Some(&failed) = entries.iter().find(|&&entry| !self.holds(entry)) else {
            let mut lines = Vec::new();
            entries.iter().for_each(|&entry| self.derive(entry, &mut lines));
            let names: Vec<String> = entries.into_iter().map(|entry| self.name(entry)).collect();
            let section = Section::new(format!("The splits that give {}", names.join(" and ")));
            let text = match lines.len() {
                0 => "None is needed, as there is nobody to duel.",
                _ => {
                    "Each line needs only lines above it, and entries that are 1 from the start. So the duels, read downwards, are a way to win."
                }
            };
            return section.say(text).list(["entry", "k", "needs", "duel"], lines.into_iter(), usize::MAX);
        };
        let yes = |holds: bool| if holds { "yes" } else { "no" }.to_owned();
        let lines = self.splits(failed).into_iter().map(|split| {
            let [first, second] =
                split.parts.map(|part| format!("{} = {}", self.name(part), u8::from(self.holds(part))));
            [(split.k % self.people + 1).to_string(), first, second, yes(self.duel(&split).is_some())]
        });
        Section::new(format!("Why {} is 0", self.name(failed)))
            .say("The rule needs a k with two ones and a yes, and there is none.")
            .list(["k", "first part", "second part", &format!("{} beats k", who + 1)], lines, usize::MAX)
    }
}

//! Who can win a tournament, and why.

use std::ops::Range;

use anyhow::Result;

use crate::duel::{self, Duel, Proof, Prover, Seating, Side, Tournament};
use crate::problems::{DuelQuestion, Duels};
use crate::words::{cut_short, people};

pub struct SolvedTournament<'a> {
    pub(super) family: &'a Duels,
    pub tournament: &'a Tournament,
    pub winners: Vec<usize>,
    /// The one person who was asked about.
    pub who: Option<usize>,
    pub(super) prover: Box<Prover<'a>>,
}

/// People who stand in a row, from `first` to `last`. In a circle it may go past the last person to 0.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Interval {
    pub first: usize,
    pub last: usize,
}

/// What becomes of one person, in the whole tournament or in an interval.
pub struct PersonResult {
    pub who: usize,
    pub proof: Proof,
    /// The interval that was asked about.
    pub within: Option<Interval>,
    /// For a loser, the row that they cannot clear, and whose possible winners are the rivals.
    pub row: Option<Interval>,
    people: usize,
}

impl Interval {
    /// The most consecutive people who are all named.
    const NAMED_PEOPLE: usize = 9;

    pub fn members(self, people: usize) -> impl ExactSizeIterator<Item = usize> {
        (0..(self.last + people - self.first) % people + 1).map(move |step| (self.first + step) % people)
    }

    /// `3 4 5 6 7 1`, or `51 … 100 1 … 49`.
    fn name(self, people: usize) -> String {
        let members: Vec<usize> = self.members(people).map(|person| person + 1).collect();
        let runs = members.chunk_by(|a, b| a + 1 == *b).flat_map(|run| match run {
            [first, .., last] if run.len() > Self::NAMED_PEOPLE => vec![format!("{first} … {last}")],
            _ => run.iter().map(usize::to_string).collect(),
        });
        runs.collect::<Vec<_>>().join(" ")
    }
}

impl<'a> SolvedTournament<'a> {
    pub(super) fn new(family: &'a Duels, tournament: &'a Tournament, who: Option<usize>) -> Result<Self> {
        let prover = Box::new(Prover::new(tournament, family.seating)?);
        Ok(Self { family, tournament, winners: prover.winners(), who, prover })
    }

    pub fn is_circle(&self) -> bool {
        self.family.seating == Seating::Circle
    }

    pub fn seating(&self) -> &'static str {
        if self.is_circle() { "circle" } else { "row" }
    }

    /// The one who was asked about, or else everyone.
    pub fn asked(&self) -> Range<usize> {
        self.who.map_or(0..self.tournament.people(), |who| who..who + 1)
    }

    /// Whom to show where there is room for one.
    pub fn featured(&self) -> usize {
        self.who.unwrap_or(self.winners[0])
    }

    /// Made when asked for, since everyone's together take far more memory than the table.
    pub fn result(&self, who: usize) -> PersonResult {
        let people = self.tournament.people();
        let first = if self.is_circle() { who } else { 0 };
        let whole = Interval { first, last: (first + people - 1) % people };
        PersonResult { within: None, ..self.with_row(who, self.prover.proof(who), whole) }
    }

    /// The result of one of an interval, if its people duel only among themselves.
    pub fn result_within(&self, who: usize, within: Interval) -> PersonResult {
        self.with_row(who, self.prover.stretch_proof(who, within.first, within.last), within)
    }

    /// The results in a loser's row of a few whom a reader expects among the rivals: they can win the
    /// whole tournament, but not that row.
    pub fn unexpected_losers(&self, loser: &PersonResult) -> Vec<PersonResult> {
        const MOST_PEOPLE: usize = 3;
        let Some(row) = loser.row else { return Vec::new() };
        let winners = row.members(loser.people).filter(|who| self.winners.binary_search(who).is_ok());
        let stopped = winners.filter(|&who| !self.prover.can_win_stretch(who, row.first, row.last));
        stopped.take(MOST_PEOPLE).map(|who| self.result_within(who, row)).collect()
    }

    fn with_row(&self, who: usize, proof: Proof, within: Interval) -> PersonResult {
        let people = self.tournament.people();
        let row = match proof {
            Proof::Wins(_) => None,
            Proof::Loses { side: Some(Side::Left), .. } => {
                Some(Interval { last: (who + people - 1) % people, ..within })
            }
            Proof::Loses { .. } => Some(Interval { first: (who + 1) % people, ..within }),
        };
        PersonResult { who, proof, within: Some(within), row, people }
    }

    /// Why naming the rivals is a proof, for a loser who stands in a circle or in a row.
    pub fn why_rivals(is_in_circle: bool) -> String {
        let rows = match is_in_circle {
            true => {
                "To win, a person must remove all the others. They form a row and not a circle, because that \
                 person stands between the first and the last of them."
            }
            false => {
                "To win a row, a person must remove everyone on the left and everyone on the right. Each side is \
                 a row of its own, because that person stands between the two."
            }
        };
        format!(
            "{rows} One duel is enough to remove a row: instead of beating two people in turn, let those two \
             duel first, and beat the one who is left. So a person who beats none of the possible winners of \
             that row cannot win."
        )
    }

    /// Made when asked for, since they take cubic time.
    pub fn odds(&self) -> Result<Vec<f64>> {
        Ok(duel::odds(self.tournament, self.family.seating)?)
    }

    /// What heads the case while its answer is hidden.
    pub fn question(&self) -> String {
        let which = if self.family.question == DuelQuestion::Who { "Which" } else { "How many" };
        format!("{which} of the {} in the {} can win?", self.tournament.people(), self.seating())
    }

    /// Names the winners if there are at most `most`.
    pub fn headline(&self, most: usize) -> String {
        let (winners, seating) = (&self.winners, self.seating());
        let names =
            if winners.len() <= most { format!(": {}", people(winners, "and")) } else { String::new() };
        format!("{} of the {} in the {seating} can win{names}.", winners.len(), self.tournament.people())
    }

    /// `2 beats 3`.
    pub fn duel(duel: &Duel) -> String {
        format!("{} beats {}", duel.winner + 1, duel.loser + 1)
    }
}

impl PersonResult {
    /// The most duels that a sentence lists.
    const LISTED_DUELS: usize = 20;

    pub fn wins(&self) -> bool {
        matches!(self.proof, Proof::Wins(_))
    }

    /// Those who can win the row that a loser cannot remove.
    pub fn rivals(&self) -> &[usize] {
        if let Proof::Loses { rivals, .. } = &self.proof { rivals } else { &[] }
    }

    /// `can win`, or `cannot win the row 3 4 5`.
    pub fn claim(&self) -> String {
        format!("{} win{}", if self.wins() { "can" } else { "cannot" }, self.place())
    }

    /// The claim and its reason.
    pub fn sentence(&self) -> String {
        format!("{} {}: {}.", self.who + 1, self.claim(), self.reason())
    }

    /// What is left to say once a winner's duels have been shown. For a loser, it is all of the proof.
    pub fn ending(&self) -> String {
        match (self.wins(), self.within) {
            (false, _) => self.sentence(),
            (true, None) => format!("{} is the last one standing.", self.who + 1),
            (true, Some(_)) => format!("{} is the last one standing in the row.", self.who + 1),
        }
    }

    pub fn title(&self) -> String {
        let (who, place) = (self.who + 1, self.place());
        if self.wins() { format!("How {who} wins{place}") } else { format!("Why {who} cannot win{place}") }
    }

    fn place(&self) -> String {
        self.within.map_or(String::new(), |row| format!(" the row {}", row.name(self.people)))
    }

    /// The proof, to follow the claim and a colon: a schedule, cut short if it is long, or the row and the rivals.
    pub fn reason(&self) -> String {
        let who = self.who + 1;
        match (&self.proof, self.row) {
            (Proof::Wins(duels), _) if !duels.is_empty() => {
                cut_short(duels.iter().map(SolvedTournament::duel), Self::LISTED_DUELS, ", ", ", and ")
            }
            (Proof::Loses { side, rivals }, Some(row)) => {
                let place = if *side == Some(Side::Left) { "before" } else { "after" };
                let (name, beat) = (
                    row.name(self.people),
                    match rivals[..] {
                        [rival] => format!("{} beats", rival + 1),
                        [_, _] => "both beat".into(),
                        _ => "all of them beat".into(),
                    },
                );
                let stand = match side {
                    _ if row.first == row.last => {
                        return format!("only {name} stands {place} {who}, and {beat} {who}");
                    }
                    None => format!("without {who}, the others stand in the row {name}"),
                    Some(_) => format!("the people {place} {who} stand in the row {name}"),
                };
                format!("{stand}. Only {} can win that row, and {beat} {who}", people(rivals, "or"))
            }
            _ => "there is nobody to duel".into(),
        }
    }
}

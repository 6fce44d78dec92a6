//! Who can win a tournament, and why.

use std::ops::Range;

use anyhow::Result;

use crate::duel::{self, Duel, Proof, Prover, Seating, Side, Tournament};
use crate::problems::Duels;
use crate::words::people;

pub struct Contest<'a> {
    pub(super) family: &'a Duels,
    pub tournament: &'a Tournament,
    pub winners: Vec<usize>,
    /// The one person who was asked about.
    pub who: Option<usize>,
    prover: Box<Prover<'a>>,
}

/// What becomes of one person.
pub struct Fate {
    pub who: usize,
    pub proof: Proof,
}

impl<'a> Contest<'a> {
    /// Why naming the rivals is a proof.
    pub const WHY_RIVALS: &'static str = "That settles it, because whoever can clear a row of people can do so with a \
                                          single duel, against someone who has won that row.";

    pub(super) fn new(family: &'a Duels, tournament: &'a Tournament, who: Option<usize>) -> Result<Self> {
        let prover = Box::new(Prover::new(tournament, family.seating)?);
        Ok(Self { family, tournament, winners: prover.winners(), who, prover })
    }

    pub fn is_circle(&self) -> bool {
        self.family.seating == Seating::Circle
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
    pub fn fate(&self, who: usize) -> Fate {
        Fate { who, proof: self.prover.proof(who) }
    }

    /// Made when asked for, since they take cubic time.
    pub fn odds(&self) -> Result<Vec<f64>> {
        Ok(duel::odds(self.tournament, self.family.seating)?)
    }

    /// Names the winners if there are at most `most`.
    pub fn headline(&self, most: usize) -> String {
        let (winners, seating) = (&self.winners, if self.is_circle() { "circle" } else { "row" });
        let names =
            if winners.len() <= most { format!(": {}", people(winners, "and")) } else { String::new() };
        format!("{} of the {} in the {seating} can win{names}.", winners.len(), self.tournament.people())
    }

    /// `2 beats 3`.
    pub fn duel(duel: &Duel) -> String {
        format!("{} beats {}", duel.winner + 1, duel.loser + 1)
    }
}

impl Fate {
    /// So many duels fit one sentence.
    const LISTED: usize = 20;

    pub fn wins(&self) -> bool {
        matches!(self.proof, Proof::Wins(_))
    }

    pub fn claim(&self) -> &'static str {
        if self.wins() { "can win" } else { "cannot win" }
    }

    pub fn title(&self) -> String {
        if self.wins() {
            format!("How {} wins", self.who + 1)
        } else {
            format!("Why {} cannot win", self.who + 1)
        }
    }

    /// The proof as one clause: a schedule, cut short if it is long, or the rivals.
    pub fn reason(&self) -> String {
        match &self.proof {
            Proof::Wins(duels) if duels.is_empty() => "there is nobody to duel".into(),
            Proof::Wins(duels) => {
                let more =
                    (duels.len() > Self::LISTED).then(|| format!("and {} more", duels.len() - Self::LISTED));
                duels.iter().take(Self::LISTED).map(Contest::duel).chain(more).collect::<Vec<_>>().join(", ")
            }
            Proof::Loses { side, rivals } => {
                let among = match side {
                    None => "among the others",
                    Some(Side::Left) => "among those to the left",
                    Some(Side::Right) => "among those to the right",
                };
                let all = match rivals[..] {
                    [rival] => format!("{} beats", rival + 1),
                    [_, _] => "both beat".into(),
                    _ => "all of them beat".into(),
                };
                format!("only {} can win {among}, and {all} {}", people(rivals, "or"), self.who + 1)
            }
        }
    }
}

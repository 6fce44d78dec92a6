//! What the duel problems ask.

use std::io::Write;

use anyhow::{Result, ensure};

use super::Family;
use crate::duel::{self, Seating, Tournament};

pub struct Duels {
    pub seating: Seating,
    pub question: DuelQuestion,
}

#[derive(PartialEq)]
pub enum DuelQuestion {
    /// The number of possible winners, then each on a line.
    Who,
    /// Only their number.
    HowMany,
}

impl Duels {
    /// The output that names these numbers as the winners.
    pub fn printed(&self, numbers: impl ExactSizeIterator<Item = usize>) -> Vec<u8> {
        let listed = if self.question == DuelQuestion::Who { numbers.len() } else { 0 };
        let (mut text, mut digits) = (Vec::with_capacity(6 * (listed + 1)), itoa::Buffer::new());
        for number in [numbers.len()].into_iter().chain(numbers.take(listed)) {
            text.extend(digits.format(number).bytes().chain([b'\n']));
        }
        text
    }
}

impl Family for Duels {
    type Case = Tournament;

    fn answer(&self, tournament: &Tournament, out: &mut dyn Write) -> Result<()> {
        Ok(out.write_all(&self.printed(duel::winners(tournament, self.seating)?.iter().map(|who| who + 1)))?)
    }

    fn odds(&self, tournament: &Tournament, progress: &mut dyn FnMut(f64)) -> Result<Vec<f64>> {
        Ok(duel::odds_with_progress(tournament, self.seating, progress)?)
    }

    fn has_odds(&self) -> bool {
        true
    }

    fn person(&self, tournament: &Tournament, who: usize) -> Result<usize> {
        ensure!(who <= tournament.people(), "there is no person {who}: the last is {}", tournament.people());
        Ok(who - 1)
    }
}

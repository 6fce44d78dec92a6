//! What a page says as the reader moves through a proof. The viewer fills each `{hole}`.

use super::{Contest, PersonResult, Stacking};
use crate::problems::{DuelQuestion, StackQuestion};

pub const CAPTIONS: &[(&str, &str)] = &[
    ("case", "Case {number}"),
    ("case_of", "Case {number} of {total}"),
    ("of_cases", "of {total}"),
    ("no_picture", "There is no picture."),
    ("key_hidden", "The answer is hidden, and stays so for whoever opens this address."),
    ("key_method", "The textbook solution, worked through this case."),
    (
        "key_method_choose",
        "The textbook solution, worked through this case. Choose anyone to see their splits.",
    ),
    // Duels.
    ("can_win", "can win"),
    ("cannot_win", "cannot win"),
    ("beats", "{winner} beats {loser}"),
    ("duel", "Duel {step} of {steps}: {winner} beats {loser}."),
    ("replay", "Replay {who}"),
    ("ask_how", "How {who} wins the row"),
    ("ask_why", "Why {who} cannot win it"),
    ("ask_enough", "Why does that settle it?"),
    ("key_odds", "With their odds, if duels are drawn by lot."),
    ("key_table", "1 where the row beats the column."),
    ("key_flip", "1 where the row beats the column. Choose a cell to flip that duel."),
    ("key_winner", "Blue: can win. Ringed: chosen. Yellow: the next duel, whose loser is dashed."),
    ("key_loser", "Shaded: the row. Red: those who can win it."),
    ("key_row", "Shaded: the row, whose two ends never meet across the gap. Yellow: the next duel."),
    // Pictures.
    ("cell", "Row {row}, column {column}: {noun} {shape}"),
    ("bare_cell", "Row {row}, column {column}: the background"),
    ("bare", "Nothing is laid down yet."),
    ("lay", "Step {step} of {steps}: {noun} {shape} goes on top."),
    ("lay_last", "Step {step} of {steps}: {noun} {shape} goes on top, and that is the picture."),
    ("demand", "Step {step} of {steps}: {point}."),
    ("stray", "The stray cell: {point}."),
    ("key_play", "Press Play to see it built."),
    ("key_extent", "Dashed: the whole of {noun} {shape}."),
    ("key_cycle", "Boxed: the cell that forces each step."),
    ("key_stray", "Boxed: the stray cell."),
    // The playground.
    ("key_try_duels", "Choose two neighbours, in the picture or in the list. Ringed: the one who is to win."),
    ("key_try_stack", "Each {noun} that you choose goes on top of those before it."),
    (
        "key_edit_duels",
        "Blue: can win. A person who is added stands last and loses to everyone, until you flip their duels.",
    ),
    ("key_edit_stack", "Choose a {noun} to paint with, and then a cell."),
    (
        "key_edit_conflict",
        "Choose a {noun} to paint with, and then a cell. Boxed: the cells that rule out every order.",
    ),
];

/// Puts each value in the place of its `{hole}`.
pub(super) fn fill_holes(template: &str, holes: &[(&str, String)]) -> String {
    holes.iter().fold(template.into(), |text, (hole, value)| text.replace(&format!("{{{hole}}}"), value))
}

impl Contest<'_> {
    /// What heads the case while its answer is hidden.
    pub fn question(&self) -> String {
        let which = if self.family.question == DuelQuestion::Who { "Which" } else { "How many" };
        let seating = if self.is_circle() { "circle" } else { "row" };
        format!("{which} of the {} in the {seating} can win?", self.tournament.people())
    }
}

impl Stacking<'_> {
    /// What heads the case while its answer is hidden.
    pub fn question(&self) -> String {
        let noun = self.family.noun;
        match self.family.question {
            StackQuestion::Possible { .. } => format!("Does some order of the {noun}s give this picture?"),
            StackQuestion::Orders => format!("Which orders of the {noun}s give this picture?"),
            StackQuestion::First { .. } => format!("How many {noun}s can have been first?"),
        }
    }
}

impl PersonResult {
    /// What is left to say once a winner's duels have been shown. For a loser, it is all of the proof.
    pub fn ending(&self) -> String {
        match (self.wins(), self.within) {
            (false, _) => self.sentence(),
            (true, None) => format!("{} is the last one standing.", self.who + 1),
            (true, Some(_)) => format!("{} is the last one standing in the row.", self.who + 1),
        }
    }
}

/// A chance in one notation, however small it is. Only what is certain is 0% or 100%.
pub fn percent(chance: f64, can_win: bool, can_lose: bool) -> String {
    match (can_win, can_lose, 100.0 * chance) {
        (false, ..) => "0%".into(),
        (_, false, _) => "100%".into(),
        (.., ..0.01) => "<0.01%".into(),
        (.., 99.99..) => ">99.99%".into(),
        (.., percent) => format!("{percent:.2}%"),
    }
}

#[cfg(test)]
mod tests {
    use super::percent;

    #[test]
    fn a_chance_is_never_rounded_to_certainty() {
        let possible = [0.0, 1e-40, 0.125, 1.0].map(|chance| percent(chance, true, true));
        assert_eq!(possible, ["<0.01%", "<0.01%", "12.50%", ">99.99%"]);
        assert_eq!([percent(0.0, false, true), percent(1.0, true, false)], ["0%", "100%"]);
    }
}

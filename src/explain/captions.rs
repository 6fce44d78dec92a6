//! All that the viewer says, but for the sentences that come with a case. The viewer fills each `{hole}`.

use super::{Contest, PersonResult, Stacking};
use crate::problems::{DuelQuestion, StackQuestion};

pub const CAPTIONS: &[(&str, &str)] = &[
    ("case", "Case {number}"),
    ("case_of", "Case {number} of {total}"),
    ("of_cases", "of {total}"),
    ("no_picture", "There is no picture."),
    ("tab_proof", "Proof"),
    ("tab_exercise", "Exercise"),
    ("tab_method", "Method"),
    ("tab_try", "Try it"),
    ("hide_answer", "Hide the answer"),
    ("show_answer", "Show the answer"),
    ("play", "Play"),
    ("pause", "Pause"),
    ("rules", "The rules"),
    ("key_hidden", "The answer is hidden. It stays hidden for anyone who opens this address."),
    (
        "cannot_try",
        "This page can only replay. To try your own order, paste the input into the pecking playground.",
    ),
    ("key_cannot_try", "The playground is another HTML file. The README of pecking says how to get it."),
    // The proof for duels.
    ("seats", "The people in their seats"),
    ("people", "People"),
    ("choose_person", "Choose a person"),
    ("can_win", "{who} can win"),
    ("cannot_win", "{who} cannot win"),
    ("who_beats_whom", "Who beats whom"),
    ("beats", "{winner} beats {loser}"),
    ("duel", "Duel {step} of {steps}: {winner} beats {loser}."),
    ("up", "‹ {title}"),
    ("replay", "Replay {who}"),
    ("ask", "Ask about…"),
    ("ask_row", "Ask about the row"),
    ("ask_how", "How {who} wins the row"),
    ("ask_why", "Why {who} cannot win it"),
    ("ask_enough", "Why is that a proof?"),
    (
        "ask_playground",
        "This page has no room for all the people of this row. The pecking playground can show each of them.",
    ),
    ("odds", "See the odds"),
    ("key_odds", "Each person’s chance to win, if every duel is chosen at random."),
    ("key_people", "Blue: can win."),
    ("key_table", "1 where the row beats the column."),
    ("key_flip", "1 where the row beats the column. Choose a cell to flip that duel."),
    (
        "key_winner",
        "Blue: can win. With a ring: the chosen person. Yellow: the next duel. Its loser has a dashed line.",
    ),
    ("key_loser", "Shaded: the row. Red: the people who can win it."),
    ("key_row", "Shaded: the row. Only its people duel. Yellow: the next duel."),
    // The proof for a picture.
    ("the_surface", "The {surface}"),
    ("the_goal", "The goal"),
    ("zoom", "Zoom"),
    ("bottom_to_top", "Bottom to top"),
    ("the_conflict", "The conflict"),
    ("the_cycle", "The cycle"),
    ("who_is_first", "Which colours can have been first?"),
    ("hidden", "hidden"),
    ("cell", "Row {row}, column {column}: {noun} {shape}"),
    ("bare_cell", "Row {row}, column {column}: the background"),
    ("bare", "No {noun} is down yet."),
    ("lay_hidden", "First paint all the hidden colours, in the cell with the red box."),
    ("lay", "Step {step} of {steps}: {noun} {shape} goes on top."),
    ("lay_last", "Step {step} of {steps}: {noun} {shape} goes on top, and that gives the {surface}."),
    ("conflict", "Step {step} of {steps}: {point}."),
    ("stray", "No order is possible: {point}."),
    ("key_play", "Press Play to see it built."),
    ("key_extent", "Dashed line: the whole of {noun} {shape}."),
    ("key_cell", "Dashed line: the whole of {noun} {shape}. Red box: the cell that this step is about."),
    ("key_hidden_cell", "Red box: a cell where the hidden colours can lie."),
    ("key_arrow", "An arrow a → b means that a must go down before b."),
    // The method for duels. The rest is in `method/table_words.rs`.
    ("entry", "{name}[{i}][{j}]"),
    ("the_table", "The table {name}"),
    ("key_beats", "1 (blue): the row beats the column."),
    ("row_i", "i ="),
    ("column_j", "j ="),
    ("the_circle", "The circle"),
    ("the_row", "The row"),
    ("worked", "{question} {answer}"),
    ("no_winner", "no"),
    ("key_start", "Press › to fill the table one entry at a time, or choose any entry."),
    ("key_given", "Yellow: this entry. The next one has a question mark: try to work it out first."),
    (
        "key_follow",
        "The entry is 1 if some k passes all three tests. Choose a k to see it in the pictures. Choose a 0 or a 1 to see how that entry was found.",
    ),
    ("key_end", "Choose any entry to see how it was found."),
    // The method for a picture. The rest is in `method/graph_words.rs`.
    ("the_graph", "The graph"),
    ("part_of_graph", "The graph: {shown} of its {all} nodes"),
    ("extents", "What each {noun} covers"),
    ("built", "The {noun}s that are down"),
    ("in_degrees", "The in-degrees"),
    ("drop", "{before}→{after}"),
    ("ready", "Ready, with in-degree 0"),
    ("down", "Down, from bottom to top"),
    ("none", "None"),
    ("more", "and {count} more"),
    ("key_begin", "Press › to find the edges, one cell at a time."),
    ("key_no_edges", "Red box: this cell."),
    ("key_edges", "Red box: this cell. Thick arrows: the edges that it gives."),
    ("key_sort", "Small numbers: the in-degrees. Green ring: ready. Dashed arrows: removed now."),
    ("key_degrees", "Small numbers: the in-degrees. Green ring: ready."),
    ("key_stuck", "Red arrows: the cycle. Red boxes: the cells that give its edges."),
];

/// Puts each value in the place of its `{hole}`.
pub(super) fn fill_holes(template: &str, holes: &[(&str, String)]) -> String {
    holes.iter().fold(template.into(), |text, (hole, value)| text.replace(&format!("{{{hole}}}"), value))
}

impl Contest<'_> {
    /// What heads the case while its answer is hidden.
    pub fn question(&self) -> String {
        let which = if self.family.question == DuelQuestion::Who { "Which" } else { "How many" };
        format!("{which} of the {} in the {} can win?", self.tournament.people(), self.seating())
    }
}

impl Stacking<'_> {
    /// What heads the case while its answer is hidden.
    pub fn question(&self) -> String {
        let (noun, surface) = (self.family.noun, self.family.surface);
        match self.family.question {
            StackQuestion::Possible { .. } => format!("Does some order of the {noun}s give this {surface}?"),
            StackQuestion::Orders => format!("Which orders of the {noun}s give this {surface}?"),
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

//! Which colours can have been painted first, and why: those that show, and those that are hidden.

use anyhow::Result;

use super::Stacking;
use crate::stack::Cell;
use crate::words;

/// The most colours that are named as possibly the first.
const NAMED_FIRST: usize = 12;

/// Why a colour that shows can have been first, or why it cannot.
pub struct FirstReason {
    pub can_be_first: bool,
    /// The colour whose rectangle makes the point, and the cell that does, if one does.
    pub within: u32,
    pub cell: Option<Cell>,
    pub text: String,
}

impl Stacking<'_> {
    /// Where the judge counts the colours that do not show: a cell in which they all fit, and a sentence on that.
    pub fn hidden_colours(&self) -> Option<(Cell, String)> {
        let (hidden, picture) = (self.family.hidden(self.scene) as u64, self.scene.picture());
        if hidden == 0 || self.first.is_none() {
            return None;
        }
        let (cell, cover) = picture.cells().find_map(|cell| Some((cell, picture.shows(cell)?)))?;
        let (are, each) = if hidden == 1 { ("is", "It") } else { ("are", "Each") };
        let text = format!(
            "{} of the {} colours {are} hidden. {each} can have been first: paint it only at {}, \
             where colour {} covers it later.",
            words::grouped(hidden),
            words::grouped(hidden + self.scene.shapes().len() as u64),
            words::place(cell),
            self.family.label(cover)
        );
        Some((cell, text))
    }

    /// One for each colour that shows, if the judge asks. It lists the edges, so it is for a case that can be drawn.
    pub fn first_reasons(&self) -> Result<Vec<FirstReason>> {
        let Some(first) = &self.first else { return Ok(Vec::new()) };
        let edges = self.scene.demands()?;
        let reason = |(colour, _)| {
            let (label, can_be_first) = (self.family.label(colour), first.binary_search(&colour).is_ok());
            let edge = edges.get(edges.partition_point(|edge| edge.above < colour));
            let edge = edge.filter(|edge| edge.above == colour);
            let why = match edge {
                Some(&edge) => self.family.step(edge),
                None if can_be_first => "it shows nowhere inside the rectangle of another colour".into(),
                None => "no other colour shows, so it was painted over the hidden ones".into(),
            };
            FirstReason {
                can_be_first,
                within: edge.map_or(colour, |edge| edge.below),
                cell: edge.map(|edge| edge.cell),
                text: format!(
                    "Colour {label} {} have been first: {why}.",
                    if can_be_first { "can" } else { "cannot" }
                ),
            }
        };
        Ok(self.scene.shapes().map(reason).collect())
    }

    /// The answer to "how many can have been first?", with who they are.
    pub(super) fn who_is_first(&self) -> Option<String> {
        let (first, hidden) = (self.first.as_ref()?, self.family.hidden(self.scene) as u64);
        let names = words::list(first.iter().take(NAMED_FIRST).map(|&shape| self.family.label(shape)), "and");
        let visible = match first.len() {
            0 => None,
            1 => Some(format!("1 that shows (colour {names})")),
            few @ ..=NAMED_FIRST => Some(format!("{few} that show (colours {names})")),
            many => Some(format!("{} that show", words::grouped(many as u64))),
        };
        let hidden_ones =
            format!("{} that {} hidden", words::grouped(hidden), if hidden == 1 { "is" } else { "are" });
        let total = words::count(first.len() as u64 + hidden, "colour");
        Some(match (visible, hidden) {
            (Some(_), 0) if first.len() <= NAMED_FIRST => {
                format!("{total} can have been first, namely {names}.")
            }
            (Some(_), 0) => format!("{total} can have been first."),
            (Some(visible), _) => format!("{total} can have been first: {visible} and {hidden_ones}."),
            (None, _) => format!(
                "{total} can have been first, all hidden. The one colour that shows was painted over them."
            ),
        })
    }
}

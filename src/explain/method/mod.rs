//! The textbook solution, worked through one case, so that a student can set it beside their own.
//! The trace is typed; the text, the JSON, the figures and the pages all derive from it.

mod graph;
mod graph_words;
mod layout;
mod sections;
mod table;
mod table_words;
#[cfg(test)]
mod tests;

use anyhow::Result;

use super::{DRAWN, Explanation, SolvedTournament};
pub use graph::{Edge, Graph};
pub use graph_words::GraphStep;
pub use layout::{READABLE_NODES, layout, ring};
pub use sections::Block;
pub use table::{Split, Table, TableEntry};

impl SolvedTournament<'_> {
    pub fn table(&self) -> Table<'_> {
        Table::new(self.tournament, self.family.seating)
    }
}

impl Explanation<'_> {
    /// The method as a text, for a case within [`DRAWN`].
    pub fn method(&self) -> Result<Vec<Block>> {
        Ok(match self {
            Self::Tournament(solved) => sections::of_table(&solved.table(), solved.who),
            Self::Stacking(stacking) => sections::of_graph(&Graph::new(stacking)?),
        })
    }

    /// The duels or the rivals, or the edges of the graph, that decide the case. For duels
    /// it is about the person who was asked about, or else the first winner. `None` past [`DRAWN`].
    pub fn deciding_step(&self) -> Result<Option<String>> {
        Ok(match self {
            Self::Tournament(solved) => (solved.tournament.people() <= DRAWN.people.most)
                .then(|| format!("Person {} {}.", solved.featured() + 1, solved.outcome(solved.featured()))),
            Self::Stacking(stacking) => {
                let (scene, picture) = (stacking.scene, stacking.scene.picture());
                let cells = picture.height() as usize * picture.width() as usize;
                if cells > DRAWN.cells.most || scene.shapes().len() > DRAWN.shapes.most {
                    return Ok(None);
                }
                Some(Graph::new(stacking)?.deciding_step())
            }
        })
    }
}

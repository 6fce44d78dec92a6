//! A still figure of one case. It uses only plain shapes, attributes and absolute positions, so that
//! every SVG renderer draws it alike. It fits a slide, and shows less where there is too much.

mod duels;
mod graph;
mod picture;
mod stacks;
mod svg;
mod table;

use anyhow::Result;
use askama::Template;

use super::Showing;
use crate::explain::Explanation;

/// The proof, the method, or only the question.
pub fn figure(explanation: &Explanation, Showing { method, hide_answer }: Showing) -> Result<String> {
    let svg = match explanation {
        Explanation::Tournament(solved) if hide_answer => table::question(solved),
        Explanation::Tournament(solved) if method => table::method(solved),
        Explanation::Tournament(solved) => duels::figure(solved),
        Explanation::Stacking(stacking) if hide_answer => stacks::question(stacking),
        Explanation::Stacking(stacking) if method => graph::figure(stacking)?,
        Explanation::Stacking(stacking) => stacks::figure(stacking)?,
    };
    Ok(svg.render()?)
}

//! The method's trace as the viewer takes it. `model.d.ts` declares the same types, and says what they mean.

use anyhow::Result;
use serde::Serialize;

use crate::explain::method::{CODE_LINES, CodeLines, Graph, GraphStep, Point, TableWords, layout};
use crate::explain::{Explanation, Stacking};
use crate::words::grouped;

/// A graph with more edges has too many steps to follow, and would take megabytes of the page.
const MOST_EDGES: usize = 2_000;

#[derive(Serialize)]
#[serde(untagged)]
pub enum Trace {
    Table {
        rows: Vec<String>,
        words: &'static TableWords,
        lines: CodeLines,
        conclusion: String,
    },
    Graph(GraphTrace),
    /// Why there is none.
    Refusal(String),
}

#[derive(Serialize)]
pub struct GraphTrace {
    title: &'static str,
    code: Vec<String>,
    points: Option<Vec<Point>>,
    edges: Vec<[usize; 2]>,
    order: Option<Vec<usize>>,
    steps: Vec<StepView>,
}

#[derive(Serialize)]
struct StepView {
    text: String,
    lines: Vec<usize>,
    edges: usize,
    turns: Option<usize>,
    nodes: Vec<usize>,
    arrows: Vec<[usize; 2]>,
    cells: Vec<[u32; 2]>,
}

pub fn method(explanation: &Explanation) -> Result<Trace> {
    match explanation {
        Explanation::Contest(contest) => {
            let table = contest.table();
            let (rows, conclusion) = (table.rows(), table.conclusion());
            Ok(Trace::Table { rows, words: table.words(), lines: CODE_LINES, conclusion })
        }
        Explanation::Stacking(stacking) => of_graph(stacking),
    }
}

fn of_graph(stacking: &Stacking) -> Result<Trace> {
    let graph = Graph::new(stacking)?;
    if graph.edges.len() > MOST_EDGES {
        let [edges, most] = [graph.edges.len(), MOST_EDGES].map(|count| grouped(count as u64));
        return Ok(Trace::Refusal(format!(
            "This graph has {edges} edges and a page can step through only {most}, so use \
             “pecking explain --method”, which lists them all."
        )));
    }
    Ok(Trace::Graph(GraphTrace {
        title: graph.title(),
        code: graph.code(),
        points: layout(stacking.scene),
        edges: graph.edges.iter().map(|edge| [edge.below, edge.above]).collect(),
        order: graph.needs_sort().then(|| graph.order().collect()),
        steps: graph.steps().into_iter().map(StepView::new).collect(),
    }))
}

impl StepView {
    fn new(GraphStep { text, lines, edges, turns, nodes, arrows, cells }: GraphStep) -> Self {
        let cells = cells.iter().map(|cell| [cell.row, cell.column]).collect();
        Self { text, lines: lines.collect(), edges, turns, nodes, arrows, cells }
    }
}

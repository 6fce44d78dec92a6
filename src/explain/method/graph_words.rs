//! The graph's method as steps that a reader can follow, each with its sentence and its lines of pseudo-code.

use std::ops::Range;

use super::graph::Turn;
use super::{Edge, Graph, READABLE_NODES};
use crate::problems::StackQuestion;
use crate::stack::Cell;
use crate::words::{count, grouped, list, place};

/// The most cells of a picture in which those that give no new edge get a step too.
const FEW_CELLS: usize = 36;
/// The most nodes of a cycle that are drawn. Its edges join only neighbours, so more can be read than in a graph.
const CYCLE_NODES: usize = 20;
/// The most nodes or edges that a sentence names.
const NAMED_ITEMS: usize = 8;

/// What one step says and shows.
#[derive(Default)]
pub struct GraphStep {
    pub text: String,
    /// The lines of the pseudo-code that it carries out.
    pub lines: Range<usize>,
    /// How many of the graph's edges have been found by its end.
    pub edges: usize,
    /// How many turns of the sort have been taken by its end, once the in-degrees have been counted.
    pub turns: Option<usize>,
    /// The nodes that it speaks of, as many as can be drawn, and its edges (`below` and `above`) and cells.
    pub nodes: Vec<usize>,
    pub arrows: Vec<[usize; 2]>,
    pub cells: Vec<Cell>,
}

impl Graph<'_> {
    pub fn label(&self, node: usize) -> String {
        self.stacking.family.label(self.names[node])
    }

    /// `1, 2 and 5`, cut short if there are many.
    pub(super) fn labels(&self, nodes: &[usize]) -> String {
        some(nodes.iter().map(|&node| self.label(node)))
    }

    /// `1 → 4`.
    pub fn arrow(&self, below: usize, above: usize) -> String {
        format!("{} → {}", self.label(below), self.label(above))
    }

    /// Whether the answer needs the sort. Who can be first is known before it starts.
    pub fn needs_sort(&self) -> bool {
        self.stacking.first.is_none()
    }

    pub fn title(&self) -> &'static str {
        if self.needs_sort() { "Topological sort of a graph" } else { "In-degrees in a graph" }
    }

    pub fn code(&self) -> Vec<String> {
        let (family, noun) = (self.stacking.family, self.stacking.family.noun);
        let mut code = vec![
            format!("for each cell; {noun} b shows there:"),
            "  for each other a that covers the cell:".into(),
            "    add the edge a → b, if it is new".into(),
            format!("ready = the {noun}s with in-degree 0"),
        ];
        let rest: &[&str] = match family.question {
            _ if self.needs_sort() => &[
                "while ready is not empty:",
                "  put down a, the smallest in ready",
                "  for each edge a → b: in_degree[b] -= 1",
                "    if it is now 0, add b to ready",
                "if all are down, the order is found",
                "else there is a cycle, and no order",
            ],
            StackQuestion::First { hidden: true } => &[
                "hidden = N * N - the colours that show",
                "if one colour shows and hidden > 0:",
                "  answer = hidden",
                "else answer = size of ready + hidden",
            ],
            _ => &["answer = size of ready"],
        };
        code.extend(rest.iter().map(|&line| line.into()));
        code
    }

    /// What the nodes and the edges stand for.
    pub fn meaning(&self) -> String {
        let (scene, noun) = (self.stacking.scene, self.stacking.family.noun);
        let extent = match (scene.has_windows(), scene.is_hollow()) {
            (true, _) => String::new(),
            (_, true) => format!(" A {noun} is the border of the smallest rectangle around its cells."),
            _ => format!(
                " A {noun} covers the smallest rectangle around its cells: a larger one only adds edges."
            ),
        };
        format!(
            "Put the {noun}s down one by one, bottom first. Each is a node of the graph. An edge a → b means that \
             a must be under b, because b hides a in some cell.{extent}"
        )
    }

    pub fn steps(&self) -> Vec<GraphStep> {
        let skips = if self.has_few_cells() { "" } else { " Only cells that give a new edge get a step." };
        let nodes = (0..self.names.len().min(READABLE_NODES)).collect();
        let mut steps = vec![GraphStep { text: self.meaning() + skips, nodes, ..GraphStep::default() }];
        if let Some(cell) = self.stray {
            let within = self.stacking.conflict().map(|stray| self.node(stray.within));
            steps.push(GraphStep {
                text: self.ending(),
                nodes: within.collect(),
                lines: 0..1,
                cells: vec![cell],
                ..GraphStep::default()
            });
            return steps;
        }
        let mut found = 0;
        for cell in self.cells_with_a_step() {
            let new = self.edges[found..].iter().take_while(|edge| edge.cell == cell).count();
            steps.extend(self.cell_step(cell, found..found + new));
            found += new;
        }
        let after = |turns, lines, text| GraphStep {
            text,
            lines,
            edges: found,
            turns: Some(turns),
            ..GraphStep::default()
        };
        let ready = self.turns.first().map_or(&[][..], |turn| &turn.ready);
        let ready = Vec::from_iter(ready.iter().copied().take(READABLE_NODES));
        let others = (0..self.names.len()).filter(|node| !ready.contains(node));
        let nodes = Vec::from_iter(ready.iter().copied().chain(others).take(READABLE_NODES));
        steps.push(GraphStep { nodes: nodes.clone(), ..after(0, 3..4, self.counted()) });
        if !self.needs_sort() {
            if let Some((cell, text)) = self.stacking.hidden_colours() {
                steps.push(GraphStep { nodes: nodes.clone(), cells: vec![cell], ..after(0, 4..5, text) });
            }
            let is_lone = self.stacking.first.as_ref().is_some_and(Vec::is_empty);
            let lines = match self.stacking.family.question {
                StackQuestion::First { hidden: false } => 4..5,
                _ if is_lone => 5..7,
                _ => 7..8,
            };
            steps.push(GraphStep { nodes, ..after(0, lines, self.ending()) });
            return steps;
        }
        let successors = self.successors();
        for (number, turn) in (1..).zip(&self.turns) {
            let (taken, next) = (turn.ready[0], &successors[turn.ready[0]]);
            let waiting = next.iter().filter(|node| !turn.freed.contains(node));
            steps.push(GraphStep {
                nodes: [taken]
                    .iter()
                    .chain(&turn.freed)
                    .chain(waiting)
                    .copied()
                    .take(READABLE_NODES)
                    .collect(),
                arrows: next.iter().map(|&node| [taken, node]).collect(),
                ..after(
                    number,
                    5..if next.is_empty() { 6 } else { 7 + usize::from(!turn.freed.is_empty()) },
                    self.turn(turn, next),
                )
            });
        }
        let nodes = match self.cycle.is_empty() {
            true => self.order().skip(self.turns.len().saturating_sub(READABLE_NODES)).collect(),
            false => self.cycle.iter().map(|edge| edge.below).take(CYCLE_NODES).collect(),
        };
        steps.push(GraphStep {
            nodes,
            arrows: self.cycle.iter().map(|edge| [edge.below, edge.above]).collect(),
            cells: self.cycle.iter().map(|edge| edge.cell).collect(),
            ..after(self.turns.len(), if self.stuck.is_empty() { 8..9 } else { 9..10 }, self.ending())
        });
        steps
    }

    fn has_few_cells(&self) -> bool {
        let picture = self.stacking.scene.picture();
        picture.height() as usize * picture.width() as usize <= FEW_CELLS
    }

    fn cells_with_a_step(&self) -> Vec<Cell> {
        if self.has_few_cells() {
            return self.stacking.scene.picture().cells().collect();
        }
        self.edges.chunk_by(|a, b| a.cell == b.cell).map(|edges| edges[0].cell).collect()
    }

    /// `new` are the edges that this cell is the first to give. `None` for a cell of the background.
    fn cell_step(&self, cell: Cell, new: Range<usize>) -> Option<GraphStep> {
        let (scene, noun) = (self.stacking.scene, self.stacking.family.noun);
        let shown = self.node(scene.picture().shows(cell)?);
        let under =
            Vec::from_iter(scene.covering(cell).map(|name| self.node(name)).filter(|&node| node != shown));
        let is_new = |node: &usize| self.edges[new.clone()].iter().any(|edge| edge.below == *node);
        let (added, known): (Vec<usize>, Vec<usize>) = under.iter().copied().partition(is_new);
        let arrows = |nodes: &[usize]| some(nodes.iter().map(|&node| self.arrow(node, shown)));

        let mut text =
            format!("Row {}, column {} shows {noun} {}", cell.row + 1, cell.column + 1, self.label(shown));
        text += &match under.len() {
            0 => format!(". No other {noun} covers this cell, so it gives no edge."),
            1 => format!(", which hides {noun} {} there.", self.labels(&under)),
            _ => format!(", which hides {noun}s {} there.", self.labels(&under)),
        };
        if !added.is_empty() {
            text += &format!(" Add the edge{} {}.", if added.len() == 1 { "" } else { "s" }, arrows(&added));
        }
        if !known.is_empty() {
            text += &format!(" The graph already has {}: do not add an edge twice.", arrows(&known));
        }
        Some(GraphStep {
            text,
            lines: if added.is_empty() { 0..2 } else { 0..3 },
            edges: new.end,
            turns: None,
            nodes: [shown].iter().chain(&added).chain(&known).copied().take(READABLE_NODES).collect(),
            arrows: under.iter().map(|&node| [node, shown]).collect(),
            cells: vec![cell],
        })
    }

    /// What an in-degree is, and who is ready at the start.
    pub(super) fn counted(&self) -> String {
        let noun = self.stacking.family.noun;
        let ready = match self.turns.first() {
            Some(turn) => format!("Ready now: {}.", self.labels(&turn.ready)),
            None => format!("No {noun} has in-degree 0."),
        };
        format!(
            "The in-degree of a {noun} is the number of edges that point to it. At in-degree 0 it is ready: no \
             other {noun} has to be under it. {ready}"
        )
    }

    fn turn(&self, turn: &Turn, next: &[usize]) -> String {
        let (noun, taken) = (self.stacking.family.noun, self.label(turn.ready[0]));
        let which = if turn.ready.len() == 1 { "the only one" } else { "the smallest one" };
        let removed = match next.len() {
            0 => "No edge starts from it.".into(),
            1 => format!("Remove its edge to {0}: the in-degree of {0} drops by 1.", self.labels(next)),
            _ => format!("Remove its edges to {}: each of their in-degrees drops by 1.", self.labels(next)),
        };
        let freed = match turn.freed.len() {
            0 => String::new(),
            1 => format!(" Now {} is ready.", self.labels(&turn.freed)),
            _ => format!(" Now {} are ready.", self.labels(&turn.freed)),
        };
        format!("Put down {noun} {taken}, {which} that is ready. {removed}{freed}")
    }

    /// `1 → 4 → 1`.
    fn cycle_arrows(&self) -> String {
        let cycle = &self.cycle;
        let nodes = cycle.iter().take(READABLE_NODES).map(|edge| self.label(edge.below));
        let gap = (cycle.len() > READABLE_NODES).then(|| "…".into());
        Vec::from_iter(nodes.chain(gap).chain(cycle.first().map(|edge| self.label(edge.below)))).join(" → ")
    }

    /// How the method ends, and the answer that follows.
    pub fn ending(&self) -> String {
        let family = self.stacking.family;
        let (noun, surface) = (family.noun, family.surface);
        if let Some(cell) = self.stray {
            return format!(
                "No graph is needed: {}. No order can give that.",
                family.stray(self.stacking.scene, cell)
            );
        }
        if let Some(answer) = self.stacking.who_is_first() {
            return answer;
        }
        if !self.stuck.is_empty() {
            return format!(
                "The sort stops: {} are left, and none has in-degree 0. In the cycle {}, each must be under \
                 the next. So no order gives the {surface}.",
                count(self.stuck.len() as u64, noun),
                self.cycle_arrows()
            );
        }
        let further = match family.question {
            StackQuestion::Orders => {
                format!(" To list every order, try each ready {noun} in turn, at every step.")
            }
            _ => String::new(),
        };
        format!(
            "Every {noun} is down, so the graph has no cycle, and this order gives the {surface}.{further}"
        )
    }

    /// The edges, or their absence, that decide the case.
    pub(super) fn deciding_step(&self) -> String {
        let family = self.stacking.family;
        let start = format!("In the graph, where a → b means that {0} a is under {0} b,", family.noun);
        match (self.stray, self.cycle.first(), self.turns.first()) {
            (None, Some(&Edge { below, above, cell }), _) => format!(
                "{start} the cycle {} stops the topological sort; the edge {} comes from {}.",
                self.cycle_arrows(),
                self.arrow(below, above),
                place(cell)
            ),
            (None, None, Some(turn)) if !self.needs_sort() => {
                format!("{start} the in-degree is 0 only for {}.", self.labels(&turn.ready))
            }
            (None, None, _) => {
                let order = some_of(self.order().map(|node| self.label(node)), READABLE_NODES);
                format!("{start} there is no cycle: the topological sort takes {order}.")
            }
            (Some(_), ..) => self.ending(),
        }
    }
}

fn some(items: impl ExactSizeIterator<Item = String>) -> String {
    some_of(items, NAMED_ITEMS)
}

/// `1, 2, 3 and 40 more`.
fn some_of(items: impl ExactSizeIterator<Item = String>, most: usize) -> String {
    let more = (items.len() > most).then(|| format!("{} more", grouped((items.len() - most) as u64)));
    list(items.take(most).chain(more), "and")
}

//! The graph of which shape must be under which, and its topological sort by Kahn's algorithm.
//! It is tested against the engine on every small picture.

use std::collections::BTreeSet;

use anyhow::Result;

use crate::explain::Stacking;
use crate::stack::{Cell, Proof, Step};

/// `below → above`, between two nodes: `cell` shows `above`, and `below` covers it too.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Edge {
    pub below: usize,
    pub above: usize,
    pub cell: Cell,
}

/// One turn of the sort, which takes the first of `ready`.
pub struct Turn {
    /// The nodes that are left and have in-degree 0, ascending.
    pub ready: Vec<usize>,
    /// Those whose in-degree falls to 0 in this turn.
    pub freed: Vec<usize>,
}

/// A node is a shape, by its place in `Scene::shapes`.
pub struct Graph<'a> {
    pub stacking: &'a Stacking<'a>,
    /// Each node's name in the scene, ascending.
    pub names: Vec<u32>,
    /// Each pair once, in the reading order of the first cell that gives it.
    pub edges: Vec<Edge>,
    pub turns: Vec<Turn>,
    /// The nodes that the sort never takes, ascending.
    pub stuck: Vec<usize>,
    /// If some are stuck, a cycle among them: each edge ends where the next starts. It is the proof's cycle.
    pub cycle: Vec<Edge>,
    /// A cell that no order explains. It ends the method before there is any edge or turn.
    pub stray: Option<Cell>,
}

impl<'a> Graph<'a> {
    pub fn new(stacking: &'a Stacking<'a>) -> Result<Self> {
        let names = stacking.scene.shapes().map(|(name, _)| name).collect();
        let (edges, turns, stuck, cycle, stray) = Default::default();
        let mut graph = Self { stacking, names, edges, turns, stuck, cycle, stray };
        match &stacking.proof {
            &Proof::Stray(cell) => return Ok(Self { stray: Some(cell), ..graph }),
            Proof::Cycle(steps) => graph.cycle = steps.iter().rev().map(|step| graph.edge(step)).collect(),
            Proof::Order(_) => {}
        }
        graph.edges = stacking.scene.demands()?.iter().map(|step| graph.edge(step)).collect();
        graph.edges.sort_by_key(|edge| (edge.cell.row, edge.cell.column));
        graph.sort();
        Ok(graph)
    }

    pub fn node(&self, name: u32) -> usize {
        self.names.partition_point(|&other| other < name)
    }

    fn edge(&self, step: &Step) -> Edge {
        Edge { below: self.node(step.below), above: self.node(step.above), cell: step.cell }
    }

    /// The edge in the scene's names.
    pub fn step(&self, edge: &Edge) -> Step {
        Step { above: self.names[edge.above], below: self.names[edge.below], cell: edge.cell }
    }

    /// The nodes that the sort takes, in its order.
    pub fn order(&self) -> impl ExactSizeIterator<Item = usize> {
        self.turns.iter().map(|turn| turn.ready[0])
    }

    /// Each node's in-degree before the sort.
    pub fn in_degrees(&self) -> Vec<usize> {
        let mut degrees = vec![0; self.names.len()];
        self.edges.iter().for_each(|edge| degrees[edge.above] += 1);
        degrees
    }

    /// For each node, those to which it has an edge, ascending.
    pub fn successors(&self) -> Vec<Vec<usize>> {
        let mut successors = vec![Vec::new(); self.names.len()];
        self.edges.iter().for_each(|edge| successors[edge.below].push(edge.above));
        successors.iter_mut().for_each(|nodes| nodes.sort_unstable());
        successors
    }

    fn sort(&mut self) {
        let (mut degrees, successors) = (self.in_degrees(), self.successors());
        let mut ready: BTreeSet<usize> = (0..degrees.len()).filter(|&node| degrees[node] == 0).collect();
        while let Some(&taken) = ready.first() {
            let mut turn = Turn { ready: ready.iter().copied().collect(), freed: Vec::new() };
            ready.remove(&taken);
            for &next in &successors[taken] {
                degrees[next] -= 1;
                if degrees[next] == 0 {
                    ready.insert(next);
                    turn.freed.push(next);
                }
            }
            self.turns.push(turn);
        }
        self.stuck = (0..degrees.len()).filter(|&node| degrees[node] > 0).collect();
    }
}

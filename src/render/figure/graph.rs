//! A picture beside the method's graph.

use std::collections::BTreeSet;

use anyhow::Result;

use super::picture::{Board, Look, is_patch};
use super::stacks;
use super::svg::{ALARM, FAINT, Font, INK, LABEL, PAPER, Pen, Point, SMALL, Svg};
use crate::explain::Stacking;
use crate::explain::method::{Edge, Graph, READABLE_NODES, layout, ring};
use crate::words::{cut_short, grouped};

/// In pixels: the most room that the graph takes, the least radius of a node, and that of its in-degree.
const SIDE: f64 = 400.0;
const NODE_RADIUS: f64 = 20.0;
const DEGREE_RADIUS: f64 = 11.0;
/// In pixels: how far two opposite edges lie from the line between their nodes.
const ASIDE: f64 = 6.0;
/// Of a long cycle.
const FEWEST_NODES: usize = 5;

pub fn figure(stacking: &Stacking) -> Result<Svg> {
    let graph = &Graph::new(stacking)?;
    if graph.stray.is_some() {
        return Ok(stacks::conflict(stacking, vec![graph.ending()]));
    }
    let mut named = Vec::from_iter(graph.cycle.iter().take(READABLE_NODES).map(|edge| edge.below));
    // A cycle that is cut anyway is cut where the picture can be cropped.
    let lengths = (FEWEST_NODES..=named.len()).filter(|_| graph.cycle.len() > READABLE_NODES);
    named.truncate(
        lengths.rev().find(|&length| is_patch(stacking, &named[..length])).unwrap_or(READABLE_NODES),
    );
    let cycle = &graph.cycle[..named.len()];
    let cells = Vec::from_iter(cycle.iter().map(|edge| edge.cell));
    let (nodes, points) = match layout(stacking.scene) {
        Some(points) => (Vec::from_iter(0..graph.names.len()), points),
        None => {
            let nodes = if cycle.is_empty() { first_nodes(graph) } else { named.clone() };
            let points = ring(nodes.len());
            (nodes, points)
        }
    };
    let title =
        format!("The graph and its {}", if graph.needs_sort() { "topological sort" } else { "in-degrees" });
    let (mut svg, board) =
        Board::draw(stacking, &title, legend(graph, nodes.len()), (&named, &cells), |_| SIDE);
    svg.marks(&board, &cells, 0);

    let ((left, top), side) = (board.beside, SIDE.min(board.height));
    let radius = nodes.iter().map(|&node| board.looks[node].width() / 2.0).fold(NODE_RADIUS, f64::max);
    let (inset, mut places) = (radius + 2.0 * DEGREE_RADIUS, vec![None; graph.names.len()]);
    for (&node, [x, y]) in nodes.iter().zip(points) {
        places[node] =
            Some((left + inset + x * (side - 2.0 * inset), top + inset + y * (side - 2.0 * inset)));
    }
    let edges = Vec::from_iter(
        graph.edges.iter().filter_map(|edge| Some((edge, places[edge.below]?, places[edge.above]?))),
    );
    let joins = |edge: &Edge, below, above| (edge.below, edge.above) == (below, above);
    // The cycle lies on top.
    for (is_cycle, pen) in [(false, Pen(FAINT, 1.5)), (true, Pen(ALARM, 3.0))] {
        for &(&Edge { below, above, .. }, from, to) in &edges {
            if cycle.iter().any(|edge| joins(edge, below, above)) == is_cycle {
                let has_opposite = edges.iter().any(|(edge, ..)| joins(edge, above, below));
                svg.edge(from, to, radius + 2.0, if has_opposite { ASIDE } else { 0.0 }, pen);
            }
        }
    }
    let (degrees, middle) = (graph.in_degrees(), (left + side / 2.0, top + side / 2.0));
    for (node, at) in places.into_iter().enumerate().filter_map(|(node, at)| Some((node, at?))) {
        svg.node(at, radius, &board.looks[node], degrees[node], middle);
    }
    svg.key(&board);
    Ok(svg)
}

/// What the graph means, how much of it is `drawn`, and how the method ends.
fn legend(graph: &Graph, drawn: usize) -> Vec<String> {
    let noun = graph.stacking.family.noun;
    let mut lines = vec![format!(
        "An edge a → b means that {noun} a must be under {noun} b. The small number at a node is its \
         in-degree: how many edges point to it."
    )];
    if drawn < graph.names.len() {
        lines[0] += &format!(" Only {drawn} of the {} nodes are drawn.", grouped(graph.names.len() as u64));
    }
    if graph.stacking.first.as_ref().is_some_and(|first| !first.is_empty()) {
        lines.push(format!("A {noun} that shows can have been first if its in-degree is 0."));
    }
    lines.extend(graph.stacking.hidden_colours().map(|(_, text)| text));
    if graph.needs_sort() && !graph.turns.is_empty() {
        let order = cut_short(graph.order().map(|node| graph.label(node)), drawn, ", ", ", and ");
        lines.push(format!(
            "Each step takes the smallest number with in-degree 0 and removes its edges: {order}."
        ));
    }
    let red = if graph.cycle.is_empty() { "" } else { " Red: the cycle, and the cells that give its edges." };
    lines.push(graph.ending() + red);
    lines
}

/// The nodes that the sort takes first or, if the answer needs no sort, the ends of the first edges.
fn first_nodes(graph: &Graph) -> Vec<usize> {
    let ends = graph.edges.iter().filter(|_| !graph.needs_sort()).flat_map(|edge| [edge.below, edge.above]);
    let (nodes, mut seen) = (ends.chain(graph.order()), BTreeSet::new());
    nodes.filter(|&node| seen.insert(node)).take(READABLE_NODES).collect()
}

impl Svg {
    /// An arrow that stops `gap` short of both points, and lies `aside` to its own right.
    fn edge(&mut self, from: Point, to: Point, gap: f64, aside: f64, pen: Pen) {
        let length = (to.0 - from.0).hypot(to.1 - from.1);
        let (dx, dy) = ((to.0 - from.0) / length, (to.1 - from.1) / length);
        let point = |along: f64| (from.0 + along * dx - aside * dy, from.1 + along * dy + aside * dx);
        self.arrow(&[point(gap), point(length - gap)], pen);
    }

    /// The in-degree stands on the side away from the graph's `middle`, where no edge comes.
    fn node(&mut self, at: Point, radius: f64, look: &Look, in_degree: usize, middle: Point) {
        self.circle(at, radius, look.fill, Pen(INK, 1.5));
        self.text(at, &look.label, Font { bold: true, ..LABEL });
        let (dx, dy) = (at.0 - middle.0, at.1 - middle.1);
        // The middle node of a grid has edges in eight directions, and this is between two of them.
        let (angle, reach) = match dx.hypot(dy) < 1.0 {
            true => (-std::f64::consts::FRAC_PI_8, radius + DEGREE_RADIUS),
            false => (dy.atan2(dx), radius + DEGREE_RADIUS - 4.0),
        };
        let spot = (at.0 + reach * angle.cos(), at.1 + reach * angle.sin());
        self.circle(spot, DEGREE_RADIUS, PAPER, Pen(FAINT, 1.0));
        self.text(spot, in_degree, Font { colour: INK, ..SMALL });
    }
}

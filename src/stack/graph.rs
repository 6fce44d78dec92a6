//! The graph of at most 64 shapes, as an adjacency matrix of bits. All topological orders by backtracking,
//! their number by dynamic programming over subsets, and a shortest cycle by breadth-first search.

use std::iter::FusedIterator;

use super::{Scene, Step};
use crate::Error;
use crate::bits::{low, ones};
use crate::error::SizeLimit;

/// A set of shapes is one word.
pub(super) const MOST_SHAPES: usize = 64;
/// 20! is the largest factorial that fits 64 bits.
const MOST_COUNTED_SHAPES: usize = 20;

/// Here a shape goes by the rank of its name.
#[derive(Clone, Debug)]
pub(super) struct Graph {
    names: Vec<u32>,
    demands: Vec<Step>,
    /// For each shape, the set of those that must be below it.
    below: Vec<u64>,
}

impl Graph {
    pub fn new(scene: &Scene) -> Result<Self, Error> {
        let (names, demands): (Vec<u32>, _) =
            (scene.shapes().map(|(name, _)| name).collect(), scene.demands()?);
        let rank = |name: u32| names.partition_point(|&other| other < name);
        let mut below = vec![0; names.len()];
        demands.iter().for_each(|step| below[rank(step.above)] |= 1 << rank(step.below));
        Ok(Self { names, demands, below })
    }

    /// Searches breadth first from every shape. There must be a cycle.
    pub fn shortest_cycle(&self) -> Vec<Step> {
        let cycles = (0..self.below.len()).filter_map(|start| self.cycle_through(start));
        let shapes = cycles.min_by_key(Vec::len).expect("the search found a cycle");
        let step = |(&above, &below): (&usize, &usize)| {
            let pair = (self.names[above], self.names[below]);
            self.demands[self.demands.partition_point(|step| (step.above, step.below) < pair)]
        };
        shapes.iter().zip(shapes.iter().cycle().skip(1)).map(step).collect()
    }

    fn cycle_through(&self, start: usize) -> Option<Vec<usize>> {
        // `layers[d]` holds the shapes that are first reached in `d` steps.
        let (mut layers, mut seen) = (Vec::new(), 0);
        let mut layer = 1 << start;
        while seen >> start & 1 == 0 {
            layers.push(layer);
            layer = ones(layer).fold(0, |next, shape| next | self.below[shape]) & !seen;
            if layer == 0 {
                return None;
            }
            seen |= layer;
        }
        let (mut cycle, mut shape) = (Vec::new(), start);
        for &layer in layers.iter().rev() {
            shape = ones(layer).find(|&above| self.below[above] >> shape & 1 == 1)?;
            cycle.push(shape);
        }
        cycle.reverse();
        Some(cycle)
    }
}

impl Scene {
    /// Every order that gives the picture, in lexicographic order, and none if it is impossible.
    ///
    /// Takes [`Scene::prove`] and O(runs · shapes) to start, then O(shapes²) an order at worst.
    ///
    /// # Errors
    ///
    /// [`Error::TooLarge`] for more than 64 shapes, [`Error::OutOfMemory`].
    ///
    /// # Example
    ///
    /// ```
    /// use pecking::stack::{Picture, Scene};
    ///
    /// // Fifty shapes side by side have 50! orders.
    /// let scene = Scene::solids(Picture::from_fn(1, 50, |cell| Some(cell.column))?)?;
    /// assert!(scene.orders()?.nth(1).unwrap().ends_with(&[47, 49, 48]));
    /// # Ok::<(), pecking::Error>(())
    /// ```
    pub fn orders(&self) -> Result<Orders, Error> {
        SizeLimit { most: MOST_SHAPES, what: "shapes for listing orders" }.admit(self.shapes().len())?;
        let (graph, rest) = (Graph::new(self)?, low(self.shapes().len()));
        Ok(Orders { graph, laid: Vec::new(), rest, done: !self.is_possible()? })
    }

    /// How many orders give the picture. After the start of [`Scene::orders`], this takes O(2ᵏ · k) for
    /// the largest group of k shapes that demands connect.
    ///
    /// # Errors
    ///
    /// [`Error::TooLarge`] for more than 20 shapes, [`Error::OutOfMemory`].
    pub fn count_orders(&self) -> Result<u64, Error> {
        SizeLimit { most: MOST_COUNTED_SHAPES, what: "shapes for counting orders" }
            .admit(self.shapes().len())?;
        let Orders { graph, mut rest, done: false, .. } = self.orders()? else { return Ok(0) };
        // Groups of shapes with no demand between them are counted apart, and shuffled together.
        let (mut orders, mut laid) = (1, 0);
        while rest != 0 {
            let group = group_of(rest.trailing_zeros() as usize, &graph.below);
            let places =
                (1..=u64::from(group.count_ones())).fold(1, |ways, chosen| ways * (laid + chosen) / chosen);
            orders *= places * count_within(group, &graph.below)?;
            (rest, laid) = (rest ^ group, laid + u64::from(group.count_ones()));
        }
        Ok(orders)
    }
}

/// The shapes that demands, either way, connect with this one.
fn group_of(shape: usize, below: &[u64]) -> u64 {
    let widen = |group: u64| {
        let families = below.iter().enumerate().map(|(above, below)| below | 1 << above);
        families.fold(group, |group, family| if group & family == 0 { group } else { group | family })
    };
    std::iter::successors(Some(1 << shape), |&group| Some(widen(group)).filter(|&wider| wider != group))
        .fold(0, |_, last| last)
}

/// The orders of one group, by a sum over its subsets.
fn count_within(group: u64, below: &[u64]) -> Result<u64, Error> {
    // Within the group, a shape goes by its rank.
    let ranked = |set: u64| ones(set).map(|shape| 1 << (group & low(shape)).count_ones()).sum::<u64>();
    let (below, all) = (Vec::from_iter(ones(group).map(|shape| ranked(below[shape]))), ranked(group));
    // `ways[set]`: the orders in which just that set can be laid down first.
    let mut ways = crate::memory::Zeroed::<u64>::new(all as usize + 1)?;
    let ways = &mut *ways;
    ways[0] = 1;
    for laid in 0..all {
        if ways[laid as usize] > 0 {
            for next in ones(all & !laid).filter(|&next| below[next] & !laid == 0) {
                ways[laid as usize | 1 << next] += ways[laid as usize];
            }
        }
    }
    Ok(ways[all as usize])
}

/// The lazy iterator of [`Scene::orders`].
#[derive(Clone, Debug)]
pub struct Orders {
    graph: Graph,
    /// The start of the next order, and the set of shapes that are not in it.
    laid: Vec<usize>,
    rest: u64,
    done: bool,
}

impl Orders {
    /// Lays down the first shape from `from` on that has nothing left to be above.
    fn lay(&mut self, from: usize) -> bool {
        let is_free = |&shape: &usize| self.graph.below[shape] & self.rest == 0;
        let Some(shape) = ones(self.rest & !low(from)).find(is_free) else { return false };
        self.laid.push(shape);
        self.rest ^= 1 << shape;
        true
    }
}

impl Iterator for Orders {
    type Item = Vec<u32>;

    fn next(&mut self) -> Option<Vec<u32>> {
        if self.done {
            return None;
        }
        // Without a cycle there are no dead ends.
        while self.lay(0) {}
        let order = self.laid.iter().map(|&shape| self.graph.names[shape]).collect();
        self.done = loop {
            let Some(shape) = self.laid.pop() else { break true };
            self.rest ^= 1 << shape;
            if self.lay(shape + 1) {
                break false;
            }
        };
        Some(order)
    }
}

impl FusedIterator for Orders {}

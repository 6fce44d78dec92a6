//! The transitive closure of a graph whose edges point right, built from the last node to the first.
//!
//! A row is the union of the rows of its node's successors. Two rules skip most of those unions:
//!
//! 1. A successor that is already in the row brings nothing, since its own row came in with it.
//! 2. If the union of *all* rows of a block of 64 nodes holds nothing new, the successors in that
//!    block bring only themselves.

use fearless_simd::prelude::*;
use fearless_simd::u64x8;

use super::{get, low};
use crate::Error;
use crate::memory::Zeroed;

/// Rows start and end on multiples of this many bits, so that no loop has a tail.
const CHUNK_BITS: usize = 512;
type Chunk = [u64; 8];

/// Only paths that span at most `span` nodes are kept, and node `i + span` gives its place up to node `i`.
pub(crate) struct Closure {
    nodes: usize,
    span: usize,
    /// Where each node's row starts in `rows`. Its first chunk is the one that holds the node itself.
    starts: Vec<u32>,
    rows: Zeroed<Chunk>,
    /// For each block of 64 nodes, all that they lead to: a full-length row.
    blocks: Zeroed<Chunk>,
    /// The row added last, at full length.
    latest: Vec<Chunk>,
}

impl Closure {
    pub fn new(nodes: usize, span: usize) -> Result<Self, Error> {
        let chunks =
            |node: usize| (node + span).min(nodes).div_ceil(CHUNK_BITS).saturating_sub(node / CHUNK_BITS);
        let (mut starts, mut total) = (vec![0; span], 0);
        // Rows lie in the order in which they are written, which the processor can foresee.
        for node in (0..span).rev() {
            starts[node] = total as u32;
            total += chunks(node).max(chunks(node + span));
        }
        starts.extend_from_within(..nodes - span);
        let latest = vec![[0; 8]; nodes.div_ceil(CHUNK_BITS)];
        let blocks = Zeroed::new(nodes.div_ceil(64) * latest.len())?;
        Ok(Self { nodes, span, starts, rows: Zeroed::new(total)?, blocks, latest })
    }

    /// The words of a full-length row that matter to `node`.
    #[inline(always)]
    pub fn words(&self, node: usize) -> std::ops::Range<usize> {
        node / CHUNK_BITS * 8..(node + self.span).min(self.nodes).div_ceil(CHUNK_BITS) * 8
    }

    /// The row added last. Bits beyond its span mean nothing.
    #[inline(always)]
    pub fn latest(&self) -> &[u64] {
        self.latest.as_flattened()
    }

    /// Whether `from` leads to `to`, where `from <= to < from + span`. The second lap of a circle repeats the
    /// first, and only the first is kept.
    #[inline]
    pub fn leads(&self, from: usize, to: usize) -> bool {
        let (from, to) = if from < self.span { (from, to) } else { (from - self.span, to - self.span) };
        get(self.rows[self.starts[from] as usize..].as_flattened(), to - from / CHUNK_BITS * CHUNK_BITS)
    }

    /// Adds the row of `node`. Bits of `successors` up to `node` or beyond its span are ignored.
    #[inline(always)]
    pub fn add<S: Simd>(&mut self, simd: S, node: usize, successors: &[u64]) {
        let load = |chunk: &Chunk| u64x8::load_array_ref(simd, chunk);
        let end = (node + self.span).min(self.nodes);
        let (first, stop, length) = (node / CHUNK_BITS, end.div_ceil(CHUNK_BITS), self.latest.len());
        let (row, successors) = (&mut self.latest[..stop], &successors.as_chunks::<8>().0[..stop]);
        let (rows, blocks) = (&mut *self.rows, &mut *self.blocks);

        // Nodes outside the span count as found, so that neither rule looks at them.
        let before = load(&below(node % CHUNK_BITS + 1));
        row[first..].fill([0; 8]);
        before.store_array(&mut row[first]);
        (load(&row[stop - 1]) | !load(&below(end - (stop - 1) * CHUNK_BITS))).store_array(&mut row[stop - 1]);

        for chunk in first..stop {
            loop {
                let waiting = (load(&successors[chunk]) & !load(&row[chunk])).simd_ne(0).to_bitmask();
                if waiting == 0 {
                    break;
                }
                let word = waiting.trailing_zeros() as usize % 8;
                let block = chunk * 8 + word;
                let mut waiting = successors[chunk][word] & !row[chunk][word];
                let mut unions = 0_u32;
                while waiting != 0 {
                    let next = block * 64 + waiting.trailing_zeros() as usize;
                    let source = &rows[self.starts[next] as usize..][..stop - chunk];
                    for (row, source) in row[chunk..].iter_mut().zip(source) {
                        (load(row) | load(source)).store_array(row);
                    }
                    waiting &= !source[0][word];
                    unions += 1;
                    // Rule 2 costs about one union, so it is tried at ever longer intervals.
                    if unions.is_power_of_two() && waiting.count_ones() > 2 {
                        let (mut new, reached) = (u64x8::splat(simd, 0), &blocks[block * length..][..stop]);
                        for at in chunk..stop {
                            new |= load(&reached[at]) & !(load(&row[at]) | load(&successors[at]));
                        }
                        if new.simd_eq(0).all_true() {
                            row[chunk][word] |= std::mem::take(&mut waiting);
                        }
                    }
                }
            }
        }

        // Take back the nodes up to this one, which only counted as found. What is left is all that it
        // leads to, and joins its block's union for rule 2. Bits past the span stay set, which is safe:
        // they lie past the span of every node that is added later too.
        (load(&row[first]) & !before).store_array(&mut row[first]);
        for (block, row) in blocks[node / 64 * length + first..].iter_mut().zip(&row[first..]) {
            (load(block) | load(row)).store_array(block);
        }
        // The two masks differ in just the node's own bit. A kept row holds it, so that taking the row
        // in also strikes the node off `waiting`.
        (load(&row[first]) | before ^ load(&below(node % CHUNK_BITS))).store_array(&mut row[first]);
        for (kept, row) in rows[self.starts[node] as usize..].iter_mut().zip(&row[first..]) {
            load(row).store_array(kept);
        }
    }
}

/// A chunk with its lowest `count` bits set.
#[inline(always)]
fn below(count: usize) -> Chunk {
    let mut chunk = [0; 8];
    for (index, word) in chunk.iter_mut().enumerate() {
        *word = low(count.saturating_sub(index * 64));
    }
    chunk
}

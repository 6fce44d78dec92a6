//! Run-length encoding in two dimensions: a picture's runs, joined into rectangles where equal ones lie
//! under one another.

use bytemuck::{Pod, Zeroable};

use super::{Picture, Rect};
use crate::bits::{low, ones, vectorized, word_from};
use crate::{Error, memory};

/// Heads are handed on in batches, so that short loops can work on them.
pub(super) const HEADS_PER_BATCH: usize = 512;

/// The first cell of a block, and what it shows.
#[derive(Clone, Copy)]
pub(super) struct Head {
    pub start: u32,
    pub name: u32,
}

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Block {
    /// Its first cell, by its number in reading order.
    pub start: u32,
    pub height: u32,
    pub width: u32,
    /// The index of its shape's block before it, or 0.
    pub previous: u32,
}

impl Block {
    #[inline(always)]
    pub fn rect(self, picture: &Picture) -> Rect {
        let (top, left) = (self.start / picture.width(), self.start % picture.width());
        Rect { top, left, height: self.height, width: self.width }
    }
}

/// The cells that start a run which repeats the one above it. Any other run is the head of a block.
#[derive(Clone, Debug)]
pub(super) struct Repeats {
    words: Vec<u64>,
    pub block_count: usize,
}

impl Repeats {
    /// Which runs start and end with the one above is settled for 64 cells at a time. Only those have
    /// their shapes compared.
    pub fn new(picture: &Picture) -> Result<Self, Error> {
        let (width, starts, names) = (picture.width() as usize, picture.starts.words(), &*picture.names);
        let mut words = memory::collect(std::iter::repeat_n(0, starts.len()))?;
        let (mut block_count, mut carry) = (picture.run_count(), false);
        vectorized!(_ => for word in (width / 64..starts.len()).rev() {
            let (first, own) = (64 * word, starts[word]);
            let above = first.checked_sub(width).map_or_else(|| starts[0] << (width % 64), |at| word_from(starts, at));
            let (both, either) = (own & above, own | above);
            let aligned = if both == 0 { 0 } else { both & followed_by(both, either, carry) };
            if either != 0 {
                carry = both >> either.trailing_zeros() & 1 == 1;
            }
            if aligned == 0 {
                continue;
            }
            let own_names = &names[picture.starts.below(first)..];
            let names_above = &names[picture.starts.below(first.saturating_sub(width))..];
            let mut repeats = 0;
            for bit in ones(aligned) {
                let rank = |starts: u64| (starts & low(bit)).count_ones() as usize;
                repeats |= u64::from(own_names[rank(own)] == names_above[rank(above)]) << bit;
            }
            words[word] = repeats;
            block_count -= repeats.count_ones() as usize;
        });
        Ok(Self { words, block_count })
    }

    /// Gives `each` the heads of all blocks in reading order, a batch at a time.
    #[inline(always)]
    pub fn heads(&self, picture: &Picture, mut each: impl FnMut(&mut [Head])) {
        let (names, mut batch, mut count) =
            (&*picture.names, [Head { start: 0, name: 0 }; HEADS_PER_BATCH], 0);
        for (first, (&starts, repeats)) in
            (0..).step_by(64).zip(picture.starts.words().iter().zip(&self.words))
        {
            let heads = starts & !repeats;
            if heads == 0 {
                continue;
            }
            if count + 64 > HEADS_PER_BATCH {
                each(&mut batch[..std::mem::take(&mut count)]);
            }
            let names = &names[picture.starts.below(first)..];
            for bit in ones(heads) {
                let name = names[(starts & low(bit)).count_ones() as usize];
                (batch[count], count) = (Head { start: (first + bit) as u32, name }, count + 1);
            }
        }
        // The last is the run that follows the picture.
        each(&mut batch[..count - 1]);
    }

    /// The block with this first cell, in O(height + width/64).
    #[inline(always)]
    pub fn block(&self, picture: &Picture, start: u32) -> Block {
        let repeats =
            |at: u32| self.words.get(at as usize / 64).is_some_and(|word| word >> (at % 64) & 1 == 1);
        let mut height = 1;
        while repeats(start + height * picture.width()) {
            height += 1;
        }
        Block { start, height, width: picture.run_end(start) - start, previous: 0 }
    }
}

/// Those of `stops` whose next higher stop is among `marks`, and the highest if `carry`. With the bits
/// reversed, adding 1 just past a mark carries through the gap and into the stop at its end.
#[inline(always)]
fn followed_by(marks: u64, stops: u64, carry: bool) -> u64 {
    let past_marks = marks.reverse_bits() << 1 | u64::from(carry);
    (!stops).reverse_bits().wrapping_add(past_marks).reverse_bits() & stops
}

//! A picture's runs, joined into rectangles where equal ones lie under one another.

use std::hint::select_unpredictable;

use super::{Cell, Picture};
use crate::Error;
use crate::bits::vectorized;
use crate::memory::{self, Zeroed};

/// For each 64 cells in reading order, those that start a run, and how many runs start before them.
/// Unlike a binary search, this finds a cell's run with one look at memory.
#[derive(Clone, Debug)]
pub(super) struct Starts {
    width: u32,
    words: Vec<(u64, u32)>,
}

impl Starts {
    pub fn new(picture: &Picture) -> Result<Self, Error> {
        let (width, runs) = (picture.width(), &picture.runs()[..picture.run_count()]);
        let mut words =
            memory::collect(std::iter::repeat_n((0, 0), (picture.height() * width).div_ceil(64) as usize))?;
        // The word at hand is kept in a register, so that no step waits for the store of the one before.
        let (mut word, mut bits) = (0, 0_u64);
        for &[start, _] in runs {
            bits = (bits * u64::from(start / 64 == word)) | (1 << (start % 64));
            word = start / 64;
            words[word as usize].0 = bits;
        }
        words.iter_mut().fold(0, |before, word| {
            word.1 = before;
            before + word.0.count_ones()
        });
        Ok(Self { width, words })
    }

    /// The run that holds a cell.
    #[inline(always)]
    pub fn run_at(&self, cell: Cell) -> usize {
        self.run_of(cell.row * self.width + cell.column)
    }

    #[inline(always)]
    fn run_of(&self, cell: u32) -> usize {
        let (starts, before) = self.words[cell as usize / 64];
        (before + (starts << (63 - cell % 64)).count_ones()) as usize - 1
    }
}

/// Each block's first run and its height, ascending. Whether a run joins a block cannot be predicted,
/// so no branch depends on it.
pub(super) fn blocks(picture: &Picture, starts: &Starts) -> Result<Zeroed<[u32; 2]>, Error> {
    let (width, runs) = (picture.width(), picture.runs());
    let mut all = Zeroed::<[u32; 2]>::new(picture.run_count() + 1)?;
    let longest = (0..picture.height()).map(|row| picture.runs_of_row(row).len()).fold(0, usize::max);
    // The block of each run of the row above, and of this one.
    let (mut upper, mut lower) = (Zeroed::<u32>::new(longest)?, Zeroed::<u32>::new(longest)?);
    let (blocks, mut upper, mut lower, mut count) = (&mut *all, &mut *upper, &mut *lower, 0);
    vectorized!(_ => for row in 0..picture.height() {
        let (own, first_above) = (picture.runs_of_row(row), picture.runs_of_row(row.saturating_sub(1)).start);
        let pairs = runs[own.start..=own.end].windows(2);
        for ((run, pair), block) in own.zip(pairs).zip(&mut *lower) {
            let ([start, name], end) = (pair[0], pair[1][0]);
            let above = starts.run_of(start.saturating_sub(width));
            let ([from, other], to) = (runs[above], runs[above + 1][0]);
            let joins = (other == name) & (from + width == start) & (to + width == end);
            *block = select_unpredictable(joins, upper[above - first_above], count);
            // The next block gets this run in any case, and keeps it only if the count goes up.
            blocks[count as usize][0] = run as u32;
            blocks[*block as usize][1] += 1;
            count += u32::from(!joins);
        }
        std::mem::swap(&mut upper, &mut lower);
    });
    all.truncate(count as usize);
    Ok(all)
}

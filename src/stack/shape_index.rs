//! Which shapes show, and which of them get a record. It is kept as bits, so that it stays in the
//! cache even for a million names.

use super::Picture;
use super::blocks::Repeats;
use crate::bits::{RankedSet, get, ones_in, vectorized};
use crate::{Error, memory};

/// The background's key and place, which spares the loops a branch.
pub(super) const BACKGROUND: usize = 0;

#[derive(Clone, Debug)]
pub(super) struct ShapeIndex {
    /// The keys of the shapes that show, which the background's is not among.
    pub shown: RankedSet,
    /// The keys of those with a record, and the background's.
    pub recorded: RankedSet,
    /// A key is one more than the name, so that the background's wraps round to 0. If those numbers are
    /// too large for a bit each, they are listed here, and the key is the rank.
    numbers: Vec<u32>,
}

impl ShapeIndex {
    /// Unless `all` are to have a record, a shape of one block gets none. In a crowded picture most are such.
    pub fn new(picture: &Picture, repeats: &Repeats, all: bool) -> Result<Self, Error> {
        let every = picture.names.iter().map(|name| name.wrapping_add(1));
        let (mut largest, mut numbers) =
            (vectorized!(_ => every.clone().fold(0, u32::max)) as usize, Vec::new());
        if largest / 4 > every.len() && largest > (picture.height() * picture.width()) as usize {
            numbers = memory::collect(every)?;
            numbers.sort_unstable();
            numbers.dedup();
            largest = numbers.len() - 1;
        }
        let none = || memory::collect(std::iter::repeat_n(0_u64, largest / 64 + 1));
        let (mut shown, mut again) = (none()?, none()?);
        vectorized!(_ => repeats.heads(picture, #[inline(always)] |heads| {
            let (shown, again) = (&mut shown[..], &mut again[..]);
            for key in heads.iter().map(|head| key(&numbers, head.name)) {
                let bit = 1 << (key % 64);
                again[key / 64] |= if all { bit } else { shown[key / 64] & bit };
                shown[key / 64] |= bit;
            }
        }));
        (shown[0], again[0]) = (shown[0] & !(1 << BACKGROUND), again[0] | 1 << BACKGROUND);
        Ok(Self { shown: RankedSet::new(shown)?, recorded: RankedSet::new(again)?, numbers })
    }

    /// How many shapes show.
    pub fn count(&self) -> usize {
        self.shown.count()
    }

    /// The key of a shape that shows, or of the background.
    #[inline(always)]
    pub fn key(&self, name: u32) -> usize {
        key(&self.numbers, name)
    }

    #[inline(always)]
    pub fn has_record(&self, key: usize) -> bool {
        get(self.recorded.words(), key)
    }

    /// The name and the key of each shape that shows, ascending.
    pub fn by_name(&self) -> impl Iterator<Item = (u32, usize)> {
        ones_in(self.shown.words())
            .map(|key| (self.numbers.get(key).map_or(key as u32, |&number| number) - 1, key))
    }
}

#[inline(always)]
fn key(numbers: &[u32], name: u32) -> usize {
    let number = name.wrapping_add(1);
    if numbers.is_empty() { number as usize } else { numbers.partition_point(|&other| other < number) }
}

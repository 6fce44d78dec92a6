//! Numbers a picture's shapes from 1 as they first appear, and the background 0. No branch depends on
//! what the table holds, so that its cache misses overlap.

use std::hint::select_unpredictable;

use super::Picture;
use crate::Error;
use crate::memory::{self, Zeroed};

/// A shape's key is one more than its name, so that the background's wraps round to 0.
pub(super) struct Numbering {
    pub count: usize,
    /// The number at each key's place, which is the key itself or, if keys are far apart, its rank.
    table: Zeroed<u32>,
    ranked: Vec<u32>,
}

impl Numbering {
    /// Also returns the number for each run.
    pub fn new(picture: &Picture) -> Result<(Self, Zeroed<u32>), Error> {
        let keys = picture.runs()[..picture.run_count()].iter().map(|[_, name]| name.wrapping_add(1));
        let (largest, mut ranked) = (keys.clone().fold(0, u32::max) as usize, Vec::new());
        if largest / 4 > keys.len() {
            ranked = memory::with_capacity(keys.len() + 1)?;
            ranked.extend(keys.clone().chain([0]));
            ranked.sort_unstable();
            ranked.dedup();
        }
        let mut table = Zeroed::<u32>::new(if ranked.is_empty() { largest + 1 } else { ranked.len() })?;
        let (numbers, mut owners, mut count) = (&mut *table, Zeroed::new(keys.len())?, 0);
        for (key, owner) in keys.zip(&mut *owners) {
            let place =
                if ranked.is_empty() { key as usize } else { ranked.partition_point(|&other| other < key) };
            let is_new = (numbers[place] == 0) & (key != 0);
            count += u32::from(is_new);
            *owner = select_unpredictable(is_new, count, numbers[place]);
            numbers[place] = *owner;
        }
        Ok((Self { count: count as usize, table, ranked }, owners))
    }

    /// The name and the number of each shape, ascending.
    pub fn by_name(&self) -> Result<Zeroed<[u32; 2]>, Error> {
        let mut by_name = Zeroed::new(self.count + 1)?;
        let (list, mut listed) = (&mut *by_name, 0);
        for (place, &number) in self.table.iter().enumerate() {
            list[listed] = [self.ranked.get(place).map_or(place as u32, |&key| key).wrapping_sub(1), number];
            listed += usize::from(number != 0);
        }
        by_name.truncate(listed);
        Ok(by_name)
    }
}

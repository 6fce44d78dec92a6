//! Who beats whom, and how they stand.

use std::fmt;

use crate::Error;
use crate::bits::Matrix;
use crate::error::SizeLimit;

/// How the people stand, in the order of their numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Seating {
    /// The last person is a neighbour of the first.
    Circle,
    /// The first and the last person have one neighbour each.
    Row,
}

impl Seating {
    /// A circle is a row written out twice, in which only intervals of up to `people` seats count.
    pub(super) fn seats(self, people: usize) -> usize {
        match self {
            Self::Circle => 2 * people - 1,
            Self::Row => people,
        }
    }
}

/// The outcome of every possible duel among 1 to 50,000 people, in n² bits. It need not be transitive.
#[derive(Clone)]
pub struct Tournament(pub(crate) Matrix);

impl Tournament {
    /// Asks `beats(a, b)` once for each pair with `a < b`, so the table cannot contradict itself. O(n²).
    ///
    /// # Errors
    ///
    /// [`Error::Empty`] for no people, [`Error::TooLarge`] for more than 50,000, [`Error::OutOfMemory`].
    pub fn from_fn(people: usize, mut beats: impl FnMut(usize, usize) -> bool) -> Result<Self, Error> {
        SizeLimit::PEOPLE.admit_nonzero(people)?;
        let mut matrix = Matrix::new(people);
        for b in 0..people {
            matrix.reach(b)?;
            let row = matrix.row_mut(b);
            for a in 0..b {
                row[a / 64] |= u64::from(!beats(a, b)) << (a % 64);
            }
        }
        matrix.mirror_up();
        Ok(Self(matrix))
    }

    /// How many people there are. O(1).
    pub fn people(&self) -> usize {
        self.0.size()
    }

    /// Whether `a` beats `b`. Nobody beats themselves. O(1).
    ///
    /// # Panics
    ///
    /// If there is no person `a` or no person `b`.
    #[inline]
    pub fn beats(&self, a: usize, b: usize) -> bool {
        assert!(a.max(b) < self.people(), "there is no person {}", a.max(b));
        a != b && self.0.get(a, b)
    }
}

impl fmt::Debug for Tournament {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let everyone = || 0..self.people();
        let row = |a| everyone().map(|b| if self.beats(a, b) { '1' } else { '0' }).collect::<String>();
        f.debug_list().entries(everyone().map(row)).finish()
    }
}

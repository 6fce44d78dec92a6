//! Numbers, sizes and keywords.

use std::fmt::Display;
use std::ops::RangeInclusive;

use anyhow::{Context, Result};

use super::{Scanner, SizeLimits};
use crate::stack::Scene;

/// The most digits that always fit 64 bits. A longer one is not read to its end.
const MOST_DIGITS: usize = 19;

impl Scanner<'_> {
    /// A number and how many digits it has.
    #[inline(always)]
    fn digits(&mut self, what: &impl Display) -> Result<(u64, usize)> {
        match self.buffered().first_chunk().and_then(short_number) {
            Some((value, length)) => {
                self.skip(length);
                Ok((value, length))
            }
            None => self.any_digits(what),
        }
    }

    fn any_digits(&mut self, what: &dyn Display) -> Result<(u64, usize)> {
        let (mut value, mut length) = (0, 0);
        while let Some(&digit @ b'0'..=b'9') = self.ahead(length + 1).get(length) {
            if length == MOST_DIGITS {
                return Err(self.fault(0, format!("expected {what}, found more than {MOST_DIGITS} digits")));
            }
            (value, length) = (value * 10 + u64::from(digit - b'0'), length + 1);
        }
        if length == 0 {
            return Err(self.expected(what));
        }
        if self.is_strict() && length > 1 && self.peek() == Some(b'0') {
            return Err(self.fault(0, format!("expected {what}, found a leading zero")));
        }
        self.skip(length);
        Ok((value, length))
    }

    #[inline(always)]
    pub fn number(&mut self, what: impl Display, range: RangeInclusive<u32>) -> Result<u32> {
        let (value, length) = self.digits(&what)?;
        let (least, most) = (range.start(), range.end());
        u32::try_from(value).ok().filter(|value| range.contains(value)).ok_or_else(|| {
            self.fault(length, format!("expected {what} to be from {least} to {most}, found {value}"))
        })
    }

    /// A count of at least 1, and when strict within the judge's range.
    pub fn count(&mut self, what: &str, judge: RangeInclusive<usize>) -> Result<usize> {
        self.size(what, judge, |_, _| Ok(()))
    }

    /// As `count`, and within one of pecking's own limits, which `fits` applies.
    pub fn size(
        &mut self,
        what: &str,
        judge: RangeInclusive<usize>,
        fits: impl FnOnce(&SizeLimits, usize) -> Result<(), crate::Error>,
    ) -> Result<usize> {
        let (value, length) = self.digits(&what)?;
        let size = usize::try_from(value).unwrap_or(usize::MAX);
        let broken = if size == 0 {
            "it must be at least 1".to_owned()
        } else if self.is_strict() && !judge.contains(&size) {
            format!("the judge allows {} to {}", judge.start(), judge.end())
        } else if let Err(limit) = fits(&self.limits, size) {
            limit.to_string()
        } else {
            return Ok(size);
        };
        Err(self.fault(length, format!("{what} is {value}, but {broken}")))
    }

    /// One side of a picture, given the other.
    pub fn side(&mut self, what: &str, judge: RangeInclusive<usize>, other: u32) -> Result<u32> {
        Ok(self.size(what, judge, |limits, side| limits.cells.admit(side.saturating_mul(other as usize)))?
            as u32)
    }

    /// A scene that was just read, if it has no more shapes than the limit.
    pub fn check_shape_count(&self, scene: Scene) -> Result<Scene> {
        self.limits
            .shapes
            .admit(scene.shapes().len())
            .with_context(|| format!("{}: case {}", self.name, self.case))?;
        Ok(scene)
    }

    /// Passes `word` if it is next, in any letter case unless strict.
    #[inline(always)]
    pub fn keyword(&mut self, word: &str) -> bool {
        self.peek().is_some_and(|next| next.eq_ignore_ascii_case(&word.as_bytes()[0]))
            && self.whole_keyword(word)
    }

    fn whole_keyword(&mut self, word: &str) -> bool {
        let strict = self.is_strict();
        let same = |a: u8, b: u8| if strict { a == b } else { a.eq_ignore_ascii_case(&b) };
        let mut bytes = word.bytes().enumerate();
        let found = bytes.all(|(at, byte)| self.ahead(at + 1).get(at).is_some_and(|&next| same(next, byte)))
            && !self.ahead(word.len() + 1).get(word.len()).is_some_and(u8::is_ascii_alphanumeric);
        if found {
            self.skip(word.len());
        }
        found
    }

    /// Passes a line that holds just `word`.
    pub fn keyword_line(&mut self, word: &str) -> Result<()> {
        self.skip_space();
        if self.keyword(word) { self.end_line(word) } else { Err(self.expected(word)) }
    }
}

/// A number of up to seven digits and no leading zero, and its length. There is no branch on the
/// length, which a processor cannot predict.
#[inline(always)]
fn short_number(text: &[u8; 8]) -> Option<(u64, usize)> {
    const BYTES: u64 = 0x0101_0101_0101_0101;
    let digits = u64::from_le_bytes(*text) ^ (0x30 * BYTES);
    let not_digits = (digits | digits.wrapping_add(6 * BYTES)) & (0xf0 * BYTES);
    let length = not_digits.trailing_zeros() as usize / 8;
    if !(1..8).contains(&length) || (length > 1) & (text[0] == b'0') {
        return None;
    }
    Some((value_of(digits << (64 - 8 * length)).into(), length))
}

/// The number that the digits at the top of a word spell; below them are zero bytes. In each half,
/// neighbours are joined into pairs and then a four, each step with one multiplication.
#[inline(always)]
pub(super) fn value_of(word: u64) -> u32 {
    let four = |digits: u32| {
        let pairs = (digits & 0x0f0f_0f0f).wrapping_mul(10 << 8 | 1) >> 8 & 0x00ff_00ff;
        pairs.wrapping_mul(100 << 16 | 1) >> 16
    };
    four(word as u32) * 10_000 + four((word >> 32) as u32)
}

//! A window onto a stream of bytes that knows where in the file it is. Memory does not depend on
//! the input: even a line may be endless.

use std::io::{self, Read};

use anyhow::{Context, Result};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::{InputError, Location};
use crate::error::SizeLimit;

/// Holds the longest row of digits, and stays in the second-level cache.
const CAPACITY_BYTES: usize = 128 << 10;
/// How much of what was read is kept, to show a fault and to compare repeats with.
const HISTORY_BYTES: usize = 128;
/// Vector loads may run this far past the data.
const PADDING_BYTES: usize = 64;
/// How much of the start of the file is kept, to try other problems' readers on.
const HEAD_BYTES: usize = 16 << 10;

#[derive(Clone, Copy, PartialEq)]
pub enum Mode {
    /// A file as people save or paste it.
    Lenient,
    /// The judge's exact format and limits.
    Strict,
}

/// The largest case that is taken on. A command may lower these, and a header that passes one is refused at once.
#[derive(Clone, Copy)]
pub struct SizeLimits {
    pub people: SizeLimit,
    pub cells: SizeLimit,
    pub shapes: SizeLimit,
}

impl SizeLimits {
    pub const POSSIBLE: Self =
        Self { people: SizeLimit::PEOPLE, cells: SizeLimit::CELLS, shapes: SizeLimit::SHAPES };
}

pub struct Scanner<'a> {
    pub name: String,
    /// The case being read, from 1, or 0 outside any.
    pub case: u64,
    pub limits: SizeLimits,
    mode: Mode,
    source: Box<dyn Read + Send + 'a>,
    /// The end was reached, perhaps by way of `failure`.
    ended: bool,
    failure: Option<io::Error>,
    head: Vec<u8>,
    buffer: Vec<u8>,
    /// `buffer[at..end]` is unread, and `buffer[0]` is byte `base` of the file.
    at: usize,
    end: usize,
    base: u64,
    line: u64,
    line_start: u64,
    /// The bytes of this line so far that continue a character.
    continuations: u64,
}

/// A location to return to with [`Scanner::skip_repeats`].
#[derive(Clone, Copy)]
pub struct Checkpoint {
    offset: u64,
    continuations: u64,
}

impl<'a> Scanner<'a> {
    pub fn new(name: &str, source: impl Read + Send + 'a, mode: Mode) -> Self {
        Self {
            name: name.to_owned(),
            case: 0,
            limits: SizeLimits::POSSIBLE,
            mode,
            source: match mode {
                Mode::Strict => Box::new(source),
                Mode::Lenient => Box::new(
                    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(source),
                ),
            },
            ended: false,
            failure: None,
            head: Vec::new(),
            // Many inputs are tiny, so the buffer grows only while reads fill it.
            buffer: vec![0; 1024],
            at: 0,
            end: 0,
            base: 0,
            line: 1,
            line_start: 0,
            continuations: 0,
        }
    }

    #[inline(always)]
    pub fn is_strict(&self) -> bool {
        self.mode == Mode::Strict
    }

    #[inline(always)]
    pub fn offset(&self) -> u64 {
        self.base + self.at as u64
    }

    pub fn line_number(&self) -> u64 {
        self.line
    }

    /// The start of the file, and whether that seems to be all of it. This never waits for more.
    pub fn head(&self) -> (&[u8], bool) {
        (&self.head, self.head.len() < HEAD_BYTES && self.end + PADDING_BYTES < self.buffer.len())
    }

    /// What can be had without waiting.
    #[inline(always)]
    pub fn buffered(&self) -> &[u8] {
        &self.buffer[self.at..self.end]
    }

    /// At least `count` bytes, or all that is left.
    #[inline(always)]
    pub fn ahead(&mut self, count: usize) -> &[u8] {
        if self.end - self.at < count {
            self.fill(count);
        }
        self.buffered()
    }

    /// The next `count` bytes, unless the file ends first, and after them anything up to a multiple of 64.
    #[inline(always)]
    pub fn padded(&mut self, count: usize) -> Option<&[u8]> {
        (self.ahead(count).len() >= count)
            .then(|| &self.buffer[self.at..][..count.next_multiple_of(PADDING_BYTES)])
    }

    #[inline(always)]
    pub fn peek(&mut self) -> Option<u8> {
        self.ahead(1).first().copied()
    }

    /// Passes ASCII bytes within a line.
    #[inline(always)]
    pub fn skip(&mut self, count: usize) {
        self.at += count;
    }

    pub(super) fn skip_char(&mut self, c: char) {
        self.at += c.len_utf8();
        self.continuations += c.len_utf8() as u64 - 1;
    }

    /// Passes `count` bytes, which end with the last of `lines` line breaks.
    #[inline(always)]
    pub fn skip_lines(&mut self, count: usize, lines: u64) {
        self.at += count;
        (self.line, self.line_start, self.continuations) = (self.line + lines, self.offset(), 0);
    }

    #[inline(always)]
    pub fn checkpoint(&self) -> Checkpoint {
        Checkpoint { offset: self.offset(), continuations: self.continuations }
    }

    /// Passes up to `most` more copies of the text since `checkpoint`, and returns how many. Pictures are
    /// mostly runs of one number, and comparing text is far quicker than parsing it.
    #[inline(always)]
    pub fn skip_repeats(&mut self, checkpoint: Checkpoint, most: usize) -> usize {
        if checkpoint.offset < self.line_start.max(self.base)
            || checkpoint.continuations != self.continuations
        {
            return 0;
        }
        let period = (self.offset() - checkpoint.offset) as usize;
        let room = (self.end - self.at).min(most.saturating_mul(period));
        let words = |from: usize| {
            self.buffer[from..from + room.next_multiple_of(16)]
                .as_chunks()
                .0
                .iter()
                .map(|&word| u128::from_le_bytes(word))
        };
        let differences = words(self.at).zip(words(self.at - period)).map(|(word, earlier)| word ^ earlier);
        let first = differences.enumerate().find(|&(_, differ)| differ != 0);
        let same = first.map_or(room, |(word, differ)| 16 * word + differ.trailing_zeros() as usize / 8);
        if same < period {
            return 0;
        }
        let copies = (same.min(room) as u32 / period as u32) as usize;
        self.at += copies * period;
        copies
    }

    #[cold]
    fn fill(&mut self, count: usize) {
        let was_full = self.end + PADDING_BYTES == self.buffer.len();
        let dropped = self.at.saturating_sub(HISTORY_BYTES);
        self.buffer.copy_within(dropped..self.end, 0);
        (self.at, self.end, self.base) = (self.at - dropped, self.end - dropped, self.base + dropped as u64);
        let wanted = if was_full { (self.buffer.len() * 8).min(CAPACITY_BYTES) } else { 0 };
        self.buffer.resize(self.buffer.len().max(wanted).max(self.at + count + PADDING_BYTES), 0);

        let room = self.buffer.len() - PADDING_BYTES;
        while self.end - self.at < count && !self.ended {
            match self.source.read(&mut self.buffer[self.end..room]) {
                Ok(0) => self.ended = true,
                Ok(read) => {
                    self.head.extend(&self.buffer[self.end..][..read.min(HEAD_BYTES - self.head.len())]);
                    self.end += read;
                }
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => (self.ended, self.failure) = (true, Some(error)),
            }
        }
    }

    /// At what looks like the end of the file: fails if a read did.
    pub(super) fn check_read_error(&mut self) -> Result<()> {
        self.failure
            .take()
            .map_or(Ok(()), |error| Err(error).with_context(|| format!("cannot read {}", self.name)))
    }

    /// The location of the last `back` bytes, which are ASCII, or of the next character if that is 0.
    pub fn location(&mut self, back: usize) -> Location {
        let is_break = |byte: &u8| matches!(byte, b'\n' | b'\r');
        let mut ahead = 0;
        while ahead < Location::CONTEXT_BYTES
            && self.ahead(ahead + 1).get(ahead).is_some_and(|byte| !is_break(byte))
        {
            ahead += 1;
        }
        let (start, before) = (self.at - back, self.offset() - back as u64 - self.line_start);
        Location::new(
            (self.line, before - self.continuations + 1),
            &self.buffer[start - before.min(Location::CONTEXT_BYTES as u64) as usize..start],
            &self.buffer[start..self.at + ahead],
            back,
        )
    }

    #[cold]
    pub fn fault_at(&mut self, location: Location, message: String) -> anyhow::Error {
        if let Err(failure) = self.check_read_error() {
            return failure;
        }
        InputError { file: self.name.clone(), case: self.case, location, message, hint: None }.into()
    }

    /// A fault in the last `back` bytes, or in the next character if that is 0.
    #[cold]
    pub fn fault(&mut self, back: usize, message: String) -> anyhow::Error {
        let location = self.location(back);
        self.fault_at(location, message)
    }
}

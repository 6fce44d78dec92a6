//! The start of an answer, since all of one can have 26! lines.

use std::io::{self, Write};

/// Takes the first `most` lines, and then fails, which stops whoever writes.
pub struct FirstLines {
    pub text: Vec<u8>,
    pub lines: usize,
    /// Whether there was more.
    pub is_cut: bool,
    most: usize,
}

impl FirstLines {
    pub fn new(most: usize) -> Self {
        Self { text: Vec::new(), lines: 0, is_cut: false, most }
    }
}

impl Write for FirstLines {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let Some(line) = bytes.split_inclusive(|&byte| byte == b'\n').next() else { return Ok(0) };
        if self.lines == self.most {
            self.is_cut = true;
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        self.text.extend(line);
        self.lines += usize::from(line.ends_with(b"\n"));
        Ok(line.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

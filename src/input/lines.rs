//! The layout of a file: lines and the blanks within them, and which of those the lenient mode forgives.

use std::fmt::Display;

use anyhow::Result;

use super::Scanner;

const CTRL_Z: u8 = 0x1a;

impl Scanner<'_> {
    /// The next character, if it is valid UTF-8.
    fn peek_char(&mut self) -> Option<char> {
        let length = (self.peek()?.leading_ones() as usize).clamp(1, 4);
        str::from_utf8(self.ahead(length).get(..length)?).ok()?.chars().next()
    }

    /// Passes spaces of any kind, unless strict, and says whether there were any.
    #[inline(always)]
    pub fn skip_blanks(&mut self) -> bool {
        match self.buffered() {
            [b'!'..=b'~' | b'\n' | b'\r', ..] => false,
            [b' ', b'!'..=b'~', ..] if !self.is_strict() => {
                self.skip(1);
                true
            }
            _ => self.skip_any_blanks(),
        }
    }

    fn skip_any_blanks(&mut self) -> bool {
        let start = self.offset();
        while !self.is_strict() {
            match self.peek() {
                Some(b' ' | b'\t') => self.skip(1),
                Some(b'!'..=b'~' | b'\n' | b'\r') | None => break,
                Some(_) if self.skip_rare_blank() => {}
                Some(_) => break,
            }
        }
        self.offset() > start
    }

    /// A space from a web page, or the Ctrl-Z with which DOS and the Windows console end a file.
    #[cold]
    fn skip_rare_blank(&mut self) -> bool {
        let Some(c) = self.peek_char() else { return false };
        let ends_file =
            |rest: &[u8]| rest.len() < 8 && rest.iter().all(|byte| [CTRL_Z, b'\r', b'\n'].contains(byte));
        let blank = c.is_whitespace() || c == char::from(CTRL_Z) && ends_file(self.ahead(8));
        if blank {
            self.skip_char(c);
        }
        blank
    }

    /// Passes a line break, if one is next.
    #[inline(always)]
    pub fn skip_break(&mut self) -> bool {
        let length = match self.peek() {
            Some(b'\n') => 1,
            Some(b'\r') if !self.is_strict() => 1 + usize::from(self.ahead(2).starts_with(b"\r\n")),
            _ => return false,
        };
        self.skip_lines(length, 1);
        true
    }

    /// Passes blanks and line breaks, unless strict.
    #[inline(always)]
    pub fn skip_space(&mut self) {
        while !self.is_strict()
            && !matches!(self.peek(), Some(b'!'..=b'~'))
            && (self.skip_blanks() || self.skip_break())
        {}
    }

    /// Moves to the next line that has text, and says whether there is none.
    #[inline(always)]
    pub fn at_end(&mut self) -> Result<bool> {
        self.skip_space();
        if self.peek().is_some() { Ok(false) } else { self.check_read_error().map(|()| true) }
    }

    /// Passes what stands between two values on a line.
    #[inline(always)]
    pub fn gap(&mut self) -> Result<()> {
        if self.is_strict() {
            match self.peek() {
                Some(b' ') => self.skip(1),
                // The caller will say which value is missing.
                Some(b'\n') | None => {}
                Some(_) => return Err(self.expected("one space")),
            }
        }
        self.skip_blanks();
        Ok(())
    }

    /// Passes the end of a line, which must come after `what`.
    #[inline(always)]
    pub fn end_line(&mut self, what: impl Display) -> Result<()> {
        self.skip_blanks();
        if self.skip_break() {
            Ok(())
        } else if self.peek().is_none() && !self.is_strict() {
            self.check_read_error()
        } else {
            Err(self.expected(format_args!("a line break after {what}")))
        }
    }

    /// The fault of finding whatever is next where `what` belongs.
    #[cold]
    pub fn expected(&mut self, what: impl Display) -> anyhow::Error {
        let found = match (self.peek(), self.peek_char()) {
            (None, _) => "the end of the file".into(),
            (Some(byte), None) => {
                format!("the byte {byte:#04X}, which is not UTF-8 (save the file as UTF-8)")
            }
            (_, Some('\r')) if self.is_strict() => {
                "a carriage return (save the file with LF line endings, not CRLF)".into()
            }
            (_, Some('\n' | '\r')) => "the end of the line".into(),
            (_, Some(' ')) => "a space".into(),
            (_, Some('\t')) => "a tab".into(),
            (_, Some('\0')) => "a zero byte (the file may be binary or UTF-16; save it as UTF-8 text)".into(),
            (_, Some('\u{feff}')) => "a byte-order mark (save the file as UTF-8 without BOM)".into(),
            (_, Some(c)) if c.is_ascii() && !c.is_control() => format!("`{c}`"),
            (_, Some(c)) => format!("`{}` (U+{:04X})", c.escape_debug(), u32::from(c)),
        };
        self.fault(0, format!("expected {what}, found {found}"))
    }
}

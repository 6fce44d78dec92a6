//! What stands before, between and after the cases of a file.

use std::io::{self, Write};

use anyhow::Result;

use crate::input::{InputError, Scanner};

#[derive(Clone, Copy, PartialEq)]
pub enum Layout {
    /// One case.
    Single,
    /// The number of cases, then the cases with an empty line between them.
    Counted,
    /// At most `most` cases, then a word.
    Until { word: &'static str, most: usize },
    /// Cases to the end of the file or, if `zeros`, to `0 0`.
    ToEnd { zeros: bool },
}

impl Layout {
    /// The most cases that the judge puts in a file, where it says.
    pub fn most_cases(self) -> Option<usize> {
        match self {
            Self::Single => Some(1),
            Self::Until { most, .. } => Some(most),
            Self::Counted | Self::ToEnd { .. } => None,
        }
    }

    pub fn write(
        self,
        index: usize,
        count: usize,
        file: &mut dyn Write,
        case: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> io::Result<()> {
        match self {
            Self::Counted if index == 0 => writeln!(file, "{count}")?,
            Self::Counted => writeln!(file)?,
            _ => {}
        }
        case(file)?;
        match self {
            Self::Until { word, .. } if index + 1 == count => writeln!(file, "{word}"),
            _ => Ok(()),
        }
    }
}

/// Advice on a fault, from the start of the file and whether that is all of it.
type Hint = dyn Fn(&[u8], bool) -> Option<String> + Send;

/// Reads a file's cases one at a time.
pub struct Reader<'a> {
    pub scanner: Scanner<'a>,
    /// Something was amiss at the end of the file, but nothing is in doubt.
    pub warning: Option<String>,
    layout: Layout,
    promised: u64,
    /// Whoever reads cases straight from the scanner adds them.
    pub(super) cases: u64,
    /// The line on which the latest case begins.
    pub(super) first_line: u64,
    pub(super) hint: Option<Box<Hint>>,
}

impl<'a> Reader<'a> {
    pub fn new(layout: Layout, scanner: Scanner<'a>) -> Self {
        Self { scanner, warning: None, layout, promised: 0, cases: 0, first_line: 1, hint: None }
    }

    /// How many cases were begun, which is the number of the latest.
    pub fn cases(&self) -> u64 {
        self.cases
    }

    /// The next case. Do not call it again after the end or an error.
    pub fn next<T>(&mut self, read: impl FnOnce(&mut Scanner) -> Result<T>) -> Result<Option<T>> {
        let case = self.another().and_then(|another| another.then(|| read(&mut self.scanner)).transpose());
        case.map_err(|error| self.advise(error))
    }

    /// Reads up to the next case, or to the end of the file and returns false.
    fn another(&mut self) -> Result<bool> {
        let scanner = &mut self.scanner;
        scanner.case = 0;
        let (first, ended) = (self.cases == 0, scanner.at_end()?);
        if first && ended {
            return Err(scanner.fault(0, "the file is empty".into()));
        }
        let another = match self.layout {
            Layout::Single => first,
            Layout::Counted => self.another_counted(ended)?,
            Layout::Until { word, .. } if ended && scanner.is_strict() => return Err(scanner.expected(word)),
            Layout::Until { word, .. } if ended => {
                self.warning = Some(format!("{} ends without {word}", scanner.name));
                false
            }
            Layout::Until { word, .. } if !first && scanner.keyword(word) => {
                scanner.end_line(word).map(|()| false)?
            }
            Layout::Until { most, .. } if scanner.is_strict() && self.cases == most as u64 => {
                return Err(scanner.fault(0, format!("the judge allows at most {most} cases")));
            }
            Layout::ToEnd { zeros: true } if !first && scanner.keyword("0") => {
                if scanner.is_strict() {
                    let name = &scanner.name;
                    self.warning = Some(format!(
                        "{name} ends with `0 0`, which is not in the judge's statement. A program that reads to \
                         the end of the file will read it as one more case"
                    ));
                }
                self.second_zero().map(|()| false)?
            }
            Layout::Until { .. } | Layout::ToEnd { .. } => !ended,
        };
        if another {
            self.cases += 1;
            (self.scanner.case, self.first_line) = (self.cases, self.scanner.line_number());
        } else if !self.scanner.at_end()? {
            return Err(self.scanner.expected(format_args!("the end of the file after case {}", self.cases)));
        }
        Ok(another)
    }

    fn another_counted(&mut self, ended: bool) -> Result<bool> {
        let scanner = &mut self.scanner;
        if self.cases == 0 {
            self.promised = scanner.count("the number of cases", 1..=usize::MAX)? as u64;
            scanner.end_line("the number of cases")?;
        } else if self.cases == self.promised {
            return Ok(false);
        } else if !ended && scanner.is_strict() && !scanner.skip_break() {
            return Err(scanner.expected("an empty line between cases"));
        }
        if scanner.at_end()? {
            return Err(scanner.expected(format_args!("case {} of {}", self.cases + 1, self.promised)));
        }
        Ok(true)
    }

    fn second_zero(&mut self) -> Result<()> {
        let scanner = &mut self.scanner;
        if !scanner.skip_break() {
            scanner.gap()?;
        }
        scanner.skip_space();
        if !scanner.keyword("0") {
            return Err(scanner.expected("a second 0 to end the file, since a height cannot be 0"));
        }
        scanner.end_line("`0 0`")
    }

    #[cold]
    fn advise(&mut self, mut error: anyhow::Error) -> anyhow::Error {
        let (head, whole) = self.scanner.head();
        if let (Some(fault), Some(hint)) = (error.downcast_mut::<InputError>(), &self.hint)
            && self.scanner.offset() <= head.len() as u64
        {
            fault.hint = hint(head, whole);
        }
        error
    }
}

//! What a problem is made of, and what follows from that for whole files.

use std::io::{self, Read, Write};
use std::ops::RangeInclusive;

use anyhow::{Result, bail};

use super::layout::{Layout, Reader};
use super::{Terms, pipeline};
use crate::generate::{Case, Generator};
use crate::input::{Mode, Scanner};

/// What can be said of a problem without knowing its family.
pub struct About {
    pub name: &'static str,
    /// Other names that a user may know it by, such as its number at a judge.
    pub aliases: &'static [&'static str],
    pub title: &'static str,
    pub judge: &'static str,
    pub rules: &'static str,
    pub input: &'static str,
    pub output: &'static str,
    pub limits: &'static str,
    pub sample: &'static str,
    pub layout: Layout,
    /// The sizes that the judge asks: a number of people, or the longer side of a picture.
    pub sizes: RangeInclusive<usize>,
    pub terms: Terms,
    /// The programs that go into a judge package, each with its path under `submissions`.
    pub solutions: &'static [(&'static str, &'static str)],
}

/// One engine, and the question that a problem puts to it.
pub trait Family: Sync + 'static {
    type Case: Case;

    /// Writes the judge's output for one case.
    fn answer(&self, case: &Self::Case, out: &mut dyn Write) -> Result<()>;

    /// Fails if the judge promises something of a case that its format cannot show, and it is not so.
    fn check_promise(&self, _case: &Self::Case) -> Result<()> {
        Ok(())
    }

    /// Each person's chance to win. `progress` hears what share of the work is done.
    fn odds(&self, _case: &Self::Case, _progress: &mut dyn FnMut(f64)) -> Result<Vec<f64>> {
        bail!("only the duel problems have odds")
    }

    fn has_odds(&self) -> bool {
        false
    }

    /// The person whom `--who` names, counted from 0.
    fn person(&self, _case: &Self::Case, _who: usize) -> Result<usize> {
        bail!("--who is for the duel problems, such as musket")
    }
}

type Solve = fn(&mut Reader, &mut (dyn Write + Send)) -> Result<()>;

pub struct Problem<F: Family> {
    pub about: About,
    pub family: F,
    pub generator: &'static dyn Generator<F::Case>,
    /// Reads and writes one case. `about.layout` gives what stands around it.
    pub read: fn(&mut Scanner) -> Result<F::Case>,
    pub write: fn(&F::Case, &mut dyn Write) -> io::Result<()>,
    /// A way to answer a whole file that is quicker than building each case.
    pub shortcut: Option<Solve>,
}

impl<F: Family> Problem<F> {
    /// Writes the judge's output for a whole file.
    pub fn solve(&self, reader: &mut Reader, out: &mut (dyn Write + Send)) -> Result<()> {
        match self.shortcut {
            Some(shortcut) => shortcut(reader, out),
            None => pipeline::answer_all(
                reader,
                out,
                |reader| reader.next(self.read),
                |case, out| self.family.answer(case, out),
            ),
        }
    }

    pub fn read_all(&self, reader: &mut Reader) -> Result<Vec<F::Case>> {
        std::iter::from_fn(|| reader.next(self.read).transpose()).collect()
    }

    pub fn sample(&self) -> Result<Vec<F::Case>> {
        let scanner = Scanner::new("the sample", self.about.sample.as_bytes(), Mode::Strict);
        self.read_all(&mut Reader::new(self.about.layout, scanner))
    }

    /// If a file cannot be read, but can with a count or a size put before it, the advice to add that.
    pub fn missing_first_line(&self, file: &[u8]) -> Option<String> {
        let lines = file.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii).filter(|line| !line.is_empty());
        let (rows, columns) = (lines.clone().count(), lines.clone().nth(1)?.len());
        let cases = |layout, start: &str| {
            let scanner = Scanner::new("", start.as_bytes().chain(file), Mode::Lenient);
            self.read_all(&mut Reader::new(layout, scanner)).ok().map(|cases| cases.len())
        };
        let guesses = match self.about.layout {
            Layout::Counted => vec![cases(Layout::ToEnd { zeros: false }, "")?.to_string()],
            // A square, a triangle, a picture, and a picture after its width.
            _ => vec![
                rows.to_string(),
                (rows + 1).to_string(),
                format!("{rows} {columns}"),
                (rows - 1).to_string(),
            ],
        };
        let line = guesses.iter().find(|line| cases(self.about.layout, &format!("{line}\n")).is_some())?;
        let (format, _) = self.about.input.split_once(". ")?;
        Some(format!("the first line seems to be missing: here it would be `{line}`. {format}."))
    }

    /// Reads a whole file and checks the judge's promises. Returns the number of cases.
    pub fn validate(&self, reader: &mut Reader) -> Result<u64> {
        let read = |scanner: &mut Scanner| {
            let start = scanner.location(0);
            let case = (self.read)(scanner)?;
            self.family.check_promise(&case).map_err(|broken| scanner.fault_at(start, broken.to_string()))
        };
        while reader.next(read)?.is_some() {}
        Ok(reader.cases())
    }

    /// Whether the judge could ask these cases.
    pub fn allows(&self, cases: &[F::Case]) -> bool {
        self.reads_back(cases, Mode::Strict)
    }

    /// Whether they keep the format and the promises, whatever their size.
    pub fn can_answer(&self, cases: &[F::Case]) -> bool {
        self.reads_back(cases, Mode::Lenient)
    }

    fn reads_back(&self, cases: &[F::Case], mode: Mode) -> bool {
        let file = self.file(cases);
        self.validate(&mut Reader::new(self.about.layout, Scanner::new("", &file[..], mode))).is_ok()
    }

    /// A whole input file.
    pub fn file(&self, cases: &[F::Case]) -> Vec<u8> {
        let mut file = Vec::new();
        for (index, case) in cases.iter().enumerate() {
            self.append(case, index, cases.len(), &mut file).expect("memory takes any write");
        }
        file
    }

    /// Writes case `index` of `count`, with what stands around it.
    pub fn append(&self, case: &F::Case, index: usize, count: usize, file: &mut dyn Write) -> io::Result<()> {
        self.about.layout.write(index, count, file, |file| (self.write)(case, file))
    }

    /// The judge's output for some cases.
    pub fn answers(&self, cases: &[F::Case]) -> Result<Vec<u8>> {
        let mut out = Vec::new();
        cases.iter().try_for_each(|case| self.family.answer(case, &mut out))?;
        Ok(out)
    }
}

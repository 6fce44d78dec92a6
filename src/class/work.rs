//! What gets one row, and a copy of it for a compiler to read.

use std::cmp::Reverse;
use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};
use tempfile::TempDir;

use super::file::{File, Unused, is_header, is_source, safe_name, without_txt};
use super::platform::Student;
use crate::process::scratch_folder;
use crate::words::{list, printable};

/// The reason why there is no source names at most this many files.
const MOST_FILES_NAMED: usize = 8;
/// How a line begins that brings in another source.
const IMPORTS: [&str; 4] = ["import ", "from ", "#include", "mod "];

pub type Files = Arc<Vec<File>>;

/// All that one student handed in, or one source.
pub struct Work {
    pub student: Option<Student>,
    /// The one that named her files.
    pub platform: Option<&'static str>,
    /// How the name of a feedback file must begin, for the platform to pass it on to her.
    pub address: Option<String>,
    /// The indices of the files to choose the best from.
    sources: Vec<usize>,
    /// Never empty. A source sees all of these.
    files: Files,
    /// Headers that are nobody's in particular. A source sees those that it names.
    beside: Files,
}

/// A copy of a source among its own files, and nobody else's.
pub struct Workspace {
    pub folder: TempDir,
    pub source: PathBuf,
}

impl Work {
    pub(super) fn of_student(
        student: Student,
        files: Files,
        platform: Option<&'static str>,
        address: Option<String>,
    ) -> Self {
        Self {
            student: Some(student),
            platform,
            address,
            sources: source_indices(&files).collect(),
            files,
            beside: Files::default(),
        }
    }

    pub(super) fn of_each_source(files: &Files, beside: &Files) -> impl Iterator<Item = Self> {
        source_indices(files).map(|index| Self {
            student: None,
            platform: None,
            address: None,
            sources: vec![index],
            files: files.clone(),
            beside: beside.clone(),
        })
    }

    /// The path of its first source, or else of its first file.
    pub fn shown(&self) -> &str {
        &self.files[self.sources.first().copied().unwrap_or(0)].shown
    }

    pub fn name(&self) -> &str {
        self.student.as_ref().map_or(self.shown(), |student| &student.name)
    }

    pub fn id(&self) -> Option<&str> {
        self.student.as_ref()?.id.as_deref()
    }

    /// Its name with any id, safe on a terminal.
    pub fn label(&self) -> String {
        printable(
            &self.id().iter().fold(self.name().to_owned(), |name, id| format!("{name} ({id})")),
            usize::MAX,
        )
    }

    /// The likeliest to be the solution comes first: a helper, which another source names, is last, and a
    /// later attempt, which has a later name, is before an earlier one.
    pub fn sources(&self) -> Vec<&File> {
        let mut sources: Vec<&File> = self.sources.iter().map(|&index| &self.files[index]).collect();
        if sources.len() > 1 {
            let texts: Vec<_> = sources.iter().map(|source| (source.name(), source.text())).collect();
            let is_helper = |file: &File| {
                texts.iter().any(|(name, text)| *name != file.name() && names(text, file))
                    && !stem(file).eq_ignore_ascii_case("main")
            };
            sources.sort_by_cached_key(|source| (is_helper(source), Reverse(&source.parts)));
        }
        sources
    }

    /// What was handed in, where no source was.
    pub fn why_no_source(&self) -> String {
        let named = self.files.iter().take(MOST_FILES_NAMED).map(|file| match file.unused() {
            Some(Unused::NoSource) | None => file.name().to_owned(),
            Some(why) => format!("{} ({why})", file.name()),
        });
        let more = self.files.len().checked_sub(MOST_FILES_NAMED).filter(|&more| more > 0);
        format!("No source, only {}.", list(named.chain(more.map(|more| format!("{more} more"))), "and"))
    }

    /// Which source counted, if there are others that it does not import.
    pub fn describe_choice(&self, counted: &File) -> Option<String> {
        let text = counted.text();
        let imports = Vec::from_iter(
            text.lines().filter(|line| IMPORTS.iter().any(|it| line.trim_start().starts_with(it))),
        );
        let is_rival =
            |file: &&File| file.shown != counted.shown && !imports.iter().any(|line| names(line, file));
        let others =
            Vec::from_iter(self.sources().into_iter().filter(is_rival).map(|file| file.parts.join("/")));
        (!others.is_empty()).then(|| {
            format!(
                "Several sources were handed in. The score is that of {}, as no other passes more tests. It is not \
                 that of {}.",
                counted.parts.join("/"),
                list(others, "or")
            )
        })
    }

    pub fn workspace(&self, source: &File) -> Result<Workspace> {
        let folder = scratch_folder()?;
        let place = |file: &File, name: &str| -> PathBuf {
            let parts = file.folder().iter().map(String::as_str).chain([name]);
            folder.path().join(PathBuf::from_iter(parts.map(safe_name)))
        };
        let path = place(source, without_txt(source.name()));
        copy(source, &path).with_context(|| format!("cannot copy {}", source.shown))?;

        let others: Vec<&File> = self.files.iter().chain(self.named_by(source)).collect();
        let as_named = others.iter().map(|file| (file, file.name().to_owned()));
        let first_names = others.iter().filter_map(|file| Some((file, first_name(file.name())?)));
        for (file, name) in as_named.chain(first_names).filter(|(file, _)| file.content.is_ok()) {
            match copy(file, &place(file, &name)) {
                // Of two files with one name, the first stays.
                Err(error) if matches!(error.kind(), ErrorKind::AlreadyExists | ErrorKind::NotADirectory) => {
                }
                copied => copied.with_context(|| format!("cannot copy {}", file.shown))?,
            }
        }
        Ok(Workspace { folder, source: path })
    }

    /// The loose files that a source names, and those that they name.
    fn named_by(&self, source: &File) -> Vec<&File> {
        let (mut named, mut rest) = (Vec::new(), Vec::from_iter(self.beside.iter()));
        let (mut read, mut next) = (0, Some(source));
        while let Some(file) = next {
            let text = file.text();
            named.extend(rest.extract_if(.., |other| names(&text, other)));
            next = named.get(read).copied();
            read += 1;
        }
        named
    }
}

fn source_indices(files: &[File]) -> impl Iterator<Item = usize> {
    (0..files.len()).filter(|&index| files[index].is_source())
}

fn stem(file: &File) -> &str {
    without_txt(file.name()).rsplit_once('.').map_or("", |(stem, _)| stem)
}

/// Whether a text has a file's name, without its extension, as a whole word.
fn names(text: &str, file: &File) -> bool {
    let in_word = |c: char| c.is_alphanumeric() || c == '_';
    text.match_indices(stem(file))
        .any(|(at, stem)| !text[..at].ends_with(in_word) && !text[at + stem.len()..].starts_with(in_word))
}

/// The name by which a source knows a helper file: `io.h` for `io.h.txt`, and for `io-1.h`, as Canvas calls a
/// second upload.
fn first_name(name: &str) -> Option<String> {
    let (stem, extension) = without_txt(name).rsplit_once('.')?;
    let upload = stem.rsplit_once('-').filter(|(_, number)| number.parse::<u8>().is_ok());
    let first = format!("{}.{extension}", upload.map_or(stem, |(stem, _)| stem));
    (first != name && (is_source(name) || is_header(name))).then_some(first)
}

fn copy(file: &File, to: &Path) -> io::Result<()> {
    let mut from = fs::File::open(file.content.as_ref().map_err(|why| io::Error::other(why.clone()))?)?;
    to.parent().map_or(Ok(()), fs::create_dir_all)?;
    io::copy(&mut from, &mut fs::File::create_new(to)?).map(drop)
}

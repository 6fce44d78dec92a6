//! The table of languages. Each row lies in a file of its own, beside its recipe.

macro_rules! words {
    ($($word:expr),* $(,)?) => { Vec::from([$(std::ffi::OsString::from($word)),*]) };
}

mod c;
mod go;
mod java;
mod javascript;
mod pascal;
mod python;
mod rust;

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::output::CompilerOutput;
use super::source::{Driver, Source};
use crate::source::tokens::{Syntax, Tokens};

pub const LANGUAGES: [&Language; 8] = [
    &c::C,
    &c::CPP,
    &rust::RUST,
    &python::PYTHON,
    &java::JAVA,
    &pascal::PASCAL,
    &go::GO,
    &javascript::JAVASCRIPT,
];

/// Patterns are those of [`Tokens::find`]. A sign is a piece of a compiler's message.
pub struct Language {
    pub name: &'static str,
    /// The first is the one by which a driver goes.
    pub extensions: &'static [&'static str],
    pub syntax: Syntax,
    /// Patterns of reading the input.
    pub reads: &'static [&'static str],
    /// Patterns that the name of a file follows.
    pub opens: &'static [&'static str],
    /// The first is tried first.
    pub dialects: &'static [Dialect],
    /// Signs that the first error is one in any dialect. After any other, one more dialect is tried on a guess.
    pub hopeless: &'static [&'static str],
    /// What to tell the author after these signs.
    pub advice: &'static [(&'static [&'static str], &'static str)],
    pub recipe: fn(&Job) -> Result<Recipe>,
    pub is_compiled: bool,
    pub has_sanitizers: bool,
}

pub struct Dialect {
    /// As the recipe knows it.
    pub name: &'static str,
    /// As people know it.
    pub title: &'static str,
    /// Signs that call for it.
    pub signs: &'static [&'static str],
    /// Patterns that rule it out.
    pub unless: &'static [&'static str],
    /// Whether a bare function is tried in it first.
    pub is_leetcodes: bool,
    /// What to say if it was needed.
    pub warning: Option<&'static str>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Sanitizers {
    Off,
    /// Quick to build, and slow to run.
    Quick,
    Optimised,
}

/// All that a recipe follows from.
pub struct Job<'a> {
    pub source: &'a Source,
    pub code: &'a Tokens<'a>,
    pub driver: Option<Driver<'a>>,
    pub folder: &'a Path,
    pub sanitizers: Sanitizers,
    pub dialect: &'static str,
    /// What the compiler has said so far, in this dialect.
    pub complaints: &'a CompilerOutput,
}

/// One way to build a source and to run the result. Making one touches no file.
#[derive(Default)]
pub struct Recipe {
    /// The source as it is built, unless that is the user's own file. Its lines keep their numbers.
    pub copy: Option<(PathBuf, String)>,
    pub files: Vec<(PathBuf, String)>,
    /// The first of these commands that starts is given the arguments.
    pub tools: Vec<Vec<OsString>>,
    pub arguments: Vec<OsString>,
    pub variables: &'static [(&'static str, &'static str)],
    /// Whether the tool prints its own path, which is then the first word of `run`.
    pub names_itself: bool,
    pub run: Vec<OsString>,
    pub warnings: Vec<String>,
}

/// What most rows share.
const SYNTAX: Syntax = Syntax {
    comments: &[("//", "\n"), ("/*", "*/")],
    quotes: &["\""],
    has_escapes: true,
    ignores_case: false,
    directive: None,
};
const DIALECT: Dialect =
    Dialect { name: "", title: "", signs: &[], unless: &[], is_leetcodes: false, warning: None };

impl Language {
    /// Capitals make no difference to an extension, except that `.C` is C++.
    pub fn of(path: &Path) -> Option<&'static Self> {
        let extension = path.extension()?.to_str()?;
        let named = |extension: &str| LANGUAGES.into_iter().find(|it| it.extensions.contains(&extension));
        named(extension).or_else(|| named(&extension.to_lowercase()))
    }
}

impl Job<'_> {
    fn file(&self, name: &str, text: impl Into<String>) -> (PathBuf, String) {
        (self.folder.join(name), text.into())
    }

    /// A copy named as the user's file is, for the sake of stack traces.
    fn copy(&self, extension: &str, text: String) -> (PathBuf, String) {
        let name = self.source.path.with_extension(extension);
        (self.folder.join("source").join(name.file_name().unwrap_or_default()), text)
    }

    /// A copy with this text, unless the user's own file has it.
    fn copy_if_changed(&self, extension: &str, text: String) -> Option<(PathBuf, String)> {
        (!self.source.is_as_saved || text != self.source.text).then(|| self.copy(extension, text))
    }

    /// The file to build.
    fn path(&self, copy: &Option<(PathBuf, String)>) -> PathBuf {
        copy.as_ref().map_or(&self.source.path, |(path, _)| path).clone()
    }

    fn executable(&self) -> PathBuf {
        self.folder.join(format!("solution{}", env::consts::EXE_SUFFIX))
    }
}

impl Recipe {
    pub fn builds_as(&self, other: &Self) -> bool {
        (&self.copy, &self.files, &self.tools, &self.arguments)
            == (&other.copy, &other.files, &other.tools, &other.arguments)
    }
}

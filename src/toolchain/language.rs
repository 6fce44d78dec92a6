//! What pecking must know of a language to build it.

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::installation::Installation;
use super::output::CompilerOutput;
use super::recipe::{DIALECT, Dialect, Profile, Recipe, Workaround};
use crate::driver::Driver;
use crate::source::{Grammar, Rewrite, Source, Syntax, Tokens};

macro_rules! words {
    ($($word:expr),* $(,)?) => { Vec::from([$(std::ffi::OsString::from($word)),*]) };
}
pub(super) use words;

/// Patterns are those of [`Tokens::find`]. A sign is a piece of a compiler's message.
pub struct Language {
    pub name: &'static str,
    /// The first is the one by which a driver goes.
    pub extensions: &'static [&'static str],
    pub syntax: Syntax,
    /// With one, pecking can look for a fix.
    pub grammar: Option<Grammar>,
    pub smallest_program: &'static str,
    /// Patterns of reading the input.
    pub reads: &'static [&'static str],
    /// Patterns that the name of a file follows.
    pub opens: &'static [&'static str],
    /// The first is tried first.
    pub dialects: &'static [Dialect],
    /// Whether the user's flags choose the dialect, so that no other can be tried.
    pub is_dialect_fixed: fn() -> bool,
    /// Signs that the first error is one in any dialect. After any other, one more dialect is tried on a guess.
    pub fatal_errors: &'static [&'static str],
    /// Signs of faults that pecking finds when it builds, and a judge only when it runs the program.
    pub runtime_errors: &'static [&'static str],
    /// What to tell the author after these signs.
    pub advice: &'static [(&'static [&'static str], &'static str)],
    pub commands: fn(&Target) -> Result<Commands>,
    /// Asks one of those commands where its toolchain lives.
    pub locate: fn(&[OsString]) -> Installation,
    /// What a bare function needs, so that the driver can call it.
    pub fit_to_driver: fn(&Tokens, &Driver) -> Vec<Rewrite>,
    /// Workarounds that may make the source build.
    pub after_failure: fn(&Attempt) -> Vec<Workaround>,
    /// Workarounds that change what a valid program does.
    pub after_success: fn(&Attempt) -> Vec<Workaround>,
    pub is_compiled: bool,
    pub has_sanitizers: bool,
}

/// A text to build, how, and in which folder.
pub struct Target<'a> {
    pub source: &'a Source,
    pub code: &'a Tokens<'a>,
    pub recipe: &'a Recipe,
    pub folder: &'a Path,
}

/// A source as its author wrote it, and what the compiler said when it was built by a recipe.
pub struct Attempt<'a> {
    pub source: &'a Source,
    pub code: &'a Tokens<'a>,
    pub recipe: &'a Recipe,
    pub output: &'a CompilerOutput,
    /// Whether the executable holds a text, which shows that the compiler did not leave that text out.
    pub holds: &'a dyn Fn(&str) -> bool,
}

/// What builds a target, and what runs the result. Making them touches no file.
#[derive(Default)]
pub struct Commands {
    /// The text as it is built, unless the compiler is given the user's own file.
    pub copy: Option<(PathBuf, String)>,
    pub files: Vec<(PathBuf, String)>,
    /// The first of these that starts is given the flags, which the user is shown, and then the arguments.
    pub tools: Vec<Vec<OsString>>,
    pub flags: Vec<OsString>,
    pub arguments: Vec<OsString>,
    pub variables: &'static [(&'static str, &'static str)],
    /// A large header that the source starts with, and that may be precompiled.
    pub header: Option<&'static str>,
    /// Whether the tool prints its own path, which is then the first word of `run`.
    pub prints_own_path: bool,
    /// If it is empty, the executable in the scratch folder is run.
    pub run: Vec<OsString>,
    /// Why it cannot run, even if it compiles.
    pub fault: Option<String>,
}

/// What most rows share.
pub const LANGUAGE: Language = Language {
    name: "",
    extensions: &[],
    syntax: SYNTAX,
    grammar: None,
    smallest_program: "",
    reads: &[],
    opens: &[],
    dialects: &[DIALECT],
    is_dialect_fixed: || false,
    fatal_errors: &[],
    runtime_errors: &[],
    advice: &[],
    commands: |_| Ok(Commands::default()),
    locate: |_| Installation::default(),
    fit_to_driver: |_, _| Vec::new(),
    after_failure: |_| Vec::new(),
    after_success: |_| Vec::new(),
    is_compiled: true,
    has_sanitizers: false,
};
pub const SYNTAX: Syntax = Syntax {
    comments: &[("//", "\n"), ("/*", "*/")],
    quotes: &["\""],
    has_escapes: true,
    ignores_case: false,
    has_includes: false,
};
/// As a fatal error, it means that only a sign calls for another dialect.
pub const ANY_ERROR: &str = "";

impl Language {
    pub fn tokens<'a>(&self, source: &'a Source) -> Tokens<'a> {
        Tokens::new(&source.text, &self.syntax)
    }

    pub fn plain_recipe(&self, driver: Option<&'static Driver>, profile: Profile) -> Recipe {
        let judges =
            self.dialects.iter().find(|it| driver.is_some_and(|driver| driver.dialect == Some(it.name)));
        Recipe::new(judges.unwrap_or(&self.dialects[0]), driver, profile)
    }

    /// The source as the recipe's driver and workarounds need it. Its lines keep their numbers.
    pub fn rewrite(&self, source: &Source, recipe: &Recipe) -> Source {
        let code = self.tokens(source);
        let for_driver = recipe.driver.map(|driver| (self.fit_to_driver)(&code, driver));
        source.with_text(code.rewritten(for_driver.iter().flatten().chain(recipe.rewrites())))
    }

    pub fn workarounds_after_failure(&self, attempt: &Attempt) -> Vec<Workaround> {
        let invisible = attempt.code.invisible.first().map(|edit| {
            let line = attempt.code.text[..edit.span.start].matches('\n').count() + 1;
            let warning = format!(
                "The source has invisible characters, the first on line {line}, as if it was copied from a web \
                 page. pecking ignored them, but the judge may refuse them."
            );
            Workaround::new([Rewrite::Invisible], warning)
        });
        invisible.into_iter().chain((self.after_failure)(attempt)).collect()
    }
}

/// Capitals make no difference, except that `.C` is not `.c`.
pub fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    let own = path.extension().unwrap_or_default();
    extensions
        .iter()
        .any(|&it| if own == "C" || it == "C" { own == it } else { own.eq_ignore_ascii_case(it) })
}

pub fn executable(folder: &Path) -> PathBuf {
    folder.join(format!("solution{}", env::consts::EXE_SUFFIX))
}

impl Target<'_> {
    pub fn file(&self, name: &str, text: impl Into<String>) -> (PathBuf, String) {
        (self.folder.join(name), text.into())
    }

    /// The files that the workarounds supply, within this folder of the scratch folder.
    pub fn supplied_files(&self, folder: &str) -> Vec<(PathBuf, String)> {
        self.recipe.files().map(|(name, text)| self.file(&format!("{folder}{name}"), text)).collect()
    }

    /// A copy named as the user's file is, for the sake of stack traces.
    pub fn copy(&self, extension: &str, text: impl Into<String>) -> (PathBuf, String) {
        let name = self.source.path.with_extension(extension);
        (self.folder.join("source").join(name.file_name().unwrap_or_default()), text.into())
    }

    /// The file to build.
    pub fn path(&self, copy: &Option<(PathBuf, String)>) -> PathBuf {
        copy.as_ref().map_or(&self.source.path, |(path, _)| path).clone()
    }
}

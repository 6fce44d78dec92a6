//! How to build a text, as a value.

use std::ffi::OsString;
use std::fmt;

use crate::driver::Driver;
use crate::source::{Rewrite, Source};
use crate::words::{list, printable};
use Addition::{File, Flag, Neighbour, Prelude};

#[derive(Clone)]
pub struct Recipe {
    pub(super) dialect: &'static Dialect,
    /// It calls a bare function.
    pub(super) driver: Option<&'static Driver>,
    pub(super) profile: Profile,
    pub(super) workarounds: Vec<Workaround>,
    /// Those of all its workarounds, each once.
    pub(super) additions: Vec<Addition>,
}

pub struct Dialect {
    /// As the compiler knows it.
    pub name: &'static str,
    /// As people know it, where that is not the language's name.
    pub title: &'static str,
    /// Signs that call for it.
    pub signs: &'static [&'static str],
    /// Patterns that rule it out.
    pub unless: &'static [&'static str],
    /// Whether it is newer than the first, so that a judge which names its dialect has it.
    pub is_new: bool,
    /// What to say if it was needed.
    pub warning: &'static str,
}

pub const DIALECT: Dialect =
    Dialect { name: "", title: "", signs: &[], unless: &[], is_new: false, warning: "" };

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Profile {
    /// As a judge builds.
    Optimised,
    /// Quick to build, and slow to run.
    Unoptimised,
    OptimisedWithSanitizers,
    UnoptimisedWithSanitizers,
}

/// What lets an old or foreign source build here, or do here what it did on its judge.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Workaround {
    /// With none, it only warns of a fault that must not be hidden.
    pub(super) additions: Vec<Addition>,
    /// It is empty where this machine differs from the judges, and the source is not at fault.
    pub(super) warning: String,
}

/// One thing that a workaround adds to a build.
#[derive(Clone, Debug, PartialEq)]
pub enum Addition {
    Flag(OsString),
    /// Text that the compiler reads before the source.
    Prelude(String),
    /// The name and the text of a header, a class or a unit that is not installed.
    File(String, String),
    /// Another file of the program.
    Neighbour(Source),
    Rewrite(Rewrite),
}

impl From<Rewrite> for Addition {
    fn from(rewrite: Rewrite) -> Self {
        Self::Rewrite(rewrite)
    }
}

impl Profile {
    pub(super) fn has_sanitizers(self) -> bool {
        matches!(self, Self::OptimisedWithSanitizers | Self::UnoptimisedWithSanitizers)
    }
}

impl Workaround {
    /// With no additions, it is nothing.
    pub(super) fn new(
        additions: impl IntoIterator<Item: Into<Addition>>,
        warning: impl Into<String>,
    ) -> Self {
        let additions = Vec::from_iter(additions.into_iter().map(Into::into));
        Self { warning: if additions.is_empty() { String::new() } else { warning.into() }, additions }
    }

    pub(super) fn warning_only(warning: impl Into<String>) -> Self {
        Self { additions: Vec::new(), warning: warning.into() }
    }

    pub(super) fn silent(additions: impl IntoIterator<Item: Into<Addition>>) -> Self {
        Self::new(additions, "")
    }
}

impl fmt::Display for Workaround {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.warning)
    }
}

impl Recipe {
    /// With no workaround.
    pub(super) fn new(dialect: &'static Dialect, driver: Option<&'static Driver>, profile: Profile) -> Self {
        Self { dialect, driver, profile, workarounds: Vec::new(), additions: Vec::new() }
    }

    pub(super) fn is_cpp(&self) -> bool {
        self.dialect.name.contains("++")
    }

    /// Takes those of the workarounds that add something or only warn. Says whether anything was added.
    pub(super) fn extend(&mut self, found: impl IntoIterator<Item = Workaround>) -> bool {
        let known = self.additions.len();
        for workaround in found {
            let is_new = workaround.additions.iter().any(|it| !self.additions[..known].contains(it));
            for addition in &workaround.additions {
                self.additions.extend((!self.additions.contains(addition)).then(|| addition.clone()));
            }
            if is_new || workaround.additions.is_empty() && !self.workarounds.contains(&workaround) {
                self.workarounds.push(workaround);
            }
        }
        self.additions.len() > known
    }

    pub(super) fn flags(&self) -> impl Iterator<Item = OsString> {
        self.additions.iter().filter_map(|it| if let Flag(flag) = it { Some(flag.clone()) } else { None })
    }

    pub(super) fn prelude(&self) -> String {
        let text = |it: &Addition| if let Prelude(text) = it { format!("{text}\n") } else { String::new() };
        self.additions.iter().map(text).collect()
    }

    pub(super) fn files(&self) -> impl Iterator<Item = (&String, &String)> {
        self.additions
            .iter()
            .filter_map(|it| if let File(name, text) = it { Some((name, text)) } else { None })
    }

    pub(super) fn neighbours(&self) -> impl Iterator<Item = &Source> {
        self.additions.iter().filter_map(|it| if let Neighbour(file) = it { Some(file) } else { None })
    }

    pub(super) fn rewrites(&self) -> impl Iterator<Item = &Rewrite> {
        self.additions
            .iter()
            .filter_map(|it| if let Addition::Rewrite(rule) = it { Some(rule) } else { None })
    }

    /// What the author should hear of.
    pub fn warnings(&self) -> Vec<Workaround> {
        let is_judges = self.driver.is_some_and(|driver| driver.dialect.is_some() && self.dialect.is_new);
        let dialect = Workaround::warning_only(if is_judges { "" } else { self.dialect.warning });
        // They may have been found one at a time, and get one warning.
        let names = self.neighbours().map(|file| format!("`{}`", printable(&file.name(), 100)));
        let warning = format!(
            "The program is in several files, so pecking built the source with {}. The judge may take only one file.",
            list(names, "and")
        );
        let neighbours = self.neighbours().next().map(|_| Workaround::warning_only(warning));
        let all = [dialect].into_iter().chain(neighbours).chain(self.workarounds.iter().cloned());
        all.filter(|workaround| !workaround.warning.is_empty()).collect()
    }
}

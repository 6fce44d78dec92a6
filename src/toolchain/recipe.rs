//! How to build a text, as a value.

use std::ffi::OsString;
use std::fmt;
use std::path::{Path, PathBuf};

use super::languages::{Dialect, Language};
use crate::driver::Driver;
use crate::source::{Rewrite, Source, edited};
use crate::words::{list, printable};

#[derive(Clone)]
pub struct Recipe {
    pub(super) language: &'static Language,
    pub(super) dialect: &'static Dialect,
    /// It calls a bare function.
    pub(super) driver: Option<&'static Driver>,
    pub(super) profile: Profile,
    pub(super) workarounds: Vec<Workaround>,
}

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
#[derive(Clone, Debug, PartialEq)]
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
    /// The path and the text of another file of the program.
    Neighbour(PathBuf, String),
    Rewrite(Rewrite),
}

impl Profile {
    pub(super) fn is_optimised(self) -> bool {
        matches!(self, Self::Optimised | Self::OptimisedWithSanitizers)
    }

    pub(super) fn has_sanitizers(self) -> bool {
        matches!(self, Self::OptimisedWithSanitizers | Self::UnoptimisedWithSanitizers)
    }
}

impl Workaround {
    /// With no additions, it is nothing.
    pub(super) fn new(additions: impl IntoIterator<Item = Addition>, warning: impl Into<String>) -> Self {
        let additions = Vec::from_iter(additions);
        Self { warning: if additions.is_empty() { String::new() } else { warning.into() }, additions }
    }

    pub(super) fn warning_only(warning: impl Into<String>) -> Self {
        Self { additions: Vec::new(), warning: warning.into() }
    }

    pub(super) fn silent(additions: impl IntoIterator<Item = Addition>) -> Self {
        Self::new(additions, "")
    }
}

impl fmt::Display for Workaround {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.warning)
    }
}

impl Recipe {
    /// The plain recipe for another dialect.
    pub(super) fn in_dialect(&self, dialect: &'static Dialect) -> Self {
        Self { dialect, workarounds: Vec::new(), ..*self }
    }

    pub fn with_profile(&self, profile: Profile) -> Self {
        Self { profile, ..self.clone() }
    }

    /// This recipe with those of the workarounds that change something more. `None` if none does.
    pub(super) fn extended(&self, found: &[Workaround]) -> Option<Self> {
        let is_new = |addition: &Addition| self.additions().all(|old| old != addition);
        let mut recipe = self.clone();
        recipe.workarounds.extend(found.iter().filter(|it| it.additions.iter().any(is_new)).cloned());
        (recipe.workarounds.len() > self.workarounds.len()).then_some(recipe)
    }

    /// Each once.
    pub(super) fn additions(&self) -> impl Iterator<Item = &Addition> {
        let all = self.workarounds.iter().flat_map(|workaround| &workaround.additions);
        let is_first = {
            let all = all.clone();
            move |&(index, addition): &(usize, &Addition)| !all.clone().take(index).any(|old| old == addition)
        };
        all.enumerate().filter(is_first).map(|(_, addition)| addition)
    }

    pub(super) fn flags(&self) -> impl Iterator<Item = OsString> {
        self.additions().filter_map(|addition| {
            if let Addition::Flag(flag) = addition { Some(flag.clone()) } else { None }
        })
    }

    pub(super) fn prelude(&self) -> String {
        let text = |addition: &Addition| {
            if let Addition::Prelude(text) = addition { format!("{text}\n") } else { String::new() }
        };
        self.additions().map(text).collect()
    }

    pub(super) fn files(&self) -> impl Iterator<Item = (&str, &str)> {
        self.additions().filter_map(|it| {
            if let Addition::File(name, text) = it { Some((&**name, &**text)) } else { None }
        })
    }

    pub(super) fn neighbours(&self) -> impl Iterator<Item = (&Path, &str)> {
        self.additions().filter_map(|it| {
            if let Addition::Neighbour(path, text) = it { Some((&**path, &**text)) } else { None }
        })
    }

    pub(super) fn rewrites(&self) -> impl Iterator<Item = &Rewrite> {
        self.additions()
            .filter_map(|addition| if let Addition::Rewrite(it) = addition { Some(it) } else { None })
    }

    /// The source as the driver and the workarounds need it. Its lines keep their numbers.
    pub(super) fn rewrite(&self, source: &Source) -> Source {
        let code = self.language.tokens(source);
        let for_driver = self.driver.map(|driver| (self.language.fit_to_driver)(&code, driver));
        let rewrites = for_driver.iter().flatten().chain(self.rewrites());
        let edits: Vec<_> = rewrites.flat_map(|rewrite| rewrite.edits(&code)).collect();
        source.with_text(edited(&source.text, &edits))
    }

    /// What the author should hear of.
    pub fn warnings(&self) -> Vec<Workaround> {
        let is_judges = self.driver.is_some_and(|driver| driver.dialect.is_some() && self.dialect.is_new);
        let dialect = Workaround::warning_only(if is_judges { "" } else { self.dialect.warning });
        // They may have been found one at a time, and get one warning.
        let names = self.neighbours().filter_map(|(path, _)| path.file_name());
        let names = list(names.map(|name| format!("`{}`", printable(&name.to_string_lossy(), 100))), "and");
        let neighbours = (!names.is_empty()).then(|| {
            Workaround::warning_only(format!(
                "The program is in several files, so pecking built the source with {names}. The judge may take \
                 only one file."
            ))
        });
        let all = [dialect].into_iter().chain(neighbours).chain(self.workarounds.iter().cloned());
        all.filter(|workaround| !workaround.warning.is_empty()).collect()
    }
}

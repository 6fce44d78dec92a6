//! What to try after a compile has failed, and which failure to show when nothing is left.

use anyhow::Result;

use super::BuildError;
use super::languages::{Dialect, Recipe};
use super::output::CompilerOutput;
use super::source::Source;
use crate::source::tokens::Tokens;

/// A dialect, and all that the compiler has said of the source in it. A recipe follows from the two.
#[derive(Clone)]
pub struct Attempt {
    pub dialect: &'static Dialect,
    pub complaints: CompilerOutput,
}

pub struct Failures<'a> {
    source: &'a Source,
    code: &'a Tokens<'a>,
    tried: Vec<(&'static Dialect, Recipe)>,
    /// All that was said, in any dialect.
    heard: CompilerOutput,
    most_useful: Option<Attempt>,
    has_guessed: bool,
}

impl Attempt {
    pub fn new(dialect: &'static Dialect) -> Self {
        Self { dialect, complaints: CompilerOutput::default() }
    }
}

impl<'a> Failures<'a> {
    pub fn new(source: &'a Source, code: &'a Tokens<'a>) -> Self {
        Self {
            source,
            code,
            tried: vec![],
            heard: CompilerOutput::default(),
            most_useful: None,
            has_guessed: false,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.tried.is_empty()
    }

    pub fn add(&mut self, dialect: &'static Dialect, recipe: Recipe, said: &CompilerOutput) {
        // Another dialect's errors mislead, unless it gets further, or as far and was called for.
        let is_more_useful = self.most_useful.as_ref().is_none_or(|old| {
            let allowance = usize::from(old.complaints.has_any(dialect.signs));
            old.dialect.name == dialect.name || said.weight() < old.complaints.weight() + allowance
        });
        if is_more_useful {
            self.most_useful = Some(Attempt { dialect, complaints: said.clone() });
        }
        self.heard = self.heard.and(said);
        self.tried.push((dialect, recipe));
    }

    /// The first of these with a recipe not yet tried: a dialect that the last complaints call for, the same
    /// dialect mended, a dialect that earlier complaints called for, and one guess.
    pub fn next(
        &mut self,
        said: &CompilerOutput,
        mended: Attempt,
        recipe: impl Fn(&Attempt) -> Result<Recipe>,
    ) -> Option<Attempt> {
        let language = self.source.language;
        let is_new = |attempt: &Attempt| {
            recipe(attempt).is_ok_and(|new| self.tried.iter().all(|(_, old)| !new.builds_as(old)))
        };
        let others = language.dialects.iter().filter(|dialect| {
            !self.code.has_any(dialect.unless) && self.tried.iter().all(|(old, _)| old.name != dialect.name)
        });
        let called_for = |complaints: &CompilerOutput| {
            others.clone().filter(|dialect| complaints.has_any(dialect.signs)).map(Attempt::new).find(is_new)
        };
        let next = called_for(said).or(Some(mended).filter(is_new)).or_else(|| called_for(&self.heard));
        let is_hopeless = language.hopeless.iter().any(|sign| said.first_error().contains(sign));
        if next.is_some() || is_hopeless || self.has_guessed {
            return next;
        }
        self.has_guessed = true;
        others.map(Attempt::new).find(is_new)
    }

    /// `advice` takes the place of the language's own.
    pub fn refusal(self, advice: Option<&str>) -> BuildError {
        let usual = self.source.language.advice.iter().find(|(signs, _)| self.heard.has_any(signs));
        let complaints = self.most_useful.map(|attempt| attempt.complaints).unwrap_or_default();
        complaints.refusal(&self.source.path, advice.or(usual.map(|&(_, advice)| advice)))
    }
}

//! What to try after a compile has failed, and which errors to show when nothing is left.

use super::bare_function::expectation;
use super::error::{BuildError, MissingTool};
use super::language::{Attempt, Language};
use super::output::CompilerOutput;
use super::recipe::{Dialect, Recipe};
use crate::source::Source;

/// A recipe that failed, and what the compiler said.
type Failure = (Recipe, CompilerOutput);

pub struct Failures<'a> {
    language: &'a Language,
    source: &'a Source,
    all: Vec<Failure>,
    has_guessed: bool,
}

impl<'a> Failures<'a> {
    pub fn new(language: &'a Language, source: &'a Source) -> Self {
        Self { language, source, all: Vec::new(), has_guessed: false }
    }

    fn has_any(&self, signs: &[&str]) -> bool {
        self.all.iter().any(|(_, output)| output.has_any(signs))
    }

    /// Notes a failure, and gives the first of these that there is: a dialect that its output calls for, its
    /// recipe with more workarounds, a dialect that earlier output called for, and one guess at a dialect.
    pub fn next(&mut self, recipe: &Recipe, output: &CompilerOutput) -> Option<Recipe> {
        self.all.push((recipe.clone(), output.clone()));
        let Self { language, source, .. } = *self;
        let code = &language.tokens(source);
        let is_tried = |dialect: &Dialect| self.all.iter().any(|(old, _)| old.dialect.name == dialect.name);
        let is_left =
            |it: &&Dialect| !is_tried(it) && !code.has_any(it.unless) && !(language.is_dialect_fixed)();
        let dialects = Vec::from_iter(language.dialects.iter().filter(is_left));
        let plain = |dialect: &&'static Dialect| Recipe::new(dialect, recipe.driver, recipe.profile);

        if let Some(called_for) = dialects.iter().find(|it| output.has_any(it.signs)) {
            return Some(plain(called_for));
        }
        let attempt = Attempt { source, code, recipe, output, holds: &|_| false };
        let mut extended = recipe.clone();
        if extended.extend(language.workarounds_after_failure(&attempt)) {
            return Some(extended);
        } else if let Some(called_for_earlier) = dialects.iter().find(|it| self.has_any(it.signs)) {
            return Some(plain(called_for_earlier));
        }
        let is_fatal = language.fatal_errors.iter().any(|sign| output.first_error().contains(sign));
        let may_guess = !is_fatal && !std::mem::replace(&mut self.has_guessed, true);
        dialects.first().filter(|_| may_guess).map(plain)
    }

    /// If the compiler never named it, the compiler itself may be broken.
    pub fn name_the_source(&self) -> bool {
        self.all.iter().any(|(_, output)| output.0.contains(&self.source.name()))
    }

    /// What to report when this recipe could not be tried. A dialect with no compiler matters only if the
    /// source called for it.
    pub fn explain(&self, recipe: &Recipe, error: BuildError) -> BuildError {
        match (error, self.all.first()) {
            (BuildError::Machine(error), Some((_, first))) if error.is::<MissingTool>() => {
                let (path, title) = (self.source.path.display(), recipe.dialect.title);
                let title = if title.is_empty() { self.language.name } else { title };
                let why = format!("{path} seems to be {title} ({})", first.first_error());
                if self.has_any(recipe.dialect.signs) { error.context(why).into() } else { self.refusal() }
            }
            (error, _) => error,
        }
    }

    pub fn refusal(&self) -> BuildError {
        let best = self.all.iter().reduce(|old, new| if self.is_more_useful(new, old) { new } else { old });
        let ((recipe, output), path) = (best.expect("a compile has failed"), &self.source.path);
        let advice = self.language.advice.iter().find(|(signs, _)| self.has_any(signs));
        let first = output.first_error();
        let for_driver = recipe.driver.filter(|it| first.contains("driver.") || first.contains(it.function));
        let advice = advice.map(|(_, advice)| advice.to_string()).or(for_driver.map(expectation));
        output.refusal(path, advice, output.has_any(self.language.runtime_errors))
    }

    fn is_more_useful(&self, (recipe, output): &Failure, (old, old_output): &Failure) -> bool {
        // Another dialect's errors mislead unless it gets further. As far is enough if it was called for, or if
        // the first error was put on a line that the source does not have.
        let line = old_output.line_numbers(&self.source.path, &["error"]).first().copied();
        let wins_a_tie =
            old_output.has_any(recipe.dialect.signs) || line > Some(self.source.text.lines().count());
        let gets_further = output.weight() < old_output.weight() + usize::from(wins_a_tie);
        // Errors in a rewritten text may be about words that the author never wrote.
        recipe.rewrites().next().is_none() && (old.dialect.name == recipe.dialect.name || gets_further)
    }
}

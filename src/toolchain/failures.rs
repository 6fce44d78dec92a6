//! What to try after a compile has failed, and which errors to show when nothing is left.

use super::bare_function::expectation;
use super::languages::Dialect;
use super::output::CompilerOutput;
use super::{BuildError, Recipe};
use crate::source::{Source, Tokens};

pub struct Failures<'a> {
    source: &'a Source,
    code: &'a Tokens<'a>,
    dialects: Vec<&'static str>,
    /// All that the compiler has said, in any dialect.
    all_output: CompilerOutput,
    /// The errors to show.
    most_useful: Option<(Recipe, CompilerOutput)>,
    has_guessed: bool,
}

impl<'a> Failures<'a> {
    pub fn new(source: &'a Source, code: &'a Tokens<'a>) -> Self {
        let all_output = CompilerOutput::default();
        Self { source, code, dialects: Vec::new(), all_output, most_useful: None, has_guessed: false }
    }

    pub fn is_empty(&self) -> bool {
        self.dialects.is_empty()
    }

    /// Notes a failure, and gives the first of these that there is: a dialect that its output calls for,
    /// `extended`, which is its recipe with more workarounds, a dialect that earlier output called for, and
    /// one guess.
    pub fn next(
        &mut self,
        recipe: &Recipe,
        output: CompilerOutput,
        extended: Option<Recipe>,
    ) -> Option<Recipe> {
        self.add(recipe, &output);
        let language = recipe.language;
        let is_left =
            |dialect: &&Dialect| !self.code.has_any(dialect.unless) && !self.dialects.contains(&dialect.name);
        let mut others = language.dialects.iter().filter(is_left).filter(|_| !(language.is_dialect_fixed)());
        let called_for = |output: &CompilerOutput| {
            others
                .clone()
                .find(|dialect| output.has_any(dialect.signs))
                .map(|dialect| recipe.in_dialect(dialect))
        };
        let next = called_for(&output).or(extended).or_else(|| called_for(&self.all_output));
        let is_fatal = language.fatal_errors.iter().any(|sign| output.first_error().contains(sign));
        if next.is_some() || is_fatal || self.has_guessed {
            return next;
        }
        let guess = others.next();
        self.has_guessed = true;
        guess.map(|dialect| recipe.in_dialect(dialect))
    }

    fn add(&mut self, recipe: &Recipe, output: &CompilerOutput) {
        // Errors in a rewritten text may be about words that the author never wrote. Another dialect's
        // mislead, unless it gets further, or as far and was called for, or as far where the first error is put
        // on a line that the source does not have.
        let is_more_useful = self.most_useful.as_ref().is_none_or(|(old, old_output)| {
            let line = old_output.line_numbers(&self.source.path, &["error"]).first().copied();
            let is_misplaced = line > Some(self.source.text.lines().count());
            let allowance = usize::from(is_misplaced || old_output.has_any(recipe.dialect.signs));
            recipe.rewrites().next().is_none()
                && (old.dialect.name == recipe.dialect.name
                    || output.weight() < old_output.weight() + allowance)
        });
        if is_more_useful {
            self.most_useful = Some((recipe.clone(), output.clone()));
        }
        self.all_output.0.extend(["\n", &output.0]);
        self.dialects.push(recipe.dialect.name);
    }

    /// If the compiler never named it, the compiler itself may be broken.
    pub fn name_the_source(&self) -> bool {
        self.source.path.file_name().is_some_and(|name| self.all_output.0.contains(&*name.to_string_lossy()))
    }

    /// The error where this recipe's compiler could not be started, though another's could.
    pub fn without_tool(self, recipe: &Recipe, error: anyhow::Error) -> BuildError {
        let (path, title) = (self.source.path.display(), recipe.dialect.title);
        match self.all_output.has_any(recipe.dialect.signs) {
            true => error
                .context(format!("{path} seems to be {title} ({})", self.all_output.first_error()))
                .into(),
            false => self.refusal(),
        }
    }

    pub fn refusal(self) -> BuildError {
        let (recipe, output) = self.most_useful.expect("a compile has failed");
        let advice = recipe.language.advice.iter().find(|(signs, _)| self.all_output.has_any(signs));
        let for_driver = recipe.driver.filter(|driver| {
            let first = output.first_error();
            first.contains("driver.") || first.contains(driver.function)
        });
        let advice = advice.map(|(_, advice)| advice.to_string()).or(for_driver.map(expectation));
        BuildError::Refused {
            reason: output.reason(),
            details: output.excerpt(&self.source.path, advice.as_deref()),
            is_runtime_error: output.has_any(recipe.language.runtime_errors),
        }
    }
}

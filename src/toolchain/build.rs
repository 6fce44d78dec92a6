//! From a source file to a program. The file as submitted is tried first, so most sources cost one compile.

use std::fs;
use std::path::Path;
use std::sync::OnceLock;

use anyhow::{Context, anyhow};

use super::bare_function::{self, Form};
use super::compile::{Built, Compiled, LIMITS, compile};
use super::error::BuildError;
use super::failures::Failures;
use super::language::{Attempt, Language, executable};
use super::output::CompilerOutput;
use super::recipe::{Addition, Profile, Recipe, Workaround};
use crate::driver::Driver;
use crate::process::{Program, Sandbox};
use crate::source::{Grammar, MAX_SOURCE_BYTES, NamedFile, Rewrite, Source, Tokens, Tree};

/// How GCC and Clang say that they have no sanitizers.
const NO_SANITIZERS: [&str; 6] = [
    "-lasan",
    "libasan",
    "libsanitizer.spec",
    "libclang_rt.asan",
    "option '-fsanitize",
    "-fsanitize=address is not",
];

type Cancel<'a> = &'a dyn Fn() -> bool;

pub struct Builder {
    source: Source,
    language: &'static Language,
    form: Form,
    /// The recipe that gave a program, from which later builds start.
    known: OnceLock<Recipe>,
    /// Every compiler and every program starts in it.
    sandbox: Option<Sandbox>,
}

impl Builder {
    /// `drivers` call a bare function, where the judge takes one.
    pub fn new(
        path: &Path,
        drivers: &'static [Driver],
        sandbox: Option<Sandbox>,
    ) -> Result<Self, BuildError> {
        let source = Source::read(path).with_context(|| format!("cannot read {}", path.display()));
        let Some(language) = Language::of(path) else {
            return Err(bare_function::unknown_language(path, source.ok().flatten(), drivers));
        };
        let Some(source) = source? else {
            let (path, megabytes) = (path.display(), MAX_SOURCE_BYTES >> 20);
            let reason = format!("{path} is over {megabytes} MB, which is larger than any judge takes");
            return Err(BuildError::refused(reason));
        };
        let form = Form::of(&source, language, drivers)?;
        Ok(Self { source, language, form, known: OnceLock::new(), sandbox })
    }

    /// For C and C++, whose headers may then lie in this folder too.
    pub fn including(self, folder: &Path) -> Self {
        let mut recipe = self.recipe(Profile::Optimised);
        recipe.extend([Workaround::silent(["-I".into(), folder.into()].map(Addition::Flag))]);
        Self { known: if self.can_sanitize() { recipe.into() } else { self.known }, ..self }
    }

    pub fn is_source(path: &Path) -> bool {
        Language::of(path).is_some()
    }

    pub fn source(&self) -> &Source {
        &self.source
    }

    pub fn language(&self) -> &'static str {
        self.language.name
    }

    pub fn grammar(&self) -> Option<Grammar> {
        self.language.grammar
    }

    pub fn tokens(&self) -> Tokens<'_> {
        self.language.tokens(&self.source)
    }

    /// The syntax tree of a text in the source's language.
    pub fn tree<'a>(&self, source: &'a Source) -> Option<Tree<'a>> {
        Tree::new(&self.language.tokens(source), self.grammar()?)
    }

    /// The function that a driver calls, once the source has been built with one.
    pub fn driven_function(&self) -> Option<&'static str> {
        Some(self.known.get()?.driver?.function)
    }

    pub fn is_confined(&self) -> bool {
        self.sandbox.is_some()
    }

    pub fn can_sanitize(&self) -> bool {
        self.language.has_sanitizers
    }

    /// Whether the program's stack is set when it is linked, whatever the shell's limit.
    pub fn links_stack(&self) -> bool {
        self.language.has_sanitizers && cfg!(any(windows, target_os = "macos"))
    }

    /// The files that the source may open, in order.
    pub fn named_files(&self) -> Vec<NamedFile> {
        self.tokens().named_files(self.language.opens)
    }

    /// False if the compiler has left the name out of the program.
    pub fn may_hold(&self, program: &Program, file: &NamedFile) -> bool {
        !self.language.has_sanitizers || holds(program, &file.literal.trim_matches('"').replace("\\\\", "\\"))
    }

    /// The source's text after these rewrites.
    pub fn rewritten(&self, rewrites: &[Rewrite]) -> String {
        self.tokens().rewritten(rewrites)
    }

    /// A builder of another text under the same name, such as the source with a fix. No one has read that
    /// text, so it runs in a sandbox wherever there is one.
    pub fn with_text(&self, text: String) -> Self {
        let sandbox = self.sandbox.clone().or_else(Sandbox::for_edits);
        Self { source: self.source.with_text(text), known: self.known.clone(), sandbox, ..*self }
    }

    pub fn build(&self, profile: Profile, cancel: Cancel) -> Result<Built, BuildError> {
        if profile.has_sanitizers() && !self.can_sanitize() {
            return Err(anyhow!("--sanitize is for C and C++").into());
        }
        let search = |driver| self.search(self.language.plain_recipe(driver, profile), cancel);
        let built = match self.known.get() {
            Some(_) => self.search(self.recipe(profile), cancel),
            None => self.form.build(&search, cancel),
        }?;
        self.known.get_or_init(|| built.recipe.clone());
        Ok(built)
    }

    /// The recipe that built the source, or else the plain one.
    fn recipe(&self, profile: Profile) -> Recipe {
        let known = self.known.get().map(|known| Recipe { profile, ..known.clone() });
        known.unwrap_or_else(|| self.language.plain_recipe(None, profile))
    }

    /// Another text, as the source's workarounds rewrite it.
    pub fn with_workarounds(&self, text: String) -> String {
        self.language.rewrite(&self.source.with_text(text), &self.recipe(Profile::Optimised)).text
    }

    /// Compiles another text as the source was compiled, with these additions too, and tries nothing else.
    pub fn compile_once(
        &self,
        text: String,
        more: &[Addition],
        profile: Profile,
        cancel: Cancel,
    ) -> Result<Compiled, BuildError> {
        let mut recipe = self.recipe(profile);
        recipe.extend([Workaround::silent(more.to_vec())]);
        self.with_text(text).compile(&recipe, cancel)
    }

    /// Whether this workaround adds anything to those that the source was built with.
    pub fn was_built_without(&self, workaround: &Workaround) -> bool {
        self.recipe(Profile::Optimised).extend([workaround.clone()])
    }

    /// Tries this recipe, and then each that the failures call for.
    fn search(&self, first: Recipe, cancel: Cancel) -> Result<Built, BuildError> {
        let (mut failures, mut next) = (Failures::new(self.language, &self.source), Some(first));
        while let Some(recipe) = next {
            let Compiled { built, output } =
                self.compile(&recipe, cancel).map_err(|it| failures.explain(&recipe, it))?;
            if let Some(built) = built {
                return self.after_success(built, &output, cancel);
            } else if recipe.profile.has_sanitizers() && output.has_any(&NO_SANITIZERS) {
                return Err(BuildError::NoSanitizers);
            }
            next = failures.next(&recipe, &output);
        }
        if !failures.name_the_source() {
            self.check_toolchain(cancel)?;
        }
        Err(failures.refusal())
    }

    fn compile(&self, recipe: &Recipe, cancel: Cancel) -> Result<Compiled, BuildError> {
        let source = self.language.rewrite(&self.source, recipe);
        compile(self.language, &source, recipe, self.sandbox.as_ref(), LIMITS, cancel)
    }

    /// Builds again if a workaround changes what the program does. If that fails, the first build stands.
    fn after_success(
        &self,
        mut plain: Built,
        output: &CompilerOutput,
        cancel: Cancel,
    ) -> Result<Built, BuildError> {
        let (mut recipe, holds) = (plain.recipe.clone(), &|text: &str| holds(&plain.program, text));
        let attempt = Attempt { source: &self.source, code: &self.tokens(), recipe: &recipe, output, holds };
        let found = (self.language.after_success)(&attempt);
        plain.recipe.extend(found.iter().filter(|it| it.additions.is_empty()).cloned());
        if !recipe.extend(found) {
            return Ok(plain);
        }
        match self.compile(&recipe, cancel) {
            // With undefined behaviour mended, the executable may hold code that was left out before.
            Ok(Compiled { built: Some(built), output }) => self.after_success(built, &output, cancel),
            Ok(_) | Err(BuildError::Refused { .. }) => Ok(plain),
            Err(error) => Err(error),
        }
    }

    /// Fails unless the smallest program of the language builds. Gives that program, which prints nothing.
    pub fn check_toolchain(&self, cancel: Cancel) -> Result<Program, BuildError> {
        let (language, sandbox) = (self.language, self.sandbox.as_ref());
        let source = self.source.with_text(language.smallest_program.into());
        let recipe = language.plain_recipe(None, Profile::Optimised);
        let Compiled { built, output } = compile(language, &source, &recipe, sandbox, LIMITS, cancel)?;
        let why =
            || format!("this machine cannot build any {} program: {}", language.name, output.first_error());
        Ok(built.with_context(why)?.program)
    }
}

/// Whether the executable holds this text.
fn holds(program: &Program, text: &str) -> bool {
    let bytes = program.folder.as_ref().and_then(|folder| fs::read(executable(folder.path())).ok());
    bytes.is_some_and(|bytes| String::from_utf8_lossy(&bytes).contains(text))
}

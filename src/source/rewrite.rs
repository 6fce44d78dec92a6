//! A rule that changes a source and moves none of its lines. It names no position, so it also fits the source after
//! a small edit.

use std::ops::Range;

use super::{Edit, Tokens, edited};

#[derive(Clone, Debug, PartialEq)]
pub enum Rewrite {
    /// Replaces each run of tokens that fits a pattern of [`Tokens::find`].
    Tokens {
        pattern: String,
        with: String,
        place: Place,
    },
    /// Replaces each string literal that is written so, quotes included.
    Literal {
        old: String,
        new: String,
    },
    /// Adds a statement at the end of each function of this name.
    EndOfFunction {
        name: String,
        statement: &'static str,
    },
    Prepend(String),
    Append(String),
    /// Replaces invisible characters between tokens with what they stand for.
    Invisible,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Place {
    Anywhere,
    /// In no function, class or namespace.
    TopLevel,
    InFunction(String),
    /// In no run that fits one of these patterns.
    Outside(Vec<String>),
}

impl Rewrite {
    pub fn tokens(pattern: impl Into<String>, with: impl Into<String>, place: Place) -> Self {
        Self::Tokens { pattern: pattern.into(), with: with.into(), place }
    }

    pub fn edits(&self, code: &Tokens) -> Vec<Edit> {
        match self {
            Self::Tokens { pattern, with, place } => {
                let (spans, text) =
                    (place.select(code, pattern).into_iter().map(|run| code.span(run)), code.text);
                let breaks = |span: &Range<usize>| "\n".repeat(text[span.clone()].matches('\n').count());
                spans.map(|span| Edit::new(span.clone(), format!("{with}{}", breaks(&span)))).collect()
            }
            Self::Literal { old, new } => {
                let literals = code.tokens.iter().filter(|token| token.text == old);
                literals.map(|token| Edit::new(token.span(), new)).collect()
            }
            Self::EndOfFunction { name, statement } => {
                let functions = code.functions().into_iter().filter(|it| it.name == name && !it.is_void);
                functions.map(|it| Edit::insert(code.tokens[it.body.end].at, *statement)).collect()
            }
            Self::Prepend(text) => vec![Edit::insert(0, text)],
            Self::Append(text) => vec![Edit::insert(code.text.len(), format!("\n{text}\n"))],
            Self::Invisible => code.invisible.clone(),
        }
    }
}

impl Tokens<'_> {
    pub fn rewritten<'a>(&self, rewrites: impl IntoIterator<Item = &'a Rewrite>) -> String {
        edited(self.text, &Vec::from_iter(rewrites.into_iter().flat_map(|rewrite| rewrite.edits(self))))
    }
}

impl Place {
    fn select(&self, code: &Tokens, pattern: &str) -> Vec<Range<usize>> {
        let mut runs = code.find(pattern);
        match self {
            Self::Anywhere => {}
            Self::TopLevel => runs.retain(|run| code.owners(run.start) == Some(Vec::new())),
            Self::InFunction(name) => {
                let functions = code.functions();
                // A lambda within the function is another function.
                let innermost = |at: usize| functions.iter().rfind(|function| function.body.contains(&at));
                runs.retain(|run| innermost(run.start).is_some_and(|function| function.name == name));
            }
            Self::Outside(patterns) => {
                let kept: Vec<_> = patterns.iter().flat_map(|pattern| code.find(pattern)).collect();
                runs.retain(|run| !kept.iter().any(|it| it.contains(&run.start)));
            }
        }
        runs
    }
}

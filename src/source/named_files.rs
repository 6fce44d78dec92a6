//! The files that a source may open by name. Only a run can show whether it does.

use super::{Token, Tokens};

#[derive(Clone, Debug, PartialEq)]
pub struct NamedFile {
    pub name: String,
    pub line: usize,
    /// The literal that holds the name or its start, with its quotes.
    pub literal: String,
}

impl<'a> Tokens<'a> {
    /// The name that follows each of these patterns, in order.
    pub fn named_files(&self, patterns: &[&str]) -> Vec<NamedFile> {
        let mut arguments: Vec<_> = patterns.iter().flat_map(|it| self.find(it)).map(|run| run.end).collect();
        arguments.sort_unstable();
        arguments.into_iter().filter_map(|argument| self.named_file(argument)).collect()
    }

    fn named_file(&self, argument: usize) -> Option<NamedFile> {
        // As in `freopen((name + ".in").c_str(), ...)`.
        let start = argument + usize::from(self.text_at(argument) == "(");
        let token = *self.tokens.get(start)?;
        let ending = if self.text_at(start + 1) == "+" { self.tokens.get(start + 2)?.literal()? } else { "" };
        let is_literal = |token: &Token| token.literal().is_some_and(|text| !text.is_empty());
        let stem = [Some(token), self.argument_for(start), self.constant(token.text)];
        let stem = stem.into_iter().flatten().find(is_literal)?;
        let name = stem.literal()?.replace("\\\\", "\\") + ending;
        let is_device = name.starts_with("/dev/") || ["con", "conin$"].contains(&&*name.to_lowercase());
        (!is_device).then(|| NamedFile { name, line: token.line, literal: stem.text.into() })
    }

    /// What a name is last set to.
    fn constant(&self, name: &str) -> Option<Token<'a>> {
        let patterns = ["NAME = ?", "NAME : = ?", "define NAME ?"].iter();
        let mut runs = patterns.filter_map(|pattern| self.find(&pattern.replace("NAME", name)).pop());
        runs.next().map(|run| self.tokens[run.end - 1])
    }

    /// If the token at this index is a function's one parameter, what its one call passes, as in `setIO("art")`.
    fn argument_for(&self, index: usize) -> Option<Token<'a>> {
        let heads = ["? ( string|String NAME )|=", "? ( const string & NAME )|="].iter();
        let heads = heads.flat_map(|pattern| self.find(&pattern.replace("NAME", self.text_at(index))));
        let head = heads.map(|run| run.start).filter(|&start| start < index).max()?;
        let [call] = &self.find(&format!("{} ( ? )", self.text_at(head)))[..] else { return None };
        Some(self.tokens[call.start + 2])
    }
}

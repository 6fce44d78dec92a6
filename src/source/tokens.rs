//! A lexer for any of the languages: a source as tokens, without its comments.
//!
//! It serves to find a few words, also in a source that does not compile. It is no preprocessor, so what
//! it finds may never be compiled.

use std::ops::Range;

use super::Edit;

/// What a web page or an old editor leaves between tokens, and what it stands for.
const INVISIBLE: [(char, &str); 5] =
    [('\u{a0}', " "), ('\u{3000}', " "), ('\u{200b}', ""), ('\u{feff}', ""), ('\u{1a}', "")];

#[derive(Clone, Copy)]
pub struct Syntax {
    /// What opens and closes each kind of comment.
    pub comments: &'static [(&'static str, &'static str)],
    /// The quotes of strings, longest first. Only `"` and `'` must close on the same line.
    pub quotes: &'static [&'static str],
    pub has_escapes: bool,
    pub ignores_case: bool,
    /// Whether `#include` names a header.
    pub has_includes: bool,
}

/// A name, a number, a literal with its quotes, or one other character.
#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    pub text: &'a str,
    pub at: usize,
    pub line: usize,
}

pub struct Tokens<'a> {
    pub text: &'a str,
    pub tokens: Vec<Token<'a>>,
    /// What stands between the brackets or quotes of each `include`.
    pub includes: Vec<&'a str>,
    /// For each invisible character between the tokens, the edit that puts in what it stands for.
    pub invisible: Vec<Edit>,
    syntax: Syntax,
}

impl<'a> Token<'a> {
    /// What stands between the quotes, if this is a literal.
    pub fn literal(&self) -> Option<&'a str> {
        let quote = self.text.chars().next().filter(|quote| "\"'`".contains(*quote))?;
        (self.text.len() > 1).then(|| self.text.trim_matches(quote))
    }

    pub fn span(&self) -> Range<usize> {
        self.at..self.at + self.text.len()
    }
}

pub fn is_in_name(c: char) -> bool {
    c.is_alphanumeric() || c == '_' || c == '$'
}

/// Whether a list of words with a space between each two holds this one.
pub fn has_word(words: &str, word: &str) -> bool {
    words.as_bytes().split(|&byte| byte == b' ').any(|it| it == word.as_bytes())
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a str, syntax: &Syntax) -> Self {
        let mut code = Self { text, tokens: vec![], includes: vec![], invisible: vec![], syntax: *syntax };
        let (mut at, mut line) = (0, 1);
        while let Some(first) = text[at..].chars().next() {
            let rest = &text[at..];
            let directive = rest.strip_prefix('#').filter(|_| syntax.has_includes);
            let header =
                directive.and_then(|rest| rest.trim_start_matches([' ', '\t']).strip_prefix("include"));
            let length = if let Some(header) = header {
                let mut parts = header.split('\n').next().unwrap_or("").split_inclusive(['<', '>', '"']);
                let [opening, name] = [(); 2].map(|()| parts.next().unwrap_or(""));
                code.includes.extend(name.strip_suffix(['>', '"']));
                rest.len() - header.len() + opening.len() + name.len()
            } else if let Some((open, close)) =
                syntax.comments.iter().find(|(open, _)| rest.starts_with(open))
            {
                rest[open.len()..].find(close).map_or(rest.len(), |end| open.len() + end + close.len())
            } else if let Some(&(_, plain)) = INVISIBLE.iter().find(|(invisible, _)| *invisible == first) {
                code.invisible.push(Edit::new(at..at + first.len_utf8(), plain));
                1
            } else if first.is_ascii_whitespace() {
                1
            } else {
                let name = rest.find(|c| !is_in_name(c)).unwrap_or(rest.len());
                let length = literal_length(rest, syntax).unwrap_or(name.max(first.len_utf8()));
                code.tokens.push(Token { text: &rest[..length], at, line });
                length
            };
            let length = length.max(first.len_utf8());
            line += rest[..length].matches('\n').count();
            at += length;
        }
        code
    }

    /// The tokens of another text in the same language.
    pub fn of<'b>(&self, text: &'b str) -> Tokens<'b> {
        Tokens::new(text, &self.syntax)
    }

    /// The indices of each run of tokens that fits a pattern, such as `class|struct ? {`, where `?` is any token.
    pub fn find(&self, pattern: &str) -> Vec<Range<usize>> {
        let words: Vec<_> = pattern.split(' ').collect();
        let fits = |(word, token): (&&str, &Token)| {
            let is = |word: &str| {
                word == token.text || self.syntax.ignores_case && word.eq_ignore_ascii_case(token.text)
            };
            *word == "?" || word.split('|').any(is)
        };
        let runs = self.tokens.windows(words.len()).enumerate();
        runs.filter(|(_, run)| words.iter().zip(*run).all(fits)).map(|(at, _)| at..at + words.len()).collect()
    }

    pub fn has(&self, pattern: &str) -> bool {
        !self.find(pattern).is_empty()
    }

    pub fn has_any(&self, patterns: &[&str]) -> bool {
        patterns.iter().any(|pattern| self.has(pattern))
    }

    /// Where a run of tokens lies in the text.
    pub fn span(&self, run: Range<usize>) -> Range<usize> {
        self.tokens[run.start].at..self.tokens[run.end - 1].span().end
    }

    /// The classes and namespaces around a token, outermost first. `None` within a function.
    pub fn owners(&self, index: usize) -> Option<Vec<&'a str>> {
        let (mut blocks, mut name) = (Vec::new(), None);
        for pair in self.tokens[..=index].windows(2) {
            match pair[0].text {
                "class" | "struct" | "namespace" | "interface" | "enum" => name = Some(pair[1].text),
                ";" | ")" => name = None,
                "{" => blocks.push(name.take()),
                "}" => drop(blocks.pop()),
                _ => {}
            }
        }
        blocks.into_iter().collect()
    }

    /// The owners of the method that fits a pattern. Of several, the one in the class named `favourite`.
    pub fn owners_of(&self, pattern: &str, favourite: &str) -> Option<Vec<&'a str>> {
        let all = self.find(pattern).into_iter().filter_map(|run| self.owners(run.start));
        all.min_by_key(|owners| owners.last() != Some(&favourite))
    }

    /// The index of the bracket that pairs with the one at this index, in either direction.
    pub fn partner(&self, index: usize) -> Option<usize> {
        let own = self.tokens[index].text;
        let (open, close) =
            [("(", ")"), ("[", "]"), ("{", "}")].into_iter().find(|it| own == it.0 || own == it.1)?;
        let mut depth = 0;
        let is_level = |&at: &usize| {
            depth += i32::from(self.tokens[at].text == open) - i32::from(self.tokens[at].text == close);
            depth == 0
        };
        if own == open { (index..self.tokens.len()).find(is_level) } else { (0..=index).rev().find(is_level) }
    }

    /// The text of the token at this index, which is empty past either end.
    pub fn text_at(&self, index: usize) -> &'a str {
        self.tokens.get(index).map_or("", |token| token.text)
    }
}

/// The length of the literal that `text` starts with, if it does.
fn literal_length(text: &str, syntax: &Syntax) -> Option<usize> {
    let string = syntax.quotes.iter().find(|quote| text.starts_with(**quote));
    let quote = string.or(text.starts_with('\'').then_some(&"'"))?;
    let mut chars = text[quote.len()..].chars();
    // An apostrophe that does not enclose one character marks a lifetime, or separates digits.
    let most = if string.is_some() || chars.as_str().starts_with('\\') { usize::MAX } else { 1 };
    for _ in 0..=most {
        if chars.as_str().starts_with(quote) {
            return Some(text.len() - chars.as_str().len() + quote.len());
        }
        match chars.next()? {
            '\\' if syntax.has_escapes => drop(chars.next()),
            '\n' if matches!(*quote, "\"" | "'") => return None,
            _ => {}
        }
    }
    None
}
